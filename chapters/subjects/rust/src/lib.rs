//! Other libraries, and old releases, as subjects of the bundled contracts.
//!
//! An adapter converts conventions and calls the library. It repairs nothing.

#![cfg(feature = "adapters")]

mod glam;
mod known;
mod motion;
mod rotation;
mod space;

use driftlab::Chapter;
use driftlab_chapters::{Decline, Op, Reply, Subject, Value, ops};

/// The bundled chapters, each with every subject that has an adapter for it.
pub fn all() -> Vec<Chapter> {
    let extended = [space::chapters(), rotation::chapters(), motion::chapters()].concat();
    let extend =
        |bundled: Chapter| extended.iter().find(|chapter| chapter.id() == bundled.id()).cloned().unwrap_or(bundled);
    driftlab_chapters::newest().into_iter().map(extend).collect()
}
