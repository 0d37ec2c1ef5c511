//! Moves a chapter's inputs by a few ULPs, so that `calibrate` can see how much noise that makes.

use xxhash_rust::xxh64::xxh64;

use super::{Lab, ParamSpec};
use crate::record::Value;

/// An input is moved by up to this many ULPs.
pub(crate) const MOST_ULPS: i32 = 8;

/// The inputs that one run has moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Moved {
    pub inputs: usize,
    /// Whether any of them is an `f32`.
    pub has_f32: bool,
}

/// The float type that a command chapter's program computes in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize), serde(rename_all = "lowercase"))]
pub(crate) enum Precision {
    F32,
    #[default]
    F64,
}

/// A way to round other than to the nearest float. Rust code cannot run under one, but a Python test can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub(crate) enum Rounding {
    Up,
    Down,
    TowardsZero,
}

impl Moved {
    pub(crate) fn is_none(&self) -> bool {
        self.inputs == 0
    }
}

impl Lab {
    /// Returns `input` unchanged, except under `calibrate`, which moves it by up to 8 ULPs to measure the noise.
    ///
    /// It takes an `f32`, an `f64`, or an array or a `Vec` of either. Pass each input of a simulation through it: gravity, friction,
    /// and where each body starts. Zero is never moved.
    ///
    /// ```
    /// # use driftlab::{Chapter, Lab, Scale};
    /// fn run(lab: &mut Lab) {
    ///     let gravity = lab.jitter(9.81_f32);
    ///     let [x, y] = lab.jitter([0.5_f32, 2.0]);
    ///     lab.metric("fall", (2.0 * y / gravity).sqrt(), Scale::new("s"));
    /// #   assert_eq!([gravity, x, y], [9.81, 0.5, 2.0]);
    /// }
    /// # assert!(Chapter::new("a", "a", run).run(&[]).unwrap().number("fall_s").is_some());
    /// ```
    pub fn jitter<T: Input>(&mut self, input: T) -> T {
        if self.params.jitter_seed == 0 { input } else { input.map_floats(&mut |x, is_f32| self.moved(x, is_f32)) }
    }

    /// Moves one input of a run with moved inputs.
    pub(crate) fn moved(&mut self, x: f64, is_f32: bool) -> f64 {
        if is_movable(x, is_f32) { step(x, is_f32, self.next_ulps(is_f32)) } else { x }
    }

    /// Moves the float parameters of a command chapter, each within its range.
    pub(super) fn jitter_params(&mut self, specs: &[ParamSpec], precision: Precision) {
        for spec in specs.iter().filter(|spec| spec.jitter) {
            let mut moved = |x: f64| self.within_range(x, spec, precision);
            let value = match &spec.default {
                Value::Number(x) => Value::Number(moved(*x)),
                Value::Array(array) if array.float_bits().is_some() => {
                    Value::from_numbers(spec.default.as_series().into_iter().flatten().map(moved))
                }
                _ => continue,
            };
            self.params.values.insert(spec.name.clone(), value);
        }
    }

    fn within_range(&mut self, x: f64, spec: &ParamSpec, precision: Precision) -> f64 {
        let is_f32 = precision == Precision::F32;
        if !is_movable(x, is_f32) {
            return x;
        }
        let ulps = self.next_ulps(is_f32);
        let moved = [ulps, -ulps].map(|ulps| step(x, is_f32, ulps));
        moved.into_iter().find(|x| std::ops::RangeBounds::contains(&spec.range, x)).unwrap_or(x)
    }

    /// Returns how many ULPs to move the next input by: from -8 to 8, and never 0.
    ///
    /// In each group of 16 runs, an input gets each of the 16 amounts once, in an order that depends on the input. So a
    /// chapter with one input is measured completely. Independent random draws would miss some amounts.
    fn next_ulps(&mut self, is_f32: bool) -> i32 {
        let (run, count) = (self.params.jitter_seed - 1, 2 * MOST_ULPS as u64);
        let bits = xxh64(&(self.notes.moved.inputs as u64).to_le_bytes(), run / count);
        // Each of these steps maps the numbers under 16 onto themselves, so together they shuffle them.
        let shuffled = (0..4).fold(run % count, |turn, round| {
            let turn = (turn * (bits >> (8 * round) & 15 | 1) + (bits >> (8 * round + 4) & 15)) % count;
            turn ^ turn >> 2
        });
        self.notes.moved.inputs += 1;
        self.notes.moved.has_f32 |= is_f32;
        let ulps = shuffled as i32 - MOST_ULPS;
        if ulps < 0 { ulps } else { ulps + 1 }
    }
}

fn is_movable(x: f64, is_f32: bool) -> bool {
    if is_f32 { (x as f32).is_normal() } else { x.is_normal() }
}

/// Returns `x`, moved away from zero by `ulps`, unless that would leave the normal numbers.
fn step(x: f64, is_f32: bool, ulps: i32) -> f64 {
    let moved = if is_f32 {
        f32::from_bits((x as f32).to_bits().wrapping_add_signed(ulps)).into()
    } else {
        f64::from_bits(x.to_bits().wrapping_add_signed(ulps.into()))
    };
    if is_movable(moved, is_f32) { moved } else { x }
}

/// A value that [`Lab::jitter`] and [`Lab::anchor`] take. The trait is not exported, so only this file implements it.
pub trait Input {
    /// Replaces each float in the value. `replace` is also told whether it is an `f32`.
    fn map_floats(self, replace: &mut dyn FnMut(f64, bool) -> f64) -> Self;
}

impl Input for f32 {
    fn map_floats(self, replace: &mut dyn FnMut(f64, bool) -> f64) -> Self {
        replace(self.into(), true) as f32
    }
}

impl Input for f64 {
    fn map_floats(self, replace: &mut dyn FnMut(f64, bool) -> f64) -> Self {
        replace(self, false)
    }
}

impl<T: Input, const N: usize> Input for [T; N] {
    fn map_floats(self, replace: &mut dyn FnMut(f64, bool) -> f64) -> Self {
        self.map(|input| input.map_floats(replace))
    }
}

impl<T: Input> Input for Vec<T> {
    fn map_floats(self, replace: &mut dyn FnMut(f64, bool) -> f64) -> Self {
        self.into_iter().map(|input| input.map_floats(replace)).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::{Lab, Params};

    #[test]
    fn sixteen_runs_move_an_input_by_each_amount_once_and_never_move_zero() {
        let run = |jitter_seed| Lab::new(Params { jitter_seed, ..Params::default() }).jitter([1.5_f32, 0.0, 1.5]);
        assert_eq!(run(0), [1.5, 0.0, 1.5]);
        let runs: Vec<_> = (1..=16).map(run).collect();
        let mut ulps: Vec<_> = runs.iter().map(|[x, ..]| (x - 1.5) / f32::EPSILON).collect();
        ulps.sort_by(f32::total_cmp);
        assert_eq!(ulps, (-8..=8_i8).filter(|&n| n != 0).map(f32::from).collect::<Vec<_>>());
        assert!(runs.iter().all(|[_, zero, _]| *zero == 0.0) && runs.iter().any(|[x, _, z]| x != z));
    }
}
