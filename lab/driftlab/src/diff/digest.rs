//! Shortens a diff for people, in ways that never hide a kind of change.

use std::ops::Deref;

use indexmap::{IndexMap, IndexSet};

use super::change::{first_to_differ, moved_most, multiple};
use super::drift::{Class, Drift, Spot};
use super::{Change, Diff, Kind, What};
use crate::record::brief;

/// From this many arrays that differ, a chapter's drift is summed up.
const FEWEST_SUMMED_UP: usize = 3;
/// A line that lists names gives this many.
const MOST_NAMES: usize = 8;
/// A summary gives the largest change for this many units.
const MOST_UNITS: usize = 2;

/// An entry of a digest. A diff may have millions of changes, so they are not copied.
pub(crate) enum DigestEntry<'a> {
    One(&'a Change),
    /// It stands for several changes.
    Combined(Box<Change>),
}

impl Deref for DigestEntry<'_> {
    type Target = Change;

    fn deref(&self) -> &Change {
        match self {
            Self::One(change) => change,
            Self::Combined(change) => change,
        }
    }
}

impl Diff {
    /// Returns every change, worst first.
    pub(crate) fn entries(&self) -> Vec<DigestEntry<'_>> {
        self.changes.iter().map(DigestEntry::One).collect()
    }

    /// Adds the warnings to the end of `entries`.
    pub(crate) fn with_warnings<'a>(&'a self, mut entries: Vec<DigestEntry<'a>>) -> Vec<DigestEntry<'a>> {
        entries.extend(self.warnings.iter().map(DigestEntry::One));
        entries
    }

    /// Returns the changes by chapter, worst chapter first, with a simulation's drift summed up and repeated rule
    /// changes joined.
    pub(crate) fn digest(&self) -> Vec<DigestEntry<'_>> {
        let mut chapters: IndexMap<&str, (Vec<&Change>, &[String])> = IndexMap::new();
        for change in &self.changes {
            chapters.entry(&change.chapter).or_default().0.push(change);
        }
        for about in &self.coverage {
            chapters.entry(&about.chapter).or_default().1 = &about.summary;
        }
        let mut digest = Vec::new();
        for (chapter, (mut changes, summary)) in chapters {
            if let [headline, lines @ ..] = summary {
                changes.retain(|change| change.series.is_empty());
                let drift = changes.split_off(changes.partition_point(|change| change.kind < Kind::Drift));
                digest.append(&mut joined(std::mem::replace(&mut changes, drift)));
                let summary = Change::new(chapter, Kind::Drift, What::Metric, headline);
                digest.push(DigestEntry::Combined(Box::new(Change { details: lines.to_vec(), ..summary })));
            }
            digest.append(&mut joined(changes));
        }
        digest
    }
}

impl Change {
    /// Returns whether it stands for the drift of a whole chapter, and says all of that in its details.
    pub(crate) fn is_summary(&self) -> bool {
        self.kind == Kind::Drift && self.series.is_empty() && self.change.is_empty() && !self.details.is_empty()
    }
}

/// Combines the changes that say the same thing about several metrics.
fn joined(changes: Vec<&Change>) -> Vec<DigestEntry<'_>> {
    let mut entries = Vec::new();
    // Each group has the place of its first change among the entries.
    let (mut sayings, mut groups) = (IndexSet::new(), Vec::<(usize, Vec<&Change>)>::new());
    for change in changes {
        let sides = match change.what {
            What::Tolerance | What::Unit | What::Rule => change.sides(),
            What::Noise => Default::default(),
            _ => {
                entries.push(DigestEntry::One(change));
                continue;
            }
        };
        let (number, is_new) = sayings.insert_full(format!("{:?} {sides:?}", change.what));
        if is_new {
            groups.push((entries.len(), Vec::new()));
            entries.push(DigestEntry::One(change));
        }
        groups[number].1.push(change);
    }
    for (place, group) in groups.into_iter().filter(|(_, group)| group.len() > 1) {
        let name = format!("{} metrics ({})", group.len(), listed(group.iter().map(|change| change.name.clone())));
        let mut combined = Change { name, ..group[0].clone() };
        if combined.what == What::Noise {
            combined = Change { old: None, new: None, ..combined.note("changed") };
        }
        entries[place] = DigestEntry::Combined(Box::new(combined));
    }
    entries
}

