//! The keys of one rule.

use super::{Array, Item, Keys, Tolerance, Value, exact};

/// What is declared about a metric. `S` is the type of its texts, of which an empty one declares nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Declared<S = String> {
    pub unit: S,
    pub tolerance: Option<Tolerance>,
    /// Values that differ by a whole number of periods are equal.
    pub period: Option<f64>,
    pub shape: Option<Shape>,
    /// The name of the series that is this one's axis.
    pub over: S,
    /// Whether the two sides may have different time steps.
    pub resample: Option<bool>,
    /// How early or late a value may be, in the axis's unit.
    pub shift: Option<f64>,
    /// The name of the column by which rows are matched.
    pub by: S,
    pub ignore: Option<bool>,
    /// The share of its range that a noise band may reach.
    pub noise_limit: Option<f64>,
    /// Regular expressions, one on each line, whose matches are left out of texts.
    pub mask: S,
}

/// What the items of a series are, if they are not plain values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Vectors, compared by distance.
    Point,
    /// Quaternions, compared by the angle between them.
    Rotation,
    /// Lines of words and numbers.
    Text,
}

pub(super) const KEYS: &str =
    "unit abs rel of_peak ulps_f32 ulps_f64 period as over resample shift by ignore noise_limit mask";

const SHAPES: [(&str, Shape); 3] = [("point", Shape::Point), ("rotation", Shape::Rotation), ("text", Shape::Text)];

impl<'a> Declared<&'a str> {
    pub(crate) const NOTHING: Self = Self {
        unit: "",
        tolerance: None,
        period: None,
        shape: None,
        over: "",
        shift: None,
        by: "",
        ignore: None,
        resample: None,
        noise_limit: None,
        mask: "",
    };

    /// Returns this rule with all that `later` declares. The tolerance is replaced as a whole, and the other keys one
    /// by one.
    pub(super) fn overlaid(self, later: Self) -> Self {
        let text = |later: &'a str, earlier| if later.is_empty() { earlier } else { later };
        Self {
            unit: text(later.unit, self.unit),
            tolerance: later.tolerance.or(self.tolerance),
            period: later.period.or(self.period),
            shape: later.shape.or(self.shape),
            over: text(later.over, self.over),
            resample: later.resample.or(self.resample),
            shift: later.shift.or(self.shift),
            by: text(later.by, self.by),
            ignore: later.ignore.or(self.ignore),
            noise_limit: later.noise_limit.or(self.noise_limit),
            mask: text(later.mask, self.mask),
        }
    }

    /// Returns whether the rule asks for the comparison along curves where the time steps differ.
    pub(crate) fn resamples(self) -> bool {
        self.resample == Some(true) || self.shift.is_some()
    }

    pub(crate) fn owned(self) -> Declared {
        let Self { unit, tolerance, period, shape, over, resample, shift, by, ignore, noise_limit, mask } = self;
        Declared {
            unit: unit.into(),
            tolerance,
            period,
            shape,
            over: over.into(),
            resample,
            shift,
            by: by.into(),
            ignore,
            noise_limit,
            mask: mask.into(),
        }
    }

    /// Returns the keys that say how values are matched, in words, as in `as point, over t`.
    pub(crate) fn matching(self) -> String {
        let keys = Self { unit: "", tolerance: None, ignore: None, ..self }.keys();
        let words = keys.into_iter().filter_map(|(key, value)| Some((key, value?))).map(|(key, value)| match value {
            Value::Number(x) => format!("{key} {}", exact(x)),
            other => format!("{key} {}", other.to_plain_text()),
        });
        words.collect::<Vec<_>>().join(", ")
    }

    /// Returns every key as a record and `lab.toml` spell it, with its value if it is declared.
    pub(super) fn keys(self) -> Vec<(&'static str, Option<Value>)> {
        let text = |text: &str| (!text.is_empty()).then(|| Value::Text(text.into()));
        let shape = SHAPES.iter().find(|(_, shape)| Some(*shape) == self.shape).map_or("", |(word, _)| word);
        let rest = [
            ("period", self.period.map(Value::Number)),
            ("as", text(shape)),
            ("over", text(self.over)),
            ("resample", self.resample.map(Value::Bool)),
            ("shift", self.shift.map(Value::Number)),
            ("by", text(self.by)),
            ("ignore", self.ignore.map(Value::Bool)),
            ("noise_limit", self.noise_limit.map(Value::Number)),
            ("mask", text(self.mask).map(|_| self.mask.lines().map(Item::Text).collect::<Array>().into())),
        ];
        [&[("unit", text(self.unit))][..], &self.tolerance.unwrap_or(Tolerance::EXACT).keys(), &rest].concat()
    }
}

