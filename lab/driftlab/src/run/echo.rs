//! Finds a program that writes back the anchors that it was given. It would always pass.

use std::sync::Arc;

use xxhash_rust::xxh64::xxh64;

use super::{Detail, Job, Pool};
use crate::chapter::{Params, Precision};
use crate::diff::{Options, Pairing};
use crate::error::listed;
use crate::record::{Anchors, Record};

/// The anchors are moved by up to this share, which also shows in a program that prints few digits.
const MOVE: f64 = 1e-3;
/// A value came back if it is nearer to what was given than this share of the move.
const NEAR: f64 = 0.005;

/// Runs a command chapter once on moved anchors of `snapshot`. Returns why it is refused, if it is.
pub(crate) fn echo(pool: &Pool, job: &Job, snapshot: &Record) -> Option<String> {
    let (precision, anchors) = (job.chapter.precision?, Anchors::of(snapshot)?);
    let epsilon = if precision == Precision::F32 { f32::EPSILON.into() } else { f64::EPSILON };
    // A program may refuse a state that is so far off, such as a rotation of another length.
    let (given, outcome) = [MOVE, 8.0 * epsilon].into_iter().find_map(|most| {
        let given = Arc::new(moved(&anchors, most, precision));
        let params = Params { anchors: Some(given.clone()), ..job.params.clone() };
        let outcome = pool.outcomes(&[Job { params, detail: Detail::Record, ..job.clone() }]).remove(0);
        outcome.problems().is_empty().then_some(((given, most), outcome))
    })?;
    let echoed = echoed(&anchors.record, &given.0.record, &outcome.record, given.1 == MOVE);
    (!echoed.is_empty()).then(|| {
        format!(
            "the program writes back the anchors that it was given, in {}, so it would always pass; write each row from \
             the simulation's own state first, and only then set that state to the anchor",
            listed(echoed.into_iter())
        )
    })
}

/// Moves each float by a share of its size between a tenth of `most` and `most`, which differs from value to value.
fn moved(anchors: &Anchors, most: f64, precision: Precision) -> Anchors {
    let mut count = 0_u64;
    anchors.moved(|x, _| {
        count += 1;
        let draw = xxh64(&count.to_le_bytes(), 0) as i64 as f64 / i64::MAX as f64;
        let moved = x * (1.0 + most * (0.9 * draw + 0.1_f64.copysign(draw)));
        if precision == Precision::F32 { f64::from(moved as f32) } else { moved }
    })
}

/// Returns the names of the series of which `written` has too many of the `given` values for that to be chance. Chance is
/// far less likely if they were moved far.
fn echoed(stored: &Record, given: &Record, written: &Record, is_far: bool) -> Vec<String> {
    let options = Options { measures_noise: true, ..Options::default() };
    let (moves, returns) = (Pairing::new(given, stored, &options), Pairing::new(given, written, &options));
    let mut names = Vec::new();
    for key in given.metrics.keys().filter(|key| written.metrics.contains_key(*key)) {
        let mut distances = indexmap::IndexMap::<String, Vec<f64>>::new();
        for series in moves.metric(key).series {
            let moved = distances.entry(series.old.column.id()).or_insert_with(|| vec![0.0; series.old.column.len()]);
            series.walk(|sample| moved[sample.old_cell] = sample.gap.distance);
        }
        for series in returns.metric(key).series {
            let Some(moved) = distances.get(&series.old.column.id()) else { continue };
            let (mut all, mut back) = (0, 0);
            series.pair_nearest(|cell, now| {
                if moved[cell] > 0.0 {
                    all += 1;
                    back += usize::from(series.distance(cell, now) <= NEAR * moved[cell]);
                }
            });
            let is_whole_column = series.old.len() == series.old.column.len();
            let is_most = back > 0 && 4 * back >= 3 * all && (all >= 8 || is_far && (is_whole_column || all >= 3));
            if is_most || (is_far && back >= 4 && 10 * back >= all) {
                names.push(series.name.clone());
            }
        }
    }
    names
}
