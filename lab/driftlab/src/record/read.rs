//! Reads our records, and JSON as other languages write it.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use indexmap::IndexMap;
use jiter::{Jiter, JiterError, LinePosition, NumberAny, NumberInt, Peek};

use super::{FORMAT, META_KEY, Meta, Record, Value};

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_DEPTH: usize = 128;

/// The key of a foreign document that is an array or a scalar, not an object.
pub(crate) const ROOT_KEY: &str = "[root]";

/// Why some bytes are not a record.
#[derive(Debug)]
pub(crate) struct ReadError {
    cause: String,
    place: Option<LinePosition>,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}, column {}: ", place.line, place.column.max(1))?;
        }
        f.write_str(&self.cause)
    }
}

impl From<String> for ReadError {
    fn from(cause: String) -> Self {
        Self { cause, place: None }
    }
}

impl Record {
    /// Reads UTF-8, or whatever a byte-order mark announces.
    pub(crate) fn from_json(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        let mut parser =
            Parser { json: Jiter::new(&text).with_allow_inf_nan(), text: &text, meta_at: 0, scratch: Vec::new() };
        let mut document = parser.document()?;
        if let Value::Object(metrics) = &mut document
            && let Some(meta) = metrics.shift_remove(META_KEY)
        {
            let place = || Some(parser.json.error_position(parser.meta_at));
            let meta = read_meta(&meta).map_err(|cause| ReadError { cause, place: place() })?;
            return Ok(Self { meta: Some(meta), metrics: std::mem::take(metrics) });
        }
        let mut metrics = IndexMap::new();
        flatten(String::new(), respell(document), &mut metrics);
        Ok(Self { metrics, meta: None })
    }
}

/// The bytes as UTF-8, without a byte-order mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    if bytes.first().is_none_or(u8::is_ascii) {
        return Ok(bytes.into());
    }
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut text = Vec::new();
    decoder.read_to_end(&mut text).map_err(|error| format!("{error}; save it as UTF-8"))?;
    Ok(text.into())
}

fn read_meta(meta: &Value) -> Result<Meta, String> {
    let broken =
        |cause: &dyn fmt::Display| format!("`{META_KEY}` is broken: {cause}; restore the file, or write it again");
    let keys = serde_json::to_value(meta).map_err(|error| broken(&error))?;
    match keys["format"].as_u64() {
        Some(format) if format > FORMAT.into() => {
            return Err(format!(
                "record format {format} is newer than format {FORMAT}, the last that this version reads; upgrade driftlab"
            ));
        }
        Some(1..) => {}
        _ => return Err(broken(&"`format` must be a whole number from 1")),
    }
    let meta: Meta = serde_json::from_value(keys).map_err(|error| broken(&error))?;
    for (key, declared) in &meta.metrics {
        declared
            .tolerance()
            .map_or(Ok(()), |tolerance| tolerance.check())
            .map_err(|why| broken(&format!("{key}: {why}")))?;
    }
    Ok(meta)
}

/// Turns the strings that other languages write for NaN and the infinities into numbers.
fn respell(value: Value) -> Value {
    match value {
        Value::Text(text) => match text.as_str() {
            "nan" | "-nan" => Value::Number(f64::NAN),
            "Infinity" | "+Infinity" | "Inf" | "+Inf" | "∞" => Value::Number(f64::INFINITY),
            "-Infinity" | "-Inf" | "-∞" => Value::Number(f64::NEG_INFINITY),
            _ => Value::Text(text),
        },
        Value::List(list) => list.into_iter().fold(Value::Series(Vec::new()), |mut array, item| {
            array.push(respell(item));
            array
        }),
        Value::Object(object) => {
            Value::Object(Box::new(object.into_iter().map(|(key, value)| (key, respell(value))).collect()))
        }
        other => other,
    }
}

/// Gives each value outside an array a key of its own, such as `run.loss`.
fn flatten(path: String, value: Value, metrics: &mut IndexMap<String, Value>) {
    match value {
        Value::Object(object) if path.is_empty() || !object.is_empty() => {
            for (key, value) in *object {
                flatten(Value::path_to(&path, &key), value, metrics);
            }
        }
        leaf => {
            metrics.insert(if path.is_empty() { ROOT_KEY.into() } else { path }, leaf);
        }
    }
}

impl Value {
    /// The path to `key` inside the object at `path`. A key that could be taken for a path is quoted.
    pub(crate) fn path_to(path: &str, key: &str) -> String {
        let dot = if path.is_empty() { "" } else { "." };
        let plain = !key.is_empty() && !key.contains(|c: char| matches!(c, '.' | '"' | '[') || c.is_control());
        if plain { format!("{path}{dot}{key}") } else { format!("{path}{dot}{key:?}") }
    }
}

