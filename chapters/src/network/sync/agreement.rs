//! Prediction and rollback guess the present. Every guess must be undone to the last bit, without a visible jump.

use driftlab::{Digest, Lab, Metric, Plot, Scale, StateHasher, Worst, absolute, stats};
use driftlab_math::network::{Error, Smoother};
use glam::DVec3;

use super::session::{self, Moment, Predicting, Session};
use super::{FRAME, LENGTH, Network, ROUNDED_LENGTH, ROUNDING_BOUND, Subject, Table, WINDOW, table};
use crate::engine::hold_below;

const TICKS: usize = 150;
/// How fast a visual offset fades, per second.
const FADE_RATE: f64 = 12.0;

pub(super) fn measure(lab: &mut Lab, subject: &Subject, network: Network) -> Result<(), Error> {
    let inputs = table::inputs(network.seed, TICKS);
    let predict = |inputs: &[_], smoother| {
        let client = |start, player| Predicting::boxed(start, player, smoother, subject);
        session::play(subject, network, inputs, client)
    };
    let prediction = predict(&inputs, None)?;
    let rollback = session::play(subject, network, &inputs, subject.rollback)?;

    let offline = &Table::new(network.seed, 0.0).play(&inputs)[TICKS - 1];
    let offline_hash = lab.metric("offline_hash", offline.hash(), Scale::PLAIN);
    lab.metric("offline_first_ball_x", offline.place(0)[0], LENGTH);
    let server_hash = lab.headline("server_hash", prediction.server.hash(), Scale::PLAIN);
    lab.metric("server_gap", prediction.server.gap(offline), LENGTH);
    lab.check("server_is_exact", server_hash.equals(offline_hash))
        .says("The server applies every input once and in order, as if there were no network.");
    ends_with_the_server(lab, "prediction", &prediction, server_hash);
    ends_with_the_server(lab, "rollback", &rollback, server_hash);

    // The last snapshot would repair even a client that predicts nonsense. With the rival at rest, a correct client
    // needs no repair.
    let alone: Vec<_> = inputs.iter().map(|&[own, _]| [own, [0, 0]]).collect();
    let alone = predict(&alone, None)?;
    let first = alone.moments.iter().position(was_corrected);
    let needless = lab.metric("needless_corrections", corrections(&alone), Scale::PLAIN);
    lab.check("prediction_is_exact", needless.equals(0))
        .says("A client that knows every input is never corrected.")
        .witness(first.map(|frame| format!("first at frame {frame}")).unwrap_or_default());

    let deepest = rollback.moments.iter().map(|moment| moment.rerun).max().unwrap_or(0);
    let deepest = lab.headline("deepest_rollback", deepest, Scale::new("ticks"));
    lab.check("rollback_is_bounded", deepest.between(0, WINDOW))
        .says("No frame reruns more ticks than the window allows.");
    let waits = rollback.moments.iter().filter(|moment| moment.waited).count();
    lab.metric("rollback_waiting_frames", waits, Scale::PLAIN);

    let smoothed = predict(&inputs, Some(Smoother::new(FADE_RATE)?))?;
    smoothing(lab, &prediction, &smoothed);
    fading(lab, subject)?;
    offsets(lab, &smoothed);

    let over_time = |session: &Session, value: fn(&Moment) -> f64| -> Vec<_> {
        let times = (0..600).map(|frame| (FRAME * frame).as_secs_f64());
        times.zip(session.moments.iter().map(value)).collect()
    };
    lab.plot(
        Plot::new("corrections", "How far news from the server moves the player's ball")
            .x("time", "s")
            .y("jump", "m")
            .line("prediction", over_time(&prediction, |moment| moment.jump))
            .line("rollback", over_time(&rollback, |moment| moment.jump))
            .dashed("prediction, smoothed", over_time(&smoothed, |moment| moment.jump)),
    );
    Ok(())
}

fn was_corrected(moment: &Moment) -> bool {
    moment.hashes[0] != moment.hashes[1]
}

