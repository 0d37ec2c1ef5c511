//! Reads a number as programs print it. Tables, texts, JSON's extra words and the line protocol all come here.

use crate::record::Item;

/// Returns the number that is all of `text`.
#[inline]
pub(crate) fn whole(text: &str) -> Option<Item<'_>> {
    at_start(text).filter(|&(_, len)| len == text.len()).map(|(item, _)| item)
}

/// Returns NaN or an infinity, if all of `text` spells one.
pub(crate) fn not_finite(text: &str) -> Option<f64> {
    whole(text).filter(|item| !item.is_integer())?.as_f64().filter(|x| !x.is_finite())
}

/// Returns the number at the start of `text`, and its length.
///
/// Digits that would lose something as a number are not one: the zeros of `0011` may be bits, and `1e999` would agree
/// with `2e999`.
pub(crate) fn at_start(text: &str) -> Option<(Item<'_>, usize)> {
    let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    let sign_len = text.len() - unsigned.len();
    let is_negative = sign_len > 0 && !text.starts_with('+');
    let signed = |x: f64, len| Some((Item::Number(if is_negative { -x } else { x }), sign_len + len));
    if let Some((x, len)) = special(unsigned) {
        return signed(x, len);
    }
    let whole = digits(unsigned);
    // Most numbers are like `0.25`, and end at a delimiter. This crate reads those in one pass.
    #[cfg(feature = "cli")]
    if let [b'.', b'0'..=b'9', ..] = unsigned.as_bytes()[whole..]
        && let Ok((x, len)) = fast_float2::parse_partial::<f64, _>(unsigned)
        && x.is_finite()
        && !unsigned[len..].starts_with(['d', 'D', '+', '-'])
    {
        return signed(x, len);
    }
    // The dots of `0..10` are no decimal point.
    let decimals = unsigned[whole..].strip_prefix('.').filter(|rest| !rest.starts_with('.')).map(digits);
    if whole + decimals.unwrap_or(0) == 0 {
        return None;
    }
    let (mantissa, rest) = unsigned.split_at(whole + decimals.map_or(0, |count| 1 + count));
    let exponent = exponent(mantissa, decimals, rest);
    if decimals.unwrap_or(0) == 0 && whole > 1 && mantissa.starts_with('0') {
        return None;
    }
    let len = mantissa.len() + exponent.len();
    // An integer has no negative zero.
    if decimals.unwrap_or(0) == 0 && exponent.is_empty() && !(is_negative && mantissa.starts_with('0')) {
        let integer = match mantissa[..whole].parse::<i128>() {
            Ok(n) => Item::Integer(if is_negative { -n } else { n }),
            Err(_) if text.starts_with('-') => Item::from_digits(&text[..1 + whole]),
            Err(_) if is_negative => return None,
            Err(_) => Item::BigInteger(&mantissa[..whole]),
        };
        return Some((integer, sign_len + len));
    }
    let x: f64 = if exponent.is_empty() || exponent.starts_with(['e', 'E']) {
        unsigned[..len].parse().ok()?
    } else {
        format!("{mantissa}e{}", exponent.trim_start_matches(['d', 'D'])).parse().ok()?
    };
    if x.is_finite() { signed(x, len) } else { None }
}

/// Counts the digits at the start of `text`.
pub(crate) fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Returns the exponent at the start of `rest`, with its letter. It is empty if there is none.
fn exponent<'a>(mantissa: &str, decimals: Option<usize>, rest: &'a str) -> &'a str {
    let after_letter = rest.strip_prefix(['e', 'E', 'd', 'D']).unwrap_or(rest);
    let after_sign = after_letter.strip_prefix(['+', '-']).unwrap_or(after_letter);
    let (power, after) = after_sign.split_at(digits(after_sign));
    let (has_letter, has_sign) = (after_letter.len() < rest.len(), after_sign.len() < after_letter.len());
    let is_exponent = match decimals {
        _ if power.is_empty() => false,
        Some(_) if has_letter => true,
        // Fortran drops the letter before three digits, as in `1.0000-104`. With fewer decimals, or with zeros first,
        // it is more likely a range.
        Some(count) => {
            let is_normal = mantissa.len() <= count + 2 && !mantissa.starts_with("0.0");
            count >= 4 && is_normal && power.len() == 3 && !power.starts_with('0') && !after.starts_with('.')
        }
        None if !has_letter || power.len() > 3 => false,
        None if has_sign => true,
        // `12345e67`, `3d12` and `0e12` are more likely hashes.
        None => mantissa.len() == 1 && rest.starts_with(['e', 'E']) && (mantissa != "0" || power == "0"),
    };
    if is_exponent { &rest[..rest.len() - after.len()] } else { "" }
}

