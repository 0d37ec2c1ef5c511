//! Reads our records, and JSON as other languages write it.

use indexmap::IndexMap;
use jiter::{Jiter, JiterError, JiterErrorType, JsonErrorType, LinePosition, NumberAny, NumberInt, Peek};

use super::{Budget, ReadError, decode, number};
use crate::record::{Array, Item, META_KEY, Record, Value};

const MAX_DEPTH: usize = 128;

impl Record {
    /// Reads the text of a record, or any other JSON document.
    ///
    /// # Errors
    /// If it is not JSON, or is a record that is broken or of a newer format. The message names the line.
    pub fn from_json(bytes: &[u8]) -> Result<Self, crate::Error> {
        Self::read_json(bytes).map_err(|error| crate::Error::new(error.to_string()))
    }

    /// Reads UTF-8, or whatever a byte-order mark announces.
    pub(super) fn read_json(bytes: &[u8]) -> Result<Self, ReadError> {
        let text = decode(bytes)?;
        let mut parser = Parser::new(&text);
        let mut document = parser.document().map_err(|stop| parser.explain(stop))?;
        if let Value::Object(metrics) = &mut document
            && let Some(meta) = metrics.shift_remove(META_KEY)
        {
            return Self::with_meta(std::mem::take(metrics), &meta)
                .map_err(|cause| parser.error(parser.meta_at, &cause));
        }
        respell(&mut document);
        Ok(Self::from_document(document))
    }
}

/// Reads one value, if the text is JSON.
pub(crate) fn json_value(text: &str) -> Option<Value> {
    Parser::new(text.as_bytes()).document().ok()
}

/// Returns what a JSON string holds, if the text is one.
pub(crate) fn json_string(text: &str) -> Option<String> {
    let mut json = Jiter::new(text.as_bytes());
    let string = json.next_str().ok()?.to_owned();
    json.finish().is_ok().then_some(string)
}

/// Turns the strings that other languages write for NaN and the infinities into numbers.
pub(super) fn respell(value: &mut Value) {
    // In another letter case, as in "Nan", a word is more likely a name.
    let is_name =
        |text: &str| text.bytes().all(|byte| byte.is_ascii_alphabetic()) && !matches!(text, "nan" | "Inf" | "Infinity");
    let number = |item: Item| match item {
        Item::Text(text) if !is_name(text) => number::not_finite(text),
        _ => None,
    };
    match value {
        Value::Object(object) => object.values_mut().for_each(respell),
        Value::Array(array) if array.float_bits().is_none() => array.replace_with_numbers(&number),
        _ => number(value.item()).into_iter().for_each(|x| *value = Value::Number(x)),
    }
}

pub(super) struct Parser<'a> {
    pub json: Jiter<'a>,
    text: &'a [u8],
    /// Where in the text `json` was started. It is started again after each word that is read without it.
    offset: usize,
    /// Where the value of `_lab` starts.
    meta_at: usize,
    budget: Budget,
    /// The length of the last array. The series of a file mostly have one length, so the next gets that much room.
    last_len: usize,
}

/// Why the parser stopped.
pub(super) enum Stop {
    Syntax(JiterError),
    Refused(String),
}

impl From<JiterError> for Stop {
    fn from(error: JiterError) -> Self {
        Self::Syntax(error)
    }
}

/// The size of the way from the top of the document to a value.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    depth: usize,
    name_len: usize,
}

impl Path {
    /// Returns the path one level down, through a key of this length.
    pub(super) fn inside(self, key_len: usize) -> Result<Self, Stop> {
        if self.depth == MAX_DEPTH {
            return Err(Stop::Refused(format!("nesting goes past the limit of {MAX_DEPTH} levels; flatten the data")));
        }
        Ok(Self { depth: self.depth + 1, name_len: self.name_len + key_len })
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { json: Jiter::new(text), text, offset: 0, meta_at: 0, budget: Budget::default(), last_len: 0 }
    }

    fn index(&self) -> usize {
        self.offset + self.json.current_index()
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.text[self.index()..].iter().all(u8::is_ascii_whitespace)
    }

