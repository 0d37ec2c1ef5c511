use std::fs;

use crate::{lab, repository};

/// Never edit it: every later release must read these bytes.
const FORMAT_1: &str = include_str!("fixtures/format-1.json");

fn snapshots(folder: &str) -> Vec<String> {
    fs::read_dir(repository().join(folder))
        .unwrap()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect()
}

fn check(record: &str) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema =
        compiler.compile(repository().join("docs/record.schema.json").to_str().unwrap(), &mut schemas).unwrap();
    schemas.validate(&serde_json::from_str(record).unwrap(), schema).map_err(|error| format!("{error:#}"))
}

#[test]
fn every_snapshot_follows_the_schema() {
    let folders = [
        "snapshots",
        "examples/platformer/snapshots",
        "examples/python/snapshots",
        "examples/csharp/snapshots",
        "examples/rapier/snapshots",
        "examples/suspension/snapshots",
    ];
    for record in folders.into_iter().flat_map(snapshots).chain([FORMAT_1.into()]) {
        check(&record).unwrap();
    }
    for (from, to) in [
        ("\"format\": 1", "\"format\": 4"),
        ("\"below\"", "\"under\""),
        ("\"rel\": 0.001", "\"rel\": -1"),
        ("[30, 32]", "[30]"),
    ] {
        assert!(check(&FORMAT_1.replace(from, to)).is_err(), "{to}");
    }
}

#[test]
fn the_bundled_snapshots_stay_under_300_kb() {
    assert!(snapshots("snapshots").concat().len() < 300_000);
}

#[test]
fn a_format_1_record_is_read_whole() {
    let project = lab();
    project.write("old.json", FORMAT_1);
    let diff =
        |from: &str, to: &str| project.write("new.json", FORMAT_1.replacen(from, to, 1)).run("diff old.json new.json");
    for (from, to) in [("0.61803", "0.6181"), ("0.64", "0.6400000000000001"), ("2.5e-7", "5e-6")] {
        diff(from, to).exits(0).says("moved within tolerance");
    }
    let changes = [
        ("0.61803", "0.62", "apex_m"),
        ("551557", "551556", "seed"),
        ("true", "false", "rests"),
        ("clamped", "exact", "solver"),
        ("c0ffee", "c0ffef", "state_hash"),
        ("\"NaN\"", "0.0", "ratio"),
        ("\"-inf\"", "\"inf\"", "[5]"),
        ("0002", "0003", "[1]"),
        ("0.25", "0.26", "run.loss"),
        ("[0.0, 1.0]", "[0.0, 2.0]", "parameter points"),
        ("\"ulps_f32\": 2", "\"ulps_f32\": 3", "tolerance of residual"),
        ("\"m\"", "\"ft\"", "unit of apex_m"),
        ("0.5}", "0.4}", "gate rises"),
        ("32]", "33]", "gate count"),
        (", \"known\": true", "", "known failure -> FAIL"),
    ];
    for (from, to, said) in changes {
        diff(from, to).exits(3).says(said);
    }
}

#[test]
fn a_record_with_every_key_of_format_2_follows_the_schema_and_equals_itself() {
    const FORMAT_2: &str = include_str!("fixtures/format-2.json");
    check(FORMAT_2).unwrap();
    let project = crate::lab();
    project.write("a.json", FORMAT_2).run("diff a.json a.json").exits(0).says("1 ignored: date");
    // An f32 is the same however it is spelled, and its neighbour is not.
    project.write("b.json", FORMAT_2.replace("[0.1, ", "[0.10000000149011612, ")).run("diff a.json b.json").exits(0);
    project.write("b.json", FORMAT_2.replace("[0.1, ", "[0.10000001, ")).run("diff a.json b.json").exits(3);
}
