//! Sums up how one series differs: where it first does, where it is worst, and where it moved most.

use super::place::{Axis, Moment, Place};
use super::reshape::Reshape;
use super::series::{Method, Sample, Series};
use super::text;
use crate::record::{Item, Shape, Value, brief};

/// How one series differs.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Drift {
    pub name: String,
    pub unit: String,
    /// The name of its axis, if it has one.
    pub axis: Option<String>,
    pub axis_unit: String,
    pub class: Class,
    /// As it is declared.
    pub tolerance: String,
    /// Its values are rotations, which have no peak to speak of.
    pub rotation: bool,
    /// The largest finite magnitude in the baseline.
    pub peak: f64,
    /// How many values were compared, and how many of them differ. Of a text, these count lines.
    pub compared: usize,
    pub differing: usize,
    /// The value that is farthest past its tolerance.
    #[cfg_attr(feature = "cli", serde(skip_serializing))]
    pub worst: Option<Spot>,
    /// These two are left out where they are the worst, since a record may have millions of scalars that differ.
    #[cfg_attr(feature = "cli", serde(skip_serializing))]
    first: Option<Box<Spot>>,
    #[cfg_attr(feature = "cli", serde(skip_serializing))]
    largest: Option<Box<Spot>>,
    /// The first change of length or of layout.
    pub reshape: Option<Box<Reshape>>,
    /// A tolerance that would cover the difference, if the error of interpolating could explain it.
    pub suggested_abs: Option<f64>,
}

/// What kind of value differs, in the order of reports. A changed count or hash never outranks a number that moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub(crate) enum Class {
    Number,
    Layout,
    Count,
    Other,
    /// A text or a hash.
    Text,
}

/// One value that differs.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Spot {
    pub at: Place,
    /// The value of the axis here.
    pub time: Option<f64>,
    /// The time, or else the index of the row.
    pub position: f64,
    pub old: Value,
    pub new: Value,
    /// How far it moved, where that is a finite number.
    pub distance: Option<f64>,
    /// How many times the tolerance or the noise band that is, where that is a finite number.
    pub times: Option<f64>,
    /// Whether `times` is a multiple of the noise band.
    pub by_noise: bool,
    /// Whether the two values compare exactly, so that no tolerance applies.
    pub exact: bool,
    /// Whether they are points or rotations, which have a distance but no sign.
    pub vector: bool,
}

/// The result of comparing a series.
pub(super) struct Tally {
    pub drift: Option<Drift>,
    /// The value that came nearest to its tolerance, if any moved and none differs.
    pub noise: Option<Spot>,
    pub compared: usize,
}

impl Tally {
    pub(super) fn of(series: &Series) -> Self {
        let [mut first, mut worst, mut largest, mut nearest]: [Option<Sample>; 4] = [None; 4];
        let (mut differing, mut last_line, mut most_used, mut interpolation_explains) = (0, None, 0.0, true);
        let mut containers = 0;
        let mut walked = series.walk_notable(|sample| {
            if !sample.differs() {
                containers += usize::from(!sample.old.is_scalar() && series.measure.shape.is_none());
                if sample.gap.used > most_used {
                    (most_used, nearest) = (sample.gap.used, Some(*sample));
                }
                return;
            }
            let line = (sample.cell, sample.at_new);
            differing += usize::from(series.method != Method::Text || last_line.replace(line) != Some(line));
            interpolation_explains &= sample.gap.distance * (1.0 - 1.0 / sample.gap.used) <= 4.0 * sample.curve_error;
            if first.is_none_or(|first| series.position(sample) < series.position(&first)) {
                first = Some(*sample);
            }
            let rank = |s: &Sample, size: f64| (std::cmp::Reverse(class(series, s)), size);
            if worst.is_none_or(|worst| rank(sample, sample.gap.used) > rank(&worst, worst.gap.used)) {
                worst = Some(*sample);
            }
            if sample.gap.distance.is_finite() && largest.is_none_or(|most| sample.gap.distance > most.gap.distance) {
                largest = Some(*sample);
            }
        });
        walked.compared -= containers;
        let spot = |sample: Option<Sample>| sample.map(|sample| Spot::new(series, &sample));
        if differing == 0 && walked.reshaped.is_none() {
            return Self { drift: None, noise: spot(nearest), compared: walked.compared };
        }
        let suggested_abs = largest.filter(|_| interpolation_explains).map(|most| brief(2.5 * most.gap.distance, 1));
        let worst_spot = spot(worst);
        let unless_worst = |sample| spot(sample).filter(|spot| Some(spot) != worst_spot.as_ref()).map(Box::new);
        let drift = Drift {
            name: series.name.clone(),
            unit: series.unit.into(),
            axis: series.axis_name().map(String::from),
            axis_unit: series.axis_unit.into(),
            class: worst.map_or(Class::Layout, |worst| class(series, &worst)),
            tolerance: series.tolerance.to_string(),
            peak: series.peak(),
            compared: walked.compared,
            differing,
            rotation: series.measure.shape == Some(Shape::Rotation),
            first: unless_worst(first),
            largest: unless_worst(largest),
            worst: worst_spot,
            reshape: walked.reshaped.map(Box::new),
            suggested_abs: suggested_abs.and_then(|abs| abs.parse().ok()).filter(|abs: &f64| abs.is_finite()),
        };
        Self { drift: Some(drift), noise: None, compared: walked.compared }
    }
}

