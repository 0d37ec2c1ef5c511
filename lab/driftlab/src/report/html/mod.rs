//! HTML reports. Each page is a single file that loads nothing else. Its only script plays the replays.

mod chapter;
mod page;
mod run;
mod scorecard;
mod sweep;

pub(crate) use run::{diff, run};
pub(crate) use scorecard::scorecard;
pub(crate) use sweep::sweep;
