//! Finds which lines of two texts belong together, so that one new line is one difference.
//!
//! Lines that are the same are matched first, and then ever less alike ones in the gaps between those. The work is
//! bounded by a count and not by a clock, so the same texts always give the same report.

use std::collections::HashMap;
use std::ops::Range;

use similar::DiffOp;
use similar::algorithms::{Capture, myers};

/// What two lines share, from the most to the least.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    Text,
    /// Their words, and the first few digits of each number.
    Rounded,
    /// Their words and their whole numbers.
    Counts,
    Words,
}

/// Gives a hash that is the same for lines that are alike. It takes the side, which is 0 for the old one, and the line.
pub(super) type Hash<'a> = &'a dyn Fn(Likeness, usize, usize) -> u64;

/// The old line and the new one. An added or a removed line lacks one of them.
pub(super) type Pair = [Option<usize>; 2];

/// Hands `visit` all the lines in these ranges, in order.
pub(super) fn align(lines: [Range<usize>; 2], hash: Hash, visit: &mut dyn FnMut(Pair)) {
    align_by(&[Likeness::Text, Likeness::Rounded, Likeness::Counts, Likeness::Words], lines, hash, visit);
}

fn align_by(ways: &[Likeness], [mut old, mut new]: [Range<usize>; 2], hash: Hash, visit: &mut dyn FnMut(Pair)) {
    let has_choice = !old.is_empty() && !new.is_empty() && old.len() + new.len() > 2;
    let Some((&likeness, coarser)) = ways.split_first().filter(|_| has_choice) else {
        return (0..old.len().max(new.len())).for_each(|_| visit([old.next(), new.next()]));
    };
    let hashes = |side, lines: &Range<usize>| lines.clone().map(|line| hash(likeness, side, line)).collect::<Vec<_>>();
    let starts = (old.start, new.start);
    for (was, now) in matches(&hashes(0, &old), &hashes(1, &new), likeness) {
        let (was, now) = (starts.0 + was, starts.1 + now);
        align_by(coarser, [old.start..was, new.start..now], hash, visit);
        visit([Some(was), Some(now)]);
        (old.start, new.start) = (was + 1, now + 1);
    }
    align_by(coarser, [old, new], hash, visit);
}

/// Returns the indices of the lines that are matched, in order.
fn matches(old: &[u64], new: &[u64], likeness: Likeness) -> Vec<(usize, usize)> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let middle = matches_between(&old[start..old.len() - end], &new[start..new.len() - end], likeness);
    let mut all: Vec<_> = (0..start).map(|line| (line, line)).collect();
    all.extend(middle.into_iter().map(|(was, now)| (start + was, start + now)));
    all.extend((old.len() - end..old.len()).zip(new.len() - end..));
    all
}

fn matches_between(old: &[u64], new: &[u64], likeness: Likeness) -> Vec<(usize, usize)> {
    let mut counts = HashMap::<u64, [u8; 2]>::with_capacity(old.len());
    for &hash in old {
        let count = &mut counts.entry(hash).or_default()[0];
        *count = count.saturating_add(1);
    }
    for &hash in new {
        counts.entry(hash).and_modify(|counts| counts[1] = counts[1].saturating_add(1));
    }
    // Lines with the same numbers may meet by chance, as zeros do. So those count only if each side has just one.
    let is_by_words = likeness == Likeness::Words;
    let counts = |hash| counts.get(hash).is_some_and(|&[a, b]| if is_by_words { b > 0 } else { a == 1 && b == 1 });
    let [(old_lines, old_kept), (new_lines, new_kept)]: [(Vec<usize>, Vec<u64>); 2] = [old, new].map(|hashes| {
        hashes.iter().enumerate().filter(|&(_, hash)| counts(hash)).map(|(at, &hash)| (at, hash)).unzip()
    });
    let found: Vec<_> = common(&old_kept, &new_kept).into_iter().map(|(a, b)| (old_lines[a], new_lines[b])).collect();

    // To shift lines one way and back again, an alignment must match clearly more of them than their order does.
    let (mut shift, mut shifted) = (0, 0);
    for next in found.iter().chain([&(old.len(), new.len())]).map(|&(was, now)| now.wrapping_sub(was).cast_signed()) {
        (shift, shifted) = (next, shifted + next.abs_diff(shift));
    }
    let detours = (shifted - old.len().abs_diff(new.len())) / 2;
    let in_order = old.iter().zip(new).filter(|(a, b)| a == b).count();
    let needed = if is_by_words { detours } else { 8 * detours };
    if detours == 0 || found.len() >= in_order + needed { found } else { Vec::new() }
}

