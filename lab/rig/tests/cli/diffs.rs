use crate::project;

const LAB: &str =
    r#""_lab": {"format": 1, "status": "pass", "params": {}, "metrics": {"x": {"rel": 0.01}}, "gates": {}}"#;

/// The exit code of a diff of two objects with these members, and a word that must be printed.
#[track_caller]
fn check(old: &str, new: &str, flags: &str, code: i32, said: &str) {
    let project = project("");
    project.write("old.json", format!("{{{old}}}")).write("new.json", format!("{{{new}}}"));
    for format in ["text", "json", "markdown"] {
        project.run(&format!("diff old.json new.json --format {format} {flags}")).exits(code).says(said);
    }
}

#[track_caller]
fn check_value(old: &str, new: &str, flags: &str, differs: bool) {
    let (code, said) = if differs { (3, "height") } else { (0, "") };
    check(&format!("\"height\": {old}"), &format!("\"height\": {new}"), flags, code, said);
}

#[test]
fn noise_is_no_difference() {
    check_value("2.9626952492849927E-07", "2.9626952492480684E-07", "", false);
    check_value("0.1", "0.10000000000000002", "", false);
    check_value("0.1234565", "0.12345649999999999", "", false);
    check_value("0.0", "-0.0", "", false);
    check_value("0.0", "-1e-17", "--abs 1e-12", false);
    check_value("1", "1.0000000000000002", "", false);
    check_value("\"NaN\"", "NaN", "", false);
    check(r#""a": 1.5, "b": 2.5"#, r#""b": 2.5, "a": 1.5"#, "", 0, "");
}

#[test]
fn every_real_change_is_one() {
    check_value("0.0", "-1e-17", "", true);
    check_value("3e-9", "6e-9", "", true);
    check_value("0.64", "0.6464", "", true);
    check_value("1.0", "1.0525", "--rel 0.05", true);
    check_value("-1.5", "-2.5", "", true);
    check_value("18446744073709551557", "18446744073709551556", "--rel 0.01", true);
    check_value("0.0", "NaN", "", true);
    check_value("0.0", "Infinity", "--rel 0.5", true);
    check_value("Infinity", "-Infinity", "", true);
    check_value("\"Nan\"", "\"NAN\"", "", true);
    check_value("0.5", "null", "", true);
    check_value("[1.5, 2.5]", "[1.5, 2.5, 3.5]", "", true);
    check(r#""a": 1.5, "gone": 2.5"#, r#""a": 1.5"#, "", 3, "gone");
    check(r#""a": 1.5"#, r#""a": 1.5, "fresh": 2.5"#, "", 3, "fresh");
    check(r#""run": {"loss": 0.25}"#, r#""run": {"loss": 0.26}"#, "", 3, "run.loss");
    check(r#""run": {"loss": 0.25}"#, r#""run.loss": 0.25"#, "", 3, "removed");
}

#[test]
fn the_baseline_s_declared_tolerance_rules() {
    let with = |x: &str, lab: &str| format!("\"x\": {x}, {lab}");
    check(&with("1.0", LAB), &with("1.005", LAB), "", 0, "");
    check(&with("1.0", LAB), &with("1.02", LAB), "--rel 0.5 --abs 1", 3, "1.02");
    check(&with("1.0", &LAB.replace("0.01", "1e-06")), &with("1.005", LAB), "", 3, "1.005");
    check(&with("1.0", LAB), &with("1.0", &LAB.replace("\"format\": 1", "\"format\": 99")), "", 2, "99");
}

#[test]
fn a_file_that_cannot_be_trusted_is_an_error() {
    check("", r#""bounces": 0.5, "bounces": 0.6"#, "", 2, "bounces");
    check(
        "",
        "\n<<<<<<< HEAD\n\"a\": 0.5\n=======\n\"a\": 0.6\n>>>>>>> main\n",
        "",
        2,
        "line 2, column 1: a merge conflict",
    );
    check("", "", "--rel -1", 2, "tolerance");
    let project = project("");
    project.write("old.json", "{\"a\": 0.5}").write("new.json", "\u{feff}{\r\n  \"a\": 0.5\r\n}\r\n");
    project.run("diff old.json new.json").exits(0);
    project
        .write("new.json", "{\"a\": 0.")
        .run("diff old.json new.json")
        .exits(2)
        .says("new.json: line 1")
        .says("cut off");
    project.run("diff old.json none.json").exits(2).says("none.json");
    std::fs::File::create(project.path("new.json")).unwrap().set_len((256 << 20) + 1).unwrap();
    project.run("diff old.json new.json").exits(2).says("256 MiB");
}

#[test]
fn an_output_folder_works_as_it_is() {
    let project = project("a calm, b calm");
    project.run("accept").exits(0);
    project.run("scorecard").exits(0);
    project.run("diff snapshots out").exits(0).says("2 records");
    project.run("diff snapshots out/a.json").exits(0).says("1 record");
    project.write("mine/summary.json", "{\"loss\": 1}").write("empty/notes.txt", "");
    project.run("diff empty mine").exits(3).says("summary");
    project.write("none/.gitkeep", "").run("diff none none").exits(4);
}

#[test]
fn changes_are_ranked_worst_first_in_every_format() {
    let record = |metrics: &str, dt: f64, rel: f64, pass: bool| {
        let gates = format!(
            r#"{{"low": {{"metric": "peak", "below": 1.0, "pass": {pass}}}, "near": {{"metric": "a", "below": 1.015, "pass": true}}}}"#
        );
        let status = if pass { "pass" } else { "fail" };
        format!(
            r#"{{{metrics}, "_lab": {{"format": 1, "status": "{status}", "params": {{"dt": {dt}}}, "metrics": {{"a": {{"rel": {rel}}}}}, "gates": {gates}}}}}"#
        )
    };
    let project = project("");
    project.write(
        "old/jump.json",
        record(r#""a": 1.0, "gone": 2, "peak": 0.5, "track": [1.0, 2.0, 3.0], "calm": 0.1"#, 0.01, 0.001, true),
    );
    project.write(
        "new/jump.json",
        record(
            r#""fresh": "x", "a": 1.01, "peak": 1.5, "track": [1.0, 2.1, 3.6], "calm": 0.10000000000000002"#,
            0.02,
            0.1,
            false,
        ),
    );
    for format in ["text", "markdown", "json"] {
        insta::assert_snapshot!(format, project.run(&format!("diff old new --format {format}")).exits(3).stdout);
    }
    project.run("diff old new --out page").exits(3);
    assert!(project.read("page/report.html").contains("track over its baseline"));
    assert!(project.read("page/plots/jump.diff.drift.1.svg").contains("first divergence [1]"));
}

#[test]
fn a_page_does_not_give_the_default_tolerance_as_the_one_that_was_applied() {
    let project = project("");
    project.write("old.json", r#"{"y": 1.5}"#).write("new.json", r#"{"y": 1.505}"#);
    project.run("diff old.json new.json --abs 0.01 --out page").exits(0);
    assert!(project.read("page/report.html").contains("none; rel 1e-9 by default"));
}

#[test]
fn forty_loosened_tolerances_and_many_removals_do_not_hide_one_changed_value() {
    let record = |rel: f64, first: f64, extra: usize| {
        let keys = (0..40).map(|i| format!("m{i}")).chain((0..extra).map(|i| format!("gone{i}")));
        let metrics: String =
            keys.map(|key| format!(r#""{key}": {:?}, "#, if key == "m0" { first } else { 1.0 })).collect();
        let rules: Vec<_> = (0..40).map(|i| format!(r#""m{i}": {{"rel": {rel}}}"#)).collect();
        format!(r#"{{{metrics}"_lab": {{"format": 1, "status": "pass", "metrics": {{{}}}}}}}"#, rules.join(", "))
    };
    let project = project("");
    project.write("old.json", record(0.001, 1.0, 2000)).write("new.json", record(0.1, 1.05, 0));
    let ran = project.run("diff old.json new.json").exits(3).says("drift m0: 1 -> 1.05");
    assert_eq!(ran.says("tolerance of 40 metrics").stdout.matches("contract").count(), 1);
    assert_eq!(project.run("diff old.json new.json --all").stdout.matches("contract").count(), 40);
    project.run("diff old.json new.json --format markdown").says("more are left out").says("| drift | `new` | `m0` |");

    project.write("chapters.txt", "a calm").run("accept").exits(0);
    let snapshot = project.read("snapshots/a.json");
    let extra: String = (0..40).map(|i| format!(r#""gone{i}": 1, "#)).collect();
    project.write("snapshots/a.json", snapshot.replacen('{', &format!("{{{extra}"), 1));
    project
        .write("chapters.txt", "a calm 1.01")
        .run("")
        .exits(3)
        .says("drift apex_m")
        .says("removed gone0")
        .says(" more; ");
}

#[test]
fn override_replaces_declared_tolerances_and_says_so() {
    let project = project("");
    let record = |x: f64| {
        format!(r#"{{"x": {x}, "_lab": {{"format": 1, "status": "pass", "metrics": {{"x": {{"abs": 1e-6}}}}}}}}"#)
    };
    project.write("old.json", record(1.5)).write("new.json", record(1.505));
    project.run("diff old.json new.json --abs 0.01").exits(3);
    project
        .run("diff old.json new.json --abs 0.01 --override")
        .exits(0)
        .says("--override replaced every declared tolerance");
    project.run("diff old.json new.json --override").exits(2).says("add --abs or --rel");
    project
        .run("diff old.json new.json --ignore x --ignore y")
        .exits(4)
        .says("1 ignored: x")
        .says("--ignore y matches no metric");
}

#[test]
fn a_diff_that_ignores_everything_does_not_pass() {
    check(r#""a": 1.5, "b": [1]"#, r#""a": 2.5, "b": [2]"#, "--ignore *", 4, "2 ignored");
    check(r#""a": 1.5, "b": [1]"#, r#""a": 1.5, "b": [2]"#, "--ignore b", 0, "1 ignored");
}

#[test]
fn accepting_into_the_output_of_a_run_is_never_advised() {
    let project = crate::delivering("snapshot_only = true", &[("stdout", r#"{"x": 1.5}"#)]);
    project.run("--out before").exits(3);
    project.write("results/stdout", r#"{"x": 2.5}"#).run("--out after").exits(3);
    project.run("diff before after").exits(3).says(" accept` and commit");
}

#[test]
fn long_json_is_printed_whole_and_holds_no_ci_command() {
    let file = |value: &str| (0..300).map(|key| format!(r#""k##[{key}": {value}"#)).collect::<Vec<_>>().join(", ");
    let project = project("");
    project.write("old.json", format!("{{{}}}", file("1.5"))).write("new.json", format!("{{{}}}", file("2.5")));
    let printed = project.command("diff old.json new.json --format json").output().unwrap().stdout;
    project.write("printed.json", &printed);
    assert!(printed.len() > 3 << 16 && !project.read("printed.json").contains("##["));
    assert_eq!(project.json("printed.json")["changes"].as_array().unwrap().len(), 300);
}
