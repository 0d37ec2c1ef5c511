//! One form of a subject, as a gate sees it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;

use super::op::{Decline, Name, Op, Promise, Reply, Setting, short};
use super::precision::Precision;
use super::subject::Subject;
use super::value::{Conventions, Value, round};

/// A part of a witness. It is put into words only if its case fails, or turns out to be the worst.
pub(super) type Note = Box<dyn FnOnce() -> Witness>;

/// The calls of one case, in words.
pub(super) struct Witness {
    pub words: String,
    /// Whether some argument was huge or tiny.
    pub is_extreme: bool,
}

impl Witness {
    /// Joins `notes`, and the message of an error if there was one.
    pub(super) fn new(notes: Vec<Note>, trouble: Option<String>) -> Self {
        let (mut parts, mut is_extreme) = (Vec::new(), false);
        for part in notes.into_iter().map(|note| note()) {
            parts.push(part.words);
            is_extreme |= part.is_extreme;
        }
        parts.extend(trouble.map(|message| format!("error: {message}")));
        Self { words: parts.join("; "), is_extreme }
    }
}

/// An operation, and the conventions among its arguments.
type Convention = (Name, Conventions);

/// One form of a subject, during one gate. It records the calls that make a case's witness.
pub(crate) struct Form<'a> {
    pub(super) subject: &'a Subject,
    last_called: Cell<Option<Name>>,
    notes: RefCell<Vec<Note>>,
    /// Whether each convention so far was supported.
    supported: RefCell<Vec<(Convention, bool)>>,
    /// The promises that have been read so far. Many gates ask for one in each case.
    promises: RefCell<Vec<(Name, Box<dyn Any>)>>,
}

impl<'a> Form<'a> {
    pub(super) fn new(subject: &'a Subject) -> Self {
        Self {
            subject,
            last_called: Cell::new(None),
            notes: RefCell::default(),
            supported: RefCell::default(),
            promises: RefCell::default(),
        }
    }

    /// Calls an operation, and puts the call and its result into the witness.
    pub(crate) fn call<A, R>(&self, op: Op<A, R>, arguments: A) -> Reply<R>
    where
        A: Value<Single: Debug> + Clone + Debug,
        R: Value<Single: Debug> + Clone + Debug,
    {
        self.require(op)?;
        let reply = self.call_quietly(op, arguments.clone());
        let result = reply.clone();
        self.notes.borrow_mut().push(Box::new(move || {
            let result = if let Ok(result) = result { Some(spell(result)) } else { None };
            Witness {
                is_extreme: arguments.extent().is_extreme(),
                words: call_in_words(op.name, spell(arguments), result),
            }
        }));
        reply
    }

    /// Calls an operation, and leaves the witness to a [`note`](Self::note). This is for long chains of calls.
    pub(crate) fn call_quietly<A: Value, R: Value>(&self, op: Op<A, R>, arguments: A) -> Reply<R> {
        let mut convention = Conventions::default();
        arguments.convention(&mut convention);
        let reply = self.subject.call(op, round(arguments));
        self.check_support((op.name, convention), !matches!(reply, Err(Decline::Unsupported)))?;
        reply
    }

    /// Refuses a subject that supports a convention for some inputs only.
    fn check_support(&self, convention: Convention, is_supported: bool) -> Reply<()> {
        self.last_called.set(Some(convention.0));
        let mut supported = self.supported.borrow_mut();
        // The cases of one convention mostly come together.
        match supported.iter().rfind(|(seen, _)| *seen == convention) {
            None => supported.push((convention, is_supported)),
            Some((_, before)) if *before == is_supported => {}
            Some(_) => {
                let why = "it answers some inputs and calls others of the same convention unsupported";
                return Err(Decline::Error(why.into()));
            }
        }
        Ok(())
    }

    /// Adds words to the witness of the current case, such as the answer that was expected.
    pub(crate) fn note(&self, words: impl FnOnce() -> String + 'static) {
        self.notes.borrow_mut().push(Box::new(|| Witness { words: words(), is_extreme: false }));
    }

    pub(crate) fn has<A, R>(&self, op: Op<A, R>) -> bool {
        self.subject.has(op.name)
    }

    /// Declines unless this form has `op`. Call it before costly work that would be wasted.
    pub(crate) fn require<A, R>(&self, op: Op<A, R>) -> Reply<()> {
        if self.has(op) { Ok(()) } else { Err(Decline::Unsupported) }
    }

    /// Returns what this form promises, or what is assumed of a subject that does not say.
    pub(crate) fn promised<T: Setting + Clone + 'static>(&self, Promise { name, assumed }: Promise<T>) -> T {
        let mut promises = self.promises.borrow_mut();
        if let Some(value) = promises.iter().find(|(seen, _)| *seen == name).and_then(|(_, value)| value.downcast_ref())
        {
            return T::clone(value);
        }
        let value = match self.subject.promises.get(&name) {
            Some(text) => T::from_text(text).unwrap_or_else(|why| panic!("the promise `{name:?}`: {why}")),
            None => assumed(),
        };
        promises.push((name, Box::new(value.clone())));
        value
    }

    /// Returns the operation that was called last, which a failure is listed under.
    pub(super) fn last_called(&self) -> Option<Name> {
        self.last_called.get()
    }

    /// Returns the operations that have given an answer.
    pub(super) fn answered(&self) -> Vec<Name> {
        self.supported.borrow().iter().filter(|(_, is_supported)| *is_supported).map(|((name, _), _)| *name).collect()
    }

    pub(super) fn take_notes(&self) -> Vec<Note> {
        self.notes.take()
    }

    pub(super) fn drop_notes(&self) {
        self.notes.borrow_mut().clear();
    }
}

/// Formats a call, such as `angle([1.0, 0.0], [0.0, 1.0]) = 1.5707964`.
pub(super) fn call_in_words(name: Name, arguments: String, result: Option<String>) -> String {
    let arguments = if arguments.starts_with('(') { arguments } else { format!("({arguments})") };
    let result = result.map_or(String::new(), |result| format!(" = {result}"));
    format!("{}{arguments}{result}", short(name.text))
}

/// Returns a value as one would type it for the subject.
pub(crate) fn spell<T: Value<Single: Debug> + Debug>(value: T) -> String {
    match Precision::current() {
        Precision::F32 => format!("{:?}", value.narrow()),
        Precision::F64 => format!("{value:?}"),
    }
}
