//! The operations of [`bounce`](crate::bounce).
//!
//! Up is positive, the surface is at height 0, and the units are metres and seconds.

use driftlab::protocol::{WordReader, WordWriter};

use crate::engine::{Numbers, Value};

/// A ball above a fixed, level surface at height 0. Up is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// The downward acceleration, above 0, in m/s².
    pub gravity: f64,
    /// The share of its speed that a bounce gives back, above 0 and at most 1.
    pub restitution: f64,
    /// The starting height of the ball's lowest point, in m.
    pub height: f64,
    /// The starting velocity, in m/s.
    pub velocity: f64,
    /// The step, in s.
    pub dt: f64,
    /// How long the ball is watched, in s.
    pub duration: f64,
    /// A rebound that would stay under this height, in m, does not count.
    pub rest_height: f64,
}

impl Launch {
    /// Returns the steps of `dt` that a subject must take over the duration. Rounding in the quotient does not add one.
    pub fn steps(&self) -> u64 {
        steps_over(self.duration, self.dt) as u64
    }
}

pub(crate) fn steps_over(duration: f64, dt: f64) -> f64 {
    (duration / dt * (1.0 - 4.0 * f64::EPSILON)).ceil()
}

impl Value for Launch {
    same_in_f32!();

    fn write(self, words: &mut WordWriter) {
        [self.gravity, self.restitution, self.height, self.velocity, self.dt, self.duration, self.rest_height]
            .write(words);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        let [gravity, restitution, height, velocity, dt, duration, rest_height] = Value::read(words)?;
        Ok(Self { gravity, restitution, height, velocity, dt, duration, rest_height })
    }

    fn shape() -> String {
        "gravity, restitution, height, velocity, dt, duration, rest height".into()
    }
}

impl Numbers for Launch {
    fn put(self, numbers: &mut Vec<f64>) {
        numbers.extend([
            self.gravity,
            self.restitution,
            self.height,
            self.velocity,
            self.dt,
            self.duration,
            self.rest_height,
        ]);
    }

    fn take(numbers: &mut &[f64]) -> Self {
        let [gravity, restitution, height, velocity, dt, duration, rest_height] = Numbers::take(numbers);
        Self { gravity, restitution, height, velocity, dt, duration, rest_height }
    }
}

/// A launch that a program gets with its count of [steps](Launch::steps), in place of a duration and a rest height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counted(pub Launch);

impl Value for Counted {
    same_in_f32!();

    fn write(self, words: &mut WordWriter) {
        let Launch { gravity, restitution, height, velocity, dt, .. } = self.0;
        [gravity, restitution, height, velocity, dt].write(words);
        words.word(self.0.steps());
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        let [gravity, restitution, height, velocity, dt, steps]: [f64; 6] = Value::read(words)?;
        Ok(Self(Launch { gravity, restitution, height, velocity, dt, duration: steps * dt, rest_height: 1e-6 }))
    }

    fn shape() -> String {
        "gravity, restitution, height, velocity, dt, count of steps".into()
    }
}

impl Numbers for Counted {
    fn put(self, numbers: &mut Vec<f64>) {
        self.0.put(numbers);
    }

    fn take(numbers: &mut &[f64]) -> Self {
        Self(Launch::take(numbers))
    }
}

/// The ball after each step, for at least [`Launch::duration`]. It may be endless.
pub type Steps = Box<dyn Iterator<Item = Step>>;

/// The ball's flights, in order.
pub type Flights = Box<dyn Iterator<Item = Flight>>;

/// The ball at the end of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Of its lowest point above the surface, in m.
    pub height: f64,
    /// Upwards, in m/s.
    pub velocity: f64,
    /// How far the step took it under the surface before it was put back, in m: 0 if it was not, or if that is not
    /// known.
    pub depth: f64,
}

impl Step {
    /// Returns a step with a [`depth`](Self::depth) of 0.
    pub const fn new(height: f64, velocity: f64) -> Self {
        Self { height, velocity, depth: 0.0 }
    }

    /// Returns the same step, having gone `depth` under the surface.
    #[must_use]
    pub const fn with_depth(self, depth: f64) -> Self {
        Self { depth, ..self }
    }
}

/// The way from the start, or from a contact, to the next contact.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// When the contact that ends it comes, in s from the start.
    pub end: f64,
    /// How long it lasts, in s.
    pub duration: f64,
    /// Its greatest height, in m.
    pub peak: f64,
}

impl Flight {
    /// Returns a flight that lands at `end`, after `duration` in the air, having risen to `peak`.
    pub const fn new(end: f64, duration: f64, peak: f64) -> Self {
        Self { end, duration, peak }
    }
}

impl Value for Step {
    same_in_f32!();

    fn write(self, words: &mut WordWriter) {
        [self.height, self.velocity, self.depth].write(words);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        Value::read(words).map(|[height, velocity, depth]: [f64; 3]| Self { height, velocity, depth })
    }

    fn shape() -> String {
        "height, velocity, depth".into()
    }
}

impl Value for Flight {
    same_in_f32!();

    fn write(self, words: &mut WordWriter) {
        [self.end, self.duration, self.peak].write(words);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        Value::read(words).map(|[end, duration, peak]: [f64; 3]| Self { end, duration, peak })
    }

    fn shape() -> String {
        "end, duration, peak".into()
    }
}

/// A list whose items a subject in Rust makes one at a time, so that a long run needs no memory.
impl<T: Value> Value for Box<dyn Iterator<Item = T>> {
    same_in_f32!();

    fn write(self, words: &mut WordWriter) {
        self.collect::<Vec<_>>().write(words);
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        Ok(Box::new(Vec::<T>::read(words)?.into_iter()))
    }

    fn shape() -> String {
        Vec::<T>::shape()
    }
}

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str =
    "Up is positive, the surface is at height 0, and the units are metres and seconds.";

declare! {
    chapter "bounce";
    operations {
        /// Any engine with a fixed step, as a game would run it, without drag or friction.
        SIMULATE = simulate(launch: Counted) -> Steps, example "10 0.5 5 0 0.5 3";
        /// The textbook step: `v -= g*dt; y += v*dt; if y <= 0 { y = 0; v = -rho*v }`.
        CLAMPED = clamped(launch: Launch) -> Steps, example "10 0.5 5 0 0.5 1.5 0.5";
        /// A semi-implicit Euler step that interpolates to each contact, bounces there and finishes the step. The ball
        /// rests once a rebound would stay under `Launch::rest_height`.
        COMPENSATED_EULER = compensated_euler(launch: Launch) -> Steps, example "10 0.5 5 0 0.5 1.5 0.5";
        /// As `compensated_euler`, on a velocity Verlet step.
        COMPENSATED_VERLET = compensated_verlet(launch: Launch) -> Steps, example "10 0.5 5 0 0.5 1.5 0.5";
        /// Every flight, the first fall included, until the next would stay under `Launch::rest_height`.
        EVENT_DRIVEN = event_driven(launch: Launch) -> Flights, example "10 0.5 5 0 0.5 1.5 0.5";
        /// The limit of the contact times, in seconds.
        REST_TIME = rest_time(launch: Launch) -> f64, example "10 0.5 5 0 0.5 1.5 0.5";
    }
    promises {}
}
