//! ch11: what does drag do to a bounce, and how does a simulation know that the ball has stopped?
//!
//! The ball of ch10 now feels the acceleration -(g + b·v). A hybrid solver steps through each flight and locates each
//! contact, and the closed form for linear drag says what it should find. The same solver then meets a second ball, a
//! throw and a piston.

mod faults;
mod oracle;
mod scenes;
mod solvers;
mod stopping;

use driftlab::{Chapter, Contract, Lab, Param, Params, Plot, Scale, Worst, relative, stats};
use driftlab_math::motion::integrate::Integrator;
use driftlab_math::motion::{Ball, Error, Frame, Piston};

use super::{DT, G, RHO, V0, Y0};

const B: Param<f64> = Param::number("b", 0.3).range(0.0, 100.0).unit("1/s").about("linear drag");

const TIME: Scale = Scale::new("s");
const HEIGHT: Scale = Scale::new("m");
const SPEED: Scale = Scale::new("m/s");
const ROUNDING_NOISE: Scale = Scale::PLAIN.abs(1e-13);

/// The solver keeps RK4's error under drag near 1e-8, which leaves a hundredfold margin.
const ACCURACY: f64 = 1e-6;

/// Without drag RK4 is exact. This is room for the rounding of as many steps as the limit allows.
const EXACT: f64 = 1e-8;

/// The hops whose peaks are compared.
const HOPS: usize = 4;

type Frames = Box<dyn Iterator<Item = Frame>>;

/// A solver that takes a ball, a surface, a step and a duration.
type Solver = fn(Ball, Piston, f64, f64) -> Frames;

/// The code under test.
#[derive(Clone, Copy)]
struct Solvers {
    hybrid: Solver,
    /// It takes a ball and a duration.
    events: fn(Ball, f64) -> Frames,
    rest_time: fn(&Ball) -> f64,
    /// These two take a ball, a step and a duration.
    interpolated: fn(Ball, f64, f64) -> Frames,
    clamped: fn(Ball, f64, f64) -> Frames,
}

const SOUND: Solvers = Solvers {
    hybrid,
    events: |ball, duration| boxed(ball.event_driven(duration)),
    rest_time: |ball| ball.rest_time().unwrap_or(f64::NAN),
    interpolated: |ball, dt, duration| boxed(ball.interpolated(Integrator::VelocityVerlet, dt, duration)),
    clamped: |ball, dt, duration| boxed(ball.clamped(dt, duration)),
};

fn hybrid(ball: Ball, piston: Piston, dt: f64, duration: f64) -> Frames {
    boxed(ball.hybrid(piston, dt, duration))
}

/// A refused run yields nothing, which fails its gates.
fn boxed(run: Result<impl Iterator<Item = Frame> + 'static, Error>) -> Frames {
    Box::new(run.into_iter().flatten())
}

/// Returns the chapter, on the hybrid solver of `driftlab-math`.
pub fn newest() -> Chapter {
    let contract = Contract::new("ch11", "damping", run)
        .asks("What does drag do to a bounce, and how does a simulation know that it has stopped?")
        .param(G)
        .param(RHO)
        .param(Y0)
        .param(V0)
        .param(DT)
        .param(B)
        .validate(|params| Experiment::new(params).map(drop))
        .subject("driftlab-math", SOUND);
    faults::declare(contract).into()
}

/// A flight, with the contact that ends it.
#[derive(Clone, Copy, Debug)]
struct Flight {
    peak: f64,
    duration: f64,
    end: f64,
    distance: f64,
    impact: f64,
    take_off: f64,
}

