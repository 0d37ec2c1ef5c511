//! Compares what two records promise: parameters, units, tolerances and gates.

use super::{Change, Diff, Kind, What, agree, step, union};
use crate::record::{Gate, Limit, Record, Rule, Tolerance, Value, absolute, brief};

pub(super) fn compare(id: &str, old: &Record, new: &Record, diff: &mut Diff) {
    let contract = |what, name| Change::new(id, Kind::Contract, what, name);
    for name in union(old.params().map(|(name, _)| name), new.params().map(|(name, _)| name)) {
        match [old, new].map(|record| record.meta.as_ref().and_then(|meta| meta.params.get(name))) {
            [Some(old), Some(new)] if agree(old, new, absolute(0.0)) => {}
            [Some(old), Some(new)] => diff.changes.push(contract(What::Parameter, name).values(Some(old), Some(new))),
            [old, new] => {
                let note = if old.is_some() { "removed" } else { "added" };
                diff.changes.push(contract(What::Parameter, name).values(old, new).note(note));
            }
        }
    }
    for key in old.metrics.keys().filter(|&key| new.metrics.contains_key(key)) {
        if old.unit(key) != new.unit(key) {
            let [old, new] = [old, new].map(|record| format!("{:?}", record.unit(key)));
            diff.changes.push(contract(What::Unit, key).words(old, new));
        }
        let [old, new] = [old, new].map(|record| record.tolerance(key).unwrap_or(Tolerance::DEFAULT));
        if old != new {
            diff.changes.push(contract(What::Tolerance, key).words(old.to_string(), new.to_string()));
        }
    }
    for name in union(old.gates().map(|(name, _)| name), new.gates().map(|(name, _)| name)) {
        let change = |kind| Change::new(id, kind, What::Gate, name);
        match (old.gate(name), new.gate(name)) {
            (Some(was), Some(now)) => compare_gates(change, (was, old), (now, new), diff),
            (Some(was), None) => diff.changes.push(change(Kind::Removed).note(describe(was))),
            (None, Some(now)) => {
                diff.changes.push(change(Kind::Added).note(format!("{}, {}", describe(now), verdict(now))))
            }
            (None, None) => {}
        }
    }
}

fn compare_gates(
    change: impl Fn(Kind) -> Change,
    (was, old): (&Gate, &Record),
    (now, new): (&Gate, &Record),
    diff: &mut Diff,
) {
    if was.metric != now.metric || !same_rule(&was.rule, &now.rule) {
        diff.changes.push(change(Kind::Contract).words(describe(was), describe(now)));
    }
    let readings = was.read(&old.metrics).ok().zip(now.read(&new.metrics).ok());
    if verdict(was) != verdict(now) {
        let values = readings.map(|(was, now)| format!(", value {} -> {}", was.value.brief(6), now.value.brief(6)));
        let note = describe(now) + &values.unwrap_or_default();
        diff.changes.push(change(Kind::Flipped).words(verdict(was), verdict(now)).note(note));
    } else if let Some((Some(had), Some(has))) = readings.map(|(was, now)| (was.margin, now.margin))
        && now.pass
        && has < had / 2.0
    {
        let lost = step(&Value::Number(had), &Value::Number(has));
        let note = format!("{lost}: {} still holds, with under half of its margin", describe(now));
        diff.warnings.push(change(Kind::Margin).words(brief(had, 3), brief(has, 3)).note(note));
    }
}

fn verdict(gate: &Gate) -> &'static str {
    match (gate.pass, gate.known) {
        (true, _) => "PASS",
        (false, true) => "known failure",
        (false, false) => "FAIL",
    }
}

fn describe(gate: &Gate) -> String {
    format!("{} {}", gate.metric, gate.rule.describe(Limit::to_string, |x| brief(x, 12)))
}

/// Bounds are often computed from floats, so they get the default tolerance.
fn same_rule(old: &Rule<Limit>, new: &Rule<Limit>) -> bool {
    let same = |old: f64, new: f64| Tolerance::DEFAULT.agrees(old, new);
    let same_limit = |old: &Limit, new: &Limit| match (old, new) {
        (Limit::Constant(old), Limit::Constant(new)) => agree(old, new, Tolerance::DEFAULT),
        (Limit::Multiple { of: a, times: x }, Limit::Multiple { of: b, times: y }) => a == b && same(*x, *y),
        _ => false,
    };
    match (old, new) {
        (Rule::Below(old), Rule::Below(new))
        | (Rule::Above(old), Rule::Above(new))
        | (Rule::Equals(old), Rule::Equals(new)) => same_limit(old, new),
        (Rule::Near(old, a), Rule::Near(new, b)) => same_limit(old, new) && same(a.abs, b.abs) && same(a.rel, b.rel),
        (Rule::Between(a, b), Rule::Between(c, d)) => same_limit(a, c) && same_limit(b, d),
        _ => false,
    }
}
