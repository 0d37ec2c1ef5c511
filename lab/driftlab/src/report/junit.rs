//! A run as JUnit XML: one suite per chapter, one case per gate, and one more case for a crash, a skip or drift.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::difference::{Entry, Listed, all_notes, digest};
use super::{printable, words};
use crate::diff::Diff;
use crate::record::Status;
use crate::run::{ChapterRun, Run, Verdict};

pub(crate) fn run(run: &Run) -> String {
    let mut report = Report::new("driftlab");
    report.set_time(seconds(run.elapsed_ms));
    report.add_test_suites(run.chapters.iter().map(|chapter| suite(chapter, run.holds_to_snapshots())));
    let mut whole = TestSuite::new("(run)");
    if run.gone.is_different() && run.holds_to_snapshots() {
        whole.add_test_case(drift("(run)", &run.gone));
    }
    // Without a failed case, a JUnit reader would treat an empty run as a pass.
    if run.verdict() == Verdict::Empty {
        whole.add_test_case(case("(run)", "(chapters)", error(), "no chapter ran", []));
    }
    report.add_test_suites((whole.tests > 0).then_some(whole));
    report.to_string().expect("a String takes any write")
}

fn suite(chapter: &ChapterRun, drift_counts: bool) -> TestSuite {
    let (id, notes) = (&chapter.id, &chapter.notes);
    let mut suite = TestSuite::new(id);
    suite.set_time(seconds(chapter.elapsed_ms));
    for gate in words::gates(&chapter.record, notes) {
        let status = match (gate.gate.pass, gate.gate.known) {
            (true, _) => TestCaseStatus::success(),
            (false, true) => TestCaseStatus::skipped(),
            (false, false) => failure(),
        };
        let finding = gate.finding();
        let mut case = case(id, gate.name, status, &finding, gate.remarks());
        case.add_property(("value", &*printable(&gate.value))).set_system_out(&*printable(&finding));
        suite.add_test_case(case);
    }
    if let Some(first) = notes.problems.first() {
        let lines = notes.problems.iter().chain([&notes.output]).flat_map(|text| text.lines()).map(str::to_owned);
        suite.add_test_case(case(id, "(crash)", error(), first, lines));
    }
    if let (Some(reason), Status::Skip) = (&notes.skipped, chapter.status) {
        suite.add_test_case(case(id, "(skipped)", TestCaseStatus::skipped(), reason, []));
    }
    if let Some(diff) = chapter.diff.as_ref().filter(|diff| drift_counts && diff.is_different()) {
        suite.add_test_case(drift(id, diff));
    } else if notes.snapshot_only && chapter.status == Status::Pass {
        suite.add_test_case(case(id, "(drift)", TestCaseStatus::success(), "", []));
    }
    let notes: Vec<_> =
        chapter.diff.iter().flat_map(all_notes).map(|(_, note)| printable(&note).into_owned()).collect();
    if !notes.is_empty() {
        suite.set_system_out(notes.join("\n"));
    }
    suite
}

fn drift(suite: &str, diff: &Diff) -> TestCase {
    let list = digest(diff);
    let changes: Vec<_> = list[..list.len() - diff.warnings.len()].iter().map(Listed::entry).collect();
    let line = |change: &Entry| format!("{}: {} {change}", change.chapter, change.kind.word());
    let lines = changes.iter().flat_map(|change| [line(change)].into_iter().chain(change.details.iter().cloned()));
    case(
        suite,
        "(drift)",
        failure(),
        &line(&changes[0]),
        lines.chain(all_notes(diff).into_iter().map(|(_, note)| format!("note: {note}"))),
    )
}

fn case(
    suite: &str,
    name: &str,
    mut status: TestCaseStatus,
    message: &str,
    lines: impl IntoIterator<Item = String>,
) -> TestCase {
    if !matches!(status, TestCaseStatus::Success { .. }) {
        let lines: Vec<_> = lines.into_iter().map(|line| printable(&line).into_owned()).collect();
        status.set_message(&*printable(message)).set_description(lines.join("\n"));
    }
    let mut case = TestCase::new(&*printable(name), status);
    case.set_classname(suite);
    case
}

fn failure() -> TestCaseStatus {
    TestCaseStatus::non_success(NonSuccessKind::Failure)
}

fn error() -> TestCaseStatus {
    TestCaseStatus::non_success(NonSuccessKind::Error)
}

fn seconds(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}
