//! A finished run. Reports are made from it, and `summary.json` stores it. The report writes the diffs there, with their words.

use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::catalogue::Shard;
use crate::chapter::{Chapter, NOT_COMPARED, Notes, Outcome, Variant};
use crate::diff::{Diff, Options};
use crate::record::{Record, Status};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub elapsed_ms: f64,
    pub finished_unix_s: u64,
    pub platform: String,
    pub revision: Option<String>,
    pub shard: Shard,
    /// The ids of all shards' chapters.
    pub selected: Vec<String>,
    /// The `--set` and `--subject` arguments.
    pub overrides: Vec<String>,
    pub comparison: Comparison,
    /// A hash of the snapshots of all shards' chapters. Only a shard has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<String>,
    /// Snapshots that no chapter owns.
    #[serde(skip_serializing)]
    pub gone: Diff,
    #[serde(skip_serializing)]
    pub chapters: Vec<ChapterRun>,
}

/// What the records were compared with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Comparison {
    /// They were not compared, for this reason.
    None(String),
    With(String),
    /// These snapshots, which were then updated.
    Accepted(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ChapterRun {
    pub id: String,
    pub name: String,
    pub question: String,
    pub subject: Option<String>,
    pub status: Status,
    pub elapsed_ms: f64,
    pub notes: Notes,
    /// `None` if it was not compared.
    #[serde(skip_serializing)]
    pub diff: Option<Diff>,
    pub figures: Vec<Figure>,
    /// The record, which is stored in its own file and not in the summary.
    #[serde(skip)]
    pub record: Record,
}

/// A drawn plot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Figure {
    /// Its path in the output folder.
    pub file: String,
    pub title: String,
    #[serde(default)]
    pub shows: Shows,
    #[serde(skip)]
    pub svg: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shows {
    /// What a chapter or a sweep measured.
    #[default]
    Values,
    /// A series that differs, with its baseline.
    Drift,
    /// The bodies of a simulation that differs, with the data to play them.
    Replay,
}

/// How a command ends if there is no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Pass = 0,
    Fail = 1,
    Drift = 3,
    Empty = 4,
}

impl Verdict {
    pub(crate) fn of(failed: bool, ran: bool, drifted: bool) -> Self {
        match (failed, ran, drifted) {
            (true, ..) => Self::Fail,
            (_, false, _) => Self::Empty,
            (.., true) => Self::Drift,
            _ => Self::Pass,
        }
    }
}

impl ChapterRun {
    pub(crate) fn new(chapter: &Chapter, variant: Variant, outcome: Outcome, elapsed: Duration) -> Self {
        let subject = chapter.subjects.get(if let Variant::Subject(index) = variant { index } else { 0 });
        Self {
            name: chapter.name.clone(),
            question: chapter.question.clone(),
            subject: subject.map(|subject| subject.name.clone()),
            elapsed_ms: milliseconds(elapsed),
            notes: outcome.notes,
            ..Self::of_record(&chapter.id, outcome.record)
        }
    }

    /// Makes a result from a record alone, without notes or plots.
    pub(crate) fn of_record(id: &str, record: Record) -> Self {
        Self {
            id: id.into(),
            name: id.into(),
            question: String::new(),
            subject: None,
            status: record.status(),
            elapsed_ms: 0.0,
            notes: Notes::default(),
            diff: None,
            figures: Vec::new(),
            record,
        }
    }

    /// Compares the record with `snapshot`, whose absence is a difference. It does nothing if the chapter was skipped or
    /// stopped early, because its metrics would then appear to be removed.
    pub(crate) fn compare(&mut self, snapshot: Option<&Record>) {
        // A gate fails on a free run, whose values cannot be expected to follow the anchors.
        let is_free =
            snapshot.is_some_and(|old| old.anchored().next().is_some()) && self.record.anchored_to().is_none();
        if self.status != Status::Skip && self.notes.problems.is_empty() && !(is_free && self.status == Status::Fail) {
            self.diff = Some(Diff::of_chapter(&self.id, snapshot, Some(&self.record), &Options::default()));
        }
        if self.status == Status::Pass && self.drifted() {
            self.status = Status::Drift;
        }
    }

    /// Marks a snapshot-only chapter as skipped, unless it failed. Call this if the user asked for no comparison.
    ///
    /// The status in the record still depends only on gates and crashes, so that `diff` can compare it later.
    pub(crate) fn without_snapshot(&mut self) {
        if self.notes.snapshot_only && self.status == Status::Pass {
            (self.status, self.notes.skipped) = (Status::Skip, Some(NOT_COMPARED.into()));
        }
    }

    /// Fails the chapter for a reason that only shows after its run.
    pub(super) fn fail(&mut self, problem: String) {
        self.notes.problems.push(problem);
        self.record.set_status(Status::Fail);
        (self.status, self.diff) = (Status::Fail, None);
    }

    /// Returns whether `record` could belong to this run, judging by its status.
    pub(super) fn agrees_with(&self, record: &Record) -> bool {
        let is_uncompared = self.notes.snapshot_only && self.status == Status::Skip;
        let passed_its_gates = record.status() == Status::Pass && (is_uncompared || self.status == Status::Drift);
        record.meta.is_some() && (record.status() == self.status || passed_its_gates)
    }

    pub(crate) fn drifted(&self) -> bool {
        self.diff.as_ref().is_some_and(Diff::is_different)
    }

    pub(crate) fn record_file(&self) -> String {
        format!("{}.json", self.id)
    }
}

impl Run {
    /// Creates an unsharded run that ends now on this machine, with no overrides and no leftover snapshots.
    pub(crate) fn new(chapters: Vec<ChapterRun>, comparison: Comparison, elapsed: Duration) -> Self {
        Self {
            elapsed_ms: milliseconds(elapsed),
            finished_unix_s: SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()),
            platform: format!("{}-{}", std::env::consts::ARCH, std::env::consts::OS),
            revision: None,
            shard: Shard::WHOLE,
            selected: chapters.iter().map(|chapter| chapter.id.clone()).collect(),
            overrides: Vec::new(),
            comparison,
            baseline: None,
            gone: Diff::default(),
            chapters,
        }
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.chapters.iter().filter(|chapter| chapter.status == status).count()
    }

    /// Returns the changes and warnings of all chapters, ranked together.
    pub(crate) fn diff(&self) -> Diff {
        Diff::join(self.chapters.iter().filter_map(|chapter| chapter.diff.clone()).chain([self.gone.clone()]))
    }

    /// Returns whether differences from the snapshots affect the verdict. Accepted differences do not.
    pub(crate) fn holds_to_snapshots(&self) -> bool {
        !matches!(self.comparison, Comparison::Accepted(_))
    }

    pub(crate) fn verdict(&self) -> Verdict {
        let [passed, failed, drifted] =
            [Status::Pass, Status::Fail, Status::Drift].map(|status| self.count(status) > 0);
        Verdict::of(failed, passed || drifted, drifted || (self.gone.is_different() && self.holds_to_snapshots()))
    }
}

fn milliseconds(elapsed: Duration) -> f64 {
    elapsed.as_micros() as f64 / 1000.0
}
