//! Builds one record from a command chapter's standard output and files.

use std::collections::HashMap;
use std::path::{Component, Path};

use serde::Deserialize;
use walkdir::WalkDir;

use crate::error::Error;
use crate::read::{self, Format, ReadAs};
use crate::record::{META_KEY, ROOT_KEY, Record, StoredRules, fits};
use crate::store::read_file;

/// How standard output is read.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Stdout {
    Json,
    #[serde(alias = "table")]
    Csv,
    Jsonl,
    Text,
}

/// Where a chapter's metrics come from.
pub(super) struct Outputs {
    /// `None` if standard output is only a log.
    pub stdout: Option<Stdout>,
    /// Paths inside the output folder.
    pub files: Vec<String>,
    /// The readers that were chosen for some of them.
    pub readers: HashMap<String, Format>,
}

/// The contents of one file or stream, under the keys that they have in the chapter's record.
struct Part<'a> {
    source: &'a str,
    /// The start of its keys, as in `run.`.
    prefix: String,
    record: Record,
}

impl Outputs {
    /// Adds an output file. It refuses a path outside the output folder, a pattern, and a name that is already listed.
    pub(super) fn add_file(&mut self, name: &str) -> Result<(), String> {
        let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        if name.is_empty() || !is_inside || name.contains(['\\', '{']) {
            return Err(format!(
                r#"the output {name:?} must be a path from the folder {{out}}, as in "run.csv" or "tables/run.csv""#
            ));
        }
        if name.contains('*') {
            return Err(format!("the output {name:?} is a pattern; name each file, so that a missing one is noticed"));
        }
        if self.files.iter().any(|other| other == name) {
            return Err(format!("the output {name:?} is listed twice; keep one"));
        }
        self.files.push(name.into());
        Ok(())
    }

    /// Chooses the readers by the chapter's `own` key, or else by the one that all chapters share.
    pub(super) fn choose_readers(&mut self, own: &ReadAs, shared: &ReadAs) -> Result<(), String> {
        let is_unused = |pattern: &&String| !self.files.iter().any(|name| ReadAs::names(pattern, name));
        if let Some(unused) = own.named.iter().map(|(pattern, _)| pattern).find(is_unused) {
            return Err(Error::unknown("output", unused, self.files.iter().map(String::as_str)).to_string());
        }
        if own.all.is_some() && self.files.is_empty() {
            return Err("`read_as` is for `outputs`; for what the program prints, set `stdout`".into());
        }
        let reader = |name: &String| Some((name.clone(), own.of_named_file(name).or(shared.of_any_file(name))?));
        self.readers = self.files.iter().filter_map(reader).collect();
        Ok(())
    }

    /// Reads all outputs into one record. An error message continues a sentence that starts with the program's name.
    pub(super) fn read(&self, printed: &[u8], folder: &Path) -> Result<Record, String> {
        let mut parts = Vec::new();
        if let Some(stdout) = self.stdout {
            parts.push(Part { source: "standard output", prefix: String::new(), record: stdout.read(printed)? });
        }
        for name in &self.files {
            parts.push(Part::of_file(name, read_output(name, self.readers.get(name).copied(), folder)?));
        }
        join(parts)
    }
}

impl Stdout {
    fn read(self, printed: &[u8]) -> Result<Record, String> {
        let (format, what) = match self {
            Self::Json => return read_object(printed),
            Self::Csv => (Format::Csv, "CSV"),
            Self::Jsonl => (Format::JsonLines, "JSON Lines"),
            Self::Text => (Format::Text, "text"),
        };
        // A table may have no rows.
        if self == Self::Text && printed.trim_ascii().is_empty() {
            return Err(format!("printed nothing; `stdout` says that it prints {what}"));
        }
        format.read(printed).map_err(|why| format!("printed no readable {what} ({why}); send logs to standard error"))
    }
}

