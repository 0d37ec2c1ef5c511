//! ch15: how do a server and its clients agree over a link that delays, drops, repeats and reorders?
//!
//! A client can show the past, by interpolating between snapshots, or guess the present, by prediction or rollback.
//! The first must stay as near the true path as a straight line can, and do what its owner chose when snapshots stop.
//! The others must end with exactly the server's state, in ch14's chaotic scene. The link is measured first, since a
//! perfect link would prove nothing.

mod agreement;
mod faults;
mod ledger;
mod link;
mod playback;
mod session;

use std::time::Duration;

use driftlab::{Chapter, Contract, Lab, Param, Scale};
use driftlab_math::network::{
    Batch, Conditions, Error, InputReceiver, InputSender, Link, Predictor, Smoother, SnapshotBuffer, Span, WhenDry,
};
use driftlab_math::random::Random;

use super::SEED;
use super::table::{self, Stick, TICKS_PER_SECOND, Table};
use playback::Pose;
use session::{Client, RollingBack};

const DELAY: Param<f64> =
    Param::number("delay", 0.05).range(0.0, 0.5).unit("s").about("the shortest time in flight, one way");
const JITTER: Param<f64> =
    Param::number("jitter", 0.03).range(0.0, 0.25).unit("s").about("how much longer a packet may take");
const LOSS: Param<f64> = Param::number("loss", 0.1).range(0.0, 0.5).about("the chance that a packet is lost");
const DUPLICATES: Param<f64> =
    Param::number("duplicates", 0.1).range(0.0, 1.0).about("the chance that a packet arrives twice");
const REORDERING: Param<f64> = Param::number("reordering", 0.1)
    .range(0.0, 1.0)
    .about("the chance that a packet is held back for the jitter and 50 ms more");

/// Clients draw a frame for each tick, and the server sends a snapshot on every third.
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);
const FRAMES_PER_SNAPSHOT: u32 = 3;
const SNAPSHOT_INTERVAL: Duration = Duration::from_millis(50);
/// How many ticks rollback may run on guesses.
const WINDOW: u32 = 12;

const LENGTH: Scale = Scale::new("m");
/// Errors that are nothing but f64 rounding, on lengths of a few metres.
const ROUNDING_BOUND: f64 = 1e-12;
const ROUNDED_LENGTH: Scale = LENGTH.abs(1e-13);

/// How bad the links are, and the seed of their random losses and delays.
#[derive(Clone, Copy, Default)]
struct Network {
    conditions: Conditions,
    seed: u64,
}

impl Network {
    fn link<M: Clone>(self, stream: u64) -> Result<Link<M>, Error> {
        Link::new(self.conditions, Random::stream(self.seed, stream))
    }
}

/// The parts of a game's netcode that can go wrong.
#[derive(Clone, Copy)]
struct Subject {
    /// Makes the link whose packets are counted.
    link: fn(Conditions, Random) -> Result<Link<u32>, Error>,
    /// Buffers a snapshot, given when it was taken and when it arrived.
    insert: fn(&mut SnapshotBuffer<Pose>, Duration, Duration, Pose),
    /// Moves the buffer on by a frame.
    advance: fn(&mut SnapshotBuffer<Pose>, Duration, WhenDry) -> Option<Span<'_, Pose>>,
    blend: fn(Span<Pose>) -> Pose,
    /// The inputs of a batch that the server applies.
    accept: fn(&mut InputReceiver, &Batch<Stick>) -> Vec<Stick>,
    acknowledge: fn(&mut InputSender<u8>, u64),
    /// Accepts the server's state after some ticks. The flag says whether smoothing is on.
    reconcile: fn(&mut Predictor<Table>, u64, Table, bool),
    /// Records a correction of the player's ball, from one place to another.
    absorb: fn(&mut Smoother, glam::DVec3, glam::DVec3),
    fade: fn(&mut Smoother, f64),
    /// A rollback client for one player.
    rollback: fn(Table, usize) -> Box<dyn Client>,
    confirmed_state: fn(&ledger::Game) -> &ledger::Tape,
}

const SOUND: Subject = Subject {
    link: Link::new,
    insert: |buffer, taken, _, pose| buffer.insert(taken, pose),
    advance: SnapshotBuffer::advance,
    blend: |span| span.from.interpolate(span.to, span.t),
    accept: |receiver, batch| receiver.accept(batch).to_vec(),
    acknowledge: InputSender::acknowledge,
    reconcile: |predictor, ticks, state, _| _ = predictor.reconcile(ticks, state),
    absorb: Smoother::absorb,
    fade: Smoother::advance,
    rollback: |start, player| RollingBack::boxed(start, player, WINDOW),
    confirmed_state: ledger::Game::confirmed_state,
};

/// Returns the chapter, on `driftlab-math`.
pub fn newest() -> Chapter {
    let contract = Contract::new("ch15", "sync", run)
        .asks("How do a server and its clients agree over a link that delays, drops, repeats and reorders?")
        .param(SEED)
        .param(DELAY)
        .param(JITTER)
        .param(LOSS)
        .param(DUPLICATES)
        .param(REORDERING)
        .subject("driftlab-math", SOUND);
    faults::declare(contract).into()
}

fn run(lab: &mut Lab, subject: &Subject) -> Result<(), Error> {
    let mut conditions = Conditions::default();
    conditions.delay = Duration::from_secs_f64(lab.get(DELAY));
    conditions.jitter = Duration::from_secs_f64(lab.get(JITTER));
    conditions.loss = lab.get(LOSS);
    conditions.duplicates = lab.get(DUPLICATES);
    conditions.reordering = lab.get(REORDERING);
    conditions.hold_back = conditions.jitter + SNAPSHOT_INTERVAL;

    let network = Network { conditions, seed: lab.get(SEED) };
    link::measure(lab, subject, network)?;
    playback::measure(lab, subject, network)?;
    agreement::measure(lab, subject, network)?;
    ledger::measure(lab, subject)?;
    Ok(())
}
