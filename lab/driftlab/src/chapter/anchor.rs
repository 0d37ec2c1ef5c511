//! Lets a simulation continue from its snapshot, so that noise has no time to grow.

use super::jitter::Input;
use super::measurement::Data;
use super::{Lab, Scale};
use crate::record::Item;

impl Lab {
    /// Records one item of a series, as [`sample`](Self::sample) does, and returns the snapshot's item in that place. Set
    /// the simulation's state to what it returns.
    ///
    /// Do that every few steps, for all of the state. Each stretch then starts from the stored state, and is compared as
    /// sharply as the first, however chaotic the simulation is.
    ///
    /// It returns `value` itself in a *free* run: with no snapshot, with `--set` or `--no-snapshots`, and past the end or
    /// the shape of the stored series. Gates are judged on a free run, and `accept` stores one. `calibrate` moves what
    /// this returns by up to 8 ULPs, so the chapter needs no [`jitter`](Self::jitter).
    ///
    /// ```
    /// # use driftlab::{Chapter, Lab, Scale};
    /// fn run(lab: &mut Lab) {
    ///     let mut x = 0.3_f64;
    ///     for _ in 0..1000 {
    ///         x = lab.anchor("x", 3.9 * x * (1.0 - x), Scale::PLAIN);
    ///     }
    /// }
    /// # assert_eq!(Chapter::new("a", "a", run).snapshot_only().run(&[]).unwrap().series("x").unwrap().len(), 1000);
    /// ```
    #[must_use = "set the simulation's state to what this returns"]
    pub fn anchor<T: Input + Data>(&mut self, name: &str, value: T, scale: Scale) -> T {
        let metric = self.sample(name, &value, scale);
        let (key, series) = self.metrics.get_index(metric.0).expect("it was just recorded");
        if !self.meta.anchored.contains(key) {
            self.meta.sampled.shift_remove(key);
            self.meta.anchored.insert(key.clone());
        }
        let mut stored = Vec::new();
        let has_anchor = self.params.anchors.as_ref().zip(series.as_array()).is_some_and(|(anchors, series)| {
            let last = series.len() - 1;
            anchors.item(key, last).is_some_and(|anchor| collect_floats(anchor, series.get(last), &mut stored))
        });
        if !has_anchor {
            return value;
        }
        let mut stored = stored.into_iter();
        self.jitter(value.map_floats(&mut |own, _| stored.next().unwrap_or(own)))
    }
}

/// Adds the floats of `anchor` to `floats`, and returns whether it has the shape of `own`.
fn collect_floats(anchor: Item, own: Item, floats: &mut Vec<f64>) -> bool {
    match (anchor, own) {
        (Item::List(anchor), Item::List(own)) => {
            anchor.len == own.len
                && anchor.iter().zip(own.iter()).all(|(anchor, own)| collect_floats(anchor, own, floats))
        }
        (Item::Number(x), Item::Number(_)) => {
            floats.push(x);
            true
        }
        _ => false,
    }
}
