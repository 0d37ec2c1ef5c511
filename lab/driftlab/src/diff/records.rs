//! Compares two records, or two sets of them, in which a record may have been renamed.

use indexmap::IndexMap;

use super::change::{Change, Finding, Kind, What};
use super::declarations;
use super::metrics::{self, union};
use super::options::Options;
use super::result::Diff;
use crate::record::{Record, Status};

/// Records by chapter id.
pub(crate) type Records = IndexMap<String, Record>;

/// A new record is compared with at most this many removed ones, to find the one that it was.
const MOST_TRIED: usize = 8;

impl Diff {
    /// Compares `new` with `old`, by the rules and the noise bands that `old` holds.
    pub fn between(old: &Record, new: &Record) -> Self {
        Self::of_chapter("", Some(old), Some(new), &Options::default())
    }

    pub(crate) fn of_sets(old: &Records, new: &Records, options: &Options) -> Self {
        let mut removed: Vec<_> = old.iter().filter(|(id, _)| !new.contains_key(*id)).collect();
        let mut renamed: IndexMap<String, Self> = IndexMap::new();
        // A record that agrees with a removed one has the first claim to it.
        for must_agree in [true, false] {
            for (id, record) in new.iter().filter(|(id, _)| !old.contains_key(*id)) {
                if !renamed.contains_key(id)
                    && let Some((from, _, diff)) = Self::of_renamed(id, record, removed.iter().copied(), options)
                    && (diff.changes.len() == 1 || !must_agree)
                {
                    removed.retain(|(other, _)| *other != from);
                    renamed.insert(id.clone(), diff);
                }
            }
        }
        let is_left = |id: &&String| new.contains_key(*id) || removed.iter().any(|(other, _)| other == id);
        let compare = |id: &String| {
            renamed.swap_remove(id).unwrap_or_else(|| Self::of_chapter(id, old.get(id), new.get(id), options))
        };
        Self::join(union(old, new).filter(is_left).map(compare))
    }

    pub(crate) fn of_chapter(id: &str, old: Option<&Record>, new: Option<&Record>, options: &Options) -> Self {
        let mut diff = Self::default();
        let lone = |kind, record: &Record| Change::new(id, kind, What::Chapter, id, Finding::Record(record.status()));
        match (old, new) {
            (Some(old), Some(new)) => compare(id, old, new, options, &mut diff),
            (Some(old), None) => diff.changes.push(lone(Kind::Removed, old)),
            (None, Some(new)) if new.status() != Status::Skip => diff.changes.push(lone(Kind::Added, new)),
            (None, _) => {}
        }
        diff.ranked()
    }

    /// Finds the nearest of the `removed` records that have the same metrics as `new`, and compares the two.
    pub(crate) fn of_renamed<'a>(
        id: &str,
        new: &Record,
        removed: impl Iterator<Item = (&'a String, &'a Record)>,
        options: &Options,
    ) -> Option<(&'a String, &'a Record, Self)> {
        let has_same_metrics = |old: &Record| {
            old.metrics.len() == new.metrics.len() && old.metrics.keys().all(|key| new.metrics.contains_key(key))
        };
        let mut candidates: Vec<_> =
            removed.filter(|(_, old)| !old.metrics.is_empty() && has_same_metrics(old)).collect();
        candidates.sort_by_cached_key(|(from, old)| (old.metrics != new.metrics, strsim::levenshtein(from, id)));
        let compared = candidates.into_iter().take(MOST_TRIED);
        let compared = compared.map(|(from, old)| (from, old, Self::of_chapter(id, Some(old), Some(new), options)));
        let (from, old, mut diff) = compared.min_by(|a, b| a.2.distance().total_cmp(&b.2.distance()))?;
        let finding = Finding::Renamed { from: from.clone(), agrees: !diff.is_different() };
        diff.changes.insert(0, Change::new(id, Kind::Renamed, What::Chapter, id, finding));
        Some((from, old, diff))
    }

    /// Adds up the changes. Each counts as its share of its series' peak, or else as 1.
    fn distance(&self) -> f64 {
        let size = |change: &Change| change.series.first().and_then(|drift| drift.share_of_peak());
        self.changes
            .iter()
            .map(|change| size(change).map_or(1.0, |share| share / (1.0 + share)))
            .fold(0.0, |a, b| a + b)
    }
}

fn compare(id: &str, old: &Record, new: &Record, options: &Options, diff: &mut Diff) {
    if [old, new].iter().all(|record| record.status() != Status::Skip) {
        declarations::compare(id, old, new, options, diff);
        metrics::compare(id, old, new, options, diff);
    }
    if old.status() != new.status() && !diff.changes.iter().any(|change| change.kind == Kind::Flipped) {
        let finding = Finding::Statuses([old.status(), new.status()]);
        diff.changes.push(Change::new(id, Kind::Flipped, What::Status, "", finding));
    }
}
