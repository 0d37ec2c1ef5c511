//! Operations that find roots: inflections, and crossings with a line.
//!
//! The oracle solves nothing. It puts each t that it is given back into the polynomial, and it looks for changes of
//! sign that were left out. A touch, or a root on an end, is no clear change of sign, so it may be given or not.

use driftlab::stats;
use glam::DVec3;

use super::catalogue::{Catalogue, Specimen, rounded};
use super::polynomial::arguments;
use super::shape::{check_families, worst_of};
use crate::engine::inputs::lower;
use crate::engine::{Bench, Form, Gate, Op, Reply, wrong_unless};
use crate::ops::bezier::{self as ops, Curve};

pub(super) type Crossings<const N: usize> = Op<(Curve<N>, [f64; 2], [f64; 2]), Vec<f64>>;

pub(super) fn measure(bench: &mut Bench, accuracy: f64, catalogue: &Catalogue) {
    // The closed form for a cubic's roots loses digits that no other operation does.
    let bound = (10.0 * accuracy).max(1e-6);
    let gate = |suffix: &str, place: &str| {
        let says = format!("Every inflection is found, and nothing else, {place}.");
        Gate::new(format!("cubic_inflections{suffix}"), bound, says).noisy()
    };
    check_families(bench, catalogue.families(4, 2), &gate, &|form, s| {
        let found = form.call(ops::CUBIC_INFLECTIONS, arguments(&s.points))?;
        Ok(root_error(s.curve.turning().0.map(|term| term.z / (s.size * s.reach)), &found, bound))
    });
    lines(bench, bound, catalogue, ops::CUBIC_LINE_CROSSINGS);
    lines(bench, bound, catalogue, ops::QUADRATIC_LINE_CROSSINGS);
}

fn lines<const N: usize>(bench: &mut Bench, bound: f64, catalogue: &Catalogue, op: Crossings<N>) {
    let (name, families) = (op.short_name(), catalogue.families(N, 2));
    let crossings =
        |form: &Form, s: &Specimen, [a, b]: [DVec3; 2]| form.call(op, (arguments(&s.points), lower(a), lower(b)));
    let error = |form: &Form, s: &Specimen, through: DVec3, direction: DVec3| -> Reply<f64> {
        let line = [-2.0, 2.5].map(|sizes| rounded(through + direction * (sizes * s.size)));
        Ok(root_error(side(s, line), &crossings(form, s, line)?, bound))
    };

    // Libraries turn the line onto the x axis. For a level line that is exact, and a lower degree stays exactly lower.
    let gate = |suffix: &str, place: &str| {
        let says = format!("Every crossing with a horizontal line is found, and nothing else, {place}.");
        Gate::new(format!("{name}{suffix}"), bound, says).noisy()
    };
    check_families(bench, families, &gate, &|form, s| {
        let above = s.points[0] + DVec3::Y * (1.5 * s.size);
        let places = [s.curve.at(0.3125), s.curve.at(0.5), s.points[0], above];
        worst_of(bound, places.into_iter().map(|through| error(form, s, through, DVec3::X)))
    });
    let gate = |suffix: &str, place: &str| {
        let says = format!("Every crossing with a vertical or slanted line is found, and nothing else, {place}.");
        Gate::new(format!("{name}_turned{suffix}"), bound, says).noisy()
    };
    check_families(bench, families, &gate, &|form, s| {
        let lines = [(0.3125, DVec3::Y), (0.75, DVec3::new(-0.8, 0.6, 0.0)), (0.4375, DVec3::new(-0.96, -0.28, 0.0))];
        worst_of(bound, lines.into_iter().map(|(t, direction)| error(form, s, s.curve.at(t), direction)))
    });

    // Each short segment is at right angles to the curve, so it is crossed once or, where it stops short, not at all.
    let reaches = [[-0.01, 0.01], [0.01, 0.02], [-0.02, -0.01]];
    let cases: Vec<_> =
        [&families[0][0], &families[1][0]].into_iter().flat_map(|s| reaches.map(|reach| (s, reach))).collect();
    let says = "A crossing counts only if it lies between the ends of the segment.";
    let gate = Gate::new(format!("{name}_segment"), bound, says).noisy().given(ops::CROSSINGS_ON_SEGMENT);
    bench.check_calls(gate, &cases, |form, &(s, reach)| {
        const T: f64 = 0.5;
        let across = DVec3::Z.cross(s.curve.derivative().at(T)).normalize() * s.size;
        let found = crossings(form, s, reach.map(|share| rounded(s.curve.at(T) + across * share)))?;
        let crossed = reach[0] * reach[1] < 0.0;
        Ok(stats::max(found.iter().map(|t| (t - T).abs()).chain([wrong_unless(found.is_empty() != crossed)])))
    });
}

/// Returns the curve's signed distance from a line, over its reach, as the coefficients of a polynomial in t.
fn side(s: &Specimen, [a, b]: [DVec3; 2]) -> [f64; 4] {
    let normal = DVec3::Z.cross(b - a).normalize() / s.reach;
    let [start, linear, square, cube] = s.curve.0;
    [normal.dot(start - a), normal.dot(linear), normal.dot(square), normal.dot(cube)]
}

/// Returns the largest value of a polynomial at the roots that were `found`, or infinity if one is missing or out of
/// range.
///
/// A root is missing if none was found between a value clearly over `bound` and one as clearly of the other sign.
fn root_error([a, b, c, d]: [f64; 4], found: &[f64], bound: f64) -> f64 {
    const STEPS: u32 = 32;
    let value = |t: f64| a + t * (b + t * (c + t * d));
    let mut last_clear = (0.0, 0.0);
    for i in 0..STEPS + 1 {
        let t = f64::from(i) / f64::from(STEPS);
        let here = value(t);
        if here.abs() > 2.0 * bound {
            if here * last_clear.1 < 0.0 && !found.iter().any(|root| (last_clear.0..=t).contains(root)) {
                return f64::INFINITY;
            }
            last_clear = (t, here);
        }
    }
    let error = |&t: &f64| if (-bound..=1.0 + bound).contains(&t) { value(t).abs() } else { f64::INFINITY };
    stats::max(found.iter().map(error).chain([0.0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crossing_must_be_found_and_a_touch_may_be() {
        // (t - 1/4)(t - 1/2)²
        let error = |found: &[f64]| root_error([-0.0625, 0.5, -1.25, 1.0], found, 1e-6);
        assert_eq!([error(&[0.25]), error(&[0.5, 0.25])], [0.0; 2]);
        assert_eq!([error(&[]), error(&[0.5]), error(&[0.25, f64::NAN])], [f64::INFINITY; 3]);
        assert_eq!(error(&[0.25, 1.0]), 0.1875);
    }
}
