//! Snapshots in ordinary tests: [`assert_snapshot!`](crate::assert_snapshot), and a comparator for insta.

mod check;
#[cfg(feature = "insta")]
mod comparator;
mod serializer;
mod site;
#[cfg(test)]
mod tests;

use serde_core::Serialize;

use crate::error::{Error, Result};
use crate::record::{ROOT_KEY, Record, Rules, Scale, Value};
#[cfg(feature = "cli")]
pub(crate) use check::{FOLDER, USED_LOG, is_switched_on};
#[cfg(feature = "insta")]
pub use comparator::insta_comparator;
use serializer::Seen;
pub use site::Site;

/// Compares any `Serialize` value with its snapshot, to a tolerance.
///
/// ```no_run
/// # fn simulate() -> Vec<f64> { Vec::new() }
/// use driftlab::{Scale, assert_snapshot};
///
/// assert_snapshot!(simulate());                                   // to a relative 1e-9
/// assert_snapshot!("soft", simulate(), Scale::PLAIN.abs(1e-6));   // a name, and a tolerance
/// assert_snapshot!(
///     "turn",
///     simulate(),
///     Scale::PLAIN.of_peak(1e-6),
///     "*.angle" => Scale::PLAIN.abs(1e-4).period(std::f64::consts::TAU),
///     "elapsed" => Scale::PLAIN.ignore(),
/// );
/// ```
///
/// The name, the [`Scale`] for the whole value and the rules for its fields are each optional. A test can have only one
/// assertion without a name.
///
/// `DRIFTLAB_ACCEPT=1 cargo test` writes the snapshots to `snapshots/tests/` in the package's folder. This is refused
/// in CI.
///
/// # Panics
/// If the value differs from its snapshot, or has none. The message has the differences, worst first, and the command
/// that accepts them.
#[macro_export]
macro_rules! assert_snapshot {
    ($value:expr $(, $key:expr => $scale:expr)* $(,)?) => {
        $crate::__assert_snapshot!(of(&$value), $($key => $scale),*)
    };
    ($first:expr, $second:expr $(, $key:expr => $scale:expr)* $(,)?) => {
        $crate::__assert_snapshot!(of_two(&$first, &$second), $($key => $scale),*)
    };
    ($name:expr, $value:expr, $whole:expr $(, $key:expr => $scale:expr)* $(,)?) => {
        $crate::__assert_snapshot!(named(&$name, &$value), "*" => $whole $(, $key => $scale)*)
    };
}

/// The part of [`assert_snapshot!`] that must be expanded in the caller's crate.
#[doc(hidden)]
#[macro_export]
macro_rules! __assert_snapshot {
    ($constructor:ident $arguments:tt, $($key:expr => $scale:expr),*) => {
        $crate::__private::Assertion::$constructor $arguments.check(
            &[$((::core::convert::AsRef::<str>::as_ref(&$key), $scale)),*],
            &$crate::__private::Site {
                function: {
                    fn here() {}
                    ::core::any::type_name_of_val(&here)
                },
                package_folder: ::core::option_env!("CARGO_MANIFEST_DIR"),
                package: ::core::option_env!("CARGO_PKG_NAME"),
                program: ::core::option_env!("CARGO_BIN_NAME"),
                is_integration_test: ::core::option_env!("CARGO_TARGET_TMPDIR").is_some(),
            },
        )
    };
}

impl Record {
    /// Makes a record of any `Serialize` value, in the shape that `serde_json` gives it. Unlike JSON, it keeps NaN and
    /// the infinities, and sorts maps and hash sets.
    ///
    /// # Errors
    /// If the value refuses to be serialized, or has a map with two keys that are written alike.
    pub fn from_value<T: Serialize + ?Sized>(value: &T) -> Result<Self> {
        Self::from_value_noting(value, &Seen::default())
    }

    fn from_value_noting<T: Serialize + ?Sized>(value: &T, seen: &Seen) -> Result<Self> {
        let mut record = Self::from_document(serializer::to_value(value, seen)?);
        if record.metrics.is_empty() {
            record.metrics.insert(ROOT_KEY.into(), Value::Object(Box::default()));
        }
        for value in record.metrics.values_mut() {
            if let Value::Array(array) = value {
                // This is safe for `f64` arrays too: the writer uses `f32` digits only if no precision is lost.
                array.is_f32 = seen.f32.get();
            }
        }
        Ok(record)
    }
}

