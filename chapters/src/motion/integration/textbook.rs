//! The chapter's own experiment: the four textbook methods, side by side.

use std::f64::consts::TAU;

use driftlab::{Lab, Plot, Scale, relative, stats};

use super::systems::{Method, System};
use super::{ECCENTRICITY, OMEGA, PERIODS, STEPS};
use crate::engine::Bench;
use crate::ops::integration::{EXPLICIT, RK4, SEMI_IMPLICIT, VERLET};

const ENERGY: Scale = Scale::PLAIN.rel(1e-9).abs(1e-12);

/// The share of the energy that rounding can add up to, in a random walk of as many steps as the limit allows.
const ROUNDING_BOUND: f64 = 1e-11;

struct Integrators<'a> {
    explicit: Method<'a>,
    semi_implicit: Method<'a>,
    verlet: Method<'a>,
    rk4: Method<'a>,
}

pub(super) fn compare(bench: &mut Bench) {
    let methods = [EXPLICIT, SEMI_IMPLICIT, VERLET, RK4].map(|method| bench.first(method));
    let [Some(explicit), Some(semi_implicit), Some(verlet), Some(rk4)] = &methods else { return };
    let (lab, methods) = (&mut *bench.lab, &Integrators { explicit, semi_implicit, verlet, rk4 });
    let spring = System::Spring { omega: lab.get(OMEGA) };
    let orbit = System::Orbit { eccentricity: lab.get(ECCENTRICITY) };
    for system in [spring, orbit, System::Driven] {
        orders(lab, methods, system);
    }
    whole_period(lab, methods.semi_implicit, spring);
    spring_energy(lab, methods, spring);
    orbit_energy(lab, methods, orbit);
}

/// Measures each order from the worst error along one period, at three step sizes. They are small enough for the
/// error's leading term to dominate, and large enough to keep it above rounding.
fn orders(lab: &mut Lab, methods: &Integrators, system: System) {
    let table = [
        ("explicit", methods.explicit, 1.0, 512),
        ("semi_implicit", methods.semi_implicit, 1.0, 128),
        ("verlet", methods.verlet, 2.0, 64),
        ("rk4", methods.rk4, 4.0, 256),
    ];
    let exact = system.checkpoints();
    let mut plot = Plot::new(format!("{}_order", system.name()), system.title())
        .x("step", "periods")
        .y("worst error", "amplitudes")
        .log_x()
        .log_y();
    for (name, step, order, coarsest) in table {
        let errors = [1, 2, 4].map(|times| {
            let steps = coarsest * times * system.refinement(order);
            let path = system.path(step, steps).step_by(steps / exact.len()).skip(1);
            let errors = exact.iter().zip(path).map(|(exact, state)| exact.distance(state.position));
            (1.0 / steps as f64, stats::max(errors))
        });
        lab.check_order(&format!("{}_{name}_order", system.name()), &errors, order, 0.1);
        plot = plot.marked_line(name, errors);
    }
    if system != System::Driven {
        lab.plot(plot);
    }
}

/// Shows why the orders are measured along the path: after a whole period, the first-order error of semi-implicit Euler
/// cancels.
fn whole_period(lab: &mut Lab, step: Method, spring: System) {
    let errors = [64, 128, 256].map(|steps| {
        let end = spring.path(step, steps).nth(steps).unwrap_or_default();
        // The spring is at its turning point, where an error of the phase shows only in the velocity.
        let lag = end.velocity / lab.get(OMEGA);
        let error = end.position.distance_squared(spring.start().position) + lag.length_squared();
        (1.0 / steps as f64, error.sqrt())
    });
    lab.check_order("whole_period_order", &errors, 2.0, 0.1)
        .says("Semi-implicit Euler seems to have order 2 if its error is read only after a whole period.");
}

