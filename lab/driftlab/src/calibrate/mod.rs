//! Computes noise bands from records. This module does not run chapters, read files or print.

mod bands;
mod deviations;
mod survey;
mod widths;

pub(crate) use bands::{Findings, Measured, SeriesNoise};
pub(crate) use deviations::Deviations;
pub(crate) use survey::{Amounts, Singles, Survey};

#[cfg(test)]
mod tests;