    pub(super) fn add_series(&mut self, path: Path) -> Result<(), Stop> {
        self.budget.add_series(path.name_len, path.depth).map_err(Stop::Refused)
    }

    fn document(&mut self) -> Result<Value, Stop> {
        let peek = self.json.peek()?;
        let value = self.value(peek, Path::default())?;
        self.json.finish()?;
        Ok(value)
    }

    pub(super) fn explain(&self, stop: Stop) -> ReadError {
        match stop {
            Stop::Syntax(error) => self.error(self.offset + error.index, &self.diagnose(&error)),
            Stop::Refused(cause) => self.error(self.index(), &cause),
        }
    }

    fn error(&self, index: usize, cause: &str) -> ReadError {
        let place = LinePosition::find(self.text, index);
        format!("line {}, column {}: {cause}", place.line, place.column.max(1)).into()
    }

    fn diagnose(&self, error: &JiterError) -> String {
        let (before, after) = self.text.split_at((self.offset + error.index).min(self.text.len()));
        if after.starts_with(b"<<<<<<<") {
            "a merge conflict is left in; keep one side, or take either and accept again".into()
        } else if self.text.iter().take(4).any(|&byte| byte == 0) {
            "this looks like UTF-16 without a byte-order mark; save it as UTF-8".into()
        } else if after.is_empty() && before.trim_ascii().is_empty() {
            "it is empty, and should hold JSON; write it again, or restore it".into()
        } else if after.is_empty() {
            "the JSON is cut off here; write it again in full".into()
        } else if after.starts_with(b"'") {
            "JSON takes only double quotes; in Python, write it with `json.dumps`".into()
        } else if error.error_type.to_string().contains("unicode") {
            "this text is not valid Unicode; save it as UTF-8".into()
        } else {
            format!("not valid JSON ({}); fix it there", error.error_type)
        }
    }

    fn value(&mut self, peek: Peek, path: Path) -> Result<Value, Stop> {
        if peek == Peek::Object {
            return self.object(path);
        }
        let mut array = Array::default();
        self.push(&mut array, peek, path)?;
        Ok(array.into_only())
    }

    #[inline]
    pub(super) fn push(&mut self, array: &mut Array, peek: Peek, path: Path) -> Result<(), Stop> {
        self.budget.add_values(1).map_err(Stop::Refused)?;
        match peek {
            Peek::Array => array.push_list(|inner| self.items(inner, path.inside(0)?))?,
            Peek::Object => self.push_object(array, path)?,
            Peek::True | Peek::False => array.push(Item::Bool(self.json.known_bool(peek)?)),
            Peek::String => array.push(Item::from_text(self.json.known_str()?)),
            Peek::Null => match self.json.known_null() {
                Ok(()) => array.push(Item::Null),
                Err(error) => array.push_number(self.bare_word(error)?),
            },
            _ => {
                let start = self.index();
                match self.json.known_number(peek) {
                    Ok(NumberAny::Float(x)) if x.is_infinite() => array.push_number(self.infinity(start)?),
                    Ok(NumberAny::Float(x)) => array.push_number(x),
                    // An integer has no negative zero.
                    Ok(NumberAny::Int(NumberInt::Int(0))) if peek == Peek::Minus => array.push_number(-0.0),
                    Ok(NumberAny::Int(NumberInt::Int(n))) => array.push(Item::Integer(n.into())),
                    #[allow(unreachable_patterns, reason = "another crate may turn on jiter's long integers")]
                    Ok(_) => self.push_long(array, start)?,
                    Err(error) if error.error_type == JiterErrorType::JsonError(JsonErrorType::NumberOutOfRange) => {
                        self.json.known_number_bytes(peek)?;
                        self.push_long(array, start)?;
                    }
                    Err(error) => array.push_number(self.bare_word(error)?),
                }
            }
        }
        Ok(())
    }

    /// Adds the number that was just passed, which has too many digits for an `i64`.
    #[cold]
    fn push_long(&self, array: &mut Array, start: usize) -> Result<(), Stop> {
        let text = String::from_utf8_lossy(&self.text[start..self.index()]);
        match text.parse::<f64>() {
            Ok(x) if text.contains(['.', 'e', 'E']) => {
                array.push_number(if x.is_infinite() { self.infinity(start)? } else { x });
            }
            _ => array.push(Item::from_digits(&text)),
        }
        Ok(())
    }

