//! Sound answers for the gates in `norms`.

use crate::engine::Subject;
use crate::ops::vectors as ops;
use crate::rotation::vectors::sound::normalize;
use crate::rotation::vectors::space::Pair;

pub(in crate::rotation::vectors) fn length<const N: usize>(v: [f64; N]) -> f64 {
    v.into_iter().fold(0.0, libm::hypot)
}

pub(in crate::rotation::vectors) fn distance<const N: usize>((a, b): Pair<N>) -> f64 {
    length(std::array::from_fn::<_, N, _>(|i| a[i] - b[i]))
}

pub(in crate::rotation::vectors) fn root_of_powers(v: [f64; 3], p: u32) -> f64 {
    libm::pow(v.iter().map(|&x| libm::pow(x, p.into())).sum(), 1.0 / f64::from(p))
}

pub(super) fn subject() -> Subject {
    in_both!(LENGTH, LENGTH_2D, length)
        .or(in_both!(DISTANCE, DISTANCE_2D, distance))
        .op(ops::LENGTH_4D, length)
        .op(ops::DISTANCE_4D, distance)
        .op(ops::MANHATTAN_LENGTH, |[x, y, z]| x.abs() + y.abs() + z.abs())
        .op(ops::MAX_NORM, |[x, y, z]| x.abs().max(y.abs()).max(z.abs()))
        .op(ops::P_NORM, |(v, p)| root_of_powers(v.map(f64::abs), p))
        .op(ops::DOT_4D, |(a, b)| (0..4).map(|i| a[i] * b[i]).sum())
        .op(ops::NORMALIZE_4D, normalize)
        .op(ops::LERP_4D, |(a, b, t)| std::array::from_fn(|i| a[i] + (b[i] - a[i]) * t))
}
