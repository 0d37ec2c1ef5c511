//! ch08: how long is a curve, and how does one move along it at constant speed?
//!
//! Equal steps in t are not equal steps along a Bézier curve; a table from distance to t makes them so. Length and
//! the nearest point are easy on a smooth curve, so each is also gated where formulas break: repeated and collinear
//! control points, cusps, curves that are nearly straight, and curves that are tiny, huge or far from the origin.
//!
//! It also checks the shape of a curve (parts, box, curvature, inflections, crossings and outline), curves in space,
//! and Hermite, Catmull-Rom and B-splines.
//!
//! Errors are shares of the length of the control polygon. The default `accuracy` is meant for a subject in f64; one in
//! f32 is asked for 1e-4 at best.
//!
//! ```
//! use driftlab::Chapter;
//! use driftlab_chapters::ops::bezier as ops;
//! use driftlab_chapters::{Subject, bezier};
//!
//! let chord = Subject::f64().op(ops::CUBIC_LENGTH, |([a, _, _, b], _)| (b[0] - a[0]).hypot(b[1] - a[1]));
//! let chapter: Chapter = bezier::newest().subject("chord", chord).into();
//! assert!(chapter.run(&[])?.failed_gates().contains(&"cubic_length"));
//! # Ok::<(), driftlab::Error>(())
//! ```

mod catalogue;
mod coarse;
mod crossings;
mod faults;
mod gates;
mod inputs;
mod oracle;
mod polynomial;
mod shape;
mod signatures;
mod spans;
mod splines;
mod travel;

use std::sync::LazyLock;

use driftlab::{Contract, Param};
use driftlab_math::random::Random;

use crate::engine::{Bench, Definition, Precision, Subject, round};
use crate::ops::bezier as ops;
use crate::subjects::math;

use crate::ops::bezier::Curve;

const POINTS: Param<[f64; 8]> = Param::numbers("points", &[0.0, 0.0, 1.0, 3.0, 4.0, -2.0, 6.0, 1.0])
    .range(-1e9, 1e9)
    .about("x and y of the four control points of the curve that is travelled");
const STEPS: Param<usize> = Param::count("steps", 20).range(2, 500).about("the number of equal steps along that curve");
const ACCURACY: Param<f64> = Param::number("accuracy", 1e-9)
    .range(1e-11, 1e-2)
    .about("the error allowed, as a share of the control polygon's length");
/// About 800 roundings of an `f32`, which leaves room for a sum of many chords.
const SINGLE_ACCURACY: f64 = 1e-4;
const SEED: Param<u64> = Param::seed("seed", 8).about("picks the random curves and points");

pub(crate) static DEFINITION: Definition = Definition {
    id: "ch08",
    name: "bezier",
    question: "How long is a curve, and how does one move along it at constant speed?",
    conventions: ops::CONVENTIONS,
    entries: ops::ENTRIES,
    run,
    signatures: signatures::declare,
    sound: LazyLock::new(math::bezier::subject),
    faults: faults::declare,
};

fn run(bench: &mut Bench) {
    let (numbers, steps, accuracy) = (bench.lab.get(POINTS), bench.lab.get(STEPS), bench.lab.get(ACCURACY));
    let accuracy = Precision::pick(accuracy.max(SINGLE_ACCURACY), accuracy);
    let random = &mut Random::new(bench.lab.get(SEED));
    travel::measure(bench, round(curve(numbers)), steps, accuracy);
    gates::measure(bench, accuracy, random);
    let random = &mut Random::stream(bench.lab.get(SEED), 20);
    let catalogue = catalogue::Catalogue::new(random);
    spans::measure(bench, accuracy, &catalogue);
    shape::measure(bench, accuracy, &catalogue);
    crossings::measure(bench, accuracy, &catalogue);
    coarse::measure(bench, &catalogue);
    splines::measure(bench, accuracy, random);
}

fn curve(numbers: [f64; 8]) -> Curve<4> {
    [0, 2, 4, 6].map(|i| [numbers[i], numbers[i + 1]])
}

/// Returns the contract with no subject. Add your own [`Subject`] to it.
pub fn newest() -> Contract<Subject> {
    DEFINITION.contract().param(POINTS).param(STEPS).param(ACCURACY).param(SEED).validate(
        |params| match oracle::polygon(&curve(params.get(POINTS))) {
            size if size >= 1e-100 => Ok(()),
            size => Err(format!(
                "the control polygon of `points` is {size:e} long, too short to take steps along; move a point"
            )),
        },
    )
}

/// Returns the contract on `driftlab-math`: glam has no curves.
pub fn newest_bundled() -> Contract<Subject> {
    DEFINITION.on_own_code(newest())
}
