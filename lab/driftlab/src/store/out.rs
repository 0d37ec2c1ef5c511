//! The `--out` folder: locked while in use, cleared of stale results, and shared with files that are not ours.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use indexmap::{IndexMap, IndexSet};

use super::atomic::{self, Survive};
use super::cannot;
use super::formats::has_meta_key;
use super::reports::{has_report_name, is_report};
use crate::disk::patiently;
use crate::error::{Error, Result};
use crate::read::hash;

/// The file that serves as the folder's lock and lists our files. Before each file is written, it gets the line
/// `WRITER NAME HASH`.
pub(super) const MANIFEST: &str = ".driftlab";
const PLOTS: &str = "plots";

/// A command that writes to the folder. Each replaces its own earlier files, and keeps those of the others.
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
    /// The files that earlier commands left here, by name, in the order of writing.
    listed: IndexMap<String, Listed>,
}

struct Listed {
    writer: String,
    /// The hash of the contents.
    hash: String,
}

impl OutDir {
    /// Locks `folder`, calling `waiting` first if it is busy, and removes what `writer` last wrote there.
    ///
    /// `planned` names the files that will be written. If one exists and is not ours, this fails before it removes any
    /// record. To keep the old records on other errors too, call this only after all other checks.
    pub(crate) fn open(folder: &Path, writer: Writer, planned: &[String], waiting: impl FnOnce()) -> Result<Self> {
        let mut out = Self::lock(folder, writer, waiting)?;
        planned.iter().try_for_each(|name| out.check_room(name))?;
        // The check above has shown that every planned file that exists is ours.
        let planned: IndexSet<_> = planned.iter().cloned().collect();
        out.remove_own(|name| Ok(planned.contains(name) || out.is_ours(name)?))?;
        out.listed.retain(|_, listed| listed.writer != writer.name());
        let lines: String = out.listed.iter().map(|(name, listed)| listed.line(name)).collect();
        let manifest = out.manifest.get_mut().expect("no writer panics");
        let rewritten = manifest.rewind().and_then(|()| manifest.write_all(lines.as_bytes()));
        rewritten.and_then(|()| manifest.set_len(lines.len() as u64)).map_err(|error| unwritable(folder, &error))?;
        atomic::sweep_drafts(folder);
        atomic::sweep_drafts(&folder.join(PLOTS));
        planned.iter().try_for_each(|name| out.make_room(name))?;
        Ok(out)
    }

    /// Removes the files in `folder` that hold the last verdict of `writer`. Records and plots are kept.
    pub(crate) fn remove_verdict(folder: &Path, writer: Writer, waiting: impl FnOnce()) {
        if folder.join(MANIFEST).exists() {
            let is_verdict = |name: &str| !name.ends_with(".svg") && (has_report_name(name) || name.ends_with(".csv"));
            let _ = Self::lock(folder, writer, waiting)
                .and_then(|out| out.remove_own(|name| Ok(is_verdict(name) && out.is_ours(name)?)));
        }
    }

