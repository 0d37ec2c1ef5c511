//! Compares lines of text: the words must match, and the numbers get the tolerance.

use super::measure::Gap;
use super::series::{Sample, Series, Walked};
use super::side::Side;
use super::words::words;
use crate::record::Item;

pub(super) fn walk<'a>(series: &Series<'a>, visit: &mut dyn FnMut(Sample<'a>)) -> Walked {
    let mut compared = 0;
    for (old_cell, new_cell) in lines(&series.old).zip(lines(&series.new)) {
        compared += 1;
        let mut part = 0;
        let mut emit = |old, new, gap| {
            visit(Sample { cell: new_cell, at_new: true, part, ..Sample::new(old, new, old_cell, gap) });
            part += usize::from(!matches!(old, Item::Text(_)));
        };
        match (series.old.get(old_cell), series.new.get(new_cell)) {
            (Item::Text(old), Item::Text(new)) if old == new => {}
            (Item::Text(old), Item::Text(new)) if words(old).count() == words(new).count() => {
                words(old).zip(words(new)).for_each(|(old, new)| emit(old, new, series.measure.gap(old, new)));
            }
            (Item::Text(old), Item::Text(new)) => emit(Item::Text(old.trim()), Item::Text(new.trim()), Gap::TOTAL),
            (old, new) => emit(old, new, series.measure.gap(old, new)),
        }
    }
    let [old, new] = [&series.old, &series.new].map(|side| lines(side).count());
    Walked { compared, reshaped: (old != new).then(|| format!("{old} -> {new} lines")) }
}

/// Returns the cells that are not blank lines.
fn lines(side: &Side) -> impl Iterator<Item = usize> {
    side.cells().filter(|&cell| !matches!(side.get(cell), Item::Text(line) if line.trim().is_empty()))
}
