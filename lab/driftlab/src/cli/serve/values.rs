//! Reads the values that a package sends.
//!
//! JSON's own scalars and lists stand for themselves. Each object is one of these:
//!
//! - `{"keys": [..], "values": [..]}`, an object.
//! - `{"digits": ".."}`, an integer of any length.
//! - `{"shape": [..], "f32": false, "complex": false}`, an array of the next floats of the request. With an empty shape
//!   it is one number, which need not be finite.

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::record::{Array, Item, Value};

#[derive(Deserialize)]
struct Floats {
    shape: Vec<usize>,
    #[serde(default)]
    f32: bool,
    #[serde(default)]
    complex: bool,
}

/// Which types of float some values hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Widths {
    pub has_f32: bool,
    pub has_f64: bool,
}

pub(super) struct Reader<'a> {
    floats: &'a [f64],
    /// Whether the test says that it computes in `f32`, whatever the types of its values.
    all_f32: bool,
    /// Is given each float, and whether it is an `f32`.
    replace: &'a mut dyn FnMut(f64, bool) -> f64,
    pub widths: Widths,
    /// The paths of the complex numbers. Each is read as the point `[real, imaginary]`.
    pub complex: IndexSet<String>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(floats: &'a [f64], all_f32: bool, replace: &'a mut dyn FnMut(f64, bool) -> f64) -> Self {
        Self { floats, all_f32, replace, widths: Widths::default(), complex: IndexSet::new() }
    }

    /// Reads the value at `path`, and adds its types of float to `widths`.
    pub(super) fn read(&mut self, json: &Json, path: &str) -> Result<Value, String> {
        Ok(match json {
            Json::Null => Value::Null,
            Json::Bool(flag) => Value::Bool(*flag),
            Json::String(text) => Value::from_text(text),
            Json::Number(number) => match number.as_i128() {
                Some(n) => Value::Integer(n),
                None => Value::Number(self.float(number.as_f64().unwrap_or(f64::NAN), false)),
            },
            Json::Array(items) => {
                let (outer, mut array) = (std::mem::take(&mut self.widths), Array::default());
                for item in items {
                    array.push(self.read(item, path)?.item());
                }
                array.is_f32 = self.widths.is_f32();
                self.widths.add(outer);
                array.into()
            }
            Json::Object(tags) => match (tags.get("keys"), tags.get("values"), tags.get("digits")) {
                (Some(Json::Array(keys)), Some(Json::Array(values)), _) => self.object(keys, values, path)?,
                (.., Some(Json::String(digits))) => Item::from_digits(digits).to_value(),
                _ => self.array(Floats::deserialize(json).map_err(|error| error.to_string())?, path)?,
            },
        })
    }

    fn object(&mut self, keys: &[Json], values: &[Json], path: &str) -> Result<Value, String> {
        let mut object = IndexMap::new();
        for (key, value) in keys.iter().filter_map(Json::as_str).zip(values) {
            if object.insert(key.to_owned(), self.read(value, &Value::path_to(path, key))?).is_some() {
                return Err(format!("`{path}` has two keys that are written {key:?}; rename one"));
            }
        }
        Ok(Value::Object(Box::new(object)))
    }

    fn array(&mut self, Floats { mut shape, f32, complex }: Floats, path: &str) -> Result<Value, String> {
        if shape.len() > 1 && shape.contains(&0) {
            // Empty lists could not tell the shape (0, 3) from (0, 4).
            return Ok(Value::Text(format!("no items, shape {shape:?}")));
        }
        if complex {
            shape.push(2);
            self.complex.insert(path.into());
        }
        let count = shape.iter().try_fold(1_usize, |count, len| count.checked_mul(*len));
        let floats = count.and_then(|count| self.floats.split_off(..count));
        let floats = floats.ok_or_else(|| format!("`{path}` came without its numbers; install the package again"))?;
        let mut array: Array = floats.iter().map(|&x| self.float(x, f32)).collect();
        for depth in (0..shape.len()).rev() {
            array = array.into_lists(shape[..depth].iter().product());
        }
        let mut value = array.into_only();
        if let Value::Array(array) = &mut value {
            array.is_f32 = f32 || self.all_f32;
        }
        Ok(value)
    }

    fn float(&mut self, x: f64, is_f32: bool) -> f64 {
        let is_f32 = is_f32 || self.all_f32;
        self.widths.add(Widths { has_f32: is_f32, has_f64: !is_f32 });
        (self.replace)(x, is_f32)
    }
}

impl Widths {
    pub(super) fn add(&mut self, other: Self) {
        self.has_f32 |= other.has_f32;
        self.has_f64 |= other.has_f64;
    }

    pub(super) fn is_f32(self) -> bool {
        self.has_f32 && !self.has_f64
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(json: Json, floats: &[f64]) -> Result<String, String> {
        Reader::new(floats, false, &mut |x, _| x).read(&json, "v").map(|value| value.to_json())
    }

    #[test]
    fn arrays_take_their_floats_in_order_with_the_last_index_fastest() {
        let value = json!([{"shape": [2, 2]}, {"shape": []}, {"shape": [], "complex": true}, 7, {"shape": [0]}]);
        let floats = [0.5, 1.5, 2.5, 3.5, f64::NAN, 4.5, 5.5];
        assert_eq!(read(value, &floats).unwrap(), r#"[[[0.5,1.5],[2.5,3.5]],"NaN",[4.5,5.5],7,[]]"#);
    }

    #[test]
    fn nothing_is_dropped_or_made_up() {
        assert!(read(json!({"keys": ["1", "1"], "values": [1, 2]}), &[]).unwrap_err().contains("two keys"));
        assert!(read(json!({"shape": [2]}), &[1.0]).unwrap_err().contains("without its numbers"));
        assert_ne!(read(json!({"shape": [0, 3]}), &[]), read(json!({"shape": [0, 4]}), &[]));
    }
}
