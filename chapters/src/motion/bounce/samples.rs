//! What a subject reports of its ball.

/// The ball after each step, for at least [`Launch::duration`](super::Launch::duration). It may be endless.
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
    /// A step with a [`depth`](Self::depth) of 0.
    pub const fn new(height: f64, velocity: f64) -> Self {
        Self { height, velocity, depth: 0.0 }
    }

    /// The same step, having gone `depth` under the surface.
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
    /// A flight that lands at `end`, after `duration` in the air, having risen to `peak`.
    pub const fn new(end: f64, duration: f64, peak: f64) -> Self {
        Self { end, duration, peak }
    }
}
