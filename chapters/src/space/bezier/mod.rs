//! ch08: how long is a curve, and how does one move along it at constant speed?
//!
//! Equal steps in t are not equal steps along a Bézier curve; a table from distance to t makes them so. Length and
//! the nearest point are easy on a graceful curve, so each is also gated where formulas break: repeated and collinear
//! control points, cusps, curves that are all but straight, and curves that are tiny, huge or far from the origin.
//!
//! Errors are shares of the length of the control polygon. The default `accuracy` is meant for a subject in f64.
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::bezier::{Operations, contract};
//!
//! let chord = Operations::new().cubic_length(|[a, _, _, b], _| (b[0] - a[0]).hypot(b[1] - a[1]));
//! let chapter: Chapter = contract().subject("chord", chord).into();
//! assert!(chapter.run(&[])?.failed_gates().contains(&"cubic_length"));
//! # Ok::<(), driftlab::Error>(())
//! ```

mod faults;
mod gates;
mod inputs;
mod operations;
mod oracle;
mod subjects;
mod travel;

use driftlab::{Chapter, Contract, Lab, Param};
use driftlab_math::random::Random;

use super::bench::Bench;
pub use operations::{Curve, Operations};

const POINTS: Param<[f64; 8]> = Param::numbers("points", &[0.0, 0.0, 1.0, 3.0, 4.0, -2.0, 6.0, 1.0])
    .range(-1e9, 1e9)
    .about("x and y of the four control points of the curve that is travelled");
const STEPS: Param<usize> = Param::count("steps", 20).range(2, 500).about("the equal steps that it is travelled in");
const ACCURACY: Param<f64> = Param::number("accuracy", 1e-9)
    .range(1e-11, 1e-2)
    .about("the error allowed, as a share of the control polygon's length");
const SEED: Param<u64> = Param::seed("seed", 8).about("picks the random curves and points");

fn run(lab: &mut Lab, subject: &Operations) {
    let (numbers, steps, accuracy) = (lab.get(POINTS), lab.get(STEPS), lab.get(ACCURACY));
    let random = &mut Random::new(lab.get(SEED));
    let bench = &mut Bench::new(lab, subject, |subject| subject.forms, &["equal_steps"]);
    travel::measure(bench, curve(numbers), steps, accuracy);
    gates::measure(bench, accuracy, random);
}

fn curve(numbers: [f64; 8]) -> Curve<4> {
    [0, 2, 4, 6].map(|i| [numbers[i], numbers[i + 1]])
}

/// The contract with no subject: add your own.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch08", "bezier", run)
        .asks("How long is a curve, and how does one move along it at constant speed?")
        .param(POINTS)
        .param(STEPS)
        .param(ACCURACY)
        .param(SEED)
        .validate(|params| match oracle::polygon(&curve(params.get(POINTS))) {
            size if size >= 1e-100 => Ok(()),
            size => Err(format!(
                "the control polygon of `points` is {size:e} long, too short to take steps along; move a point"
            )),
        })
        .reference(subjects::math());
    faults::declare(contract)
}

/// The contract on `driftlab-math`: glam has no curves.
pub fn bundled() -> Contract<Operations> {
    contract().subject("driftlab-math", subjects::math())
}

/// The chapter as the lab runs it.
pub fn chapter() -> Chapter {
    bundled().into()
}
