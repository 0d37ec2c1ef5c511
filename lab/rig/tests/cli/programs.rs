//! Programs that are missing, that only log their errors, or that are interrupted.

use driftlab_rig::Project;

use crate::{RIG, delivering, project};

fn optional(command: &str) -> Project {
    let project = project("b calm");
    project.write("lab.toml", format!("[chapters.a]\ncommand = {command}\noptional = true\n"));
    project
}

#[test]
fn only_a_name_that_path_lacks_is_not_installed() {
    optional("['no-such-program']").run("").exits(0).says("A SKIP");
    for path in ["./build/sim", "build/sim", r"build\sim", "/no/such/sim"] {
        optional(&format!("['{path}']")).run("").exits(1).says("build it, or correct the path");
    }
    optional("['git status']").run("").exits(1).says("its own quotes");
    optional("['jump.py']").write("jump.py", "").run("").exits(1).says("put its interpreter first");
}

#[test]
fn a_program_beside_the_file_is_named_with_its_folder() {
    let project = optional("['sim']");
    std::fs::copy(RIG, project.path(&format!("sim{}", std::env::consts::EXE_SUFFIX))).unwrap();
    project.run("").exits(1).says(r#"write "./sim""#);
}

#[test]
fn nextest_is_told_to_ignore_only_what_is_not_installed() {
    for (command, is_ignored) in [("['no-such-program']", true), ("['./build/sim']", false)] {
        let listed = optional(command).command("--list --ignored").env("RIG_AS_TEST", "1").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&listed.stdout).contains("a: test"), is_ignored, "{command}");
    }
}

const GATE: &str = "gates.up = { metric = 'run.x', above = 0 }\noutputs = ['run.json']";

#[test]
fn a_logged_error_fails_the_chapter_however_much_follows_it() {
    let run = |log: &str| {
        let keys = format!("{GATE}\nfail_on_log = ['^WARNING', 'SCRIPT ERROR']");
        delivering(&keys, &[("run.json", r#"{"x": 1}"#), ("stdout", &(log.to_owned() + &"tick\n".repeat(9999)))])
            .run("")
    };
    run("no WARNING\n").exits(0);
    run("ok\nSCRIPT ERROR: null instance\n").exits(1).says("`fail_on_log`: SCRIPT ERROR: null instance");
}

#[test]
fn an_error_on_standard_error_fails_too_and_is_not_accepted() {
    let project = project("");
    let chapter = format!("[chapters.a]\ncommand = ['{RIG}', 'act', 'grumble', '{{\"x\": 1}}']\nsnapshot_only = true");
    project.write("lab.toml", format!("{chapter}\nfail_on_log = ['grumble$']"));
    driftlab_rig::Ran::from(project.command("accept").env("CI", "0").output().unwrap())
        .exits(1)
        .says("about to grumble");
    assert!(!project.path("snapshots/a.json").exists());
    project.write("lab.toml", format!("{chapter}\nfail_on_log = ['ok', 'error(']"));
    project.run("").exits(2).says("line 4, column 22").says("not a regular expression");
}

#[test]
fn a_check_of_parameters_that_hangs_times_out() {
    let project = project("a ponder");
    project.run("").exits(0);
    for command in ["--set gain=2", "sweep a --vary gain=2,3"] {
        project.run(&format!("{command} --timeout 0.2")).exits(2).says("a: the check of its parameters timed out");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_removes_its_temporary_folders_and_gives_no_verdict() {
    use std::os::unix::process::ExitStatusExt;

    let chapter = |id| format!("[chapters.{id}]\ncommand = ['sh', '-c', 'touch $LAB_OUT/part {id}; sleep 120']\n");
    let project = project("");
    project.write("lab.toml", chapter("a") + &chapter("b")).write("tmp/kept", "");
    let mut run = project.command("--jobs 2").env("TMPDIR", project.path("tmp")).spawn().unwrap();
    crate::eventually("both have started", || project.path("a").exists() && project.path("b").exists());
    let left = || project.path("tmp").read_dir().unwrap().count();
    assert_eq!(left(), 3);
    // SIGINT and SIGHUP may be ignored here, as they are in a background job and under `nohup`.
    project.other("sh").args(["-c", &format!("kill -s TERM {}", run.id())]).status().unwrap();
    assert_eq!(run.wait().unwrap().signal(), Some(15));
    assert_eq!(left(), 1);
    assert!(!project.path("out/summary.json").exists());
}
