//! The sentences that all reports share, so that they say the same thing.

use super::counted;
pub(super) use super::gates::{GateWords, failing_gates, gates, with_unit};
use crate::chapter::Notes;
use crate::diff::Diff;
use crate::record::{Status, Value, key_suffix};
use crate::run::{ChapterRun, Comparison, Run, Verdict};

/// Returns a metric's key without its unit.
pub(super) fn name_of<'a>(key: &'a str, unit: &str) -> &'a str {
    key.strip_suffix(&key_suffix(unit)).unwrap_or(key)
}

/// Returns the name, value and unit of each headline metric.
pub(super) fn headlines(chapter: &ChapterRun) -> impl Iterator<Item = (&str, &Value, &str)> {
    chapter.notes.headline.iter().filter_map(|key| {
        let unit = chapter.record.unit(key);
        Some((name_of(key, unit), chapter.record.value(key)?, unit))
    })
}

/// Formats the headline metrics, as in `samples=101 nlerp_step_std=6.430E-003rad`.
pub(super) fn headline(chapter: &ChapterRun) -> String {
    let pairs = headlines(chapter).map(|(name, value, unit)| {
        let value = match value {
            Value::Number(x) if x.is_finite() => scientific(*x),
            Value::Text(text) if crate::chapter::is_plain_name(text) => text.clone(),
            other => other.to_string(),
        };
        format!("{name}={value}{unit}")
    });
    pairs.collect::<Vec<_>>().join(" ")
}

/// Returns the chapter's notes, and a sentence that lists any unsupported gates.
pub(super) fn coverage(chapter: &ChapterRun) -> Vec<String> {
    const MOST_NAMED: usize = 6;
    let Notes { unsupported, sentences, .. } = &chapter.notes;
    let mut lines = sentences.clone();
    if !unsupported.is_empty() && chapter.status != Status::Skip && chapter.notes.problems.is_empty() {
        let all = counted(unsupported.len() + chapter.record.gates().count(), "gate");
        let names = unsupported[..unsupported.len().min(MOST_NAMED)].join(", ");
        let more = if unsupported.len() > MOST_NAMED { ", ..." } else { "" };
        lines.push(format!("{} of {all} unsupported, and so not checked: {names}{more}", unsupported.len()));
    }
    lines
}

/// Formats a number in .NET's `E3` format, as in `6.430E-003`.
fn scientific(x: f64) -> String {
    let text = format!("{x:.3e}");
    let (digits, exponent) = text.split_once('e').expect("it was formatted with an exponent");
    format!("{digits}E{:+04}", exponent.parse::<i32>().expect("an exponent is an integer"))
}

/// Returns a chapter's title, such as `ch10 bounce`.
pub(super) fn title(id: &str, name: &str) -> String {
    if id == name { id.into() } else { format!("{id} {name}") }
}

/// Returns the verdict as a word and as a sentence.
pub(super) fn verdict(run: &Run) -> (&'static str, String) {
    let (passed, failed) = (run.count(Status::Pass), run.count(Status::Fail));
    let skipped = match run.count(Status::Skip) {
        0 => String::new(),
        count => format!(", {count} skipped"),
    };
    let drifted = match run.count(Status::Drift) {
        0 => String::new(),
        count => format!(", {count} drifted"),
    };
    let sentence = match run.verdict() {
        Verdict::Pass => format!("{} passed{skipped}", counted(passed, "chapter")),
        Verdict::Fail => format!("{} failed, {passed} passed{drifted}{skipped}", counted(failed, "chapter")),
        Verdict::Drift => "every gate holds, but results differ from the snapshots".into(),
        Verdict::Empty => format!("no chapter ran{skipped}"),
    };
    (verdict_word(run.verdict()), sentence)
}

pub(super) fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Pass => "PASS",
        Verdict::Fail => "FAIL",
        Verdict::Drift => "DRIFT",
        Verdict::Empty => "EMPTY",
    }
}

/// Describes the result of the comparison with the snapshots, or why there was none.
pub(super) fn comparison(run: &Run) -> String {
    let compared = run.chapters.iter().filter(|chapter| chapter.diff.is_some()).count();
    let differing = run.chapters.iter().filter(|chapter| chapter.drifted()).count();
    let gone = match run.gone.changes.len() {
        0 => String::new(),
        count => format!(", {count} gone"),
    };
    let left_out = match run.chapters.len() - compared {
        0 => String::new(),
        count => format!(", {count} not compared"),
    };
    match &run.comparison {
        Comparison::None(why) => format!("snapshots: not compared ({why})"),
        Comparison::With(source) if differing > 0 || !gone.is_empty() => {
            format!("snapshots: {differing} differ, {} match{gone}{left_out} (against {source})", compared - differing)
        }
        Comparison::With(source) => {
            format!("snapshots: {compared} match{left_out} (against {source})")
        }
        Comparison::Accepted(folder) => {
            let updated =
                run.chapters.iter().filter(|chapter| chapter.drifted() && chapter.status == Status::Pass).count();
            let refused = match run.count(Status::Fail) {
                0 => String::new(),
                count => format!(", {count} refused for failing"),
            };
            format!("snapshots: {updated} accepted, {} unchanged{gone}{refused} (in {folder})", compared - differing)
        }
    }
}

/// Returns advice on how to accept the changes, if there are any to accept.
pub(super) fn remedy(run: &Run, accept: &str) -> Option<String> {
    // With no chapter at all, the config file is missing, and `accept` would not help.
    if run.gone.is_different() && !run.selected.is_empty() {
        return Some(advice(&format!("{accept} --prune")));
    }
    // Without a snapshots folder, the line on the comparison says what to do.
    (run.count(Status::Drift) > 0 && matches!(run.comparison, Comparison::With(_))).then(|| advice(accept))
}

/// Returns the sentence that says how to accept a change. `accept` is the command, as the user would type it.
pub(crate) fn advice(accept: &str) -> String {
    format!("If the change is intended, run `{accept}` and commit the snapshots.")
}

/// Returns the last line of a diff of `records` records.
pub(super) fn conclusion(diff: &Diff, records: usize) -> String {
    let noise = match diff.noise.len() {
        0 => String::new(),
        count => format!("; {} moved within tolerance", counted(count, "metric")),
    };
    match diff.changes.len() {
        _ if records == 0 => "No record to compare on either side.".into(),
        0 => format!("No differences in {}{noise}.", counted(records, "record")),
        count => {
            format!("{} in {}{noise}.", counted(count, "difference"), counted(records, "record"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::scientific;

    #[test]
    fn numbers_print_as_dotnet_prints_them() {
        let cases = [(0.006429866, "6.430E-003"), (0.0, "0.000E+000"), (-9.9996, "-1.000E+001"), (1e300, "1.000E+300")];
        for (x, text) in cases {
            assert_eq!(scientific(x), text);
        }
    }
}
