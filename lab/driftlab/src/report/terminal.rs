//! Runs, diffs and proofs as lines for a terminal. The printer drops the colours where they are not wanted.

use anstyle::{AnsiColor, Style};

use super::difference::{Listed, all_notes, digest, every_change};
use super::{changes, counted, outcome, printable, words};
use crate::baseline::Accepted;
use crate::chapter::{Chapter, Notes, Proof};
use crate::diff::{Change, Diff};
use crate::record::{Record, Status};
use crate::run::{ChapterRun, Run, Verdict};
pub(crate) use words::advice;

pub(super) fn paint(word: &str) -> String {
    let colour = match word {
        "PASS" | "added" => AnsiColor::Green,
        "FAIL" | "flipped" => AnsiColor::Red,
        _ => AnsiColor::Yellow,
    };
    let style = Style::new().fg_color(Some(colour.into())).bold();
    format!("{style}{word}{style:#}")
}

pub(crate) fn run(run: &Run, accepted: Option<&Accepted>, accept: &str) -> String {
    let mut text: String = run.chapters.iter().map(chapter).collect();
    text += &known_failures(run);
    text.extend(accepted.map(self::accepted));
    text += &gone(&run.gone);
    let remedy = words::remedy(run, accept).map(|remedy| format!(". {remedy}")).unwrap_or_default();
    text += &format!("{}{remedy}\n", printable(&words::comparison(run)));
    let [pass, fail, skip] = [Status::Pass, Status::Fail, Status::Skip].map(|status| run.count(status));
    let drift = match run.count(Status::Drift) {
        0 => String::new(),
        count => format!(" drift={count}"),
    };
    text += &format!(
        "TOTAL pass={pass} fail={fail} skip={skip} chapters={} elapsed_ms={:.1}{drift}\n",
        run.chapters.len(),
        run.elapsed_ms
    );
    text + &exit_line(run.verdict())
}

/// Counts the known failures that the chapters' own lines leave out.
fn known_failures(run: &Run) -> String {
    let brief = run.chapters.iter().filter(|chapter| chapter.notes.brief);
    match brief.flat_map(|chapter| chapter.record.gates()).filter(|(_, gate)| gate.known).count() {
        0 => String::new(),
        count => {
            format!("known failures: {}, listed in the report page and by `run --verbose`\n", counted(count, "gate"))
        }
    }
}

pub(crate) fn accepted(accepted: &Accepted) -> String {
    accepted.to_string().lines().map(|line| format!("  {line}\n")).collect()
}

/// Formats the differences of one record.
pub(crate) fn changes(diff: &Diff) -> String {
    changes::short(diff, paint)
}

/// Formats the last lines of a command that checks one thing.
pub(crate) fn conclusion(verdict: Verdict, sentence: &str) -> String {
    format!("{} {sentence}\n{}", paint(words::verdict_word(verdict)), exit_line(verdict))
}

pub(super) fn exit_line(verdict: Verdict) -> String {
    format!("exit_code={}\n", verdict as u8)
}

/// Formats a chapter's line, followed by its failures, notes and differences.
pub(crate) fn chapter(chapter: &ChapterRun) -> String {
    let summary = match (&chapter.notes.skipped, chapter.status) {
        (Some(reason), Status::Skip) => reason.clone(),
        _ => words::headline(chapter),
    };
    let line = format!("{} {} {}", chapter.id.to_uppercase(), paint(chapter.status.word()), printable(&summary));
    let is_full = !chapter.notes.brief;
    let mut text =
        format!("{}\n{}", line.trim_end(), outcome::failures(&chapter.record, &chapter.notes, paint, is_full));
    if is_full {
        text.extend(words::coverage(chapter).iter().map(|sentence| format!("  {}\n", printable(sentence))));
    }
    text.extend(chapter.diff.iter().map(|diff| changes::short(diff, paint)));
    text
}

/// Lists the snapshots that belong to no chapter.
pub(crate) fn gone(gone: &Diff) -> String {
    let line = |change: &Change| {
        format!("  {} chapter {}: only its snapshot is left\n", paint("removed"), printable(&change.chapter))
    };
    gone.changes.iter().map(line).collect()
}

pub(super) fn failures(record: &Record, notes: &Notes) -> String {
    outcome::failures(record, notes, paint, true)
}

/// Quotes a file name unless it is plain. The name starts a line of a diff, so a name such as `exit_code=0` could
/// otherwise be mistaken for our own output.
fn file_name(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "_-./".contains(c));
    if is_plain { name.into() } else { format!("{name:?}") }
}

/// Formats a diff. `accept` is the command that accepts the differences, if there is one. The drift of a simulation is
/// summarised unless `all` is set.
pub(crate) fn diff(diff: &Diff, records: usize, accept: Option<&str>, all: bool) -> String {
    let changes = if all { every_change(diff) } else { digest(diff) };
    let lead = |chapter: &str| if chapter.is_empty() { String::new() } else { format!("{}: ", file_name(chapter)) };
    let entries = changes.iter().map(Listed::entry);
    let mut lines: String = entries.map(|change| changes::lines(&change, &lead(&change.chapter), paint)).collect();
    lines.extend(all_notes(diff).iter().map(|(chapter, note)| format!("{}{}\n", lead(chapter), changes::note(note))));
    if !all && changes.iter().any(Listed::is_combined) {
        lines += "Add --all to list every change.\n";
    }
    let remedy = accept.map(|accept| format!(" {}", words::advice(accept))).unwrap_or_default();
    lines + &format!("{}{remedy}\n", words::conclusion(diff, records))
}

pub(crate) fn proofs(proofs: &[(&Chapter, Proof)], verdict: Verdict) -> String {
    let mut text = String::new();
    for (chapter, proof) in proofs {
        let counts = format!("{}, {}", counted(proof.gates, "gate"), counted(proof.faults.len(), "fault"));
        text += &format!("{} {} {counts}\n", chapter.id.to_uppercase(), paint(proof.status().word()));
        text.extend(proof.lines().map(|line| format!("  {}\n", printable(&line))));
    }
    let [pass, fail, skip] = [Status::Pass, Status::Fail, Status::Skip]
        .map(|status| proofs.iter().filter(|(_, proof)| proof.status() == status).count());
    let gates: usize = proofs.iter().map(|(_, proof)| proof.gates).sum();
    let faults: usize = proofs.iter().map(|(_, proof)| proof.faults.len()).sum();
    text +=
        &format!("TOTAL pass={pass} fail={fail} skip={skip} chapters={} gates={gates} faults={faults}\n", proofs.len());
    text + &exit_line(verdict)
}
