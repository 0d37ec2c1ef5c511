//! Finds the column that an `over` or a `by` names.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Array, Column, Record, is_inside, key_suffix};

/// The columns that could be an axis or ids, by name.
pub(crate) struct Labels<'a>(HashMap<String, Rc<Column<'a>>>);

/// Returns whether `label`, the `over` or the `by` of the exact key `name`, finds a column. An empty series needs none.
pub(super) fn finds_label(record: &Record, name: &str, label: &str) -> bool {
    let columns: Vec<_> = record.columns().map(Rc::new).collect();
    let labels = Labels::new(columns.iter(), record);
    let is_named = |column: &&Rc<Column>| column.names.iter().any(|own| **own == *name || is_inside(own, name));
    let mut named = columns.iter().filter(is_named);
    named.any(|column| (column.depth() > 0 && column.len() == 0) || labels.find(label, column).is_some())
}

impl<'a> Labels<'a> {
    pub(crate) fn new<'c>(columns: impl Iterator<Item = &'c Rc<Column<'a>>>, record: &Record) -> Self
    where
        'a: 'c,
    {
        let columns: Vec<_> = columns.filter(|c| c.depth() > 0 && c.array().is_some_and(Array::is_flat)).collect();
        // A Rust chapter calls its metric `t`, and the key is `t_s`.
        let without_unit = |column: &Column| {
            column.name().strip_suffix(&key_suffix(record.unit(column.name()))).unwrap_or(column.name()).to_owned()
        };
        let short_names = columns.iter().map(|&column| (without_unit(column), Rc::clone(column)));
        Self(short_names.chain(columns.iter().map(|&column| (column.name().into(), Rc::clone(column)))).collect())
    }

    /// Returns the nearest column called `label` that has a cell for each row of `column`: `a.b.t`, then `a.t`, then
    /// `t`.
    pub(crate) fn find(&self, label: &str, column: &Column) -> Option<Rc<Column<'a>>> {
        if label.is_empty() {
            return None;
        }
        let name = column.name();
        let prefixes = std::iter::once(name).chain(name.rmatch_indices('.').map(|(dot, _)| &name[..dot]));
        let mut names = prefixes.map(|prefix| format!("{prefix}.{label}")).chain([label.to_owned()]);
        names.find_map(|name| self.0.get(&name).filter(|found| found.labels(column))).cloned()
    }
}
