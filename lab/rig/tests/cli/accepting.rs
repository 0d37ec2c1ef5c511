//! What `accept` refuses, what it keeps, and what it can never leave behind.

use driftlab_rig::{Project, Ran};

use crate::{RIG, delivering, eventually, project};

fn table(keys: &str, rows: &str) -> Project {
    delivering(&format!("snapshot_only = true\nstdout = 'csv'\n{keys}"), &[("stdout", rows)])
}

#[test]
fn every_way_of_accepting_refuses_in_ci() {
    for (variables, is_refused) in [
        (&[("CI", "true")][..], true),
        (&[("CI", "woodpecker")], true),
        (&[("TF_BUILD", "True")], true),
        (&[("CI", "")], false),
        (&[("CI", "0")], false),
        (&[("CI", "false"), ("TF_BUILD", "True")], false),
    ] {
        let project = project("a calm");
        project.write("value.json", "[1.5]").write("rules.json", "{}");
        let ways = [
            ("accept", ""),
            ("check s.json value.json --accept", ""),
            ("--accept", "RIG_AS_TEST"),
            ("assert", "DRIFTLAB_ACCEPT"),
        ];
        for (arguments, switch) in ways {
            let mut command = project.command(arguments);
            command.envs(variables.iter().copied()).envs([(switch, "1")].into_iter().filter(|_| !switch.is_empty()));
            let ran =
                Ran::from(command.env("CARGO_MANIFEST_DIR", project.path("")).env_remove("NEXTEST").output().unwrap());
            assert_eq!(
                (ran.code != 0, ran.stderr.contains("accepting is refused")),
                (is_refused, is_refused),
                "{ran:?}"
            );
        }
        assert_eq!(project.path("snapshots").exists() || project.path("s.json").exists(), !is_refused);
    }
}

#[test]
fn without_a_snapshots_folder_a_snapshot_only_chapter_is_drift_in_every_report() {
    let project = table("", "x\n1.5\n");
    project.write("chapters.txt", "a calm");
    project.run("").exits(3).says("A PASS").says("CAR DRIFT").says("pass=1 fail=0 skip=0").says("drift=1\n");
    let summary = project.json("out/summary.json");
    assert_eq!([&summary["pass"], &summary["drift"]], [1, 1]);
    assert_eq!(summary["chapters"][1]["status"], "drift");
    assert!(project.read("out/summary.md").contains("| DRIFT |") && project.read("out/junit.xml").contains("<failure"));
    project.run("--shard 1/2 --out s1").exits(0);
    project.run("--shard 2/2 --out s2").exits(3);
    project.run("report s1 s2").exits(3).says("CAR DRIFT");
}

#[test]
fn a_result_that_is_all_nan_or_null_is_refused() {
    for rows in ["t,x\n0,nan\n1,nan\n", "t,name,x\n0,a,\n1,b,nan\n"] {
        let project = table("", rows);
        project.run("accept").exits(1).says("CAR FAIL").says("every number in it is NaN or null");
        assert!(project.files("snapshots").is_empty());
    }
    table("", "t,x\n0,1.5\n1,nan\n").run("accept").exits(0).says("now expects NaN");
}

#[test]
fn accepting_one_series_does_not_move_the_others_in_silence() {
    let by_id = "metrics.x = { rel = 0.01, by = 'id' }";
    let project = table(by_id, "t,id,x,build\n0,a,1.0,0\n0,b,5.0,0\n1,a,2.0,0\n1,b,6.0,0\n");
    project.run("accept").exits(0);
    project.write("results/stdout", "t,id,x,build\n0,b,5.04,1\n0,a,1.009,1\n1,b,6.05,1\n1,a,2.018,1\n");
    assert!(!project.run("accept").exits(0).stdout.contains("re-based"));
    assert_eq!(project.json("snapshots/car.json")["x"], serde_json::json!([5.0, 1.0, 6.0, 2.0]));
    project.write("results/stdout", "t,id,x,build\n0,a,1.018,1\n0,b,5.0,1\n1,a,2.0,1\n1,b,6.0,1\n").run("").exits(3);

    // On another grid, the stored values cannot stay.
    let project = table("metrics.'*' = { rel = 0.01, resample = true }", "t,x,y\n0,1.0,0.5\n2,3.0,0.5\n");
    project.run("accept").exits(0);
    project.write("results/stdout", "t,x,y\n0,1.009,0.7\n1,2.018,0.7\n2,3.027,0.7\n");
    project.run("accept").exits(0).says("although they were no difference: x\n");
}

