//! Snapshots, which are the accepted records. Every run reads them, and only accepting and calibrating write them.
//!
//! A chapter's snapshot is directly in the folder. This module never reads or changes subfolders, such as `tests/`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::formats::json_stem;
use super::out::MANIFEST;
use super::source::{Depth, Listing};
use super::{Source, cannot, our_record, parse, same_name};
use crate::baseline::{Accepted, Snapshot, Stored, Update};
use crate::diff::{Diff, Options};
use crate::error::{Error, Result};
use crate::read::hash;
use crate::record::Record;

/// The baseline of a run.
#[derive(Default)]
pub(crate) struct Snapshots {
    selected: HashMap<String, Stored>,
    /// Our records of chapters that no longer exist.
    gone: IndexMap<String, Stored>,
    /// The name of every `.json` file in the folder, read or not, by its stem.
    files: HashMap<String, String>,
}

impl Snapshots {
    /// Reads the snapshots whose id passes `is_selected`, and our records whose id passes `is_gone`. Other files are
    /// not read.
    pub(crate) fn read(
        source: &Source,
        is_selected: impl Fn(&str) -> bool,
        is_gone: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let mut listing = list(source)?;
        let mut snapshots = Self::default();
        for name in listing.names() {
            let Some(id) = json_stem(&name) else { continue };
            if is_selected(id) || is_gone(id) {
                let (bytes, label) = (listing.read(&name)?, listing.label(&name));
                let stored = |record| (id.to_owned(), Stored { record, hash: hash(&bytes) });
                if is_selected(id) {
                    snapshots.selected.extend([stored(parse(&name, &bytes, None, &label)?)]);
                } else {
                    snapshots.gone.extend(our_record(&name, &bytes, &label)?.map(stored));
                }
            }
            let is_second = snapshots.files.insert(id.into(), name.clone()).is_some();
            if is_second && (snapshots.selected.contains_key(id) || snapshots.gone.contains_key(id)) {
                return Err(same_name(&listing.label(&name)));
            }
        }
        Ok(snapshots)
    }

    /// Returns the snapshot of a chapter that was selected, if it has one.
    pub(crate) fn of(&self, id: &str) -> Option<&Record> {
        self.selected.get(id).map(|stored| &stored.record)
    }

    /// Returns the snapshots that belong to no chapter, as differences.
    pub(crate) fn gone(&self) -> Diff {
        Diff::join(self.gone.iter().map(|(id, old)| Diff::of_chapter(id, Some(&old.record), None, &Options::default())))
    }

    /// Finds the snapshot that a chapter with none had under another name, and replaces `diff` by the comparison with it.
    pub(crate) fn before_rename(&self, diff: &mut Diff, id: &str, new: &Record) -> Option<&Record> {
        let gone = self.gone.iter().map(|(id, stored)| (id, &stored.record));
        let (_, old, renamed) = Diff::of_renamed(id, new, gone, &Options::default())?;
        *diff = renamed;
        Some(old)
    }

    /// Returns a hash of the snapshots of the chapters `ids` in `source`, and of the ids of the chapters that are gone.
    /// The hash does not depend on how the source is named, or on line endings.
    pub(crate) fn fingerprint(&self, source: &Source, ids: &[String]) -> Result<String> {
        let mut listing = list(source)?;
        let mut parts: Vec<_> = self.gone.keys().cloned().collect();
        for id in ids {
            if let Some(name) = self.files.get(id).filter(|name| listing.has(name)) {
                let mut bytes = listing.read(name)?;
                bytes.retain(|&byte| byte != b'\r');
                parts.push(format!("{id} {}", hash(&bytes)));
            }
        }
        Ok(hash(parts.join("\n").as_bytes()))
    }

    /// Refuses a folder that holds only snapshots of chapters other than `ids`, because pruning would delete them
    /// all.
    pub(crate) fn check_owner(&self, folder: &Path, ids: &[&str]) -> Result<()> {
        match (self.gone.keys().next(), ids.first()) {
            (Some(old), Some(new)) if !ids.iter().any(|&id| self.files.contains_key(id)) => Err(Error::new(format!(
                "{} holds only snapshots of other chapters, such as `{old}`, so nothing is accepted or \
                 pruned. If that chapter was renamed or now has cases, rename its file, as in `{new}.json`. If it is \
                 gone, accept without --prune first",
                folder.display()
            ))),
            _ => Ok(()),
        }
    }

