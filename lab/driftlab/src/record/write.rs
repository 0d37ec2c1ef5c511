//! A record's bytes: one line per metric, so that a changed scalar is a one-line `git diff`.

use std::collections::TryReserveError;

use jiter::JsonWriter;

use super::band_text::{self, Order};
use super::meta::FORMAT;
use super::{Array, Band, Calibration, Declared, Item, META_KEY, Meta, Record, Value, Width, exact, keys};

/// How the numbers inside an item are written.
#[derive(Clone, Copy, PartialEq)]
enum Numbers {
    /// Every integer has all its digits, and every float has those of an `f64`.
    Whole,
    /// The same, but a float has the fewer digits of an `f32`.
    F32,
    /// An integer beyond 64 bits is a text, as it is inside `_lab`.
    Portable,
}

/// What follows each comma and each colon of a record.
const SPACED: &str = " ";

impl Record {
    /// Returns the text of the record's file. The same record always gives the same bytes.
    pub fn to_json(&self) -> String {
        let mut json = b"{".to_vec();
        let mut short = Vec::new();
        for (key, value) in &self.metrics {
            let is_short = self.meta.is_some() && value.as_array().is_some_and(holds_f32);
            short.extend(is_short.then_some(key));
            start_line(&mut json, key);
            append(&mut json, value.item(), SPACED, if is_short { Numbers::F32 } else { Numbers::Whole });
        }
        if let Some(meta) = &self.meta {
            start_line(&mut json, META_KEY);
            json.extend(block(self.meta_lines(meta, &short), "{}", "  ").as_bytes());
        }
        json.extend(if json.len() == 1 { "}\n" } else { "\n}\n" }.as_bytes());
        String::from_utf8(json).expect("JSON is UTF-8")
    }

    fn meta_lines(&self, meta: &Meta, short: &[&String]) -> Vec<String> {
        let mut lines = vec![
            format!("\"format\": {FORMAT}"),
            format!("\"status\": \"{}\"", meta.status.word().to_lowercase()),
            table("params", meta.params.iter().map(|(name, value)| (name, value.clone()))),
            table("metrics", self.rules.exact.iter().map(|(name, rule)| (name, keys::table(rule.borrowed().keys())))),
            table("gates", meta.gates.iter().map(|(name, gate)| (name, gate.to_keys()))),
        ];
        if !self.rules.patterns.is_empty() {
            let line = |(pattern, declared): &(String, Declared)| {
                let mut keys = declared.borrowed().keys();
                keys.insert(0, ("match", Some(Value::Text(pattern.clone()))));
                inline(keys::table(keys).item())
            };
            lines
                .push(format!("\"patterns\": {}", block(self.rules.patterns.iter().map(line).collect(), "[]", "    ")));
        }
        let [ignored, sampled, anchored] = [&meta.ignored, &meta.sampled, &meta.anchored].map(Vec::from_iter);
        for (key, names) in [("ignored", &ignored[..]), ("f32", short), ("sampled", &sampled), ("anchored", &anchored)]
        {
            if !names.is_empty() {
                let names: Array = names.iter().map(|name| Item::Text(name)).collect();
                lines.push(line(key, Item::List(names.list())));
            }
        }
        lines.extend(meta.anchored_to.as_ref().map(|hash| line("anchored_to", Item::Text(hash))));
        if !meta.calibration.bands.is_empty() {
            lines.extend(self.noise_lines(&meta.calibration));
        }
        lines
    }

    fn noise_lines(&self, calibration: &Calibration) -> Vec<String> {
        let order = Order::of(self);
        let text = |part: fn(&Band) -> &[Width]| {
            band_text::write(order.columns.iter().map(|(id, _)| calibration.bands.get(id).map_or(&[][..], part)))
        };
        let mut lines = vec![
            line("noise_runs", Item::Integer(calibration.runs as i128)),
            line("noise_for", Item::Text(&order.hash())),
        ];
        lines.extend((calibration.wide_share > 0.0).then(|| line("noise_wide", Item::Number(calibration.wide_share))));
        lines.extend(calibration.is_cut.then(|| line("noise_cut", Item::Bool(true))));
        for (key, text) in [("noise", text(|band| &band.jitter)), ("noise_builds", text(|band| &band.builds))] {
            lines.extend((!text.is_empty()).then(|| line(key, Item::Text(&text))));
        }
        lines
    }
}

