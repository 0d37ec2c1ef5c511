//! Mistakes that the gates must catch. Each is made for both degrees.

mod shape;
mod splines;

use super::oracle::{Series, gap, polygon};
use crate::engine::Faults;
use crate::ops::bezier::{self as ops, Curve};

/// Declares a fault that puts one function, generic in the degree, in place of an operation of both degrees.
macro_rules! both {
    ($faults:expr, $name:literal, [$($gate:literal),+], $cubic:ident $quadratic:ident = $function:expr) => {
        $faults.fault($name, &[$(concat!("cubic_", $gate), concat!("quadratic_", $gate)),+], |s| {
            s.op(ops::$cubic, $function).op(ops::$quadratic, $function)
        })
    };
}

pub(super) fn declare(mut faults: Faults) -> Faults {
    faults = both!(faults, "leaves out the binomial weights", ["point", "equal_points"], CUBIC_POINT QUADRATIC_POINT = |(curve, t)| unweighted(curve, t));
    faults = both!(faults, "sums powers of t from the start", ["exact_ends"], CUBIC_POINT QUADRATIC_POINT = |(curve, t)| Series::new(&curve).point(t));
    faults = both!(faults, "leaves the degree out of the derivative", ["derivative"], CUBIC_DERIVATIVE QUADRATIC_DERIVATIVE = |(curve, t)| {
        Series::new(&curve).velocity(t).map(|x| x / (curve.len() - 1) as f64)
    });
    faults = both!(faults, "gives no tangent below a fixed speed", ["tangent", "tangent_degenerate"], CUBIC_TANGENT QUADRATIC_TANGENT = |(curve, t)| {
        let velocity = Series::new(&curve).velocity(t);
        let speed = gap(velocity, [0.0; 2]);
        if speed < 1e-6 { [0.0; 2] } else { velocity.map(|x| x / speed) }
    });
    faults = both!(faults, "adds up sixteen chords", ["length", "length_degenerate", "length_straight", "length_cusp", "length_rescaled", "length_far"],
        CUBIC_LENGTH QUADRATIC_LENGTH = |(curve, _)| polygon(&chords(curve)));
    faults = both!(faults, "scales the curve to unit size first", ["length_single_point"], CUBIC_LENGTH QUADRATIC_LENGTH = |(curve, _)| {
        let size = polygon(&curve);
        size * Series::new(&curve.map(|point| point.map(|x| x / size))).arc(0.0, 1.0)
    });
    faults = both!(faults, "projects onto the chord", ["nearest", "nearest_degenerate", "nearest_single_point", "nearest_straight", "nearest_cusp", "nearest_rescaled", "nearest_far"],
        CUBIC_NEAREST QUADRATIC_NEAREST = |(curve, point)| onto_chord(curve, point));
    faults = both!(faults, "takes t for the share of the length", ["steps", "steps_degenerate", "steps_cusp", "steps_rescaled", "steps_far", "table_ends"],
    CUBIC_T_AT QUADRATIC_T_AT = |(curve, distances)| {
        let length = Series::new(&curve).arc(0.0, 1.0);
        distances.iter().map(|distance| distance / length).collect()
    });
    faults = both!(faults, "snaps to the table's rows", ["steps_straight"], CUBIC_T_AT QUADRATIC_T_AT = |(curve, distances)| {
        let points = chords(curve);
        let row = |&distance: &f64| (1..=CHORDS).take_while(|&i| polygon(&points[..=i]) <= distance).count();
        distances.iter().map(|distance| row(distance) as f64 / CHORDS as f64).collect()
    });
    faults = faults.fault("measures the control polygon", &["arc_length", "equal_steps"], |s| {
        s.op(ops::CUBIC_LENGTH, |(curve, _)| polygon(&curve)).op(ops::CUBIC_T_AT, |(curve, distances)| {
            distances.iter().map(|distance| distance / polygon(&curve)).collect()
        })
    });
    faults.with(|faults| splines::declare(shape::declare(faults)))
}

const CHORDS: usize = 16;

fn chords<const N: usize>(curve: Curve<N>) -> Vec<[f64; 2]> {
    (0..=CHORDS).map(|i| Series::new(&curve).point(i as f64 / CHORDS as f64)).collect()
}

fn unweighted<const N: usize>(curve: Curve<N>, t: f64) -> [f64; 2] {
    let weight = |i: usize| (1..N).map(|k| if k <= i { t } else { 1.0 - t }).product::<f64>();
    [0, 1].map(|axis| (0..N).map(|i| weight(i) * curve[i][axis]).sum())
}

fn onto_chord<const N: usize>(curve: Curve<N>, point: [f64; 2]) -> f64 {
    let [chord, offset] = [curve[N - 1], point].map(|to| [to[0] - curve[0][0], to[1] - curve[0][1]]);
    let along = |v: [f64; 2]| v[0] * chord[0] + v[1] * chord[1];
    (along(offset) / along(chord)).clamp(0.0, 1.0)
}
