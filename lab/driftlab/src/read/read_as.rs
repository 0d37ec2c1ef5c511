//! The readers that a user chose, with `--read-as` or the key `read_as`.

use serde::{Deserialize, Deserializer};

use super::Format;
use crate::error::Error;
use crate::record::{Item, Value, fits};

const READERS: [(&str, Format); 4] =
    [("table", Format::Csv), ("json", Format::Json), ("jsonl", Format::JsonLines), ("text", Format::Text)];

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadAs {
    pub all: Option<Format>,
    /// By a file's name or a pattern. A later one beats an earlier one.
    pub named: Vec<(String, Format)>,
}

impl ReadAs {
    /// The words that name the readers.
    pub(crate) fn words() -> [&'static str; 4] {
        READERS.map(|(word, _)| word)
    }

    pub(crate) fn reader(word: &str) -> Result<Format, String> {
        let found = READERS.iter().find(|(other, _)| *other == word).map(|(_, format)| *format);
        found.ok_or_else(|| Error::unknown("reader", word, Self::words()).to_string())
    }

    /// Returns the choice for a file that the user pointed at. It beats the extension, unless that is NumPy's.
    pub(crate) fn of_named_file(&self, name: &str) -> Option<Format> {
        let is_binary = matches!(Format::of_file(name), Some(Format::Npy | Format::Npz));
        self.by_name(name).or(self.all.filter(|_| !is_binary))
    }

    /// Returns the choice for one file among others. A choice for all of them does not beat an extension.
    pub(crate) fn of_any_file(&self, name: &str) -> Option<Format> {
        self.by_name(name).or(self.all.filter(|_| Format::of_file(name).is_none()))
    }

    fn by_name(&self, path: &str) -> Option<Format> {
        self.named.iter().rfind(|(pattern, _)| Self::names(pattern, path)).map(|(_, format)| *format)
    }

    /// Returns whether `pattern` fits a path or its last part.
    pub(crate) fn names(pattern: &str, path: &str) -> bool {
        fits(pattern, path) || path.rsplit_once(['/', '\\']).is_some_and(|(_, name)| fits(pattern, name))
    }
}

impl<'de> Deserialize<'de> for ReadAs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let reader = |item: Item| match item {
            Item::Text(word) => Self::reader(word),
            _ => {
                Err(r#"`read_as` takes a reader, or one for each name in quotes, as in { "run.dat" = "table" }"#.into())
            }
        };
        let read = match Value::deserialize(deserializer)? {
            Value::Object(table) => {
                let named = table.iter().map(|(name, word)| Ok((name.clone(), reader(word.item())?)));
                named.collect::<Result<_, String>>().map(|named| Self { all: None, named })
            }
            word => reader(word.item()).map(|format| Self { all: Some(format), named: Vec::new() }),
        };
        read.map_err(serde::de::Error::custom)
    }
}
