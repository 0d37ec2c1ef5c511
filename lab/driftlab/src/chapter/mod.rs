//! The API for writing a chapter.

mod anchor;
mod cases;
mod contract;
mod coverage;
mod flaw;
mod hash;
mod jitter;
mod known;
mod lab;
mod measurement;
mod metric;
mod outcome;
mod param;
mod plot;
#[cfg(feature = "protocol")]
mod program;
mod proof;
pub mod stats;
mod worst;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::record::Scale;
pub use contract::Contract;
pub use flaw::Flaw;
pub use hash::{Digest, StateHasher};
#[cfg(feature = "cli")]
pub(crate) use jitter::{MOST_ULPS, Moved};
pub(crate) use jitter::{Precision, Rounding};
pub use known::KnownFailure;
#[cfg(feature = "cli")]
pub(crate) use lab::NO_GATE;
pub use lab::{Completion, GateNote, Lab};
pub use measurement::Measurement;
pub use metric::{Bound, Check, Metric};
#[cfg(feature = "cli")]
pub(crate) use outcome::NOT_COMPARED;
pub(crate) use outcome::Notes;
pub use outcome::Outcome;
pub use param::{Param, Params};
pub(crate) use param::{ParamSpec, Setting};
pub use plot::Plot;
#[cfg(feature = "cli")]
pub(crate) use plot::{Axis, Curve, Style};
#[cfg(feature = "protocol")]
pub(crate) use program::{ProgramSubject, Programs};
pub use proof::Proof;
pub use worst::Worst;

/// The stack size of a main thread on Linux and macOS. A chapter's code then has as much stack on any thread.
#[cfg(feature = "cli")]
pub(crate) const STACK_BYTES: usize = 8 << 20;

type Body = Arc<dyn Fn(&mut Lab) + Send + Sync>;
type Validator = Arc<dyn Fn(&Params) -> Result<(), String> + Send + Sync>;

/// One experiment: a function (the *body*) that records metrics and checks gates, together with its name, parameters
/// and other declarations.
///
/// ```
/// use driftlab::{Chapter, Lab, Param, Scale, percent};
///
/// const TERMS: Param<usize> = Param::count("terms", 100).range(1, 10_000);
///
/// fn run(lab: &mut Lab) {
///     let sum: f64 = (1..=lab.get(TERMS)).map(|n| 1.0 / (n * n) as f64).sum();
///     let sum = lab.metric("sum", sum, Scale::new(""));
///     lab.check("converges", sum.near(std::f64::consts::PI.powi(2) / 6.0, percent(1.0)));
/// }
///
/// let chapter = Chapter::new("basel", "basel", run).param(TERMS);
/// assert!(chapter.run(&[])?.passed());
/// assert_eq!(chapter.run(&["terms=10"])?.failed_gates(), ["converges"]);
/// # Ok::<(), driftlab::Error>(())
/// ```
#[derive(Clone)]
pub struct Chapter {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) question: String,
    pub(crate) params: Vec<ParamSpec>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) subjects: Vec<Subject>,
    pub(crate) faults: Vec<Fault>,
    pub(crate) known_failures: Vec<KnownFailure>,
    /// This is `None` unless the chapter is a contract that takes programs as subjects.
    #[cfg(feature = "protocol")]
    pub(crate) programs: Option<Programs>,
    /// Whether the body only starts a program and enforces its timeout. Such a body needs no worker process.
    pub(crate) external: bool,
    /// Set only for a command chapter: `calibrate` moves its parameters by ULPs of this type. A Rust body moves its own
    /// inputs.
    pub(crate) precision: Option<Precision>,
    /// Whether the body obeys the rounding mode in its parameters.
    pub(crate) can_round: bool,
    pub(crate) snapshot_only: bool,
    cases: Vec<cases::Case>,
    validators: Vec<Validator>,
    body: Body,
    /// Runs the body on the correct subject that faults are compared with, if that is not the default subject.
    control: Option<Body>,
}

#[derive(Clone)]
pub(crate) struct Subject {
    pub name: String,
    body: Body,
    #[cfg(feature = "protocol")]
    pub(crate) program: Option<ProgramSubject>,
}