fn corrections(session: &Session) -> usize {
    session.moments.iter().filter(|moment| was_corrected(moment)).count()
}

fn ends_with_the_server(lab: &mut Lab, method: &str, session: &Session, server_hash: Metric) {
    let hashes: Vec<_> = session.clients.iter().map(Table::hash).collect();
    let hashes = lab.metric(&format!("{method}_hashes"), hashes, Scale::PLAIN);
    lab.check(&format!("{method}_converges"), hashes.equals(server_hash))
        .says(format!("With {method}, both clients end with exactly the server's state."));
    let gap = stats::max(session.clients.iter().map(|client| client.gap(&session.server)));
    lab.metric(&format!("{method}_final_gap"), gap, LENGTH);

    lab.metric(&format!("{method}_corrections"), corrections(session), Scale::PLAIN);
    let largest = stats::max(session.moments.iter().map(|moment| moment.correction));
    lab.headline(&format!("{method}_largest_correction"), largest, LENGTH);
    let rerun: usize = session.moments.iter().map(|moment| moment.rerun).sum();
    lab.metric(&format!("{method}_rerun"), rerun, Scale::new("ticks"));
}

/// Returns one hash of the logical state in every frame.
fn history(session: &Session) -> Digest {
    let mut hasher = StateHasher::new();
    for hash in session.moments.iter().flat_map(|moment| moment.hashes) {
        hasher.u64(hash.into());
    }
    hasher.finish()
}

/// A `Smoother` is given copies of positions, so no mistake in it can fail `smoothing_is_only_visual`. That gate
/// checks how the client uses it.
fn smoothing(lab: &mut Lab, plain: &Session, smoothed: &Session) {
    let without = lab.metric("history_hash", history(plain), Scale::PLAIN);
    let with = lab.metric("smoothed_history_hash", history(smoothed), Scale::PLAIN);
    let changed = plain.moments.iter().zip(&smoothed.moments).filter(|(a, b)| a.hashes != b.hashes);
    lab.metric("frames_changed_by_smoothing", changed.count(), Scale::PLAIN);
    lab.check("smoothing_is_only_visual", with.equals(without))
        .says("Smoothing does not change the hash of the example client's logical state in any frame.");

    let jump = Worst::over(0..smoothed.moments.len(), |&frame| smoothed.moments[frame].jump);
    let jump = lab.metric("smoothed_largest_jump", jump, ROUNDED_LENGTH);
    lab.check("smoothing_hides_jumps", jump.below(ROUNDING_BOUND))
        .says("A correction does not move the ball on screen.");
}

/// While the player plays, each frame lets the offset fade once.
fn offsets(lab: &mut Lab, smoothed: &Session) {
    let moments = &smoothed.moments[..smoothed.moments.len().min(TICKS)];
    let kept = libm::exp(-FADE_RATE * FRAME.as_secs_f64());
    let mut expected = DVec3::ZERO;
    let worst = Worst::over(0..moments.len(), |&frame| {
        expected = expected * kept - moments[frame].moved;
        moments[frame].offset.distance(expected)
    });
    let says = "In a game, the ball is drawn off its place by the sum of all corrections, each faded by its age.";
    hold_below(lab, "smoothing_adds_up", worst, ROUNDING_BOUND, says);
}

fn fading(lab: &mut Lab, subject: &Subject) -> Result<(), Error> {
    let mut offset = Smoother::new(FADE_RATE)?;
    offset.absorb(DVec3::X, DVec3::ZERO);
    let left = [30, 60, 144].map(|hertz| {
        let mut offset = offset;
        (0..hertz / 2).for_each(|_| (subject.fade)(&mut offset, 1.0 / f64::from(hertz)));
        offset.show(DVec3::ZERO).x
    });
    let left = lab.metric("offset_after_half_a_second", left.to_vec(), LENGTH);
    lab.check("smoothing_fades", left.near(libm::exp(-FADE_RATE / 2.0), absolute(ROUNDING_BOUND)))
        .says("An offset of 1 m fades as exp(-12 t), at 30, 60 and 144 Hz alike.");
    Ok(())
}