#[test]
fn a_field_of_rows_and_a_point_keep_their_values_too() {
    let rows = |x: f64, n: u8| format!(r#"{{"rows": [{{"x": {x:?}, "p": [{x:?}, 0.5], "n": {n}}}]}}"#);
    let keys = "snapshot_only = true\nmetrics.'rows.x'.rel = 0.01\nmetrics.'rows.p' = { rel = 0.01, as = 'point' }";
    let project = delivering(keys, &[("stdout", &rows(1.0, 1))]);
    project.run("accept").exits(0);
    project.write("results/stdout", rows(1.009, 2)).run("accept").exits(0);
    assert_eq!(project.json("snapshots/car.json")["rows"], serde_json::json!([{"x": 1.0, "p": [1.0, 0.5], "n": 2}]));
}

#[test]
fn a_column_of_a_matrix_and_a_line_of_a_log_keep_their_values_too() {
    for (format, text) in [("json", r#"{"m": [[A, B], [A, B]]}"#), ("text", "mass A kg\nspeed B m/s")] {
        let with = |a: &str, b: &str| text.replace('A', a).replace('B', b);
        let keys = format!("snapshot_only = true\nstdout = '{format}'\nmetrics.'*'.rel = 0.01");
        let project = delivering(&keys, &[("stdout", &with("1.5", "2.5"))]);
        project.run("accept").exits(0);
        project.write("results/stdout", with("1.51", "7.5")).run("accept").exits(0);
        // This is within 1% of the last run, but not of the first.
        project.write("results/stdout", with("1.52", "7.5")).run("").exits(3);
        project.write("results/stdout", with("1.49", "7.5")).run("").exits(0);
    }
}

#[test]
fn the_accept_that_first_stores_resample_shows_the_curves() {
    let project = table("", "t,y\n0,0.5\n2,2.5\n");
    project.run("accept").exits(0);
    project.write("results/stdout", "t,y\n0,0.5\n1,9.5\n2,2.5\n").run("").exits(3).says("resample = true");
    project.write("lab.toml", project.read("lab.toml") + "metrics.y.resample = true");
    project.run("accept").exits(0).says("1.5 -> 9.5").says("the other's curve");
}

#[test]
fn a_snapshot_that_could_not_be_read_again_is_not_written() {
    // The record is one level deeper than the file, which puts it past the limit.
    let project = Project::new(RIG);
    project.write("a.json", "[1.5]").write("deep.json", format!("{}1.5{}", "[".repeat(128), "]".repeat(128)));
    project.run("check s.json a.json --accept").exits(0);
    let before = project.read("s.json");
    project.run("check s.json deep.json --accept").exits(2).says("could not be read again");
    assert_eq!(project.read("s.json"), before);
}

#[cfg(unix)]
#[test]
fn neither_calibrate_nor_accept_undoes_a_newer_snapshot() {
    for slow in ["calibrate --runs 1", "accept --out slow"] {
        let project = Project::new(RIG);
        let script = r#"if [ -n "$SLOW" ]; then touch started; until [ -e go ]; do sleep 0.01; done; fi
            echo "{\"k\": $LAB_PARAM_K, \"y\": ${Y:-1.5}}""#;
        project.write("lab.toml", "[chapters.c]\ncommand = ['sh', 'c.sh']\nsnapshot_only = true\nparams.k = 0.5\n");
        project.write("c.sh", script).run("accept").exits(0);
        let mut first = project.command(slow);
        first.env("SLOW", "1").env("Y", if slow.starts_with("accept") { "2.5" } else { "1.5" });
        let first = std::thread::spawn(move || Ran::from(first.output().unwrap()));
        eventually("the slow command has started", || project.path("started").exists());
        Ran::from(project.command("accept").env("Y", "3.5").output().unwrap()).exits(0);
        project.write("go", "");
        first.join().unwrap().exits(2).says("was changed while this command ran");
        assert_eq!(project.json("snapshots/c.json")["y"], 3.5);
    }
}
