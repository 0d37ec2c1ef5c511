//! Splits a table's text into rows and cells, and finds its delimiter.

use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use super::cell;
use crate::read::{ReadError, number};

/// As a delimiter, a space stands for any run of spaces.
pub(super) const SPACES: u8 = b' ';

const MAX_ROW_BYTES: u64 = 16 << 20;
const MAX_CELLS: usize = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct Row {
    record: StringRecord,
    /// The index in the text of the row's first byte.
    pub start: usize,
    /// The index in the text after the row's last byte, or after its line end.
    pub end: usize,
}

impl Row {
    /// Returns the cells, without the spaces around them.
    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(trim)
    }

    pub(super) fn first(&self) -> &str {
        self.cells().next().unwrap_or_default()
    }

    pub(super) fn width(&self) -> usize {
        self.record.len()
    }

    /// Returns the width without the empty cells at the end.
    pub(super) fn filled(&self) -> usize {
        self.width() - self.record.iter().rev().take_while(|cell| trim(cell).is_empty()).count()
    }

    pub(super) fn has_number(&self) -> bool {
        self.cells().any(cell::is_numeric)
    }

    /// Returns whether a space follows a delimiter, as it does in a sentence.
    pub(super) fn has_space_after_delimiter(&self) -> bool {
        self.record.iter().skip(1).any(|cell| cell.starts_with(' '))
    }

    /// Returns whether the row starts with a `#` that is not part of a value, as it is in `#N/A,1.5` or `#ff0000,1.5`.
    pub(super) fn is_comment(&self, text: &str) -> bool {
        let Some(rest) = text[self.start..].trim_start_matches(' ').strip_prefix('#') else { return false };
        let is_value =
            self.width() > 1 && self.has_number() || self.first().starts_with("#N/A") || self.first().ends_with('!');
        !(rest.starts_with(char::is_alphanumeric) && is_value)
    }
}

/// The csv crate takes quotes that follow a space as part of the cell, so they are removed here.
#[inline]
fn trim(cell: &str) -> &str {
    let trimmed = cell.trim_ascii();
    if cell.starts_with(' ') {
        return trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(trimmed);
    }
    trimmed
}

/// Removes the empty cells that a run of spaces gives. An empty cell that is `""` in the `line` stays.
fn without_gaps(record: &StringRecord, line: &[u8]) -> StringRecord {
    let mut start = 0;
    let is_cell = |cell: &&str| {
        let is_quoted = line.get(start) == Some(&b'"');
        start += cell.len() + 1 + if is_quoted { 2 + cell.matches('"').count() } else { 0 };
        is_quoted || !cell.is_empty()
    };
    record.iter().filter(is_cell).collect()
}

pub(super) struct Rows<'a> {
    text: &'a str,
    offset: usize,
    delimiter: u8,
    reader: Reader<Take<&'a [u8]>>,
}

impl<'a> Rows<'a> {
    /// Starts at the byte `offset` of the text.
    pub(super) fn new(text: &'a str, offset: usize, delimiter: u8) -> Self {
        let bytes = text.as_bytes()[offset..].take(0);
        let reader = ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(bytes);
        Self { text, offset, delimiter, reader }
    }

