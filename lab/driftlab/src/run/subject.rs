//! A subject in any language: a program that is started once for each chapter.

use std::process::Stdio;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::conversation::Conversation;
use super::program::{self, StartError};
use crate::chapter::{Chapter, Lab, ProgramSubject, Programs, Variant};

/// How much longer than its program a worker may run. The worker must be the first to see a timeout, because only
/// it knows the request.
const REPORTING_TIME: Duration = Duration::from_secs(5);

impl ProgramSubject {
    /// Adds this program as a subject of `chapter`, if the chapter takes programs. Its greeting may name the operations
    /// of any of `contracts`.
    pub(super) fn join(self, chapter: &mut Chapter, contracts: &[Programs]) -> Option<Variant> {
        let (subject, contract, contracts) = (self.clone(), chapter.programs.clone()?, contracts.to_vec());
        Some(chapter.add_program(self, Arc::new(move |lab| subject.run(lab, &contract, &contracts))))
    }

    pub(super) fn worker_limit(&self) -> Duration {
        self.timeout + REPORTING_TIME
    }

    fn run(&self, lab: &mut Lab, contract: &Programs, contracts: &[Programs]) {
        let Self { name, program, .. } = self;
        let started = program::start(program, &self.folder, &self.env, |command| {
            command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        let mut conversation = match started {
            Ok(process) => Conversation::new(process, self.timeout),
            Err(StartError::Broken(why)) => return lab.fail(why),
            Err(StartError::NotInstalled) if self.optional => return lab.skip(format!("`{program}` is not installed")),
            Err(StartError::NotInstalled) => return lab.fail(program::not_installed(program, "subject")),
        };
        let greeting = conversation.greeting();
        let conversation = Arc::new(Mutex::new(conversation));
        let shared = conversation.clone();
        let exchange = move |request: &str| shared.lock().expect("an exchange cannot panic").ask(request);
        let interfaces: Vec<_> = contracts.iter().map(|each| (each.name.clone(), (each.interface)())).collect();
        if let Err(why) = greeting.and_then(|greeting| contract.run(lab, &greeting, &interfaces, Box::new(exchange))) {
            lab.fail(format!("the subject `{name}`: {why}"));
        }
        lab.skip_if_unsupported();
        if lab.notes.skipped.is_some() && !self.known.is_empty() {
            lab.fail(format!(
                "the subject `{name}` has known failures here, but no gate of `{}` was checked; give it those \
                 operations again, or remove the known failures",
                contract.name
            ));
        }
        let (failure, output) = conversation.lock().expect("an exchange cannot panic").finish();
        if let Some(why) = failure.filter(|_| lab.notes.problems.is_empty()) {
            lab.fail(format!("the subject `{name}`: {why}; it must exit with code 0 when its input ends"));
        }
        lab.notes.output = output;
    }
}

/// Returns the program support of each chapter that takes programs as subjects.
pub(super) fn contracts<'a>(chapters: impl IntoIterator<Item = &'a Chapter>) -> Vec<Programs> {
    chapters.into_iter().filter_map(|chapter| chapter.programs.clone()).collect()
}
