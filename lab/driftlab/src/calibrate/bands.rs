//! Makes the bands of a snapshot from what was measured, and finds the values that are too noisy for one.

use indexmap::IndexMap;

use super::survey::{Amounts, Singles, Survey, Surveyed, each_series};
use super::widths::{self, Kind};
use crate::diff::{Lane, looks_like_hash};
use crate::record::{Band, Calibration, Tolerance, Width};

/// This share of the anchored values that vary may keep a band past the limit.
const MOST_WIDE: f64 = 0.2;
/// An anchored lane keeps no wide band if half of its values are this many times past the limit.
const FAR_PAST: f64 = 10.0;
/// A declared tolerance is reported as too loose if it is more than this many times the noise.
const LOOSE: f64 = 100.0;

/// What was measured, at the values of the snapshot.
pub(crate) struct Measured<'a> {
    pub snapshot: &'a Survey<'a>,
    pub singles: Singles,
    /// The largest deviations in this build, or `None` if nothing moved.
    pub jitter: Option<Amounts>,
    /// The largest deviations in other builds.
    pub builds: Amounts,
    /// The widths that other builds gave earlier, and that are kept.
    pub kept: Amounts,
    /// Whether each stretch of an anchored run starts afresh. Only then does a wide band hide no more than its own value.
    pub restarts: bool,
}

#[derive(Default)]
pub(crate) struct Findings {
    /// The series that have a band, in the record's order.
    pub series: Vec<SeriesNoise>,
    /// The series that moved and are still compared exactly, because they are declared so or look like hashes.
    pub exact: Vec<String>,
    /// The series whose band is cut to its limit, each with the first place where it is, earliest first.
    pub too_noisy: Vec<(String, String)>,
    /// The share of the anchored values that vary whose band is past the limit, whether or not it is cut.
    pub wide_share: f64,
}

pub(crate) struct SeriesNoise {
    pub name: String,
    pub unit: String,
    /// The largest deviation in any run.
    pub noise: f64,
    pub peak: f64,
    /// The declared tolerance, if the noise exceeds it.
    pub too_tight: Option<Tolerance>,
    /// The declared tolerance and its ratio to the noise, if that ratio is above `LOOSE`.
    pub too_loose: Option<(Tolerance, f64)>,
}

/// The band of one column, before it is known whether the anchored values may keep theirs.
#[derive(Default)]
struct Draft {
    band: Band,
    /// The anchored values whose band is past the limit, and may stay so.
    wide: Vec<usize>,
    /// The other values whose band is past the limit.
    cut: Vec<usize>,
    /// How many values lie in lanes that are not constant.
    varying: usize,
}

