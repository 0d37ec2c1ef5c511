//! Length, direction and the nearest point, to the few digits that a game needs.
//!
//! Many libraries sample a curve for these, and so fail every gate that asks for `accuracy`. The looser bounds here
//! separate that loss of precision from a wrong answer.

use driftlab::stats;
use glam::DVec3;

use super::catalogue::{Catalogue, Specimen, rounded};
use super::oracle::Series;
use super::polynomial::arguments;
use crate::engine::inputs::{lift, lower};
use crate::engine::{Bench, Gate, Op, round, wrong_unless};
use crate::ops::bezier::{self as ops, Curve};

pub(super) type Nearest<const N: usize, const D: usize> = Op<([[f64; D]; N], [f64; D]), f64>;

/// A share of the control polygon's length.
const ROUGH: f64 = 1e-2;
/// A search in steps of 0.001 in t stays under this, and one that returns the end at t = 0.004 does not.
const NEAR_END: f64 = 1e-3;

pub(super) fn measure(bench: &mut Bench, catalogue: &Catalogue) {
    nearest(bench, catalogue, ops::CUBIC_NEAREST);
    nearest(bench, catalogue, ops::QUADRATIC_NEAREST);
    nearest(bench, catalogue, ops::CUBIC_NEAREST_3D);
    length(bench, catalogue, ops::CUBIC_LENGTH);
    length(bench, catalogue, ops::QUADRATIC_LENGTH);
    length_in_space(bench);

    let twisted = &catalogue.families(4, 3)[0][..3];
    let cases: Vec<_> = twisted.iter().flat_map(|s| [0.0, 0.375, 1.0].map(|t| (s, t))).collect();
    let gate = Gate::new("cubic_tangent_3d", ROUGH, "The tangent of a cubic in space is the derivative's direction.");
    bench.check_calls(gate.noisy(), &cases, |form, &(s, t)| {
        let got = form.call(ops::CUBIC_TANGENT_3D, (arguments(&s.points), t))?;
        Ok(lift(got).distance(s.curve.derivative().at(t).normalize()))
    });
}

fn nearest<const N: usize, const D: usize>(bench: &mut Bench, catalogue: &Catalogue, op: Nearest<N, D>) {
    let (name, families) = (op.short_name(), catalogue.families(N, D));
    // Each query is `aside` the point at t. The nearest point is no further away than that one, or than any sample.
    let mut check = |suffix: &str, bound: f64, says: &str, cases: &[(&Specimen, f64, f64)]| {
        let gate = Gate::new(format!("{name}{suffix}"), bound, says).noisy();
        bench.check_calls(gate, cases, |form, &(s, t, aside)| {
            let offset = lift(lower::<D>(DVec3::new(-0.48, 0.64, 0.6))) * (aside * s.size);
            let query = rounded(s.curve.at(t) + offset);
            let got = form.call(op, (arguments(&s.points), lower(query)))?;
            let known = s.curve.samples(16).into_iter().chain([s.curve.at(t.clamp(0.0, 1.0))]);
            let excess = s.curve.at(got).distance(query) - stats::min(known.map(|point| point.distance(query)));
            Ok(stats::max([excess / s.size, wrong_unless((0.0..=1.0).contains(&got))]))
        });
    };
    let places = [(0.2, 0.0), (0.45, 0.05), (0.8, -0.3)];
    let cases: Vec<_> = families[0][..2].iter().flat_map(|s| places.map(|(t, aside)| (s, t, aside))).collect();
    check("_coarse", ROUGH, "The nearest point is right to 1% of the curve's size.", &cases);

    let long = families[0][0].moved(|point| point * 256.0);
    let at_both_ends = |t: f64| [t, 1.0 - t].map(|t| [(&long, t, 0.0), (&families[0][1], t, 3e-4)]).concat();
    let says = "A nearest point just inside an end is not moved to the end.";
    check("_near_ends", NEAR_END, says, &[0.004, 0.02].map(at_both_ends).concat());
    check("_past_ends", NEAR_END, "The nearest point to a place just past an end is that end.", &at_both_ends(-0.05));
}

fn length<const N: usize>(bench: &mut Bench, catalogue: &Catalogue, op: Op<(Curve<N>, f64), f64>) {
    let gate =
        Gate::new(format!("{}_coarse", op.short_name()), ROUGH, "The length is right to 1% of the curve's size.");
    bench.check_calls(gate.noisy(), &catalogue.families(N, 2)[0][..2], |form, s| {
        let curve = arguments(&s.points);
        let got = form.call(op, (curve, round(ROUGH / 10.0 * s.size)))?;
        Ok((got - Series::new(&curve).arc(0.0, 1.0)).abs() / s.size)
    });
}

fn length_in_space(bench: &mut Bench) {
    // The speed of the twisted cubic is 3 + 6t², and that of the arch is 3 - 6t + 6t². The last is a line.
    let known = [
        ([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [2.0, 1.0, 0.0], [3.0, 3.0, 2.0]], 5.0),
        ([[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, 0.0]], 2.0),
        ([[0.0, 0.0, 1.0], [0.0, 0.0, 1.0], [0.0, 0.0, 2.0], [0.0, 0.0, 4.0]], 3.0),
    ];
    let moved = |[x, y, z]: [f64; 3]| [8.0 * z - 3.0, 8.0 * x + 1.0, 5.0 - 8.0 * y];
    let cases: Vec<_> =
        known.into_iter().flat_map(|(curve, length)| [(curve, length), (curve.map(moved), 8.0 * length)]).collect();
    let gate = Gate::new("cubic_length_3d", ROUGH / 10.0, "The length of a cubic in space is right to 0.1%.");
    bench.check_calls(gate.noisy(), &cases, |form, &(curve, length)| {
        Ok((form.call(ops::CUBIC_LENGTH_3D, (curve, 1e-4 * length))? / length - 1.0).abs())
    });
}
