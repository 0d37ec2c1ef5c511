//! Programs as the subjects of contracts.

use driftlab_rig::{Project, Ran};

use crate::assert_dead;

const ROOTS: &str = env!("CARGO_BIN_EXE_roots");
const START: &str = "driftlab protocol=1 precision=f64";
const BOTH: &str = "squares.root cubes.root";

/// A project whose subject `mine` has this behaviour and greeting. `more` is the rest of its table.
fn greeting(behaviour: &str, greeting: &str, more: &str) -> Project {
    let project = Project::new(ROOTS);
    let command = serde_json::json!([ROOTS, "serve", behaviour, greeting]);
    project.write("lab.toml", format!("[subjects.mine]\ncommand = {command}\n{more}\n"));
    project
}

fn subject(behaviour: &str, operations: &str, more: &str) -> Project {
    greeting(behaviour, &format!("{START} {operations}"), more)
}

fn saying(answer: &str) -> Ran {
    subject("say", BOTH, &format!("env.SAY = {answer:?}")).run("--subject mine")
}

#[test]
fn a_program_passes_under_every_isolation_and_says_what_was_not_checked() {
    let project = greeting("calm", &format!("\u{feff}{START} squares.root"), "");
    for mode in ["worker", "each", "none"] {
        let ran = project.run(&format!("--subject mine --isolate {mode}")).exits(0);
        insta::allow_duplicates!(insta::assert_snapshot!(ran.transcript(), @"
        CH01 PASS root=0.000E+000
          1 of 2 gates unsupported, and so not checked: power
        CH02 SKIP the subject has no operation of `cubes`
        snapshots: not compared (--set or --subject makes it another experiment)
        TOTAL pass=1 fail=0 skip=1 chapters=2
        exit_code=0
        "));
    }
    assert_eq!(project.json("out/ch01.json")["_lab"]["format"], 3);
    assert_eq!(project.json("out/summary.json")["chapters"][0]["notes"]["unsupported"][0], "power");
    project.run("cubes --subject mine").exits(4);
    project.run("--subject nothing").exits(4).says("CH01 SKIP the subject supports none");
}

#[test]
fn every_verb_takes_a_program() {
    let project = subject("calm", "squares.root squares.power cubes.root", "");
    project.run("list").exits(0).says("subjects: nothing, mine");
    project.run("scorecard").exits(0).says("mine     2/2   1/1");
    project.run("sweep squares --subject mine --vary largest=2,2000").exits(0);
    assert_eq!(project.read("out/sweep.csv").matches("pass").count(), 2 + 2 * 2);
    let as_tests = |project: &Project| Ran::from(project.command("mine").env("ROOTS_AS_TESTS", "1").output().unwrap());
    as_tests(&project).exits(0).says("ch01::squares::mine").says("2 passed");
    as_tests(&subject("die", BOTH, "")).exits(101).says("1 passed; 1 failed");
}

#[test]
fn a_program_that_misbehaves_fails_alone_with_the_request_and_its_last_words() {
    let cases = [
        ("die", "before its answer"),
        ("abandon", "before its answer"),
        ("flood", "printed 16 MiB without ending the line"),
        ("hang", "timed out after 3 s"),
    ];
    for (behaviour, cause) in cases {
        for mode in ["worker", "none"] {
            let project = subject(behaviour, BOTH, if behaviour == "hang" { "timeout_s = 3" } else { "" });
            let ran = project.run(&format!("--subject mine --isolate {mode}")).exits(1).says(cause);
            ran.says("request: squares.root 4").says(&format!("| about to {behaviour}")).says("CH02 PASS");
            if matches!(behaviour, "abandon" | "hang") {
                assert_dead(&project, &["child"]);
            }
        }
    }
}

#[test]
fn nonsense_is_quoted_with_its_request() {
    let cases = [
        ("undefined", "word 1 is `undefined`, and should be a number"),
        ("2,0", "answer: 2,0"),
        ("2 0", "it has 2 words, and should have 1"),
        ("", "word 1 is missing"),
        ("none at all", "word 1 is `none`"),
        ("2\n2", "an extra line"),
    ];
    for (answer, cause) in cases {
        saying(answer).exits(1).says(cause).says("request: squares.root 4").says("CH02 PASS");
    }
}

#[test]
fn the_other_answers_reach_the_contract() {
    saying("error no roots today").exits(1).says("witness: squares.root 4: no roots today");
    saying("none").exits(1).says("witness: squares.root 4: none");
    saying("-nan(ind)").exits(1).says("FAIL root: root = NaN");
    saying("unsupported").exits(0).says("CH01 SKIP");
}

#[test]
fn a_wrong_greeting_says_how_to_fix_it() {
    let after_start = [
        ("squares.rot", "unknown operation `squares.rot`; did you mean `squares.root`?"),
        ("root", "did you mean `squares.root`?"),
        ("squares.root squares.exakt=true", "unknown promise `squares.exakt`; did you mean `squares.exact`?"),
        ("squares.root squares.exact", "without a value"),
        ("squares.root squares.exact=maybe", "write true or false"),
        ("squares.root precison=f32", "did you mean `precision`?"),
        ("squares.root precision=f32", "two values"),
        ("squares.root@", "the name of a form"),
        ("squares.root@fast squares.exact@fats=true", "no operation `squares.*@fats`"),
        ("", "lists no operation"),
    ];
    let whole = [
        ("Engine v4", "its first line is `Engine v4`"),
        ("driftlab protocol=2 speed=high", "only protocol 1"),
        ("driftlab protocol=1 squares.root", "lacks `precision=`"),
        ("driftlab protocol=1 edition=1 precision=f64 squares.root", "leave it out"),
        ("driftlab protocol=1 edition=2 precision=f16 squares.root", "write f32 or f64"),
        ("driftlab protocol=1 precision=f64 squares.root squares.precision=f16", "write f32 or f64"),
        ("driftlab protocol=1 precision=f64 squares.root sqares.precision=f32", "did you mean `squares.precision`?"),
    ];
    let after_start = after_start.map(|(words, hint)| (format!("{START} {words}"), hint));
    for (line, hint) in after_start.into_iter().chain(whole.map(|(line, hint)| (line.to_owned(), hint))) {
        greeting("calm", &line, "").run("squares --subject mine").exits(1).says(hint);
    }
}

#[test]
fn a_known_failure_excuses_only_its_form_up_to_its_ceiling() {
    let run = |known: &str, plain: &str, form: &str| {
        let more = format!("known.ch01.root = {known}\nenv = {{ ERROR = {plain:?}, FORM_ERROR = {form:?} }}");
        subject("err", "squares.root squares.root@fast", &more).run("--subject mine")
    };
    let fast = r#"{ why = "a table", below = 0.5, form = "fast" }"#;
    run(fast, "0", "0.25").exits(0).says("KNOWN root: a table");
    run(fast, "0", "2").exits(1).says("it allows an error below 0.5, but the error is 2");
    run(fast, "0", "NaN").exits(1).says("the error is NaN");
    run(fast, "0.125", "0.25").exits(1).says("does not cover the plain form").says("witness: squares.root 4");
    run(fast, "0", "0").exits(1).says("now passes on mine in the form `fast`");
    run(&fast.replace("fast", "slow"), "0", "0.25").exits(1).says("one of: the plain form, the form `fast`");
    run(r#"{ why = "a table", below = 0.5 }"#, "0", "0.25").exits(1).says("or make it name the form `fast`");
    let both = format!(r#"[{fast}, {{ why = "0 / 0", below = inf }}]"#);
    run(&both, "NaN", "0.25").exits(0).says("KNOWN root: 0 / 0; a table");
    run(&both, "NaN", "2").exits(1);
}

#[test]
fn a_scorecard_gives_each_failing_form_with_its_error_and_its_reason() {
    let more = r#"known.ch01.root = { why = "a table", below = 0.5, form = "fast" }
        env = { ERROR = "NaN", FORM_ERROR = "0.25" }"#;
    let project = subject("err", "squares.root squares.root@fast", more);
    project.run("scorecard squares --forms").exits(1);
    let rows = project.json("out/scorecard.json");
    let failure = rows.as_array().unwrap().iter().find(|row| row["result"] == "fail").unwrap();
    let forms = serde_json::json!([
        {"form": "", "error": null, "known": null},
        {"form": "fast", "error": 0.25, "known": "a table"},
    ]);
    assert_eq!(failure["forms"], forms);
}

#[test]
fn a_wrong_table_is_refused_with_its_line() {
    let cases = [
        (r#"known.ch01.root = { why = "x" }"#, "needs a ceiling"),
        (r#"known.ch01.root = { why = "x", below = nan }"#, "needs a ceiling"),
        (r#"known.ch01.root = { why = " ", below = 1 }"#, "`why` is empty"),
        (r#"known.ch01.root = { why = "x", bellow = 1 }"#, "unknown field `bellow`"),
        (r#"known.ch01.root = "x""#, "a table, as in"),
        (r#"known.sqares.root = { why = "x", below = 1 }"#, "did you mean `squares`?"),
        ("[subjects.nothing]\ncommand = [\"x\"]", "already has a subject `nothing`"),
    ];
    for (more, hint) in cases {
        subject("calm", BOTH, more).run("list").exits(2).says("lab.toml: line 3").says(hint);
    }
    crate::project("a calm").write("lab.toml", "[subjects.x]\ncommand = [\"x\"]").run("").exits(2).says("no contract");
}

#[test]
fn a_missing_program_fails_unless_it_is_optional() {
    let project = Project::new(ROOTS);
    let table = "[subjects.mine]\ncommand = [\"no-such-program\"]\n";
    project.write("lab.toml", table).run("--subject mine").exits(1).says("there is no program `no-such-program`");
    project.write("lab.toml", format!("{table}optional = true")).run("--subject mine").exits(4).says("not installed");
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;

        project.write("bin/no-such-program", "#!/bin/sh\r\n");
        std::fs::set_permissions(project.path("bin/no-such-program"), PermissionsExt::from_mode(0o755)).unwrap();
        project.write("lab.toml", format!("{table}optional = true\nenv.PATH = 'bin'"));
        project.run("--subject mine").exits(1).says("LF line endings");
    }
}

#[test]
fn operations_are_listed_with_an_example() {
    let project = Project::new(ROOTS);
    insta::assert_snapshot!(project.run("operations cubes").exits(0).stdout, @"
    # ch02 cubes

    cubes.root
        arguments:    x
        result:       a number
        conventions:  It is not negative.
        lab:          cubes.root 8
        program:      2

    cubes.power
        arguments:  x
        result:     a number

    cubes.exact=VALUE
        values:   true or false
        promise:  The root of a whole power is exact.
    ");
    let listed: serde_json::Value = serde_json::from_str(&project.run("operations --format json").stdout).unwrap();
    assert_eq!(listed[0]["example"]["request"], "squares.root 4");
    assert_eq!(listed[2]["kind"], "promise");
}

#[test]
fn what_a_run_leaves_unchecked_is_named() {
    let project = subject("say", "squares.root squares.power", "env.SAY = 'unsupported'");
    project.run("--subject mine").exits(1).says("lists squares.power, but every answer was `unsupported`");
    project.run("").says("add `--subject mine`");
}

#[test]
fn a_program_that_ends_badly_after_its_last_answer_fails() {
    subject("leak", BOTH, "").run("--subject mine").exits(1).says("after its last answer").says("8 bytes leaked");
    subject("abort", BOTH, "").run("squares --subject mine").exits(1).says("after its last answer");
    subject("stay", BOTH, "timeout_s = 2").run("squares --subject mine").exits(1).says("did not end");
}

#[test]
fn a_known_failure_in_a_chapter_that_the_subject_has_left_fails() {
    let known = "known.ch01.root = { why = 'a table', below = 0.5 }";
    subject("calm", "cubes.root", known).run("--subject mine").exits(1).says("has known failures here");
    let declines = subject("say", BOTH, &format!("{known}\nenv.SAY = 'unsupported'"));
    declines.run("--subject mine").exits(1).says("has known failures here");
}
