//! Compares two records, metric by metric.

use indexmap::IndexSet;

use super::drift::{Spot, Tally, moment};
use super::pairing::{Paired, Pairing};
use super::series::{Method, Series};
use super::{Change, Coverage, Diff, Kind, Noise, Options, What, declarations, digest, union};
use crate::record::{NOT_UTF8_KEY, NOTES_KEY, Record, Status, brief};

/// Only this many changes of a record keep the figures of their series, which take about 1 KB each.
const MOST_DETAILED: usize = 50_000;

pub(super) fn compare(id: &str, old: &Record, new: &Record, options: &Options, diff: &mut Diff) {
    if [old, new].iter().all(|record| record.status() != Status::Skip) {
        declarations::compare(id, old, new, options, diff);
        compare_metrics(id, old, new, options, diff);
    }
    if old.status() != new.status() && !diff.changes.iter().any(|change| change.kind == Kind::Flipped) {
        let change = Change::new(id, Kind::Flipped, What::Status, "");
        diff.changes.push(change.words(old.status().word(), new.status().word()));
    }
}

fn compare_metrics(id: &str, old: &Record, new: &Record, options: &Options, diff: &mut Diff) {
    let pairing = Pairing::new(old, new, options);
    let mut coverage = Coverage { chapter: id.into(), wide_share: old.calibration().wide_share, ..Coverage::default() };
    let mut ignored: IndexSet<_> = new.ignored().chain(&pairing.ignored).cloned().collect();
    let (mut other_grids, mut lacks_band) = (IndexSet::new(), old.calibration().is_stale);
    for key in union(&old.metrics, &new.metrics) {
        let change = |kind| Change::new(id, kind, What::Metric, key);
        match (old.metrics.get(key), new.metrics.get(key)) {
            _ if pairing.filter.ignores(&[key]) => _ = ignored.insert(key.clone()),
            (Some(_), Some(_)) => {
                let paired = pairing.metric(key);
                coverage.series += paired.series.len();
                let has_unsafe_band = |series: &Series| series.band.as_ref().is_some_and(|band| band.is_unsafe());
                lacks_band |= !old.calibration().shared_bands.is_empty() && paired.series.iter().any(has_unsafe_band);
                other_grids.extend(paired.series.iter().filter_map(other_grid));
                compare_metric(change(Kind::Drift), paired, diff);
            }
            (was @ Some(_), None) => diff.changes.push(change(Kind::Removed).values(was, None)),
            (None, now) => diff.changes.push(change(Kind::Added).values(None, now)),
        }
    }
    coverage.ignored = ignored.into_iter().collect();
    coverage.notes.extend(other_grids);
    coverage.notes.extend(advice_on_files(&diff.changes));
    if !coverage.ignored.is_empty() {
        let names = digest::listed(coverage.ignored.iter().cloned());
        coverage.notes.push(format!("{} ignored: {names}", coverage.ignored.len()));
    }
    if coverage.wide_share > 0.0 && options.applies_bands() {
        let percent = brief(100.0 * coverage.wide_share, 2);
        coverage.notes.push(format!("{percent}% of the anchored values have a noise band past the limit"));
    }
    if (lacks_band || !old.calibration().shared_bands.is_empty())
        && diff.changes.iter().any(|change| change.kind == Kind::Drift)
    {
        let why = if lacks_band {
            "some of this snapshot's noise bands cannot be applied"
        } else {
            "this snapshot's noise bands are of an older kind"
        };
        coverage.notes.push(format!("{why}; if the drift is noise, run `calibrate`"));
    }
    for (key, name) in pairing.old.missing_labels() {
        let why = "names no column of the same length, or one that is ignored";
        let note = format!("`{key} = {name:?}` {why}, so rows are compared in their order");
        coverage.notes.push(note);
    }
    coverage.notes.extend(pairing.old.idle_rules().into_iter().map(String::from));
    if old.is_calibrated() && diff.is_different() && diff.changes.iter().all(Change::is_only_of_hashes) {
        coverage.notes.push("only hashes or texts differ; every number is within its noise".into());
    }
    // A summary made from only some of the series could miss the worst one.
    if diff.changes.iter().all(|change| change.class.is_none() || !change.series.is_empty()) {
        coverage.summary = digest::summary(&diff.changes, coverage.series);
    }
    diff.coverage.push(coverage);
}

fn compare_metric(change: Change, paired: Paired, diff: &mut Diff) {
    let (mut drifts, mut compared, mut nearest) = (Vec::new(), 0, None::<(&Series, Spot)>);
    for series in &paired.series {
        let tally = Tally::of(series);
        compared += tally.compared;
        drifts.extend(tally.drift);
        if let Some(spot) =
            tally.noise.filter(|spot| nearest.as_ref().is_none_or(|(_, other)| spot.times > other.times))
        {
            nearest = Some((series, spot));
        }
    }
    if !drifts.is_empty() || !paired.unpaired.is_empty() {
        let mut change = change.drift(drifts, compared, paired.unpaired.into_iter().next());
        if diff.changes.len() >= MOST_DETAILED {
            change.series = Vec::new();
        }
        diff.changes.push(change);
    } else if let Some((series, Spot { old, new, times, by_noise, .. })) = nearest {
        let tolerance = if by_noise { "the noise band".into() } else { series.tolerance.to_string() };
        let (chapter, metric) = (change.chapter, change.name);
        diff.noise.push(Noise { chapter, metric, old, new, tolerance, used: times.unwrap_or(1.0) });
    }
}

/// Explains a change in what a file holds besides its values.
fn advice_on_files(changes: &[Change]) -> Option<String> {
    if let Some(change) = changes.iter().find(|change| change.name.ends_with(NOT_UTF8_KEY)) {
        return Some(format!(
            "{} is a text in another encoding, so it is compared as bytes; save it as UTF-8",
            change.name
        ));
    }
    let is_of_notes = |change: &Change| change.name.ends_with(NOTES_KEY) && change.kind != Kind::Contract;
    (!changes.is_empty() && changes.iter().all(is_of_notes)).then(|| {
        let key = if changes[0].name == NOTES_KEY { NOTES_KEY } else { "*[notes]" };
        format!(
            "the table is the same, and only the lines around it differ; leave out what may vary with --mask or the \
             key `mask`, or else all of them with --ignore '{key}' or the rule `ignore`"
        )
    })
}

fn other_grid(series: &Series) -> Option<String> {
    let how = match series.method {
        Method::Curves { same_grid: false, .. } => "each side was compared with the other's curve",
        Method::SharedTimes if !series.old.has_ids() || series.is_axis() => {
            "only the times that both have were compared; to allow other time steps, give the rule `resample = true` \
             or --resample"
        }
        _ => return None,
    };
    let (old, new) = series.old.axis.as_ref().zip(series.new.axis.as_ref())?;
    Some(format!("the grids of {} differ ({} and {} samples), so {how}", old.name(), old.len(), new.len()))
}

impl Series<'_> {
    /// Returns a position in words: `t = 1.25 s`, or `row 12` if there is no axis. It is empty for a scalar.
    pub(crate) fn when(&self, position: f64) -> String {
        match self.axis_name() {
            Some(axis) => moment(axis, self.axis_unit, position),
            None if self.old.depth() == 0 => String::new(),
            None => format!("row {position}"),
        }
    }
}
