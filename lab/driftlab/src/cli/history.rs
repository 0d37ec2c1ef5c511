//! `lab history`.

use super::args::HistoryArgs;
use super::console;
use crate::error::{Error, Result};
use crate::run::{Catalogue, Verdict};
use crate::{report, store};

pub(super) fn history(mut catalogue: Catalogue, args: &HistoryArgs) -> Result<Verdict> {
    args.config.add_to(&mut catalogue, None)?;
    // A chapter that is gone, or that belongs to another program, still has a history under its id.
    let chapter = catalogue.find(&args.chapter);
    let id = chapter.as_ref().map_or(args.chapter.as_str(), |chapter| chapter.id());
    let snapshots = args.snapshots.clone().map_or_else(|| args.config.default_snapshots(), Ok)?;
    let Some(history) = store::history(&snapshots, id, &args.metric)? else {
        let folder = snapshots.display();
        let uncommitted = Error::new(format!(
            "no commit has a snapshot of `{id}` in {folder}; accept the chapter and commit that, or run this beside that folder"
        ));
        return Err(chapter.err().filter(|_| !catalogue.chapters.is_empty()).unwrap_or(uncommitted));
    };
    console::print(&report::history::text(&history, &args.metric))?;
    Ok(Verdict::Pass)
}
