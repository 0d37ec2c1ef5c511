//! The types of each operation's arguments, from which its special inputs are made.

use super::space::{Pair, Space, THREE, TWO};
use crate::engine::Op;
use crate::engine::oracle::exact;
use crate::engine::special::meanings::heading;
use crate::engine::special::{Signatures, Type};
use crate::ops::vectors as ops;

pub(super) fn declare(all: &mut Signatures) {
    in_space(all, &THREE);
    in_space(all, &TWO);
    norms(all, ops::LENGTH, ops::DISTANCE, ops::ROUND, ops::APPROX_EQUAL);
    norms(all, ops::LENGTH_2D, ops::DISTANCE_2D, ops::ROUND_2D, ops::APPROX_EQUAL_2D);
    norms(all, ops::LENGTH_4D, ops::DISTANCE_4D, ops::ROUND_4D, ops::APPROX_EQUAL_4D);

    let (vector, unit) = (&Type::vector(3), &Type::unit(3));
    all.add(ops::CROSS, &[vector, vector]);
    all.add(ops::ANY_ORTHOGONAL, &[unit]).means(|v, across| exact(v).dot(exact(across).unit()));
    all.add(ops::MANHATTAN_LENGTH, &[vector]);
    all.add(ops::MAX_NORM, &[vector]);
    all.add(ops::P_NORM, &[vector, &Type::one_of(1, &[1.0, 2.0, 3.0, 4.0]).crossed()]);
    all.add(ops::SIGNED_ANGLE, &[unit, unit, unit])
        .only(|_, (from, to, axis)| [from, to].iter().all(|&v| exact(v).dot(exact(axis)).abs() < 1e-5))
        .means(|_, angle| heading(angle));

    let (vector, direction) = (&Type::vector(2), &Type::direction(2));
    all.add(ops::CROSS_2D, &[vector, vector]);
    all.add(ops::SIGNED_ANGLE_2D, &[direction, direction]).means(|_, angle| heading(angle));

    let vector = &Type::vector(4);
    all.add(ops::DOT_4D, &[vector, vector]);
    all.add(ops::NORMALIZE_4D, &[&Type::direction(4)]);
    all.add(ops::LERP_4D, &[vector, vector, &Type::blend(ops::LERP_EXTRAPOLATES)]);
}

fn in_space<const N: usize>(all: &mut Signatures, space: &Space<N>) {
    let (point, vector, direction, unit) = (&Type::point(N), &Type::vector(N), &Type::direction(N), &Type::unit(N));
    all.add(space.dot, &[vector, vector]);
    all.add(space.normalize, &[direction]);
    all.add(space.try_normalize, &[direction]);
    all.add(space.clamp_length, &[vector, &Type::amount()]);
    all.add(space.angle, &[direction, direction]);
    all.add(space.project, &[vector, direction]);
    all.add(space.reject, &[vector, direction]);
    all.add(space.reflect, &[vector, unit]);
    all.add(space.refract, &[unit, unit, &Type::size()]).only(|_, (v, normal, _)| exact(v).dot(exact(normal)) < 1e-5);
    all.add(space.lerp, &[point, vector, &Type::blend(ops::LERP_EXTRAPOLATES)]);
    all.add(space.move_towards, &[point, point, &Type::step(ops::NEGATIVE_STEPS)]);

    // Between opposite ends the plane of the arc is free, and the length and both angles are not.
    let on_arc = |(a, b, _), v| (v, exact(v).length(), exact(v).dot(exact(a)), exact(v).dot(exact(b)));
    all.add(space.slerp, &[unit, unit, &Type::blend(ops::SLERP_EXTRAPOLATES)])
        .only(|form, (a, b, _)| exact(a).dot(exact(b)) > -0.999 || form.promised(ops::SLERP_TAKES_OPPOSITES))
        .means(on_arc);
    all.add(space.rotate_towards, &[direction, direction, &Type::turning_step(ops::NEGATIVE_STEPS)]).means(on_arc);
}

fn norms<const N: usize>(
    all: &mut Signatures,
    length: Op<[f64; N], f64>,
    distance: Op<Pair<N>, f64>,
    round: Op<[f64; N], [f64; N]>,
    approx_equal: Op<Pair<N>, bool>,
) {
    let vector = &Type::vector(N);
    all.add(length, &[vector]);
    all.add(distance, &[vector, vector]);
    all.add(round, &[vector]);
    all.add(approx_equal, &[vector, vector]).only(|_, (a, b)| a == b || exact(a).distance(exact(b)) > 0.5);
}
