//! Seeded and swept inputs.

use driftlab::Param;
use driftlab_math::random::Random;

use super::exact::Exact;

/// A quaternion as x, y, z, w.
pub(super) type Quat = [f32; 4];

/// A matrix as its columns.
pub(super) type Matrix = [[f32; 3]; 3];

pub(super) const SEED: Param<u64> = Param::seed("seed", 1).about("seeds the random inputs");

/// `count` values from `low` to `high`, evenly spaced.
pub(super) fn evenly(low: f64, high: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |i| low + (high - low) * (i as f64 / (count - 1) as f64))
}

/// `count` values from `low` to `high`, evenly spaced in the logarithm, to land on both sides of any cut-off.
pub(super) fn decades(low: f64, high: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    evenly(libm::log(low), libm::log(high), count).map(libm::exp)
}

pub(super) fn negated<const N: usize>(values: [f32; N]) -> [f32; N] {
    values.map(|value| -value)
}

/// A unit vector in `N` dimensions, uniform over its sphere. With four, that is a uniform rotation of either sign.
pub(super) fn direction<const N: usize>(random: &mut Random) -> Exact {
    loop {
        let mut draw = |i: usize| if i < N { random.range(-1.0, 1.0) } else { 0.0 };
        let point = Exact { x: draw(0), y: draw(1), z: draw(2), w: draw(3) };
        if (0.01..1.0).contains(&point.dot(point)) {
            return point.unit();
        }
    }
}

/// Two unit vectors in `N` dimensions, `angle` apart.
pub(super) fn apart<const N: usize>(random: &mut Random, angle: f64) -> (Exact, Exact) {
    let start = direction::<N>(random);
    (start, start.towards(direction::<N>(random), angle))
}

/// Two rotations that are `arc` apart. Up to π, their dot product is positive.
pub(super) fn rotations(random: &mut Random, arc: f64) -> (Quat, Quat) {
    let (a, b) = apart::<4>(random, arc / 2.0);
    (a.round(), b.round())
}

/// `cases`, then each again with its second quaternion negated.
pub(super) fn either_sign<T: Copy>(cases: &[(Quat, Quat, T)]) -> Vec<(Quat, Quat, T)> {
    cases.iter().copied().chain(cases.iter().map(|&(a, b, rest)| (a, negated(b), rest))).collect()
}
