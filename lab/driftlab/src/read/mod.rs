//! Turns the bytes of a file into a record. Each format has a module, and `docs/files.md` describes them.

#[cfg(feature = "cli")]
mod csv;
mod json;
#[cfg(feature = "cli")]
mod json_lines;
pub(crate) mod number;
#[cfg(feature = "cli")]
mod numpy;
#[cfg(feature = "cli")]
mod read_as;
#[cfg(feature = "cli")]
mod table;
mod text;

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use xxhash_rust::xxh64::xxh64;

use crate::record::{NOT_UTF8_KEY, Record, Value};
pub(crate) use json::{json_string, json_value};
#[cfg(feature = "cli")]
pub(crate) use numpy::read_array;
#[cfg(feature = "cli")]
pub(crate) use read_as::ReadAs;

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// A way to read bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    #[cfg(feature = "cli")]
    JsonLines,
    /// A table with any delimiter.
    #[cfg(feature = "cli")]
    Csv,
    #[cfg(feature = "cli")]
    Npy,
    #[cfg(feature = "cli")]
    Npz,
    Text,
}

impl Format {
    /// Returns the format that the extension of a file's name stands for, in any letter case.
    #[cfg(feature = "cli")]
    pub(crate) fn of_file(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "csv" | "tsv" => Some(Self::Csv),
            "npy" => Some(Self::Npy),
            "npz" => Some(Self::Npz),
            _ => None,
        }
    }

    pub(crate) fn read(self, bytes: &[u8]) -> Result<Record, ReadError> {
        match self {
            Self::Json => Record::read_json(bytes),
            #[cfg(feature = "cli")]
            Self::JsonLines => json_lines::read(bytes),
            #[cfg(feature = "cli")]
            Self::Csv => csv::read(bytes),
            #[cfg(feature = "cli")]
            Self::Npy => read_array(bytes, bytes.len() as u64),
            #[cfg(feature = "cli")]
            Self::Npz => numpy::read_archive(bytes),
            Self::Text => text::read(bytes),
        }
    }
}

/// Reads a file as its extension says. Any other file is JSON if it parses, or else text, or else only bytes.
#[cfg(feature = "cli")]
pub(crate) fn file(name: &str, bytes: &[u8]) -> Result<Record, ReadError> {
    match Format::of_file(name) {
        Some(format) => format.read(bytes),
        None => Ok(Record::read_json(bytes)
            .or_else(|_| Format::Text.read(bytes))
            .unwrap_or_else(|_| length_and_hash(bytes))),
    }
}

/// A file without control characters is probably text in an older encoding. Its key says so, to explain the verdict.
fn length_and_hash(bytes: &[u8]) -> Record {
    let is_binary = bytes.iter().any(|byte| matches!(byte, 0..=6 | 14..=25));
    let key = if is_binary { "hash" } else { NOT_UTF8_KEY };
    let metrics = [("bytes", Value::Integer(bytes.len() as i128)), (key, Value::Text(hash(bytes)))];
    Record { metrics: metrics.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(), ..Record::default() }
}

/// Returns XXH64 as 16 hex digits.
pub(crate) fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxh64(bytes, 0))
}

/// Returns the bytes as UTF-8, without a byte-order mark.
#[cfg(feature = "cli")]
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    if bytes.first().is_none_or(u8::is_ascii) {
        return Ok(bytes.into());
    }
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut text = Vec::new();
    decoder.read_to_end(&mut text).map_err(|error| format!("{error}; save it as UTF-8"))?;
    Ok(text.into())
}

/// Without the command line, only our own records are read. They are UTF-8, and a decoder is slow to build.
#[cfg(not(feature = "cli"))]
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    let text = str::from_utf8(bytes).map_err(|_| "this is not UTF-8 text; save it as UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}').as_bytes().into())
}

/// Checks that decoded bytes are text.
fn as_text(bytes: &[u8]) -> Result<&str, ReadError> {
    let not_text = |index| ReadError::on_line(bytes, index, "this is not UTF-8 text; save it as UTF-8");
    let text = str::from_utf8(bytes).map_err(|error| not_text(error.valid_up_to()))?;
    text.find('\0').map_or(Ok(text), |index| Err(not_text(index)))
}

/// Returns the number, from 1, of the line that holds the byte at `index`.
fn line_at(text: &[u8], index: usize) -> usize {
    let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
    1 + text.iter().take(index).filter(|&&byte| byte == line_end).count()
}

/// Why some bytes cannot be read, and what to do about it.
#[derive(Debug)]
pub(crate) struct ReadError(String);

impl ReadError {
    fn on_line(text: &[u8], index: usize, cause: impl fmt::Display) -> Self {
        Self(format!("line {}: {cause}", line_at(text, index)))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<String> for ReadError {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

/// Counts what a file holds, so that one that would take too much memory is refused before it does.
#[derive(Default)]
struct Budget {
    values: usize,
    /// About how much memory it takes to compare the file with another of its shape.
    bytes: usize,
}

impl Budget {
    /// As many as the densest JSON under the size limit has. They take 1 GiB.
    const MAX_VALUES: usize = MAX_FILE_BYTES as usize / 2;
    /// This leaves room for some thousand series beside the most values.
    const MAX_BYTES: usize = 2080 << 20;

    #[inline]
    fn add_values(&mut self, count: usize) -> Result<(), String> {
        self.values = self.values.saturating_add(count);
        if self.values > Self::MAX_VALUES {
            return Err(format!("it is past the limit of {} values for a file; split it", Self::MAX_VALUES));
        }
        self.add_bytes(16 * count)
    }

    /// Counts a metric that is a lone value, or an array or a column at this `depth` inside one.
    fn add_series(&mut self, name_len: usize, depth: usize) -> Result<(), String> {
        self.add_bytes(4 * name_len + if depth == 0 { 1000 } else { 3400 + 600 * depth })
    }

    #[inline]
    fn add_bytes(&mut self, count: usize) -> Result<(), String> {
        self.bytes += count;
        if self.bytes > Self::MAX_BYTES {
            return Err("it has too many different keys or columns to hold in memory; put the values in arrays or \
                        rows under a few names, or split it"
                .into());
        }
        Ok(())
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests;
