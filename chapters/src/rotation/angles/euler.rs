//! Euler angles to and from quaternions and matrices, in every order, up to and at both poles.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::fmt::Debug;

use driftlab::{Lab, Plot, stats};
use driftlab_math::random::Random;

use super::{Operations, Order};
use crate::rotation::exact::{Exact, exact};
use crate::rotation::gate::{COARSE, EPS, Operation, Rule, Types};
use crate::rotation::inputs::{Matrix, Quat, SEED, decades, evenly, negated};

type Angles = (Order, [f32; 3]);

/// Three sines and cosines and two products, or the way back through a matrix, round some eight times; we allow
/// twice that.
const CONVERSION: f64 = 16.0 * EPS;

/// A way to store a rotation.
trait Form: Copy + Debug + 'static {
    /// Starts the names of its operations and gates.
    const PREFIX: &str;
    fn from_euler(subject: &Operations) -> Option<fn(Order, [f32; 3]) -> Self>;
    fn to_euler(subject: &Operations) -> Option<fn(Order, Self) -> [f32; 3]>;
    /// Each way to write `rotation`.
    fn write(rotation: Exact) -> Vec<Self>;
    fn read(self) -> Exact;
    /// The angle to `rotation` where that is small, and any error of length or shape.
    fn gap(self, rotation: Exact) -> f64;
}

impl Form for Quat {
    const PREFIX: &str = "";
    fn from_euler(subject: &Operations) -> Option<fn(Order, [f32; 3]) -> Self> {
        subject.from_euler
    }
    fn to_euler(subject: &Operations) -> Option<fn(Order, Self) -> [f32; 3]> {
        subject.to_euler
    }
    fn write(rotation: Exact) -> Vec<Self> {
        vec![rotation.round(), negated(rotation.round())]
    }
    fn read(self) -> Exact {
        exact(self)
    }
    fn gap(self, rotation: Exact) -> f64 {
        2.0 * exact(self).gap(rotation)
    }
}

impl Form for Matrix {
    const PREFIX: &str = "matrix_";
    fn from_euler(subject: &Operations) -> Option<fn(Order, [f32; 3]) -> Self> {
        subject.matrix_from_euler
    }
    fn to_euler(subject: &Operations) -> Option<fn(Order, Self) -> [f32; 3]> {
        subject.matrix_to_euler
    }
    fn write(rotation: Exact) -> Vec<Self> {
        vec![rotation.matrix()]
    }
    fn read(self) -> Exact {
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
    /// From there down to the spacing of `f32`.
    beside: Vec<Angles>,
    at_pole: Vec<Angles>,
}

impl Cases {
    fn new(random: &mut Random) -> Self {
        let mut around = |distances: Vec<f64>, fixed: &[Angles]| {
            let mut cases = fixed.to_vec();
            for &order in Order::ALL {
                // Each order gets its own distances, so that together they leave no band unvisited.
                for &distance in &distances {
                    for middle in order.poles(distance * random.range(0.5, 1.0)) {
                        let angles = [random.range(-PI, PI), middle, random.range(-PI, PI)];
                        cases.push((order, angles.map(|angle| angle as f32)));
                    }
                }
            }
            cases
        };
        // Inputs on which released libraries go wrong, so that no seed hides them.
        let pole = FRAC_PI_2 as f32;
        let beside = |&order: &Order| order.poles(3e-6).map(|middle| (order, [0.75, middle as f32, 0.25]));
        let at_pole = |&order: &Order| {
            let outer = |middle| [[0.75, middle as f32, 0.25], [0.5, middle as f32, 0.0]];
            order.poles(0.0).into_iter().flat_map(outer).map(move |angles| (order, angles))
        };
        let yaws = |distance: f64| {
            let at_yaw = move |yaw: f64| Order::ZYX.poles(distance).map(|pitch| [yaw as f32, pitch as f32, 0.0]);
            evenly(0.1, 3.1, 31).flat_map(at_yaw).map(|angles| (Order::ZYX, angles))
        };
        let near = [[0.5, 1.569, 0.0], [0.0, 1.52, 0.0], [0.5, 0.002 - pole, 0.25]];
        Self {
            clear: around(vec![0.6, 1.0, FRAC_PI_2], &[]),
            near: around(decades(2e-3, 0.3, 5).collect(), &near.map(|angles| (Order::XYZ, angles))),
            beside: around(
                decades(2e-7, 1e-3, 5).collect(),
                &Order::ALL.iter().flat_map(beside).chain(yaws(2e-7)).collect::<Vec<_>>(),
            ),
            at_pole: around(vec![0.0; 2], &Order::ALL.iter().flat_map(at_pole).chain(yaws(0.0)).collect::<Vec<_>>()),
        }
    }
}

/// An operation that is called only with the orders that its type has.
fn by_order<I: Copy + Debug, O: Copy + Debug, F: Fn(Order, I) -> O + 'static>(
    name: String,
    types: &Types<Operations>,
    pick: impl Fn(&Operations) -> Option<F>,
) -> Operation<(Order, I), O> {
    Operation::partial(name, types, |subject| {
        let (function, orders) = (pick(subject)?, subject.euler_orders.unwrap_or(Order::ALL));
        Some(move |(order, input)| orders.contains(&order).then(|| function(order, input)))
    })
}

