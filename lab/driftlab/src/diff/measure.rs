//! How far apart two items are, and what share of the tolerance that takes.

use crate::record::{Item, Shape, Tolerance, share};

/// Beyond this, not every integer is an `f64`. Such an integer is more likely a hash than a quantity.
const LARGEST_SAFE_INTEGER: u128 = 1 << 53;

/// Values that are this many periods apart have too few digits left to tell an angle, so they are not wrapped.
const MOST_PERIODS: f64 = 1e9;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    /// Its `of_peak` is already part of `abs`.
    pub(super) tolerance: Tolerance,
    pub(super) period: Option<f64>,
    /// Set only for a column of vectors.
    pub(super) shape: Option<Shape>,
    /// The tolerance of two integers, where one applies: the part of `tolerance` that someone asked for.
    pub(super) asked_for: Option<Tolerance>,
    /// Whether the column's own key declares a tolerance. Only that loosens every integer.
    pub(super) is_own: bool,
    /// Whether the column holds a float on either side. If not, its numbers are counts.
    pub has_fraction: bool,
    /// Whether 0 differs from -0.
    pub(super) is_exact: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    /// Infinite between values that have no distance, such as two texts, or a number and NaN.
    pub distance: f64,
    /// The share of the tolerance. Over 1 is drift. Never NaN.
    pub used: f64,
}

impl Gap {
    pub(super) const NONE: Self = Self { distance: 0.0, used: 0.0 };
    pub(super) const TOTAL: Self = Self { distance: f64::INFINITY, used: f64::INFINITY };

    fn unless(equal: bool) -> Self {
        if equal { Self::NONE } else { Self::TOTAL }
    }
}

impl Measure {
    /// Compares plain numbers, with no rule but this tolerance.
    pub(super) fn plain(tolerance: Tolerance) -> Self {
        Self {
            tolerance,
            period: None,
            shape: None,
            asked_for: None,
            is_own: false,
            has_fraction: false,
            is_exact: false,
        }
    }

    /// Turns `of_peak` into `abs`.
    pub(super) fn at_peak(self, peak: impl FnOnce() -> f64) -> Self {
        let Some(peak) = self.tolerance.of_peak.map(|_| peak()) else { return self };
        let asked_for = self.asked_for.map(|tolerance| tolerance.at_peak(|| peak));
        Self { tolerance: self.tolerance.at_peak(|| peak), asked_for, ..self }
    }

    #[inline]
    pub(super) fn gap(&self, old: Item, new: Item) -> Gap {
        match (old, new) {
            (Item::Number(old), Item::Number(new)) => self.between_numbers(old, new),
            _ if old.is_integer() && new.is_integer() => self.between_integers(old, new),
            _ if self.shape.is_some() && !old.is_scalar() => {
                let (mut a, mut b) = (Vec::new(), Vec::new());
                if !(components(old, &mut a) && components(new, &mut b)) {
                    return Gap::TOTAL;
                }
                let gap = self.between(&a, &b);
                let are_counts = gap.distance > 0.0
                    && parts(old).chain(parts(new)).all(Item::is_integer)
                    && !(self.asked_for.is_some() && (self.is_own || self.has_fraction));
                if are_counts { Gap { used: f64::INFINITY, ..gap } } else { gap }
            }
            // What is inside them is compared as columns of its own.
            (Item::List(_), Item::List(_)) | (Item::Object(_), Item::Object(_)) => Gap::NONE,
            _ => match old.as_f64().zip(new.as_f64()) {
                Some((old, new)) => self.between_numbers(old, new),
                None => Gap::unless(old == new),
            },
        }
    }

    /// Returns the distance that the tolerance allows from a value of this [`size`](Self::size).
    pub(crate) fn allowance(&self, size: f64) -> f64 {
        self.tolerance.allowance(size)
    }

    /// Returns whether the tolerance applies to these two values.
    pub(super) fn applies_to(&self, old: Item, new: Item) -> bool {
        if old.is_integer() && new.is_integer() {
            let may_be_floats = self.has_fraction && !is_huge(old) && !is_huge(new);
            return self.asked_for.is_some() && (self.is_own || may_be_floats);
        }
        let is_quantity = |item: Item| item.as_f64().is_some() || (self.shape.is_some() && !item.is_scalar());
        (is_quantity(old) && is_quantity(new)) || (self.shape.is_some() && (old == Item::Null) != (new == Item::Null))
    }

    #[inline]
    pub(super) fn between_numbers(&self, old: f64, new: f64) -> Gap {
        if self.is_exact && old == new && old.to_bits() != new.to_bits() {
            return Gap { distance: 0.0, used: f64::INFINITY };
        }
        let new = self.nearest_turn(new, old);
        let used = self.tolerance.used(old, new);
        let distance = (new - old).abs();
        Gap { distance: if distance.is_nan() { used } else { distance }, used }
    }

    fn between_integers(&self, old: Item, new: Item) -> Gap {
        let (Some(x), Some(step)) = (old.as_f64(), new.minus(old)) else { return Gap::unless(old == new) };
        let distance = self.nearest_turn(step, 0.0).abs();
        if distance == 0.0 {
            return Gap::NONE;
        }
        let is_huge = is_huge(old) || is_huge(new);
        match (self.asked_for.filter(|_| self.applies_to(old, new)), is_huge) {
            (Some(tolerance), true) => Gap { distance, used: share(distance, tolerance.allowance(x)) },
            (Some(tolerance), false) => Self { tolerance, ..*self }.between_numbers(x, x + step),
            (None, true) => Gap::TOTAL,
            (None, false) => Gap { distance, used: f64::INFINITY },
        }
    }

