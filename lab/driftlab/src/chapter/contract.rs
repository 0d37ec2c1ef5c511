//! A chapter whose body receives the code under test as an argument.

use std::sync::Arc;
use std::time::Duration;

use super::{Body, Chapter, Completion, Fault, KnownFailure, Lab, Param, Params, Subject, owned};

type Edit<S> = Arc<dyn Fn(&S) -> S + Send + Sync>;
type ContractBody<S> = Arc<dyn Fn(&mut Lab, &S) + Send + Sync>;

/// A chapter whose body receives the code under test as an argument. That code is its *subject*, of type `S`.
///
/// Any number of subjects go through the same gates, and faults prove that those gates can fail. A gate that the
/// body does not check for some subject is "unsupported" on that subject's scorecard.
///
/// ```
/// use driftlab::{Chapter, Contract, Lab, Scale};
///
/// type Lerp = fn(f32, f32, f32) -> f32;
///
/// fn run(lab: &mut Lab, lerp: &Lerp) {
///     let end = lab.metric("far_end", lerp(1e8, 1.0, 1.0), Scale::new(""));
///     lab.check("exact_end", end.equals(1.0));
/// }
///
/// let chapter: Chapter = Contract::new("lerp", "lerp", run)
///     .subject("weighted", |a, b, t| a * (1.0 - t) + b * t)
///     .fault("adds a share of the difference", &["exact_end"], |_| |a, b, t| a + (b - a) * t)
///     .into();
/// assert!(chapter.run(&[])?.passed());
/// # Ok::<(), driftlab::Error>(())
/// ```
pub struct Contract<S> {
    pub(super) chapter: Chapter,
    pub(super) body: ContractBody<S>,
    subjects: Vec<(String, Arc<S>)>,
    reference: Option<Arc<S>>,
    supplement: Option<Edit<S>>,
    /// The edit that each fault makes, with the fault's index in the chapter.
    edits: Vec<(usize, Edit<S>)>,
}

impl<S: Send + Sync + 'static> Contract<S> {
    /// Creates a contract with no subject yet. `id` and `name` are the same as in [`Chapter::new`].
    pub fn new<R: Completion>(
        id: impl Into<String>,
        name: impl Into<String>,
        body: impl Fn(&mut Lab, &S) -> R + Send + Sync + 'static,
    ) -> Self {
        Self {
            chapter: Chapter::new(id, name, |lab| lab.fail("the contract has no subject; add one with `.subject(..)`")),
            body: Arc::new(move |lab, subject| body(lab, subject).report(lab)),
            subjects: Vec::new(),
            reference: None,
            supplement: None,
            edits: Vec::new(),
        }
    }

    /// Adds code under test. The first subject is the default. Use `--subject` or `scorecard` to run the others.
    #[must_use]
    pub fn subject(mut self, name: impl Into<String>, subject: S) -> Self {
        self.subjects.push((name.into(), Arc::new(subject)));
        self
    }

    /// Adds what the first subject lacks, in a run that names no subject. A scorecard tests the subject without these
    /// additions.
    #[must_use]
    pub fn supplement(mut self, fill: impl Fn(&S) -> S + Send + Sync + 'static) -> Self {
        self.supplement = Some(Arc::new(fill));
        self
    }

    /// Sets the correct subject that faults are made from and compared with. Without it, the default subject is used.
    #[must_use]
    pub fn reference(mut self, sound: S) -> Self {
        self.reference = Some(Arc::new(sound));
        self
    }

    /// Declares a plausible mistake, as an edit of the [correct subject](Self::reference), and the gates that it must
    /// trip. The fault counts only if those gates pass before the edit and fail after it, without a panic.
    #[must_use]
    pub fn fault(
        mut self,
        name: impl Into<String>,
        trips: &[&str],
        edit: impl Fn(&S) -> S + Send + Sync + 'static,
    ) -> Self {
        self.edits.push((self.chapter.faults.len(), Arc::new(edit)));
        self.chapter.faults.push(Fault { name: name.into(), trips: owned(trips), settings: Vec::new(), body: None });
        self
    }

    /// Declares that one form of a subject fails a gate, with a limit on the error. The failure is reported, but does
    /// not fail the run.
    #[must_use]
    pub fn known(mut self, failure: KnownFailure) -> Self {
        self.chapter.known_failures.push(failure);
        self
    }

    /// See [`Chapter::asks`].
    #[must_use]
    pub fn asks(self, question: impl Into<String>) -> Self {
        Self { chapter: self.chapter.asks(question), ..self }
    }

    /// See [`Chapter::param`].
    #[must_use]
    pub fn param<T>(self, param: Param<T>) -> Self {
        Self { chapter: self.chapter.param(param), ..self }
    }

    /// See [`Chapter::with_default`].
    #[must_use]
    pub fn with_default(self, setting: &str) -> Self {
        Self { chapter: self.chapter.with_default(setting), ..self }
    }

    /// See [`Chapter::validate`].
    #[must_use]
    pub fn validate(self, check: impl Fn(&Params) -> Result<(), String> + Send + Sync + 'static) -> Self {
        Self { chapter: self.chapter.validate(check), ..self }
    }

    /// See [`Chapter::timeout`].
    #[must_use]
    pub fn timeout(self, limit: Duration) -> Self {
        Self { chapter: self.chapter.timeout(limit), ..self }
    }

    /// See [`Chapter::param_fault`].
    #[must_use]
    pub fn param_fault(self, name: impl Into<String>, trips: &[&str], settings: &[&str]) -> Self {
        Self { chapter: self.chapter.param_fault(name, trips, settings), ..self }
    }
}

impl<S: Send + Sync + 'static> From<Contract<S>> for Chapter {
    fn from(contract: Contract<S>) -> Self {
        let Contract { mut chapter, body, subjects, reference, supplement, edits } = contract;
        // Edits are made when the body runs, so that listing chapters stays cheap and cannot panic.
        let bind = |subject: &Arc<S>, edits: Vec<Edit<S>>| -> Body {
            let (body, subject) = (body.clone(), subject.clone());
            Arc::new(move |lab| {
                let edited: Arc<S> = edits.iter().fold(subject.clone(), |s, edit| Arc::new(edit(&s)));
                body(lab, &edited);
            })
        };
        let default = subjects.first().map(|(_, first)| (first, Vec::from_iter(supplement)));
        if let Some((first, fill)) = &default {
            chapter.body = bind(first, fill.clone());
        }
        if let Some((sound, fill)) = reference.as_ref().map(|sound| (sound, Vec::new())).or(default) {
            chapter.control = Some(bind(sound, fill.clone()));
            for (index, edit) in edits {
                chapter.faults[index].body = Some(bind(sound, fill.iter().cloned().chain([edit]).collect()));
            }
        }
        chapter.subjects =
            subjects.iter().map(|(name, subject)| Subject::new(name, bind(subject, Vec::new()))).collect();
        chapter
    }
}

impl<S> std::fmt::Debug for Contract<S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Contract").field(&self.chapter).finish()
    }
}
