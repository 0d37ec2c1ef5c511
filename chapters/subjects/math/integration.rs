//! The integrators of `driftlab-math`, as a subject.

use driftlab_math::motion::integrate::{Integrator, State};
use glam::DVec2;

use crate::engine::Subject;
use crate::ops::integration::{self as ops, Body, EXPLICIT, Forces, Launch, Path, RK4, SEMI_IMPLICIT, VERLET};

/// Velocity Verlet goes through the contract, since it makes both promises.
pub(crate) fn subject() -> Subject {
    integrating(Subject::f64(), |launch| path(Integrator::VelocityVerlet, launch))
        .promise(ops::ORDER, Integrator::VelocityVerlet.order())
        .promise(ops::SYMPLECTIC, true)
        .op(EXPLICIT, |launch| path(Integrator::ExplicitEuler, launch))
        .op(SEMI_IMPLICIT, |launch| path(Integrator::SemiImplicitEuler, launch))
        .op(VERLET, |launch| path(Integrator::VelocityVerlet, launch))
        .op(RK4, |launch| path(Integrator::Rk4, launch))
}

/// Gives `method` as the subject's integrator.
pub(crate) fn integrating(subject: Subject, method: fn(Launch) -> Path) -> Subject {
    subject.op(ops::INTEGRATE, move |(forces, start, dt, steps)| {
        method((forces, start, dt)).take(steps as usize).collect()
    })
}

pub(crate) fn path(integrator: Integrator, (forces, start, dt): Launch) -> Path {
    Box::new(integrator.path(state(start), dt, acceleration(forces)).skip(1).map(|(_, state)| body(state)))
}

pub(crate) fn acceleration(forces: Forces) -> impl Fn(f64, DVec2, DVec2) -> DVec2 {
    move |time, x, v| forces.acceleration(time, x.into(), v.into()).into()
}

pub(crate) fn state(body: Body) -> State<DVec2> {
    State::new(body.position.into(), body.velocity.into())
}

pub(crate) fn body(state: State<DVec2>) -> Body {
    Body { position: state.position.into(), velocity: state.velocity.into() }
}
