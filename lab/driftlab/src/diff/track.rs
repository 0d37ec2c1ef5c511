//! The samples of one side along its axis, and the cubic through them.

use std::ops::Range;

use super::measure::{Measure, components, is_huge, length};
use super::side::Side;
use crate::record::Shape;

/// A curve uses no step that is shorter than this share of the step it is read in. Two samples that are so close would
/// magnify their rounding errors.
const SHORTEST_STEP: f64 = 1e-4;

/// Samples in the order of their times.
pub(super) struct Track {
    pub times: Vec<f64>,
    pub cells: Vec<usize>,
    /// How many numbers each sample has.
    pub width: usize,
    /// NaN for a sample that no curve can go through. Angles are unwrapped, and quaternions keep their sign.
    values: Vec<f64>,
}

impl Track {
    pub(super) fn new(side: &Side, cells: Vec<usize>, measure: &Measure) -> Self {
        let mut vector = Vec::new();
        let is_vector =
            |cell: usize, vector: &mut Vec<f64>| measure.shape.is_some() && components(side.get(cell), vector);
        let width = if cells.iter().any(|&cell| is_vector(cell, &mut vector)) { vector.len() } else { 1 };
        let (mut values, mut previous) = (Vec::with_capacity(cells.len() * width), None);
        for &cell in &cells {
            if !is_vector(cell, &mut vector) {
                let item = side.get(cell);
                vector.clear();
                vector.extend(item.as_f64().filter(|_| !is_huge(item) || measure.is_own));
            }
            if vector.len() != width || !vector.iter().all(|x| x.is_finite()) {
                values.resize(values.len() + width, f64::NAN);
                continue;
            }
            follow(&mut vector, previous.map(|start| &values[start..start + width]), measure);
            previous = Some(values.len());
            values.extend_from_slice(&vector);
        }
        Self { times: cells.iter().map(|&cell| side.position(cell)).collect(), cells, width, values }
    }

    /// Returns the numbers of a sample, if they are finite.
    pub(super) fn value(&self, index: usize) -> Option<&[f64]> {
        let value = self.values.get(index * self.width..(index + 1) * self.width)?;
        (!value[0].is_nan()).then_some(value)
    }

    pub(super) fn is_constant(&self) -> bool {
        self.values.windows(2).all(|pair| pair[0] == pair[1])
    }

    /// Returns the samples whose times are within `reach` of `time`. The search widens from the sample `near`.
    pub(super) fn around(&self, near: usize, time: f64, reach: f64) -> Range<usize> {
        let mut radius = 2;
        while near.checked_sub(radius).is_some_and(|before| self.times[before] >= time - reach)
            || self.times.get(near + radius).is_some_and(|&after| after <= time + reach)
        {
            radius *= 4;
        }
        let start = near.saturating_sub(radius);
        let times = &self.times[start..self.times.len().min(near + radius)];
        start + times.partition_point(|&t| t < time - reach)..start + times.partition_point(|&t| t <= time + reach)
    }

    /// Returns whether a curve leads from sample `index` to the next. None leads across a repeated time stamp.
    pub(super) fn joins(&self, index: usize) -> bool {
        self.value(index).is_some() && self.value(index + 1).is_some() && self.times[index] < self.times[index + 1]
    }

    /// Returns up to `count` joined samples nearest to `time`, which lies just before sample `next`.
    pub(super) fn stencil(&self, time: f64, next: usize, count: usize) -> Range<usize> {
        let has_before = next > 0 && self.value(next - 1).is_some();
        let mut stencil = next - usize::from(has_before)..next + usize::from(self.value(next).is_some());
        let step_after = |index: usize| self.times[index + 1] - self.times[index];
        let shortest = if stencil.len() == 2 { SHORTEST_STEP * step_after(stencil.start) } else { 0.0 };
        let leads_on = |index: usize| self.joins(index) && step_after(index) >= shortest;
        while !stencil.is_empty() && stencil.len() < count {
            let before =
                (stencil.start > 0 && leads_on(stencil.start - 1)).then(|| time - self.times[stencil.start - 1]);
            let after = leads_on(stencil.end - 1).then(|| self.times[stencil.end] - time);
            match (before, after) {
                (Some(before), Some(after)) if after < before => stencil.end += 1,
                (Some(_), _) => stencil.start -= 1,
                (None, Some(_)) => stencil.end += 1,
                (None, None) => break,
            }
        }
        stencil
    }

    /// Sets `value` to the polynomial through `stencil` at `time`, in Lagrange's form.
    pub(super) fn interpolate(&self, stencil: Range<usize>, time: f64, value: &mut Vec<f64>) {
        // Adding up steps from the first sample keeps a constant series exactly constant.
        let first = &self.values[stencil.start * self.width..][..self.width];
        value.clear();
        value.extend_from_slice(first);
        for index in stencil.clone().skip(1) {
            let others = stencil.clone().filter(|&other| other != index).map(|other| self.times[other]);
            let weight: f64 = others.map(|other| (time - other) / (self.times[index] - other)).product();
            for (component, (x, start)) in value.iter_mut().zip(self.values[index * self.width..].iter().zip(first)) {
                *component += weight * (x - start);
            }
        }
    }
}

/// Picks the spelling of an angle or a rotation that is nearest to the sample before, so that the curve has no jump.
fn follow(vector: &mut [f64], previous: Option<&[f64]>, measure: &Measure) {
    let size = if measure.shape == Some(Shape::Rotation) { length(vector.iter().copied()) } else { 0.0 };
    if vector.len() == 4 && size.is_normal() {
        let dot: f64 = previous.into_iter().flatten().zip(&*vector).map(|(a, b)| a * b).sum();
        vector.iter_mut().for_each(|x| *x /= size.copysign(dot));
    } else if let Some(previous) = previous {
        vector.iter_mut().zip(previous).for_each(|(x, &before)| *x = measure.nearest_turn(*x, before));
    }
}
