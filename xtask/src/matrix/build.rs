//! The ways to build the lab.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use super::toolchain::{Needs, Toolchain, runs};
use super::windows::{self, Wine};

const AARCH64: &str = "aarch64";
const WINDOWS: &str = "windows";
const TRIPLE: &str = "aarch64-unknown-linux-gnu";
const LINKER: &str = "aarch64-linux-gnu-gcc";
const EMULATOR: &str = "qemu-aarch64";
/// Where Debian and Ubuntu put aarch64's C library.
const SYSROOT: &str = "/usr/aarch64-linux-gnu";

pub(super) enum Build {
    Debug,
    Release,
    /// With every instruction that this processor has, fused multiply-add included.
    Native,
    Aarch64(Toolchain),
    Windows(Toolchain),
    /// Without the `portable` feature: glam's SIMD paths, and the platform's own `sin` and `acos`.
    Simd,
}

/// A build whose tools are missing.
pub(super) struct Missing {
    pub name: &'static str,
    pub remedy: String,
}

/// The result of running one build of the lab.
pub(super) struct Run {
    pub lab: PathBuf,
    pub records: PathBuf,
    /// How the lab ended and what it printed, unless it passed.
    pub failure: Option<String>,
}

pub(super) fn records_folder(target: &Path) -> PathBuf {
    target.join("matrix").join("records")
}

impl Build {
    /// Returns the builds for other platforms. `fallback` is a toolchain to try after the one on PATH.
    pub(super) fn cross(sh: &Shell, fallback: Option<&Path>) -> [Result<Self, Missing>; 2] {
        let find = |name, needs| Toolchain::find(sh, &needs, fallback).map_err(|remedy| Missing { name, remedy });
        let for_aarch64 = vec![
            ("qemu-user", runs(sh, EMULATOR)),
            ("gcc-aarch64-linux-gnu", runs(sh, LINKER)),
            ("libc6-dev-arm64-cross", Path::new(SYSROOT).join("lib/libc.so").exists()),
        ];
        let for_windows =
            vec![("wine wine64", runs(sh, windows::WINE)), ("gcc-mingw-w64-x86-64-win32", runs(sh, windows::COMPILER))];
        [
            find(AARCH64, Needs { triple: TRIPLE, builds_std: false, packages: for_aarch64 }).map(Self::Aarch64),
            find(WINDOWS, Needs { triple: windows::TRIPLE, builds_std: true, packages: for_windows })
                .map(Self::Windows),
        ]
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Release => "release",
            Self::Native => "native",
            Self::Aarch64(_) => AARCH64,
            Self::Windows(_) => WINDOWS,
            Self::Simd => "simd",
        }
    }

    pub(super) fn is_portable(&self) -> bool {
        !matches!(self, Self::Simd)
    }

    pub(super) fn run(&self, sh: &Shell, target: &Path) -> Result<Run> {
        let name = self.name();
        eprintln!("matrix: building and running {name}");
        let lab = self.compile(sh, target).with_context(|| format!("the {name} build failed"))?;

        // Remove old records, so that they cannot hide a record that this run fails to write.
        let records = records_folder(target).join(name);
        sh.remove_path(&records)?;
        let wine = matches!(self, Self::Windows(_)).then(|| Wine::start(sh, &self.folder(target))).transpose()?;
        let command = match (self, &wine) {
            (_, Some(wine)) => wine.command(sh, &lab),
            // The emulated program cannot start a copy of itself as a worker.
            (Self::Aarch64(_), _) => cmd!(sh, "{EMULATOR} -L {SYSROOT} {lab} --isolate none"),
            _ => cmd!(sh, "{lab}"),
        };
        let output = command.arg("--out").arg(&records).arg("--no-snapshots").ignore_status().output()?;
        let printed = [output.stdout, output.stderr].concat();
        let failure = (!output.status.success())
            .then(|| format!("{}\n{}", output.status, String::from_utf8_lossy(&printed).trim_end()));
        let failure = failure.or_else(|| Some(format!("{:#}", wine?.try_a_chapter(&lab).err()?)));
        Ok(Run { lab, records, failure })
    }

    fn folder(&self, target: &Path) -> PathBuf {
        target.join("matrix").join(self.name())
    }

    /// Builds the lab, and returns the path of its program.
    fn compile(&self, sh: &Shell, target: &Path) -> Result<PathBuf> {
        let cargo = match self {
            Self::Aarch64(toolchain) | Self::Windows(toolchain) => toolchain.cargo(sh)?,
            _ => cmd!(sh, "cargo"),
        };
        let cargo = cargo.args(["build", "--quiet", "--package", "lab", "--bin", "lab"]);
        let cargo = cargo.arg("--message-format=json-render-diagnostics");
        let folder = self.folder(target);
        let release = |cargo: Cmd<'_>| cargo.arg("--release").arg("--target-dir").arg(&folder).read();
        let messages = match self {
            Self::Debug => cargo.read(),
            Self::Release => release(cargo),
            // It shares with the debug build every crate that does not depend on glam.
            Self::Simd => cargo.arg("--no-default-features").read(),
            // This variable overrides every other source of compiler flags.
            Self::Native => release(only_math(cargo).env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=native")),
            Self::Aarch64(_) => {
                let cargo = cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", LINKER);
                release(only_math(cargo).args(["--target", TRIPLE]))
            }
            // Optimising the chapters once more would double the time of this build.
            Self::Windows(toolchain) => {
                windows::targeting(sh, cargo, toolchain, &folder)?.arg("--target-dir").arg(&folder).read()
            }
        }?;
        let executable = |line: &str| {
            let message: serde_json::Value = serde_json::from_str(line).ok()?;
            message["executable"].as_str().map(PathBuf::from)
        };
        messages.lines().rev().find_map(executable).context("cargo named no program")
    }
}

/// Optimises only the chapters and the crates that they compute with. The harness and its dependencies take longer to
/// optimise than all of those, and the release build covers them.
fn only_math(cargo: Cmd<'_>) -> Cmd<'_> {
    let levels = [("*", 0), ("driftlab", 0), ("glam", 3), ("libm", 3), ("twofloat", 3), ("fixed", 3)];
    let cargo = cargo.args(["--config", "profile.release.lto=false"]);
    levels.into_iter().fold(cargo, |cargo, (package, level)| {
        cargo.arg("--config").arg(format!("profile.release.package.{package:?}.opt-level={level}"))
    })
}
