//! Splits a line of text into words and numbers.

use crate::record::Item;

/// Returns the numbers of a line. Each has a noise band of its own, under its place in this list.
pub(crate) fn numbers(line: &str) -> impl Iterator<Item = Item<'_>> {
    words(line).filter(|word| !matches!(word, Item::Text(_)))
}

/// Returns the words, numbers and marks of a line. Spaces only separate them.
pub(super) fn words(line: &str) -> impl Iterator<Item = Item<'_>> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let (item, len) = number(rest).unwrap_or_else(|| {
            let len = match first {
                // The last dot of `0..10`, or of a row of dots that leads to a number, is no decimal point.
                '.' => rest.len() - rest.trim_start_matches('.').len(),
                _ if is_in_word(first) => word_len(rest),
                _ => colour_len(rest).unwrap_or(first.len_utf8()),
            };
            (Item::Text(&rest[..len]), len)
        });
        rest = &rest[len..];
        Some(item)
    })
}

/// Chinese and Japanese, which start at U+2E80, put no space before a number, so each of their characters stands alone.
fn is_in_word(c: char) -> bool {
    (c.is_alphanumeric() || c == '_') && c < '\u{2e80}'
}

/// Returns the length of the terminal's colour code at the start of `text`. Its `m` is not the start of a word.
fn colour_len(text: &str) -> Option<usize> {
    let rest = text.strip_prefix("\x1b[")?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    Some(text.len() - rest.strip_prefix('m')?.len())
}

/// A dot or a hyphen between two parts keeps them one word, as in `v1.2.3` and `run-0.5`.
fn word_len(text: &str) -> usize {
    let joins = |at: usize, c: char| matches!(c, '.' | '-') && text[at + 1..].starts_with(is_in_word);
    text.char_indices().find(|&(at, c)| !is_in_word(c) && !joins(at, c)).map_or(text.len(), |(at, _)| at)
}

