//! Cases and snapshot-only chapters, in Rust and in `lab.toml`, under every verb.

use driftlab_rig::{Project, Ran};

use crate::{RIG, change, delivering, project};

fn toml(height: &str) -> String {
    format!(
        r#"[chapters.jump]
command = ['{RIG}', 'act', 'calm']
args = ['{{{{"apex_m": {{gain}}, "height": {height}}}}}']
params.gain = 1.0
cases.earth = {{}}
cases.moon = {{ gain = 6 }}
snapshot_only = true
"#
    )
}

/// The snapshot-only chapter `jump`, with the cases `earth` and `moon`, in both languages.
fn both() -> [Project; 2] {
    let command = project("");
    command.write("lab.toml", toml("1.0"));
    [project("jump cases"), command]
}

fn edit_the_code(project: &Project) {
    if project.path("lab.toml").exists() {
        project.write("lab.toml", toml("1.01"));
    } else {
        change(project, "jump cases 1.01");
    }
}

fn test(project: &Project, arguments: &str) -> Ran {
    project.command(arguments).env("RIG_AS_TEST", "1").env_remove("CI").output().unwrap().into()
}

#[test]
fn each_case_is_a_chapter_with_its_own_snapshot() {
    for project in both() {
        project.run("list jump").exits(0).says("jump-earth").says("jump-moon").says("gain = 6").says("snapshot-only");
        project.run("accept jump-moon").exits(0).says("chapters=1");
        project.run("accept jump").exits(0).says("1 accepted, 1 unchanged");
        assert_eq!(project.files("snapshots").keys().collect::<Vec<_>>(), ["jump-earth.json", "jump-moon.json"]);
        assert_eq!(project.json("snapshots/jump-moon.json")["apex_m"], 6.0);
        assert_eq!(project.json("snapshots/jump-earth.json")["apex_m"], 1.0);
        project.run("JUMP jump-moon").exits(0).says("JUMP-EARTH PASS").says("2 match");
        assert!(project.read("out/junit.xml").contains(r#"tests="2""#));
        project.commit("First");
        project.run("history jump-moon apex_m").exits(0).says("First");
        project.run("history jump apex_m").exits(2).says("name one of jump-earth, jump-moon");
        project.run("sweep jump --vary gain=1,2").exits(2).says("name one of jump-earth, jump-moon");
        edit_the_code(&project);
        project.run("").exits(3).says("2 differ");
    }
}

#[test]
fn a_snapshot_only_chapter_skips_where_nothing_is_compared() {
    for project in both() {
        let skips = |arguments: &str| {
            project.run(arguments).exits(4).says("JUMP-MOON SKIP it is snapshot-only").says("pass=0 fail=0 skip=2");
            assert_eq!(project.json("out/summary.json")["chapters"][0]["status"], "skip");
            for report in ["out/summary.md", "out/report.html"] {
                assert!(!project.read(report).contains("PASS"), "{report}");
            }
            assert!(project.read("out/junit.xml").contains("<skipped"));
        };
        project.run("accept").exits(0);
        skips("--no-snapshots");
        // What it measured can still be compared later.
        project.run("diff snapshots out").exits(0).says("No differences in 2 records");
        skips("--set gain=2");
        project.run("faults").exits(4).says("JUMP-MOON SKIP").says("no gate to prove");
        project.run("sweep jump-moon --vary gain=1,2").exits(0).says("pass=0 fail=0 skip=2");
        assert!(project.read("out/sweep.csv").contains("apex_m"));
    }
}

#[test]
fn a_missing_snapshot_is_drift_also_in_shards() {
    for project in both() {
        project.run("accept jump-earth").exits(0);
        project.run("jump-moon").exits(3).says("JUMP-MOON DRIFT").says("no baseline yet").says("accept jump-moon");
        assert!(project.read("out/junit.xml").contains("<failure"));
        let whole = project.run("").exits(3).says("pass=1 fail=0 skip=0").says("drift=1\n");
        project.run("--shard 1/2 --out s1").exits(0);
        project.run("--shard 2/2 --out s2").exits(3);
        assert_eq!(project.run("report s1 s2").exits(3).transcript(), whole.transcript());
    }
}

#[test]
fn under_cargo_test_each_case_is_a_test_that_needs_its_snapshot() {
    for project in both() {
        test(&project, "--list").exits(0).says("jump-earth: test").says("jump-moon: test");
        test(&project, "").exits(101).says("0 passed; 2 failed").says("no baseline yet");
        test(&project, "--accept").exits(0);
        test(&project, "jump").exits(0).says("2 passed");
        edit_the_code(&project);
        test(&project, "moon").exits(101).says("0 passed; 1 failed");
    }
}

#[test]
fn the_gates_of_a_snapshot_only_chapter_still_count_in_each_case() {
    let project = project("");
    let gate = "gates.low = { metric = 'apex_m', below = 7 }\nfaults.high = { set = { gain = 8 }, trips = ['low'] }\n";
    project.write("lab.toml", toml("1.0") + gate);
    project.run("faults jump").exits(0).says("JUMP-EARTH PASS 1 gate").says("JUMP-MOON PASS 1 gate");
    project.run("--no-snapshots").exits(4);
    project.write("lab.toml", toml("1.0") + &gate.replace('7', "5"));
    project.run("--no-snapshots").exits(1).says("JUMP-EARTH SKIP").says("JUMP-MOON FAIL");
}

#[test]
fn a_snapshot_only_chapter_that_stores_nothing_fails() {
    for (keys, printed) in [("", "{}"), ("", r#"{"x": []}"#), ("metrics.'*'.ignore = true", r#"{"x": 1}"#)] {
        let project = delivering(&format!("snapshot_only = true\n{keys}"), &[("stdout", printed)]);
        project.run("accept").exits(1).says("could never drift");
        assert!(!project.path("snapshots").exists());
    }
}

#[test]
fn a_wrong_case_is_refused_with_its_line() {
    for (keys, said) in [
        ("cases.soft = { kk = 1 }", "did you mean `k`"),
        ("cases.soft = { k = 'low' }", "takes a number"),
        ("cases.soft = 12", "a table of parameter values"),
        ("cases.'../soft' = {}", "only letters, digits"),
    ] {
        delivering(&format!("params.k = 1.0\n{keys}"), &[]).run("").exits(2).says("line 4").says(said);
    }
    for other in ["[chapters.car-soft]\ncommand = ['a']", "[chapters.CAR]\ncommand = ['a']", "cases.SOFT = {}"] {
        delivering(&format!("cases.soft = {{}}\n{other}"), &[]).run("").exits(2).says("two chapters are called");
    }
}
