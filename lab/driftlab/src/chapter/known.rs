//! Failures that a subject is known to have, and the limits within which they are accepted.

use indexmap::IndexMap;

use super::outcome::FailingForm;
use super::{Lab, Worst};
use crate::record::{Condition, Gate, Value, brief};

/// A gate that a subject is known to fail, in one form and by a limited amount.
///
/// The failure is reported, but does not fail the run. A larger error, a NaN or a failure of another form still does.
/// The run also fails if the gate passes at the default parameters, so that an outdated declaration gets removed.
///
/// ```
/// use driftlab::{Chapter, Contract, KnownFailure, Lab, Scale};
///
/// fn run(lab: &mut Lab, error: &f64) {
///     let error = lab.metric("error", *error, Scale::PLAIN);
///     lab.check("exact", error.below(1e-9));
/// }
///
/// let passes = |error| {
///     let known = KnownFailure::new("fast", "exact", "it uses a lookup table", 1e-3);
///     Chapter::from(Contract::new("sine", "sine", run).subject("fast", error).known(known)).run(&[]).unwrap().passed()
/// };
/// assert!(passes(5e-4) && !passes(0.1) && !passes(f64::NAN));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct KnownFailure {
    pub(crate) subject: String,
    pub(crate) gate: String,
    reason: String,
    /// The form that fails. An empty name means the plain form, or the only one.
    form: String,
    /// The limit on the error. `None` excuses any error, even one that is not finite.
    ceiling: Option<f64>,
}

impl KnownFailure {
    /// Declares that `subject` fails `gate` for `reason`, with an error of less than `below`.
    ///
    /// If the gate requires its metric to be below a bound, the error is the metric itself. Otherwise it is the
    /// distance between the metric and what the gate requires. If the known failure is a NaN or an infinity, pass
    /// `f64::INFINITY`.
    pub fn new(subject: impl Into<String>, gate: impl Into<String>, reason: impl Into<String>, below: f64) -> Self {
        let ceiling = Some(below).filter(|&below| below != f64::INFINITY);
        Self { subject: subject.into(), gate: gate.into(), reason: reason.into(), form: String::new(), ceiling }
    }

    /// Names the [form](Lab::forms) that fails. The default is the form with no name, or the only form.
    pub fn form(self, form: impl Into<String>) -> Self {
        Self { form: form.into(), ..self }
    }

    fn names(&self, form: &Form, is_only_form: bool) -> bool {
        self.form == form.name || self.form.is_empty() && is_only_form
    }

    fn admits(&self, error: f64) -> bool {
        self.ceiling.is_none_or(|ceiling| error < ceiling)
    }
}

/// The result of one form of a subject on a gate.
struct Form {
    name: String,
    pass: bool,
    error: f64,
    witness: Option<String>,
}

impl Form {
    fn judge(name: &str, gate: &Gate, metrics: &IndexMap<String, Value>, witness: Option<&str>) -> Self {
        let reading = gate.read(metrics).ok();
        let error = reading.as_ref().and_then(|reading| match &reading.condition {
            Condition::Below(_) => reading.value.as_f64().filter(|error| error.is_finite()),
            Condition::Near(wanted, _) | Condition::Equals(wanted) => {
                Some((reading.value.as_f64()? - wanted.as_f64()?).abs())
            }
            Condition::Above(_) | Condition::Between(..) => Some(-reading.margin?),
        });
        Self {
            name: name.into(),
            pass: reading.is_some_and(|reading| reading.pass),
            error: error.unwrap_or(f64::NAN),
            witness: witness.map(str::to_owned),
        }
    }
}

impl Lab {
    /// Records the worst case of each form of the subject that `gate` tested. A form is a variant of an operation, such
    /// as a SIMD type or an in-place method. The gate's metric should be the worst of them all. A [`KnownFailure`] then
    /// excuses only the form that it names.
    pub fn forms(&mut self, gate: &str, forms: impl IntoIterator<Item = (impl Into<String>, Worst)>) {
        let forms = forms.into_iter().map(|(name, worst)| (name.into(), worst));
        self.notes.gates.entry(gate.into()).or_default().forms.extend(forms);
    }

