//! Mistakes that the gates must catch. Each is made for both degrees.

use driftlab::Contract;

use super::oracle::{Series, gap, polygon};
use super::{Curve, Operations};

/// Declares a fault that puts one function, generic in the degree, in place of an operation of both degrees.
macro_rules! both {
    ($contract:expr, $name:literal, [$($gate:literal),+], $cubic:ident $quadratic:ident = $function:expr) => {
        $contract.fault($name, &[$(concat!("cubic_", $gate), concat!("quadratic_", $gate)),+], |s| {
            s.$cubic($function).$quadratic($function)
        })
    };
}

pub(super) fn declare(mut c: Contract<Operations>) -> Contract<Operations> {
    c = both!(c, "leaves out the binomial weights", ["point", "equal_points"], cubic_point quadratic_point = unweighted);
    c = both!(c, "sums powers of t from the start", ["exact_ends"], cubic_point quadratic_point = |curve, t| Series::new(&curve).point(t));
    c = both!(c, "leaves the degree out of the derivative", ["derivative"], cubic_derivative quadratic_derivative = |curve, t| {
        Series::new(&curve).velocity(t).map(|x| x / (curve.len() - 1) as f64)
    });
    c = both!(c, "gives no tangent below a fixed speed", ["tangent", "tangent_degenerate"], cubic_tangent quadratic_tangent = |curve, t| {
        let velocity = Series::new(&curve).velocity(t);
        let speed = gap(velocity, [0.0; 2]);
        if speed < 1e-6 { [0.0; 2] } else { velocity.map(|x| x / speed) }
    });
    c = both!(c, "adds up sixteen chords", ["length", "length_degenerate", "length_straight", "length_cusp", "length_rescaled", "length_far"],
        cubic_length quadratic_length = |curve, _| polygon(&chords(curve)));
    c = both!(c, "scales the curve to unit size first", ["length_single_point"], cubic_length quadratic_length = |curve, _| {
        let size = polygon(&curve);
        size * Series::new(&curve.map(|point| point.map(|x| x / size))).arc(0.0, 1.0)
    });
    c = both!(c, "projects onto the chord", ["nearest", "nearest_degenerate", "nearest_single_point", "nearest_straight", "nearest_cusp", "nearest_rescaled", "nearest_far"],
        cubic_nearest quadratic_nearest = onto_chord);
    c = both!(c, "takes t for the share of the length", ["steps", "steps_degenerate", "steps_cusp", "steps_rescaled", "steps_far", "table_ends"],
    cubic_t_at quadratic_t_at = |curve, distances| {
        let length = Series::new(&curve).arc(0.0, 1.0);
        distances.iter().map(|distance| distance / length).collect()
    });
    c = both!(c, "snaps to the table's rows", ["steps_straight"], cubic_t_at quadratic_t_at = |curve, distances| {
        let points = chords(curve);
        let row = |&distance: &f64| (1..=CHORDS).take_while(|&i| polygon(&points[..=i]) <= distance).count();
        distances.iter().map(|distance| row(distance) as f64 / CHORDS as f64).collect()
    });
    c.fault("measures the control polygon", &["arc_length", "equal_steps"], |s| {
        s.cubic_length(|curve, _| polygon(&curve))
            .cubic_t_at(|curve, distances| distances.iter().map(|distance| distance / polygon(&curve)).collect())
    })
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
