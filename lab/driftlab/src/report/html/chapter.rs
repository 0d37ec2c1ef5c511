//! One chapter's part of a page.

use maud::{Markup, html};

use super::page::{Budget, badge, figures, heading_row, left_out, replay, text};
use crate::chapter::Notes;
use crate::record::{Item, Record, Status, Tolerance, Value};
use crate::report::words::{self, GateWords};
use crate::report::{counted, printable};
use crate::run::{ChapterRun, Shows};

pub(super) const GATE_HEADINGS: [&str; 5] = ["result", "gate", "value", "must be", "margin"];

pub(super) fn section(chapter: &ChapterRun, anchor: usize, differs: bool, budget: &mut Budget) -> Markup {
    let ChapterRun { record, notes, .. } = chapter;
    let mut gates: Vec<_> = words::gates(record, notes).collect();
    gates.sort_by_key(|gate| (gate.gate.pass, gate.gate.known));
    let (gate_rows, more_gates) = budget.take(0.3, gates.iter().map(gate_row));
    let (metric_rows, more_metrics) =
        budget.take(0.3, record.metrics.iter().map(|(key, value)| metric_row(record, key, value)));
    let params: Vec<_> = record.params().map(|(name, value)| format!("{name} = {value}")).collect();
    html! {
        section id={ "c" (anchor) } {
            h2 {
                (text(&words::title(&chapter.id, &chapter.name))) " "
                @if record.meta.is_some() || differs { (badge(chapter.status.word())) }
                @if differs && chapter.status != Status::Drift { " " (badge("drift")) }
            }
            @if !chapter.question.is_empty() { p { (text(&chapter.question)) } }
            @if !params.is_empty() || chapter.subject.is_some() {
                p.faint {
                    @if let Some(subject) = &chapter.subject { "Subject: " code { (text(subject)) } ". " }
                    @if !params.is_empty() { "Parameters: " code { (text(&params.join(", "))) } }
                }
            }
            @if let Some(reason) = &notes.skipped { p { "Skipped: " (text(reason)) } }
            @for sentence in words::coverage(chapter) { p { (text(&sentence)) } }
            (problems(record, notes))
            (plots(chapter, differs, budget))
            @if !gates.is_empty() {
                details open[chapter.status == Status::Fail] {
                    summary { (counted(gates.len(), "gate")) }
                    table.gates.stack { (heading_row(&GATE_HEADINGS)) tbody { (gate_rows) } }
                    (left_out(more_gates))
                }
            }
            @if !record.metrics.is_empty() {
                details open[record.metrics.len() <= 8] {
                    summary { (counted(record.metrics.len(), "metric")) }
                    table { (heading_row(&["metric", "value", "declared tolerance"])) tbody { (metric_rows) } }
                    (left_out(more_metrics))
                }
            }
        }
    }
}

/// Shows the plots of what drifted. The others are folded away if the chapter `differs`, unless it fails too.
fn plots(chapter: &ChapterRun, differs: bool, budget: &mut Budget) -> Markup {
    let showing = |shows| chapter.figures.iter().filter(move |figure| figure.shows == shows);
    let others = showing(Shows::Values).count();
    html! {
        (replay(&chapter.figures, budget))
        (figures(showing(Shows::Drift), budget))
        @if differs && others > 0 && chapter.status != Status::Fail {
            details { summary { (counted(others, "other plot")) } (figures(showing(Shows::Values), budget)) }
        } @else {
            (figures(showing(Shows::Values), budget))
        }
    }
}

/// Shows why a chapter stopped early, and what it printed.
pub(super) fn problems(record: &Record, notes: &Notes) -> Markup {
    html! {
        @for problem in notes.problems.iter().take(20) { p { (badge("FAIL")) " " (text(problem)) } }
        @if record.status() == Status::Fail && !notes.output.is_empty() {
            pre { @for line in notes.output.lines() { (printable(line)) "\n" } }
        }
    }
}

pub(super) fn gate_row(gate: &GateWords) -> Markup {
    // The bar of a passing gate shows its remaining margin. The bar of a failing gate is full.
    let filled = if gate.gate.pass { gate.margin_share.map(|share| share.clamp(0.02, 1.0)) } else { Some(1.0) };
    html! {
        tr class=(gate.label().to_lowercase()) {
            td { (badge(gate.label())) }
            td {
                b { (text(gate.name)) }
                @if !gate.items.is_empty() { small { (text(&gate.items)) } }
                @if !gate.says.is_empty() { small { (text(gate.says)) } }
                @if !gate.known.is_empty() { small { "Known failure: " (text(gate.known)) } }
                @if !gate.witness.is_empty() {
                    @if gate.gate.pass {
                        details.aside { summary { "witness" } code { (text(gate.witness)) } }
                    } @else {
                        small.witness { "Witness: " code { (text(gate.witness)) } }
                    }
                }
            }
            td data-label="value" { (text(&gate.value)) small { (text(&gate.metric)) } }
            td data-label="must be" { (text(&gate.bound)) }
            td {
                @if let Some(filled) = filled { span.bar { i style=(format!("width:{:.0}%", filled * 100.0)) {} } }
                @if !gate.margin.is_empty() { small { (text(&gate.margin)) } }
            }
        }
    }
}

fn metric_row(record: &Record, key: &str, value: &Value) -> Markup {
    let (rule, is_float) = (record.rules.of(&[key]), |item: Item| matches!(item, Item::Number(_)));
    let has_float = value.as_array().map_or(is_float(value.item()), |array| array.any(&is_float));
    let tolerance = match rule.tolerance {
        Some(tolerance) if !value.is_scalar() || value.as_f64().is_some() => tolerance.to_string(),
        _ if has_float => format!("none; {} by default", Tolerance::DEFAULT),
        _ => Tolerance::EXACT.to_string(),
    };
    html! {
        tr {
            td { (text(key)) }
            td { (text(&words::with_unit(value.to_string(), record.unit(key)))) }
            td.faint { (tolerance) small { (text(&rule.matching())) } }
        }
    }
}
