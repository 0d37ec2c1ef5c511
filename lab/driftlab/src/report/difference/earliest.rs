//! The first line of an exact diff along an axis: where two peers fell out of step.

use indexmap::IndexSet;

use super::entry::Entry;
use super::places::{positions, time};
use super::series::sides;
use crate::diff::{Change, Class, Coverage, Drift, How, Kind, Moment, Note, Place, Reshape, Spot, What};
use crate::error::listed;

/// One of the things that differ.
struct Candidate {
    at: Moment,
    /// Among those of one tick, the lowest is most likely the cause.
    order: u8,
    /// The field and its unit, as in `units.state of id=7`.
    subject: String,
    id: Option<String>,
    how: String,
}

/// Returns the earliest difference of any type. A time that only one side has is none, since one dump may well start
/// later or end sooner.
pub(super) fn earliest(changes: &[&Change], coverage: &Coverage) -> Option<Entry> {
    let values = changes.iter().flat_map(|change| &change.series).filter_map(|drift| of_value(drift, drift.first()?));
    let mut all: Vec<_> =
        values.chain(changes.iter().flat_map(|change| change.reshapes()).filter_map(of_layout)).collect();
    all.sort_by(|a, b| a.at.position.total_cmp(&b.at.position).then(a.order.cmp(&b.order)));
    let entry = |name| Entry::new(&coverage.chapter, Kind::Drift, What::Metric, name);
    let Some(first) = all.first() else {
        let is_of_time = |reshape: &Reshape| reshape.lone_row().is_some_and(|row| row.is_at_lone_time);
        let agrees = |change: &&Change| {
            change.kind == Kind::Drift
                && change.reshapes().all(is_of_time)
                && change.series.iter().all(|drift| drift.differing == 0)
        };
        return coverage.findings.iter().find_map(|note| {
            let Note::OtherTimes { axis, spans, shared, .. } = note else { return None };
            let [old, new] =
                spans.map(|span| positions(Some(axis), &format!("{} to {}", time(span.first), time(span.last))));
            let rest =
                if *shared > 0 && changes.iter().all(agrees) { "; nothing differs where both have rows" } else { "" };
            Some(entry(format!("the sides cover different values of {axis}")).saying(format!("{old} -> {new}{rest}")))
        });
    };
    let as_early = || all.iter().take_while(|other| other.at.position == first.at.position);
    // A unit that is missing lacks all of its fields too.
    let missing: IndexSet<_> = as_early().filter(|other| other.order == 0).map(|other| &other.id).collect();
    let others = as_early().skip(1).filter(|other| other.order == 0 || !missing.contains(&other.id));
    let others = listed(others.map(|other| other.subject.clone()).collect::<IndexSet<_>>().into_iter());
    let details = if others.is_empty() { Vec::new() } else { vec![format!("at the same point: {others}")] };
    let entry = entry(format!("first difference at {}", first.at)).saying(format!("{}{}", first.subject, first.how));
    Some(Entry { details, ..entry })
}

fn of_value(drift: &Drift, spot: &Spot) -> Option<Candidate> {
    let id = spot.at.id();
    let column = id.and_then(|id| drift.name.strip_suffix(&format!("[{id}]"))).unwrap_or(&drift.name);
    // A state or a count that flips explains a number that moves, and both explain a checksum.
    let is_hash = ["hash", "sum", "crc", "digest"].iter().any(|word| column.to_lowercase().contains(word));
    let order = if is_hash { 4 } else { 2 + u8::from(drift.class == Class::Number) };
    let how = format!(": {}", sides(spot, &drift.unit));
    Some(Candidate {
        at: drift.moment(spot)?,
        order,
        subject: subject(column, &spot.at),
        id: id.map(String::from),
        how,
    })
}

fn of_layout(reshape: &Reshape) -> Option<Candidate> {
    let (order, subject, id, is_old) = match &reshape.how {
        How::Row(row) if row.is_at_lone_time => return None,
        How::Row(row) => match &row.id {
            Some(id) if row.is_body => (0, id.clone(), row.id.clone(), row.is_old),
            Some(id) => (1, format!("{} of {id}", row.column), row.id.clone(), row.is_old),
            None => (1, format!("a row of {}", row.column), None, row.is_old),
        },
        How::Value { column, place, is_old } => (1, subject(column, place), place.id().map(String::from), *is_old),
        How::Length { old, new } => (1, "a row".into(), None, old > new),
        _ => return None,
    };
    let how = format!(" is only on the {} side", if is_old { "old" } else { "new" });
    Some(Candidate { at: reshape.at.clone()?, order, subject, id, how })
}

/// Names a field, as in `units.pos[1] of id=7`.
fn subject(column: &str, place: &Place) -> String {
    let Place::Cell { id, path } = place else { return column.into() };
    // The path starts with the index of the row, which the time has named already.
    let inside = path.split_once(']').map_or("", |(_, inside)| inside);
    let last_indices = &inside[inside.trim_end_matches(|c: char| c.is_ascii_digit() || "[]".contains(c)).len()..];
    match id {
        Some(id) => format!("{column}{} of {id}", last_indices.trim_start_matches(|c: char| c.is_ascii_digit())),
        None if inside == last_indices => format!("{column}{inside}"),
        None => format!("{column} ({path})"),
    }
}
