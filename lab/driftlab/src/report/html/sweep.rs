//! The page of a sweep.

use std::ops::Range;

use maud::{Markup, html};

use super::page::{Budget, PAGE_BYTES, badge, figures, page, text};
use crate::record::Status;
use crate::report::sweep::findings;
use crate::report::{counted, shortened, words};
use crate::run::{Figure, Sweep, Vary};

/// If a parameter has more values than this, each cell of the map covers several points.
const MOST_CELLS: usize = 40;

pub(crate) fn sweep(sweep: &Sweep, drawn: &[Figure]) -> String {
    let chapter = sweep.grid.chapter;
    let body = html! {
        @if !sweep.failures.is_empty() {
            section #failures { h2 { "Where it fails" } @for finding in findings(sweep).take(100) { p { (badge("FAIL")) " " (text(&finding)) } } }
        }
        @if let [across, down] = &sweep.grid.varied[..] { section #map { h2 { "Pass and fail" } (map(sweep, across, down)) } }
        @if !drawn.is_empty() { section { h2 { "Plots" } (figures(drawn, &mut Budget(PAGE_BYTES))) } }
    };
    let [pass, fail, skip] = [Status::Pass, Status::Fail, Status::Skip].map(|status| sweep.count(status));
    let skipped = if skip > 0 { format!(", {skip} skipped") } else { String::new() };
    let sentence = format!("{}: {pass} pass, {fail} fail{skipped}", counted(sweep.rows.len(), "point"));
    let range = |vary: &Vary| {
        format!("{}: {} from {}", vary.name, counted(vary.len(), "value"), label(vary, 0..vary.len(), " to "))
    };
    let ranges = sweep.grid.varied.iter().map(range).collect::<Vec<_>>().join(" · ");
    let title = format!("Sweep of {}", words::title(&chapter.id, &chapter.name));
    page("sweep", &title, &sentence, &[chapter.question.clone(), ranges], &body)
}

/// Draws the map of passes and failures over two parameters. A cell fails if any of its points fails.
fn map(sweep: &Sweep, across: &Vary, down: &Vary) -> Markup {
    let blocks = |vary: &Vary| {
        let (count, size) = (vary.len(), vary.len().div_ceil(MOST_CELLS));
        (0..count).step_by(size).map(move |start| start..count.min(start + size))
    };
    let cell = |xs: Range<usize>, ys: &Range<usize>| {
        let has = |status| xs.clone().any(|x| ys.clone().any(|y| sweep.rows[x * down.len() + y].status == status));
        let (class, sign) = if has(Status::Fail) {
            ("fail", "✗")
        } else if has(Status::Pass) {
            ("pass", "✓")
        } else {
            ("skip", "–")
        };
        html! { td class=(class) aria-label=(class) { (sign) } }
    };
    html! {
        p.faint {
            (text(&across.name)) " across, " (text(&down.name)) " down. ✓ is a pass, ✗ a failure."
            @if across.len().max(down.len()) > MOST_CELLS { " A cell holds several points, and fails if any of them does." }
        }
        div.wide {
            table.map {
                thead { tr { th {} @for xs in blocks(across) { th scope="col" { (label(across, xs, "…")) } } } }
                tbody {
                    @for ys in blocks(down) {
                        tr { th scope="row" { (label(down, ys.clone(), "…")) } @for xs in blocks(across) { (cell(xs, &ys)) } }
                    }
                }
            }
        }
    }
}

fn label(vary: &Vary, block: Range<usize>, between: &str) -> String {
    let value = |index| text(&shortened(&vary.value(index), 40));
    if block.len() == 1 { value(block.start) } else { value(block.start) + between + &value(block.end - 1) }
}
