//! Shortens a diff for people, in ways that never hide a kind of change.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::earliest::earliest;
use super::entry::{Entry, growth};
use super::summary::summary;
use crate::diff::{Change, Coverage, Diff, Finding, Kind, Moment, Reshape, What};
use crate::error::listed;

/// Up to this many bodies that came or went get a line each.
const MOST_BODIES: usize = 4;

/// An item of a list of changes. A diff may have millions, so each is put into words only when it is shown.
pub(crate) enum Listed<'a> {
    One(&'a Change),
    /// It stands for several changes.
    Combined(Box<Entry>),
}

impl Listed<'_> {
    pub(crate) fn entry(&self) -> Cow<'_, Entry> {
        match self {
            Self::One(change) => Cow::Owned(Entry::of(change)),
            Self::Combined(entry) => Cow::Borrowed(entry),
        }
    }

    pub(crate) fn is_combined(&self) -> bool {
        matches!(self, Self::Combined(_))
    }

    fn sort(&self) -> (Kind, What) {
        match self {
            Self::One(change) => (change.kind, change.what),
            Self::Combined(entry) => (entry.kind, entry.what),
        }
    }
}

impl From<Entry> for Listed<'_> {
    fn from(entry: Entry) -> Self {
        Self::Combined(Box::new(entry))
    }
}

/// The differences of one record.
#[derive(Default)]
struct Record<'a> {
    changes: Vec<&'a Change>,
    coverage: Option<&'a Coverage>,
    /// The first row of each id that only one side has, by the id and whether that is the old side.
    bodies: IndexMap<(&'a str, bool), Option<&'a Moment>>,
}

fn by_record(diff: &Diff) -> IndexMap<&str, Record<'_>> {
    let mut records: IndexMap<&str, Record> = IndexMap::new();
    for change in &diff.changes {
        let record = records.entry(&change.chapter).or_default();
        record.changes.push(change);
        for reshape in change.reshapes() {
            let body = reshape.lone_row().filter(|row| row.is_body && !row.is_at_lone_time);
            record.bodies.extend(body.and_then(|row| Some(((row.id.as_deref()?, row.is_old), reshape.at.as_ref()))));
        }
    }
    for coverage in &diff.coverage {
        records.get_mut(&*coverage.chapter).into_iter().for_each(|record| record.coverage = Some(coverage));
    }
    records
}

impl<'a> Record<'a> {
    fn earliest(&self) -> Option<Entry> {
        earliest(&self.changes, self.coverage.filter(|coverage| coverage.exact)?)
    }

    /// Returns whether a change of layout says more than the lines on the bodies, and on the times of an exact diff.
    fn is_news(&self, reshape: &Reshape) -> bool {
        let Some(row) = reshape.lone_row() else { return true };
        let is_of_a_body =
            row.id.as_deref().and_then(|id| self.bodies.get(&(id, row.is_old))) == Some(&reshape.at.as_ref());
        !(is_of_a_body || (row.is_at_lone_time && self.coverage.is_some_and(|coverage| coverage.exact)))
    }

    fn summary(&self) -> Vec<String> {
        summary(&self.changes, self.coverage.map_or(0, |coverage| coverage.series), &|reshape| self.is_news(reshape))
    }

    /// Lists the bodies that only one side has at some time.
    fn bodies(&self, chapter: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (is_old, kind) in [(true, Kind::Removed), (false, Kind::Added)] {
            let mut bodies: Vec<_> = self.bodies.iter().filter(|((_, side), _)| *side == is_old).collect();
            let position = |at: &Option<&Moment>| at.map_or(0.0, |at| at.position);
            bodies.sort_by(|a, b| position(a.1).total_cmp(&position(b.1)));
            for group in bodies.chunks(if bodies.len() > MOST_BODIES { bodies.len() } else { 1 }) {
                let ids = listed(group.iter().map(|((id, _), _)| (*id).to_owned()));
                let name = if group.len() > 1 { format!("{} ids ({ids})", group.len()) } else { ids };
                let since = group[0].1.map(|at| format!(", first at {at}")).unwrap_or_default();
                let side = if is_old { "old" } else { "new" };
                entries.push(
                    Entry::new(chapter, kind, What::Metric, name).saying(format!("only on the {side} side{since}")),
                );
            }
        }
        entries
    }

