//! Leaves the matches of the rule `mask` out of a record's texts.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexMap;
use regex_lite::Regex;

use super::notes::{NOTES_KEY, is_place};
use super::path::field_name;
use super::{Array, Item, Record, StoredRules, Value};

/// Compiles a mask, which has one regular expression on each line. All of them see the text as it was written.
pub(super) fn compile(mask: &str) -> Result<Regex, String> {
    let invalid = |one: &str, why| {
        format!("the mask `{one}` is not a regular expression: {why}; put `\\` before a mark to match it")
    };
    mask.lines().try_for_each(|one| Regex::new(one).map(drop).map_err(|why| invalid(one, why)))?;
    let groups: Vec<_> = mask.lines().map(|one| format!("(?:{one})")).collect();
    Regex::new(&groups.join("|")).map_err(|why| invalid(mask, why))
}

impl Record {
    /// Applies the masks of `wanted` that are not among those that were `applied` before. A second time, a mask could
    /// remove more.
    pub(crate) fn apply_masks(&mut self, wanted: &StoredRules, applied: &StoredRules) {
        if wanted.all().all(|(_, rule)| rule.mask.is_empty()) {
            return;
        }
        let (mut compiled, mut masks) = (HashMap::new(), HashMap::new());
        for column in self.columns() {
            let done = applied.of(&column.names).mask;
            let new: Vec<_> =
                wanted.of(&column.names).mask.lines().filter(|&one| done.lines().all(|done| done != one)).collect();
            if !new.is_empty() {
                // A mask that does not compile is refused with the other rules.
                compiled.entry(new.join("\n")).or_insert_with_key(|mask| compile(mask).ok());
                masks.insert(column.name().to_owned(), new.join("\n"));
            }
        }
        mask_all(&mut self.metrics, &|key| key.into(), &|name, text| {
            let regex =
                compiled[masks.get(name)?].as_ref().filter(|_| !(name.ends_with(NOTES_KEY) && is_place(text)))?;
            if let Cow::Owned(masked) = regex.replace_all(text, "") { Some(masked) } else { None }
        });
        // Notes that are all masked are like none. But a mask of their own is stored with them, so then they stay.
        let is_stored = self.meta.is_some();
        self.metrics.retain(|key, notes| {
            if !key.ends_with(NOTES_KEY) || !masks.contains_key(key) {
                return true;
            }
            *notes = without_empty_notes(notes).into();
            notes.items().next().is_some() || (is_stored && wanted.of(&[key]).mask != wanted.of(&[""]).mask)
        });
    }
}

/// `mask` takes the name of a column and one of its texts, and returns the new text if that changes.
fn mask_all(
    object: &mut IndexMap<String, Value>,
    name: &dyn Fn(&str) -> String,
    mask: &dyn Fn(&str, &str) -> Option<String>,
) {
    for (key, value) in object {
        let name = name(key);
        match value {
            Value::Array(array) => {
                array.replace_texts(&name, mask);
                // What is left may be `inf`, which a stored record reads as a number.
                array.replace_with_numbers(&|item| {
                    if let Item::Text(text) = item { Item::from_text(text).as_f64() } else { None }
                });
            }
            Value::Object(object) => mask_all(object, &|key| field_name(&name, key), mask),
            Value::Text(text) => mask(&name, text).into_iter().for_each(|text| *value = Value::from_text(&text)),
            _ => {}
        }
    }
}

/// Drops the notes that are empty, and the places that then have no note.
fn without_empty_notes(notes: &Value) -> Array {
    let is_place = |line: &Item| matches!(line, Item::Text(line) if is_place(line));
    let lines: Vec<_> =
        notes.items().filter(|line| !matches!(line, Item::Text(line) if line.trim().is_empty())).collect();
    let is_needed =
        |index: &usize| !is_place(&lines[*index]) || lines.get(index + 1).is_some_and(|next| !is_place(next));
    (0..lines.len()).filter(is_needed).map(|index| lines[index]).collect()
}
