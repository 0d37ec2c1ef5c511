//! The operations of [`integration`](crate::integration).

use crate::engine::Op;

/// A point of unit mass in the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body<F = f64> {
    /// Where it is.
    pub position: [F; 2],
    /// Its velocity at the same moment.
    pub velocity: [F; 2],
}

record!(Body { position: [f64; 2], velocity: [f64; 2] });

/// What acts on a [`Body`]. At the time `t`, the position `x` and the velocity `v`, its acceleration is
/// `push * cos(frequency * t) - stiffness * x - drag * v - pull * x / |x|³`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces<F = f64> {
    /// An acceleration that is the same everywhere. With a frequency of 0, it is gravity.
    pub push: [F; 2],
    /// How fast the push swings, in rad/s.
    pub frequency: F,
    /// The stiffness of a spring to the origin.
    pub stiffness: F,
    /// Linear drag, in 1/s.
    pub drag: F,
    /// The strength of an inverse-square pull to the origin.
    pub pull: F,
}

record!(Forces { push: [f64; 2], frequency: f64, stiffness: f64, drag: f64, pull: f64 });

impl Forces {
    /// Returns the acceleration at a time, a position and a velocity.
    pub fn acceleration(&self, time: f64, position: [f64; 2], velocity: [f64; 2]) -> [f64; 2] {
        let ([x, y], swing) = (position, libm::cos(self.frequency * time));
        let square = x * x + y * y;
        let pull = if self.pull == 0.0 { 0.0 } else { self.pull / (square * square.sqrt()) };
        let along = |i: usize| {
            self.push[i] * swing - self.stiffness * position[i] - self.drag * velocity[i] - pull * position[i]
        };
        [along(0), along(1)]
    }
}

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str = "The time starts at 0. At the time t, the position x and the velocity v, the \
    acceleration is push*cos(frequency*t) - stiffness*x - drag*v - pull*x/|x|^3.";

declare! {
    chapter "integration";
    operations {
        /// Takes fixed steps from the start, and gives the body after each of them. The start is not in the list.
        INTEGRATE = integrate(forces: Forces, start: Body, dt: f64, steps: u32) -> Vec<Body>,
            example "0 -8 0 0 0 0 0 10 1 0 0.5 2";
    }
    promises {
        /// The error at a fixed time falls at least as fast as the step to this power.
        ORDER = order: u32, assuming 1;
        /// The method is symplectic, so the energy of a spring or an orbit wobbles but does not drift.
        SYMPLECTIC = symplectic: bool, assuming false;
    }
}

/// The forces, the start and the step.
pub(crate) type Launch = (Forces, Body, f64);

/// The body after each step, without end.
pub(crate) type Path = Box<dyn Iterator<Item = Body>>;

// These are not part of the contract. Only the bundled subject has them, so that a fault can replace one.
pub(crate) const EXPLICIT: Op<Launch, Path> = Op::new("integration.explicit");
pub(crate) const SEMI_IMPLICIT: Op<Launch, Path> = Op::new("integration.semi_implicit");
pub(crate) const VERLET: Op<Launch, Path> = Op::new("integration.verlet");
pub(crate) const RK4: Op<Launch, Path> = Op::new("integration.rk4");
