//! Seeded and swept inputs.

use driftlab::Param;
use driftlab_math::random::Random;
use glam::DVec3;

use super::oracle::{Exact, exact};
use super::precision::Precision;
use super::value::Quat;

pub(crate) const SEED: Param<u64> = Param::seed("seed", 1).about("seeds the random inputs");

/// Returns `count` evenly spaced values from `low` to `high`.
pub(crate) fn evenly(low: f64, high: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |i| low + (high - low) * (i as f64 / (count - 1) as f64))
}

/// Returns `count` values from `low` to `high`, evenly spaced in the logarithm, so that they fall on both sides of any
/// cut-off.
pub(crate) fn decades(low: f64, high: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    evenly(libm::log(low), libm::log(high), count).map(libm::exp)
}

/// Scaling by a power of two is exact, so it changes an answer only through a cut-off or an overflow.
pub(crate) fn power_of_two(exponent: i32) -> f64 {
    libm::scalbn(1.0, exponent)
}

/// Takes a size that is chosen for the range of `f32`, and returns the one that is as far into the subject's range.
///
/// The exponents of `f64` reach eight times as far, so 1e18 becomes 1e144.
pub(crate) fn extreme(size: f64) -> f64 {
    let smallest = f64::from_bits(1);
    Precision::pick(size, libm::pow(size, 8.0).max(smallest))
}

/// Works like [`extreme`], for the exponent of a power of two.
pub(crate) fn extreme_exponent(exponent: i32) -> i32 {
    Precision::pick(exponent, 8 * exponent)
}

/// Takes a gap that is chosen for the digits of `f32`, and returns the one that is as close to the subject's rounding.
///
/// The digits of `f64` reach 52 / 23 times as far, so 1e-7 becomes 1.5e-16.
pub(crate) fn fine(gap: f64) -> f64 {
    Precision::pick(gap, libm::pow(gap, 52.0 / 23.0))
}

/// Takes a unit vector that is written with the digits of `f32`, and returns it at the subject's precision.
pub(crate) fn fixed_unit<const N: usize>(v: [f64; 3]) -> [f64; N] {
    Precision::pick(exact(v), exact(v).unit()).round()
}

/// Returns the subject's numbers just under and just over `x`.
pub(crate) fn neighbours(x: f64) -> [f64; 2] {
    let single = x as f32;
    Precision::pick([single.next_down(), single.next_up()].map(f64::from), [x.next_down(), x.next_up()])
}

pub(crate) fn negated<const N: usize>(values: [f64; N]) -> [f64; N] {
    values.map(|value| -value)
}

/// Returns a unit vector in `N` dimensions, uniform over its sphere. With four, that is a uniform rotation of either
/// sign.
pub(crate) fn direction<const N: usize>(random: &mut Random) -> Exact {
    loop {
        let mut draw = |i: usize| if i < N { random.range(-1.0, 1.0) } else { 0.0 };
        let point = exact([draw(0), draw(1), draw(2), draw(3)]);
        if (0.01..1.0).contains(&point.dot(point)) {
            return point.unit();
        }
    }
}

/// Returns two unit vectors in `N` dimensions, `angle` apart.
pub(crate) fn apart<const N: usize>(random: &mut Random, angle: f64) -> (Exact, Exact) {
    let start = direction::<N>(random);
    (start, start.towards(direction::<N>(random), angle))
}

/// Returns two rotations that are `arc` apart. For an arc up to π, their dot product is positive.
pub(crate) fn rotations(random: &mut Random, arc: f64) -> (Quat, Quat) {
    let (a, b) = apart::<4>(random, arc / 2.0);
    (a.round(), b.round())
}

/// Returns `cases`, and then each case again with its second quaternion negated.
pub(crate) fn either_sign<T: Copy>(cases: &[(Quat, Quat, T)]) -> Vec<(Quat, Quat, T)> {
    cases.iter().copied().chain(cases.iter().map(|&(a, b, rest)| (a, negated(b), rest))).collect()
}

/// Returns a point of two or three dimensions, in space.
pub(crate) fn lift<const D: usize>(point: [f64; D]) -> DVec3 {
    DVec3::new(point[0], point[1], if D > 2 { point[D - 1] } else { 0.0 })
}

/// Returns the first `D` coordinates of a point.
pub(crate) fn lower<const D: usize>(point: DVec3) -> [f64; D] {
    *point.to_array().first_chunk().expect("there are at most three dimensions")
}
