//! The `--out` folder: locked while in use, cleared of stale results, and shared with files that are not ours.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::atomic::{self, Survive};
use super::{cannot, contains, has_record_mark};
use crate::error::{Error, Result};

pub(crate) const SUMMARY_FILE: &str = "summary.json";
pub(crate) const SCORECARD_FILE: &str = "scorecard.json";

/// The folder's lock, and its list of our files: a line of `VERB NAME` for each, added before the file is written.
const MANIFEST: &str = ".driftlab";
const PLOTS: &str = "plots";

pub(crate) struct OutDir {
    folder: PathBuf,
    verb: &'static str,
    manifest: Mutex<File>,
    /// Files that other verbs wrote here.
    inherited: HashSet<String>,
}

impl OutDir {
    /// Locks `folder`, calling `waiting` first if it is busy, and removes what `verb` last wrote there.
    ///
    /// `planned` names files that will be written. One that is there and is not ours is refused now, not after the work.
    pub(crate) fn open(folder: &Path, verb: &'static str, planned: &[String], waiting: impl FnOnce()) -> Result<Self> {
        let unwritable = |error: io::Error| {
            Error::new(format!(
                "cannot write to {}: {error}; give --out a folder that can be written",
                folder.display()
            ))
        };
        fs::create_dir_all(folder).map_err(unwritable)?;
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let mut manifest = options.open(folder.join(MANIFEST)).map_err(unwritable)?;
        if let Err(TryLockError::WouldBlock) = manifest.try_lock() {
            waiting();
            manifest.lock().map_err(unwritable)?;
        }
        let mut listed = Vec::new();
        manifest.read_to_end(&mut listed).map_err(unwritable)?;
        let listed = String::from_utf8_lossy(&listed);
        let whole_lines = listed.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')?.split_once(' '));
        let (stale, kept): (Vec<_>, Vec<_>) =
            whole_lines.filter(|(_, name)| is_output_name(name)).partition(|(by, _)| *by == verb);

        // The verdict is written last, so it goes first. One file that cannot go does not leave the others standing.
        let stale = stale.iter().rev().map(|(_, name)| folder.join(name)).filter(|path| !path.is_dir());
        stale.map(|path| atomic::remove(&path)).fold(Ok(()), Result::and)?;
        let lines: String = kept.iter().map(|(by, name)| format!("{by} {name}\n")).collect();
        manifest.rewind().and_then(|()| manifest.write_all(lines.as_bytes())).map_err(unwritable)?;
        manifest.set_len(lines.len() as u64).map_err(unwritable)?;
        atomic::sweep_drafts(folder);
        atomic::sweep_drafts(&folder.join(PLOTS));

        let inherited = kept.into_iter().map(|(_, name)| name.to_owned()).collect();
        let out = Self { folder: folder.into(), verb, manifest: Mutex::new(manifest), inherited };
        planned.iter().map(|name| out.make_room(name)).fold(Ok(()), Result::and)?;
        Ok(out)
    }

    /// Writes `name`, which is a file name, or one under `plots/`.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.folder.join(name);
        if name.contains('/') {
            let plots = self.folder.join(PLOTS);
            fs::create_dir_all(&plots).map_err(|error| cannot("create", &plots, &error))?;
        }
        self.make_room(name)?;
        let line = format!("{} {name}\n", self.verb);
        let listed = self.manifest.lock().expect("no writer panics").write_all(line.as_bytes());
        listed.map_err(|error| cannot("write", &self.folder.join(MANIFEST), &error))?;
        atomic::write(&path, contents.as_ref(), Survive::Kill)
    }

    /// Writes all of `files`, in order, or leaves none: half of a verdict could be taken for the whole.
    pub(crate) fn write_together(&self, files: &[(&str, &str)]) -> Result<()> {
        for (done, (name, contents)) in files.iter().enumerate() {
            if let Err(error) = self.write(name, contents) {
                files[..done].iter().for_each(|(name, _)| drop(atomic::remove(&self.folder.join(name))));
                return Err(error);
            }
        }
        Ok(())
    }

    /// Removes the file at `name` if it is ours, as in a folder that was copied without its manifest.
    fn make_room(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        let Ok(found) = fs::symlink_metadata(&path) else { return Ok(()) };
        let is_marked = || fs::read(&path).is_ok_and(|bytes| is_report(&bytes) || has_record_mark(&bytes));
        if found.is_file() && (self.inherited.contains(name) || is_marked()) {
            return atomic::remove(&path);
        }
        Err(Error::new(format!(
            "cannot write {}: something that is not ours is there; move it, or choose another --out",
            path.display()
        )))
    }
}

/// Whether a file starts as one of our reports does.
pub(super) fn is_report(bytes: &[u8]) -> bool {
    const MARKS: [&str; 4] = ["\"generator\": \"driftlab", "content=\"driftlab", "<!-- driftlab", "name=\"driftlab\""];
    let head = &bytes[..bytes.len().min(300)];
    MARKS.iter().any(|mark| contains(head, mark)) || head.starts_with(b"[\n{\"subject\":")
}

/// Whether `name` could be one of our files, and so stays inside the folder.
pub(crate) fn is_output_name(name: &str) -> bool {
    let name = name.strip_prefix("plots/").unwrap_or(name);
    name.split('.').all(crate::chapter::is_plain_name)
}
