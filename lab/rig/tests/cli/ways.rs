//! The five ways to a comparison give the same verdict for the same values and rules.

use driftlab_rig::{Project, Ran};
use serde_json::{Value, json};

use crate::RIG;

/// Returns the exit code of the macro, a Rust chapter, a chapter in `lab.toml`, `diff` and `check`.
fn verdicts(rules: &Value, old: &Value, new: &Value) -> [i32; 5] {
    let project = Project::new(RIG);
    let keys =
        |keys: &Value| Vec::from_iter(keys.as_object().unwrap().iter().map(|(key, value)| format!("{key} = {value}")));
    let table: String = rules
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, rule)| format!("{key:?} = {{ {} }}\n", keys(rule).join(", ")))
        .collect();
    let chapter =
        format!("[chapters.toml]\ncommand = ['{RIG}', 'deliver']\nsnapshot_only = true\n[chapters.toml.metrics]\n");
    project.write("rules.json", rules.to_string()).write("rules.toml", format!("[metrics]\n{table}"));
    project.write("chapters.txt", "rust ways").write("lab.toml", chapter + &table).write("old.json", old.to_string());
    let give =
        |value: &Value| _ = project.write("value.json", value.to_string()).write("results/stdout", value.to_string());
    let assert = |accept: &str| {
        let mut command = project.command("assert");
        command.env("CARGO_MANIFEST_DIR", project.path("")).env("CARGO_TARGET_DIR", project.path("target"));
        Ran::from(command.env("DRIFTLAB_ACCEPT", accept).env_remove("NEXTEST").output().unwrap())
    };
    give(old);
    assert("1").exits(0);
    project.run("accept").exits(0);
    project.run("check checked.json value.json --config rules.toml --accept").exits(0);
    give(new);
    let others = [
        "rust",
        "toml",
        "diff old.json value.json --config rules.toml",
        "check checked.json value.json --config rules.toml",
    ];
    let [rust, toml, diff, check] = others.map(|arguments| project.run(arguments).code);
    [assert("0").code, rust, toml, diff, check]
}

#[test]
fn the_same_values_and_rules_give_the_same_verdict_everywhere() {
    let body = |mass: f64, drag: f64| json!({"body": {"mass": mass, "air": {"drag": drag}}, "n": 1.5});
    let point = |x: f64, y: f64| json!({"ball": {"at": {"x": x, "y": y}}});
    let outer = json!({"body": {"abs": 0.1}, "*": {"abs": 1e-6}});
    let inner = json!({"body.air": {"abs": 1e-3}, "body": {"abs": 0.1}});
    let kept = json!({"body.mass": {"abs": 0.1}, "body": {"ignore": true}});
    let (as_point, by) = (json!({"*.at": {"as": "point", "abs": 0.45}}), json!({"x": {"by": "id"}}));
    let bodies = json!({"id": [1, 2], "x": [0.5, 1.5], "m": [10.5, 20.5]});
    let [coarse, fine] =
        [json!({"t": [0.0, 2.0], "y": [0.5, 2.5]}), json!({"t": [0.0, 1.0, 2.0], "y": [0.5, 1.5, 2.5]})];
    let cases = [
        (&outer, body(1.0, 1.0), body(1.05, 1.05), 0),
        (&outer, body(1.0, 1.0), body(1.0, 1.2), 3),
        (&inner, body(1.0, 1.0), body(1.05, 1.05), 3),
        (&kept, body(1.0, 1.0), body(1.05, 9.0), 0),
        (&kept, body(1.0, 1.0), body(1.2, 1.0), 3),
        (&as_point, point(0.0, 0.0), point(0.3, 0.3), 0),
        (&as_point, point(0.0, 0.0), point(0.3, 0.4), 3),
        (&json!({"*": {"rel": 0.01}}), json!({"x": 1.5, "n": 1000}), json!({"x": 1.5, "n": 999}), 3),
        (&json!({"n": {"rel": 0.01}}), json!({"x": 1.5, "n": 1000}), json!({"n": 999, "x": 1.5}), 0),
        (&by, bodies.clone(), json!({"id": [2, 1], "x": [1.5, 0.5], "m": [20.5, 10.5]}), 0),
        (&by, bodies, json!({"id": [2, 1], "x": [1.5, 0.5], "m": [10.5, 20.5]}), 3),
        (&json!({"y": {"over": "t"}}), coarse.clone(), fine.clone(), 3),
        (&json!({"y": {"over": "t", "resample": true}}), coarse, fine, 0),
    ];
    for (rules, old, new, code) in cases {
        assert_eq!(verdicts(rules, &old, &new), [code; 5], "{rules} {old} {new}");
    }
}

#[test]
fn check_exits_like_a_run() {
    let project = Project::new(RIG);
    project.write("a.csv", "t,x\n0,1.5\n").write("b.csv", "t,x\n0,2.5\n").write("nan.csv", "t,x\n0,nan\n");
    project
        .run("check kept/s.json a.csv")
        .exits(3)
        .says("no baseline yet")
        .says("`rig check kept/s.json a.csv --accept`");
    project.run("check kept/s.json nan.csv --accept").exits(1).says("every number in it is NaN");
    project.write("none.json", "{}").run("check kept/s.json none.json --accept").exits(4);
    project.run("check kept/s.json a.csv --accept").exits(0).says("wrote");
    assert!(!project.run("check kept/s.json a.csv --accept").exits(0).stdout.contains("wrote"));
    project.run("check kept/s.json b.csv").exits(3).says("1.5 -> 2.5").says("exit_code=3");
    project.run("check kept/s.json missing.csv").exits(2);
    project.run("check none.json a.csv --accept").exits(2).says("not a driftlab record");
    assert_eq!(project.read("none.json"), "{}");
}
