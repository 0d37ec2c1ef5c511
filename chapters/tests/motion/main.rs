//! The motion chapters against figures from closed forms and 40-digit arithmetic.

mod bounce;
#[path = "../common/mod.rs"]
mod common;
mod damping;
mod integration;

use common::{assert_every_gate_can_fail, passing};
use driftlab::{Chapter, Outcome};

/// Runs `chapter` with settings that are separated by spaces.
fn run(chapter: &Chapter, settings: &str) -> Outcome {
    let outcome = chapter.run(&settings.split_whitespace().collect::<Vec<_>>());
    let outcome = outcome.unwrap_or_else(|why| panic!("{settings}: {why}"));
    assert!(outcome.problems().is_empty(), "{settings}: {:?}", outcome.problems());
    outcome
}

#[track_caller]
fn assert_near(outcome: &Outcome, key: &str, expected: f64, within: f64) {
    let value = outcome.number(key).unwrap_or_else(|| panic!("there is no `{key}`"));
    assert!((value - expected).abs() <= within, "{key} is {value}, not {expected}");
}

#[track_caller]
fn assert_refused(chapter: &Chapter, settings: &str, reason: &str) {
    let refusal = chapter.run(&settings.split_whitespace().collect::<Vec<_>>()).err();
    let message = refusal.unwrap_or_else(|| panic!("{settings} is accepted")).to_string();
    assert!(message.contains(reason), "{settings}: {message}");
}

#[test]
fn every_gate_is_tripped_by_a_fault() {
    assert_every_gate_can_fail(&[
        Chapter::from(driftlab_chapters::integration::newest_bundled()),
        Chapter::from(driftlab_chapters::bounce::newest_bundled()),
        driftlab_chapters::damping::newest(),
    ]);
}
