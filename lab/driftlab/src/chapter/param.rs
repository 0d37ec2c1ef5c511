//! Parameters: declared with a default and a range, changed by `--set`.

use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::error::Error;
use crate::read;
use crate::record::{Anchors, Value, exact};

/// A named input of a chapter, with a default and a range. Declare it as a `const`.
///
/// ```
/// use driftlab::Param;
/// const RHO: Param<f64> = Param::number("rho", 0.8).range(0.0, 1.0).about("restitution");
/// const DT: Param<f64> = Param::number("dt", 0.01).above(0.0).unit("s");
/// const SAMPLES: Param<usize> = Param::count("samples", 101).range(11, 501);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Param<T> {
    name: &'static str,
    default: Initial,
    range: (Bound<f64>, Bound<f64>),
    unit: &'static str,
    about: &'static str,
    read: fn(&Value) -> Option<T>,
}

#[derive(Clone, Copy, Debug)]
enum Initial {
    Number(f64),
    Integer(u64),
    Flag(bool),
    Text(&'static str),
    Numbers(&'static [f64]),
}

impl<T> Param<T> {
    const fn new(name: &'static str, default: Initial, read: fn(&Value) -> Option<T>) -> Self {
        Self { name, default, range: (Unbounded, Unbounded), unit: "", about: "", read }
    }

    /// Sets the unit, which lists and reports show.
    #[must_use]
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Describes the parameter in a few words.
    #[must_use]
    pub const fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub(super) fn spec(self) -> ParamSpec {
        let default = match self.default {
            Initial::Number(x) => Value::Number(x),
            Initial::Integer(n) => Value::Integer(n.into()),
            Initial::Flag(flag) => Value::Bool(flag),
            Initial::Text(text) => Value::Text(text.into()),
            Initial::Numbers(numbers) => Value::from_numbers(numbers.iter().copied()),
        };
        ParamSpec {
            name: self.name.into(),
            default,
            range: self.range,
            unit: self.unit.into(),
            about: self.about.into(),
            jitter: false,
        }
    }
}

impl Param<f64> {
    /// Creates a parameter that takes a finite number.
    pub const fn number(name: &'static str, default: f64) -> Self {
        Self::new(name, Initial::Number(default), Value::as_f64)
    }

    /// Allows values from `low` to `high`, both included. Either may be infinite, for no limit on that side.
    #[must_use]
    pub const fn range(self, low: f64, high: f64) -> Self {
        Self { range: (Included(low), Included(high)), ..self }
    }

    /// Allows only values greater than `low`. After [`range`](Self::range), it replaces the lower limit.
    #[must_use]
    pub const fn above(self, low: f64) -> Self {
        Self { range: (Excluded(low), self.range.1), ..self }
    }

    /// Allows only values less than `high`. After [`range`](Self::range), it replaces the upper limit.
    #[must_use]
    pub const fn below(self, high: f64) -> Self {
        Self { range: (self.range.0, Excluded(high)), ..self }
    }
}

impl Param<usize> {
    /// Creates a parameter that takes a whole number, by default from 0 to `u32::MAX`.
    pub const fn count(name: &'static str, default: usize) -> Self {
        Self::new(name, Initial::Integer(default as u64), integer).range(0, u32::MAX as usize)
    }

    /// Allows values from `low` to `high`, both included.
    #[must_use]
    pub const fn range(self, low: usize, high: usize) -> Self {
        Self { range: (Included(low as f64), Included(high as f64)), ..self }
    }
}

impl Param<u64> {
    /// Creates a parameter that takes any `u64`, to seed random inputs.
    pub const fn seed(name: &'static str, default: u64) -> Self {
        Self { range: (Included(0.0), Unbounded), ..Self::new(name, Initial::Integer(default), integer) }
    }
}

impl Param<bool> {
    /// Creates a parameter that takes `true` or `false`.
    pub const fn flag(name: &'static str, default: bool) -> Self {
        Self::new(name, Initial::Flag(default), |value| Some(*value == Value::Bool(true)))
    }
}

impl Param<String> {
    /// Creates a parameter that takes any text.
    pub const fn text(name: &'static str, default: &'static str) -> Self {
        Self::new(name, Initial::Text(default), |value| match value {
            Value::Text(text) => Some(text.clone()),
            other => Some(other.to_string()),
        })
    }
}

impl<const N: usize> Param<[f64; N]> {
    /// Creates a parameter that takes `N` finite numbers. `--set` takes them as a JSON array.
    pub const fn numbers(name: &'static str, default: &'static [f64; N]) -> Self {
        Self::new(name, Initial::Numbers(default), |value| value.as_series()?.try_into().ok())
    }

    /// Requires each number to be between `low` and `high`, both included.
    #[must_use]
    pub const fn range(self, low: f64, high: f64) -> Self {
        Self { range: (Included(low), Included(high)), ..self }
    }
}

fn integer<T: TryFrom<i128>>(value: &Value) -> Option<T> {
    if let Value::Integer(n) = value { T::try_from(*n).ok() } else { None }
}

/// The value of each of a chapter's parameters in one run.
#[derive(Clone, Debug, Default)]
pub struct Params {
    pub(crate) values: IndexMap<String, Value>,
    /// The number of this run while calibrating, from 1. In any other run it is 0, and no input is moved.
    pub(crate) jitter_seed: u64,
    /// How a run rounds while calibrating, if not to the nearest float.
    pub(crate) rounding: Option<super::Rounding>,
    /// What the run continues from. A free run has none.
    pub(crate) anchors: Option<Arc<Anchors>>,
}

impl Params {
    /// Returns the value of `param`.
    ///
    /// # Panics
    /// If the chapter does not declare it.
    #[track_caller]
    pub fn get<T>(&self, param: Param<T>) -> T {
        let Some(value) = self.values.get(param.name).and_then(param.read) else {
            panic!("the parameter `{}` is not declared; add it to the chapter with `.param(..)`", param.name)
        };
        value
    }

    pub(super) fn resolve(specs: &[ParamSpec], settings: &[Setting]) -> Result<Self, String> {
        let values = specs.iter().map(|spec| {
            let value = match settings.iter().rfind(|setting| setting.name == spec.name) {
                Some(setting) => spec.admit(&setting.value_for(spec)),
                None => spec.admit(&spec.default),
            };
            Ok((spec.name.clone(), value?))
        });
        Ok(Self { values: values.collect::<Result<_, String>>()?, ..Self::default() })
    }
}

/// A parameter without its Rust type. It takes values of the same type as its default.
#[derive(Clone, Debug)]
pub(crate) struct ParamSpec {
    pub name: String,
    pub default: Value,
    pub range: (Bound<f64>, Bound<f64>),
    pub unit: String,
    pub about: String,
    /// Whether `calibrate` moves it.
    pub jitter: bool,
}

impl ParamSpec {
    /// Describes in words which values the parameter takes.
    pub(crate) fn takes(&self) -> String {
        let kind = match &self.default {
            Value::Number(_) => "a number".into(),
            Value::Integer(_) => "a whole number".into(),
            Value::Bool(_) => "true or false".into(),
            Value::Text(_) => "a text".into(),
            Value::Array(array) if array.float_bits().is_some() => format!("an array of {} numbers", array.len()),
            _ => "an array".to_owned(),
        };
        let end = |bound: Bound<f64>, included: &str, excluded: &str| match bound {
            Included(x) if x.is_finite() => Some(format!(" {included} {}", exact(x))),
            Excluded(x) if x.is_finite() => Some(format!(" {excluded} {}", exact(x))),
            _ => None,
        };
        let to = if matches!(self.range.0, Included(x) if x.is_finite()) { "to" } else { "up to" };
        let ends = [end(self.range.0, "from", "above"), end(self.range.1, to, "below")];
        ends.into_iter().flatten().fold(kind, |words, end| words + &end)
    }

    /// Converts `value` to this parameter's type. It fails if the value has the wrong type or is out of range.
    pub(crate) fn admit(&self, value: &Value) -> Result<Value, String> {
        let fits = |x: &f64| x.is_finite() && self.range.contains(x);
        let admitted = match (&self.default, value) {
            (Value::Number(_), _) => value.as_f64().filter(fits).map(Value::Number),
            (Value::Integer(_), Value::Integer(n)) => fits(&(*n as f64)).then(|| value.clone()),
            // Above 2^53, a float cannot represent every integer, so it may not be the one that was meant.
            (Value::Integer(_), Value::Number(x)) => {
                (fits(x) && x.fract() == 0.0 && x.abs() < 9e15).then_some(Value::Integer(*x as i128))
            }
            (Value::Array(default), _) if default.float_bits().is_some() => {
                value.as_series().filter(|xs| xs.len() == default.len() && xs.iter().all(fits)).map(Value::from_numbers)
            }
            (Value::Bool(_), Value::Bool(_))
            | (Value::Text(_), Value::Text(_))
            | (Value::Array(_), Value::Array(_)) => Some(value.clone()),
            _ => None,
        };
        admitted.ok_or_else(|| format!("`{}` cannot be {value}; it takes {}", self.name, self.takes()))
    }
}

/// One `NAME=VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub name: String,
    pub text: String,
}

impl Setting {
    /// Refuses a name that is not among `specs`.
    pub(crate) fn check_names<'a>(
        settings: &[Self],
        specs: impl Iterator<Item = &'a ParamSpec> + Clone,
    ) -> Result<(), Error> {
        let names = specs.map(|spec| spec.name.as_str());
        match settings.iter().find(|setting| !names.clone().any(|name| name == setting.name)) {
            Some(unknown) => Err(Error::unknown("parameter", &unknown.name, names)),
            None => Ok(()),
        }
    }

