//! A chaotic run that continues from its snapshot, in Rust and in `lab.toml`.

use driftlab_rig::{Project, Ran};

use crate::{RIG, change, project};

fn on_other_build(project: &Project, error: &str, arguments: &str) -> Ran {
    project.command(arguments).env("RIG_BUILD_ERROR", error).output().unwrap().into()
}

fn simulation(file: &str, keys: &str, code: &str) -> Project {
    let project = Project::new(RIG);
    let chapter = format!("command = ['{RIG}', 'simulate', '{file}']\noutputs = ['{file}']\nanchors = '{file}'");
    project
        .write("lab.toml", format!("[chapters.sim]\n{chapter}\nsnapshot_only = true\n{keys}\n"))
        .write("code.txt", code);
    project
}

const BY_ID: &str = "metrics.'state.*'.by = 'id'";

#[test]
fn a_chaotic_chapter_passes_under_noise_and_a_late_bug_is_found() {
    let project = project("map noisy-anchored");
    project.run("accept").exits(0);
    project.run("calibrate").exits(0).says("600 inputs moved");
    let snapshot = project.read("snapshots/map.json");
    for isolation in ["worker", "none"] {
        on_other_build(&project, "4e-16", &format!("--isolate {isolation}")).exits(0);
    }
    on_other_build(&project, "4e-16", "accept").exits(0);
    assert_eq!(project.read("snapshots/map.json"), snapshot);
    change(&project, "map noisy-anchored 0.9999");
    let ran = project.run("").exits(3).says("[150]");
    assert!(!ran.stdout.contains("[149]"), "{}", ran.stdout);
}

#[test]
fn accept_stores_a_free_run_and_gates_are_judged_on_one() {
    let project = project("map noisy-anchored");
    project.run("accept").exits(0);
    // The gate `is_free` fails on any anchored run that differs from its snapshot.
    change(&project, "map noisy-anchored 0.99");
    project.run("").exits(3).says("MAP DRIFT");
    project.run("check s.json out/map.json --accept").exits(1).says("must be a free one");
    project.run("accept").exits(0);
    project.run("--no-snapshots --out free").exits(0);
    assert_eq!(project.read("snapshots/map.json"), project.read("free/map.json"));
    change(&project, "map noisy-anchored 0.4");
    project.run("").exits(1).says("FAIL sound");
}

#[test]
fn anchors_work_under_cargo_test() {
    let project = project("map noisy-anchored");
    let test = |arguments: &str| {
        let mut command = project.command(arguments);
        command.env("RIG_AS_TEST", "1").env("CARGO_TARGET_DIR", project.path("target"));
        command
    };
    for arguments in ["--accept", "--calibrate --runs 16"] {
        Ran::from(test(arguments).output().unwrap()).exits(0);
    }
    Ran::from(test("").env("RIG_BUILD_ERROR", "4e-16").output().unwrap()).exits(0);
    change(&project, "map noisy-anchored 0.99");
    Ran::from(test("").output().unwrap()).exits(101);
    Ran::from(test("--accept").output().unwrap()).exits(0).says("measured again, in 16 runs");
    Ran::from(test("").env("RIG_BUILD_ERROR", "4e-16").output().unwrap()).exits(0);
}