/// Returns a long common subsequence. Myers' algorithm takes the square of the number of edits, so it gets one window
/// at a time, and stops if the two are nothing alike.
fn common(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    const WINDOW: usize = 512;
    let (mut found, mut was, mut now) = (Vec::new(), 0, 0);
    let mut work_left = (1 << 22) + 20 * old.len();
    while was < old.len() && now < new.len() && work_left > 0 {
        if old[was] == new[now] {
            found.push((was, now));
            (was, now) = (was + 1, now + 1);
            continue;
        }
        let ends = (old.len().min(was + WINDOW), new.len().min(now + WINDOW));
        let mut capture = Capture::new();
        let Ok(()) = myers::diff(&mut capture, old, was..ends.0, new, now..ends.1);
        let equal = capture.ops().iter().filter(|op| matches!(op, DiffOp::Equal { .. }));
        let mut pairs: Vec<_> = equal.flat_map(|op| op.old_range().zip(op.new_range())).collect();
        work_left = work_left.saturating_sub((ends.0 - was + ends.1 - now - 2 * pairs.len()).pow(2));
        if ends != (old.len(), new.len()) {
            // Near the window's end, a line's true partner may lie outside it.
            pairs.truncate(pairs.len().div_ceil(2));
        }
        (was, now) = pairs.last().map_or(ends, |&(a, b)| (a + 1, b + 1));
        found.extend(pairs);
    }
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Aligns lines that are given as their words and their number.
    fn pairs(sides: [&[(u64, u64)]; 2]) -> Vec<Pair> {
        let hash = |likeness, side: usize, line: usize| match (likeness, sides[side][line]) {
            (Likeness::Text | Likeness::Rounded, (words, number)) => words << 32 | number,
            (_, (words, _)) => words,
        };
        let mut pairs = Vec::new();
        align(sides.map(|side| 0..side.len()), &hash, &mut |pair| pairs.push(pair));
        pairs
    }

    fn alone(pairs: &[Pair]) -> Vec<Pair> {
        pairs.iter().copied().filter(|pair| pair.contains(&None)).collect()
    }

    #[test]
    fn lines_with_the_same_words_as_all_others_are_found_where_they_were_added_and_removed() {
        let old: Vec<_> = (0..5000).map(|number| (0, number)).collect();
        let mut new = old.clone();
        new.remove(4000);
        new.splice(100..100, (9000..10_000).map(|number| (0, number)));
        new.insert(3, (0, 7000));
        let added = [3].into_iter().chain(101..1101).map(|line| [None, Some(line)]);
        assert_eq!(alone(&pairs([&old, &new])), added.chain([[Some(4000), None]]).collect::<Vec<_>>());
    }

    #[test]
    fn numbers_that_meet_by_chance_shift_no_line() {
        let old: Vec<_> = (0..3000).map(|line| (line % 3, line * line % 1009)).collect();
        let mut new: Vec<_> = (0..3000).map(|line| (line % 3, line * 7 % 2003)).collect();
        assert_eq!(alone(&pairs([&old, &new])), Vec::<Pair>::new());
        new.insert(1500, (9, 0));
        assert_eq!(alone(&pairs([&old, &new])), [[None, Some(1500)]]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn each_line_is_visited_once_and_in_order(
            old in prop::collection::vec((0..3_u64, 0..9_u64), 0..30),
            new in prop::collection::vec((0..3_u64, 0..9_u64), 0..30),
        ) {
            let pairs = pairs([&old, &new]);
            for (side, len) in [old.len(), new.len()].into_iter().enumerate() {
                prop_assert!(pairs.iter().filter_map(|pair| pair[side]).eq(0..len));
            }
        }
    }
}
