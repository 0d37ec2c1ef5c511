//! Fifteen [`driftlab`] chapters on game math, from coordinates to networked motion.

#![allow(unused_imports, unreachable_pub, reason = "the chapters are not in yet")]

#[macro_use]
mod operations;

mod constraint;
mod motion;
mod network;
mod rotation;
mod space;

pub use constraint::*;
pub use motion::*;
pub use network::*;
pub use rotation::*;
pub use space::*;

use driftlab::Chapter;

/// Every chapter, in order, each on its default subject.
pub fn all() -> Vec<Chapter> {
    let themes = [
        space::chapters,
        rotation::chapters,
        motion::chapters,
        constraint::chapters,
        network::chapters,
    ];
    let mut chapters: Vec<_> = themes.into_iter().flat_map(|theme| theme()).collect();
    chapters.sort_by(|a, b| a.id().cmp(b.id()));
    chapters
}
