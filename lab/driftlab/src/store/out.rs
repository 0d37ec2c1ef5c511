//! The `--out` folder: locked while in use, cleared of stale results, and shared with files that are not ours.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::atomic::{self, Survive};
use super::{cannot, contains};
use crate::error::{Error, Result};

pub(crate) const SUMMARY_FILE: &str = "summary.json";
pub(crate) const SCORECARD_FILE: &str = "scorecard.json";

/// The folder's lock, and its list of our files: a line of `WRITER NAME` for each, added before the file is written.
const MANIFEST: &str = ".driftlab";
const PLOTS: &str = "plots";

/// Each replaces its own earlier files in a folder, and leaves those of the others.
#[derive(Clone, Copy)]
pub(crate) enum Writer {
    Run,
    Diff,
    Sweep,
    Scorecard,
}

impl Writer {
    fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Diff => "diff",
            Self::Sweep => "sweep",
            Self::Scorecard => "scorecard",
        }
    }
}

pub(crate) struct OutDir {
    folder: PathBuf,
    writer: Writer,
    manifest: Mutex<File>,
    /// Files that other writers left here.
    inherited: HashSet<String>,
}

impl OutDir {
    /// Locks `folder`, calling `waiting` first if it is busy, and removes what `writer` last wrote there.
    ///
    /// `planned` names files that will be written. One that is there and is not ours is refused now, not after the work.
    pub(crate) fn open(folder: &Path, writer: Writer, planned: &[String], waiting: impl FnOnce()) -> Result<Self> {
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
            whole_lines.filter(|(_, name)| is_output_name(name)).partition(|(by, _)| *by == writer.name());

        // The verdict is written last, so it goes first. One file that cannot go does not leave the others standing.
        stale.iter().rev().map(|(_, name)| remove_listed(folder, name)).fold(Ok(()), Result::and)?;
        let lines: String = kept.iter().map(|(by, name)| format!("{by} {name}\n")).collect();
        manifest.rewind().and_then(|()| manifest.write_all(lines.as_bytes())).map_err(unwritable)?;
        manifest.set_len(lines.len() as u64).map_err(unwritable)?;
        atomic::sweep_drafts(folder);
        atomic::sweep_drafts(&folder.join(PLOTS));

        let inherited = kept.into_iter().map(|(_, name)| name.to_owned()).collect();
        let out = Self { folder: folder.into(), writer, manifest: Mutex::new(manifest), inherited };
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
        let line = format!("{} {name}\n", self.writer.name());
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

    /// Removes what `writer` last wrote to `folder`, if it ever wrote there.
    pub(crate) fn clear(folder: &Path, writer: Writer, waiting: impl FnOnce()) {
        if folder.join(MANIFEST).exists() {
            let _ = Self::open(folder, writer, &[], waiting);
        }
    }

    /// A file that the manifest does not list is not ours, whatever it holds: it may be someone's snapshot.
    fn make_room(&self, name: &str) -> Result<()> {
        if self.inherited.contains(name) {
            remove_listed(&self.folder, name)?;
        }
        let path = self.folder.join(name);
        if fs::symlink_metadata(&path).is_err() {
            return Ok(());
        }
        let path = path.display();
        Err(Error::new(format!("cannot write {path}: it is there and is not ours; move it, or choose another --out")))
    }
}

/// Removes a file that we wrote, unless something else has taken its place: other tools use our reports' names too.
fn remove_listed(folder: &Path, name: &str) -> Result<()> {
    let path = folder.join(name);
    let has_common_name = name == SUMMARY_FILE || [".md", ".xml", ".html"].iter().any(|end| name.ends_with(end));
    let replaced = has_common_name && fs::read(&path).is_ok_and(|bytes| !bytes.is_empty() && !is_report(&bytes));
    if replaced || path.is_dir() { Ok(()) } else { atomic::remove(&path) }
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
