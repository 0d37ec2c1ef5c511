//! Mistakes that the gates must catch.

mod any_shape;
mod builders;
mod typed_in;

use std::array::from_fn;

use super::sound::{chain, decompose, decompose_2d, determinant, image, inverse, multiply, similarity, undo};
use crate::engine::oracle::matrix::{self, transpose};
use crate::engine::{Faults, Matrix, Subject, eps, round};
use crate::ops::transforms::{self as ops, Parts, Parts2d, Similarity};

pub(super) fn declare(faults: Faults) -> Faults {
    similarities(affine(matrices(faults)))
        .with(|faults| typed_in::declare(builders::declare(any_shape::declare(faults))))
}

fn matrices(faults: Faults) -> Faults {
    faults
        .fault("reads columns as rows", &["layout_2x2", "layout_3x3", "layout_4x4"], |s| {
            s.op(ops::TRANSPOSE_2X2, |m| m).op(ops::TRANSPOSE_3X3, |m| m).op(ops::TRANSPOSE_4X4, |m| m)
        })
        .fault("multiplies in the other order", &["multiply_2x2", "multiply_3x3", "multiply_4x4"], |s| {
            s.op(ops::MULTIPLY_2X2, |(a, b)| swapped(a, b))
                .op(ops::MULTIPLY_3X3, |(a, b)| swapped(a, b))
                .op(ops::MULTIPLY_4X4, |(a, b)| swapped(a, b))
        })
        .fault("drops the determinant's sign", &["determinant_2x2", "determinant_3x3", "determinant_4x4"], |s| {
            s.op(ops::DETERMINANT_2X2, volume).op(ops::DETERMINANT_3X3, volume).op(ops::DETERMINANT_4X4, volume)
        })
        .fault(
            "forgets to transpose the cofactors, in place only",
            &["inverse_2x2", "inverse_3x3", "inverse_4x4"],
            |s| {
                s.form(
                    "in place",
                    Subject::f32()
                        .op(ops::INVERSE_2X2, cofactors)
                        .op(ops::INVERSE_3X3, cofactors)
                        .op(ops::INVERSE_4X4, cofactors),
                )
            },
        )
        .fault(
            "calls a determinant under epsilon singular",
            &["try_inverse_2x2", "try_inverse_3x3", "try_inverse_4x4"],
            |s| s.op(ops::TRY_INVERSE_2X2, timid).op(ops::TRY_INVERSE_3X3, timid).op(ops::TRY_INVERSE_4X4, timid),
        )
        .fault("never checks for a singular matrix", &["singular_2x2", "singular_3x3", "singular_4x4"], |s| {
            s.op(ops::TRY_INVERSE_2X2, |m| Some(inverse(m)))
                .op(ops::TRY_INVERSE_3X3, |m| Some(inverse(m)))
                .op(ops::TRY_INVERSE_4X4, |m| Some(inverse(m)))
        })
        .fault("keeps 1 / determinant in f32", &["inverse_huge", "try_inverse_huge", "try_inverse_tiny"], |s| {
            s.op(ops::INVERSE_4X4, by_reciprocal)
                .op(ops::TRY_INVERSE_4X4, |m| (round(determinant(m)) != 0.0).then(|| by_reciprocal(m)))
        })
        .fault("divides the matrix by the number", &["number_over_matrix"], |s| {
            s.op(ops::NUMBER_OVER_MATRIX, |(number, m)| m.map(|column| column.map(|entry| entry / number)))
        })
}

fn affine(faults: Faults) -> Faults {
    faults
        .fault("turns the other way", &["compose", "compose_2d"], |s| {
            s.op(ops::COMPOSE, |parts| {
                let [x, y, z, w] = parts.rotation;
                round(Parts { rotation: [x, y, z, -w], ..parts }.exact())
            })
            .op(ops::COMPOSE_2D, |parts| round(Parts2d { angle: -parts.angle, ..parts }.exact()))
        })
        .fault(
            "takes every scale for a length",
            &["compose_mirrored", "compose_2d_mirrored", "decompose_mirrored", "decompose_2d_mirrored"],
            |s| {
                s.op(ops::COMPOSE, |parts| round(unmirrored(parts).exact()))
                    .op(ops::COMPOSE_2D, |parts| round(unmirrored_2d(parts).exact()))
                    .op(ops::DECOMPOSE, |m| unmirrored(decompose(m)))
                    .op(ops::DECOMPOSE_2D, |m| unmirrored_2d(decompose_2d(m)))
            },
        )
        .fault("reads the rotation from its cosine alone", &["decompose", "decompose_2d"], |s| {
            s.op(ops::DECOMPOSE, |m| {
                let parts = round(decompose(m));
                let (q, w) = (parts.rotation, parts.rotation[3]);
                let stretch = (1.0 - w * w).sqrt() / (matrix::norm(&q[..3]) + f64::MIN_POSITIVE);
                Parts { rotation: round([q[0] * stretch, q[1] * stretch, q[2] * stretch, w]), ..parts }
            })
            .op(ops::DECOMPOSE_2D, |m| {
                let parts = decompose_2d(m);
                Parts2d { angle: libm::acos(round(libm::cos(parts.angle))).copysign(parts.angle), ..parts }
            })
        })
        .fault("squares the axes in f32", &["decompose_huge"], |s| {
            s.op(ops::DECOMPOSE, |m| {
                let parts = decompose(m);
                Parts { scale: parts.scale.map(|x| round(x * x).sqrt().copysign(x)), ..parts }
            })
        })
        .fault("applies the parent before the child", &["affine_multiply", "affine_multiply_2d", "hierarchy"], |s| {
            s.op(ops::AFFINE_MULTIPLY, |(a, b)| swapped(a, b)).op(ops::AFFINE_MULTIPLY_2D, |(a, b)| swapped(a, b))
        })
        .fault(
            "only negates the inverse's translation",
            &["affine_inverse", "affine_inverse_2d", "similarity_inverse_2d"],
            |s| {
                s.op(ops::AFFINE_INVERSE, negated)
                    .op(ops::AFFINE_INVERSE_2D, negated)
                    .op(ops::SIMILARITY_INVERSE_POINT_2D, |(parts, point)| {
                        image(negated(round(parts.exact())), point, 1.0)
                    })
            },
        )
        .fault("confuses points with directions", &["point", "point_2d", "vector"], |s| {
            s.op(ops::TRANSFORM_POINT, |(m, point)| image(m, point, 0.0))
                .op(ops::TRANSFORM_POINT_2D, |(m, point)| image(m, point, 0.0))
                .op(ops::TRANSFORM_VECTOR, |(m, vector)| image(m, vector, 1.0))
        })
        .fault("transforms a normal as a direction", &["normal"], |s| {
            s.op(ops::TRANSFORM_NORMAL, |(m, normal)| {
                let moved = image(m, normal, 0.0);
                round(moved.map(|x| x / matrix::norm(&moved)))
            })
        })
}

