//! Mistakes that people make in an integrator.

use Integrator::{ExplicitEuler, Rk4, SemiImplicitEuler, VelocityVerlet};
use driftlab_math::motion::integrate::{Integrator, State};
use glam::DVec2;

use crate::engine::Faults;
use crate::ops::integration::{self as ops, EXPLICIT, Launch, Path, RK4, SEMI_IMPLICIT, VERLET};
use crate::subjects::math::integration as sound;
use crate::subjects::math::integration::{integrating, path};

/// The acceleration at a time, a position and a velocity.
type Force<'a> = &'a dyn Fn(f64, DVec2, DVec2) -> DVec2;

pub(super) fn declare(faults: Faults) -> Faults {
    textbook_faults(faults).with(promise_faults)
}

fn textbook_faults(faults: Faults) -> Faults {
    faults
        .fault(
            "damps the velocity by 0.9999 a step, whatever the step",
            &[
                "spring_explicit_order",
                "orbit_explicit_order",
                "driven_explicit_order",
                "spring_semi_implicit_order",
                "orbit_semi_implicit_order",
                "driven_semi_implicit_order",
            ],
            |sound| {
                sound
                    .op(EXPLICIT, |launch| damped(ExplicitEuler, launch))
                    .op(SEMI_IMPLICIT, |launch| damped(SemiImplicitEuler, launch))
            },
        )
        .fault(
            "explicit Euler overwrites the velocity before it moves",
            &["spring_explicit_gains", "orbit_explicit_gains"],
            |sound| sound.op(EXPLICIT, |launch| path(SemiImplicitEuler, launch)),
        )
        .fault(
            "semi-implicit Euler moves by the old velocity",
            &["spring_semi_implicit_bounded", "orbit_semi_implicit_bounded", "whole_period_order"],
            |sound| sound.op(SEMI_IMPLICIT, |launch| path(ExplicitEuler, launch)),
        )
        .fault(
            "Verlet updates the velocity by the old acceleration alone",
            &["spring_verlet_order", "orbit_verlet_order", "spring_verlet_bounded", "orbit_verlet_bounded"],
            |sound| sound.op(VERLET, one_sided_verlet),
        )
        .fault("Verlet takes drag from the old velocity at both ends", &["driven_verlet_order"], |sound| {
            sound.op(VERLET, verlet_with_stale_drag)
        })
        .fault("RK4 gives every stage the same time", &["driven_rk4_order"], |sound| sound.op(RK4, rk4_at_one_time))
        .fault("RK4 weighs its stages equally", &["spring_rk4_order", "orbit_rk4_order"], |sound| {
            sound.op(RK4, evenly_weighted_rk4)
        })
        .param_fault(
            "a step that jumps the periapsis",
            &["orbit_semi_implicit_bounded", "orbit_verlet_bounded"],
            &["steps_per_period=8"],
        )
}

fn promise_faults(faults: Faults) -> Faults {
    faults
        .fault("works out the force once for each step", &["spring_order", "orbit_order", "drive_order"], |sound| {
            integrating(sound, one_sided_verlet)
        })
        .fault("keeps the old velocity for the drag", &["drag_order"], |sound| {
            integrating(sound, verlet_with_stale_drag)
        })
        .fault("does not advance the time inside a step", &["drive_order"], |sound| {
            integrating(sound, rk4_at_one_time).promise(ops::ORDER, 4).promise(ops::SYMPLECTIC, false)
        })
        .fault("damps by a share for each step, not for each second", &["spring_order", "drag_order"], |sound| {
            integrating(sound, |launch| damped(SemiImplicitEuler, launch)).promise(ops::ORDER, 1)
        })
        .fault("takes RK4 for a symplectic method", &["spring_energy_band", "orbit_energy_band"], |sound| {
            integrating(sound, |launch| path(Rk4, launch))
        })
}

/// Returns the path by `step`, which is given a state, a time, a step and the force.
fn stepped(
    (forces, start, dt): Launch,
    step: impl Fn(State<DVec2>, f64, f64, Force) -> State<DVec2> + 'static,
) -> Path {
    let (mut state, force) = (sound::state(start), sound::acceleration(forces));
    Box::new((0u64..).map(move |taken| {
        state = step(state, taken as f64 * dt, dt, &force);
        sound::body(state)
    }))
}

fn damped(integrator: Integrator, launch: Launch) -> Path {
    stepped(launch, move |state, time, dt, force| {
        integrator.step(State::new(state.position, state.velocity * 0.9999), time, dt, force)
    })
}

fn one_sided_verlet(launch: Launch) -> Path {
    stepped(launch, |state, time, dt, force| {
        let acceleration = force(time, state.position, state.velocity);
        VelocityVerlet.step(state, time, dt, |_, _, _| acceleration)
    })
}

fn verlet_with_stale_drag(launch: Launch) -> Path {
    stepped(launch, |state, time, dt, force| {
        VelocityVerlet.step(state, time, dt, |t, x, _| force(t, x, state.velocity))
    })
}

fn rk4_at_one_time(launch: Launch) -> Path {
    stepped(launch, |state, time, dt, force| Rk4.step(state, time, dt, |_, x, v| force(time, x, v)))
}

fn evenly_weighted_rk4(launch: Launch) -> Path {
    stepped(launch, |state, time, dt, force| {
        let (mut slope, mut end) = (State::<DVec2>::default(), state);
        for ahead in [0.0, dt / 2.0, dt / 2.0, dt] {
            let x = state.position + slope.position * ahead;
            let v = state.velocity + slope.velocity * ahead;
            slope = State::new(v, force(time + ahead, x, v));
            end.position += slope.position * (dt / 4.0);
            end.velocity += slope.velocity * (dt / 4.0);
        }
        end
    })
}
