//! Similarities and isometries, which keep their parts instead of a matrix.

use super::affine::ROTATION;
use super::{Operations, Parts, Parts2d, Similarity, inputs};
use crate::space::bench::{Bench, power_of_two, roundings};
use crate::space::exact::{self, norm, pose_error, shift, wide, widen};

pub(super) fn measure(bench: &mut Bench<Operations>, poses: &[Parts]) {
    let mut all: Vec<_> = poses.iter().map(|pose| pose.uniform()).collect();
    all.iter_mut().skip(2).step_by(3).for_each(|pose| pose.scale = -pose.scale);
    let rigid: Vec<_> = all.iter().map(|&pose| Similarity { scale: 1.0, ..pose }).collect();
    let pairs = inputs::pairs(&all);

    bench.gate(
        ("similarity_point", ROTATION, "a similarity scales, then rotates, then translates"),
        |s| s.similarity_point,
        &pairs.iter().map(|(pose, next)| (*pose, next.translation)).collect::<Vec<_>>(),
        |transform, &(pose, point)| {
            let want = exact::project(&pose.exact(), wide(point));
            roundings(exact::distance(transform(pose, point), want), reach(pose, point))
        },
    );
    let product = |multiply: fn(_, _) -> _, &(a, b): &_| product_error(multiply(a, b), a, b);
    let says = "a product applies its right side first";
    bench.gate(("similarity_multiply", ROTATION, says), |s| s.similarity_multiply, &pairs, product);
    let rule = ("isometry_multiply", ROTATION, says);
    bench.gate(rule, |s| s.isometry_multiply, &inputs::pairs(&rigid), product);

    let matrices = |poses: &[Similarity]| poses.iter().map(|pose| exact::narrow(pose.exact())).collect::<Vec<_>>();
    let recomposed =
        |decompose: fn(_) -> Similarity, &m: &_| pose_error(decompose(m).exact(), widen(m), shift(&widen(m)));
    let says = "the parts of a matrix compose to that matrix";
    bench.gate(("similarity_decompose", ROTATION, says), |s| s.similarity_decompose, &matrices(&all), recomposed);
    bench.gate(("isometry_decompose", ROTATION, says), |s| s.isometry_decompose, &matrices(&rigid), recomposed);

    let inverse = |invert: fn(Similarity) -> Similarity, &pose: &Similarity| {
        let want = exact::invert(pose.exact());
        pose_error(invert(pose).exact(), want, shift(&want))
    };
    let says = "the inverse undoes the translation, the rotation and the scale";
    bench.gate(("similarity_inverse", ROTATION, says), |s| s.similarity_inverse, &all, inverse);
    bench.gate(("isometry_inverse", ROTATION, says), |s| s.isometry_inverse, &rigid, inverse);
    let flat: Vec<_> = poses.iter().map(|p| Parts2d { scale: [p.scale[0]; 2], ..p.flat() }).collect();
    bench.gate(
        ("similarity_matrix_2d", ROTATION, "a similarity's matrix scales X and Y, and leaves the last row alone"),
        |s| s.similarity_matrix_2d,
        &flat,
        |matrix, &pose| pose_error(widen(matrix(pose)), pose.exact(), shift(&pose.exact())),
    );
    bench.gate(
        ("similarity_inverse_2d", ROTATION, says),
        |s| s.similarity_inverse_point_2d,
        &flat.windows(2).map(|pair| (pair[0], pair[1].translation)).collect::<Vec<_>>(),
        |undo, &(pose, point @ [x, y])| {
            let [x, y, _] = exact::apply(&exact::invert(pose.exact()), wide([x, y, 1.0]));
            let reach = (norm(&wide(point)) + shift(&pose.exact())) / f64::from(pose.scale[0]);
            roundings(exact::distance(undo(pose, point), [x, y]), reach)
        },
    );
    bench.gate(
        ("similarity_inverse_tiny", ROTATION, "a scale under f32's epsilon is not taken for zero"),
        |s| s.similarity_inverse,
        &[-24, -40, -70].map(|k| Similarity { scale: power_of_two(k) as f32, ..Similarity::IDENTITY }),
        inverse,
    );

    let identity = Similarity::IDENTITY;
    let scales = (|pose: Similarity| pose.scale, |scale| Similarity { scale, ..identity });
    edits(bench, "scale", [|s| s.prepend_scale, |s| s.append_scale], &pairs, scales);
    let turns = (|pose: Similarity| pose.rotation, |rotation| Similarity { rotation, ..identity });
    edits(bench, "rotation", [|s| s.prepend_rotation, |s| s.append_rotation], &pairs, turns);
    let moves = (|pose: Similarity| pose.translation, |to| Similarity { translation: to, ..identity });
    edits(bench, "translation", [|s| s.prepend_translation, |s| s.append_translation], &pairs, moves);
}

type Edit<T> = fn(&Operations) -> Option<fn(Similarity, T) -> Similarity>;

/// Adding one part before or after a similarity is a product with the similarity that has only that part.
fn edits<T: Copy + std::fmt::Debug>(
    bench: &mut Bench<Operations>,
    part: &str,
    [prepend, append]: [Edit<T>; 2],
    pairs: &[(Similarity, Similarity)],
    (take, alone): (impl Fn(Similarity) -> T, impl Fn(T) -> Similarity),
) {
    let inputs: Vec<_> = pairs.iter().step_by(2).map(|&(pose, next)| (pose, take(next))).collect();
    bench.gate(
        (&format!("prepend_{part}"), ROTATION, &format!("a prepended {part} applies first")),
        prepend,
        &inputs,
        |edit, &(pose, step)| product_error(edit(pose, step), pose, alone(step)),
    );
    bench.gate(
        (&format!("append_{part}"), ROTATION, &format!("an appended {part} applies last")),
        append,
        &inputs,
        |edit, &(pose, step)| product_error(edit(pose, step), alone(step), pose),
    );
}

/// The lengths of the two terms of a point's image.
fn reach(pose: Similarity, point: [f32; 3]) -> f64 {
    f64::from(pose.scale.abs()) * norm(&wide(point)) + norm(&wide(pose.translation))
}

fn product_error(got: Similarity, a: Similarity, b: Similarity) -> f64 {
    pose_error(got.exact(), exact::multiply(a.exact(), b.exact()), reach(a, b.translation))
}
