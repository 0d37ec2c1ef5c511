//! A noise band never hides a large change, whatever lies beside the value and however the band was made.

use driftlab_rig::Project;

use crate::RIG;

/// Makes the chapter print `text`, in which `GAIN` is a parameter and `SEED` the number of the run.
fn prints<'a>(project: &'a Project, keys: &str, text: &str) -> &'a Project {
    let chapter = format!("command = ['{RIG}', 'act', 'calm', {text:?}]\nsnapshot_only = true\nparams.gain = 1.5");
    project.write("lab.toml", format!("[chapters.c]\n{chapter}\n{keys}\n"))
}

fn calibrated(keys: &str, text: &str, code: i32) -> Project {
    let project = Project::new(RIG);
    prints(&project, keys, text).run("accept").exits(0);
    project.run("calibrate --runs 8").exits(code);
    project
}

#[test]
fn a_huge_number_gives_no_band_to_its_neighbours() {
    for (keys, text) in [
        ("stdout = 'text'", "mass GAINe24 kg\nperiod 2.25 s"),
        ("stdout = 'csv'", "name,value\nenergy,-GAINe33\nratio,2.25"),
        ("precision = 'f32'", r#"{"state": [[GAINe8, 2.25], [GAINe8, 0.5]]}"#),
    ] {
        let project = calibrated(keys, text, 0);
        prints(&project, keys, &text.replace("2.25", "2.251")).run("").exits(3);
    }
}

#[test]
fn a_number_in_a_log_has_a_band_of_its_own() {
    let keys = "stdout = 'text'\nprecision = 'f32'";
    let project = calibrated(keys, "step 3: 0.25 and GAIN m", 0);
    prints(&project, keys, "step 3: 0.25 and 1.500006 m").run("").exits(0);
    prints(&project, keys, "step 3: 0.250006 and 1.5 m").run("").exits(3);
}

#[test]
fn a_noisy_body_gives_no_band_to_one_that_rests() {
    let project = calibrated("", r#"{"height": [[1.SEED, 0.5], [2.SEED, 0.5]]}"#, 3);
    project.run("").exits(0);
    prints(&project, "", r#"{"height": [[1.0, 0.5], [2.0, 0.49999]]}"#).run("").exits(3);
}

#[test]
fn two_bodies_that_share_one_time_do_not_share_a_band() {
    let rows = |late: &str| format!("t,x\n0,GAIN\n1,GAINe6\n1,{late}\n2,GAINe6\n3,GAINe6\n4,GAINe6");
    let keys = "stdout = 'csv'\nprecision = 'f32'";
    let project = calibrated(keys, &rows("0.25"), 0);
    prints(&project, keys, &rows("0.26")).run("").exits(3);
}

#[test]
fn a_band_as_wide_as_the_signal_is_cut_unless_it_is_asked_for() {
    let project = calibrated("", r#"{"y": 1.SEED}"#, 3);
    project
        .run("calibrate --runs 8")
        .exits(3)
        .says("too noisy")
        .says("anchor the state, declare a tolerance, or raise `noise_limit`");
    prints(&project, "", r#"{"y": 1.0009}"#).run("").exits(0);
    prints(&project, "", r#"{"y": 1.0011}"#).run("").exits(3);
    let unlimited = "metrics.y.noise_limit = inf";
    prints(&calibrated(unlimited, r#"{"y": 1.SEED}"#, 0), unlimited, r#"{"y": 5.0}"#).run("").exits(0);
    calibrated("metrics.y.abs = 0.9", r#"{"y": 1.SEED}"#, 0);
}

#[test]
fn a_value_that_is_declared_exact_gets_no_band() {
    let keys = "metrics.steps.abs = 0";
    let project = calibrated(keys, r#"{"y": GAIN, "steps": 10000SEED}"#, 0);
    prints(&project, keys, r#"{"y": GAIN, "steps": 100001}"#).run("").exits(3);
}

#[test]
fn a_residual_keeps_its_band() {
    let project = calibrated("", r#"{"residual": 1.SEEDe-16}"#, 0);
    prints(&project, "", r#"{"residual": -3e-16}"#).run("").exits(0);
    prints(&project, "", r#"{"residual": 1e-12}"#).run("").exits(3);
}

#[test]
fn neither_another_build_nor_accept_can_store_a_bug_as_noise() {
    let project = calibrated("", r#"{"y": GAIN}"#, 0);
    prints(&project, "", r#"{"y": 3.0}"#).run("--out other").exits(3);
    prints(&project, "", r#"{"y": GAIN}"#).run("calibrate --runs 2 --from other").exits(3).says("too noisy");
    prints(&project, "", r#"{"y": 1.502}"#).run("").exits(3);
    prints(&project, "", r#"{"y": 2.SEED}"#).run("accept").exits(0).says("too noisy");
    prints(&project, "", r#"{"y": 2.01}"#).run("").exits(3);
}

#[test]
fn a_folder_that_lacks_the_chapter_is_refused() {
    let project = calibrated("", r#"{"y": GAIN}"#, 0);
    project.write("chapters.txt", "z calm").run("z --no-snapshots --out other").exits(0);
    project.run("calibrate c --from other").exits(2).says("has no record of `c`");
}

#[cfg(unix)]
mod changing {
    use super::*;

    /// Accepts a script in which `$n` is the number of runs so far.
    fn accepted(keys: &str, script: &str) -> Project {
        let project = Project::new(RIG);
        project.write("lab.toml", format!("[chapters.c]\ncommand = ['sh', 'c.sh']\nsnapshot_only = true\n{keys}\n"));
        project.write("c.sh", format!("printf . >> runs; n=$(($(wc -c < runs)))\n{script}")).run("accept").exits(0);
        project
    }

    #[test]
    fn a_program_that_is_edited_while_it_is_calibrated_is_refused() {
        let project =
            accepted("params.k = 1.5", r#"[ $n -gt 8 ] && y=1.0001 || y=1.0; echo "{\"k\": $LAB_PARAM_K, \"y\": $y}""#);
        project.run("calibrate --runs 8 -j 1").exits(3).says("the program changed meanwhile");
        assert!(!project.read("snapshots/c.json").contains("noise"));
    }

    #[test]
    fn a_program_whose_plain_runs_differ_is_calibrated_if_its_snapshot_is_within_that_noise() {
        let project = accepted("", r#"echo "{\"y\": 1.000000$((n % 3))}""#);
        project.run("").exits(3);
        project.run("calibrate --runs 4 -j 1").exits(0).says("do not repeat even with no input moved: y");
        project.run("").exits(0);
        project.write("c.sh", project.read("c.sh").replace("1.000000", "1.000100"));
        project.run("calibrate --runs 4 -j 1").exits(3).says("two runs with the same inputs differ");
    }

    #[test]
    fn it_stops_early_if_nothing_moves() {
        let project = accepted("params.k = 9", r#"echo '{"y": 1.5}'"#);
        project.run("calibrate").exits(4).says("nothing moves");
        assert_eq!(project.read("runs").len(), 1 + 3 + 3);
    }
}
