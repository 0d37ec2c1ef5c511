//! Records in folders and git revisions, and every write to disk.

mod atomic;
mod git;
mod history;
mod out;
mod snapshots;
mod source;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Error, Result};
use crate::record::{MAX_FILE_BYTES, Record};
pub(crate) use git::head_revision;
pub(crate) use history::{History, history};
pub(crate) use out::{OutDir, SCORECARD_FILE, SUMMARY_FILE, Writer, is_output_name};
pub(crate) use snapshots::{Accepted, Snapshots};
pub(crate) use source::{Source, load_pair};

/// Where snapshots are kept unless `--snapshots` says otherwise.
pub(crate) const SNAPSHOTS: &str = "snapshots";

/// A whole file, unless it is past the size limit.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| cannot("read", path, &error);
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    check_size(size, &path.display())?;
    // A pipe has no size until it ends.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64, &path.display())?;
    Ok(bytes)
}

pub(crate) fn read_record(path: &Path) -> Result<Record> {
    parse(&read_file(path)?, &path.display())
}

fn parse(bytes: &[u8], name: &dyn std::fmt::Display) -> Result<Record> {
    Record::from_json(bytes).map_err(|error| Error::new(format!("{name}: {error}")))
}

fn check_size(size: u64, name: &dyn std::fmt::Display) -> Result<()> {
    if size <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Error::new(format!("{name}: it is past the limit of {} MiB for a file; split it", MAX_FILE_BYTES >> 20)))
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> Error {
    let remedy = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => "free some space",
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "change its permissions, or use another path"
        }
        _ => "check the path",
    };
    Error::new(format!("cannot {verb} {}: {error}; {remedy}", path.display()))
}

/// Whether `bytes` has `mark` anywhere.
fn contains(bytes: &[u8], mark: &str) -> bool {
    bytes.windows(mark.len()).any(|window| window == mark.as_bytes())
}
