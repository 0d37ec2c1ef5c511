//! ch10: does a ball rebound to rho² of its height, and when does it stop?
//!
//! Height y is up, the surface is y = 0, and a contact turns v into -rho·v. Each flight is then rho times as long as
//! the last and rho² times as high, so endlessly many of them end in a finite time. Three solvers try to show that: a
//! fixed step that clamps, a fixed step that interpolates to the contact, and jumps from contact to contact.
//!
//! To put your own engine through the gates, give it as [`Operations::simulate`]:
//!
//! ```
//! use driftlab_chapters::bounce::{Launch, Operations, Step, Steps, contract};
//!
//! fn simulate(launch: Launch) -> Steps {
//!     let (mut y, mut v) = (launch.height, launch.velocity);
//!     Box::new(std::iter::repeat_with(move || {
//!         v -= launch.gravity * launch.dt;
//!         y += v * launch.dt;
//!         let depth = (-y).max(0.0);
//!         if y <= 0.0 {
//!             (y, v) = (0.0, -launch.restitution * v);
//!         }
//!         Step::new(y, v).with_depth(depth)
//!     }))
//! }
//!
//! let chapter: driftlab::Chapter = contract().subject("mine", Operations::new().simulate(simulate)).into();
//! assert!(chapter.run(&[])?.passed());
//! assert_eq!(chapter.run(&["dt=0.1"])?.failed_gates(), ["first_peak"]);
//! # Ok::<(), driftlab::Error>(())
//! ```

mod events;
mod faults;
mod launch;
mod plots;
mod samples;
mod sound;
mod trace;

use driftlab::{Chapter, Contract, Lab, Params, Scale, percent, relative, stats};

use super::{DT, G, RHO, V0, Y0};
pub use launch::Launch;
pub use samples::{Flight, Flights, Step, Steps};
use trace::Trace;

const HEIGHT: Scale = Scale::new("m").rel(1e-9).abs(1e-12);
const SPEED: Scale = Scale::new("m/s").rel(1e-9);
const SHARE: Scale = Scale::PLAIN.abs(1e-9);

type Stepper = fn(Launch) -> Steps;

operations! {
    /// The ways to bounce a ball. A physics engine gives only [`simulate`](Self::simulate); the others are particular
    /// methods, and are held to the precision of `f64`.
    pub struct Operations {
        /// Any engine with a fixed step, as a game would run it, without drag or friction.
        simulate: fn(Launch) -> Steps,
        /// The textbook step: `v -= g*dt; y += v*dt; if y <= 0 { y = 0; v = -rho*v }`.
        clamped: fn(Launch) -> Steps,
        /// A semi-implicit Euler step that interpolates to each contact, bounces there and finishes the step. The
        /// ball rests once a rebound would stay under [`Launch::rest_height`].
        compensated_euler: fn(Launch) -> Steps,
        /// As `compensated_euler`, on a velocity Verlet step.
        compensated_verlet: fn(Launch) -> Steps,
        /// Every flight, the first fall included, until the next would stay under [`Launch::rest_height`].
        event_driven: fn(Launch) -> Flights,
        /// The limit of the contact times, in seconds.
        rest_time: fn(Launch) -> f64,
    }
}

/// The chapter, on the solvers of `driftlab-math`.
pub fn chapter() -> Chapter {
    bundled().into()
}

/// The [`contract`], with `driftlab-math` as its subject.
pub fn bundled() -> Contract<Operations> {
    contract().subject("driftlab-math", sound::operations())
}

/// The question, parameters, gates and faults, with no subject yet.
pub fn contract() -> Contract<Operations> {
    let contract = Contract::new("ch10", "bounce", run)
        .asks("Does a ball rebound to rho² of its height, and when does it stop?")
        .param(G)
        .param(RHO)
        .param(Y0)
        .param(V0)
        .param(DT)
        .validate(validate)
        .reference(sound::operations());
    faults::declare(contract)
}

fn validate(params: &Params) -> Result<(), String> {
    let launch = Launch::from_params(params);
    let Launch { restitution: rho, height: y0, velocity: v0, dt, duration, .. } = launch;
    if launch.rest_height < 1e-150 {
        return Err(format!(
            "with y0={y0:?}, v0={v0:?} and rho={rho:?} there is no bounce to measure; raise one of them"
        ));
    }
    sound::accepts(launch)
        .and_then(|()| sound::accepts(launch.laid_down()))
        .map_err(|why| format!("with dt={dt:?} and rho={rho:?}, over {duration:.1} s, {why}"))
}

fn run(lab: &mut Lab, subject: &Operations) {
    let launch = Launch::from_params(lab.params());
    if let Some(simulate) = subject.simulate {
        fixed_step(lab, launch, simulate);
    }
    if let Some(clamped) = subject.clamped {
        chatter(lab, launch, clamped);
    }
    let compensated = [("euler", subject.compensated_euler), ("verlet", subject.compensated_verlet)];
    for (name, solver) in compensated {
        if let Some(solver) = solver {
            compensation(lab, launch, name, solver);
        }
    }
    orders(lab, subject);
    events::run(lab, launch, subject);
}