struct Parser<'a> {
    json: Jiter<'a>,
    text: &'a [u8],
    /// Where the value of `_lab` starts.
    meta_at: usize,
    /// Each series grows in here and is copied out, which spares the allocator growing every one from nothing.
    scratch: Vec<f64>,
}

enum Stop {
    Syntax(JiterError),
    Refused(String),
}

impl From<JiterError> for Stop {
    fn from(error: JiterError) -> Self {
        Self::Syntax(error)
    }
}

impl Parser<'_> {
    fn document(&mut self) -> Result<Value, ReadError> {
        let mut parse = || -> Result<Value, Stop> {
            let peek = self.json.peek()?;
            let value = self.value(peek, 0)?;
            self.json.finish()?;
            Ok(value)
        };
        parse().map_err(|stop| match stop {
            Stop::Syntax(error) => {
                ReadError { cause: self.diagnose(&error), place: Some(self.json.error_position(error.index)) }
            }
            Stop::Refused(cause) => ReadError { cause, place: Some(self.json.current_position()) },
        })
    }

    fn diagnose(&self, error: &JiterError) -> String {
        let (before, after) = self.text.split_at(error.index.min(self.text.len()));
        if after.starts_with(b"<<<<<<<") {
            "a merge conflict is left in; keep one side, or take either and accept again".into()
        } else if self.text.iter().take(4).any(|&byte| byte == 0) {
            "this looks like UTF-16 without a byte-order mark; save it as UTF-8".into()
        } else if after.is_empty() && before.trim_ascii().is_empty() {
            "it is empty; it should hold JSON".into()
        } else if after.is_empty() {
            "the JSON is cut off here; write it again in full".into()
        } else if error.error_type.to_string().contains("unicode") {
            "this text is not valid Unicode; save it as UTF-8".into()
        } else {
            format!("not valid JSON ({}); mend it there", error.error_type)
        }
    }

    fn value(&mut self, peek: Peek, depth: usize) -> Result<Value, Stop> {
        Ok(match peek {
            Peek::Array | Peek::Object if depth == MAX_DEPTH => {
                return Err(Stop::Refused(format!(
                    "nesting goes past the limit of {MAX_DEPTH} levels; flatten the data"
                )));
            }
            Peek::Array => self.array(depth + 1)?,
            Peek::Object => self.object(depth + 1)?,
            Peek::Null => self.json.known_null().map(|()| Value::Null)?,
            Peek::True | Peek::False => Value::Bool(self.json.known_bool(peek)?),
            Peek::String => Value::from_text(self.json.known_str()?),
            _ => self.number(peek)?,
        })
    }

    #[inline]
    fn number(&mut self, peek: Peek) -> Result<Value, Stop> {
        Ok(match self.json.known_number(peek)? {
            // Read as infinity, 1e999 would agree with 2e999.
            NumberAny::Float(x) if x.is_infinite() && self.text[self.json.current_index() - 1].is_ascii_digit() => {
                return Err(Stop::Refused(
                    "this number is too large for a 64-bit float; write Infinity, or scale it".into(),
                ));
            }
            NumberAny::Float(x) => Value::Number(x),
            NumberAny::Int(NumberInt::Int(n)) => Value::Integer(n.into()),
            NumberAny::Int(NumberInt::BigInt(n)) => {
                i128::try_from(&n).map_or_else(|_| Value::BigInteger(n.to_string()), Value::Integer)
            }
        })
    }

    fn array(&mut self, depth: usize) -> Result<Value, Stop> {
        let mut next = self.json.known_array()?;
        // Long series are nearly all of a large file, so leading floats get a loop of their own.
        self.scratch.clear();
        let other = loop {
            let Some(peek) = next.filter(|peek| peek.is_num()) else { break None };
            let number = self.number(peek)?;
            next = self.json.array_step()?;
            let Value::Number(x) = number else { break Some(number) };
            self.scratch.push(x);
        };
        let mut array = Value::Series(self.scratch.clone());
        other.into_iter().for_each(|number| array.push(number));
        while let Some(peek) = next {
            array.push(self.value(peek, depth)?);
            next = self.json.array_step()?;
        }
        if let Value::List(list) = &mut array {
            list.shrink_to_fit();
        }
        Ok(array)
    }

    fn object(&mut self, depth: usize) -> Result<Value, Stop> {
        let mut object = IndexMap::new();
        let mut next = self.json.known_object()?.map(str::to_owned);
        while let Some(key) = next {
            if object.contains_key(&key) {
                return Err(Stop::Refused(format!("the key {key:?} stands twice in one object; keep one")));
            }
            let peek = self.json.peek()?;
            if depth == 1 && key == META_KEY {
                self.meta_at = self.json.current_index();
            }
            object.insert(key, self.value(peek, depth)?);
            next = self.json.next_key()?.map(str::to_owned);
        }
        Ok(Value::Object(Box::new(object)))
    }
}
