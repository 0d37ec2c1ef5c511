//! Tries a program on moved anchors. One that writes them back would always pass, and one that ignores them is not anchored.
//!
//! An honest program writes a row before it takes that row's anchor. So its first row with a moved anchor does not move, and
//! its later rows follow their own anchors only by chance.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use xxhash_rust::xxh64::xxh64;

use super::{Detail, Job, Pool};
use crate::chapter::{Outcome, Params, Precision};
use crate::diff::{Options, Pairing, Series};
use crate::error::listed;
use crate::record::{Anchors, Item, Record};

/// Floats are moved by up to this share, which also shows in a program that prints few digits.
const FAR: f64 = 1e-2;
/// A value came back if it is nearer to what was given than this share of the move.
const NEAR: f64 = 0.002;
/// Takes points and rotations apart, since one component may be written back alone.
const BY_COMPONENT: Options = Options { exact: true, measures_noise: true, ..Options::ANY_MOVEMENT };

/// What a program that does not write its anchors back does with them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Uptake {
    /// It continues from them, or there are none to try.
    Continues,
    Ignores,
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    /// By between half of this share and all of it.
    Floats(f64),
    /// Integers grow by one, and flags flip.
    Counts,
}

/// Runs a command chapter on moved anchors of `snapshot`. The error says why it is refused.
pub(crate) fn try_anchors(pool: &Pool, job: &Job, snapshot: &Record) -> Result<Uptake, String> {
    let Some((precision, stored)) = job.chapter.precision.zip(Anchors::of(snapshot)) else {
        return Ok(Uptake::Continues);
    };
    let (start, epsilon) =
        (start(&stored.record), if precision == Precision::F32 { f32::EPSILON.into() } else { f64::EPSILON });
    let run = |how: Move| -> Option<(Arc<Anchors>, Outcome)> {
        let given = Arc::new(moved(&stored, start, how, precision)?);
        let params = Params { anchors: Some(given.clone()), ..job.params.clone() };
        Some((given, pool.outcomes(&[Job { params, detail: Detail::Record, ..job.clone() }]).remove(0)))
    };
    let (mut echoed, mut uptake, mut refusal) = (IndexSet::new(), Uptake::Continues, None);
    // A program may refuse a state that is far off, such as a rotation of another length.
    for how in [FAR, 1e-5, 8.0 * epsilon].map(Move::Floats) {
        let Some((given, outcome)) = run(how) else { break };
        refusal = outcome.problems().first().map(ToString::to_string);
        if refusal.is_none() {
            echoed.extend(written_back([&stored.record, &given.record, &outcome.record], start, how));
            if stored.record.metrics.iter().all(|(key, value)| outcome.record.metrics.get(key) == Some(value)) {
                uptake = Uptake::Ignores;
            }
            break;
        }
    }
    if let Some(problem) = refusal {
        return Err(format!("the program must take anchors that are moved by a few ULPs, but with those: {problem}"));
    }
    // A program that stops at other counts looks things up by them, so it does not merely pass them on.
    if let Some((given, outcome)) = run(Move::Counts).filter(|(_, outcome)| outcome.problems().is_empty()) {
        echoed.extend(written_back([&stored.record, &given.record, &outcome.record], start, Move::Counts));
    }
    if echoed.is_empty() {
        return Ok(uptake);
    }
    Err(format!(
        "the program writes back the anchors that it was given, in {}, so it would always pass; write each row from the \
         simulation's own state first, and only then set that state to the anchor",
        listed(echoed.into_iter())
    ))
}

fn each_series<'a>(old: &'a Record, new: &'a Record, mut visit: impl FnMut(&String, &Series<'a>)) {
    let pairing = Pairing::new(old, new, &BY_COMPONENT);
    for key in old.metrics.keys().filter(|key| new.metrics.contains_key(*key)) {
        let series = pairing.metric(key).series;
        series.iter().filter(|series| !series.is_axis() && !series.is_ids()).for_each(|series| visit(key, series));
    }
}

