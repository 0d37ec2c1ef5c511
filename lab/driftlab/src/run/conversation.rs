//! A child process that answers each line with one line, and must finish before a deadline.
//!
//! Requests are written and answers are read on the caller's thread, which keeps an exchange fast. A second thread
//! kills the process at the deadline, and that unblocks the caller.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::capture::Tail;
use super::process_tree::ProcessTree;
use crate::protocol::excerpt;

const MAX_LINE_BYTES: usize = 16 << 20;
/// How long a program gets to end by itself, once its input or its output is closed.
const GRACE: Duration = Duration::from_secs(1);
/// How long it gets after its last answer. A check for leaks runs only then, and can be slow.
const LAST_GRACE: Duration = Duration::from_secs(10);
/// How often the watchdog checks whether the program has exited.
const POLL: Duration = Duration::from_millis(20);

pub(super) struct Conversation {
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    limit: Duration,
    /// The sender tells the watchdog how long the program has left to end by itself.
    watchdog: Option<(Sender<Duration>, JoinHandle<Ending>)>,
    errors: Arc<Mutex<Tail>>,
    /// Disconnects when standard error has been read to its end.
    errors_closed: Receiver<()>,
}

enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Killed,
}

impl Conversation {
    /// Takes ownership of a program whose three streams are piped. `limit` is the total time that it may run.
    pub(super) fn new(mut process: ProcessTree, limit: Duration) -> Self {
        let input = process.child.stdin.take();
        let (output, stderr) = process.child.stdout.take().zip(process.child.stderr.take()).expect("both are piped");
        let ((stop, stopped), (closed, errors_closed)) = (mpsc::channel(), mpsc::channel());
        let errors = Arc::new(Mutex::new(Tail::default()));
        let tail = errors.clone();
        thread::spawn(move || {
            keep_tail(stderr, &tail);
            drop(closed);
        });
        let deadline = Instant::now() + limit;
        let watchdog = Some((stop, thread::spawn(move || watch(process, deadline, &stopped))));
        Self { input, output: BufReader::with_capacity(1 << 16, output), limit, watchdog, errors, errors_closed }
    }

    pub(super) fn greeting(&mut self) -> Result<String, String> {
        self.read_line("its greeting")
    }

    pub(super) fn ask(&mut self, request: &str) -> Result<String, String> {
        self.refuse_extra_output()?;
        let line = format!("{request}\n");
        if self.input.as_mut().is_none_or(|input| input.write_all(line.as_bytes()).is_err()) {
            return Err(self.explain_silence("its answer", Instant::now()));
        }
        let answer = self.read_line("its answer")?;
        self.refuse_extra_output().map(|()| answer)
    }

    /// Closes the program's input, and waits for it to end. Returns what was wrong with its ending, if anything, and
    /// the last part of its standard error.
    pub(super) fn finish(&mut self) -> (Option<String>, String) {
        let failure = match self.end(LAST_GRACE) {
            Ending::Exited(status) if status.success() => None,
            Ending::Exited(status) => Some(format!("it ended with {status} after its last answer")),
            Ending::TimedOut | Ending::Killed => Some("it did not end after its last answer".into()),
        };
        let _ = self.errors_closed.recv_timeout(GRACE);
        (failure, std::mem::take(&mut *self.errors.lock().expect("keeping a tail cannot panic")).into_text())
    }

    fn read_line(&mut self, wanted: &str) -> Result<String, String> {
        let (mut line, since) = (Vec::new(), Instant::now());
        // A failed read leaves the line without a newline, so it is handled like a closed pipe.
        let _ = self.output.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line);
        if line.ends_with(b"\n") {
            Ok(String::from_utf8_lossy(&line).trim_end().to_owned())
        } else if line.len() == MAX_LINE_BYTES {
            Err(format!("it printed {} MiB without ending the line of {wanted}", MAX_LINE_BYTES >> 20))
        } else {
            Err(self.explain_silence(wanted, since))
        }
    }

    /// Fails if the program printed an extra line, which would be mistaken for the next answer.
    fn refuse_extra_output(&self) -> Result<(), String> {
        let Some(extra) = String::from_utf8_lossy(self.output.buffer()).lines().next().map(excerpt) else {
            return Ok(());
        };
        Err(format!(
            "it printed an extra line; print one line for each request, and anything else to standard error\nextra line: {extra}"
        ))
    }

    fn explain_silence(&mut self, wanted: &str, since: Instant) -> String {
        let waited = since.elapsed().as_secs_f64();
        match self.end(GRACE) {
            Ending::Exited(status) => format!("it ended with {status} before {wanted}"),
            Ending::Killed => format!("it closed its input or output before {wanted}"),
            Ending::TimedOut => format!(
                "it timed out after {} s, of which the lab waited {waited:.1} s for {wanted}; end and flush each line, \
                 or raise --timeout or timeout_s if it needs longer",
                self.limit.as_secs_f64()
            ),
        }
    }

    fn end(&mut self, grace: Duration) -> Ending {
        self.input = None;
        let Some((stop, watchdog)) = self.watchdog.take() else { return Ending::Killed };
        let _ = stop.send(grace);
        watchdog.join().unwrap_or(Ending::Killed)
    }
}

/// Waits until the program exits or must be stopped. Dropping the process tree then kills whatever is still running.
fn watch(mut process: ProcessTree, deadline: Instant, stopped: &Receiver<Duration>) -> Ending {
    let grace = loop {
        match stopped.recv_timeout(POLL) {
            Ok(grace) => break grace,
            Err(RecvTimeoutError::Disconnected) => break GRACE,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(status) = process.wait_until(Instant::now()) {
            return Ending::Exited(status);
        }
        if Instant::now() >= deadline {
            return Ending::TimedOut;
        }
    };
    process.wait_until((Instant::now() + grace).min(deadline + GRACE)).map_or(Ending::Killed, Ending::Exited)
}

fn keep_tail(mut stream: impl Read, tail: &Mutex<Tail>) {
    let mut chunk = [0; 1 << 14];
    while let Ok(count @ 1..) = stream.read(&mut chunk) {
        tail.lock().expect("keeping a tail cannot panic").push(&chunk[..count]);
    }
}
