//! `lab accept`.

use std::time::Instant;

use super::args::{AcceptArgs, Overrides};
use super::run::{execute, open, publish};
use crate::diff::Diff;
use crate::error::{Error, Result};
use crate::record::Status;
use crate::run::{Catalogue, Comparison, Verdict};
use crate::store::{Snapshots, Source};

pub(super) fn accept(mut catalogue: Catalogue, args: &AcceptArgs) -> Result<Verdict> {
    let start = Instant::now();
    let Source::Disk(folder) = &args.snapshots else {
        return Err(Error::new(format!(
            "cannot accept into {}, which is a commit; give --snapshots a folder",
            args.snapshots
        )));
    };
    let pool = args.runner.prepare(&mut catalogue)?;
    let named = !args.selection.chapters.is_empty();
    let chapters = catalogue.select(&args.selection.chapters)?;
    let jobs = Overrides::default().jobs(&chapters, named)?;
    let out = open(&args.out.folder, Some(&args.snapshots), chapters.iter().map(|chapter| chapter.id()))?;
    let mut snapshots =
        if folder.exists() { catalogue.snapshots(&args.snapshots, &chapters, !named)? } else { Snapshots::default() };

    let mut run =
        execute(&jobs, &pool, &out, Some(&snapshots), Comparison::Accepted(args.snapshots.to_string()), start)?;
    // With no chapter to show for it, this is more likely the wrong program or folder than the end of every chapter.
    if run.count(Status::Pass) == 0 {
        snapshots.gone.clear();
        run.gone = Diff::default();
    }
    let accepted =
        snapshots.accept(folder, run.chapters.iter().map(|chapter| (chapter.id.as_str(), &chapter.record)))?;
    publish(&run, &out, Some(&accepted))
}
