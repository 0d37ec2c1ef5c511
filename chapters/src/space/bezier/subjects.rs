//! The bundled subject, which passes every gate and so is also the one that faults are made from.

use driftlab_math::space::bezier::{ArcTable, Cubic, Quadratic};
use glam::DVec2;

use super::{Curve, Operations};

pub(super) fn math() -> Operations {
    Operations::new()
        .cubic_point(|curve, t| Cubic::from(curve).point(t).into())
        .cubic_derivative(|curve, t| Cubic::from(curve).derivative().point(t).into())
        .cubic_tangent(|curve, t| tangent(curve.into(), t))
        .cubic_length(|curve, accuracy| Cubic::from(curve).length(accuracy))
        .cubic_nearest(|curve, point| Cubic::from(curve).nearest(point.into()))
        .cubic_t_at(|curve, distances| look_up(curve.into(), distances))
        .quadratic_point(|curve, t| Quadratic::from(curve).point(t).into())
        .quadratic_derivative(|curve, t| raised(curve).derivative().point(t).into())
        .quadratic_tangent(|curve, t| tangent(raised(curve), t))
        .quadratic_length(|curve, accuracy| raised(curve).length(accuracy))
        .quadratic_nearest(|curve, point| raised(curve).nearest(point.into()))
        .quadratic_t_at(|curve, distances| look_up(raised(curve), distances))
}

fn raised(curve: Curve<3>) -> Cubic {
    Quadratic::from(curve).raise()
}

fn tangent(curve: Cubic, t: f64) -> [f64; 2] {
    curve.tangent(t).unwrap_or(DVec2::NAN).into()
}

fn look_up(curve: Cubic, distances: &[f64]) -> Vec<f64> {
    let table = ArcTable::new(curve);
    distances.iter().map(|&distance| table.t_at(distance)).collect()
}
