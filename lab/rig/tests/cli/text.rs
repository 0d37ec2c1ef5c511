//! `diff` and `check` on logs and other text, on the lines around a table, and with masks and chosen readers.

use driftlab_rig::{Project, Ran};

use crate::files::diff;
use crate::{RIG, delivering};

const DROP: &str = "t,y\n0,2.5\n1,0.5\n";

#[track_caller]
fn assert_lacks(ran: &Ran, text: &str) {
    assert!(!ran.stdout.contains(text), "{}", ran.stdout);
}

#[test]
fn a_line_around_a_table_is_compared_and_the_message_says_what_to_do() {
    for (old, new) in [
        (format!("impulse: 4.5\n{DROP}"), format!("impulse: 9.0\n{DROP}")),
        (DROP.into(), format!("ERROR: no contact\n{DROP}")),
        (format!("{DROP}# converged=True\n"), format!("{DROP}# converged=False\n")),
        (format!("{DROP}done\n"), DROP.into()),
        (DROP.replace("1,", "# hits,4\n1,"), DROP.replace("1,", "# hits,5\n1,")),
        (DROP.replace("1,", "# restart\n1,"), format!("{DROP}# restart\n")),
    ] {
        diff("csv", &old, &new, "").exits(3).says("the table is the same").says("--mask").says("--ignore '[notes]'");
        diff("csv", &old, &new, "--ignore [notes]").exits(0);
    }
    let ran = diff("csv", &format!("run 1\n{DROP}"), &format!("run 2\n{}", DROP.replace("0.5", "0.6")), "").exits(3);
    assert_lacks(&ran.says("0.5 -> 0.6"), "the table is the same");
    diff("csv", &format!("e: 4.5\n{DROP}"), &format!("e: 4.500000000000001\n{DROP}"), "").exits(0);
}

#[test]
fn bit_masks_and_checksums_in_a_table_are_not_numbers() {
    diff("csv", "body,layers\nship,0101\n", "body,layers\nship,101\n", "").exits(3);
    diff("csv", "tick,crc\n1,0e40\n2,7fa1\n", "tick,crc\n1,0e41\n2,7fa1\n", "").exits(3);
}

