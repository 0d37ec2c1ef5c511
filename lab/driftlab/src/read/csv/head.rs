//! Finds a table's header and its row of units. Whatever is guessed here, each line is compared: as a row, as names, as
//! units or as a note.

use super::cell::{self, Mark};
use super::rows::{Row, Rows, SPACES, Sample};
use crate::read::ReadError;
use crate::read::table::is_time;

/// All that is known of a table before its data is read.
pub(super) struct Head<'a> {
    pub text: &'a str,
    pub delimiter: u8,
    /// One for each column. It is empty where the file gives none.
    pub names: Vec<String>,
    pub has_header: bool,
    pub units: Vec<String>,
    /// A row must have at least this many cells. The columns after them are padding, as far as is known.
    pub least_width: usize,
    /// The lines above the table: titles and comments.
    pub titles: Vec<&'a str>,
    /// Where the header starts, or the first row if there is none.
    pub start: usize,
    pub data_start: usize,
}

impl<'a> Head<'a> {
    pub(super) fn of(text: &'a str) -> Result<Self, ReadError> {
        let Sample { delimiter, offset, rows, run } = Sample::of(text);
        let mut head = Self {
            text,
            delimiter,
            names: vec![String::new(); rows.get(run.start).map_or(0, Row::width)],
            has_header: false,
            units: Vec::new(),
            least_width: rows[run].iter().map(Row::filled).max().unwrap_or(0),
            titles: Vec::new(),
            start: offset,
            data_start: offset,
        };
        let (above, table) = rows.split_at(head.count_titles(&rows));
        if let Some(first) = table.first() {
            (head.start, head.data_start) = (first.start, first.start);
            head.titles = text[offset..first.start].split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
            head.read_header(above.last(), table)?;
        }
        Ok(head)
    }

    /// Takes the names from the first row of the `table`, or from the line before it, and then the units.
    fn read_header(&mut self, title: Option<&Row>, table: &[Row]) -> Result<(), ReadError> {
        let (first, has_own) = (&table[0], is_header(&table[0], table.get(1)));
        let in_comment = self.header_in_comment().filter(|_| !has_own || is_bracketed(first));
        let mut rest = table;
        let mut names: Vec<_> = if let Some(comment) = in_comment {
            self.titles.pop();
            comment.cells().map(String::from).collect()
        } else if let Some(title) = title.filter(|title| self.lacks_first_name(title, table)) {
            self.titles.pop();
            [""].into_iter().chain(title.cells()).map(String::from).collect()
        } else if has_own {
            (rest, self.data_start) = (&table[1..], first.end);
            first.cells().map(String::from).collect()
        } else if title.is_some_and(|title| title.width() == 1) && self.may_be_one_column(table) {
            let cause = "this may be two numbers, or one with a decimal comma; name both columns, or add the first \
                         line `sep=;`";
            return Err(ReadError::on_line(self.text.as_bytes(), self.start, cause));
        } else {
            return Ok(());
        };
        self.least_width = self.least_width.max(names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1));
        names.resize(self.names.len(), String::new());
        (self.names, self.has_header) = (names, true);
        if let Some(units) = rest.first().filter(|row| self.fits(row) && is_units(row, rest.get(1))) {
            self.units = units.cells().map(|cell| unit(cell).to_owned()).collect();
            self.titles.extend(self.text[self.data_start..units.start].split(['\r', '\n']));
            self.data_start = units.end;
        }
        Ok(())
    }

    /// Returns whether a row has the table's number of cells.
    pub(super) fn fits(&self, row: &Row) -> bool {
        row.width() >= self.least_width && row.filled() <= self.names.len()
    }

    /// Returns how many rows stand before the header, or before the data if there is no header.
    fn count_titles(&self, rows: &[Row]) -> usize {
        let first = |test: &dyn Fn(&Row) -> bool| rows.iter().position(|row| self.fits(row) && test(row));
        let Some(full) = first(&|row| row.filled() >= self.least_width) else { return 0 };
        // A spreadsheet pads its titles to the table's width. They are told by the full row of names that follows.
        let numbers_come_first = rows[..full].iter().any(|row| self.fits(row) && cell::is_numeric(row.first()));
        let mut count = if rows[full].has_number() || is_bracketed(&rows[full]) || numbers_come_first {
            first(&|row| row.filled() > 1 || row.has_number()).map_or(full, |index| index.min(full))
        } else {
            full
        };
        while self.is_title_of_full_width(&rows[count..]) {
            count += 1;
        }
        count
    }

    /// Returns whether the first of `rows` is a title that only happens to have the table's width.
    fn is_title_of_full_width(&self, rows: &[Row]) -> bool {
        let [row, next, rest @ ..] = rows else { return false };
        let may_be_names = self.fits(next) && !next.has_number() && !is_bracketed(next) && !next.cells().any(is_absent);
        if is_time(row.first()) || cell::is_numeric(row.first()) || !may_be_names {
            return false;
        }
        let numbers = rest.iter().find(|row| row.has_number());
        let is_sentence = if self.delimiter == SPACES || self.names.len() == 1 {
            let is_numbers = numbers.is_some_and(|row| row.cells().all(cell::is_numeric));
            (row.width() > 1 || row.first().contains(' ')) && is_numbers && !next.cells().all(is_common_unit)
        } else {
            row.has_space_after_delimiter() && !next.has_space_after_delimiter()
        };
        is_sentence || is_time(next.first()) && numbers.is_some_and(|row| cell::is_numeric(row.first()))
    }

    /// Returns the last line above the table, without its `#`, if it is a comment with a name for each column.
    fn header_in_comment(&self) -> Option<Row> {
        let line = self.titles.last()?.trim_start().strip_prefix('#')?.trim_start_matches(['#', ' ']);
        // NumPy writes the header as it is given, which may be with another delimiter than the data's.
        [self.delimiter, b',', SPACES].into_iter().find_map(|delimiter| {
            let mut row = Row::default();
            Rows::new(line, 0, delimiter).read(&mut row).ok()?;
            let may_be_a_sentence = delimiter == SPACES && self.delimiter != SPACES && !is_time(row.first());
            (self.fits(&row) && !row.has_number() && !may_be_a_sentence).then_some(row)
        })
    }

    /// Returns whether `title` is a header as R writes it, with no cell above the names of the rows.
    fn lacks_first_name(&self, title: &Row, table: &[Row]) -> bool {
        let is_quoted = |row: &Row| self.text[row.start..].starts_with('"');
        let is_last_line =
            self.titles.last().is_some_and(|line| line.trim() == self.text[title.start..title.end].trim());
        let first = &table[0];
        let names_a_row = first.first() == "1" || !cell::is_numeric(first.first()) && !is_header(first, table.get(1));
        let looks_like_r = is_quoted(title) && is_quoted(first) && (names_a_row || first.has_number())
            || title.width() > 1 && names_a_row && !title.has_space_after_delimiter();
        title.width() + 1 == self.names.len() && is_last_line && !title.has_number() && looks_like_r
    }

    /// Returns whether each row is like `0,5`.
    fn may_be_one_column(&self, table: &[Row]) -> bool {
        let is_one_number = |row: &Row| cell::marked(self.text[row.start..row.end].trim_end(), Mark::Comma).is_some();
        self.delimiter == b',' && self.names.len() == 2 && table.iter().all(is_one_number)
    }
}

