//! Command chapters that take arguments, and write files or print tables.

use serde_json::json;

use crate::{RIG, delivering, project};

/// A parabola, which a cubic follows exactly on any grid.
fn fall(times: &[f64], gravity: f64) -> String {
    times.iter().fold("t,drop\n".into(), |table, t| format!("{table}{t},{}\n", gravity * t * t / 2.0))
}

fn npy(values: &[f64]) -> Vec<u8> {
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({},), }}\n", values.len());
    let mut bytes = [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat();
    bytes.extend(values.iter().flat_map(|x| x.to_le_bytes()));
    bytes
}

const COARSE: [f64; 5] = [0.0, 0.5, 1.0, 1.5, 2.0];
const FINE: [f64; 7] = [0.0, 0.25, 0.75, 1.0, 1.25, 1.875, 2.0];

#[test]
fn outputs_become_metrics_and_a_table_is_compared_along_its_time() {
    let keys =
        "args = ['{out}']\noutputs = ['run.csv', 'modes.npy']\nsnapshot_only = true\nmetrics.run.resample = true";
    let project = delivering(keys, &[("run.csv", &fall(&COARSE, 8.0)), ("stdout", "a log, and no JSON")]);
    project.write("results/modes.npy", npy(&[1.5, 11.0])).run("accept").exits(0);
    let record = project.json("snapshots/car.json");
    assert_eq!((&record["run.t"][1], &record["run.drop"][4]), (&json!(0.5), &json!(16)));
    assert_eq!(record["modes"], json!([1.5, 11.0]));
    project.write("results/run.csv", fall(&FINE, 8.0)).run("").exits(0).says("the grids of run.t differ");
    project.write("results/run.csv", fall(&FINE, 8.08)).run("").exits(3).says("run.drop").says("t = 2");
    project.write("results/run.csv", fall(&COARSE, 8.0)).write("results/modes.npy", npy(&[1.5, 11.1]));
    project.run("").exits(3).says("drift modes");
}