/// Reads NaN or infinity without a sign, as Rust, Python, JavaScript, .NET, Godot and the C libraries spell them.
fn special(text: &str) -> Option<(f64, usize)> {
    const SPELLINGS: [(&str, f64); 9] = [
        ("infinity", f64::INFINITY),
        ("inf", f64::INFINITY),
        ("∞", f64::INFINITY),
        ("1e99999", f64::INFINITY),
        ("1.#inf", f64::INFINITY),
        ("nan", f64::NAN),
        ("1.#ind", f64::NAN),
        ("1.#qnan", f64::NAN),
        ("1.#snan", f64::NAN),
    ];
    if !matches!(text.as_bytes(), [b'i' | b'I' | b'n' | b'N' | 0x80.., ..] | [b'1', b'e', ..] | [b'1', b'.', b'#', ..])
    {
        return None;
    }
    let starts_it = |word: &str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let (word, x) = SPELLINGS.into_iter().find(|(word, _)| starts_it(word))?;
    let mut rest = &text[word.len()..];
    if word.contains('#') {
        // Older Microsoft libraries pad it as they would a number: `1.#INF00e+000`.
        rest = rest.trim_start_matches('0');
        rest = rest.strip_prefix("e+000").or_else(|| rest.strip_prefix("E+000")).unwrap_or(rest);
    } else if word == "nan" {
        // C may add what kind of NaN it is: `nan(ind)`, `nan(0x8000)`.
        let kind = rest.strip_prefix('(').map(|kind| kind.trim_start_matches(|c: char| c.is_ascii_alphanumeric()));
        rest = kind.and_then(|after| after.strip_prefix(')')).unwrap_or(rest);
    }
    (!rest.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')).then_some((x, text.len() - rest.len()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn numbers_are_read_in_each_notation() {
        let floats = [
            ("1.5D-03", 0.0015),
            ("1.0000-104", 1e-104),
            ("0.2500+101", 2.5e100),
            ("−.5", -0.5),
            ("+1E5", 1e5),
            ("1.e-05", 1e-5),
            ("12e-1", 1.2),
            ("0012.50", 12.5),
            ("1.5E+0002", 150.0),
            ("0e0", 0.0),
        ];
        for (text, x) in floats {
            assert_eq!(whole(text), Some(Item::Number(x)), "{text}");
        }
        for (text, n) in [("0", 0), ("+7", 7), ("−7", -7), ("120.", 120), ("18446744073709551616", 1 << 64)] {
            assert_eq!(whole(text), Some(Item::Integer(n)), "{text}");
        }
        assert_eq!(whole("-0").and_then(Item::as_f64).map(f64::to_bits), Some(1 << 63));
        let huge = format!("-{}", "9".repeat(50));
        assert_eq!(whole(&huge), Some(Item::BigInteger(&huge)));
    }

    #[test]
    fn every_spelling_of_nan_and_infinity_is_read() {
        for text in "NaN -nan NAN -nan(ind) nan(0x8000) nan() -1.#IND00 1.#QNAN0 1.#SNAN -1.#IND00e+000".split(' ') {
            assert!(not_finite(text).unwrap().is_nan(), "{text}");
        }
        for text in ["inf", "INF", "Infinity", "∞", "1.#INF", "1.#INF00", "1e99999"] {
            assert_eq!(not_finite(&format!("+{text}")), Some(f64::INFINITY), "{text}");
            assert_eq!(not_finite(&format!("-{text}")), Some(f64::NEG_INFINITY), "{text}");
        }
    }

    #[test]
    fn masks_hashes_ranges_and_words_are_no_numbers() {
        let texts = "0011 -007 0e123456 0e12 12345e67 3d12 1234567e-1234 1e999 1e999990 0.01-100 0.0001-100 \
                     440.0000-880 1.0000-050 info nano inf2 . - e5";
        for text in texts.split(' ') {
            assert_eq!(whole(text), None, "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn a_float_is_read_back_in_each_of_rusts_notations(x: f64) {
            for text in [format!("{x:?}"), format!("{x:e}"), format!("{x:+.17E}")] {
                prop_assert_eq!(whole(&text).and_then(Item::as_f64).map(f64::to_bits), Some(x.to_bits()));
            }
        }
    }
}
