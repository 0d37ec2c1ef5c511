//! Finds how small an edit to each parameter a calibrated snapshot still detects.

use super::{Detail, Job, Pool};
use crate::chapter::{Chapter, Outcome, ParamSpec, Params, Setting};
use crate::diff::{Diff, Kind};
use crate::record::{Record, Value};

/// The edits to try on each parameter, as fractions of its value.
const EDITS: [f64; 6] = [1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6];

/// How small an edit to one parameter the snapshot detects.
pub(crate) enum Sight {
    /// It detects an edit by this fraction, and each larger edit that was tried.
    Sees(f64),
    Blind,
    /// The parameter is zero, or every edit is out of its range.
    CannotEdit,
}

/// Returns the largest number of runs that [`sight`] makes.
pub(super) fn run_count(chapter: &Chapter) -> usize {
    EDITS.len() * chapter.params.iter().filter(|spec| scaled(spec, 1.0).is_some()).count()
}

/// Tries the edits of each float parameter, and calls `tick` after each run.
pub(super) fn sight(pool: &Pool, plain: &Job, snapshot: &Record, tick: &(dyn Fn() + Sync)) -> Vec<(String, Sight)> {
    let chapter = plain.chapter;
    let specs: Vec<_> = chapter.params.iter().filter(|spec| scaled(spec, 1.0).is_some()).collect();
    let edited = |spec: &ParamSpec, edit: f64| {
        [1.0 + edit, 1.0 - edit].into_iter().find_map(|factor| {
            let text = scaled(spec, factor).filter(|value| *value != spec.default)?.to_plain_text();
            chapter.resolve(&[Setting { name: spec.name.clone(), text }]).ok()
        })
    };
    let trials = specs
        .iter()
        .enumerate()
        .flat_map(|(param, spec)| EDITS.into_iter().filter_map(move |edit| Some((param, edit, edited(spec, edit)?))));
    let (trials, mut seen): (Vec<_>, Vec<bool>) = (trials.collect(), Vec::new());
    let job = |index: usize| {
        let params = Params { anchors: plain.params.anchors.clone(), ..trials[index].2.clone() };
        Job { params, detail: Detail::Record, ..plain.clone() }
    };
    let finish = |_, outcome: Outcome, _| {
        tick();
        // Ignore the changed parameter itself, and hashes, which change with any edit. Neither shows whether the
        // numbers detect the edit.
        let changes = Diff::between(snapshot, &outcome.record).changes;
        changes.iter().any(|change| change.kind != Kind::Contract && !change.is_only_of_hashes())
    };
    pool.run(trials.len(), job, finish, |is_seen| seen.push(is_seen));
    let sight = |param: usize| {
        let mut own = trials.iter().zip(&seen).filter(|((of, ..), _)| *of == param).peekable();
        if own.peek().is_none() {
            return Sight::CannotEdit;
        }
        let smallest = own.skip_while(|(_, seen)| !**seen).take_while(|(_, seen)| **seen).last();
        smallest.map_or(Sight::Blind, |((_, edit, _), _)| Sight::Sees(*edit))
    };
    specs.iter().enumerate().map(|(param, spec)| (spec.name.clone(), sight(param))).collect()
}

/// Returns a float parameter's default multiplied by `factor`, or `None` for any other parameter.
fn scaled(spec: &ParamSpec, factor: f64) -> Option<Value> {
    match &spec.default {
        Value::Number(x) => Some(Value::Number(x * factor)),
        Value::Array(array) if array.float_bits().is_some() => {
            Some(Value::from_numbers(spec.default.as_series()?.into_iter().map(|x| x * factor)))
        }
        _ => None,
    }
}
