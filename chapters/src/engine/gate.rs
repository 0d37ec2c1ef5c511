//! What a gate asks: that the worst error stays under a limit.

use std::ops::{Div, Mul};

use driftlab::{Flaw, Lab, Scale, Worst};

use super::op::Promise;
use super::precision::{Precision, eps};

/// A bound on an error, which may depend on the subject's precision. A plain `f64` is a bound that does not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    for_f32: f64,
    for_f64: f64,
}

/// Returns a limit of `count` times the gap between 1 and the subject's next number.
pub(crate) const fn epsilons(count: f64) -> Limit {
    Limit { for_f32: f32::EPSILON as f64, for_f64: f64::EPSILON }.times(count)
}

/// 4√ε. A cosine near ±1 that is off by 8 ε is the cosine of an angle this far away, so a method that goes through
/// `acos` or `asin` can do no better there. This looser bound separates a loss of precision from a wrong answer.
pub(crate) const COARSE: Limit = Limit { for_f32: 1.39e-3, for_f64: 6e-8 };

/// An error of this share of the inputs' size is a wrong answer, and no longer a loss of precision.
pub(super) const GROSS: f64 = 1e-2;

impl Limit {
    pub(crate) const fn times(self, factor: f64) -> Self {
        Self { for_f32: self.for_f32 * factor, for_f64: self.for_f64 * factor }
    }

    /// Returns the bound for the subject that is being judged.
    pub(crate) fn value(self) -> f64 {
        Precision::pick(self.for_f32, self.for_f64)
    }
}

impl From<f64> for Limit {
    fn from(bound: f64) -> Self {
        Self { for_f32: bound, for_f64: bound }
    }
}

impl Mul<Limit> for f64 {
    type Output = Limit;
    fn mul(self, limit: Limit) -> Limit {
        limit.times(self)
    }
}

impl Div<f64> for Limit {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self { for_f32: self.for_f32 / divisor, for_f64: self.for_f64 / divisor }
    }
}

/// What a gate asks, and how its worst error is recorded. [`Bench`](super::Bench) runs it.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Gate {
    pub(super) name: String,
    pub(super) bound: f64,
    pub(super) says: String,
    pub(super) metric: Metric,
    pub(super) needs: Vec<Promise<bool>>,
    pub(super) headline: bool,
    /// [`GROSS`], in the unit of this gate's error.
    gross: f64,
    /// What a failure is, if its size and its inputs do not tell.
    flaw: Option<Flaw>,
}

/// How the worst error is recorded.
#[derive(Clone, Copy, Debug)]
pub(super) enum Metric {
    /// As `<gate>_error`. It may drift by `noise` between commits and builds.
    Error { unit: &'static str, noise: f64 },
    /// Under the gate's own name.
    Named(Scale),
}

impl Gate {
    /// Returns a gate on an error that has no unit, or is relative to the size of the inputs. A `limit` of zero allows
    /// no error at all.
    pub(crate) fn new(name: impl Into<String>, limit: impl Into<Limit>, says: impl Into<String>) -> Self {
        let bound = limit.into().value();
        // A sound operation's error is rounding, which moves with the order of its sums.
        let metric = Metric::Error { unit: "", noise: (bound / 2.0).min(16.0 * eps()) };
        let (name, says) = (name.into(), says.into());
        Self { name, bound, says, metric, needs: Vec::new(), headline: false, gross: GROSS, flaw: None }
    }

    /// Returns a gate on an error that is an angle.
    pub(crate) fn radians(name: impl Into<String>, limit: impl Into<Limit>, says: impl Into<String>) -> Self {
        Self::new(name, limit, says).unit("rad")
    }

    /// Returns a gate on an error that is counted by [`roundings`] or by [`wrong_unless`]. Sums in another order or a
    /// fused multiply-add move a worst case by about one.
    pub(crate) fn roundings(name: impl Into<String>, count: f64, says: impl Into<String>) -> Self {
        Self { gross: GROSS / eps(), ..Self::scaled(name, count, Scale::new("eps").abs(2.0).rel(1e-3), says) }
    }

    /// Returns a gate on an error with a unit and a drift of its own.
    pub(crate) fn scaled(name: impl Into<String>, bound: f64, scale: Scale, says: impl Into<String>) -> Self {
        Self { metric: Metric::Named(scale), ..Self::new(name, bound, says) }
    }

    /// Checks only the forms that make this promise.
    pub(crate) fn given(mut self, promise: Promise<bool>) -> Self {
        self.needs.push(promise);
        self
    }

    /// Says what a failure of this gate is, where the size of the error and of the inputs would mislead.
    pub(crate) fn only_for(self, flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..self }
    }

    pub(super) fn admits(&self, error: f64) -> bool {
        error == 0.0 || error.is_finite() && error < self.bound
    }

    /// Returns what it is to fail by `error`, on inputs that may be huge or tiny.
    pub(super) fn flaw(&self, error: f64, is_extreme: bool) -> Flaw {
        match self.flaw {
            Some(flaw) if flaw != Flaw::LossOfPrecision || !error.is_nan() => flaw,
            _ if is_extreme => Flaw::LimitOfRange,
            _ if error < self.gross => Flaw::LossOfPrecision,
            _ => Flaw::WrongAnswer,
        }
    }

    /// Shows the error on the chapter's line.
    pub(crate) fn headline(self) -> Self {
        self.headline_if(true)
    }

    pub(crate) fn headline_if(self, headline: bool) -> Self {
        Self { headline, ..self }
    }

    /// Allows more drift between builds. Use it for an error that depends on the last bit of a cosine, or on a long
    /// chain of roundings.
    pub(crate) fn noisy(self) -> Self {
        let noise = self.bound / 2.0;
        self.drift(noise)
    }

    /// Lets the error drift by `amount` between commits and builds. The gate's bound stays as it is.
    pub(crate) fn drift(mut self, amount: impl Into<Limit>) -> Self {
        match &mut self.metric {
            Metric::Error { noise, .. } => *noise = amount.into().value(),
            Metric::Named(scale) => *scale = scale.abs(amount.into().value()),
        }
        self
    }

    fn unit(mut self, new: &'static str) -> Self {
        if let Metric::Error { unit, .. } = &mut self.metric {
            *unit = new;
        }
        self
    }
}

/// Gates a worst error in a chapter that takes no [`Subject`](super::Subject). Its metric is `<gate>_error`.
pub(crate) fn hold_below(lab: &mut Lab, gate: &str, worst: Worst, bound: f64, says: &str) {
    let error = lab.metric(&format!("{gate}_error"), worst, Scale::PLAIN.abs(bound / 10.0));
    lab.check(gate, error.below(bound)).says(says);
}

/// Returns `error` in roundings of a quantity of magnitude `size`. If the size is 0, only an exact answer passes.
pub(crate) fn roundings(error: f64, size: f64) -> f64 {
    if error == 0.0 { 0.0 } else { error.abs() / (eps() * size) }
}

/// Returns the error of an answer that is simply right or wrong.
pub(crate) fn wrong_unless(right: bool) -> f64 {
    if right { 0.0 } else { f64::INFINITY }
}
