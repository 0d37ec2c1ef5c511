//! [`Lab`], through which a chapter's body reads parameters and records results.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::metric::Source;
use super::outcome::{Notes, Remarks};
use super::{Bound, Check, Measurement, Metric, Outcome, Param, Params, Plot, Scale, is_plain_name, stats};
use crate::record::{
    Anchors, Array, Condition, Declared, Gate, Limit, META_KEY, Meta, Record, Rules, Status, StoredRules, Value,
    absolute, key_suffix,
};
use indexmap::{IndexMap, IndexSet};

pub(crate) const NO_GATE: &str =
    "the chapter checks no gate, so it could never fail; add one, or make it `snapshot_only`";
const NO_VALUE: &str = "the chapter is snapshot-only and stores no value, so it could never drift; record a metric";

/// Gives a chapter its parameters, and records its metrics, gates and plots.
///
/// A failed gate does not stop the chapter. A chapter cannot pass by checking nothing: it fails if it has no gate
/// (unless it is [snapshot-only](super::Chapter::snapshot_only)), uses a name twice, or records a worst case over no
/// inputs.
#[derive(Debug)]
pub struct Lab {
    pub(crate) params: Params,
    pub(crate) notes: Notes,
    pub(crate) metrics: IndexMap<String, Value>,
    /// What each metric declares about itself, and the rules that were given beside those.
    pub(crate) stated: StoredRules,
    pub(crate) rules: Rules,
    /// Which metrics are sampled and which are anchored. The rest is filled in at the end.
    pub(crate) meta: Meta,
    /// The series that [`sample`](Self::sample) may still add to, because no gate has checked them yet.
    growing: IndexSet<String>,
    witnesses: IndexMap<usize, String>,
    pub(super) gates: IndexMap<String, Gate>,
    plots: Vec<Plot>,
}

/// Adds a description and a witness to the gate that was just checked. They are never compared for drift.
#[derive(Debug)]
pub struct GateNote<'a>(pub(super) &'a mut Remarks);

impl GateNote<'_> {
    /// Describes the gate in one sentence, such as "The ball rebounds to rho² of its height."
    pub fn says(self, sentence: impl Into<String>) -> Self {
        self.0.says = sentence.into();
        self
    }

    /// Sets the input that reproduces the measurement. A [`Worst`](super::Worst) metric already has a witness.
    pub fn witness(self, input: impl Into<String>) -> Self {
        self.0.witness = input.into();
        self
    }
}

impl Lab {
    pub(crate) fn new(params: Params) -> Self {
        Self {
            params,
            notes: Notes::default(),
            metrics: IndexMap::new(),
            stated: StoredRules::default(),
            rules: Rules::default(),
            meta: Meta::default(),
            growing: IndexSet::new(),
            witnesses: IndexMap::new(),
            gates: IndexMap::new(),
            plots: Vec::new(),
        }
    }

    /// Returns the value of a parameter in this run.
    ///
    /// # Panics
    /// If the chapter does not [declare](super::Chapter::param) it.
    #[track_caller]
    pub fn get<T>(&self, param: Param<T>) -> T {
        self.params.get(param)
    }

    /// Returns all parameters, for code that is shared with [`Chapter::validate`](super::Chapter::validate).
    pub fn params(&self) -> &Params {
        &self.params
    }

    /// Records a metric. Its key is `name` followed by its unit.
    pub fn metric(&mut self, name: &str, value: impl Into<Measurement>, scale: Scale) -> Metric {
        let (Measurement { mut value, witness, is_f32 }, declared) = (value.into(), scale.0.owned());
        if let Some(Value::Array(array)) = &mut value {
            array.is_f32 = is_f32;
        }
        if value.is_none() {
            self.fail(format!("the metric `{name}` is a worst case over no inputs"));
        }
        let key = format!("{name}{}", key_suffix(&declared.unit));
        let metric = self.record(key, value.unwrap_or(Value::Number(f64::NAN)), declared);
        self.witnesses.extend(witness.map(|witness| (metric.0, witness)));
        metric
    }

