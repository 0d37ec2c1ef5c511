//! The types of each operation's arguments, from which its special inputs are made.

use super::arcs::Arc;
use super::dual::Motion;
use crate::engine::oracle::{Exact, exact};
use crate::engine::special::meanings::rotation;
use crate::engine::special::{Signatures, Type};
use crate::engine::{Numbers, Quat};
use crate::ops::quaternions::{self as ops, DualQuat};

pub(super) fn declare(all: &mut Signatures) {
    let (turn, matrix, any) = (&Type::rotation(), &Type::rotation_matrix(), &Type::direction(4));
    let (axis, angle) = (&Type::unit(3), &Type::angle());
    all.add(ops::MULTIPLY, &[turn, turn]).means(|_, q| rotation(q));
    all.add(ops::INVERSE, &[turn]).means(|_, q| rotation(q));
    all.add(ops::NORMALIZE, &[any]).or(&[turn]).means(|_, q| rotation(q));
    all.add(ops::LENGTH, &[&Type::vector(4)]);
    all.add(ops::ROTATE, &[turn, &Type::vector(3)]);
    all.add(ops::ANGLE_BETWEEN, &[turn, turn]);
    all.add(ops::SAME_ROTATION, &[turn, turn]).only(|_, (a, b)| !(1e-6..0.2).contains(&exact(a).gap(exact(b))));
    all.add(ops::ROTATE_TOWARDS, &[turn, turn, &Type::turning_step(ops::NEGATIVE_STEPS)]).means(
        |(from, to, step), q| {
            // No direction leads away from the same rotation, so any unit quaternion will do.
            let is_free = step < 0.0 && exact(from).gap(exact(to)) < 1e-3;
            (exact(q).length(), (!is_free).then(|| (rotation(q), [from, to].map(|end| exact(end).dot(exact(q)).abs()))))
        },
    );

    let of_axis_and_angle = |(axis, angle)| rotation(Exact::turn(exact(axis), angle).array());
    let scaled_axis = turn.converted("", &|q| {
        let (axis, angle) = (exact([q[0], q[1], q[2]]), 2.0 * libm::acos(q[3]));
        let axis = if axis.length() == 0.0 { Exact::X } else { axis.unit() };
        (axis * angle).array::<3>().to_vec()
    });
    all.add(ops::FROM_AXIS_ANGLE, &[axis, angle]).means(|_, q| rotation(q));
    all.add(ops::MATRIX_FROM_AXIS_ANGLE, &[axis, angle]);
    all.add(ops::TO_AXIS_ANGLE, &[turn]).means(move |_, parts| of_axis_and_angle(parts));
    all.add(ops::MATRIX_TO_AXIS_ANGLE, &[matrix]).means(move |_, parts| of_axis_and_angle(parts));
    all.add(ops::FROM_SCALED_AXIS, &[&scaled_axis]).means(|_, q| rotation(q));
    all.add(ops::TO_SCALED_AXIS, &[turn]).means(|_, v| rotation(Exact::from_scaled_axis(exact(v)).array()));
    all.add(ops::TO_MATRIX, &[turn]);
    all.add(ops::FROM_MATRIX, &[matrix]).means(|_, q| rotation(q));
    all.add(ops::NEAREST_ROTATION, &[matrix]).means(|_, q| rotation(q));

    all.add(ops::EXP, &[&Type::vector(4)]).or(&[&scaled_axis, &Type::number()]);
    all.add(ops::LOG, &[any]).or(&[turn]).only(|_, q| q[3] > 1e-3 || exact(q).xyz().length() > 1e-3);
    all.add(ops::POWER, &[turn, &Type::number()]).only(|_, (q, _)| q[3] > 1e-3).means(|_, q| rotation(q));

    arc(all, ops::ARC);
    arc(all, ops::ARC_2D);
    for op in [ops::ALIGN_PAIRS, ops::FIT_PAIRS] {
        all.add(op, &[axis, axis, axis, axis])
            .only(|_, (from, to)| [from, to].iter().all(|&[a, b]| exact(a).cross(exact(b)).length() > 0.1))
            .means(|_, q| rotation(q));
    }
    duals(all, turn);
}

/// Between opposite vectors any half turn will do, and so will a refusal.
fn arc<const N: usize>(all: &mut Signatures, op: Arc<N>) {
    let (unit, is_opposite) = (&Type::unit(N), |from, to| exact(from).dot(exact(to)) < -0.999);
    all.add(op, &[unit, unit])
        .only(move |form, (from, to)| !is_opposite(from, to) || form.promised(ops::ARC_TAKES_OPPOSITES))
        .means(move |(from, to), q: Option<Quat>| match q {
            Some(q) => (exact(q).rotate(exact(from)).array::<3>(), q[3].abs(), exact(q).length()),
            None if is_opposite(from, to) => (exact(to).array(), 0.0, 1.0),
            None => ([f64::NAN; 3], 0.0, 0.0),
        });
}

fn duals(all: &mut Signatures, turn: &Type) {
    let pose = &Type::pose(3, &[[1.0; 3]]);
    let dual = &pose.converted("dual", &|m| {
        let [x, y, z, shift] = <[[f64; 4]; 4]>::of(m).map(|[x, y, z, _]| [x, y, z]);
        let turn = Exact::from_matrix([x, y, z]);
        [turn, exact(shift).compose(turn) * 0.5].map(Exact::array::<4>).concat()
    });
    let motion = |d: DualQuat| (rotation(d[0]), Motion::read(d).shift.array::<3>());
    all.add(ops::DUAL_FROM_PARTS, &[turn, &Type::point(3)]).means(move |_, d| motion(d));
    all.add(ops::DUAL_FROM_MATRIX, &[pose]).means(move |_, d| motion(d));
    all.add(ops::DUAL_TO_MATRIX, &[dual]);
    all.add(ops::DUAL_TRANSLATION, &[dual]);
    all.add(ops::DUAL_TRANSFORM_POINT, &[dual, &Type::point(3)]);
    all.add(ops::DUAL_MULTIPLY, &[dual, dual]).means(move |_, d| motion(d));
    all.add(ops::DUAL_INVERSE, &[dual]).means(move |_, d| motion(d));
    all.add(ops::DUAL_NORMALIZE, &[dual]).means(move |_, d| motion(d));
    all.add(ops::DUAL_LERP, &[dual, dual, &Type::share()]).means(|_, d| Motion::read(d).matrix());
}
