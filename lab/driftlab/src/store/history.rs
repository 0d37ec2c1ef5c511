//! Follows a metric through the commits that changed its snapshot.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::formats::{is_lfs_pointer, to_record};
use super::git::{DEEPEN, Git, Object, needs_git_dir};
use crate::diff::{Change, movement, only_metric};
use crate::error::{Error, Result};
use crate::record::{Record, Value};

pub(crate) struct History {
    /// Oldest first.
    pub commits: Vec<Commit>,
    /// Why older commits may be missing.
    pub notes: Vec<String>,
}

pub(crate) struct Commit {
    pub id: String,
    pub date: String,
    pub subject: String,
    /// The metric, or a short reason why there is none.
    pub value: Result<Value, &'static str>,
    /// How the metric changed since the first parent. After a branch or a merge, that parent may not be the commit
    /// listed before this one.
    pub step: Step,
}

pub(crate) enum Step {
    /// One of the two commits has no such metric.
    Unknown,
    Same,
    Moved(Box<Change>),
}

/// The metric with its axis, or a short reason why there is none.
type Reading = Result<Record, &'static str>;

struct Reader<'a> {
    git: Git,
    file: String,
    metric: &'a str,
    /// The keys of all metrics seen.
    keys: IndexSet<String>,
}

/// Returns the history of `metric`, or `None` if no commit has the chapter's snapshot.
pub(crate) fn history(snapshots: &Path, chapter: &str, metric: &str) -> Result<Option<History>> {
    let (folder, file) = locate(snapshots, chapter);
    let mut reader = Reader { git: Git::open(&folder)?, file, metric, keys: IndexSet::new() };
    let head = reader.git.commit("HEAD")?;
    let options = "log --no-show-signature --no-follow --encoding=UTF-8 --full-history --topo-order --reverse";
    let format = "--format=%H%x09%P%x09%h%x09%cs%x09%s";
    let arguments: Vec<_> = options.split(' ').chain([format, &head, "--", &reader.file]).collect();
    let log = reader.git.run(&arguments)?;
    let (mut commits, mut notes) = (Vec::<Commit>::new(), Vec::new());
    let mut last = None;
    for line in log.lines() {
        let [full, parents, id, date, subject] = line.splitn(5, '\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let value = reader.at(full)?;
        let parents = parents.split_whitespace().map(|parent| reader.at(parent)).collect::<Result<Vec<_>>>()?;
        // Leave out a merge that only keeps a parent's value, if that value is also the last one listed.
        let is_passed_on = parents.iter().any(|parent| same(parent, &value, metric));
        if parents.len() > 1 && is_passed_on && last.as_ref().is_none_or(|last| same(last, &value, metric)) {
            continue;
        }
        if let [Err("removed")] = parents[..]
            && let Some(earlier) = reader.renamed_from(full)
        {
            notes.push(format!(
                "commit {id} renamed the snapshot from {earlier}; its earlier history is under that name"
            ));
        }
        let step = match (parents.first(), &value) {
            (Some(Ok(before)), Ok(now)) => movement(before, now, metric).map(Box::new).map_or(Step::Same, Step::Moved),
            _ => Step::Unknown,
        };
        let shown = value.as_ref().map(|record| record.metrics[metric].clone()).map_err(|why| *why);
        commits.push(Commit { id: id.into(), date: date.into(), subject: subject.into(), value: shown, step });
        last = Some(value);
    }
    if commits.is_empty() {
        return Ok(None);
    }
    if !reader.keys.contains(metric) {
        return Err(Error::unknown("metric", metric, reader.keys.iter().map(String::as_str)));
    }
    if reader.git.shallow {
        notes.push(format!("this is a shallow clone, so older commits are missing; {DEEPEN}"));
    }
    Ok(Some(History { commits, notes }))
}

/// Returns a folder to run git in, and the snapshot's path from there. It resolves symbolic links, because `git log`
/// does not follow them.
fn locate(snapshots: &Path, chapter: &str) -> (PathBuf, String) {
    let name = format!("{chapter}.json");
    let path = snapshots.join(&name);
    let real = path.canonicalize().or_else(|_| snapshots.canonicalize().map(|folder| folder.join(&name)));
    if let Ok(real) = real
        && let Some((folder, name)) = real.parent().zip(real.file_name())
        && path.ancestors().any(Path::is_symlink)
        && !needs_git_dir()
    {
        return (folder.into(), name.to_string_lossy().into_owned());
    }
    let here = std::env::current_dir().unwrap_or_default();
    (".".into(), path.strip_prefix(here).unwrap_or(&path).to_string_lossy().into_owned())
}

fn same(a: &Reading, b: &Reading, metric: &str) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => movement(a, b, metric).is_none(),
        _ => a == b,
    }
}

impl Reader<'_> {
    fn at(&mut self, commit: &str) -> Result<Reading> {
        let file = &self.file;
        let named = |cause: &dyn std::fmt::Display| Error::new(format!("git:{commit:.10}:{file}: {cause}"));
        let Some(Object::File(blob)) = self.git.at(commit, file).map_err(|error| named(&error))? else {
            return Ok(Err("removed"));
        };
        let bytes = self.git.file(&blob).map_err(|error| named(&error))?;
        match to_record(file, &bytes, None) {
            Ok(record) => {
                self.keys.extend(record.metrics.keys().cloned().chain(record.scalars().map(|(key, _)| key)));
                Ok(only_metric(record, self.metric).ok_or("absent"))
            }
            Err(cause) if is_lfs_pointer(&bytes) => Err(named(&cause)),
            Err(_) => Ok(Err("unreadable")),
        }
    }

    /// Returns the file's earlier path if git detects a rename in `commit`. The path is relative to the top of the work
    /// tree.
    fn renamed_from(&self, commit: &str) -> Option<String> {
        let path = self.git.run(&["ls-tree", "-z", "--name-only", "--full-name", commit, "--", &self.file]).ok()?;
        let options = "diff-tree -r -z --no-commit-id --name-status --find-renames --diff-filter=R";
        let renames = self.git.run(&options.split(' ').chain([commit]).collect::<Vec<_>>()).ok()?;
        let words: Vec<_> = renames.split('\0').collect();
        words.chunks_exact(3).find(|words| words[2] == path.trim_end_matches('\0')).map(|words| words[1].to_owned())
    }
}
