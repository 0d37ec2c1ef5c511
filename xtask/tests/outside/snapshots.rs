//! `assert_snapshot!` in a workspace of its user's.

use xshell::{Cmd, Shell, cmd};

use crate::{Scratch, assert_has, edit, expect, program, root, scratch};

const LIBRARY: &str = r#"
pub const GRAVITY: f64 = 9.81;

#[derive(serde::Serialize)]
pub struct Fall { pub t: Vec<f64>, pub depth: Vec<f64> }

pub fn fall(steps: u32) -> Fall {
    let t: Vec<_> = (0..=steps).map(|step| f64::from(step) / f64::from(steps)).collect();
    Fall { depth: t.iter().map(|t| GRAVITY * t * t / 2.0).collect(), t }
}

#[cfg(test)]
mod tests {
    #[test]
    fn falls() { driftlab::assert_snapshot!(super::fall(2)); }
}
"#;

/// It has the crate name of the library, and a test of the same path.
const PROGRAM: &str = r#"
fn main() {}

#[cfg(test)]
mod tests {
    #[test]
    fn falls() { driftlab::assert_snapshot!(my_game::GRAVITY); }
}
"#;

const TESTS: &str = r#"
use driftlab::{Scale, assert_snapshot};
use my_game::fall;

fn check(steps: u32) { assert_snapshot!(fall(steps), Scale::PLAIN.abs(1e-6)); }

#[test]
fn falls() { check(10); }

#[test]
fn falls_finely() { check(20); }

#[test]
fn forms() {
    assert_snapshot!(fall(1), "t" => Scale::PLAIN.ignore());
    assert_snapshot!("odd/name", (f64::NAN, u128::MAX));
    assert_snapshot!("curve", fall(7), Scale::PLAIN.of_peak(1e-9), "depth" => Scale::new("m").over("t"),);
    std::thread::scope(|threads| {
        for steps in 1..=4 {
            threads.spawn(move || assert_snapshot!(format!("steps={steps}"), fall(steps)));
        }
    });
}
"#;

const FILES: [&str; 11] = [
    "bin.my_game/tests.falls.json",
    "free_fall/falls.json",
    "free_fall/falls_finely.json",
    "free_fall/forms-curve.json",
    "free_fall/forms-odd_name.json",
    "free_fall/forms-steps=1.json",
    "free_fall/forms-steps=2.json",
    "free_fall/forms-steps=3.json",
    "free_fall/forms-steps=4.json",
    "free_fall/forms.json",
    "lib.my_game/tests.falls.json",
];

/// The line of a manifest that depends on this checkout, with only one feature.
pub(crate) fn dependency(feature: &str) -> String {
    let path = serde_json::to_string(&root().join("lab/driftlab")).unwrap();
    format!("driftlab = {{ path = {path}, default-features = false, features = ['{feature}'] }}")
}

fn workspace() -> Scratch {
    let scratch = scratch();
    let sh = &scratch.sh;
    sh.write_file("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['game']").unwrap();
    let manifest = "[package]\nname = 'my-game'\nedition = '2021'\n\
                    [dependencies]\nserde = { version = '1', features = ['derive'] }\n[dev-dependencies]\n";
    sh.write_file("game/Cargo.toml", manifest.to_owned() + &dependency("snapshot")).unwrap();
    sh.write_file("game/src/lib.rs", LIBRARY).unwrap();
    sh.write_file("game/src/main.rs", PROGRAM).unwrap();
    sh.write_file("game/tests/free-fall.rs", TESTS).unwrap();
    scratch
}

fn accepting(command: Cmd) -> Cmd {
    command.env("DRIFTLAB_ACCEPT", "1")
}

/// The name and the text of each snapshot.
fn snapshots(sh: &Shell) -> Vec<(String, String)> {
    let folder = sh.current_dir().join("game/snapshots/tests");
    let files = sh.read_dir(&folder).unwrap().into_iter().flat_map(|target| sh.read_dir(target).unwrap());
    let name = |file: &std::path::Path| file.strip_prefix(&folder).unwrap().to_string_lossy().replace('\\', "/");
    files.map(|file| (name(&file), sh.read_file(&file).unwrap())).collect()
}

#[test]
#[ignore = "builds a project outside the workspace"]
fn noise_passes_drift_fails_and_each_printed_command_accepts_one_test() {
    let scratch = workspace();
    let sh = &scratch.sh;
    let test = |code| expect(code, cmd!(sh, "cargo test --no-fail-fast"));
    assert_has(&test(101), &["falls.json does not exist", "tests/free-fall.rs:"]);
    assert_has(&expect(101, accepting(cmd!(sh, "cargo test").env("CI", "true"))), &["refused because CI is set"]);
    assert_has(&expect(101, cmd!(sh, "cargo test").env("DRIFTLAB_ACCEPT", "no")), &["set it to 1"]);
    assert!(!sh.path_exists("game/snapshots"));

    assert_has(&expect(0, accepting(cmd!(sh, "cargo test"))), &["wrote ", "now expects NaN"]);
    let first = snapshots(sh);
    assert_eq!(first.iter().map(|(name, _)| name).collect::<Vec<_>>(), FILES);
    expect(0, cmd!(sh, "cargo test -- --test-threads 1").env("CI", "true"));

    edit(sh, "game/src/lib.rs", "9.81", "9.810000000001");
    test(0);
    expect(0, accepting(cmd!(sh, "cargo test")));
    assert_eq!(snapshots(sh), first);

    edit(sh, "game/src/lib.rs", "9.810000000001", "9.9081");
    let failure = test(101);
    assert_has(&failure, &["drift depth", "+1%", "The new record is "]);
    assert_eq!(snapshots(sh), first);
    let commands: Vec<_> = failure.lines().filter(|line| line.contains("DRIFTLAB_ACCEPT=1 cargo")).collect();
    assert_has(&commands.concat(), &["--lib -- --exact tests::falls", "--bin my-game", "--test free-fall"]);
    for command in commands {
        assert_has(&expect(0, cmd!(sh, "sh -c {command}")), &["running 1 test\n"]);
    }
    test(0);
}

