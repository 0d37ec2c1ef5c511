use std::process::Stdio;

use crate::{assert_dead, project};

#[test]
fn a_crash_costs_only_its_chapter_and_is_explained() {
    let project = project("a calm, b panic, c abort, d overflow, e exit, f chatter, g skip, h calm");
    for jobs in [1, 3] {
        let ran = project.run(&format!("--jobs {jobs}")).exits(1);
        let verdicts: Vec<_> = ran
            .stdout
            .lines()
            .filter(|line| line.chars().nth(1) == Some(' ') && !line.starts_with(' '))
            .map(|line| &line[..6])
            .collect();
        assert_eq!(verdicts, ["A PASS", "B FAIL", "C FAIL", "D FAIL", "E FAIL", "F PASS", "G SKIP", "H PASS"]);
        assert!(!ran.stdout.contains("CH99"));
        ran.says("panicked: boom")
            .says("| about to abort")
            .says("(stack overflow)")
            .says("before the chapter did")
            .says("pass=3 fail=4 skip=1");
        assert_eq!(project.json("out/e.json")["_lab"]["status"], "fail");
    }
}

#[test]
fn a_chapter_that_hangs_times_out_with_its_children() {
    let project = project("a hang, b calm");
    project.run("--timeout 3 --jobs 1").exits(1).says("timed out after 3 s").says("| about to hang").says("B PASS");
    assert_dead(&project, &["parent", "child"]);
}

#[test]
fn a_chapter_that_floods_times_out_and_is_cut_short() {
    let ran = project("a flood").run("--timeout 1").exits(1).says("timed out");
    assert!(ran.stdout.len() < 5000);
}

#[test]
fn each_gives_a_fresh_process_and_none_stays_in_this_one() {
    let project = project("a fresh, b fresh");
    project.run("--jobs 1").exits(1).says("an earlier chapter ran");
    project.run("--jobs 1 --isolate each").exits(0);
    crate::project("a panic, b chatter").run("--isolate none").exits(1).says("CH99").says("B PASS");
}

#[cfg(unix)]
#[test]
fn an_exit_in_this_process_is_not_a_pass() {
    project("a exit").run("--isolate none").exits(1).says("a chapter ended the process");
}

#[test]
fn neither_bytes_nor_order_depend_on_how_it_is_run() {
    let project = project("a calm 1.01, b calm 2, c calm 0.97, d calm");
    let result = |flags: &str| {
        (
            project.run(flags).exits(1).transcript(),
            ["a", "b", "c", "d"].map(|id| project.read(&format!("out/{id}.json"))),
        )
    };
    for flags in ["--jobs 4", "--isolate each", "--isolate none"] {
        assert_eq!(result(flags), result("--jobs 1"));
    }
}

#[test]
fn a_closed_pipe_changes_neither_the_files_nor_the_exit_code() {
    let project = project("a calm 2");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project.command("").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b""[..]));
    assert_eq!(project.json("out/summary.json")["exit_code"], 1);
}

#[test]
fn nothing_run_is_not_a_pass() {
    project("").run("").exits(4).says("no chapters");
    let skipping = project("a skip");
    skipping.run("").exits(4).says("A SKIP no GPU here");
    assert!(skipping.read("out/junit.xml").contains("no chapter ran"));
}

#[test]
fn ids_must_be_plain_and_their_own() {
    for (chapters, said) in
        [("../a", "plain name"), ("Summary", "collide"), ("nul", "Windows"), ("a, A", "two chapters")]
    {
        project(chapters).run("").exits(2).says(said);
    }
}