impl Subject {
    fn new(name: &str, body: Body) -> Self {
        Self {
            name: name.into(),
            body,
            #[cfg(feature = "protocol")]
            program: None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Fault {
    pub name: String,
    pub trips: Vec<String>,
    pub settings: Vec<String>,
    /// This is `None` for a fault that only changes parameters.
    body: Option<Body>,
}

/// Which code a chapter's body is run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Variant {
    Default,
    Subject(usize),
    Control,
    Fault(usize),
}

impl Chapter {
    /// Creates a chapter that users select by `id` or by `name`. The id also names its files, so it may contain only
    /// letters, digits, `_` and `-`.
    pub fn new<R: Completion>(
        id: impl Into<String>,
        name: impl Into<String>,
        body: impl Fn(&mut Lab) -> R + Send + Sync + 'static,
    ) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            question: String::new(),
            params: Vec::new(),
            timeout: None,
            subjects: Vec::new(),
            faults: Vec::new(),
            known_failures: Vec::new(),
            #[cfg(feature = "protocol")]
            programs: None,
            external: false,
            precision: None,
            can_round: false,
            snapshot_only: false,
            cases: Vec::new(),
            validators: Vec::new(),
            body: Arc::new(move |lab| body(lab).report(lab)),
            control: None,
        }
    }

    /// Sets the question that the chapter answers. Lists and reports show it.
    #[must_use]
    pub fn asks(mut self, question: impl Into<String>) -> Self {
        self.question = question.into();
        self
    }

    /// Declares a parameter, so that the body can [get](Lab::get) it and `--set` can change it.
    #[must_use]
    pub fn param<T>(mut self, param: Param<T>) -> Self {
        self.params.push(param.spec());
        self
    }

    /// Changes the default of a parameter that is already declared, as in `"accuracy=1e-5"`. Use it to adapt a chapter
    /// that someone else wrote. Unlike `--set`, it also changes the value that snapshots are made with.
    #[must_use]
    pub fn with_default(mut self, setting: &str) -> Self {
        match setting.parse().and_then(|setting| Setting::make_default(&setting, &mut self.params)) {
            Ok(()) => self,
            Err(error) => self.validate(move |_| Err(error.to_string())),
        }
    }

    /// Allows the chapter to have no gate, for results that have no closed form. The comparison with its snapshot then
    /// decides whether it passes.
    ///
    /// The chapter never passes without that comparison. A missing snapshot counts as drift (exit code 3). When nothing
    /// is compared, as in [`run`](Self::run) or with `--set`, the chapter is skipped. Any gates that it has must pass
    /// too.
    #[must_use]
    pub fn snapshot_only(mut self) -> Self {
        self.snapshot_only = true;
        self
    }

    /// Adds a check for parameter values that are each in range but invalid together. They are refused before anything
    /// runs (exit code 2). So are values whose check outlasts the chapter's [`timeout`](Self::timeout). The message should
    /// name the values and say how to fix them.
    #[must_use]
    pub fn validate(mut self, check: impl Fn(&Params) -> Result<(), String> + Send + Sync + 'static) -> Self {
        self.validators.push(Arc::new(check));
        self
    }