#[test]
#[ignore = "needs cargo-nextest"]
fn nextest_writes_the_same_files_and_neither_runner_lets_assertions_share_one() {
    let scratch = workspace();
    let sh = &scratch.sh;
    expect(101, cmd!(sh, "cargo test"));
    expect(100, accepting(cmd!(sh, "cargo nextest run").env("CI", "1")));
    assert_has(&expect(0, accepting(cmd!(sh, "cargo nextest run --test-threads 4"))), &["5 passed"]);
    assert_eq!(snapshots(sh).iter().map(|(name, _)| name).collect::<Vec<_>>(), FILES);
    expect(0, cmd!(sh, "cargo test"));

    let sharing = r#"
        use driftlab::assert_snapshot;
        #[test] fn twice() { for x in [1, 1] { assert_snapshot!(x); } }
        #[test] fn by_case() { assert_snapshot!("a", 1); assert_snapshot!("A", 1); }
        fn elsewhere() { std::thread::spawn(|| assert_snapshot!(1)).join().unwrap(); }
        #[test] fn one() { elsewhere(); }
        #[test] fn other() { elsewhere(); }
    "#;
    sh.write_file("game/tests/sharing.rs", sharing).unwrap();
    assert_has(&expect(101, accepting(cmd!(sh, "cargo test --test sharing"))), &["would share", "3 failed"]);
    let printed = expect(100, accepting(cmd!(sh, "cargo nextest run --no-fail-fast --test sharing")));
    assert_has(&printed, &["would share", "cannot tell which test", "4 failed"]);
}

#[test]
#[ignore = "builds a project outside the workspace"]
fn a_snapshot_may_be_saved_by_any_editor_and_a_broken_one_is_never_replaced() {
    let scratch = workspace();
    let (sh, file) = (&scratch.sh, "game/snapshots/tests/lib.my_game/tests.falls.json");
    expect(0, accepting(cmd!(sh, "cargo test --lib")));
    let clean = sh.read_file(file).unwrap();
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    sh.write_file(file, &windows).unwrap();
    expect(0, cmd!(sh, "cargo test --lib"));
    sh.write_file(file, windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_has(&expect(101, cmd!(sh, "cargo test --lib")), &["save it as UTF-8"]);
    let conflict = format!("<<<<<<< HEAD\n{clean}");
    for (text, cause) in [(&*conflict, "merge conflict"), (&clean[..30], "cut off"), ("{}", "not a driftlab record")] {
        sh.write_file(file, text).unwrap();
        assert_has(&expect(101, accepting(cmd!(sh, "cargo test --lib"))), &["tests.falls.json", cause]);
        assert_eq!(sh.read_file(file).unwrap(), text);
    }
}

#[test]
#[ignore = "builds a project outside the workspace"]
fn unused_snapshots_are_listed_and_kept() {
    let scratch = workspace();
    let sh = &scratch.sh;
    let driftlab = program(sh, "driftlab");
    assert_has(&expect(1, cmd!(sh, "{driftlab} unused")), &["The tests failed"]);
    expect(0, accepting(cmd!(sh, "cargo test")));
    assert_has(&expect(0, cmd!(sh, "{driftlab} unused")), &["0 of 11"]);

    edit(sh, "game/tests/free-fall.rs", "1..=4", "1..=3");
    sh.remove_path("game/src/main.rs").unwrap();
    let printed = expect(3, cmd!(sh, "{driftlab} unused -- cargo test --tests"));
    assert_has(&printed, &["unused game/snapshots/tests/bin.my_game/tests.falls.json", "steps=4.json", "2 of 11"]);
    assert_eq!(snapshots(sh).len(), FILES.len());
}

#[test]
#[ignore = "builds a project outside the workspace"]
fn the_printed_command_keeps_the_features_and_the_file_suits_windows() {
    let scratch = workspace();
    let sh = &scratch.sh;
    edit(
        sh,
        "game/Cargo.toml",
        "[dependencies]",
        "[features]\ndefault = [\"std\"]\nstd = []\nsimd = []\n[dependencies]",
    );
    let test = "#[cfg(feature = \"simd\")] #[test] fn aux() { driftlab::assert_snapshot!(cfg!(feature = \"std\")); }";
    sh.write_file("game/tests/engine.rs", test).unwrap();
    for flags in ["--features simd", "--no-default-features --features simd"] {
        let run = || cmd!(sh, "cargo test --test engine").args(flags.split(' '));
        let command = format!("DRIFTLAB_ACCEPT=1 cargo test -p my-game {flags} --test engine -- --exact aux");
        assert_has(&expect(101, run()), &[&command]);
        expect(0, cmd!(sh, "sh -c {command}"));
        expect(0, run());
    }
    assert!(sh.path_exists("game/snapshots/tests/engine/aux+.json"));
}
