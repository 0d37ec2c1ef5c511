//! The product as a stranger meets it: installed, depended on, and seen in a browser.
//!
//! These build whole projects or need more than Rust, so they are ignored by default. `.ci/run` runs them with
//! `cargo test -p xtask --test outside -- --ignored`. Those that go through git see only what is committed.

mod bisect;
mod browser;
mod insta;
mod install;
mod languages;
mod platformer;
mod replay;
mod simulations;
mod snapshots;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use xshell::{Cmd, Shell, cmd};

/// A shell in an empty folder outside the checkout.
struct Scratch {
    sh: Shell,
    _folder: tempfile::TempDir,
    /// All builds share one target folder, so tests take turns.
    _turn: MutexGuard<'static, ()>,
}

fn scratch() -> Scratch {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let (sh, folder) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
    sh.change_dir(folder.path());
    sh.set_var("CARGO_TARGET_DIR", target());
    sh.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    // A user's own machine, where snapshots can be accepted.
    sh.set_var("CI", "");
    Scratch { sh, _folder: folder, _turn: turn }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("outside")
}

/// Builds one of the workspace's two programs.
fn program(sh: &Shell, name: &str) -> PathBuf {
    let root = root();
    expect(0, cmd!(sh, "cargo build --manifest-path {root}/Cargo.toml --package {name}"));
    target().join("debug").join(name)
}

/// Runs a command, which must end with `code`, and gives all that it printed.
#[track_caller]
fn expect(code: i32, command: Cmd) -> String {
    let name = command.to_string();
    let output = command.ignore_status().output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(code), "{name}\n{printed}");
    printed
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{:.5000}", text);
    }
}

#[track_caller]
fn edit(sh: &Shell, file: &str, from: &str, to: &str) {
    let text = sh.read_file(file).unwrap();
    assert_has(&text, &[from]);
    sh.write_file(file, text.replace(from, to)).unwrap();
}

/// Copies the example project here, still depending on this checkout.
fn copy_platformer(sh: &Shell) {
    copy_project(sh, "examples/platformer");
    edit(sh, "Cargo.toml", "../..", &root().to_string_lossy().replace('\\', "/"));
}

/// Copies here the files that git tracks in a folder of this checkout.
fn copy_project(sh: &Shell, folder: &str) {
    let example = root().join(folder);
    for file in cmd!(sh, "git -C {example} ls-files").read().unwrap().lines() {
        sh.write_file(file, sh.read_file(example.join(file)).unwrap()).unwrap();
    }
}
