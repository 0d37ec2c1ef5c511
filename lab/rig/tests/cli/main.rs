//! The harness from outside, through a real binary.

mod accepting;
mod anchors;
mod bands;
mod calibration;
mod cases;
mod commands;
mod desyncs;
mod diffs;
mod durability;
mod files;
mod git;
mod isolation;
mod libtest;
mod losses;
mod numpy;
mod old_formats;
mod outputs;
mod programs;
mod reports;
mod reviews;
mod rules;
mod shards;
mod silence;
mod snapshots;
mod subjects;
mod sweeps;
mod text;
mod ways;

use std::time::Duration;

use driftlab_rig::Project;

const RIG: &str = env!("CARGO_BIN_EXE_rig");

/// A project with these lines, split at commas, as its `chapters.txt`.
fn project(chapters: &str) -> Project {
    let project = Project::new(RIG);
    change(&project, chapters);
    project
}

/// A project whose chapter `car` has these further `keys`, and writes or prints the files in `results`.
fn delivering(keys: &str, results: &[(&str, &str)]) -> Project {
    let project = project("");
    project.write("lab.toml", format!("[chapters.car]\ncommand = ['{RIG}', 'deliver']\n{keys}\n"));
    for (name, text) in results {
        project.write(&format!("results/{name}"), text);
    }
    project
}

fn change(project: &Project, chapters: &str) {
    project.write("chapters.txt", chapters.replace(", ", "\n"));
}

#[track_caller]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    let held = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(5));
        holds()
    });
    assert!(held, "gave up waiting until {what}");
}

/// Waits for processes that the rig started to be gone.
#[track_caller]
fn assert_dead(project: &Project, names: &[&str]) {
    for name in names {
        let lock = std::fs::File::open(project.path(&format!("{name}.alive"))).unwrap();
        eventually(&format!("the {name} has died"), || lock.try_lock().is_ok());
    }
}
