//! A contract's body, run on a program that speaks the line protocol.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use indexmap::IndexMap;

use super::{Body, Chapter, Contract, KnownFailure, Lab, Outcome, Subject, Variant, lab};
use crate::error::{Error, Result};
use crate::protocol::{Exchange, Greeting, Interface, Program};

type ProgramBody = Arc<dyn Fn(&mut Lab, &Program) -> Result<(), String> + Send + Sync>;

/// How a contract takes programs as subjects.
#[derive(Clone)]
pub(crate) struct Programs {
    /// The name that the contract's operations start with.
    pub name: String,
    pub interface: Arc<dyn Fn() -> Interface + Send + Sync>,
    /// Makes the subject and runs the body. It fails if the contract cannot use the greeting.
    pub body: ProgramBody,
}

/// A subject from `lab.toml`, for one chapter. It holds everything needed to run the program, because a worker does not
/// read that file.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ProgramSubject {
    pub name: String,
    pub program: String,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    pub env: IndexMap<String, String>,
    pub optional: bool,
    pub timeout: Duration,
    pub known: Vec<KnownFailure>,
}

impl Programs {
    /// Runs the body on a program whose first line was `greeting`. `interfaces` holds the interface of every contract.
    pub(crate) fn run(
        &self,
        lab: &mut Lab,
        greeting: &str,
        interfaces: &[(String, Interface)],
        exchange: Exchange,
    ) -> Result<(), String> {
        let program = Program::new(&self.name, Greeting::parse(greeting, interfaces)?, exchange);
        if !program.takes_part() {
            lab.skip(format!("the subject has no operation of `{}`", self.name));
            return Ok(());
        }
        let result = lab::catch(|| (self.body)(lab, &program));
        match (program.failure(), result) {
            (Some(failure), _) => return Err(failure),
            (None, Err(panic)) => lab.fail(panic),
            (None, Ok(connected)) => connected?,
        }
        let declined = program.never_answered().join(", ");
        if !declined.is_empty() && lab.notes.problems.is_empty() {
            return Err(format!(
                "its greeting lists {declined}, but every answer was `unsupported`; answer, or leave out what it lacks"
            ));
        }
        Ok(())
    }
}

impl<S: Send + Sync + 'static> Contract<S> {
    /// Lets a program in any language be a subject, through the [line protocol](crate::protocol) and
    /// `[subjects.NAME]` in `lab.toml`.
    ///
    /// `interface` lists what the contract can ask for. `connect` makes the subject from a program that has at least
    /// one of those operations, or says what is wrong with its greeting.
    #[must_use]
    pub fn programs(
        mut self,
        interface: impl Fn() -> Interface + Send + Sync + 'static,
        connect: impl Fn(&Program) -> Result<S, String> + Send + Sync + 'static,
    ) -> Self {
        let body = self.body.clone();
        self.chapter.programs = Some(Programs {
            name: self.chapter.name.clone(),
            interface: Arc::new(interface),
            body: Arc::new(move |lab, program| connect(program).map(|subject| body(lab, &subject))),
        });
        self
    }
}

impl Chapter {
    /// Works like [`run`](Self::run), but on a simulated [program](crate::protocol) that prints `greeting` and then
    /// replies to each request by calling `answer`. Use it to test a contract's side of the protocol without starting a
    /// process.
    ///
    /// # Errors
    /// If the chapter does not [take programs](super::Contract::programs).
    pub fn run_program(&self, greeting: &str, answer: impl FnMut(&str) -> String + Send + 'static) -> Result<Outcome> {
        let refuse = || Error::new(format!("{} takes no program as a subject; see `Contract::programs`", self.id));
        let programs = self.programs.clone().ok_or_else(refuse)?;
        let (greeting, answer) = (greeting.to_owned(), Arc::new(Mutex::new(answer)));
        let body = move |lab: &mut Lab| {
            let answer = answer.clone();
            let exchange = move |request: &str| Ok(answer.lock().expect("a panic ends the chapter")(request));
            let interfaces = [(programs.name.clone(), (programs.interface)())];
            if let Err(why) = programs.run(lab, &greeting, &interfaces, Box::new(exchange)) {
                lab.fail(why);
            }
        };
        let subject = Subject::new("", Arc::new(body));
        Ok(Self { subjects: vec![subject], ..self.clone() }.execute(Variant::Subject(0), self.resolve(&[])?))
    }

    /// Adds a subject whose `body` starts `program`. If the contract had no subject, this one becomes the default.
    pub(crate) fn add_program(&mut self, program: ProgramSubject, body: Body) -> Variant {
        if self.subjects.is_empty() {
            self.body = body.clone();
        }
        self.known_failures.extend(program.known.iter().cloned());
        self.subjects.push(Subject { name: program.name.clone(), body, program: Some(program) });
        Variant::Subject(self.subjects.len() - 1)
    }

    /// Returns the program that `variant` runs on, if its subject is a program.
    pub(crate) fn program(&self, variant: Variant) -> Option<&ProgramSubject> {
        match variant {
            Variant::Default => self.subjects.first()?.program.as_ref(),
            Variant::Subject(index) => self.subjects[index].program.as_ref(),
            Variant::Control | Variant::Fault(_) => None,
        }
    }
}
