//! One measured value.

use std::fmt;

use indexmap::IndexMap;

use super::{Array, Item, Object, Step, brief};

/// Any JSON value, with exact integers and with numbers that need not be finite. A hash is its hex text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Integer(i128),
    /// The digits of an integer that `i128` cannot hold.
    BigInteger(String),
    Number(f64),
    Text(String),
    Array(Box<Array>),
    Object(Box<IndexMap<String, Value>>),
}

impl Value {
    /// Converts a JSON string. It is text, unless it is how a record spells a number that JSON cannot.
    pub(crate) fn from_text(text: &str) -> Self {
        Item::from_text(text).to_value()
    }

    pub(crate) fn from_numbers(numbers: impl IntoIterator<Item = f64>) -> Self {
        numbers.into_iter().collect::<Array>().into()
    }

    pub(crate) fn item(&self) -> Item<'_> {
        match self {
            Self::Null => Item::Null,
            Self::Bool(flag) => Item::Bool(*flag),
            Self::Integer(n) => Item::Integer(*n),
            Self::BigInteger(digits) => Item::BigInteger(digits),
            Self::Number(x) => Item::Number(*x),
            Self::Text(text) => Item::Text(text),
            Self::Array(array) => Item::List(array.list()),
            Self::Object(object) => Item::Object(Object::Map(object)),
        }
    }

    pub(crate) fn as_array(&self) -> Option<&Array> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }

    /// Returns the items of an array. Anything else has none.
    pub(crate) fn items(&self) -> impl Iterator<Item = Item<'_>> {
        self.as_array().into_iter().flat_map(|array| array.list().iter())
    }

    /// Returns the nearest `f64` to a number or an integer.
    pub(crate) fn as_f64(&self) -> Option<f64> {
        self.item().as_f64()
    }

    /// Returns the items of an array that holds only numbers and integers.
    pub(crate) fn as_series(&self) -> Option<Vec<f64>> {
        self.as_array()?.list().iter().map(Item::as_f64).collect()
    }

    pub(crate) fn is_scalar(&self) -> bool {
        self.item().is_scalar()
    }

    /// Returns the whole value as `--set` takes it. That is JSON, but a text has no quotes.
    pub(crate) fn to_plain_text(&self) -> String {
        self.item().to_plain_text()
    }

    /// Returns the value as JSON on one line, with all its digits.
    pub(crate) fn to_json(&self) -> String {
        super::write::compact(self.item())
    }

    /// Replaces cells of the column at `path` by items of the same shape.
    pub(crate) fn overwrite<'a>(&mut self, path: &[Step], items: &mut dyn Iterator<Item = (usize, Item<'a>)>) {
        match (self, path) {
            (Self::Object(object), [Step::Key(key), rest @ ..]) => {
                object.get_mut(*key).into_iter().for_each(|value| value.overwrite(rest, items));
            }
            (Self::Array(array), [Step::Index, rest @ ..]) => {
                if let Some(array) = rest.iter().try_fold(&mut **array, |array, step| array.child_mut(*step)) {
                    items.for_each(|(cell, item)| array.overwrite(cell, item));
                }
            }
            (whole, _) => {
                if let Some((_, item)) = items.next() {
                    let is_f32 = whole.as_array().is_some_and(|array| array.is_f32);
                    *whole = item.to_value();
                    if let Self::Array(array) = whole {
                        array.is_f32 = is_f32;
                    }
                }
            }
        }
    }

    /// Marks an array as computed in `f32`. It is then stored in the shortest digits of that type, if all of it fits.
    pub(crate) fn prefer_f32(&mut self) {
        if let Self::Array(array) = self {
            array.is_f32 = true;
        }
    }

    /// Works like `Display`, with a number cut to `digits` digits.
    pub(crate) fn brief(&self, digits: usize) -> String {
        match self {
            Self::Number(x) => brief(*x, digits),
            other => other.to_string(),
        }
    }

    /// Returns the path to `key` inside the object at `path`. A key that could be taken for a path is quoted.
    pub(crate) fn path_to(path: &str, key: &str) -> String {
        let dot = if path.is_empty() { "" } else { "." };
        let plain = !key.is_empty() && !key.contains(|c: char| matches!(c, '.' | '"' | '[') || c.is_control());
        if plain { format!("{path}{dot}{key}") } else { format!("{path}{dot}{key:?}") }
    }
}

impl From<Array> for Value {
    fn from(array: Array) -> Self {
        Self::Array(Box::new(array))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.item().fmt(f)
    }
}
