//! Every failure, with its label, its cause and its witness.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::{Result, ensure};
use indexmap::IndexMap;

use super::results::Row;
use super::witnesses::{Witness, matches};

/// The kinds of failure. The scorecard page in the docs explains how to choose between them.
const LABELS: [&str; 4] = ["range limit", "trade-off", "precision limit", "bug"];

/// One cause of failure, which several subjects and gates can share.
#[derive(PartialEq, Eq, Hash)]
struct Finding<'a> {
    label: &'a str,
    cause: &'a str,
    file: &'a str,
    sentence: &'a str,
}

/// For each subject, the gates that fail because of one finding.
type Failures<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// Returns one table per chapter. It is an error if a failure has no label or no witness, or if a witness matches no
/// failure.
pub(super) fn tables(rows: &[Row], witnesses: &[Witness]) -> Result<String> {
    let mut chapters: BTreeMap<&str, IndexMap<Finding, Failures>> = BTreeMap::new();
    let (mut mistakes, mut used) = (BTreeSet::new(), HashSet::new());
    for Row { subject, chapter, gate, forms, .. } in rows {
        for form in forms {
            let mut shown_by = Vec::new();
            for (index, witness) in witnesses.iter().enumerate() {
                if witness.chapter == *chapter && witness.subjects.contains(subject) {
                    let patterns = witness.gates.iter().filter(|pattern| matches(pattern, gate, &form.form));
                    shown_by.extend(patterns.map(|pattern| (index, subject, pattern)));
                }
            }
            used.extend(shown_by.iter().copied());
            // Prefer a witness for this specific form to a witness for all forms.
            let Some(&(index, ..)) = shown_by.iter().min_by_key(|(.., pattern)| !pattern.contains('@')) else {
                mistakes.insert(format!("no test has `Witness: {subject} {chapter} {gate}`"));
                continue;
            };
            let Some((label, cause)) = form.known.as_deref().and_then(split_label) else {
                let labels = LABELS.map(|label| format!("`a {label}:`")).join(", ");
                mistakes.insert(format!("the reason for {subject} {chapter} {gate} must start with one of {labels}"));
                continue;
            };
            let Witness { file, sentence, .. } = &witnesses[index];
            let failures = chapters.entry(chapter).or_default().entry(Finding { label, cause, file, sentence });
            failures.or_default().entry(subject).or_default().insert(gate);
        }
    }
    for (index, Witness { file, subjects, chapter, gates, .. }) in witnesses.iter().enumerate() {
        for subject in subjects {
            let unused = gates.iter().filter(|&gate| !used.contains(&(index, subject, gate)));
            mistakes.extend(unused.map(|gate| format!("{file} names {subject} {chapter} {gate}, which does not fail")));
        }
    }
    ensure!(mistakes.is_empty(), "the findings are not complete:\n{}", Vec::from_iter(mistakes).join("\n"));
    let sections = chapters.iter().map(|(chapter, findings)| format!("### {chapter}\n\n{}", table(findings)));
    Ok(sections.collect::<Vec<_>>().join("\n"))
}

/// Splits `a LABEL: CAUSE`. The label may have a remark after a comma, as in `a bug, fixed in 0.2: CAUSE`.
fn split_label(reason: &str) -> Option<(&str, &str)> {
    let (label, cause) = reason.strip_prefix("a ")?.split_once(": ")?;
    LABELS.contains(&label.split(", ").next()?).then_some((label, cause))
}

fn table(findings: &IndexMap<Finding, Failures>) -> String {
    let mut lines = Vec::new();
    for (Finding { label, cause, file, sentence }, failures) in findings {
        let mut by_gates: IndexMap<_, Vec<_>> = IndexMap::new();
        for (&subject, gates) in failures {
            by_gates.entry(gates).or_default().push(subject);
        }
        for (gates, subjects) in by_gates {
            let witness = format!("{sentence} (`{file}`)");
            lines.push(vec![subjects.join(", "), listed(gates), label.to_string(), cause.to_string(), witness]);
        }
    }
    lines.sort();
    lines.insert(0, ["subject", "gates", "label", "cause", "witness"].map(String::from).to_vec());
    super::page::table(&lines)
}

/// Names the first few gates, and counts the rest.
fn listed(gates: &BTreeSet<&str>) -> String {
    let shown = if gates.len() > 4 { 3 } else { gates.len() };
    let names: Vec<_> = gates.iter().take(shown).map(|gate| format!("`{gate}`")).collect();
    match gates.len() - shown {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::super::{results, witnesses};
    use super::*;

    fn findings(reason: &str, source: &str) -> Result<String> {
        let row = |subject, gate| {
            let forms = [serde_json::json!({"form": "wide", "known": reason})];
            serde_json::json!({"subject": subject, "chapter": "ch02", "gate": gate, "result": "fail", "forms": forms})
        };
        let rows = serde_json::json!([row("a", "dot"), row("a", "dot_2d"), row("b", "dot"), row("b", "dot_2d")]);
        tables(&results::parse(&rows.to_string())?, &witnesses::parse("show.py", source)?)
    }

    #[test]
    fn subjects_with_one_cause_share_a_row() {
        let page = findings("a bug, fixed in 2: it adds", "# X . X\n# is 2.\n# Witness: a b ch02 dot*@wide").unwrap();
        let row = "| a, b | `dot`, `dot_2d` | bug, fixed in 2 | it adds | X . X is 2. (`show.py`) |\n";
        assert!(page.ends_with(row), "{page}");
    }

    #[test]
    fn a_long_list_of_gates_is_cut() {
        assert_eq!(listed(&["a", "b", "c", "d"].into()), "`a`, `b`, `c`, `d`");
        assert_eq!(listed(&["a", "b", "c", "d", "e"].into()), "`a`, `b`, `c` and 2 more");
    }

    #[test]
    fn each_failure_needs_a_label_and_a_witness_and_each_witness_a_failure() {
        let cases = [
            ("a quirk: it adds", "// It is 2.\n// Witness: a b ch02 dot*", "must start with one of"),
            ("a bug: it adds", "// It is 2.\n// Witness: a b ch02 dot", "no test has `Witness: a ch02 dot_2d`"),
            ("a bug: it adds", "// It is 2.\n// Witness: a b ch02 dot*@flat", "no test has"),
            ("a bug: it adds", "// It is 2.\n// Witness: a b c ch02 dot*", "names c ch02 dot*, which does not fail"),
            ("a bug: it adds", "// Witness: a b ch02 dot*", "line 1: write a sentence"),
        ];
        for (reason, source, complaint) in cases {
            let error = findings(reason, source).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
