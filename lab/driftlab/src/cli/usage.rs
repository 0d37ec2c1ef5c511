//! How a command line that is wrong, or any other error, ends the program.

use std::process::ExitCode;

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue};

use super::args::Cli;
use super::console;
use crate::error::{Error, Result};

/// The exit code for wrong usage, unreadable input or unwritable output. clap uses the same code.
const ERROR: u8 = 2;

pub(super) fn exit(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        console::note(&format!("error: {error}"));
        ERROR.into()
    })
}

/// Lets clap print its help or its error and exit. If the error could quote an argument that needs escaping, this
/// returns it as our own error instead.
pub(super) fn usage_error(error: clap::Error) -> Error {
    if let Some(ContextValue::String(flag)) = error.get(ContextKind::InvalidArg)
        && let Some(verb) = flag.strip_prefix("--").and_then(|name| command().find_subcommand(name).cloned())
    {
        return Error::new(format!("`{}` is a command, so write it without the dashes", verb.get_name()));
    }
    let is_plain = |argument: &str| console::message(argument) == argument;
    if !error.use_stderr() || std::env::args_os().all(|argument| is_plain(&argument.to_string_lossy())) {
        error.exit();
    }
    Error::new(error.to_string().trim_start_matches("error: "))
}

pub(super) fn command() -> clap::Command {
    Cli::command().display_name(console::program_name()).bin_name(console::program_name())
}
