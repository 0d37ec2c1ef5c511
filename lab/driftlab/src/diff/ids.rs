//! Groups the rows of both sides by their ids. All the columns of a table share this work.

use std::rc::Rc;

use indexmap::IndexSet;

use crate::record::{Column, Item, Value};

/// A column of ids, with each id numbered in the same way on both sides.
pub(super) struct Ids<'a> {
    pub column: Rc<Column<'a>>,
    /// For each row: the number of its id, and how many earlier rows have that id.
    pub rows: Vec<(u32, u32)>,
    /// The rows, by their ids.
    pub groups: Rc<Groups>,
}

/// Cells in the order of their ids, and where those of each id start.
pub(super) struct Groups {
    pub cells: Vec<u32>,
    pub starts: Vec<usize>,
}

/// An id in a form that is quick to look up. `7`, `7.0` and `"7"` are one id.
#[derive(PartialEq, Eq, Hash)]
enum Id<'a> {
    Whole(i64),
    Text(std::borrow::Cow<'a, str>),
}

impl<'a> Ids<'a> {
    /// Numbers the ids of `columns` in the order in which they first appear.
    pub(super) fn number<const N: usize>(columns: [&Rc<Column<'a>>; N]) -> [Rc<Self>; N] {
        let (mut known, mut last) = (IndexSet::new(), 0);
        let mut number = |item: Item<'a>| {
            let id = Id::of(item);
            // Rows nearly always repeat the ids in one order, which saves hashing them.
            last = if known.get_index(last + 1) == Some(&id) { last + 1 } else { known.insert_full(id).0 };
            last as u32
        };
        let numbers = columns.map(|column| (column, column.items().map(&mut number).collect::<Vec<_>>()));
        numbers.map(|(column, numbers)| {
            let mut seen = vec![0; known.len()];
            let mut row = |&id: &u32| {
                seen[id as usize] += 1;
                (id, seen[id as usize] - 1)
            };
            let rows = numbers.iter().map(&mut row).collect();
            let groups = Rc::new(Groups::new(numbers.len(), known.len(), |row| numbers[row] as usize));
            Rc::new(Self { column: Rc::clone(column), rows, groups })
        })
    }

    pub(super) fn count(&self) -> usize {
        self.groups.starts.len() - 1
    }

    /// Returns the number of the id of a cell of `column`.
    pub(super) fn of(&self, column: &Column, cell: usize) -> usize {
        self.rows[column.row(self.column.depth(), cell)].0 as usize
    }

    /// Returns the cells of `column` by their ids. If it has one cell in each row, these are the rows' own groups.
    pub(super) fn groups_of(&self, column: &Column) -> Rc<Groups> {
        if column.depth() == self.column.depth() && column.len() == self.rows.len() {
            return Rc::clone(&self.groups);
        }
        Rc::new(Groups::new(column.len(), self.count(), |cell| self.of(column, cell)))
    }
}

impl Groups {
    pub(super) fn new(cells: usize, ids: usize, id_of: impl Fn(usize) -> usize) -> Self {
        let mut starts = vec![0; ids + 1];
        (0..cells).for_each(|cell| starts[id_of(cell) + 1] += 1);
        (0..ids).for_each(|id| starts[id + 1] += starts[id]);
        let (mut next, mut sorted) = (starts.clone(), vec![0; cells]);
        for cell in 0..cells {
            let place = &mut next[id_of(cell)];
            sorted[*place] = cell as u32;
            *place += 1;
        }
        Self { cells: sorted, starts }
    }
}

impl<'a> Id<'a> {
    fn of(item: Item<'a>) -> Self {
        let text = match item {
            Item::Integer(n) if n as i64 as i128 == n => return Self::Whole(n as i64),
            Item::Text(text) => std::borrow::Cow::Borrowed(text),
            other => id_text(other).into(),
        };
        match text.parse::<i64>() {
            Ok(n) if n.to_string() == text => Self::Whole(n),
            _ => Self::Text(text),
        }
    }
}

pub(super) fn id_text(item: Item) -> String {
    match item {
        Item::Number(x) => Value::Number(x + 0.0).to_string(),
        other => other.to_plain_text(),
    }
}
