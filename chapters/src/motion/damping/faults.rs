//! Mistakes that people make with drag, rest and moving surfaces.

use driftlab::Contract;
use driftlab_math::motion::integrate::Integrator;
use driftlab_math::motion::{Ball, Frame, Piston};
use glam::DVec2;

use super::stopping::looks_stopped;
use super::{Frames, SOUND, Solver, Solvers, boxed, hybrid};

pub(super) fn declare(contract: Contract<Solvers>) -> Contract<Solvers> {
    solver_faults(hybrid_faults(contract))
}

fn with_hybrid(hybrid: Solver) -> Solvers {
    Solvers { hybrid, ..SOUND }
}

fn hybrid_faults(contract: Contract<Solvers>) -> Contract<Solvers> {
    contract
        .fault(
            "scales the drag by the step twice",
            &["first_contact", "impact_speed", "first_peak", "peaks_fall_faster"],
            |_| {
                with_hybrid(|mut ball, piston, dt, duration| {
                    ball.drag *= dt;
                    hybrid(ball, piston, dt, duration)
                })
            },
        )
        .fault("flies by explicit Euler", &["energy_never_rises", "no_drag", "first_crossing"], |_| {
            with_hybrid(|ball, piston, dt, duration| match piston {
                Piston::STILL => boxed(ball.interpolated(Integrator::ExplicitEuler, dt, duration)),
                _ => hybrid(ball, piston, dt, duration),
            })
        })
        .fault("stops when height and speed are both under 0.001", &["rests"], |_| {
            with_hybrid(|mut ball, piston, dt, duration| {
                ball.rest_speed = 1e-90;
                let mut stopped = false;
                Box::new(
                    hybrid(ball, piston, dt, duration)
                        .take_while(move |frame| !std::mem::replace(&mut stopped, looks_stopped(frame))),
                )
            })
        })
        .fault(
            "rests under 0.1 m/s, whatever it is told",
            &["rest_time_converges", "dull_rest_time", "lively_rest_time"],
            |_| {
                with_hybrid(|mut ball, piston, dt, duration| {
                    ball.rest_speed = 0.1;
                    hybrid(ball, piston, dt, duration)
                })
            },
        )
        .fault("scales the whole velocity by rho", &["throw_keeps_speed", "hops_shorten"], |_| {
            with_hybrid(|ball, piston, dt, duration| {
                with_law(ball, piston, dt, duration, |leaving, _, rho| DVec2::new(rho * leaving.x, leaving.y))
            })
        })
        .fault(
            "bounces off a piston as if it stood still",
            &["piston_take_off", "locked_speed", "locked_period"],
            |_| {
                with_hybrid(|ball, piston, dt, duration| {
                    with_law(ball, piston, dt, duration, |leaving, impact, rho| DVec2::new(leaving.x, -rho * impact))
                })
            },
        )
        .fault("never moves the piston's collider", &["piston_contact"], |_| {
            with_hybrid(|ball, _, dt, duration| hybrid(ball, Piston::STILL, dt, duration))
        })
}

/// Returns the sound solver, started again after each bounce with the velocity that `law` makes of the right one, the
/// vertical velocity of the impact and the restitution.
fn with_law(mut ball: Ball, piston: Piston, dt: f64, duration: f64, law: fn(DVec2, f64, f64) -> DVec2) -> Frames {
    let (mut start, mut frames) = (0.0, hybrid(ball, piston, dt, duration));
    let frames = std::iter::from_fn(move || {
        let mut frame: Frame = frames.next()?;
        frame.time += start;
        if let Some(contact) = frame.contact().filter(|contact| !contact.rests) {
            frame.velocity = law(frame.velocity, contact.impact, ball.restitution);
            start = frame.time;
            let piston = piston.after(start);
            ball.position = DVec2::new(frame.position.x, piston.at(0.0).position);
            ball.velocity = frame.velocity;
            frames = hybrid(ball, piston, dt, duration - start);
        }
        Some(frame)
    });
    // A wrong law can leave the ball closing on the piston, to meet it again at once and for ever.
    Box::new(frames.take(10_000))
}

fn solver_faults(contract: Contract<Solvers>) -> Contract<Solvers> {
    contract
        .fault(
            "jumps between contacts as if there were no drag",
            &["events_under_drag", "rest_time_under_drag"],
            |_| {
                fn without_drag(mut ball: Ball) -> Ball {
                    ball.drag = 0.0;
                    ball
                }
                Solvers {
                    events: |ball, duration| (SOUND.events)(without_drag(ball), duration),
                    rest_time: |ball| (SOUND.rest_time)(&without_drag(*ball)),
                    ..SOUND
                }
            },
        )
        .fault("limits the drag to keep a long step stable", &["long_steps"], |_| {
            with_hybrid(|mut ball, piston, dt, duration| {
                ball.drag = ball.drag.min(1.0 / dt);
                hybrid(ball, piston, dt, duration)
            })
        })
        .fault("takes the piston's stroke for its amplitude", &["quick_piston", "rides_the_piston"], |_| {
            with_hybrid(|ball, mut piston, dt, duration| {
                piston.amplitude /= 2.0;
                hybrid(ball, piston, dt, duration)
            })
        })
        .fault("bounces at the end of the step that sank", &["interpolated_contact"], |_| Solvers {
            interpolated: SOUND.clamped,
            ..SOUND
        })
        .fault("rounds the count of steps down", &["clocks_agree"], |_| Solvers {
            clamped: |ball, dt, duration| (SOUND.clamped)(ball, dt, (duration / dt).floor() * dt),
            ..SOUND
        })
}
