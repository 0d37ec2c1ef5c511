//! The messages between the program and a package.
//!
//! A request is a line with a count, a space and some JSON, followed by that many little-endian `f64`. The answer is one
//! line of JSON. Both sides are released together, so this is no public interface.

use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::chapter::{Precision, Rounding};
use crate::error::{Error, Result};
use crate::record::Value;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Request {
    /// Starts a test. The answer is always a run.
    Test(Test),
    /// Asks which snapshots no test has.
    Unused(Suite),
    /// The other requests come during a run. This one asks whether the rule of a metric is valid.
    Rule(String, Value),
    Jitter(Json),
    /// These two end a run. The answer is another run, or a verdict.
    Ended(Vec<Call>),
    Failed(String),
}

#[derive(Deserialize)]
pub(super) struct Test {
    /// The folder that holds `snapshots`.
    pub root: PathBuf,
    /// The path of the test's file from `root`, with `/` and without its extension.
    pub file: String,
    pub name: String,
    /// The words of the command that runs the test.
    pub command: Vec<String>,
    /// The flag with which that command accepts. Without one, it takes `DRIFTLAB_ACCEPT`.
    pub accept_flag: Option<String>,
    #[serde(default)]
    pub precision: Precision,
    #[serde(default)]
    pub can_round: bool,
}

/// What a test run covered. Paths are written as [`Test::file`] is.
#[derive(Deserialize)]
pub(super) struct Suite {
    pub root: PathBuf,
    /// The folders and files that were run in full, and the files in them that were skipped as a whole.
    pub covered: Vec<String>,
    pub skipped: Vec<String>,
    /// The file and the name of each test.
    pub tests: Vec<(String, String)>,
}

/// One call of a test's body: what it called, with which name, value and rule.
#[derive(Deserialize)]
pub(super) struct Call(pub Verb, pub String, pub Json, pub Option<Value>);

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verb {
    Metric,
    /// A metric whose first index is time.
    Series,
    Sample,
    Anchor,
    Rule,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Answer<'a> {
    /// Asks for one run of the body. `moves` says whether `jitter` has anything to do.
    Run {
        anchors: Option<&'a IndexMap<String, Value>>,
        moves: bool,
        rounding: Option<Rounding>,
    },
    /// These three are the verdicts, each with what to print. A skipped test matches its snapshot, and got no band.
    Pass(String),
    Skip(String),
    Fail(String),
    Value(Value),
    Error(String),
}

/// Returns the next request with its floats, or `None` once the package has gone.
pub(super) fn receive() -> Option<(Result<Request>, Vec<f64>)> {
    let (mut input, mut line) = (io::stdin().lock(), String::new());
    input.read_line(&mut line).ok()?;
    let (count, json) = line.split_once(' ')?;
    let (size, mut bytes) = (count.parse::<u64>().ok()?.checked_mul(8)?, Vec::new());
    input.take(size).read_to_end(&mut bytes).ok().filter(|read| *read as u64 == size)?;
    let request = serde_json::from_str(json).map_err(|error| {
        Error::new(format!("what the test sent cannot be read ({error}); check that its texts are valid Unicode"))
    });
    Some((request, bytes.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect()))
}

/// Sends an answer. If the package has gone, the next [`receive`] tells.
pub(super) fn send(answer: &Answer) {
    let mut line = serde_json::to_vec(answer).expect("an answer has only text keys");
    line.push(b'\n');
    let mut output = io::stdout().lock();
    let _ = output.write_all(&line).and_then(|()| output.flush());
}