#[test]
fn indentation_counts_except_before_a_number() {
    let ship = "ship:\n  hull:\n    armour: 1.5\n    mass: 9.5\n";
    diff("yaml", ship, &ship.replace("    mass", "  mass"), "").exits(3).says(r#""    mass" -> "  mass""#);
    diff("yaml", "a:\n  1:\n    2: x\n", "a:\n  1:\n  2: x\n", "").exits(3);
    diff("txt", "y\n  9.9999 m\n", "y\n 10.0000 m\n", "--rel 1e-4").exits(0);
}

#[test]
fn numbers_are_found_beside_letters_and_in_every_spelling() {
    diff("svg", "<path d=\"M0,3L0.30000000000000004,7Z\"/>", "<path d=\"M1e-16,3L0.3,7Z\"/>", "--abs 1e-9").exits(0);
    diff("gcode", "G1X10.125Y4", "G1X10.126Y4.0001", "--abs 0.01").exits(0);
    diff("gcode", "G1X10.125", "G2X10.125", "--abs 5").exits(3).says("G2");
    diff("txt", "slip = nan, grip = inf", "slip = -nan(ind), grip = 1.#INF00", "").exits(0);
    diff("txt", "slip\nNaN\ninf", "slip\n-nan\nInfinity", "").exits(0);
    diff("txt", "v 0 0.5", "v -0 0.50", "").exits(0);
    diff("txt", "v 0 0.5", "v -0 0.50", "--exact").exits(3).says("0 -> -0");
    diff("txt", "pass 0.02-200 Hz", "pass 0.75-400 Hz", "--abs 1e-9").exits(3);
    diff("txt", "engine 1.2.3 at 0.5", "engine 1.2.4 at 0.5", "--abs 1").exits(3);
    diff("txt", "case part.10", "case part.100", "").exits(3);
}

#[test]
fn whole_numbers_get_a_tolerance_only_on_a_line_with_a_fraction() {
    let scene = |pressure, layers| format!("pressure = [87250.5, {pressure}]\nlayers = {layers}\n");
    for how in ["--rel 1e-4", "'*' = { rel = 1e-4 }", "text = { rel = 1e-4 }"] {
        diff("tscn", &scene(204_610, 524_287), &scene(204_611, 524_287), how).exits(0);
        diff("tscn", &scene(204_610, 524_287), &scene(204_610, 524_286), how).exits(3).says("524286");
    }
    diff("log", "dt 0.5 crc 4000000001", "dt 0.5 crc 4000000002", "").exits(3);
}

/// A log of 40 steps, whose heights are multiplied by `gain`.
fn steps(gain: f64) -> Vec<String> {
    (1..=40).map(|step| format!("height {:?} m\n", gain * f64::from(step).sqrt())).collect()
}

#[test]
fn one_new_line_is_one_difference_even_among_noise() {
    for added in ["WARNING: slow\n", "height 99.5 m\n"] {
        let mut new = steps(1.0 + 1e-12);
        new[24] = "height 5.5 m\n".into();
        new.insert(6, added.into());
        let ran = diff("log", &steps(1.0).concat(), &new.concat(), "").exits(3);
        ran.says("2 of 41").says("line 7").says(added.trim()).says("line 26, column 8").says("5 -> 5.5");
    }
    let mut new = steps(1.0);
    new.remove(8);
    diff("log", &steps(1.0).concat(), &new.concat(), "").exits(3).says("1 of 40").says("line 9 of the baseline");
    assert_lacks(&diff("log", &steps(1.0).concat(), &steps(1.5).concat(), "").exits(3).says("40 of 40"), "no line");
}

#[test]
fn a_change_in_a_long_line_shows_the_words_around_it() {
    let line = |depth| format!("{}<well depth=\"{depth}\"/>{}", "<a/>".repeat(500), "<b/>".repeat(500));
    let ran = diff("xml", &line(7.5), &line(7.75), "").exits(3);
    let ran = ran.says("line 1, column 2014").says("<well depth").says("7.5 -> 7.75");
    assert!(ran.stdout.len() < 500, "{}", ran.stdout);
}

#[test]
fn a_mask_leaves_out_its_matches_and_nothing_else() {
    let (old, masks) = ("09:15:02 state c0de in 12ms\n", r"--mask ^[0-9:]+ --mask \d+ms");
    diff("log", old, "23:59:41 state c0de in 7ms\n", masks).exits(0);
    diff("log", old, "23:59:41 state c0df in 7ms\n", masks).exits(3).says(r#""c0de" -> "c0df""#);
    diff("log", old, "23:59:41 state c0de in 7ms\n", r"text = { mask = ['^[0-9:]+', '\d+ms'] }").exits(0);
    diff("json", r#"{"log": ["at 09:15", 1]}"#, r#"{"log": ["at 23:59", 1]}"#, r"--mask \d+:\d+").exits(0);
    diff("csv", DROP, &format!("Monday\n{DROP}# Monday\n"), "--mask .*day").exits(0);
    diff("log", old, old, "--mask (").exits(2).says("the mask");
}

#[test]
fn a_mask_is_stored_in_place_of_its_matches_and_changing_it_is_a_difference() {
    let keys = |mask| format!("stdout = 'text'\nsnapshot_only = true\nmask = {mask}");
    let project = delivering(&keys(r"'pid \d+'"), &[("stdout", "pid 4711 height 1.5\n")]);
    project.run("accept").exits(0);
    assert!(!project.read("snapshots/car.json").contains("4711"));
    project.write("results/stdout", "pid 12 height 1.5\n").run("").exits(0);
    project.run("diff snapshots/car.json results/stdout").exits(0);
    project.write("lab.toml", format!("mask = 'ERROR.*'\n{}", project.read("lab.toml")));
    project.run("").exits(3).says("ERROR");
    delivering(&keys("'('"), &[]).run("").exits(2).says("line 5").says("the mask");
}

#[test]
fn a_reader_can_be_chosen_by_a_flag_or_a_key() {
    let (old, new) = ("# fall\nTime\tZ\n0\t2.5\n1\t1.5\n2\t0.5\n", "# fall\nTime\tZ\n0\t2.5\n0.5\t2.0\n2\t0.5\n");
    diff("txt", old, new, "--abs 1e-6 --resample").exits(3);
    diff("txt", old, new, "--abs 1e-6 --resample --read-as table").exits(0);
    diff("csv", "a,b\n1,2\n3\n", "a,b\n1,2\n4\n", "--read-as text").exits(3).says("line 3");
    diff("txt", old, old, "--read-as tabel").exits(2).says("table");

    let project = Project::new(RIG);
    project.write("old/run.dat", old).write("new/run.dat", old.replace("1.5", "1.75"));
    project.write("old/meta.json", "{\"n\": 1}").write("new/meta.json", "{\"n\": 1.0}");
    project.write("all.toml", "read_as = 'table'").write("named.toml", "read_as = { '*.dat' = 'table' }");
    project.run("check s.json old/run.dat --read-as table --accept").exits(0);
    for how in ["--read-as table", "--config all.toml", "--config named.toml"] {
        assert_lacks(&project.run(&format!("diff old new {how}")).exits(3).says("Time = 1"), "meta");
        project.run(&format!("check s.json old/run.dat {how}")).exits(0);
        project.run(&format!("diff s.json new/run.dat {how}")).exits(3).says("Time = 1");
    }

    let keys = "outputs = ['run.dat', 'log.dat']\nsnapshot_only = true\nread_as = { 'run.dat' = 'table' }";
    let project = delivering(keys, &[("run.dat", old), ("log.dat", "ok\n")]);
    project.run("accept").exits(0);
    let record = project.json("snapshots/car.json");
    assert_eq!((record["run.Z"][1].as_f64(), record["log.text"][0].as_str()), (Some(1.5), Some("ok")));
    delivering(&keys.replace("{ 'run.dat'", "{ 'run.txt'"), &[]).run("").exits(2).says("did you mean `run.dat`");
}

#[test]
fn a_text_in_another_encoding_says_why_it_is_compared_as_bytes() {
    let project = Project::new(RIG);
    project.write("old.log", b"20.5 \xb0C\n").write("new.log", b"20.500000001 \xb0C\n");
    project.run("diff old.log new.log --rel 0.1").exits(3).says("compared as bytes").says("save it as UTF-8");
}