    /// Adds one item to the end of a series, which the first call creates. Gate the series after its last item.
    ///
    /// ```
    /// # use driftlab::{Chapter, Lab, Scale};
    /// fn run(lab: &mut Lab) {
    ///     for step in 0..100_u16 {
    ///         let t = f32::from(step) / 60.0;
    ///         lab.sample("t", t, Scale::new("s"));
    ///         lab.sample("ball.position", [2.0 * t, -4.9 * t * t], Scale::new("m").abs(1e-4).as_point().over("t"));
    ///     }
    /// }
    ///
    /// let chapter = Chapter::new("throw", "throw", run).snapshot_only();
    /// # assert!(chapter.run(&[]).unwrap().problems().is_empty());
    /// # assert_eq!(chapter.run(&[]).unwrap().series("t_s").unwrap().len(), 100);
    /// ```
    pub fn sample(&mut self, name: &str, value: impl Into<Measurement>, scale: Scale) -> Metric {
        let Measurement { value, is_f32, .. } = value.into();
        let key = format!("{name}{}", key_suffix(scale.0.unit));
        if !self.metrics.contains_key(&key) && key != META_KEY {
            let mut series = Array::default();
            series.is_f32 = true;
            self.record(key.clone(), series.into(), scale.0.owned());
            self.growing.insert(key.clone());
            self.meta.sampled.insert(key.clone());
        }
        match (self.metrics.get_full_mut(&key), value) {
            (Some((index, _, Value::Array(series))), Some(value)) if self.growing.contains(&key) => {
                series.push(value.item());
                series.is_f32 &= is_f32;
                Metric(index)
            }
            _ => {
                let problem = format!(
                    "cannot add a sample to `{key}`; give the series a unique name, and gate it after its last sample"
                );
                if !self.notes.problems.contains(&problem) {
                    self.fail(problem);
                }
                Metric(self.metrics.insert_full(key, Value::Null).0)
            }
        }
    }

    /// Applies `scale` to every metric that `pattern` names, as a key of [`Rules`] does. In a pattern, `*` matches any
    /// sequence of characters.
    ///
    /// A setting in a metric's own scale overrides a pattern, and a later pattern overrides an earlier one.
    pub fn rule(&mut self, pattern: &str, scale: Scale) {
        match scale.0.owned().check() {
            Ok(()) => self.rules.add(pattern, scale.0.owned()),
            Err(why) => self.fail(format!("the rule `{pattern}`: {why}")),
        }
    }

    /// Records a [metric](Self::metric) and shows it on the chapter's line in the output. A chapter with no headline
    /// shows its first three scalar metrics.
    pub fn headline(&mut self, name: &str, value: impl Into<Measurement>, scale: Scale) -> Metric {
        let metric = self.metric(name, value, scale);
        self.notes.headline.push(self.key(metric));
        metric
    }

