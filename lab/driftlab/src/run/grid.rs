//! The points of a sweep: `--vary NAME=FROM:TO:STEP` or `NAME=A,B,C`, and every combination of several.

use crate::chapter::{Chapter, Params, Setting};
use crate::error::{Error, Result};

const MAX_POINTS: usize = 1_000_000;

/// One varied parameter.
#[derive(Clone, Debug)]
pub(crate) struct Vary {
    pub name: String,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    List(Vec<String>),
    /// A range in whole units of `10^-places`, so that 0.5 plus three steps of 0.05 is exactly 0.65.
    Range {
        from: i128,
        step: i128,
        places: usize,
        count: usize,
    },
}

impl Vary {
    pub(crate) fn len(&self) -> usize {
        match &self.values {
            Values::List(list) => list.len(),
            Values::Range { count, .. } => *count,
        }
    }

    /// Returns the value at `index`, written as for `--set`.
    pub(crate) fn value(&self, index: usize) -> String {
        match &self.values {
            Values::List(list) => list[index].clone(),
            Values::Range { from, step, places, .. } => {
                let units = from + step * index as i128;
                let digits = format!("{:0>1$}", units.unsigned_abs(), places + 1);
                let (whole, fraction) = digits.split_at(digits.len() - places);
                let number = format!("{}{whole}.{}", if units < 0 { "-" } else { "" }, fraction.trim_end_matches('0'));
                number.trim_end_matches('.').to_owned()
            }
        }
    }
}

impl std::str::FromStr for Vary {
    type Err = String;

    fn from_str(argument: &str) -> Result<Self, String> {
        let Ok(Setting { name, text }) = argument.parse() else {
            return Err("write NAME=FROM:TO:STEP or NAME=A,B,C, as in rho=0.5:0.95:0.05".into());
        };
        let values = match &split_list(&text)[..] {
            list if list.contains(&"") => return Err("a value is empty; write NAME=A,B,C".into()),
            [range] if range.contains(':') && !range.starts_with('"') => parse_range(range)?,
            list => Values::List(list.iter().map(|&value| value.to_owned()).collect()),
        };
        Ok(Self { name, values })
    }
}

/// Splits at the commas that are outside brackets and quotes.
fn split_list(text: &str) -> Vec<&str> {
    let (mut depth, mut quoted) = (0, false);
    let is_separator = move |c: char| {
        quoted ^= c == '"';
        depth += if quoted { 0 } else { i32::from(c == '[') - i32::from(c == ']') };
        c == ',' && depth == 0 && !quoted
    };
    text.split(is_separator).map(str::trim).collect()
}

fn parse_range(text: &str) -> Result<Values, String> {
    let decimals: Option<Vec<_>> = text.split(':').map(parse_decimal).collect();
    let Some(&[from, to, step]) = decimals.as_deref() else {
        return Err("a range is three decimal numbers, FROM:TO:STEP, as in 0.5:0.95:0.05".into());
    };
    let places = [from, to, step].iter().map(|(_, exponent)| -exponent).fold(0, i32::max);
    let in_units = |(digits, exponent): (i128, i32)| {
        let units =
            if digits == 0 { 0 } else { 10_i128.checked_pow((exponent + places) as u32)?.checked_mul(digits)? };
        (units.unsigned_abs() < 10_u128.pow(37)).then_some(units)
    };
    let [Some(from), Some(to), Some(step)] = [from, to, step].map(in_units) else {
        return Err(format!(
            "the range spans over 37 digits; take a larger step (the limit is {MAX_POINTS} points), or list the values"
        ));
    };
    if step == 0 || (to - from).signum() * step.signum() < 0 {
        return Err("that step never gets from FROM to TO; give one that is not 0, and negative to count down".into());
    }
    match (to - from) / step + 1 {
        count if count > MAX_POINTS as i128 => Err(too_many(count as f64)),
        count => Ok(Values::Range { from, step, places: places as usize, count: count as usize }),
    }
}