    pub(super) fn make_default(&self, specs: &mut [ParamSpec]) -> Result<(), Error> {
        Self::check_names(std::slice::from_ref(self), specs.iter())?;
        for spec in specs.iter_mut().filter(|spec| spec.name == self.name) {
            spec.default = spec.admit(&self.value_for(spec)).map_err(Error::new)?;
        }
        Ok(())
    }

    /// Parses the value as JSON, and falls back to plain text. It also accepts numbers such as `.5` and `+2`, which
    /// JSON does not allow.
    fn value_for(&self, spec: &ParamSpec) -> Value {
        if matches!(spec.default, Value::Text(_)) {
            return Value::Text(read::json_string(&self.text).unwrap_or_else(|| self.text.clone()));
        }
        let typed = || self.text.trim().parse().map_or_else(|_| Value::Text(self.text.clone()), Value::Number);
        read::json_value(&self.text).unwrap_or_else(typed)
    }
}

impl std::str::FromStr for Setting {
    type Err = Error;

    fn from_str(setting: &str) -> Result<Self, Error> {
        match setting.split_once('=') {
            Some((name, text)) if !name.trim().is_empty() => Ok(Self { name: name.trim().into(), text: text.into() }),
            _ => Err(Error::new(format!("`{setting}` is not a setting; write NAME=VALUE, as in dt=0.01"))),
        }
    }
}
