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
