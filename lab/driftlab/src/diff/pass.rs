//! Finds the best match for each sample of one side: at the same time, on the other side's curve, or within the shift.

use std::cell::OnceCell;
use std::ops::Range;

use super::measure::{Gap, components, length};
use super::polyline::{Match, Polyline};
use super::series::{Sample, Series};
use super::track::Track;
use crate::record::{Item, Shape};

/// The curve is the cubic through this many samples.
const STENCIL: usize = 4;

/// What an event is compared with if the other side has no row at its time.
const NO_ROW: Item = Item::Text("(no row)");

/// A match at the last delay is taken without a search for a better one if it uses at most this share of the tolerance.
/// Calibration multiplies a distance by 4, so this cannot widen a band past the tolerance.
const GOOD_ENOUGH: f64 = 0.25;

/// The samples of one side against the other side.
pub(super) struct Pass<'p, 'a> {
    series: &'p Series<'a>,
    own: &'p Track,
    other: &'p Track,
    at_new: bool,
    shift: Option<f64>,
    events: bool,
    /// It is a count that never changes, such as the damage of each hit. That says no more than a text does.
    is_label: bool,
    polyline: OnceCell<Polyline<'p>>,
    /// The last match within the shift.
    found: Match,
    /// How much later that match was than its sample, for as long as each sample needs the shift.
    delay: Option<f64>,
    scratch: [Vec<f64>; 3],
}

impl<'p, 'a> Pass<'p, 'a> {
    pub(super) fn new(
        series: &'p Series<'a>,
        [own, other]: [&'p Track; 2],
        at_new: bool,
        shift: Option<f64>,
        events: bool,
    ) -> Self {
        let is_label = events && !series.measure.has_fraction && own.is_constant() && other.is_constant();
        let (polyline, found, scratch) = Default::default();
        Self { series, own, other, at_new, shift, events, is_label, polyline, found, delay: None, scratch }
    }

    /// Returns the best match for sample `index`. `next` is the first sample of the other side that is not earlier.
    pub(super) fn check(&mut self, index: usize, next: usize) -> Sample<'a> {
        Sample { old_cell: self.old_cell(index, next), ..self.best_match(index, next) }
    }

    /// Returns the baseline's cell at sample `index`, or its next one. The noise band there applies.
    fn old_cell(&self, index: usize, next: usize) -> usize {
        if self.at_new { self.other.cells[next.min(self.other.cells.len() - 1)] } else { self.own.cells[index] }
    }

