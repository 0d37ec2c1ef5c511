//! One side of a series: the cells of a column that belong to it, and where each of them lies.

use std::ops::Range;
use std::rc::Rc;

use super::ids::{Groups, Ids, id_text};
use super::layout::Entry;
use super::place::Place;
use crate::record::{Column, Item};

#[derive(Clone)]
pub(crate) struct Side<'a> {
    pub(crate) column: Rc<Column<'a>>,
    pub(super) axis: Option<Rc<Column<'a>>>,
    ids: Option<Rc<Ids<'a>>>,
    /// The cells in the order in which they are matched. `None` is all of them, as they stand.
    cells: Option<(Rc<Groups>, Range<usize>)>,
}

/// Some rows of an axis, or all of them.
pub(super) struct Stamps<'s, 'a> {
    axis: &'s Column<'a>,
    rows: Option<Vec<usize>>,
}

impl<'a> Stamps<'_, 'a> {
    pub(super) fn len(&self) -> usize {
        self.rows.as_ref().map_or(self.axis.len(), Vec::len)
    }

    #[inline]
    pub(super) fn row(&self, index: usize) -> usize {
        self.rows.as_ref().map_or(index, |rows| rows[index])
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Item<'a> {
        self.axis.get(self.row(index))
    }
}

impl<'a> Side<'a> {
    pub(super) fn whole(entry: &Entry<'a>) -> Self {
        Self { column: Rc::clone(&entry.column), axis: entry.axis.clone(), ids: None, cells: None }
    }

    /// Orders the cells by id.
    pub(super) fn by_id(self, ids: &Rc<Ids<'a>>) -> Self {
        let cells = (ids.groups_of(&self.column), 0..self.column.len());
        Self { ids: Some(Rc::clone(ids)), cells: Some(cells), ..self }
    }

    /// Returns the part of a side that is [ordered by id](Self::by_id) that has the id with this number.
    pub(super) fn only(&self, id: usize) -> Self {
        let part = |(groups, _): &(Rc<Groups>, _)| (Rc::clone(groups), groups.starts[id]..groups.starts[id + 1]);
        Self { cells: self.cells.as_ref().map(part), ..self.clone() }
    }

    /// Returns whether it has one cell in each row of its ids, as the columns of a table do.
    pub(super) fn has_every_row(&self) -> bool {
        self.ids.as_ref().zip(self.cells.as_ref()).is_some_and(|(ids, (groups, _))| Rc::ptr_eq(&ids.groups, groups))
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.as_ref().map_or(self.column.len(), |(_, range)| range.len())
    }

