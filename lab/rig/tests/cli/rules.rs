//! Rules and gates in `lab.toml`, by pattern and by the name of a column.

use driftlab_rig::Project;

use crate::{RIG, delivering};

fn printing(keys: &str, json: &str) -> Project {
    delivering(&format!("snapshot_only = true\n{keys}"), &[("stdout", json)])
}

#[test]
fn the_strongest_rule_decides() {
    let [tight, loose] = ["{ abs = 0.01 }", "{ abs = 1 }"];
    // Weakest first. Each is the start of a line in the top-level table or in the chapter.
    let ranks = [(true, "'*'"), (false, "metrics.'x*'"), (true, "x"), (false, "metrics.x")];
    for strongest in 0..ranks.len() {
        for (wins, loses, code) in [(loose, tight, 0), (tight, loose, 3)] {
            let (mut top, mut own) = ("[metrics]\n".to_owned(), String::new());
            for (rank, (is_top, key)) in ranks[..=strongest].iter().enumerate() {
                let table = if *is_top { &mut top } else { &mut own };
                *table += &format!("{key} = {}\n", if rank == strongest { wins } else { loses });
            }
            let project = printing(&(own + &top), r#"{"x": 1.0}"#);
            project.run("accept").exits(0);
            project.write("results/stdout", r#"{"x": 1.5}"#).run("").exits(code);
        }
    }
}

#[test]
fn a_rule_beats_the_default_axis_of_a_file() {
    let keys = "stdout = 'csv'\nsnapshot_only = true\n[metrics]\n'*' = { over = 'x' }";
    let project = delivering(keys, &[("stdout", "t,x,y\n0,0,0.5\n1,2,1.5\n2,4,2.5\n")]);
    project.run("accept").exits(0);
    project.write("results/stdout", "t,x,y\n0,0,0.5\n1,2,1.75\n2,4,2.5\n").run("").exits(3).says("x = 2");
}

#[test]
fn a_column_inside_a_metric_takes_rules_and_gates() {
    let rows =
        |force: f64, x: f64| format!(r#"{{"rows": [{{"force": {force}, "x": {x}}}], "limit": [150], "date": {x}}}"#);
    let keys = "metrics.'rows.force' = { rel = 0.1 }\nmetrics.date.ignore = true\n\
                gates.safe = { metric = 'rows.force', below = { of = 'limit' } }";
    let project = printing(keys, &rows(100.5, 0.5));
    project.run("accept").exits(0);
    assert!(project.json("snapshots/car.json").get("date").is_none());
    project.write("results/stdout", rows(105.5, 0.5)).run("").exits(0).says("1 ignored: date");
    project.write("results/stdout", rows(100.5, 0.51)).run("").exits(3).says("rows");
    project.write("results/stdout", rows(200.5, 0.5)).run("").exits(1).says("rows.force[0] = 200.5");
}

#[test]
fn an_exact_key_that_names_nothing_fails_its_chapter() {
    let json = r#"{"t": [0, 1], "x": [1, 2], "short": [1], "one": 1, "none": [], "rows": [{"id": 1, "force": 2}]}"#;
    for (keys, said) in [
        ("metrics.'rows.forse' = {}", "did you mean `rows.force`"),
        ("metrics.x.over = 'time'", "`over = \"time\"`, which names no series"),
        ("metrics.short.over = 't'", "no series of the same length"),
        ("metrics.one.over = 't'", "no series of the same length"),
        ("metrics.rows.by = 'name'", "`by = \"name\"`, which names no series"),
    ] {
        printing(keys, json).run("accept").exits(1).says(said);
    }
    printing("metrics.x.over = 't'\nmetrics.none.over = 't'\nmetrics.rows.by = 'id'", json).run("accept").exits(0);
}

#[test]
fn any_other_rule_that_matches_nothing_warns() {
    let other = format!("[chapters.bus]\ncommand = ['{RIG}', 'act', 'calm', '{{\"y\": 1}}']\nsnapshot_only = true");
    let keys = format!("metrics.'q*'.abs = 1\n{other}\n[metrics]\nx.abs = 1\n'y*'.abs = 1\n'z*'.abs = 1");
    let project = printing(&keys, r#"{"x": 1}"#);
    for verb in ["accept", "run"] {
        let ran = project.run(verb).exits(0).says("warning: the rule `q*` matches no metric");
        assert_eq!(ran.stdout.matches("warning").count(), 1);
        assert_eq!(ran.stderr, "warning: the rule `z*` in [metrics] matches no metric of any chapter\n");
    }
    for part in ["car", "--shard 1/2"] {
        assert_eq!(project.run(part).exits(0).stderr, "");
    }
    assert!(!project.read("snapshots/car.json").contains("patterns"));
}

#[test]
fn a_key_with_a_star_that_is_a_metrics_name_stays_exact() {
    let project = printing("metrics.b.abs = 1\nmetrics.'a*b'.abs = 1", r#"{"a*b": 1.0, "ab": 1.0, "b": 1.0}"#);
    project.run("accept").exits(0);
    let record = project.json("snapshots/car.json");
    assert_eq!(record["_lab"]["metrics"].as_object().unwrap().keys().collect::<Vec<_>>(), ["b", "a*b"]);
    project.write("results/stdout", r#"{"a*b": 1.0, "ab": 1.5, "b": 1.0}"#).run("").exits(3);
}

#[test]
fn a_column_can_be_kept_while_the_rest_of_its_metric_is_ignored() {
    let rows = |x: f64, wall: u8| format!(r#"{{"rows": [{{"x": {x}, "wall": {wall}}}]}}"#);
    for all in ["rows", "'*'"] {
        let project = printing(&format!("[metrics]\n{all}.ignore = true\n'rows.x'.ignore = false"), &rows(1.5, 1));
        project.run("accept").exits(0);
        project.write("results/stdout", rows(1.5, 2)).run("").exits(0).says("1 ignored: rows.wall");
        project.write("results/stdout", rows(2.5, 1)).run("").exits(3).says("1.5 -> 2.5");
        project.write("old.json", rows(1.5, 1));
        for (new, code) in [(rows(1.5, 2), 0), (rows(2.5, 1), 3)] {
            project.write("new.json", new).run("diff old.json new.json --config lab.toml").exits(code);
        }
    }
}

#[test]
fn a_gate_on_a_column_fails_if_a_row_lacks_it() {
    let project = printing("gates.d = { metric = 'rows.d', below = 1 }", r#"{"rows": [{"d": 0.1}, {"e": 5}]}"#);
    project.run("accept").exits(1).says("only 1 of 2 rows have `rows.d`");
}

#[test]
fn a_count_takes_no_tolerance_from_the_floats_beside_it() {
    for (keys, old, new) in [
        (
            "metrics.'*'.rel = 0.01",
            r#"{"rows": [[1000, 0.5], [2000, 1.5]]}"#,
            r#"{"rows": [[1001, 0.5], [2000, 1.5]]}"#,
        ),
        ("metrics.'*' = { abs = 2, as = 'point' }", r#"{"cell": [[3, 4], [5, 6]]}"#, r#"{"cell": [[3, 4], [5, 7]]}"#),
        ("metrics.'*'.period = 360", r#"{"laps": [1, 2], "angle": 0.5}"#, r#"{"laps": [1, 362], "angle": 0.5}"#),
    ] {
        let project = printing(keys, old);
        project.run("accept").exits(0);
        project.write("results/stdout", new).run("").exits(3);
    }
}

#[test]
fn a_component_with_its_own_tolerance_keeps_it_inside_a_point() {
    let body = |x: f64, y: f64| format!(r#"{{"body": {{"x": {x}, "y": {y}}}}}"#);
    let project = printing("metrics.body = { abs = 0.1, as = 'point' }\nmetrics.'body.y'.abs = 1e-6", &body(0.5, 1.5));
    project.run("accept").exits(0);
    project.write("results/stdout", body(0.51, 1.5)).run("").exits(0);
    project.write("results/stdout", body(0.5, 1.51)).run("").exits(3);
}
