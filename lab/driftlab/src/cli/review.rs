//! The record and the report page that a chapter leaves when it fails as a test.

use std::path::PathBuf;
use std::time::Duration;

use super::libtest::accept_command;
use super::run::{PAGE_FILE, store};
use crate::chapter::{Plot, Variant};
use crate::diff::Options;
use crate::disk::review_folder;
use crate::error::Result;
use crate::record::Record;
use crate::report::{figures, html, printable};
use crate::run::{ChapterRun, Comparison, Run};
use crate::store::{OutDir, SNAPSHOTS, Writer};

/// The report folder of one test. Each test has its own, because nextest runs each test in a separate process.
pub(super) struct Review {
    folder: PathBuf,
    /// The command that accepts the test.
    accept: String,
}

impl Review {
    pub(super) fn of(id: &str, variant: Variant) -> Self {
        let package = std::env::var("CARGO_PKG_NAME").unwrap_or_default();
        let name = if let Variant::Subject(place) = variant { format!("{id}.subject-{place}") } else { id.into() };
        Self::at(review_folder(&package).join("chapters").join(name), accept_command())
    }

    pub(super) fn at(folder: PathBuf, accept: String) -> Self {
        Self { folder, accept }
    }

    /// Removes the files of an earlier failure, which would now be misleading.
    pub(super) fn clear(&self) {
        if self.folder.exists() {
            let _ = self.open();
        }
    }

    /// Writes the record, the plots and the page, and returns lines that say where they are.
    pub(super) fn leave(&self, chapter: ChapterRun, plots: Vec<Plot>, snapshot: Option<&Record>) -> String {
        let [page, record] = [PAGE_FILE.into(), chapter.record_file()].map(|file| self.folder.join(file));
        match self.write(chapter, plots, snapshot) {
            Ok(()) => {
                let [page, record] = [&page, &record].map(|path| path.to_string_lossy());
                format!("report: {}\nrecord: {}\n", printable(&page), printable(&record))
            }
            Err(error) => format!("no report was written: {}\n", printable(&error.to_string())),
        }
    }

    fn write(&self, mut chapter: ChapterRun, plots: Vec<Plot>, snapshot: Option<&Record>) -> Result<()> {
        if let Some(old) = snapshot {
            chapter.figures = figures::of_drift(&chapter.id, &chapter, old, &Options::default());
        }
        chapter.figures.extend(figures::of_chapter(&chapter.id, &chapter.record, plots));
        let comparison = match chapter.diff {
            Some(_) => Comparison::With(SNAPSHOTS.into()),
            None => Comparison::None("it stopped early, or is not the default subject".into()),
        };
        let out = self.open()?;
        store(&chapter, &out)?;
        let elapsed = Duration::from_secs_f64(chapter.elapsed_ms / 1000.0);
        out.write(PAGE_FILE, html::run(&Run::new(vec![chapter], comparison, elapsed), &self.accept))
    }

    fn open(&self) -> Result<OutDir> {
        OutDir::open(&self.folder, Writer::Run, &[], || {})
    }
}
