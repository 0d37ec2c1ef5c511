//! What a person reads when deciding whether to accept a change.

use driftlab_rig::Project;

use crate::{delivering, project};

fn pair(old: &str, new: &str) -> Project {
    let project = project("");
    project.write("old.json", old).write("new.json", new);
    project
}

#[test]
fn a_vector_is_printed_as_its_numbers_and_a_shape_with_both_shapes() {
    let of = |p: &str| {
        format!(r#"{{"p": {p}, "_lab": {{"format": 3, "status": "pass", "metrics": {{"p": {{"as": "point"}}}}}}}}"#)
    };
    let vector = r#"{"x": 1.5, "y": 2.5, "z": 3.5}"#;
    let said = |old: &str, new: &str, words: &str| {
        for [old, new] in [[of(old), of(new)], [old, new].map(|p| format!(r#"{{"p": {p}}}"#))] {
            let stdout = pair(&old, &new).run("diff old.json new.json").exits(3).says(words).stdout;
            assert!(!stdout.contains("keys") && !stdout.contains("added") && !stdout.contains("removed"), "{stdout}");
        }
    };
    said(vector, "null", "{x: 1.5, y: 2.5, z: 3.5} -> null");
    said(&format!("[{vector}, {vector}]"), &format!("[{vector}, null]"), "{x: 1.5, y: 2.5, z: 3.5} -> null");
    said("[[1.5, 2.5], [1.5, 2.5]]", "[null, null]", "[1.5, 2.5] -> null");
    said("[[1.5, 2.5, 3.5], [4.5, 5.5, 6.5]]", "[[1.5, 2.5], [3.5, 4.5], [5.5, 6.5]]", "shape 2 x 3 -> 3 x 2");
    let moved = pair(&of(vector), &of(&vector.replace("3.5", "4")));
    moved.run("diff old.json new.json").says("{x: 1.5, y: 2.5, z: 3.5} -> {x: 1.5, y: 2.5, z: 4}, by 0.5");
}

#[test]
fn a_series_is_headed_by_its_largest_change_as_a_share_of_its_peak() {
    let project =
        pair(r#"{"t": [0, 1, 2], "y": [10.0, 0.01, -5.0]}"#, r#"{"t": [0, 1, 2], "y": [10.0, -0.002, -4.61]}"#);
    let ran = project.run("diff old.json new.json --over t").says("y: -5 -> -4.61, +0.39 (3.9% of its peak) at t = 2,");
    assert!(!ran.says("worst at t = 1 ([1]): 0.01 -> -0.002").stdout.contains("120%"));
}

#[test]
fn a_body_that_came_or_went_is_listed_before_the_drift() {
    let table = |ids: [&str; 2], x: f64| {
        let rows = (0..3).flat_map(|t| ids.map(|id| format!("{t},{id},{x},{x},{x}\n")));
        format!("t,body,x,y,z\n{}", rows.collect::<String>())
    };
    let project = pair(r#"{"a": [1.5, 2.5]}"#, r#"{"a": [1.5, 3.5], "b": [0.5, 0.5]}"#);
    assert!(project.run("diff old.json new.json").stdout.starts_with("new: added b"));
    project.write("a.csv", table(["ball", "box"], 0.5)).write("b.csv", table(["ball", "cone"], 0.75));
    let stdout = project.run("diff a.csv b.csv --over t --by body").exits(3).stdout;
    let expected = [
        "b: removed body=box: only on the old side, first at t = 0",
        "b: added body=cone: only on the new side, first at t = 0",
        "b: drift 3 of 5 series differ",
    ];
    assert_eq!(stdout.lines().take(3).collect::<Vec<_>>(), expected);
    assert_eq!(stdout.matches("cone").count(), 1, "{stdout}");
}

#[test]
fn a_renamed_record_is_compared_with_what_it_was() {
    let project = delivering("snapshot_only = true", &[("stdout", r#"{"damping": 0.5, "y": [1.5, 2.5]}"#)]);
    project.run("accept").exits(0);
    project.write("lab.toml", project.read("lab.toml").replace("chapters.car", "chapters.van"));
    let clean = "renamed chapter: car -> van, nothing else differs";
    project.run("").exits(3).says(clean);
    project.run("diff snapshots out").exits(3).says(clean).says("1 difference in 1 record");
    project.write("results/stdout", r#"{"damping": 2.5, "y": [1.5, 2.0]}"#);
    for command in ["", "report out --out merged", "diff snapshots out --out page", "accept"] {
        project.run(command).says("renamed chapter: car -> van, and it changed too").says("damping: 0.5 -> 2.5");
    }
    assert!(
        ["out", "page"].iter().all(|out| project.read(&format!("{out}/report.html")).contains("y over its baseline"))
    );
    project.run("").exits(3).says("only its snapshot is left");
}

#[test]
fn each_of_several_renamed_records_finds_its_own() {
    let project = project("");
    for (file, x) in [("old/a", 1.5), ("old/b", 7.5), ("new/a2", 7.6), ("new/b2", 1.5), ("new/c", 90.5)] {
        project.write(&format!("{file}.json"), format!(r#"{{"x": {x}}}"#));
    }
    project.run("diff old new").exits(3).says("a -> b2, nothing else").says("b -> a2, and it").says("c: added chapter");
}

#[test]
fn a_diff_of_two_commits_does_not_advise_accept() {
    let project = delivering("snapshot_only = true", &[]);
    project.git(&["init"]).exits(0);
    for x in [1.5, 2.5] {
        project.write("results/stdout", format!(r#"{{"x": {x}}}"#)).run("accept").exits(0);
        project.commit("x");
    }
    assert!(!project.run("diff git:HEAD~1 git:HEAD").exits(3).says("1.5 -> 2.5").stdout.contains("accept"));
    project.run("diff git:HEAD~1 out").exits(3).says("accept");
}

#[test]
fn with_f32_precision_a_series_that_fits_is_stored_in_its_shortest_digits() {
    let result = r#"{"fits": [0.10000000149011612, 2.5], "wide": [0.1234567890123, 2.5]}"#;
    let project = delivering("snapshot_only = true\nprecision = 'f32'", &[("stdout", result)]);
    project.run("accept").exits(0);
    let snapshot = project.read("snapshots/car.json");
    assert!(snapshot.contains(r#""fits": [0.1, 2.5]"#) && snapshot.contains("0.1234567890123"), "{snapshot}");
    project.run("").exits(0);
}

#[test]
fn accepting_over_50_mb_says_how_to_record_less() {
    let project = project("");
    // One long text is the quickest way to that size.
    project.write("big.json", format!(r#"{{"x": 1.5, "text": "{}"}}"#, "a".repeat(50_000_000)));
    project.run("check big.snap.json big.json --accept").exits(0).says("has 50 MB").says("record every tenth step");
}
