//! The time limit of a chapter.

use std::time::Duration;

/// How long a chapter may run unless told otherwise.
pub(super) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

/// Checks and converts a number of seconds from `--timeout` or `timeout_s`.
pub(crate) fn timeout_from(seconds: f64) -> Result<Duration, String> {
    const MOST: f64 = 1e9;
    if seconds > 0.0 && seconds <= MOST {
        return Ok(Duration::from_secs_f64(seconds));
    }
    Err(format!("a timeout is a number of seconds above 0 and up to {MOST:e}"))
}

pub(super) fn timed_out(limit: Duration) -> String {
    format!("timed out after {} s; if it needs longer, raise --timeout", limit.as_secs_f64())
}