impl Declared {
    pub(crate) fn borrowed(&self) -> Declared<&str> {
        let Self {
            ref unit,
            tolerance,
            period,
            shape,
            ref over,
            resample,
            shift,
            ref by,
            ignore,
            noise_limit,
            ref mask,
        } = *self;
        Declared { unit, tolerance, period, shape, over, resample, shift, by, ignore, noise_limit, mask }
    }

    /// Refuses numbers that would let anything pass, or nothing.
    pub(crate) fn check(&self) -> Result<(), String> {
        self.tolerance.map_or(Ok(()), Tolerance::check)?;
        if self.period.is_some_and(|period| !(period.is_finite() && period > 0.0)) {
            return Err("`period` must be finite and above zero".into());
        }
        if self.shift.is_some_and(|shift| !(shift.is_finite() && shift >= 0.0)) {
            return Err("`shift` must be finite and not negative".into());
        }
        if self.noise_limit.is_some_and(|limit| limit.is_nan() || limit < 0.0) {
            return Err("`noise_limit` must not be negative; it is a share, such as 0.05, or inf for no limit".into());
        }
        #[cfg(feature = "cli")]
        if !self.mask.is_empty() {
            super::mask::compile(&self.mask)?;
        }
        Ok(())
    }

    /// Returns the rule that has only a mask: one regular expression, or a list of them.
    pub(crate) fn of_mask(mask: Item) -> Result<Self, String> {
        let declared = Self { mask: mask_text(mask)?, ..Self::default() };
        declared.check().map(|()| declared)
    }

    /// Reads a table of a record or of `lab.toml`.
    pub(crate) fn from_keys(table: Item) -> Result<Self, String> {
        let mut entries = table.as_object().into_iter().flat_map(|table| table.entries());
        let keys = Keys::of(table, KEYS).map_err(|why| match entries.find(|(_, item)| item.as_object().is_some()) {
            Some((key, _)) => format!(
                r#"unknown key `{key}`; put a metric's name in quotes if it has a dot, as in "rows.{key}" = {{ rel = 1e-3 }}"#
            ),
            None => why,
        })?;
        Self::read(keys)
    }

    pub(super) fn read(keys: Keys) -> Result<Self, String> {
        let tolerance = Tolerance {
            abs: keys.number("abs")?,
            rel: keys.number("rel")?,
            of_peak: keys.number("of_peak")?,
            ulps_f32: keys.count("ulps_f32")?,
            ulps_f64: keys.count("ulps_f64")?,
        };
        let shape = |item| SHAPES.iter().find(|(word, _)| item == Item::Text(word)).map(|(_, shape)| *shape);
        let declared = Self {
            unit: keys.text("unit")?.unwrap_or_default(),
            tolerance: tolerance.keys().iter().any(|(_, value)| value.is_some()).then_some(tolerance),
            period: keys.number("period")?,
            shape: keys.get("as", r#""point", "rotation" or "text""#, shape)?,
            over: keys.text("over")?.unwrap_or_default(),
            resample: keys.flag("resample")?,
            shift: keys.number("shift")?,
            by: keys.text("by")?.unwrap_or_default(),
            ignore: keys.flag("ignore")?,
            noise_limit: keys.number("noise_limit")?,
            mask: keys.item("mask").map_or(Ok(String::new()), mask_text)?,
        };
        declared.check().map(|()| declared)
    }
}

fn mask_text(mask: Item) -> Result<String, String> {
    let one = |item: Item| match item {
        Item::Text(text) => Ok(text.replace('\n', r"\n").replace('\r', r"\r")),
        Item::Number(x) if !x.is_finite() => Ok(exact(x)),
        _ => Err(format!("`mask` cannot be {item}; it takes a regular expression in quotes, or a list of them")),
    };
    let all = mask.as_list().map_or_else(|| vec![mask], |list| list.iter().collect());
    let lines = all.into_iter().filter(|&item| item != Item::Text("")).map(one);
    Ok(lines.collect::<Result<Vec<_>, _>>()?.join("\n"))
}

impl Default for Declared {
    fn default() -> Self {
        Declared::NOTHING.owned()
    }
}