pub(super) fn class(series: &Series, sample: &Sample) -> Class {
    match (sample.old, sample.new) {
        _ if series.method == Method::Ends => Class::Layout,
        (Item::Text(_), Item::Text(_)) => Class::Text,
        (Item::Number(_), _) | (_, Item::Number(_)) => Class::Number,
        (old, new) if old.is_integer() && new.is_integer() && !series.measure.has_fraction && is_hash(sample) => {
            Class::Text
        }
        (old, new) if old.is_integer() && new.is_integer() => {
            // A whole float, as JavaScript prints it, stands among fractions.
            if series.measure.has_fraction && series.measure.applies_to(old, new) {
                Class::Number
            } else {
                Class::Count
            }
        }
        _ if series.measure.shape.is_some() => Class::Number,
        _ => Class::Other,
    }
}

/// Two large integers that have no tolerance and are nothing alike are checksums.
fn is_hash(sample: &Sample) -> bool {
    let size = [sample.old, sample.new].map(|item| item.as_f64().map_or(f64::MAX, f64::abs));
    sample.gap.used == f64::INFINITY && looks_like_hash(size[0].max(size[1]), sample.gap.distance)
}

/// Returns whether an integer of this size that moves this far is more likely a checksum than a count.
pub(crate) fn looks_like_hash(size: f64, distance: f64) -> bool {
    const SMALLEST: f64 = (1 << 24) as f64;
    size > SMALLEST && distance > size / 10.0
}

impl Spot {
    pub(super) fn new(series: &Series, sample: &Sample) -> Self {
        let side = series.side(sample);
        let at = match series.method {
            Method::Text if side.depth() == 1 => Place::Line {
                number: sample.cell + 1,
                is_old: !sample.at_new,
                excerpt: text::excerpt(series, sample).map(Box::new),
            },
            Method::Ends if side.cells().next() == Some(sample.cell) => Place::Start,
            Method::Ends => Place::End,
            _ => side.place(sample.cell),
        };
        let shown = |item: Item| if item.is_short() { item.to_value() } else { Value::Text(item.to_string()) };
        Self {
            at,
            time: side.time(sample.cell).filter(|_| series.method != Method::Ends),
            position: series.position(sample),
            old: shown(sample.old),
            new: shown(sample.new),
            distance: Some(sample.gap.distance).filter(|distance| distance.is_finite()),
            times: Some(sample.gap.used).filter(|used| used.is_finite()),
            by_noise: sample.by_noise,
            exact: !sample.by_noise && !series.measure_at(sample.old_cell).applies_to(sample.old, sample.new),
            vector: series.measure.shape.is_some() || series.measure.period.is_some(),
        }
    }

    /// Returns the two values, unless one of them is a vector that was interpolated.
    pub(crate) fn values(&self) -> Option<(&Value, &Value)> {
        let is_missing = self.vector && self.distance.is_some() && [&self.old, &self.new].contains(&&Value::Null);
        (!is_missing).then_some((&self.old, &self.new))
    }
}

impl Drift {
    /// Returns how bad it is, for sorting: the lowest is the worst.
    pub(crate) fn rank(&self) -> (Class, f64) {
        (self.class, -self.worst.as_ref().and_then(|worst| worst.times).unwrap_or(f64::INFINITY))
    }

    pub(crate) fn first(&self) -> Option<&Spot> {
        self.first.as_deref().or(self.worst.as_ref())
    }

    /// Returns the value that moved most, of those that differ by a finite distance.
    pub(crate) fn largest(&self) -> Option<&Spot> {
        self.largest.as_deref().or(self.worst.as_ref()).filter(|spot| spot.distance.is_some())
    }

    /// Returns the largest change as a share of the peak, unless the worst has no size, as a NaN has none.
    pub(crate) fn share_of_peak(&self) -> Option<f64> {
        let distance = self.worst.as_ref()?.distance.and(self.largest()?.distance)?;
        Some(distance / self.peak).filter(|share| share.is_finite())
    }

    /// Returns when a spot lies, if it has a time.
    pub(crate) fn moment(&self, spot: &Spot) -> Option<Moment> {
        let axis = Axis { name: self.axis.clone()?, unit: self.axis_unit.clone() };
        Some(Moment { axis: Some(axis), position: spot.time? })
    }
}

/// Returns the series that left its tolerance first. Numbers come before counts and hashes, which notice any noise at
/// all.
pub(crate) fn first_to_differ<'a>(series: impl Iterator<Item = &'a Drift>) -> Option<(&'a Drift, &'a Spot)> {
    let order = |(drift, spot): &(&Drift, &Spot)| (drift.class, spot.time.is_none(), spot.position);
    let firsts = series.filter_map(|drift| Some((drift, drift.first()?)));
    firsts.min_by(|a, b| order(a).partial_cmp(&order(b)).expect("a position is never NaN"))
}

/// Returns the series with the largest change. Counts compete only if no other number moved.
pub(crate) fn moved_most<'a>(series: impl Iterator<Item = &'a Drift>) -> Option<(&'a Drift, &'a Spot)> {
    let order = |(drift, spot): &(&Drift, &Spot)| (drift.class, spot.distance.map(|distance| -distance));
    let largest = series.filter_map(|drift| Some((drift, drift.largest()?)));
    largest.min_by(|a, b| order(a).partial_cmp(&order(b)).expect("a distance is never NaN"))
}
