//! Compares two texts, line by line.

mod align;
mod line;

use std::cell::OnceCell;

use xxhash_rust::xxh64::xxh64;

use super::measure::Gap;
use super::place::Excerpt;
use super::reshape::How;
use super::series::{Sample, Series, Walked};
use super::words::words;
use crate::record::Item;
use align::{Likeness, align};
use line::{Change, Comparer};

/// What one side has where the other has a line of its own.
const NO_LINE: Item = Item::Text("(no line)");

pub(super) fn walk<'a>(series: &Series<'a>, visit: &mut dyn FnMut(Sample<'a>)) -> Walked {
    let sides = [&series.old, &series.new];
    let is_blank = |item| matches!(item, Item::Text(line) if line.trim().is_empty());
    let cells = sides.map(|side| side.cells().filter(|&cell| !is_blank(side.get(cell))).collect::<Vec<_>>());
    let line = |side: usize, index: usize| sides[side].get(cells[side][index]);
    let sample = |was: usize, now: usize, change: &Change<'a>| Sample {
        cell: cells[1][now],
        at_new: true,
        part: change.part,
        ..Sample::new(change.old, change.new, cells[0][was], change.gap)
    };
    let agree = |changes: &[Change]| changes.iter().all(|change| change.gap.used <= 1.0);
    let (mut comparer, [old_len, new_len]) = (Comparer::default(), [cells[0].len(), cells[1].len()]);

    // The lines at the start and the end that agree need no aligning. In most runs, that is all of them.
    let (mut start, mut end) = (0, 0);
    while start < old_len.min(new_len) {
        let changes = comparer.compare(line(0, start), line(1, start), &series.measure);
        if !agree(changes) {
            break;
        }
        changes.iter().for_each(|change| visit(sample(start, start, change)));
        start += 1;
    }
    while start + end < old_len.min(new_len)
        && agree(comparer.compare(line(0, old_len - end - 1), line(1, new_len - end - 1), &series.measure))
    {
        end += 1;
    }

    let mut compared = start;
    let mut compare = |pair: [Option<usize>; 2]| {
        compared += 1;
        match pair {
            [Some(was), Some(now)] => {
                let changes = comparer.compare(line(0, was), line(1, now), &series.measure);
                changes.iter().for_each(|change| visit(sample(was, now, change)));
            }
            [Some(was), None] => visit(Sample::new(line(0, was), NO_LINE, cells[0][was], Gap::TOTAL)),
            [None, Some(now)] => {
                visit(Sample {
                    cell: cells[1][now],
                    at_new: true,
                    ..Sample::new(NO_LINE, line(1, now), 0, Gap::TOTAL)
                });
            }
            [None, None] => {}
        }
    };
    let known = [old_len, new_len].map(|len| vec![OnceCell::new(); len - start - end]);
    let hash = |likeness, side: usize, index: usize| {
        let Item::Text(text) = line(side, index) else { return 0 };
        let of_words = || known[side][index - start].get_or_init(|| hashes(text));
        match likeness {
            Likeness::Text => xxh64(text.as_bytes(), 0),
            Likeness::Rounded => of_words()[0],
            Likeness::Counts => of_words()[1],
            Likeness::Words => of_words()[2],
        }
    };
    align([start..old_len - end, start..new_len - end], &hash, &mut compare);
    (old_len - end..old_len).zip(new_len - end..).for_each(|(was, now)| compare([Some(was), Some(now)]));
    Walked { compared, reshaped: (old_len != new_len).then(|| How::Lines { old: old_len, new: new_len }.at(None)) }
}

/// Returns three hashes of a line's words: with all numbers rounded to about four digits, with the whole numbers, and
/// with none.
fn hashes(line: &str) -> [u64; 3] {
    let (mut rounded, mut counts, mut plain) = (0, 0, 0);
    for word in words(line) {
        plain = xxh64(if word.number.is_some() { b" " } else { word.text.as_bytes() }, plain);
        match word.number {
            Some(Item::Number(x)) => rounded = xxh64(&(x.to_bits().wrapping_add(1 << 39) >> 40).to_le_bytes(), rounded),
            Some(_) => counts = xxh64(word.text.as_bytes(), counts),
            None => {}
        }
    }
    [plain ^ counts ^ rounded, plain ^ counts, plain]
}

/// Returns where in its line a sample lies, with the words around it. A whole line has no such place.
pub(super) fn excerpt(series: &Series, sample: &Sample) -> Option<Excerpt> {
    const CHARS_AROUND: usize = 30;
    if sample.old == NO_LINE || sample.new == NO_LINE {
        return None;
    }
    let (old, new @ Item::Text(line)) = (series.old.get(sample.old_cell), series.new.get(sample.cell)) else {
        return None;
    };
    let is_it = |change: &&Change| match (change.new, sample.new) {
        (Item::Text(a), Item::Text(b)) => a == b,
        (Item::Text(_), _) | (_, Item::Text(_)) => false,
        _ => change.part == sample.part,
    };
    let start =
        Comparer::default().compare(old, new, &series.measure).iter().find(is_it).map_or(0, |change| change.start);
    let column = line[..start].chars().count();
    let skipped = column.saturating_sub(CHARS_AROUND);
    let mut rest = line.chars().skip(skipped);
    let shown: String = rest.by_ref().take(column - skipped + 3 * CHARS_AROUND / 2).collect();
    Some(Excerpt { column: column + 1, words: shown.trim().into(), is_cut: [skipped > 0, rest.next().is_some()] })
}
