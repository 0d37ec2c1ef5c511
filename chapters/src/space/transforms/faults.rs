//! Mistakes that the gates must catch.

use std::array::from_fn;

use driftlab::Contract;

use super::reference::{chain, decompose, decompose_2d, determinant, image, inverse, multiply, similarity, undo};
use super::{Matrix, Operations, Parts, Parts2d, Similarity};
use crate::space::exact::{self, narrow, round, transpose, wide, widen};

pub(super) fn declare(contract: Contract<Operations>) -> Contract<Operations> {
    similarities(affine(matrices(contract)))
}

fn matrices(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("reads columns as rows", &["layout_2x2", "layout_3x3", "layout_4x4"], |s| {
            s.transpose_2x2(|m| m).transpose_3x3(|m| m).transpose_4x4(|m| m)
        })
        .fault("multiplies in the other order", &["multiply_2x2", "multiply_3x3", "multiply_4x4"], |s| {
            s.multiply_2x2(swapped).multiply_3x3(swapped).multiply_4x4(swapped)
        })
        .fault("drops the determinant's sign", &["determinant_2x2", "determinant_3x3", "determinant_4x4"], |s| {
            s.determinant_2x2(volume).determinant_3x3(volume).determinant_4x4(volume)
        })
        .fault(
            "forgets to transpose the cofactors, in place only",
            &["inverse_2x2", "inverse_3x3", "inverse_4x4"],
            |s| {
                s.forms(|| {
                    let slipped = Operations::new().inverse_2x2(cofactors).inverse_3x3(cofactors);
                    vec![("in place", slipped.inverse_4x4(cofactors))]
                })
            },
        )
        .fault(
            "calls a determinant under epsilon singular",
            &["try_inverse_2x2", "try_inverse_3x3", "try_inverse_4x4"],
            |s| s.try_inverse_2x2(timid).try_inverse_3x3(timid).try_inverse_4x4(timid),
        )
        .fault("never checks for a singular matrix", &["singular_2x2", "singular_3x3", "singular_4x4"], |s| {
            s.try_inverse_2x2(|m| Some(inverse(m)))
                .try_inverse_3x3(|m| Some(inverse(m)))
                .try_inverse_4x4(|m| Some(inverse(m)))
        })
        .fault("keeps 1 / determinant in f32", &["inverse_huge", "try_inverse_huge", "try_inverse_tiny"], |s| {
            s.inverse_4x4(by_reciprocal).try_inverse_4x4(|m| (determinant(m) != 0.0).then(|| by_reciprocal(m)))
        })
        .fault("divides the matrix by the number", &["number_over_matrix"], |s| {
            s.number_over_matrix(|number, m| m.map(|column| column.map(|entry| entry / number)))
        })
}

fn affine(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("turns the other way", &["compose", "compose_2d"], |s| {
            s.compose(|parts| {
                let [x, y, z, w] = parts.rotation;
                narrow(Parts { rotation: [x, y, z, -w], ..parts }.exact())
            })
            .compose_2d(|parts| narrow(Parts2d { angle: -parts.angle, ..parts }.exact()))
        })
        .fault(
            "takes every scale for a length",
            &["compose_mirrored", "compose_2d_mirrored", "decompose_mirrored", "decompose_2d_mirrored"],
            |s| {
                s.compose(|parts| narrow(unmirrored(parts).exact()))
                    .compose_2d(|parts| narrow(unmirrored_2d(parts).exact()))
                    .decompose(|m| unmirrored(decompose(widen(m))))
                    .decompose_2d(|m| unmirrored_2d(decompose_2d(m)))
            },
        )
        .fault("reads the rotation from its cosine alone", &["decompose", "decompose_2d"], |s| {
            s.decompose(|m| {
                let parts = decompose(widen(m));
                let (q, w) = (wide(parts.rotation), f64::from(parts.rotation[3]));
                let stretch = (1.0 - w * w).sqrt() / (exact::norm(&q[..3]) + f64::MIN_POSITIVE);
                Parts { rotation: round([q[0] * stretch, q[1] * stretch, q[2] * stretch, w]), ..parts }
            })
            .decompose_2d(|m| {
                let parts = decompose_2d(m);
                Parts2d { angle: libm::acosf(libm::cosf(parts.angle)).copysign(parts.angle), ..parts }
            })
        })
        .fault("squares the axes in f32", &["decompose_huge"], |s| {
            s.decompose(|m| {
                let parts = decompose(widen(m));
                Parts { scale: parts.scale.map(|x| (x * x).sqrt().copysign(x)), ..parts }
            })
        })
        .fault("applies the parent before the child", &["affine_multiply", "affine_multiply_2d", "hierarchy"], |s| {
            s.affine_multiply(swapped).affine_multiply_2d(swapped)
        })
        .fault(
            "only negates the inverse's translation",
            &["affine_inverse", "affine_inverse_2d", "similarity_inverse_2d"],
            |s| {
                s.affine_inverse(negated)
                    .affine_inverse_2d(negated)
                    .similarity_inverse_point_2d(|parts, point| image(negated(narrow(parts.exact())), point, 1.0))
            },
        )
        .fault("confuses points with directions", &["point", "point_2d", "vector"], |s| {
            s.transform_point(|m, point| image(m, point, 0.0))
                .transform_point_2d(|m, point| image(m, point, 0.0))
                .transform_vector(|m, vector| image(m, vector, 1.0))
        })
        .fault("transforms a normal as a direction", &["normal"], |s| {
            s.transform_normal(|m, normal| {
                let moved = wide(image(m, normal, 0.0));
                round(moved.map(|x| x / exact::norm(&moved)))
            })
        })
}

