//! Directions, angles, rotations and their interpolation.

mod cgmath;
mod glam;
mod known;
mod nalgebra;
mod ultraviolet;

use driftlab::{Chapter, Contract};
use driftlab_chapters::{angles, interpolation, quaternions, vectors};

use crate::known::{Failure, excuse};

/// One library's operations in each of the four contracts.
#[derive(Clone, Copy)]
struct Library {
    vectors: vectors::Operations,
    angles: angles::Operations,
    quaternions: quaternions::Operations,
    interpolation: interpolation::Operations,
}

fn extend<S: Send + Sync + 'static>(
    mut contract: Contract<S>,
    pick: fn(Library) -> S,
    failures: &[Failure],
) -> Chapter {
    for (name, library) in [
        (known::NALGEBRA, nalgebra::library()),
        (known::ULTRAVIOLET, ultraviolet::newest::library()),
        (known::CGMATH, cgmath::library()),
        (known::GLAM_20, glam::v0_20::library()),
        (known::GLAM_28, glam::v0_28::library()),
        (known::GLAM_33, glam::v0_33::library()),
        (known::ULTRAVIOLET_9, ultraviolet::v0_9::library()),
    ] {
        contract = contract.subject(name, pick(library));
    }
    excuse(contract, failures)
}

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![
        extend(vectors::bundled(), |library| library.vectors, known::VECTORS),
        extend(angles::bundled(), |library| library.angles, known::ANGLES),
        extend(quaternions::bundled(), |library| library.quaternions, known::QUATERNIONS),
        extend(interpolation::bundled(), |library| library.interpolation, known::INTERPOLATION),
    ]
}