/// Returns the first `N` flights of a run. Those that it lacks are NaN.
fn flights<const N: usize>(mut frames: impl Iterator<Item = Frame>) -> [Flight; N] {
    std::array::from_fn(|_| {
        let mut peak = 0.0;
        let landing = frames.find_map(|frame| {
            peak = stats::max([peak, frame.position.y]);
            let (contact, Frame { time, position, velocity, .. }) = (frame.contact()?, frame);
            Some([peak, contact.flight, time, position.x, -contact.impact, velocity.y])
        });
        let [peak, duration, end, distance, impact, take_off] = landing.unwrap_or([f64::NAN; 6]);
        Flight { peak, duration, end, distance, impact, take_off }
    })
}

/// The ball of the parameters, and what the closed form says of it.
struct Experiment {
    ball: Ball,
    dt: f64,
    exact: [Flight; HOPS + 1],
    /// The library's own figure. It sets how long a run lasts, and judges nothing.
    rest_time: f64,
}

impl Experiment {
    fn new(params: &Params) -> Result<Self, String> {
        let [g, rho, y0, v0, dt, b] = [G, RHO, Y0, V0, DT, B].map(|param| params.get(param));
        let refuse = |why: Error| {
            format!(
                "with dt={dt:?}, rho={rho:?} and b={b:?}, {why} (it lasts until the ball rests, and is repeated \
                 at dt={} or finer, so lower rho, b, y0 or v0)",
                stopping::FINEST
            )
        };
        let mut ball = Ball::dropped(y0, g, rho);
        (ball.velocity.y, ball.drag, ball.rest_speed) = (v0, b, 1e-90);
        ball.event_driven(1e12).map(drop).map_err(refuse)?;
        let exact: [Flight; HOPS + 1] = oracle::flights(ball);
        if exact[HOPS - 1].take_off < ball.rest_speed {
            return Err(format!(
                "with y0={y0:?}, v0={v0:?} and rho={rho:?} there is no bounce to measure; raise one of them"
            ));
        }
        ball.rest_speed = stopping::TIGHTEST.min(exact[HOPS].impact / 2.0);

        // Drag only shortens a hop. This bound refuses a long series before the time is spent to sum it.
        let finest = dt.min(stopping::FINEST);
        let longest = exact[0].end + 2.0 * exact[0].take_off / (g * (1.0 - rho));
        super::step_count(longest, finest).map_err(refuse)?;
        let experiment = Self { ball, dt, exact, rest_time: ball.rest_time().map_err(refuse)? };
        ball.hybrid(Piston::STILL, finest, experiment.duration()).map(drop).map_err(refuse)?;
        let (free, times) = experiment.without_drag();
        free.hybrid(Piston::STILL, dt, 1.25 * times[HOPS]).map(drop).map_err(refuse)?;
        Ok(experiment)
    }

    fn duration(&self) -> f64 {
        1.25 * self.rest_time
    }

    fn solve(&self, solver: Solver) -> Frames {
        solver(self.ball, Piston::STILL, self.dt, self.duration())
    }

    /// Returns the same ball without drag, and its first contact times by the formulas of ch10.
    fn without_drag(&self) -> (Ball, [f64; HOPS + 1]) {
        let mut ball = self.ball;
        ball.drag = 0.0;
        let mut speed = (2.0 * ball.energy(ball.position, ball.velocity)).sqrt();
        let mut time = (ball.velocity.y + speed) / ball.gravity;
        let times = std::array::from_fn(|_| {
            speed *= ball.restitution;
            let next = time + 2.0 * speed / ball.gravity;
            std::mem::replace(&mut time, next)
        });
        (ball, times)
    }
}

fn run(lab: &mut Lab, solvers: &Solvers) -> Result<(), String> {
    let (experiment, solver) = (Experiment::new(lab.params())?, solvers.hybrid);
    closed_form(lab, &experiment, solver);
    energy(lab, &experiment, solver);
    no_drag(lab, &experiment, solver);
    stopping::run(lab, &experiment, solver);
    scenes::run(lab, experiment.ball.gravity, solver);
    solvers::measure(lab, solvers);
    Ok(())
}

