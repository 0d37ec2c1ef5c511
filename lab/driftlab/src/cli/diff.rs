//! `lab diff`.

use std::path::Path;

use super::args::{DiffArgs, DiffFormat};
use super::console;
use super::run::PAGE_FILE;
use super::setup::open_out;
use crate::chapter::is_plain_name;
use crate::diff::{Diff, Records};
use crate::error::Result;
use crate::record::Tolerance;
use crate::report::{figures, html, json, markdown, terminal};
use crate::run::{ChapterRun, Verdict};
use crate::store::{Source, Writer, load_pair};

pub(super) fn diff(args: &DiffArgs) -> Result<Verdict> {
    let mut default = Tolerance::DEFAULT;
    (default.abs, default.rel) = (args.abs.unwrap_or(default.abs), args.rel.unwrap_or(default.rel));
    let (old, new) = load_pair(&args.old, &args.new)?;
    for folder in [&args.old, &args.new].into_iter().flat_map(Source::unread_folders) {
        console::note(&format!("note: {} is not compared; diff it by itself", folder.display()));
    }
    let records = new.len() + old.keys().filter(|&id| !new.contains_key(id)).count();
    let diff = Diff::of_sets(&old, &new, default);
    let accept = console::accept_command();
    if let Some(folder) = &args.out {
        let chapters = chapters(&old, new, default);
        let page = html::diff(&diff, &chapters, records, &format!("from {} to {}", args.old, args.new), &accept);
        write(folder, &chapters, &page)?;
    }
    console::print(&match args.format {
        DiffFormat::Text => terminal::diff(&diff, records, &accept),
        DiffFormat::Json => json::diff(&diff, records, &accept),
        DiffFormat::Markdown => markdown::diff(&diff, records, &accept),
    })?;
    Ok(Verdict::of(false, records > 0, diff.is_different()))
}

fn chapters(old: &Records, new: Records, default: Tolerance) -> Vec<ChapterRun> {
    let chapter = |(place, (id, record)): (usize, (String, _))| {
        let diff = Diff::of_chapter(&id, old.get(&id), Some(&record), default);
        let stem = if is_plain_name(&id) { format!("{id}.diff") } else { format!("record.diff.{place}") };
        let mut chapter = ChapterRun { diff: Some(diff), ..ChapterRun::of_record(&id, record) };
        chapter.figures = old.get(&id).map(|old| figures::of_drift(&stem, &chapter, old, default)).unwrap_or_default();
        chapter
    };
    new.into_iter().enumerate().map(chapter).collect()
}

fn write(folder: &Path, chapters: &[ChapterRun], page: &str) -> Result<()> {
    let out = open_out(folder, None, Writer::Diff, &[PAGE_FILE.into()])?;
    chapters.iter().flat_map(|chapter| &chapter.figures).try_for_each(|figure| out.write(&figure.file, &figure.svg))?;
    out.write(PAGE_FILE, page)
}