    /// Writes the file `name`, which is directly in the folder or under `plots/`.
    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        let path = self.folder.join(name);
        if name.contains('/') {
            let plots = self.folder.join(PLOTS);
            fs::create_dir_all(&plots).map_err(|error| cannot("create", &plots, &error))?;
        }
        self.make_room(name)?;
        let line = Listed { writer: self.writer.name().into(), hash: hash(contents.as_ref()) }.line(name);
        let listed = self.manifest.lock().expect("no writer panics").write_all(line.as_bytes());
        listed.map_err(|error| cannot("write", &self.folder.join(MANIFEST), &error))?;
        atomic::write(&path, contents.as_ref(), Survive::Kill)
    }

    /// Writes all of `files` in order. If one fails, it removes the earlier ones, because a partial verdict could be
    /// mistaken for a complete one.
    pub(crate) fn write_together(&self, files: &[(&str, &str)]) -> Result<()> {
        for (done, (name, contents)) in files.iter().enumerate() {
            if let Err(error) = self.write(name, contents) {
                files[..done].iter().for_each(|(name, _)| drop(atomic::remove(&self.folder.join(name))));
                return Err(error);
            }
        }
        Ok(())
    }

    fn lock(folder: &Path, writer: Writer, waiting: impl FnOnce()) -> Result<Self> {
        let lock = || -> io::Result<Self> {
            fs::create_dir_all(folder)?;
            let mut options = File::options();
            options.read(true).write(true).create(true).truncate(false);
            let mut manifest = patiently(|| options.open(folder.join(MANIFEST)))?;
            if let Err(TryLockError::WouldBlock) = manifest.try_lock() {
                waiting();
                manifest.lock()?;
            }
            let mut lines = Vec::new();
            manifest.read_to_end(&mut lines)?;
            let listed = String::from_utf8_lossy(&lines).split_inclusive('\n').filter_map(Listed::of_line).collect();
            Ok(Self { folder: folder.into(), writer, manifest: Mutex::new(manifest), listed })
        };
        lock().map_err(|error| unwritable(folder, &error))
    }

    /// Removes this writer's unwanted files, newest first. The verdict is written last, so it is removed first. If one
    /// file cannot be removed, the others still are.
    fn remove_own(&self, is_unwanted: impl Fn(&str) -> Result<bool>) -> Result<()> {
        let own = self.listed.iter().rev().filter(|(_, listed)| listed.writer == self.writer.name());
        let remove = |name| if is_unwanted(name)? { atomic::remove(&self.folder.join(name)) } else { Ok(()) };
        own.map(|(name, _)| remove(name)).fold(Ok(()), Result::and)
    }

    fn make_room(&self, name: &str) -> Result<()> {
        self.check_room(name)?;
        if self.listed.contains_key(name) { atomic::remove(&self.folder.join(name)) } else { Ok(()) }
    }

    fn check_room(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        if path.symlink_metadata().is_err() || self.is_ours(name)? {
            return Ok(());
        }
        let path = path.display();
        Err(Error::new(format!(
            "cannot write {path}: it exists, and the lab did not write it; move it, or choose another --out"
        )))
    }

    /// Returns whether we wrote the file `name`. A file that the manifest does not list is never ours, because it may
    /// be someone's snapshot. A listed file is ours unless something else has replaced it. A record, report or plot is
    /// still ours after an edit.
    fn is_ours(&self, name: &str) -> Result<bool> {
        let path = self.folder.join(name);
        let Some(listed) = self.listed.get(name) else { return Ok(false) };
        if !path.symlink_metadata().is_ok_and(|meta| meta.is_file()) {
            return Ok(false);
        }
        let bytes = patiently(|| fs::read(&path)).map_err(|error| cannot("read", &path, &error))?;
        // A power cut can leave a file empty.
        Ok(if bytes.is_empty() || listed.hash == hash(&bytes) {
            true
        } else if has_report_name(name) {
            is_report(name, &bytes)
        } else {
            name.ends_with(".json") && has_meta_key(&bytes)
        })
    }
}

impl Listed {
    /// Parses a line of the manifest. A line without a line ending is ignored, because its writer was killed.
    fn of_line(line: &str) -> Option<(String, Self)> {
        let mut words = line.strip_suffix('\n')?.split(' ').map(str::to_owned);
        let (writer, name, hash) = (words.next()?, words.next()?, words.next()?);
        is_output_name(&name).then_some((name, Self { writer, hash }))
    }

    fn line(&self, name: &str) -> String {
        format!("{} {name} {}\n", self.writer, self.hash)
    }
}

fn unwritable(folder: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write to {}: {error}; give --out a folder that can be written", folder.display()))
}

/// Returns whether `name` could be one of our files. Such a name cannot point outside the folder.
pub(crate) fn is_output_name(name: &str) -> bool {
    let name = name.strip_prefix("plots/").unwrap_or(name);
    name.split('.').all(crate::chapter::is_plain_name)
}
