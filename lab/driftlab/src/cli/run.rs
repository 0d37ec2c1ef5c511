//! `lab run`, and the parts of it that `accept` and `report` share.

use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use super::args::{Overrides, RunArgs};
use super::console;
use super::setup::{open_out, with_command_hint};
use crate::baseline::Accepted;
use crate::chapter::Outcome;
use crate::diff::Options;
use crate::error::Result;
use crate::report::{figures, html, json, junit, markdown, terminal};
use crate::run::{Catalogue, ChapterRun, Comparison, Job, Pool, Run, Shard, Verdict};
use crate::store::{OutDir, SNAPSHOTS, SUMMARY_FILE, Snapshots, Source, Writer, head_revision, is_present};

pub(super) const PAGE_FILE: &str = "report.html";
const JUNIT_FILE: &str = "junit.xml";
const MARKDOWN_FILE: &str = "summary.md";

pub(super) fn run(mut catalogue: Catalogue, args: RunArgs) -> Result<Verdict> {
    let start = Instant::now();
    let pool = args.runner.prepare(&mut catalogue)?;
    let named = !args.selection.chapters.is_empty();
    let words = &args.selection.chapters;
    let chapters = catalogue.select(words).map_err(|error| with_command_hint(error, &catalogue, &words[0]))?;
    let jobs = args.overrides.jobs(&chapters, named)?;
    note_unused_subjects(&jobs, &args.overrides);
    let selected: Vec<_> = jobs.iter().map(|job| job.chapter.id.clone()).collect();
    let overrides = args.overrides.as_arguments();
    let all_changed = !overrides.is_empty() && jobs.iter().all(Job::is_changed);
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let jobs: Vec<_> = shard.of(jobs).collect();
    let unchanged: Vec<_> = jobs.iter().filter(|job| !job.is_changed()).map(|job| job.chapter).collect();

    let source = match &args.snapshots {
        None if args.no_snapshots => None,
        None => Some(args.runner.config.default_snapshots()?).filter(|folder| is_present(folder)).map(Source::Disk),
        given => given.clone(),
    };
    let mut accept = console::accept_command(args.runner.config.file.as_deref(), source.as_ref());
    let mut baseline = None;
    let prepare = || -> Result<_> {
        let (snapshots, comparison) = match &source {
            _ if args.no_snapshots => (None, Comparison::None("--no-snapshots".into())),
            source if all_changed => {
                // A wrong --snapshots is an error even where it would not have been used.
                source.as_ref().map(|source| catalogue.snapshots(source, &[], false)).transpose()?;
                (None, Comparison::None("--set or --subject makes it another experiment".into()))
            }
            Some(source) => {
                let snapshots = catalogue.snapshots(source, &unchanged, !named)?;
                if shard != Shard::WHOLE {
                    baseline = Some(snapshots.fingerprint(source, &selected)?);
                }
                (Some(snapshots), Comparison::With(source.to_string()))
            }
            None => (
                Some(Snapshots::default()),
                Comparison::None(format!("there is no {SNAPSHOTS} folder; `{accept}` makes it")),
            ),
        };
        let out = open(&args.out.folder, source.as_ref(), jobs.iter().map(|job| job.chapter.id()))?;
        Ok((snapshots, comparison, out))
    };
    let (snapshots, comparison, out) = pool.start_workers_during(&jobs, prepare)?;
    let run = execute(&jobs, &pool, snapshots.as_ref(), comparison, start, |chapter| store(chapter, &out))?;
    if !named && shard == Shard::WHOLE {
        note_unused_rules(&jobs, &run);
    }
    // Name the chapters in the command. Otherwise it would also accept drift that this run did not show.
    if named {
        accept = format!("{accept} {}", selected.join(" "));
    }
    let mut run = Run { shard, selected, overrides, baseline, ..run };
    run.chapters.iter_mut().for_each(|chapter| chapter.notes.brief &= !args.verbose);
    let verdict = publish(&run, &out, None, &accept);
    // The program ends here, which frees these sooner than dropping them would.
    std::mem::forget((run, snapshots));
    verdict
}

/// Says which subjects of `lab.toml` this run leaves out, so that its PASS is not taken for theirs.
fn note_unused_subjects(jobs: &[Job], overrides: &Overrides) {
    let others =
        jobs.iter().filter(|_| overrides.subject.is_none()).flat_map(|job| job.chapter.subjects.iter().skip(1));
    let mut names = others.filter(|subject| subject.program.is_some()).map(|subject| &subject.name);
    if let Some(name) = names.next() {
        console::note(&format!("note: the subjects of the config file are not run; add `--subject {name}` to run one"));
    }
}

