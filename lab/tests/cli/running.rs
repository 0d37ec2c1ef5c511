use driftlab_rig::Ran;

use crate::{lab, repository};

#[test]
fn every_chapter_passes_matches_its_snapshot_and_repeats_to_the_byte() {
    let project = lab();
    let ran = project.command("--out out --snapshots").arg(repository().join("snapshots")).output().unwrap();
    let ran =
        Ran::from(ran).exits(0).says("snapshots: 15 match").says("TOTAL pass=15 fail=0 skip=0 chapters=15 elapsed_ms=");
    assert!(ran.stdout.ends_with("\nexit_code=0\n"));
    project.run("--out again --jobs 1").exits(0);
    let plots = project.files("out/plots");
    for id in (1..=15).map(|number| format!("ch{number:02}")) {
        assert_eq!(project.read(&format!("out/{id}.json")), project.read(&format!("again/{id}.json")));
        assert!(plots.keys().any(|name| name.starts_with(&id)), "{id} has no plot");
    }
    assert!(plots.values().all(|svg| project.read("out/report.html").contains(svg)), "a plot did not fit the page");
}

/// glam's SIMD slerp has other rounding noise.
#[cfg(feature = "portable")]
#[test]
fn chapters_are_picked_by_id_or_name_and_shown_in_order() {
    let ran = lab().run("shell bounce CH07 ch10").exits(0);
    let ran = ran.says("CH07 PASS samples=101 nlerp_step_std=6.430E-003rad slerp_step_std=2.785E-007rad");
    insta::assert_snapshot!(ran.transcript());
}

#[test]
fn a_coarse_step_fails_and_says_by_how_much() {
    let ran = lab().run("run ch10 --set dt=0.1").exits(1);
    insta::assert_snapshot!(
        ran.says("FAIL first_peak: first_peak_m = 0.5886, must be within 5% of 0.64").says("-8.03%").transcript()
    );
}

#[test]
fn other_sensible_values_give_the_closed_forms() {
    let project = lab();
    project.run("ch10 ch12 --set g=3.71 --set v0=2 --set radius=2").exits(0).says("not compared");
    let number = |file, key| project.json(file)[key].as_f64().unwrap();
    assert!((number("out/ch10.json", "event_first_peak_m") - 0.64 * (1.0 + 4.0 / (2.0 * 3.71))).abs() < 1e-12);
    assert!((number("out/ch12.json", "chord_m") - 2.0 * f64::sqrt(4.0 - 0.36)).abs() < 1e-10);
}

#[test]
fn wrong_usage_gets_one_message_before_anything_runs() {
    let project = lab();
    let mistakes = [
        "run bonce",
        "ch10 --set rh=0.5",
        "ch10 --set rho=1.5",
        "ch07 --set samples=many",
        "ch10 --set dt=1e-12",
        "--set dt=1e-12",
        "ch08 --set points=[1,2]",
        "--subject glm",
        "ch10 --subject glam",
        "sweep ch10 --vary dt=0.01,1e-12",
    ];
    let message = |arguments: &str| {
        let ran = project.run(arguments).exits(2);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1));
        format!("$ lab {arguments}\n{}", ran.stderr)
    };
    insta::assert_snapshot!(mistakes.map(message).concat());
    assert!(!project.path("out").exists());
}

#[test]
fn the_help_and_the_list_are_pinned() {
    insta::assert_snapshot!("help", lab().run("-h").exits(0).stdout);
    insta::assert_snapshot!("list", lab().run("list ch07 bounce").exits(0).stdout);
    let list: serde_json::Value = serde_json::from_str(&lab().run("list --format json").stdout).unwrap();
    assert_eq!((&list[6]["params"][0]["min"], &list[6]["params"][0]["max"]), (&11.0.into(), &501.0.into()));
}

#[test]
fn the_examples_in_other_languages_skip_without_their_toolchains() {
    for (example, program) in [("python", "`python3`"), ("csharp", "`dotnet`")] {
        let (project, config) = (lab(), repository().join(format!("examples/{example}/lab.toml")));
        let id = if example == "python" { "bounce_py" } else { "interpolation_cs" };
        let mut command = project.command(&format!("ch07 {id} --no-snapshots --config"));
        let output = command.arg(config).env("PATH", project.path("")).output();
        Ran::from(output.unwrap()).exits(0).says(&format!("SKIP {program} is not installed"));
    }
}
