//! Compares the values of two records, metric by metric.

use indexmap::{IndexMap, IndexSet};

use super::change::{Change, Finding, Kind, What};
use super::drift::{Drift, Spot, Tally};
use super::note::Note;
use super::options::Options;
use super::pairing::{Paired, Pairing};
use super::reshape::{How, Reshape};
use super::result::{Coverage, Diff, Noise};
use super::series::{Method, Series};
use super::timeline;
use crate::record::{Anchors, NOT_UTF8_KEY, NOTES_KEY, Record, Tolerance, Value};

pub(super) fn compare(id: &str, old: &Record, new: &Record, options: &Options, diff: &mut Diff) {
    let (pairing, calibration) = (Pairing::new(old, new, options), old.calibration());
    let mut ignored: IndexSet<_> = new.ignored().chain(&pairing.ignored).cloned().collect();
    let (mut notes, mut count, mut unusable) = (Vec::new(), 0, calibration.is_stale);
    let mut axes = IndexSet::new();
    for key in union(&old.metrics, &new.metrics) {
        let lone = |kind, was, now| Change::new(id, kind, What::Metric, key, Finding::values(was, now));
        match (old.metrics.get(key), new.metrics.get(key)) {
            _ if pairing.filter.ignores(&[key]) => _ = ignored.insert(key.clone()),
            (Some(was), Some(now)) => {
                let paired = pairing.metric(key);
                count += paired.series.len();
                let has_unsafe_band = |series: &Series| series.band.as_ref().is_some_and(|band| band.is_unsafe());
                unusable |= !calibration.shared_bands.is_empty() && paired.series.iter().any(has_unsafe_band);
                notes.extend(paired.series.iter().filter_map(|series| other_times(series, &mut axes)));
                compare_metric(id, key, [was, now], paired, diff);
            }
            (was @ Some(_), None) => diff.changes.push(lone(Kind::Removed, was, None)),
            (None, now) => diff.changes.push(lone(Kind::Added, None, now)),
        }
    }
    notes.extend(about_files(&diff.changes));
    let has_drift = diff.changes.iter().any(|change| change.kind == Kind::Drift);
    if has_drift && (unusable || !calibration.shared_bands.is_empty()) {
        notes.push(Note::OldBands { unusable });
    }
    // An exact diff sets aside the rules that could be idle.
    let idle = if options.exact { Vec::new() } else { pairing.old.idle_rules() };
    notes.extend(pairing.old.missing_labels().into_iter().chain(idle).map(Note::Idle));
    if old.is_calibrated() && has_drift && diff.changes.iter().all(Change::is_only_of_hashes) {
        notes.push(Note::OnlyHashes);
    }
    notes.extend(other_anchors(old, new));
    let shared = || old.metrics.keys().filter(|key| new.metrics.contains_key(*key) && !pairing.filter.ignores(&[key]));
    if has_drift && new.anchored_to().is_some() {
        let anchored = shared().filter(|key| new.is_anchored(key)).flat_map(|key| pairing.metric(key).series);
        notes.push(Note::Stretches(timeline::stretches(&anchored.collect::<Vec<_>>())));
    } else if has_drift && calibration.is_cut && options.applies_bands() {
        let arrays = shared().filter(|key| !old.metrics[*key].is_scalar());
        let series: Vec<_> = arrays.flat_map(|key| pairing.metric(key).series).collect();
        // Noise changes no parameter and no layout.
        let only_moved = diff.changes.iter().all(|change| !change.series.is_empty() && change.reshapes().count() == 0);
        notes.extend(timeline::onset(old, &series, only_moved).map(|onset| Note::Onset(Box::new(onset))));
    }
    diff.coverage.push(Coverage {
        chapter: id.into(),
        series: count,
        ignored: ignored.into_iter().collect(),
        wide_share: if options.applies_bands() { calibration.wide_share } else { 0.0 },
        exact: options.exact,
        findings: notes,
    });
}

fn compare_metric(id: &str, key: &str, [old, new]: [&Value; 2], paired: Paired, diff: &mut Diff) {
    let Paired { series, mut unpaired } = paired;
    let (mut drifts, mut compared, mut nearest) = (Vec::new(), 0, None::<(&Series, Spot)>);
    for series in &series {
        let tally = Tally::of(series);
        compared += tally.compared;
        drifts.extend(tally.drift);
        if let Some(spot) =
            tally.noise.filter(|spot| nearest.as_ref().is_none_or(|(_, other)| spot.times > other.times))
        {
            nearest = Some((series, spot));
        }
    }
    if !drifts.is_empty() || !unpaired.is_empty() {
        drop_insides_of_nulls(&mut drifts, &mut unpaired);
        // Where rows are matched by their times or ids, their number is not what differs.
        let is_reshaped = !unpaired.is_empty()
            || drifts.iter().any(|drift| drift.reshape.is_some() || drift.share_of_peak().is_none());
        if is_reshaped && series.iter().all(|series| series.method == Method::Items && !series.old.has_ids()) {
            unpaired.splice(..0, How::of_shapes(old.item(), new.item()).map(|how| how.at(None)));
        }
        // Most metrics are one series, and a record may have very many metrics.
        drifts.shrink_to_fit();
        drifts.sort_by(|a, b| a.rank().partial_cmp(&b.rank()).expect("a rank is never NaN"));
        let change = Change::new(id, Kind::Drift, What::Metric, key, Finding::Drift { compared, unpaired });
        diff.changes.push(Change { series: drifts, ..change });
    } else if let Some((series, Spot { old, new, times, by_noise, .. })) = nearest {
        let (chapter, metric, tolerance) = (id.into(), key.into(), series.tolerance.to_string());
        diff.noise.push(Noise { chapter, metric, old, new, tolerance, by_noise, used: times.unwrap_or(1.0) });
    }
}

