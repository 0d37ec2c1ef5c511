//! The types of each operation's arguments, from which its special inputs are made.

use glam::DMat4;

use super::matrices::{FOUR, Size, THREE, TWO};
use crate::engine::special::meanings::rotation;
use crate::engine::special::{Signatures, Type};
use crate::ops::transforms::{self as ops, AnyMatrix};

const PLAIN: [[f64; 3]; 2] = [[1.0; 3], [2.0, 3.0, 0.5]];
const MIRRORED: [[f64; 3]; 5] = [[1.0; 3], [2.0, 3.0, 0.5], [-1.0, 1.0, 1.0], [2.0, -3.0, 0.5], [-1.0; 3]];

pub(super) fn declare(all: &mut Signatures) {
    square(all, TWO);
    square(all, THREE);
    square(all, FOUR);
    let entries = Type::square(4).converted("", &|m| m.iter().map(|&x| if x == 0.0 { 2.0 } else { x }).collect());
    all.add(ops::NUMBER_OVER_MATRIX, &[&Type::number(), &entries]);
    in_space(all);
    in_the_plane(all);
    similarities(all);
    any_shape(all);
}

fn square<const N: usize>(all: &mut Signatures, size: Size<N>) {
    let any = &Type::square(N);
    all.add(size.transpose, &[any]);
    all.add(size.multiply, &[any, any]);
    all.add(size.determinant, &[any]);
    let poses = if N == 2 { any.clone() } else { Type::pose(N - 1, &PLAIN) };
    all.add(size.inverse, &[any]).or(&[&poses]).only(|_, m| is_invertible(m));
    all.add(size.try_inverse, &[any]).or(&[&poses]).only(|_, m| is_invertible(m));
}

/// With this margin `f64` will do, which is far quicker than the oracle.
fn is_invertible<const N: usize>(m: [[f64; N]; N]) -> bool {
    let mut padded = DMat4::IDENTITY.to_cols_array_2d();
    padded.iter_mut().zip(m).for_each(|(padded, column)| padded[..N].copy_from_slice(&column));
    DMat4::from_cols_array_2d(&padded).determinant().abs() > 0.1
}

fn in_space(all: &mut Signatures) {
    let (pose, unmirrored) = (&Type::pose(3, &MIRRORED), &Type::pose(3, &PLAIN));
    let (point, unit, angle) = (&Type::point(3), &Type::unit(3), &Type::angle());
    let (scale, turn, axis) = (&Type::scale(3), &Type::rotation(), &Type::conventions(&[3]));
    all.add(ops::COMPOSE, &[scale, turn, point]);
    all.add(ops::COMPOSE_ABOUT, &[scale, turn, point, point]);
    all.add(ops::DECOMPOSE, &[pose]).means(|_, parts| parts.exact());
    all.add(ops::SCALE_OF, &[unmirrored]);
    all.add(ops::ROTATION_OF, &[unmirrored]).means(|_, q| rotation(q));
    all.add(ops::AFFINE_MULTIPLY, &[pose, pose]);
    all.add(ops::AFFINE_INVERSE, &[pose]);
    for op in [ops::TRANSFORM_POINT, ops::TRANSFORM_VECTOR] {
        all.add(op, &[unmirrored, point]);
    }
    all.add(ops::TRANSFORM_NORMAL, &[pose, unit]);
    all.add(ops::REFLECTION, &[point, unit]);
    all.add(ops::ROTATE_POINT, &[point, point, axis, angle]);
    for op in [ops::TRANSLATED, ops::SCALED] {
        all.add(op, &[unmirrored, point]);
    }
    all.add(ops::ROTATED, &[unmirrored, unit, angle]);
    all.add(ops::ROTATED_ABOUT, &[unmirrored, axis, angle]);
}

