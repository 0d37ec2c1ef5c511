//! Compares what two records declare: parameters, units, tolerances, rules, noise bands and gates.

use indexmap::IndexSet;

use super::change::{Change, Finding, GateResult, Kind, What};
use super::metrics::{agree, union};
use super::options::Options;
use super::result::Diff;
use crate::record::{
    Band, Column, Condition, Declared, Gate, Limit, Meta, Record, SharedBand, Tolerance, Width, absolute, brief,
    is_inside,
};

pub(super) fn compare(id: &str, old: &Record, new: &Record, options: &Options, diff: &mut Diff) {
    let contract = |what, name, finding| Change::new(id, Kind::Contract, what, name, finding);
    let foreign = Meta::default();
    let [had, has] = [old, new].map(|record| record.meta.as_ref().unwrap_or(&foreign));
    for name in union(&had.params, &has.params) {
        match [had.params.get(name), has.params.get(name)] {
            [Some(old), Some(new)] if agree(old, new, absolute(0.0)) => {}
            [old, new] => diff.changes.push(contract(What::Parameter, name, Finding::values(old, new))),
        }
    }
    compare_rules(id, old, new, diff);
    // A run's record has no band, so only a band that is there can be a difference.
    if !options.old_is_a_run {
        compare_bands(id, old, new, diff);
    }
    if old.meta.is_some() && new.meta.is_some() {
        let in_both = |key: &&String| old.metrics.contains_key(*key) && new.metrics.contains_key(*key);
        for key in had.anchored.symmetric_difference(&has.anchored).filter(in_both) {
            diff.changes.push(contract(
                What::Rule,
                key,
                Finding::Anchored([old.is_anchored(key), new.is_anchored(key)]),
            ));
        }
    }
    for name in union(&had.gates, &has.gates) {
        let change = |kind, finding| Change::new(id, kind, What::Gate, name, finding);
        let lone = |gate| Finding::Gate { condition: condition(gate), result: result(gate) };
        match (old.gate(name), new.gate(name)) {
            (Some(was), Some(now)) => compare_gates(change, (was, old), (now, new), diff),
            (Some(was), None) => diff.changes.push(change(Kind::Removed, lone(was))),
            (None, Some(now)) => diff.changes.push(change(Kind::Added, lone(now))),
            (None, None) => {}
        }
    }
}

fn compare_bands(id: &str, old: &Record, new: &Record, diff: &mut Diff) {
    let (had, has) = (old.calibration(), new.calibration());
    let mut report = |name: &str, old: Option<f64>, new: f64, mut widths: Vec<(f64, f64)>| {
        widths.extend(old.map(|old| (old, new)));
        let most =
            |factor: fn(&(f64, f64)) -> f64| widths.iter().map(factor).filter(|x| x.is_finite()).fold(1.0, f64::max);
        let finding =
            Finding::Band { old, new, grew: most(|(was, now)| now / was), shrank: most(|(was, now)| was / now) };
        diff.changes.push(Change::new(id, Kind::Contract, What::Noise, &name.replace("[]", ""), finding));
    };
    for (column, now) in has.bands.iter().filter(|(column, now)| had.bands.get(*column) != Some(now)) {
        let was = had.bands.get(column);
        let (old, new) = (was.map(widths).unwrap_or_default(), widths(now));
        let pairs = if old.len() == new.len() { old.into_iter().zip(new).collect() } else { Vec::new() };
        report(column, was.map(Band::widest), now.widest(), pairs);
    }
    for (name, now) in has.shared_bands.iter().filter(|(name, now)| had.shared_bands.get(*name) != Some(now)) {
        report(name, had.shared_bands.get(name).map(SharedBand::widest), now.widest(), Vec::new());
    }
}

/// Returns the width of each value's band.
fn widths(band: &Band) -> Vec<f64> {
    let width = |slot| [&band.jitter, &band.builds].map(|part| part.get(slot).map_or(0.0, |width: &Width| width.get()));
    (0..band.jitter.len().max(band.builds.len())).map(width).map(|[a, b]| a.max(b)).collect()
}