pub(super) fn run(lab: &mut Lab, types: &Types<Operations>) {
    let random = &mut Random::stream(lab.get(SEED), 2);
    let cases = Cases::new(random);
    let mut any = cases.at_pole.clone();
    for &order in Order::ALL {
        let single = [[0.5, 0.0, 0.0], [0.0, 0.5, 0.0], [0.0, 0.0, 0.5], [0.0; 3], [1e-4; 3]];
        any.extend(single.map(|angles| (order, angles)));
        any.extend((0..6).map(|_| (order, [(); 3].map(|()| random.range(-TAU, TAU) as f32))));
    }
    build::<Quat>(lab, types, &any, &cases);
    extract::<Quat>(lab, types, &cases);
    build::<Matrix>(lab, types, &any, &cases);
    extract::<Matrix>(lab, types, &cases);
    plot_pole(lab, types);
}

fn build<F: Form>(lab: &mut Lab, types: &Types<Operations>, any: &[Angles], cases: &Cases) {
    let off = |(order, angles): Angles, built: F| built.gap(order.rotation(angles));
    let name = format!("{}from_euler", F::PREFIX);
    let rule = Rule::radians(&name, CONVERSION, "three angles make the product of their turns, in each order");
    by_order(name, types, F::from_euler).gate(lab, rule, any, off);

    let name = format!("{}euler_round_trip", F::PREFIX);
    let says = "angles to a rotation, to angles and to a rotation again keeps it, at the poles too";
    let round_trip = by_order(name.clone(), types, |subject| {
        let (from, to) = (F::from_euler(subject)?, F::to_euler(subject)?);
        Some(move |order, angles| from(order, to(order, from(order, angles))))
    });
    let inputs = [&cases.clear[..], &cases.at_pole].concat();
    round_trip.gate(lab, Rule::radians(name, COARSE, says), &inputs, off);
}

fn extract<F: Form>(lab: &mut Lab, types: &Types<Operations>, cases: &Cases) {
    let to_euler = by_order(format!("{}to_euler", F::PREFIX), types, F::to_euler);
    let rule = |name, bound, says| Rule::radians(format!("{}to_euler{name}", F::PREFIX), bound, says);
    let written =
        |&(order, angles): &Angles| F::write(order.rotation(angles)).into_iter().map(move |rotation| (order, rotation));
    let [clear, near, beside, at_pole] = [&cases.clear, &cases.near, &cases.beside, &cases.at_pole]
        .map(|cases| cases.iter().flat_map(written).collect::<Vec<_>>());
    let off = |(order, rotation): (Order, F), angles| order.rotation(angles).arc(rotation.read());

    // The outer angles come from entries as small as the clearance, here at least 0.3.
    let says = "away from the poles, the angles stand for the rotation";
    let first = rule("", CONVERSION / 0.3, says);
    to_euler.gate(lab, if F::PREFIX.is_empty() { first.headline() } else { first }, &clear, off);

    let says = "towards a pole the error grows no faster than 1 / distance (error times distance)";
    let approach = [&near[..], &beside].concat();
    to_euler.gate(lab, rule("_near_pole", CONVERSION, says), &approach, |(order, rotation), angles| {
        off((order, rotation), angles) * order.clearance(rotation.read())
    });
    let says = "within 1e-3 rad of a pole the rotation is still kept to 1.4e-3 rad";
    to_euler.gate(lab, rule("_pole_precision", COARSE, says), &beside, off);
    let says = "at both poles, the angles stand for the rotation";
    let pole = rule("_at_pole", COARSE, says);
    to_euler.gate(lab, if F::PREFIX.is_empty() { pole.headline() } else { pole }, &at_pole, off);

    let says = "each angle is within π, and the middle one of three different axes within π/2";
    let all = [clear, approach, at_pole].concat();
    to_euler.gate(lab, rule("_range", CONVERSION, says), &all, |(order, _), angles| {
        let [first, middle, last] = angles.map(|angle| f64::from(angle.abs()));
        let limit = if order.repeats() { PI } else { FRAC_PI_2 };
        stats::max([0.0, first - PI, middle - limit, last - PI])
    });
}

fn plot_pole(lab: &mut Lab, types: &Types<Operations>) {
    let (_, subject) = types[0];
    let order = subject.euler_orders.unwrap_or(Order::ALL).first();
    let (Some(to_euler), Some(&order)) = (subject.to_euler, order) else { return };
    let curve = |to_euler: fn(Order, Quat) -> [f32; 3]| {
        decades(1e-7, 1.0, 57).map(move |distance| {
            let rotation = order.rotation([0.75, order.poles(distance)[1] as f32, 0.25]).round();
            (distance, order.rotation(to_euler(order, rotation)).arc(exact(rotation)))
        })
    };
    lab.plot(
        Plot::new("pole", format!("What {order:?} angles lose of a rotation near a pole"))
            .x("distance from the pole", "rad")
            .y("error", "rad")
            .log_x()
            .log_y()
            .marked_line("subject", curve(to_euler))
            .dashed("f64, rounded", curve(|order, q| order.angles(exact(q)))),
    );
}
