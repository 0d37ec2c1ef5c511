//! The accepted records: read by every run, written only by `accept`.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic::{self, Survive};
use super::source::Shape;
use super::{Source, cannot, contains, parse};
use crate::diff::{self, Records};
use crate::error::{Error, Result};
use crate::record::{Record, Status};

/// The baseline of a run.
#[derive(Default)]
pub(crate) struct Snapshots {
    pub records: Records,
    /// Our records of chapters that no longer exist.
    pub gone: Records,
}

/// The files that an `accept` changed.
#[derive(Default)]
pub(crate) struct Accepted {
    pub written: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
}

impl Snapshots {
    /// Reads the snapshots whose id `is_selected`, and our records whose id `is_gone`. Other files are left unread.
    pub(crate) fn read(
        source: &Source,
        is_selected: impl Fn(&str) -> bool,
        is_gone: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        if matches!(source, Source::Disk(folder) if !folder.exists()) {
            return Err(Error::new(format!(
                "the snapshots folder {source} does not exist; check the path, or create it with `accept`"
            )));
        }
        let mut snapshots = Self::default();
        let shape = source.visit(
            |id| is_selected(id) || is_gone(id),
            |entry| {
                if is_selected(&entry.id) {
                    snapshots.records.insert(entry.id, parse(&entry.bytes, &entry.label)?);
                } else if contains(&entry.bytes, "\"_lab\"") {
                    // It is one of our records, or was before it broke.
                    let record = parse(&entry.bytes, &entry.label)?;
                    snapshots.gone.extend(record.meta.is_some().then_some((entry.id, record)));
                }
                Ok(())
            },
        )?;
        if shape == Shape::File {
            return Err(Error::new(format!("{source} is a file; give --snapshots the folder that holds the records")));
        }
        Ok(snapshots)
    }

    /// Stores those of `records` that pass and have changed in `folder`, and removes the snapshots that are gone.
    pub(crate) fn accept<'a>(
        &self,
        folder: &Path,
        records: impl Iterator<Item = (&'a str, &'a Record)>,
    ) -> Result<Accepted> {
        let path = |id: &str| folder.join(format!("{id}.json"));
        let mut updates = Vec::new();
        for (id, new) in records.filter(|(_, record)| record.status() == Status::Pass) {
            let update = match self.records.get(id) {
                Some(Record { meta: None, .. }) => {
                    let file = path(id);
                    return Err(Error::new(format!(
                        "{} is not one of our records, so accept will not replace it; move it first",
                        file.display()
                    )));
                }
                Some(old) => diff::accepted(old, new).as_ref().map(Record::to_json),
                None => Some(new.to_json()),
            };
            updates.extend(update.map(|json| (path(id), json)));
        }
        if !updates.is_empty() {
            fs::create_dir_all(folder).map_err(|error| cannot("create", folder, &error))?;
        }
        atomic::sweep_drafts(folder);
        // Removals go first: where case does not count in file names, a renamed chapter's old file is also its new one.
        let removed: Vec<_> = self.gone.keys().map(|id| path(id)).collect();
        removed.iter().try_for_each(|path| atomic::remove(path))?;
        updates.iter().try_for_each(|(path, json)| atomic::write(path, json.as_bytes(), Survive::PowerCut))?;
        Ok(Accepted { written: updates.into_iter().map(|(path, _)| path).collect(), removed })
    }
}
