//! Words for how far the values of a series moved.

use super::places::{locate, when};
use crate::diff::{Change, Class, Drift, Place, Spot, first_to_differ, moved_most};
use crate::record::{brief, step};

/// Formats a multiple, as in `12.5x`.
pub(in crate::report) fn multiple(times: f64) -> String {
    if times >= 1e5 { format!("{times:.1e}x") } else { format!("{}x", brief(times, 3)) }
}

/// Returns how far a value moved: `+0.0064 (+1%)`, or `by 0.0064 m` for a point, a rotation or an angle.
pub(super) fn moved(spot: &Spot, unit: &str) -> String {
    match spot.distance {
        Some(distance) if spot.vector => format!("by {} {unit}", brief(distance, 3)).trim_end().into(),
        _ => step(&spot.old, &spot.new),
    }
}

/// Returns whether the peak of a series is a measure of its changes.
pub(super) fn has_peak(drift: &Drift) -> bool {
    drift.class == Class::Number && drift.peak > 0.0 && !drift.rotation
}

/// Works like [`moved`], but one of many values is measured against their peak, as it may itself be near zero.
pub(super) fn moved_in(drift: &Drift, spot: &Spot) -> String {
    let percent = spot.distance.map(|distance| 100.0 * (distance / drift.peak)).filter(|percent| percent.is_finite());
    let words = moved(spot, &drift.unit);
    match percent.filter(|_| has_peak(drift) && drift.compared > 1 && !words.is_empty()) {
        Some(percent) => {
            let amount = if spot.vector { &words } else { words.split(' ').next().unwrap_or_default() };
            format!("{amount} ({}% of its peak)", brief(percent, 3))
        }
        None => words,
    }
}

/// Formats the two values, as in `2 -> 2.02`.
pub(super) fn sides(spot: &Spot, unit: &str) -> String {
    spot.values().map_or_else(|| format!("moved {}", moved(spot, unit)), |(old, new)| format!("{old} -> {new}"))
}

/// Returns the value that stands for a series: its largest change, unless the worst one has no size.
pub(super) fn headline(drift: &Drift) -> Option<&Spot> {
    let worst = drift.worst.as_ref()?;
    let has_size = worst.distance.is_some() && !matches!(worst.at, Place::Line { .. });
    drift.largest().filter(|_| has_size).or(Some(worst))
}

/// Returns at most five lines on a metric that is no scalar. `drift` is its worst series that has a `worst` value.
pub(super) fn details(change: &Change, drift: &Drift, worst: &Spot, compared: usize) -> Vec<String> {
    let (mut lines, shown) = (Vec::new(), headline(drift));
    if let Some((drift, first)) = first_to_differ(change.series.iter()) {
        lines.push(format!("first differs at {}: {}", locate(drift, first), sides(first, &drift.unit)));
    }
    let differing: usize = change.series.iter().map(|drift| drift.differing).sum();
    let things = if matches!(worst.at, Place::Line { .. }) { "lines" } else { "values" };
    let values = if shown == Some(worst) { String::new() } else { format!(": {}", sides(worst, &drift.unit)) };
    lines.push(format!("{differing} of {compared} {things} differ, worst at {}{values}", locate(drift, worst)));
    let is_news = |(_, most): &(&Drift, &Spot)| most.distance != shown.and_then(|shown| shown.distance);
    if let Some((drift, most)) = moved_most(change.series.iter()).filter(is_news) {
        lines.push(format!("largest change at {}: {}", locate(drift, most), sides(most, &drift.unit)));
    }
    lines.extend(change.reshapes().next().map(ToString::to_string));
    lines.extend(drift.suggested_abs.map(|abs| interpolation(&format!("abs = {}", brief(abs, 1)))));
    lines
}

pub(super) fn interpolation(tolerances: &str) -> String {
    format!("the error of interpolating could explain this; sample more finely, or allow {tolerances}")
}

/// Describes how a metric moved, whatever its tolerance, as in `up to +0.003 (1% of its peak) at t = 1.25 s`.
pub(in crate::report) fn movement(change: &Change) -> String {
    let most = moved_most(change.series.iter()).map(|(drift, spot)| match spot.at {
        Place::Whole => moved(spot, &drift.unit),
        _ => format!("up to {} at {}", moved_in(drift, spot).trim_start_matches("by "), when(drift, spot)),
    });
    let mut worst = change.series.iter().filter_map(|drift| Some((drift, drift.worst.as_ref()?)));
    let unmeasured = worst.find(|(_, worst)| worst.distance.is_none() && worst.at != Place::Whole);
    let unmeasured = unmeasured.map(|(drift, worst)| format!("{} at {}", worst.new, when(drift, worst)));
    let reshaped = change.reshapes().next().map(ToString::to_string);
    let parts: Vec<_> = most.into_iter().chain(unmeasured).chain(reshaped).collect();
    if parts.is_empty() { "changed".into() } else { parts.join("; ") }
}
