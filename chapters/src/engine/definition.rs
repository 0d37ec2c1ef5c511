//! What makes a contract, and how it becomes a [`Contract`] of the harness.

use std::sync::LazyLock;

use driftlab::{Contract, KnownFailure, Lab};

use super::bench::Bench;
use super::declare::{Entry, Kind};
use super::op::{Name, short};
use super::program;
use super::special::{self, Signatures};
use super::subject::Subject;

/// All parts of a contract except its parameters.
pub(crate) struct Definition {
    pub id: &'static str,
    pub name: &'static str,
    pub question: &'static str,
    /// What holds for all of its operations, such as the order of a quaternion's components.
    pub conventions: &'static str,
    pub entries: &'static [Entry],
    pub run: fn(&mut Bench),
    /// Gives the types of each operation's arguments, from which its special inputs are made.
    pub signatures: fn(&mut Signatures),
    /// A subject that passes every gate. The faults are edits of it, and it has the right answers to special inputs.
    pub sound: LazyLock<Subject>,
    pub faults: fn(Faults) -> Faults,
}

impl Definition {
    /// Returns the question, the gates and the faults, with no subject and no parameter yet.
    pub(crate) fn contract(&'static self) -> Contract<Subject> {
        let body = |lab: &mut Lab, subject: &Subject| self.judge(lab, subject);
        let mut contract =
            Contract::new(self.id, self.name, body).asks(self.question).reference(self.sound.clone().showcase());
        for Fault { name, trips, cause } in (self.faults)(Faults::default()).list {
            let trips: Vec<_> = trips.iter().map(String::as_str).collect();
            contract = match cause {
                Cause::Edit(edit) => contract.fault(name, &trips, move |sound| edit(sound.clone())),
                Cause::Settings(settings) => contract.param_fault(name, &trips, settings),
            };
        }
        let stale = |sound: &Subject| {
            let mut subject = sound.clone();
            subject.is_stale = true;
            subject
        };
        contract.fault("answers each special input as it did the one before", &[], stale).programs(
            || program::interface(self.entries, self.conventions, &self.sound),
            |program| program::connect(self.entries, program),
        )
    }

    fn judge(&self, lab: &mut Lab, subject: &Subject) -> Result<(), String> {
        let operations = self.entries.iter().filter(|entry| matches!(entry.kind, Kind::Operation { .. }));
        let names: Vec<_> = operations.map(|entry| Name::new(entry.name)).collect();
        if !names.iter().any(|&name| subject.has(name) || subject.forms.iter().any(|(_, form)| form.has(name))) {
            lab.skip(format!("the subject has no operation of `{}`", self.name));
            return Ok(());
        }
        let borrowed: Vec<_> =
            names.iter().filter(|&&name| subject.has_borrowed(name)).map(|name| short(name.text)).collect();
        if !borrowed.is_empty() {
            lab.note(format!("glam, with driftlab-math for what glam lacks: {}", borrowed.join(", ")));
        }
        if subject.showcase {
            lab.keep_brief();
        }
        let mut bench = Bench::new(lab, subject);
        subject.precision.during(|| {
            (self.run)(&mut bench);
            if !subject.is_oracle {
                let mut signatures = Signatures::default();
                (self.signatures)(&mut signatures);
                special::measure(&mut bench, &signatures, &self.sound);
            }
        });
        let unanswered = bench.unanswered(&names);
        if unanswered.is_empty() {
            return Ok(());
        }
        Err(format!(
            "the subject lists {}, but never answered; answer, or leave out what it lacks",
            unanswered.join(", ")
        ))
    }

    /// Adds the sound subject, where that is `driftlab-math`.
    pub(crate) fn on_own_code(&self, contract: Contract<Subject>) -> Contract<Subject> {
        let mut subject = self.sound.clone().showcase();
        subject.is_oracle = true;
        contract.subject("driftlab-math", subject)
    }
}

/// The plausible mistakes that prove that a contract's gates can fail.
#[derive(Default)]
pub(crate) struct Faults {
    list: Vec<Fault>,
}

struct Fault {
    name: &'static str,
    trips: Vec<String>,
    cause: Cause,
}

enum Cause {
    Edit(Box<dyn Fn(Subject) -> Subject + Send + Sync>),
    Settings(&'static [&'static str]),
}

impl Faults {
    /// Declares a mistake, as an edit of the sound subject, and the gates that it must trip.
    pub(crate) fn fault(
        self,
        name: &'static str,
        trips: &[&str],
        edit: impl Fn(Subject) -> Subject + Send + Sync + 'static,
    ) -> Self {
        self.add(name, trips, Cause::Edit(Box::new(edit)))
    }

    /// Works like [`fault`](Self::fault), for the gates named by each of `stems` with each of `suffixes`.
    pub(crate) fn fault_of_each(
        self,
        name: &'static str,
        stems: &[impl AsRef<str>],
        suffixes: &[&str],
        edit: fn(Subject) -> Subject,
    ) -> Self {
        let gates: Vec<_> = stems
            .iter()
            .flat_map(|stem| suffixes.iter().map(move |suffix| format!("{}{suffix}", stem.as_ref())))
            .collect();
        self.fault(name, &gates.iter().map(String::as_str).collect::<Vec<_>>(), edit)
    }

    /// Declares parameter values that are outside the method's range, and the gates that they must trip.
    pub(crate) fn param_fault(self, name: &'static str, trips: &[&str], settings: &'static [&'static str]) -> Self {
        self.add(name, trips, Cause::Settings(settings))
    }

    /// Adds the faults that `declare` declares.
    pub(crate) fn with(self, declare: impl FnOnce(Self) -> Self) -> Self {
        declare(self)
    }

    fn add(mut self, name: &'static str, trips: &[&str], cause: Cause) -> Self {
        let trips = trips.iter().map(|&gate| gate.to_owned()).collect();
        self.list.push(Fault { name, trips, cause });
        self
    }
}

/// Gates that a bundled subject is known to fail.
pub(crate) struct Known {
    pub gates: &'static [&'static str],
    /// The forms that fail. The plain one has no name.
    pub forms: &'static [&'static str],
    /// The error stays under this. It is infinite only where the failure is itself a NaN or an infinity.
    pub below: f64,
    pub why: &'static str,
}

impl Known {
    /// Returns a failure of the plain form.
    pub(crate) const fn new(gates: &'static [&'static str], below: f64, why: &'static str) -> Self {
        Self { gates, forms: &[""], below, why }
    }

    pub(crate) const fn forms(self, forms: &'static [&'static str]) -> Self {
        Self { forms, ..self }
    }
}

/// Adds the subject that `make` returns, with its known failures.
pub(crate) fn bundle(
    contract: Contract<Subject>,
    name: &str,
    make: fn() -> Subject,
    failures: &[Known],
) -> Contract<Subject> {
    let mut contract = contract.subject(name, make().showcase());
    for known in failures {
        for (gate, form) in known.gates.iter().flat_map(|gate| known.forms.iter().map(move |form| (gate, form))) {
            contract = contract.known(KnownFailure::new(name, *gate, known.why, known.below).form(*form));
        }
    }
    contract
}
