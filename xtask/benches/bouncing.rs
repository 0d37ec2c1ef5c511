//! Fixed steps against events, each as accurate as asked: four seconds of a ball dropped from about 1 m.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion};
use driftlab::stats;
use driftlab_math::motion::{Ball, Frame};

const RHO: f64 = 0.8;
const SECONDS: f64 = 4.0;

/// The highest point after the first contact.
fn first_peak(frames: impl Iterator<Item = Frame>) -> f64 {
    let after_contact = frames.skip_while(|frame| frame.contact().is_none());
    stats::max(after_contact.map(|frame| frame.position.y))
}

/// The largest step, in halvings, at which the clamped first peak is within `error` for every one of 16 heights.
fn step_for(error: f64) -> f64 {
    let holds = |dt: &f64| {
        (0..16).map(|index| 1.0 + f64::from(index) / 64.0).all(|height| {
            let ball = Ball::dropped(height, 9.81, RHO);
            let peak = first_peak(ball.clamped(*dt, SECONDS).expect("the input is in range"));
            (peak / (RHO * RHO * height) - 1.0).abs() < error
        })
    };
    std::iter::successors(Some(0.1), |dt| Some(dt / 2.0)).find(holds).expect("the error falls with the step")
}

fn main() {
    let ball = Ball::dropped(1.0, 9.81, RHO);
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("bouncing");
    for error in [1e-2, 1e-4] {
        let dt = step_for(error);
        group.bench_function(BenchmarkId::new("fixed step", format!("error {error:e}, dt {dt:.1e}")), |bencher| {
            bencher.iter(|| black_box(&ball).clamped(dt, SECONDS).map(Iterator::last));
        });
    }
    // Exact to rounding, so it meets either accuracy at one cost.
    group.bench_function("event-driven", |bencher| {
        bencher.iter(|| black_box(&ball).event_driven(SECONDS).map(Iterator::last))
    });
    group.finish();
}
