//! Standard output, standard error and the progress bar.

use std::io::{self, Write};
use std::sync::LazyLock;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::{Error, Result};

/// A reader that has left, as `head` does, changes neither the files nor the exit code.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}; send it elsewhere")))
        }
        _ => Ok(()),
    }
}

pub(super) fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

/// Drawn on standard error, and only if that is a terminal.
pub(super) fn progress(count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
    ProgressBar::new(count as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// What the user calls this program.
pub(super) fn program_name() -> &'static str {
    static NAME: LazyLock<String> = LazyLock::new(|| {
        let path = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
        path.file_stem().map_or("lab".into(), |name| name.to_string_lossy().into_owned())
    });
    &NAME
}

/// The command that accepts a change.
pub(super) fn accept_command() -> String {
    format!("{} accept", program_name())
}
