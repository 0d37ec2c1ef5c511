use xshell::cmd;

use crate::{assert_has, copy_platformer, edit, expect, root, scratch};

/// Runs the recipe as the manual gives it.
#[test]
#[ignore = "builds a project outside the workspace, and needs sh"]
fn the_recipe_finds_the_commit_that_drifted_and_skips_one_that_does_not_build() {
    let scratch = scratch();
    let sh = &scratch.sh;
    copy_platformer(sh);
    cmd!(sh, "git init --quiet").run().unwrap();
    let commit = |subject: &str| {
        cmd!(sh, "git add .").run().unwrap();
        cmd!(sh, "git -c user.name=test -c user.email=test@example.invalid commit --quiet --allow-empty -m {subject}")
            .run()
            .unwrap();
    };
    commit("Start");
    cmd!(sh, "git tag v1.0").run().unwrap();
    commit("Do nothing");
    edit(sh, "src/lib.rs", "= 30.0;", "= 30.0");
    commit("Break the build");
    edit(sh, "src/lib.rs", "= 30.0", "= 30.0;");
    commit("Mend the build");
    edit(sh, "src/lib.rs", "= 30.0", "= 31.0");
    expect(0, cmd!(sh, "cargo run -- accept"));
    commit("Tune gravity");

    let manual = sh.read_file(root().join("docs/snapshots.md")).unwrap();
    let recipe = manual.split("```").find(|block| block.contains("git bisect run")).unwrap();
    let recipe = recipe.trim_start_matches("sh").replace("-p lab", "-p platformer").replace("ch10", "jump");
    let printed = expect(0, cmd!(sh, "sh -c {recipe}"));
    assert_has(&printed, &["could not compile", "is the first bad commit"]);
    assert_has(printed.split("is the first bad commit").nth(1).unwrap(), &["Tune gravity"]);
}
