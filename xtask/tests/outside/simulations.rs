use xshell::cmd;

use crate::{assert_has, copy_project, edit, expect, program, root, scratch};

#[test]
#[ignore = "needs SciPy"]
fn another_solver_passes_and_half_a_percent_of_damping_is_drift() {
    let scratch = scratch();
    let sh = &scratch.sh;
    let driftlab = program(sh, "driftlab");
    copy_project(sh, "examples/suspension");
    assert!(sh.read_file("lab.toml").unwrap().lines().count() <= 15);
    assert_has(&expect(0, cmd!(sh, "{driftlab}")), &["3 match"]);

    for (from, to) in [("RK45", "DOP853"), ("DOP853", "LSODA")] {
        edit(sh, "car.py", from, to);
        assert_has(&expect(0, cmd!(sh, "{driftlab}")), &["3 match", "the grids of run.t differ"]);
    }
    edit(sh, "car.py", "DAMPING = 1500.0", "DAMPING = 1507.5");
    assert_has(&expect(3, cmd!(sh, "{driftlab}")), &["3 differ", "run.body_m", "run.wheel_m"]);
}

#[test]
#[ignore = "builds rapier"]
fn a_chaotic_pile_passes_with_noise_and_drifts_with_a_late_percent_of_gravity() {
    let scratch = scratch();
    let sh = &scratch.sh;
    copy_project(sh, "examples/rapier");
    edit(sh, "Cargo.toml", "../..", &root().to_string_lossy().replace('\\', "/"));
    edit(sh, "src/main.rs", "friction(0.5)", "friction(0.5000001)");
    assert_has(&expect(0, cmd!(sh, "cargo run")), &["PILE PASS", "1 match"]);
    // Without its anchors, the same noise ends in another pile.
    expect(4, cmd!(sh, "cargo run -- --no-snapshots --out free"));
    assert_has(&expect(3, cmd!(sh, "cargo run -- diff snapshots free")), &["32 of 33 series differ"]);

    edit(sh, "src/main.rs", "world.step();", "world.gravity *= if tick == 243 { 1.01 } else { 1.0 }; world.step();");
    assert_has(&expect(3, cmd!(sh, "cargo run")), &["PILE DRIFT", "of 60 stretches", "first: body"]);
}
