//! Compares two values, however nested, and sums up where they differ.

use super::{Change, step};
use crate::record::{Tolerance, Value};

/// A pair of corresponding values that are not the same.
#[derive(Clone)]
pub(super) struct Pair {
    /// As in `[12].x`. Empty for the value itself.
    path: String,
    pub old: Value,
    pub new: Value,
    /// The share of the tolerance. Infinite for values that compare exactly.
    pub used: f64,
}

pub(super) struct Survey {
    tolerance: Tolerance,
    compared: usize,
    differing: usize,
    first: Option<Pair>,
    pub worst: Option<Pair>,
    /// The first change of length or of keys.
    reshaped: Option<String>,
}

/// Paths are spelled out only for the few values that are reported.
type Path<'a> = &'a dyn Fn() -> String;

impl Survey {
    pub(super) fn of(old: &Value, new: &Value, tolerance: Tolerance) -> Self {
        let mut survey = Self { tolerance, compared: 0, differing: 0, first: None, worst: None, reshaped: None };
        survey.visit(old, new, &String::new);
        survey
    }

    pub(super) fn differs(&self) -> bool {
        self.differing > 0 || self.reshaped.is_some()
    }

    fn visit(&mut self, old: &Value, new: &Value, path: Path) {
        if let (Some(old_len), Some(new_len)) = (old.array_len(), new.array_len()) {
            if old_len != new_len {
                self.reshape(path, || format!("length {old_len} -> {new_len}"));
            }
            return self.visit_items(old, new, path);
        }
        let (Value::Object(old), Value::Object(new)) = (old, new) else {
            return self.visit_leaves(old, new, path);
        };
        for key in super::union(old.keys(), new.keys()) {
            match (old.get(key), new.get(key)) {
                (Some(old), Some(new)) => self.visit(old, new, &|| Value::path_to(&path(), key)),
                (Some(_), None) => self.reshape(path, || format!("key {key:?} removed")),
                (None, _) => self.reshape(path, || format!("key {key:?} added")),
            }
        }
    }

    fn visit_items(&mut self, old: &Value, new: &Value, path: Path) {
        let at = |index: usize| format!("{}[{index}]", path());
        match (old, new) {
            (Value::Series(old), Value::Series(new)) => {
                for (index, (&old, &new)) in old.iter().zip(new).enumerate() {
                    self.count(self.tolerance.used(old, new), || (at(index), Value::Number(old), Value::Number(new)));
                }
            }
            (Value::List(old), Value::List(new)) => {
                old.iter().zip(new).enumerate().for_each(|(index, (old, new))| self.visit(old, new, &|| at(index)));
            }
            _ => old
                .items()
                .zip(new.items())
                .enumerate()
                .for_each(|(index, (old, new))| self.visit(&old, &new, &|| at(index))),
        }
    }

    fn visit_leaves(&mut self, old: &Value, new: &Value, path: Path) {
        let used = match as_numbers(old, new) {
            Some((old, new)) => self.tolerance.used(old, new),
            None if old == new => 0.0,
            None => f64::INFINITY,
        };
        self.count(used, || (path(), old.clone(), new.clone()));
    }

    fn count(&mut self, used: f64, pair: impl Fn() -> (String, Value, Value)) {
        let pair = || {
            let (path, old, new) = pair();
            Pair { path, old, new, used }
        };
        self.compared += 1;
        if used > 1.0 {
            self.differing += 1;
            self.first.get_or_insert_with(pair);
        }
        if used > self.worst.as_ref().map_or(0.0, |worst| worst.used) {
            self.worst = Some(pair());
        }
    }

    fn reshape(&mut self, path: Path, how: impl FnOnce() -> String) {
        self.reshaped.get_or_insert_with(|| match path() {
            path if path.is_empty() => how(),
            path => format!("{} at {path}", how()),
        });
    }

    /// Fills in `change`: one line for a scalar, and at most four more for a series.
    pub(super) fn explain(self, change: Change, tolerance: Tolerance) -> Change {
        let (Some(first), Some(worst)) = (self.first, self.worst) else {
            let rest = if self.compared > 0 {
                format!("; the {} values in common agree", self.compared)
            } else {
                String::new()
            };
            return change.note(self.reshaped.unwrap_or_default() + &rest);
        };
        let mut change = change.values(Some(&worst.old), Some(&worst.new));
        change.change += &step(&worst.old, &worst.new);
        change.tolerance = as_numbers(&worst.old, &worst.new).map_or("exact".into(), |_| tolerance.to_string());
        change.times_tolerance = Some(worst.used).filter(|used| used.is_finite());
        if !worst.path.is_empty() {
            change.details.push(format!("first differs at {}: {} -> {}", first.path, first.old, first.new));
            change
                .details
                .push(format!("{} of {} values differ, worst at {}", self.differing, self.compared, worst.path));
            change.details.extend(self.reshaped);
        }
        change
    }
}

/// The pair as floats, if a tolerance applies to it. Two integers compare exactly.
fn as_numbers(old: &Value, new: &Value) -> Option<(f64, f64)> {
    old.as_f64().zip(new.as_f64()).filter(|_| !(old.is_integer() && new.is_integer()))
}
