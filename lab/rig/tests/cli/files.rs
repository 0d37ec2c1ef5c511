//! `diff` on users' own files: tables, JSON and logs, with and without rules.

use driftlab_rig::{Project, Ran};

use crate::RIG;

/// Compares two files with this extension. `how` is flags, or else the lines of a `[metrics]` table.
pub(crate) fn diff(extension: &str, old: &str, new: &str, how: &str) -> Ran {
    let project = Project::new(RIG);
    project.write(&format!("old.{extension}"), old).write(&format!("new.{extension}"), new);
    let flags = if how.contains('=') {
        project.write("rules.toml", format!("[metrics]\n{how}\n"));
        "--config rules.toml"
    } else {
        how
    };
    project.run(&format!("diff old.{extension} new.{extension} {flags}"))
}

/// Works like [`diff`], and allows other time steps.
fn along_curves(extension: &str, old: &str, new: &str, how: &str) -> Ran {
    let resample = if how.contains('=') { "\n'**' = { resample = true }" } else { " --resample" };
    diff(extension, old, new, &format!("{how}{resample}"))
}

#[track_caller]
fn assert_names_only(ran: Ran, changed: &str, unchanged: &str) {
    let ran = ran.exits(3).says(changed);
    assert!(!ran.stdout.contains(unchanged) && !ran.stderr.contains(unchanged), "{ran:?}");
}

/// A table of `y` at the times 0, 1, 2 and so on.
fn signal(values: &str) -> String {
    values.split(' ').enumerate().fold("t,y\n".to_owned(), |table, (t, y)| format!("{table}{t},{y}\n"))
}

const DROP: &str = "time,height,speed\n0,1,0\n0.5,0.75,-1.5\n1.25,0.3,-2.5\n";

#[test]
fn a_table_agrees_through_noise_and_however_it_is_saved() {
    for new in [
        &DROP.replace("0.3,", "0.30000000000000004,"),
        "time,speed,height\n0,0,1\n0.5,-1.5,0.75\n1.25,-2.5,0.3\n",
        &DROP.replace(',', ";").replace('.', ",").replace('\n', "\r\n"),
        &(DROP.replace("time,height,speed", "\n\"time\",\"height\",\"speed\"") + "\n"),
    ] {
        diff("csv", DROP, new, "").exits(0);
    }
}

#[test]
fn a_change_in_a_table_is_named_by_its_column_and_time() {
    assert_names_only(diff("csv", DROP, &DROP.replace("0.3,", "0.303,"), "").says("1.25"), "height", "speed");
    diff("csv", DROP, "time,height\n0,1\n0.5,0.75\n1.25,0.3\n", "").exits(3).says("speed");
    diff("csv", DROP, &DROP.replace("0,1,0", "0,1,"), "").exits(3).says("speed");
    diff("csv", DROP, &DROP.replace("1.25,0.3,-2.5\n", ""), "").exits(3);
    diff("csv", "t,y\ns,m\n0,1\n", "t,y\ns,mm\n0,1\n", "").exits(3).says("mm");
    let lines = |x| format!("{{\"tick\":1,\"x\":0.1}}\n{{\"tick\":2,\"x\":{x}}}\n");
    assert_names_only(diff("jsonl", &lines(0.2), &lines(0.21), ""), "x", "tick");
}

#[test]
fn a_broken_table_is_named_with_its_line() {
    diff("csv", DROP, &DROP.replace("0.75,", ""), "").exits(2).says("new.csv: line 3");
}

#[test]
fn an_array_on_disk_is_compared_by_its_values() {
    let npy = |last: f64| {
        let header = b"{'descr': '<f8', 'fortran_order': False, 'shape': (2,), }\n";
        [&b"\x93NUMPY\x01\x00"[..], &[header.len() as u8, 0], header, &1_f64.to_le_bytes(), &last.to_le_bytes()]
            .concat()
    };
    let project = Project::new(RIG);
    project.write("old.npy", npy(2.0)).write("noise.npy", npy(2_f64.next_up())).write("new.npy", npy(2.02));
    project.run("diff old.npy noise.npy").exits(0);
    project.run("diff old.npy new.npy").exits(3).says("[1]");
    project.write("cut.npy", &npy(2.0)[..80]).run("diff old.npy cut.npy").exits(2).says("cut.npy: it is cut off");
}

