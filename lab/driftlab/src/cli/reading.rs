//! The flags of `diff` and `check` that say how a file is read.

use std::path::Path;

use clap::Args;

use super::console;
use crate::error::{Error, Result};
use crate::read::ReadAs;
use crate::record::{Array, Declared, Item, Rules};
use crate::run::{Shared, read_shared};

#[derive(Args)]
pub(super) struct Reading {
    /// Use this reader, whatever the extension says; in a folder, where it names none
    #[arg(long, value_name = "READER", value_parser = ReadAs::words())]
    read_as: Option<String>,
    /// Leave the matches of this regular expression out of every text
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    mask: Vec<String>,
}

impl Reading {
    /// Returns what the top of the `config` file says. `--read-as` replaces its readers.
    pub(super) fn with_config(&self, config: Option<&Path>) -> Result<Shared> {
        let mut shared = config.map_or_else(|| Ok(Shared::default()), read_shared)?;
        if let Some(word) = &self.read_as {
            shared.read_as = ReadAs { all: Some(ReadAs::reader(word).map_err(Error::new)?), named: Vec::new() };
        }
        Ok(shared)
    }

    pub(super) fn add_mask(&self, rules: &mut Rules) -> Result<()> {
        if !self.mask.is_empty() {
            let masks: Array = self.mask.iter().map(|mask| Item::Text(mask)).collect();
            rules.add_shared("*", Declared::of_mask(Item::List(masks.list())).map_err(Error::new)?);
        }
        Ok(())
    }

    /// Returns the flags as they go into a printed command, each after a space.
    pub(super) fn flags(&self) -> String {
        let masks = self.mask.iter().map(|mask| format!(" --mask {}", console::shell_word(mask.as_ref(), "REGEX")));
        self.read_as.iter().map(|word| format!(" --read-as {word}")).chain(masks).collect()
    }
}
