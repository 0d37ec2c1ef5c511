//! Mistakes in ranges, easing curves and springs.

use driftlab_math::rotation as math;
use driftlab_math::rotation::Spring;

use crate::engine::value::Named;
use crate::engine::{Faults, Subject, Unrounded};
use crate::ops::interpolation::{self as ops, Ease, Easing};
use crate::subjects::math::interpolation::ease;

const STEPS: [&str; 2] = ["smoothstep_between", "smootherstep_between"];

pub(super) fn declare(faults: Faults) -> Faults {
    springs(easings(ranges(faults)))
}

fn ranges(mut faults: Faults) -> Faults {
    faults = faults.fault_of_each("a smooth step does not clamp", &STEPS, &["", "_rescaled", "_reversed"], |s| {
        steps(s, |low, high, x| (x - low) / (high - low))
    });
    faults = faults.fault_of_each(
        "a smooth step between equal edges returns the edge",
        &STEPS,
        &["_equal_edges", "_on_equal_edges"],
        |s| steps(s, |low, high, x| if low == high { low } else { ((x - low) / (high - low)).clamp(0.0, 1.0) }),
    );
    let suffixes = ["", "_reversed", "_onto_reversed", "_rescaled"];
    faults =
        faults.fault_of_each("remap forgets the start of the new range", &["remap", "remap_clamped"], &suffixes, |s| {
            let remap = |(x, from, [c, d]): (f64, [f64; 2], [f64; 2])| math::remap(x, from, [0.0, d - c]);
            s.op(ops::REMAP, remap).op(ops::REMAP_CLAMPED, remap)
        });
    let stems = ["inverse_lerp", "remap", "remap_clamped", "ping_pong", "tween", "smooth_damp"];
    faults
        .fault_of_each("divides by an empty range", &stems, &["_empty_range"], |s| {
            let remap = |(x, [a, b], [c, d]): (f64, [f64; 2], [f64; 2])| math::lerp(c, d, (x - a) / (b - a));
            s.op(ops::INVERSE_LERP, |(a, b, x)| (x - a) / (b - a))
                .op(ops::REMAP, remap)
                .op(ops::REMAP_CLAMPED, move |(x, [a, b], to)| remap((x.clamp(a.min(b), a.max(b)), [a, b], to)))
                .op(ops::PING_PONG, |(x, length)| libm::remainder(x, 2.0 * length).abs())
                .op(ops::TWEEN, |([from, to], start, ticks, Unrounded(now))| {
                    math::lerp(from, to, ((now - f64::from(start)) / f64::from(ticks)).clamp(0.0, 1.0))
                })
                .op(ops::SMOOTH_DAMP, |(x, v, target, time, dt)| {
                    Spring::new(2.0 / time, 1.0).step(x, v, target, dt).into()
                })
        })
        .fault("move towards steps past its target", &["move_towards"], |s| {
            s.op(ops::MOVE_TOWARDS, |(from, to, step)| from + step.copysign(to - from))
        })
        .fault("ping-pong starts at the far end", &["ping_pong", "ping_pong_negative"], |s| {
            s.op(ops::PING_PONG, |(x, length)| (x % (2.0 * length) - length).abs())
        })
}

/// Gives the subject both smooth steps. `share` computes how far a value is from one edge to the other.
fn steps(subject: Subject, share: fn(f64, f64, f64) -> f64) -> Subject {
    let with = move |curve: fn(f64) -> f64| move |(low, high, x)| curve(share(low, high, x));
    subject
        .op(ops::SMOOTHSTEP_BETWEEN, with(|t| t * t * (3.0 - 2.0 * t)))
        .op(ops::SMOOTHERSTEP_BETWEEN, with(|t| t * t * t * (t * (6.0 * t - 15.0) + 10.0)))
}

