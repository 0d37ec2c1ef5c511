//! Turns any `Serialize` value into a [`Value`], in the shape that `serde_json` gives it.
//!
//! Unlike `serde_json`, it keeps NaN, the infinities and 128-bit integers, and takes any value as the key of a map.

use std::cell::Cell;
use std::fmt::Display;

use indexmap::IndexMap;
use serde_core::ser::{self, Serialize, Serializer};

use crate::error::{Error, Result};
use crate::record::{Array, Item, Value};

/// What a value held, that its [`Value`] does not show.
#[derive(Default)]
pub(super) struct Seen {
    pub f32: Cell<bool>,
    /// A list that may have been a `HashSet`. Serde copies the fields of an enum variant under `#[serde(flatten)]`, and
    /// the copies have lost their types. Sorting them all would hide a change in the order of a `Vec`.
    pub possible_set: Cell<bool>,
}

pub(super) fn to_value<T: Serialize + ?Sized>(value: &T, seen: &Seen) -> Result<Value> {
    value.serialize(ToValue { seen }).map_err(|Refused(why)| {
        Error::new(format!("the value cannot be serialized: {why}; leave that part out of the snapshot"))
    })
}

#[derive(Debug)]
struct Refused(String);

impl Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refused {}

impl ser::Error for Refused {
    fn custom<T: Display>(why: T) -> Self {
        Self(why.to_string())
    }
}

type Made<T = Value> = Result<T, Refused>;

#[derive(Clone, Copy)]
struct ToValue<'a> {
    seen: &'a Seen,
}

/// A sequence or a tuple that is being filled.
struct List<'a> {
    serializer: ToValue<'a>,
    variant: Option<&'static str>,
    items: Array,
}

/// A map or a struct that is being filled.
struct Entries<'a> {
    serializer: ToValue<'a>,
    variant: Option<&'static str>,
    entries: Vec<(Value, Value)>,
}