/// Parses a decimal number into `(digits, exponent)`. Its value is `digits * 10^exponent`.
fn parse_decimal(text: &str) -> Option<(i128, i32)> {
    let text = text.trim();
    text.parse::<f64>().ok().filter(|x| x.is_finite())?;
    let (number, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    Some((format!("{whole}{fraction}").parse().ok()?, i32::from(exponent.parse::<i16>().ok()?) - fraction.len() as i32))
}

fn too_many(count: f64) -> String {
    format!("that is {} points, past the limit of {MAX_POINTS}; take larger steps", crate::record::brief(count, 15))
}

/// Every combination of the varied parameters. The last parameter changes fastest.
pub(crate) struct Grid<'a> {
    pub chapter: &'a Chapter,
    pub varied: Vec<Vary>,
    fixed: Vec<Setting>,
}

impl<'a> Grid<'a> {
    /// Refuses the whole sweep if the chapter refuses any of its points.
    pub(crate) fn new(chapter: &'a Chapter, varied: Vec<Vary>, fixed: Vec<Setting>) -> Result<Self> {
        let count: f64 = varied.iter().map(|vary| vary.len() as f64).product();
        if count > MAX_POINTS as f64 {
            return Err(Error::new(format!("--vary: {}", too_many(count))));
        }
        let grid = Self { chapter, varied, fixed };
        let first = grid.settings(0);
        Setting::check_names(&first, chapter.params.iter())?;
        if let Some(twice) =
            grid.varied.iter().find(|vary| first.iter().filter(|setting| setting.name == vary.name).count() > 1)
        {
            return Err(Error::new(format!("`{}` is given twice; name it in one --vary, and in no --set", twice.name)));
        }
        (0..grid.len()).try_for_each(|point| chapter.resolve(&grid.settings(point)).map(drop))?;
        Ok(grid)
    }

    pub(crate) fn len(&self) -> usize {
        self.varied.iter().map(Vary::len).product()
    }

    /// Returns how many points apart two neighbouring values of a varied parameter are.
    pub(crate) fn stride(&self, axis: usize) -> usize {
        self.varied[axis + 1..].iter().map(Vary::len).product()
    }

    /// Returns the varied settings at `point`, such as `rho=0.5 dt=0.1`.
    pub(crate) fn label(&self, point: usize) -> String {
        self.varied_at(point).map(|Setting { name, text }| format!("{name}={text}")).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn params(&self, point: usize) -> Params {
        self.chapter.resolve_unvalidated(&self.settings(point)).expect("every point was checked")
    }

    fn varied_at(&self, point: usize) -> impl Iterator<Item = Setting> {
        let setting = move |(axis, vary): (usize, &Vary)| Setting {
            name: vary.name.clone(),
            text: vary.value(point / self.stride(axis) % vary.len()),
        };
        self.varied.iter().enumerate().map(setting)
    }

    fn settings(&self, point: usize) -> Vec<Setting> {
        self.fixed.iter().cloned().chain(self.varied_at(point)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(argument: &str) -> Result<String, String> {
        let vary: Vary = argument.parse()?;
        Ok((0..vary.len()).map(|index| vary.value(index)).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn ranges_hit_the_decimals_and_include_their_end() {
        assert_eq!(values("x=0.1:0.7:0.1").unwrap(), "0.1 0.2 0.3 0.4 0.5 0.6 0.7");
        assert_eq!(values("x=1:-1:-.5").unwrap(), "1 0.5 0 -0.5 -1");
        assert_eq!(values("x=1e-3:3e-3:1e-3").unwrap(), "0.001 0.002 0.003");
        assert_eq!(values("x=10:100:4e1").unwrap(), "10 50 90");
        assert_eq!(values("x=2:2:1").unwrap(), "2");
    }

    #[test]
    fn lists_keep_arrays_and_quoted_texts_whole() {
        assert_eq!(values(r#"x=[0,1], [2,3],"a,b:c""#).unwrap(), r#"[0,1] [2,3] "a,b:c""#);
    }

    #[test]
    fn malformed_and_oversized_ranges_are_refused() {
        for bad in
            ["x", "x=", "x=1,,2", "x=0:1", "x=0:1:0", "x=1:0:1", "x=0:inf:1", "x=a:b:c", "x=0:1:1e-6", "x=0:1:1e-300"]
        {
            assert!(values(bad).is_err(), "{bad}");
        }
    }
}
