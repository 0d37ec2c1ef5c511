//! A chapter in any language: a program that prints its results, or writes them to files.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use indexmap::IndexMap;

use super::anchors::AnchorFile;
use super::arguments::Argument;
use super::capture::Tail;
use super::checks::Checks;
use super::log::{Forbidden, find_forbidden};
use super::outputs::Outputs;
use super::process_tree::ProcessTree;
use super::program::{self, StartError};
use super::scratch::Scratch;
use super::timed_out;
use crate::chapter::{Lab, Precision};
use crate::record::Value;

const MAX_OUTPUT_BYTES: usize = 64 << 20;
/// How often a running program is looked at.
const POLL: Duration = Duration::from_millis(10);
const PARAM_PREFIX: &str = "LAB_PARAM_";
const ANCHORS_VARIABLE: &str = "LAB_ANCHORS";
pub(super) const OUT_VARIABLE: &str = "LAB_OUT";

pub(super) struct CommandChapter {
    pub program: String,
    pub arguments: Vec<String>,
    /// The arguments that follow `arguments`. They may contain placeholders.
    pub args: Vec<Argument>,
    pub folder: PathBuf,
    pub env: IndexMap<String, String>,
    pub timeout: Duration,
    pub optional: bool,
    pub fail_on_log: Vec<Forbidden>,
    pub outputs: Outputs,
    pub anchors: Option<AnchorFile>,
    pub precision: Precision,
    pub checks: Checks,
}

enum Stream {
    Out(Vec<u8>),
    Err(Vec<u8>),
}

#[derive(Default)]
struct Printed {
    out: Vec<u8>,
    err: Vec<u8>,
    closed: usize,
}

impl CommandChapter {
    pub(super) fn run(&self, lab: &mut Lab) {
        let program = &self.program;
        let scratch = Scratch::new();
        let out = match &scratch {
            Ok(folder) => folder.path(),
            Err(error) if self.needs_folder() => {
                return lab
                    .fail(format!("cannot make a folder for the outputs: {error}; set TMPDIR, or TEMP on Windows"));
            }
            Err(_) => Path::new(""),
        };
        let anchors = self.anchors.as_ref().map_or(Ok(None), |file| file.write(lab, self.precision));
        let anchors = match anchors {
            Ok(anchors) => anchors,
            Err(why) => return lab.fail(why),
        };
        let prepare = |command: &mut Command| {
            self.prepare(command, lab, out);
            command.env_remove(ANCHORS_VARIABLE).envs(anchors.as_ref().map(|(_, file)| (ANCHORS_VARIABLE, file)));
        };
        let mut process = match program::start(program, &self.folder, &self.env, prepare) {
            Ok(process) => process,
            Err(StartError::Broken(why)) => return lab.fail(why),
            Err(StartError::NotInstalled) if self.optional => return lab.skip(format!("`{program}` is not installed")),
            Err(StartError::NotInstalled) => return lab.fail(program::not_installed(program, "chapter")),
        };
        let mut printed = Printed::default();
        let result = self.watch(&mut process, &mut printed).and_then(|()| self.outputs.read(&printed.out, out));
        if let Some(why) = [&printed.err, &printed.out].iter().find_map(|log| find_forbidden(&self.fail_on_log, log)) {
            lab.fail(format!("`{program}` {why}"));
        }
        let (mut output, mut errors) = (Tail::default(), Tail::default());
        errors.push(&printed.err);
        if result.is_err() || self.outputs.stdout.is_none() {
            output.push(&printed.out[printed.out.len().saturating_sub(2000)..]);
        }
        match result {
            Ok(record) => {
                self.checks.apply(program, record, lab);
                if self.precision == Precision::F32 {
                    lab.metrics.values_mut().for_each(Value::prefer_f32);
                }
                self.anchors.iter().for_each(|file| file.mark(lab));
            }
            Err(why) if self.arguments.iter().any(|argument| argument.contains("{out}")) => {
                lab.fail(format!("`{program}` {why}; `{{out}}` is replaced only in `args`, and not in `command`"));
            }
            Err(why) => lab.fail(format!("`{program}` {why}")),
        }
        lab.notes.output = [output.into_text(), errors.into_text()].join("\n").trim_matches('\n').to_owned();
    }

    fn needs_folder(&self) -> bool {
        !self.outputs.files.is_empty() || self.args.iter().any(Argument::names_the_folder)
    }

    fn prepare(&self, command: &mut Command, lab: &Lab, out: &Path) {
        command.args(&self.arguments).args(self.args.iter().map(|argument| argument.filled(&lab.params, out)));
        if !self.env.contains_key(OUT_VARIABLE) {
            command.env(OUT_VARIABLE, out);
        }
        for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with(PARAM_PREFIX)) {
            command.env_remove(name);
        }
        for (name, value) in &lab.params.values {
            command.env(format!("{PARAM_PREFIX}{}", name.to_uppercase()), value.to_plain_text());
        }
        command.env("LAB_JITTER_SEED", lab.params.jitter_seed.to_string());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    }

    /// Waits for the program to exit, then kills any process that it left running.
    fn watch(&self, process: &mut ProcessTree, printed: &mut Printed) -> Result<(), String> {
        let deadline = Instant::now() + self.timeout;
        let streams = read_streams(process);
        let mut status = None;
        while status.is_none() && !printed.flooded() && !Scratch::is_interrupted() && Instant::now() < deadline {
            // Children may hold the pipes open after the program has exited, so check the pipes and the exit
            // separately.
            let both_closed = printed.receive(&streams, POLL);
            status = process.wait_until(Instant::now() + if both_closed { POLL } else { Duration::ZERO });
        }
        process.kill();
        let both_closed = printed.receive(&streams, Duration::from_secs(1));
        match status {
            _ if printed.flooded() => Err(format!("printed past the limit of {} MiB", MAX_OUTPUT_BYTES >> 20)),
            None => Err(timed_out(self.timeout) + " or timeout_s"),
            Some(status) if !status.success() => Err(format!("ended with {status}")),
            Some(_) if !both_closed => {
                Err("left a detached process holding its output; redirect the output of that process".into())
            }
            Some(_) => Ok(()),
        }
    }
}

/// Reads both output streams in the background. Each is sent as one message, when it closes or exceeds the size limit.
fn read_streams(process: &mut ProcessTree) -> Receiver<Stream> {
    let (stdout, stderr) = process.child.stdout.take().zip(process.child.stderr.take()).expect("both are piped");
    let (send, streams) = mpsc::channel();
    read_stream(Box::new(stdout), Stream::Out, send.clone());
    read_stream(Box::new(stderr), Stream::Err, send);
    streams
}

fn read_stream(pipe: Box<dyn Read + Send>, stream: fn(Vec<u8>) -> Stream, send: Sender<Stream>) {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = pipe.take(MAX_OUTPUT_BYTES as u64 + 1).read_to_end(&mut bytes);
        let _ = send.send(stream(bytes));
    });
}

impl Printed {
    /// Receives the streams, waiting up to `patience` for each. It returns whether both have closed.
    fn receive(&mut self, streams: &Receiver<Stream>, patience: Duration) -> bool {
        while self.closed < 2 {
            match streams.recv_timeout(patience) {
                Ok(Stream::Out(bytes)) => self.out = bytes,
                Ok(Stream::Err(bytes)) => self.err = bytes,
                Err(_) => return false,
            }
            self.closed += 1;
        }
        true
    }

    fn flooded(&self) -> bool {
        self.out.len().max(self.err.len()) > MAX_OUTPUT_BYTES
    }
}
