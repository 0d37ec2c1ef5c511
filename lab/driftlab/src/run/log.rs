//! `fail_on_log`: errors that a program only logs, while it exits with 0.

use anstream::adapter::strip_str;
use regex_lite::Regex;

use crate::protocol::excerpt;
use crate::read::decode;

/// A pattern that no line of a program's output may match.
pub(super) struct Forbidden(Regex);

impl Forbidden {
    pub(super) fn new(pattern: &str) -> Result<Self, String> {
        Regex::new(pattern).map(Self).map_err(|error| {
            format!("this is not a regular expression: {error}; put `\\` before a sign that stands for itself")
        })
    }
}

/// Describes the first line of `stream` that matches one of `patterns`. Colours and line endings are not part of a line.
pub(super) fn find_forbidden(patterns: &[Forbidden], stream: &[u8]) -> Option<String> {
    if patterns.is_empty() {
        return None;
    }
    let bytes = decode(stream).unwrap_or(stream.into());
    String::from_utf8_lossy(&bytes).lines().flat_map(|line| line.split('\r')).find_map(|line| {
        let line = strip_str(line).to_string();
        let Forbidden(pattern) = patterns.iter().find(|Forbidden(pattern)| pattern.is_match(&line))?;
        Some(format!("logged a line that matches `{pattern}` in `fail_on_log`: {}", excerpt(line.trim())))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_matched_as_a_terminal_shows_it() {
        let patterns = [Forbidden::new("^ERROR: .*null$").unwrap()];
        let utf16: Vec<_> = "\u{feff}ok\r\nERROR: null\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let logs: [&[u8]; 5] = [
            b"ok\r\nERROR: null\r\nok",
            b"\x1b[1;31mERROR:\x1b[0m null",
            b"10%\r20%\rERROR: null\n",
            b"caf\xe9 \x1b]unfinished title\nERROR: null",
            &utf16,
        ];
        for log in logs {
            assert!(find_forbidden(&patterns, log).unwrap().ends_with(": ERROR: null"), "{log:?}");
        }
        assert_eq!(find_forbidden(&patterns, b"no ERROR: null\nERROR: a\nnull"), None);
    }
}
