//! A metric's unit, and the rules by which it is compared with its snapshot.

use super::{Declared, Shape, Tolerance};

/// A metric's unit, and how far it may drift between commits.
///
/// Two numbers agree if `|new - old| <= abs + rel * |old| + of_peak * peak`, or if they are within a stated count of
/// ULPs. A scale that states none of these has `rel = 1e-9`, and compares integers exactly. Booleans, texts and hashes
/// always compare exactly.
///
/// ```
/// use driftlab::Scale;
/// const HEIGHT: Scale = Scale::new("m").rel(1e-9);
/// const ROUNDING_NOISE: Scale = Scale::new("rad").abs(1e-5);
/// const POSITION: Scale = Scale::new("m").abs(1e-4).as_point().over("t");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub(crate) Declared<&'static str>);

impl Scale {
    /// No unit, and the default tolerance: for ratios, counts, flags, texts and hashes.
    pub const PLAIN: Self = Self::new("");

    /// Creates a scale with this unit and the default tolerance. The unit is appended to the metric's key: `apex` in
    /// `m` is `apex_m`, and `speed` in `m/s` is `speed_m_per_s`.
    pub const fn new(unit: &'static str) -> Self {
        Self(Declared { unit, ..Declared::NOTHING })
    }

    /// Allows this much drift, in the metric's unit. Use it for values at or near zero, such as errors.
    #[must_use]
    pub const fn abs(self, amount: f64) -> Self {
        self.within(Tolerance { abs: Some(amount), ..self.tolerance() })
    }

    /// Allows drift by this fraction of the old value.
    #[must_use]
    pub const fn rel(self, fraction: f64) -> Self {
        self.within(Tolerance { rel: Some(fraction), ..self.tolerance() })
    }

    /// Allows drift by this fraction of the largest finite magnitude in the old series. Use it for a signal that
    /// crosses zero.
    #[must_use]
    pub const fn of_peak(self, fraction: f64) -> Self {
        self.within(Tolerance { of_peak: Some(fraction), ..self.tolerance() })
    }

    /// Allows drift by this many steps between neighbouring `f32`s.
    #[must_use]
    pub const fn ulps_f32(self, steps: u32) -> Self {
        self.within(Tolerance { ulps_f32: Some(steps), ..self.tolerance() })
    }

    /// Allows drift by this many steps between neighbouring `f64`s.
    #[must_use]
    pub const fn ulps_f64(self, steps: u32) -> Self {
        self.within(Tolerance { ulps_f64: Some(steps), ..self.tolerance() })
    }

    /// Treats values as equal if they differ by a whole number of periods. For angles in radians, pass `TAU`.
    #[must_use]
    pub const fn period(self, period: f64) -> Self {
        Self(Declared { period: Some(period), ..self.0 })
    }

    /// Treats each item as a vector, and compares by distance. `rel` is then a fraction of the vector's length.
    #[must_use]
    pub const fn as_point(self) -> Self {
        Self(Declared { shape: Some(Shape::Point), ..self.0 })
    }

    /// Treats each item as a quaternion, and compares by the angle between the two rotations, in radians.
    #[must_use]
    pub const fn as_rotation(self) -> Self {
        Self(Declared { shape: Some(Shape::Rotation), ..self.0 })
    }

    /// Uses the series called `axis` as the axis of this one, and of the others in the same rows. A drift is then
    /// reported with its time.
    #[must_use]
    pub const fn over(self, axis: &'static str) -> Self {
        Self(Declared { over: axis, ..self.0 })
    }

    /// Allows two runs to have different time steps along the [axis](Self::over). The samples of each are then compared
    /// with the curve through those of the other.
    #[must_use]
    pub const fn resample(self) -> Self {
        Self(Declared { resample: Some(true), ..self.0 })
    }

    /// Allows a value to occur this much earlier or later, in the unit of the [axis](Self::over).
    #[must_use]
    pub const fn shift(self, amount: f64) -> Self {
        Self(Declared { shift: Some(amount), ..self.0 })
    }

    /// Matches rows by the series called `ids` instead of by their order. With an axis, the rows of each id form a
    /// separate series.
    #[must_use]
    pub const fn by(self, ids: &'static str) -> Self {
        Self(Declared { by: ids, ..self.0 })
    }

    /// Neither stores nor compares the metric. Gates can still check it.
    #[must_use]
    pub const fn ignore(self) -> Self {
        Self(Declared { ignore: Some(true), ..self.0 })
    }

    /// Lets a measured noise band reach this share of a series' range, in place of 0.01. `f64::INFINITY` removes the
    /// limit.
    #[must_use]
    pub const fn noise_limit(self, share: f64) -> Self {
        Self(Declared { noise_limit: Some(share), ..self.0 })
    }

    const fn tolerance(self) -> Tolerance {
        match self.0.tolerance {
            Some(tolerance) => tolerance,
            None => Tolerance::EXACT,
        }
    }

    const fn within(self, tolerance: Tolerance) -> Self {
        Self(Declared { tolerance: Some(tolerance), ..self.0 })
    }
}
