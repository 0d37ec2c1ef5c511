//! The messages between a parent and its worker. Each is one line of JSON.
//!
//! The public types are not serialized directly, so that their layout does not become part of the API.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Detail;
use crate::chapter::{Axis, Curve, Notes, Outcome, Plot, ProgramSubject, Variant};
use crate::record::{Record, Value};

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub chapter: String,
    pub variant: Variant,
    pub params: IndexMap<String, Value>,
    pub jitter_seed: u64,
    /// The text of a record that holds the anchors, unless the run is free.
    pub anchors: Option<String>,
    pub detail: Detail,
    /// The subject, if it comes from `lab.toml`. A worker does not read that file.
    pub program: Option<ProgramSubject>,
}

/// A worker's result. The record is sent as the text of its file, so the parent gets the same values as it would from
/// reading that file.
#[derive(Serialize, Deserialize)]
pub(super) struct Reply(String, Notes, Vec<PlotFields>);

#[derive(Serialize, Deserialize)]
struct PlotFields(String, String, Axis, Axis, bool, Vec<Curve>);

impl From<Outcome> for Reply {
    fn from(Outcome { record, notes, plots }: Outcome) -> Self {
        let fields =
            |Plot { name, title, x, y, equal_aspect, curves }| PlotFields(name, title, x, y, equal_aspect, curves);
        Self(record.to_json(), notes, plots.into_iter().map(fields).collect())
    }
}

impl Reply {
    pub(super) fn read(line: &[u8]) -> Result<Outcome, String> {
        let Self(record, notes, plots) = serde_json::from_slice(line).map_err(|error| error.to_string())?;
        let record = Record::from_json(record.as_bytes()).map_err(|error| error.to_string())?;
        let plot =
            |PlotFields(name, title, x, y, equal_aspect, curves)| Plot { name, title, x, y, equal_aspect, curves };
        Ok(Outcome { record, notes, plots: plots.into_iter().map(plot).collect() })
    }
}

pub(super) fn json_line(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(message).expect("messages have only text keys");
    line.push(b'\n');
    line
}
