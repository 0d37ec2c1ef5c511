//! What makes a contract, and how it becomes a [`Contract`] of the harness.

use driftlab::{Contract, KnownFailure, Lab};

use super::bench::Bench;
use super::declare::{Entry, Kind};
use super::op::{Name, short};
use super::program;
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
    /// A subject that passes every gate. The faults are edits of it.
    pub sound: fn() -> Subject,
    pub faults: fn(Faults) -> Faults,
}

impl Definition {
    /// Returns the question, the gates and the faults, with no subject and no parameter yet.
    pub(crate) fn contract(&'static self) -> Contract<Subject> {
        let body = |lab: &mut Lab, subject: &Subject| self.judge(lab, subject);
        let mut contract =
            Contract::new(self.id, self.name, body).asks(self.question).reference((self.sound)().showcase());
        for Fault { name, trips, cause } in (self.faults)(Faults::default()).list {
            let trips: Vec<_> = trips.iter().map(String::as_str).collect();
            contract = match cause {
                Cause::Edit(edit) => contract.fault(name, &trips, move |sound| edit(sound.clone())),
                Cause::Settings(settings) => contract.param_fault(name, &trips, settings),
            };
        }
        contract.programs(
            || program::interface(self.entries, self.conventions, &(self.sound)()),
            |program| program::connect(self.entries, program),
        )
    }

    fn judge(&self, lab: &mut Lab, subject: &Subject) {
        let operations = self.entries.iter().filter(|entry| matches!(entry.kind, Kind::Operation { .. }));
        let names: Vec<_> = operations.map(|entry| Name::new(entry.name)).collect();
        if !names.iter().any(|&name| subject.has(name) || subject.forms.iter().any(|(_, form)| form.has(name))) {
            return lab.skip(format!("the subject has no operation of `{}`", self.name));
        }
        let borrowed: Vec<_> =
            names.into_iter().filter(|&name| subject.has_borrowed(name)).map(|name| short(name.text)).collect();
        if !borrowed.is_empty() {
            lab.note(format!("glam, with driftlab-math for what glam lacks: {}", borrowed.join(", ")));
        }
        subject.precision.during(|| (self.run)(&mut Bench::new(lab, subject)));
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
