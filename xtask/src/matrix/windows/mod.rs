//! The lab for Windows: built with MinGW, and run under Wine.

mod scenario;

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use super::toolchain::Toolchain;

pub(super) const TRIPLE: &str = "x86_64-pc-windows-gnu";
pub(super) const COMPILER: &str = "x86_64-w64-mingw32-gcc";
pub(super) const WINE: &str = "wine";
const SOURCES: &str = "xtask/src/matrix/windows";

/// Makes `cargo` build for Windows. If `toolchain` lacks the target, it builds the standard library too.
pub(super) fn targeting<'a>(sh: &Shell, cargo: Cmd<'a>, toolchain: &Toolchain, folder: &Path) -> Result<Cmd<'a>> {
    let cargo = cargo.args(["--target", TRIPLE]).env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER", COMPILER);
    if toolchain.has_target(sh, TRIPLE) {
        return Ok(cargo);
    }
    // The linker wants these two, which come with the target. On x86-64 they hold nothing.
    let objects = sh.create_dir(folder.join("objects"))?;
    for object in ["rsbegin.o", "rsend.o"] {
        cmd!(sh, "{COMPILER} -c -x c - -o {objects}/{object}").stdin("").quiet().run()?;
    }
    let flags = format!("-Lnative={}", objects.display());
    Ok(cargo.arg("-Zbuild-std=std,panic_unwind").env("RUSTC_BOOTSTRAP", "1").env("CARGO_ENCODED_RUSTFLAGS", flags))
}

/// A Windows system of our own, which runs for as long as this lives.
pub(super) struct Wine {
    folder: PathBuf,
    /// Wine stops with its last program, and takes seconds to start again.
    keeper: Option<Holder>,
}

/// A Windows program that holds a file open until this is dropped.
struct Holder(Child);

impl Wine {
    pub(super) fn start(sh: &Shell, folder: &Path) -> Result<Self> {
        let bin = sh.create_dir(folder.join("bin"))?;
        let compile = || cmd!(sh, "{COMPILER} -Wall -Wextra -Werror").quiet();
        compile().args([&format!("{SOURCES}/sim.c"), "-o"]).arg(bin.join("helper.exe")).run()?;
        let library = bin.join("bcryptprimitives.dll");
        compile().args([&format!("{SOURCES}/bcryptprimitives.c"), "-shared", "-o"]).arg(&library).run()?;
        let mut wine = Self { folder: folder.into(), keeper: None };
        wine.keeper = Some(wine.hold(sh, "share", &library).context("Wine does not start")?);
        Ok(wine)
    }

    /// Returns a command that runs a Windows program.
    pub(super) fn command<'a>(&self, sh: &'a Shell, program: &Path) -> Cmd<'a> {
        cmd!(sh, "{WINE} {program}")
            .env("WINEPREFIX", self.folder.join("prefix"))
            .env("WINEPATH", self.folder.join("bin"))
            .env("WINEDEBUG", "-all")
            // Otherwise Wine offers to download .NET and a browser, and adds entries to the user's menus.
            .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
    }

    /// Returns the program of sim.c.
    fn helper(&self) -> PathBuf {
        self.folder.join("bin/helper.exe")
    }

    /// Holds `file` open in the way that sim.c calls `mode`.
    fn hold(&self, sh: &Shell, mode: &str, file: &Path) -> Result<Holder> {
        let mut command = Command::from(self.command(sh, &self.helper()).arg(mode).arg(file));
        let mut holder = Holder(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut line = String::new();
        BufReader::new(holder.0.stdout.as_mut().context("it is piped")?).read_line(&mut line)?;
        ensure!(line.trim() == "held", "a Windows program could not open {}", file.display());
        Ok(holder)
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        // This closes its input first.
        let _ = self.0.wait();
    }
}
