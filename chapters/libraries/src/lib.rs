//! Other libraries, and old releases, as subjects of the bundled contracts.
//!
//! An adapter converts conventions and calls the library. It repairs nothing.

#![cfg(feature = "adapters")]

mod known;
mod motion;
mod rotation;
mod space;

use driftlab::Chapter;

/// The bundled chapters, each with every subject that has an adapter for it.
pub fn all() -> Vec<Chapter> {
    let extended = [space::chapters(), rotation::chapters(), motion::chapters()].concat();
    let extend =
        |bundled: Chapter| extended.iter().find(|chapter| chapter.id() == bundled.id()).cloned().unwrap_or(bundled);
    driftlab_chapters::all().into_iter().map(extend).collect()
}