/// A vector that became `null` is one change. Its components are not reported as removed too.
fn drop_insides_of_nulls(drifts: &mut Vec<Drift>, unpaired: &mut Vec<Reshape>) {
    let (mut paths, mut rows) = (IndexSet::new(), IndexSet::new());
    let is_null = |spot: &&Spot| [&spot.old, &spot.new].contains(&&Value::Null) && spot.distance.is_none();
    for spot in drifts.iter().filter_map(Drift::first).filter(is_null) {
        paths.insert(spot.at.path().to_owned());
        rows.insert((spot.at.id().map(String::from), spot.time.map(f64::to_bits)));
    }
    let is_inside = |reshape: &Reshape| match &reshape.how {
        How::Value { place, .. } => {
            let path = place.path();
            path.match_indices(['.', '[']).any(|(end, _)| paths.contains(&path[..end])) || paths.contains("")
        }
        How::Row(row) => {
            !row.is_body && rows.contains(&(row.id.clone(), reshape.at.as_ref().map(|at| at.position.to_bits())))
        }
        _ => false,
    };
    unpaired.retain(|reshape| !is_inside(reshape));
    drifts.iter_mut().for_each(|drift| _ = drift.reshape.take_if(|reshape| is_inside(reshape)));
    drifts.retain(|drift| drift.differing > 0 || drift.reshape.is_some());
}

/// Notes a change in what a file holds besides its values.
fn about_files(changes: &[Change]) -> Option<Note> {
    if let Some(change) = changes.iter().find(|change| change.name.ends_with(NOT_UTF8_KEY)) {
        return Some(Note::ComparedAsBytes { metric: change.name.clone() });
    }
    let is_of_notes = |change: &Change| change.name.ends_with(NOTES_KEY) && change.kind != Kind::Contract;
    let first = changes.first().filter(|_| changes.iter().all(is_of_notes))?;
    Some(Note::OnlyAroundTable { metric: first.name.clone() })
}

/// Notes that the two sides of a series have other times, unless its axis is among those `seen`.
fn other_times(series: &Series, seen: &mut IndexSet<(String, bool)>) -> Option<Note> {
    let along_curves = matches!(series.method, Method::Curves { same_grid: false, .. });
    let axis = (along_curves || series.method == Method::SharedTimes).then(|| series.axis())??;
    let times = seen.insert((axis.name.clone(), along_curves)).then(|| series.times())?;
    let (spans, shared) = (times.spans(), times.shared());
    let differ = along_curves || !series.old.has_ids() || spans.iter().any(|span| span.count != shared);
    differ.then_some(Note::OtherTimes { axis, spans, shared, along_curves })
}

/// Notes that `new` did not continue from the anchors of `old`, or from those that `old` was given.
fn other_anchors(old: &Record, new: &Record) -> Option<Note> {
    let Some(given) = new.anchored_to() else {
        // A record with bands is a snapshot, which nobody takes for an anchored run.
        return (old.anchored().any(|key| new.is_anchored(key)) && !new.is_calibrated()).then_some(Note::FreeRun);
    };
    let expected = old.anchored_to().map(String::from).or_else(|| Some(Anchors::of(old)?.hash));
    (expected.as_deref() != Some(given)).then_some(Note::AnchoredElsewhere)
}

/// Returns whether two values agree within a tolerance.
pub(super) fn agree(old: &Value, new: &Value, within: Tolerance) -> bool {
    if old == new {
        return true;
    }
    let [old, new] =
        [old, new].map(|value| Record { metrics: [(String::new(), value.clone())].into(), ..Record::default() });
    let options = Options { abs: within.abs, rel: within.rel.or(Some(0.0)), ..Options::default() };
    let mut diff = Diff::default();
    compare("", &old, &new, &options, &mut diff);
    !diff.is_different()
}

/// Returns the names on either side, each once, the old side's first.
pub(super) fn union<'a, V>(
    old: &'a IndexMap<String, V>,
    new: &'a IndexMap<String, V>,
) -> impl Iterator<Item = &'a String> {
    old.keys().chain(new.keys().filter(|name| !old.contains_key(*name)))
}
