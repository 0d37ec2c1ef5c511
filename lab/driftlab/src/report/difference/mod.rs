//! Turns the facts of a diff into English. Every report takes its words for a difference from here.

mod digest;
mod earliest;
mod entry;
mod notes;
mod places;
mod series;
mod summary;

pub(crate) use digest::{Listed, digest, every_change, fair_share};
pub(crate) use entry::Entry;
pub(crate) use notes::all_notes;
#[cfg(feature = "cli")]
pub(super) use {digest::summaries, notes::notes_of, series::movement, series::multiple};

#[cfg(test)]
mod tests;