    fn best_match(&mut self, index: usize, next: usize) -> Sample<'a> {
        let time = self.own.times[index];
        if self.events && self.is_extra_row(index, next) {
            return self.against(index, NO_ROW, Gap::TOTAL);
        }
        if let Some(sample) = self.at_last_delay(index) {
            return sample;
        }
        let mut best = if self.other.times.get(next) == Some(&time) {
            let is_alone = self.other.times.get(next + 1) != Some(&time);
            self.at_same_time(index, if is_alone { next..next + 1 } else { self.other.around(next, time, 0.0) })
        } else {
            self.between_samples(index, next)
        };
        if !best.differs() {
            return best;
        }
        // The time of an event may differ in its last digits, which would put a sample on the wrong side of it.
        let mean_step = (self.own.times[self.own.times.len() - 1] - self.own.times[0]) / self.own.times.len() as f64;
        let rounding = (1e-9 * time.abs()).min(1e-6 * mean_step);
        let nearly_now = self.other.around(next, time, rounding.max(self.leeway_of_event(index, next)));
        if !nearly_now.is_empty() {
            best = better(best, self.at_same_time(index, nearly_now));
        }
        match self.shift {
            Some(shift) if best.differs() => {
                self.shifted(index, next, shift + rounding).map_or(best, |found| better(best, found))
            }
            _ => best,
        }
    }

    /// Returns how far the axis may move at sample `index`, if either side has an event that near. Otherwise it returns 0.
    fn leeway_of_event(&self, index: usize, next: usize) -> f64 {
        let time = self.own.times[index];
        let old_cell = self.old_cell(index, next);
        let leeway = self.series.grids().measure.allowance(time).max(self.series.axis_band_at(old_cell));
        // Only the nearest samples are searched, as a wide tolerance could hold most of the series.
        let has_event = |track: &Track, next: usize| {
            let nearest = &track.times[next.saturating_sub(2)..track.times.len().min(next + 2)];
            nearest.windows(2).any(|pair| pair[0] == pair[1] && (pair[0] - time).abs() <= leeway)
        };
        if has_event(self.own, index) || has_event(self.other, next) { leeway } else { 0.0 }
    }

    /// Returns whether this side repeats a time more often than the other, which has a row at that time too.
    fn is_extra_row(&self, index: usize, next: usize) -> bool {
        let time = self.own.times[index];
        let repeats = index > 0 && self.own.times[index - 1] == time;
        repeats
            && (1..=index - self.own.around(index, time, 0.0).start).contains(&self.other.around(next, time, 0.0).len())
    }

    /// At an event, the value before it goes with the value before it, and the value after with the value after.
    fn at_same_time(&self, index: usize, others: Range<usize>) -> Sample<'a> {
        if others.len() == 1 {
            return self.against_sample(index, others.start);
        }
        let own = self.own.around(index, self.own.times[index], 0.0);
        let candidates = match index - own.start {
            turn if own.len() == others.len() => others.start + turn..others.start + turn + 1,
            0 if own.len() > 1 => others.start..others.start + 1,
            turn if turn > 0 && turn + 1 == own.len() => others.end - 1..others.end,
            _ => others,
        };
        self.best_sample(index, candidates).expect("there is a sample at this time")
    }

    fn between_samples(&mut self, index: usize, next: usize) -> Sample<'a> {
        let (time, other) = (self.own.times[index], self.other);
        let neighbours = next.saturating_sub(1)..other.times.len().min(next + 1);
        if self.is_label || self.events && self.own.value(index).is_none() {
            return self.against(index, NO_ROW, Gap::TOTAL);
        }
        let stencil = other.stencil(time, next, STENCIL);
        if stencil.is_empty() || self.own.value(index).is_none() {
            return self.best_sample(index, neighbours).expect("a track has a sample");
        }
        let [mut curve, mut rival, own] = std::mem::take(&mut self.scratch);
        self.scratch[2] = own;
        other.interpolate(stencil.clone(), time, &mut curve);
        let mut sample = self.against_value(index, &curve, stencil.start.max(neighbours.start));
        if sample.differs() && stencil.len() > 2 {
            // The polynomial of the next degree, or else of the one before, shows how sure this one is.
            let wider = other.stencil(time, next, STENCIL + 1);
            let narrower = || other.stencil(time, next, stencil.len() - 1);
            other.interpolate(if wider.len() > stencil.len() { wider } else { narrower() }, time, &mut rival);
            sample.curve_error = self.series.measure.between(&curve, &rival).distance;
        }
        if sample.differs() && !self.events && !self.series.measure.has_fraction && self.item(index).is_integer() {
            // A count goes in steps, so it may equal the count before or the count after.
            sample = self.best_sample(index, neighbours).map_or(sample, |found| better(sample, found));
        }
        (self.scratch[0], self.scratch[1]) = (curve, rival);
        sample
    }

    fn shifted(&mut self, index: usize, next: usize, reach: f64) -> Option<Sample<'a>> {
        let (time, other, measure) = (self.own.times[index], self.other, &self.series.measure);
        let within = other.around(next, time, reach);
        let is_count = !measure.has_fraction && self.item(index).is_integer();
        let Some(target) = self.own.value(index).filter(|_| !is_count) else { return self.best_sample(index, within) };
        let polyline = self.polyline.get_or_init(|| Polyline::new(other, measure));
        polyline.nearest(target, time - reach..time + reach, within, &mut self.found);
        self.against_match(index)
    }

    /// Tries the delay of the sample before. A curve that is late is mostly late by about the same time all along.
    fn at_last_delay(&mut self, index: usize) -> Option<Sample<'a>> {
        let (time, delay, shift) = (self.own.times[index], self.delay.take()?, self.shift?);
        let passed = self.other.times[self.found.segment + 1..].iter().take_while(|&&other| other <= time + delay);
        let segment = self.found.segment + passed.count();
        self.polyline.get()?.nearest_beside(
            segment,
            self.own.value(index)?,
            time - shift..time + shift,
            &mut self.found,
        );
        self.against_match(index).filter(|_| self.delay.is_some())
    }

    /// Compares a sample with the point that was just found for it, if any was.
    fn against_match(&mut self, index: usize) -> Option<Sample<'a>> {
        if self.found.point.is_empty() {
            return None;
        }
        let (point, segment) = (std::mem::take(&mut self.found.point), self.found.segment);
        let sample = self.against_value(index, &point, segment);
        self.found.point = point;
        self.delay = (sample.gap.used <= GOOD_ENOUGH).then(|| self.found.time - self.own.times[index]);
        Some(sample)
    }

    fn best_sample(&self, index: usize, others: Range<usize>) -> Option<Sample<'a>> {
        let mut best: Option<Sample> = None;
        for sample in others.map(|other| self.against_sample(index, other)) {
            if !sample.differs() {
                return Some(sample);
            }
            best = Some(best.map_or(sample, |best| better(best, sample)));
        }
        best
    }

    fn against_sample(&self, index: usize, other: usize) -> Sample<'a> {
        let (cell, other) = (self.own.cells[index], self.other.cells[other]);
        let sample = if self.at_new { self.series.sample(other, cell) } else { self.series.sample(cell, other) };
        Sample { cell, at_new: self.at_new, ..sample }
    }

    /// `near` is a sample of the other side that lies near `value`.
    fn against_value(&mut self, index: usize, value: &[f64], near: usize) -> Sample<'a> {
        let (item, measure, at_new) = (self.item(index), &self.series.measure, self.at_new);
        let (shown, gap): (Item, Gap) = match (item.as_f64(), value) {
            (Some(own), &[other]) => {
                // The track has unwrapped its angles. `rel` is a share of the value as it was recorded.
                let side = if at_new { &self.series.old } else { &self.series.new };
                let other = measure.nearest_turn(other, side.get(self.other.cells[near]).as_f64().unwrap_or(other));
                let (old, new) = if at_new { (other, own) } else { (own, other) };
                (Item::Number(other), measure.between_numbers(old, new))
            }
            _ => {
                let own = &mut self.scratch[2];
                // A curve between two rotations does not keep their length, so it is given that of its sample.
                let scaled: Vec<f64>;
                let mut value = value;
                let side = if at_new { &self.series.old } else { &self.series.new };
                if measure.shape == Some(Shape::Rotation) && components(side.get(self.other.cells[near]), own) {
                    let factor = length(own.iter().copied()) / length(value.iter().copied());
                    scaled = value.iter().map(|x| if factor.is_normal() { x * factor } else { *x }).collect();
                    value = &scaled;
                }
                components(item, own);
                (Item::Null, if at_new { measure.between(value, own) } else { measure.between(own, value) })
            }
        };
        self.against(index, shown, gap)
    }

    /// `shown` stands for the other side in reports.
    fn against(&self, index: usize, shown: Item<'a>, gap: Gap) -> Sample<'a> {
        let (old, new) = if self.at_new { (shown, self.item(index)) } else { (self.item(index), shown) };
        Sample { at_new: self.at_new, ..Sample::new(old, new, self.own.cells[index], gap) }
    }

    fn item(&self, index: usize) -> Item<'a> {
        if self.at_new { &self.series.new } else { &self.series.old }.get(self.own.cells[index])
    }
}

fn better<'a>(a: Sample<'a>, b: Sample<'a>) -> Sample<'a> {
    if (b.gap.used, b.gap.distance) < (a.gap.used, a.gap.distance) {
        Sample { curve_error: a.curve_error, ..b }
    } else {
        a
    }
}
