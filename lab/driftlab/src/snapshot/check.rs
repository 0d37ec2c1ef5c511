//! Compares a record with its file, or accepts it.

use std::env;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use indexmap::IndexSet;

use super::site::Test;
use crate::baseline::Snapshot;
use crate::disk::atomic::{self, Survive};
use crate::disk::{cannot, is_present, review_folder};
use crate::error::{Error, Result};
use crate::record::Record;
use crate::report::{printable, without_ci_commands};

/// Where a package keeps the snapshots of its tests.
pub(crate) const FOLDER: &str = "snapshots/tests";

/// The environment variable that names a log file. Each assertion appends the path of its snapshot to that file.
pub(crate) const USED_LOG: &str = "DRIFTLAB_USED_LOG";

pub(super) fn check(test: &Test, name: Option<&str>, new: &Record, warnings: &[String]) -> Result<()> {
    let file = test.file(name);
    let path = test.package_folder.join(FOLDER).join(&file);
    let shown = printable(&path.to_string_lossy()).into_owned();
    let accepts = is_switched_on("DRIFTLAB_ACCEPT")?;
    claim(&path)?;
    warnings.iter().for_each(|warning| note(&format!("{warning} in {shown}")));
    let snapshot = Snapshot::at(&path);
    if accepts {
        snapshot.accept(new)?.to_string().lines().for_each(note);
        return Ok(());
    }
    if !is_present(&path) {
        let command = test.accept_command();
        return Err(Error::new(format!(
            "the snapshot {shown} does not exist\nTo write it, run this and commit the file:\n  {command}"
        )));
    }
    let diff = snapshot.check(new)?;
    let copy = review_folder(&test.package).join(FOLDER).join(file);
    if !diff.is_different() {
        // A copy left by an earlier failure would now be misleading.
        let _ = fs::remove_file(copy);
        return Ok(());
    }
    let whereabouts = match write(&copy, &new.to_json()) {
        Ok(()) => format!("The new record is {}", copy.display()),
        Err(error) => format!("The new record was not kept: {error}"),
    };
    Err(Error::new(format!(
        "the value differs from the snapshot {shown}\n{diff}{}\nIf the change is intended, run this and commit the file:\n  {}",
        printable(&whereabouts),
        test.accept_command(),
    )))
}

/// Reads an environment variable that is 1, or else 0 or empty.
pub(crate) fn is_switched_on(variable: &str) -> Result<bool> {
    match env::var_os(variable).unwrap_or_default() {
        value if value.is_empty() || value == "0" => Ok(false),
        value if value == "1" => Ok(true),
        value => Err(Error::new(format!("{variable} is {value:?}; set it to 1, or unset it"))),
    }
}

/// Marks a snapshot file as used, and fails if this process has already used it. Letter case is ignored, as it is in
/// file names on macOS and Windows.
fn claim(path: &Path) -> Result<()> {
    static USED: LazyLock<Mutex<IndexSet<String>>> = LazyLock::new(Mutex::default);
    if !USED.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_string_lossy().to_lowercase()) {
        return Err(Error::new(format!(
            "two assertions would share the snapshot {}; give each its own name, as in \
             `assert_snapshot!(\"name\", value)`",
            path.display()
        )));
    }
    let Some(log) = env::var_os(USED_LOG).map(PathBuf::from) else { return Ok(()) };
    // Append the line in a single write, so that it does not mix with lines from other processes.
    let line = format!("{}\n", path.display());
    let logged =
        File::options().append(true).create(true).open(&log).and_then(|mut log| log.write_all(line.as_bytes()));
    logged.map_err(|error| cannot("write", &log, &error))
}

fn write(path: &Path, json: &str) -> Result<()> {
    let folder = path.parent().expect("a snapshot is in its target's folder");
    fs::create_dir_all(folder).map_err(|error| cannot("create", folder, &error))?;
    atomic::sweep_drafts(folder);
    atomic::write(path, json.as_bytes(), Survive::Kill)
}

/// Writes directly to standard error, because the test runner hides the `eprintln!` output of a passing test.
fn note(text: &str) {
    let line = without_ci_commands(&printable(text)) + "\n";
    let _ = io::stderr().write_all(line.as_bytes());
}
