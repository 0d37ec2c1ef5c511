//! `lab report`.

use super::args::ReportArgs;
use super::run::{open, publish, store};
use crate::error::Result;
use crate::run::{Verdict, merge};

pub(super) fn report(args: &ReportArgs) -> Result<Verdict> {
    let run = merge(&args.folders)?;
    let out = open(&args.out.folder, None, run.selected.iter().map(String::as_str))?;
    run.chapters.iter().try_for_each(|chapter| store(chapter, &out))?;
    publish(&run, &out, None)
}
