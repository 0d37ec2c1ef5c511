//! `lab diff`.

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexSet;

use super::args::{DiffArgs, DiffFormat};
use super::console;
use super::run::PAGE_FILE;
use super::setup::open_out;
use crate::chapter::is_plain_name;
use crate::diff::{Change, Diff, Finding, Kind, Options, Records, What};
use crate::error::{Error, Result};
use crate::record::{Declared, Record, Rules, Status};
use crate::report::{figures, html, json, markdown, terminal};
use crate::run::{ChapterRun, Shared, Verdict};
use crate::store::{Pair, Reason, SUMMARY_FILE, Source, Writer, load_pair};

pub(super) fn diff(args: &DiffArgs) -> Result<Verdict> {
    let Shared { rules, read_as } = args.reading.with_config(args.config.as_deref())?;
    let mut flags = flag_rules(args);
    args.reading.add_mask(&mut flags)?;
    let Pair { mut old, mut new, left_out, old_is_a_run } = load_pair(&args.old, &args.new, &read_as)?;
    let options = Options { old_is_a_run, ..options(args)? };
    let mut notes = Vec::new();
    let mut records: Vec<_> = old.values_mut().chain(new.values_mut()).collect();
    if args.config.is_some() {
        notes.extend(apply_config(&rules, &mut records)?);
    }
    records.iter_mut().for_each(|record| record.add_rules(&flags));
    let unused =
        |pattern: &&String| records.iter().all(|record| !record.unmatched([&***pattern].into_iter()).is_empty());
    notes.extend(
        args.ignore.iter().filter(unused).map(|pattern| format!("warning: --ignore {pattern} matches no metric")),
    );
    // A foreign file is compared by the rules of its baseline, and those may have a mask.
    for (id, record) in new.iter_mut().filter(|(_, record)| record.meta.is_none()) {
        old.get(id).into_iter().for_each(|old| record.apply_masks(&old.rules, &record.rules.clone()));
    }
    if args.overrides {
        notes.push(format!(
            "--override replaced every declared tolerance and noise band by {}",
            options.tolerance(None)
        ));
    }
    for (reason, files) in left_out {
        note_left_out(describe(reason), &files);
    }
    let mut diff = Diff::of_sets(&old, &new, &options);
    diff.notes = notes;
    let is_skipped =
        |id: &&String| new[*id].status() == Status::Skip && old.get(*id).is_none_or(|old| old.status() == Status::Skip);
    let skipped: Vec<_> = new.keys().filter(is_skipped).cloned().collect();
    note_left_out("the chapter skipped", &skipped);
    let removed =
        diff.changes.iter().filter(|change| (change.kind, change.what) == (Kind::Removed, What::Chapter)).count();
    let records = if ignores_everything(&diff, &new) { 0 } else { new.len() - skipped.len() + removed };
    let accept = (can_accept(&diff, &old, &new) && !is_of_a_test(&args.old) && !is_of_commits(&args.new))
        .then(|| console::accept_command(None, folder_of(&args.old).as_ref()));
    let accept = accept.as_deref();
    if let Some(folder) = &args.out {
        let chapters = chapters(&old, std::mem::take(&mut new), &diff, &options);
        let page = html::diff(&diff, &chapters, records, &format!("from {} to {}", args.old, args.new), accept);
        write(folder, &chapters, &page)?;
    }
    match args.format {
        DiffFormat::Text => console::print(&terminal::diff(&diff, records, accept, args.all))?,
        DiffFormat::Json => console::print_with(|out| json::diff(out, &diff, records, accept))?,
        DiffFormat::Markdown => console::print(&markdown::diff(&diff, records, accept, args.all))?,
    }
    let verdict = Verdict::of(false, records > 0, diff.is_different());
    // The program ends here, and freeing large records piece by piece would add a tenth to its time.
    std::mem::forget((old, new, diff));
    Ok(verdict)
}

fn options(args: &DiffArgs) -> Result<Options> {
    if args.overrides && args.abs.or(args.rel).is_none() {
        return Err(Error::new("--override needs the tolerance to use; add --abs or --rel"));
    }
    Ok(Options { abs: args.abs, rel: args.rel, overrides: args.overrides, exact: args.exact, ..Options::default() })
}

/// Returns the rules that `--over`, `--by`, `--resample` and `--ignore` stand for.
fn flag_rules(args: &DiffArgs) -> Rules {
    let (mut rules, [over, by]) = (Rules::new(), [&args.over, &args.by].map(|key| key.clone().unwrap_or_default()));
    let all = Declared { over, by, resample: args.resample.then_some(true), ..Declared::default() };
    if all != Declared::default() {
        rules.add_shared("*", all);
    }
    args.ignore.iter().for_each(|key| rules.add_shared(key, Declared { ignore: Some(true), ..Declared::default() }));
    rules
}

