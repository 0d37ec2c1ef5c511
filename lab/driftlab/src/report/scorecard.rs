//! A scorecard as a table for the terminal, and as JSON.

use indexmap::IndexSet;
use serde_json::json;

use super::{columns, printable, terminal};
use crate::run::{Mark, Score, Scorecard};

/// A table with one row per subject and one column per contract.
pub(super) struct Table<'a> {
    pub chapters: Vec<&'a str>,
    pub rows: Vec<(&'a str, Vec<Option<&'a Score<'a>>>)>,
}

impl<'a> Table<'a> {
    pub(super) fn of(card: &'a Scorecard) -> Self {
        let chapters: IndexSet<_> = card.scores.iter().map(|score| score.chapter.id()).collect();
        let subjects: IndexSet<_> = card.scores.iter().map(|score| score.subject).collect();
        let score = |subject, id| card.scores.iter().find(|score| score.subject == subject && score.chapter.id() == id);
        let rows =
            subjects.into_iter().map(|subject| (subject, chapters.iter().map(|&id| score(subject, id)).collect()));
        Self { rows: rows.collect(), chapters: chapters.into_iter().collect() }
    }
}

pub(super) const LEGEND: &str =
    "Each cell is gates passed / gates checked. Unsupported gates are not counted, and - means none was checked.";

pub(super) fn cell(score: Option<&Score>) -> String {
    score
        .filter(|score| score.checked() > 0)
        .map_or("-".into(), |score| format!("{}/{}", score.count(Mark::Pass), score.checked()))
}

pub(crate) fn text(card: &Scorecard) -> String {
    let mut text = String::new();
    for score in card.scores.iter().filter(|score| score.is_surprise() || score.count(Mark::Fail) > 0) {
        let failures = terminal::failures(&score.outcome.record, &score.outcome.notes);
        text += &format!("{} on {}\n{failures}", printable(score.subject), score.chapter.id());
    }
    let table = Table::of(card);
    let heading = ["subject"].iter().chain(&table.chapters).map(|&word| word.to_owned()).collect();
    let rows = table
        .rows
        .iter()
        .map(|(subject, scores)| [subject.to_string()].into_iter().chain(scores.iter().copied().map(cell)).collect());
    text += &format!("\n{}{LEGEND}\n", columns(&[heading].into_iter().chain(rows).collect::<Vec<_>>(), ""));
    let [pass, fail, unsupported] = [Mark::Pass, Mark::Fail, Mark::Unsupported]
        .map(|mark| card.scores.iter().map(|score| score.count(mark)).sum::<usize>());
    let surprises = card.scores.iter().filter(|score| score.is_surprise()).count();
    text += &format!("TOTAL pass={pass} fail={fail} unsupported={unsupported} unexpected={surprises}\n");
    text + &terminal::exit_line(card.verdict())
}

/// Returns the scorecard as a JSON list, with one line per result.
pub(crate) fn json(card: &Scorecard, with_forms: bool) -> String {
    let results = card.scores.iter().flat_map(|score| {
        score.gates.iter().map(move |gate| {
            let result = score.mark(gate);
            let witness = (result == Mark::Fail).then(|| witness(score, gate));
            let mut row = json!({
                "subject": score.subject, "chapter": score.chapter.id(), "gate": gate, "result": result, "witness": witness,
            });
            if with_forms && result == Mark::Fail {
                let remarks = score.outcome.notes.gates.get(gate);
                row["flaw"] = json!(remarks.and_then(|remarks| remarks.fails_as.as_ref()).map(|(_, flaw)| flaw));
                row["forms"] = json!(remarks.map_or(&[][..], |remarks| &remarks.failing_forms));
            }
            row.to_string()
        })
    });
    format!("[\n{}\n]\n", results.collect::<Vec<_>>().join(",\n"))
}

/// Returns the witness of a failed gate. A gate on one fixed input may have none, so this falls back to its value and
/// bound, and then to the chapter's problems.
fn witness(score: &Score, gate: &str) -> String {
    let outcome = &score.outcome;
    let finding = || {
        super::words::failing_gates(&outcome.record, &outcome.notes)
            .find(|words| words.name == gate)
            .map(|words| words.finding())
    };
    outcome.witness(gate).map(str::to_owned).or_else(finding).unwrap_or_else(|| outcome.problems().join("; "))
}
