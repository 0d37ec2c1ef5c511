//! `calibrate`, and what a noise band does to later runs.

use driftlab_rig::{Project, Ran};

use crate::{RIG, project};

fn accepted(chapters: &str) -> Project {
    let project = project(chapters);
    project.run("accept").exits(0);
    project
}

fn on_other_build(project: &Project, error: &str, arguments: &str) -> Ran {
    project.command(arguments).env("RIG_BUILD_ERROR", error).output().unwrap().into()
}

fn command(project: &Project, keys: &str, json: &str) {
    project.write("lab.toml", format!("[chapters.c]\ncommand = ['{RIG}', 'act', 'calm', '{json}']\n{keys}\n"));
    project.write("lab.toml", project.read("lab.toml") + "gates.g = { metric = 'y', above = -1 }\n");
}

#[test]
fn a_band_lets_noise_pass_and_still_catches_an_edit() {
    let project = accepted("map noisy-calm");
    on_other_build(&project, "1e-16", "").exits(3);
    insta::assert_snapshot!(project.run("calibrate").exits(0).stdout.replace('\\', "/"));
    on_other_build(&project, "1e-16", "").exits(0);
    project.write("chapters.txt", "map noisy-calm 1.000001");
    project.run("").exits(3).says("x the noise band").says("t = 0 s");
    assert!(project.read("out/plots/map.drift.1.svg").contains("noise band"));
}

#[test]
fn a_free_chaotic_run_is_too_noisy_and_progress_shows_in_a_log() {
    let project = accepted("map noisy-chaos");
    let ran = project.run("calibrate").exits(3).says("cut to its limit: x_m from t = ").says("too_noisy=1");
    assert!(ran.stderr.contains("calibrating map: "));
    project.run("").exits(0);
    on_other_build(&project, "1e-16", "").exits(3);
}

#[test]
fn calibrating_again_gives_the_same_bytes_whatever_the_jobs_and_shards() {
    let project = accepted("a noisy-calm\nb noisy-hash");
    project.run("calibrate --jobs 3").exits(0).says("calibrated=2");
    let first = project.files("snapshots");
    assert!(!project.run("calibrate --jobs 1 --isolate none").exits(0).stdout.contains("wrote"));
    let sharded = accepted("a noisy-calm\nb noisy-hash");
    sharded.run("calibrate --shard 2/2").exits(0).says("calibrated=1");
    assert!(!sharded.read("snapshots/a.json").contains("noise"));
    sharded.run("calibrate --shard 1/2").exits(0);
    assert_eq!([project.files("snapshots"), sharded.files("snapshots")], [first.clone(), first]);
}

#[test]
fn it_refuses_what_could_hide_a_regression() {
    project("map noisy-calm").run("calibrate").exits(3).says("it has no baseline yet").says("rig accept map");
    let project = accepted("map noisy-calm");
    let before = project.files("snapshots");
    project.write("chapters.txt", "map noisy-calm 1.01").run("calibrate").exits(3).says("drift x_m");
    project.write("chapters.txt", "map noisy-calm 2").run("calibrate").exits(1).says("FAIL bounded");
    project
        .write("chapters.txt", "map noisy-abort")
        .run("calibrate")
        .exits(1)
        .says("run 1 with moved inputs")
        .says("crashed");
    project
        .write("chapters.txt", "map noisy-hang")
        .run("calibrate --timeout 3 --runs 2 -j 3")
        .exits(1)
        .says("timed out");
    project.write("chapters.txt", "map skip").run("calibrate").exits(4);
    project.run("calibrate --runs 0").exits(2).says("from 1");
    assert_eq!(project.files("snapshots"), before);
}

#[test]
fn it_says_what_no_band_can_cover() {
    let project = accepted("edge noisy-edge\nragged noisy-ragged\nhash noisy-hash\nplain calm");
    // Half of the 16 amounts move the rate up.
    let ran = project.run("calibrate").exits(0).says("gates that flip under noise: bounded (16 runs)");
    let ran = ran.says("still reported as drift: hits (16 runs)").says("compared exactly: state");
    ran.says("PLAIN SKIP not calibrated: nothing moves").says("calibrated=3 no_band=1");
    assert!(!project.read("snapshots/plain.json").contains("noise"));
    on_other_build(&project, "4e-16", "hash")
        .exits(3)
        .says("only hashes or texts differ; every number is within its noise");
}

#[test]
fn a_band_is_a_difference_only_between_snapshots_and_accept_measures_it_again() {
    let project = accepted("map noisy-calm");
    project.commit("plain");
    project.run("calibrate --runs 5").exits(0);
    project.run("diff git:HEAD snapshots").exits(3).says("noise band of");
    project.run("").exits(0);
    project.run("diff snapshots out").exits(0);
    project.run("diff out snapshots").exits(0);
    project.write("chapters.txt", "map noisy-calm 1.1").run("accept").exits(0).says("measured again, in 5 runs");
    let fresh = accepted("map noisy-calm 1.1");
    fresh.run("calibrate --runs 5").exits(0);
    assert_eq!(project.read("snapshots/map.json"), fresh.read("snapshots/map.json"));
}

