//! The arguments and results of the operations.

use driftlab::protocol::{WordReader, WordWriter};

use crate::engine::{Matrix, Numbers, Value};

/// The points `origin + t * direction`, for t from 0 up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray<F = f64> {
    /// Where it starts.
    pub origin: [F; 3],
    /// Not zero, and seldom of unit length.
    pub direction: [F; 3],
}

record!(Ray { origin: [f64; 3], direction: [f64; 3] });

/// A sphere whose centre is at `centre + t * motion`, for t from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep<F = f64> {
    /// Where its centre starts.
    pub centre: [F; 3],
    /// Above zero.
    pub radius: F,
    /// It may be zero.
    pub motion: [F; 3],
}

record!(Sweep { centre: [f64; 3], radius: f64, motion: [f64; 3] });

/// An endless plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane<F = f64> {
    /// A point on it.
    pub point: [F; 3],
    /// Of unit length.
    pub normal: [F; 3],
}

record!(Plane { point: [f64; 3], normal: [f64; 3] });

/// A sphere at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere<F = f64> {
    /// Its centre.
    pub centre: [F; 3],
    /// Above zero, unless the subject promises to take [empty](super::EMPTY_SHAPES) or
    /// [degenerate](super::DEGENERATE_INPUT) shapes.
    pub radius: F,
}

record!(Sphere { centre: [f64; 3], radius: f64 });

/// A box whose edges follow the axes. It may be flat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb<F = f64> {
    /// Its lowest corner.
    pub min: [F; 3],
    /// Its highest corner.
    pub max: [F; 3],
}

record!(Aabb { min: [f64; 3], max: [f64; 3] });

/// A box that is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrientedBox<F = f64> {
    /// Its centre.
    pub centre: [F; 3],
    /// Half of its size along each of its axes. Any of them may be zero.
    pub half: [F; 3],
    /// Its three unit axes, which are the columns of a rotation.
    pub axes: [[F; 3]; 3],
}

record!(OrientedBox { centre: [f64; 3], half: [f64; 3], axes: Matrix<3> });

/// The ends of a line segment, which may coincide.
pub type Segment = [[f64; 3]; 2];

/// The corners of a triangle with two sides. They may coincide or lie on a line.
pub type Triangle = [[f64; 3]; 3];

/// The first contact of a [`Ray`] or a [`Sweep`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit<F = f64, const N: usize = 3> {
    /// In multiples of the direction or the motion.
    pub t: F,
    /// The surface's unit normal, on the side that the ray or the sphere came from. Without one, only `t` is gated.
    pub normal: Option<[F; N]>,
}

impl<const N: usize> Value for Hit<f64, N> {
    type Single = Hit<f32, N>;

    fn narrow(self) -> Hit<f32, N> {
        Hit { t: self.t.narrow(), normal: self.normal.narrow() }
    }

    fn widen(hit: Hit<f32, N>) -> Self {
        Self { t: hit.t.into(), normal: Value::widen(hit.normal) }
    }

    fn write(self, words: &mut WordWriter) {
        self.t.write(words);
        if let Some(normal) = self.normal {
            normal.write(words);
        }
    }

    fn read(words: &mut WordReader) -> Result<Self, String> {
        let t = words.number()?;
        let normal = if words.remaining() == 0 { None } else { Some(Value::read(words)?) };
        Ok(Self { t, normal })
    }

    fn shape() -> String {
        format!("t, then the unit normal ({N} numbers) if the library gives one")
    }
}

/// A hit ends its result, so a missing normal needs no mark.
impl<const N: usize> Numbers for Hit<f64, N> {
    fn put(self, numbers: &mut Vec<f64>) {
        numbers.push(self.t);
        numbers.extend(self.normal.into_iter().flatten());
    }

    fn take(numbers: &mut &[f64]) -> Self {
        Self { t: f64::take(numbers), normal: (!numbers.is_empty()).then(|| Numbers::take(numbers)) }
    }
}

/// The first contact of a ray or a segment in 2D.
pub type Hit2d<F = f64> = Hit<F, 2>;

/// The points `origin + t * direction` in 2D, for t from 0 up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray2d<F = f64> {
    /// Where it starts.
    pub origin: [F; 2],
    /// Seldom of unit length.
    pub direction: [F; 2],
}

record!(Ray2d { origin: [f64; 2], direction: [f64; 2] });

/// A circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle<F = f64> {
    /// Its centre.
    pub centre: [F; 2],
    /// Above zero.
    pub radius: F,
}

record!(Circle { centre: [f64; 2], radius: f64 });

/// A rectangle whose edges follow the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb2d<F = f64> {
    /// Its lowest corner.
    pub min: [F; 2],
    /// Its highest corner.
    pub max: [F; 2],
}

record!(Aabb2d { min: [f64; 2], max: [f64; 2] });

/// The start and the end of a line segment in 2D. As a query, its t runs from 0 at the start to 1 at the end.
pub type Segment2d = [[f64; 2]; 2];

/// The corners of a convex polygon, anticlockwise, unless the subject promises to take [any](super::ANY_POLYGON).
pub type Polygon = Vec<[f64; 2]>;
