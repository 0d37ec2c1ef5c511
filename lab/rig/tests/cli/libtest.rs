//! The rig as a test program.

use driftlab_rig::{Project, Ran};

use crate::{RIG, change, project};

fn test(project: &Project, arguments: &str) -> Ran {
    let mut command = project.command(arguments);
    command.env("CARGO_TARGET_DIR", project.path("target")).env("CARGO_PKG_NAME", "game");
    command.env("RIG_AS_TEST", "1").env_remove("RUST_TEST_NOCAPTURE").output().unwrap().into()
}

/// Each chapter of the rig is two tests, since it has a second subject.
fn accepted(chapters: &str) -> Project {
    let project = project(chapters);
    test(&project, "--accept").exits(0);
    project
}

#[test]
fn filters_and_flags_mean_what_they_mean_to_libtest() {
    let project = accepted("x calm, y calm, z calm");
    test(&project, "x y").exits(0).says("4 passed").says("2 filtered out");
    test(&project, "x --exact z").exits(0).says("2 passed").says("4 filtered out");
    test(&project, "x y --skip theirs").exits(0).says("2 passed");
    test(&project, "--exact x").exits(0).says("1 passed");
    test(&project, "nothing").exits(0).says("0 passed");
    test(&project, "-Z unstable-options --report-time --shuffle --shuffle-seed 1").exits(0).says("6 passed");
}

#[test]
fn what_a_passing_chapter_prints_is_shown_on_request() {
    let project = accepted("a talk");
    assert!(!test(&project, "").exits(0).stderr.contains("about to talk"));
    for flag in ["--nocapture", "--no-capture", "--show-output"] {
        test(&project, flag).exits(0).says("about to talk");
    }
    project.run("").exits(0);
    assert!(!project.read("out/summary.json").contains("about to talk"));
}

#[test]
fn accepting_removes_nothing_unless_every_chapter_has_its_snapshot() {
    let project = accepted("a calm, old calm");
    let before = project.files("snapshots");
    for (chapters, arguments, code) in [
        ("a calm, new calm 2", "--accept --prune", 101),
        ("a calm, new skip", "--accept --prune", 0),
        ("a calm, new calm", "--accept --prune lab::", 0),
        ("a calm", "--accept --prune --list", 0),
        ("a calm", "--accept --prune --exact a", 0),
        ("other calm", "--accept --prune", 2),
    ] {
        change(&project, chapters);
        test(&project, arguments).exits(code);
        assert_eq!(project.files("snapshots"), before, "{chapters} {arguments}");
    }
    change(&project, "a calm, new calm");
    test(&project, "--accept --prune").exits(0).says("removed");
    test(&project, "").exits(0);
}

#[test]
fn the_accept_command_names_the_package_and_the_declared_target() {
    let project = project("a calm");
    project.write("Cargo.toml", "[[test]]\nname = 'game-lab'\nharness = false");
    let program = project.path(&format!("game_lab-0123456789abcdef{}", std::env::consts::EXE_SUFFIX));
    #[cfg(unix)]
    std::os::unix::fs::symlink(RIG, &program).unwrap();
    #[cfg(windows)]
    std::fs::copy(RIG, &program).unwrap();
    let mut command = project.other(program);
    command.env("RIG_AS_TEST", "1").env("CARGO_PKG_NAME", "game").env("CARGO_MANIFEST_DIR", project.path(""));
    command.env("CARGO_TARGET_DIR", project.path("target"));
    Ran::from(command.output().unwrap()).exits(101).says("`cargo test -p game --test game-lab -- --accept`");
}

#[test]
fn a_chapter_whose_program_is_missing_is_listed_as_ignored() {
    let project = project("a calm");
    let config = "[chapters.b]\ncommand = ['not-installed']\noptional = true\ngates.x = { metric = 'x', above = 0 }";
    project.write("lab.toml", config);
    assert_eq!(test(&project, "--list --format terse --ignored").exits(0).stdout, "b: test\n");
    test(&project, "--exact b").exits(0).says("1 ignored").says("is not installed");
}

#[test]
fn a_chapter_that_fails_or_drifts_leaves_its_record_and_page_until_it_passes() {
    let project = accepted("a calm, b calm");
    let (page, record) = ("target/driftlab/game/chapters/a/report.html", "target/driftlab/game/chapters/a/a.json");
    change(&project, "a calm 1.001, b calm");
    test(&project, "").exits(101).says("report: ").says("report.html");
    assert!(project.read(page).contains("DRIFT") && project.read(page).contains("<svg"));
    assert!(project.read(record).contains("1.001"));
    assert!(!project.path("target/driftlab/game/chapters/b").exists());

    change(&project, "a calm 2, b calm");
    test(&project, "--accept").exits(101).says("report.html");
    assert!(project.read(record).contains(r#""status": "fail""#) && !project.read(page).contains("DRIFT"));

    change(&project, "a calm, b calm");
    test(&project, "").exits(0);
    assert!(!project.path(page).exists() && !project.path(record).exists());
}

#[test]
fn a_report_that_cannot_be_written_does_not_hide_the_failure() {
    let project = accepted("a calm");
    project.write("target", "a file in the way");
    change(&project, "a calm 1.001");
    test(&project, "").exits(101).says("drift").says("no report was written");
}