/// What any engine owes: the right rebound, no energy from nowhere, and a floor that holds.
fn fixed_step(lab: &mut Lab, launch: Launch, simulate: Stepper) {
    let Launch { gravity, dt, .. } = launch;
    let (trace, witness) = (Trace::of(simulate, launch), launch.to_string());

    let peak = lab.headline("first_peak", trace.first_peak(), HEIGHT);
    lab.check("first_peak", peak.near(launch.peak(1), percent(5.0)))
        .says("the ball rebounds to rho² of its height")
        .witness(&witness);
    lab.metric("first_peak_error", trace.first_peak() / launch.peak(1) - 1.0, SHARE);

    // A ball that is caught within a step is at most that step's travel deep, and that deep if it starts on the floor.
    let travel = (launch.impact_speed() + gravity * dt) * dt;
    let depth = lab.headline("max_penetration", trace.deepest, HEIGHT);
    lab.check("floor_holds", depth.below(travel * (1.0 + 1e-6)))
        .says("the ball never sinks by more than it travels in a step")
        .witness(&witness);

    // Samples can miss the top of a flight by g·dt²/8. The millionth is for engines that work in f32.
    let gain = lab.metric("peak_gain", trace.peak_gain, HEIGHT);
    lab.check("no_energy_gain", gain.below(gravity * dt * dt / 8.0 + 1e-6 * launch.peak(0)))
        .says("no flight is higher than the one before")
        .witness(&witness);

    lab.metric("excess_energy_loss", trace.excess_loss(launch), SHARE);
    lab.metric("final_speed", trace.last.velocity.abs(), SPEED);
    lab.metric("height_interval", trace.interval, Scale::new("s"));
    lab.metric("height", &trace.heights[..], HEIGHT);
    plots::fixed_step(lab, launch, &trace, simulate);
}

/// Clamping never rests. Each step turns v into rho·(g·dt - v), which tends to that map's fixed point.
fn chatter(lab: &mut Lab, launch: Launch, clamped: Stepper) {
    let Launch { gravity, restitution: rho, dt, .. } = launch;
    let laid_down = launch.laid_down();
    let speed = lab.metric("chatter_speed", Trace::of(clamped, laid_down).last.velocity, SPEED);
    lab.check("chatter", speed.near(rho * gravity * dt / (1.0 + rho), relative(1e-6)))
        .says("a clamped ball that is laid on the surface chatters at rho·g·dt/(1 + rho)")
        .witness(laid_down.to_string());
}

/// Interpolating to the contact cures sinking and chatter, whatever the integrator.
fn compensation(lab: &mut Lab, launch: Launch, name: &str, solver: Stepper) {
    let (trace, witness) = (Trace::of(solver, launch), launch.to_string());
    let error = trace.first_peak() / launch.peak(1) - 1.0;
    lab.metric(&format!("{name}_first_peak_error"), error, SHARE);

    let depth = lab.metric(&format!("{name}_penetration"), trace.deepest, HEIGHT);
    lab.check(&format!("{name}_stays_above"), depth.equals(0.0))
        .says("no step ends under the surface, however many contacts it holds")
        .witness(&witness);

    let Step { height, velocity, .. } = trace.last;
    let left = (velocity * velocity + 2.0 * launch.gravity * height.abs()).sqrt();
    let left = lab.metric(&format!("{name}_speed_left"), left, SPEED);
    lab.check(&format!("{name}_rests"), left.equals(0.0))
        .says("the ball ends on the surface, and still")
        .witness(&witness);

    // A step rounds the energy by a few parts in 1e16.
    let rise = trace.energy_rise / (launch.gravity * launch.peak(0));
    let rise = lab.metric(&format!("{name}_energy_rise"), rise, Scale::PLAIN.abs(1e-14));
    lab.check(&format!("{name}_no_energy_gain"), rise.below(1e-12)).says("no step adds energy").witness(witness);
}

/// One drop's error depends on where in a step its contact falls, so it is not monotonic in dt. The RMS error over
/// many drops is.
fn orders(lab: &mut Lab, subject: &Operations) {
    let solvers = [
        ("clamped", subject.clamped, 1.0),
        ("euler", subject.compensated_euler, 1.0),
        ("verlet", subject.compensated_verlet, 2.0),
    ];
    let mut curves = Vec::new();
    for (name, solver, order) in solvers {
        let Some(solver) = solver else { continue };
        let errors = [0.02, 0.01, 0.005].map(|dt| (dt, rms_peak_error(solver, dt)));
        lab.check_order(&format!("{name}_order"), &errors, order, 0.1);
        curves.push((name, errors));
    }
    plots::orders(lab, &curves);
}

/// Over falls of 0.2 to 0.4 s. Their count is prime, so their contacts and their peaks spread evenly over a step.
fn rms_peak_error(solver: Stepper, dt: f64) -> f64 {
    const DROPS: usize = 17;
    let errors: [f64; DROPS] = std::array::from_fn(|drop| {
        let fall = 0.2 + 0.2 * (drop as f64 + 0.25) / DROPS as f64;
        let height = Launch::TEXTBOOK.gravity * fall * fall / 2.0;
        // The first peak is at 1.8 times the fall.
        let launch = Launch { height, dt, duration: 2.0 * fall, ..Launch::TEXTBOOK };
        Trace::of(solver, launch).first_peak() / launch.peak(1) - 1.0
    });
    stats::rms(errors)
}
