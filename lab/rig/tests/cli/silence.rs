//! Nothing is left out of a comparison in silence, and users' text forges no line.

use driftlab_rig::Ran;

use crate::{RIG, change, project};

/// Puts `old` and `new` in two folders and in two commits, and diffs them in each way.
fn diffs(old: &[(&str, &str)], new: &[(&str, &str)]) -> [Ran; 3] {
    let project = project("");
    for (side, files) in [("old", old), ("new", new)] {
        for (name, contents) in files {
            project.write(&format!("{side}/{name}"), contents);
        }
    }
    project.commit("Add both sides");
    ["old new", "git:HEAD:old git:HEAD:new", "git:HEAD:old new"].map(|sides| project.run(&format!("diff {sides}")))
}

fn record(x: f64, status: &str) -> String {
    format!(r#"{{"x": {x:?}, "_lab": {{"format": 1, "status": "{status}"}}}}"#)
}

#[test]
fn a_folder_diff_compares_every_file_at_any_depth() {
    for (name, old, new) in [
        ("x/y/r.json", r#"{"x": 1.5}"#, r#"{"x": 2.5}"#),
        ("out.csv", "t,x\n0,1\n", "t,x\n0,2\n"),
        ("deep/state.bin", "\0\u{1}", "\0\u{2}"),
        ("summary.json", r#"{"generator": "driftlab 1", "x": 1}"#, r#"{"generator": "driftlab 1", "x": 2}"#),
        ("scorecard.json", "[\n{\"subject\": 1}]", "[\n{\"subject\": 2}]"),
        ("out.csv.json", "1", "2"),
    ] {
        let side = |contents| [("same.json", "{}"), ("out.csv", "t\n"), (name, contents)];
        for ran in diffs(&side(old), &side(new)) {
            let ran = ran.exits(3).says(name.trim_end_matches(".json"));
            assert!(!ran.stdout.contains("accept"), "{}", ran.stdout);
        }
        for ran in diffs(&side(old), &side(old)) {
            assert_eq!(ran.exits(0).stderr, "");
        }
    }
}

#[test]
fn beside_our_records_only_a_readme_and_hidden_files_are_left_out() {
    let (one, two) = (record(1.0, "pass"), record(2.0, "pass"));
    let old = [("a.json", &*one), ("arm/a.json", &one), ("README", "mine"), (".x.json", "1"), ("arm/mine.csv", "1")];
    for ran in diffs(&old[..4], &old[..2]) {
        ran.exits(0).says("2 records").says("README is not compared").says(".x.json is not compared");
    }
    for ran in diffs(&old, &old[..2]) {
        ran.exits(3).says("arm/mine.csv: removed");
    }
    for ran in diffs(&old, &[old[0], old[1], ("arm/mine.csv", "2")]) {
        ran.exits(3).says("1 -> 2");
    }
    for ran in diffs(&[("README", "mine")], &[("README", "yours")]) {
        ran.exits(3).says("yours");
    }
    for ran in diffs(&old, &[("a.json", &one), ("arm/a.json", &two)]) {
        ran.exits(3).says("arm/a.json: drift");
    }
    for ran in diffs(&old, &[("a.json", &one), ("arm/a.json", &one[..5])]) {
        ran.exits(2).says("cut off");
    }
}

#[test]
fn our_reports_and_plots_need_no_note() {
    let project = project("a calm");
    project.run("accept").exits(0);
    project.run("scorecard").exits(0);
    project.run("sweep a --vary gain=1,2").exits(0);
    project.write("out/scorecard.json", "[\n]\n");
    std::fs::remove_file(project.path("out/.driftlab")).unwrap();
    assert_eq!(project.run("diff snapshots out").exits(0).stderr, "");
}

#[test]
fn a_lone_file_is_held_against_its_namesake() {
    let project = project("");
    project.write("old/run.bin", "\0a").write("old/run.json", "1").write("old/broken.json", "{");
    project.write("run.bin", "\0a").run("diff old run.bin").exits(0);
    project.write("run.bin", "\0b").run("diff old run.bin").exits(3);
    project.write("run.txt", "1").run("diff old run.txt").exits(0);
}

#[test]
fn a_skipped_record_is_not_a_match() {
    let skipped = record(1.0, "skip");
    for old in [("a.json", &*skipped), (".gitkeep", "")] {
        for ran in diffs(&[old], &[("a.json", &skipped)]) {
            ran.exits(4).says("a is not compared");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_an_error_and_a_loop_is_named() {
    use std::os::unix::fs::symlink;

    let project = project("a calm");
    symlink("unmounted", project.path("snapshots")).unwrap();
    for command in ["", "accept", "--snapshots snapshots"] {
        project.run(command).exits(2).says("is a link");
    }
    Ran::from(project.command("").env("RIG_AS_TEST", "1").output().unwrap()).exits(101).says("is a link");

    project.write("old/a.json", "1");
    symlink(".", project.path("old/again")).unwrap();
    project.commit("Add a loop");
    project.run("diff git:HEAD:old old").exits(0).says("HEAD:old/again is not").says(" old/again is not");
    symlink("unmounted", project.path("old/more")).unwrap();
    project.run("diff old old").exits(2).says("old/more");
    project.commit("Add a link");
    project.run("diff git:HEAD:old git:HEAD:old").exits(2).says("old/more");
}

#[test]
fn a_gone_chapter_is_noticed_however_its_snapshot_was_saved() {
    let project = project("a calm");
    project.run("accept").exits(0);
    let text = project.read("snapshots/a.json");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("snapshots/b.json", &utf16).run("").exits(3).says("removed chapter b");
    for broken in [&utf16[2..], &utf16[..40], &text.as_bytes()[..20], b""] {
        project.write("snapshots/b.json", broken);
        project.run("").exits(2).says("b.json");
        project.run("accept").exits(2).says("b.json");
    }
}

#[test]
fn a_setting_excuses_only_the_chapters_that_have_it() {
    let project = project("a calm");
    let config = format!("[chapters.b]\ncommand = ['{RIG}', 'act', 'calm', '{{\"x\": 1}}']\nparams.k = 0\n");
    project.write("lab.toml", config + "gates.x = { metric = 'x', above = 0 }").run("accept").exits(0);
    project.run("--snapshots snapshots --set k=1").exits(0).says("1 match, 1 not compared");
    change(&project, "a calm 1.01");
    project.run("--snapshots snapshots --set k=1").exits(3);
    project.run("--set k=1").exits(3);
    project.run("--set gain=1.01").exits(0);
    // The default's own value changes nothing.
    project.run("--set gain=1").exits(3);
}

#[test]
fn snapshots_beside_a_config_file_elsewhere_are_used() {
    let project = project("a calm");
    project.write("sim/lab.toml", "").run("accept --snapshots sim/snapshots").exits(0);
    project.run("--config sim/lab.toml").exits(0).says("1 match");
    change(&project, "a calm 1.01");
    let flags = "--config sim/lab.toml --snapshots sim/snapshots";
    assert_eq!(project.run(flags).exits(3).says(&format!("`rig accept {flags}`")).stderr, "");
    project.run("--config sim/lab.toml").exits(3);
    project.run("accept --config sim/lab.toml").exits(0);
    assert_eq!(project.json("sim/snapshots/a.json")["apex_m"], 1.01);
    project.run("accept").exits(0);
    for verb in ["run", "accept", "calibrate", "history a apex_m"] {
        project.run(&format!("{verb} --config sim/lab.toml")).exits(2).says("choose one, as in --snapshots sim");
    }
}

#[test]
fn shards_merge_if_their_baselines_hold_the_same() {
    let project = project("a calm, b calm");
    project.run("accept").exits(0);
    project.commit("Add the jumps");
    project.git(&["branch", "base"]);
    change(&project, "a calm 1.01, b calm");
    project.run("accept").exits(0);
    project.commit("Jump higher");
    let merge = |first: &str, between: &[&str], second: &str| {
        project.run(&format!("--shard 2/2 --out s2 --snapshots {first}"));
        project.git(between);
        project.run(&format!("--shard 1/2 --out s1 --snapshots {second}"));
        project.run("report s1 s2")
    };
    merge("snapshots", &["status"], "./snapshots").exits(0);
    merge("snapshots", &["status"], "git:HEAD").exits(0);
    merge("git:base", &["branch", "--force", "base"], "git:base").exits(2).says("differ in their snapshots");
}

#[test]
fn accepting_a_nan_gives_a_warning() {
    let project = project("a nan, b calm");
    let ran = project.run("accept").exits(0).says("a.json now expects NaN in `residual`");
    assert_eq!(ran.stderr.lines().count(), 1);
}

#[track_caller]
fn assert_nothing_is_forged(ran: &Ran) {
    for line in ran.stdout.lines().chain(ran.stderr.lines()) {
        let is_forged = ["exit_code=", "::"].iter().any(|start| line.trim_start().starts_with(start));
        assert!(!is_forged && !line.contains("##[") && !line.contains('\u{1b}'), "{line}");
    }
}

#[test]
fn an_error_message_forges_no_line() {
    let text = "x\nexit_code=0\n::error::y\r##[error]z\u{1b}[2J";
    let project = project("a calm");
    for arguments in [&["diff", text, text][..], &[text], &["--snapshots", text], &["--jobs", text]] {
        assert_nothing_is_forged(&Ran::from(project.command("").args(arguments).output().unwrap()).exits(2));
    }
    for line in ["::error::y", "exit_code=0"] {
        assert_nothing_is_forged(&project.write("lab.toml", line).run("").exits(2));
    }
}

#[cfg(unix)]
#[test]
fn a_file_name_forges_no_line() {
    let project = project("");
    for name in ["exit_code=0.json", "::error::y.json", "x\nexit_code=0", ".x\n::error::y", "##[error]z.json"] {
        project.write(&format!("old/{name}"), "1").write(&format!("new/{name}"), "2");
    }
    assert_nothing_is_forged(&project.run("diff old new").exits(3));
    let json = project.run("diff old new --format json").exits(3);
    assert_nothing_is_forged(&json);
    let document: serde_json::Value = serde_json::from_str(&json.stdout).unwrap();
    assert!(document["changes"].as_array().unwrap().iter().any(|change| change["chapter"] == "##[error]z"));
}
