//! ch13: what does it cost to hold a constraint with an energy in place of a wall?
//!
//! A soft constraint is a penalty that grows as the constraint is broken. Penalties add up, and the force is minus
//! the gradient of their sum. The chapter checks those gradients, swings and hangs a mass on a tether, stiffens a
//! soft wall towards the hard one of ch12, and finally minimises an energy instead of following it through time.
//!
//! Every step is a fixed share of `1 / omega`, where `omega = sqrt(2k / m)`, so any stiffness costs the same steps.

mod charges;
mod faults;
mod gradient;
mod tether;
mod wall;

use driftlab::{Chapter, Contract, Lab, Param};
use driftlab_math::constraint::penalty::{Body, SoftShell, Term, Tether};
use driftlab_math::constraint::{Error, Particle, thomson};
use driftlab_math::motion::integrate::Integrator;
use driftlab_math::random::Random;
use glam::DVec3;

const STIFFNESS: Param<f64> =
    Param::number("stiffness", 100.0).range(1e-3, 1e9).unit("J/m²").about("k in the penalty k distance²");
const MASS: Param<f64> = Param::number("mass", 2.0).range(1e-3, 1e6).unit("kg").about("the particle's mass");
const G: Param<f64> =
    Param::number("g", 9.81).range(1e-3, 1e4).unit("m/s²").about("the gravity that makes the tether sag");
const CHARGES: Param<usize> =
    Param::count("charges", 12).range(2, 100).about("the points to spread over the unit sphere");
const SEED: Param<u64> = Param::seed("seed", 1).about("picks the charges' starts, and where gradients are checked");

/// The speed, in m/s, at which a particle is launched from the tether's anchor or at a wall.
const LAUNCH: f64 = 1.0;

type Penalty = Box<dyn Term>;
/// A callback that gets the number of moves since a start, and the points.
type Observer<'a> = &'a mut dyn FnMut(usize, &[DVec3]);

/// The code under test.
#[derive(Clone, Copy)]
struct Methods {
    /// Makes a tether from an anchor and a stiffness.
    tether: fn(DVec3, f64) -> Result<Penalty, Error>,
    /// Makes a soft wall from a radius and a stiffness.
    wall: fn(f64, f64) -> Result<Penalty, Error>,
    sum: fn(Penalty, Penalty) -> Penalty,
    /// Makes a body from a mass and a drag.
    body: fn(f64, f64) -> Result<Body, Error>,
    semi_implicit_euler: Integrator,
    repulsion: fn(&[DVec3]) -> Vec<DVec3>,
    spread: fn(usize, &mut Random, Observer) -> Result<Vec<DVec3>, Error>,
}

/// Of all counts up to 20, only 16 charges have a second minimum. About one start in four ends in it.
const STARTS: usize = 8;

const SOUND: Methods = Methods {
    tether: |anchor, stiffness| Ok(Box::new(Tether::new(anchor, stiffness)?)),
    wall: |radius, stiffness| Ok(Box::new(SoftShell::new(radius, stiffness)?)),
    sum: |first, second| Box::new(first.plus(second)),
    body: Body::new,
    semi_implicit_euler: Integrator::SemiImplicitEuler,
    repulsion: thomson::forces,
    spread: |count, random, observe| thomson::spread(count, STARTS, random, observe),
};

/// Returns the chapter, on [`driftlab_math::constraint::penalty`] and
/// [`driftlab_math::constraint::thomson`].
pub fn newest() -> Chapter {
    let contract = Contract::new("ch13", "penalty", run)
        .asks("What does it cost to hold a constraint with an energy in place of a wall?")
        .param(STIFFNESS)
        .param(MASS)
        .param(G)
        .param(CHARGES)
        .param(SEED)
        .subject("driftlab-math", SOUND);
    faults::declare(contract).into()
}

fn run(lab: &mut Lab, methods: &Methods) -> Result<(), Error> {
    gradient::measure(lab, methods)?;
    tether::measure(lab, methods)?;
    wall::measure(lab, methods)?;
    charges::measure(lab, methods)?;
    charges::speed(lab, methods)?;
    Ok(())
}

fn omega(stiffness: f64, mass: f64) -> f64 {
    (2.0 * stiffness / mass).sqrt()
}

/// A particle's states, `dt` apart.
struct Path {
    dt: f64,
    states: Vec<Particle>,
}

impl Path {
    /// Returns the start, and `steps` states after it.
    fn follow(
        (body, term): (Body, &Penalty),
        integrator: Integrator,
        start: Particle,
        (steps, dt): (usize, f64),
    ) -> Result<Self, Error> {
        let mut states = vec![start];
        for step in 0..steps {
            states.push(body.step(term, integrator, states[step], dt)?);
        }
        Ok(Self { dt, states })
    }

    /// Launches a particle along x from `from`, for a period and a half, by RK4 at omega dt = 0.02. RK4 is then off by
    /// 1e-9 per radian, and interpolating between states by under 1e-7, so measurements are accurate to 1e-6.
    fn swing(lab: &Lab, methods: &Methods, term: &Penalty, from: DVec3) -> Result<Self, Error> {
        let dt = 0.02 / omega(lab.get(STIFFNESS), lab.get(MASS));
        let (body, start) = ((methods.body)(lab.get(MASS), 0.0)?, Particle::new(from, DVec3::X * LAUNCH));
        Self::follow((body, term), Integrator::Rk4, start, (470, dt))
    }

    /// Returns the first step in which `value` rises through zero, and the share of the step at which it does.
    fn rising(&self, value: impl Fn(&Particle) -> f64) -> Option<(usize, f64)> {
        self.states.windows(2).enumerate().find_map(|(step, pair)| {
            let (before, after) = (value(&pair[0]), value(&pair[1]));
            (before < 0.0 && after >= 0.0).then(|| (step, before / (before - after)))
        })
    }

    /// Returns how far along x it gets before it first turns back. NaN if it never does.
    fn reach(&self) -> f64 {
        self.rising(|state| -state.velocity.x).map_or(f64::NAN, |(step, share)| {
            let last = self.states[step];
            last.position.x - self.states[0].position.x + last.velocity.x / 2.0 * share * self.dt
        })
    }
}
