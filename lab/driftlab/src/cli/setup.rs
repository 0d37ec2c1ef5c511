//! Turns the arguments that several verbs share into what they stand for.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use super::args::{Config, Overrides, Runner};
use super::console;
use crate::chapter::{Chapter, Setting, Variant};
use crate::error::{Error, Result};
use crate::run::{Catalogue, Detail, Job, Pool, read_config};
use crate::store::{OutDir, SNAPSHOTS, Source};

const CONFIG_FILE: &str = "lab.toml";

impl Config {
    pub(super) fn add_to(&self, catalogue: &mut Catalogue, timeout: Option<Duration>) -> Result<()> {
        let default = Some(Path::new(CONFIG_FILE)).filter(|file| file.symlink_metadata().is_ok());
        self.file.as_deref().or(default).map_or(Ok(()), |file| read_config(file, timeout, catalogue))
    }
}

impl Runner {
    /// Adds the chapters of the config file, and makes the pool to run them in.
    pub(super) fn prepare(&self, catalogue: &mut Catalogue) -> Result<Pool> {
        self.config.add_to(catalogue, self.timeout)?;
        if catalogue.chapters.is_empty() {
            console::note(&format!(
                "there are no chapters; declare some in {CONFIG_FILE}, or name such a file with --config"
            ));
        }
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        Ok(Pool { jobs, isolation: self.isolate, timeout: self.timeout })
    }
}

impl Overrides {
    /// Each of `chapters` with the subject asked for. Unless they were `named`, those without it are left out.
    pub(super) fn variants<'a>(&self, chapters: &[&'a Chapter], named: bool) -> Result<Vec<(&'a Chapter, Variant)>> {
        let Some(subject) = &self.subject else {
            return Ok(chapters.iter().map(|&chapter| (chapter, Variant::Default)).collect());
        };
        let unknown = |chapters: &[&Chapter]| {
            Error::unknown(
                "subject",
                subject,
                chapters.iter().flat_map(|chapter| &chapter.subjects).map(|other| other.name.as_str()),
            )
        };
        if let Some(without) = chapters.iter().find(|chapter| named && chapter.find_subject(subject).is_none()) {
            return Err(Error::new(format!("{}: {}", without.id, unknown(&[without]))));
        }
        let found: Vec<_> =
            chapters.iter().filter_map(|&chapter| Some((chapter, chapter.find_subject(subject)?))).collect();
        if found.is_empty() { Err(unknown(chapters)) } else { Ok(found) }
    }

    /// Checks every setting against every chapter that has it, before anything runs.
    pub(super) fn jobs<'a>(&self, chapters: &[&'a Chapter], named: bool) -> Result<Vec<Job<'a>>> {
        let variants = self.variants(chapters, named)?;
        Setting::check_names(&self.settings, variants.iter().flat_map(|(chapter, _)| &chapter.params))?;
        let job = |(chapter, variant): (&'a Chapter, _)| {
            Ok(Job { chapter, variant, params: chapter.resolve(&self.settings)?, detail: Detail::Full })
        };
        variants.into_iter().map(job).collect()
    }

    pub(super) fn as_arguments(&self) -> Vec<String> {
        let settings = self.settings.iter().map(|Setting { name, text }| format!("--set {name}={text}"));
        settings.chain(self.subject.iter().map(|subject| format!("--subject {subject}"))).collect()
    }
}

/// Opens `--out` for `verb`, unless it is, or is inside, the default snapshots folder or the one given.
pub(super) fn open_out(
    folder: &Path,
    snapshots: Option<&Source>,
    verb: &'static str,
    planned: &[String],
) -> Result<OutDir> {
    let given = if let Some(Source::Disk(given)) = snapshots { Some(given.as_path()) } else { None };
    // With snapshots in the current folder, every relative --out is inside it and harms nothing.
    let is_within = |kept: &Path| {
        resolve(folder) == resolve(kept)
            || resolve(kept) != resolve(Path::new(".")) && resolve(folder).starts_with(resolve(kept))
    };
    if [Path::new(SNAPSHOTS)].into_iter().chain(given).any(is_within) {
        let folder = folder.display();
        return Err(Error::new(format!(
            "--out {folder} is in the snapshots folder, where only `accept` writes; choose another"
        )));
    }
    OutDir::open(folder, verb, planned, || {
        console::note(&format!("waiting for another run to finish with {}", folder.display()))
    })
}

/// The real path, also of a folder that does not exist yet.
pub(super) fn resolve(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    absolute.components().fold(PathBuf::new(), |mut resolved, component| {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            other => resolved.push(other),
        }
        if matches!(component, Component::Normal(_)) { resolved.canonicalize().unwrap_or(resolved) } else { resolved }
    })
}
