#![doc = include_str!("../README.md")]

#[macro_use]
mod engine;

pub mod ops;

#[path = "../subjects/bundled.rs"]
mod subjects;

mod constraint;
mod motion;
mod network;
mod rotation;
mod space;

#[cfg(test)]
mod tests;

pub use constraint::{penalty, shell};
pub use engine::{Decline, Matrix, Op, Promise, Quat, Reply, Subject, Unrounded, Value};
pub use motion::{bounce, damping, integration};
pub use network::{determinism, sync};
pub use rotation::{angles, interpolation, quaternions, vectors};
pub use space::{bezier, coordinates, intersections, transforms};

use driftlab::Chapter;

/// Every chapter, in order. Each runs on its bundled subjects, and the contracts take programs too.
pub fn newest() -> Vec<Chapter> {
    let contracts = [
        coordinates::newest_bundled(),
        vectors::newest_bundled(),
        intersections::newest_bundled(),
        transforms::newest_bundled(),
        angles::newest_bundled(),
        quaternions::newest_bundled(),
        interpolation::newest_bundled(),
        bezier::newest_bundled(),
        integration::newest_bundled(),
        bounce::newest_bundled(),
    ];
    let others = [damping::newest, shell::newest, penalty::newest, determinism::newest, sync::newest];
    contracts.into_iter().map(Chapter::from).chain(others.map(|chapter| chapter())).collect()
}
