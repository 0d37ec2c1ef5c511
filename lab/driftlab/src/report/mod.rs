//! Reports. Each is a function that turns a finished result into text. This module does no input or output itself.
//!
//! Names and texts come from users, so every report escapes them for its own format.

#[cfg(feature = "cli")]
pub(crate) mod calibration;
#[cfg(feature = "snapshot")]
pub(crate) mod changes;
#[cfg(feature = "snapshot")]
pub(crate) mod difference;
#[cfg(feature = "cli")]
pub(crate) mod figures;
mod gates;
#[cfg(feature = "cli")]
pub(crate) mod history;
#[cfg(feature = "cli")]
pub(crate) mod html;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
#[cfg(feature = "cli")]
pub(crate) mod listing;
#[cfg(feature = "cli")]
pub(crate) mod markdown;
#[cfg(feature = "cli")]
pub(crate) mod operations;
mod outcome;
#[cfg(feature = "cli")]
mod plot;
#[cfg(feature = "cli")]
mod replay;
#[cfg(feature = "cli")]
pub(crate) mod scorecard;
#[cfg(feature = "cli")]
pub(crate) mod sweep;
#[cfg(feature = "cli")]
pub(crate) mod terminal;
#[cfg(feature = "cli")]
mod words;

use std::borrow::Cow;

/// Gives a word such as `FAIL` its colour, or leaves it as it is.
type Paint = fn(&str) -> String;

/// Escapes control characters and line breaks, so that `text` is one line that is safe in a terminal, XML or a CI log.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) || !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() })
        .collect::<String>()
        .into()
}

/// Escapes anything that a CI system would run as a command. GitHub Actions obeys a line that starts with `::`, even if
/// it is indented, and `##[` anywhere in a line. Azure Pipelines obeys `##vso[`. This uses JSON escapes, so a JSON
/// document keeps its meaning.
pub(crate) fn without_ci_commands(text: &str) -> String {
    let line =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen(':', "\\u003a", 1) } else { line.into() };
    text.split_inclusive('\n')
        .map(line)
        .collect::<String>()
        .replace("##[", "##\\u005b")
        .replace("##vso[", "##vso\\u005b")
}

/// Cuts `text` after `most` characters, and adds `…` if anything was removed.
fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() > most
        && let Some((end, _)) = text.char_indices().nth(most)
    {
        return format!("{}…", &text[..end]).into();
    }
    text.into()
}

/// Formats a count with its noun, as in `1 gate` and `2 gates`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats rows of cells in aligned columns, two spaces apart.
fn columns(rows: &[Vec<String>], indent: &str) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| printable(cell).chars().count()).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells: String = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{:1$}  ", printable(cell), (*width).min(200)))
            .collect();
        format!("{indent}{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}
