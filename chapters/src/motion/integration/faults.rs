//! Mistakes that people make in an integrator.

use driftlab::Contract;
use driftlab_math::motion::integrate::State;
use glam::DVec2;

use super::{Force, Integrators, SOUND};

pub(super) fn declare(contract: Contract<Integrators>) -> Contract<Integrators> {
    contract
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
            |&sound| Integrators {
                explicit: |state, time, dt, force| (SOUND.explicit)(damped(state), time, dt, force),
                semi_implicit: |state, time, dt, force| (SOUND.semi_implicit)(damped(state), time, dt, force),
                ..sound
            },
        )
        .fault(
            "explicit Euler overwrites the velocity before it moves",
            &["spring_explicit_gains", "orbit_explicit_gains"],
            |&sound| Integrators { explicit: sound.semi_implicit, ..sound },
        )
        .fault(
            "semi-implicit Euler moves by the old velocity",
            &["spring_semi_implicit_bounded", "orbit_semi_implicit_bounded", "whole_period_order"],
            |&sound| Integrators { semi_implicit: sound.explicit, ..sound },
        )
        .fault(
            "Verlet updates the velocity by the old acceleration alone",
            &["spring_verlet_order", "orbit_verlet_order", "spring_verlet_bounded", "orbit_verlet_bounded"],
            |&sound| Integrators { verlet: one_sided_verlet, ..sound },
        )
        .fault("Verlet takes drag from the old velocity at both ends", &["driven_verlet_order"], |&sound| Integrators {
            verlet: |state, time, dt, force| (SOUND.verlet)(state, time, dt, &|t, x, _| force(t, x, state.velocity)),
            ..sound
        })
        .fault("RK4 gives every stage the same time", &["driven_rk4_order"], |&sound| Integrators {
            rk4: |state, time, dt, force| (SOUND.rk4)(state, time, dt, &|_, x, v| force(time, x, v)),
            ..sound
        })
        .fault("RK4 weighs its stages equally", &["spring_rk4_order", "orbit_rk4_order"], |&sound| Integrators {
            rk4: evenly_weighted,
            ..sound
        })
        .param_fault(
            "a step that jumps the periapsis",
            &["orbit_semi_implicit_bounded", "orbit_verlet_bounded"],
            &["steps_per_period=8"],
        )
}

fn damped(state: State<DVec2>) -> State<DVec2> {
    State::new(state.position, state.velocity * 0.9999)
}

fn one_sided_verlet(state: State<DVec2>, time: f64, dt: f64, force: Force) -> State<DVec2> {
    let acceleration = force(time, state.position, state.velocity);
    (SOUND.verlet)(state, time, dt, &|_, _, _| acceleration)
}

fn evenly_weighted(state: State<DVec2>, time: f64, dt: f64, force: Force) -> State<DVec2> {
    let (mut slope, mut end) = (State::<DVec2>::default(), state);
    for ahead in [0.0, dt / 2.0, dt / 2.0, dt] {
        let x = state.position + slope.position * ahead;
        let v = state.velocity + slope.velocity * ahead;
        slope = State::new(v, force(time + ahead, x, v));
        end.position += slope.position * (dt / 4.0);
        end.velocity += slope.velocity * (dt / 4.0);
    }
    end
}
