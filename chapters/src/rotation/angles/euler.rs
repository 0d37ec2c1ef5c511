//! Euler angles to and from quaternions and matrices, in every order, up to and at both poles.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::fmt::Debug;

use driftlab::{Flaw, Plot, stats};
use driftlab_math::random::Random;

use crate::engine::inputs::{SEED, decades, evenly, fine, negated};
use crate::engine::oracle::{Exact, exact};
use crate::engine::{Bench, COARSE, Decline, Form, Gate, Limit, Matrix, Op, Precision, Quat, Value, epsilons, round};
use crate::ops::angles::{self as ops, Order};

type Angles = (Order, [f64; 3]);

/// Three sines and cosines and two products, or the way back through a matrix, round some eight times; we allow
/// twice that.
const CONVERSION: Limit = epsilons(16.0);

/// A way to store a rotation.
pub(super) trait Storage: Value<Single: Debug> + Copy + Debug {
    /// Starts the names of its operations and gates.
    const PREFIX: &str;
    const FROM_EULER: Op<Angles, Self>;
    const TO_EULER: Op<(Order, Self), [f64; 3]>;
    /// Returns each way to write `rotation`.
    fn written(rotation: Exact) -> Vec<Self>;
    fn rotation(self) -> Exact;
    /// Returns the angle to `rotation` where that is small, and any error of length or shape.
    fn gap(self, rotation: Exact) -> f64;
}

impl Storage for Quat {
    const PREFIX: &str = "";
    const FROM_EULER: Op<Angles, Self> = ops::FROM_EULER;
    const TO_EULER: Op<(Order, Self), [f64; 3]> = ops::TO_EULER;
    fn written(rotation: Exact) -> Vec<Self> {
        vec![rotation.round(), negated(rotation.round())]
    }
    fn rotation(self) -> Exact {
        exact(self)
    }
    fn gap(self, rotation: Exact) -> f64 {
        2.0 * exact(self).gap(rotation)
    }
}

impl Storage for Matrix<3> {
    const PREFIX: &str = "matrix_";
    const FROM_EULER: Op<Angles, Self> = ops::MATRIX_FROM_EULER;
    const TO_EULER: Op<(Order, Self), [f64; 3]> = ops::MATRIX_TO_EULER;
    fn written(rotation: Exact) -> Vec<Self> {
        vec![rotation.matrix()]
    }
    fn rotation(self) -> Exact {
        Exact::from_matrix(self)
    }
    fn gap(self, rotation: Exact) -> f64 {
        rotation.matrix_gap(self)
    }
}

/// Angles in every order, by their distance from the poles.
struct Cases {
    clear: Vec<Angles>,
    /// From 0.3 down to 1e-3 rad.
    near: Vec<Angles>,
    /// From there down to the spacing of the subject's numbers.
    beside: Vec<Angles>,
    at_pole: Vec<Angles>,
}

impl Cases {
    fn new(random: &mut Random) -> Self {
        let mut around = |distances: Vec<f64>, fixed: &[Angles]| {
            let mut cases = round(fixed.to_vec());
            for &order in Order::ALL {
                // Each order gets its own distances, so that together they leave no band unvisited.
                for &distance in &distances {
                    for middle in order.poles(distance * random.range(0.5, 1.0)) {
                        let angles = [random.range(-PI, PI), middle, random.range(-PI, PI)];
                        cases.push((order, round(angles)));
                    }
                }
            }
            cases
        };
        // Inputs on which released libraries go wrong, so that no seed hides them.
        let pole = round(FRAC_PI_2);
        let beside = |&order: &Order| {
            order.poles(Precision::pick(3e-6, 6e-15)).map(|middle| (order, [0.75, round(middle), 0.25]))
        };
        let at_pole = |&order: &Order| {
            let outer = |middle| [[0.75, round(middle), 0.25], [0.5, round(middle), 0.0]];
            order.poles(0.0).into_iter().flat_map(outer).map(move |angles| (order, angles))
        };
        let yaws = |distance: f64| {
            let at_yaw = move |yaw: f64| Order::ZYX.poles(distance).map(|pitch| [round(yaw), round(pitch), 0.0]);
            evenly(0.1, 3.1, 31).flat_map(at_yaw).map(|angles| (Order::ZYX, angles))
        };
        let near = [[0.5, 1.569, 0.0], [0.0, 1.52, 0.0], [0.5, round(0.002) - pole, 0.25]];
        Self {
            clear: around(vec![0.6, 1.0, FRAC_PI_2], &[]),
            near: around(decades(2e-3, 0.3, 5).collect(), &near.map(|angles| (Order::XYZ, angles))),
            beside: around(
                decades(fine(2e-7), 1e-3, 5).collect(),
                &Order::ALL.iter().flat_map(beside).chain(yaws(fine(2e-7))).collect::<Vec<_>>(),
            ),
            at_pole: around(vec![0.0; 2], &Order::ALL.iter().flat_map(at_pole).chain(yaws(0.0)).collect::<Vec<_>>()),
        }
    }
}

/// A form is called only with the orders that it has.
pub(super) fn has_order<T>(form: &Form, (order, _): &(Order, T)) -> bool {
    form.promised(ops::EULER_ORDERS).contains(order)
}