    /// Returns the gap between two vectors. A plain number is a vector of one.
    pub(super) fn between(&self, old: &[f64], new: &[f64]) -> Gap {
        if let ([old], [new]) = (old, new) {
            return self.between_numbers(*old, *new);
        }
        let pairs = || old.iter().copied().zip(new.iter().copied());
        if old.len() != new.len() || pairs().any(|(a, b)| self.between_numbers(a, b).distance == f64::INFINITY) {
            return Gap::TOTAL;
        }
        if self.shape == Some(Shape::Rotation)
            && let Some(angle) = angle_between(old, new)
        {
            // A quaternion that is no longer of its length scales what it rotates.
            let distance = angle.max((length(old.iter().copied()) - length(new.iter().copied())).abs());
            return Gap { distance, used: share(distance, self.tolerance.allowance(1.0)) };
        }
        let finite = || pairs().filter(|(a, _)| a.is_finite());
        let distance = length(finite().map(|(a, b)| self.nearest_turn(b, a) - a));
        let by_ulps = finite().map(|(a, b)| self.tolerance.ulps_used(a, b)).fold(0.0, f64::max);
        let size = length(finite().map(|(a, _)| a)).min(f64::MAX);
        let used = share(distance, self.tolerance.allowance(size));
        Gap { distance, used: used.min(by_ulps) }
    }

    /// Returns `x`, moved by whole periods to lie as near to `other` as it can.
    #[inline]
    pub(crate) fn nearest_turn(&self, x: f64, other: f64) -> f64 {
        match self.period {
            Some(period) if (x - other).abs() / period < MOST_PERIODS => x - ((x - other) / period).round() * period,
            _ => x,
        }
    }

    /// Returns the magnitude that `rel` and `of_peak` are a share of. For a rotation that is one radian.
    pub(crate) fn size(&self, item: Item) -> Option<f64> {
        let mut vector = Vec::new();
        let size = match self.shape {
            Some(Shape::Rotation) if !item.is_scalar() => 1.0,
            Some(_) if components(item, &mut vector) => length(vector.into_iter()),
            _ => item.as_f64()?.abs(),
        };
        size.is_finite().then_some(size)
    }

    /// Works like [`size`](Self::size), for an item that can be the peak of a series. A hash cannot. Neither can the
    /// largest float, which programs write for "none".
    pub(super) fn magnitude(&self, item: Item) -> Option<f64> {
        let is_largest = |x: f64| [f32::MAX.into(), f64::MAX].iter().any(|most| (x.abs() / most - 1.0).abs() < 1e-4);
        let mut vector = Vec::new();
        let is_no_quantity = match item.as_f64() {
            Some(x) => is_largest(x) || (is_huge(item) && !self.is_own),
            None => components(item, &mut vector) && vector.into_iter().any(is_largest),
        };
        self.size(item).filter(|_| !is_no_quantity)
    }
}

pub(super) fn is_huge(item: Item) -> bool {
    match item {
        Item::Integer(n) => n.unsigned_abs() > LARGEST_SAFE_INTEGER,
        other => matches!(other, Item::BigInteger(_)),
    }
}

/// Returns the items of a list, or the values of an object.
pub(super) fn parts(item: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    let fields = item.as_object().into_iter().flat_map(|object| object.entries()).map(|(_, part)| part);
    item.as_list().into_iter().flat_map(|list| list.iter()).chain(fields)
}

/// Sets `vector` to the numbers of a list, or of an object with the keys `x`, `y`, `z` and `w` or the first of them.
pub(super) fn components(item: Item, vector: &mut Vec<f64>) -> bool {
    vector.clear();
    let expected = match item {
        Item::List(list) => {
            vector.extend(list.iter().map_while(Item::as_f64));
            list.len
        }
        Item::Object(object) => {
            vector.extend(["x", "y", "z", "w"].into_iter().map_while(|key| object.get(key)?.as_f64()));
            object.entries().count()
        }
        _ => return false,
    };
    expected > 0 && vector.len() == expected
}

/// Returns the length of a vector. It neither overflows nor underflows on the way.
pub(super) fn length(components: impl Iterator<Item = f64>) -> f64 {
    components.fold(0.0, libm::hypot)
}

/// Returns the angle between two rotations, in radians, unless one of the two is no quaternion or has no direction.
///
/// Between unit vectors, `2 atan2(|a - b|, |a + b|)` stays accurate at small angles, where `acos` loses half of its digits.
fn angle_between(a: &[f64], b: &[f64]) -> Option<f64> {
    let unit = |q: &[f64]| {
        let size = Some(length(q.iter().copied())).filter(|size| size.is_normal())?;
        Some(<[f64; 4]>::try_from(q).ok()?.map(|x| x / size))
    };
    let (a, b) = (unit(a)?, unit(b)?);
    let [minus, plus] = [-1.0, 1.0].map(|sign| length((0..4).map(|i| a[i] + sign * b[i])));
    Some(4.0 * libm::atan2(minus.min(plus), minus.max(plus)))
}
