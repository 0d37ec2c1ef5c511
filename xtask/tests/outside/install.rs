use std::path::Path;

use xshell::{Shell, cmd};

use crate::{assert_has, expect, root, scratch, target};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn git_url() -> String {
    format!("file:///{}", root().to_string_lossy().replace('\\', "/").trim_start_matches('/'))
}

fn try_lab(sh: &Shell, lab: &Path) {
    let root = root();
    assert_has(
        &expect(0, cmd!(sh, "{lab} --snapshots {root}/snapshots")),
        &["TOTAL pass=15 fail=0 skip=0 chapters=15"],
    );
}

fn try_driftlab(sh: &Shell, driftlab: &Path) {
    sh.write_file("metrics.json", r#"{"apex_m": 0.64}"#).unwrap();
    let chapter = "[chapters.jump]\ncommand = ['cat', 'metrics.json']\ngates.apex = { metric = 'apex_m', above = 0.5 }";
    sh.write_file("lab.toml", chapter).unwrap();
    assert_has(&expect(0, cmd!(sh, "{driftlab} accept")), &["JUMP PASS"]);
    sh.write_file("metrics.json", r#"{"apex_m": 0.65}"#).unwrap();
    assert_has(&expect(3, cmd!(sh, "{driftlab}")), &["0.64 -> 0.65"]);
}

#[test]
#[ignore = "builds the lab from git"]
fn the_lab_installs_from_git() {
    let (scratch, url) = (scratch(), git_url());
    let sh = &scratch.sh;
    expect(0, cmd!(sh, "cargo install --debug --root . --git {url} lab"));
    try_lab(sh, &sh.current_dir().join("bin/lab"));
}

#[test]
#[ignore = "builds the packages"]
fn the_packages_build_and_driftlab_installs_from_its_own() {
    let (scratch, root, target) = (scratch(), root(), target());
    let sh = &scratch.sh;
    expect(
        0,
        cmd!(
            sh,
            "cargo package --allow-dirty --manifest-path {root}/Cargo.toml -p driftlab -p driftlab-math -p driftlab-chapters"
        ),
    );
    expect(0, cmd!(sh, "tar -xzf {target}/package/driftlab-{VERSION}.crate"));
    expect(0, cmd!(sh, "cargo install --debug --root . --path driftlab-{VERSION}"));
    try_driftlab(sh, &sh.current_dir().join("bin/driftlab"));
}

/// The test files are the guide's own: first the one line, then the chapter.
#[test]
#[ignore = "builds a project that depends on git"]
fn a_new_project_depends_on_driftlab_by_git() {
    let (scratch, url) = (scratch(), git_url());
    let sh = &scratch.sh;
    expect(0, cmd!(sh, "cargo init --lib --name newcomer"));
    expect(0, cmd!(sh, "cargo add --dev driftlab --git {url}"));
    let guide = sh.read_file(root().join("lab/driftlab/README.md")).unwrap();
    let block = |language: &str, place: usize| {
        guide.split("```").filter(|block| block.starts_with(language)).nth(place).unwrap().split_once('\n').unwrap().1
    };
    sh.write_file("tests/jump.rs", block("rust", 0)).unwrap();
    assert_has(&expect(101, cmd!(sh, "cargo test")), &["does not exist", "DRIFTLAB_ACCEPT=1"]);
    expect(0, cmd!(sh, "cargo test").env("DRIFTLAB_ACCEPT", "1"));
    assert!(sh.path_exists("snapshots/tests/jump/arc.json"));

    sh.write_file("Cargo.toml", sh.read_file("Cargo.toml").unwrap() + block("toml", 0)).unwrap();
    sh.write_file("tests/lab.rs", block("rust", 1)).unwrap();
    assert_has(&expect(101, cmd!(sh, "cargo test")), &["added chapter", "--accept"]);
    expect(0, cmd!(sh, "cargo test --test lab -- --accept"));
    expect(0, cmd!(sh, "cargo test"));
}

#[test]
#[ignore = "builds both programs in release mode"]
fn the_archive_holds_two_working_programs() {
    let scratch = scratch();
    let (sh, xtask) = (&scratch.sh, env!("CARGO_BIN_EXE_xtask"));
    // This is about what the archive holds. `cargo xtask matrix` runs the optimised build.
    sh.set_var("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    let archive = cmd!(sh, "{xtask} dist archive --out .").read().unwrap();
    expect(0, cmd!(sh, "tar --strip-components 1 -xzf {archive}"));
    try_lab(sh, &sh.current_dir().join("lab"));
    try_driftlab(sh, &sh.current_dir().join("driftlab"));
    assert_has(&sh.read_file("completions/driftlab.bash").unwrap(), &["_driftlab", "--snapshots"]);
    assert!(sh.path_exists("LICENSE-MIT") && sh.path_exists("LICENSE-APACHE") && sh.path_exists("completions/_lab"));
}