    /// Reads the next line that is not empty into `row`. Returns false at the end.
    pub(super) fn read(&mut self, row: &mut Row) -> Result<bool, ReadError> {
        let bytes = self.text.as_bytes();
        let position = self.offset + self.reader.position().byte() as usize;
        row.start = position + bytes[position..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let error = |cause: &str| ReadError::on_line(bytes, row.start, cause);
        self.reader.get_mut().set_limit(MAX_ROW_BYTES);
        let is_row = self.reader.read_record(&mut row.record).map_err(|cause| error(&cause.to_string()))?;
        row.end = self.offset + self.reader.position().byte() as usize;
        if self.delimiter == SPACES {
            row.record = without_gaps(&row.record, &bytes[row.start..]);
        }
        if self.reader.get_ref().limit() == 0 || row.width() > MAX_CELLS {
            return Err(error(
                "this row is past the limit of 16 MiB or a million cells; close its quote, or write the values as rows",
            ));
        }
        let runs_to_the_end =
            row.end == bytes.len() && row.record.iter().next_back().is_some_and(|cell| cell.contains('\n'));
        if runs_to_the_end && !self.text.trim_end().ends_with('"') {
            return Err(error("a quote is opened in this row and never closed; close it"));
        }
        Ok(is_row)
    }
}

/// The first rows of a table, split at one delimiter.
pub(super) struct Sample {
    pub delimiter: u8,
    /// Where the text starts, after any line that names the delimiter.
    pub offset: usize,
    /// The rows that are not blank and not comments.
    pub rows: Vec<Row>,
    /// The longest run of rows that have the same width.
    pub run: std::ops::Range<usize>,
}

impl Sample {
    /// Uses the delimiter that a first line such as `sep=;` names, or else the one that gives the most regular table.
    pub(super) fn of(text: &str) -> Self {
        let first_line = text.split(['\r', '\n']).next().unwrap_or_default();
        if let Some([delimiter, padding @ ..]) = first_line.trim_matches('"').strip_prefix("sep=").map(str::as_bytes)
            && delimiter.is_ascii()
            && padding.iter().all(|byte| byte == delimiter)
        {
            return Self::split(text, first_line.len(), *delimiter);
        }
        // Of equals, the last one wins.
        let samples = [SPACES, b'|', b',', b';', b'\t'].into_iter().map(|delimiter| Self::split(text, 0, delimiter));
        samples.max_by_key(Self::evidence).expect("there are four")
    }

    fn split(text: &str, offset: usize, delimiter: u8) -> Self {
        let (mut reader, mut row, mut rows) = (Rows::new(text, offset, delimiter), Row::default(), Vec::new());
        let mut size = 0;
        // A broken row ends the sample. It is reported when the whole table is read.
        while (rows.len() < 4 || rows.len() < 200 && size < 1 << 18) && reader.read(&mut row).unwrap_or(false) {
            if row.filled() > 0 && !row.is_comment(text) {
                size += row.end - row.start;
                rows.push(std::mem::take(&mut row));
            }
        }
        let (mut run, mut start, mut best) = (0..0, 0, (0, false));
        for alike in rows.chunk_by(|a, b| a.width() == b.width()) {
            let has_number = alike.iter().any(Row::has_number);
            // Lines of text with one cell are titles, however many there are.
            let score = (if alike[0].width() > 1 || has_number { alike.len() } else { 0 }, has_number);
            if start == 0 || score > best {
                (run, best) = (start..start + alike.len(), score);
            }
            start += alike.len();
        }
        Self { delimiter, offset, rows, run }
    }

    /// Returns how many rows speak for this delimiter, and then how many digits it puts into numbers.
    fn evidence(&self) -> (usize, usize) {
        let rows = &self.rows[self.run.clone()];
        let numbers = rows.iter().flat_map(Row::cells).filter(|cell| cell::is_numeric(cell));
        let digits = numbers.map(|cell| cell.bytes().filter(u8::is_ascii_digit).count()).sum();
        let has_other_delimiter = |cell: &str| cell.contains([',', ';', '\t', '|']) && !cell::is_numeric(cell);
        let speaks_for_it = |row: &&Row| match (row.width(), self.delimiter) {
            // A table of one column counts as one with commas.
            (1, b',') => number::whole(row.first()).is_some(),
            (1, _) => false,
            (_, SPACES) => digits > 0 && !row.cells().any(has_other_delimiter),
            _ => true,
        };
        let has_tabs = |row: &Row| row.record.as_slice().contains('\t');
        match rows.iter().filter(speaks_for_it).count() {
            _ if self.delimiter == SPACES && rows.iter().any(has_tabs) => (0, 0),
            0 => (0, usize::from(self.delimiter == b',')),
            count => (count, digits),
        }
    }
}
