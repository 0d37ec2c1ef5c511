//! The changes of a diff as lines of text.

use std::fmt;

use super::difference::{Entry, Listed, all_notes, digest, fair_share};
use super::{Paint, printable};
use crate::baseline::Accepted;
use crate::diff::Diff;
use crate::error::listed;

/// A short diff shows this many changes. `diff --all` shows all.
const MOST_CHANGES: usize = 12;
/// `accept` names up to this many series that it re-bases, and counts them beyond that.
const MOST_REBASED: usize = 200;

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&short(self, str::to_owned))
    }
}

impl fmt::Display for Accepted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |text: String| writeln!(f, "{}", printable(&text));
        self.written.iter().try_for_each(|path| line(format!("wrote {}", path.display())))?;
        self.removed.iter().try_for_each(|path| line(format!("removed {}", path.display())))?;
        for (path, series) in &self.rebased {
            let names = if series.len() > MOST_REBASED { listed(series.iter().cloned()) } else { series.join(", ") };
            line(format!("re-based in {}, although they were no difference: {names}", path.display()))?;
        }
        self.warnings.iter().try_for_each(|warning| line(format!("warning: {warning}")))
    }
}

/// Formats the diff of one record, worst change first. The drift of a simulation is summarised.
pub(crate) fn short(diff: &Diff, paint: Paint) -> String {
    let mut text = String::new();
    let mut room = 0..MOST_CHANGES;
    let list = digest(diff);
    let (changes, warnings) = list.split_at(list.len() - diff.warnings.len());
    let (changes, left_out) = fair_share(changes, |_| room.next().is_some());
    text.extend(changes.iter().map(|change| lines(change, "  ", paint)));
    if left_out > 0 {
        text += &format!("  and {left_out} more; `diff --all` shows all\n");
    }
    text.extend(all_notes(diff).iter().map(|(_, note)| format!("  {}\n", self::note(note))));
    text.extend(warnings.iter().map(Listed::entry).map(|warning| lines(&warning, "  ", paint)));
    text
}

/// Labels a sentence as a note, unless it is a warning already.
pub(super) fn note(sentence: &str) -> String {
    let label = if sentence.starts_with("warning: ") { "" } else { "note: " };
    format!("{label}{}", printable(sentence))
}

pub(super) fn lines(change: &Entry, lead: &str, paint: Paint) -> String {
    let line = format!("{lead}{} {}\n", paint(change.kind.word()), printable(&change.to_string()));
    change.details.iter().fold(line, |text, detail| format!("{text}    {}\n", printable(detail)))
}
