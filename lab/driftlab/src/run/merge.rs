//! Joins the output folders of a sharded run into one run.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::catalogue::Shard;
use super::result::{ChapterRun, Run};
use crate::error::{Error, Result};
use crate::record::Record;
use crate::store::{SUMMARY_FILE, is_output_name, read_file};

/// Merges the runs in `folders`. They must be all the shards of one run, each given once.
pub(crate) fn merge(folders: &[PathBuf]) -> Result<Run> {
    let mut shards: BTreeMap<usize, (&Path, Run)> = BTreeMap::new();
    for folder in folders {
        let run = load(folder)?;
        let both = |other: &Path| format!("{} and {}", other.display(), folder.display());
        if let Some((other, first)) = shards.values().next()
            && let Some(what) = mismatch(first, &run)
        {
            return Err(Error::new(format!(
                "{} come from different runs: they differ in their {what}; run every shard the same way",
                both(other)
            )));
        }
        let shard = run.shard;
        if let Some((other, _)) = shards.insert(shard.index, (folder, run)) {
            return Err(Error::new(format!("{} both hold shard {shard}; give each shard once", both(other))));
        }
    }
    let count = shards.values().next().map_or(1, |(_, run)| run.shard.count);
    if let Some(index) = (1..=count).find(|index| !shards.contains_key(index)) {
        return Err(Error::new(format!(
            "shard {} is missing; give the output folder of every shard",
            Shard { index, count }
        )));
    }
    let mut runs = shards.into_values().map(|(_, run)| run);
    let mut whole = runs.next().expect("shard 1 is there");
    for run in runs {
        whole.elapsed_ms = whole.elapsed_ms.max(run.elapsed_ms);
        whole.finished_unix_s = whole.finished_unix_s.max(run.finished_unix_s);
        if !whole.gone.is_different() {
            whole.gone = run.gone;
        }
        whole.chapters.extend(run.chapters);
    }
    let places: HashMap<_, _> = whole.selected.iter().zip(0..).collect();
    whole.chapters.sort_by_key(|chapter| places[&chapter.id]);
    (whole.shard, whole.baseline) = (Shard::WHOLE, None);
    Ok(whole)
}

fn mismatch(a: &Run, b: &Run) -> Option<&'static str> {
    // Prefer the hashes to the names. One name can refer to two baselines, as when a branch has moved, and two names
    // can refer to the same baseline.
    let same_baseline = match (&a.baseline, &b.baseline) {
        (Some(a), Some(b)) => a == b,
        _ => a.comparison == b.comparison,
    };
    let differences = [
        ("number of shards", a.shard.count != b.shard.count),
        ("chapter lists", a.selected != b.selected),
        ("--set or --subject", a.overrides != b.overrides),
        ("snapshots", !same_baseline),
        ("commit", a.revision.is_some() && b.revision.is_some() && a.revision != b.revision),
    ];
    differences.into_iter().find_map(|(what, differs)| differs.then_some(what))
}

fn load(folder: &Path) -> Result<Run> {
    let mut run = Run::read_summary(folder)?;
    for chapter in &mut run.chapters {
        chapter.record = chapter.read_record(folder)?;
        for figure in &mut chapter.figures {
            figure.svg = String::from_utf8_lossy(&read_file(&inside(folder, &figure.file)?)?).into_owned();
        }
    }
    Ok(run)
}

impl Run {
    /// Reads the run that finished in `folder`, without its records and plots.
    pub(crate) fn read_summary(folder: &Path) -> Result<Self> {
        let file = folder.join(SUMMARY_FILE);
        if !file.exists() {
            let folder = folder.display();
            return Err(Error::new(format!("{folder} has no {SUMMARY_FILE}, so no run finished there; run it again")));
        }
        let run: Self = serde_json::from_slice(&read_file(&file)?).map_err(|error| broken(folder, &error))?;
        if !run.shard.is_sound() || !run.shard.of(&run.selected).eq(run.chapters.iter().map(|chapter| &chapter.id)) {
            return Err(broken(folder, &"its chapters are not those of its shard"));
        }
        Ok(run)
    }
}

impl ChapterRun {
    /// Reads this chapter's record from `folder`, and checks that it agrees with the summary.
    pub(crate) fn read_record(&self, folder: &Path) -> Result<Record> {
        let record = Record::from_file(inside(folder, &self.record_file())?)?;
        if !self.agrees_with(&record) {
            return Err(broken(folder, &format!("it disagrees with {}", self.record_file())));
        }
        Ok(record)
    }
}

fn inside(folder: &Path, name: &str) -> Result<PathBuf> {
    if is_output_name(name) { Ok(folder.join(name)) } else { Err(broken(folder, &format!("it names {name:?}"))) }
}

fn broken(folder: &Path, why: &dyn std::fmt::Display) -> Error {
    Error::new(format!("{} is broken: {why}; run it again", folder.join(SUMMARY_FILE).display()))
}
