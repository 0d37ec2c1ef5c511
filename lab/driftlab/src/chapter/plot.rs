//! Plots, declared as data.

use serde::{Deserialize, Serialize};

/// A picture for the report, written to `plots/<chapter>.<name>.svg`.
///
/// A point that is not finite leaves a gap. Long curves are thinned to what can be seen, and keep their spikes.
///
/// ```
/// use driftlab::Plot;
/// let fall = (0..=45).map(|i| f64::from(i) * 0.01).map(|t| (t, 1.0 - 4.905 * t * t));
/// let plot = Plot::new("fall", "A drop from 1 m").x("time", "s").y("height", "m").line("ball", fall);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use = "a plot is drawn only if it is given to `Lab::plot`"]
pub struct Plot {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) equal_aspect: bool,
    pub(crate) curves: Vec<Curve>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Axis {
    pub label: String,
    pub unit: String,
    pub log: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Curve {
    pub label: String,
    pub style: Style,
    #[serde(with = "as_bits")]
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Style {
    Line,
    Dashed,
    Markers,
    MarkedLine,
}

impl Plot {
    /// An empty plot. `name` names its file, so it holds only letters, digits, `_` and `-`.
    pub fn new(name: impl Into<String>, title: impl Into<String>) -> Self {
        let (x, y) = Default::default();
        Self {
            name: name.into(),
            title: title.into(),
            x,
            y,
            equal_aspect: false,
            curves: Vec::new(),
        }
    }

    /// Names the horizontal axis. The unit may be empty.
    pub fn x(mut self, label: impl Into<String>, unit: impl Into<String>) -> Self {
        (self.x.label, self.x.unit) = (label.into(), unit.into());
        self
    }

    /// Names the vertical axis. The unit may be empty.
    pub fn y(mut self, label: impl Into<String>, unit: impl Into<String>) -> Self {
        (self.y.label, self.y.unit) = (label.into(), unit.into());
        self
    }

    /// Makes the horizontal axis logarithmic. Points at or below zero leave a gap.
    pub fn log_x(mut self) -> Self {
        self.x.log = true;
        self
    }

    /// Makes the vertical axis logarithmic. Points at or below zero leave a gap.
    pub fn log_y(mut self) -> Self {
        self.y.log = true;
        self
    }

    /// Gives both axes the same scale, so that a circle is round.
    pub fn equal_aspect(mut self) -> Self {
        self.equal_aspect = true;
        self
    }

    /// Adds a solid line through `(x, y)` points.
    pub fn line(
        self,
        label: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        self.curve(label.into(), Style::Line, points)
    }

    /// Adds a dashed line, as for a closed form or a bound.
    pub fn dashed(
        self,
        label: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        self.curve(label.into(), Style::Dashed, points)
    }

    /// Adds points that are not joined.
    pub fn markers(
        self,
        label: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        self.curve(label.into(), Style::Markers, points)
    }

    /// Adds a line with a marker on each point, as for errors at a few step sizes.
    pub fn marked_line(
        self,
        label: impl Into<String>,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        self.curve(label.into(), Style::MarkedLine, points)
    }

    pub(crate) fn curve(
        mut self,
        label: String,
        style: Style,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        self.curves.push(Curve { label, style, points: points.into_iter().collect() });
        self
    }
}

/// Points cross from a worker as their bits: JSON has no NaN, and integers are quicker to print and parse.
mod as_bits {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(
        points: &[(f64, f64)],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(points.iter().map(|(x, y)| (x.to_bits(), y.to_bits())))
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<(f64, f64)>, D::Error> {
        let bits = Vec::<(u64, u64)>::deserialize(deserializer)?;
        Ok(bits.into_iter().map(|(x, y)| (f64::from_bits(x), f64::from_bits(y))).collect())
    }
}
