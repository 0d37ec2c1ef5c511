//! Mistakes that people make with a bouncing ball.

use std::iter::repeat_with;

use driftlab_math::motion::integrate::{Integrator, State};

use crate::engine::Faults;
use crate::ops::bounce::{self as ops, Counted, Flight, Flights, Launch, Step, Steps};
use crate::subjects::math::bounce as sound;
use Integrator::{ExplicitEuler, SemiImplicitEuler, VelocityVerlet};

pub(super) fn declare(faults: Faults) -> Faults {
    event_faults(compensation_faults(fixed_step_faults(faults))).with(|faults| {
        faults.fault("lifts the ball out of the floor without slowing it", &["elastic_gain"], |sound| {
            sound.op(ops::SIMULATE, |Counted(launch)| {
                by_hand(launch, VelocityVerlet, |launch, _, end| State::new(0.0, -launch.restitution * end.velocity))
            })
        })
    })
}

fn fixed_step_faults(faults: Faults) -> Faults {
    faults
        .param_fault("a step of a tenth of a second", &["first_peak"], &["dt=0.1"])
        .fault("takes the restitution as a share of the energy", &["first_peak"], |sound| {
            sound.op(ops::SIMULATE, |Counted(launch)| {
                sound::clamped(Launch { restitution: launch.restitution.sqrt(), ..launch })
            })
        })
        .fault("pushes out of the floor by adding velocity", &["no_energy_gain"], |sound| {
            sound.op(ops::SIMULATE, |Counted(launch)| {
                by_hand(launch, SemiImplicitEuler, |launch, _, end| {
                    let push = -end.position / launch.dt;
                    State::new(0.0, push - launch.restitution * end.velocity)
                })
            })
        })
        .fault("turns the ball round but leaves it in the floor", &["floor_holds"], |sound| {
            sound.op(ops::SIMULATE, |Counted(launch)| {
                by_hand(launch, SemiImplicitEuler, |launch, _, end| {
                    State::new(end.position, -launch.restitution * end.velocity)
                })
            })
        })
        .fault("moves the ball before it applies gravity", &["chatter"], |sound| {
            sound.op(ops::CLAMPED, |launch| {
                by_hand(launch, ExplicitEuler, |launch, _, end| State::new(0.0, -launch.restitution * end.velocity))
            })
        })
        .fault("scales the height by rho, not the speed", &["clamped_order", "euler_order"], |sound| {
            fn mistaken(launch: Launch) -> Launch {
                Launch { restitution: launch.restitution.sqrt(), ..launch }
            }
            sound
                .op(ops::CLAMPED, |launch| sound::clamped(mistaken(launch)))
                .op(ops::COMPENSATED_EULER, |launch| sound::compensated(mistaken(launch), SemiImplicitEuler))
        })
}

fn compensation_faults(faults: Faults) -> Faults {
    faults
        .fault("expects order 2 from compensating an Euler step", &["verlet_order"], |sound| {
            sound.op(ops::COMPENSATED_VERLET, |launch| sound::compensated(launch, SemiImplicitEuler))
        })
        .fault(
            "allows one contact a step, and has no rule for rest",
            &["euler_stays_above", "euler_rests", "verlet_stays_above", "verlet_rests"],
            |sound| {
                sound
                    .op(ops::COMPENSATED_EULER, |launch| one_contact(launch, SemiImplicitEuler))
                    .op(ops::COMPENSATED_VERLET, |launch| one_contact(launch, VelocityVerlet))
            },
        )
        .fault("moves by the old velocity alone", &["euler_no_energy_gain", "verlet_no_energy_gain"], |sound| {
            let explicit = |launch| sound::compensated(launch, ExplicitEuler);
            sound.op(ops::COMPENSATED_EULER, explicit).op(ops::COMPENSATED_VERLET, explicit)
        })
}

fn event_faults(faults: Faults) -> Faults {
    faults
        .fault("leaves the rise out of each flight", &["event_times"], |sound| {
            sound.op(ops::EVENT_DRIVEN, |launch| retimed(launch, |_, duration| duration / 2.0))
        })
        .fault("shortens each flight by rho², as its peak", &["event_intervals"], |sound| {
            sound.op(ops::EVENT_DRIVEN, |launch| retimed(launch, |shrunk, duration| duration * shrunk))
        })
        .fault("lowers each peak by rho, as its speed", &["event_peaks"], |sound| {
            sound.op(ops::EVENT_DRIVEN, |launch| {
                let lowered = move |flight: Flight| Flight { peak: (flight.peak * launch.peak(0)).sqrt(), ..flight };
                Box::new(sound::event_driven(launch).map(lowered))
            })
        })
        .fault("holds that the ball never stops", &["rest_time", "event_stops"], |sound| {
            sound
                .op(ops::REST_TIME, |_| f64::INFINITY)
                .op(ops::EVENT_DRIVEN, |launch| sound::event_driven(Launch { rest_height: 1e-150, ..launch }))
        })
}

/// Returns steps of free fall. `contact` is given the start and the end of each step that ends in the floor.
fn by_hand(
    launch: Launch,
    integrator: Integrator,
    contact: impl Fn(Launch, State<f64>, State<f64>) -> State<f64> + 'static,
) -> Steps {
    let mut state = State::new(launch.height, launch.velocity);
    Box::new(repeat_with(move || {
        let end = integrator.step(state, 0.0, launch.dt, |_, _, _| -launch.gravity);
        state = if end.position <= 0.0 { contact(launch, state, end) } else { end };
        Step::new(state.position, state.velocity)
    }))
}

fn one_contact(launch: Launch, integrator: Integrator) -> Steps {
    by_hand(launch, integrator, move |launch, start, end| {
        let share = start.position / (start.position - end.position);
        let impact = start.velocity + (end.velocity - start.velocity) * share;
        let bounced = State::new(0.0, -launch.restitution * impact);
        integrator.step(bounced, 0.0, (1.0 - share) * launch.dt, |_, _, _| -launch.gravity)
    })
}

/// Returns the sound flights, with each hop's duration changed. `change` is given rho to the number of bounces so far.
fn retimed(launch: Launch, change: fn(f64, f64) -> f64) -> Flights {
    let (mut time, mut shrunk) = (0.0, 1.0);
    Box::new(sound::event_driven(launch).enumerate().map(move |(bounces, flight)| {
        let duration = if bounces == 0 { flight.duration } else { change(shrunk, flight.duration) };
        (time, shrunk) = (time + duration, shrunk * launch.restitution);
        Flight::new(time, duration, flight.peak)
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_its_rise_the_first_hop_ends_at_its_apex() {
        let time = retimed(Launch::TEXTBOOK, |_, duration| duration / 2.0).nth(1).unwrap().end;
        assert!((time - 0.8127).abs() < 5e-5, "{time}");
    }
}