impl<'a> ToValue<'a> {
    fn list(self, variant: Option<&'static str>) -> Made<List<'a>> {
        Ok(List { serializer: self, variant, items: Array::default() })
    }

    fn entries(self, variant: Option<&'static str>) -> Made<Entries<'a>> {
        Ok(Entries { serializer: self, variant, entries: Vec::new() })
    }
}

/// Wraps the data of an enum variant in an object whose key is the variant's name.
fn in_variant(variant: Option<&str>, value: Value) -> Value {
    match variant {
        Some(name) => Value::Object(Box::new([(name.to_owned(), value)].into())),
        None => value,
    }
}

/// Returns a key that sorts integers by value, and everything else by its text.
fn sort_key(value: &Value) -> (Option<i128>, String) {
    (if let Value::Integer(n) = value { Some(*n) } else { None }, value.to_plain_text())
}

impl<'a> Serializer for ToValue<'a> {
    type Ok = Value;
    type Error = Refused;
    type SerializeSeq = List<'a>;
    type SerializeTuple = List<'a>;
    type SerializeTupleStruct = List<'a>;
    type SerializeTupleVariant = List<'a>;
    type SerializeMap = Entries<'a>;
    type SerializeStruct = Entries<'a>;
    type SerializeStructVariant = Entries<'a>;

    fn serialize_bool(self, flag: bool) -> Made {
        Ok(Value::Bool(flag))
    }

    fn serialize_i8(self, n: i8) -> Made {
        self.serialize_i128(n.into())
    }

    fn serialize_i16(self, n: i16) -> Made {
        self.serialize_i128(n.into())
    }

    fn serialize_i32(self, n: i32) -> Made {
        self.serialize_i128(n.into())
    }

    fn serialize_i64(self, n: i64) -> Made {
        self.serialize_i128(n.into())
    }

    fn serialize_u8(self, n: u8) -> Made {
        self.serialize_i128(n.into())
    }

    fn serialize_u16(self, n: u16) -> Made {
        self.serialize_i128(n.into())
    }

    fn serialize_u32(self, n: u32) -> Made {
        self.serialize_i128(n.into())
    }

    fn serialize_u64(self, n: u64) -> Made {
        self.serialize_i128(n.into())
    }

    fn serialize_i128(self, n: i128) -> Made {
        Ok(Value::Integer(n))
    }

    fn serialize_u128(self, n: u128) -> Made {
        Ok(Item::from_digits(&n.to_string()).to_value())
    }

    fn serialize_f32(self, x: f32) -> Made {
        self.seen.f32.set(true);
        self.serialize_f64(x.into())
    }

    fn serialize_f64(self, x: f64) -> Made {
        Ok(Value::Number(x))
    }

    fn serialize_char(self, c: char) -> Made {
        Ok(Value::Text(c.into()))
    }

    fn serialize_str(self, text: &str) -> Made {
        Ok(Value::from_text(text))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Made {
        Ok(bytes.iter().map(|&byte| Item::Integer(byte.into())).collect::<Array>().into())
    }

    fn serialize_none(self) -> Made {
        Ok(Value::Null)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Made {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Made {
        Ok(Value::Null)
    }

    fn serialize_unit_struct(self, _: &str) -> Made {
        Ok(Value::Null)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Made {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Made {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: &str, _: u32, variant: &str, value: &T) -> Made {
        Ok(in_variant(Some(variant), value.serialize(self)?))
    }

    fn serialize_seq(self, _: Option<usize>) -> Made<List<'a>> {
        self.list(None)
    }

    fn serialize_tuple(self, _: usize) -> Made<List<'a>> {
        self.list(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Made<List<'a>> {
        self.list(None)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Made<List<'a>> {
        self.list(Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Made<Entries<'a>> {
        self.entries(None)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Made<Entries<'a>> {
        self.entries(None)
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Made<Entries<'a>> {
        self.entries(Some(variant))
    }

    /// Serde treats a set as a sequence, so this recognises a `HashSet`, whose order is arbitrary, by its type name.
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Made {
        let mut values = items.into_iter().map(|item| item.serialize(self));
        let mut array = Array::default();
        let type_name = std::any::type_name::<I>();
        if type_name.split('<').next().is_some_and(|name| name.ends_with("::HashSet")) {
            let mut values = values.collect::<Made<Vec<_>>>()?;
            values.sort_by_cached_key(sort_key);
            array = values.iter().map(Value::item).collect();
        } else {
            values.try_for_each(|value| value.map(|value| array.push(value.item())))?;
        }
        if type_name.ends_with("::ser::content::Content>") {
            self.seen.possible_set.set(true);
        }
        Ok(array.into())
    }
}

impl ser::SerializeSeq for List<'_> {
    type Ok = Value;
    type Error = Refused;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Made<()> {
        self.items.push(value.serialize(self.serializer)?.item());
        Ok(())
    }

    fn end(self) -> Made {
        Ok(in_variant(self.variant, self.items.into()))
    }
}

impl ser::SerializeTuple for List<'_> {
    type Ok = Value;
    type Error = Refused;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Made<()> {
        ser::SerializeSeq::serialize_element(self, value)
    }

    fn end(self) -> Made {
        ser::SerializeSeq::end(self)
    }
}

impl ser::SerializeTupleStruct for List<'_> {
    type Ok = Value;
    type Error = Refused;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Made<()> {
        ser::SerializeSeq::serialize_element(self, value)
    }

    fn end(self) -> Made {
        ser::SerializeSeq::end(self)
    }
}

impl ser::SerializeTupleVariant for List<'_> {
    type Ok = Value;
    type Error = Refused;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Made<()> {
        ser::SerializeSeq::serialize_element(self, value)
    }

    fn end(self) -> Made {
        ser::SerializeSeq::end(self)
    }
}

impl Entries<'_> {
    fn into_object(self) -> Made {
        let mut object = IndexMap::with_capacity(self.entries.len());
        for (key, value) in self.entries {
            if object.insert(key.to_plain_text(), value).is_some() {
                return Err(Refused(format!("two keys of one map are both written as {key}")));
            }
        }
        Ok(in_variant(self.variant, Value::Object(Box::new(object))))
    }
}

impl ser::SerializeMap for Entries<'_> {
    type Ok = Value;
    type Error = Refused;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Made<()> {
        self.entries.push((key.serialize(self.serializer)?, Value::Null));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Made<()> {
        let (_, place) = self.entries.last_mut().ok_or_else(|| Refused("a map has a value with no key".into()))?;
        *place = value.serialize(self.serializer)?;
        Ok(())
    }

    fn end(mut self) -> Made {
        self.entries.sort_by_cached_key(|(key, _)| sort_key(key));
        self.into_object()
    }
}

impl ser::SerializeStruct for Entries<'_> {
    type Ok = Value;
    type Error = Refused;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Made<()> {
        ser::SerializeMap::serialize_entry(self, key, value)
    }

    fn end(self) -> Made {
        self.into_object()
    }
}

impl ser::SerializeStructVariant for Entries<'_> {
    type Ok = Value;
    type Error = Refused;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Made<()> {
        ser::SerializeMap::serialize_entry(self, key, value)
    }

    fn end(self) -> Made {
        self.into_object()
    }
}
