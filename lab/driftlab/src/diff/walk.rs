//! Walks through the samples of a series. Drift, plots, history and calibration are all made from these.

use std::cmp::Ordering;

use super::reshape::{How, Reshape};
use super::series::{Method, Sample, Series, Walked};
use super::side::Side;
use super::{curves, text};
use crate::record::{Item, share};

impl<'a> Series<'a> {
    /// Hands `visit` the samples. Those whose two values are the same may be left out.
    pub(crate) fn walk(&self, visit: impl FnMut(&Sample<'a>)) -> Walked {
        self.walk_samples(false, visit)
    }

    /// Works like [`walk`](Self::walk), but a sample that agrees may also be left out if an earlier one came nearer to
    /// differing.
    pub(crate) fn walk_notable(&self, visit: impl FnMut(&Sample<'a>)) -> Walked {
        self.walk_samples(true, visit)
    }

    fn walk_samples(&self, skips_noise: bool, mut visit: impl FnMut(&Sample<'a>)) -> Walked {
        let mut visit = |mut sample: Sample<'a>| {
            if let Some(band) = self.band.as_ref().filter(|_| sample.differs() && sample.gap.distance.is_finite()) {
                let used = share(sample.gap.distance, band.width(sample.old_cell, sample.part));
                if used < sample.gap.used {
                    (sample.gap.used, sample.by_noise) = (used, true);
                }
            }
            visit(&sample);
        };
        match self.method {
            Method::Items => self.walk_items(skips_noise, visit),
            Method::SharedTimes => self.walk_shared_times(visit),
            Method::Unaligned(obstacle) => {
                let why = How::Unaligned { axis: self.axis_name().unwrap_or_default().into(), obstacle }.at(None);
                Walked { reshaped: Some(why), ..self.walk_items(skips_noise, visit) }
            }
            Method::Ends => {
                let ends = |side: &Side| [side.cells().next(), side.cells().last()].into_iter().flatten();
                ends(&self.old).zip(ends(&self.new)).for_each(|(old, new)| visit(self.sample(old, new)));
                Walked { compared: 2, reshaped: None }
            }
            Method::Curves { shift, events, .. } => curves::walk(self, shift, events, &mut visit),
            Method::Text => {
                let mut walked = text::walk(self, &mut visit);
                if walked.reshaped.is_none() && self.old.depth() > 1 {
                    walked.reshaped = self.pair_by_key(|_, _| {}).reshaped;
                }
                walked
            }
        }
    }

    /// Hands `visit` the cells of the two sides that are in the same place.
    pub(crate) fn pair_items(&self, mut visit: impl FnMut(usize, usize)) -> Walked {
        if !self.old.lines_up_with(&self.new) {
            return self.pair_by_key(visit);
        }
        self.old.cells().zip(self.new.cells()).for_each(|(old, new)| visit(old, new));
        let compared = self.old.len().min(self.new.len());
        let reshaped = (self.old.len() != self.new.len()).then(|| self.left_over(compared, self.old.len() > compared));
        Walked { compared, reshaped }
    }

    /// Hands `visit` each cell of the new side with the baseline's cell in its place, or else with those around its time.
    pub(crate) fn pair_nearest(&self, mut visit: impl FnMut(usize, usize)) {
        if self.grids.is_none_or(|grids| grids.agree || !grids.run_forwards) {
            self.pair_items(visit);
            return;
        }
        for [old, new] in self.cells_by_lane() {
            for cell in new {
                let next = old.partition_point(|&was| self.old.position(was) < self.new.position(cell));
                old[next.saturating_sub(1)..old.len().min(next + 1)].iter().for_each(|&was| visit(was, cell));
            }
        }
    }

    fn walk_items(&self, skips_noise: bool, mut visit: impl FnMut(Sample<'a>)) -> Walked {
        let [Some(olds), Some(news)] = [&self.old, &self.new].map(|side| side.column.array()?.float_bits()) else {
            return self.pair_items(|old, new| visit(self.sample(old, new)));
        };
        let (tolerance, mut most_used) = (self.measure.tolerance, 0.0);
        // A call for each pair would take twice as long as the comparison.
        self.pair_items(
            #[inline(always)]
            |cell, new_cell| {
                let (old, new) = (f64::from_bits(olds[cell]), f64::from_bits(news[new_cell]));
                // NaN and the infinities fail the second test. A period or a count of ULPs can only lower the share.
                if old.to_bits() == new.to_bits()
                    || (skips_noise && (new - old).abs() < most_used * tolerance.allowance(old))
                {
                    return;
                }
                let gap = self.measure.between_numbers(old, new);
                if gap.used <= 1.0 {
                    most_used = gap.used.max(most_used);
                }
                visit(Sample::new(Item::Number(old), Item::Number(new), cell, gap));
            },
        )
    }

    /// Goes through both sides in the order of their keys, and matches the cells whose keys are the same.
    fn pair_by_key(&self, visit: impl FnMut(usize, usize)) -> Walked {
        let (mut old_key, mut new_key) = (Vec::new(), Vec::new());
        let order = |old, new| {
            self.old.key(old, &mut old_key);
            self.new.key(new, &mut new_key);
            old_key.cmp(&new_key)
        };
        let mut first_alone = None;
        let alone = |cell, is_old| _ = first_alone.get_or_insert((cell, is_old));
        let compared = merge(self.old.cells(), self.new.cells(), order, visit, alone);
        Walked { compared, reshaped: first_alone.map(|(cell, is_old)| self.left_over(cell, is_old)) }
    }

    fn walk_shared_times(&self, mut visit: impl FnMut(Sample<'a>)) -> Walked {
        let order = |old, new| match self.old.position(old) - self.new.position(new) {
            later if later.abs() <= self.grids().same_step => Ordering::Equal,
            later => later.total_cmp(&0.0),
        };
        let (mut compared, mut earliest) = (0, None);
        let mut alone = |cell, is_old| {
            let side = if is_old { &self.old } else { &self.new };
            let rank = (self.is_at_lone_time(side, cell), side.position(cell));
            if earliest.is_none_or(|(other, _, _)| rank < other) {
                earliest = Some((rank, cell, is_old));
            }
        };
        for [old, new] in self.cells_by_lane() {
            compared += merge(old.into_iter(), new.into_iter(), order, |a, b| visit(self.sample(a, b)), &mut alone);
        }
        // The axis reports its own moved times, but nothing compares those of one id.
        let has_moved = self.old.has_ids() && !self.is_axis() && !self.grids().agree;
        let moved = has_moved.then(|| How::TimesMoved { series: self.name.clone() }.at(None));
        Walked { compared, reshaped: earliest.map(|(_, cell, is_old)| self.lone_row(cell, is_old)).or(moved) }
    }

    /// Reports a cell that only one side has.
    fn left_over(&self, cell: usize, is_old: bool) -> Reshape {
        let side = if is_old { &self.old } else { &self.new };
        let [old, new] = [&self.old, &self.new].map(|side| side.column.rows(1));
        if side.has_ids() {
            self.lone_row(cell, is_old)
        } else if side.column.row(1, cell) >= old.min(new) {
            How::Length { old, new }.at(self.time(side, cell))
        } else {
            self.lone_value(cell, is_old)
        }
    }
}

/// Goes through two lists of cells that are both in `order`, and visits the pairs that are equal in it. Returns how many
/// those are. Each cell that has no partner is handed to `alone`, with whether it is an old one.
fn merge(
    old: impl Iterator<Item = usize>,
    new: impl Iterator<Item = usize>,
    mut order: impl FnMut(usize, usize) -> Ordering,
    mut visit: impl FnMut(usize, usize),
    mut alone: impl FnMut(usize, bool),
) -> usize {
    let (mut old, mut new, mut pairs) = (old.peekable(), new.peekable(), 0);
    loop {
        let (cell, is_old) = match (old.peek().copied(), new.peek().copied()) {
            (Some(was), Some(now)) => match order(was, now) {
                Ordering::Less => (was, true),
                Ordering::Greater => (now, false),
                Ordering::Equal => {
                    visit(was, now);
                    (_, _, pairs) = (old.next(), new.next(), pairs + 1);
                    continue;
                }
            },
            (Some(was), None) => (was, true),
            (None, Some(now)) => (now, false),
            (None, None) => return pairs,
        };
        alone(cell, is_old);
        _ = if is_old { old.next() } else { new.next() };
    }
}
