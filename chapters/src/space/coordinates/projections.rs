//! From view space to clip space and NDC, and back.

use std::fmt::Debug;

use driftlab::{Plot, stats};
use driftlab_math::random::Random;

use super::BOUND;
use super::volume::Volume;
use crate::engine::inputs::power_of_two;
use crate::engine::oracle::matrix;
use crate::engine::{Bench, Gate, Matrix, Op, Value, round, roundings};
use crate::ops::coordinates::{self as ops, Bounds, Clip, Handedness, Lens};

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let lenses = lenses(random);
    let endless: Vec<_> = lenses.iter().map(|&lens| Lens { far: f64::INFINITY, ..lens }).collect();
    let off_centre = windows(random);
    let centre = |&b: &Bounds| {
        round(Bounds {
            left: b.left - b.right,
            right: b.right - b.left,
            bottom: b.bottom - b.top,
            top: b.top - b.bottom,
            ..b
        })
    };
    let centred: Vec<_> = off_centre.iter().map(centre).collect();
    let pixels = Bounds { left: 0.0, right: 800.0, bottom: 600.0, top: 0.0, near: -1.0, far: 1.0 };
    let boxes = [&off_centre[..], &[pixels]].concat();

    let (all, from_zero) = (&Clip::ALL[..], &Clip::ALL[1..]);
    family(bench, "perspective", all, ops::PERSPECTIVE, &lenses, Volume::lens);
    family(bench, "infinite", all, ops::PERSPECTIVE_INFINITE, &endless, Volume::lens);
    family(bench, "reversed", from_zero, ops::PERSPECTIVE_REVERSED, &lenses, Volume::reversed);
    family(bench, "infinite_reversed", from_zero, ops::PERSPECTIVE_INFINITE_REVERSED, &endless, Volume::reversed);
    family(bench, "frustum", all, ops::FRUSTUM, &centred, Volume::frustum);
    family(bench, "frustum_off_centre", all, ops::FRUSTUM, &off_centre, Volume::frustum);
    family(bench, "ortho", all, ops::ORTHOGRAPHIC, &centred, Volume::orthographic);
    family(bench, "ortho_off_centre", all, ops::ORTHOGRAPHIC, &boxes, Volume::orthographic);

    let (hand, clip) = (Handedness::Right, Clip::OpenGl);
    let pyramids = samples(lenses.iter().map(|&lens| Volume::lens(hand, clip, lens)), random);
    let cuboids = samples(boxes.iter().map(|&b| Volume::orthographic(hand, clip, b)), random);
    let skewed = samples(off_centre.iter().map(|&b| Volume::frustum(Handedness::Left, clip, b)), random);
    bench.check(
        Gate::roundings("project", BOUND, "A projected point is divided by its w."),
        ops::PROJECT,
        &[&pyramids[..], &cuboids, &skewed].concat(),
        |(m, seen), got| ndc_error(m, seen, got),
    );
    let says = "An unprojected point projects to where it came from.";
    let to_ndc = |&(m, seen): &Sample| (m, round(matrix::project(&m, seen)));
    let back = |(m, ndc): Sample, got| ndc_error(m, got, ndc);
    let [pyramids, cuboids] = [pyramids, cuboids].map(|all| all.iter().map(to_ndc).collect::<Vec<_>>());
    bench.check(Gate::roundings("unproject_perspective", BOUND, says), ops::UNPROJECT_PERSPECTIVE, &pyramids, back);
    bench.check(Gate::roundings("unproject_ortho", BOUND, says), ops::UNPROJECT_ORTHOGRAPHIC, &cuboids, back);
    plot_depth(bench);
}

