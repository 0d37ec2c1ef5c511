//! What a comparison takes besides the baseline's own rules.

use crate::record::Tolerance;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// These replace the parts of the default tolerance, for the numbers that declare none.
    pub abs: Option<f64>,
    pub rel: Option<f64>,
    /// `abs` and `rel` replace the declared tolerances and the noise bands too.
    pub overrides: bool,
    /// Every value must be the same, and 0 differs from -0. Only the rules that line up or ignore values apply.
    pub exact: bool,
    /// The old side is a run's output, which has no noise bands to compare.
    pub old_is_a_run: bool,
    /// The new side is a run with moved inputs, whose distance from the old side is being measured.
    pub measures_noise: bool,
}

impl Options {
    /// Finds every number that moved, whatever its tolerance and its band.
    pub(crate) const ANY_MOVEMENT: Self =
        Self { abs: None, rel: Some(0.0), overrides: true, exact: false, old_is_a_run: false, measures_noise: false };

    /// Returns the tolerance of a number.
    pub(crate) fn tolerance(&self, declared: Option<Tolerance>) -> Tolerance {
        let default = Tolerance { abs: self.abs, rel: self.rel.or(Tolerance::DEFAULT.rel), ..Tolerance::EXACT };
        if self.exact { Tolerance::EXACT } else { declared.filter(|_| !self.overrides).unwrap_or(default) }
    }

    /// Returns the part of that tolerance that someone asked for. The built-in default never loosens an integer.
    pub(super) fn asked_for(&self, declared: Option<Tolerance>) -> Option<Tolerance> {
        let given = self.abs.or(self.rel).map(|_| Tolerance { abs: self.abs, rel: self.rel, ..Tolerance::EXACT });
        declared.filter(|_| !self.overrides).or(given).filter(|_| !self.exact)
    }

    pub(super) fn applies_bands(&self) -> bool {
        !(self.overrides || self.exact || self.measures_noise)
    }
}
