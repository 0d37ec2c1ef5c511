//! `driftlab accept`.

use std::path::Path;
use std::time::Instant;

use super::args::{AcceptArgs, Overrides};
use super::console::{self, Meter};
use super::run::{execute, note_unused_rules, open, publish, store};
use crate::baseline::{Accepted, refuse_in_ci};
use crate::error::Result;
use crate::record::Status;
use crate::report::calibration;
use crate::run::{Catalogue, ChapterRun, Comparison, Job, Pool, Prepared, Verdict, prepare_accept};
use crate::store::{Snapshots, Source, is_present};

pub(super) fn accept(mut catalogue: Catalogue, args: &AcceptArgs) -> Result<Verdict> {
    let start = Instant::now();
    refuse_in_ci()?;
    let folder = &args.runner.config.folder_to_update(args.snapshots.as_ref())?;
    let source = Source::Disk(folder.clone());
    let pool = args.runner.prepare(&mut catalogue)?;
    let named = !args.selection.chapters.is_empty();
    let chapters = catalogue.select(&args.selection.chapters)?;
    let jobs = Overrides::default().jobs(&chapters, named)?;
    let finds_gone = (args.prune || !named) && !chapters.is_empty();
    let snapshots =
        if is_present(folder) { catalogue.snapshots(&source, &chapters, finds_gone)? } else { Snapshots::default() };
    let all_ids: Vec<_> = catalogue.chapters.iter().map(|chapter| chapter.id()).collect();
    if args.prune {
        snapshots.check_owner(folder, &all_ids)?;
    }
    let out = open(&args.out.folder, Some(&source), chapters.iter().map(|chapter| chapter.id()))?;
    snapshots.claim(folder)?;

    let mut run = execute(&jobs, &pool, Some(&snapshots), Comparison::Accepted(source.to_string()), start, |_| Ok(()))?;
    if !named {
        note_unused_rules(&jobs, &run);
    }
    let mut accepted = Accepted::default();
    let stored = jobs.iter().zip(&mut run.chapters).try_for_each(|(job, chapter)| {
        let update = prepare(&pool, job, chapter, &snapshots);
        store(chapter, &out)?;
        update.map_or(Ok(()), |prepared| snapshots.update(folder, &chapter.id, prepared.update, &mut accepted))
    });
    // After an error, still say which snapshots have been written.
    stored.inspect_err(|_| accepted.to_string().lines().for_each(console::note))?;
    // If no chapter passed, it is more likely that this is the wrong program or folder than that all were deleted.
    if args.prune && run.count(Status::Pass) > 0 {
        snapshots.prune(folder, all_ids.into_iter(), run.count(Status::Fail) > 0, &mut accepted)?;
        run.gone
            .changes
            .retain(|change| !accepted.removed.iter().any(|path| path.file_stem() == Some(change.chapter.as_ref())));
    }
    accepted.warnings.drain(..).for_each(|warning| console::note(&format!("warning: {warning}")));
    let accept = console::accept_command(args.runner.config.file.as_deref(), Some(&source));
    publish(&run, &out, Some(&accepted), &accept)
}

/// Accepts one chapter that has been compared with its snapshot in `folder`.
pub(super) fn one(
    pool: &Pool,
    job: &Job,
    run: &mut ChapterRun,
    snapshots: &Snapshots,
    folder: &Path,
) -> Result<Accepted> {
    let mut accepted = Accepted::default();
    snapshots.claim(folder)?;
    if let Some(prepared) = prepare(pool, job, run, snapshots) {
        snapshots.update(folder, &run.id, prepared.update, &mut accepted)?;
    }
    Ok(accepted)
}

fn prepare(pool: &Pool, job: &Job, run: &mut ChapterRun, snapshots: &Snapshots) -> Option<Prepared> {
    let meter = Meter::new();
    let prepared =
        prepare_accept(pool, job, run, snapshots.of(job.chapter.id()), &|id, ended, all| meter.show(id, ended, all));
    drop(meter);
    for line in prepared.iter().flat_map(|prepared| &prepared.noise).flat_map(calibration::measured_again) {
        console::note(&format!("{}: {line}", run.id));
    }
    prepared
}
