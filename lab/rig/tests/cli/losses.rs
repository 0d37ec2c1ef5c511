//! A refusal or a failure destroys nothing.

use driftlab_rig::Project;

use crate::{change, project};

fn copy(project: &Project, from: &str, to: &str) {
    for (name, text) in project.files(from) {
        project.write(&format!("{to}/{name}"), text);
    }
}

#[test]
fn an_error_removes_the_verdict_and_keeps_every_record() {
    let project = project("a calm, b calm");
    project.write("broken/a.json", "{").write("broken.toml", "oops");
    for mistake in [
        "--snapshots out",
        "accept --snapshots out",
        "--snapshots typo",
        "--snapshots broken",
        "accept --snapshots broken",
        "--snapshots git:HEAD",
        "--config broken.toml",
        "--set gian=1",
        "typo",
        "report nowhere",
    ] {
        project.run("").exits(0);
        project.run(mistake).exits(2);
        assert_eq!(Vec::from_iter(project.files("out").into_keys()), [".driftlab", "a.json", "b.json"], "{mistake}");
    }
    project.write("out/c.json", "{}");
    change(&project, "a calm, b calm, c calm");
    project.run("").exits(2).says("the lab did not write it");
    assert!(project.path("out/a.json").exists());
}

#[test]
fn a_copy_of_the_output_folder_is_safe_as_a_baseline() {
    let project = project("a calm");
    project.run("").exits(0);
    copy(&project, "out", "snapshots");
    copy(&project, "out", "base");
    project.run("accept --out snapshots").exits(2);
    project.run("--snapshots snapshots").exits(0).says("1 match");

    project.run("accept --snapshots base").exits(0);
    change(&project, "a calm 1.01");
    project.run("--out base").exits(2).says("the lab did not write it");
    project.run("--snapshots base").exits(3).says("`rig accept --snapshots base`");
}

#[test]
fn the_printed_command_accepts_only_what_was_shown() {
    let project = project("a calm, b calm");
    project.run("accept").exits(0);
    change(&project, "a calm 1.01, b calm 1.01");
    project.run("a").exits(3).says("`rig accept a`");
    project.run("").exits(3).says("`rig accept`");
}

#[test]
fn a_renamed_chapter_keeps_its_old_snapshot_until_it_has_a_new_one() {
    let project = project("a calm, old calm");
    project.run("accept").exits(0);
    let before = project.files("snapshots");
    for (chapters, code, why) in [
        ("a calm, new calm 2", 1, "a chapter failed"),
        ("a calm, new panic", 1, "a chapter failed"),
        ("a calm, new skip", 0, "`new` has no snapshot"),
    ] {
        change(&project, chapters);
        project.run("accept --prune").exits(code).says("old.json has no chapter, but is kept").says(why);
        assert_eq!(project.files("snapshots"), before);
    }
    change(&project, "a calm, new calm");
    std::fs::create_dir(project.path("snapshots/new.json")).unwrap();
    project.run("accept --prune").exits(2);
    assert_eq!(project.files("snapshots"), before);
    std::fs::remove_dir(project.path("snapshots/new.json")).unwrap();
    project.run("accept --prune").exits(0).says("removed");
    assert_eq!(Vec::from_iter(project.files("snapshots").into_keys()), ["a.json", "new.json"]);
}

#[test]
fn another_list_of_chapters_cannot_empty_the_folder() {
    let project = project("a calm, b calm");
    project.run("accept").exits(0);
    let before = project.files("snapshots");
    change(&project, "x calm");
    for _ in 0..2 {
        project.run("accept --prune").exits(2).says("only snapshots of other chapters");
        assert_eq!(project.files("snapshots"), before);
    }
    project.run("accept").exits(0).says("`rig accept --prune`");
    assert_eq!(Vec::from_iter(project.files("snapshots").into_keys()), ["a.json", "b.json", "x.json"]);
    project.run("").exits(3).says("removed chapter a");
}

#[test]
fn accept_changes_the_file_that_it_read_whatever_its_case() {
    let project = project("a calm, old calm");
    project.run("accept --snapshots first").exits(0);
    project.write("snapshots/a.JSON", project.read("first/a.json"));
    project.write("snapshots/old.JSON", project.read("first/old.json"));
    change(&project, "a calm 1.01");
    project.run("accept --prune").exits(0).says("old.JSON");
    assert_eq!(project.files("snapshots").len(), 1);
    project.run("").exits(0).says("1 match");
}

#[cfg(unix)]
#[test]
fn accept_writes_through_a_link() {
    use std::os::unix::fs::symlink;

    let project = project("a calm, b calm");
    project.run("accept --snapshots elsewhere").exits(0);
    project.write("snapshots/earlier.json", project.read("elsewhere/b.json"));
    symlink("../elsewhere/a.json", project.path("snapshots/a.json")).unwrap();
    symlink("earlier.json", project.path("snapshots/b.json")).unwrap();
    change(&project, "a calm 1.01, b calm");
    project.run("accept --prune").exits(0).says("is this same file");
    assert!(project.path("snapshots/a.json").is_symlink() && project.path("snapshots/b.json").exists());
    assert_eq!(project.json("elsewhere/a.json")["apex_m"], 1.01);
}

#[test]
fn a_file_put_in_place_of_ours_is_kept() {
    let sweep = "sweep a --vary gain=1 --out .";
    for (command, name) in [
        ("--out .", "a.json"),
        ("--out .", "summary.json"),
        ("--out .", "plots/a.series-1.svg"),
        (sweep, "sweep.csv"),
        ("scorecard --out .", "scorecard.json"),
    ] {
        let project = project("a calm");
        project.run(command).exits(0);
        let mine = r#"{"generator": "driftlab fan", "mine": 1}"#;
        project.write(name, mine).run(command).exits(2).says("the lab did not write it");
        assert_eq!(project.read(name), mine);
    }
}

#[test]
fn our_own_files_are_replaced_after_an_edit_and_after_an_upgrade() {
    let project = project("a calm");
    project.run("").exits(0);
    project.write("out/summary.md", project.read("out/summary.md") + "Built by job 7.\n");
    project.write("out/a.json", project.read("out/a.json").replace('\n', "\r\n"));
    project.run("").exits(0);
    let list = project.read("out/.driftlab");
    assert_eq!(list.matches("run summary.json").count(), 1, "{list}");
    // The last release listed each file twice, first without its hash.
    let doubled: String = list.lines().map(|line| format!("{}\n{line}\n", line.rsplit_once(' ').unwrap().0)).collect();
    project.write("out/.driftlab", doubled).run("").exits(0);
    assert_eq!(project.read("out/.driftlab").lines().count(), list.lines().count());
}

#[test]
fn the_snapshots_of_ordinary_tests_are_left_alone() {
    let project = project("a calm");
    project.run("accept --snapshots snapshots/tests").exits(0);
    let before = project.files("snapshots/tests");
    change(&project, "b calm");
    project.run("accept").exits(0);
    project.run("").exits(0);
    assert_eq!(project.files("snapshots/tests"), before);
    project.run("diff snapshots out").exits(0).says("a.json is not compared");
}