/// Returns the record with the rules of an assertion, and a warning for each that did nothing.
fn with_scales(record: Record, scales: &[(&str, Scale)]) -> Result<(Record, Vec<String>)> {
    if let Some((key, _)) = scales.iter().find(|(key, scale)| *key != "*" && *scale == Scale::PLAIN) {
        return Err(Error::new(format!(
            "the rule `{key}` changes nothing; give it a tolerance, such as `abs(0.0)` to compare it exactly"
        )));
    }
    let rules = scales.iter().fold(Rules::new(), |rules, (key, scale)| rules.rule(key, *scale));
    let (record, unmatched) = record.with_rules_noting(&rules)?;
    Ok((record, unmatched.warnings().collect()))
}

const UNSORTED_SET: &str = "\nA `HashSet` in an enum variant under `#[serde(flatten)]` cannot be sorted, because serde \
    hides its type. If only an order changed, use a `BTreeSet` there, or give the variant a struct that holds the set.";

/// The arguments of one [`assert_snapshot!`].
#[derive(Debug)]
pub struct Assertion {
    name: Option<String>,
    value: Result<Record>,
    /// Whether the value may hold a `HashSet` that could not be sorted.
    has_possible_set: bool,
    scale: Option<Scale>,
}

/// The second of two arguments: a value after its name, or a scale after its value.
#[diagnostic::on_unimplemented(
    message = "`assert_snapshot!` takes a name and a `Serialize` value, or a `Serialize` value and a `Scale`"
)]
pub trait Second<First: ?Sized> {
    /// Builds the assertion from both arguments.
    fn after(&self, first: &First) -> Assertion;
}

impl<N: AsRef<str> + ?Sized, T: Serialize + ?Sized> Second<N> for T {
    fn after(&self, name: &N) -> Assertion {
        Assertion::named(name, self)
    }
}

impl<T: Serialize + ?Sized> Second<T> for Scale {
    fn after(&self, value: &T) -> Assertion {
        Assertion { scale: Some(*self), ..Assertion::of(value) }
    }
}

impl Assertion {
    /// Creates an assertion without a name.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        let seen = Seen::default();
        let value = match Record::from_value_noting(value, &seen) {
            Ok(record) if size_of_val(value) == 0 && record.metrics.get(ROOT_KEY) == Some(&Value::Null) => {
                Err(Error::new("the value is `()`, so the test could never fail; is there a `;` too many?"))
            }
            other => other,
        };
        Self { name: None, value, has_possible_set: seen.possible_set.get(), scale: None }
    }

    /// Creates an assertion with a name.
    pub fn named<N: AsRef<str> + ?Sized, T: Serialize + ?Sized>(name: &N, value: &T) -> Self {
        Self { name: Some(name.as_ref().into()), ..Self::of(value) }
    }

    /// Creates an assertion from a name and a value, or from a value and a scale.
    pub fn of_two<A: ?Sized, B: Second<A> + ?Sized>(first: &A, second: &B) -> Self {
        second.after(first)
    }

    /// Compares the value with its snapshot, or accepts it as the new snapshot. It panics if the assertion fails.
    #[track_caller]
    pub fn check(self, rules: &[(&str, Scale)], site: &Site) {
        let hint = if self.has_possible_set { UNSORTED_SET } else { "" };
        if let Err(failure) = self.try_check(rules, site) {
            panic!("{}{hint}", crate::report::without_ci_commands(&failure.to_string()));
        }
    }

    fn try_check(self, rules: &[(&str, Scale)], site: &Site) -> Result<()> {
        let rules: Vec<_> = self.scale.map(|scale| ("*", scale)).into_iter().chain(rules.iter().copied()).collect();
        let (record, warnings) = with_scales(self.value?, &rules)?;
        check::check(&site::Test::at(site)?, self.name.as_deref(), &record, &warnings)
    }
}
