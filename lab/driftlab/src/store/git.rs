//! Reads commits through the user's `git`, without touching the work tree.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::check_size;
use crate::error::{Error, Result};

pub(super) const DEEPEN: &str =
    "fetch the rest with `git fetch --unshallow`, or check out with `fetch-depth: 0` in GitHub Actions";

/// A running `git cat-file --batch`.
pub(super) struct Git {
    batch: Child,
    replies: BufReader<ChildStdout>,
    pub shallow: bool,
}

pub(super) enum Object {
    File(Vec<u8>),
    Folder(Vec<String>),
}

struct Reply {
    id: String,
    kind: String,
    bytes: Vec<u8>,
}

impl Git {
    pub(super) fn open() -> Result<Self> {
        let shallow = output(&["rev-parse", "--is-shallow-repository"])?.trim() == "true";
        let mut command = git(&["cat-file", "--batch"]);
        let mut batch =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(no_git)?;
        let replies = BufReader::new(batch.stdout.take().expect("it is piped"));
        Ok(Self { batch, replies, shallow })
    }

    /// The id of the commit that `revision` names.
    pub(super) fn commit(&mut self, revision: &str) -> Result<String> {
        let cause = match self.ask(&format!("{revision}^{{commit}}"))? {
            Some(reply) => return Ok(reply.id),
            None if self.shallow => {
                format!("this is a shallow clone, and it does not have `{revision}`; {DEEPEN}")
            }
            None => format!(
                "unknown revision `{revision}`; give a commit, branch or tag that `git log` knows, or fetch it first"
            ),
        };
        Err(Error::new(format!("git:{revision}: {cause}")))
    }

    /// What `commit` has at `path`, which is relative to the current folder.
    pub(super) fn at(&mut self, commit: &str, path: &str) -> Result<Option<Object>> {
        let path = if cfg!(windows) { path.replace('\\', "/") } else { path.to_owned() };
        Ok(self.ask(&format!("{commit}:./{path}"))?.and_then(|reply| match reply.kind.as_str() {
            "blob" => Some(Object::File(reply.bytes)),
            "tree" => Some(Object::Folder(tree_names(&reply.bytes, reply.id.len() / 2))),
            _ => None,
        }))
    }

    fn ask(&mut self, name: &str) -> Result<Option<Reply>> {
        if name.contains(['\n', '\r']) {
            return Ok(None);
        }
        let mut header = String::new();
        let requests = self.batch.stdin.as_mut().expect("it is piped");
        if !matches!(writeln!(requests, "{name}").and_then(|()| self.replies.read_line(&mut header)), Ok(1..)) {
            return Err(self.failure(name));
        }
        let [id, kind, size] = header.split_whitespace().collect::<Vec<_>>()[..] else {
            return Ok(None);
        };
        let Ok(size) = size.parse::<u64>() else { return Ok(None) };
        check_size(size, &format_args!("git:{name}"))?;
        let mut bytes = vec![0; size as usize + 1];
        self.replies.read_exact(&mut bytes).map_err(|_| self.failure(name))?;
        bytes.pop();
        Ok(Some(Reply { id: id.into(), kind: kind.into(), bytes }))
    }

    fn failure(&mut self, name: &str) -> Error {
        let mut said = String::new();
        let _ = self.batch.stderr.take().map(|mut stderr| stderr.read_to_string(&mut said));
        Error::new(format!("git could not read `{name}`: {}", said.trim()))
    }
}

impl Drop for Git {
    fn drop(&mut self) {
        let _ = self.batch.kill();
        let _ = self.batch.wait();
    }
}

/// A tree is a run of `MODE NAME\0` entries, each followed by a binary id.
fn tree_names(mut tree: &[u8], id_bytes: usize) -> Vec<String> {
    let mut names = Vec::new();
    while let Some(end) = tree.iter().position(|&byte| byte == 0) {
        names.extend(String::from_utf8_lossy(&tree[..end]).split_once(' ').map(|(_, name)| name.to_owned()));
        tree = tree.get(end + 1 + id_bytes..).unwrap_or_default();
    }
    names
}

/// The commit that is checked out here, if there is one.
pub(crate) fn head_revision() -> Option<String> {
    output(&["rev-parse", "--verify", "--quiet", "HEAD"]).ok().map(|id| id.trim().to_owned())
}

pub(super) fn output(args: &[&str]) -> Result<String> {
    let output = git(args).output().map_err(no_git)?;
    let said = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else if said.contains("not a git repository") {
        Err(Error::new(
            "the current folder is not inside a git repository; run this from your checkout, or name files or folders",
        ))
    } else {
        Err(Error::new(format!("git {} failed: {}", args[0], said.trim())))
    }
}

fn git(args: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.args(args).env("LC_ALL", "C").env("GIT_LITERAL_PATHSPECS", "1");
    command
}

fn no_git(error: io::Error) -> Error {
    Error::new(format!("cannot start git: {error}; install it, or name files or folders"))
}