    /// Sets how long the chapter may run. The default is 60 seconds, and `--timeout` overrides both.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.timeout = Some(limit);
        self
    }

    /// Declares parameter values (`"dt=0.1"`) outside the method's range, and the gates that they must trip.
    #[must_use]
    pub fn param_fault(mut self, name: impl Into<String>, trips: &[&str], settings: &[&str]) -> Self {
        self.faults.push(Fault { name: name.into(), trips: owned(trips), settings: owned(settings), body: None });
        self
    }

    /// Returns the id, such as `ch10`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Runs the chapter in this process, with `settings` written as for `--set`. This is meant for unit tests: it
    /// writes no files and does not compare with a snapshot. To run a [case](Self::case), take it from
    /// [`cases`](Self::cases).
    ///
    /// # Errors
    /// If a setting is unknown, out of range or refused by [`validate`](Self::validate).
    pub fn run(&self, settings: &[&str]) -> Result<Outcome> {
        Ok(self.execute(Variant::Default, self.resolve_strictly(settings)?).uncompared())
    }

    /// Runs a named subject of a [`Contract`], in the same way as [`run`](Self::run).
    ///
    /// # Errors
    /// In the same cases as `run`, and if there is no such subject.
    pub fn run_subject(&self, subject: &str, settings: &[&str]) -> Result<Outcome> {
        let names = self.subjects.iter().map(|subject| subject.name.as_str());
        let variant = self.find_subject(subject).ok_or_else(|| Error::unknown("subject", subject, names))?;
        Ok(self.execute(variant, self.resolve_strictly(settings)?).uncompared())
    }

    pub(crate) fn find_subject(&self, name: &str) -> Option<Variant> {
        self.subjects.iter().position(|subject| subject.name == name).map(Variant::Subject)
    }

    /// Works like `resolve`, but refuses a setting that names no parameter of this chapter.
    pub(crate) fn resolve_strictly(&self, settings: &[impl AsRef<str>]) -> Result<Params> {
        let settings = settings.iter().map(|text| text.as_ref().parse()).collect::<Result<Vec<Setting>>>()?;
        Setting::check_names(&settings, self.params.iter())?;
        self.resolve(&settings)
    }

    /// Applies `settings` to the defaults and validates the result. Settings for unknown parameters are ignored.
    pub(crate) fn resolve(&self, settings: &[Setting]) -> Result<Params> {
        let params = self.resolve_unvalidated(settings)?;
        validate(&self.validators, &params).map_err(|why| self.refusal(&why))?;
        Ok(params)
    }

    /// Works like `resolve`, for settings that have been validated before.
    pub(crate) fn resolve_unvalidated(&self, settings: &[Setting]) -> Result<Params> {
        Params::resolve(&self.params, settings).map_err(|why| self.refusal(&why))
    }

    fn refusal(&self, why: &str) -> Error {
        Error::new(format!("{}: {why}", self.id))
    }

    /// Refuses parameters whose validation takes longer than `limit`. It runs on a thread, which is then left behind.
    #[cfg(feature = "cli")]
    pub(crate) fn limit_validation(&mut self, limit: Duration) {
        if self.validators.is_empty() {
            return;
        }
        let validators: Arc<[Validator]> = std::mem::take(&mut self.validators).into();
        self.validators.push(Arc::new(move |params| {
            let (validators, params, (send, verdict)) =
                (validators.clone(), params.clone(), std::sync::mpsc::channel());
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            let started = thread.spawn(move || send.send(validate(&validators, &params)));
            started.map_err(|error| format!("cannot start a thread to check its parameters: {error}"))?;
            verdict.recv_timeout(limit).unwrap_or_else(|_| {
                let seconds = limit.as_secs_f64();
                Err(format!(
                    "the check of its parameters timed out after {seconds} s; if it needs longer, raise --timeout"
                ))
            })
        }));
    }

    pub(crate) fn execute(&self, variant: Variant, params: Params) -> Outcome {
        let control = self.control.as_ref().unwrap_or(&self.body);
        let (body, subject) = match variant {
            Variant::Default => (&self.body, self.subjects.first()),
            Variant::Subject(index) => (&self.subjects[index].body, Some(&self.subjects[index])),
            Variant::Control => (control, None),
            Variant::Fault(index) => (self.faults[index].body.as_ref().unwrap_or(control), None),
        };
        let known = self.known_failures.iter().filter(|known| subject.is_some_and(|s| s.name == known.subject));
        let at_defaults = self.params.iter().all(|spec| params.values.get(&spec.name) == Some(&spec.default));
        let mut lab = Lab::new(params);
        if let Some(precision) = self.precision.filter(|_| lab.params.jitter_seed != 0) {
            lab.jitter_params(&self.params, precision);
        }
        lab.notes.snapshot_only = self.snapshot_only;
        if let Err(panic) = lab::catch(|| body(&mut lab)) {
            lab.fail(panic);
        }
        lab.skip_if_unsupported();
        if subject.is_some() {
            lab.excuse(known, at_defaults);
        }
        lab.finish()
    }
}

impl fmt::Debug for Chapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chapter").field("id", &self.id).field("name", &self.name).finish_non_exhaustive()
    }
}

fn validate(validators: &[Validator], params: &Params) -> Result<(), String> {
    validators.iter().try_for_each(|check| lab::catch(|| check(params)).and_then(|verdict| verdict))
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.to_owned()).collect()
}

/// Returns whether `name` is safe as a file name, a command-line word and a test name, on every platform.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    (1..=100).contains(&name.len()) && name.chars().all(plain) && !name.starts_with('-')
}
