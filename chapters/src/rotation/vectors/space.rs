//! A subject's operations in one dimension, and the inputs for them, so that each gate is written once.

use driftlab_math::random::Random;

use super::Operations;
use crate::rotation::exact::{Exact, exact};
use crate::rotation::gate::{Operation, Rule, Types, only};
use crate::rotation::inputs::{apart, decades, direction};

pub(super) type Pair<const N: usize> = ([f32; N], [f32; N]);
/// Two vectors and a share, a step or a ratio.
pub(super) type Triple<const N: usize> = ([f32; N], [f32; N], f32);

pub(super) struct Space<const N: usize> {
    pub dot: Operation<Pair<N>, f32>,
    pub normalize: Operation<[f32; N], [f32; N]>,
    pub try_normalize: Operation<[f32; N], Option<[f32; N]>>,
    pub clamp_length: Operation<([f32; N], f32), [f32; N]>,
    pub angle: Operation<Pair<N>, f32>,
    pub project: Operation<Pair<N>, [f32; N]>,
    pub reject: Operation<Pair<N>, [f32; N]>,
    pub reflect: Operation<Pair<N>, [f32; N]>,
    pub refract: Operation<Triple<N>, [f32; N]>,
    pub lerp: Operation<Triple<N>, [f32; N]>,
    pub slerp: Operation<Triple<N>, [f32; N]>,
    pub slerp_past_ends: Operation<Triple<N>, [f32; N]>,
    pub slerp_any_length: Operation<Triple<N>, [f32; N]>,
    pub move_towards: Operation<Triple<N>, [f32; N]>,
    pub rotate_towards: Operation<Triple<N>, [f32; N]>,
}

impl Space<3> {
    pub(super) fn three(types: &Types<Operations>) -> Self {
        let blending = only(types, |subject| subject.slerp_blends_length == Some(true));
        let extrapolating = only(types, |subject| subject.slerp_extrapolates != Some(false));
        Self {
            dot: operation!(types, dot(a, b)),
            normalize: Operation::new("normalize", types, |s| s.normalize),
            try_normalize: Operation::new("try_normalize", types, |s| s.try_normalize),
            clamp_length: operation!(types, clamp_length(v, max)),
            angle: operation!(types, angle(a, b)),
            project: operation!(types, project(v, onto)),
            reject: operation!(types, reject(v, from)),
            reflect: operation!(types, reflect(v, normal)),
            refract: operation!(types, refract(v, normal, eta)),
            lerp: operation!(types, lerp(a, b, t)),
            slerp: operation!(types, slerp(a, b, t)),
            slerp_past_ends: operation!(&extrapolating, slerp(a, b, t)),
            slerp_any_length: operation!(&blending, slerp(a, b, t)),
            move_towards: operation!(types, move_towards(from, to, step)),
            rotate_towards: operation!(types, rotate_towards(from, to, step)),
        }
    }
}

impl Space<2> {
    pub(super) fn two(types: &Types<Operations>) -> Self {
        let blending = only(types, |subject| subject.slerp_blends_length == Some(true));
        let extrapolating = only(types, |subject| subject.slerp_extrapolates != Some(false));
        Self {
            dot: operation!(types, dot_2d(a, b)),
            normalize: Operation::new("normalize_2d", types, |s| s.normalize_2d),
            try_normalize: Operation::new("try_normalize_2d", types, |s| s.try_normalize_2d),
            clamp_length: operation!(types, clamp_length_2d(v, max)),
            angle: operation!(types, angle_2d(a, b)),
            project: operation!(types, project_2d(v, onto)),
            reject: operation!(types, reject_2d(v, from)),
            reflect: operation!(types, reflect_2d(v, normal)),
            refract: operation!(types, refract_2d(v, normal, eta)),
            lerp: operation!(types, lerp_2d(a, b, t)),
            slerp: operation!(types, slerp_2d(a, b, t)),
            slerp_past_ends: operation!(&extrapolating, slerp_2d(a, b, t)),
            slerp_any_length: operation!(&blending, slerp_2d(a, b, t)),
            move_towards: operation!(types, move_towards_2d(from, to, step)),
            rotate_towards: operation!(types, rotate_towards_2d(from, to, step)),
        }
    }
}

impl<const N: usize> Space<N> {
    /// An error relative to the inputs' lengths, named for this dimension.
    pub(super) fn rule(&self, name: &str, bound: f64, says: &'static str) -> Rule {
        Rule::new(Self::name(name), bound, says)
    }

    pub(super) fn radians(&self, name: &str, bound: f64, says: &'static str) -> Rule {
        Rule::radians(Self::name(name), bound, says)
    }

    fn name(name: &str) -> String {
        if N == 2 { format!("{name}_2d") } else { name.to_owned() }
    }

    /// A fixed input: in the plane, without its z.
    pub(super) fn fixed(&self, v: [f32; 3]) -> [f32; N] {
        exact(v).round()
    }

    /// Seeded directions, with lengths swept from `low` to `high`.
    pub(super) fn vectors(&self, random: &mut Random, low: f64, high: f64) -> Vec<[f32; N]> {
        decades(low, high, 37).map(|length| (direction::<N>(random) * length).round()).collect()
    }

    /// Pairs at each of `angles`, with lengths from `1 / spread` to `spread`.
    pub(super) fn pairs(&self, random: &mut Random, angles: impl Iterator<Item = f64>, spread: f64) -> Vec<Pair<N>> {
        let pair = |angle| {
            let (a, b) = apart::<N>(random, angle);
            let mut sized = |v: Exact| (v * random.log_range(1.0 / spread, spread)).round();
            (sized(a), sized(b))
        };
        angles.map(pair).collect()
    }

    /// Pairs at ordinary angles and of every length: both long, both short, and one of each.
    pub(super) fn rescaled(&self, random: &mut Random) -> Vec<Pair<N>> {
        let lengths = decades(1e-18, 1e18, 37).flat_map(|length| [(length, length), (length, 1.0 / length)]);
        let pair = |(first, second): (f64, f64)| {
            let angle = random.range(0.3, 2.8);
            let (a, b) = apart::<N>(random, angle);
            ((a * first).round(), (b * second).round())
        };
        let fixed = [(1e10, 1e10), (1e10, -1e10), (1e13, 1e13), (1e-13, 1e-13)]
            .map(|(x, y)| (self.fixed([x, 0.0, 0.0]), self.fixed([x, y, 0.0])));
        fixed.into_iter().chain(lengths.map(pair)).collect()
    }
}

/// Each pair with each of `fixed`, and with one seeded value from `low` to `high`.
pub(super) fn with<const N: usize>(
    random: &mut Random,
    pairs: &[Pair<N>],
    fixed: &[f32],
    (low, high): (f64, f64),
) -> Vec<Triple<N>> {
    let triples = |&(a, b): &Pair<N>| {
        let seeded = random.range(low, high) as f32;
        fixed.iter().copied().chain([seeded]).map(move |third| (a, b, third))
    };
    pairs.iter().flat_map(triples).collect()
}
