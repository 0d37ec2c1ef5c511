//! A long-lived copy of this program that runs chapters, so that a crash in one chapter does not affect the others.
//!
//! Requests and replies are JSON lines on two pipes. Before it runs any chapter, the worker moves those pipes away from
//! its standard streams. What a chapter prints, on either stream, reaches the parent on a third pipe.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::capture::Tail;
use super::process_tree::ProcessTree;
use super::wire::{Reply, Request, json_line};
use super::{Detail, Job, timed_out};
use crate::chapter::{Chapter, Outcome, Params};
use crate::record::Record;

const ARGUMENT: &str = "--driftlab-worker";
/// Marks the end of whatever the program printed before it became a worker.
const READY: &[u8] = b"\0driftlab ready\n";
/// Marks the end of one chapter's output.
const END_OF_OUTPUT: &[u8] = b"\0driftlab end of output\x1e";
/// How long a worker that is ending gets to deliver its exit status and its last output.
const GRACE: Duration = Duration::from_secs(2);

/// The parent's connection to a worker.
pub(super) struct Worker {
    process: ProcessTree,
    replies: Receiver<Vec<u8>>,
    outputs: Receiver<Tail>,
}

/// Why a worker can no longer be used, and what it printed last.
pub(super) struct Crash {
    pub cause: String,
    pub output: String,
}

impl Worker {
    pub(super) fn start() -> Result<Self, Crash> {
        let spawn = || {
            let mut command = Command::new(std::env::current_exe()?);
            ProcessTree::spawn(
                command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()),
            )
        };
        let mut process = spawn().map_err(|error| Crash {
            cause: format!("cannot start a worker process: {error}; under an emulator, use --isolate none"),
            output: String::new(),
        })?;
        let (stdout, stderr) = process.child.stdout.take().zip(process.child.stderr.take()).expect("both are piped");
        let ((reply, replies), (output, outputs)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || forward_replies(stdout, &reply));
        thread::spawn(move || forward_outputs(stderr, &output));
        Ok(Self { process, replies, outputs })
    }

    pub(super) fn run(&mut self, job: &Job, limit: Duration) -> Result<Outcome, Crash> {
        let Job { chapter, variant, params, detail } = job.clone();
        let program = chapter.program(variant).cloned();
        let request = json_line(&Request {
            chapter: chapter.id.clone(),
            variant,
            params: params.values,
            jitter_seed: params.jitter_seed,
            anchors: params.anchors.map(|anchors| anchors.record.to_json()),
            detail,
            program,
        });
        // If the write fails, the worker has exited. The reply channel reports that below.
        let _ = self.process.child.stdin.as_mut().map(|requests| requests.write_all(&request));
        let cause = match self.replies.recv_timeout(limit).map(|reply| Reply::read(&reply)) {
            Ok(Ok(mut outcome)) => {
                let output = self.output();
                if outcome.passed() && detail == Detail::Scalars {
                    outcome.notes.output.clear();
                } else {
                    outcome.notes.output = [output, outcome.notes.output].join("\n").trim_matches('\n').to_owned();
                }
                return Ok(outcome);
            }
            Ok(Err(error)) => format!("its worker sent a broken result ({error})"),
            Err(RecvTimeoutError::Timeout) => timed_out(limit),
            Err(RecvTimeoutError::Disconnected) => match self.process.wait_until(Instant::now() + GRACE) {
                Some(status) => {
                    format!("crashed: its process ended with {status} before the chapter did")
                }
                None => "crashed: it closed its worker's pipe".to_owned(),
            },
        };
        self.process.kill();
        let output = self.output();
        let overflowed = if output.contains("has overflowed its stack") { " (stack overflow)" } else { "" };
        Err(Crash { cause: cause + overflowed, output })
    }

    fn output(&self) -> String {
        self.outputs.recv_timeout(GRACE).map(Tail::into_text).unwrap_or_default()
    }
}

fn forward_replies(pipe: impl Read, replies: &Sender<Vec<u8>>) {
    let mut pipe = BufReader::with_capacity(1 << 16, pipe);
    let mut lines = std::iter::from_fn(|| {
        let mut line = Vec::new();
        pipe.read_until(b'\n', &mut line).ok().filter(|_| line.ends_with(b"\n")).map(|_| line)
    });
    if lines.any(|line| line.ends_with(READY)) {
        let _ = lines.try_for_each(|line| replies.send(line));
    }
}

