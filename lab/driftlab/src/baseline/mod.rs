//! One snapshot: comparing with it, and replacing it. Every way of accepting ends here.

mod lock;
mod update;

use std::path::PathBuf;
use std::{env, fs};

use crate::diff::{Diff, Options};
use crate::disk::atomic::{self, Survive};
use crate::disk::{cannot, check_snapshot_size, is_present, read_file};
use crate::error::{Error, Result};
use crate::read::hash;
use crate::record::Record;
pub(crate) use update::{Update, refusal};

/// Hosts refuse files of 100 MB, so a snapshot of half that size gets a warning.
const LARGE_BYTES: usize = 50_000_000;

/// The file that holds an accepted [`Record`].
///
/// ```no_run
/// use driftlab::{Record, Rules, Scale, Snapshot};
///
/// let rules = Rules::new().rule("*", Scale::PLAIN.abs(1e-6));
/// let new = Record::from_value(&[0.0, 0.94, 1.27])?.with_rules(&rules)?;
/// let diff = Snapshot::at("snapshots/jump.json").check(&new)?;
/// assert!(!diff.is_different(), "{diff}");
/// # Ok::<(), driftlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot {
    path: PathBuf,
}

/// A snapshot as it was read. It is replaced only if its file still has these bytes.
pub(crate) struct Stored {
    pub record: Record,
    pub hash: String,
}

/// What accepting did. `Display` lists the files that changed, the series that were re-based, and any warnings.
#[derive(Clone, Debug, Default)]
pub struct Accepted {
    pub(crate) written: Vec<PathBuf>,
    pub(crate) removed: Vec<PathBuf>,
    /// For each snapshot, the series that were no difference and got new values all the same.
    pub(crate) rebased: Vec<(PathBuf, Vec<String>)>,
    /// Whole sentences.
    pub(crate) warnings: Vec<String>,
}

impl Accepted {
    /// Returns whether a file was written or removed. A snapshot that agrees is left as it is.
    pub fn changed_files(&self) -> bool {
        !self.written.is_empty() || !self.removed.is_empty()
    }
}

impl Snapshot {
    /// Names the snapshot at `path`, which need not exist yet.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Compares `new` with the snapshot, by the rules that the snapshot holds. A missing snapshot is a difference.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a record.
    pub fn check(&self, new: &Record) -> Result<Diff> {
        let old = self.read()?;
        Ok(Diff::of_chapter("", old.as_ref().map(|old| &old.record), Some(new), &Options::default()))
    }

    /// Stores `new`, unless the snapshot agrees with it. A series that is within its tolerance keeps its stored values.
    ///
    /// # Errors
    /// In CI, since every change would then pass. Also if `new` holds no number but NaN or `null`, if the old file cannot
    /// be read or was changed meanwhile, or if the new one could not be read again.
    pub fn accept(&self, new: &Record) -> Result<Accepted> {
        refuse_in_ci()?;
        let (old, mut accepted) = (self.read()?, Accepted::default());
        let diff = Diff::of_chapter("", old.as_ref().map(|old| &old.record), Some(new), &Options::default());
        if !diff.is_different() {
            return Ok(accepted);
        }
        if let Some(why) = refusal(new) {
            return Err(Error::new(format!("{} is not written: {why}", self.path.display())));
        }
        let update = Update::new(old.as_ref().map(|old| &old.record), new, &diff);
        self.update(old.as_ref(), update, &mut accepted)?;
        if old.is_some_and(|old| old.record.is_calibrated()) && !new.is_calibrated() {
            accepted.warnings.push(format!("{} has lost its noise bands; calibrate it again", self.path.display()));
        }
        Ok(accepted)
    }

    /// Reads the snapshot, if there is one.
    pub(crate) fn read(&self) -> Result<Option<Stored>> {
        if !is_present(&self.path) {
            return Ok(None);
        }
        let (bytes, shown) = (read_file(&self.path)?, self.path.display());
        let record = Record::from_json(&bytes).map_err(|cause| {
            Error::new(format!("{shown}: {cause}\nTo start again, delete the file and accept again."))
        })?;
        let stored = Stored { record, hash: hash(&bytes) };
        self.check_is_ours(&stored).map(|()| Some(stored))
    }

