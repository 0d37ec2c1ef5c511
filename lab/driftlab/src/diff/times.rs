//! The times at which each side has any row, whatever its id. They tell a body that vanished from a run that ended.

use crate::record::Column;

/// Two times that are this share of the mean step apart are the same step.
const SAME_STEP: f64 = 0.1;

/// The distinct times of each side, in ascending order.
pub(super) struct Times {
    distinct: [Vec<f64>; 2],
    rows: [usize; 2],
}

/// How much of its axis one side covers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Span {
    pub rows: usize,
    /// How many distinct times those have.
    pub count: usize,
    pub first: f64,
    pub last: f64,
}

impl Times {
    pub(super) fn of(axes: [&Column; 2]) -> Self {
        let distinct = axes.map(|axis| {
            let mut times: Vec<_> = axis.items().filter_map(|item| item.as_f64()).filter(|x| x.is_finite()).collect();
            times.dedup();
            times.sort_by(f64::total_cmp);
            times.dedup();
            times
        });
        Self { distinct, rows: axes.map(Column::len) }
    }

    pub(super) fn spans(&self) -> [Span; 2] {
        [0, 1].map(|side| {
            let times = &self.distinct[side];
            let [first, last] = [times.first(), times.last()].map(|end| end.copied().unwrap_or(0.0));
            Span { rows: self.rows[side], count: times.len(), first, last }
        })
    }

    pub(super) fn both_have(&self, time: f64) -> bool {
        let [old, new] = self.spans().map(|span| (span.last - span.first) / (span.count.max(2) - 1) as f64);
        let near = SAME_STEP * old.min(new);
        let has = |times: &Vec<f64>| {
            times.get(times.partition_point(|&other| other < time - near)).is_some_and(|&other| other <= time + near)
        };
        self.distinct.iter().all(has)
    }

    /// Returns how many times both sides have.
    pub(super) fn shared(&self) -> usize {
        self.distinct[0].iter().filter(|&&time| self.both_have(time)).count()
    }
}