fn in_the_plane(all: &mut Signatures) {
    let (pose, point, angle, scale) = (&Type::pose(2, &MIRRORED), &Type::point(2), &Type::angle(), &Type::scale(2));
    all.add(ops::COMPOSE_2D, &[scale, angle, point]);
    all.add(ops::COMPOSE_ABOUT_2D, &[scale, angle, point, point]);
    all.add(ops::DECOMPOSE_2D, &[pose]).means(|_, parts| parts.exact());
    all.add(ops::AFFINE_MULTIPLY_2D, &[pose, pose]);
    all.add(ops::AFFINE_INVERSE_2D, &[pose]);
    all.add(ops::TRANSFORM_POINT_2D, &[pose, point]);
    all.add(ops::REFLECTION_2D, &[point, &Type::unit(2)]);
    all.add(ops::ROTATE_POINT_2D, &[point, point, angle]);
    for op in [ops::TRANSLATED_2D, ops::SCALED_2D] {
        all.add(op, &[pose, point]);
    }
    all.add(ops::ROTATED_2D, &[pose, angle]);
    let uniform = &Type::size().converted("", &|size| vec![size[0]; 2]).repaired(|scale| scale[1] = scale[0]);
    all.add(ops::SIMILARITY_MATRIX_2D, &[uniform, angle, point]);
    all.add(ops::SIMILARITY_INVERSE_POINT_2D, &[uniform, angle, point, point]);
}

fn similarities(all: &mut Signatures) {
    let (scale, one, turn, point) = (&Type::scale(1), &Type::fixed(&[1.0]), &Type::rotation(), &Type::point(3));
    all.add(ops::SIMILARITY_POINT, &[scale, turn, point, point]);
    for (scale, scales, multiply, inverse, decompose) in [
        (
            scale,
            &[[1.0; 3], [2.0; 3], [-1.0; 3]][..],
            ops::SIMILARITY_MULTIPLY,
            ops::SIMILARITY_INVERSE,
            ops::SIMILARITY_DECOMPOSE,
        ),
        (one, &[[1.0; 3]], ops::ISOMETRY_MULTIPLY, ops::ISOMETRY_INVERSE, ops::ISOMETRY_DECOMPOSE),
    ] {
        all.add(multiply, &[scale, turn, point, scale, turn, point]).means(|_, pose| pose.exact());
        all.add(inverse, &[scale, turn, point]).means(|_, pose| pose.exact());
        all.add(decompose, &[&Type::pose(3, scales)]).means(|_, pose| pose.exact());
    }
    for (by_scale, by_turn, by_shift) in [
        (ops::PREPEND_SCALE, ops::PREPEND_ROTATION, ops::PREPEND_TRANSLATION),
        (ops::APPEND_SCALE, ops::APPEND_ROTATION, ops::APPEND_TRANSLATION),
    ] {
        all.add(by_scale, &[scale, turn, point, scale]).means(|_, pose| pose.exact());
        all.add(by_turn, &[scale, turn, point, turn]).means(|_, pose| pose.exact());
        all.add(by_shift, &[scale, turn, point, point]).means(|_, pose| pose.exact());
    }
}

fn any_shape(all: &mut Signatures) {
    let shape = |columns: usize, rows: usize| {
        let corner = |m: &[f64]| m.chunks(4).take(columns).flat_map(|column| &column[..rows]).copied().collect();
        [
            Type::fixed(&[columns, rows, columns * rows].map(|count| count as f64)),
            Type::square(4).converted("matrix", &corner),
        ]
    };
    let [[a, two], [b, three], [c, four]] = &[2, 3, 4].map(|size| shape(size, size));
    let ([wide, across], [tall, down]) = (&shape(3, 2), &shape(2, 3));
    all.add(ops::MULTIPLY_ANY, &[wide, across, tall, down]).or(&[b, three, b, three]).or(&[c, four, c, four]);
    all.add(ops::TRANSPOSE_ANY, &[wide, across]).or(&[tall, down]);
    all.add(ops::FROBENIUS_NORM, &[a, two]).or(&[b, three]).or(&[c, four]);
    all.add(ops::ADJUGATE, &[a, two]).or(&[b, three]).or(&[c, four]);
    let is_clear =
        |a: AnyMatrix, b: AnyMatrix| a == b || a.entries.iter().zip(&b.entries).any(|(a, b)| (a - b).abs() > 0.25);
    all.add(ops::APPROX_EQUAL, &[a, two, a, two])
        .or(&[b, three, b, three])
        .or(&[c, four, c, four])
        .only(move |_, (a, b)| is_clear(a, b));
}