fn similarities(faults: Faults) -> Faults {
    faults
        .fault("scales the homogeneous coordinate too", &["similarity_matrix_2d"], |s| {
            s.op(ops::SIMILARITY_MATRIX_2D, |parts| {
                let mut m = round(parts.exact());
                m[2] = m[2].map(|entry| entry * parts.scale[0]);
                m
            })
        })
        .fault("scales after translating", &["similarity_point"], |s| {
            s.op(ops::SIMILARITY_POINT, |(pose, point)| {
                let rigid = round(Similarity { scale: 1.0, ..pose }.exact());
                image(rigid, point, 1.0).map(|x| x * pose.scale)
            })
        })
        .fault("chains poses in the other order", &["similarity_multiply", "isometry_multiply"], |s| {
            s.op(ops::SIMILARITY_MULTIPLY, |(a, b)| chain(b, a)).op(ops::ISOMETRY_MULTIPLY, |(a, b)| chain(b, a))
        })
        .fault("leaves the scale out of the inverse's translation", &["similarity_inverse"], |s| {
            s.op(ops::SIMILARITY_INVERSE, |pose| Similarity {
                scale: pose.scale.recip(),
                ..undo(Similarity { scale: 1.0, ..pose })
            })
        })
        .fault("loses a similarity's mirror", &["similarity_decompose"], |s| {
            s.op(ops::SIMILARITY_DECOMPOSE, |m| Similarity { scale: similarity(m).scale.abs(), ..similarity(m) })
        })
        .fault("reads the translation from the last row", &["isometry_decompose"], |s| {
            s.op(ops::ISOMETRY_DECOMPOSE, |m| Similarity { translation: from_fn(|c| m[c][3]), ..similarity(m) })
        })
        .fault("inverts each part by itself", &["isometry_inverse"], |s| {
            s.op(ops::ISOMETRY_INVERSE, |pose| Similarity { translation: pose.translation.map(|x| -x), ..undo(pose) })
        })
        .fault("calls a scale under epsilon zero", &["similarity_inverse_tiny"], |s| {
            s.op(ops::SIMILARITY_INVERSE, |pose| if pose.scale.abs() < eps() { pose } else { undo(pose) })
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
            |s| {
                const ONE: Similarity = Similarity::IDENTITY;
                s.op(ops::PREPEND_SCALE, |(pose, scale)| chain(Similarity { scale, ..ONE }, pose))
                    .op(ops::PREPEND_ROTATION, |(pose, rotation)| chain(Similarity { rotation, ..ONE }, pose))
                    .op(ops::PREPEND_TRANSLATION, |(pose, translation)| chain(Similarity { translation, ..ONE }, pose))
                    .op(ops::APPEND_SCALE, |(pose, scale)| chain(pose, Similarity { scale, ..ONE }))
                    .op(ops::APPEND_ROTATION, |(pose, rotation)| chain(pose, Similarity { rotation, ..ONE }))
                    .op(ops::APPEND_TRANSLATION, |(pose, translation)| chain(pose, Similarity { translation, ..ONE }))
            },
        )
}

fn swapped<const N: usize>(a: Matrix<N>, b: Matrix<N>) -> Matrix<N> {
    multiply(b, a)
}

fn volume<const N: usize>(m: Matrix<N>) -> f64 {
    determinant(m).abs()
}

fn cofactors<const N: usize>(m: Matrix<N>) -> Matrix<N> {
    transpose(inverse(m))
}

fn timid<const N: usize>(m: Matrix<N>) -> Option<Matrix<N>> {
    (volume(m) > eps()).then(|| inverse(m))
}

fn by_reciprocal(m: Matrix<4>) -> Matrix<4> {
    let (determinant, inverse) = matrix::eliminate(m);
    inverse.map(|column| column.map(|x| round(x * determinant) * round(round(determinant).recip())))
}

fn negated<const N: usize>(m: Matrix<N>) -> Matrix<N> {
    let mut inverse = inverse(m);
    inverse[N - 1] = from_fn(|r| if r < N - 1 { -m[N - 1][r] } else { 1.0 });
    inverse
}

fn unmirrored(parts: Parts) -> Parts {
    Parts { scale: parts.scale.map(f64::abs), ..parts }
}

fn unmirrored_2d(parts: Parts2d) -> Parts2d {
    Parts2d { scale: parts.scale.map(f64::abs), ..parts }
}
