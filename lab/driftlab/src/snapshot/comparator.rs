//! Lets insta compare the numbers in its snapshots to a tolerance.

use insta::{Comparator, DefaultComparator, Snapshot, TextSnapshotKind};

use crate::diff::{Diff, Options};
use crate::read::Format;
use crate::record::Declared;
use crate::record::Scale;
use crate::report::{changes, without_ci_commands};

/// Returns a comparator with which insta lets numbers differ by the tolerance of `scale`.
///
/// The `.snap` files and `cargo insta review` stay as they are. A snapshot of any text format is compared as words and
/// numbers: the words and their indentation must match, and other whitespace is ignored. A binary snapshot is compared
/// exactly. Two whole numbers get the tolerance only on a line that holds a fraction.
///
/// ```
/// use driftlab::{Scale, insta_comparator};
///
/// insta::with_settings!({ comparator => insta_comparator(Scale::PLAIN.rel(1e-9)) }, {
///     insta::assert_debug_snapshot!(0.1 + 0.2, @"0.3");
/// });
/// ```
///
/// # Panics
/// If the tolerance is negative or not finite, or if `scale` has a rule that needs fields, which a text does not have:
/// `as_point`, `as_rotation`, `over`, `shift`, `by` or `ignore`.
#[track_caller]
pub fn insta_comparator(scale: Scale) -> Box<dyn Comparator> {
    let Declared { unit, tolerance, period, .. } = scale.0;
    assert!(
        scale.0 == Declared { unit, tolerance, period, ..Declared::NOTHING },
        "insta's snapshots are text, which takes only a tolerance and a period; use `driftlab::assert_snapshot!` for other rules"
    );
    if let Err(why) = scale.0.owned().check() {
        panic!("{why}");
    }
    Box::new(Tolerant(scale))
}

#[derive(Clone)]
struct Tolerant(Scale);

impl Tolerant {
    /// Compares two snapshots. It returns `None` unless both are text.
    fn diff(&self, old: &Snapshot, new: &Snapshot) -> Option<Diff> {
        let read = |snapshot: &Snapshot| {
            let mut record = Format::Text.read(snapshot.as_text()?.to_string().as_bytes()).ok()?;
            // The rule is added as a pattern, so that integers above 2^53 are still compared exactly.
            record.rules.add("*", self.0.0.owned());
            Some(record)
        };
        Some(Diff::of_chapter("", Some(&read(old)?), Some(&read(new)?), &Options::default()))
    }
}

impl Comparator for Tolerant {
    fn matches(&self, old: &Snapshot, new: &Snapshot) -> bool {
        if DefaultComparator.matches(old, new) {
            return true;
        }
        let Some(diff) = self.diff(old, new) else { return false };
        if diff.is_different() {
            // Print the real differences, because insta's own diff also marks lines that are within the tolerance.
            eprint!("Beyond the tolerance:\n{}", without_ci_commands(&changes::short(&diff, str::to_owned)));
        }
        !diff.is_different()
    }

    /// Also compares the headers, unless the snapshot is inline. insta's default comparator does the same.
    fn matches_fully(&self, old: &Snapshot, new: &Snapshot) -> bool {
        let is_inline = old.as_text().is_some_and(|text| text.kind == TextSnapshotKind::Inline);
        let [old_header, new_header] = [old, new].map(Snapshot::metadata).map(|header| {
            (header.source(), header.expression(), header.description(), header.input_file(), header.private_info())
        });
        DefaultComparator.matches_fully(old, new) || ((is_inline || old_header == new_header) && self.matches(old, new))
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(self.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_moves_to_another_level_fails_and_an_aligned_number_may_move() {
        let comparator = insta_comparator(Scale::PLAIN.rel(1e-2));
        let folder = tempfile::tempdir().unwrap();
        let snapshot = |text: &str| {
            let path = folder.path().join("a.snap");
            std::fs::write(&path, format!("---\nsource: a.rs\n---\n{text}\n")).unwrap();
            Snapshot::from_file(&path).unwrap()
        };
        let matches = |old, new| comparator.matches(&snapshot(old), &snapshot(new));
        assert!(matches("a:\n  b: 1.0\n  c: 2.0", "a:\n  b: 1.0\n  c: 2.001"));
        assert!(!matches("a:\n  b: 1.0\n  c: 2.0", "a:\n  b: 1.0\nc: 2.0"));
        assert!(matches("x\n 9.99 m", "x\n10.00 m"));
    }
}
