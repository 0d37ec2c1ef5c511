//! A metric taken apart into columns: all the values that lie at one path, such as `[..].force`.

use std::rc::Rc;

use super::array::narrow;
use super::path::{Step, field_name};
use super::{Array, Item, Value};

/// Which cell of the outer column each cell of a column lies in.
#[derive(Clone, Debug, PartialEq)]
enum Owners {
    /// Each outer cell has this many.
    Each(usize),
    Listed(Rc<[u32]>),
}

#[derive(Clone, Debug)]
struct Link<'a> {
    step: Step<'a>,
    owners: Owners,
    /// How many cells this step leads to.
    len: usize,
}

/// The values at one path of a metric. The metric itself is a column of one cell.
#[derive(Clone, Debug)]
pub(crate) struct Column<'a> {
    /// What rules call it and the columns around it, outermost first: `rows`, then `rows.force`. A list adds no name.
    pub names: Vec<Rc<str>>,
    links: Vec<Link<'a>>,
    cells: Cells<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Cells<'a> {
    One(&'a Value),
    Many(&'a Array),
}

impl<'a> Column<'a> {
    /// Returns the columns of a metric. Each comes right before those inside it.
    pub(crate) fn all(key: &str, value: &'a Value) -> Vec<Self> {
        let mut columns = Vec::new();
        Self { names: vec![key.into()], links: Vec::new(), cells: Cells::One(value) }.collect(&mut columns);
        columns
    }

    fn collect(self, columns: &mut Vec<Self>) {
        let mut inside = Vec::new();
        match self.cells {
            Cells::One(Value::Array(array)) => {
                // No index reaches the next multiple of this, so a longer array has its first cells in the same places.
                inside.push(self.child(Step::Index, Owners::Each(usize::MAX), Cells::Many(array)));
            }
            Cells::One(Value::Object(object)) => {
                let child =
                    |(key, value): (&'a String, _)| self.child(Step::Key(key), Owners::Each(1), Cells::One(value));
                inside.extend(object.iter().map(child));
            }
            Cells::One(_) => {}
            Cells::Many(array) => {
                inside
                    .extend(array.inner().map(|inner| self.child(Step::Index, list_owners(array), Cells::Many(inner))));
                for (key, field) in array.fields() {
                    let owners =
                        if field.owners.is_empty() { Owners::Each(1) } else { Owners::Listed(field.owners[..].into()) };
                    inside.push(self.child(Step::Key(key), owners, Cells::Many(&field.values)));
                }
            }
        }
        columns.push(self);
        inside.into_iter().for_each(|column| column.collect(columns));
    }

    fn child(&self, step: Step<'a>, owners: Owners, cells: Cells<'a>) -> Self {
        let mut child = Self { cells, ..self.clone() };
        child.links.push(Link { step, owners, len: child.len() });
        if let Step::Key(key) = step {
            child.names.push(field_name(self.name(), key).into());
        }
        child
    }

    pub(crate) fn name(&self) -> &str {
        self.names.last().expect("the metric's key is the first name")
    }

    /// Returns a text that no other column of the record has, such as `rows[].force`.
    pub(crate) fn id(&self) -> String {
        self.links.iter().fold(self.names[0].to_string(), |id, link| match link.step {
            Step::Index => id + "[]",
            Step::Key(key) => Value::path_to(&id, key),
        })
    }

    pub(crate) fn len(&self) -> usize {
        match self.cells {
            Cells::One(_) => 1,
            Cells::Many(array) => array.len(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, cell: usize) -> Item<'a> {
        match self.cells {
            Cells::One(value) => value.item(),
            Cells::Many(array) => array.get(cell),
        }
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = Item<'a>> {
        (0..self.len()).map(|cell| self.get(cell))
    }

    /// Returns the cells, unless the column is a lone value.
    pub(crate) fn array(&self) -> Option<&'a Array> {
        if let Cells::Many(array) = self.cells { Some(array) } else { None }
    }

    pub(crate) fn path(&self) -> Vec<Step<'a>> {
        self.links.iter().map(|link| link.step).collect()
    }

    /// Returns how many lists lie around each cell. The outermost list is at depth 1.
    pub(crate) fn depth(&self) -> usize {
        self.lists().count()
    }

    fn lists(&self) -> impl Iterator<Item = &Link<'a>> {
        self.links.iter().filter(|link| link.step == Step::Index)
    }

    /// Returns how many items the lists at `depth` have together.
    pub(crate) fn rows(&self, depth: usize) -> usize {
        self.lists().take(depth).last().map_or(1, |link| link.len)
    }

    /// Returns which of the [`rows`](Self::rows) at `depth` holds `cell`.
    pub(crate) fn row(&self, depth: usize, mut cell: usize) -> usize {
        let mut lists_left = self.depth() - depth;
        for link in self.links.iter().rev() {
            if link.step == Step::Index {
                if lists_left == 0 {
                    break;
                }
                lists_left -= 1;
            }
            cell = link.owners.of(cell);
        }
        cell
    }

    /// Returns whether this column has one cell for each of `other`'s rows at some depth, as an axis or a column of ids
    /// must.
    pub(crate) fn labels(&self, other: &Column) -> bool {
        let depth = self.depth();
        (1..=other.depth()).contains(&depth)
            && self.len() == self.rows(depth)
            && self.lists().zip(other.lists()).all(|(a, b)| a.len == b.len && a.owners == b.owners)
    }

    /// Returns whether cells with the same number have the same indices, in two columns of the same path.
    pub(crate) fn lines_up_with(&self, other: &Column) -> bool {
        self.links.iter().zip(&other.links).all(|(a, b)| a.owners == b.owners)
    }

    /// Sets `indices` to the index of `cell` in each list around it, outermost first.
    pub(crate) fn indices(&self, mut cell: usize, indices: &mut Vec<usize>) {
        indices.clear();
        for link in self.links.iter().rev() {
            let owner = link.owners.of(cell);
            if link.step == Step::Index {
                indices.push(cell - link.owners.first_in(owner));
            }
            cell = owner;
        }
        indices.reverse();
    }

    /// Returns where `cell` lies in its metric, as in `[12].x`.
    pub(crate) fn place(&self, cell: usize) -> String {
        let mut indices = Vec::new();
        self.indices(cell, &mut indices);
        let mut indices = indices.into_iter();
        self.links.iter().fold(String::new(), |place, link| match link.step {
            Step::Index => format!("{place}[{}]", indices.next().expect("each list gave an index")),
            Step::Key(key) => Value::path_to(&place, key),
        })
    }
}

impl Owners {
    fn of(&self, cell: usize) -> usize {
        match self {
            Self::Each(1) => cell,
            Self::Each(count) => cell / count,
            Self::Listed(owners) => owners[cell] as usize,
        }
    }

    fn first_in(&self, owner: usize) -> usize {
        match self {
            Self::Each(count) => owner * count,
            Self::Listed(owners) => owners.partition_point(|&other| (other as usize) < owner),
        }
    }
}

fn list_owners(array: &Array) -> Owners {
    let lengths = array.list().iter().map(|item| if let Item::List(list) = item { list.len } else { 0 });
    match lengths.clone().next() {
        Some(first @ 1..) if lengths.clone().all(|len| len == first) => Owners::Each(first),
        _ => {
            Owners::Listed(lengths.enumerate().flat_map(|(cell, len)| std::iter::repeat_n(narrow(cell), len)).collect())
        }
    }
}
