//! A JSON array, held as columns: eight bytes for each value, however the values are nested.

use std::convert::Infallible;
use std::ops::Range;

use indexmap::{IndexMap, IndexSet};

use super::path::{Step, field_name};
use super::{Item, List, Object, Value};

/// What the eight bytes of a cell mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Float,
    Null,
    Bool,
    Signed,
    Unsigned,
    /// A range of `texts` that holds the digits of a longer integer.
    Digits,
    /// A range of `texts`.
    Text,
    /// A range of the cells of `Nested::inner`.
    List,
    /// An index into `Nested::key_lists`.
    Object,
}

/// The items of an array. The items of all its lists form one inner array, and each key of its objects forms another.
#[derive(Clone, Debug, Default)]
pub(crate) struct Array {
    cells: Vec<u64>,
    /// The kind of every cell, for as long as `kinds` is empty.
    kind: Kind,
    kinds: Vec<Kind>,
    texts: String,
    nested: Option<Box<Nested>>,
    /// The floats were measured as `f32`, so a record may hold them in fewer digits.
    pub is_f32: bool,
}

#[derive(Clone, Debug, Default)]
struct Nested {
    inner: Array,
    fields: IndexMap<String, Field>,
    /// Each order of keys that some object has, as indices into `fields`.
    key_lists: IndexSet<Vec<u32>>,
    /// The keys of the object that is being built.
    keys: Vec<u32>,
}

/// The values that the objects of an array have under one key.
#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    pub values: Array,
    /// The cell that each value belongs to. It stays empty for as long as value `i` belongs to cell `i`.
    pub owners: Vec<u32>,
    removed: bool,
}

/// An object that is being added to an array.
pub(crate) struct NewObject<'a> {
    nested: &'a mut Nested,
    cell: usize,
}

