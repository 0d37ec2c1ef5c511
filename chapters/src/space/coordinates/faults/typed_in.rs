//! Mistakes that the gates in `typed_in` must catch.

use crate::engine::oracle::matrix::{invert, transpose};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Faults, Matrix, Subject, round};
use crate::ops::coordinates::{self as ops, Gaze};
use crate::space::coordinates::sound::rotation;

/// Makes all three operations from one function that gives a pose.
fn posing_by(subject: Subject, pose: fn(f64, Gaze) -> Matrix<4>) -> Subject {
    subject
        .op(ops::FACE_TOWARDS, move |gaze| pose(1.0, gaze))
        .op(ops::LOOK_AT, move |(hand, gaze)| invert(pose(hand.forward(), gaze)))
        .op(ops::LOOK_ROTATION, move |(hand, gaze)| transpose(rotation(pose(hand.forward(), gaze))))
}

/// Returns the textbook frame, with no case for a degenerate view. `scaled` makes its X from the cross product of up
/// and Z.
fn textbook(forward: f64, gaze: Gaze, scaled: fn(Exact) -> Exact) -> Matrix<4> {
    let z = (exact(gaze.target) - exact(gaze.eye)).unit() * forward;
    let x = scaled(exact(gaze.up).cross(z));
    round([x, z.cross(x), z, exact(gaze.eye) + Exact::IDENTITY].map(Exact::array))
}

pub(super) fn declare(faults: Faults) -> Faults {
    faults
        .fault(
            "does not normalise the sideways axis",
            &["face_towards_axes", "look_at_rh_axes", "look_rotation_lh_long_up", "look_rotation_rh_chosen_up"],
            |s| posing_by(s, |forward, gaze| textbook(forward, gaze, |x| x)),
        )
        .fault(
            "has no case for a degenerate view",
            &["face_towards_along_up", "look_at_rh_along_up", "look_rotation_lh_at_eye", "look_at_lh_chosen_up"],
            |s| posing_by(s, |forward, gaze| textbook(forward, gaze, Exact::unit)),
        )
}
