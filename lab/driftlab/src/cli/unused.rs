//! `unused`: the snapshots of `assert_snapshot!` that no test reads.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use super::args::UnusedArgs;
use super::console;
use crate::disk::{cannot, resolve};
use crate::error::{Error, Result};
use crate::report::printable;
use crate::run::Verdict;
use crate::snapshot::{FOLDER, USED_LOG};

/// What `cargo metadata` prints.
#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Package>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
}

/// Lists the unused snapshots, but does not delete them. A snapshot also looks unused if its test is ignored, or is for
/// another platform or feature.
pub(super) fn unused(args: &UnusedArgs) -> Result<Verdict> {
    let workspace = workspace()?;
    let Some(used) = run_tests(&args.command, &workspace.target_directory.join("driftlab"))? else {
        console::print("The tests failed, so some may not have reached their snapshots. Fix them first.\n")?;
        return Ok(Verdict::Fail);
    };
    if used.is_empty() {
        console::note("warning: no test called `assert_snapshot!`");
    }
    let mut files = Vec::new();
    for package in &workspace.packages {
        files.extend(snapshots(&package.manifest_path.with_file_name(FOLDER))?);
    }
    let (all, here) = (files.len(), resolve(Path::new(".")));
    files.retain(|file| !used.contains(&resolve(file)));
    for file in &files {
        let file = file.strip_prefix(&here).unwrap_or(file).to_string_lossy();
        console::print(&format!("unused {}\n", printable(&file)))?;
    }
    let advice =
        if files.is_empty() { "" } else { " Delete those whose test is gone, and not only left out of this run." };
    console::print(&format!("Unused snapshots: {} of {all}.{advice}\n", files.len()))?;
    Ok(Verdict::of(false, all > 0, !files.is_empty()))
}

fn workspace() -> Result<Workspace> {
    let unknown = |why: String| Error::new(format!("cannot list the packages: {why}; run this in a Cargo project"));
    let mut cargo = Command::new("cargo");
    cargo.args(["metadata", "--no-deps", "--format-version", "1"]).stderr(Stdio::inherit());
    let output = cargo.output().map_err(|error| unknown(format!("cargo does not start ({error})")))?;
    serde_json::from_slice(&output.stdout).map_err(|_| unknown("`cargo metadata` failed".into()))
}

/// Returns the snapshots that the tests used, or `None` if they failed. Their output goes to standard error.
fn run_tests(command: &[OsString], scratch: &Path) -> Result<Option<HashSet<PathBuf>>> {
    let log = scratch.join(format!("used-{}.txt", std::process::id()));
    fs::create_dir_all(scratch).and_then(|()| fs::write(&log, "")).map_err(|error| cannot("write", &log, &error))?;
    let mut tests = Command::new(&command[0]);
    let status = tests.args(&command[1..]).env(USED_LOG, &log).stdout(std::io::stderr()).status();
    let lines = fs::read_to_string(&log).map_err(|error| cannot("read", &log, &error))?;
    let _ = fs::remove_file(&log);
    let status = status.map_err(|error| cannot("start", command[0].as_ref(), &error))?;
    Ok(status.success().then(|| lines.lines().map(|line| resolve(line.as_ref())).collect()))
}

pub(super) fn snapshots(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry.map_err(|error| cannot("read", folder, &error.into()))?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|extension| extension == "json") {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}