impl Array {
    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn list(&self) -> List<'_> {
        List { array: self, start: 0, len: self.len() }
    }

    /// Returns the item at `cell`, which must be under the length.
    #[inline]
    pub(crate) fn get(&self, cell: usize) -> Item<'_> {
        let bits = self.cells[cell];
        match self.kinds.get(cell).unwrap_or(&self.kind) {
            Kind::Float => Item::Number(f64::from_bits(bits)),
            Kind::Null => Item::Null,
            Kind::Bool => Item::Bool(bits != 0),
            Kind::Signed => Item::Integer(bits.cast_signed().into()),
            Kind::Unsigned => Item::Integer(bits.into()),
            Kind::Digits => Item::from_digits(&self.texts[unpack(bits)]),
            Kind::Text => Item::Text(&self.texts[unpack(bits)]),
            Kind::List => {
                let range = unpack(bits);
                Item::List(List { array: &self.nested().inner, start: range.start, len: range.len() })
            }
            Kind::Object => Item::Object(Object::Cell(self, cell)),
        }
    }

    /// Returns whether no item is a list or an object.
    pub(crate) fn is_flat(&self) -> bool {
        self.nested.is_none()
    }

    /// Returns the bits of the items, if all are floats.
    pub(crate) fn float_bits(&self) -> Option<&[u64]> {
        (self.kinds.is_empty() && self.kind == Kind::Float).then_some(&self.cells)
    }

    #[inline]
    pub(crate) fn push_number(&mut self, x: f64) {
        self.push_cell(Kind::Float, x.to_bits());
    }

    /// Makes room for `count` more items.
    pub(crate) fn reserve(&mut self, count: usize) {
        crate::memory::reserve(&mut self.cells, count);
    }

    /// Pushes many numbers, faster than one by one.
    pub(crate) fn extend_numbers(&mut self, numbers: impl Iterator<Item = f64>) {
        if self.float_bits().is_some() {
            self.cells.extend(numbers.map(f64::to_bits));
        } else {
            numbers.for_each(|x| self.push_number(x));
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, item: Item) {
        match item {
            Item::Number(x) => self.push_number(x),
            Item::Null => self.push_cell(Kind::Null, 0),
            Item::Bool(flag) => self.push_cell(Kind::Bool, flag.into()),
            Item::Integer(n) => match (i64::try_from(n), u64::try_from(n)) {
                (Ok(n), _) => self.push_cell(Kind::Signed, n.cast_unsigned()),
                (_, Ok(n)) => self.push_cell(Kind::Unsigned, n),
                _ => self.push_text(Kind::Digits, &n.to_string()),
            },
            Item::BigInteger(digits) => self.push_text(Kind::Digits, digits),
            Item::Text(text) => self.push_text(Kind::Text, text),
            Item::List(list) => self.copy_list(list),
            Item::Object(object) => self.copy_object(object),
        }
    }

    /// Adds a list, whose items `fill` pushes onto the array that it is given.
    pub(crate) fn push_list<E>(&mut self, fill: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let inner = &mut self.nested.get_or_insert_default().inner;
        let start = inner.len();
        fill(inner)?;
        let bits = pack(start..inner.len());
        self.push_cell(Kind::List, bits);
        Ok(())
    }

    /// Divides the items among `count` lists of equal length, and returns the array of those lists.
    pub(crate) fn into_lists(self, count: usize) -> Self {
        let Some(len) = self.len().checked_div(count) else { return Self::default() };
        let cells = (0..count).map(|list| pack(list * len..(list + 1) * len)).collect();
        let nested = Some(Box::new(Nested { inner: self, ..Nested::default() }));
        Self { cells, kind: Kind::List, nested, ..Self::default() }
    }

    /// Adds an object, whose values `fill` gives.
    pub(crate) fn push_object<E>(&mut self, fill: impl FnOnce(&mut NewObject) -> Result<(), E>) -> Result<(), E> {
        let cell = self.len();
        let nested = self.nested.get_or_insert_default();
        nested.keys.clear();
        fill(&mut NewObject { nested, cell })?;
        let Nested { key_lists, keys, .. } = &mut **nested;
        let index = if key_lists.last() == Some(keys) {
            key_lists.len() - 1
        } else {
            key_lists.get_index_of(keys).unwrap_or_else(|| key_lists.insert_full(keys.clone()).0)
        };
        self.push_cell(Kind::Object, index as u64);
        Ok(())
    }

    fn copy_list(&mut self, list: List) {
        let Ok(()) = self.push_list::<Infallible>(|inner| {
            list.iter().for_each(|item| inner.push(item));
            Ok(())
        });
    }

    fn copy_object(&mut self, object: Object) {
        let Ok(()) = self.push_object::<Infallible>(|copy| {
            for (key, value) in object.entries() {
                copy.field(key).expect("an object has each key once").push(value);
            }
            Ok(())
        });
    }

    fn push_text(&mut self, kind: Kind, text: &str) {
        let start = self.texts.len();
        self.texts.push_str(text);
        self.push_cell(kind, pack(start..self.texts.len()));
    }

    #[inline]
    fn push_cell(&mut self, kind: Kind, bits: u64) {
        if self.cells.is_empty() {
            self.kind = kind;
        } else if kind != self.kind || !self.kinds.is_empty() {
            self.kinds.resize(self.cells.len(), self.kind);
            self.kinds.push(kind);
        }
        self.cells.push(bits);
    }

    /// Returns the only item of this array, as a value of its own.
    pub(crate) fn into_only(self) -> Value {
        match self.nested {
            Some(nested) if self.kind == Kind::List => nested.inner.into(),
            _ => self.get(0).to_value(),
        }
    }

    /// Replaces each scalar, at any depth, for which `number` gives a number.
    pub(crate) fn replace_with_numbers(&mut self, number: &impl Fn(Item) -> Option<f64>) {
        for cell in 0..self.len() {
            let Some(x) = number(self.get(cell)) else { continue };
            self.cells[cell] = x.to_bits();
            if self.float_bits().is_none() {
                self.kinds.resize(self.cells.len(), self.kind);
                self.kinds[cell] = Kind::Float;
            }
        }
        if !self.kinds.is_empty() && self.kinds.iter().all(|&kind| kind == Kind::Float) {
            (self.kind, self.kinds) = (Kind::Float, Vec::new());
        }
        if let Some(nested) = &mut self.nested {
            nested.inner.replace_with_numbers(number);
            nested.fields.values_mut().for_each(|field| field.values.replace_with_numbers(number));
        }
    }

    /// Replaces the item at `cell` by one of the same shape.
    pub(crate) fn overwrite(&mut self, cell: usize, item: Item) {
        match (item, &mut self.nested) {
            (Item::List(list), Some(nested)) => {
                unpack(self.cells[cell]).zip(list.iter()).for_each(|(inner, item)| nested.inner.overwrite(inner, item));
            }
            (Item::Object(object), Some(nested)) => {
                for (key, item) in object.entries() {
                    let Some(field) = nested.fields.get_mut(key) else { continue };
                    field.values.overwrite(field.owners.binary_search(&narrow(cell)).unwrap_or(cell), item);
                }
            }
            _ => {
                self.push(item);
                self.cells.swap_remove(cell);
                if !self.kinds.is_empty() {
                    self.kinds.swap_remove(cell);
                }
            }
        }
    }

    /// Returns the array that `step` leads to from the items of this one.
    pub(super) fn child_mut(&mut self, step: Step) -> Option<&mut Self> {
        let nested = self.nested.as_mut()?;
        match step {
            Step::Index => Some(&mut nested.inner),
            Step::Key(key) => Some(&mut nested.fields.get_mut(key)?.values),
        }
    }

    /// Replaces each text, at any depth, for which `new` gives another. That takes the name of the text's column, and
    /// `name` is this array's own.
    pub(super) fn replace_texts(&mut self, name: &str, new: &dyn Fn(&str, &str) -> Option<String>) {
        for cell in 0..if self.texts.is_empty() { 0 } else { self.len() } {
            let Item::Text(old) = self.get(cell) else { continue };
            let Some(text) = new(name, old) else { continue };
            self.cells[cell] = pack(self.texts.len()..self.texts.len() + text.len());
            self.texts.push_str(&text);
        }
        if let Some(nested) = &mut self.nested {
            nested.inner.replace_texts(name, new);
            for (key, field) in &mut nested.fields {
                field.values.replace_texts(&field_name(name, key), new);
            }
        }
    }

    /// Returns whether `test` holds for some item, at any depth.
    pub(crate) fn any(&self, test: &impl Fn(Item) -> bool) -> bool {
        self.list().iter().any(test)
            || self.inner().is_some_and(|inner| inner.any(test))
            || self.fields().any(|(_, field)| field.values.any(test))
    }

    /// Removes each key, at any depth, whose column is `unwanted`. `name` is this array's own name.
    pub(super) fn remove_fields(&mut self, name: &str, unwanted: &impl Fn(&str) -> bool) {
        let Some(nested) = &mut self.nested else { return };
        nested.inner.remove_fields(name, unwanted);
        for (key, field) in &mut nested.fields {
            let name = field_name(name, key);
            if unwanted(&name) {
                *field = Field { removed: true, ..Field::default() };
            } else {
                field.values.remove_fields(&name, unwanted);
            }
        }
    }

    /// Returns the items of all the lists, end to end. An array without a list has none.
    pub(super) fn inner(&self) -> Option<&Self> {
        let inner = &self.nested.as_ref()?.inner;
        (self.kind == Kind::List || self.kinds.contains(&Kind::List)).then_some(inner)
    }

    pub(super) fn fields(&self) -> impl Iterator<Item = (&str, &Field)> {
        let fields = self.nested.iter().flat_map(|nested| &nested.fields);
        fields.filter(|(_, field)| !field.removed).map(|(key, field)| (key.as_str(), field))
    }

    /// Returns the keys and values of the object at `cell`, in the order in which they were given.
    pub(super) fn entries(&self, cell: usize) -> impl Iterator<Item = (&str, Item<'_>)> {
        let nested = self.nested();
        nested.key_lists[self.cells[cell] as usize].iter().filter_map(move |&index| {
            let (key, field) = nested.fields.get_index(index as usize).filter(|(_, field)| !field.removed)?;
            let place = field.owners.binary_search(&narrow(cell)).unwrap_or(cell);
            Some((key.as_str(), field.values.get(place)))
        })
    }

    fn nested(&self) -> &Nested {
        self.nested.as_ref().expect("a list or an object was pushed")
    }
}

