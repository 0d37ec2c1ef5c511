//! The ways in which netcode goes wrong.

use std::time::Duration;

use driftlab::Contract;
use driftlab_math::network::{Conditions, Link, Predictor, Simulation, WhenDry};

use super::session::{Client, RollingBack, Snapshot};
use super::table::{Stick, Sticks, Table};
use super::{FRAME, Pose, SNAPSHOT_INTERVAL, SOUND, Subject};

pub(super) fn declare(contract: Contract<Subject>) -> Contract<Subject> {
    ledgers(smoothing(rollback(prediction(playback(link(contract))))))
}

fn link(contract: Contract<Subject>) -> Contract<Subject> {
    let as_percentages = |mut link: Conditions, random| {
        link.loss /= 100.0;
        link.duplicates /= 100.0;
        link.reordering /= 100.0;
        Link::new(link, random)
    };
    let as_round_trips = |mut link: Conditions, random| {
        link.delay /= 2;
        link.jitter /= 2;
        Link::new(link, random)
    };
    contract
        .fault("reads chances as percentages", &["link_loses", "link_duplicates", "link_reorders"], move |sound| {
            Subject { link: as_percentages, ..*sound }
        })
        .fault("reads times as round trips", &["link_delays", "link_jitters"], move |sound| Subject {
            link: as_round_trips,
            ..*sound
        })
}

fn playback(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("stamps snapshots with their arrival", &["interpolates"], |sound| Subject {
            insert: |buffer, _, arrival, pose| buffer.insert(arrival, pose),
            ..*sound
        })
        .fault("takes snapshots to be evenly spaced", &["interpolates", "waits"], |sound| Subject {
            blend: |span| {
                let t = (span.time.as_secs_f64() / SNAPSHOT_INTERVAL.as_secs_f64()).fract();
                span.from.interpolate(span.to, t)
            },
            ..*sound
        })
        .fault("shows the older snapshot when dry", &["holds"], |sound| Subject {
            blend: |span| if span.dry { *span.from } else { (SOUND.blend)(span) },
            ..*sound
        })
        .fault("extrapolates with a lerp that clamps t", &["extrapolates"], |sound| Subject {
            blend: |span| span.from.interpolate(span.to, span.t.clamp(0.0, 1.0)),
            ..*sound
        })
        .fault("extrapolates without limit", &["extrapolation_stops"], |sound| Subject {
            advance: |buffer, frame, policy| match policy {
                WhenDry::Extrapolate { .. } => buffer.advance(frame, WhenDry::Extrapolate { limit: Duration::MAX }),
                other => buffer.advance(frame, other),
            },
            ..*sound
        })
        .fault("turns by nlerp", &["turns_evenly"], |sound| Subject {
            blend: |span| Pose { heading: span.from.heading.lerp(span.to.heading, span.t), ..(SOUND.blend)(span) },
            ..*sound
        })
        .fault("lets the playhead run on while waiting", &["waiting_skips_nothing"], |sound| Subject {
            advance: |buffer, frame, policy| match policy {
                WhenDry::Wait { .. } => buffer.advance(frame, WhenDry::Hold),
                other => buffer.advance(frame, other),
            },
            ..*sound
        })
        .fault("never makes up the time that it waited", &["waiting_catches_up"], |sound| Subject {
            advance: |buffer, frame, policy| match policy {
                WhenDry::Wait { .. } => buffer.advance(frame, WhenDry::Wait { catch_up_percent: 0 }),
                other => buffer.advance(frame, other),
            },
            ..*sound
        })
}

fn prediction(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("applies an input each time that it arrives", &["server_is_exact"], |sound| Subject {
            accept: |receiver, batch| {
                receiver.accept(batch);
                batch.inputs.clone()
            },
            ..*sound
        })
        .fault("snaps to the server's state and replays nothing", &["prediction_is_exact"], |sound| Subject {
            reconcile: |predictor, _, state, _| _ = predictor.reconcile(predictor.ticks(), state),
            ..*sound
        })
        .fault("takes a snapshot to be a tick newer than it is", &["prediction_is_exact"], |sound| Subject {
            reconcile: |predictor, ticks, state, _| _ = predictor.reconcile(ticks + 1, state),
            ..*sound
        })
        .fault("is sent positions but not velocities", &["prediction_converges"], |sound| Subject {
            reconcile: |predictor, ticks, mut state, _| {
                for (ball, own) in state.balls.iter_mut().zip(predictor.state().balls) {
                    ball.velocity = own.velocity;
                }
                predictor.reconcile(ticks, state);
            },
            ..*sound
        })
}

/// Uses the rival's input from the tick at which it arrives.
struct NeverGoingBack {
    table: Table,
    player: usize,
    sticks: Sticks,
    heard: u64,
}

impl Client for NeverGoingBack {
    fn receive(&mut self, rival: &[Stick], _: Vec<Snapshot>) -> usize {
        rival.iter().for_each(|&stick| self.sticks[1 - self.player] = stick);
        self.heard += rival.len() as u64;
        0
    }

    fn play(&mut self, stick: Stick) -> bool {
        self.sticks[self.player] = stick;
        self.table.step(self.sticks);
        true
    }

    fn state(&self) -> &Table {
        &self.table
    }

    fn confirmed(&self) -> u64 {
        self.heard
    }
}

fn rollback(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("applies a late input late", &["rollback_converges"], |sound| Subject {
            rollback: |table, player| Box::new(NeverGoingBack { table, player, sticks: Sticks::default(), heard: 0 }),
            ..*sound
        })
        .fault("guesses without limit", &["rollback_is_bounded"], |sound| Subject {
            rollback: |start, player| RollingBack::boxed(start, player, u32::MAX),
            ..*sound
        })
}

/// Moves each ball only half way to where the server has it.
fn ease_the_state(predictor: &mut Predictor<Table>, ticks: u64, mut state: Table, smoothing: bool) {
    for (ball, own) in state.balls.iter_mut().zip(predictor.state().balls).filter(|_| smoothing) {
        ball.position = [0, 1].map(|axis| (ball.position[axis] + own.position[axis]) / 2.0);
    }
    predictor.reconcile(ticks, state);
}

fn smoothing(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("smooths the logical state", &["smoothing_is_only_visual"], |sound| Subject {
            reconcile: ease_the_state,
            ..*sound
        })
        .fault("offsets the wrong way", &["smoothing_hides_jumps"], |sound| Subject {
            absorb: |smoother, before, after| smoother.absorb(after, before),
            ..*sound
        })
        .fault("fades by the same share each frame", &["smoothing_fades"], |sound| Subject {
            fade: |smoother, _| smoother.advance(FRAME.as_secs_f64()),
            ..*sound
        })
}

fn ledgers(contract: Contract<Subject>) -> Contract<Subject> {
    contract
        .fault("starts the offset afresh at each correction", &["smoothing_adds_up"], |sound| Subject {
            absorb: |smoother, before, after| {
                if before != after {
                    smoother.advance(1e3);
                    smoother.absorb(before, after);
                }
            },
            ..*sound
        })
        .fault("takes the guessed state for the confirmed one", &["rollback_keeps_books"], |sound| Subject {
            confirmed_state: |game| game.state(),
            ..*sound
        })
        .fault("sends every input for ever", &["sender_forgets"], |sound| Subject { acknowledge: |_, _| {}, ..*sound })
}