fn closed_form(lab: &mut Lab, experiment: &Experiment, solver: Solver) {
    let Experiment { ball, exact, .. } = experiment;
    let found: [Flight; HOPS + 1] = flights(experiment.solve(solver));

    let contact = lab.headline("drag_first_contact", found[0].end, TIME);
    lab.check("first_contact", contact.near(exact[0].end, relative(ACCURACY)))
        .says("The ball lands at the time that the closed form for linear drag gives.");
    let impact = lab.metric("drag_impact_speed", found[0].impact, SPEED);
    lab.check("impact_speed", impact.near(exact[0].impact, relative(ACCURACY)))
        .says("The ball lands at the speed that the closed form gives.");
    let peak = lab.headline("drag_first_peak", found[1].peak, HEIGHT);
    lab.check("first_peak", peak.near(exact[1].peak, relative(ACCURACY)))
        .says("The ball rebounds to the height that the closed form gives.");

    // A take-off at u rises at most 1 / (1 + b·u / 2g) as high as without drag, since ln(1 + x) >= 2x / (2 + x).
    let mut peaks = found.map(|flight| flight.peak);
    peaks[0] = ball.energy(ball.position, ball.velocity) / ball.gravity;
    let ratio = Worst::over(1..=HOPS, |&hop| peaks[hop] / peaks[hop - 1]);
    let slowed = 1.0 + ball.drag * exact[HOPS - 1].take_off / (2.0 * ball.gravity);
    let bound = ball.restitution * ball.restitution / slowed * (1.0 + EXACT);
    let ratio = lab.metric("peak_ratio", ratio, Scale::PLAIN);
    lab.check("peaks_fall_faster", ratio.below(bound))
        .says("With drag, each peak is lower than rho² times the one before.");
}

fn energy(lab: &mut Lab, experiment: &Experiment, solver: Solver) {
    let ball = experiment.ball;
    let start = ball.energy(ball.position, ball.velocity);
    let mut before = start;
    let rises = experiment.solve(solver).map(|frame| {
        let energy = ball.energy(frame.position, frame.velocity);
        (energy - std::mem::replace(&mut before, energy)) / start
    });
    // A step rounds the energy by a few parts in 1e16.
    let rise = lab.metric("energy_rise", stats::max(rises), ROUNDING_NOISE);
    lab.check("energy_never_rises", rise.below(1e-12)).says("No step and no contact adds energy.");
}

fn no_drag(lab: &mut Lab, experiment: &Experiment, solver: Solver) {
    let (ball, times) = experiment.without_drag();
    let solve = || solver(ball, Piston::STILL, experiment.dt, 1.25 * times[HOPS]);
    let found: [Flight; HOPS + 1] = flights(solve());
    let error = Worst::over(0..=HOPS, |&hop| (found[hop].end - times[hop]).abs() / times[HOPS]);
    let error = lab.metric("no_drag_error", error, ROUNDING_NOISE);
    lab.check("no_drag", error.below(EXACT)).says("With b = 0 the contacts are those of ch10.");

    let end = experiment.exact[HOPS].end;
    lab.plot(
        heights("drag", "The first hops, with drag and without")
            .line("with drag", curve(experiment.solve(solver), end))
            .dashed("without", curve(solve(), times[HOPS].min(end * 2.0))),
    );
}

fn heights(name: &str, title: &str) -> Plot {
    Plot::new(name, title).x("time", "s").y("height", "m")
}

/// Returns heights up to the time `end`: about 300 evenly spaced ones, and the first contacts, which are the corners of
/// the curve.
fn curve(frames: Frames, end: f64) -> Vec<(f64, f64)> {
    let mut points: Vec<(f64, f64)> = Vec::new();
    for frame in frames.take_while(|frame| frame.time <= end) {
        let due = points.last().is_none_or(|(time, _)| frame.time >= time + end / 300.0);
        if due || (frame.contact().is_some() && points.len() < 400) {
            points.push((frame.time, frame.position.y));
        }
    }
    points
}
