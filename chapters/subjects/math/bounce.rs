//! The solvers of `driftlab-math`, as a subject.

use std::iter::empty;

use driftlab_math::motion::integrate::Integrator;
use driftlab_math::motion::{Ball, Error, Event, Frame};

use crate::engine::Subject;
use crate::ops::bounce::{self as ops, Counted, Flight, Flights, Launch, Step, Steps};

pub(crate) fn subject() -> Subject {
    Subject::f64()
        .op(ops::SIMULATE, |Counted(launch)| clamped(launch))
        .op(ops::CLAMPED, clamped)
        .op(ops::COMPENSATED_EULER, |launch| compensated(launch, Integrator::SemiImplicitEuler))
        .op(ops::COMPENSATED_VERLET, |launch| compensated(launch, Integrator::VelocityVerlet))
        .op(ops::EVENT_DRIVEN, event_driven)
        .op(ops::REST_TIME, |launch| ball(launch).rest_time().unwrap_or(f64::NAN))
}

/// Returns whether the solvers take `launch`. Interpolation asks the most: it counts both steps and contacts.
pub(crate) fn accepts(launch: Launch) -> Result<(), Error> {
    ball(launch).interpolated(Integrator::VelocityVerlet, launch.dt, launch.duration).map(drop)
}

fn ball(launch: Launch) -> Ball {
    let mut ball = Ball::dropped(launch.height, launch.gravity, launch.restitution);
    ball.velocity.y = launch.velocity;
    ball.rest_speed = (2.0 * launch.gravity * launch.rest_height).sqrt();
    ball
}

pub(crate) fn clamped(launch: Launch) -> Steps {
    boxed(ball(launch).clamped(launch.dt, launch.duration).map(|frames| frames.map(sample)))
}

pub(crate) fn compensated(launch: Launch, integrator: Integrator) -> Steps {
    let frames = ball(launch).interpolated(integrator, launch.dt, launch.duration);
    boxed(frames.map(|frames| frames.filter(|frame| frame.event == Event::Step).map(sample)))
}

pub(crate) fn event_driven(launch: Launch) -> Flights {
    let mut peak = launch.height;
    let flight = move |frame: Frame| {
        if frame.event == Event::Apex {
            peak = frame.position.y;
        }
        frame.contact().map(|contact| Flight::new(frame.time, contact.flight, peak))
    };
    boxed(ball(launch).event_driven(launch.duration).map(|frames| frames.filter_map(flight)))
}

fn sample(frame: Frame) -> Step {
    let depth = frame.contact().map_or(0.0, |contact| contact.depth);
    Step::new(frame.position.y, frame.velocity.y).with_depth(depth)
}

/// A refused run yields nothing, which fails its gates.
fn boxed<T: 'static>(run: Result<impl Iterator<Item = T> + 'static, Error>) -> Box<dyn Iterator<Item = T>> {
    match run {
        Ok(items) => Box::new(items),
        Err(_) => Box::new(empty()),
    }
}
