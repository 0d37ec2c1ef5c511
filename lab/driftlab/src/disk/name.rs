//! Names of files that every system can hold, so that a repository can be checked out anywhere.

use crate::read::hash;

/// A name may have 255 bytes, and the draft of `STEM.json` adds up to 29 to the stem.
const MOST_BYTES: usize = 226;

/// Turns any text into the name of a folder, or of a file without its extension. A name that is already safe is kept.
///
/// Each unsafe character becomes `_`, so texts that differ only in those, or in letter case, get the same file. The
/// caller must detect that, or make such texts differ.
pub(crate) fn safe_name(text: &str) -> String {
    let mut name = text.replace(|c: char| !c.is_alphanumeric() && !"_-.=+".contains(c), "_");
    let first_word = name.split('.').next().unwrap_or_default();
    // With no first word, the name would be hidden, or be `..`. No path of a Rust test has a `+`.
    if first_word.is_empty() || is_windows_device(first_word) {
        name.insert(first_word.len(), '+');
    }
    if name.len() > MOST_BYTES {
        let end = format!("+{}", hash(text.as_bytes()));
        name.truncate(name.floor_char_boundary(MOST_BYTES - end.len()));
        name += &end;
    }
    name
}

/// Returns whether Windows takes a file of this name, with any extension, for a device.
pub(crate) fn is_windows_device(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let port = word.strip_prefix("com").or(word.strip_prefix("lpt"));
    matches!(word.as_str(), "con" | "prn" | "aux" | "nul")
        || port.is_some_and(|number| number.chars().count() == 1 && "123456789¹²³".contains(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_safe_name_is_kept() {
        for name in ["jump", "tests.aux", "aux-soft", "auxiliary", "com10", "mass=1e+3", "größe", &"x".repeat(226)] {
            assert_eq!(safe_name(name), name);
        }
    }

    #[test]
    fn no_name_is_a_device_or_leaves_its_folder() {
        let names = [
            ("aux", "aux+"),
            ("NUL.falls", "NUL+.falls"),
            ("com1", "com1+"),
            ("lpt²", "lpt²+"),
            ("../up", "+.._up"),
            ("", "+"),
            ("a b:c\\d?", "a_b_c_d_"),
        ];
        for (text, name) in names {
            assert_eq!(safe_name(text), name);
        }
    }

    #[test]
    fn long_names_fit_and_stay_apart() {
        let [one, other] = ["1", "2"].map(|end| safe_name(&format!("x{}{end}", "é".repeat(200))));
        assert!(one.len() <= MOST_BYTES && one.starts_with("xéé") && one != other, "{one}");
    }
}
