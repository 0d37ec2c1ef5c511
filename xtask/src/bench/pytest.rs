//! The Python package beside pytest-regressions' `num_regression`, in one virtual environment.

use std::process::Command;

use anyhow::Result;
use xshell::cmd;

use super::measure::{faster, in_turn, is_installed, once};
use super::work::Workshop;
use crate::build_release;
use crate::dist::{PYTHON, wheel};

impl Workshop<'_> {
    pub(super) fn pytest(&self) -> Result<()> {
        let sh = self.sh;
        if !is_installed(cmd!(sh, "{PYTHON} -m pip --version"), "install Python with pip") {
            return Ok(());
        }
        sh.remove_path(self.scratch.join("pytest"))?;
        let folder = sh.create_dir(self.scratch.join("pytest"))?;
        let wheel = wheel(sh, &build_release(sh, "driftlab", "driftlab", "")?, &folder)?;
        sh.copy_file("xtask/peers/regressions.py", &folder)?;
        sh.write_file(folder.join("pytest.ini"), "[pytest]\n")?;
        let _in_folder = sh.push_dir(&folder);
        let python = folder.join(if cfg!(windows) { "venv/Scripts/python" } else { "venv/bin/python" });
        cmd!(sh, "{PYTHON} -m venv venv").run()?;
        cmd!(sh, "{python} -m pip install --quiet {wheel} pytest-regressions[num]").run()?;
        once(cmd!(sh, "{python} -m pytest regressions.py --drift-accept --regen-all").env("CI", "").into())?;
        // Each side runs without the other's plugin.
        let pytest = |test: String, other: &str| -> Command {
            cmd!(sh, "{python} -m pytest -q -p no:{other} regressions.py::{test}").into()
        };
        for (title, size, target) in [("200 small tests", "small", 1.0), ("one test of a million values", "large", 3.0)]
        {
            println!("{title}, under pytest");
            let ours = || pytest(format!("test_{size}_ours"), "regressions");
            let [ours, theirs] = in_turn(self.runs, [&ours, &|| pytest(format!("test_{size}_theirs"), "driftlab")])?;
            faster(ours, "pytest-regressions", theirs, target);
        }
        Ok(())
    }
}