/// Opens the output folder for a run of these chapters. This removes the last run's records, so do all other checks
/// first.
pub(super) fn open<'a>(
    folder: &Path,
    snapshots: Option<&Source>,
    ids: impl Iterator<Item = &'a str>,
) -> Result<OutDir> {
    let reports = [SUMMARY_FILE, PAGE_FILE, JUNIT_FILE, MARKDOWN_FILE].map(String::from);
    let planned: Vec<_> = reports.into_iter().chain(ids.map(|id| format!("{id}.json"))).collect();
    open_out(folder, snapshots, Writer::Run, &planned)
}

/// Runs the jobs, compares each with its snapshot, and hands it to `ended`. Without `snapshots` nothing is compared, and
/// neither is a job that is another experiment.
pub(super) fn execute(
    jobs: &[Job],
    pool: &Pool,
    snapshots: Option<&Snapshots>,
    comparison: Comparison,
    start: Instant,
    ended: impl Fn(&ChapterRun) -> Result<()> + Sync,
) -> Result<Run> {
    let snapshot = |job: &Job| snapshots.filter(|_| !job.is_changed()).map(|snapshots| snapshots.of(job.chapter.id()));
    let finish = |index: usize, mut outcome: Outcome, elapsed: Duration| {
        let (job, plots) = (&jobs[index], std::mem::take(&mut outcome.plots));
        if outcome.passed() {
            outcome.notes.output.clear();
        }
        let mut chapter = ChapterRun::new(job.chapter, job.variant, outcome, elapsed);
        // Where there are no snapshots at all, gates are enough. A chapter without any has nothing else to pass by.
        let has_gates_only = matches!(comparison, Comparison::None(_)) && !job.chapter.snapshot_only;
        match snapshot(job).filter(|_| !has_gates_only) {
            Some(old) => {
                chapter.compare(old);
                let old =
                    old.or_else(|| snapshots?.before_rename(chapter.diff.as_mut()?, &chapter.id, &chapter.record));
                chapter.figures = old
                    .map(|old| figures::of_drift(&chapter.id, &chapter, old, &Options::default()))
                    .unwrap_or_default();
            }
            None => chapter.without_snapshot(),
        }
        chapter.figures.extend(figures::of_chapter(&chapter.id, &chapter.record, plots));
        ended(&chapter).map(|()| chapter)
    };
    let (progress, mut chapters) = (console::progress(jobs.len()), Vec::new());
    let revision = thread::scope(|scope| {
        let revision = scope.spawn(head_revision);
        pool.run(
            jobs.len(),
            |index| jobs[index].anchored_to(snapshot(&jobs[index]).flatten()),
            finish,
            |chapter| {
                chapters.push(chapter);
                progress.inc(1);
            },
        );
        revision.join().ok().flatten()
    });
    let gone = snapshots.map(Snapshots::gone);
    let run = Run::new(chapters.into_iter().collect::<Result<_>>()?, comparison, start.elapsed());
    Ok(Run { revision, gone: gone.unwrap_or_default(), ..run })
}

/// After a run of all chapters, warns of each top-level rule that matched in no command chapter.
pub(super) fn note_unused_rules(jobs: &[Job], run: &Run) {
    let commands = jobs.iter().zip(&run.chapters).filter(|(job, _)| job.chapter.external);
    let unused: Vec<_> = commands.map(|(_, chapter)| &chapter.notes.unused_rules).collect();
    for key in unused.first().copied().into_iter().flatten().filter(|key| unused.iter().all(|keys| keys.contains(*key)))
    {
        console::note(&format!("warning: the rule `{key}` in [metrics] matches no metric of any chapter"));
    }
}

pub(super) fn store(chapter: &ChapterRun, out: &OutDir) -> Result<()> {
    out.write(&chapter.record_file(), chapter.record.to_json())?;
    chapter.figures.iter().try_for_each(|figure| out.write(&figure.file, &figure.svg))
}

/// Writes the reports, and prints the run. `summary.json` is written last, so a folder that has it is complete.
pub(super) fn publish(run: &Run, out: &OutDir, accepted: Option<&Accepted>, accept: &str) -> Result<Verdict> {
    let (page, junit, markdown, summary) = thread::scope(|scope| {
        let page = scope.spawn(|| html::run(run, accept));
        let others = (junit::run(run), markdown::run(run, accept), json::summary(run));
        (page.join().expect("no report panics"), others.0, others.1, others.2)
    });
    out.write_together(&[
        (PAGE_FILE, &page),
        (JUNIT_FILE, &junit),
        (MARKDOWN_FILE, &markdown),
        (SUMMARY_FILE, &summary),
    ])?;
    console::print(&terminal::run(run, accepted, accept))?;
    Ok(run.verdict())
}
