//! `lab sweep`.

use super::args::SweepArgs;
use super::console;
use super::setup::open_out;
use crate::error::Result;
use crate::report::{self, figures, html};
use crate::run::{Catalogue, Grid, Sweep, Verdict};
use crate::store::Writer;

pub(super) fn sweep(mut catalogue: Catalogue, args: SweepArgs) -> Result<Verdict> {
    let pool = args.runner.prepare(&mut catalogue)?;
    let (chapter, variant) = args.overrides.variants(&[catalogue.find(&args.chapter)?], true)?[0];
    let grid = Grid::new(chapter, args.vary, args.overrides.settings)?;
    let files @ [table, page] = &["sweep.csv", "sweep.html"].map(String::from);
    let out = open_out(&args.out.folder, None, Writer::Sweep, files)?;

    let progress = console::progress(grid.len());
    let sweep = Sweep::run(grid, variant, &pool, || progress.inc(1));
    drop(progress);
    out.write(table, report::sweep::csv(&sweep))?;
    let figures = figures::of_sweep(&sweep);
    figures.iter().try_for_each(|figure| out.write(&figure.file, &figure.svg))?;
    out.write(page, html::sweep(&sweep, &figures))?;
    console::print(&report::sweep::text(
        &sweep,
        &files.each_ref().map(|file| args.out.folder.join(file).display().to_string()),
    ))?;
    Ok(sweep.verdict())
}
