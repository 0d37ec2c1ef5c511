//! Words for a place, a time, and a change of layout.

use std::fmt;

use crate::diff::{Axis, Drift, Excerpt, How, LoneRow, Moment, Obstacle, Place, Reshape, Spot};
use crate::record::{brief, exact, key_suffix};

/// As in `[12].x`, `body=shell, [12]` or `line 3`. It is empty for a scalar.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => Ok(()),
            Self::Cell { id: Some(id), path } => write!(f, "{id}, {path}"),
            Self::Cell { id: None, path } => f.write_str(path),
            Self::Line { number, is_old: true, .. } => write!(f, "line {number} of the baseline"),
            Self::Line { number, excerpt: None, .. } => write!(f, "line {number}"),
            Self::Line { number, excerpt: Some(excerpt), .. } => {
                let Excerpt { column, words, is_cut } = &**excerpt;
                let [before, after] = is_cut.map(|is_cut| if is_cut { "..." } else { "" });
                write!(f, "line {number}, column {column} ({before}{words:?}{after})")
            }
            Self::Start => f.write_str("its start"),
            Self::End => f.write_str("its end"),
        }
    }
}

/// The name alone, without the table around it and without its unit.
impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.rsplit('.').next().unwrap_or(&self.name);
        f.write_str(name.strip_suffix(&key_suffix(&self.unit)).unwrap_or(name))
    }
}

/// As in `t = 1.25 s`, or `row 12` if there is no axis.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&positions(self.axis.as_ref(), &time(self.position)))
    }
}

/// Puts the name and the unit of an axis around some of its values.
pub(super) fn positions(axis: Option<&Axis>, values: &str) -> String {
    match axis {
        Some(axis) => format!("{axis} = {values} {}", axis.unit).trim_end().into(),
        None => format!("row{} {values}", if values.contains(' ') { "s" } else { "" }),
    }
}

pub(super) fn time(time: f64) -> String {
    brief(time, if time.abs() < 1e5 { 6 } else { 15 })
}

/// Returns when a spot lies, as in `t = 1.25 s`, or else where.
pub(super) fn when(drift: &Drift, spot: &Spot) -> String {
    drift.moment(spot).map_or_else(|| spot.at.to_string(), |moment| moment.to_string())
}

/// Returns when and where a spot lies, as in `t = 1.25 s ([2].x)`.
pub(super) fn locate(drift: &Drift, spot: &Spot) -> String {
    drift.moment(spot).map_or_else(|| spot.at.to_string(), |moment| format!("{moment} ({})", spot.at))
}

pub(super) fn removed_or_added(is_old: bool) -> &'static str {
    if is_old { "was removed" } else { "was added" }
}

impl fmt::Display for Reshape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = |word: &str| self.at.as_ref().map(|moment| format!(" {word} {moment}")).unwrap_or_default();
        let shape = |lengths: &[usize]| lengths.iter().map(usize::to_string).collect::<Vec<_>>().join(" x ");
        match &self.how {
            How::Length { old, new } => write!(f, "length {old} -> {new}"),
            How::Lines { old, new } => write!(f, "{old} -> {new} lines"),
            How::Shape { old, new } => write!(f, "shape {} -> {}", shape(old), shape(new)),
            How::Value { column, place: Place::Whole, is_old } => write!(f, "{column} {}", removed_or_added(*is_old)),
            How::Value { place, is_old, .. } => write!(f, "{place}{} {}", when("at"), removed_or_added(*is_old)),
            How::Row(LoneRow { column, id, is_old, is_body, .. }) => {
                match id {
                    Some(id) if *is_body => write!(f, "the row with {id}"),
                    Some(id) => write!(f, "the value of {column} for {id}"),
                    None => write!(f, "the row of {column}"),
                }?;
                write!(f, "{} {}", when("at"), removed_or_added(*is_old))
            }
            How::Hole { series, is_old } => {
                write!(f, "a value of {series}{} {}", when("after"), removed_or_added(*is_old))
            }
            How::TimesMoved { series } => write!(f, "the times of {series} moved"),
            How::End { series, axis, is_start, old, new } => {
                let verb = if *is_start { "starts" } else { "ends" };
                write!(f, "{series} {verb} at {axis} = {} -> {}", exact(*old), exact(*new))
            }
            How::Unaligned { axis, obstacle: Obstacle::Disorder } => {
                write!(f, "its axis {axis} changed, and an axis must be finite numbers that never decrease")
            }
            How::Unaligned { axis, obstacle: Obstacle::Repeats } => write!(
                f,
                "its axis {axis} changed, and most of its times have several rows; if those are several bodies, name \
                 their ids with the rule `by`"
            ),
        }
    }
}