#[test]
fn a_program_is_given_the_rows_of_its_snapshot_with_all_their_digits() {
    let first = 3.9 * 0.3 * (1.0 - 0.3);
    for (file, start) in [
        ("state.csv", format!("t,id,x\n0.0,ball,{first}\n")),
        ("state.jsonl", format!(r#"{{"t":0.0,"id":"ball","x":{first}}}"#)),
    ] {
        let project = simulation(file, &format!("{BY_ID}\nparams.k = 1"), "");
        project.run("accept").exits(0);
        project.run("").exits(0);
        assert!(project.read("given.txt").starts_with(&start), "{}", project.read("given.txt"));
        for free in ["--no-snapshots", "--set k=2"] {
            Ran::from(project.command(free).env("LAB_ANCHORS", "lab.toml").output().unwrap()).exits(4);
            assert_eq!(project.read("given.txt"), "free");
        }
    }
}

#[test]
fn a_program_needs_no_parameter_in_either_precision() {
    for (keys, code, noise) in [("", "", "4e-16"), ("precision = 'f32'", "f32", "2e-7")] {
        let project = simulation("state.csv", &format!("{BY_ID}\n{keys}"), code);
        project.run("accept").exits(0);
        project.run("calibrate --runs 16").exits(0).says("120 inputs moved");
        on_other_build(&project, noise, "").exits(0);
        project.write("code.txt", format!("{code} late-bug")).run("").exits(3).says("crate").says("t = 12.5");
    }
}

#[test]
fn a_program_that_writes_back_its_anchors_is_refused() {
    for code in ["echo", "echo-crate", "echo few-digits", "shrunk"] {
        let project = simulation("state.csv", BY_ID, code);
        project.run("accept").exits(1).says("writes back the anchors").says("state.x[id=crate]");
        assert!(project.files("snapshots").is_empty());
    }
    let project = simulation("state.csv", BY_ID, "");
    project.run("accept").exits(0);
    project.write("code.txt", "echo");
    for verb in ["accept", "calibrate"] {
        project.run(verb).exits(1).says("writes back the anchors");
    }
}

#[test]
fn a_program_that_ignores_its_anchors_keeps_no_wide_band() {
    let project = simulation("state.csv", BY_ID, "deaf");
    project.run("accept").exits(0);
    project.run("calibrate --runs 4").exits(4).says("nothing moves");
    project.write("code.txt", "deaf late-bug").run("").exits(3);
}

#[test]
fn accept_says_when_a_state_has_too_few_digits_to_continue_from() {
    simulation("state.csv", BY_ID, "few-digits").run("accept").exits(0).says("with all its digits");
}

#[cfg(unix)]
#[test]
fn a_count_that_is_written_back_is_refused() {
    let project = Project::new(RIG);
    let chapter = "command = ['sh', 'sim.sh']\noutputs = ['s.csv']\nanchors = 's.csv'\nsnapshot_only = true";
    project.write("lab.toml", format!("[chapters.sim]\n{chapter}\n")).write("own.csv", "t,hits\n0,0\n1,2\n2,2\n3,5\n");
    project.write("sim.sh", r#"cp "${LAB_ANCHORS:-own.csv}" "$LAB_OUT/s.csv""#);
    project.run("accept").exits(1).says("writes back the anchors").says("s.hits");
}

#[test]
fn anchors_that_cannot_work_are_explained() {
    simulation("state.csv", "", "").run("accept").exits(1).says(r#"by = "id""#);
    simulation("state.csv", &format!("{BY_ID}\nmetrics.'state.x'.ignore = true"), "")
        .run("accept")
        .exits(1)
        .says("every column");
    simulation("state.npy", "", "").run("").exits(2).says("a .csv or a .jsonl file");
    let project = simulation("state.csv", "", "");
    project.write("lab.toml", project.read("lab.toml").replace("anchors = 'state", "anchors = 'other"));
    project.run("").exits(2).says("one of the `outputs`");
}

#[test]
fn other_builds_must_have_been_anchored_to_this_snapshot() {
    let project = project("map noisy-anchored");
    project.run("accept").exits(0);
    on_other_build(&project, "1e-8", "--no-snapshots --out free").exits(0);
    project.run("calibrate --runs 4 --from free").exits(2).says("not anchored to this snapshot");
    on_other_build(&project, "1e-8", "--out simd").exits(3);
    project.run("calibrate --runs 4 --from simd").exits(0);
    on_other_build(&project, "1e-8", "").exits(0);
    change(&project, "map noisy-anchored 0.99");
    project.run("accept").exits(0);
    project.run("calibrate --runs 4 --from simd").exits(2).says("not anchored to this snapshot");
}
