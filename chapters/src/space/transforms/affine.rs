//! Affine transforms in space and in the plane: composing, taking apart, inverting, applying and chaining.

use std::array::from_fn;

use driftlab::{Plot, stats};
use driftlab_math::random::Random;

use super::matrices::{COFACTORS, PRODUCT, inverse_error, product_error};
use super::{Matrix, Operations, Parts, Similarity, inputs, reference};
use crate::space::bench::{Bench, EPS, power_of_two, roundings};
use crate::space::exact::{self, Wide, narrow, pose_error, round, shift, widen};

/// An entry of a rotation is quadratic in four rounded numbers, which allows about four epsilons. Going from a
/// matrix to a quaternion and back, or multiplying two rotations, passes through that two or three times.
pub(super) const ROTATION: f64 = 16.0;

pub(super) fn measure(bench: &mut Bench<Operations>, poses: &[Parts], random: &mut Random) {
    let mirrored = inputs::mirrored(poses);
    parts(bench, "", poses);
    parts(bench, "_mirrored", &mirrored);
    let huge = Parts { scale: [power_of_two(70) as f32; 3], ..poses[0] };
    bench.gate(
        ("decompose_huge", ROTATION, "a scale near 1e21 is recovered like any other"),
        |s| s.decompose,
        &[narrow(huge.exact())],
        |decompose, &m| recomposed(decompose(m).exact(), m),
    );

    let mixed = || poses.iter().step_by(2).chain(mirrored.iter().skip(1).step_by(2));
    let solid = inputs::sheared(&mixed().map(|pose| narrow(pose.exact())).collect::<Vec<_>>());
    let flat = inputs::sheared(&mixed().map(|pose| narrow(pose.flat().exact())).collect::<Vec<_>>());
    let (applies_first, undoes) =
        ("a product applies its right side first", "the inverse undoes shear, scale and translation");
    let rule = ("affine_multiply", PRODUCT, applies_first);
    bench.gate(rule, |s| s.affine_multiply, &inputs::pairs(&solid), product_error);
    let rule = ("affine_multiply_2d", PRODUCT, applies_first);
    bench.gate(rule, |s| s.affine_multiply_2d, &inputs::pairs(&flat), product_error);
    let rule = ("affine_inverse", COFACTORS, undoes);
    bench.gate(rule, |s| s.affine_inverse, &solid, |inverse, &m| inverse_error(inverse(m), m, 3));
    let rule = ("affine_inverse_2d", COFACTORS, undoes);
    bench.gate(rule, |s| s.affine_inverse_2d, &flat, |inverse, &m| inverse_error(inverse(m), m, 2));

    let solid: Vec<_> = solid.into_iter().map(|m| (m, round(random.direction().into()))).collect();
    let flat: Vec<_> = flat.into_iter().zip(&solid).map(|(m, (_, v))| (m, [v[0], v[1]])).collect();
    let moves = "a point is scaled, turned and moved";
    bench.gate(("point", PRODUCT, moves), |s| s.transform_point, &solid, image_error(1.0));
    bench.gate(("point_2d", PRODUCT, moves), |s| s.transform_point_2d, &flat, image_error(1.0));
    let rule = ("vector", PRODUCT, "a direction is scaled and turned, and not moved");
    bench.gate(rule, |s| s.transform_vector, &solid, image_error(0.0));
    bench.gate(
        ("normal", COFACTORS, "a normal stays perpendicular to its surface, and outside it"),
        |s| s.transform_normal,
        &solid,
        |transform, &(m, normal)| {
            // The axes' lengths differ by up to 16 times, and a normal's error by as much.
            let lengths = from_fn::<_, 3, _>(|c| exact::norm(&widen(m)[c]));
            let error = exact::distance(transform(m, normal), reference::normal(m, normal));
            roundings(error, stats::max(lengths) / stats::min(lengths))
        },
    );
}

