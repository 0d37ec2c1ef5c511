//! Sound answers for the gates in `dual`.

use crate::engine::oracle::{Exact, exact, real};
use crate::engine::{Matrix, Subject};
use crate::ops::quaternions::{self as ops, DualQuat};
use crate::rotation::quaternions::dual::Motion;

pub(in crate::rotation::quaternions) fn product(a: DualQuat, b: DualQuat) -> DualQuat {
    let ([a, a_dual], [b, b_dual]) = (a.map(exact), b.map(exact));
    [a.compose(b), a.compose(b_dual) + a_dual.compose(b)].map(Exact::array)
}

pub(in crate::rotation::quaternions) fn rotation([x, y, z, w]: [f64; 4]) -> DualQuat {
    [[x, y, z, w], [0.0; 4]]
}

pub(in crate::rotation::quaternions) fn translation([x, y, z]: [f64; 3]) -> DualQuat {
    [[0.0, 0.0, 0.0, 1.0], [x / 2.0, y / 2.0, z / 2.0, 0.0]]
}

pub(in crate::rotation::quaternions) fn parts(m: Matrix<4>) -> (DualQuat, DualQuat) {
    let [x, y, z, shift] = m.map(|[x, y, z, _]| [x, y, z]);
    (translation(shift), rotation(Exact::from_matrix([x, y, z]).array()))
}

pub(in crate::rotation::quaternions) fn blend(a: DualQuat, b: DualQuat, weights: [f64; 2]) -> DualQuat {
    [0, 1].map(|part| [0, 1, 2, 3].map(|i| a[part][i] * weights[0] + b[part][i] * weights[1]))
}

pub(super) fn subject() -> Subject {
    reading_by(Subject::f32(), Motion::read)
        .op(ops::DUAL_FROM_PARTS, |(q, shift)| product(translation(shift), rotation(q)))
        .op(ops::DUAL_FROM_MATRIX, |m| product(parts(m).0, parts(m).1))
        .op(ops::DUAL_MULTIPLY, |(a, b)| product(a, b))
        .op(ops::DUAL_INVERSE, |d| d.map(|[x, y, z, w]| [-x, -y, -z, w]))
        .op(ops::DUAL_NORMALIZE, |d| {
            let [q, dual] = d.map(exact);
            [q, dual - dual.project(q)].map(|part| (part * (real(1.0) / q.norm())).round())
        })
        .op(ops::DUAL_LERP, |(a, b, t)| blend(a, b, [1.0 - t, t.copysign(exact(a[0]).dot(exact(b[0])))]))
}

pub(in crate::rotation::quaternions) fn reading_by(subject: Subject, read: fn(DualQuat) -> Motion) -> Subject {
    subject
        .op(ops::DUAL_TO_MATRIX, move |d| read(d).matrix())
        .op(ops::DUAL_TRANSLATION, move |d| read(d).shift.round())
        .op(ops::DUAL_TRANSFORM_POINT, move |(d, point)| read(d).apply(exact(point)).round())
}
