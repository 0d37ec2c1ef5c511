//! Reads and writes one file, with errors that name it.

pub(crate) mod atomic;
mod busy;
mod features;
mod name;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::error::{Error, Result};
use crate::read::MAX_FILE_BYTES;
pub(crate) use busy::patiently;
pub(crate) use features::feature_flags;
pub(crate) use name::{is_windows_device, safe_name};

/// Returns whether anything is at `path`. A link that leads nowhere counts, so that it is reported and not taken for
/// absent.
pub(crate) fn is_present(path: &Path) -> bool {
    // A `/` at the end would make the system follow the link.
    let path: PathBuf = path.components().collect();
    !path.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// Returns the absolute path with links resolved. It also works for a folder that does not exist yet.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    absolute.components().fold(PathBuf::new(), |mut resolved, component| {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            other => resolved.push(other),
        }
        if matches!(component, Component::Normal(_)) { resolved.canonicalize().unwrap_or(resolved) } else { resolved }
    })
}

/// Returns the folder in cargo's `target` where the failing tests of `package` leave their records and reports.
pub(crate) fn review_folder(package: &str) -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let is_target = |folder: &&Path| [".rustc_info.json", "CACHEDIR.TAG"].iter().any(|mark| folder.join(mark).exists());
    // A relative path starts from where cargo was called, which a test cannot know.
    let named = std::env::var_os("CARGO_TARGET_DIR").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let target = named.as_deref().or_else(|| program.ancestors().find(is_target));
    target.unwrap_or("target".as_ref()).join("driftlab").join(package)
}

/// Returns a whole file, unless it is past the size limit.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |error| cannot("read", path, &error);
    let file = patiently(|| File::open(path)).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    check_size(size, &path.display())?;
    // A pipe has no size until it ends.
    let mut bytes = Vec::new();
    crate::memory::reserve(&mut bytes, size as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_size(bytes.len() as u64, &path.display())?;
    Ok(bytes)
}

pub(crate) fn check_size(size: u64, name: &dyn std::fmt::Display) -> Result<()> {
    if size <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Error::new(format!("{name}: it is past the limit of {} MiB for a file; split it", MAX_FILE_BYTES >> 20)))
}

/// Refuses to store a snapshot that would be too large to read again.
pub(crate) fn check_snapshot_size(json: &str, path: &Path) -> Result<()> {
    if json.len() as u64 <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(Error::new(format!(
        "{} is not written, as it would be past the limit of {} MiB for a file; record fewer values, or `ignore` some",
        path.display(),
        MAX_FILE_BYTES >> 20
    )))
}

pub(crate) fn cannot(verb: &str, path: &Path, error: &io::Error) -> Error {
    if busy::is_held(path, error) {
        return Error::new(format!(
            "cannot {verb} {}: another program, such as an editor or a virus scanner, holds it open; close it there, \
             and try again",
            path.display()
        ));
    }
    let remedy = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => "free some space",
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "change its permissions, or use another path"
        }
        _ => "check the path",
    };
    Error::new(format!("cannot {verb} {}: {error}; {remedy}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_snapshot_that_could_not_be_read_again_is_refused() {
        let json = "\0".repeat(MAX_FILE_BYTES as usize + 1);
        assert!(check_snapshot_size(&json[1..], "big.json".as_ref()).is_ok());
        let refusal = check_snapshot_size(&json, "big.json".as_ref()).unwrap_err().to_string();
        assert!(refusal.starts_with("big.json is not written"), "{refusal}");
    }
}
