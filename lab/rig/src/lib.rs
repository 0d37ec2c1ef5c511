//! Runs a real binary in a real temporary project.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

/// A temporary folder, and the program to run in it.
#[derive(Debug)]
pub struct Project {
    folder: TempDir,
    program: PathBuf,
}

/// How a run ended.
#[derive(Debug)]
pub struct Ran {
    /// The exit code, or -1 after a signal.
    pub code: i32,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

impl Project {
    /// An empty project.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self { folder: TempDir::new().unwrap(), program: program.into() }
    }

    /// The full path of a file in the project.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, and the folders that it needs.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Reads a file.
    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Reads a JSON file.
    #[track_caller]
    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The files directly in a folder, by name.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        entries
            .filter_map(|entry| Some((entry.file_name().into_string().ok()?, fs::read_to_string(entry.path()).ok()?)))
            .collect()
    }

    /// The program with `arguments`, which are split at spaces, ready to start in the project.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.other(&self.program);
        command.args(arguments.split_whitespace());
        command
    }

    /// Another program, ready to start in the project, out of reach of the user's git settings.
    pub fn other(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).env("NO_COLOR", "1").env_remove("CLICOLOR_FORCE");
        // Accepting is refused in CI.
        command.env_remove("CI").env_remove("TF_BUILD");
        command
            .env("GIT_CEILING_DIRECTORIES", self.folder.path().parent().unwrap())
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE");
        command.env("GIT_CONFIG_GLOBAL", self.path("none")).env("GIT_CONFIG_NOSYSTEM", "1");
        command
    }

    /// Runs the program to its end.
    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    /// Runs git, which must succeed.
    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> Ran {
        let mut git = self.other("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "init.defaultBranch=main"]);
        Ran::from(git.args(arguments).output().unwrap()).exits(0)
    }

    /// Commits everything but `out`.
    pub fn commit(&self, subject: &str) {
        self.write(".gitignore", "out\n").git(&["init"]);
        self.git(&["add", "."]);
        self.git(&["commit", "-m", subject]);
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(".exe", "");
        Self { code: output.status.code().unwrap_or(-1), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Ran {
    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "\n{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that either stream holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Standard output without the time that the run took.
    pub fn transcript(&self) -> String {
        self.stdout.lines().map(|line| format!("{}\n", line.split(" elapsed_ms=").next().unwrap_or(line))).collect()
    }
}
