use xshell::cmd;

use crate::{assert_has, expect, program, root, scratch};

/// The example's record. A skip would exit 4.
fn run(example: &str) -> serde_json::Value {
    let scratch = scratch();
    let sh = &scratch.sh;
    let (driftlab, folder) = (program(sh, "driftlab"), root().join("examples").join(example));
    let printed = expect(0, cmd!(sh, "{driftlab} --config {folder}/lab.toml --snapshots {folder}/snapshots"));
    assert_has(&printed, &["1 match"]);
    let id = printed.split(' ').next().unwrap().to_lowercase();
    serde_json::from_str(&sh.read_file(format!("out/{id}.json")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs Python"]
fn python_bounces_as_worked_by_hand() {
    assert!((run("python")["first_peak_m"].as_f64().unwrap() - 0.61803).abs() < 1e-9);
}

#[test]
#[ignore = "needs the .NET SDK"]
fn csharp_gives_the_published_figures() {
    let record = run("csharp");
    assert!((record["nlerp_step_std_rad"].as_f64().unwrap() / 0.006429866664812347 - 1.0).abs() < 1e-9);
    assert!((record["slerp_step_std_rad"].as_f64().unwrap() / 2.9626952492849927e-7 - 1.0).abs() < 1e-9);
}
