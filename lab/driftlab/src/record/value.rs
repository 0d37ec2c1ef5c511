//! One measured value.

use std::fmt;

use indexmap::IndexMap;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{brief, exact};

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
    /// An array of nothing but `Number`s, kept compact.
    Series(Vec<f64>),
    List(Vec<Value>),
    Object(Box<IndexMap<String, Value>>),
}

impl Value {
    /// A JSON string: text, unless it is how a record spells a number that JSON cannot.
    pub(crate) fn from_text(text: &str) -> Self {
        match text {
            "NaN" => Self::Number(f64::NAN),
            "inf" => Self::Number(f64::INFINITY),
            "-inf" => Self::Number(f64::NEG_INFINITY),
            _ => Self::Text(text.to_owned()),
        }
    }

    /// Appends to an array, which stays a `Series` for as long as it can.
    pub(crate) fn push(&mut self, item: Self) {
        match (&mut *self, item) {
            (Self::Series(series), Self::Number(x)) => series.push(x),
            (Self::List(list), item) => list.push(item),
            (_, item) => *self = Self::List(self.items().chain([item]).collect()),
        }
    }

    /// The length of an array.
    pub(crate) fn array_len(&self) -> Option<usize> {
        match self {
            Self::Series(series) => Some(series.len()),
            Self::List(list) => Some(list.len()),
            _ => None,
        }
    }

    /// The items of an array. Anything else has none.
    pub(crate) fn items(&self) -> impl Iterator<Item = Self> + '_ {
        let (series, list): (&[f64], &[Self]) = match self {
            Self::Series(series) => (series, &[]),
            Self::List(list) => (&[], list),
            _ => (&[], &[]),
        };
        series.iter().map(|&x| Self::Number(x)).chain(list.iter().cloned())
    }

    /// The nearest `f64` to a number or an integer.
    pub(crate) fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Number(x) => Some(*x),
            Self::Integer(n) => Some(*n as f64),
            Self::BigInteger(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    /// The items of an array that holds only numbers and integers.
    pub(crate) fn as_series(&self) -> Option<Vec<f64>> {
        self.array_len()?;
        self.items().map(|item| item.as_f64()).collect()
    }

    pub(crate) fn is_integer(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::BigInteger(_))
    }

    pub(crate) fn is_scalar(&self) -> bool {
        !matches!(self, Self::Series(_) | Self::List(_) | Self::Object(_))
    }

    /// In full, as `--set` takes it: JSON, but a text has no quotes.
    pub(crate) fn to_plain_text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(x) if !x.is_finite() => exact(*x),
            Self::Integer(_) | Self::BigInteger(_) => self.to_string(),
            _ => serde_json::to_string(self).expect("a value has only text keys"),
        }
    }

    /// As `Display`, with a number cut to `digits` digits.
    pub(crate) fn brief(&self, digits: usize) -> String {
        match self {
            Self::Number(x) => brief(*x, digits),
            other => other.to_string(),
        }
    }
}

/// One short line: long arrays and texts are summed up.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_ITEMS: usize = 8;
        const MOST_CHARS: usize = 120;
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Integer(n) => write!(f, "{n}"),
            Self::BigInteger(digits) => f.write_str(digits),
            Self::Number(x) => f.write_str(&exact(*x)),
            Self::Text(text) => match text.char_indices().nth(MOST_CHARS) {
                Some((end, _)) => write!(f, "{:?}...", &text[..end]),
                None => write!(f, "{text:?}"),
            },
            Self::Object(object) if object.is_empty() => f.write_str("{}"),
            Self::Object(object) => write!(f, "{{{} keys}}", object.len()),
            Self::Series(_) | Self::List(_) => match self.array_len().unwrap_or(0) {
                len if len > MOST_ITEMS || !self.items().all(|item| item.is_scalar()) => {
                    write!(f, "[{len} values]")
                }
                _ => write!(f, "[{}]", self.items().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")),
            },
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Integer(n) => match (i64::try_from(*n), u64::try_from(*n)) {
                (Ok(n), _) => serializer.serialize_i64(n),
                (_, Ok(n)) => serializer.serialize_u64(n),
                _ => serializer.collect_str(n),
            },
            Self::Number(x) if x.is_finite() => serializer.serialize_f64(*x),
            Self::Number(x) => serializer.collect_str(x),
            Self::Text(text) | Self::BigInteger(text) => serializer.serialize_str(text),
            Self::Series(series) => serializer.collect_seq(series.iter().map(|&x| Self::Number(x))),
            Self::List(list) => serializer.collect_seq(list),
            Self::Object(object) => object.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a boolean, a text or an array")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, n: i64) -> Result<Value, E> {
        Ok(Value::Integer(n.into()))
    }

    fn visit_u64<E>(self, n: u64) -> Result<Value, E> {
        Ok(Value::Integer(n.into()))
    }

    fn visit_f64<E>(self, x: f64) -> Result<Value, E> {
        Ok(Value::Number(x))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::from_text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Value, A::Error> {
        let mut array = Value::Series(Vec::new());
        while let Some(item) = seq.next_element()? {
            array.push(item);
        }
        Ok(array)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Value, A::Error> {
        Deserialize::deserialize(serde::de::value::MapAccessDeserializer::new(map)).map(Value::Object)
    }
}
