use crate::{change, project};

#[test]
fn noise_passes_drift_is_found_and_accepting_clears_it() {
    let project = project("a calm 1.0, b calm");
    project.run("").exits(0).says("snapshots: not compared");
    project.run("accept").exits(0);
    assert_eq!(project.read("snapshots/a.json"), project.read("out/a.json"));
    let accepted = project.files("snapshots");

    change(&project, "a calm 1.0000001, b calm");
    project.run("").exits(0).says("snapshots: 2 match");
    project.run("accept").exits(0);
    change(&project, "a calm 1.06, b calm");
    insta::assert_snapshot!(project.run("").exits(3).transcript());
    project.run("--no-snapshots").exits(0);
    project.run("--set gain=1.001").exits(0).says("not compared");
    project.run("--set gain=1").exits(3);
    project.run("--subject ours").exits(0).says("not compared");
    assert_eq!(project.files("snapshots"), accepted);

    project.run("accept a").exits(0);
    project.run("--snapshots snapshots").exits(0);
}

#[test]
fn accepting_never_clears_a_failed_gate() {
    let project = project("a calm, b calm");
    project.run("accept").exits(0);
    let before = project.read("snapshots/a.json");
    change(&project, "a calm 1.5, b calm 1.01");
    project.run("accept").exits(1).says("1 accepted").says("1 refused");
    assert_eq!(project.read("snapshots/a.json"), before);
    insta::assert_snapshot!(project.run("").exits(1).transcript());
}

#[test]
fn added_and_removed_chapters_are_differences() {
    let project = project("a calm, b calm, c calm");
    project.run("accept").exits(0);
    project
        .write("snapshots/notes.json", "{\"mine\": 1}")
        .write("snapshots/draft.json", "{ // mine")
        .write("snapshots/README", "");
    change(&project, "a calm, c skip, d calm");
    project.run("a").exits(0);
    project.run("").exits(3).says("removed chapter b").says("renamed chapter: b -> d");
    project.run("accept a d").exits(0);
    project.run("accept").exits(0);
    assert!(project.path("snapshots/b.json").exists());
    project.run("accept --prune").exits(0);
    let names: Vec<_> = project.files("snapshots").into_keys().collect();
    assert_eq!(names, ["README", "a.json", "c.json", "d.json", "draft.json", "notes.json"]);
    project.run("").exits(0);

    change(&project, "");
    project.run("accept --prune").exits(4);
    assert_eq!(project.files("snapshots").len(), 6);
}

#[test]
fn a_baseline_that_cannot_be_used_is_an_error() {
    let project = project("a calm");
    project.run("--snapshots typo").exits(2).says("typo does not exist");
    project.run("--snapshots typo --set gain=1").exits(2);
    project.run("--snapshots chapters.txt").exits(2).says("is a file");
    project.run("accept --snapshots git:HEAD").exits(2);
    for (contents, said) in
        [("{\"mine\": 1}", "not a driftlab record"), ("{\"_lab\": {\"format\": 4}}", "format 4"), ("{", "line 1")]
    {
        project.write("snapshots/a.json", contents).run("accept").exits(2).says(said);
        assert_eq!(project.read("snapshots/a.json"), contents);
    }
}

#[test]
fn a_run_cannot_be_made_to_write_into_the_snapshots() {
    let project = project("a calm");
    for flags in [
        "--out snapshots",
        "--out ./x/../snapshots/ --no-snapshots",
        "--out snapshots/in",
        "--out kept --snapshots kept",
        "sweep a --vary gain=1 --out snapshots",
    ] {
        project.run(flags).exits(2).says("snapshots folder");
    }
    assert!(!project.path("snapshots").exists());
}
