//! Views that people type in: along the axes, with a long `up`, straight up or down, and at the eye itself.
//!
//! None depends on the seed.

use super::sound::{frame, rotation, view};
use super::{BOUND, views};
use crate::engine::lattice::{axes, compass};
use crate::engine::oracle::matrix::{entry_error, identity, norm, pose_error, transpose};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, Form, Gate, Matrix, Promise, Reply, eps, wrong_unless};
use crate::ops::coordinates::{self as ops, Gaze, Handedness};

const EYE: [f64; 3] = [1.0, -2.0, 4.0];

/// An operation that makes a view or a pose.
#[derive(Clone, Copy)]
enum Look {
    FaceTowards,
    At(Handedness),
    Rotation(Handedness),
}

impl Look {
    fn name(self) -> String {
        match self {
            Self::FaceTowards => "face_towards".into(),
            Self::At(hand) => format!("look_at_{}", hand.label()),
            Self::Rotation(hand) => format!("look_rotation_{}", hand.label()),
        }
    }

    fn call(self, form: &Form, gaze: Gaze) -> Reply<Matrix<4>> {
        match self {
            Self::FaceTowards => form.call(ops::FACE_TOWARDS, gaze),
            Self::At(hand) => form.call(ops::LOOK_AT, (hand, gaze)),
            Self::Rotation(hand) => form.call(ops::LOOK_ROTATION, (hand, gaze)).map(homogeneous),
        }
    }

    fn want(self, gaze: Gaze) -> Matrix<4> {
        match self {
            Self::FaceTowards => frame(1.0, gaze),
            Self::At(hand) => view(hand, gaze),
            Self::Rotation(hand) => homogeneous(rotation(view(hand, gaze))),
        }
    }

    /// Returns the direction in the world that a result has for its Y.
    fn up(self, got: Matrix<4>) -> [f64; 3] {
        let axes = if matches!(self, Self::FaceTowards) { rotation(got) } else { transpose(rotation(got)) };
        axes[1]
    }
}

fn homogeneous(linear: Matrix<3>) -> Matrix<4> {
    let mut m = identity::<4>();
    for (column, part) in m.iter_mut().zip(linear) {
        column[..3].copy_from_slice(&part);
    }
    m
}

pub(super) fn gaze(sight: Exact, up: Exact) -> Gaze {
    Gaze { eye: EYE, target: (exact(EYE) + sight).round(), up: up.round() }
}

pub(super) fn measure(bench: &mut Bench) {
    let mut along_axes = Vec::new();
    for up in axes::<3>() {
        let level = axes::<3>().into_iter().filter(|sight| sight.dot(up) == 0.0);
        along_axes
            .extend(level.map(|sight| gaze(sight * 4.0 + up * [0.0, 3.0][usize::from(sight.x.value() == 0.0)], up)));
    }
    let long_up: Vec<_> =
        [0.01, 0.5, 7.0].map(|length| gaze(exact([4.0, 3.0, -1.0]), exact([0.25, 1.0, 0.5]) * length)).into();
    let mut along_up: Vec<_> =
        axes::<3>().into_iter().flat_map(|up| [gaze(up * 5.0, up), gaze(up * -5.0, up)]).collect();
    along_up.extend(compass::<3>().into_iter().step_by(4).map(|up| gaze(exact(up.array::<3>().map(libm::round)), up)));
    let at_eye = [Exact::Y, Exact::Z].map(|up| gaze(up * 0.0, up));

    let hands = Handedness::ALL.into_iter().flat_map(|hand| [Look::At(hand), Look::Rotation(hand)]);
    for look in [Look::FaceTowards].into_iter().chain(hands) {
        let name = |corner: &str| format!("{}_{corner}", look.name());
        let promised = |corner, promise: Promise<bool>, says| Gate::roundings(name(corner), BOUND, says).given(promise);
        let right = |form: &Form, &gaze: &Gaze| {
            let error = pose_error(look.call(form, gaze)?, look.want(gaze), norm(&EYE));
            Ok(error / views::steepness(Gaze { up: exact(gaze.up).unit().array(), ..gaze }))
        };
        let gate =
            Gate::roundings(name("axes"), BOUND, "A view is right with any axis as up, looking along any other.");
        bench.check_calls(gate, &along_axes, right);
        let gate = promised("long_up", ops::UP_TAKES_ANY_LENGTH, "The length of up does not change a view.");
        bench.check_calls(gate, &long_up, right);

        let finite = |form: &Form, &gaze: &Gaze| {
            Ok(wrong_unless(look.call(form, gaze)?.as_flattened().iter().all(|entry| entry.is_finite())))
        };
        let gate = promised("along_up", ops::DEGENERATE_VIEWS, "A view is finite when up is along the line of sight.");
        bench.check_calls(gate, &along_up, finite);
        let gate = promised("at_eye", ops::DEGENERATE_VIEWS, "A view is finite when its target is at the eye.");
        bench.check_calls(gate, &at_eye, finite);

        // A common remedy is to move the line of sight aside by 1e-4, so this bound is the same in both precisions.
        let says = "When up is along the line of sight, a view still faces its target, unscaled and unmirrored.";
        let gate = Gate::new(name("chosen_up"), 1e-3, says).noisy().given(ops::VIEWS_CHOOSE_UP);
        bench.check_calls(gate, &along_up, |form, &gaze| {
            let got = look.call(form, gaze)?;
            let want = look.want(Gaze { up: look.up(got), ..gaze });
            let size = |column: usize, _| if column == 3 { norm(&EYE) } else { 1.0 };
            Ok(entry_error(got, want, size) * eps())
        });
    }
}
