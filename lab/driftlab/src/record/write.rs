//! A record's bytes: one line a metric, so that a changed scalar is a one-line `git diff`.

use std::io;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::ser::Formatter;

use super::{META_KEY, Record, Value};

impl Record {
    pub(crate) fn to_json(&self) -> String {
        let mut entries: Vec<String> =
            self.metrics.iter().map(|(key, value)| format!("{}: {}", inline(key), metric(value))).collect();
        if let Some(meta) = &self.meta {
            let fields = [
                format!("\"format\": {}", meta.format),
                format!("\"status\": {}", inline(&meta.status)),
                format!("\"params\": {}", table(&meta.params)),
                format!("\"metrics\": {}", table(&meta.metrics)),
                format!("\"gates\": {}", table(&meta.gates)),
            ];
            entries.push(format!("\"{META_KEY}\": {}", block(&fields, "  ")));
        }
        block(&entries, "") + "\n"
    }
}

/// Serde stops at 64-bit integers, and a metric keeps every digit.
fn metric(value: &Value) -> String {
    match value {
        Value::Integer(_) | Value::BigInteger(_) => value.to_string(),
        Value::List(list) => {
            format!("[{}]", list.iter().map(metric).collect::<Vec<_>>().join(", "))
        }
        Value::Object(object) => {
            let entries = object.iter().map(|(key, value)| format!("{}: {}", inline(key), metric(value)));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        _ => inline(value),
    }
}

fn table(entries: &IndexMap<String, impl Serialize>) -> String {
    let lines: Vec<_> = entries.iter().map(|(key, value)| format!("{}: {}", inline(key), inline(value))).collect();
    block(&lines, "    ")
}

fn block(entries: &[String], indent: &str) -> String {
    if entries.is_empty() {
        return "{}".into();
    }
    format!("{{\n{indent}  {}\n{indent}}}", entries.join(&format!(",\n{indent}  ")))
}

fn inline(value: &impl Serialize) -> String {
    let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), OneLine);
    value.serialize(&mut serializer).expect("records have only text keys, and a Vec takes any write");
    String::from_utf8(serializer.into_inner()).expect("JSON is UTF-8")
}

/// Compact JSON, with a space after each comma and colon.
struct OneLine;

impl Formatter for OneLine {
    fn begin_array_value<W: ?Sized + io::Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
