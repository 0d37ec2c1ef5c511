//! Finds the test that an assertion is in, and from that the file of its snapshot.
//!
//! A file's name contains the test's target and its full path. So two tests never share a file, even if each runs in
//! its own process.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use crate::disk::{feature_flags, safe_name};
use crate::error::{Error, Result};

/// What the compiler knows about the place of an assertion.
#[derive(Debug)]
pub struct Site {
    /// The path of a function that is declared in that place, starting with its crate.
    pub function: &'static str,
    /// `CARGO_MANIFEST_DIR`.
    pub package_folder: Option<&'static str>,
    /// `CARGO_PKG_NAME`.
    pub package: Option<&'static str>,
    /// `CARGO_BIN_NAME`.
    pub program: Option<&'static str>,
    /// Whether `CARGO_TARGET_TMPDIR` is set.
    pub is_integration_test: bool,
}

/// The running test.
pub(super) struct Test {
    pub package: String,
    pub package_folder: PathBuf,
    kind: Kind,
    /// The name of the target's crate, with each `-` replaced by `_`.
    target: String,
    /// The test's path, as the test runner lists it.
    path: String,
}

#[derive(Clone, Copy)]
enum Kind {
    Library,
    Program,
    Integration,
}

impl Kind {
    /// Tells the kind of a target from Cargo's usual layout. The compiler cannot tell it to a helper in another crate.
    fn guess(target: &str, package: &str, package_folder: &Path) -> Self {
        let has = |file: &str| package_folder.join(file).exists();
        if target != package.replace('-', "_") {
            let is_program = find_target(&package_folder.join("src/bin"), target).is_some();
            if is_program { Self::Program } else { Self::Integration }
        } else if has("src/main.rs") && !has("src/lib.rs") {
            Self::Program
        } else {
            Self::Library
        }
    }
}

impl Test {
    pub(super) fn at(site: &Site) -> Result<Self> {
        // Prefer the run-time variables to the compile-time ones: the assertion may be in a helper from another
        // package.
        let package = env::var("CARGO_PKG_NAME").ok().or(site.package.map(String::from)).unwrap_or_default();
        let package_folder = env::var_os("CARGO_MANIFEST_DIR").or(site.package_folder.map(Into::into));
        let package_folder = PathBuf::from(package_folder.unwrap_or_default());
        let (site_crate, function) = site.function.split_once("::").unwrap_or_default();
        let target = running_crate().unwrap_or_else(|| site_crate.into());
        let kind = if target != site_crate {
            Kind::guess(&target, &package, &package_folder)
        } else if site.program.is_some() {
            Kind::Program
        } else if site.is_integration_test {
            Kind::Integration
        } else {
            Kind::Library
        };
        let path = test_path(function)?;
        Ok(Self { package, package_folder, kind, target, path })
    }

    /// Returns the snapshot's path, relative to `snapshots/tests`.
    pub(super) fn file(&self, name: Option<&str>) -> PathBuf {
        let folder = match self.kind {
            Kind::Library => format!("lib.{}", self.target),
            Kind::Program => format!("bin.{}", self.target),
            Kind::Integration => self.target.clone(),
        };
        // A test's path never contains `-`, so the name cannot be confused with a part of the path.
        let stem = self.path.replace("::", ".") + &name.map(|name| format!("-{name}")).unwrap_or_default();
        Path::new(&safe_name(&folder)).join(safe_name(&stem) + ".json")
    }

    /// Returns the command that runs only this test and accepts its snapshots.
    pub(super) fn accept_command(&self) -> String {
        let target = match self.kind {
            Kind::Library => "--lib".into(),
            Kind::Program => self.target_flag("--bin", [("--bin", "src/bin"), ("--example", "examples")]),
            Kind::Integration => self.target_flag("--test", [("--test", "tests"), ("--bench", "benches")]),
        };
        let runs_ignored = env::args_os().any(|word| word == "--ignored" || word == "--include-ignored");
        let ignored = if runs_ignored { " --include-ignored" } else { "" };
        let features = feature_flags(&self.package, &self.package_folder);
        let command = format!("cargo test -p {}{features} {target} --{ignored} --exact {}", self.package, self.path);
        if cfg!(windows) {
            format!("$env:DRIFTLAB_ACCEPT=1; {command}; $env:DRIFTLAB_ACCEPT=$null")
        } else {
            format!("DRIFTLAB_ACCEPT=1 {command}")
        }
    }

    /// Returns the Cargo flag that selects this target. Cargo needs the target's name, which may have `-` where the
    /// crate's name has `_`. This looks for it in the file names, and then in the manifest.
    fn target_flag(&self, usual_flag: &str, folders: [(&str, &str); 2]) -> String {
        let is_target = |name: &str| name.replace('-', "_") == self.target;
        for (flag, folder) in folders {
            if let Some(name) = find_target(&self.package_folder.join(folder), &self.target) {
                return format!("{flag} {name}");
            }
        }
        let manifest = fs::read_to_string(self.package_folder.join("Cargo.toml")).unwrap_or_default();
        format!("{usual_flag} {}", manifest.rsplit(['"', '\'']).find(|text| is_target(text)).unwrap_or(&self.target))
    }
}

/// Returns the stem of the file in `folder` that holds the crate `target`.
fn find_target(folder: &Path, target: &str) -> Option<String> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names = files.filter_map(|file| Some(file.path().file_stem()?.to_str()?.to_owned()));
    names.find(|name| name.replace('-', "_") == target)
}

/// Returns the crate of the running test program. Cargo names that program `CRATE-HASH`.
fn running_crate() -> Option<String> {
    let program = env::current_exe().ok()?;
    Some(program.file_stem()?.to_str()?.rsplit_once('-')?.0.replace('-', "_"))
}

/// Returns the path of the running test. Rust's test runner uses it as the name of the test's thread. On any other
/// thread, this uses the function that contains the assertion.
fn test_path(function: &str) -> Result<String> {
    let thread = thread::current();
    let is_path = |name: &&str| name.chars().all(|c| c.is_alphanumeric() || "_:#".contains(c));
    let around = function.rsplit_once("::").unwrap_or_default().0.trim_end_matches("::{{closure}}");
    let path = thread.name().filter(is_path).unwrap_or(around);
    // nextest runs each test in its own process, so nothing would detect two tests that share this function, and
    // therefore a snapshot.
    let is_other_test = env::var_os("NEXTEST").is_some() && !env::args_os().any(|word| word == path);
    if path == "main" || is_other_test {
        return Err(Error::new(
            "cannot tell which test this assertion belongs to; call `assert_snapshot!` on the thread of a `#[test]` \
             function, and not in a doctest or a target with `harness = false`",
        ));
    }
    Ok(path.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_in_another_crate_finds_the_programs_of_a_package() {
        let folder = tempfile::tempdir().unwrap();
        let add = |file: &str| fs::write(folder.path().join(file), "").unwrap();
        let kind = |target| Kind::guess(target, "my-game", folder.path());
        fs::create_dir_all(folder.path().join("src/bin")).unwrap();
        add("src/main.rs");
        add("src/bin/level-editor.rs");
        assert!(matches!(
            ["my_game", "level_editor", "jump"].map(kind),
            [Kind::Program, Kind::Program, Kind::Integration]
        ));
        add("src/lib.rs");
        assert!(matches!(kind("my_game"), Kind::Library));
    }
}