    /// Decides which of a contract's failed gates are excused by the `known` failures of its subject.
    pub(super) fn excuse<'a>(&mut self, known: impl Iterator<Item = &'a KnownFailure>, at_defaults: bool) {
        let must_fail = at_defaults && self.notes.problems.is_empty() && self.notes.skipped.is_none();
        let failing = self.gates.iter().filter(|(_, gate)| !gate.pass);
        let mut by_gate: IndexMap<_, Vec<_>> = failing.map(|(name, _)| (name.clone(), Vec::new())).collect();
        for known in known {
            by_gate.entry(known.gate.clone()).or_default().push(known);
        }
        for (gate, known) in by_gate {
            let forms = self.judge_forms(&gate);
            if must_fail {
                for problem in known.iter().filter_map(|known| out_of_date(known, &forms)) {
                    self.fail(problem);
                }
            }
            if self.gates.get(&gate).is_some_and(|gate| !gate.pass) {
                self.list_failing_forms(&gate, &known, &forms);
                if !known.is_empty() {
                    self.excuse_gate(&gate, &known, &forms);
                }
            }
        }
    }

    fn list_failing_forms(&mut self, gate: &str, known: &[&KnownFailure], forms: &[Form]) {
        let describe = |form: &Form| {
            let named = known.iter().find(|known| known.names(form, forms.len() == 1));
            FailingForm {
                form: form.name.clone(),
                error: Some(form.error).filter(|error| error.is_finite()),
                known: named.filter(|known| known.admits(form.error)).map(|known| known.reason.clone()),
            }
        };
        let failing = forms.iter().filter(|form| !form.pass).map(describe).collect();
        self.notes.gates.entry(gate.into()).or_default().failing_forms = failing;
    }

    /// Returns the result of each form on the gate `name`. The list is empty if the gate was not checked. It has one
    /// unnamed form if the body recorded no forms.
    fn judge_forms(&self, name: &str) -> Vec<Form> {
        let Some(gate) = self.gates.get(name) else { return Vec::new() };
        let Some(remarks) = self.notes.gates.get(name).filter(|remarks| !remarks.forms.is_empty()) else {
            return vec![Form::judge("", gate, &self.metrics, None)];
        };
        let mut metrics = self.metrics.clone();
        let judge = |(name, worst): &(String, Worst)| {
            metrics.insert(gate.metric.clone(), Value::Number(worst.value()));
            Form::judge(name, gate, &metrics, worst.witness())
        };
        remarks.forms.iter().map(judge).collect()
    }

    fn excuse_gate(&mut self, gate: &str, known: &[&KnownFailure], forms: &[Form]) {
        let remarks = self.notes.gates.entry(gate.into()).or_default();
        let mut reasons = indexmap::IndexSet::new();
        for form in forms.iter().filter(|form| !form.pass) {
            let named = known.iter().find(|known| known.names(form, forms.len() == 1));
            if let Some(known) = named.filter(|known| known.admits(form.error)) {
                reasons.insert(known.reason.as_str());
                continue;
            }
            let error = brief(form.error, 6);
            remarks.known = match named.and_then(|known| known.ceiling) {
                Some(ceiling) => format!("it allows an error below {}, but the error is {error}", brief(ceiling, 6)),
                None => format!("it does not cover {}, which fails with an error of {error}", form_words(&form.name)),
            };
            if let Some(witness) = &form.witness {
                remarks.witness.clone_from(witness);
            }
            return;
        }
        self.gates[gate].known = !reasons.is_empty();
        remarks.known = Vec::from_iter(reasons).join("; ");
    }
}

/// Returns a message if `known` names nothing that fails.
fn out_of_date(known: &KnownFailure, forms: &[Form]) -> Option<String> {
    let KnownFailure { subject, gate, form, .. } = known;
    let named: Vec<_> = forms.iter().filter(|form| known.names(form, forms.len() == 1)).collect();
    if named.iter().any(|form| !form.pass) {
        None
    } else if forms.is_empty() {
        Some(format!("the gate `{gate}` is not checked on {subject}; correct its name, or remove its known failure"))
    } else if named.is_empty() {
        let checked: Vec<_> = forms.iter().map(|form| form_words(&form.name)).collect();
        let (form, checked) = (form_words(form), checked.join(", "));
        Some(format!(
            "the gate `{gate}` does not check {form} of {subject}; make its known failure name one of: {checked}"
        ))
    } else {
        let place =
            if forms.len() == 1 && form.is_empty() { String::new() } else { format!(" in {}", form_words(form)) };
        let remedy = match forms.iter().find(|form| !form.pass) {
            Some(failing) => format!("remove its known failure, or make it name {}", form_words(&failing.name)),
            None => "remove its known failure".into(),
        };
        Some(format!("the gate `{gate}` now passes on {subject}{place}; {remedy}"))
    }
}

fn form_words(name: &str) -> String {
    if name.is_empty() { "the plain form".into() } else { format!("the form `{name}`") }
}
