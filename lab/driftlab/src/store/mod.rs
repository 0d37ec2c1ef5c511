//! Records in folders and git revisions.

mod formats;
mod git;
mod history;
mod out;
mod pair;
mod reports;
mod snapshots;
mod source;

use std::path::Path;

use crate::disk::{atomic, cannot, check_size};
pub(crate) use crate::disk::{is_present, read_file};
use crate::error::{Error, Result};
use crate::read::{Format, ReadAs};
use crate::record::Record;
pub(crate) use git::head_revision;
pub(crate) use history::{History, Step, history};
pub(crate) use out::{OutDir, Writer, is_output_name};
pub(crate) use pair::{Pair, Reason, load_pair};
pub(crate) use reports::{SCORECARD_FILE, SUMMARY_FILE};
pub(crate) use snapshots::Snapshots;
pub(crate) use source::Source;

/// Where snapshots are kept unless `--snapshots` says otherwise.
pub(crate) const SNAPSHOTS: &str = "snapshots";

impl Record {
    /// Reads a record, or a file of another program: JSON, JSON Lines, a table, NumPy's arrays or a text. The extension
    /// chooses the reader.
    ///
    /// # Errors
    /// If the file cannot be read in its format. The message names the line.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_file_as(path.as_ref(), &ReadAs::default())
    }

    pub(crate) fn from_file_as(path: &Path, read_as: &ReadAs) -> Result<Self> {
        let name = path.to_string_lossy();
        parse(&name, &read_file(path)?, read_as.of_named_file(&name), &name)
    }
}

/// Parses the contents of the file called `name`. Error messages refer to the file as `label`.
fn parse(name: &str, bytes: &[u8], chose: Option<Format>, label: &dyn std::fmt::Display) -> Result<Record> {
    formats::to_record(name, bytes, chose).map_err(|cause| Error::new(format!("{label}: {cause}")))
}

/// Works like [`parse`], but returns `None` for a file that is not a driftlab record. An invalid file is an error only
/// if it may have been one of ours.
fn our_record(name: &str, bytes: &[u8], label: &str) -> Result<Option<Record>> {
    match parse(name, bytes, None, &label) {
        Ok(record) => Ok(record.meta.is_some().then_some(record)),
        Err(error) if formats::may_be_our_record(bytes) => Err(error),
        Err(_) => Ok(None),
    }
}

fn same_name(label: &str) -> Error {
    Error::new(format!("{label}: another file has the same name in a different letter case; rename one"))
}
