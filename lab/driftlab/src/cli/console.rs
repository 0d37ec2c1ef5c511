//! Standard output, standard error and the progress bar.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{LazyLock, Mutex};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::disk::resolve;
use crate::error::{Error, Result};
use crate::report::{printable, without_ci_commands};
use crate::store::{SNAPSHOTS, Source};

pub(super) fn print(text: &str) -> Result<()> {
    print_with(|out| out.write_all(text.as_bytes()))
}

/// Prints what `write` writes. If the reader closes the pipe early, as `head` does, that is not an error.
pub(super) fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = WholeLines(Vec::new());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}; send it elsewhere")))
        }
        _ => Ok(()),
    }
}

/// Buffers standard output and passes it on in whole lines, so that a CI command is never split before it is escaped.
struct WholeLines(Vec<u8>);

impl Write for WholeLines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() > 1 << 16 && self.0.ends_with(b"\n") {
            self.flush()?;
        }
        let line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        self.0.extend_from_slice(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = without_ci_commands(&String::from_utf8_lossy(&self.0));
        self.0.clear();
        let mut stdout = anstream::stdout().lock();
        stdout.write_all(text.as_bytes())?;
        stdout.flush()
    }
}

/// Prints one message, which may hold users' text, on standard error.
pub(super) fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}", message(text));
}

/// Escapes a message, and marks each line after the first as a continuation, so that it cannot be mistaken for a
/// separate line of our output.
pub(super) fn message(text: &str) -> String {
    without_ci_commands(&text.lines().map(printable).collect::<Vec<_>>().join("\n  | "))
}

/// Creates a progress bar. It is drawn on standard error, and only if that is a terminal.
pub(super) fn progress(count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
    ProgressBar::new(count as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows how far a calibration is: as a bar on a terminal, and in a log as a line for each quarter or half minute.
pub(super) struct Meter {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Meter {
    pub(super) fn new() -> Self {
        Self { bar: progress(0), last_line: Mutex::new(Instant::now()) }
    }

    pub(super) fn show(&self, id: &str, ended: usize, planned: usize) {
        self.bar.set_length(planned as u64);
        self.bar.set_position(ended as u64);
        let mut last_line = self.last_line.lock().expect("printing does not panic");
        let ends_a_quarter = 4 * ended / planned > 4 * (ended - 1) / planned;
        if self.bar.is_hidden() && (ends_a_quarter || last_line.elapsed().as_secs() >= 30) {
            note(&format!("calibrating {id}: {ended} of up to {planned} runs"));
            *last_line = Instant::now();
        }
    }
}

/// Returns the name by which this program was started.
pub(super) fn program_name() -> &'static str {
    static NAME: LazyLock<String> = LazyLock::new(|| {
        let path = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
        path.file_stem().map_or("lab".into(), |name| name.to_string_lossy().into_owned())
    });
    &NAME
}

/// Returns the command that accepts a change to the chapters of `config` into `snapshots`.
pub(super) fn accept_command(config: Option<&Path>, snapshots: Option<&Source>) -> String {
    let mut command = format!("{} accept", program_name());
    if let Some(file) = config {
        command += &format!(" --config {}", shell_word(file, "FILE"));
    }
    if let Some(Source::Disk(folder)) = snapshots
        && resolve(folder) != resolve(SNAPSHOTS.as_ref())
    {
        command += &format!(" --snapshots {}", shell_word(folder, "DIR"));
    }
    command
}

/// Returns `path` as one shell word. If it would need quotes, this returns `placeholder` for the user to fill in,
/// because shells differ in how they quote.
pub(super) fn shell_word(path: &Path, placeholder: &str) -> String {
    let word = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = !word.starts_with('-') && word.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c));
    if is_plain { word } else { placeholder.into() }
}
