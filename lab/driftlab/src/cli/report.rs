//! `lab report`.

use super::args::ReportArgs;
use super::run::{open, publish, store};
use super::setup::resolve;
use crate::error::Result;
use crate::run::{Verdict, merge};

pub(super) fn report(args: &ReportArgs) -> Result<Verdict> {
    let merged = merge(&args.folders);
    // Shards that do not merge must not leave an earlier verdict standing, but nor may a shard itself be lost.
    if merged.is_err()
        && !args.folders.iter().any(|folder| resolve(folder) == resolve(&args.out.folder))
        && args.out.folder.exists()
    {
        open(&args.out.folder, None, std::iter::empty())?;
    }
    let run = merged?;
    let out = open(&args.out.folder, None, run.selected.iter().map(String::as_str))?;
    run.chapters.iter().try_for_each(|chapter| store(chapter, &out))?;
    publish(&run, &out, None)
}
