#![doc = include_str!("../README.md")]

#[macro_use]
mod operations;

mod constraint;
mod forms;
mod motion;
mod network;
mod rotation;
mod space;

pub use constraint::{penalty, shell};
pub use motion::{bounce, damping, integration};
pub use network::{determinism, sync};
pub use rotation::{angles, interpolation, quaternions, vectors};
pub use space::{bezier, coordinates, intersections, transforms};

use driftlab::Chapter;

/// Every chapter, in order, each on its default subject.
pub fn all() -> Vec<Chapter> {
    let themes = [space::chapters, rotation::chapters, motion::chapters, constraint::chapters, network::chapters];
    let mut chapters: Vec<_> = themes.into_iter().flat_map(|theme| theme()).collect();
    chapters.sort_by(|a, b| a.id().cmp(b.id()));
    chapters
}