fn similarities(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("scales the homogeneous coordinate too", &["similarity_matrix_2d"], |s| {
            s.similarity_matrix_2d(|parts| {
                let mut m = narrow(parts.exact());
                m[2] = m[2].map(|entry| entry * parts.scale[0]);
                m
            })
        })
        .fault("scales after translating", &["similarity_point"], |s| {
            s.similarity_point(|pose, point| {
                let rigid = narrow(Similarity { scale: 1.0, ..pose }.exact());
                image(rigid, point, 1.0).map(|x| x * pose.scale)
            })
        })
        .fault("chains poses in the other order", &["similarity_multiply", "isometry_multiply"], |s| {
            s.similarity_multiply(|a, b| chain(b, a)).isometry_multiply(|a, b| chain(b, a))
        })
        .fault("leaves the scale out of the inverse's translation", &["similarity_inverse"], |s| {
            s.similarity_inverse(|pose| Similarity {
                scale: pose.scale.recip(),
                ..undo(Similarity { scale: 1.0, ..pose })
            })
        })
        .fault("loses a similarity's mirror", &["similarity_decompose"], |s| {
            s.similarity_decompose(|m| Similarity { scale: similarity(m).scale.abs(), ..similarity(m) })
        })
        .fault("reads the translation from the last row", &["isometry_decompose"], |s| {
            s.isometry_decompose(|m| Similarity { translation: from_fn(|c| m[c][3]), ..similarity(m) })
        })
        .fault("inverts each part by itself", &["isometry_inverse"], |s| {
            s.isometry_inverse(|pose| Similarity { translation: pose.translation.map(|x| -x), ..undo(pose) })
        })
        .fault("calls a scale under epsilon zero", &["similarity_inverse_tiny"], |s| {
            s.similarity_inverse(|pose| if pose.scale.abs() < f32::EPSILON { pose } else { undo(pose) })
        })
        .fault(
            "confuses prepending with appending",
            &[
                "prepend_scale",
                "prepend_rotation",
                "prepend_translation",
                "append_scale",
                "append_rotation",
                "append_translation",
            ],
            |s| Operations {
                prepend_scale: s.append_scale,
                prepend_rotation: s.append_rotation,
                prepend_translation: s.append_translation,
                append_scale: s.prepend_scale,
                append_rotation: s.prepend_rotation,
                append_translation: s.prepend_translation,
                ..*s
            },
        )
}

fn swapped<const N: usize>(a: Matrix<N>, b: Matrix<N>) -> Matrix<N> {
    multiply(b, a)
}

fn volume<const N: usize>(m: Matrix<N>) -> f32 {
    determinant(m).abs()
}

fn cofactors<const N: usize>(m: Matrix<N>) -> Matrix<N> {
    transpose(inverse(m))
}

fn timid<const N: usize>(m: Matrix<N>) -> Option<Matrix<N>> {
    (volume(m) > f32::EPSILON).then(|| inverse(m))
}

fn by_reciprocal(m: Matrix<4>) -> Matrix<4> {
    let (determinant, inverse) = exact::eliminate(widen(m));
    inverse.map(|column| column.map(|x| (x * determinant) as f32 * (determinant as f32).recip()))
}

fn negated<const N: usize>(m: Matrix<N>) -> Matrix<N> {
    let mut inverse = inverse(m);
    inverse[N - 1] = from_fn(|r| if r < N - 1 { -m[N - 1][r] } else { 1.0 });
    inverse
}

fn unmirrored(parts: Parts) -> Parts {
    Parts { scale: parts.scale.map(f32::abs), ..parts }
}

fn unmirrored_2d(parts: Parts2d) -> Parts2d {
    Parts2d { scale: parts.scale.map(f32::abs), ..parts }
}
