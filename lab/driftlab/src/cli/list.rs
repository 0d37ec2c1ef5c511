//! `lab list`.

use super::args::{ListArgs, ListFormat};
use super::console;
use crate::chapter::Variant;
use crate::error::Result;
use crate::report::listing;
use crate::run::{Catalogue, Verdict};

pub(super) fn list(mut catalogue: Catalogue, args: &ListArgs) -> Result<Verdict> {
    args.config.add_to(&mut catalogue, None)?;
    let chapters = catalogue.select(&args.selection.chapters)?;
    if args.gates {
        // The gates of a command are in its config file, and listing them must not start it.
        for chapter in chapters.iter().filter(|chapter| !chapter.external) {
            console::print(&listing::gates(chapter, &chapter.execute(Variant::Control, chapter.resolve(&[])?)))?;
        }
        return Ok(Verdict::Pass);
    }
    console::print(&match args.format {
        ListFormat::Text => listing::text(&chapters),
        ListFormat::Json => listing::json(&chapters),
    })?;
    Ok(Verdict::Pass)
}