    pub(crate) fn check_is_ours(&self, stored: &Stored) -> Result<()> {
        if stored.record.meta.is_some() {
            return Ok(());
        }
        Err(Error::new(format!("{} is not a driftlab record, so it is left alone; move it first", self.path.display())))
    }

    /// Stores what `accept` made of `old`, and notes in `accepted` what the user should know.
    pub(crate) fn update(&self, old: Option<&Stored>, update: Update, accepted: &mut Accepted) -> Result<()> {
        self.replace(old, &update.record, accepted)?;
        let warning = |what| format!("{} now expects {what}; check that this is intended", self.path.display());
        accepted.warnings.extend(update.not_numbers().map(warning));
        accepted.warnings.extend(update.warnings.iter().map(|warning| format!("{} {warning}", self.path.display())));
        accepted.rebased.extend((!update.rebased.is_empty()).then(|| (self.path.clone(), update.rebased)));
        Ok(())
    }

    /// Writes `record`, if it can be read again and if the file is still `old`.
    pub(crate) fn replace(&self, old: Option<&Stored>, record: &Record, accepted: &mut Accepted) -> Result<()> {
        old.map_or(Ok(()), |old| self.check_is_ours(old))?;
        let (json, path, shown) = (record.to_json(), &self.path, self.path.display());
        check_snapshot_size(&json, path)?;
        Record::from_json(json.as_bytes())
            .map_err(|cause| Error::new(format!("{shown} is not written, as it could not be read again: {cause}")))?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
        fs::create_dir_all(folder).map_err(|error| cannot("create", folder, &error))?;
        atomic::sweep_drafts(folder);
        self.if_unchanged(old, Some(&json), || atomic::write(path, json.as_bytes(), Survive::PowerCut))?;
        accepted.written.push(path.clone());
        if json.len() > LARGE_BYTES {
            accepted.warnings.push(format!(
                "{shown} has {} MB, and hosts such as GitHub refuse files of 100 MB; record every tenth step, fewer \
                 bodies or `f32` values, or `ignore` some series",
                json.len() / 1_000_000
            ));
        }
        Ok(())
    }

    /// Removes the file, if it is still `old`.
    pub(crate) fn remove(&self, old: &Stored, accepted: &mut Accepted) -> Result<()> {
        self.if_unchanged(Some(old), None, || atomic::remove(&self.path))?;
        accepted.removed.push(self.path.clone());
        Ok(())
    }

    /// Makes `change` if the file is still `old`. It is no conflict if another process has made it `wanted` already.
    fn if_unchanged(
        &self,
        old: Option<&Stored>,
        wanted: Option<&str>,
        change: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let _lock = lock::folder_of(&self.path);
        let now = is_present(&self.path).then(|| read_file(&self.path)).transpose()?.map(|bytes| hash(&bytes));
        if now.as_ref() != old.map(|old| &old.hash) && now != wanted.map(|json| hash(json.as_bytes())) {
            return Err(Error::new(format!(
                "{} was changed while this command ran, so it is left as it is now; run the command again",
                self.path.display()
            )));
        }
        change()
    }
}

/// Refuses to accept in CI, where every change would then pass.
pub(crate) fn refuse_in_ci() -> Result<()> {
    let value = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
    let variable = match (value("CI"), value("TF_BUILD")) {
        (Some(ci), _) if ci != "0" && !ci.eq_ignore_ascii_case("false") => "CI",
        (None, Some(_)) => "TF_BUILD",
        _ => return Ok(()),
    };
    Err(Error::new(format!(
        "accepting is refused because {variable} is set, as every change would pass; accept on your own machine and \
         commit the snapshots, or set CI=false in a job that is meant to update them"
    )))
}
