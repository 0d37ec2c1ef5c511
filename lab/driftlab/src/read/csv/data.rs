//! Goes through the lines under a table's header, and tells its rows from its notes.

use super::cell;
use super::head::Head;
use super::rows::{Row, Rows, SPACES};
use crate::read::table::is_time;
use crate::read::{ReadError, line_at};

pub(super) enum Line<'a, 'r> {
    /// A row, and how many rows of empty cells came before it.
    Row(usize, &'r Row),
    Note(&'a str),
}

/// Hands `visit` each line from the byte `start` on, until it returns false. Returns whether it came to the end.
pub(super) fn each_line<'a>(
    head: &Head<'a>,
    start: usize,
    mut visit: impl FnMut(Line<'a, '_>) -> Result<bool, ReadError>,
) -> Result<bool, ReadError> {
    let Head { text, data_start, .. } = *head;
    let (mut rows, mut row) = (Rows::new(text, start, head.delimiter), Row::default());
    let has_time = head.names.iter().any(|name| is_time(name));
    let first_line = text[head.start..].lines().next().unwrap_or_default();
    let has_spaces = first_line.as_bytes().windows(2).any(|pair| pair == [head.delimiter, b' ']);
    let (mut empty_rows, mut misfit) = (0, None);
    while rows.read(&mut row)? {
        let line = &text[row.start..row.end];
        if head.names.len() == 1 && row.start > data_start {
            // With one column, an empty line is an empty cell.
            let before = &text.as_bytes()[data_start.saturating_sub(1)..row.start];
            let line_ends = before.iter().rev().take_while(|byte| matches!(byte, b'\r' | b'\n'));
            empty_rows += line_ends.filter(|&&byte| byte == b'\n').count().saturating_sub(1);
        }
        if line.starts_with("<<<<<<<") {
            return Err(ReadError::on_line(text.as_bytes(), row.start, "a merge conflict is left in; keep one side"));
        }
        // pandas writes a NaN as `""` in a table of one column, so that it is not taken for a blank line.
        if row.filled() == 0 && !(head.names.len() == 1 && line.starts_with('"')) {
            // A row without a time and without values only separates others.
            empty_rows += usize::from(head.fits(&row) && !has_time);
            continue;
        }
        let is_comment = row.is_comment(text) && (has_time || !is_labelled(head, &row));
        // A sentence may have as many commas as a row, but it has spaces after them.
        let is_sentence =
            row.first().contains(' ') && row.has_space_after_delimiter() && !has_spaces && !row.has_number();
        let line = if is_comment || is_sentence {
            Line::Note(line)
        } else if head.fits(&row) {
            misfit.take().map_or(Ok(()), |misfit| Err(wrong_width(head, &misfit)))?;
            Line::Row(std::mem::take(&mut empty_rows), &row)
        } else if 2 * row.cells().filter(|cell| cell::is_numeric(cell)).count() > row.filled() {
            return Err(wrong_width(head, &row));
        } else {
            // `total,12` is a footer, unless more rows follow. Then it is a row that lacks a cell.
            if row.filled() > 1 && head.delimiter != SPACES && !row.has_space_after_delimiter() {
                misfit.get_or_insert_with(|| row.clone());
            }
            Line::Note(line)
        };
        if !visit(line)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns whether a line that starts with `#` is a row all the same, as `#3,failed` is.
fn is_labelled(head: &Head, row: &Row) -> bool {
    let is_word = row.first().strip_prefix('#').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    is_word && row.width() > 1 && head.fits(row) && head.delimiter != SPACES && !row.first().contains(' ')
}

fn wrong_width(head: &Head, row: &Row) -> ReadError {
    let remedy = if row.width() < head.least_width {
        "add the missing cells, or start the line with # if it is a comment"
    } else {
        "put a cell that holds the delimiter in quotes, with no space before them"
    };
    let (cells, plural) = (row.width(), if row.width() == 1 { "" } else { "s" });
    let (line, expected) = (line_at(head.text.as_bytes(), head.start), head.least_width);
    let cause = format!("this row has {cells} cell{plural}, but the table from line {line} has {expected}; {remedy}");
    ReadError::on_line(head.text.as_bytes(), row.start, cause)
}
