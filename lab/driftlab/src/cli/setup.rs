//! Turns the arguments that several subcommands share into chapters, jobs and folders.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::CommandFactory;

use super::args::{Cli, Config, Overrides, Runner, Verb};
use super::console;
use crate::chapter::{Chapter, Setting, Variant};
use crate::disk::resolve;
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
            | Self::Check(_)
            | Self::List(_)
            | Self::Operations(_)
            | Self::History(_)
            | Self::Faults(_)
            | Self::Serve(_)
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

    /// Returns the snapshots folder to use unless --snapshots names one. That is the one beside the config file if it
    /// exists, and otherwise the one in the current folder.
    pub(super) fn default_snapshots(&self) -> Result<PathBuf> {
        let here = PathBuf::from(SNAPSHOTS);
        let beside = self.file.as_ref().map(|file| file.with_file_name(SNAPSHOTS));
        match beside.filter(|beside| is_present(beside) && resolve(beside) != resolve(&here)) {
            Some(beside) if is_present(&here) => Err(Error::new(format!(
                "both {0} and {SNAPSHOTS} exist, and either could belong to this config file; choose one, as in \
                 --snapshots {0}",
                beside.display()
            ))),
            beside => Ok(beside.unwrap_or(here)),
        }
    }

    /// Returns the folder that `accept` or `calibrate` writes to.
    pub(super) fn folder_to_update(&self, given: Option<&Source>) -> Result<PathBuf> {
        match given {
            Some(Source::Disk(folder)) => Ok(folder.clone()),
            Some(commit) => {
                Err(Error::new(format!("cannot store into {commit}, which is a commit; give --snapshots a folder")))
            }
            None => self.default_snapshots(),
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

/// Adds the nearest command to `error`, if `word` names no chapter and looks like a misspelled command.
pub(super) fn with_command_hint(error: Error, catalogue: &Catalogue, word: &str) -> Error {
    let is_near = |name: &&str| strsim::normalized_damerau_levenshtein(word, name) > 0.7;
    match Cli::command().get_subcommands().map(clap::Command::get_name).find(is_near) {
        Some(name) if catalogue.select(&[word.into()]).is_err() => {
            Error::new(format!("`{word}` is neither a chapter nor a command; did you mean `{name}`?"))
        }
        _ => error,
    }
}