impl Measured<'_> {
    /// Returns the bands, and what there is to say about them. `runs` is the number of runs with moved inputs.
    pub(crate) fn calibration(&self, runs: usize) -> (Calibration, Findings) {
        let (mut drafts, mut findings) = (IndexMap::new(), Findings::default());
        let (mut wide, mut varying) = (0, 0);
        for (id, column) in &self.snapshot.columns {
            let moved = [self.jitter.as_ref(), Some(&self.builds)].into_iter().flatten().filter_map(|all| all.get(id));
            let noise = SeriesNoise::new(column, moved, self.singles);
            let is_hash =
                column.lanes.slots.iter().all(|slot| slot.is_integer) && looks_like_hash(noise.peak, noise.noise);
            if column.is_declared_exact || is_hash {
                findings.exact.extend((noise.noise > 0.0).then_some(noise.name));
                continue;
            }
            let draft = self.draft(id, column);
            if column.is_anchored && !column.is_label {
                (wide, varying) = (wide + draft.wide.len() + draft.cut.len(), varying + draft.varying);
            }
            if draft.band != Band::default() {
                findings.series.push(noise);
                drafts.insert(id.clone(), draft);
            }
        }
        findings.wide_share = wide as f64 / varying.max(wide).max(1) as f64;
        let (mut kept_wide, mut first_cut) = (0, IndexMap::new());
        for (id, Draft { band, wide, cut, .. }) in &mut drafts {
            if findings.wide_share > MOST_WIDE {
                cut.append(wide);
            }
            for part in [&mut band.jitter, &mut band.builds].into_iter().filter(|part| !part.is_empty()) {
                wide.iter().for_each(|&slot| part[slot] = Width::at_least(part[slot].get(), true));
            }
            kept_wide += wide.len();
            first_cut.extend(cut.iter().min().map(|&slot| (id.clone(), slot)));
        }
        findings.too_noisy = self.places(first_cut);
        let bands: IndexMap<_, _> = drafts.into_iter().map(|(id, draft)| (id, draft.band)).collect();
        let wide_share = (1000.0 * kept_wide as f64 / varying.max(kept_wide).max(1) as f64).ceil() / 1000.0;
        (
            Calibration { runs, bands, wide_share, is_cut: !findings.too_noisy.is_empty(), ..Calibration::default() },
            findings,
        )
    }

    fn draft(&self, id: &str, column: &Surveyed) -> Draft {
        let (lanes, is_f32) = (&column.lanes, column.is_f32(self.singles));
        let kind = match lanes.are_along_an_axis {
            false => Kind::Apart,
            true if self.snapshot.record.anchored().next().is_some() => Kind::Anchored,
            true => Kind::Free,
        };
        let none = vec![Width::default(); lanes.slots.len()];
        let mut draft = Draft { band: Band { jitter: none.clone(), builds: none }, ..Draft::default() };
        lanes.each(|lane: &Lane, slots: &[u32]| {
            let slot = |index: usize| lanes.slots[slots[index] as usize];
            let of_lane = |all: Option<&Amounts>| -> Vec<f64> {
                let amounts = all.and_then(|all| all.get(id));
                slots.iter().map(|&slot| amounts.map_or(0.0, |amounts| amounts[slot as usize])).collect()
            };
            let [moved, in_builds, kept] = [self.jitter.as_ref(), Some(&self.builds), Some(&self.kept)].map(of_lane);
            // A count has no last digit that could change.
            let has_floats = (0..slots.len()).any(|index| !slot(index).is_integer);
            let floor = |index: usize| match kind {
                _ if self.jitter.is_none() => 0.0,
                Kind::Apart if !slot(index).is_integer => widths::floor(slot(index).size, is_f32),
                Kind::Free | Kind::Anchored if has_floats => widths::floor(lane.peak, is_f32),
                _ => 0.0,
            };
            let (jitter, builds) =
                (kind.widths(&moved, floor, lane.limit), kind.widths(&in_builds, |_| 0.0, lane.limit));
            let is_residual = widths::is_residual((0..slots.len()).map(|index| slot(index).size), &moved, is_f32);
            let (mut past, mut far_past) = (Vec::new(), 0);
            for (index, &at) in slots.iter().enumerate().filter(|(index, _)| !slot(*index).size.is_nan()) {
                let parts =
                    [(&mut draft.band.jitter, jitter[index]), (&mut draft.band.builds, builds[index].max(kept[index]))];
                let mut widest = 0.0_f64;
                for (part, width) in parts {
                    let noise = width / kind.safety();
                    let is_exempt = is_residual && noise < widths::tiny(is_f32);
                    part[at as usize] = Width::at_least(width, is_exempt);
                    if !is_exempt && noise > column.tolerance.allowance(slot(index).size).max(floor(index)) {
                        widest = widest.max(width);
                    }
                }
                past.extend((widest > lane.limit).then_some(at as usize));
                far_past += usize::from(widest > FAR_PAST * lane.limit);
            }
            let may_stay_wide = self.restarts
                && column.is_anchored
                && !column.is_label
                && kind == Kind::Anchored
                && 2 * far_past < slots.len();
            if may_stay_wide { &mut draft.wide } else { &mut draft.cut }.append(&mut past);
            draft.varying += if lane.range > 0.0 { slots.len() } else { 0 };
        });
        for part in [&mut draft.band.jitter, &mut draft.band.builds] {
            if part.iter().all(|width| width.get() == 0.0) {
                part.clear();
            }
        }
        draft
    }

    /// Names the series and the place of a slot in each of some columns, earliest first.
    fn places(&self, mut slots: IndexMap<String, usize>) -> Vec<(String, String)> {
        let (record, mut places) = (self.snapshot.record, Vec::new());
        if slots.is_empty() {
            return Vec::new();
        }
        each_series(record, record, |_, series| {
            let id = series.old.column.id();
            let Some(slot) = slots.swap_remove(&id) else { return };
            let lanes = &self.snapshot.columns[&id].lanes;
            let (cell, name) = (lanes.cell(slot), series.old.column.name());
            let name = series.old.id_label(cell).map_or(name.into(), |id| format!("{name}[{id}]"));
            let position = series.old.position(cell);
            let place = if lanes.is_text() {
                format!("line {}", cell + 1)
            } else {
                series.moment(position).map(|at| at.to_string()).unwrap_or_default()
            };
            places.push((position, name, place));
        });
        places.sort_by(|a, b| a.2.is_empty().cmp(&b.2.is_empty()).then(a.0.total_cmp(&b.0)));
        places.into_iter().map(|(_, name, place)| (name, place)).collect()
    }
}

impl SeriesNoise {
    fn new<'a>(column: &Surveyed, deviations: impl Iterator<Item = &'a Vec<f64>>, singles: Singles) -> Self {
        let (mut noise, mut is_past_tolerance) = (0.0_f64, false);
        for (moved, slot) in deviations.flat_map(|deviations| deviations.iter().zip(&column.lanes.slots)) {
            noise = noise.max(*moved);
            is_past_tolerance |= *moved > column.tolerance.allowance(slot.size);
        }
        let peak = column.lanes.lanes.iter().map(|lane| lane.peak).fold(0.0, f64::max);
        let times_noise = column.tolerance.allowance(peak) / noise.max(widths::floor(peak, column.is_f32(singles)));
        Self {
            name: column.name.clone(),
            unit: column.unit.clone(),
            noise,
            peak,
            too_tight: column.declared.filter(|_| is_past_tolerance),
            too_loose: column.declared.zip(Some(times_noise).filter(|times| times.is_finite() && *times > LOOSE)),
        }
    }
}
