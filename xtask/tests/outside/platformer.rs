use xshell::cmd;

use crate::{assert_has, copy_platformer, edit, expect, scratch};

#[test]
#[ignore = "builds a project outside the workspace"]
fn drift_can_be_accepted_and_a_broken_gate_cannot() {
    let scratch = scratch();
    let sh = &scratch.sh;
    copy_platformer(sh);
    let test = |code, arguments: &[&str]| expect(code, cmd!(sh, "cargo test --test lab -- {arguments...}"));
    assert_has(&test(0, &[]), &["2 passed"]);
    assert_has(&test(0, &["--exact", "jump"]), &["1 passed", "1 filtered out"]);
    assert_has(&test(0, &["--list"]), &["jump: test", "ch07::interpolation: test"]);
    assert!(!sh.path_exists("out"));
    assert_has(&expect(0, cmd!(sh, "cargo run -- --snapshots snapshots")), &["JUMP PASS", "CH07 PASS", "2 match"]);
    expect(0, cmd!(sh, "cargo run -- faults"));

    edit(sh, "src/lib.rs", "= 30.0", "= 31.0");
    assert_has(
        &test(101, &[]),
        &["drift apex_m", "cargo test -p platformer --test lab -- --accept", "1 passed; 1 failed"],
    );
    test(0, &["--accept"]);
    test(0, &[]);

    let accepted = sh.read_file("snapshots/jump.json").unwrap();
    edit(sh, "src/lib.rs", "= 31.0", "= 40.0");
    assert_has(&test(101, &["--accept"]), &["FAIL clears_the_ledge"]);
    assert_has(&test(101, &[]), &["FAIL clears_the_ledge"]);
    assert_eq!(sh.read_file("snapshots/jump.json").unwrap(), accepted);

    edit(sh, "src/lib.rs", "= 40.0", "= 31.0");
    sh.copy_file("snapshots/jump.json", "snapshots/dash.json").unwrap();
    assert_has(&test(101, &[]), &["removed chapter dash"]);
    test(0, &["--accept", "--prune"]);
    assert!(!sh.path_exists("snapshots/dash.json"));

    sh.write_file(
        "lab.toml",
        "[chapters.loot]\ncommand = ['echo', '{\"x\": 1}']\ngates.x = { metric = 'x', above = 0 }",
    )
    .unwrap();
    expect(0, cmd!(sh, "cargo run -- accept"));
    assert_has(&test(0, &[]), &["3 passed"]);

    let with_stuck = r#"slerp).subject("stuck", Subject::f32().op(ops::SLERP, |(a, _, _)| a)).into()"#;
    edit(sh, "src/chapters.rs", "slerp).into()", with_stuck);
    assert_has(&test(101, &["stuck"]), &["CH07 FAIL"]);

    edit(sh, "src/lib.rs", "turn.w < 0.0", "turn.w < -1.0");
    assert_has(&test(101, &["--exact", "ch07::interpolation"]), &["CH07 FAIL", "witness"]);
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_lists_filters_and_partitions() {
    let scratch = scratch();
    let sh = &scratch.sh;
    copy_platformer(sh);
    assert_has(&expect(0, cmd!(sh, "cargo nextest run")), &["2 tests run: 2 passed"]);
    assert_has(&expect(0, cmd!(sh, "cargo nextest run -E test(=jump)")), &["1 test run: 1 passed"]);
    for part in ["count:1/2", "count:2/2"] {
        assert_has(&expect(0, cmd!(sh, "cargo nextest run --partition {part}")), &["1 test run: 1 passed"]);
    }
    let missing =
        "[chapters.loot]\ncommand = ['not-installed']\noptional = true\ngates.x = { metric = 'x', above = 0 }";
    sh.write_file("lab.toml", missing).unwrap();
    assert_has(&expect(0, cmd!(sh, "cargo nextest run")), &["2 tests run: 2 passed, 1 skipped"]);
}

#[test]
#[ignore = "resolves a project outside the workspace"]
fn depending_on_us_changes_no_feature_of_glam() {
    let scratch = scratch();
    let sh = &scratch.sh;
    copy_platformer(sh);
    let features = || cmd!(sh, "cargo tree --package glam --depth 0 --format").arg("{f}").read().unwrap();
    let with_us = features();
    edit(sh, "Cargo.toml", "\ndriftlab", "\n# driftlab");
    assert_has(&with_us, &["std"]);
    assert_eq!(with_us, features());
}