/// Returns the changes that fit, in their order, and how many are left out.
///
/// `is_room` is asked about the first change of every kind before the second of any.
pub(crate) fn fair_share(
    mut changes: Vec<DigestEntry>,
    mut is_room: impl FnMut(&Change) -> bool,
) -> (Vec<DigestEntry>, usize) {
    let mut kinds: Vec<((Kind, What), Vec<usize>)> = Vec::new();
    for (place, change) in changes.iter().enumerate() {
        let kind = (change.kind, change.what);
        match kinds.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, places)) => places.push(place),
            None => kinds.push((kind, vec![place])),
        }
    }
    let mut is_shown = vec![false; changes.len()];
    'turns: for turn in 0..changes.len() {
        for &place in kinds.iter().filter_map(|(_, places)| places.get(turn)) {
            if !is_room(&changes[place]) {
                break 'turns;
            }
            is_shown[place] = true;
        }
    }
    let (all, mut is_shown) = (changes.len(), is_shown.into_iter());
    changes.retain(|_| is_shown.next() == Some(true));
    let left_out = all - changes.len();
    (changes, left_out)
}

/// Returns a chapter's drift in about five lines. It is empty unless several series differ, and not only scalars.
pub(super) fn summary(changes: &[Change], compared: usize) -> Vec<String> {
    let mut all: Vec<&Drift> = changes.iter().flat_map(|change| &change.series).collect();
    let arrays = all.iter().filter(|drift| drift.compared > 1 || drift.reshaped.is_some()).count();
    if arrays == 0 || (arrays < FEWEST_SUMMED_UP && all.len() <= MOST_NAMES) {
        return Vec::new();
    }
    sort(&mut all, Drift::rank);
    let mut lines = vec![format!("{} of {compared} series differ", all.len())];
    let mut named = Vec::new();
    let along = || all.iter().copied().filter(|drift| drift.compared > 1);
    if let Some((drift, spot)) = first_to_differ(along()) {
        let is_as_early = |other: &Drift| {
            other.class == drift.class && other.first.as_ref().is_some_and(|first| first.position == spot.position)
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
    let reshaped = changes.iter().filter_map(|change| Some((&change.name, change.reshaped.as_ref()?)));
    if let Some((name, how)) = reshaped.clone().next() {
        let more = reshaped.count() - 1;
        lines.push(format!(
            "{name}: {how}{}",
            if more > 0 { format!(" (and {more} more changed shape)") } else { String::new() }
        ));
    }
    let explained =
        all.iter().filter_map(|drift| Some(format!("abs = {} for {}", brief(drift.suggested_abs?, 1), drift.name)));
    if explained.clone().next().is_some() {
        lines.push(format!(
            "the error of interpolating could explain this; sample more finely, or allow {}",
            listed(explained)
        ));
    }
    all.retain(|drift| !named.contains(&&drift.name));
    sort(&mut all, |drift| (drift.class, -percent_of_peak(drift)));
    let with_size = |drift: &&Drift| match percent_of_peak(drift) {
        percent if percent.is_finite() && drift.class == Class::Number => {
            format!("{} ({}%)", drift.name, brief(percent, 2))
        }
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
    let rivals = ranked.iter().copied().filter(|drift| Some(drift.class) == class && drift.largest.is_some());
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

/// Returns the largest change in percent of the series' peak. It is infinite for a change without a size, such as a
/// NaN.
fn percent_of_peak(drift: &Drift) -> f64 {
    let distance = drift
        .worst
        .as_ref()
        .and_then(|worst| worst.distance)
        .and(drift.largest.as_ref())
        .and_then(|most| most.distance);
    distance.map_or(f64::INFINITY, |distance| 100.0 * distance / drift.peak)
}

/// Describes one spot, as in `height at t = 1.25 s: 0.3 -> 0.303, +0.003 (+1%), 3x the tolerance (abs 0.001)`.
fn describe(drift: &Drift, spot: &Spot) -> String {
    let when = Some(drift.when(spot)).filter(|when| !when.is_empty()).map(|when| format!(" at {when}"));
    let values = spot.values().filter(|_| !spot.vector || spot.distance.is_none());
    let digits = if spot.distance.zip(spot.old.as_f64()).is_some_and(|(gap, x)| gap < 1e-4 * x.abs()) { 17 } else { 6 };
    let parts = [
        values.map(|(old, new)| format!("{} -> {}", old.brief(digits), new.brief(digits))),
        Some(spot.step(&drift.unit)).filter(|step| !step.is_empty()),
        spot.times.map(|times| match spot.by_noise {
            true => format!("{} the noise band", multiple(times)),
            false => format!("{} the tolerance ({})", multiple(times), drift.tolerance),
        }),
    ];
    format!(
        "{}{}: {}",
        drift.name,
        when.unwrap_or_default(),
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    )
}

/// Returns the first few names, and a count of the rest.
pub(crate) fn listed(mut names: impl Iterator<Item = String>) -> String {
    let first = names.by_ref().take(MOST_NAMES).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        rest => format!("{first} and {rest} more"),
    }
}
