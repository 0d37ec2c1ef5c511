//! Affine transforms in space and in the plane: composing, taking apart, inverting, applying and chaining.

use std::array::from_fn;

use driftlab::{Plot, stats};
use driftlab_math::random::Random;

use super::matrices::{COFACTORS, PRODUCT, ROTATION, inverse_error, product_error};
use super::{inputs, sound};
use crate::engine::inputs::{extreme_exponent, power_of_two};
use crate::engine::oracle::matrix::{self, pose_error, shift};
use crate::engine::{Bench, Form, Gate, Matrix, Reply, eps, round, roundings, spell};
use crate::ops::transforms::{self as ops, Parts, Similarity};

pub(super) fn measure(bench: &mut Bench, poses: &[Parts], random: &mut Random) {
    let mirrored = inputs::mirrored(poses);
    parts(bench, "", poses);
    parts(bench, "_mirrored", &mirrored);
    let huge = Parts { scale: [power_of_two(extreme_exponent(70)); 3], ..poses[0] };
    bench.check(
        Gate::roundings("decompose_huge", ROTATION, "A scale whose square overflows is recovered like any other."),
        ops::DECOMPOSE,
        &[round(huge.exact())],
        |m, got| recomposed(got.exact(), m),
    );

    let mixed = || poses.iter().step_by(2).chain(mirrored.iter().skip(1).step_by(2));
    let solid = inputs::sheared(&mixed().map(|pose| round(pose.exact())).collect::<Vec<_>>());
    let flat = inputs::sheared(&mixed().map(|pose| round(pose.flat().exact())).collect::<Vec<_>>());
    let (applies_first, undoes) =
        ("A product of transforms applies its right side first.", "The inverse undoes shear, scale and translation.");
    let gate = Gate::roundings("affine_multiply", PRODUCT, applies_first);
    bench.check(gate, ops::AFFINE_MULTIPLY, &inputs::pairs(&solid), product_error);
    let gate = Gate::roundings("affine_multiply_2d", PRODUCT, applies_first);
    bench.check(gate, ops::AFFINE_MULTIPLY_2D, &inputs::pairs(&flat), product_error);
    let gate = Gate::roundings("affine_inverse", COFACTORS, undoes);
    bench.check(gate, ops::AFFINE_INVERSE, &solid, |m, got| inverse_error(got, m, 3));
    let gate = Gate::roundings("affine_inverse_2d", COFACTORS, undoes);
    bench.check(gate, ops::AFFINE_INVERSE_2D, &flat, |m, got| inverse_error(got, m, 2));

    let solid: Vec<_> = solid.into_iter().map(|m| (m, round(random.direction().to_array()))).collect();
    let flat: Vec<_> = flat.into_iter().zip(&solid).map(|(m, (_, v))| (m, [v[0], v[1]])).collect();
    let moves = "A transform scales, rotates and translates a point.";
    bench.check(Gate::roundings("point", PRODUCT, moves), ops::TRANSFORM_POINT, &solid, image_error(1.0));
    bench.check(Gate::roundings("point_2d", PRODUCT, moves), ops::TRANSFORM_POINT_2D, &flat, image_error(1.0));
    let gate =
        Gate::roundings("vector", PRODUCT, "A transform scales and rotates a direction, and does not translate it.");
    bench.check(gate, ops::TRANSFORM_VECTOR, &solid, image_error(0.0));
    bench.check(
        Gate::roundings(
            "normal",
            COFACTORS,
            "A transformed normal stays perpendicular to its surface, and points outwards.",
        ),
        ops::TRANSFORM_NORMAL,
        &solid,
        |(m, normal), got| {
            // The axes' lengths differ by up to 16 times, and a normal's error by as much.
            let lengths = from_fn::<_, 3, _>(|c| matrix::norm(&m[c]));
            let error = matrix::distance(got, sound::normal(m, normal));
            roundings(error, stats::max(lengths) / stats::min(lengths))
        },
    );
}

