//! Numbers, flags and names as the words of a line.

use std::fmt::{self, Write};
use std::str::SplitWhitespace;

use super::{Precision, excerpt};
use crate::read::number::not_finite;

/// Builds the arguments of a request. `Display` gives the words, separated by spaces.
#[derive(Clone, Debug, Default)]
pub struct WordWriter(String);

impl WordWriter {
    /// Creates a writer with no words.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a number, in the fewest digits that read back as the same `f64`. A whole number below 1e16 has no point
    /// and no exponent, so it also reads as an integer.
    pub fn number(&mut self, x: f64) -> &mut Self {
        if x.is_infinite() {
            // JavaScript, Python, C and C# all read this spelling.
            self.word(if x > 0.0 { "Infinity" } else { "-Infinity" })
        } else if x == 0.0 || (1e-5..1e16).contains(&x.abs()) {
            self.word(x)
        } else {
            self.word(format_args!("{x:e}"))
        }
    }

    /// Adds a boolean, as 0 or 1.
    pub fn flag(&mut self, flag: bool) -> &mut Self {
        self.word(u8::from(flag))
    }

    /// Adds a name or an integer.
    pub fn word(&mut self, word: impl fmt::Display) -> &mut Self {
        let space = if self.0.is_empty() { "" } else { " " };
        write!(self.0, "{space}{word}").expect("writing to a string cannot fail");
        self
    }
}

impl fmt::Display for WordWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Reads the words of an answer from left to right. Each error says what is wrong with the next word.
#[derive(Clone, Debug)]
pub struct WordReader<'a> {
    words: SplitWhitespace<'a>,
    taken: usize,
    precision: Precision,
}

impl<'a> WordReader<'a> {
    /// Creates a reader for `line`, which reads numbers in this precision.
    pub fn new(line: &'a str, precision: Precision) -> Self {
        Self { words: line.split_whitespace(), taken: 0, precision }
    }

    /// Reads a number, or a common spelling of NaN or an infinity. With `f32` precision, the number is rounded to the
    /// nearest `f32`, so a program may print the shortest digits that identify it.
    pub fn number(&mut self) -> Result<f64, String> {
        let word = self.word()?;
        let parsed = match self.precision {
            Precision::F32 => word.parse::<f32>().map(f64::from),
            Precision::F64 => word.parse(),
        };
        parsed.ok().or_else(|| not_finite(word)).ok_or_else(|| self.wrong(word, "a number, as in 0.5 or 1e-7"))
    }

    /// Reads a boolean: 0 or 1, or else `false` or `true` in any letter case.
    pub fn flag(&mut self) -> Result<bool, String> {
        let word = self.word()?;
        parse_flag(word).ok_or_else(|| self.wrong(word, "0 or 1"))
    }

    /// Reads the length of a list. It fails if the length is greater than the number of remaining words.
    pub fn count(&mut self) -> Result<usize, String> {
        let word = self.word()?;
        let count = word.parse::<f64>().ok().filter(|count| *count >= 0.0 && count.fract() == 0.0);
        let count = count.ok_or_else(|| self.wrong(word, "the length of a list"))? as usize;
        if count > self.remaining() {
            return Err(format!("it starts a list of {word} items, but fewer words follow"));
        }
        Ok(count)
    }

    /// Reads a word as it is.
    pub fn word(&mut self) -> Result<&'a str, String> {
        let word = self.words.next().ok_or_else(|| format!("word {} is missing", self.taken + 1))?;
        self.taken += 1;
        Ok(word)
    }

    /// Returns how many words are left. Use it for an answer whose last words are optional.
    pub fn remaining(&self) -> usize {
        self.words.clone().count()
    }

    pub(super) fn finish(&self) -> Result<(), String> {
        match self.remaining() {
            0 => Ok(()),
            extra => Err(format!("it has {} words, and should have {}", self.taken + extra, self.taken)),
        }
    }

    fn wrong(&self, word: &str, wanted: &str) -> String {
        format!("word {} is `{}`, and should be {wanted}", self.taken, excerpt(word))
    }
}

pub(super) fn parse_flag(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "0" | "0.0" | "false" => Some(false),
        "1" | "1.0" | "true" => Some(true),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn read(word: &str) -> Result<f64, String> {
        WordReader::new(word, Precision::F64).number()
    }

    #[test]
    fn every_language_can_say_nan_and_infinity() {
        for word in ["NaN", "nan", "-nan", "-nan(ind)", "nan(0x8000)", "-1.#IND00", "1.#QNAN"] {
            assert!(read(word).unwrap().is_nan(), "{word}");
        }
        for word in ["inf", "Inf", "Infinity", "∞", "1.#INF", "1e99999"] {
            assert_eq!(read(word), Ok(f64::INFINITY), "{word}");
            assert_eq!(read(&format!("-{word}")), Ok(f64::NEG_INFINITY), "{word}");
        }
        for word in ["0,5", "undefined", "null", "[1", "nanometre", ""] {
            assert!(read(word).is_err(), "{word}");
        }
    }

    #[test]
    fn numbers_are_written_as_every_language_reads_them() {
        let mut words = WordWriter::new();
        for x in [1.0, -0.0, 4294967295.0, 1e-7, 1e30, f64::from(0.1_f32), f64::NEG_INFINITY, f64::NAN] {
            words.number(x);
        }
        assert_eq!(words.flag(true).to_string(), "1 -0 4294967295 1e-7 1e30 0.10000000149011612 -Infinity NaN 1");
    }

    #[test]
    fn the_shortest_digits_of_an_f32_are_that_f32() {
        assert_eq!(WordReader::new("0.1", Precision::F32).number(), Ok(f64::from(0.1_f32)));
    }

    #[test]
    fn a_list_cannot_be_longer_than_its_line() {
        assert_eq!(WordReader::new("2 5 6", Precision::F64).count(), Ok(2));
        for line in ["3 5 6", "1e18 5", "-1", "0.5 1", "NaN", "inf"] {
            assert!(WordReader::new(line, Precision::F64).count().is_err(), "{line}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]

        #[test]
        fn a_number_comes_back_with_the_same_bits(x in any::<u64>().prop_map(f64::from_bits)) {
            let back = read(&WordWriter::new().number(x).to_string()).unwrap();
            prop_assert!(back.to_bits() == x.to_bits() || back.is_nan() && x.is_nan());
        }
    }
}
