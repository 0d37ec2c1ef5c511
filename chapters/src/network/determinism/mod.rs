//! ch14: what does it take for the same inputs to give the same bits?
//!
//! Lockstep, rollback and replays all send inputs and trust every machine to reach the same state. This chapter runs
//! a chaotic scene, which magnifies every difference, and takes away one source of difference at a time: the frame
//! rate, shared random numbers, the order of a sum, and distance from the origin. Then it replays the scene from a log,
//! and shows that a hash of each tick finds an error of one ULP long before a player could see it.
//!
//! The clock, the generator, the sum, the log and the origin come from `driftlab-math`. The scene, its hash and its
//! fixed-point form are this chapter's own example, so the gates on them check a technique and not that library.

mod divergence;
mod faults;
mod frames;
mod numbers;
mod streams;
mod tools;

use driftlab::{Chapter, Contract, Digest, Lab, Scale};
use driftlab_math::network::{FixedTick, InputLog, Simulation, ordered_sum};
use driftlab_math::random::Random;
use driftlab_math::space::origin::FloatingOrigin;
use fixed::types::I32F32;
use glam::DVec3;

use super::SEED;
use super::table::{self, Sticks, TICKS_PER_SECOND, Table};

const SECONDS: u32 = 4;
const TICKS: usize = (SECONDS * TICKS_PER_SECOND) as usize;
const LENGTH: Scale = Scale::new("m");

/// The parts of a game loop that can go wrong.
#[derive(Clone, Copy)]
struct Subject {
    /// A new clock, which is told each frame's length.
    clock: fn() -> frames::Clock,
    /// Takes a seed, and returns a source of the next random number for each of the game's systems.
    dice: fn(u64) -> streams::Dice,
    sum: fn(&mut [f32]) -> f32,
    replay: fn(&InputLog<Sticks>) -> Vec<Sticks>,
    save: fn(&InputLog<Sticks>) -> Vec<(Sticks, u32)>,
    direction: fn(&mut Random) -> DVec3,
    dropped: fn(&FixedTick) -> u64,
    follow: fn(&mut FloatingOrigin, DVec3, f64) -> Option<DVec3>,

    // The rest is the chapter's own example, in `table.rs`.
    fixed_step: fn(&mut Table<I32F32>, Sticks),
    hash: fn(&Table) -> Digest,
    /// This is not code under test. A calm scene in its place shows that the control `scene_is_chaotic` can fail.
    scene: fn(u64) -> Table,
}

const SOUND: Subject = Subject {
    clock: || frames::accumulator(frames::MAX_CATCH_UP),
    dice: |seed| streams::dice(|system| Random::stream(seed, system)),
    sum: ordered_sum,
    replay: |log| log.replay().collect(),
    save: |log| log.runs().to_vec(),
    direction: Random::direction,
    dropped: FixedTick::dropped,
    follow: FloatingOrigin::follow,
    fixed_step: Table::step,
    hash: Table::hash,
    scene: |seed| Table::new(seed, 0.0),
};

/// The run that all others are compared with: one step for each input, with no clock at all.
struct Game {
    seed: u64,
    start: Table,
    inputs: Vec<Sticks>,
    /// The state at the end of each tick, and its hash.
    states: Vec<Table>,
    hashes: Vec<Digest>,
}

/// Returns the chapter, on `driftlab-math` and on its own example scene.
pub fn newest() -> Chapter {
    let contract = Contract::new("ch14", "determinism", run)
        .asks("What does it take for the same inputs to give the same bits?")
        .param(SEED)
        .subject("driftlab-math", SOUND);
    faults::declare(contract).into()
}

fn run(lab: &mut Lab, subject: &Subject) {
    let seed = lab.get(SEED);
    let (start, inputs) = ((subject.scene)(seed), table::inputs(seed, TICKS));
    let states = start.clone().play(&inputs);
    let hashes: Vec<_> = states.iter().map(subject.hash).collect();

    // The series come first, so that a diff opens with the tick that diverged.
    lab.metric("tick_hashes", hashes.as_slice(), Scale::PLAIN);
    let path: Vec<_> = states.iter().map(|state| state.place(0)[0]).collect();
    lab.metric("first_ball_x", path, LENGTH);
    let state_hash = lab.headline("state_hash", hashes[TICKS - 1], Scale::PLAIN);

    let game = Game { seed, start, inputs, states, hashes };
    frames::at_every_rate(lab, subject, &game, state_hash);
    frames::after_a_stall(lab, subject);
    streams::measure(lab, subject, seed);
    numbers::order_of_a_sum(lab, subject, seed);
    numbers::far_from_the_origin(lab, subject, &game);
    numbers::coasting(lab, subject);
    divergence::replay(lab, subject, &game);
    divergence::nudge(lab, subject, &game);
    tools::measure(lab, subject, &game);
    lab.keep_brief();
    lab.note("fixed_point_*, hash_sees_everything and scene_is_chaotic check the example scene, not driftlab-math");
}