/// Many sets of parts make one matrix (q or -q, a mirror on any axis), so only matrices are compared.
fn parts(bench: &mut Bench, suffix: &str, poses: &[Parts]) {
    let flat: Vec<_> = poses.iter().map(|pose| pose.flat()).collect();
    let in_order = "A transform scales, then rotates, then translates. It is the same for q and -q.";
    let recomposes = "Decomposing a matrix and composing its parts gives the same matrix.";
    bench.check(Gate::roundings(format!("compose{suffix}"), ROTATION, in_order), ops::COMPOSE, poses, |pose, got| {
        recomposed(pose.exact(), got)
    });
    bench.check(
        Gate::roundings(format!("compose_2d{suffix}"), ROTATION, in_order),
        ops::COMPOSE_2D,
        &flat,
        |pose, got| recomposed(pose.exact(), got),
    );
    bench.check(
        Gate::roundings(format!("decompose{suffix}"), ROTATION, recomposes).headline_if(suffix == "_mirrored"),
        ops::DECOMPOSE,
        &poses.iter().map(|pose| round(pose.exact())).collect::<Vec<_>>(),
        |m, parts: Parts| {
            let length = matrix::norm(&parts.rotation);
            stats::max([recomposed(parts.exact(), m), roundings(length - 1.0, 1.0)])
        },
    );
    bench.check(
        Gate::roundings(format!("decompose_2d{suffix}"), ROTATION, recomposes),
        ops::DECOMPOSE_2D,
        &flat.iter().map(|pose| round(pose.exact())).collect::<Vec<_>>(),
        |m, got| recomposed(got.exact(), m),
    );
}

pub(super) fn recomposed<const N: usize>(from_parts: Matrix<N>, m: Matrix<N>) -> f64 {
    pose_error(m, from_parts, shift(&from_parts))
}

/// Returns the error of an image, against the magnitudes of its terms. `w` is 1 for a point and 0 for a direction.
fn image_error<const N: usize, const D: usize>(w: f64) -> impl Fn((Matrix<N>, [f64; D]), [f64; D]) -> f64 {
    move |(m, v), got| {
        let v = from_fn(|i| v.get(i).map_or(w, |&x| x));
        let want = matrix::apply(&m, v);
        let terms = matrix::apply(&m.map(|column| column.map(f64::abs)), v.map(f64::abs));
        stats::max((0..D).map(|i| roundings(got[i] - want[i], terms[i])))
    }
}

/// Checks a chain of parents and children, multiplied from the root down. Each level may add one product's error.
pub(super) fn hierarchy(bench: &mut Bench, depth: usize, random: &mut Random) {
    let mut joint = || Similarity {
        scale: round(random.log_range(0.9, 1.0 / 0.9)),
        rotation: inputs::quaternion(random.direction(), random.range(0.0, 3.0)),
        translation: round(random.direction().to_array()),
    };
    let locals: Vec<_> = (0..depth).map(|_| round(joint().exact())).collect();
    let errors = |form: &Form| -> Reply<Vec<f64>> {
        let (mut got, mut want, mut reach) = (matrix::identity(), matrix::identity(), 0.0);
        let descend = |&local: &Matrix<4>| {
            reach += matrix::norm(&want[0]);
            (got, want) = (form.call_quietly(ops::AFFINE_MULTIPLY, (got, local))?, matrix::multiply(want, local));
            Ok(pose_error(got, want, reach))
        };
        locals.iter().map(descend).collect()
    };
    let gate =
        Gate::roundings("hierarchy", PRODUCT, "The error in a hierarchy of transforms grows no faster than its depth.");
    bench.check_calls(gate.headline(), &[&locals], |form, &locals| {
        let locals = locals.clone();
        form.note(move || spell(locals));
        Ok(stats::max(errors(form)?.iter().zip(1..).map(|(e, n)| e / f64::from(n))))
    });
    if let Some(errors) = bench.forms().find_map(|(_, form)| errors(&form).ok()) {
        let levels = || (2..=depth).map(|level| level as f64);
        let measured = levels().zip(errors.into_iter().skip(1).map(|error| error * eps()));
        bench.lab.plot(
            Plot::new("hierarchy", "Rounding gathers slowly down a hierarchy")
                .x("depth", "levels")
                .y("relative error", "")
                .log_y()
                .marked_line("measured", measured)
                .dashed("the gate's bound", levels().map(|level| (level, level * PRODUCT * eps()))),
        );
    }
}
