//! The drift of a whole simulation in about five lines.

use super::places::when;
use super::series::{has_peak, interpolation, moved_in, multiple};
use crate::diff::{Change, Class, Drift, Place, Reshape, Spot, first_to_differ, moved_most};
use crate::error::{MOST_NAMES, listed};
use crate::record::brief;

/// From this many arrays that differ, a chapter's drift is summed up.
const FEWEST_SUMMED_UP: usize = 3;
/// A summary gives the largest change for this many units.
const MOST_UNITS: usize = 2;

/// Sums up the `changes` of a record with so many series. It is empty unless several series differ, and not only
/// scalars. A change of layout is left out unless it `is_news`.
pub(super) fn summary(changes: &[&Change], compared: usize, is_news: &dyn Fn(&Reshape) -> bool) -> Vec<String> {
    let is_reshaped = |drift: &Drift| drift.reshape.as_deref().is_some_and(is_news);
    let all = changes.iter().flat_map(|change| &change.series);
    let mut all: Vec<&Drift> = all.filter(|drift| drift.differing > 0 || is_reshaped(drift)).collect();
    let arrays = all.iter().filter(|drift| drift.compared > 1 || is_reshaped(drift)).count();
    if arrays == 0 || (arrays < FEWEST_SUMMED_UP && all.len() <= MOST_NAMES) {
        return Vec::new();
    }
    sort(&mut all, Drift::rank);
    let mut lines = vec![format!("{} of {compared} series differ", all.len())];
    let summed_up = changes.iter().filter(|change| !change.series.is_empty());
    let mut reshaped =
        summed_up.filter_map(|change| Some((&change.name, change.reshapes().find(|reshape| is_news(reshape))?)));
    if let Some((name, how)) = reshaped.next() {
        lines.push(match reshaped.count() {
            0 => format!("{name}: {how}"),
            more => format!("{name}: {how} (and {more} more changed shape)"),
        });
    }
    let mut named = Vec::new();
    let along = || all.iter().copied().filter(|drift| drift.compared > 1);
    if let Some((drift, spot)) = first_to_differ(along()) {
        let is_as_early = |other: &Drift| {
            other.class == drift.class && other.first().is_some_and(|first| first.position == spot.position)
        };
        let others = along().filter(|other| other.name != drift.name && is_as_early(other));
        let others = listed(others.map(|other| other.name.clone()));
        let others = if others.is_empty() { others } else { format!("; at the same point: {others}") };
        lines.push(format!("first: {}{others}", describe(drift, spot)));
        named.push(&drift.name);
    }
    let worst = all.iter().find_map(|&drift| Some((drift, drift.worst.as_ref()?)));
    let mut largest = largest_by_unit(&all);
    let both =
        largest.iter().position(|most| worst.is_some_and(|worst| worst.0.name == most.0.name && worst.1 == most.1));
    let label = if both.map(|place| largest.remove(place)).is_some() { "worst and largest" } else { "worst" };
    let labelled =
        worst.map(|worst| (label, worst)).into_iter().chain(largest.into_iter().map(|most| ("largest", most)));
    for (label, (drift, spot)) in labelled {
        lines.push(format!("{label}: {}", describe(drift, spot)));
        named.push(&drift.name);
    }
    let explained =
        all.iter().filter_map(|drift| Some(format!("abs = {} for {}", brief(drift.suggested_abs?, 1), drift.name)));
    lines.extend(explained.clone().next().map(|_| interpolation(&listed(explained))));
    all.retain(|drift| !named.contains(&&drift.name));
    sort(&mut all, |drift| (drift.class, -drift.share_of_peak().unwrap_or(f64::INFINITY)));
    let with_size = |drift: &&Drift| match drift.share_of_peak() {
        Some(share) if has_peak(drift) => format!("{} ({}%)", drift.name, brief(100.0 * share, 2)),
        Some(radians) if drift.rotation => format!("{} ({} rad)", drift.name, brief(radians, 2)),
        _ => drift.name.clone(),
    };
    lines.extend(
        (!all.is_empty()).then(|| format!("also, by share of their peak: {}", listed(all.iter().map(with_size)))),
    );
    lines
}

/// Returns the largest change in each of the units that drifted worst, since metres cannot be compared with radians.
fn largest_by_unit<'a>(ranked: &[&'a Drift]) -> Vec<(&'a Drift, &'a Spot)> {
    let class = moved_most(ranked.iter().copied()).map(|(drift, _)| drift.class);
    let rivals = ranked.iter().copied().filter(|drift| Some(drift.class) == class && drift.largest().is_some());
    let mut largest: Vec<(&Drift, &Spot)> = Vec::new();
    for drift in rivals.clone() {
        if largest.len() < MOST_UNITS && largest.iter().all(|(other, _)| other.unit != drift.unit) {
            largest.extend(moved_most(rivals.clone().filter(|other| other.unit == drift.unit)));
        }
    }
    largest
}

fn sort(drifts: &mut [&Drift], rank: fn(&Drift) -> (Class, f64)) {
    drifts.sort_by(|a, b| {
        let (a, b) = (rank(a), rank(b));
        a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))
    });
}

/// Describes one spot, as in `height at t = 1.25 s: 0.3 -> 0.303, +0.003 (1% of its peak), 3x the tolerance (abs 0.001)`.
fn describe(drift: &Drift, spot: &Spot) -> String {
    let when = if spot.at == Place::Whole { String::new() } else { format!(" at {}", when(drift, spot)) };
    let values = spot.values().filter(|_| !spot.vector || spot.distance.is_none());
    let digits = if spot.distance.zip(spot.old.as_f64()).is_some_and(|(gap, x)| gap < 1e-4 * x.abs()) { 17 } else { 6 };
    let parts = [
        values.map(|(old, new)| format!("{} -> {}", old.brief(digits), new.brief(digits))),
        Some(moved_in(drift, spot)).filter(|step| !step.is_empty()),
        spot.times.map(|times| match spot.by_noise {
            true => format!("{} the noise band", multiple(times)),
            false => format!("{} the tolerance ({})", multiple(times), drift.tolerance),
        }),
    ];
    format!("{}{when}: {}", drift.name, parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
