//! Motion that two machines agree on.

pub mod determinism;
pub mod sync;
mod table;

use driftlab::{Chapter, Param};

const SEED: Param<u64> = Param::seed("seed", 1).about("decides the scene and every random event");

pub(crate) fn chapters() -> Vec<Chapter> {
    vec![determinism::chapter(), sync::chapter()]
}
