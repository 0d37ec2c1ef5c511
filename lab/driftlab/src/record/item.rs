//! A borrowed value, which may stand alone or lie inside an array.

use std::cmp::Ordering;
use std::fmt;

use indexmap::IndexMap;

use super::{Array, Value, exact};

/// What a [`Value`] or a cell of an [`Array`] holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item<'a> {
    Null,
    Bool(bool),
    Integer(i128),
    /// The digits of an integer that `i128` cannot hold.
    BigInteger(&'a str),
    Number(f64),
    Text(&'a str),
    List(List<'a>),
    Object(Object<'a>),
}

/// A run of the cells of an array.
#[derive(Clone, Copy, Debug)]
pub(crate) struct List<'a> {
    pub(super) array: &'a Array,
    pub(super) start: usize,
    pub len: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Object<'a> {
    Map(&'a IndexMap<String, Value>),
    Cell(&'a Array, usize),
}

impl<'a> List<'a> {
    pub(crate) fn get(self, index: usize) -> Item<'a> {
        self.array.get(self.start + index)
    }

    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Item<'a>> + Clone {
        (0..self.len).map(move |index| self.get(index))
    }
}

impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<'a> Object<'a> {
    pub(crate) fn entries(self) -> impl Iterator<Item = (&'a str, Item<'a>)> {
        let (map, cell) = match self {
            Self::Map(map) => (Some(map), None),
            Self::Cell(array, cell) => (None, Some(array.entries(cell))),
        };
        map.into_iter().flatten().map(|(key, value)| (key.as_str(), value.item())).chain(cell.into_iter().flatten())
    }

    pub(crate) fn get(self, key: &str) -> Option<Item<'a>> {
        match self {
            Self::Map(map) => map.get(key).map(Value::item),
            Self::Cell(..) => self.entries().find(|(other, _)| *other == key).map(|(_, value)| value),
        }
    }
}

/// The order of keys does not count.
impl PartialEq for Object<'_> {
    fn eq(&self, other: &Self) -> bool {
        Item::Object(*self).to_value() == Item::Object(*other).to_value()
    }
}

impl<'a> Item<'a> {
    /// Converts a JSON string. It is text, unless it is how a record spells a number that JSON cannot.
    pub(crate) fn from_text(text: &'a str) -> Self {
        match text {
            "NaN" => Self::Number(f64::NAN),
            "inf" => Self::Number(f64::INFINITY),
            "-inf" => Self::Number(f64::NEG_INFINITY),
            _ => Self::Text(text),
        }
    }

    /// Returns an integer of any length, from its decimal digits.
    pub(crate) fn from_digits(digits: &'a str) -> Self {
        digits.parse().map_or(Self::BigInteger(digits), Self::Integer)
    }

