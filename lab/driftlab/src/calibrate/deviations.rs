//! Measures how far other runs deviate from a base run. It keeps the largest deviation of each value.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::{Amounts, Singles, Survey};
use super::widths::{SAFETY, floor};
use crate::diff::{Options, Pairing};
use crate::record::Record;

/// The deviations seen so far. Runs are added one by one, so memory does not grow with their number. Their order does
/// not matter.
#[derive(Clone)]
pub(crate) struct Deviations<'a> {
    base: &'a Survey<'a>,
    pub largest: Amounts,
    /// For each gate, the number of runs in which its verdict differed from the base.
    pub flips: BTreeMap<String, usize>,
    /// For each series, the number of runs in which its length or layout changed, or its metric appeared or
    /// disappeared.
    pub reshaped: BTreeMap<String, usize>,
    /// For each series, the number of runs with a change that cannot be measured: in a hash or a text, or to NaN.
    pub unmeasured: BTreeMap<String, usize>,
}

impl<'a> Deviations<'a> {
    pub(crate) fn new(base: &'a Survey<'a>) -> Self {
        let [flips, reshaped, unmeasured] = Default::default();
        Self { base, largest: Amounts::new(), flips, reshaped, unmeasured }
    }

    pub(crate) fn add(&mut self, run: &Record) {
        let (base, options) = (self.base.record, Options { measures_noise: true, ..Options::default() });
        let pairing = Pairing::new(base, run, &options);
        let (mut reshaped, mut unmeasured) = (BTreeSet::new(), BTreeSet::new());
        for key in base.metrics.keys() {
            let paired = run.metrics.contains_key(key).then(|| pairing.metric(key));
            if paired.as_ref().is_none_or(|paired| !paired.unpaired.is_empty()) {
                reshaped.insert(key.clone());
            }
            for series in paired.iter().flat_map(|paired| &paired.series) {
                let (id, name) = (series.old.column.id(), || series.old.column.name().to_owned());
                let Some(lanes) = self.base.columns.get(&id).map(|column| &column.lanes) else {
                    reshaped.insert(name());
                    continue;
                };
                let (largest, mut all_measured) = (self.largest.entry(id).or_default(), true);
                let walked = series.walk(|sample| {
                    all_measured &= sample.gap.distance.is_finite();
                    if sample.gap.distance.is_finite() && sample.gap.distance > 0.0 {
                        largest.resize(lanes.slots.len(), 0.0);
                        let slot = largest.get_mut(lanes.slot(sample.old_cell, sample.part));
                        slot.into_iter().for_each(|largest| *largest = largest.max(sample.gap.distance));
                    }
                });
                reshaped.extend(walked.reshaped.map(|_| name()));
                unmeasured.extend((!all_measured).then(name));
            }
        }
        self.largest.retain(|_, largest| !largest.is_empty());
        reshaped
            .extend(run.metrics.keys().filter(|key| !base.metrics.contains_key(*key) && !base.ignores(key)).cloned());
        let flipped = base.gates().filter(|(name, gate)| run.gate(name).is_none_or(|other| other.pass != gate.pass));
        let flipped = flipped.map(|(name, _)| name.clone()).collect();
        for (counts, names) in
            [(&mut self.flips, flipped), (&mut self.reshaped, reshaped), (&mut self.unmeasured, unmeasured)]
        {
            names.into_iter().for_each(|name: String| *counts.entry(name).or_default() += 1);
        }
    }

    /// Returns the names of all series that differed from the base in any way.
    pub(crate) fn moved(&self) -> BTreeSet<String> {
        let moved = self.largest.keys().map(|id| &self.base.columns[id].name);
        moved.chain(self.reshaped.keys()).chain(self.unmeasured.keys()).cloned().collect()
    }

    /// Returns the names of the series in which `run` lies outside the spread of these runs.
    pub(crate) fn outliers(&self, run: &Record, singles: Singles) -> BTreeSet<String> {
        let mut alone = Self::new(self.base);
        alone.add(run);
        let is_outside = |(id, deviations): &(&String, &Vec<f64>)| {
            let (column, is_f32) = (&self.base.columns[*id], self.base.columns[*id].is_f32(singles));
            let (slots, seen) = (&column.lanes.slots, self.largest.get(*id).map_or(&[][..], Vec::as_slice));
            // A few runs do not show the spread of every value, so that of its lane counts. A lane with no axis may hold
            // values of any size, and one that has not moved yet gets only its share.
            let mut spreads = vec![(0.0_f64, 0.0_f64); column.lanes.lanes.len()];
            for (moved, slot) in seen.iter().zip(slots) {
                let (largest, share) = &mut spreads[slot.lane as usize];
                (*largest, *share) = (largest.max(*moved), share.max(moved / slot.size));
            }
            deviations.iter().zip(slots).enumerate().any(|(index, (moved, slot))| {
                let (largest, share) = spreads[slot.lane as usize];
                let is_steady = !column.lanes.are_along_an_axis && seen.get(index).is_none_or(|seen| *seen == 0.0);
                let spread = if is_steady { largest.min(share * slot.size) } else { largest };
                *moved > SAFETY * spread.max(floor(slot.size, is_f32))
            })
        };
        let moved = alone.largest.iter().filter(is_outside).map(|(id, _)| &self.base.columns[id].name);
        let reshaped = alone.reshaped.keys().filter(|name| !self.reshaped.contains_key(*name));
        let unmeasured = alone.unmeasured.keys().filter(|name| !self.unmeasured.contains_key(*name));
        moved.chain(reshaped).chain(unmeasured).cloned().collect()
    }
}
