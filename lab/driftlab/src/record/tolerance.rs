//! How far apart two numbers may be.

use std::fmt;

use super::exact;

/// How far a value may be from the expected one: `abs + rel * |expected|`.
///
/// Made by [`percent`], [`relative`] or [`absolute`], and added up with `+`.
///
/// ```
/// use driftlab::{absolute, percent};
/// let loose_near_zero = percent(5.0) + absolute(1e-9);
/// assert_eq!(loose_near_zero.to_string(), "abs 1e-9 + rel 0.05");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub(crate) abs: f64,
    pub(crate) rel: f64,
    pub(crate) ulps_f32: u32,
    pub(crate) ulps_f64: u32,
}

/// Within `amount` of the expected value, in the metric's unit.
pub const fn absolute(amount: f64) -> Tolerance {
    Tolerance { abs: amount, rel: 0.0, ulps_f32: 0, ulps_f64: 0 }
}

/// Within `fraction` of the expected value's size.
pub const fn relative(fraction: f64) -> Tolerance {
    Tolerance { abs: 0.0, rel: fraction, ulps_f32: 0, ulps_f64: 0 }
}

/// Within `percent` hundredths of the expected value's size.
pub const fn percent(percent: f64) -> Tolerance {
    relative(percent / 100.0)
}

impl Tolerance {
    /// The drift tolerance of a metric that declares none.
    pub(crate) const DEFAULT: Self = relative(1e-9);

    /// An infinite or NaN tolerance would pass anything, and a negative one nothing.
    pub(crate) fn check(self) -> Result<(), String> {
        let sound = |x: f64| x.is_finite() && x >= 0.0;
        if sound(self.abs) && sound(self.rel) {
            return Ok(());
        }
        Err(format!("the tolerance ({self}) must be finite and not negative"))
    }

    /// The distance from `old` that `abs` and `rel` allow.
    pub(crate) fn allowance(self, old: f64) -> f64 {
        self.abs + self.rel * old.abs()
    }

    /// Whether `new` is the same as `old`, noise aside.
    pub(crate) fn agrees(self, old: f64, new: f64) -> bool {
        self.used(old, new) <= 1.0
    }

    /// The share of this tolerance that a move from `old` to `new` takes. Over 1 is drift. Never NaN.
    #[inline]
    pub(crate) fn used(self, old: f64, new: f64) -> f64 {
        if old == new || (old.is_nan() && new.is_nan()) {
            return 0.0;
        }
        if !old.is_finite() || !new.is_finite() {
            return f64::INFINITY;
        }
        let mut used = share((new - old).abs(), self.allowance(old));
        if self.ulps_f64 > 0 {
            let steps = rank(old, old.abs().to_bits()).abs_diff(rank(new, new.abs().to_bits()));
            used = used.min(share(steps as f64, self.ulps_f64.into()));
        }
        // Beyond the range of f32, and below it, distinct numbers would all be zero steps apart.
        let fits_f32 = |x: f64| (x as f32).is_finite() && (x == 0.0 || x as f32 != 0.0);
        if self.ulps_f32 > 0 && fits_f32(old) && fits_f32(new) {
            let rank_f32 = |x: f64| rank(x, (x as f32).abs().to_bits().into());
            used = used.min(share(rank_f32(old).abs_diff(rank_f32(new)) as f64, self.ulps_f32.into()));
        }
        used
    }
}

/// `part / whole`, over 1 exactly when `part > whole`, and infinite where the part has overflowed.
fn share(part: f64, whole: f64) -> f64 {
    match part {
        f64::INFINITY => f64::INFINITY,
        _ if part > whole => (part / whole).max(1f64.next_up()),
        _ => part / whole,
    }
}

/// A float's place in the order of all floats, with both zeros at 0.
fn rank(sign: f64, magnitude_bits: u64) -> i128 {
    if sign < 0.0 { -i128::from(magnitude_bits) } else { magnitude_bits.into() }
}

impl std::ops::Add for Tolerance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { abs: self.abs + other.abs, rel: self.rel + other.rel, ..self }
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = [("abs", self.abs), ("rel", self.rel)].into_iter().filter(|(_, x)| *x != 0.0);
        let sum = sum.map(|(name, x)| format!("{name} {}", exact(x))).collect::<Vec<_>>().join(" + ");
        let ulps = [("f32", self.ulps_f32), ("f64", self.ulps_f64)].into_iter().filter(|(_, n)| *n != 0);
        let mut choices: Vec<_> = ulps.map(|(float, n)| format!("{n} {float} ULPs")).collect();
        if !sum.is_empty() {
            choices.insert(0, sum);
        }
        f.write_str(&if choices.is_empty() { "exact".to_owned() } else { choices.join(" or ") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_value_sets_the_scale_and_there_is_no_floor() {
        assert!(relative(0.5).agrees(2.0, 1.0));
        assert!(!relative(0.5).agrees(1.0, 2.0));
        assert!(!Tolerance::DEFAULT.agrees(0.0, 5e-324));
        assert!(absolute(0.0).agrees(0.0, -0.0));
    }

    #[test]
    fn non_finite_numbers_agree_only_with_themselves() {
        let all = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX];
        let loose = Tolerance { abs: f64::MAX, rel: 10.0, ulps_f32: 9, ulps_f64: 9 };
        for (i, old) in all.into_iter().enumerate() {
            for (j, new) in all.into_iter().enumerate() {
                assert_eq!(loose.agrees(old, new), i == j, "{old} {new}");
            }
        }
        assert!(!relative(1.5).agrees(f64::MAX, f64::MIN));
    }

    #[test]
    fn ulps_are_counted_in_the_stated_precision_and_across_zero() {
        let two_f64 = Tolerance { ulps_f64: 2, ..absolute(0.0) };
        assert!(two_f64.agrees(1.0, 1.0 + 2.0 * f64::EPSILON));
        assert!(!two_f64.agrees(1.0, 1.0 + 3.0 * f64::EPSILON));
        assert!(two_f64.agrees(-5e-324, 5e-324));
        let one_f32 = Tolerance { ulps_f32: 1, ..absolute(0.0) };
        assert!(one_f32.agrees(1.0, 1.0 + f64::from(f32::EPSILON)));
        assert!(!one_f32.agrees(1.0, 1.0 + 2.0 * f64::from(f32::EPSILON)));
        assert!(!one_f32.agrees(1e50, 1e60));
        assert!(!one_f32.agrees(1e-50, 1e-60));
    }
}
