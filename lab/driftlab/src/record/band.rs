//! The measured noise of a snapshot's values.

use indexmap::IndexMap;

/// What `calibrate` measured. A run's own record has none of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Calibration {
    /// How many runs with moved inputs it took, so that `accept` can measure in the same way.
    pub runs: usize,
    /// By the [`id`](super::Column::id) of the column.
    pub bands: IndexMap<String, Band>,
    /// The share of the anchored values that vary whose band is past the limit, and was not cut to it.
    pub wide_share: f64,
    /// Whether some band had to be cut to its limit, so that noise alone may be called drift.
    pub is_cut: bool,
    /// The bands of format 2, by the name of their series. Each served all the values of its series.
    pub shared_bands: IndexMap<String, SharedBand>,
    /// The file has bands, but its metrics were edited since, so that it is unknown which value each belongs to.
    pub is_stale: bool,
}

/// How far each value of a column may move by noise alone, before the limit is applied. In a text, each number counts.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Band {
    /// From runs with moved inputs. It is empty if none has a band.
    pub jitter: Vec<Width>,
    /// From the runs of other builds.
    pub builds: Vec<Width>,
}

/// The half-width of one value's band: a power of two, or nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Width {
    pub(super) exponent: Option<i16>,
    /// The limit does not apply, because the value is a residual or is anchored.
    pub is_exempt: bool,
}

/// A band of format 2: pairs of a position and the width from there on. A position is a value of the axis, or else the
/// index of a row.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SharedBand {
    pub jitter: Vec<(f64, f64)>,
    pub builds: Vec<(f64, f64)>,
}

impl Calibration {
    pub(crate) const MOST_RUNS: usize = 1_000_000;

    pub(crate) fn is_empty(&self) -> bool {
        self.bands.is_empty() && self.shared_bands.is_empty() && !self.is_stale
    }

    /// Returns whether some band has a part from other builds.
    pub(crate) fn has_builds(&self) -> bool {
        self.bands.values().any(|band| !band.builds.is_empty())
            || self.shared_bands.values().any(|band| !band.builds.is_empty())
    }
}

impl Band {
    pub(crate) fn widest(&self) -> f64 {
        self.jitter.iter().chain(&self.builds).map(|width| width.get()).fold(0.0, f64::max)
    }
}

impl SharedBand {
    pub(crate) fn widest(&self) -> f64 {
        self.jitter.iter().chain(&self.builds).map(|step| step.1).fold(0.0, f64::max)
    }
}

impl Width {
    pub(super) const EXPONENTS: std::ops::RangeInclusive<i32> = -1074..=1022;

    /// Returns the narrowest width that is at least `width`.
    pub(crate) fn at_least(width: f64, is_exempt: bool) -> Self {
        if width == 0.0 || width.is_nan() {
            return Self::default();
        }
        let (fraction, exponent) = libm::frexp(width.min(f64::MAX));
        let exponent = if fraction == 0.5 { exponent - 1 } else { exponent };
        Self { exponent: Some(exponent.min(*Self::EXPONENTS.end()) as i16), is_exempt }
    }

    pub(crate) fn get(self) -> f64 {
        self.exponent.map_or(0.0, |exponent| libm::ldexp(1.0, exponent.into()))
    }
}
