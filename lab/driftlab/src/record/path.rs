//! The way from a metric to a value inside it.

use super::{ROOT_KEY, Value};

/// One step from a value to those inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step<'a> {
    Index,
    Key(&'a str),
}

/// Returns the name of the column that `key` leads to. The rows of a file that is one array go by their keys alone.
pub(super) fn field_name(name: &str, key: &str) -> String {
    Value::path_to(if name == ROOT_KEY { "" } else { name }, key)
}