#[test]
fn integers_get_a_tolerance_among_fractions_or_when_it_is_declared() {
    diff("json", r#"{"v": [199.5, 200]}"#, r#"{"v": [199.5, 201]}"#, "--rel 0.05").exits(0);
    let (count, rule) = (|n| format!(r#"{{"iterations": {n}}}"#), "iterations = { abs = 1 }");
    diff("json", &count(12), &count(13), rule).exits(0);
    diff("json", &count(12), &count(14), rule).exits(3).says("iterations");
}

#[test]
fn godots_infinities_agree() {
    diff("json", r#"{"a": inf, "b": nan}"#, r#"{"a": 1e99999, "b": nan}"#, "").exits(0);
}

#[test]
fn noise_near_zero_neither_hides_a_change_nor_is_one() {
    diff("json", r#"{"y": [0.0, 1e-17, 100.0]}"#, r#"{"y": [0.0, 2e-17, 150.0]}"#, "").exits(3).says("150");
    let table = |moment, gap| format!("t,moment,gap\n0,5000000.0,0.0001\n1,{moment},0.0002\n2,-5000000.0,{gap}\n");
    let (old, rule) = (table("1e-09", 0.0003), r#""*" = { of_peak = 1e-9 }"#);
    diff("csv", &old, &table("-4e-09", 0.0003), rule).exits(0);
    assert_names_only(diff("csv", &old, &table("-4e-09", 0.00031), rule), "gap", "moment");
}

#[test]
fn a_rule_reaches_only_the_field_that_it_names() {
    let rows = |x, force| format!(r#"{{"rows": [{{"x": 1.5, "force": 900.5}}, {{"x": {x}, "force": {force}}}]}}"#);
    let (old, rule) = (rows("2.5", "1000.5"), r#""rows.force" = { rel = 1e-3 }"#);
    diff("json", &old, &rows("2.5", "1001.0"), rule).exits(0);
    diff("json", &old, &rows("2.501", "1000.5"), rule).exits(3);
    diff("json", r#"{"date": "Monday", "x": 1.5}"#, r#"{"date": "Tuesday", "x": 1.5}"#, "--ignore date").exits(0);
}

#[test]
fn angles_rotations_and_points_are_compared_as_such() {
    let angle = |last: &str| format!(r#"{{"angle": [3.0, {last}]}}"#);
    let rule = "angle = { abs = 0.01, period = 6.283185307179586 }";
    diff("json", &angle("3.13619"), &angle("-3.14137"), rule).exits(0);
    diff("json", &angle("3.13619"), &angle("-3.0"), rule).exits(3).says("angle");

    let (q, rule) = (|y, w| format!(r#"{{"q": [[0, {y}, 0, {w}]]}}"#), r#"q = { as = "rotation", abs = 1e-6 }"#);
    diff("json", &q(0.6, 0.8), &q(-0.6, -0.8), rule).exits(0);
    diff("json", &q(0.6, 0.8), &q(-0.6, 0.8), rule).exits(3);

    // 0.8 mm on each axis is 1.13 mm.
    let rule = r#"p = { as = "point", abs = 1e-3 }"#;
    diff("json", r#"{"p": [[1.0, 2.0]]}"#, r#"{"p": [[1.0008, 2.0008]]}"#, rule).exits(3);
}

#[test]
fn rows_are_matched_by_their_id() {
    let (old, rule) = ("id,mass\n7,1.5\n3,2.5\n", r#""*" = { by = "id" }"#);
    diff("csv", old, "id,mass\n3,2.5\n7,1.5\n", rule).exits(0);
    diff("csv", old, "id,mass\n3,1.5\n7,2.5\n", rule).exits(3).says("mass");
    let bodies = |x| format!("tick,body,x\n1,crate,0.5\n1,shell,1.5\n2,shell,{x}\n2,crate,0.5\n");
    let rule = r#""*" = { by = "body", over = "tick" }"#;
    assert_names_only(diff("csv", &bodies(2.5), &bodies(2.6), rule), "shell", "crate");
}

#[test]
fn the_same_curve_agrees_on_another_grid() {
    let parabola = signal("9.5 9.0 7.5 5.0 1.5");
    along_curves("csv", &parabola, &parabola.replace("2,7.5", "1.5,8.375\n2,7.5"), "--abs 1e-6").exits(0);
    let old = r#"{"t": [0, 1, 2, 3, 4], "y": [0.5, 1.5, 2.5, 3.5, 4.5]}"#;
    let new = r#"{"t": [0, 0.5, 2, 3.5, 4], "y": [0.5, 1.0, 2.5, 4.0, 4.5]}"#;
    along_curves("json", old, new, "--over t --abs 1e-6").exits(0);
    // A bounce is a repeated time stamp.
    let old = "t,y\n0,-0.5\n1,-1.5\n2,-2.5\n2,2.5\n3,1.5\n4,0.5\n";
    along_curves("csv", old, "t,y\n0,-0.5\n1.5,-2.0\n2,-2.5\n2,2.5\n2.5,2.0\n4,0.5\n", "--abs 1e-6").exits(0);
}

#[test]
fn a_coarser_grid_hides_no_feature() {
    along_curves("csv", &signal("0.5 0.5 0.5 9.5 0.5 0.5 0.5"), "t,y\n0,0.5\n2,0.5\n4,0.5\n6,0.5\n", "--abs 1e-3")
        .exits(3);
    along_curves("csv", &signal("0 0.75 1 0.75 0"), "t,y\n0,0\n4,0\n", "--abs 1e-3").exits(3);
}

#[test]
fn shift_allows_a_late_event_and_nothing_else() {
    let shift = "y = { abs = 1e-6, shift = 1.0 }";
    let (step, late) = (signal("0.5 0.5 0.5 1.5 1.5 1.5 1.5 1.5"), signal("0.5 0.5 0.5 0.5 1.5 1.5 1.5 1.5"));
    diff("csv", &step, &late, "").exits(3).says("y");
    diff("csv", &step, &late, shift).exits(0);
    for (old, new) in [
        (step, "0.5 0.5 0.5 0.5 0.5 0.5 1.5 1.5"),
        (signal("0.5 0.5 0.5 9.5 0.5 0.5 0.5"), "0.5 0.5 0.5 0.5 0.5 0.5 0.5"),
        (signal("0 1.5 0 -1.5 0 1.5 0"), "0 0 0 0 0 0 0"),
        (signal("0.5 0.5 0.5 0.5 0.5"), "0.5 0.5 nan 0.5 0.5"),
    ] {
        diff("csv", &old, &signal(new), shift).exits(3).says("y");
    }
}

#[test]
fn in_text_the_words_must_match_and_the_numbers_get_the_tolerance() {
    let old = "step 12  residual 0.123456 ok\n";
    diff("log", old, "step 12 residual   0.123457 ok\n", "--rel 1e-4").exits(0);
    diff("log", old, "step 12 residual 0.123456 diverged\n", "--rel 1e-4").exits(3).says("diverged");
    let seeded = |x| format!("seed: 123456789\nx: {x}\n");
    diff("yaml", &seeded(1.5), &seeded(90.5), "text = { of_peak = 1e-6 }").exits(3);
    diff("log", "state 17cc37e1800001\n", "state 17cc37e1800002\n", "--rel 0.01").exits(3);
    diff("out", " 1.5D-03  0.5700-104\n", " 0.15E-02 5.7E-105\n", "").exits(0);
}

#[test]
fn an_event_cannot_move_or_vanish_between_the_rows_of_a_log() {
    let log = |hits: &[f64]| {
        let rows: String = hits.iter().map(|time| format!("{time},hit,10\n")).collect();
        format!("time,event,damage\n0,start,0\n{rows}5,end,0\n")
    };
    along_curves("csv", &log(&[1.0]), &log(&[4.9]), "").exits(3).says("(no row)");
    along_curves("csv", &log(&[1.0, 2.0, 3.0]), &log(&[2.0]), "").exits(3);
    along_curves("csv", &log(&[1.0]), &log(&[1.2]), "'*' = { shift = 0.25 }").exits(0);
    along_curves("csv", &log(&[1.0]), &log(&[1.3]), "'*' = { shift = 0.25 }").exits(3);
    along_curves("csv", &log(&[1.0]), &log(&[1.0, 1.0]), "").exits(3);
    let hit =
        |t| format!("{{\"t\":0,\"e\":\"start\"}}\n{{\"t\":{t},\"e\":\"hit\",\"j\":2.5}}\n{{\"t\":10,\"e\":\"end\"}}\n");
    along_curves("jsonl", &hit(1), &hit(9), "").exits(3);
    along_curves("csv", "t,damage\n0.1,10\n0.5,10\n0.9,10\n", "t,damage\n0.1,10\n0.9,10\n", "").exits(3);
    // Beside a curve, a text is a state that lasts.
    let old = "t,y,mode\n0,0.5,up\n1,1.5,up\n3,3.5,down\n4,4.5,down\n";
    along_curves("csv", old, "t,y,mode\n0,0.5,up\n1.5,2.0,up\n2.5,3.0,down\n4,4.5,down\n", "").exits(0);
}

#[test]
fn the_default_tolerance_moves_a_time_by_a_tenth_of_a_step_at_most() {
    let run = |start: f64, step: f64| format!("t,x\n{start},0.5\n{},10.5\n{},20.5\n", start + step, start + 2.0 * step);
    for flags in ["--abs 0.01", "--abs 0.01 --override", "--rel 5"] {
        diff("csv", &run(0.0, 0.001), &run(0.0, 0.005), flags).exits(3);
        diff("csv", &run(0.0, 0.001), &run(0.0, 0.00104), flags).exits(0);
    }
    // A relative 1e-9 of a clock time is more than a second.
    diff("csv", &run(1.7e9, 0.25), &run(1.7e9, 0.5), "").exits(3);
}

#[test]
fn bodies_that_share_their_times_are_not_taken_for_one_curve() {
    let old = "t,body,x\n0,a,0.5\n0,b,1.5\n1,a,0.6\n1,b,1.6\n";
    let twice = "t,body,x\n0,a,0.5\n0,b,1.5\n0,b,1.5\n1,a,0.6\n1,b,1.6\n1,b,1.6\n";
    along_curves("csv", old, twice, "").exits(3);
    along_curves("csv", old, &old.replace("1,", "2,"), "--all").exits(3).says("the rule `by`");
}

#[test]
fn two_samples_at_nearly_one_time_do_not_bend_the_curve() {
    let old = "t,x\n0,1.0\n0.5,1.05\n1,1.1\n1.0000000000001,1.100000001\n1.5,1.15\n2,1.2\n";
    along_curves("csv", old, "t,x\n0,1.0\n0.7,1.07\n1.2,1.12\n2,1.2\n", "--abs 1e-6").exits(0);
}

#[test]
fn a_declared_unit_does_not_hide_a_change_of_the_unit_in_the_file() {
    diff("csv", "t,x\ns,m\n0,1.5\n", "t,x\ns,mm\n0,1.5\n", "x = { unit = 'm', abs = 1e-3 }").exits(3).says("mm");
}

#[test]
fn a_rule_that_can_have_no_effect_is_named() {
    let table = "qx,qy,qz,qw\n0,0.6,0,0.8\n0,0.6,0,0.8\n0,0.6,0,0.8\n0,0.6,0,0.8\n0,0.6,0,0.8\n";
    diff("csv", table, table, "'q*' = { as = 'rotation' }").exits(0).says("finds no point or rotation");
    diff("csv", table, table, "qx = { shift = 1 }").exits(0).says("no effect without an axis");
    let lists = r#"{"t": [0], "q": [[0, 0.6, 0, 0.8]]}"#;
    let ran = diff("json", lists, lists, "'*' = { as = 'rotation', over = 't', shift = 1 }").exits(0);
    assert!(!ran.stdout.contains("the rule"), "{ran:?}");

    let project = Project::new(RIG);
    project.write("q.json", lists).write("rules.toml", "[metrics]\nq = { as = 'rotation' }\n");
    let ran = project.run("diff q.json q.json --config rules.toml --exact").exits(0);
    assert!(!ran.stdout.contains("the rule"), "{ran:?}");
}

#[test]
fn a_copy_under_another_name_is_read_like_its_original() {
    let project = Project::new(RIG);
    project.write("run.csv", DROP).write("run.csv.bak", DROP).write("run.expected", DROP.replace("0.3,", "0.4,"));
    project.run("diff run.csv.bak run.csv").exits(0);
    project.run("diff run.csv run.expected").exits(3).says("0.3 -> 0.4");
}

#[test]
fn a_hash_does_not_set_the_peak_of_its_column() {
    let table = |hits| format!("k,v\nseed,18446744073709551615\nhits,{hits}\n");
    diff("csv", &table(3), &table(9_000_000), "'*' = { of_peak = 1e-9 }").exits(3);
}

#[test]
fn a_count_stays_a_state_under_a_declared_tolerance() {
    let old = "t,x,n\n0,0.0,0\n1,0.5,0\n2,1.0,1\n";
    along_curves("csv", old, "t,x,n\n0,0.0,0\n1.5,0.75,1\n2,1.0,1\n", "'*' = { abs = 1e-4 }").exits(0);
    along_curves("csv", old, "t,x,n\n0,0.0,0\n1.5,0.75,2\n2,1.0,1\n", "'*' = { abs = 1e-4 }").exits(3);
}

#[test]
fn an_event_may_move_by_the_tolerance_of_its_axis() {
    let old = "t,v\n0,-1.0\n1,-1.0\n1,1.0\n2,1.0\n";
    let new = |bounce| format!("t,v\n0,-1.0\n0.5,-1.0\n{bounce},-1.0\n{bounce},1.0\n2,1.0\n");
    along_curves("csv", old, &new(1.00009), "t = { abs = 1e-4 }").exits(0);
    along_curves("csv", old, &new(1.00011), "t = { abs = 1e-4 }").exits(3);
}