#[test]
fn other_builds_widen_the_band_and_their_part_is_kept() {
    let project = accepted("map noisy-calm");
    project.commit("first");
    project.run("calibrate").exits(0);
    on_other_build(&project, "1e-9", "--out out/simd").exits(3);
    project.run("calibrate --from out/simd").exits(0).says("1 run of other builds");
    on_other_build(&project, "1e-9", "--out out/again").exits(0);
    on_other_build(&project, "1e-7", "--out out/again").exits(3);
    let builds = || project.json("snapshots/map.json")["_lab"]["noise_builds"].clone();
    let measured = builds();
    project.run("calibrate --from out/simd").exits(0).says("earlier band from other builds is replaced");
    project.run("calibrate").exits(0).says("other builds is kept");
    project.write("chapters.txt", "map noisy-calm 1.1").run("accept").exits(0).says("other builds is kept");
    assert!(measured.is_string() && builds() == measured);

    project.run("--set rate=3.8 --out out/edited").exits(0);
    project.run("calibrate --from out/edited").exits(2).says("--set rate=3.8");
    project.run("calibrate --from snapshots").exits(2).says("no run finished there");
    project.run("calibrate --from out/simd map").exits(2).says("name any chapters before --from");
    project.commit("second");
    project.run("calibrate --from out/simd").exits(2).says("the same commit");
}

#[test]
fn a_command_has_its_float_parameters_moved_in_its_own_precision() {
    let calibrated = |keys: &str, json: &str, code: i32| {
        let project = Project::new(RIG);
        command(&project, &format!("{keys}\nmetrics.y.rel = 1e-300"), json);
        project.run("accept").exits(0);
        project.run("calibrate --runs 16").exits(code);
        project
    };
    // Ten times 8 ULPs of 1.5, rounded up to a power of two.
    for (precision, width) in [("f64", 128.0 * f64::EPSILON), ("f32", 128.0 * f64::from(f32::EPSILON))] {
        let keys = format!("params.gain = 1.5\nprecision = '{precision}'");
        let project = calibrated(&keys, r#"{"y": GAIN}"#, 0);
        for (y, code) in [(1.5 + width, 0), (1.5 + 1.01 * width, 3)] {
            command(&project, &format!("{keys}\nmetrics.y.rel = 1e-300"), &format!(r#"{{"y": {y:?}}}"#));
            project.run("").exits(code);
        }
    }
    calibrated("params.gain = { default = 1.5, jitter = false }", r#"{"y": GAIN}"#, 4);
    calibrated("params.gain = 2", r#"{"y": GAIN.5}"#, 4);
    calibrated("", r#"{"y": 1.000000SEED}"#, 0);
}

#[test]
fn cargo_test_can_calibrate_too() {
    let project = project("map noisy-calm");
    let test = |arguments: &str| Ran::from(project.command(arguments).env("RIG_AS_TEST", "1").output().unwrap());
    test("--calibrate").exits(101).says("it has no baseline yet");
    test("--accept").exits(0);
    test("--runs 4").exits(2).says("add --calibrate");
    test("--calibrate --runs 4").exits(0).says("4 runs with 1 input moved");
    project.write("chapters.txt", "map noisy-calm 1.1");
    test("--accept").exits(0).says("measured again, in 4 runs");
}

#[cfg(unix)]
#[test]
fn a_step_that_noise_drops_is_not_stored_as_noise() {
    let project = Project::new(RIG);
    let chapter = "[chapters.c]\ncommand = ['sh', 'c.sh']\nsnapshot_only = true\nparams = { dt = 0.5, g = 9.5 }\n";
    // Any `dt` above 0.5 takes one step, and not two.
    let steps = r#"case $LAB_PARAM_DT in 0.5?*) y=1.0;; *) y=2.0;; esac; echo "{\"y\": $y, \"g\": $LAB_PARAM_G}""#;
    project.write("lab.toml", chapter).write("c.sh", steps).run("accept").exits(0);
    project.run("calibrate").exits(3).says("cut to its limit: y").says("jitter = false");
    project.write("c.sh", steps.replace("2.0", "2.1")).run("").exits(3);
}

#[test]
fn accept_drops_the_band_of_other_builds_from_a_series_with_another_unit_or_name() {
    for (keys, json) in [("metrics.x.unit = 'km'", r#"{"y": 1, "x": 0.0015}"#), ("", r#"{"y": 1, "z": 1.5}"#)] {
        let project = Project::new(RIG);
        command(&project, "", r#"{"y": 1, "x": 1.5001}"#);
        project.run("--out other").exits(0);
        command(&project, "", r#"{"y": 1, "x": 1.5}"#);
        project.run("accept").exits(0);
        project.run("calibrate --runs 1 --from other").exits(0);
        assert!(project.read("snapshots/c.json").contains("builds"));
        command(&project, keys, json);
        project.run("accept").exits(0).says("dropped until you run `calibrate --from`: x");
        assert!(!project.read("snapshots/c.json").contains("builds"));
    }
}

#[test]
fn accept_says_that_a_removed_snapshot_had_a_band() {
    let project = accepted("a noisy-calm\nb calm");
    project.run("calibrate --runs 2").exits(0);
    project
        .write("chapters.txt", "c noisy-calm\nb calm")
        .run("accept --prune")
        .exits(0)
        .says("a.json had a noise band");
}

#[test]
fn accept_says_why_it_drops_a_band() {
    let project = accepted("map noisy-calm");
    project.run("calibrate --runs 2").exits(0);
    project.write("chapters.txt", "map noisy-abort 1.1").run("accept").exits(0).says("is dropped").says("map: crashed");
}
