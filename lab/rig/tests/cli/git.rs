use driftlab_rig::{Project, Ran};

use crate::{change, project};

fn three_commits() -> Project {
    let project = project("");
    for (height, subject) in [(1.0, "Add the jump"), (1.05, "Lower gravity"), (1.02, "Raise it again")] {
        change(&project, &format!("a calm {height}"));
        project.run("accept").exits(0);
        project.commit(subject);
    }
    project
}

#[test]
fn any_commit_is_a_baseline_and_the_work_tree_is_left_alone() {
    let project = three_commits();
    project.run("--snapshots git:HEAD").exits(0);
    project.run("--snapshots git:HEAD~1").exits(3).says("1.05 -> 1.02");
    project.run("diff git:HEAD~2 git:main~1").exits(3).says("1 -> 1.05");
    project.run("diff git:HEAD:snapshots/a.json out/a.json").exits(0);
    project.run("diff git:HEAD:snapshots/ out").exits(0);
    let from_below = project.command("diff git:HEAD:../snapshots .").current_dir(project.path("out")).output();
    Ran::from(from_below.unwrap()).exits(0);
    assert_eq!(project.git(&["status", "--porcelain"]).stdout, "");
}

#[test]
fn each_way_of_missing_a_commit_has_its_own_message() {
    let project = three_commits();
    project.run("diff git:nope out").exits(2).says("unknown revision `nope`");
    project.run("diff git:--all out").exits(2).says("unknown revision");
    project.run("diff git:HEAD:nope out").exits(2).says("has no `nope`");
    crate::project("").run("diff git:HEAD .").exits(2).says("not inside a git repository");
    project.git(&["clone", "--no-local", "--depth=1", ".", "shallow"]);
    let in_clone =
        |arguments| Ran::from(project.command(arguments).current_dir(project.path("shallow")).output().unwrap());
    in_clone("diff git:HEAD~1 snapshots").exits(2).says("shallow clone").says("--unshallow");
    in_clone("history a apex_m").exits(0).says("shallow clone");
}

#[test]
fn history_lists_each_commit_with_its_change() {
    let project = three_commits();
    let ran = project.run("history a apex_m").exits(0).says("▁█▄  1 to 1.05");
    let rows: Vec<_> = ran
        .stdout
        .lines()
        .skip(1)
        .take(3)
        .map(|row| row.split_whitespace().skip(2).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows, ["Add the jump 1", "Lower gravity 1.05 +0.05 (+5%)", "Raise it again 1.02 -0.03 (-2.86%)"]);
    project.run("history a apex").exits(2).says("did you mean `apex_m`");
    project.run("history b apex_m").exits(2).says("unknown chapter");
}
