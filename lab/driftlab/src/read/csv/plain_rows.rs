//! Reads rows that hold only plain numbers, as most large tables do, in half of the time that the general reader takes.

use super::head::Head;
use crate::read::{Budget, number};
use crate::record::{Array, Item};

/// Pushes the rows at the start of the data, and returns the index after the last one. It stops before any other line.
pub(super) fn push(head: &Head, columns: &mut [Array], budget: &mut Budget) -> Result<usize, String> {
    let (mut start, mut row) = (head.data_start, vec![Item::Null; columns.len()]);
    // With one column, an empty line is a row. And `sep=` may name a delimiter that can be part of a number.
    let is_plain = columns.len() > 1 && b",;\t|".contains(&head.delimiter);
    while is_plain && let Some(end) = read_row(head, start, &mut row) {
        budget.add_values(row.len())?;
        columns.iter_mut().zip(&row).for_each(|(values, &item)| values.push(item));
        start = end;
    }
    Ok(start)
}

/// Fills `row` from the next line that is not empty, and returns the index of that line's end.
fn read_row<'a>(head: &Head<'a>, start: usize, row: &mut [Item<'a>]) -> Option<usize> {
    let mut rest = head.text[start..].trim_start_matches(['\r', '\n']);
    for (index, item) in row.iter_mut().enumerate() {
        if index > 0 {
            rest = rest.strip_prefix(char::from(head.delimiter))?;
        }
        let len;
        (*item, len) = number::at_start(rest)?;
        rest = &rest[len..];
    }
    (rest.is_empty() || rest.starts_with(['\r', '\n'])).then_some(head.text.len() - rest.len())
}
