//! Coordinates, intersections, transforms and curves.

mod cgmath;
mod known;
mod kurbo;
mod nalgebra;
mod parry;
mod ultraviolet;

use driftlab::Chapter;
use driftlab_chapters::ops::coordinates::{Clip, Handedness};
use driftlab_chapters::{bezier, coordinates, intersections, transforms};

use crate::known::excuse;
use crate::{Decline, Reply, glam};

type Matrix<const N: usize> = [[f32; N]; N];

pub(crate) fn chapters() -> Vec<Chapter> {
    macro_rules! with_matrix_libraries {
        ($chapter:ident) => {
            $chapter::newest_bundled()
                .subject("nalgebra", nalgebra::$chapter())
                .subject("ultraviolet", ultraviolet::newest::$chapter())
                .subject("cgmath", cgmath::$chapter())
                .subject("glam-0.20.2", glam::v0_20::subject())
                .subject("glam-0.28.0", glam::v0_28::subject())
                .subject("glam-0.33.2", glam::v0_33::subject())
                .subject("ultraviolet-0.9.0", ultraviolet::v0_9::$chapter())
        };
    }
    vec![
        excuse(with_matrix_libraries!(coordinates), known::COORDINATES),
        excuse(intersections::newest_bundled().subject("parry", parry::intersections()), known::INTERSECTIONS),
        excuse(with_matrix_libraries!(transforms), known::TRANSFORMS),
        excuse(bezier::newest_bundled().subject("kurbo", kurbo::bezier()), known::BEZIER),
    ]
}

/// The result of a method that works in place.
fn edited<T>(mut value: T, edit: impl FnOnce(&mut T)) -> T {
    edit(&mut value);
    value
}

/// Builds a projection for right-handed OpenGL, the one convention that nalgebra and cgmath project in.
fn in_opengl(hand: Handedness, clip: Clip, build: impl FnOnce() -> Matrix<4>) -> Reply<Matrix<4>> {
    if (hand, clip) == (Handedness::Right, Clip::OpenGl) { Ok(build()) } else { Err(Decline::Unsupported) }
}