/// Gives `rules` to the foreign records; ours bring their own. Returns warnings about the rules that did nothing.
fn apply_config(rules: &Rules, records: &mut [&mut Record]) -> Result<Vec<String>> {
    let mut unmatched: Option<IndexSet<String>> = None;
    for record in records.iter_mut().filter(|record| record.meta.is_none()) {
        record.add_rules(rules);
        let here = rules.check(record)?.shared;
        unmatched = Some(unmatched.map_or(here.clone(), |earlier| &earlier & &here));
    }
    Ok(match unmatched {
        Some(keys) => keys.iter().map(|key| format!("warning: the rule `{key}` matches no metric")).collect(),
        None => vec!["warning: --config applies to foreign files, and these records have their own rules".into()],
    })
}

/// Returns whether the rules left no value and no gate to compare, so that finding no difference would mean nothing.
fn ignores_everything(diff: &Diff, new: &Records) -> bool {
    !diff.is_different()
        && diff.coverage.iter().any(|coverage| !coverage.ignored.is_empty())
        && diff.coverage.iter().all(|coverage| coverage.series == 0)
        && new.values().all(|record| record.gates().next().is_none())
}

fn describe(reason: Reason) -> &'static str {
    match reason {
        Reason::Readme => "it is the README of a folder of snapshots",
        Reason::TestSnapshot => "`cargo test` checks these, and a run does not write them",
        Reason::HiddenOrSpecial => "hidden, or neither a file nor a folder",
    }
}

fn note_left_out(why: &str, names: &[String]) {
    for name in names {
        console::note(&format!("note: {name} is not compared ({why})"));
    }
}

/// `accept` stores only the records of chapters.
fn can_accept(diff: &Diff, old: &Records, new: &Records) -> bool {
    let is_chapter = |id: &str| {
        is_plain_name(id) && [old, new].iter().filter_map(|side| side.get(id)).all(|record| record.meta.is_some())
    };
    diff.is_different() && diff.changes.iter().all(|change| is_chapter(&change.chapter))
}

/// Returns whether the new side is a commit, or git has called this as its diff tool. `accept` would settle neither.
fn is_of_commits(new: &Source) -> bool {
    !matches!(new, Source::Disk(_)) || std::env::var_os("GIT_DIFF_PATH_COUNTER").is_some()
}

/// Returns whether the baseline is a snapshot of `assert_snapshot!`, which only `cargo test` can accept.
fn is_of_a_test(baseline: &Source) -> bool {
    baseline.to_string().replace('\\', "/").contains(crate::snapshot::FOLDER)
}

/// Returns the folder on disk that is the baseline, or that holds it. A run's output is no folder to accept into.
fn folder_of(baseline: &Source) -> Option<Source> {
    let Source::Disk(path) = baseline else { return None };
    let folder = if path.is_dir() { path } else { path.parent()? };
    if folder.join(SUMMARY_FILE).exists() {
        return None;
    }
    Some(Source::Disk(if folder.as_os_str().is_empty() { ".".into() } else { folder.into() }))
}

/// Returns the sections of the page. Each gets only the changes that its plots and its verdict need.
fn chapters(old: &Records, new: Records, diff: &Diff, options: &Options) -> Vec<ChapterRun> {
    let mut changes: HashMap<&str, Vec<Change>> = HashMap::new();
    for change in &diff.changes {
        let own = changes.entry(&change.chapter).or_default();
        if own.is_empty() || change.kind == Kind::Drift {
            own.push(change.clone());
        }
    }
    let chapter = |(place, (id, record)): (usize, (String, _))| {
        let diff = Diff { changes: changes.remove(&*id).unwrap_or_default(), ..Diff::default() };
        let old_id = match diff.changes.first().map(|change| &change.finding) {
            Some(Finding::Renamed { from, .. }) => from,
            _ => &id,
        };
        let old = old.get(old_id);
        let stem = if is_plain_name(&id) { format!("{id}.diff") } else { format!("record.diff.{place}") };
        let mut chapter = ChapterRun { diff: Some(diff), ..ChapterRun::of_record(&id, record) };
        if chapter.status == Status::Pass && chapter.drifted() {
            chapter.status = Status::Drift;
        }
        chapter.figures = old.map(|old| figures::of_drift(&stem, &chapter, old, options)).unwrap_or_default();
        chapter
    };
    new.into_iter().enumerate().map(chapter).collect()
}

fn write(folder: &Path, chapters: &[ChapterRun], page: &str) -> Result<()> {
    let out = open_out(folder, None, Writer::Diff, &[PAGE_FILE.into()])?;
    chapters.iter().flat_map(|chapter| &chapter.figures).try_for_each(|figure| out.write(&figure.file, &figure.svg))?;
    out.write(PAGE_FILE, page)
}
