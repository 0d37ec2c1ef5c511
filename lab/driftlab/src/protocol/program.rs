//! A running program, as one contract sees it.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::{IndexMap, IndexSet};

use super::words::parse_flag;
use super::{Greeting, Precision, WordReader, WordWriter, excerpt};

/// Sends a request and returns the answer, or says why there is none.
pub(crate) type Exchange = Box<dyn FnMut(&str) -> Result<String, String> + Send>;

/// What a program answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer<T> {
    /// A result.
    Value(T),
    /// `none`: there is no result, as when a ray misses or the program refuses the input. The contract decides whether
    /// the operation allows that.
    None,
    /// `unsupported`: the program lacks the convention that was asked for, so its gates are not checked.
    Unsupported,
    /// `error MESSAGE`: the gate must fail, with the input as its witness.
    Error(String),
}

/// A program that has sent its greeting, seen in one of its [forms](Self::forms). Clones talk to the same process.
///
/// Operations and promises are named without their chapter.
#[derive(Clone)]
pub struct Program {
    greeting: Arc<Greeting>,
    connection: Arc<Mutex<Connection>>,
    /// The chapter's name and a dot.
    prefix: String,
    form: String,
    precision: Precision,
}

struct Connection {
    exchange: Exchange,
    failure: Option<String>,
    /// For each operation that was asked for, whether every answer was `unsupported`.
    declined: IndexMap<String, bool>,
}

impl Program {
    pub(crate) fn new(chapter: &str, greeting: Greeting, exchange: Exchange) -> Self {
        let connection = Arc::new(Mutex::new(Connection { exchange, failure: None, declined: IndexMap::new() }));
        let prefix = format!("{chapter}.");
        Self {
            precision: greeting.precision(&prefix),
            greeting: Arc::new(greeting),
            connection,
            prefix,
            form: String::new(),
        }
    }

    /// Returns the floating-point type that the program computes in for this chapter.
    pub fn precision(&self) -> Precision {
        self.precision
    }

    /// Returns the other forms in which the program has operations of this chapter, each with its name. The greeting
    /// lists such an operation as `CHAPTER.OPERATION@FORM`. The list is empty unless `self` is the plain form.
    pub fn forms(&self) -> Vec<(String, Self)> {
        let names: IndexSet<_> = self.listed_forms().filter(|form| !form.is_empty() && self.form.is_empty()).collect();
        names.into_iter().map(|form| (form.clone(), Self { form: form.clone(), ..self.clone() })).collect()
    }

    /// Returns whether this form has the operation.
    pub fn has(&self, operation: &str) -> bool {
        self.greeting.operations.contains(&(format!("{}{operation}", self.prefix), self.form.clone()))
    }

    /// Returns the value of a promise in the greeting. A value for this form overrides one for the whole program.
    pub fn promise(&self, name: &str) -> Option<&str> {
        let given = |form: &str| self.greeting.promises.get(&(format!("{}{name}", self.prefix), form.to_owned()));
        given(&self.form).or_else(|| given("")).map(String::as_str)
    }

    /// Returns the value of a promise that must be `true` or `false`, or `None` if the greeting does not mention it.
    ///
    /// # Errors
    /// If the greeting gives it another value.
    pub fn flag(&self, name: &str) -> Result<Option<bool>, String> {
        let wrong = |value| format!("its greeting has `{}{name}={value}`; write true or false", self.prefix);
        self.promise(name).map(|value| parse_flag(value).ok_or_else(|| wrong(value))).transpose()
    }

    /// Returns the line that [`ask`](Self::ask) sends. It makes a good witness, as a user can type it into the program.
    pub fn request(&self, operation: &str, arguments: &WordWriter) -> String {
        let at = if self.form.is_empty() { "" } else { "@" };
        format!("{}{operation}{at}{} {arguments}", self.prefix, self.form).trim_end().to_owned()
    }

    /// Sends one request. If the answer is a result, `read` must consume all of its words.
    ///
    /// This does not return if the program hangs, exits, prints too much or gives an answer that cannot be read. It
    /// then unwinds out of the chapter's body, and the chapter fails with a message that shows the request.
    pub fn ask<T>(
        &self,
        operation: &str,
        arguments: &WordWriter,
        read: impl FnOnce(&mut WordReader) -> Result<T, String>,
    ) -> Answer<T> {
        let request = self.request(operation, arguments);
        let mut connection = self.connection();
        if connection.failure.is_none() {
            match (connection.exchange)(&request).and_then(|line| self.understand(&line, read)) {
                Ok(answer) => {
                    let name = request.split(' ').next().unwrap_or_default().to_owned();
                    *connection.declined.entry(name).or_insert(true) &= matches!(answer, Answer::Unsupported);
                    return answer;
                }
                Err(why) => connection.failure = Some(format!("{why}\nrequest: {}", excerpt(&request))),
            }
        }
        drop(connection);
        // Unlike a panic, this prints nothing.
        std::panic::resume_unwind(Box::new(()))
    }

    fn understand<T>(
        &self,
        line: &str,
        read: impl FnOnce(&mut WordReader) -> Result<T, String>,
    ) -> Result<Answer<T>, String> {
        let line = line.trim();
        match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            ("none", "") => Ok(Answer::None),
            ("unsupported", "") => Ok(Answer::Unsupported),
            ("error", message) => Ok(Answer::Error(excerpt(message.trim()))),
            _ => {
                let mut words = WordReader::new(line, self.precision());
                read(&mut words).and_then(|value| words.finish().map(|()| Answer::Value(value))).map_err(|why| {
                    format!(
                        "its answer cannot be read: {why}; `operations` shows the right form\nanswer: {}",
                        excerpt(line)
                    )
                })
            }
        }
    }

    /// Returns whether the program has any operation of this chapter, in any form.
    pub(crate) fn takes_part(&self) -> bool {
        self.listed_forms().next().is_some()
    }

    /// Returns why the program can no longer be used, if a request has failed.
    pub(crate) fn failure(&self) -> Option<String> {
        self.connection().failure.clone()
    }

    /// Returns the operations that the greeting lists, but that answered `unsupported` to every request.
    pub(crate) fn never_answered(&self) -> Vec<String> {
        let connection = self.connection();
        connection.declined.iter().filter(|(_, always)| **always).map(|(name, _)| name.clone()).collect()
    }

    fn listed_forms(&self) -> impl Iterator<Item = &String> {
        self.greeting.operations.iter().filter(|(name, _)| name.starts_with(&self.prefix)).map(|(_, form)| form)
    }

    fn connection(&self) -> MutexGuard<'_, Connection> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("greeting", &self.greeting).field("form", &self.form).finish_non_exhaustive()
    }
}
