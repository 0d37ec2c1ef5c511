//! Metrics, and the checks that are built from them.

use super::{Digest, Worst};
use crate::record::{Declared, Rule, Tolerance, Value};

/// A metric's unit, and how far it may drift between commits.
///
/// Two numbers agree if `|new - old| <= abs + rel * |old|`, or if they are within a stated count of ULPs. A scale
/// that states none of these has `rel = 1e-9`. Integers, booleans, texts and hashes always compare exactly.
///
/// ```
/// use driftlab::Scale;
/// const HEIGHT: Scale = Scale::new("m").rel(1e-9);
/// const ROUNDING_NOISE: Scale = Scale::new("rad").abs(1e-5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    unit: &'static str,
    abs: Option<f64>,
    rel: Option<f64>,
    ulps_f32: Option<u32>,
    ulps_f64: Option<u32>,
}

impl Scale {
    /// No unit, and the default tolerance: for ratios, counts, flags, texts and hashes.
    pub const PLAIN: Self = Self::new("");

    /// The unit ends the metric's key: `apex` in `m` is `apex_m`, and `speed` in `m/s` is `speed_m_per_s`.
    pub const fn new(unit: &'static str) -> Self {
        Self { unit, abs: None, rel: None, ulps_f32: None, ulps_f64: None }
    }

    /// Allows this much drift, in the metric's unit. Use it for values at or near zero, such as errors.
    #[must_use]
    pub const fn abs(self, amount: f64) -> Self {
        Self { abs: Some(amount), ..self }
    }

    /// Allows drift by this fraction of the old value.
    #[must_use]
    pub const fn rel(self, fraction: f64) -> Self {
        Self { rel: Some(fraction), ..self }
    }

    /// Allows drift by this many steps between neighbouring `f32`s.
    #[must_use]
    pub const fn ulps_f32(self, steps: u32) -> Self {
        Self { ulps_f32: Some(steps), ..self }
    }

    /// Allows drift by this many steps between neighbouring `f64`s.
    #[must_use]
    pub const fn ulps_f64(self, steps: u32) -> Self {
        Self { ulps_f64: Some(steps), ..self }
    }

    pub(super) fn declared(self) -> Declared {
        let Self { unit, abs, rel, ulps_f32, ulps_f64 } = self;
        Declared { unit: unit.into(), abs, rel, ulps_f32, ulps_f64 }
    }
}

/// What a metric can hold: a number, an integer, a boolean, a text, a [`Digest`], a [`Worst`] case, or a `Vec` or
/// slice of numbers or digests. You never name this type.
#[derive(Clone, Debug)]
pub struct Measurement {
    /// `None` for a worst case over no inputs.
    pub(super) value: Option<Value>,
    pub(super) witness: Option<String>,
}

/// What a [`Check`] compares with: a constant, another [`Metric`], or a [multiple](Metric::times) of one.
#[derive(Clone, Debug)]
pub struct Bound(pub(super) Source);

#[derive(Clone, Debug)]
pub(super) enum Source {
    Constant(Value),
    Multiple(Metric, f64),
}

macro_rules! constants {
    ($($($type:ty),+ => |$x:ident| $value:expr;)+) => {$($(
        impl From<$type> for Measurement {
            fn from($x: $type) -> Self {
                Self { value: Some($value), witness: None }
            }
        }

        impl From<$type> for Bound {
            fn from($x: $type) -> Self {
                Self(Source::Constant($value))
            }
        }
    )+)+};
}

constants! {
    f64 => |x| Value::Number(x);
    f32 => |x| Value::Number(x.into());
    i32, i64, u32, u64 => |n| Value::Integer(n.into());
    usize => |n| Value::Integer(n as i128);
    bool => |flag| Value::Bool(flag);
    &str => |text| Value::from_text(text);
    String => |text| Value::from_text(&text);
    Digest => |digest| Value::Text(digest.to_string());
    Vec<f64> => |series| Value::Series(series);
    &[f64] => |series| Value::Series(series.to_vec());
    Vec<f32>, &[f32] => |series| Value::Series(series.iter().map(|&x| x.into()).collect());
    Vec<Digest>, &[Digest] => |series| Value::List(series.iter().map(|digest| Value::Text(digest.to_string())).collect());
}

impl From<Worst> for Measurement {
    fn from(worst: Worst) -> Self {
        let (value, witness) = worst.case.unzip();
        Self { value: value.map(Value::Number), witness }
    }
}

impl From<Metric> for Bound {
    fn from(metric: Metric) -> Self {
        metric.times(1.0)
    }
}

/// A recorded metric, to build checks from.
///
/// A check on a series must hold for every item. NaN and the infinities fail every check, as value or as bound.
#[derive(Clone, Copy, Debug)]
pub struct Metric(pub(super) usize);

/// A rule about a metric. It becomes a gate when it is given to [`Lab::check`](super::Lab::check).
#[derive(Clone, Debug)]
#[must_use = "a check gates nothing until it is given to `Lab::check`"]
pub struct Check {
    pub(super) metric: Metric,
    pub(super) rule: Rule<Bound>,
}

impl Metric {
    /// Strictly less than `bound`.
    pub fn below(self, bound: impl Into<Bound>) -> Check {
        Check { metric: self, rule: Rule::Below(bound.into()) }
    }

    /// Strictly more than `bound`.
    pub fn above(self, bound: impl Into<Bound>) -> Check {
        Check { metric: self, rule: Rule::Above(bound.into()) }
    }

    /// Within `tolerance` of `expected`. A percentage is of the expected value.
    pub fn near(self, expected: impl Into<Bound>, tolerance: Tolerance) -> Check {
        Check { metric: self, rule: Rule::Near(expected.into(), tolerance) }
    }

    /// From `low` to `high`, both included.
    pub fn between(self, low: impl Into<Bound>, high: impl Into<Bound>) -> Check {
        Check { metric: self, rule: Rule::Between(low.into(), high.into()) }
    }

    /// Exactly `expected`. Two series are compared item by item, and a failure names the first that differs.
    pub fn equals(self, expected: impl Into<Bound>) -> Check {
        Check { metric: self, rule: Rule::Equals(expected.into()) }
    }

    /// A multiple of this metric, as the bound of a check on another.
    pub fn times(self, factor: f64) -> Bound {
        Bound(Source::Multiple(self, factor))
    }
}
