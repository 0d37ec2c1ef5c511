//! The chapters, with their parameters and subjects.

use std::ops::Bound;

use indexmap::IndexMap;
use serde_json::json;

use super::{columns, json::pretty, printable, words};
use crate::chapter::{Chapter, Outcome, ParamSpec};

pub(crate) fn text(chapters: &[&Chapter]) -> String {
    let entry = |chapter: &&Chapter| {
        let row = |param: &ParamSpec| {
            let default = words::with_unit(format!("{} = {}", param.name, param.default), &param.unit);
            vec![default, param.takes(), param.about.clone()]
        };
        let heading = [words::title(&chapter.id, &chapter.name), chapter.question.clone()];
        let mut text =
            columns(&[heading.into()], "") + &columns(&chapter.params.iter().map(row).collect::<Vec<_>>(), "    ");
        if !chapter.subjects.is_empty() {
            text += &format!("    subjects: {}\n", printable(&subjects(chapter).join(", ")));
        }
        if chapter.snapshot_only {
            text += "    snapshot-only\n";
        }
        text
    };
    chapters.iter().map(entry).collect()
}

/// Lists each sentence of a chapter's gates, with the gates that share it.
pub(crate) fn gates(chapter: &Chapter, outcome: &Outcome) -> String {
    let mut by_sentence: IndexMap<_, Vec<_>> = IndexMap::new();
    for gate in super::gates::gates(&outcome.record, &outcome.notes) {
        let sentence = if gate.says.is_empty() {
            format!("{} must be {}.", gate.gate.metric, gate.bound)
        } else {
            gate.says.into()
        };
        by_sentence.entry(sentence).or_default().push(gate.name);
    }
    let entry = |(sentence, names): (&String, &Vec<&str>)| {
        format!("  {}\n      {}\n", printable(&names.join(", ")), printable(sentence))
    };
    format!(
        "{}\n{}",
        printable(&words::title(&chapter.id, &chapter.name)),
        by_sentence.iter().map(entry).collect::<String>()
    )
}

pub(crate) fn json(chapters: &[&Chapter]) -> String {
    let end = |bound: Bound<f64>| match bound {
        Bound::Included(x) | Bound::Excluded(x) => Some(x).filter(|x| x.is_finite()),
        Bound::Unbounded => None,
    };
    let param = |param: &ParamSpec| {
        let ParamSpec { name, default, range: (low, high), unit, about, .. } = param;
        json!({
            "name": name, "default": default, "unit": unit, "about": about, "takes": param.takes(),
            "min": end(*low), "min_excluded": matches!(low, Bound::Excluded(_)),
            "max": end(*high), "max_excluded": matches!(high, Bound::Excluded(_)),
        })
    };
    let entry = |chapter: &&Chapter| {
        json!({
            "id": chapter.id, "name": chapter.name, "question": chapter.question,
            "params": chapter.params.iter().map(param).collect::<Vec<_>>(), "subjects": subjects(chapter),
            "snapshot_only": chapter.snapshot_only,
        })
    };
    pretty(&chapters.iter().map(entry).collect::<Vec<_>>())
}

fn subjects(chapter: &Chapter) -> Vec<&str> {
    chapter.subjects.iter().map(|subject| subject.name.as_str()).collect()
}