    #[inline]
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        let listed = self.cells.as_ref().map(|(groups, range)| &groups.cells[range.clone()]);
        (0..self.len()).map(move |index| listed.map_or(index, |cells| cells[index] as usize))
    }

    pub(crate) fn get(&self, cell: usize) -> Item<'a> {
        self.column.get(cell)
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Item<'a>> {
        self.cells().map(|cell| self.get(cell))
    }

    /// Returns how many lists lie around each value. A scalar has none.
    pub(crate) fn depth(&self) -> usize {
        self.column.depth()
    }

    /// Returns whether the cells of the two sides go together in their order, as far as both go.
    pub(super) fn lines_up_with(&self, other: &Self) -> bool {
        if self.ids.is_none() {
            return self.column.lines_up_with(&other.column);
        }
        let starts = |side: &Self| side.cells.as_ref().map(|(groups, _)| Rc::clone(groups));
        let is_one_id = self.len() < self.column.len() && self.axis.is_some();
        let has_same_counts = || starts(self).zip(starts(other)).is_some_and(|(a, b)| a.starts == b.starts);
        let outer = self.depth() - 1;
        let is_in_same_list = |(a, b)| self.column.row(outer, a) == other.column.row(outer, b);
        self.has_every_row()
            && other.has_every_row()
            && self.len() == other.len()
            && (is_one_id || has_same_counts())
            && (outer == 0 || (outer == 1 && self.cells().zip(other.cells()).all(is_in_same_list)))
    }

    /// Sets `key` to what a cell of the other side must have to be matched with `cell`. Keys ascend along a side.
    pub(super) fn key(&self, cell: usize, key: &mut Vec<usize>) {
        self.column.indices(cell, key);
        if let Some(ids) = &self.ids {
            let (id, earlier) = ids.rows[self.column.row(ids.column.depth(), cell)];
            key[ids.column.depth() - 1] = earlier as usize;
            key.insert(0, id as usize);
        }
    }

    /// Sets `lane` to the place of `cell` inside its row at `depth`. An index that an id stands in for does not count.
    pub(super) fn lane(&self, depth: usize, cell: usize, lane: &mut Vec<usize>) {
        self.column.indices(cell, lane);
        if let Some(ids) = &self.ids {
            lane[ids.column.depth() - 1] = 0;
        }
        lane.drain(..depth);
    }

    /// Returns the item of the axis at `cell`.
    pub(super) fn stamp(&self, cell: usize) -> Option<Item<'a>> {
        let axis = self.axis.as_ref()?;
        Some(axis.get(self.column.row(axis.depth(), cell)))
    }

    pub(super) fn time(&self, cell: usize) -> Option<f64> {
        self.stamp(cell)?.as_f64().filter(|time| time.is_finite())
    }

    /// Returns whether rows of this series lie between the rows of two of its cells.
    pub(super) fn skips_rows(&self, earlier: usize, later: usize) -> bool {
        let Some(axis) = &self.axis else { return false };
        let number = |cell: usize| {
            let row = self.column.row(axis.depth(), cell);
            self.ids_in_rows_of(axis).map_or(row, |ids| ids.rows[row].1 as usize)
        };
        number(later) > number(earlier) + 1
    }

    /// Returns the times of the first and the last row between two cells, unless rows of other ids may lie there too.
    pub(super) fn times_between(&self, earlier: usize, later: usize) -> Option<(f64, f64)> {
        let axis = self.axis.as_ref().filter(|axis| self.ids_in_rows_of(axis).is_none())?;
        let [earlier, later] = [earlier, later].map(|cell| self.column.row(axis.depth(), cell));
        axis.get(earlier + 1).as_f64().zip(axis.get(later - 1).as_f64())
    }

    /// Returns the ids if each row of `axis` has exactly one.
    fn ids_in_rows_of(&self, axis: &Column) -> Option<&Ids<'a>> {
        self.ids.as_deref().filter(|ids| ids.column.depth() == axis.depth())
    }

    /// Returns where `cell` lies along the series: its time, or else the index of its outermost row.
    pub(crate) fn position(&self, cell: usize) -> f64 {
        self.time(cell).unwrap_or_else(|| self.column.row(self.column.depth().min(1), cell) as f64)
    }

    /// Returns the part of the axis that this side spans, if it has an axis.
    pub(super) fn stamps(&self) -> Option<Stamps<'_, 'a>> {
        let axis = self.axis.as_deref()?;
        if !self.has_ids() {
            return Some(Stamps { axis, rows: None });
        }
        let mut rows = Vec::new();
        for cell in self.cells() {
            let row = self.column.row(axis.depth(), cell);
            if rows.last() != Some(&row) {
                rows.push(row);
            }
        }
        Some(Stamps { axis, rows: Some(rows) })
    }

    /// Returns whether each row of its axis holds a list of rows with ids.
    pub(super) fn has_nested_ids(&self) -> bool {
        self.ids.as_ref().zip(self.axis.as_ref()).is_some_and(|(ids, axis)| ids.column.depth() > axis.depth())
    }

    pub(crate) fn has_ids(&self) -> bool {
        self.ids.is_some()
    }

    /// Returns the keys of the metrics that hold its axis and its ids.
    pub(super) fn label_keys(&self) -> impl Iterator<Item = String> {
        self.axis.iter().chain(self.ids.as_ref().map(|ids| &ids.column)).map(|column| column.names[0].to_string())
    }

    /// Returns the id of `cell`, as in `body=shell`.
    pub(crate) fn id_label(&self, cell: usize) -> Option<String> {
        let column = &self.ids.as_ref()?.column;
        let id = id_text(column.get(self.column.row(column.depth(), cell)));
        Some(format!("{}={id}", column.name().rsplit('.').next().unwrap_or_default()))
    }

    pub(super) fn place(&self, cell: usize) -> Place {
        match self.column.place(cell) {
            path if path.is_empty() => Place::Whole,
            path => Place::Cell { id: self.id_label(cell), path },
        }
    }
}
