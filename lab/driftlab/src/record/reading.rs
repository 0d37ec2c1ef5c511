//! Judges a gate against a record's metrics.

use std::convert::Infallible;

use indexmap::IndexMap;

use super::{Column, Condition, Gate, Item, Limit, Value};

/// The result of checking a gate. For a series, it describes the item with the smallest margin.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub pass: bool,
    pub value: Value,
    /// Where the item lies in its series, as in `[12][0]`. It is empty for a scalar.
    pub place: String,
    pub condition: Condition<Value>,
    /// The distance to the nearest bound in the metric's unit, negative past it. Equality has none.
    pub margin: Option<f64>,
    /// How many items were judged, and how many of them fail.
    pub items: usize,
    pub failing: usize,
    /// The place and the value of the first item that fails.
    pub first_failing: Option<(String, Value)>,
}

/// A bound's value, and the factor by which each number in it is still to be multiplied.
type Scaled<'a> = (Item<'a>, f64);

/// The state of a walk through a series.
#[derive(Default)]
struct Judge<'a> {
    indices: Vec<usize>,
    items: usize,
    failing: usize,
    first_failing: Option<(String, Value)>,
    tightest: Option<Judged<'a>>,
}

struct Judged<'a> {
    pass: bool,
    margin: Option<f64>,
    value: Item<'a>,
    condition: Condition<Item<'a>>,
    indices: Vec<usize>,
}

impl Gate {
    /// Judges the gate, or says why it cannot be judged, which fails it too.
    pub(crate) fn read(&self, metrics: &IndexMap<String, Value>) -> Result<Reading, String> {
        let value = look_up(metrics, &self.metric)?;
        let condition = self.condition.try_map(|limit| match limit {
            Limit::Constant(value) => Ok((value.item(), 1.0)),
            Limit::Multiple { of, times } => look_up(metrics, of).map(|bound| (bound, *times)),
        })?;
        let mut judge = Judge::default();
        judge.visit(value, &condition)?;
        let Judge { items, failing, first_failing, tightest, .. } = judge;
        let Judged { pass, margin, value, condition, indices } =
            tightest.ok_or_else(|| format!("the series `{}` is empty", self.metric))?;
        let Ok(condition) = condition.try_map(|bound| Ok::<_, Infallible>(bound.to_value()));
        Ok(Reading {
            pass,
            value: value.to_value(),
            place: place(&indices),
            condition,
            margin,
            items,
            failing,
            first_failing,
        })
    }
}

/// Returns whether a metric, or a column inside one, has this name.
#[cfg(feature = "cli")]
pub(crate) fn has_name(metrics: &IndexMap<String, Value>, name: &str) -> bool {
    metrics.contains_key(name) || column_inside(metrics, name).is_some()
}

fn column_inside<'a>(metrics: &'a IndexMap<String, Value>, name: &str) -> Option<Column<'a>> {
    let holders = metrics.iter().filter(|(key, _)| name.starts_with(*key) || *key == super::ROOT_KEY);
    holders.flat_map(|(key, value)| Column::all(key, value)).find(|column| column.name() == name)
}

/// Returns a metric, or a column inside one, such as `rows.force`. Every row must have a value of that column.
fn look_up<'a>(metrics: &'a IndexMap<String, Value>, name: &str) -> Result<Item<'a>, String> {
    if let Some(value) = metrics.get(name) {
        return Ok(value.item());
    }
    let column = column_inside(metrics, name).ok_or_else(|| format!("there is no metric `{name}`"))?;
    let (values, rows) = (column.len(), column.rows(column.depth()));
    if values < rows {
        return Err(format!("only {values} of {rows} rows have `{name}`; give it a value in every row"));
    }
    Ok(column.array().map_or_else(|| column.get(0), |array| Item::List(array.list())))
}