fn compare_rules(id: &str, old: &Record, new: &Record, diff: &mut Diff) {
    let mut report =
        |what, name: &str, finding| diff.changes.push(Change::new(id, Kind::Contract, what, name, finding));
    let ignored_all_inside = |path: &str| {
        old.ignored().any(|name| is_inside(name, path)) && !old.columns().any(|column| is_inside(column.name(), path))
    };
    for name in new.ignored().filter(|name| !old.ignores(name) && !ignored_all_inside(name)) {
        report(What::Rule, name, Finding::Ignored);
    }
    if old.rules == new.rules {
        return;
    }
    // A foreign file gets its rules from its layout and from the command line. They promise nothing.
    let both_are_ours = old.meta.is_some() && new.meta.is_some();
    let words = |rule: Declared<&str>| {
        let matching = match rule.matching() {
            _ if !both_are_ours => String::new(),
            _ if rule.ignore == Some(true) => "ignored".into(),
            matching if matching.is_empty() => "none".into(),
            matching => matching,
        };
        [format!("{:?}", rule.unit), rule.tolerance.unwrap_or(Tolerance::DEFAULT).to_string(), matching]
    };
    let of = |names: &[std::rc::Rc<str>]| [old, new].map(|record| words(record.rules.of(names)));
    let mut seen = IndexSet::new();
    for (key, value) in new.metrics.iter().filter(|(key, _)| old.metrics.contains_key(*key) || old.ignores(key)) {
        for column in Column::all(key, value).iter().filter(|column| seen.insert(column.name().to_owned())) {
            let [was, now] = of(&column.names);
            let outer = Some(&column.names[..column.names.len() - 1]).filter(|outer| !outer.is_empty()).map(of);
            for (part, what) in [What::Unit, What::Tolerance, What::Rule].into_iter().enumerate() {
                let is_inherited =
                    outer.as_ref().is_some_and(|[a, b]| (&a[part], &b[part]) == (&was[part], &now[part]));
                if was[part] != now[part] && !is_inherited {
                    report(what, column.name(), Finding::Declared([was[part].clone(), now[part].clone()]));
                }
            }
        }
    }
}

fn compare_gates(
    change: impl Fn(Kind, Finding) -> Change,
    (was, old): (&Gate, &Record),
    (now, new): (&Gate, &Record),
    diff: &mut Diff,
) {
    if was.metric != now.metric || !same_condition(&was.condition, &now.condition) {
        diff.changes.push(change(Kind::Contract, Finding::Declared([condition(was), condition(now)])));
    }
    let readings = was.read(&old.metrics).ok().zip(now.read(&new.metrics).ok());
    if result(was) != result(now) {
        let (results, values) =
            ([result(was), result(now)], readings.map(|(was, now)| Box::new([was.value, now.value])));
        diff.changes.push(change(Kind::Flipped, Finding::Flip { condition: condition(now), results, values }));
    } else if let Some((Some(had), Some(has))) = readings.map(|(was, now)| (was.margin, now.margin))
        && now.pass
        && has < had / 2.0
    {
        diff.warnings.push(change(Kind::Margin, Finding::Margins { condition: condition(now), old: had, new: has }));
    }
}

fn result(gate: &Gate) -> GateResult {
    match (gate.pass, gate.known) {
        (true, _) => GateResult::Pass,
        (false, true) => GateResult::Known,
        (false, false) => GateResult::Fail,
    }
}

/// Spells what a gate declares.
fn condition(gate: &Gate) -> String {
    format!("{} {}", gate.metric, gate.condition.describe(Limit::to_string, |x| brief(x, 12)))
}

/// Bounds are often computed from floats, so they get the default tolerance.
fn same_condition(old: &Condition<Limit>, new: &Condition<Limit>) -> bool {
    let same = |old: f64, new: f64| Tolerance::DEFAULT.agrees(old, new);
    let same_limit = |old: &Limit, new: &Limit| match (old, new) {
        (Limit::Constant(old), Limit::Constant(new)) => agree(old, new, Tolerance::DEFAULT),
        (Limit::Multiple { of: a, times: x }, Limit::Multiple { of: b, times: y }) => a == b && same(*x, *y),
        _ => false,
    };
    match (old, new) {
        (Condition::Below(old), Condition::Below(new))
        | (Condition::Above(old), Condition::Above(new))
        | (Condition::Equals(old), Condition::Equals(new)) => same_limit(old, new),
        (Condition::Near(old, a), Condition::Near(new, b)) => {
            same_limit(old, new) && a.terms().into_iter().zip(b.terms()).all(|(a, b)| same(a, b))
        }
        (Condition::Between(a, b), Condition::Between(c, d)) => same_limit(a, c) && same_limit(b, d),
        _ => false,
    }
}
