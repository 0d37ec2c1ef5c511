//! The gate runner: the worst error over all inputs, and over every form of a subject.

use std::collections::BTreeSet;
use std::fmt::Debug;

use driftlab::{Check, Flaw, GateNote, Lab, Scale, Worst};

use super::form::{Form, Witness};
use super::gate::{Gate, Metric};
use super::op::{Decline, Name, Op, Reply, short};
use super::subject::Subject;
use super::value::{Value, round};
use super::verdict::{self, Failure, is_worse};

/// A subject, and the lab that its gates are recorded in.
pub(crate) struct Bench<'a> {
    pub lab: &'a mut Lab,
    subject: &'a Subject,
    /// The operations that have given an answer, each with the name of its form.
    answered: BTreeSet<(&'a str, Name)>,
}

/// What was measured of one form.
pub(crate) struct Reading<T> {
    pub value: T,
    form: String,
    /// The calls that gave the value, and what went wrong if something did.
    calls: String,
    operation: Option<Name>,
}

/// What was measured of each form that supports a gate. There is at least one.
pub(crate) struct Readings<T>(Vec<Reading<T>>);

impl<'a> Bench<'a> {
    pub(super) fn new(lab: &'a mut Lab, subject: &'a Subject) -> Self {
        Self { lab, subject, answered: BTreeSet::new() }
    }

    /// Returns whether to record the chapter's own experiments, which measure no subject. Only the bundled subjects show them.
    pub(crate) fn shows_experiments(&self) -> bool {
        self.subject.showcase
    }

    /// Gates the worst `error` of one operation. It is given the arguments of a case, and the subject's result.
    pub(crate) fn check<A, R>(&mut self, gate: Gate, op: Op<A, R>, cases: &[A], error: impl Fn(A, R) -> f64)
    where
        A: Value<Single: Debug> + Clone + Debug,
        R: Value<Single: Debug> + Clone + Debug,
    {
        self.check_where(gate, op, cases, |_, _| true, error);
    }

    /// Works like [`check`](Self::check), but a form gets a case only if `takes` accepts it, given the form's promises.
    pub(crate) fn check_where<A, R>(
        &mut self,
        gate: Gate,
        op: Op<A, R>,
        cases: &[A],
        takes: impl Fn(&Form, &A) -> bool,
        error: impl Fn(A, R) -> f64,
    ) where
        A: Value<Single: Debug> + Clone + Debug,
        R: Value<Single: Debug> + Clone + Debug,
    {
        self.run(gate, Some(op.name), cases.len(), &|form, case| {
            if !takes(form, &cases[case]) {
                return Err(Decline::Unsupported);
            }
            let case = round(cases[case].clone());
            let result = form.call(op, case.clone())?;
            Ok(error(case, result))
        });
    }

    /// Gates the worst error of cases that make their own calls: several of them, or with an answer to compare with.
    pub(crate) fn check_calls<C>(&mut self, gate: Gate, cases: &[C], error: impl Fn(&Form, &C) -> Reply<f64>) {
        self.run(gate, None, cases.len(), &|form, case| error(form, &cases[case]));
    }

    /// Measures each form for `gates` that the caller checks itself, because they are not a bound on an error.
    ///
    /// A form that reports an error reads as `broken`, which must fail the gates. If no form supports the measurement,
    /// the gates are unsupported and there are no readings.
    pub(crate) fn read<T>(
        &mut self,
        gates: &[&str],
        broken: impl Fn() -> T,
        measure: impl Fn(&Form) -> Reply<T>,
    ) -> Option<Readings<T>> {
        let mut readings = Vec::new();
        for (name, form) in self.forms() {
            let (value, trouble) = match measure(&form) {
                Ok(value) => (value, None),
                Err(Decline::Unsupported) => continue,
                Err(Decline::Error(message)) => (broken(), Some(message)),
            };
            let calls = Witness::new(form.take_notes(), trouble).words;
            readings.push(self.reading(name, &form, value, calls));
        }
        if readings.is_empty() {
            gates.iter().for_each(|gate| self.lab.unsupported(*gate));
            return None;
        }
        Some(Readings(readings))
    }

