//! The differences that are no change of a value: of length, of layout, and of the rows that are there.

use super::place::{Moment, Place};
use crate::record::Item;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Reshape {
    pub how: How,
    /// Where along its axis it first shows.
    pub at: Option<Moment>,
}

/// Where a variant has `is_old`, only one side has the thing, and that says which.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum How {
    Length {
        old: usize,
        new: usize,
    },
    Lines {
        old: usize,
        new: usize,
    },
    /// The lengths of nested lists, outermost first.
    Shape {
        old: Vec<usize>,
        new: Vec<usize>,
    },
    Value {
        column: String,
        place: Place,
        is_old: bool,
    },
    Row(LoneRow),
    /// The rows after a sample lack the value that the other side has.
    Hole {
        series: String,
        is_old: bool,
    },
    /// The rows of one id are all there, at other times.
    TimesMoved {
        series: String,
    },
    /// A curve starts or ends at another time.
    End {
        series: String,
        axis: String,
        is_start: bool,
        old: f64,
        new: f64,
    },
    /// The axis changed, and no curve can be drawn along it.
    Unaligned {
        axis: String,
        obstacle: Obstacle,
    },
}

/// The first row of a column, or of one id in it, that only one side has.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LoneRow {
    pub column: String,
    /// As in `body=shell`.
    pub id: Option<String>,
    pub is_old: bool,
    /// The column is that of the ids, so that the body itself is missing, and not only one of its fields.
    pub is_body: bool,
    /// The other side has no row at all at that time. A row at a time that both have is always preferred.
    pub is_at_lone_time: bool,
}

/// Why no curve can be drawn along an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Obstacle {
    /// It is not made of finite numbers that never decrease.
    Disorder,
    /// Most of its times have several rows.
    Repeats,
}

impl How {
    pub(super) fn at(self, at: Option<Moment>) -> Reshape {
        Reshape { how: self, at }
    }

    /// Returns the change of shape between two grids of values, if both are grids and one has several dimensions.
    pub(super) fn of_shapes(old: Item, new: Item) -> Option<Self> {
        let (old, new) = (shape(old)?, shape(new)?);
        (old != new && old.len().max(new.len()) > 1).then_some(Self::Shape { old, new })
    }
}

impl Reshape {
    pub(super) fn is_of_shape(&self) -> bool {
        matches!(self.how, How::Shape { .. })
    }

    pub(crate) fn lone_row(&self) -> Option<&LoneRow> {
        if let How::Row(row) = &self.how { Some(row) } else { None }
    }
}

fn shape(item: Item) -> Option<Vec<usize>> {
    fn fits(item: Item, lengths: &[usize]) -> bool {
        match (item.as_list(), lengths) {
            (Some(list), [len, inner @ ..]) => list.len == *len && list.iter().all(|item| fits(item, inner)),
            (list, _) => list.is_none() && lengths.is_empty(),
        }
    }
    let lists = std::iter::successors(item.as_list(), |list| list.iter().next()?.as_list());
    let lengths: Vec<_> = lists.map(|list| list.len).collect();
    (!lengths.is_empty() && fits(item, &lengths)).then_some(lengths)
}