    /// Adds a gate called `name`, which passes if `check` holds.
    pub fn check(&mut self, name: &str, check: Check) -> GateNote<'_> {
        let Ok(condition) = check.condition.try_map(|Bound(source)| {
            Ok::<_, std::convert::Infallible>(match source {
                Source::Constant(value) => Limit::Constant(value.clone()),
                Source::Multiple(metric, times) => Limit::Multiple { of: self.key(*metric), times: *times },
            })
        });
        let witness = self.witnesses.get(&check.metric.0).cloned().unwrap_or_default();
        self.gate(name, self.key(check.metric), condition).witness(witness)
    }

    /// Records the [observed order of convergence](stats::order) of `errors`, which are `(step, error)` pairs. A gate
    /// checks that the order differs from `expected` by at most `within`. The metric and the gate are both called
    /// `name`.
    ///
    /// ```
    /// # use driftlab::{Chapter, Lab};
    /// fn run(lab: &mut Lab) {
    ///     let central_difference = |h: f64| (f64::exp(h) - f64::exp(-h)) / (2.0 * h);
    ///     let errors = [0.1, 0.05, 0.025].map(|h| (h, (central_difference(h) - 1.0).abs()));
    ///     lab.check_order("central_order", &errors, 2.0, 0.1);
    /// }
    /// # assert!(Chapter::new("a", "a", run).run(&[]).unwrap().passed());
    /// ```
    pub fn check_order(&mut self, name: &str, errors: &[(f64, f64)], expected: f64, within: f64) -> GateNote<'_> {
        let order = self.metric(name, stats::order(errors), Scale::PLAIN.abs(1e-3));
        self.check(name, order.near(expected, absolute(within)))
            .says(format!("The error is proportional to the step to the power of {expected}."))
            .witness(format!("(step, error) = {errors:?}"))
    }

    /// Adds a plot to the report. Its points are not stored in the record.
    pub fn plot(&mut self, plot: Plot) {
        if !is_plain_name(&plot.name) || self.plots.iter().any(|other| other.name.eq_ignore_ascii_case(&plot.name)) {
            self.fail(format!("the plot `{}` needs a unique name, in letters, digits, `_` and `-`", plot.name));
        } else {
            self.plots.push(plot);
        }
    }

    /// Marks the chapter as skipped. Return from the body after this call. A failed gate still fails the chapter.
    pub fn skip(&mut self, reason: impl Into<String>) {
        self.notes.skipped = Some(reason.into());
    }

    pub(crate) fn fail(&mut self, problem: impl Into<String>) {
        self.notes.problems.push(problem.into());
    }

    fn record(&mut self, key: String, value: Value, mut declared: Declared) -> Metric {
        if let Err(why) = declared.check() {
            self.fail(format!("the metric `{key}`: {why}"));
            declared = Declared { unit: declared.unit, ..Declared::default() };
        }
        let key = self.claim("metric", key, |lab, key| key == META_KEY || lab.metrics.contains_key(key));
        self.stated.add_exact(&key, &declared);
        Metric(self.metrics.insert_full(key, value).0)
    }

    pub(crate) fn gate(&mut self, name: &str, metric: String, mut condition: Condition<Limit>) -> GateNote<'_> {
        let name = self.claim("gate", name.to_owned(), |lab, name| lab.gates.contains_key(name));
        if let Condition::Near(_, tolerance) = &mut condition
            && let Err(why) = tolerance.check()
        {
            self.fail(format!("the gate `{name}`: {why}"));
            *tolerance = absolute(0.0);
        }
        self.growing.swap_remove(&metric);
        let _ = condition
            .try_map(|limit| Ok::<_, ()>(matches!(limit, Limit::Multiple { of, .. } if self.growing.swap_remove(of))));
        let mut gate = Gate { metric, condition, pass: false, known: false };
        match gate.read(&self.metrics) {
            Ok(reading) => gate.pass = reading.pass,
            Err(why) => self.fail(format!("the gate `{name}` cannot be judged: {why}")),
        }
        self.gates.insert(name.clone(), gate);
        GateNote(self.notes.gates.entry(name).or_default())
    }

    /// Returns `name` if it is unused. Otherwise it fails the chapter and returns a numbered name, so that the author
    /// can see both uses.
    fn claim(&mut self, what: &str, name: String, taken: impl Fn(&Self, &str) -> bool) -> String {
        if !taken(self, &name) {
            return name;
        }
        self.fail(format!("the {what} name `{name}` is already taken; give each {what} its own"));
        format!("{name} #{}", self.notes.problems.len() + 1)
    }

    fn key(&self, metric: Metric) -> String {
        self.metrics.get_index(metric.0).map(|(key, _)| key.clone()).expect("the metric is from another run")
    }

    pub(crate) fn finish(mut self) -> Outcome {
        let has_no_verdict = self.gates.is_empty() && self.notes.problems.is_empty() && self.notes.skipped.is_none();
        if has_no_verdict && !self.notes.snapshot_only {
            self.fail(NO_GATE);
        }
        let Meta { sampled, anchored, .. } = self.meta;
        let meta = Meta { params: self.params.values, gates: self.gates, sampled, anchored, ..Meta::default() };
        let mut record = Record { metrics: self.metrics, rules: self.stated, meta: Some(meta) };
        record.add_rules(&self.rules);
        // A chapter that stopped early lacks metrics for that reason alone.
        let is_complete = self.notes.problems.is_empty() && self.notes.skipped.is_none();
        match self.rules.check(&record) {
            Ok(unmatched) => {
                self.notes.sentences.extend(unmatched.warnings().filter(|_| is_complete));
                self.notes.unused_rules = unmatched.shared;
            }
            Err(error) => self.notes.problems.extend(is_complete.then(|| error.to_string())),
        }
        let status = if !self.notes.problems.is_empty() || record.gates().any(|(_, gate)| !gate.pass && !gate.known) {
            Status::Fail
        } else if self.notes.skipped.is_some() {
            Status::Skip
        } else {
            Status::Pass
        };
        record.set_status(status);
        record.prune();
        let was_given = |anchors: &Arc<Anchors>| record.anchored().any(|key| anchors.record.is_anchored(key));
        let anchored_to = self.params.anchors.filter(was_given).map(|anchors| anchors.hash.clone());
        record.meta.get_or_insert_default().anchored_to = anchored_to;
        let holds_a_value = |value: &Value| value.as_array().is_none_or(|array| array.len() > 0);
        if has_no_verdict && status == Status::Pass && !record.metrics.values().any(holds_a_value) {
            self.notes.problems.push(NO_VALUE.into());
            record.set_status(Status::Fail);
        }
        if self.notes.headline.is_empty() {
            self.notes.headline = record.scalars().take(3).map(|(key, _)| key).collect();
        }
        Outcome { record, notes: self.notes, plots: self.plots }
    }
}

/// What a chapter's body may return: `()`, or a `Result` whose error fails the chapter.
pub trait Completion: sealed::Report {}

impl Completion for () {}
impl<E: Display> Completion for Result<(), E> {}

mod sealed {
    use super::{Display, Lab};

    pub trait Report {
        fn report(self, lab: &mut Lab);
    }

    impl Report for () {
        fn report(self, _: &mut Lab) {}
    }

    impl<E: Display> Report for Result<(), E> {
        fn report(self, lab: &mut Lab) {
            if let Err(error) = self {
                lab.fail(format!("stopped with an error: {error}"));
            }
        }
    }
}

/// Runs the chapter author's code. If that panics, it returns the panic message as an error.
pub(super) fn catch<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(code)).map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("panicked: {}", message.unwrap_or("(no message)"))
    })
}
