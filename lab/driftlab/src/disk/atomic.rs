//! Writes that leave a file wholly old or wholly new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{cannot, patiently};
use crate::error::Result;

const DRAFT_SUFFIX: &str = ".driftlab-draft";

/// The kind of failure that a write must survive.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Survive {
    Kill,
    PowerCut,
}

/// Writes a draft beside `path`, then renames it into place. If `path` is a link, the link stays and its file changes.
pub(crate) fn write(path: &Path, bytes: &[u8], survive: Survive) -> Result<()> {
    if path.is_symlink() {
        return write(&path.canonicalize().map_err(|error| cannot("write", path, &error))?, bytes, survive);
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let draft = path.with_file_name(format!(".{name}.{}{DRAFT_SUFFIX}", std::process::id()));
    let attempt = || -> io::Result<()> {
        let mut file = File::create(&draft)?;
        // Tells `sweep_drafts` that the writer is alive. Some file systems have no locks.
        let _ = file.try_lock();
        file.write_all(bytes)?;
        if let Ok(old) = path.metadata() {
            let _ = file.set_permissions(old.permissions());
        }
        if survive == Survive::PowerCut {
            file.sync_all()?;
        }
        patiently(|| fs::rename(&draft, path))
    };
    attempt().map_err(|error| {
        let _ = fs::remove_file(&draft);
        cannot("write", path, &error)
    })
}

/// Removes a file that may already be gone.
pub(crate) fn remove(path: &Path) -> Result<()> {
    match patiently(|| fs::remove_file(path)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(cannot("remove", path, &error)),
        _ => Ok(()),
    }
}

/// Removes the drafts that killed writers left in `folder`.
pub(crate) fn sweep_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry.file_name().to_string_lossy().ends_with(DRAFT_SUFFIX);
        // A draft is locked before its first byte, so an empty one may be a moment old.
        let is_fresh = || entry.metadata().is_ok_and(|meta| meta.len() == 0 && age_in_seconds(&meta) < 2);
        if is_draft && !is_fresh() && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn age_in_seconds(meta: &fs::Metadata) -> u64 {
    meta.modified().ok().and_then(|time| time.elapsed().ok()).map_or(0, |age| age.as_secs())
}