fn line(key: &str, item: Item) -> String {
    format!("\"{key}\": {}", inline(item))
}

/// Returns whether the array was measured in `f32`, has a number to shorten, and would lose nothing by it.
fn holds_f32(array: &Array) -> bool {
    array.is_f32
        && array.any(&|item| matches!(item, Item::Number(x) if x.is_finite()))
        && !array.any(&|item| matches!(item, Item::Number(x) if !x.is_nan() && f64::from(x as f32) != x))
}

fn start_line(json: &mut Vec<u8>, key: &str) {
    json.extend(if json.len() == 1 { "\n  " } else { ",\n  " }.as_bytes());
    append(json, Item::Text(key), SPACED, Numbers::Whole);
    json.extend(b": ");
}

fn table<'a>(name: &str, entries: impl Iterator<Item = (&'a String, Value)>) -> String {
    let mut lines = Vec::new();
    for (key, value) in entries {
        lines.push(format!("{}: {}", inline(Item::Text(key)), inline(value.item())));
    }
    format!("\"{name}\": {}", block(lines, "{}", "    "))
}

fn block(entries: Vec<String>, brackets: &str, indent: &str) -> String {
    if entries.is_empty() {
        return brackets.into();
    }
    let (open, close) = brackets.split_at(1);
    format!("{open}\n{indent}  {}\n{indent}{close}", entries.join(&format!(",\n{indent}  ")))
}

/// Returns JSON with a space after each comma and colon.
fn inline(item: Item) -> String {
    text(item, SPACED)
}

/// Returns JSON without spaces.
pub(super) fn compact(item: Item) -> String {
    text(item, "")
}

fn text(item: Item, space: &str) -> String {
    let mut json = Vec::new();
    append(&mut json, item, space, Numbers::Portable);
    String::from_utf8(json).expect("JSON is UTF-8")
}

fn append(json: &mut Vec<u8>, item: Item, space: &str, numbers: Numbers) {
    let separate = |json: &mut Vec<u8>, mark: u8| {
        json.push(mark);
        json.extend(space.as_bytes());
    };
    match item {
        Item::List(list) => {
            json.push(b'[');
            for index in 0..list.len {
                if index > 0 {
                    separate(json, b',');
                }
                append(json, list.get(index), space, numbers);
            }
            json.push(b']');
        }
        Item::Object(object) => {
            json.push(b'{');
            for (index, (key, item)) in object.entries().enumerate() {
                if index > 0 {
                    separate(json, b',');
                }
                append(json, Item::Text(key), space, numbers);
                separate(json, b':');
                append(json, item, space, numbers);
            }
            json.push(b'}');
        }
        Item::Number(x) if !x.is_finite() => append(json, Item::Text(&exact(x)), space, numbers),
        Item::Number(x) if numbers == Numbers::F32 => {
            let start = json.len();
            append_scalar(json, |writer| writer.write_f32(x as f32));
            // A reader rounds the digits to f64 and then to f32, which in rare cases gives the neighbour.
            if String::from_utf8_lossy(&json[start..]).parse::<f64>().is_ok_and(|read| read as f32 != x as f32) {
                json.truncate(start);
                append(json, item, space, Numbers::Whole);
            }
        }
        Item::Number(x) => append_scalar(json, |writer| writer.write_f64(x)),
        Item::Text(text) => append_scalar(json, |writer| writer.write_str(text)),
        _ if numbers == Numbers::Portable && is_past_64_bits(item) => json.extend(format!("\"{item}\"").as_bytes()),
        Item::Null | Item::Bool(_) | Item::Integer(_) | Item::BigInteger(_) => json.extend(item.to_string().as_bytes()),
    }
}

fn append_scalar(json: &mut Vec<u8>, write: impl FnOnce(&mut JsonWriter) -> Result<(), TryReserveError>) {
    let mut writer = JsonWriter::new(json);
    write(&mut writer).expect("there is memory for the text");
    writer.finish();
}

fn is_past_64_bits(item: Item) -> bool {
    match item {
        Item::Integer(n) => i64::try_from(n).is_err() && u64::try_from(n).is_err(),
        other => other.is_integer(),
    }
}