/// A header has no number, unless its columns are named by numbers, as in `t,0.1,0.2` or pandas' `,0,1`.
fn is_header(row: &Row, next: Option<&Row>) -> bool {
    if !row.has_number() {
        return !row.cells().all(|cell| cell.is_empty() || cell::boolean(cell).is_some());
    }
    if row.first().is_empty() {
        return row.cells().skip(1).enumerate().all(|(index, cell)| cell == index.to_string());
    }
    !cell::is_numeric(row.first()) && !is_absent(row.first()) && next.is_some_and(|next| cell::is_numeric(next.first()))
}

/// Units are in brackets, or else they are words that stand over numbers.
fn is_units(row: &Row, next: Option<&Row>) -> bool {
    let Some(next) = next else { return is_bracketed(row) };
    let pairs = || row.cells().zip(next.cells());
    let is_word = |cell: &str| !cell::is_numeric(cell) && cell::boolean(cell).is_none() && !is_absent(cell);
    let fits = |(cell, below): (&str, &str)| {
        matches!(cell, "" | "-" | "1") || is_word(cell) && (below.is_empty() || cell::is_numeric(below))
    };
    let some_word = pairs().any(|(cell, below)| !cell.is_empty() && is_word(cell) && cell::is_numeric(below));
    is_bracketed(row) && next.has_number() || some_word && pairs().all(fits)
}

fn is_common_unit(cell: &str) -> bool {
    const UNITS: &str = "- % s ms m mm cm km kg N Nm J W Pa K Hz V A rad deg";
    cell.contains(['/', '^']) || UNITS.split(' ').any(|unit| unit == cell)
}

/// Returns whether the row is like `(s),[m],-`.
fn is_bracketed(row: &Row) -> bool {
    row.cells().all(|cell| cell.is_empty() || unit(cell) != cell) && !row.has_number()
}

/// Returns a unit without its brackets. Dashes are no unit, and neither is Markdown's `:---:`.
fn unit(cell: &str) -> &str {
    let between = |open, close| cell.strip_prefix(open)?.strip_suffix(close).filter(|inside| !inside.contains(close));
    let unit = between('(', ')').or_else(|| between('[', ']')).unwrap_or(cell);
    if unit.trim_matches(['-', ':']).is_empty() { "" } else { unit }
}

/// Returns whether the cell is a usual way to write that there is no value.
fn is_absent(cell: &str) -> bool {
    cell.starts_with('#') || matches!(cell, "NA" | "N/A" | "n/a" | "null" | "NULL" | "None" | "missing" | "?")
}
