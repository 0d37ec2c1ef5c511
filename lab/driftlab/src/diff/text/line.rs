//! Compares two lines of text: the words must match, and the numbers get the tolerance.

use std::ops::Range;

use crate::diff::measure::{Gap, Measure};
use crate::diff::words::{Word, is_in_word, words};
use crate::record::Item;

/// Two numbers that are not written alike, or two runs of words that differ.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub old: Item<'a>,
    pub new: Item<'a>,
    pub gap: Gap,
    /// How many numbers come before it in the old line.
    pub part: usize,
    /// The index of its first byte in the new line.
    pub start: usize,
}

/// Keeps its buffers from one pair of lines to the next.
#[derive(Default)]
pub(super) struct Comparer<'a> {
    old: Vec<Word<'a>>,
    new: Vec<Word<'a>>,
    changes: Vec<Change<'a>>,
}

impl<'a> Comparer<'a> {
    pub(super) fn compare(&mut self, old: Item<'a>, new: Item<'a>, measure: &Measure) -> &[Change<'a>] {
        self.changes.clear();
        match (as_written(old), as_written(new)) {
            (Item::Text(old), Item::Text(new)) if old == new => {}
            (Item::Text(old), Item::Text(new)) => self.compare_texts([old, new], measure),
            _ => self.changes.push(Change { old, new, gap: measure.gap(old, new), part: 0, start: 0 }),
        }
        &self.changes
    }

    fn compare_texts(&mut self, lines: [&'a str; 2], measure: &Measure) {
        let Self { old, new, changes } = self;
        for (buffer, line) in [&mut *old, &mut *new].into_iter().zip(lines) {
            buffer.clear();
            buffer.extend(words(line));
        }
        let different =
            |old, new, start| Change { old: Item::Text(old), new: Item::Text(new), gap: Gap::TOTAL, part: 0, start };
        if let Some((was, now)) = old.first().zip(new.first())
            && lines[0][..was.start] != lines[1][..now.start]
            && !(is_aligned_number(old) && is_aligned_number(new))
        {
            changes.push(different(&lines[0][..was.end()], &lines[1][..now.end()], now.start));
        }
        // A key of the text's own does not loosen its counts, since it is the only key that its floats have.
        let has_fraction = old.iter().chain(&*new).any(Word::is_fraction);
        let measure = Measure { has_fraction, is_own: measure.is_own && has_fraction, ..*measure };
        let [old_middle, new_middle] = unlike_middles(old, new);
        let compare_numbers = |changes: &mut Vec<_>, was: Range<usize>, now: &[Word<'a>]| {
            let earlier = old[..was.start].iter().filter(|word| word.number.is_some()).count();
            let numbers = old[was].iter().zip(now).filter_map(|(was, now)| Some((was.number?, now.number?, was, now)));
            for ((old, new, was, now), part) in numbers.zip(earlier..) {
                if was.text != now.text {
                    changes.push(Change { old, new, gap: measure.gap(old, new), part, start: now.start });
                }
            }
        };
        compare_numbers(changes, 0..old_middle.start, new);
        if !old_middle.is_empty() || !new_middle.is_empty() {
            let start = new.get(new_middle.start).map_or(lines[1].len(), |word| word.start);
            changes.push(different(
                span(lines[0], &old[old_middle.clone()]),
                span(lines[1], &new[new_middle.clone()]),
                start,
            ));
        }
        compare_numbers(changes, old_middle.end..old.len(), &new[new_middle.end..]);
    }
}

/// A record holds a line that is only `NaN`, `inf` or `-inf` as a number.
fn as_written(line: Item) -> Item {
    match line {
        Item::Number(x) if x.is_nan() => Item::Text("NaN"),
        Item::Number(f64::INFINITY) => Item::Text("inf"),
        Item::Number(f64::NEG_INFINITY) => Item::Text("-inf"),
        other => other,
    }
}

/// In an aligned table, the space before a number follows its digits. A number before a colon is a key, as in YAML.
fn is_aligned_number(line: &[Word]) -> bool {
    line[0].number.is_some() && line.get(1).is_none_or(|next| next.text != ":")
}

/// Returns what is left of two lines without the words at their starts and their ends that are alike.
fn unlike_middles(old: &[Word], new: &[Word]) -> [Range<usize>; 2] {
    let are_alike = |(was, now): &(&Word, &Word)| match was.number.zip(now.number) {
        // Whole numbers that touch a letter are part of a name or a hash.
        Some((a, b)) if !(a.is_integer() && b.is_integer() && (was.is_joined || now.is_joined)) => true,
        _ => was.text == now.text && was.number.is_some() == now.number.is_some(),
    };
    let mut start = old.iter().zip(new).take_while(are_alike).count();
    if start == old.len() && start == new.len() {
        return [start..start, start..start];
    }
    let mut end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(are_alike).count();
    // Show all of `4f2a`, and not only its `a`.
    while start > 0 && (continues_a_word(old, start) || continues_a_word(new, start)) {
        start -= 1;
    }
    while end > 0 && (continues_a_word(old, old.len() - end) || continues_a_word(new, new.len() - end)) {
        end -= 1;
    }
    [start..old.len() - end, start..new.len() - end]
}

fn continues_a_word(line: &[Word], index: usize) -> bool {
    let Some([before, word]) = line.get(index.wrapping_sub(1)..index + 1) else { return false };
    before.end() == word.start && before.text.ends_with(is_in_word) && word.text.starts_with(is_in_word)
}

fn span<'a>(line: &'a str, words: &[Word]) -> &'a str {
    words.first().zip(words.last()).map_or("", |(first, last)| &line[first.start..last.end()])
}