/// Checks the rarer kinds of reversed depth: in OpenGL's range, off centre, and without perspective.
pub(super) fn reversed(bench: &mut Bench, random: &mut Random) {
    let (lenses, windows) = (lenses(random), windows(random));
    let endless: Vec<_> = lenses.iter().map(|&lens| Lens { far: f64::INFINITY, ..lens }).collect();
    family(bench, "reversed", &[Clip::OpenGl], ops::PERSPECTIVE_REVERSED, &lenses, Volume::reversed);
    family(bench, "infinite_reversed", &[Clip::OpenGl], ops::PERSPECTIVE_INFINITE_REVERSED, &endless, Volume::reversed);
    family(bench, "frustum_reversed", &Clip::ALL, ops::FRUSTUM_REVERSED, &windows, |hand, clip, bounds| {
        Volume::frustum(hand, clip, bounds).backwards()
    });
    family(bench, "ortho_reversed", &Clip::ALL, ops::ORTHOGRAPHIC_REVERSED, &windows, |hand, clip, bounds| {
        Volume::orthographic(hand, clip, bounds).backwards()
    });
}

/// Checks boxes with a side at zero, which a default argument or a truthiness test can mistake for a missing value.
pub(super) fn sides_at_zero(bench: &mut Bench) {
    let boxes = [
        Bounds { left: 0.0, right: 8.0, bottom: 0.0, top: 4.0, near: 0.0, far: 9.0 },
        Bounds { left: -8.0, right: 0.0, bottom: -4.0, top: 0.0, near: -9.0, far: 0.0 },
    ];
    let mut cases = Vec::new();
    for hand in Handedness::ALL {
        cases.extend(Clip::ALL.iter().flat_map(|&clip| boxes.map(|bounds| (hand, clip, bounds))));
    }
    let gate = Gate::roundings("ortho_at_zero", BOUND, "Any side of an orthographic view may be at zero.");
    bench.check(gate, ops::ORTHOGRAPHIC, &cases, |(hand, clip, bounds), got| {
        corner_error(got, &Volume::orthographic(hand, clip, bounds))
    });
}

/// Makes one gate for each handedness and each of `clips`.
fn family<T: Value<Single: Debug> + Copy + Debug>(
    bench: &mut Bench,
    kind: &str,
    clips: &[Clip],
    op: Op<(Handedness, Clip, T), Matrix<4>>,
    inputs: &[T],
    meaning: fn(Handedness, Clip, T) -> Volume,
) {
    for hand in Handedness::ALL {
        for &clip in clips {
            let name = format!("{kind}_{}_{}", hand.label(), clip.label());
            let says = "The corners of the view land on the corners of clip space (NDC), in front of the camera.";
            let cases: Vec<_> = inputs.iter().map(|&input| (hand, clip, input)).collect();
            bench.check(Gate::roundings(name, BOUND, says), op, &cases, |(hand, clip, input), got| {
                corner_error(got, &meaning(hand, clip, input))
            });
        }
    }
}

/// The eight corners fix a projection up to a factor, whose sign decides what is clipped: w must be positive.
fn corner_error(m: Matrix<4>, volume: &Volume) -> f64 {
    let conditioning = volume.conditioning();
    stats::max((0..8u8).map(|corner| {
        let distance = if corner < 4 { volume.near } else { volume.furthest() };
        let ([x, y, z], want) = volume.place([corner & 1, corner >> 1 & 1].map(f64::from), distance);
        let clip = matrix::apply(&m, [x, y, z, 1.0]);
        let error = |axis: usize| roundings(clip[axis] / clip[3] - want[axis], conditioning[axis]);
        if clip[3] > 0.0 { stats::max([error(0), error(1), error(2)]) } else { f64::INFINITY }
    }))
}

/// Returns how far `seen` projects from `ndc`, against the magnitudes of the terms. Measured this way round, the depth
/// that a distant point has already lost in NDC does not count as an error of unprojecting.
fn ndc_error(m: Matrix<4>, seen: [f64; 3], ndc: [f64; 3]) -> f64 {
    let [x, y, z] = seen;
    let clip = matrix::apply(&m, [x, y, z, 1.0]);
    let terms = matrix::apply(&m.map(|column| column.map(f64::abs)), [x, y, z, 1.0].map(f64::abs));
    stats::max((0..3).map(|i| roundings(clip[i] / clip[3] - ndc[i], terms[i] / clip[3].abs())))
}

