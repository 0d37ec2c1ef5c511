//! Turns the arguments that several subcommands share into chapters, jobs and folders.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use super::args::{Config, Overrides, Runner, Verb};
use super::console;
use crate::chapter::{Chapter, Setting, Variant};
use crate::error::{Error, Result};
use crate::run::{Catalogue, Detail, Isolation, Job, Pool, read_config};
use crate::store::{OutDir, SNAPSHOTS, Source, Writer, is_present};

const CONFIG_FILE: &str = "lab.toml";

impl Verb {
    /// Returns the output folder whose earlier results this command replaces, and which command wrote them.
    pub(super) fn out(&self) -> Option<(PathBuf, Writer)> {
        let (folder, writer) = match self {
            Self::Run(args) => (&args.out.folder, Writer::Run),
            Self::Accept(args) => (&args.out.folder, Writer::Run),
            // A shard's folder is input, so it must be kept if the merge fails.
            Self::Report(args) if args.folders.iter().any(|shard| resolve(shard) == resolve(&args.out.folder)) => {
                return None;
            }
            Self::Report(args) => (&args.out.folder, Writer::Run),
            Self::Diff(args) => (args.out.as_ref()?, Writer::Diff),
            Self::Sweep(args) => (&args.out.folder, Writer::Sweep),
            Self::Scorecard(args) => (&args.out.folder, Writer::Scorecard),
            Self::Calibrate(_)
            | Self::List(_)
            | Self::Operations(_)
            | Self::History(_)
            | Self::Faults(_)
            | Self::Unused(_)
            | Self::Completions { .. } => {
                return None;
            }
        };
        Some((folder.clone(), writer))
    }
}

impl Config {
    pub(super) fn add_to(&self, catalogue: &mut Catalogue, timeout: Option<Duration>) -> Result<()> {
        let default = Some(Path::new(CONFIG_FILE)).filter(|file| is_present(file));
        self.file.as_deref().or(default).map_or(Ok(()), |file| read_config(file, timeout, catalogue))
    }

    /// Warns about a snapshots folder next to the config file that is not used. This mistake is easy to make, because
    /// the default snapshots folder is in the current folder.
    pub(super) fn note_unused_snapshots(&self) {
        if let Some(beside) = self.file.as_ref().map(|file| file.with_file_name(SNAPSHOTS))
            && is_present(&beside)
            && resolve(&beside) != resolve(SNAPSHOTS.as_ref())
        {
            let beside = beside.display();
            console::note(&format!(
                "warning: {beside} is beside the config file and is not used; to use it, give --snapshots {beside}"
            ));
        }
    }
}

impl Runner {
    /// Adds the chapters of the config file, and makes the pool to run them in.
    pub(super) fn prepare(&self, catalogue: &mut Catalogue) -> Result<Pool> {
        self.config.add_to(catalogue, self.timeout)?;
        if self.isolate != Isolation::None {
            catalogue.limit_validation(self.timeout);
        }
        if catalogue.chapters.is_empty() {
            console::note(&format!(
                "there are no chapters; declare some in {CONFIG_FILE}, or name such a file with --config"
            ));
        }
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        Ok(Pool::new(jobs, self.isolate, self.timeout))
    }
}

impl Overrides {
    /// Pairs each of `chapters` with the requested subject. A chapter that lacks the subject is an error if it was
    /// `named`, and is left out otherwise.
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

    /// Builds the jobs. This checks every setting against every chapter that has that parameter, before anything runs.
    pub(super) fn jobs<'a>(&self, chapters: &[&'a Chapter], named: bool) -> Result<Vec<Job<'a>>> {
        let variants = self.variants(chapters, named)?;
        Setting::check_names(&self.settings, variants.iter().flat_map(|(chapter, _)| &chapter.params))?;
        let job = |(chapter, variant): (&'a Chapter, _)| {
            Ok(Job { chapter, variant, params: chapter.resolve(&self.settings)?, detail: Detail::Full })
        };
        variants.into_iter().map(job).collect()
    }

    /// Returns whether these overrides change `chapter`, so that it cannot be compared with its snapshot.
    pub(super) fn change(&self, chapter: &Chapter) -> bool {
        let is_set = |name: &String| self.settings.iter().any(|setting| setting.name == *name);
        self.subject.is_some() || chapter.params.iter().any(|param| is_set(&param.name))
    }

    pub(super) fn as_arguments(&self) -> Vec<String> {
        let settings = self.settings.iter().map(|Setting { name, text }| format!("--set {name}={text}"));
        settings.chain(self.subject.iter().map(|subject| format!("--subject {subject}"))).collect()
    }
}

/// Opens the `--out` folder for `writer`. It refuses the default snapshots folder, the given one, and any folder inside
/// them.
pub(super) fn open_out(
    folder: &Path,
    snapshots: Option<&Source>,
    writer: Writer,
    planned: &[String],
) -> Result<OutDir> {
    let given = if let Some(Source::Disk(given)) = snapshots { Some(given.as_path()) } else { None };
    // If the snapshots are in the current folder, allow its subfolders. Every relative --out is one, and does no harm.
    let is_within = |kept: &Path| {
        resolve(folder) == resolve(kept)
            || resolve(kept) != resolve(Path::new(".")) && resolve(folder).starts_with(resolve(kept))
    };
    if [Path::new(SNAPSHOTS)].into_iter().chain(given).any(is_within) {
        let folder = folder.display();
        return Err(Error::new(format!(
            "--out {folder} is in the snapshots folder, which holds only accepted records; choose another"
        )));
    }
    OutDir::open(folder, writer, planned, || note_waiting(folder))
}

pub(super) fn remove_verdict(folder: &Path, writer: Writer) {
    OutDir::remove_verdict(folder, writer, || note_waiting(folder));
}

fn note_waiting(folder: &Path) {
    console::note(&format!("waiting for another run to finish with {}", folder.display()));
}

/// Returns the absolute path with links resolved. It also works for a folder that does not exist yet.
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