    fn digest(&self, chapter: &str) -> Vec<Listed<'a>> {
        let summary = self.summary();
        let is_said = |change: &Change| {
            let only_rows = change.series.iter().all(|drift| drift.differing == 0)
                && change.reshapes().all(|reshape| !self.is_news(reshape));
            change.kind == Kind::Drift && (only_rows || (!summary.is_empty() && !change.series.is_empty()))
        };
        let first_drift = self.changes.iter().position(|change| change.kind == Kind::Drift);
        let (before, drift) = self.changes.split_at(first_drift.unwrap_or(self.changes.len()));
        let mut list: Vec<Listed> = self.earliest().map(Listed::from).into_iter().collect();
        list.extend(joined(before));
        list.extend(self.bodies(chapter).into_iter().map(Listed::from));
        if let [headline, lines @ ..] = &summary[..] {
            let entry = Entry::new(chapter, Kind::Drift, What::Metric, headline.clone());
            list.push(Entry { details: lines.to_vec(), ..entry }.into());
        }
        list.extend(drift.iter().copied().filter(|change| !is_said(change)).map(Listed::One));
        // What differs is never left unsaid.
        if list.is_empty() { self.changes.iter().copied().map(Listed::One).collect() } else { list }
    }
}

/// Returns the changes by chapter, worst chapter first, with a simulation's drift summed up and repeated rule changes
/// joined. The warnings follow.
pub(crate) fn digest(diff: &Diff) -> Vec<Listed<'_>> {
    let records = by_record(diff);
    records
        .iter()
        .flat_map(|(chapter, record)| record.digest(chapter))
        .chain(diff.warnings.iter().map(Listed::One))
        .collect()
}

/// Returns every change, worst first, and then the warnings. An exact diff still begins with its earliest difference.
pub(crate) fn every_change(diff: &Diff) -> Vec<Listed<'_>> {
    let earliest: Vec<_> = by_record(diff).values().filter_map(Record::earliest).map(Listed::from).collect();
    earliest.into_iter().chain(diff.changes.iter().chain(&diff.warnings).map(Listed::One)).collect()
}

/// Returns, for each record that differs, the summary of its drift and the earliest difference of an exact diff.
pub(in crate::report) fn summaries(diff: &Diff) -> IndexMap<&str, (Vec<String>, Option<Entry>)> {
    by_record(diff).into_iter().map(|(chapter, record)| (chapter, (record.summary(), record.earliest()))).collect()
}

/// Combines the changes that say the same thing about several metrics.
fn joined<'a>(changes: &[&'a Change]) -> Vec<Listed<'a>> {
    let mut list = Vec::new();
    // Each group has the place of its first change in the list.
    let mut groups = IndexMap::<_, (usize, Vec<&Change>)>::new();
    for &change in changes {
        let sides = match change.what {
            What::Tolerance | What::Unit | What::Rule => Entry::of(change).sides(),
            What::Noise => Default::default(),
            _ => {
                list.push(Listed::One(change));
                continue;
            }
        };
        let (_, group) = groups.entry((change.what, sides)).or_insert((list.len(), Vec::new()));
        list.extend(group.is_empty().then_some(Listed::One(change)));
        group.push(change);
    }
    for (place, group) in groups.into_values().filter(|(_, group)| group.len() > 1) {
        let name = format!("{} metrics ({})", group.len(), listed(group.iter().map(|change| change.name.clone())));
        let combined = Entry { name, ..Entry::of(group[0]) };
        list[place] = if combined.what == What::Noise { joined_bands(combined, &group) } else { combined }.into();
    }
    list
}

fn joined_bands(entry: Entry, bands: &[&Change]) -> Entry {
    let (mut most_grown, mut most_shrunk, mut new) = (1.0_f64, 1.0_f64, 0);
    for band in bands {
        if let Finding::Band { old, grew, shrank, .. } = band.finding {
            (most_grown, most_shrunk) = (most_grown.max(grew), most_shrunk.max(shrank));
            new += usize::from(old.is_none());
        }
    }
    let sentence = match (growth(most_grown, most_shrunk), new) {
        (growth, 0) if growth.is_empty() => "changed".into(),
        (growth, 0) => growth,
        (growth, new) if growth.is_empty() => format!("{new} had none"),
        (growth, new) => format!("{new} had none, and the others {growth}"),
    };
    Entry { old: None, new: None, ..entry.saying(sentence) }
}

/// Returns the entries that fit, in their order, and how many are left out.
///
/// `is_room` is asked about the first change of every kind before the second of any.
pub(crate) fn fair_share(list: &[Listed], mut is_room: impl FnMut(&Entry) -> bool) -> (Vec<Entry>, usize) {
    let mut sorts: IndexMap<(Kind, What), Vec<usize>> = IndexMap::new();
    for (place, item) in list.iter().enumerate() {
        sorts.entry(item.sort()).or_default().push(place);
    }
    let turns = (0..list.len()).flat_map(|turn| sorts.values().filter_map(move |places| places.get(turn)));
    let mut shown: Vec<_> =
        turns.map(|&place| (place, list[place].entry().into_owned())).take_while(|(_, entry)| is_room(entry)).collect();
    shown.sort_by_key(|(place, _)| *place);
    let left_out = list.len() - shown.len();
    (shown.into_iter().map(|(_, entry)| entry).collect(), left_out)
}
