//! Similarities and isometries, which keep their parts instead of a matrix.

use std::fmt::Debug;

use super::inputs;
use super::matrices::ROTATION;
use crate::engine::inputs::{extreme_exponent, power_of_two};
use crate::engine::oracle::matrix::{self, norm, pose_error, shift};
use crate::engine::{Bench, Gate, Op, Value, round, roundings};
use crate::ops::transforms::{self as ops, Parts, Parts2d, Similarity};

pub(super) fn measure(bench: &mut Bench, poses: &[Parts]) {
    let mut all: Vec<_> = poses.iter().map(|pose| pose.uniform()).collect();
    all.iter_mut().skip(2).step_by(3).for_each(|pose| pose.scale = -pose.scale);
    let rigid: Vec<_> = all.iter().map(|&pose| Similarity { scale: 1.0, ..pose }).collect();
    let pairs = inputs::pairs(&all);

    bench.check(
        Gate::roundings("similarity_point", ROTATION, "A similarity scales, then rotates, then translates."),
        ops::SIMILARITY_POINT,
        &pairs.iter().map(|(pose, next)| (*pose, next.translation)).collect::<Vec<_>>(),
        |(pose, point), got| {
            let want = matrix::project(&pose.exact(), point);
            roundings(matrix::distance(got, want), reach(pose, point))
        },
    );
    let product = |(a, b), got| product_error(got, a, b);
    let says = "A product of transforms applies its right side first.";
    bench.check(Gate::roundings("similarity_multiply", ROTATION, says), ops::SIMILARITY_MULTIPLY, &pairs, product);
    let gate = Gate::roundings("isometry_multiply", ROTATION, says);
    bench.check(gate, ops::ISOMETRY_MULTIPLY, &inputs::pairs(&rigid), product);

    let matrices = |poses: &[Similarity]| poses.iter().map(|pose| round(pose.exact())).collect::<Vec<_>>();
    let recomposed = |m, got: Similarity| pose_error(got.exact(), m, shift(&m));
    let says = "Decomposing a matrix and composing its parts gives the same matrix.";
    bench.check(
        Gate::roundings("similarity_decompose", ROTATION, says),
        ops::SIMILARITY_DECOMPOSE,
        &matrices(&all),
        recomposed,
    );
    bench.check(
        Gate::roundings("isometry_decompose", ROTATION, says),
        ops::ISOMETRY_DECOMPOSE,
        &matrices(&rigid),
        recomposed,
    );

    let inverse = |pose: Similarity, got: Similarity| {
        let want = matrix::invert(pose.exact());
        pose_error(got.exact(), want, shift(&want))
    };
    let says = "The inverse undoes the translation, the rotation and the scale.";
    bench.check(Gate::roundings("similarity_inverse", ROTATION, says), ops::SIMILARITY_INVERSE, &all, inverse);
    bench.check(Gate::roundings("isometry_inverse", ROTATION, says), ops::ISOMETRY_INVERSE, &rigid, inverse);
    let flat: Vec<_> = poses.iter().map(|p| Parts2d { scale: [p.scale[0]; 2], ..p.flat() }).collect();
    bench.check(
        Gate::roundings(
            "similarity_matrix_2d",
            ROTATION,
            "A similarity's matrix scales X and Y, and does not change the last row.",
        ),
        ops::SIMILARITY_MATRIX_2D,
        &flat,
        |pose, got| pose_error(got, pose.exact(), shift(&pose.exact())),
    );
    bench.check(
        Gate::roundings("similarity_inverse_2d", ROTATION, says),
        ops::SIMILARITY_INVERSE_POINT_2D,
        &flat.windows(2).map(|pair| (pair[0], pair[1].translation)).collect::<Vec<_>>(),
        |(pose, point @ [x, y]), got| {
            let [x, y, _] = matrix::apply(&matrix::invert(pose.exact()), [x, y, 1.0]);
            let reach = (norm(&point) + shift(&pose.exact())) / pose.scale[0];
            roundings(matrix::distance(got, [x, y]), reach)
        },
    );
    bench.check(
        Gate::roundings(
            "similarity_inverse_tiny",
            ROTATION,
            "The inverse of a similarity does not treat a scale under epsilon as zero.",
        ),
        ops::SIMILARITY_INVERSE,
        &[-24, -40, -70].map(|k| Similarity { scale: power_of_two(extreme_exponent(k)), ..Similarity::IDENTITY }),
        inverse,
    );

    let identity = Similarity::IDENTITY;
    let scales = (|pose: Similarity| pose.scale, |scale| Similarity { scale, ..identity });
    edits(bench, "scale", [ops::PREPEND_SCALE, ops::APPEND_SCALE], &pairs, scales);
    let turns = (|pose: Similarity| pose.rotation, |rotation| Similarity { rotation, ..identity });
    edits(bench, "rotation", [ops::PREPEND_ROTATION, ops::APPEND_ROTATION], &pairs, turns);
    let moves = (|pose: Similarity| pose.translation, |to| Similarity { translation: to, ..identity });
    edits(bench, "translation", [ops::PREPEND_TRANSLATION, ops::APPEND_TRANSLATION], &pairs, moves);
}

type Edit<T> = Op<(Similarity, T), Similarity>;

/// Adding one part before or after a similarity is a product with the similarity that has only that part.
fn edits<T: Value<Single: Debug> + Copy + Debug>(
    bench: &mut Bench,
    part: &str,
    [prepend, append]: [Edit<T>; 2],
    pairs: &[(Similarity, Similarity)],
    (take, alone): (impl Fn(Similarity) -> T, impl Fn(T) -> Similarity),
) {
    let inputs: Vec<_> = pairs.iter().step_by(2).map(|&(pose, next)| (pose, take(next))).collect();
    bench.check(
        Gate::roundings(format!("prepend_{part}"), ROTATION, format!("A prepended {part} applies first.")),
        prepend,
        &inputs,
        |(pose, step), got| product_error(got, pose, alone(step)),
    );
    bench.check(
        Gate::roundings(format!("append_{part}"), ROTATION, format!("An appended {part} applies last.")),
        append,
        &inputs,
        |(pose, step), got| product_error(got, alone(step), pose),
    );
}

/// Returns the lengths of the two terms of a point's image.
fn reach(pose: Similarity, point: [f64; 3]) -> f64 {
    pose.scale.abs() * norm(&point) + norm(&pose.translation)
}

fn product_error(got: Similarity, a: Similarity, b: Similarity) -> f64 {
    pose_error(got.exact(), matrix::multiply(a.exact(), b.exact()), reach(a, b.translation))
}
