//! Finds and starts a user's program. It distinguishes a program that is not installed from one that is broken.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use indexmap::IndexMap;

use super::process_tree::ProcessTree;

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
/// The error with which Windows refuses a file that is not a program.
const BAD_EXE_FORMAT: i32 = 193;

/// Why a program did not start.
pub(super) enum StartError {
    /// Nothing in PATH has that name. This is the only error for which an optional chapter is skipped.
    NotInstalled,
    /// The command is wrong, or its program cannot start. The text names the program, the cause and the fix.
    Broken(String),
}

/// Starts `program` in `folder` with the extra variables `env`. `prepare` adds the arguments and the streams.
pub(super) fn start(
    program: &str,
    folder: &Path,
    env: &IndexMap<String, String>,
    prepare: impl FnOnce(&mut Command),
) -> Result<ProcessTree, StartError> {
    let found = find(program, folder, env);
    // The system may know of more places than PATH, such as its own folders on Windows.
    let mut command = Command::new(found.as_deref().unwrap_or(program.as_ref()));
    prepare(command.current_dir(folder).envs(env));
    ProcessTree::spawn(&mut command).map_err(|error| {
        let why = match (error.kind(), &found) {
            (io::ErrorKind::NotFound, None) => return why_missing(program, folder),
            (io::ErrorKind::NotFound, Some(path)) if !path.exists() => {
                format!("{} is a link to a file that does not exist; install the program again", path.display())
            }
            (io::ErrorKind::NotFound, Some(path)) => format!(
                "the interpreter of {} was not found; fix its `#!` line, or save it with LF line endings",
                path.display()
            ),
            _ if cfg!(windows) && error.raw_os_error() == Some(BAD_EXE_FORMAT) => {
                format!("Windows cannot run this file; if it is a script, {}", interpreter_first(program))
            }
            _ => error.to_string(),
        };
        StartError::Broken(format!("cannot start `{program}`: {why}"))
    })
}

/// Returns whether starting `program` would give [`StartError::NotInstalled`].
pub(super) fn is_not_installed(program: &str, folder: &Path, env: &IndexMap<String, String>) -> bool {
    find(program, folder, env).is_none() && matches!(why_missing(program, folder), StartError::NotInstalled)
}

/// Explains a [`StartError::NotInstalled`]. `owner` is the chapter or the subject that could be marked optional.
pub(super) fn not_installed(program: &str, owner: &str) -> String {
    format!("there is no program `{program}`; install it, or mark the {owner} `optional = true`")
}

/// Tells a program that is not installed from a command that would find none on any machine, and so would skip for ever.
fn why_missing(program: &str, folder: &Path) -> StartError {
    let find = |program: &str| find(program, folder, &IndexMap::new());
    let remedy = if program.split_once(' ').is_some_and(|(first, _)| find(first).is_some()) {
        format!(r#"give each word of `command` its own quotes, as in ["{PYTHON}", "jump.py"]"#)
    } else if program.contains(['/', '\\']) {
        format!("build it, or correct the path, which starts from {}", folder.display())
    } else {
        match find(&format!("./{program}")) {
            Some(file) if is_runnable(&file) => {
                format!(r#"a name without a folder is looked up only in PATH, so write "./{program}""#)
            }
            Some(_) => interpreter_first(program),
            None => return StartError::NotInstalled,
        }
    };
    StartError::Broken(format!("there is no program `{program}`; {remedy}"))
}

fn interpreter_first(script: &str) -> String {
    format!(r#"put its interpreter first, as in ["{PYTHON}", "{script}"]"#)
}

/// Returns whether `file` can start without an interpreter or a shell.
fn is_runnable(file: &Path) -> bool {
    if cfg!(windows) {
        let extension = file.extension().unwrap_or_default();
        ["exe", "com", "bat", "cmd"].iter().any(|runnable| extension.eq_ignore_ascii_case(runnable))
    } else {
        which::which(file).is_ok()
    }
}

/// Returns the file that `program` names, whether or not it can run. A path is relative to `folder`. A bare name is
/// looked up in PATH, which `env` may replace. On Windows, each extension in PATHEXT is tried.
fn find(program: &str, folder: &Path, env: &IndexMap<String, String>) -> Option<PathBuf> {
    let is_path_variable = |name: &str| name == "PATH" || cfg!(windows) && name.eq_ignore_ascii_case("PATH");
    let own_path = env.iter().find(|(name, _)| is_path_variable(name)).map(|(_, value)| OsString::from(value));
    let search_path = own_path.or_else(|| env::var_os("PATH"));
    if let Ok(runnable) = which::which_in(program, search_path.as_ref(), folder) {
        return Some(runnable);
    }
    let folders: Vec<_> = if Path::new(program).components().count() > 1 {
        vec![folder.into()]
    } else {
        search_path.iter().flat_map(env::split_paths).map(|entry| folder.join(entry)).collect()
    };
    folders
        .into_iter()
        .map(|folder| folder.join(program))
        .find(|file| file.symlink_metadata().is_ok() && !file.is_dir())
}
