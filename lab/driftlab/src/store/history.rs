//! A metric through the commits that changed its snapshot.

use std::path::Path;

use super::git::{DEEPEN, Git, Object, output};
use crate::error::{Error, Result};
use crate::record::{Record, Value};

pub(crate) struct History {
    /// Oldest first.
    pub commits: Vec<Commit>,
    /// Why older commits may be missing.
    pub cut_short: Option<String>,
}

pub(crate) struct Commit {
    pub id: String,
    pub date: String,
    pub subject: String,
    /// The metric, or a word on why there is none.
    pub value: Result<Value, &'static str>,
}

/// `None` if no commit has the snapshot.
pub(crate) fn history(snapshots: &Path, chapter: &str, metric: &str) -> Result<Option<History>> {
    let mut git = Git::open()?;
    let head = git.commit("HEAD")?;
    let here = std::env::current_dir().unwrap_or_default();
    let file = snapshots.strip_prefix(&here).unwrap_or(snapshots).join(format!("{chapter}.json"));
    let file = file.to_string_lossy();
    let format = "--format=%H%x09%h%x09%cs%x09%s";
    let log = output(&[
        "log",
        "--no-show-signature",
        "--no-follow",
        "--topo-order",
        "--reverse",
        format,
        &head,
        "--",
        &file,
    ])?;
    let mut keys = indexmap::IndexSet::new();
    let mut commits = Vec::new();
    for line in log.lines() {
        let [full, id, date, subject] = line.splitn(4, '\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let value = match git.at(full, &file)? {
            Some(Object::File(bytes)) => Record::from_json(&bytes).map_err(|_| "unreadable").and_then(|mut record| {
                keys.extend(record.metrics.keys().cloned());
                record.metrics.swap_remove(metric).ok_or("absent")
            }),
            _ => Err("removed"),
        };
        commits.push(Commit { id: id.into(), date: date.into(), subject: subject.into(), value });
    }
    if commits.is_empty() {
        return Ok(None);
    }
    if !keys.contains(metric) {
        return Err(Error::unknown("metric", metric, keys.iter().map(String::as_str)));
    }
    let cut_short = git.shallow.then(|| format!("this is a shallow clone, so older commits are missing; {DEEPEN}"));
    Ok(Some(History { commits, cut_short }))
}
