//! Where the files of a test are, and which snapshots belong to no test.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::super::unused::snapshots;
use super::wire::Suite;
use crate::disk::safe_name;
use crate::error::Result;
use crate::read::hash;
use crate::report::printable;
use crate::snapshot::FOLDER;

/// This much of a name is kept, since Windows limits the length of a whole path.
const MOST_CHARS: usize = 80;

/// Returns a name for a file or a folder that no other text gets, on any system.
///
/// Systems differ in whether they tell apart letter case and the spellings of an accent. So only short names in lower-case
/// ASCII are kept as they are. Any other ends in `+` and a hash.
pub(super) fn own_name(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
    let readable: String = text.chars().take(MOST_CHARS).map(|c| if is_plain(c) { c } else { '_' }).collect();
    let readable = safe_name(readable.trim_end_matches('.'));
    if readable == text && !text.contains(|c: char| c.is_ascii_uppercase() || c == '+') {
        return readable;
    }
    format!("{}+{:.10}", readable.trim_end_matches('_'), hash(text.as_bytes()))
}

/// Returns the folder for the tests of `file`, inside `top`.
pub(super) fn folder(top: &Path, file: &str) -> PathBuf {
    let parts = file.split('/').filter(|part| !["", "."].contains(part));
    parts.fold(top.into(), |folder, part| folder.join(own_name(part)))
}

pub(super) fn snapshot(root: &Path, file: &str, name: &str) -> PathBuf {
    folder(&root.join(FOLDER), file).join(own_name(name) + ".json")
}

/// Lists the snapshots that no test of the suite has. It deletes none, since a test may be for another platform.
pub(super) fn unused(suite: &Suite) -> Result<String> {
    let top = suite.root.join(FOLDER);
    let used: HashSet<_> = suite.tests.iter().map(|(file, name)| snapshot(&suite.root, file, name)).collect();
    let is_in = |files: &[String], path: &Path| files.iter().any(|file| path.starts_with(folder(&top, file)));
    let mut text = String::new();
    for path in snapshots(&top)? {
        if is_in(&suite.covered, &path) && !is_in(&suite.skipped, &path) && !used.contains(&path) {
            let shown = path.strip_prefix(&suite.root).unwrap_or(&path).to_string_lossy();
            text += &format!("unused {}\n", printable(&shown));
        }
    }
    if !text.is_empty() {
        text += "No test of this run has these snapshots. Delete those whose test is gone.\n";
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_name_is_kept() {
        for name in ["test_orbit", "pile.test", "step-0.5"] {
            assert_eq!(own_name(name), name);
        }
    }

    #[test]
    fn different_texts_get_names_that_differ_on_every_system() {
        let (long, derived) = ("x".repeat(300), own_name("A").to_lowercase());
        let texts = [
            "a",
            "A",
            "a.",
            "a ",
            "a[/]",
            "a[:]",
            "é",
            "e\u{301}",
            "..",
            "",
            "aux",
            "aux+",
            &long,
            &long[1..],
            &derived,
        ];
        let names: HashSet<_> = texts.iter().map(|text| own_name(text).to_lowercase()).collect();
        assert_eq!(names.len(), texts.len());
        for name in names {
            assert!(name.is_ascii() && name.len() < 100 && !name.ends_with('.') && safe_name(&name) == name, "{name}");
        }
    }
}
