//! The ways in which games lose determinism.

use driftlab::Contract;
use driftlab_math::network::Simulation;
use driftlab_math::random::Random;
use fixed::types::{I16F16, I32F32};

use super::frames::{self, Clock, DT, Frame, MAX_CATCH_UP};
use super::table::Ball;
use super::{SOUND, Sticks, Subject, Table, streams};

pub(super) fn declare(contract: Contract<Subject>) -> Contract<Subject> {
    draws([clocks, dice, arithmetic, tests].iter().fold(contract, |contract, faults| faults(contract)))
}

/// Returns an accumulator of seconds in an f32. `spend` takes time out of it, and gives the number of ticks.
fn float_clock(spend: fn(&mut f32) -> u32) -> Clock {
    let mut owed = 0.0;
    Box::new(move |frame| {
        owed += frame.as_secs_f32();
        Frame { ticks: spend(&mut owed), dt: DT, alpha: f64::from(owed / DT) }
    })
}

/// Takes up to `limit` ticks out of `owed`, and leaves the rest there.
fn spend(owed: &mut f32, limit: u32) -> u32 {
    let ticks = ((*owed / DT) as u32).min(limit);
    *owed -= ticks as f32 * DT;
    ticks
}

fn clocks(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("steps by the frame's length", &["same_at_every_rate"], |sound| Subject {
            clock: frames::variable_step,
            ..*sound
        })
        .fault("runs at most one tick a frame", &["same_at_every_rate"], |sound| Subject {
            clock: || float_clock(|owed| spend(owed, 1)),
            ..*sound
        })
        .fault("empties the accumulator on each tick", &["same_at_every_rate", "keeps_time"], |sound| {
            let clock = || float_clock(|owed| if *owed < DT { 0 } else { (std::mem::take(owed) / DT) as u32 });
            Subject { clock, ..*sound }
        })
        .fault("accumulates seconds in an f32", &["keeps_time"], |sound| Subject {
            clock: || float_clock(|owed| spend(owed, u32::MAX)),
            ..*sound
        })
        .fault("catches up without limit", &["catch_up_is_bounded"], |sound| Subject {
            clock: || frames::accumulator(u32::MAX),
            ..*sound
        })
        .fault("limits the ticks but keeps the debt", &["stall_is_forgotten"], |sound| Subject {
            clock: || float_clock(|owed| spend(owed, MAX_CATCH_UP)),
            ..*sound
        })
}

fn dice(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("shares one generator among all systems", &["streams_are_isolated"], |sound| {
            let dice = |seed| -> streams::Dice {
                let mut random = Random::new(seed);
                Box::new(move |_| random.u32())
            };
            Subject { dice, ..*sound }
        })
        .fault("seeds every system alike", &["streams_differ"], |sound| Subject {
            dice: |seed| streams::dice(|_| Random::new(seed)),
            ..*sound
        })
        .fault("keeps 32 bits of the seed", &["seeds_differ"], |sound| Subject {
            dice: |seed| (SOUND.dice)((seed as u32).into()),
            ..*sound
        })
}

fn arithmetic(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("adds forces as they arrive", &["sum_ignores_order"], |sound| Subject {
            sum: |terms| terms.iter().sum(),
            ..*sound
        })
        .fault("sorts forces in a set, which drops equal magnitudes", &["sum_is_right"], |sound| {
            let sum = |terms: &mut [f32]| {
                let by_size = terms.iter().map(|&term| (term.abs().to_bits(), term));
                by_size.collect::<std::collections::BTreeMap<_, _>>().values().sum()
            };
            Subject { sum, ..*sound }
        })
        .fault("reads positions back from f32 transforms", &["fixed_point_ignores_place"], |sound| {
            let fixed_step = |table: &mut Table<I32F32>, sticks| {
                table.step(sticks);
                for ball in &mut table.balls {
                    ball.position = ball.position.map(|x| I32F32::from_num(x.to_num::<f32>()));
                }
            };
            Subject { fixed_step, ..*sound }
        })
        .fault("keeps the tick's length in Q16.16", &["fixed_point_is_precise"], |sound| {
            let fixed_step = |table: &mut Table<I32F32>, sticks| {
                table.dt = I16F16::from_num(table.dt).into();
                table.step(sticks);
            };
            Subject { fixed_step, ..*sound }
        })
}

/// Returns the hash of a table whose balls went through `edit`.
fn hash_of(table: &Table, edit: fn(Ball<f32>) -> Ball<f32>) -> driftlab::Digest {
    Table { balls: table.balls.map(edit), ..*table }.hash()
}

/// Mistakes in the tools that are meant to catch the others.
fn tests(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("replays each input a tick late", &["replay_is_identical", "replay_ends_on_time"], |sound| Subject {
            replay: |log| [Sticks::default()].into_iter().chain(log.replay()).collect(),
            ..*sound
        })
        .fault("replays a held stick for one tick only", &["replay_is_identical"], |sound| Subject {
            replay: |log| {
                let pressed = |&(sticks, ticks): &(Sticks, u32)| {
                    (0..ticks).map(move |tick| if tick == 0 { sticks } else { Sticks::default() })
                };
                log.runs().iter().flat_map(pressed).collect()
            },
            ..*sound
        })
        .fault("hashes positions but not velocities", &["hash_sees_everything"], |sound| Subject {
            hash: |table| hash_of(table, |ball| Ball { velocity: [0.0; 2], ..ball }),
            ..*sound
        })
        .fault("hashes positions in whole millimetres", &["names_the_tick"], |sound| Subject {
            hash: |table| {
                hash_of(table, |ball| Ball {
                    position: ball.position.map(|x| (x * 1000.0).round()),
                    velocity: [0.0; 2],
                })
            },
            ..*sound
        })
        .fault("no mistake in the code, but a scene in which nothing collides", &["scene_is_chaotic"], |sound| {
            Subject { scene: |seed| Table { stiffness: 0.0, ..Table::new(seed, 0.0) }, ..*sound }
        })
}

fn draws(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("draws a direction from three numbers that are never negative", &["draws_are_even"], |sound| Subject {
            direction: |random| glam::dvec3(random.unit(), random.unit(), random.unit()).normalize(),
            ..*sound
        })
        .fault("forgets the ticks that it drops", &["drops_are_counted"], |sound| Subject { dropped: |_| 0, ..*sound })
        .fault("saves a run only when the next one begins", &["log_saves_runs"], |sound| Subject {
            save: |log| log.runs()[..log.runs().len() - 1].to_vec(),
            ..*sound
        })
        .fault("shifts the world by the origin's move, not against it", &["origin_follows"], |sound| Subject {
            follow: |origin, focus, radius| origin.follow(focus, radius).map(|shift| -shift),
            ..*sound
        })
}
