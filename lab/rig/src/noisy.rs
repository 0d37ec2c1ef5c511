//! Chapters for the tests of `calibrate`.

use std::time::Duration;

use driftlab::{Chapter, Lab, Param, Scale, StateHasher};

const RATE: Param<f64> = Param::number("rate", 3.9);
const UNUSED: Param<f64> = Param::number("unused", 2.0);

/// `code` stands for a constant in the program, which a test changes to make a regression.
pub(crate) fn chapter(id: &str, behaviour: &str, code: f64) -> Option<Chapter> {
    let behaviour = behaviour.strip_prefix("noisy-")?.to_owned();
    if behaviour == "anchored" {
        return Some(Chapter::new(id, id, move |lab| anchored(lab, code)).param(RATE));
    }
    Some(Chapter::new(id, id, move |lab| run(lab, &behaviour, code)).param(RATE).param(UNUSED))
}

/// The logistic map is chaotic at a rate of 3.9: an error grows about 1.6 times in each step.
fn run(lab: &mut Lab, behaviour: &str, code: f64) {
    let build = build_error();
    let rate = lab.jitter(lab.get(RATE));
    let is_moved = rate != lab.get(RATE);
    match behaviour {
        "abort" if is_moved => std::process::abort(),
        "hang" if is_moved => std::thread::sleep(Duration::from_secs(60)),
        "ragged" => _ = lab.metric("hits", vec![1.5; 3 + usize::from(rate > 3.9)], Scale::PLAIN),
        "hash" => {
            let mut hasher = StateHasher::new();
            hasher.f64(rate + build);
            lab.metric("state", hasher.finish(), Scale::PLAIN);
        }
        _ => {}
    }
    let mut x = 0.3 * code + build;
    for step in 0..if behaviour == "chaos" { 100 } else { 25 } {
        lab.sample("t", f64::from(step) / 10.0, Scale::new("s"));
        lab.sample("x", x, Scale::new("m").abs(1e-15).over("t"));
        x = rate * x * (1.0 - x);
    }
    let seen = lab.metric("rate", rate, Scale::PLAIN.abs(1e-3));
    lab.check("bounded", seen.between(0.0, if behaviour == "edge" { 3.9 } else { 5.0 / code }));
}

/// A test sets this to stand for another build, whose rounding differs.
pub(crate) fn build_error() -> f64 {
    std::env::var("RIG_BUILD_ERROR").map_or(0.0, |error| error.parse().unwrap())
}

/// The same map in `f64` and in `f32`, for 200 steps. `code` scales the rate from step 150 on.
fn anchored(lab: &mut Lab, code: f64) {
    let (mut x, mut pair, mut carried) = (0.3, [0.2_f32, 0.7], 0.0_f64);
    for step in 0..200 {
        let rate = lab.get(RATE) * if step < 150 { 1.0 } else { code } * (1.0 + build_error());
        let next = rate * x * (1.0 - x);
        x = lab.anchor("x", next, Scale::new("m"));
        carried = carried.max((x - next).abs());
        pair = lab.anchor("pair", pair.map(|y| rate as f32 * y * (1.0 - y)), Scale::PLAIN.as_point());
    }
    // Only a free run gets back exactly what it gave.
    let carried = lab.metric("carried", carried, Scale::PLAIN.ignore());
    lab.check("is_free", carried.equals(0.0));
    let code = lab.metric("code", code, Scale::PLAIN.ignore());
    lab.check("sound", code.above(0.5));
}