/// Returns the number at the start of `text` and its length, unless its digits are part of a word, a version or a hash.
fn number(text: &str) -> Option<(Item<'_>, usize)> {
    let bytes = text.as_bytes();
    let digits = |from: usize| bytes[from.min(bytes.len())..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_sign = |at: usize| matches!(bytes.get(at), Some(b'+' | b'-'));
    let start = usize::from(is_sign(0));
    let whole = digits(start);
    let has_point = bytes.get(start + whole) == Some(&b'.') && bytes.get(start + whole + 1) != Some(&b'.');
    let fraction = if has_point { digits(start + whole + 1) } else { 0 };
    if whole + fraction == 0 {
        let len = start + word_len(&text[start..]);
        return Some((Item::Number(text[..len].parse().ok()?), len));
    }
    let mantissa = start + whole + usize::from(has_point) + fraction;
    let exponent = match bytes.get(mantissa) {
        // `12345e67`, `3d12` and `0e12345` are more likely hashes than numbers.
        Some(&letter @ (b'e' | b'E' | b'd' | b'D'))
            if has_point
                || is_sign(mantissa + 1)
                || whole == 1 && letter.eq_ignore_ascii_case(&b'e') && digits(mantissa + 1) <= 3 =>
        {
            let sign = usize::from(is_sign(mantissa + 1));
            Some(mantissa + 1..mantissa + 1 + sign + digits(mantissa + 1 + sign)).filter(|range| range.len() > sign)
        }
        // Fortran drops the letter before an exponent of three digits. `0.5-100` is more likely a range.
        Some(b'+' | b'-') if fraction > 1 && digits(mantissa + 1) == 3 && bytes.get(mantissa + 4) != Some(&b'.') => {
            Some(mantissa..mantissa + 4)
        }
        _ => None,
    };
    let end = exponent.as_ref().map_or(mantissa, |exponent| exponent.end);
    let tail = &text[end..];
    let is_fraction = fraction > 0 || whole == 1 && exponent.is_some() && is_sign(mantissa + 1);
    let is_unit = || is_fraction && tail[..word_len(tail)].chars().all(char::is_alphabetic);
    if (tail.starts_with(is_in_word) && !is_unit()) || (tail.starts_with('.') && digits(end + 1) > 0) {
        return None;
    }
    let item = match exponent {
        Some(exponent) if !bytes[mantissa].eq_ignore_ascii_case(&b'e') => {
            Item::Number(format!("{}e{}", &text[..mantissa], &text[exponent]).parse().ok()?)
        }
        // Leading zeros matter in a bit mask, and after a decimal comma.
        None if !has_point && whole > 1 && bytes[start] == b'0' => Item::Text(&text[..end]),
        None if !has_point => Item::from_digits(&text[..end]),
        _ => Item::Number(text[..end].parse().ok()?),
    };
    // Read as infinity, 1e999 would agree with 2e999.
    (!matches!(item, Item::Number(x) if x.is_infinite())).then_some((item, end))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Returns the words of a line, separated by `|`, with each number in angle brackets.
    fn split(line: &str) -> String {
        let word = |item: Item| match item {
            Item::Text(word) => word.to_owned(),
            Item::Number(x) => format!("<{x:?}>"),
            integer => format!("<{integer}>"),
        };
        words(line).map(word).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn numbers_are_found_in_what_programs_print() {
        let cases = [
            ("step 12:\tdt=1e-3, took 0.25ms.", "step|<12>|:|dt|=|<0.001>|,|took|<0.25>|ms|."),
            ("- {max: -.5, min: 2., tol: 1E5}", "-|{|max|:|<-0.5>|,|min|:|<2.0>|,|tol|:|<100000.0>|}"),
            ("Vec3(-3.5, 2.5e-7, NaN, -inf)", "Vec3|(|<-3.5>|,|<2.5e-7>|,|<NaN>|,|<-inf>|)"),
            ("1.5D-03 0.57-104 0.10+101 0.5-100", "<0.0015>|<5.7e-105>|<1e100>|<0.5>|<-100>"),
            ("1.0E+00-2.0E+00 1.5-100.5", "<1.0>|<-2.0>|<1.5>|<-100.5>"),
            ("(1.5-2.5j)", "(|<1.5>|<-2.5>|j|)"),
            ("steps....120 rows 0..10", "steps|....|<120>|rows|<0>|..|<10>"),
            ("x 1,05 mask 0010 dt=1e-05s", "x|<1>|,|05|mask|0010|dt|=|<1e-5>|s"),
            ("残差0.5です", "残|差|<0.5>|で|す"),
            ("\x1b[1;32m0.5\x1b[0m", "\x1b[1;32m|<0.5>|\x1b[0m"),
        ];
        for (line, expected) in cases {
            assert_eq!(split(line), expected);
        }
    }

    #[test]
    fn digits_in_a_word_a_version_or_a_hash_are_text() {
        let names = "body12 f32 info nano 3D v1.2 1.2.3 1.0.0-rc.1 10.0.0.1 run-0.5 0x1F 1e999";
        let hashes = "17cc37e1800001 12345e67 3d12 0e12345 550e8400-e29b-41d4-a716-446655440000";
        for word in names.split(' ').chain(hashes.split(' ')) {
            assert_eq!(split(word), word);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_float_is_read_back_in_each_of_rusts_notations(x: f64) {
            for text in [format!("{x:?}"), format!("{x:e}"), format!("{x:+.17E}")] {
                prop_assert_eq!(split(&format!("[{text}].")), format!("[|<{x:?}>|]|."));
            }
        }

        #[test]
        fn no_letter_or_mark_is_lost(line in "[-+.0-9eDx é残]{0,20}") {
            let kept: String = words(&line).filter(|item| matches!(item, Item::Text(_))).map(Item::to_plain_text).collect();
            prop_assert_eq!(kept.matches(['x', 'é', '残']).count(), line.matches(['x', 'é', '残']).count());
        }
    }
}