/// On a spring every method is a linear map, so what it does to the energy has a closed form in h = omega·dt.
fn spring_energy(lab: &mut Lab, methods: &Integrators, spring: System) {
    let (periods, steps) = (lab.get(PERIODS), lab.get(STEPS));
    let h = TAU / steps as f64;

    let gain = spring.energy_errors(methods.explicit, steps, 1).last;
    let gain = lab.headline("explicit_gain_per_period", gain, ENERGY);
    let expected = libm::expm1(steps as f64 * libm::log1p(h * h));
    lab.check("spring_explicit_gains", gain.near(expected, relative(1e-6)))
        .says("Explicit Euler multiplies a spring's energy by 1 + h² in every step.");

    // Each conserves a quadratic form that differs from the energy by at most this share.
    let bands = [("semi_implicit", methods.semi_implicit, h / (2.0 - h)), ("verlet", methods.verlet, h * h / 4.0)];
    for (name, step, band) in bands {
        let worst = stats::max(spring.energy_errors(step, steps, periods).worst);
        let worst = lab.headline(&format!("spring_{name}_energy_error"), worst, ENERGY);
        lab.check(&format!("spring_{name}_bounded"), worst.below(band * (1.0 + 1e-6) + ROUNDING_BOUND))
            .says("The spring's energy stays in a band that depends on the step, however long it runs.");
    }
}

/// An orbit's band has no closed form, so the first periods measure it, and the rest must stay in it.
fn orbit_energy(lab: &mut Lab, methods: &Integrators, orbit: System) {
    let (periods, steps) = (lab.get(PERIODS), lab.get(STEPS));
    let [explicit, semi_implicit, verlet, rk4] = [methods.explicit, methods.semi_implicit, methods.verlet, methods.rk4]
        .map(|step| orbit.energy_errors(step, steps, periods));

    let [symplectic, _] = [("semi_implicit", &semi_implicit), ("verlet", &verlet)].map(|(name, errors)| {
        // The factor of 1.5 allows for steps that miss the band's edge at first. A band of over a third of the
        // energy means that the orbit is already wrong, so the bound grows no further.
        let band = stats::min([errors.first_period, 1.0 / 3.0]) + ROUNDING_BOUND;
        let band = lab.metric(&format!("orbit_{name}_band"), band, ENERGY);
        let worst = stats::max(errors.worst.iter().copied());
        let worst = lab.metric(&format!("orbit_{name}_energy_error"), worst, ENERGY);
        lab.check(&format!("orbit_{name}_bounded"), worst.below(band.times(1.5)))
            .says("The orbit's energy error never grows past that of its first period.");
        worst
    });

    let gain = lab.headline("orbit_explicit_energy_gain", explicit.last, ENERGY);
    lab.check("orbit_explicit_gains", gain.above(symplectic))
        .says("Explicit Euler ends with more energy than semi-implicit Euler ever has.");
    lab.metric("orbit_rk4_energy_gain", rk4.last, ENERGY);

    let mut plot = Plot::new("energy", "The worst energy error in each period of the orbit")
        .x("time", "periods")
        .y("relative error of the energy", "")
        .log_y();
    for (name, errors) in [("explicit", explicit), ("semi_implicit", semi_implicit), ("verlet", verlet), ("rk4", rk4)] {
        let times = (1..).map(|stretch| (stretch * errors.stretch).min(periods) as f64);
        plot = plot.line(name, times.zip(errors.worst));
    }
    lab.plot(plot);

    let path = |step| orbit.path(step, 100).take(301).map(|s| (s.position.x, s.position.y));
    lab.plot(
        Plot::new("orbit", "Three periods at 100 steps each")
            .x("x", "semi-major axes")
            .y("y", "semi-major axes")
            .equal_aspect()
            .line("explicit", path(methods.explicit))
            .line("semi_implicit", path(methods.semi_implicit))
            .dashed("exact", (0..=100).map(|i| orbit.exact(TAU * f64::from(i) / 100.0).into())),
    );
}