    pub(crate) fn to_value(self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => Value::Bool(flag),
            Self::Integer(n) => Value::Integer(n),
            Self::BigInteger(digits) => Value::BigInteger(digits.into()),
            Self::Number(x) => Value::Number(x),
            Self::Text(text) => Value::Text(text.into()),
            Self::List(list) => list.iter().collect::<Array>().into(),
            Self::Object(object) => {
                Value::Object(Box::new(object.entries().map(|(key, value)| (key.into(), value.to_value())).collect()))
            }
        }
    }

    /// Returns the nearest `f64` to a number or an integer. An integer beyond the range of `f64` has none: it is not
    /// infinity.
    #[inline]
    pub(crate) fn as_f64(self) -> Option<f64> {
        match self {
            Self::Number(x) => Some(x),
            Self::Integer(n) => Some(i64::try_from(n).map_or_else(|_| n as f64, |n| n as f64)),
            Self::BigInteger(digits) => digits.parse().ok().filter(|x: &f64| x.is_finite()),
            _ => None,
        }
    }

    pub(crate) fn as_list(self) -> Option<List<'a>> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    pub(crate) fn as_object(self) -> Option<Object<'a>> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::Integer(_) | Self::BigInteger(_))
    }

    pub(crate) fn is_scalar(self) -> bool {
        !matches!(self, Self::List(_) | Self::Object(_))
    }

    /// Returns whether it fits in a line: a scalar, a few of them in a list, or a vector with named components.
    pub(crate) fn is_short(self) -> bool {
        match self {
            Self::List(list) => list.len <= 8 && list.iter().all(Self::is_scalar),
            Self::Object(object) => object.entries().count() <= 4 && object.entries().all(|(_, item)| item.is_scalar()),
            _ => true,
        }
    }

    /// Returns `self - other`, without first rounding an integer to `f64`. It is zero only if the two are equal.
    pub(crate) fn minus(self, other: Self) -> Option<f64> {
        let (x, y) = (self.as_f64()?, other.as_f64()?);
        if let (Self::Integer(a), Self::Integer(b)) = (self, other) {
            return Some(a.checked_sub(b).map_or(x - y, |gap| gap as f64));
        }
        let is_huge = |item: Self, x: f64| item.is_integer() && x.abs() >= i128::MAX as f64;
        if x == y && (is_huge(self, x) || is_huge(other, y)) {
            // Only the digits tell these apart. The gap is under one step of f64, and is given as a whole step.
            let digits = |item: Self| if item.is_integer() { item.to_string() } else { format!("{x:.0}") };
            let (a, b, step) = (digits(self), digits(other), x * f64::EPSILON);
            return Some(match (a.len(), a).cmp(&(b.len(), b)) {
                Ordering::Less => -step,
                Ordering::Equal => 0.0,
                Ordering::Greater => step,
            });
        }
        let rounded_off = |item: Self, x: f64| if let Self::Integer(n) = item { (n - x as i128) as f64 } else { 0.0 };
        Some((x - y) + (rounded_off(self, x) - rounded_off(other, y)))
    }

    /// Returns the whole value as `--set` takes it. That is JSON, but a text has no quotes.
    pub(crate) fn to_plain_text(self) -> String {
        match self {
            Self::Text(text) => text.into(),
            Self::Number(x) if !x.is_finite() => exact(x),
            Self::Integer(_) | Self::BigInteger(_) => self.to_string(),
            _ => super::write::compact(self),
        }
    }
}

/// One short line: long arrays and texts are summed up.
impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_CHARS: usize = 120;
        match *self {
            Self::Null => f.write_str("null"),
            Self::Bool(flag) => write!(f, "{flag}"),
            Self::Integer(n) => write!(f, "{n}"),
            Self::BigInteger(digits) => f.write_str(digits),
            Self::Number(x) => f.write_str(&exact(x)),
            Self::Text(text) => match text.char_indices().nth(MOST_CHARS) {
                Some((end, _)) => write!(f, "{:?}...", &text[..end]),
                None => write!(f, "{text:?}"),
            },
            Self::Object(object) if !self.is_short() => write!(f, "{{{} keys}}", object.entries().count()),
            Self::List(list) if !self.is_short() => write!(f, "[{} values]", list.len),
            Self::Object(object) => {
                let entries = object.entries().map(|(key, item)| format!("{}: {item}", Value::path_to("", key)));
                write!(f, "{{{}}}", entries.collect::<Vec<_>>().join(", "))
            }
            Self::List(list) => {
                write!(f, "[{}]", list.iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Item::{BigInteger, Integer, Number};

    #[test]
    fn integers_are_subtracted_without_rounding() {
        let big = 1 << 53;
        assert_eq!(Integer(big + 1).minus(Integer(big)), Some(1.0));
        assert_eq!(Integer(big + 1).minus(Number(big as f64)), Some(1.0));
        assert_eq!(Number(1.7e18).minus(Integer(1_700_000_000_000_000_100)), Some(-100.0));
        let [low, high] = ["0", "1"].map(|last| format!("-1{}{last}", "0".repeat(50)));
        assert!(BigInteger(&high).minus(BigInteger(&low)).unwrap() < 0.0);
        assert_eq!(BigInteger(&low).minus(BigInteger(&low)), Some(0.0));
        assert_eq!(BigInteger(&"9".repeat(400)).minus(Number(f64::INFINITY)), None);
    }
}