fn read_object(printed: &[u8]) -> Result<Record, String> {
    const WANTED: &str = "it must print one JSON object, and send anything else to standard error. \
                          For other results, set `stdout` or `outputs`";
    if printed.trim_ascii().is_empty() {
        return Err(format!("printed no JSON; {WANTED}"));
    }
    match Record::from_json(printed) {
        Err(error) => Err(format!("printed no readable JSON ({error}); {WANTED}")),
        Ok(Record { meta: Some(_), .. }) => {
            Err(format!("printed the key `{META_KEY}`, which the lab keeps for itself; leave it out"))
        }
        Ok(record) if record.metrics.contains_key(ROOT_KEY) => {
            Err(format!("printed JSON that is not an object; {WANTED}"))
        }
        Ok(record) => Ok(record),
    }
}

fn read_output(name: &str, reader: Option<Format>, folder: &Path) -> Result<Record, String> {
    let path = folder.join(name);
    if !path.is_file() {
        return Err(not_written(name, folder));
    }
    let bytes = read_file(&path).map_err(|error| format!("wrote {name}, which cannot be read: {error}"))?;
    match reader.map_or_else(|| read::file(name, &bytes), |reader| reader.read(&bytes)) {
        Err(why) => Err(format!("wrote {name}, which cannot be read: {why}")),
        Ok(Record { meta: Some(_), .. }) => {
            Err(format!("wrote the key `{META_KEY}` in {name}, which the lab keeps for itself; leave it out"))
        }
        Ok(record) => Ok(record),
    }
}

fn not_written(name: &str, folder: &Path) -> String {
    let files = WalkDir::new(folder).sort_by_file_name().into_iter().flatten().filter(|entry| entry.path().is_file());
    let written: Vec<_> =
        files.filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))).collect();
    if written.is_empty() {
        return format!(
            "did not write {name}; it must write its outputs to the folder that `{{out}}` and LAB_OUT name"
        );
    }
    format!("did not write all of its outputs: {}", Error::unknown("file", name, written.iter().map(String::as_str)))
}

impl<'a> Part<'a> {
    /// Adds the file's stem to each key. The column `t` of `run.csv` becomes `run.t`, and the only array of `modes.npy`
    /// becomes `modes`.
    fn of_file(name: &'a str, file: Record) -> Self {
        let stem = Path::new(name).with_extension("").to_string_lossy().into_owned();
        let key = |key: String| if key == ROOT_KEY { stem.clone() } else { format!("{stem}.{key}") };
        let metrics = file.metrics.into_iter().map(|(name, value)| (key(name), value)).collect();
        let exact = file.rules.exact.into_iter().map(|(name, declared)| (key(name), declared)).collect();
        let record = Record { metrics, rules: StoredRules { exact, ..file.rules }, meta: None };
        Self { source: name, prefix: format!("{stem}."), record }
    }
}

/// Joins the parts into one record. The patterns of each part apply only to its own metrics.
fn join(parts: Vec<Part>) -> Result<Record, String> {
    let mut whole = Record::default();
    for (index, part) in parts.iter().enumerate() {
        let (earlier, later) = (&parts[..index], &parts[index + 1..]);
        for other in earlier {
            if let Some(key) = part.record.metrics.keys().find(|key| other.record.metrics.contains_key(*key)) {
                let (first, second) = (other.source, part.source);
                return Err(format!("gave the metric `{key}` in both {first} and {second}; rename a file"));
            }
        }
        for (pattern, declared) in &part.record.rules.patterns {
            let pattern = format!("{}{pattern}", part.prefix);
            let mut foreign_keys = earlier.iter().chain(later).flat_map(|other| other.record.metrics.keys());
            if foreign_keys.any(|key| fits(&pattern, key)) {
                let own_keys = part.record.metrics.keys().filter(|key| fits(&pattern, key));
                whole.rules.patterns.extend(own_keys.map(|key| (key.clone(), declared.clone())));
            } else {
                whole.rules.patterns.push((pattern, declared.clone()));
            }
        }
    }
    for Part { record, .. } in parts {
        whole.metrics.extend(record.metrics);
        whole.rules.exact.extend(record.rules.exact);
    }
    Ok(whole)
}
