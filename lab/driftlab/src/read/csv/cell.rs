//! What one cell of a table holds, and which mark its decimals follow.

use crate::read::number;
use crate::record::{Array, Item};

/// The mark before the decimals. The other one may stand between thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

/// Reads a number that may have thousands marks or a decimal comma.
pub(super) fn marked(cell: &str, mark: Mark) -> Option<Item<'static>> {
    let unsigned = cell.trim_start_matches(['-', '+', '−']);
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return None;
    }
    let (decimal, thousands): (_, &[char]) = match mark {
        Mark::Point => ('.', &[',', '\'', '’', '\u{a0}', '\u{202f}']),
        Mark::Comma => (',', &['.', ' ', '\'', '’', '\u{a0}', '\u{202f}']),
    };
    let (whole, decimals) = unsigned.split_at(unsigned.find(decimal).unwrap_or(unsigned.len()));
    if let Some((first, others)) = whole.split_once(thousands) {
        let is_grouped = (1..=3).contains(&first.len()) && others.split(thousands).all(|group| group.len() == 3);
        if !is_grouped || first.starts_with('0') || whole.contains(char::is_alphabetic) {
            return None;
        }
    }
    let mut spelled = cell[..cell.len() - decimals.len()].replace(thousands, "");
    spelled.extend(decimals.strip_prefix(decimal).into_iter().flat_map(|decimals| [".", decimals]));
    match number::whole(&spelled).filter(|_| decimals != ",")? {
        Item::Integer(n) => Some(Item::Integer(n)),
        Item::Number(x) => Some(Item::Number(x)),
        _ => None,
    }
}

/// Returns the numbers of a cell such as `1 2 3`, `[0.5, 1]` or `(0.5, 1)`.
fn list(cell: &str) -> Option<impl Iterator<Item = Item<'_>>> {
    let between = |open, close| cell.strip_prefix(open)?.strip_suffix(close);
    let (in_square, in_round) = (between('[', ']'), between('(', ')'));
    let (inside, separators): (_, &[char]) =
        in_square.or(in_round).map_or((cell, &[' ']), |inside| (inside, &[' ', ',']));
    let words = inside.split(separators).filter(|word| !word.is_empty());
    let is_list = words.clone().nth(1).is_some() && words.clone().all(|word| number::whole(word).is_some());
    is_list.then(|| words.filter_map(number::whole))
}

/// Returns whether the cell looks like data: a number with either mark, a list of numbers, or digits such as `0011`.
pub(super) fn is_numeric(cell: &str) -> bool {
    number::whole(cell).is_some()
        || marked(cell, Mark::Point).or_else(|| marked(cell, Mark::Comma)).is_some()
        || list(cell).is_some()
        || !cell.is_empty() && number::digits(cell) == cell.len()
}

/// Returns whether the cell is a number with a comma in it, which cannot be read until the decimal mark is known.
pub(super) fn needs_mark(cell: &str) -> bool {
    cell.contains(',') && marked(cell, Mark::Point).or_else(|| marked(cell, Mark::Comma)).is_some()
}

pub(super) fn boolean(cell: &str) -> Option<bool> {
    ["false", "true"].iter().position(|word| cell.eq_ignore_ascii_case(word)).map(|index| index == 1)
}

/// Pushes whatever the cell holds. `mark` decides only where both marks give a number.
pub(super) fn push(values: &mut Array, cell: &str, mark: Mark) {
    if cell.is_empty() {
        values.push(Item::Null);
    } else if let Some(flag) = boolean(cell) {
        values.push(Item::Bool(flag));
    } else if let Some(item) = marked(cell, mark).or_else(|| number::whole(cell)) {
        values.push(item);
    } else if let Some(items) = list(cell) {
        values.push(Item::List(items.collect::<Array>().list()));
    } else {
        values.push(Item::Text(cell));
    }
}

/// What the cells of a column, or of a whole table, show about their decimal mark.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    point: bool,
    comma: bool,
}

impl Evidence {
    /// Takes note of a cell. Returns whether it could be either of two numbers, as `1,234` can.
    pub(super) fn add(&mut self, cell: &str) -> bool {
        if !cell.contains(['.', ',']) {
            return false;
        }
        let (point, comma) = (marked(cell, Mark::Point).is_some(), marked(cell, Mark::Comma).is_some());
        self.point |= point && !comma;
        self.comma |= comma && !point;
        point && comma
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self { point: self.point || other.point, comma: self.comma || other.comma }
    }

    pub(super) fn mark(self) -> Option<Mark> {
        (self.point != self.comma).then_some(if self.point { Mark::Point } else { Mark::Comma })
    }
}
