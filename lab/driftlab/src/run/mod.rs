//! Selects chapters and runs them with a timeout, in worker processes or as commands.

mod accepting;
mod anchors;
mod arguments;
mod calibration;
mod capture;
mod catalogue;
mod checks;
mod command;
mod config;
mod conversation;
mod echo;
mod grid;
mod in_process;
mod log;
mod merge;
mod outputs;
mod pool;
mod process_tree;
mod program;
mod result;
mod scorecard;
mod scratch;
mod sight;
mod subject;
mod subject_config;
mod sweep;
mod wire;
mod worker;

use std::time::Duration;

pub(crate) use accepting::{Prepared, Remeasured, prepare_accept};
pub(crate) use calibration::{BrokenRun, Calibrated, Calibrator, DEFAULT_RUNS, LeftOut, NoiseReport, Rounded, Stopped};
pub(crate) use catalogue::{Catalogue, Shard};
pub(crate) use config::{Shared, read_config, read_shared};
pub(crate) use grid::{Grid, Vary};
pub(crate) use merge::merge;
pub(crate) use pool::{Detail, Isolation, Job, Pool};
pub(crate) use result::{ChapterRun, Comparison, Figure, Run, Shows, Verdict};
pub(crate) use scorecard::{Mark, Score, Scorecard};
pub(crate) use sight::Sight;
pub(crate) use sweep::{Failure, Role, Sweep};
pub(crate) use worker::serve_if_asked;

/// How long a chapter may run unless told otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// Checks and converts a number of seconds from `--timeout` or `timeout_s`.
pub(crate) fn timeout_from(seconds: f64) -> Result<Duration, String> {
    const MOST: f64 = 1e9;
    if seconds > 0.0 && seconds <= MOST {
        return Ok(Duration::from_secs_f64(seconds));
    }
    Err(format!("a timeout is a number of seconds above 0 and up to {MOST:e}"))
}

fn timed_out(limit: Duration) -> String {
    format!("timed out after {} s; if it needs longer, raise --timeout", limit.as_secs_f64())
}