pub(super) fn run(bench: &mut Bench) {
    let random = &mut Random::stream(bench.lab.get(SEED), 2);
    let cases = Cases::new(random);
    let mut any = cases.at_pole.clone();
    for &order in Order::ALL {
        let single = [[0.5, 0.0, 0.0], [0.0, 0.5, 0.0], [0.0, 0.0, 0.5], [0.0; 3], [1e-4; 3]];
        any.extend(single.map(|angles| (order, angles)));
        any.extend((0..6).map(|_| (order, [(); 3].map(|()| round(random.range(-TAU, TAU))))));
    }
    build::<Quat>(bench, &any, &cases);
    extract::<Quat>(bench, &cases);
    build::<Matrix<3>>(bench, &any, &cases);
    extract::<Matrix<3>>(bench, &cases);
    plot_pole(bench);
}

fn build<F: Storage>(bench: &mut Bench, any: &[Angles], cases: &Cases) {
    let off = |(order, angles): Angles, built: F| built.gap(order.rotation(angles));
    let name = format!("{}from_euler", F::PREFIX);
    let gate =
        Gate::radians(&name, CONVERSION, "Three Euler angles make the product of their rotations, in each order.");
    bench.check_where(gate, F::FROM_EULER, any, has_order, off);

    let name = format!("{}euler_round_trip", F::PREFIX);
    let says = "A rotation stays the same when it is converted to Euler angles and back, also at the poles.";
    let inputs = [&cases.clear[..], &cases.at_pole].concat();
    bench.check_calls(Gate::radians(name, COARSE, says), &inputs, |form, case @ &(order, _)| {
        if !has_order(form, case) {
            return Err(Decline::Unsupported);
        }
        let angles = form.call(F::TO_EULER, (order, form.call(F::FROM_EULER, *case)?))?;
        Ok(off(*case, form.call(F::FROM_EULER, (order, angles))?))
    });
}

fn extract<F: Storage>(bench: &mut Bench, cases: &Cases) {
    let gate = |name, bound, says| Gate::radians(format!("{}to_euler{name}", F::PREFIX), bound, says);
    let written = |&(order, angles): &Angles| {
        F::written(order.rotation(angles)).into_iter().map(move |rotation| (order, rotation))
    };
    let [clear, near, beside, at_pole] = [&cases.clear, &cases.near, &cases.beside, &cases.at_pole]
        .map(|cases| cases.iter().flat_map(written).collect::<Vec<_>>());
    let off = |(order, rotation): (Order, F), angles| order.rotation(angles).arc(rotation.rotation());

    // The outer angles come from entries as small as the clearance, here at least 0.3.
    let says = "Away from the poles, the Euler angles describe the rotation.";
    let first = gate("", CONVERSION / 0.3, says);
    bench.check_where(first.headline_if(F::PREFIX.is_empty()), F::TO_EULER, &clear, has_order, off);

    let says = "Near a pole, the error of Euler angles times the distance from the pole stays small.";
    let approach = [&near[..], &beside].concat();
    bench.check_where(
        Gate::new(format!("{}to_euler_near_pole", F::PREFIX), CONVERSION, says),
        F::TO_EULER,
        &approach,
        has_order,
        |(order, rotation), angles| off((order, rotation), angles) * order.clearance(rotation.rotation()),
    );
    let says = "Within 1e-3 rad of a pole, Euler angles are at least as precise as an arc cosine.";
    bench.check_where(
        gate("_pole_precision", COARSE, says).only_for(Flaw::LossOfPrecision),
        F::TO_EULER,
        &beside,
        has_order,
        off,
    );
    let says = "At both poles, the Euler angles describe the rotation.";
    let pole = gate("_at_pole", COARSE, says);
    bench.check_where(pole.headline_if(F::PREFIX.is_empty()), F::TO_EULER, &at_pole, has_order, off);

    let says = "Each Euler angle is within ±π. With three different axes, the middle angle is within ±π/2.";
    let all = [clear, approach, at_pole].concat();
    bench.check_where(gate("_range", CONVERSION, says), F::TO_EULER, &all, has_order, |(order, _), angles| {
        let [first, middle, last] = angles.map(|angle| angle.abs());
        let limit = if order.repeats() { PI } else { FRAC_PI_2 };
        stats::max([0.0, first - PI, middle - limit, last - PI])
    });
}

fn plot_pole(bench: &mut Bench) {
    let Some((_, form)) = bench.forms().find(|(_, form)| form.has(ops::TO_EULER)) else { return };
    let Some(&order) = form.promised(ops::EULER_ORDERS).first() else { return };
    let curve = |to_euler: &dyn Fn(Quat) -> Option<[f64; 3]>| -> Vec<_> {
        let point = |distance| {
            let rotation = order.rotation([0.75, round(order.poles(distance)[1]), 0.25]).round();
            Some((distance, order.rotation(to_euler(rotation)?).arc(exact(rotation))))
        };
        decades(fine(1e-7), 1.0, 57).filter_map(point).collect()
    };
    bench.lab.plot(
        Plot::new("pole", format!("What {order:?} angles lose of a rotation near a pole"))
            .x("distance from the pole", "rad")
            .y("error", "rad")
            .log_x()
            .log_y()
            .marked_line("subject", curve(&|q| form.call_quietly(ops::TO_EULER, (order, q)).ok()))
            .dashed("exact, rounded", curve(&|q| Some(order.angles(exact(q))))),
    );
}
