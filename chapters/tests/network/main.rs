//! ch14 and ch15 hold for any seed, and can fail.

#[path = "../common/mod.rs"]
mod common;
mod determinism;
mod sync;

use common::{assert_every_gate_can_fail, passing};
use driftlab::Chapter;
use driftlab_math::random::Random;

fn chapters() -> [Chapter; 2] {
    [driftlab_chapters::determinism::newest(), driftlab_chapters::sync::newest()]
}

fn hold_for(seeds: impl Iterator<Item = u64>) {
    let chapters = chapters();
    for seed in seeds {
        for chapter in &chapters {
            passing(chapter, &format!("seed={seed}"));
        }
    }
}

#[test]
fn hold_for_small_and_extreme_seeds() {
    hold_for((0..12).chain([1 << 32, 1 << 63, u64::MAX]));
}

#[test]
#[ignore = "slow: run it with --release after changing the scene or a gate"]
fn hold_for_ten_thousand_seeds() {
    let mut random = Random::new(14);
    hold_for((0..10_000).map(|_| random.u64()));
}

#[test]
fn every_gate_is_tripped_by_a_fault() {
    assert_every_gate_can_fail(&chapters());
}
