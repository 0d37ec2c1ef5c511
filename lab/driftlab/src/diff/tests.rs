use proptest::prelude::*;

use super::*;
use crate::baseline::Update;
use crate::record::{Record, Value};
use crate::report::difference::Entry;
use crate::{Chapter, Scale};

/// Returns what `accept` stores over `old`, or `None` if that stays as it is.
pub(super) fn accepted(old: &Record, new: &Record) -> Option<Record> {
    let diff = Diff::between(old, new);
    diff.is_different().then(|| Update::new(Some(old), new, &diff).record)
}

fn read(json: &str) -> Record {
    Record::from_json(json.as_bytes()).unwrap()
}

fn compare(old: &Record, new: &Record) -> Diff {
    Diff::of_chapter("c", Some(old), Some(new), &Options::default())
}

fn lines(old: &str, new: &str) -> Vec<String> {
    let changes = compare(&read(old), &read(new)).changes;
    changes
        .iter()
        .map(Entry::of)
        .flat_map(|change| [format!("{} {change}", change.kind.word())].into_iter().chain(change.details.clone()))
        .collect()
}

/// Returns a metric for each of `values`, and all of them as a series, each free to drift by `rel`.
fn record(values: &[f64], rel: f64) -> Record {
    let values = values.to_vec();
    let chapter = Chapter::new("c", "c", move |lab| {
        for (index, &x) in values.iter().enumerate() {
            lab.metric(&format!("x{index}"), x, Scale::PLAIN.rel(rel));
        }
        lab.metric("all", values.clone(), Scale::PLAIN.rel(rel));
        let one = lab.metric("one", 1, Scale::PLAIN);
        lab.check("one", one.equals(1));
    });
    read(&chapter.run(&[]).unwrap().to_json())
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn a_record_equals_itself(values in prop::collection::vec(prop::num::f64::ANY, 0..6)) {
        let diff = compare(&record(&values, 0.0), &record(&values, 0.0));
        prop_assert!(diff.changes.is_empty() && diff.warnings.is_empty() && diff.noise.is_empty());
    }

    #[test]
    fn a_change_is_found_exactly_when_it_is_past_tolerance(
        exponents in prop::collection::vec(-300..300_i32, 1..6), place: prop::sample::Index, digits in 1..13_i32, tolerances in -3.0..3.0_f64,
    ) {
        prop_assume!((tolerances.abs() - 1.0).abs() > 0.01);
        let old: Vec<_> = exponents.iter().map(|&e| 10f64.powi(e) * if e % 2 == 0 { 1.0 } else { -1.0 }).collect();
        let (mut new, rel) = (old.clone(), 10f64.powi(-digits));
        new[place.index(old.len())] *= 1.0 + tolerances * rel;
        let found: Vec<_> = compare(&record(&old, rel), &record(&new, rel)).changes.into_iter().map(|change| change.name).collect();
        let expected = if tolerances.abs() > 1.0 { vec![format!("x{}", place.index(old.len())), "all".into()] } else { vec![] };
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn accepting_makes_a_run_clean_and_a_second_accept_idle(
        old in prop::collection::vec(0.9..1.1_f64, 0..5), new in prop::collection::vec(0.9..1.1_f64, 0..5), rel in prop::sample::select(vec![0.05, 0.01]),
    ) {
        let (old, new) = (record(&old, 0.05), record(&new, rel));
        let stored = read(&accepted(&old, &new).unwrap_or(old).to_json());
        prop_assert!(!compare(&stored, &new).is_different());
        prop_assert!(accepted(&stored, &new).is_none());
    }
}

#[test]
fn accept_leaves_noise_alone_unless_the_new_tolerance_forbids_it() {
    let old = record(&[1.0, 1.0], 0.01);
    let stored = accepted(&old, &record(&[1.001, 2.0], 0.01)).unwrap();
    assert_eq!([&stored.metrics["x0"], &stored.metrics["x1"]], [&Value::Number(1.0), &Value::Number(2.0)]);
    assert_eq!(accepted(&old, &record(&[1.001, 1.0], 0.02)), Some(record(&[1.0, 1.0], 0.02)));
    let tightened = record(&[1.001, 1.0], 1e-4);
    assert_eq!(accepted(&old, &tightened), Some(tightened));
}

#[test]
fn a_trajectory_takes_a_few_lines_however_it_is_laid_out() {
    let old = r#"{"track": [{"p": [0.0, 1.0]}, {"p": [1.0, 2.0]}, {"p": [2.0, 4.0]}]}"#;
    let new = r#"{"track": [{"p": [0.0, 1.0]}, {"p": [1.0, 2.02]}, {"p": [2.0, 5.0]}, {"p": []}]}"#;
    let expected = [
        "drift track: 4 -> 5, +1 (25% of its peak) at [2].p[1], tolerance rel 1e-9 (2.5e8x over)",
        "first differs at [1].p[1]: 2 -> 2.02",
        "2 of 6 values differ, worst at [2].p[1]",
        "length 3 -> 4",
    ];
    assert_eq!(lines(old, new), expected);
}

#[test]
fn no_change_of_type_or_shape_hides() {
    let values = [
        "1",
        "\"1\"",
        "true",
        "null",
        "[]",
        "{}",
        "[1]",
        "[[1]]",
        "[{}]",
        "[{\"a\": 1}]",
        "[{\"b\": 1}]",
        "[null]",
        "0",
        "false",
        "\"\"",
    ];
    for old in values {
        for new in values {
            assert_eq!(
                lines(&format!("{{\"x\": {old}}}"), &format!("{{\"x\": {new}}}")).is_empty(),
                old == new,
                "{old} {new}"
            );
            assert_eq!(lines(old, new).is_empty(), old == new, "{old} {new}");
        }
    }
}

#[test]
fn integers_are_exact_inside_arrays_and_at_any_size() {
    assert!(!lines("[0.5, 9007199254740993]", "[0.5, 9007199254740992]").is_empty());
    assert!(!lines(&format!("1{}", "0".repeat(60)), &format!("1{}1", "0".repeat(59))).is_empty());
    assert!(lines("[1, 2]", "[1.0000000000000002, 2.0]").is_empty());
}

fn gated(x: f64, gate: &str) -> String {
    format!(
        r#"{{"x": {x:?}, "_lab": {{"format": 1, "status": "pass", "metrics": {{"x": {{"abs": 1}}}}, "gates": {{"g": {{"metric": "x", {gate}}}}}}}}}"#
    )
}

#[test]
fn a_rule_may_move_by_noise_only() {
    let old = gated(0.5, r#""below": 1.0, "pass": true"#);
    assert!(lines(&old, &gated(0.5, r#""below": 1.0000000000000002, "pass": true"#)).is_empty());
    assert_eq!(
        lines(&old, &gated(0.5, r#""below": 1.1, "pass": true"#)),
        ["contract gate g: x below 1 -> x below 1.1"]
    );
    assert_eq!(lines(&old, &gated(0.5, r#""above": 0.0, "pass": true"#)).len(), 1);
    assert!(
        lines(&old, &gated(1.2, r#""below": 1.0, "pass": false, "known": true"#))[0]
            .starts_with("flipped gate g: PASS -> known failure")
    );
}

#[test]
fn losing_over_half_a_margin_is_pointed_out_and_is_no_difference() {
    let at = |x| read(&gated(x, r#""below": 1.0, "pass": true"#));
    assert!(compare(&at(0.5), &at(0.74)).warnings.is_empty());
    let diff = compare(&at(0.5), &at(0.76));
    assert!(!diff.is_different() && diff.warnings.len() == 1);
}
