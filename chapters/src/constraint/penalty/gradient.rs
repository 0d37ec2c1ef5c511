//! Forces against finite differences of their energies.

use driftlab::{Lab, Scale, Worst};
use driftlab_math::constraint::penalty::Weight;
use driftlab_math::constraint::{Error, thomson};
use driftlab_math::random::Random;
use glam::{DVec3, dvec3};

use super::{G, MASS, Methods, Penalty, SEED, STIFFNESS};

/// With lengths near 1 m, a central difference over this step errs by its square, 1e-10, and rounds by as much.
const NUDGE: f64 = 1e-5;
/// That error, with room for the energies' third derivatives, which reach about 100 between charges.
const AGREES: f64 = 1e-7;
const DIFFERENCE: Scale = Scale::PLAIN.abs(1e-9);

fn downhill(energy: impl Fn(DVec3) -> f64, point: DVec3) -> DVec3 {
    let fall = |axis: DVec3| energy(point - axis * NUDGE) - energy(point + axis * NUDGE);
    DVec3::from(DVec3::AXES.map(fall)) / (2.0 * NUDGE)
}

pub(super) fn measure(lab: &mut Lab, methods: &Methods) -> Result<(), Error> {
    let mut random = Random::stream(lab.get(SEED), 1);
    let (stiffness, weight) = (lab.get(STIFFNESS), lab.get(MASS) * lab.get(G));
    let tether = || (methods.tether)(dvec3(0.3, -0.2, 0.5), stiffness);
    let wall = || (methods.wall)(1.25, stiffness);
    let gravity = || Weight::new(DVec3::NEG_Y * weight).map(|term| Box::new(term) as Penalty);
    let all = (methods.sum)((methods.sum)(tether()?, wall()?), gravity()?);

    let mut worst = Worst::new();
    // Each with the size of its force at a metre.
    for (name, term, size) in [
        ("tether", tether()?, 2.0 * stiffness),
        ("soft wall", wall()?, 2.0 * stiffness),
        ("weight", gravity()?, weight),
        ("sum", all, 4.0 * stiffness + weight),
    ] {
        // On both sides of the wall, and clear of it: a difference across its kink is only first order.
        for distance in [0.0, 0.5, 1.24, 1.26, 1.5, 2.0, 3.0] {
            let point = random.direction() * distance;
            let error = term.force(point).distance(downhill(|at| term.energy(at), point));
            worst.see(error / size, || format!("the {name} at {point}"));
        }
    }
    let error = lab.metric("gradient_error", worst, DIFFERENCE);
    lab.check("gradient", error.below(AGREES))
        .says("the force of each term, and of their sum, is minus the gradient of its energy");

    let corners = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let points: Vec<_> = corners.map(|corner| corner + random.in_ball() * 0.3).collect();
    let forces = (methods.repulsion)(&points);
    let worst = Worst::over(0..points.len(), |&charge| {
        let energy = |at| thomson::energy(&[&points[..charge], &[at], &points[charge + 1..]].concat());
        forces[charge].distance(downhill(energy, points[charge]))
    });
    let witness = format!("charge {} of {points:?}", worst.witness().unwrap_or_default());
    let error = lab.metric("repulsion_gradient_error", worst, DIFFERENCE);
    lab.check("repulsion_gradient", error.below(AGREES))
        .says("the force on each charge is minus the gradient of the sum of 1/distance")
        .witness(witness);
    Ok(())
}
