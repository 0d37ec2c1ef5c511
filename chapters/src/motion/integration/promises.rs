//! The gates of any integrator: it has the order that it promises, and a symplectic one keeps its energy.

use driftlab::{Scale, stats};

use super::systems::System;
use super::{ECCENTRICITY, OMEGA, PERIODS, STEPS};
use crate::engine::{Bench, Decline, Form, Gate, Reply, eps, round};
use crate::ops::integration::{self as ops, Body, Forces};
use crate::subjects::math::integration::{body, state};

/// How long a motion is followed for its order, in seconds. It is a power of two, so every step and time is exact.
const DURATION: f64 = 2.0;

/// The energy is watched for at most this many steps, because the subject answers with all of them at once.
const MOST_STEPS: usize = 1_000_000;

/// A motion that is known in closed form. Each has one kind of force, so that a failure names its cause.
#[derive(Clone, Copy)]
enum Motion {
    Spring,
    Orbit,
    Drive,
    Drag,
}

impl Motion {
    fn forces(self) -> Forces {
        let none = Forces::default();
        match self {
            Self::Spring => Forces { stiffness: 1.0, ..none },
            Self::Orbit => Forces { pull: 1.0, ..none },
            Self::Drive => Forces { push: [1.0, -0.5], frequency: 1.0, ..none },
            Self::Drag => Forces { push: [0.0, -1.0], drag: 1.0, ..none },
        }
    }

    /// Every number stays near 1, and no path passes through the origin.
    fn at(self, time: f64) -> Body {
        let ((sin, cos), kept) = (libm::sincos(time), libm::exp(-time));
        let (position, velocity) = match self {
            Self::Spring => ([cos + 0.5 * sin, 0.75 * sin], [0.5 * cos - sin, 0.75 * cos]),
            Self::Orbit => ([cos, sin], [-sin, cos]),
            Self::Drive => ([1.5 - cos, 0.5 * (cos + time)], [sin, 0.5 * (1.0 - sin)]),
            Self::Drag => ([1.5 - kept, 2.0 - 2.0 * kept - time], [kept, 2.0 * kept - 1.0]),
        };
        Body { position, velocity }
    }
}

pub(super) fn order(bench: &mut Bench) {
    for (name, motion, force) in [
        ("spring_order", Motion::Spring, "on a spring"),
        ("orbit_order", Motion::Orbit, "on a circular orbit"),
        ("drive_order", Motion::Drive, "under a force that depends on the time"),
        ("drag_order", Motion::Drag, "under a force that depends on the velocity"),
    ] {
        // Orders are whole numbers, so half of one separates the promised order from the next lower one.
        let says = format!("The error falls with the step as fast as the promised order says, {force}.");
        let gate = Gate::new(name, 0.5, says).drift(0.1);
        bench.check_calls(gate, &[motion], |form, &motion| missing_order(form, motion));
    }
}

/// Returns how far the measured order is below the promised one, at the smallest step whose error is more than
/// rounding.
fn missing_order(form: &Form, motion: Motion) -> Reply<f64> {
    let mut errors = Vec::new();
    for steps in (1..=10).map(|halvings| 1 << halvings) {
        let dt = DURATION / f64::from(steps);
        let path = integrate(form, motion.forces(), motion.at(0.0), dt, steps)?;
        let error = |(step, got): (u32, Body)| {
            let (got, exact) = (state(got), state(motion.at(f64::from(step) * dt)));
            got.position.distance(exact.position) + got.velocity.distance(exact.velocity)
        };
        errors.push((dt, stats::max((1..).zip(path).map(error))));
    }
    let is_rounding = |(dt, error): (f64, f64)| error <= (32.0 + 2.0 * DURATION / dt) * eps();
    let Some(&[coarse, fine]) = errors.windows(2).rfind(|pair| !is_rounding(pair[1])) else { return Ok(0.0) };
    let (seen, promised) = (libm::log2(coarse.1 / fine.1), form.promised(ops::ORDER).max(1));
    form.note(move || format!("order {seen:.2}, where {promised} is promised: (step, error) = {coarse:?}, {fine:?}"));
    Ok(stats::max([0.0, f64::from(promised) - seen]))
}

pub(super) fn energy(bench: &mut Bench) {
    let steps = bench.lab.get(STEPS);
    let periods = bench.lab.get(PERIODS).min(MOST_STEPS / steps);
    let spring = System::Spring { omega: bench.lab.get(OMEGA) };
    let orbit = System::Orbit { eccentricity: bench.lab.get(ECCENTRICITY) };
    for system in [spring, orbit] {
        let name = system.name();
        let says = format!("The {name}'s energy error stays within 1.5 times that of its first period.");
        let gate = Gate::scaled(format!("{name}_energy_band"), 1.5, Scale::PLAIN.abs(0.01), says);
        bench.check_calls(gate.given(ops::SYMPLECTIC), &[system], |form, system| {
            let (start, dt, count) = (round(body(system.start())), system.period() / steps as f64, steps * periods);
            let path = integrate(form, system.forces(), start, dt, count as u32)?;
            let energy = system.energy(state(start));
            let errors: Vec<_> = path.into_iter().map(|at| (system.energy(state(at)) / energy - 1.0).abs()).collect();
            let (first, worst) = (stats::max(errors[..steps].iter().copied()), stats::max(errors));
            form.note(move || format!("the energy strays by {first:.2e} in one period and {worst:.2e} in {periods}"));
            // A band of over a third of the energy means that the motion is already wrong, so the bound grows no
            // further.
            Ok(worst / (stats::min([first, 1.0 / 3.0]) + 16.0 * (count as f64).sqrt() * eps()))
        });
    }
}

/// Calls the subject, which must answer with one finite body for each step.
fn integrate(form: &Form, forces: Forces, start: Body, dt: f64, steps: u32) -> Reply<Vec<Body>> {
    let reply = form.call_quietly(ops::INTEGRATE, (forces, start, dt, steps)).and_then(|path| {
        if path.len() != steps as usize {
            return Err(Decline::Error(format!("it gives {} bodies for {steps} steps", path.len())));
        }
        match path.iter().position(|at| !at.position.iter().chain(&at.velocity).all(|number| number.is_finite())) {
            Some(index) => Err(Decline::Error(format!("step {} ends at {:?}", index + 1, path[index]))),
            None => Ok(path),
        }
    });
    reply.inspect_err(|_| form.note(move || format!("integrate({forces:?}, {start:?}, {dt}, {steps})")))
}
