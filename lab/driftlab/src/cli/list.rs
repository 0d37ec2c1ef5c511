//! `lab list`.

use super::args::{ListArgs, ListFormat};
use super::console;
use crate::error::Result;
use crate::report::listing;
use crate::run::{Catalogue, Verdict};

pub(super) fn list(mut catalogue: Catalogue, args: &ListArgs) -> Result<Verdict> {
    args.config.add_to(&mut catalogue, None)?;
    let chapters = catalogue.select(&args.selection.chapters)?;
    console::print(&match args.format {
        ListFormat::Text => listing::text(&chapters),
        ListFormat::Json => listing::json(&chapters),
    })?;
    Ok(Verdict::Pass)
}
