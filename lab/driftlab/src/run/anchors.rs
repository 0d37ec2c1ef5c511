//! The anchors of a command chapter: one of its output files, whose stored rows the program is given back.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::scratch::Scratch;
use crate::chapter::{Lab, Precision};
use crate::diff::{Options, Pairing};
use crate::read::json_string;
use crate::record::{Item, NOTES_KEY, Record, Value, is_inside};

/// What a row of JSON Lines has for a field that it lacks.
const MISSING: Item = Item::Text("(missing)");

pub(super) struct AnchorFile {
    name: String,
    is_json_lines: bool,
    /// The start of its metrics' keys, and that of the other outputs whose keys start in the same way.
    stem: String,
    longer_stems: Vec<String>,
}

impl AnchorFile {
    pub(super) fn new(name: &str, outputs: &[String]) -> Result<Self, String> {
        if !outputs.iter().any(|output| output == name) {
            return Err(format!("`anchors` names one of the `outputs`; add {name:?} to them"));
        }
        let is_json_lines = match Path::new(name).extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("csv" | "tsv") => false,
            Some("jsonl" | "ndjson") => true,
            _ => return Err(format!("the anchors {name:?} must be rows; write them to a .csv or a .jsonl file")),
        };
        let stem_of = |name: &str| Path::new(name).with_extension("").to_string_lossy().into_owned();
        let stem = stem_of(name);
        let longer_stems =
            outputs.iter().map(|output| stem_of(output)).filter(|other| is_inside(other, &stem)).collect();
        Ok(Self { name: name.into(), is_json_lines, stem, longer_stems })
    }

    /// Returns the name of the file's column that the metric `key` is. It is empty if the rows are not objects.
    fn column<'a>(&self, key: &'a str) -> Option<&'a str> {
        let is_of_another = self.longer_stems.iter().any(|other| key == other || is_inside(key, other));
        let column = if key == self.stem { "" } else { key.strip_prefix(&self.stem)?.strip_prefix('.')? };
        (!is_of_another && column != NOTES_KEY).then_some(column)
    }

    /// Marks the metrics of this file as anchored, and fails the chapter if they cannot serve as anchors.
    pub(super) fn mark(&self, lab: &mut Lab) {
        let columns =
            lab.metrics.iter().filter(|(key, value)| self.column(key).is_some() && value.as_array().is_some());
        lab.meta.anchored = columns.map(|(key, _)| key.clone()).collect();
        let mut record = Record { metrics: std::mem::take(&mut lab.metrics), rules: lab.stated.clone(), meta: None };
        record.declare(&lab.rules);
        let problem = lab.meta.anchored.iter().find_map(|key| self.problem(&record, key));
        lab.metrics = record.metrics;
        problem.into_iter().for_each(|problem| lab.fail(problem));
    }

    fn problem(&self, record: &Record, key: &String) -> Option<String> {
        let (name, rule) = (&self.name, record.rules.of(&[key]));
        if rule.ignore == Some(true) {
            return Some(format!(
                "`{key}` is ignored, but the anchors must have every column of {name}; write it to another file"
            ));
        }
        let is_time = rule.over == self.column(key)? || rule.over == key;
        let times = record.metrics[key].as_series().filter(|_| is_time)?;
        let options = Options::default();
        let has_ids =
            || Pairing::new(record, record, &options).metric(key).series.iter().any(|series| series.old.has_ids());
        (times.windows(2).any(|pair| pair[0] == pair[1]) && !has_ids()).then(|| {
            format!(r#"several rows of {name} share a time; name the column of their ids, as in metrics."{}.*" = {{ by = "id" }}"#, self.stem)
        })
    }

    /// Writes the anchors of this run to a file, unless the run is free. While calibrating, they are moved.
    pub(super) fn write(&self, lab: &mut Lab, precision: Precision) -> Result<Option<(Scratch, PathBuf)>, String> {
        let Some(stored) = lab.params.anchors.clone() else { return Ok(None) };
        let moved =
            (lab.params.jitter_seed != 0).then(|| stored.moved(|x, _| lab.moved(x, precision == Precision::F32)));
        let metrics = &moved.as_ref().unwrap_or(&stored).record.metrics;
        let columns: Vec<_> =
            metrics.iter().filter_map(|(key, value)| Some((self.column(key)?, value.as_array()?.list()))).collect();
        if columns.is_empty() {
            lab.params.anchors = None;
            return Ok(None);
        }
        let names: Vec<_> = columns.iter().map(|(name, _)| json_string(name).unwrap_or((*name).into())).collect();
        let count = columns.iter().map(|(_, column)| column.len).min().unwrap_or(0);
        let rows = (0..count).map(|row| columns.iter().map(|(_, column)| column.get(row)).collect());
        let (extension, bytes) =
            if self.is_json_lines { ("jsonl", json_lines(&names, rows)) } else { ("csv", csv(&names, rows)) };
        let written = Scratch::new().and_then(|folder| {
            let file = folder.path().join("anchors").with_extension(extension);
            std::fs::write(&file, bytes).map(|()| Some((folder, file)))
        });
        written.map_err(|error| {
            format!("cannot write the anchors to a temporary file: {error}; set TMPDIR, or TEMP on Windows")
        })
    }
}

fn csv<'a>(names: &[String], rows: impl Iterator<Item = Vec<Item<'a>>>) -> Vec<u8> {
    let cell = |item: Item| if item == Item::Null { String::new() } else { item.to_plain_text() };
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in [names.to_vec()].into_iter().chain(rows.map(|row| row.into_iter().map(cell).collect())) {
        table.write_record(row).expect("every row has a cell in each column");
    }
    table.into_inner().expect("a Vec takes any write")
}

fn json_lines<'a>(names: &[String], rows: impl Iterator<Item = Vec<Item<'a>>>) -> Vec<u8> {
    let line = |row: Vec<Item>| {
        let fields = names.iter().cloned().zip(row).filter(|(_, item)| *item != MISSING);
        let mut fields: IndexMap<_, _> = fields.map(|(name, item)| (name, item.to_value())).collect();
        let value =
            if names == [""] { fields.swap_remove("").unwrap_or(Value::Null) } else { Value::Object(Box::new(fields)) };
        value.to_json() + "\n"
    };
    rows.map(line).collect::<String>().into_bytes()
}
