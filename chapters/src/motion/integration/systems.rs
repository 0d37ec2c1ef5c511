//! Three systems whose motion is known in closed form.

use std::f64::consts::{PI, TAU};

use driftlab::stats;
use driftlab_math::motion::integrate::State;
use glam::DVec2;

use crate::ops::integration::{Forces, Launch, Path};
use crate::subjects::math::integration::{body, state};

/// Where along a period the error is read. It divides every count of steps.
const CHECKPOINTS: usize = 32;

/// A long run keeps its worst energy error for at most this many stretches.
const MOST_STRETCHES: usize = 300;

pub(super) type Method<'a> = &'a dyn Fn(Launch) -> Option<Path>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum System {
    /// `x'' = -omega² x`. It starts at rest, stretched by 1.
    Spring { omega: f64 },
    /// `x'' = -x / |x|³` from the periapsis, with a semi-major axis of 1.
    Orbit { eccentricity: f64 },
    /// `x'' = cos t - x - x'`, which `sin t` solves. The others cannot show a mistake with the time or the velocity.
    Driven,
}

/// Errors of the energy, as shares of its size at the start.
pub(super) struct EnergyErrors {
    /// The largest in each run of `stretch` periods.
    pub worst: Vec<f64>,
    pub stretch: usize,
    /// The largest in the first period.
    pub first_period: f64,
    /// At the end, with its sign.
    pub last: f64,
}

impl System {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Spring { .. } => "spring",
            Self::Orbit { .. } => "orbit",
            Self::Driven => "driven",
        }
    }

    pub(super) fn title(self) -> String {
        format!("Error along one period of the {}", self.name())
    }

    pub(super) fn start(self) -> State<DVec2> {
        match self {
            Self::Spring { .. } => State::new(DVec2::X, DVec2::ZERO),
            Self::Orbit { eccentricity: e } => {
                State::new(DVec2::X * (1.0 - e), DVec2::Y * ((1.0 + e) / (1.0 - e)).sqrt())
            }
            Self::Driven => State::new(DVec2::ZERO, DVec2::X),
        }
    }

    pub(super) fn exact(self, time: f64) -> DVec2 {
        match self {
            Self::Spring { omega } => DVec2::X * libm::cos(omega * time),
            Self::Orbit { eccentricity: e } => {
                // Newton's method on Kepler's equation converges from π for every ellipse. For this starting value, see
                // Stumpf and Kormos, Celestial Mechanics and Dynamical Astronomy 74, 95 (1999).
                let anomaly = (0..10).fold(PI, |anomaly, _| {
                    let (sin, cos) = libm::sincos(anomaly);
                    anomaly - (anomaly - e * sin - time) / (1.0 - e * cos)
                });
                let (sin, cos) = libm::sincos(anomaly);
                DVec2::new(cos - e, (1.0 - e * e).sqrt() * sin)
            }
            Self::Driven => DVec2::X * libm::sin(time),
        }
    }

    /// Returns the exact positions at even times, up to the end of one period.
    pub(super) fn checkpoints(self) -> [DVec2; CHECKPOINTS] {
        std::array::from_fn(|i| self.exact(self.period() * (i + 1) as f64 / CHECKPOINTS as f64))
    }

    /// Returns how many times more steps than a spring it takes for a method of `order` to show that order. An orbit
    /// must resolve its periapsis, and turns an error of the energy into a growing one of the phase.
    pub(super) fn refinement(self, order: f64) -> usize {
        let Self::Orbit { eccentricity: e } = self else { return 1 };
        let power = if order == 1.0 { 3.5 } else { 1.5 };
        libm::pow(1.0 - e, -power).ceil() as usize
    }

    /// Returns the infinite path by `step`, at `steps` to a period, from the start on.
    pub(super) fn path(self, step: Method, steps: usize) -> impl Iterator<Item = State<DVec2>> + use<> {
        let path = step((self.forces(), body(self.start()), self.period() / steps as f64));
        std::iter::once(self.start()).chain(path.expect("a textbook method declines nothing").map(state))
    }

    pub(super) fn energy_errors(self, step: Method, steps: usize, periods: usize) -> EnergyErrors {
        let (start, mut last) = (self.energy(self.start()), f64::NAN);
        let mut errors = self.path(step, steps).skip(1).map(|state| {
            last = (self.energy(state) - start) / start.abs();
            last.abs()
        });
        let each: Vec<_> = (0..periods).map(|_| stats::max(errors.by_ref().take(steps))).collect();
        let stretch = periods.div_ceil(MOST_STRETCHES);
        let worst = each.chunks(stretch).map(|run| stats::max(run.iter().copied())).collect();
        drop(errors);
        EnergyErrors { worst, stretch, first_period: each[0], last }
    }

    pub(super) fn period(self) -> f64 {
        if let Self::Spring { omega } = self { TAU / omega } else { TAU }
    }

    pub(super) fn forces(self) -> Forces {
        let none = Forces::default();
        match self {
            Self::Spring { omega } => Forces { stiffness: omega * omega, ..none },
            Self::Orbit { .. } => Forces { pull: 1.0, ..none },
            Self::Driven => Forces { push: [1.0, 0.0], frequency: 1.0, stiffness: 1.0, drag: 1.0, ..none },
        }
    }

    pub(super) fn energy(self, State { position: x, velocity: v }: State<DVec2>) -> f64 {
        let potential = match self {
            Self::Spring { omega } => omega * omega * x.length_squared() / 2.0,
            Self::Orbit { .. } => -1.0 / x.length(),
            Self::Driven => x.length_squared() / 2.0,
        };
        potential + v.length_squared() / 2.0
    }
}
