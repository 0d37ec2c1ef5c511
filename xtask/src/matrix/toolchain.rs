//! Finds what a build for another platform needs. An error says how to install what is missing.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

/// A Rust installation.
#[derive(Clone)]
pub(super) enum Toolchain {
    OnPath,
    /// The folder that holds its `cargo` and `rustc`.
    In(PathBuf),
}

/// What a build for another platform needs.
pub(super) struct Needs {
    pub triple: &'static str,
    /// Whether the standard library's source will do in place of the target.
    pub builds_std: bool,
    /// Each of Debian's packages, and whether it is installed.
    pub packages: Vec<(&'static str, bool)>,
}

pub(super) fn runs(sh: &Shell, program: &str) -> bool {
    cmd!(sh, "{program} --version").output().is_ok()
}

impl Toolchain {
    /// Finds a toolchain that meets `needs`, on PATH or else in `fallback`.
    pub(super) fn find(sh: &Shell, needs: &Needs, fallback: Option<&Path>) -> Result<Self, String> {
        let Needs { triple, builds_std, packages } = needs;
        let folders = fallback.into_iter().flat_map(|dir| [dir.join("bin"), dir.to_owned()]);
        let all: Vec<_> = [Self::OnPath].into_iter().chain(folders.map(Self::In)).collect();
        let with_source = || all.iter().find(|rust| *builds_std && rust.has_source(sh));
        let toolchain = all.iter().find(|rust| rust.has_target(sh, triple)).or_else(with_source);

        let mut remedies = Vec::new();
        if toolchain.is_none() {
            let or_source = if *builds_std { " or rust-src" } else { "" };
            let tried = fallback.map(|dir| format!(" ({} has none)", dir.display())).unwrap_or_default();
            remedies.push(format!(
                "run `rustup target add {triple}`, or name a Rust with that target{or_source} in --cross-toolchain{tried}"
            ));
        }
        let missing: Vec<_> = packages.iter().filter(|(_, here)| !here).map(|(name, _)| *name).collect();
        if !missing.is_empty() {
            remedies.push(format!("on Debian or Ubuntu, run `apt-get install {}`", missing.join(" ")));
        }
        toolchain.filter(|_| remedies.is_empty()).cloned().ok_or_else(|| remedies.join("; and "))
    }

    fn program(&self, name: &str) -> PathBuf {
        match self {
            Self::OnPath => name.into(),
            Self::In(folder) => folder.join(format!("{name}{EXE_SUFFIX}")),
        }
    }

    pub(super) fn has_target(&self, sh: &Shell, triple: &str) -> bool {
        let rustc = self.program("rustc");
        let libraries = cmd!(sh, "{rustc} --print target-libdir --target {triple}").ignore_stderr().read();
        libraries.is_ok_and(|folder| sh.read_dir(folder).is_ok_and(|files| !files.is_empty()))
    }

    fn has_source(&self, sh: &Shell) -> bool {
        let rustc = self.program("rustc");
        let sysroot = cmd!(sh, "{rustc} --print sysroot").ignore_stderr().read();
        sysroot.is_ok_and(|folder| Path::new(&folder).join("lib/rustlib/src/rust/library").exists())
    }

    pub(super) fn cargo<'a>(&self, sh: &'a Shell) -> Result<Cmd<'a>> {
        let cargo = sh.cmd(self.program("cargo"));
        let Self::In(folder) = self else { return Ok(cargo) };
        // Add the toolchain's folder to PATH, because it may contain the linker for build scripts.
        let path = sh.var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths([folder.clone()].into_iter().chain(std::env::split_paths(&path)))?;
        Ok(cargo.env("PATH", path).env("RUSTC", self.program("rustc")))
    }
}
