//! What a user on Windows does with a chapter in `lab.toml`, and the mistakes that only Windows allows.

use std::fs::DirEntry;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell};

use super::Wine;

const CHAPTER: &str = "params.start = 0.8\nsnapshot_only = true\n";
const HELD: &str = "holds it open";

struct Project<'a> {
    sh: Shell,
    wine: &'a Wine,
    lab: &'a Path,
}

impl Wine {
    /// Takes the Windows program `lab` through the scenario. An error says which step went wrong.
    pub(in crate::matrix) fn try_a_chapter(&self, lab: &Path) -> Result<()> {
        let (sh, folder) = (Shell::new()?, self.folder.join("my game"));
        sh.remove_path(&folder)?;
        sh.change_dir(sh.create_dir(folder)?);
        sh.copy_file(self.helper(), "sim.exe")?;
        // A user's own machine, where snapshots can be accepted.
        sh.set_var("CI", "0");
        let project = Project { sh, wine: self, lab };
        project.wrong_commands()?;
        project.accept_calibrate_drift_and_hang()?;
        project.held_files()
    }
}

impl Project<'_> {
    fn wrong_commands(&self) -> Result<()> {
        self.sh.write_file("jump.py", "print(1)\r\n")?;
        let hints = [
            ("sim", r#"write "./sim""#),
            ("sim.exe", r#"write "./sim.exe""#),
            ("jump.py", r#"["python", "jump.py"]"#),
            ("./jump.py", r#"["python", "./jump.py"]"#),
            (r"build\sim", "build it"),
        ];
        for (program, hint) in hints {
            self.declare(program)?;
            expect(self.lab("run"), 1, hint)?;
        }
        Ok(())
    }

    fn accept_calibrate_drift_and_hang(&self) -> Result<()> {
        let off_by = |error| self.lab("run").env("SIM_ERROR", error);
        self.declare("./sim")?;
        expect(self.lab("accept"), 0, "sim.json")?;
        expect(self.lab("run"), 0, "SIM PASS")?;
        // This is past the default tolerance, and within the noise.
        expect(off_by("1e-8"), 3, "exit_code=3")?;
        expect(self.lab("calibrate"), 0, "sim.json")?;
        expect(off_by("1e-8"), 0, "SIM PASS")?;
        expect(off_by("1e-4"), 3, "exit_code=3")?;
        expect(self.lab("run").args(["--timeout", "1"]).env("SIM_HANGS", "1"), 1, "timed out after 1 s")?;
        // The hanging program holds this file for as long as it lives.
        self.wine.hold(&self.sh, "lock", "lab.toml".as_ref()).map(drop).context("a program outlived its timeout")
    }

    fn held_files(&self) -> Result<()> {
        let accept = || self.lab("accept").env("SIM_ERROR", "0.01");
        let stored = self.sh.read_file("snapshots/sim.json")?;
        for mode in ["share", "lock"] {
            for file in ["out/sim.json", "snapshots/sim.json"] {
                expect(self.lab("run"), 0, "SIM PASS")?;
                let _holder = self.wine.hold(&self.sh, mode, file.as_ref())?;
                expect(accept(), 2, HELD)?;
            }
        }
        ensure!(self.sh.read_file("snapshots/sim.json")? == stored, "a refused accept changed the snapshot");

        // A virus scanner lets go after a moment: here, when the new snapshot has been waiting beside the old one.
        let scanner = self.wine.hold(&self.sh, "share", "snapshots/sim.json".as_ref())?;
        let folder = self.sh.current_dir().join("snapshots");
        std::thread::spawn(move || {
            let is_draft = |file: DirEntry| file.file_name().to_string_lossy().ends_with("-draft");
            while !folder.read_dir().into_iter().flatten().flatten().any(is_draft) {
                std::thread::sleep(Duration::from_millis(10));
            }
            std::thread::sleep(Duration::from_millis(100));
            drop(scanner);
        });
        expect(accept(), 0, "sim.json")?;
        expect(self.lab("run").env("SIM_ERROR", "0.01"), 0, "SIM PASS")
    }

    fn declare(&self, program: &str) -> Result<()> {
        Ok(self.sh.write_file("lab.toml", format!("[chapters.sim]\ncommand = ['{program}']\n{CHAPTER}"))?)
    }

    fn lab(&self, verb: &str) -> Cmd<'_> {
        self.wine.command(&self.sh, self.lab).args([verb, "sim"])
    }
}

/// Runs `command`, which must end with `code` and print `text`.
fn expect(command: Cmd, code: i32, text: &str) -> Result<()> {
    let name = command.to_string();
    let output = command.ignore_status().output()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    ensure!(
        output.status.code() == Some(code) && printed.contains(text),
        "{} from `{name}`, which should exit with {code} and print {text:?}\n{printed}",
        output.status
    );
    Ok(())
}
