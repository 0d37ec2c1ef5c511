//! The named, typed things that a subject can give: operations and promises.

use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;

use driftlab::protocol::{Precision, WordReader};
use xxhash_rust::const_xxh64;

use super::value::{Named, Value};

/// Why a subject gives no result. A miss, or a refusal that the operation allows, is a result: it is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decline {
    /// The subject lacks this convention, such as a handedness, so its gates are not checked. A subject that also
    /// answers other inputs of the same gate in the same convention fails that gate.
    Unsupported,
    /// The call went wrong. The gate fails, with the input and this message as its witness.
    Error(String),
}

/// What a subject answers.
pub type Reply<R> = Result<R, Decline>;

/// The name of an operation or a promise.
#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub text: &'static str,
    /// A hash of the text. Every call looks a name up, and a number is far quicker to compare.
    key: u64,
}

impl Name {
    pub(crate) const fn new(text: &'static str) -> Self {
        Self { text, key: const_xxh64::xxh64(text.as_bytes(), 0) }
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

/// An operation from the arguments `A` to the result `R`. [`ops`](crate::ops) lists those of each chapter.
pub struct Op<A, R> {
    pub(super) name: Name,
    signature: PhantomData<fn(A) -> R>,
}

impl<A, R> Op<A, R> {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self { name: Name::new(name), signature: PhantomData }
    }

    /// Returns the name in the line protocol, such as `interpolation.slerp`.
    pub const fn name(self) -> &'static str {
        self.name.text
    }

    /// Returns the name without its chapter.
    pub(crate) fn short_name(self) -> &'static str {
        short(self.name.text)
    }
}

/// Returns `name` without its chapter.
pub(super) fn short(name: &str) -> &str {
    name.split_once('.').map_or(name, |(_, name)| name)
}

impl<A, R> Clone for Op<A, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A, R> Copy for Op<A, R> {}

impl<A, R> fmt::Debug for Op<A, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}

/// Something that a library's documentation says, which decides what its gates ask.
#[derive(Debug)]
pub struct Promise<T> {
    pub(super) name: Name,
    /// The value for a subject that does not give one.
    pub(super) assumed: fn() -> T,
}

impl<T> Promise<T> {
    pub(crate) const fn new(name: &'static str, assumed: fn() -> T) -> Self {
        Self { name: Name::new(name), assumed }
    }
}

impl<T> Clone for Promise<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Promise<T> {}

/// The value of a [`Promise`], as it is written after the `=` in a greeting.
pub trait Setting: Sized {
    /// Writes the value.
    fn to_text(&self) -> String;
    /// Reads the value, or says what is wrong with it.
    fn from_text(text: &str) -> Result<Self, String>;
    /// Says which values there are.
    fn values() -> String;
}

impl Setting for bool {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, String> {
        WordReader::new(text, Precision::F64).flag().ok().ok_or_else(|| format!("`{text}` is not true or false"))
    }

    fn values() -> String {
        "true or false".into()
    }
}

impl Setting for u32 {
    fn to_text(&self) -> String {
        self.to_string()
    }

    fn from_text(text: &str) -> Result<Self, String> {
        Self::read(&mut WordReader::new(text, Precision::F64))
    }

    fn values() -> String {
        "a whole number".into()
    }
}

impl<T: Named> Setting for Vec<T> {
    fn to_text(&self) -> String {
        self.iter().map(|item| T::NAMES[item.place()].1).collect::<Vec<_>>().join(",")
    }

    fn from_text(text: &str) -> Result<Self, String> {
        text.split_terminator(',').map(|word| T::read(&mut WordReader::new(word, Precision::F64))).collect()
    }

    fn values() -> String {
        format!("a list with commas between, each {}", T::shape())
    }
}