    /// Reads a spelling of NaN or infinity, such as Godot's `inf`, where jiter found an error. Starts jiter again after it.
    #[cold]
    fn bare_word(&mut self, error: JiterError) -> Result<f64, Stop> {
        let rest = &self.text[self.index()..];
        let len = rest.iter().take_while(|byte| !b",]}".contains(byte) && !byte.is_ascii_whitespace()).count();
        let x = str::from_utf8(&rest[..len]).ok().and_then(number::not_finite).ok_or(error)?;
        self.offset = self.index() + len;
        self.json = Jiter::new(&self.text[self.offset..]);
        Ok(x)
    }

    /// Refuses a number that overflows, since 1e999 would agree with 2e999. Godot means infinity by 1e99999.
    #[cold]
    fn infinity(&self, start: usize) -> Result<f64, Stop> {
        let too_large =
            || Stop::Refused("this number is too large for a 64-bit float; write Infinity, or scale it".into());
        str::from_utf8(&self.text[start..self.index()]).ok().and_then(number::not_finite).ok_or_else(too_large)
    }

    fn items(&mut self, array: &mut Array, path: Path) -> Result<(), Stop> {
        let mut next = self.json.known_array()?;
        if next.is_some() && array.len() == 0 {
            self.add_series(path)?;
            array.reserve(self.last_len.min(1 << 16));
        }
        while let Some(peek) = next {
            self.push(array, peek, path)?;
            next = self.json.array_step()?;
        }
        self.last_len = array.len();
        Ok(())
    }

    fn push_object(&mut self, array: &mut Array, path: Path) -> Result<(), Stop> {
        path.inside(0)?;
        array.push_object(|object| {
            let mut next = self.json.known_object()?;
            while let Some(key) = next {
                let path = path.inside(key.len())?;
                let values = object.field(key).ok_or_else(|| repeated(key))?;
                if values.len() == 0 {
                    self.add_series(path)?;
                }
                let peek = self.json.peek()?;
                self.push(values, peek, path)?;
                next = self.json.next_key()?;
            }
            Ok(())
        })
    }

    fn object(&mut self, path: Path) -> Result<Value, Stop> {
        path.inside(0)?;
        let mut object = IndexMap::new();
        let mut next = self.json.known_object()?.map(str::to_owned);
        while let Some(key) = next {
            if object.contains_key(&key) {
                return Err(repeated(&key));
            }
            let path = path.inside(key.len())?;
            // The keys outside arrays are flattened, so their depth takes no memory.
            self.add_series(Path { depth: 0, ..path })?;
            let peek = self.json.peek()?;
            if path.depth == 1 && key == META_KEY {
                self.meta_at = self.index();
            }
            object.insert(key, self.value(peek, path)?);
            next = self.json.next_key()?.map(str::to_owned);
        }
        Ok(Value::Object(Box::new(object)))
    }
}

pub(super) fn repeated(key: &str) -> Stop {
    Stop::Refused(format!("the key {key:?} appears twice in one object; keep one"))
}

#[cfg(test)]
mod tests {
    use crate::record::{Item, Record};

    #[test]
    fn numbers_with_more_digits_than_an_i64_are_read_whole() {
        let huge = "9".repeat(60);
        let json = format!("[-9223372036854775808, {huge},100000000000000000000.5, -100000000000000000000E-20, 1]");
        let record = Record::from_json(json.as_bytes()).unwrap();
        let expected = [
            Item::Integer(i64::MIN.into()),
            Item::BigInteger(&huge),
            Item::Number(1e20),
            Item::Number(-1.0),
            Item::Integer(1),
        ];
        assert_eq!(record.metrics[0].items().collect::<Vec<_>>(), expected);
        for broken in [format!("{huge}e999"), format!("{huge}."), "9".repeat(5000)] {
            assert!(Record::from_json(broken.as_bytes()).is_err());
        }
    }
}
