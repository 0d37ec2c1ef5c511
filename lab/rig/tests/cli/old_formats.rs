//! Snapshots that earlier releases wrote still open, and their bands are applied only where that is safe.

use std::path::Path;

use driftlab_rig::{Project, Ran};

use crate::RIG;

/// Returns a project whose chapter prints what the fixture's program printed, and that text.
fn fixture(name: &str) -> (Project, String) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
    let read = |file: &Path| std::fs::read_to_string(folder.join(file)).unwrap();
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let result = read(&{ files }.find(|file| file.file_stem().unwrap() == "result").unwrap());
    let command = |line: &str| {
        if line.starts_with("command") { format!("command = ['{RIG}', 'deliver']\n") } else { format!("{line}\n") }
    };
    let project = Project::new(RIG);
    project.write("lab.toml", read("lab.toml".as_ref()).lines().map(command).collect::<String>());
    project.write("snapshots/sim.json", read("snapshots/sim.json".as_ref())).write("results/stdout", &result);
    (project, result)
}

#[track_caller]
fn with_edit(name: &str, from: &str, to: &str) -> Ran {
    let (project, result) = fixture(&format!("format-2/{name}"));
    assert!(result.contains(from));
    project.write("results/stdout", result.replacen(from, to, 1)).run("")
}

#[test]
fn an_old_snapshot_that_agrees_is_no_difference_and_is_not_rewritten() {
    let newer = ["number", "residual", "lane", "builds", "lanes", "rows", "log", "vector"]
        .map(|name| format!("format-2/{name}"));
    for name in newer.iter().map(String::as_str).chain(["format-1/vector"]) {
        let (project, _) = fixture(name);
        let before = project.files("snapshots");
        project.run("").exits(0);
        project.run("accept").exits(0);
        project.run("diff snapshots out").exits(0);
        assert_eq!(project.files("snapshots"), before, "{name}");
    }
}

#[test]
fn an_old_band_is_applied_up_to_the_limit() {
    // The bands of these two numbers are 7.3e-8 and 0.053. The limit of the second is a thousandth of it.
    with_edit("number", "0.4416454190608956", "0.44164545").exits(0);
    with_edit("number", "0.4416454190608956", "0.4416456").exits(3);
    with_edit("number", "0.9976167290385385", "0.9984").exits(0);
    with_edit("number", "0.9976167290385385", "0.9990").exits(3).says("run `calibrate`");
    with_edit("vector", "0.4416454190608956", "0.44164545").exits(0);
    with_edit("residual", "-1.1102230246251565e-16", "4e-16").exits(0);
    // The one lane has a range of 1, and its limit is 1% of that. The crate's limit is a tenth of its own peak of 1.
    for (name, past_the_limit) in [("lane", 0.011), ("rows", 0.11)] {
        let (_, result) = fixture(&format!("format-2/{name}"));
        let last = result.trim_end().rsplit(',').next().unwrap();
        let moved = |by: f64| format!(",{}\n", last.parse::<f64>().unwrap() + by);
        with_edit(name, &format!(",{last}\n"), &moved(1e-4)).exits(0);
        with_edit(name, &format!(",{last}\n"), &moved(past_the_limit)).exits(3);
    }
}

#[test]
fn an_old_band_that_served_several_lanes_or_a_log_is_not_applied() {
    with_edit("log", "0.4416454190608956", "0.44164545").exits(3).says("cannot be applied").says("run `calibrate`");
    let (_, result) = fixture("format-2/lanes");
    let last = result.trim_end().trim_end_matches(['}', ']']).rsplit(' ').next().unwrap();
    with_edit("lanes", last, &(last.parse::<f64>().unwrap() + 1e-6).to_string()).exits(3).says("run `calibrate`");
}

#[test]
fn accept_keeps_the_old_band_of_other_builds() {
    let (project, result) = fixture("format-2/builds");
    project.write("results/stdout", format!("{}\n# done\n", result.trim_end())).run("accept").exits(0);
    assert_eq!(project.json("snapshots/sim.json")["_lab"]["format"], 3);
    let noisy = result.replacen("0.9216000000000001", "0.92160001", 1);
    project.write("results/stdout", format!("{}\n# done\n", noisy.trim_end())).run("").exits(0);
}
