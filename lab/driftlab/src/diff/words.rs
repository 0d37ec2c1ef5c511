//! Splits a line of text into words, numbers and marks.

use crate::read::number::{self, digits};
use crate::record::Item;

/// A run of letters, a number or a mark.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    /// The index of its first byte in the line.
    pub start: usize,
    pub text: &'a str,
    pub number: Option<Item<'a>>,
    /// Whether it touches a letter or a digit, as the numbers in `body12` and `M92.132` do.
    pub is_joined: bool,
}

impl Word<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Returns whether it shows that its line holds floats.
    pub(super) fn is_fraction(&self) -> bool {
        matches!(self.number, Some(Item::Number(x)) if x.is_finite()) && self.text != "-0"
    }
}

/// Returns the words of a line. Spaces only separate them.
pub(super) fn words(line: &str) -> impl Iterator<Item = Word<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = line.len() - line[end..].trim_start().len();
        let word = word_at(line, start)?;
        end = word.end();
        Some(word)
    })
}

/// Returns the numbers of a line, in the order in which a sample's `part` counts them.
pub(crate) fn numbers(line: &str) -> impl Iterator<Item = Item<'_>> {
    words(line).filter_map(|word| word.number)
}

fn word_at(line: &str, start: usize) -> Option<Word<'_>> {
    let (before, rest) = line.split_at(start);
    let first = rest.chars().next()?;
    let follows_word = before.ends_with(is_in_word);
    let plain = |len: usize| Some(Word { start, text: &rest[..len], number: None, is_joined: follows_word });
    let run = |from: usize, test: fn(char) -> bool| rest.len() - rest[from..].trim_start_matches(test).len();
    if matches!(rest.as_bytes(), [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit()) {
        return plain(run(2, |c| c.is_ascii_hexdigit() || c == '.'));
    }
    // `part.10` is not `part.100`, and `7nan` is no NaN.
    let may_be_number = !(follows_word && (first == '.' || first.is_alphabetic()));
    if let Some((number, len)) = may_be_number.then(|| number::at_start(rest)).flatten() {
        let (text, after) = rest.split_at(len);
        if text.contains('.') && after.strip_prefix('.').is_some_and(|after| digits(after) > 0) {
            return plain(run(len, |c| c.is_ascii_digit() || c == '.'));
        }
        let is_joined = follows_word || before.ends_with('.') || after.trim_start_matches('-').starts_with(is_in_word);
        if !(is_joined && is_piece_of_a_hash(text)) {
            return Some(Word { start, text, number: Some(number), is_joined });
        }
    }
    plain(match first {
        '0'..='9' => digits(rest),
        // The last dot of `0..10`, or of a row of dots that leads to a number, is no decimal point.
        '.' => run(0, |c| c == '.'),
        _ if is_in_word(first) => run(0, |c| is_in_word(c) && !c.is_ascii_digit()),
        _ => first.len_utf8(),
    })
}

/// Beside a letter, an exponent needs a decimal point, or else the form of `1e-16`. The `4e12` of `a4e12f` has neither.
fn is_piece_of_a_hash(number: &str) -> bool {
    let unsigned = number.trim_start_matches(['-', '+', '−']);
    let after_digits = &unsigned.as_bytes()[digits(unsigned)..];
    digits(unsigned) > 0
        && after_digits.first().is_some_and(u8::is_ascii_alphabetic)
        && !matches!(unsigned.as_bytes(), [_, b'e' | b'E', b'-' | b'+', ..])
}

/// Chinese and Japanese, which start at U+2E80, put no space before a number, so each of their characters stands alone.
pub(super) fn is_in_word(c: char) -> bool {
    (c.is_alphanumeric() || c == '_') && c < '\u{2e80}'
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Returns the words of a line, separated by `|`. A number that can have a tolerance is in angle brackets.
    fn split(line: &str) -> String {
        let word = |word: Word| match word.number {
            Some(Item::Number(x)) => format!("<{x:?}>"),
            Some(integer) if !word.is_joined => format!("<{integer}>"),
            _ => word.text.to_owned(),
        };
        words(line).map(word).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn numbers_are_found_in_what_programs_print() {
        let cases = [
            ("step 12:\tdt=1e-3, took 0.25ms.", "step|<12>|:|dt|=|<0.001>|,|took|<0.25>|ms|."),
            ("- {max: -.5, min: 2., tol: 1E5}", "-|{|max|:|<-0.5>|,|min|:|<2>|,|tol|:|<100000.0>|}"),
            ("Vec3(-3.5, -nan(ind), -1.#INF)", "Vec|3|(|<-3.5>|,|<NaN>|,|<-inf>|)"),
            ("1.5D-03 0.5700-104 0.01-100", "<0.0015>|<5.7e-105>|<0.01>|-100"),
            ("1.0E+00-2.0E+00 (1.5-2.5j)", "<1.0>|<-2.0>|(|<1.5>|<-2.5>|j|)"),
            ("M92.132,1e-16L-0.5 G1X10.125 0.3m2", "M|<92.132>|,|<1e-16>|L|<-0.5>|G|1|X|<10.125>|<0.3>|m|2"),
            ("steps....120 rows 0..10", "steps|....|120|rows|<0>|..|10"),
            ("x 1,05 mask 0010 dt=1e-05s", "x|<1>|,|05|mask|0010|dt|=|<1e-5>|s"),
            ("残差0.5です", "残|差|<0.5>|で|す"),
            ("\x1b[32m0.5\x1b[0m", "\x1b|[|32|m|<0.5>|\x1b|[|0|m"),
        ];
        for (line, expected) in cases {
            assert_eq!(split(line), expected);
        }
    }

    #[test]
    fn digits_in_a_name_a_version_or_a_hash_get_no_tolerance() {
        let names = "body12 f32 info nano 7nan 3D v1.2.3 1.0.0-rc.1 10.0.0.1 part.10 2024-01-15 0x1.8p3 1e999";
        let hashes = "17cc37e1800001 12345e67 3d12 0e12345 a4e12f 4e12f 550e840e-129b-41d4-a716-446655440000";
        for word in names.split(' ').chain(hashes.split(' ')) {
            assert_eq!(split(word).replace('|', ""), word);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn only_spaces_are_lost(line in "([-+.0-9eDx é残−#(]|nan){0,20}") {
            prop_assert_eq!(words(&line).map(|word| word.text).collect::<String>(), line.replace(' ', ""));
        }
    }
}