impl<'a> Judge<'a> {
    /// A bound that is a list is compared with the value item by item. Any other bound holds for every item.
    fn visit(&mut self, value: Item<'a>, condition: &Condition<Scaled<'a>>) -> Result<(), String> {
        let list = match (value, condition) {
            (Item::List(list), Condition::Equals((Item::List(bound), _))) if bound.len != list.len => None,
            (Item::List(list), _) => Some(list),
            (Item::Object(_), _) => return Err(format!("{value} is nested; gate the values inside it")),
            _ => None,
        };
        let Some(list) = list else { return self.judge(value, condition.try_map(scaled)?) };
        let bounds_at = |index: usize| {
            condition.try_map(|&(bound, times)| match bound {
                Item::List(bound) if bound.len == list.len => Ok((bound.get(index), times)),
                Item::List(bound) => Err(format!("the series has {} items, and its bound has {}", list.len, bound.len)),
                constant => Ok((constant, times)),
            })
        };
        for (index, item) in list.iter().enumerate() {
            self.indices.push(index);
            self.visit(item, &bounds_at(index)?)?;
            self.indices.pop();
        }
        Ok(())
    }

    fn judge(&mut self, value: Item<'a>, condition: Condition<Item<'a>>) -> Result<(), String> {
        let (pass, margin) = verdict(value, &condition)?;
        self.items += 1;
        if !pass {
            self.failing += 1;
            self.first_failing.get_or_insert_with(|| (place(&self.indices), value.to_value()));
        }
        let room = |pass: bool, margin: Option<f64>| (pass, margin.unwrap_or(f64::NEG_INFINITY));
        if self.tightest.as_ref().is_none_or(|tightest| room(pass, margin) < room(tightest.pass, tightest.margin)) {
            self.tightest = Some(Judged { pass, margin, value, condition, indices: self.indices.clone() });
        }
        Ok(())
    }
}

fn scaled<'a>(&(bound, times): &Scaled<'a>) -> Result<Item<'a>, String> {
    if times == 1.0 { Ok(bound) } else { Ok(Item::Number(number(bound)? * times)) }
}

fn number(item: Item) -> Result<f64, String> {
    item.as_f64().ok_or_else(|| match item {
        Item::BigInteger(_) => "an integer is too large for a 64-bit float".into(),
        _ => format!("{item} is not a number"),
    })
}

/// Returns whether `value` passes, and its margin.
fn verdict(value: Item, condition: &Condition<Item>) -> Result<(bool, Option<f64>), String> {
    let above = |bound: Item| number(value).and(number(bound)).map(|_| value.minus(bound).unwrap_or(f64::NAN));
    let (margin, edge_passes) = match *condition {
        Condition::Equals(expected) => {
            // JavaScript writes NaN as null, so two nulls prove nothing.
            let equal = value.minus(expected).map_or(value == expected && value != Item::Null, |gap| gap == 0.0);
            return Ok((equal, None));
        }
        Condition::Below(bound) => (0.0 - above(bound)?, false),
        Condition::Above(bound) => (above(bound)?, false),
        Condition::Near(expected, tolerance) => (tolerance.allowance(number(expected)?) - above(expected)?.abs(), true),
        Condition::Between(low, high) => {
            let rooms = [above(low)?, 0.0 - above(high)?];
            let all_finite = number(low)?.is_finite() && number(high)?.is_finite();
            (if all_finite { rooms[0].min(rooms[1]) } else { f64::NAN }, true)
        }
    };
    let margin = margin.is_finite().then_some(margin);
    Ok((margin.is_some_and(|margin| margin > 0.0 || (edge_passes && margin == 0.0)), margin))
}

fn place(indices: &[usize]) -> String {
    indices.iter().map(|index| format!("[{index}]")).collect()
}

impl Reading {
    /// Returns the margin as a share of the room that the condition gives: 1 is all of it, 0 is on the bound.
    pub(crate) fn margin_share(&self) -> Option<f64> {
        let room = match self.condition.try_map(|bound| number(bound.item())).ok()? {
            Condition::Below(bound) => bound.abs(),
            Condition::Above(bound) => bound.abs().max(self.value.as_f64()?.abs()),
            Condition::Near(expected, tolerance) => tolerance.allowance(expected),
            Condition::Between(low, high) => (high - low) / 2.0,
            Condition::Equals(_) => return None,
        };
        Some(self.margin? / room).filter(|share| share.is_finite())
    }
}