    /// Gates `check`, whose metric is the worst of `readings`.
    pub(crate) fn hold(&mut self, gate: &str, check: Check, readings: &Readings<f64>) -> GateNote<'_> {
        self.lab.forms(gate, readings.0.iter().map(|reading| (reading.form.as_str(), reading.case())));
        let note = self.lab.check(gate, check);
        match readings.0[0].operation {
            Some(operation) => note.fails_as(short(operation.text), Flaw::WrongAnswer),
            None => note,
        }
    }

    /// Returns the operation in the first form that has it, for a plot. It gives `None` where the subject has no
    /// result.
    pub(crate) fn first<A: Value, R: Value>(&self, op: Op<A, R>) -> Option<impl Fn(A) -> Option<R> + use<'a, A, R>> {
        let (_, subject) = self.subjects().find(|(_, subject)| subject.has(op.name))?;
        Some(move |arguments| subject.call(op, round(arguments)).ok())
    }

    /// Returns the subject itself under no name, then its other forms.
    pub(crate) fn forms(&self) -> impl Iterator<Item = (&'a str, Form<'a>)> + use<'a> {
        self.subjects().map(|(name, subject)| (name, Form::new(subject)))
    }

    fn subjects(&self) -> impl Iterator<Item = (&'a str, &'a Subject)> + use<'a> {
        let forms = self.subject.forms.iter().map(|(name, form)| (name.as_str(), form));
        [("", self.subject)].into_iter().chain(forms)
    }

    /// Leaves out the forms that lack the operation `needed`, or a promise that the gate needs.
    pub(super) fn run(
        &mut self,
        gate: Gate,
        needed: Option<Name>,
        cases: usize,
        error: &dyn Fn(&Form, usize) -> Reply<f64>,
    ) {
        assert!(cases > 0, "the gate `{}` has no inputs", gate.name);
        let (mut readings, mut failures) = (Vec::new(), Vec::new());
        for (name, subject) in self.subjects().filter(|(_, subject)| needed.is_none_or(|op| subject.has(op))) {
            let form = Form::new(subject);
            if gate.needs.iter().all(|&promise| form.promised(promise))
                && let Some(verdict) = verdict::of_cases(&gate, &form, cases, error)
            {
                readings.push(self.reading(name, &form, verdict.worst, verdict.witness));
                failures.extend(verdict.simplest.map(|failure| (failure, name, form.last_called())));
            }
        }
        if readings.is_empty() {
            self.lab.unsupported(gate.name);
        } else {
            self.record(gate, &Readings(readings), failures.into_iter().min());
        }
    }

    fn reading<T>(&mut self, name: &'a str, form: &Form, value: T, calls: String) -> Reading<T> {
        self.answered.extend(form.answered().into_iter().map(|operation| (name, operation)));
        Reading { value, form: name.to_owned(), calls, operation: form.last_called() }
    }

    /// Returns those of `operations` that some form gives, and has never answered.
    pub(super) fn unanswered(&self, operations: &[Name]) -> Vec<String> {
        let mut unanswered = Vec::new();
        for &operation in operations {
            for (form, _) in self
                .subjects()
                .filter(|(form, subject)| subject.has(operation) && !self.answered.contains(&(*form, operation)))
            {
                unanswered.push(format!("{}{}{form}", operation.text, if form.is_empty() { "" } else { "@" }));
            }
        }
        unanswered
    }

    /// Records the worst error. If the gate fails, its witness is the `simplest` failure, given with its form and
    /// its operation.
    fn record(&mut self, gate: Gate, readings: &Readings<f64>, simplest: Option<(Failure, &str, Option<Name>)>) {
        let worst = readings.worst(|&error| error);
        let case = |error: f64| {
            let mut case = Worst::new();
            case.see(error, || worst.witness());
            case
        };
        let record = if gate.headline { Lab::headline } else { Lab::metric };
        let metric = match gate.metric {
            Metric::Named(scale) => {
                // Whether an overflow ends as NaN or as an infinity depends on the order of a sum.
                let error = if worst.value.is_finite() { worst.value } else { f64::INFINITY };
                record(self.lab, &gate.name, case(error), scale)
            }
            Metric::Error { unit, noise } => {
                let name = format!("{}_error", gate.name);
                // The relative part is for known failures, whose errors are far above the bound.
                record(self.lab, &name, case(worst.value), Scale::new(unit).abs(noise).rel(0.01))
            }
        };
        let check = if gate.bound == 0.0 { metric.equals(0.0) } else { metric.below(gate.bound) };
        let note = self.hold(&gate.name, check, readings).says(gate.says);
        if let Some((failure, form, operation)) = simplest {
            let operation = operation.map_or(&*gate.name, |operation| short(operation.text));
            note.witness(in_form(form, &failure.witness)).fails_as(operation, failure.flaw);
        }
    }
}

fn in_form(form: &str, calls: &str) -> String {
    if form.is_empty() { calls.into() } else { format!("{form}: {calls}") }
}

impl<T> Reading<T> {
    /// Returns the form's name, and the calls that gave the value.
    pub(crate) fn witness(&self) -> String {
        in_form(&self.form, &self.calls)
    }
}

impl<T> Readings<T> {
    /// Returns the reading of the form with the largest `error`.
    pub(crate) fn worst(&self, error: impl Fn(&T) -> f64) -> &Reading<T> {
        let worse = |worst: &'_ Reading<T>, next: &'_ Reading<T>| is_worse(error(&next.value), error(&worst.value));
        self.0.iter().fold(&self.0[0], |worst, next| if worse(worst, next) { next } else { worst })
    }

    /// Returns the value of the first form, for a plot or a metric that no gate reads.
    pub(crate) fn first(&self) -> &T {
        &self.0[0].value
    }

    /// Returns one number of each form's value.
    pub(crate) fn map(&self, number: impl Fn(&T) -> f64) -> Readings<f64> {
        let reading = |Reading { value, form, calls, operation }: &Reading<T>| Reading {
            value: number(value),
            form: form.clone(),
            calls: calls.clone(),
            operation: *operation,
        };
        Readings(self.0.iter().map(reading).collect())
    }
}

impl Reading<f64> {
    fn case(&self) -> Worst {
        let mut case = Worst::new();
        case.see(self.value, || self.witness());
        case
    }
}

impl Readings<f64> {
    /// Returns the largest number, with its witness, to record as a metric.
    pub(crate) fn largest(&self) -> Worst {
        self.worst(|&number| number).case()
    }

    /// Returns the number that is furthest from `expected`, with its witness.
    pub(crate) fn furthest_from(&self, expected: f64) -> Worst {
        self.worst(|number| (number - expected).abs()).case()
    }
}
