//! Numbers as people read them.

/// Every digit, and as few as that takes: `0.64`, `3e-9`, `NaN`.
pub(crate) fn exact(x: f64) -> String {
    if x == 0.0 || !x.is_finite() || (1e-4..1e15).contains(&x.abs()) { format!("{x}") } else { format!("{x:e}") }
}

/// Rounded to `digits` significant digits.
pub(crate) fn brief(x: f64, digits: usize) -> String {
    let rounded = format!("{x:.*e}", digits - 1).parse().ok().filter(|rounded: &f64| rounded.is_finite());
    exact(rounded.unwrap_or(x))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brief_numbers_drop_digits_and_keep_size() {
        assert_eq!(brief(0.6400000000000001, 6), "0.64");
        assert_eq!(brief(-2.784958413e-7, 3), "-2.78e-7");
        assert_eq!(brief(123456.0, 3), "123000");
        assert_eq!(brief(f64::NEG_INFINITY, 3), "-inf");
        assert_eq!(brief(f64::MAX, 2), "1.7976931348623157e308");
    }
}