/// Returns the first time at which anchors are moved. That is the second, as a program may check its initial state.
fn start(anchors: &Record) -> f64 {
    let (mut first, mut second) = (f64::INFINITY, f64::INFINITY);
    each_series(anchors, anchors, |_, series| {
        for time in series.old.cells().map(|cell| series.old.position(cell)) {
            if time != first {
                (first, second) = (first.min(time), second.min(first.max(time)));
            }
        }
    });
    if second.is_finite() { second } else { first }
}

/// Returns the anchors with their values moved from `start` on, unless they have none of that kind.
fn moved(stored: &Anchors, start: f64, how: Move, precision: Precision) -> Option<Anchors> {
    let (mut given, mut count) = (stored.clone(), 0_u64);
    each_series(&stored.record, &stored.record, |key, series| {
        // With no axis, the first column usually says which step a row belongs to.
        let is_step = series.axis_name().is_none() && stored.record.metrics.get_index_of(key) == Some(0);
        let mut move_one = |item: Item| {
            let moved = match (how, item) {
                (Move::Floats(most), _) if series.measure.has_fraction => {
                    let x = item.as_f64().filter(|x| x.is_finite())?;
                    let draw = xxh64(&count.to_le_bytes(), 0) as i64 as f64 / i64::MAX as f64;
                    let share = most * (draw + draw.signum()) / 2.0;
                    let x = if x == 0.0 { share.abs() } else { x * (1.0 + share) };
                    Item::Number(if precision == Precision::F32 { f64::from(x as f32) } else { x })
                }
                (Move::Counts, Item::Integer(n)) if !series.measure.has_fraction && !is_step => {
                    Item::Integer(n.checked_add(1)?)
                }
                (Move::Counts, Item::Bool(flag)) => Item::Bool(!flag),
                _ => return None,
            };
            count += 1;
            Some(moved)
        };
        let cells = series.old.cells().filter(|&cell| series.old.position(cell) >= start);
        let mut items = cells.filter_map(|cell| Some((cell, move_one(series.old.get(cell))?)));
        given.record.metrics[key].overwrite(&series.old.column.path(), &mut items);
    });
    (count > 0).then_some(given)
}

/// What became of the moved values of one lane.
#[derive(Default)]
struct Tally {
    moved: usize,
    /// They went the way of their anchors, as a rounded or normalised copy does.
    followed: usize,
    first_followed: bool,
    came_back: usize,
}

/// Returns the names of the series in which `written` has the moves from `stored` to `given`.
fn written_back([stored, given, written]: [&Record; 3], start: f64, how: Move) -> IndexSet<String> {
    let number = |item: Item| if let Item::Bool(flag) = item { Some(f64::from(flag)) } else { item.as_f64() };
    let mut columns = IndexMap::new();
    each_series(stored, stored, |_, series| {
        columns.entry(series.old.column.id()).or_insert_with(|| (series.old.column.clone(), series.lanes(true)));
    });
    let mut names = IndexSet::new();
    each_series(given, written, |_, series| {
        let Some((column, lanes)) = columns.get(&series.old.column.id()) else { return };
        let mut tallies = IndexMap::<u32, Tally>::new();
        series.pair_nearest(|cell, now| {
            let values = [column.get(cell), series.old.get(cell), series.new.get(now)].map(number);
            let [Some(stored), Some(given), Some(written)] = values else { return };
            if (given - stored).abs() > 0.0 {
                let (share, tally) =
                    ((written - stored) / (given - stored), tallies.entry(lanes.slots[cell].lane).or_default());
                let follows = (0.25..4.0).contains(&share);
                tally.moved += 1;
                tally.followed += usize::from(follows);
                tally.first_followed |= follows && series.old.position(cell) == start;
                tally.came_back += usize::from((share - 1.0).abs() <= NEAR);
            }
        });
        let is_echo = |tally: &Tally| {
            let in_some_rows = how == Move::Floats(FAR) && tally.came_back >= 4 && 10 * tally.came_back >= tally.moved;
            in_some_rows || (tally.first_followed && 3 * tally.followed >= 2 * tally.moved)
        };
        names.extend(tallies.values().any(is_echo).then(|| series.name.clone()));
    });
    names
}