fn forward_outputs(mut pipe: impl Read, outputs: &Sender<Tail>) {
    let (mut tail, mut chunk) = (Tail::default(), [0; 1 << 14]);
    while let Ok(count @ 1..) = pipe.read(&mut chunk) {
        for piece in chunk[..count].split_inclusive(|byte| Some(byte) == END_OF_OUTPUT.last()) {
            tail.push(piece);
            if tail.strip(END_OF_OUTPUT) {
                let _ = outputs.send(std::mem::take(&mut tail));
            }
        }
    }
    let _ = outputs.send(tail);
}

/// If this process was started as a worker, serves the parent until the parent closes the pipe.
pub(crate) fn serve_if_asked(chapters: &[Chapter]) -> Option<ExitCode> {
    let asked = std::env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT);
    asked.then(|| {
        let Err(error) = serve(chapters) else { return ExitCode::SUCCESS };
        let _ = writeln!(io::stderr(), "the worker cannot go on: {error}");
        ExitCode::FAILURE
    })
}

fn serve(chapters: &[Chapter]) -> io::Result<()> {
    let chapters: Vec<_> = chapters.iter().flat_map(Chapter::cases).flatten().collect();
    let contracts = super::subject::contracts(&chapters);
    let chapters: HashMap<_, _> = chapters.iter().map(|chapter| (chapter.id(), chapter)).collect();
    io::stdout().flush()?;
    let (requests, mut replies) = take_standard_streams()?;
    replies.write_all(READY)?;
    for line in BufReader::new(requests).lines() {
        let Request { chapter, variant, params, jitter_seed, anchors, detail, program } = serde_json::from_str(&line?)?;
        let unknown =
            || io::Error::other(format!("it has no chapter `{chapter}`; the list must be the same at every start"));
        let mut chapter = Cow::Borrowed(*chapters.get(chapter.as_str()).ok_or_else(unknown)?);
        let variant = program.and_then(|program| program.join(chapter.to_mut(), &contracts)).unwrap_or(variant);
        let snapshot = anchors.map(|json| Record::from_json(json.as_bytes())).transpose().map_err(io::Error::other)?;
        let params = Params { values: params, jitter_seed, ..Params::default() };
        let outcome = Job { chapter: &chapter, variant, params, detail }.anchored_to(snapshot.as_ref()).run_here();
        io::stdout().flush()?;
        io::stderr().write_all(END_OF_OUTPUT)?;
        replies.write_all(&json_line(&Reply::from(outcome)))?;
    }
    Ok(())
}

/// Reserves standard input and output for the worker. Chapters then read empty input, and print to standard error.
#[cfg(unix)]
#[expect(unsafe_code, reason = "std cannot redirect its own streams")]
fn take_standard_streams() -> io::Result<(File, File)> {
    use std::os::fd::{AsFd, AsRawFd};

    let (input, output) = (io::stdin().as_fd().try_clone_to_owned()?, io::stdout().as_fd().try_clone_to_owned()?);
    let nothing = File::open("/dev/null")?;
    // SAFETY: all four descriptors are open, and the standard ones stay open.
    if unsafe { libc::dup2(nothing.as_raw_fd(), 0) < 0 || libc::dup2(2, 1) < 0 } {
        return Err(io::Error::last_os_error());
    }
    Ok((input.into(), output.into()))
}

/// Reserves standard input and output for the worker. Chapters then read empty input, and print to standard error.
#[cfg(windows)]
#[expect(unsafe_code, reason = "std cannot redirect its own streams")]
fn take_standard_streams() -> io::Result<(File, File)> {
    use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle};
    use windows_sys::Win32::System::Console::{STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle};

    unsafe extern "C" {
        fn _dup2(from: i32, to: i32) -> i32;
    }
    let (input, output) =
        (io::stdin().as_handle().try_clone_to_owned()?, io::stdout().as_handle().try_clone_to_owned()?);
    let nothing = File::open("NUL")?.into_raw_handle();
    // SAFETY: both handles stay open for the life of the process. The C runtime keeps its own table, hence `_dup2`.
    let failed = unsafe {
        _dup2(2, 1) < 0
            || SetStdHandle(STD_INPUT_HANDLE, nothing) == 0
            || SetStdHandle(STD_OUTPUT_HANDLE, io::stderr().as_raw_handle()) == 0
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok((input.into(), output.into())) }
}