/// Many sets of parts make one matrix (q or -q, a mirror on any axis), so only matrices are compared.
fn parts(bench: &mut Bench<Operations>, suffix: &str, poses: &[Parts]) {
    let flat: Vec<_> = poses.iter().map(|pose| pose.flat()).collect();
    let in_order = "a transform scales, then rotates, then translates, with q as with -q";
    let recomposes = "the parts of a matrix compose to that matrix";
    bench.gate(
        (&format!("compose{suffix}"), ROTATION, in_order),
        |s| s.compose,
        poses,
        |compose, &pose| recomposed(pose.exact(), compose(pose)),
    );
    bench.gate(
        (&format!("compose_2d{suffix}"), ROTATION, in_order),
        |s| s.compose_2d,
        &flat,
        |compose, &pose| recomposed(pose.exact(), compose(pose)),
    );
    bench.gate(
        (&format!("decompose{suffix}"), ROTATION, recomposes),
        |s| s.decompose,
        &poses.iter().map(|pose| narrow(pose.exact())).collect::<Vec<_>>(),
        |decompose, &m| {
            let parts = decompose(m);
            let length = exact::norm(&exact::wide(parts.rotation));
            stats::max([recomposed(parts.exact(), m), roundings(length - 1.0, 1.0)])
        },
    );
    bench.gate(
        (&format!("decompose_2d{suffix}"), ROTATION, recomposes),
        |s| s.decompose_2d,
        &flat.iter().map(|pose| narrow(pose.exact())).collect::<Vec<_>>(),
        |decompose, &m| recomposed(decompose(m).exact(), m),
    );
}

fn recomposed<const N: usize>(from_parts: Wide<N>, m: Matrix<N>) -> f64 {
    pose_error(widen(m), from_parts, shift(&from_parts))
}

type Transform<const N: usize, const D: usize> = fn(Matrix<N>, [f32; D]) -> [f32; D];

/// The error of an image, against the magnitudes of its terms. `w` is 1 for a point and 0 for a direction.
fn image_error<const N: usize, const D: usize>(w: f64) -> impl Fn(Transform<N, D>, &(Matrix<N>, [f32; D])) -> f64 {
    move |transform, &(m, v)| {
        let (got, m) = (transform(m, v), widen(m));
        let v = from_fn(|i| v.get(i).map_or(w, |&x| x.into()));
        let want = exact::apply(&m, v);
        let terms = exact::apply(&m.map(|column| column.map(f64::abs)), v.map(f64::abs));
        stats::max((0..D).map(|i| roundings(f64::from(got[i]) - want[i], terms[i])))
    }
}

/// A chain of parents and children, multiplied from the root down. Each level may add one product's error.
pub(super) fn hierarchy(bench: &mut Bench<Operations>, depth: usize, random: &mut Random) {
    let mut joint = || Similarity {
        scale: random.log_range(0.9, 1.0 / 0.9) as f32,
        rotation: inputs::quaternion(random.direction(), random.range(0.0, 3.0)),
        translation: round(random.direction().into()),
    };
    let locals: Vec<_> = (0..depth).map(|_| narrow(joint().exact())).collect();
    let errors = |multiply: fn(Matrix<4>, Matrix<4>) -> Matrix<4>| -> Vec<f64> {
        let (mut got, mut want, mut reach) = (narrow(exact::identity()), exact::identity(), 0.0);
        let descend = |&local: &Matrix<4>| {
            reach += exact::norm(&want[0]);
            (got, want) = (multiply(got, local), exact::multiply(want, widen(local)));
            pose_error(widen(got), want, reach)
        };
        locals.iter().map(descend).collect()
    };
    bench.gate(
        ("hierarchy", PRODUCT, "down a hierarchy, error grows no faster than the depth"),
        |s| s.affine_multiply,
        &[&locals],
        |multiply, _| stats::max(errors(multiply).iter().zip(1..).map(|(e, n)| e / f64::from(n))),
    );
    if let Some(multiply) = bench.first(|s| s.affine_multiply) {
        let levels = || (2..=depth).map(|level| level as f64);
        let measured = levels().zip(errors(multiply).into_iter().skip(1).map(|error| error * EPS));
        bench.lab.plot(
            Plot::new("hierarchy", "Rounding gathers slowly down a hierarchy")
                .x("depth", "levels")
                .y("relative error", "")
                .log_y()
                .marked_line("measured", measured)
                .dashed("the gate's bound", levels().map(|level| (level, level * PRODUCT * EPS))),
        );
    }
}