type Sample = (Matrix<4>, [f64; 3]);

/// Returns each volume's matrix, with a point near its front and one near its back.
fn samples(volumes: impl Iterator<Item = Volume>, random: &mut Random) -> Vec<Sample> {
    let sample = |volume: Volume| {
        [1e-3, 0.9].map(|deep| {
            let distance = volume.near + deep * (volume.far - volume.near);
            (round(volume.matrix()), round(volume.place([random.unit(), random.unit()], distance).0))
        })
    };
    volumes.flat_map(sample).collect()
}

/// Returns lenses whose field of view runs from very narrow to nearly 180 degrees. The far plane is from just past the
/// near plane to a million times as far.
fn lenses(random: &mut Random) -> Vec<Lens> {
    let shapes = [(1e-3, -14, 1e3), (0.03, 14, 1e2), (0.5, -7, 1e6), (2.0, 7, 1.01), (3.1, 0, 1e4)];
    let lens = |(fov_y, exponent, ratio): (f64, i32, f64)| {
        let near = round(power_of_two(exponent) * random.range(1.0, 2.0));
        round(Lens { fov_y, aspect: random.log_range(0.3, 3.0), near, far: near * round(ratio) })
    };
    [Lens { fov_y: 1.0, aspect: 2.0, near: 1.0, far: 9.0 }].into_iter().chain(shapes.map(lens)).collect()
}

/// Returns windows from slightly off centre to a hundred widths from it, at sizes from 2^-14 to 2^14.
fn windows(random: &mut Random) -> Vec<Bounds> {
    let window = |(offset, exponent): (f64, i32)| {
        let mut span = |centre: f64| {
            let half = power_of_two(exponent) * random.range(1.0, 2.0);
            round([half * (centre - 1.0), half * (centre + 1.0)])
        };
        let ([left, right], [bottom, top], [near, far]) = (span(offset), span(-0.7 * offset), span(1.02));
        Bounds { left, right, bottom, top, near, far }
    };
    let plain = Bounds { left: 0.0, right: 8.0, bottom: 0.0, top: 4.0, near: 1.0, far: 9.0 };
    [plain].into_iter().chain([(1e-4, 7), (-0.02, -14), (0.5, 14), (-200.0, -7)].map(window)).collect()
}

/// Plots how far apart two surfaces must be for an f32 depth buffer to tell them apart.
fn plot_depth(bench: &mut Bench) {
    let lens = Lens { fov_y: 1.0, aspect: 1.0, near: 0.1, far: f64::INFINITY };
    let builders = [("depth from 0 to 1", ops::PERSPECTIVE_INFINITE), ("reversed", ops::PERSPECTIVE_INFINITE_REVERSED)];
    let mut plot = None;
    for (label, op) in builders {
        let Some(m) = bench.first(op).and_then(|build| build((Handedness::Right, Clip::DirectX, lens))) else {
            continue;
        };
        let resolution = |step: i32| {
            let distance = libm::exp10(f64::from(step) / 8.0);
            let depth = |distance: f64| matrix::project(&m, [0.0, 0.0, -distance])[2];
            let stored = depth(distance) as f32;
            let slope = (depth(1.001 * distance) - depth(distance)) / (0.001 * distance);
            (distance, f64::from(stored.next_up() - stored) / slope.abs())
        };
        let empty = || Plot::new("depth", "An f32 depth buffer, with the near plane at 0.1 m");
        plot = Some(plot.unwrap_or_else(empty).line(label, (0..=40).map(resolution)));
    }
    if let Some(plot) = plot {
        bench.lab.plot(plot.x("distance", "m").y("smallest gap resolved", "m").log_x().log_y());
    }
}