impl NewObject<'_> {
    /// Returns the array onto which the one value of `key` must be pushed, or `None` if the object has this key
    /// already.
    pub(crate) fn field(&mut self, key: &str) -> Option<&mut Array> {
        let Nested { fields, keys, .. } = &mut *self.nested;
        // Rows nearly always repeat the keys of the first row, in the same order.
        let index = match fields.get_index(keys.len()) {
            Some((expected, _)) if expected == key => keys.len(),
            _ => fields.get_index_of(key).unwrap_or_else(|| fields.insert_full(key.into(), Field::default()).0),
        };
        let Field { values, owners, .. } = &mut fields[index];
        let cells_passed = owners.last().map_or(values.len(), |&last| last as usize + 1);
        if cells_passed > self.cell {
            return None;
        }
        if values.len() != self.cell {
            owners.extend(narrow(owners.len())..narrow(values.len()));
            owners.push(narrow(self.cell));
        }
        keys.push(narrow(index));
        Some(values)
    }
}

impl FromIterator<f64> for Array {
    fn from_iter<I: IntoIterator<Item = f64>>(numbers: I) -> Self {
        Self { cells: numbers.into_iter().map(f64::to_bits).collect(), ..Self::default() }
    }
}

impl<'a> FromIterator<Item<'a>> for Array {
    fn from_iter<I: IntoIterator<Item = Item<'a>>>(items: I) -> Self {
        let mut array = Self::default();
        items.into_iter().for_each(|item| array.push(item));
        array
    }
}

impl PartialEq for Array {
    fn eq(&self, other: &Self) -> bool {
        self.list() == other.list()
    }
}

pub(super) fn narrow(index: usize) -> u32 {
    index.try_into().expect("an array holds under 2^32 items, and under 4 GiB of text")
}

fn pack(range: Range<usize>) -> u64 {
    u64::from(narrow(range.start)) << 32 | u64::from(narrow(range.end))
}

fn unpack(bits: u64) -> Range<usize> {
    (bits >> 32) as usize..(bits & 0xffff_ffff) as usize
}
