//! Coordinates, intersections, transforms and curves.

#[macro_use]
#[path = "../../../src/space/glam_forms.rs"]
mod glam_forms;

mod cgmath;
mod glam;
mod known;
mod kurbo;
mod nalgebra;
mod parry;
mod ultraviolet;

use driftlab::Chapter;
use driftlab_chapters::coordinates::{Clip, Handedness};
use driftlab_chapters::{bezier, coordinates, intersections, transforms};

use crate::known::excuse;

pub(crate) fn chapters() -> Vec<Chapter> {
    macro_rules! with_matrix_libraries {
        ($chapter:ident) => {
            $chapter::bundled()
                .subject("nalgebra", nalgebra::$chapter())
                .subject("ultraviolet", ultraviolet::newest::$chapter())
                .subject("cgmath", cgmath::$chapter())
                .subject("glam-0.20.2", glam::v0_20::$chapter())
                .subject("glam-0.28.0", glam::v0_28::$chapter())
                .subject("glam-0.33.2", glam::v0_33::$chapter())
                .subject("ultraviolet-0.9.0", ultraviolet::v0_9::$chapter())
        };
    }
    vec![
        excuse(with_matrix_libraries!(coordinates), known::COORDINATES),
        excuse(intersections::bundled().subject("parry", parry::intersections()), known::INTERSECTIONS),
        excuse(with_matrix_libraries!(transforms), known::TRANSFORMS),
        excuse(bezier::bundled().subject("kurbo", kurbo::bezier()), known::BEZIER),
    ]
}

/// The result of a method that works in place.
fn edited<T>(mut value: T, edit: impl FnOnce(&mut T)) -> T {
    edit(&mut value);
    value
}

/// Right-handed OpenGL, the one convention that nalgebra and cgmath project in.
fn is_opengl(hand: Handedness, clip: Clip) -> bool {
    (hand, clip) == (Handedness::Right, Clip::OpenGl)
}