fn easings(mut faults: Faults) -> Faults {
    let all: Vec<_> = Easing::NAMES.iter().map(|(_, word)| format!("ease_{}", word.to_lowercase())).collect();
    let shaped = ["ease_back", "ease_elastic", "ease_bounce"];
    faults = faults.fault_of_each("easing out is not turned upside down", &all, &["", "_ends"], |s| {
        s.op(
            ops::EASE,
            |(family, form, t)| if form == Ease::Out { ease(family, Ease::In, 1.0 - t) } else { ease(family, form, t) },
        )
    });
    faults = faults.fault_of_each("the second half of in-out starts from 0", &shaped, &["_mirror", "_joints"], |s| {
        s.op(ops::EASE, |(family, form, t)| {
            ease(family, form, t) - if form == Ease::InOut && t >= 0.5 { 0.5 } else { 0.0 }
        })
    });
    faults
        .fault_of_each("easing in and out are swapped", &shaped, &["_shape"], |s| {
            s.op(
                ops::EASE,
                |(family, form, t)| {
                    if form == Ease::InOut { ease(family, form, t) } else { 1.0 - ease(family, form, 1.0 - t) }
                },
            )
        })
        .fault("exponential easing starts at a thousandth", &["ease_expo_ends", "ease_exact_ends"], |s| {
            s.op(ops::EASE, |(family, form, t)| match (family, form) {
                (Easing::Expo, Ease::In) => libm::exp2(10.0 * (t - 1.0)),
                _ => ease(family, form, t),
            })
        })
        .fault("a timing curve takes the time for t", &["timing_curve", "timing_curve_steep"], |s| {
            s.op(ops::TIMING_CURVE, |([_, y1, _, y2], x)| math::timing_curve([1.0 / 3.0, y1, 2.0 / 3.0, y2], x))
        })
}

/// Returns one step of semi-implicit Euler, whose path depends on the length of the frame.
fn euler(x: f64, v: f64, target: f64, frequency: f64, damping: f64, dt: f64) -> [f64; 2] {
    let v = v - dt * frequency * (frequency * (x - target) + 2.0 * damping * v);
    [x + v * dt, v]
}

fn springs(mut faults: Faults) -> Faults {
    let kinds = ["_undamped", "_underdamped", "_critical", "_overdamped", "_near_critical", "_long_frame"];
    faults = faults.fault_of_each("a spring takes one Euler step a frame", &["spring"], &kinds, |s| {
        s.op(ops::SPRING, |(x, v, target, frequency, damping, dt)| euler(x, v, target, frequency, damping, dt))
    });
    faults = faults.fault_of_each(
        "smooth damp takes one Euler step a frame",
        &["smooth_damp"],
        &["_any_rate", "_long_frame"],
        |s| s.op(ops::SMOOTH_DAMP, |(x, v, target, time, dt)| euler(x, v, target, 2.0 / time, 1.0, dt)),
    );
    faults
        .fault_of_each(
            "a spring divides by the distance to its target",
            &["spring", "smooth_damp"],
            &["_at_rest", "_paused"],
            |s| {
                let step = |spring: Spring, x: f64, v: f64, target: f64, dt| {
                    let (share, speed) = spring.step(0.0, v / (target - x), 1.0, dt);
                    [x + share * (target - x), speed * (target - x)]
                };
                s.op(ops::SPRING, move |(x, v, target, frequency, damping, dt)| {
                    step(Spring::new(frequency, damping), x, v, target, dt)
                })
                .op(ops::SMOOTH_DAMP, move |(x, v, target, time, dt)| step(Spring::smooth(time), x, v, target, dt))
            },
        )
        .fault("smooth damp limits its speed in one direction only", &["smooth_damp_speed_limit"], |s| {
            s.op(ops::SMOOTH_DAMP_LIMITED, |(x, v, target, time, max_speed, dt)| {
                Spring::smooth(time).step(x, v, target.min(x + max_speed * time), dt).into()
            })
        })
        .fault("decay and a tween take one end to be 0", &["decay_any_frame", "tween_any_ends"], |s| {
            s.op(ops::DECAY, |(x, _, rate, dt)| math::decay(x, 0.0, rate, dt))
                .op(ops::TWEEN, |([_, to], start, ticks, Unrounded(now))| {
                    math::Tween::new(0.0, to, start.into(), ticks.into()).at(now)
                })
        })
}
