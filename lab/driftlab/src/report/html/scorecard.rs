//! The page of a scorecard.

use maud::{Markup, html};

use super::chapter::{GATE_HEADINGS, gate_row, problems};
use super::page::{Budget, PAGE_BYTES, heading_row, left_out, page, text};
use crate::report::scorecard::{LEGEND, Table, cell};
use crate::report::{counted, words};
use crate::run::{Mark, Score, Scorecard, Verdict};

pub(crate) fn scorecard(card: &Scorecard) -> String {
    let table = Table::of(card);
    let with_failures: Vec<_> =
        card.scores.iter().filter(|score| score.is_surprise() || score.count(Mark::Fail) > 0).collect();
    let anchor = |score: &Score| with_failures.iter().position(|other| std::ptr::eq(*other, score));
    let (sections, more) =
        Budget(PAGE_BYTES).take(0.9, with_failures.iter().enumerate().map(|(anchor, score)| failures(anchor, score)));
    let name =
        |id: &str| card.scores.iter().find(|score| score.chapter.id == id).map(|score| text(&score.chapter.name));
    let body = html! {
        section {
            div.wide {
                table.map {
                    thead { tr { th {} @for id in &table.chapters { th scope="col" title=[name(id)] { (id) } } } }
                    tbody {
                        @for (subject, scores) in &table.rows {
                            tr {
                                th scope="row" { (text(subject)) }
                                @for score in scores {
                                    td class=[score.and_then(tone)] {
                                        @if let Some(anchor) = score.and_then(anchor) { a href={ "#s" (anchor) } { (cell(*score)) } } @else { (cell(*score)) }
                                    }
                                }
                            }
                        }
                    }
                }
            }
            p.faint { (LEGEND) }
        }
        (sections)
        (left_out(more))
    };
    let (tone, sentence) = match card.verdict() {
        Verdict::Pass => ("pass", "every failure is a known one"),
        Verdict::Empty => ("empty", "no contract ran"),
        Verdict::Fail | Verdict::Drift => ("fail", "some results depart from the known failures"),
    };
    let size = format!("{} on {}", counted(table.rows.len(), "subject"), counted(table.chapters.len(), "contract"));
    page(tone, "Scorecard", &format!("{size}: {sentence}"), &[], &body)
}

fn tone(score: &Score) -> Option<&'static str> {
    match (score.checked(), score.count(Mark::Fail)) {
        _ if score.is_surprise() => Some("fail"),
        (0, _) => None,
        (_, 0) => Some("pass"),
        _ => Some("known"),
    }
}

fn failures(anchor: usize, score: &Score) -> Markup {
    let (record, notes) = (&score.outcome.record, &score.outcome.notes);
    html! {
        section id={ "s" (anchor) } {
            h2 { (text(score.subject)) " on " (text(&words::title(&score.chapter.id, &score.chapter.name))) }
            (problems(record, notes))
            table.gates.stack { (heading_row(&GATE_HEADINGS)) tbody { @for gate in words::failing_gates(record, notes) { (gate_row(&gate)) } } }
        }
    }
}
