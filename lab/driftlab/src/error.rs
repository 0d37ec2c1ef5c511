//! The one error type, and how a message lists names.

use std::fmt;

use indexmap::IndexSet;

/// Wrong usage, unreadable input or unwritable output. The message names the thing, the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Reports an unknown name. It suggests the nearest of `known`, or else lists the first few.
    pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let mut seen = IndexSet::new();
        let known: Vec<_> = known.into_iter().filter(|name| seen.insert(name.to_string())).collect();
        Self::among(what, name, &known)
    }

    fn among(what: &str, name: &str, known: &[&str]) -> Self {
        const MOST_LISTED: usize = 30;
        let lowercase = name.to_lowercase();
        let likeness = |other: &str| {
            let other = other.to_lowercase();
            let starts_it = name.len() > 2 && other.starts_with(&lowercase);
            strsim::normalized_damerau_levenshtein(&lowercase, &other) + if starts_it { 0.5 } else { 0.0 }
        };
        let nearest = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let hint = match nearest {
            Some(nearest) if likeness(nearest) >= 0.5 => format!("did you mean `{nearest}`?"),
            Some(_) if known.len() > MOST_LISTED => {
                format!("choose from {}, ...", known[..MOST_LISTED].join(", "))
            }
            Some(_) => format!("choose from {}", known.join(", ")),
            None => "there are none".to_owned(),
        };
        Self(format!("unknown {what} `{name}`; {hint}"))
    }
}

/// A line that lists names gives this many.
pub(crate) const MOST_NAMES: usize = 8;

/// Returns the first few names, and a count of the rest.
pub(crate) fn listed(mut names: impl Iterator<Item = String>) -> String {
    let first = names.by_ref().take(MOST_NAMES).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        rest => format!("{first} and {rest} more"),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
