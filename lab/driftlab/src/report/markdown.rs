//! Runs and diffs as Markdown that fits a pull-request comment.

use super::difference::{Entry, Listed, all_notes, digest, every_change, fair_share};
use super::{printable, shortened, words};
use crate::diff::Diff;
use crate::record::Status;
use crate::run::{ChapterRun, Run};

/// GitHub refuses a comment over 65,536 characters. A run has three sections that can grow.
const COMMENT_BYTES: usize = 60_000;
const SECTION_BYTES: usize = COMMENT_BYTES / 3;

pub(crate) fn run(run: &Run, accept: &str) -> String {
    let (word, sentence) = words::verdict(run);
    let mut text = format!("<!-- driftlab -->\n## {word}: {sentence}\n\n{}\n\n", escaped(&words::comparison(run)));
    let failing = run.chapters.iter().filter(|chapter| chapter.status == Status::Fail);
    if run.count(Status::Fail) > 0 {
        text += &format!("### Failures\n\n{}\n", within(SECTION_BYTES, failing.flat_map(failures)));
    }
    let diff = run.diff();
    if diff.is_different() || !diff.warnings.is_empty() || !all_notes(&diff).is_empty() {
        text += &format!("### Against the snapshots\n\n{}", changes(&diff, &digest(&diff), SECTION_BYTES));
        text.extend(words::remedy(run, accept).map(|remedy| format!("{remedy}\n\n")));
    }
    let rows = run.chapters.iter().map(|chapter| {
        let known = chapter.record.gates().filter(|(_, gate)| gate.known).count();
        let known = if known > 0 { format!(", {known} known") } else { String::new() };
        let differs = if chapter.status == Status::Fail && chapter.drifted() { ", differs" } else { "" };
        let result = format!("{}{known}{differs}", chapter.status.word());
        let summary = chapter.notes.skipped.clone().unwrap_or_else(|| words::headline(chapter));
        let summary = [vec![summary], words::coverage(chapter)].concat().join("; ");
        let title = words::title(&chapter.id, &chapter.name);
        format!("| {} | {result} | {} |\n", code(&title), code(&summary))
    });
    text + "| chapter | result | headline |\n|---|---|---|\n" + &within(SECTION_BYTES, rows)
}

fn failures(chapter: &ChapterRun) -> impl Iterator<Item = String> {
    let id = code(&chapter.id);
    let problems: Vec<_> =
        chapter.notes.problems.iter().map(|problem| format!("- {id}: {}\n", code(problem))).collect();
    let gates = words::failing_gates(&chapter.record, &chapter.notes).filter(|gate| gate.failed()).map(move |gate| {
        let line = format!("- {id} gate {}: {}\n", code(gate.name), code(&gate.finding()));
        gate.remarks().fold(line, |text, remark| format!("{text}  - {}\n", code(&remark)))
    });
    problems.into_iter().chain(gates)
}

pub(crate) fn diff(diff: &Diff, records: usize, accept: Option<&str>, all: bool) -> String {
    let shown = if all { every_change(diff) } else { digest(diff) };
    let remedy = accept.map(|accept| format!("{}\n", words::advice(accept))).unwrap_or_default();
    format!("**{}**\n\n{}{remedy}", words::conclusion(diff, records), changes(diff, &shown, COMMENT_BYTES))
}

/// Formats the summaries in `shown` as a list, the other changes and the warnings as a table, and then the notes.
fn changes(diff: &Diff, shown: &[Listed], budget: usize) -> String {
    let row = |change: &Entry| {
        if change.is_summary() {
            let line = format!("- drift in {}: {}\n", code(&change.chapter), escaped(&change.name));
            return change.details.iter().fold(line, |text, detail| format!("{text}  - {}\n", code(detail)));
        }
        let (old, new) = change.sides();
        let said = [&change.change].into_iter().chain(&change.details).filter(|text| !text.is_empty());
        let said = said.map(|line| code(line)).collect::<Vec<_>>().join("; ");
        let [chapter, title, old, new, against] =
            [&change.chapter, &change.title(), &old, &new, &change.against()].map(|cell| code(cell));
        format!("| {} | {chapter} | {title} | {old} | {new} | {said} | {against} |\n", change.kind.word())
    };
    let note = |(chapter, note): &(&str, String)| format!("- {} {}\n", code(chapter), code(note));
    let notes = within(budget / 5, all_notes(diff).iter().map(note));
    let mut bytes = notes.len();
    let (shown, left_out) = fair_share(shown, |change| {
        bytes += row(change).len();
        bytes <= budget
    });
    let (summaries, rows): (Vec<_>, Vec<_>) = shown.iter().partition(|change| change.is_summary());
    let mut text: String = summaries.into_iter().map(row).collect();
    if !rows.is_empty() {
        text += if text.is_empty() { "" } else { "\n" };
        text += "| kind | chapter | what | old | new | change | tolerance |\n|---|---|---|---|---|---|---|\n";
        text.extend(rows.into_iter().map(row));
    }
    if !text.is_empty() {
        text += &(more(left_out) + "\n");
    }
    if notes.is_empty() { text } else { text + &notes + "\n" }
}

fn more(left_out: usize) -> String {
    if left_out == 0 { String::new() } else { format!("\n{left_out} more are left out, to fit a comment.\n") }
}

/// Returns as many of `lines` as fit, and a count of the rest.
fn within(budget: usize, mut lines: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    while let Some(line) = lines.next() {
        if text.len() + line.len() > budget {
            return text + &more(1 + lines.count());
        }
        text += &line;
    }
    text
}

/// Quotes `text` so that no part of it becomes markup, a link or a mention. It normally uses a code span, which is easy
/// to read. Text that could end the span or the table cell is escaped instead.
fn code(text: &str) -> String {
    let text = printable(text);
    match &*shortened(&text, 400) {
        "" => String::new(),
        text if text.contains(['`', '|', '<', '\\']) || text.contains("](") => escaped(text),
        text => format!("`{text}`"),
    }
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        // A zero-width space keeps GitHub from turning this into a mention or an issue reference.
        '@' | '#' => format!("\\{c}&#8203;"),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '!' | '$' => format!("\\{c}"),
        c => c.to_string(),
    };
    printable(text).chars().map(escape).collect::<String>().replace("://", ":\\/\\/")
}
