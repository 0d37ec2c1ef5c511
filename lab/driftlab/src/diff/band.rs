//! The noise band of a column, as a comparison applies it. Whatever is stored, no band gets past its limit here.

use std::cell::OnceCell;
use std::rc::Rc;

use super::lanes::Lanes;
use super::layout::Entry;
use super::measure::Measure;
use super::side::Side;
use crate::record::{self, Record, SharedBand, Tolerance, Width};

pub(crate) struct Band<'a> {
    entry: Entry<'a>,
    measure: Measure,
    stored: Stored<'a>,
    is_sampled: bool,
    /// The values are anchored in the snapshot, but this run was free. A wide band would then hide all that follows.
    is_free_of_anchors: bool,
    /// Most comparisons never need a band, so the lanes are found only when one does.
    lanes: OnceCell<Rc<Lanes>>,
}

enum Stored<'a> {
    Own(&'a record::Band),
    Shared(&'a SharedBand),
}

impl<'a> Band<'a> {
    /// Returns the band that `old` has for a column. Format 2 had one for each id, which [`Self::for_id`] chooses.
    pub(super) fn of([old, new]: [&'a Record; 2], entry: &Entry<'a>, measure: Measure) -> Option<Self> {
        static NONE: SharedBand = SharedBand { jitter: Vec::new(), builds: Vec::new() };
        let (calibration, column) = (old.calibration(), &entry.column);
        if calibration.is_empty() || entry.rule.tolerance == Some(Tolerance::EXACT) {
            return None;
        }
        let stored = match (calibration.bands.get(&column.id()), calibration.shared_bands.get(column.name())) {
            (Some(band), _) => Stored::Own(band),
            (_, Some(band)) => Stored::Shared(band),
            _ if entry.ids.is_some() && !calibration.shared_bands.is_empty() => Stored::Shared(&NONE),
            _ => return None,
        };
        let key = &*column.names[0];
        Some(Self {
            entry: entry.clone(),
            measure,
            stored,
            is_sampled: old.is_sampled(key) || new.is_sampled(key),
            is_free_of_anchors: old.is_anchored(key) && new.anchored_to().is_none(),
            lanes: OnceCell::new(),
        })
    }

    /// Returns the band of the rows that have the id in `suffix`, as in `[id=7]`.
    pub(super) fn for_id(self: &Rc<Self>, old: &'a Record, suffix: &str) -> Rc<Self> {
        let shared = &old.calibration().shared_bands;
        let own = (!shared.is_empty()).then(|| shared.get(&format!("{}{suffix}", self.entry.column.name()))).flatten();
        own.map_or_else(
            || Rc::clone(self),
            |own| {
                let lanes = OnceCell::from(Rc::clone(self.lanes()));
                Rc::new(Self { entry: self.entry.clone(), stored: Stored::Shared(own), lanes, ..**self })
            },
        )
    }

    fn lanes(&self) -> &Rc<Lanes> {
        self.lanes.get_or_init(|| Rc::new(Lanes::of(&self.entry, &self.measure, self.is_sampled)))
    }

    /// Returns how far the value in `cell` may move. In a line of text, `part` says which of its numbers that is.
    pub(crate) fn width(&self, cell: usize, part: usize) -> f64 {
        let (lanes, slot) = (self.lanes(), self.lanes().slot(cell, part));
        if lanes.slots.get(slot).is_none_or(|slot| slot.size.is_nan()) {
            return 0.0;
        }
        let limit = lanes.lane(slot).limit;
        let own = |widths: &[Width]| match widths.get(slot).filter(|_| widths.len() == lanes.slots.len()) {
            Some(width) if width.is_exempt && !self.is_free_of_anchors => width.get(),
            Some(width) => width.get().min(limit),
            None => 0.0,
        };
        match self.stored {
            Stored::Own(band) => own(&band.jitter).max(own(&band.builds)),
            Stored::Shared(band) => {
                self.shared_width(band, &band.jitter, cell).max(self.shared_width(band, &band.builds, cell))
            }
        }
    }

    /// Returns the least width that other builds can have given at a slot. It was rounded up when it was stored.
    pub(crate) fn of_builds(&self, slot: usize) -> f64 {
        match self.stored {
            Stored::Own(band) => band
                .builds
                .get(slot)
                .filter(|width| width.get() > 0.0)
                .map_or(0.0, |width| (width.get() / 2.0).next_up()),
            Stored::Shared(band) => self.shared_width(band, &band.builds, slot),
        }
    }

    /// Returns whether it is a band of format 2 that cannot be made safe, because it served several lanes or a text.
    pub(super) fn is_unsafe(&self) -> bool {
        let (lanes, entry) = (self.lanes(), &self.entry);
        let row_depth = entry.axis.as_ref().map_or(1, |axis| axis.depth());
        let lane_depth = entry.ids.as_ref().map_or(0, |ids| ids.depth()).max(row_depth);
        let mixes_bodies =
            (entry.axis.is_some() || entry.ids.is_some()) && !(entry.axis.is_some() && lanes.are_along_an_axis);
        matches!(self.stored, Stored::Shared(_))
            && (lanes.is_text() || mixes_bodies || entry.column.depth() > lane_depth)
    }

    fn shared_width(&self, band: &SharedBand, steps: &[(f64, f64)], cell: usize) -> f64 {
        if self.is_unsafe() {
            return 0.0;
        }
        let position = Side::whole(&self.entry).position(cell);
        let width = steps.iter().rfind(|(from, _)| *from <= position).or(steps.first()).map_or(0.0, |step| step.1);
        let (lanes, lane) = (self.lanes(), self.lanes().lane(cell));
        // The band was four times the noise. A residual is tiny, and is mostly noise from its first value on.
        let [first, last] = [band.jitter.first(), band.jitter.last()].map(|step| step.map_or(0.0, |step| step.1 / 4.0));
        let tiny = f64::EPSILON.sqrt();
        if lane.peak + last.max(width / 4.0) < tiny && first > lane.peak / 100.0 {
            return width;
        }
        // An integer got a band only if it moved, and beside floats there is no telling whether it did.
        if !lanes.are_along_an_axis && lanes.slots[cell].is_integer && self.measure.has_fraction {
            return 0.0;
        }
        // The items of a list with no axis may be unrelated, and the largest of them set the band of all.
        let own_share =
            if lanes.are_along_an_axis || lane.limit.is_infinite() { 1.0 } else { lanes.slots[cell].size / lane.peak };
        width.min(if own_share.is_nan() { 0.0 } else { own_share * lane.limit })
    }
}