    /// Readies `folder` for accepting. It refuses to replace a file that is not one of our records.
    pub(crate) fn claim(&self, folder: &Path) -> Result<()> {
        // If this folder was copied from an output folder, it has a manifest. Remove that, or a later run that writes
        // here could delete the snapshots.
        let _ = fs::remove_file(folder.join(MANIFEST));
        self.selected.iter().try_for_each(|(id, stored)| Snapshot::at(self.path(folder, id)).check_is_ours(stored))
    }

    /// Stores what `accept` made of the snapshot of `id`.
    pub(crate) fn update(&self, folder: &Path, id: &str, update: Update, accepted: &mut Accepted) -> Result<()> {
        let (path, mut old) = (self.path(folder, id), self.selected.get(id));
        // If file names ignore case, a chapter renamed from `A` to `a` still has the same file. Rename the file too.
        if let Some((name, stored)) = self.gone.iter().find(|(name, _)| name.eq_ignore_ascii_case(id))
            && !self.files.contains_key(id)
            && path.exists()
        {
            fs::rename(self.path(folder, name), &path).map_err(|error| cannot("write", &path, &error))?;
            old = Some(stored);
        }
        Snapshot::at(path).update(old, update, accepted)
    }

    /// Stores `record` as the snapshot of `id` in `folder`, unless the snapshot is already the same.
    pub(crate) fn replace(&self, folder: &Path, id: &str, record: &Record) -> Result<Accepted> {
        let mut accepted = Accepted::default();
        if self.of(id).is_none_or(|old| old.calibration() != record.calibration()) {
            Snapshot::at(self.path(folder, id)).replace(self.selected.get(id), record, &mut accepted)?;
        }
        Ok(accepted)
    }

    /// Removes the snapshots of chapters that no longer exist. Call it after the others are accepted. It removes nothing
    /// if a chapter was refused or one of `ids` still has no snapshot, because that chapter may have been renamed and an
    /// old file may be its baseline.
    pub(crate) fn prune<'a>(
        &self,
        folder: &Path,
        ids: impl Iterator<Item = &'a str>,
        any_refused: bool,
        accepted: &mut Accepted,
    ) -> Result<()> {
        let live: Vec<_> = ids.map(|id| (id, self.path(folder, id))).collect();
        let obstacle = match live.iter().find(|(_, path)| !path.exists()) {
            _ if any_refused => Some("a chapter failed".to_owned()),
            Some((id, _)) => Some(format!("`{id}` has no snapshot yet")),
            None => None,
        };
        let in_use: HashSet<_> = live.iter().filter_map(|(_, path)| path.canonicalize().ok()).collect();
        for (id, stored) in &self.gone {
            let path = self.path(folder, id);
            let is_in_use = !path.is_symlink() && path.canonicalize().is_ok_and(|real| in_use.contains(&real));
            if let Some(why) = obstacle.as_deref().or(is_in_use.then_some("a chapter's snapshot is this same file")) {
                accepted.warnings.push(format!("{} has no chapter, but is kept because {why}", path.display()));
                continue;
            }
            Snapshot::at(&path).remove(stored, accepted)?;
            if stored.record.is_calibrated() {
                accepted
                    .warnings
                    .push(format!("{} had a noise band; if its chapter was renamed, run `calibrate`", path.display()));
            }
        }
        Ok(())
    }

    fn path(&self, folder: &Path, id: &str) -> PathBuf {
        self.files.get(id).map_or_else(|| folder.join(format!("{id}.json")), |name| folder.join(name))
    }
}

fn list(source: &Source) -> Result<Listing<'_>> {
    if let Source::Disk(folder) = source
        && !folder.exists()
    {
        return Err(Error::new(if folder.is_symlink() {
            format!("the snapshots folder {source} is a link to a folder that does not exist; fix or remove the link")
        } else {
            format!("the snapshots folder {source} does not exist; check the path, or create it with `accept`")
        }));
    }
    let listing = source.list(Depth::TopLevel)?;
    if listing.lone_file.is_some() {
        return Err(Error::new(format!("{source} is a file; give --snapshots the folder that holds the records")));
    }
    Ok(listing)
}
