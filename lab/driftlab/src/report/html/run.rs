//! The page of a run, and of a diff: the verdict, then failures and drift, then each chapter.

use maud::{Markup, html};

use super::chapter::{GATE_HEADINGS, gate_row, problems, section};
use super::page::{Budget, PAGE_BYTES, badge, heading_row, left_out, page, text};
use crate::diff::Diff;
use crate::record::Status;
use crate::report::difference::{Entry, Listed, all_notes, digest, fair_share};
use crate::report::words;
use crate::run::{ChapterRun, Run, Shard};

pub(crate) fn run(run: &Run, accept: &str) -> String {
    let mut budget = Budget(PAGE_BYTES);
    let failing: Vec<_> =
        run.chapters.iter().enumerate().filter(|(_, chapter)| chapter.status == Status::Fail).collect();
    let (failures, more_failures) =
        budget.take(0.15, failing.iter().map(|(anchor, chapter)| failure(*anchor, chapter)));
    let body = html! {
        @if !failing.is_empty() { section #failures { h2 { "Failures" } (failures) (left_out(more_failures)) } }
        (changes("Against the snapshots", &run.diff(), words::remedy(run, accept), &mut budget))
        (chapters(&run.chapters, run.holds_to_snapshots(), &mut budget))
    };
    let mut facts = run.overrides.clone();
    facts.extend((run.shard != Shard::WHOLE).then(|| format!("shard {}", run.shard)));
    facts.extend(run.revision.as_ref().map(|id| format!("commit {id:.10}")));
    facts.extend([run.platform.clone(), format!("{:.0} ms", run.elapsed_ms)]);
    let (word, sentence) = words::verdict(run);
    page(&word.to_lowercase(), word, &sentence, &[words::comparison(run), facts.join(" · ")], &body)
}

/// Builds the page of a diff. `new` holds the records of the new side, and `records` is the number of records that are
/// on either side.
pub(crate) fn diff(diff: &Diff, new: &[ChapterRun], records: usize, sides: &str, accept: Option<&str>) -> String {
    let mut budget = Budget(PAGE_BYTES);
    let body = html! {
        (changes("Changes", diff, accept.map(words::advice), &mut budget))
        (chapters(new, true, &mut budget))
    };
    let (tone, word) = match diff.is_different() {
        _ if records == 0 => ("empty", "EMPTY"),
        true => ("drift", "DIFFERENT"),
        false => ("pass", "SAME"),
    };
    page(tone, word, &words::conclusion(diff, records), &[sides.into()], &body)
}

fn failure(anchor: usize, chapter: &ChapterRun) -> Markup {
    let failed: Vec<_> =
        words::failing_gates(&chapter.record, &chapter.notes).filter(|gate| gate.failed()).take(50).collect();
    html! {
        h3 { (link(anchor, chapter)) }
        (problems(&chapter.record, &chapter.notes))
        @if !failed.is_empty() { table.gates.stack { (heading_row(&GATE_HEADINGS)) tbody { @for gate in &failed { (gate_row(gate)) } } } }
    }
}

fn changes(title: &str, diff: &Diff, remedy: Option<String>, budget: &mut Budget) -> Markup {
    let (digest, mut room) = (digest(diff), Budget(budget.0 / 8));
    let is_summed_up = digest.iter().any(Listed::is_combined);
    let (shown, more) = fair_share(&digest, |change| room.spend(change_row(change)).is_some());
    let rows = budget.spend(html! { @for change in &shown { (change_row(change)) } }).unwrap_or_default();
    let every_change = if is_summed_up { &diff.changes[..] } else { &[] };
    let (all_rows, more_of_all) = budget.take(0.1, every_change.iter().map(|change| change_row(&Entry::of(change))));
    let notes = all_notes(diff);
    let note = |(chapter, note): &(&str, String)| html! { p { b { (text(chapter)) } " " (text(note)) } };
    let (note_lines, more_notes) = budget.take(0.05, notes.iter().map(note));
    let table = |rows: &Markup| {
        let headings = heading_row(&["kind", "what", "old", "new", "change", "tolerance"]);
        html! { div.wide { table.changes.stack { (headings) tbody { (rows) } } } }
    };
    html! {
        @if !shown.is_empty() || !notes.is_empty() {
            section #drift {
                h2 { (title) }
                @if !shown.is_empty() { (table(&rows)) }
                (left_out(more))
                (note_lines)
                (left_out(more_notes))
                @if is_summed_up { details { summary { "Every change" } (table(&all_rows)) (left_out(more_of_all)) } }
                @if let Some(remedy) = remedy {
                    p { @for (index, part) in remedy.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
                }
            }
        }
    }
}

fn change_row(change: &Entry) -> Markup {
    let (old, new) = change.sides();
    html! {
        tr {
            td { (badge(change.kind.word())) }
            td { b { (text(&change.title())) } small { (text(&change.chapter)) } }
            @if [&old, &new, &change.change].iter().all(|cell| cell.is_empty()) {
                td colspan="4" { ul { @for detail in &change.details { li { (text(detail)) } } } }
            } @else {
                td data-label="old" { (text(&old)) }
                td data-label="new" { (text(&new)) }
                td { (text(&change.change)) @for detail in &change.details { small { (text(detail)) } } }
                td data-label="tolerance" { (text(&change.against())) }
            }
        }
    }
}

/// Shows the chapters that fail or differ, with their plots, then an overview, then the other chapters.
fn chapters(chapters: &[ChapterRun], drift_counts: bool, budget: &mut Budget) -> Markup {
    let differs = |chapter: &ChapterRun| drift_counts && chapter.drifted();
    let overview_row = |(anchor, chapter): (usize, &ChapterRun)| {
        let gates = chapter.record.gates().count();
        let passed = chapter.record.gates().filter(|(_, gate)| gate.pass).count();
        let known = chapter.record.gates().filter(|(_, gate)| gate.known).count();
        html! {
            tr {
                td { (badge(chapter.status.word())) }
                td { (link(anchor, chapter)) }
                td data-label="gates" {
                    @if gates == 0 { span.faint { "none" } } @else { (passed) "/" (gates) }
                    @if known > 0 { span.faint { ", " (known) " known" } }
                }
                td { (headline(chapter)) }
            }
        }
    };
    let (rows, more_rows) = budget.take(0.3, chapters.iter().enumerate().map(overview_row));
    let mut order: Vec<_> = chapters.iter().enumerate().collect();
    order.sort_by_key(|(_, chapter)| (chapter.status != Status::Fail, !differs(chapter)));
    let (urgent, passing): (Vec<_>, Vec<_>) =
        order.into_iter().partition(|(_, chapter)| chapter.status == Status::Fail || differs(chapter));
    let mut sections = |chapters: Vec<(usize, &ChapterRun)>| -> Vec<Markup> {
        let fitting =
            |(anchor, chapter)| budget.spend(section(chapter, anchor, differs(chapter), &mut Budget(budget.0)));
        chapters.into_iter().map_while(fitting).collect()
    };
    let (urgent, passing) = (sections(urgent), sections(passing));
    html! {
        @for section in &urgent { (section) }
        @if chapters.len() > 1 {
            section #chapters {
                h2 { "Chapters" }
                table.overview.stack { (heading_row(&["result", "chapter", "gates", "headline"])) tbody { (rows) } }
                (left_out(more_rows))
            }
        }
        @for section in &passing { (section) }
        (left_out(chapters.len() - urgent.len() - passing.len()))
    }
}

fn link(anchor: usize, chapter: &ChapterRun) -> Markup {
    html! { a href={ "#c" (anchor) } { (text(&words::title(&chapter.id, &chapter.name))) } }
}

fn headline(chapter: &ChapterRun) -> Markup {
    html! {
        @if let Some(reason) = &chapter.notes.skipped { span.faint { (text(reason)) } }
        @for (name, value, unit) in words::headlines(chapter) {
            span.figure { span.faint { (text(name)) } " " (text(&words::with_unit(value.brief(4), unit))) } " "
        }
    }
}
