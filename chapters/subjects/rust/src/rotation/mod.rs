//! Directions, angles, rotations and their interpolation.

mod cgmath;
mod known;
mod nalgebra;
mod ultraviolet;

use driftlab::{Chapter, Contract};
use driftlab_chapters::{angles, interpolation, quaternions, vectors};

use crate::known::{Failure, excuse};
use crate::{Subject, glam};

fn extend(mut contract: Contract<Subject>, failures: &[Failure]) -> Chapter {
    for (name, subject) in [
        (known::NALGEBRA, nalgebra::library()),
        (known::ULTRAVIOLET, ultraviolet::newest::library()),
        (known::CGMATH, cgmath::library()),
        (known::GLAM_20, glam::v0_20::subject()),
        (known::GLAM_28, glam::v0_28::subject()),
        (known::GLAM_33, glam::v0_33::subject()),
        (known::ULTRAVIOLET_9, ultraviolet::v0_9::library()),
    ] {
        contract = contract.subject(name, subject);
    }
    excuse(contract, failures)
}

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![
        extend(vectors::newest_bundled(), known::VECTORS),
        extend(angles::newest_bundled(), known::ANGLES),
        extend(quaternions::newest_bundled(), known::QUATERNIONS),
        extend(interpolation::newest_bundled(), known::INTERPOLATION),
    ]
}
