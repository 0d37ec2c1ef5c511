//! The keys under which a record holds what a file has besides its values.

/// The metric for the lines of a table that are not rows: titles, comments and footers.
pub(crate) const NOTES_KEY: &str = "[notes]";

/// The metric for the hash of a text that cannot be decoded.
pub(crate) const NOT_UTF8_KEY: &str = "[not UTF-8]";

/// Returns the line that stands before the notes that follow this `row`, in a table of so many `rows`. The notes before
/// the first row need none. A footer keeps its place when the number of rows changes.
pub(crate) fn place_of_notes(row: usize, rows: usize) -> Option<String> {
    match row {
        0 => None,
        _ if row == rows => Some("(after the last row)".into()),
        _ => Some(format!("(after row {row})")),
    }
}

/// Returns whether a line comes from [`place_of_notes`].
pub(super) fn is_place(line: &str) -> bool {
    let row = line.strip_prefix("(after row ").and_then(|rest| rest.strip_suffix(')'));
    line == "(after the last row)" || row.is_some_and(|row| row.parse::<usize>().is_ok())
}
