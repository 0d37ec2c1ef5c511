//! Why an interpolator owns no clock: the same approach at three frame rates.

use std::iter::successors;

use driftlab::{Lab, Plot, Scale, Worst, relative};
use driftlab_math::rotation::lerp;

use super::Operations;
use crate::rotation::gate::{EPS, Rule};

const RATES_HZ: [u32; 3] = [30, 60, 144];
/// An approach has arrived when this share of the distance is left.
const ARRIVED: f64 = 0.01;

pub(super) fn run(lab: &mut Lab, subject: &Operations) {
    let mut plot = lerp_every_frame(lab);
    if let Some(decay) = subject.decay {
        plot = plot.dashed("decay, at any rate", exponential_decay(lab, decay));
    }
    lab.plot(plot);
    if let Some(tween) = subject.tween {
        fixed_tween(lab, tween);
    }
}

/// The mistake: `current = lerp(current, target, 0.1)` counts frames, not seconds.
fn lerp_every_frame(lab: &mut Lab) -> Plot {
    let approach = |&left: &f64| (left > ARRIVED).then(|| lerp(left, 0.0, 0.1));
    let left: Vec<_> = successors(Some(1.0), approach).collect();
    let frames = left.len() - 1;
    lab.metric("per_frame_lerp_frames", frames, Scale::PLAIN);
    let arrivals = RATES_HZ.map(|hz| frames as f64 / f64::from(hz));
    lab.metric("per_frame_lerp_arrival", &arrivals[..], Scale::new("s"));

    let plot = Plot::new("frame_rates", "A tenth of the way each frame, against decay in time");
    RATES_HZ.into_iter().fold(plot.x("time", "s").y("distance left", ""), |plot, hz| {
        let times = (0..).map(|frame| f64::from(frame) / f64::from(hz));
        plot.line(format!("lerp at {hz} Hz"), times.zip(left.iter().copied()))
    })
}

/// Gates the time of arrival, and returns the path at the highest rate.
fn exponential_decay(lab: &mut Lab, decay: fn(f32, f32, f32, f32) -> f32) -> Vec<(f64, f64)> {
    const RATE: f32 = 6.0;
    let one_second = |hz: u32| {
        let left = successors(Some(1.0), |&left| Some(decay(left, 0.0, RATE, 1.0 / hz as f32)));
        let times = (0..=hz).map(|frame| f64::from(frame) / f64::from(hz));
        times.zip(left.map(f64::from)).collect::<Vec<_>>()
    };
    let paths = RATES_HZ.map(one_second);
    // Arrival falls between two frames, so it is read from the decay over the whole second.
    let arrival = |path: &Vec<(f64, f64)>| libm::log(ARRIVED) / libm::log(path[path.len() - 1].1);
    let arrivals: Vec<_> = paths.iter().map(arrival).collect();
    let arrivals = lab.metric("decay_arrival", arrivals, Scale::new("s").rel(1e-6));
    // At most one ε a frame, over 144 frames.
    let expected = -libm::log(ARRIVED) / f64::from(RATE);
    lab.check("decay_any_rate", arrivals.near(expected, relative(144.0 * EPS)))
        .says("exponential decay gets within 1% at ln(100) / rate, at 30, 60 and 144 Hz")
        .witness(format!("one second from 1 towards 0, at a rate of {RATE} per second"));
    let [.., fastest] = paths;
    fastest
}

/// Half a second's move that starts at half a second, which is a whole frame at every rate.
fn fixed_tween(lab: &mut Lab, tween: fn([f32; 2], u32, u32, f64) -> f32) {
    const TICK_HZ: u32 = 60;
    const HALF_SECOND: u32 = TICK_HZ / 2;
    let mut worst = Worst::new();
    let arrivals = RATES_HZ.map(|hz| {
        let mut arrival = None;
        for frame in 0..=hz * 3 / 2 {
            let (time, tick) = (f64::from(frame) / f64::from(hz), f64::from(frame * TICK_HZ) / f64::from(hz));
            let value = tween([0.0, 1.0], HALF_SECOND, HALF_SECOND, tick);
            let error = (f64::from(value) - (2.0 * time - 1.0).clamp(0.0, 1.0)).abs();
            worst.see(error, || format!("tween([0.0, 1.0], {HALF_SECOND}, {HALF_SECOND}, {tick:?}) = {value:?}"));
            arrival = arrival.or((value == 1.0).then_some(time));
        }
        arrival.unwrap_or(f64::NAN)
    });
    lab.metric("tween_arrival", &arrivals[..], Scale::new("s"));
    let says = "a tween is at the same place at the same time, at 30, 60 and 144 Hz";
    Rule::new("tween_any_rate", 4.0 * EPS, says).check(lab, worst);
}