#[test]
fn the_axis_of_one_file_is_not_that_of_another() {
    // `modes.hz` is as long as `run.t`, and must still be compared by index when that grid changes.
    let keys = "outputs = ['run.csv', 'modes.json']\nsnapshot_only = true\nmetrics.'*'.resample = true";
    let project = delivering(keys, &[("run.csv", &fall(&COARSE, 8.0)), ("modes.json", r#"{"hz": [1, 2, 4, 8, 9]}"#)]);
    project.run("accept").exits(0);
    project.write("results/run.csv", fall(&[0.0, 0.25, 0.5, 0.75, 2.0], 8.0)).run("").exits(0);
}

#[test]
fn two_files_cannot_give_the_same_metric() {
    let keys = "outputs = ['run.csv', 'run.json']\nsnapshot_only = true";
    let project = delivering(keys, &[("run.csv", &fall(&COARSE, 8.0)), ("run.json", r#"{"drop": 1}"#)]);
    project.run("").exits(1).says("`run.drop` in both run.csv and run.json");
}

#[test]
fn a_drift_is_summed_up_with_the_largest_change_of_each_unit() {
    let table = |row: &str| format!("t,x,y,turn\ns,m,m,rad\n0,0,0,2.5\n1,{row}\n");
    let keys = "outputs = ['run.csv']\nsnapshot_only = true\nmetrics.'*'.abs = 0.01\n\
                metrics.'run.turn' = { abs = 0.01, period = 6.25 }";
    let project = delivering(keys, &[("run.csv", &table("1,2,-3"))]);
    project.run("accept").exits(0);
    let ran = project.write("results/run.csv", table("1.25,2.125,-2")).run("").exits(3);
    ran.says("worst and largest: run.turn at t = 1 s").says("    largest: run.x at t = 1 s: 1 -> 1.25");
    let markdown = project.read("out/summary.md");
    assert!(markdown.contains("- drift in `car`: 3 of 4 series differ\n  - `first: "), "{markdown}");
    assert!(!markdown.contains("PASS") && !project.read("out/report.html").contains("PASS"));
    // The angle goes on from 2.5 to 3.25 and 4.25, so no tick of its plot is negative.
    let plots = project.files("out/plots");
    let turn = plots.values().find(|svg| svg.contains("run.turn over its baseline")).unwrap();
    assert!(!turn.lines().any(|line| line.starts_with('-')) && turn.lines().any(|line| line == "4"), "{turn}");
}

#[test]
fn a_stale_file_never_passes() {
    let project =
        delivering("outputs = ['run.csv']\nsnapshot_only = true", &[("run.csv", "x\n1\n"), ("stdout", "my log")]);
    project.run("accept").exits(0);
    std::fs::rename(project.path("results/run.csv"), project.path("run.csv")).unwrap();
    project.run("").exits(1).says("did not write run.csv").says("LAB_OUT").says("| my log");
    project.write("results/runs.csv", "x\n1\n").run("").exits(1).says("did you mean `runs.csv`");
    project.write("results/run.csv", "x,y\n1,2\n3,4\n5\n").run("").exits(1).says("wrote run.csv").says("line 4");
}

#[test]
fn standard_output_is_read_as_the_chapter_says() {
    for (format, printed, noisy, drifted) in [
        ("csv", "t,x\n0,1.5\n", "t;x\n0;1,5000000000001\n", "t,x\n0,1.6\n"),
        ("jsonl", "{\"x\": 1.5}\n{\"x\": 2}", "{\"x\": 1.5000000000001}\n{\"x\": 2}", "{\"x\": 1.5}\n{\"x\": 3}"),
        ("text", "energy 1.5 J\n", "energy   1.5000000000001 J\n", "energy 1.6 J\n"),
    ] {
        let project = delivering(&format!("stdout = '{format}'\nsnapshot_only = true"), &[("stdout", printed)]);
        project.run("accept").exits(0);
        project.write("results/stdout", noisy).run("").exits(0);
        project.write("results/stdout", drifted).run("").exits(3);
        project.write("results/stdout", "\n").run("").exits(1);
    }
}

#[test]
fn an_output_without_rows_is_an_empty_result() {
    let keys = "outputs = ['run.csv', 'hits.jsonl']\nstdout = 'csv'\nsnapshot_only = true";
    let project = delivering(keys, &[("run.csv", "x\n1.5\n"), ("hits.jsonl", ""), ("stdout", "")]);
    project.run("accept").exits(0);
    project.run("").exits(0);
    project.write("results/hits.jsonl", "{\"damage\": 3}\n").run("").exits(3).says("hits.damage");
}

#[test]
fn args_take_parameters_and_the_command_is_left_as_it_is() {
    let project = project("");
    let keys = r#"args = ['{k},', '"name": "{name}", "n":', 3, '}}']
params = { k = 2.5, name = "a {k} b" }
gates.k = { metric = "k", above = 0 }"#;
    project.write("lab.toml", format!("[chapters.car]\ncommand = ['{RIG}', 'act', 'calm', '{{\"k\":']\n{keys}"));
    project.run("--set k=0.1").exits(0);
    let record = project.json("out/car.json");
    assert_eq!([&record["k"], &record["name"], &record["n"]], [&json!(0.1), &json!("a {k} b"), &json!(3)]);
}

#[test]
fn a_mistake_in_args_or_outputs_is_refused_with_its_line() {
    for (keys, said) in [
        ("args = ['{stifness}']\nparams.stiffness = 1.0", "did you mean `stiffness`"),
        ("args = ['{k']", "write `{{`"),
        ("args = ['k}']", "write `}}`"),
        ("args = [['a']]", "is one word"),
        ("args = ['{out}']\nparams.out = 1", "rename it"),
        ("outputs = ['../run.csv']", "a path from the folder"),
        ("outputs = ['/run.csv']", "a path from the folder"),
        ("outputs = ['{out}/run.csv']", "a path from the folder"),
        ("outputs = ['*.csv']", "name each file"),
        ("outputs = ['a.csv', 'a.csv']", "listed twice"),
        ("outputs = ['a.csv']\nenv.LAB_OUT = 'here'", "take LAB_OUT out of `env`"),
        ("stdout = 'yaml'", "`jsonl`, `text`"),
    ] {
        delivering(keys, &[]).run("").exits(2).says("line 3").says(said);
    }
}
