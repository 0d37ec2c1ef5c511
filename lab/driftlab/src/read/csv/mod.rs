//! Reads CSV and its relatives as a table, with one metric for each column.

mod cell;
mod data;
mod head;
mod plain_rows;
mod rows;

use std::collections::{HashMap, HashSet};

use super::{Budget, ReadError, as_text, decode, number, table, text};
use crate::record::{Array, Declared, Item, NOTES_KEY, Record, place_of_notes};
use cell::{Evidence, Mark};
use data::{Line, each_line};
use head::Head;

/// What stands under the header.
struct Body<'a> {
    columns: Vec<Array>,
    /// The lines that are not rows, each with the number of rows before it.
    notes: Vec<(usize, &'a str)>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Record, ReadError> {
    let decoded = decode(bytes)?;
    let head = Head::of(as_text(&decoded)?)?;
    let Body { columns, notes } = match body(&head, None)? {
        Some(body) => body,
        None => body(&head, Some(&decimal_marks(&head)?))?.expect("the marks are known"),
    };
    let notes = note_lines(&head, &notes, columns.first().map_or(0, Array::len));
    let (mut kept, mut units) = (Vec::new(), Vec::new());
    let has_index = head.has_header && head.names[0].is_empty() && columns.len() > 1;
    for (index, (name, values)) in unique_names(&head, has_index).into_iter().zip(columns).enumerate() {
        let unit = head.units.get(index).cloned().unwrap_or_default();
        let is_unnamed = head.names[index].is_empty() && unit.is_empty();
        let is_index = index == 0 && has_index;
        let is_padding = (is_index || index >= head.least_width) && values.list().iter().all(|item| item == Item::Null);
        let counts_rows = || values.list().iter().zip(0..).all(|(item, row)| item == Item::Integer(row));
        if !(is_unnamed && (is_padding || is_index && counts_rows())) {
            units.push(unit);
            kept.push((name, values));
        }
    }
    let mut record = table::record(kept);
    for (name, unit) in record.metrics.keys().zip(units) {
        record.rules.add_exact(name, &Declared { unit, ..Declared::default() });
    }
    if !notes.is_empty() {
        text::add_lines(&mut record, NOTES_KEY, notes.iter().map(String::as_str));
    }
    Ok(record)
}

/// Reads the data. Without `marks`, it returns `None` if it meets a number with a comma.
fn body<'a>(head: &Head<'a>, marks: Option<&[Mark]>) -> Result<Option<Body<'a>>, ReadError> {
    let mut budget = Budget::default();
    head.names.iter().try_for_each(|name| budget.add_series(name.len(), 1))?;
    let (mut columns, mut notes) = (vec![Array::default(); head.names.len()], Vec::new());
    let start = if marks.is_none() { plain_rows::push(head, &mut columns, &mut budget)? } else { head.data_start };
    let is_whole = each_line(head, start, |line| {
        let (empty_rows, row) = match line {
            Line::Row(empty_rows, row) => (empty_rows, row),
            Line::Note(note) => {
                budget.add_values(8)?;
                notes.push((columns.first().map_or(0, Array::len), note));
                return Ok(true);
            }
        };
        budget.add_values(columns.len().saturating_mul(empty_rows + 1))?;
        let mut cells = row.cells();
        for (index, values) in columns.iter_mut().enumerate() {
            (0..empty_rows).for_each(|_| values.push(Item::Null));
            let cell = cells.next().unwrap_or_default();
            if let Some(marks) = marks {
                cell::push(values, cell, marks[index]);
            } else if let Some(item) = number::whole(cell) {
                values.push(item);
            } else if cell::needs_mark(cell) {
                return Ok(false);
            } else {
                cell::push(values, cell, Mark::Point);
            }
        }
        Ok(true)
    })?;
    Ok(is_whole.then_some(Body { columns, notes }))
}

/// Returns the titles, and then each group of `notes` under a line that gives its place among the table's `rows`.
fn note_lines(head: &Head, notes: &[(usize, &str)], rows: usize) -> Vec<String> {
    // A spreadsheet pads each line with delimiters.
    let unpadded = |line: &str| line.trim_end().trim_end_matches(char::from(head.delimiter)).to_owned();
    let mut lines: Vec<_> = head.titles.iter().copied().map(unpadded).filter(|line| !line.is_empty()).collect();
    for group in notes.chunk_by(|a, b| a.0 == b.0) {
        lines.extend(place_of_notes(group[0].0, rows));
        lines.extend(group.iter().flat_map(|(_, note)| note.lines()).map(unpadded));
    }
    lines
}

/// Finds each column's decimal mark from its own numbers, or else from those of the whole table.
fn decimal_marks(head: &Head) -> Result<Vec<Mark>, ReadError> {
    let mut columns = vec![(Evidence::default(), None); head.names.len()];
    each_line(head, head.data_start, |line| {
        let Line::Row(_, row) = line else { return Ok(true) };
        for ((evidence, first_doubt), cell) in columns.iter_mut().zip(row.cells()) {
            if evidence.add(cell) && first_doubt.is_none() {
                *first_doubt = Some((row.start, cell.to_owned()));
            }
        }
        Ok(true)
    })?;
    let of_table = columns.iter().fold(Evidence::default(), |all, (evidence, _)| all.join(*evidence)).mark();
    let marks = columns.into_iter().map(|(evidence, first_doubt)| match (evidence.mark().or(of_table), first_doubt) {
        (Some(mark), _) => Ok(mark),
        (None, None) => Ok(Mark::Point),
        (None, Some((start, cell))) => {
            let (whole, fraction) = (cell.replace([',', '.'], ""), cell.replace(',', "."));
            let cause = format!(
                "{cell:?} may be {whole} or {fraction}, and the other numbers do not show which; write the numbers \
                 with a decimal point and without thousands marks"
            );
            Err(ReadError::on_line(head.text.as_bytes(), start, cause))
        }
    });
    marks.collect()
}

/// Names the columns that have no name, and numbers the names that repeat: `x`, `x_2`.
fn unique_names(head: &Head, has_index: bool) -> Vec<String> {
    let given: HashSet<&str> = head.names.iter().map(String::as_str).collect();
    let mut taken = HashSet::from([NOTES_KEY.to_owned()]);
    let mut repeats = HashMap::new();
    let names = head.names.iter().enumerate().map(|(index, own)| {
        let base = match own.as_str() {
            "" if index == 0 && has_index => "index".to_owned(),
            "" => format!("column{}", index + 1),
            own => own.to_owned(),
        };
        let mut name = base.clone();
        while name != *own && given.contains(name.as_str()) || !taken.insert(name.clone()) {
            let count = repeats.entry(base.clone()).or_insert(1);
            *count += 1;
            name = format!("{base}_{count}");
        }
        name
    });
    names.collect()
}
