//! `diff --exact --over tick --by id` on the dumps of two peers.

use std::ops::Range;

use crate::project;

#[derive(Clone)]
struct Unit {
    id: u32,
    x: f64,
    state: &'static str,
}

/// Changes a unit at a tick, or returns `None` to leave it out.
type Edit = fn(u32, Unit) -> Option<Unit>;

const SAME: Edit = |_, unit| Some(unit);

/// Returns a dump as JSON Lines with the units nested in each tick, as JSON Lines with a row for each, and as CSV.
fn dumps(ticks: Range<u32>, edit: Edit) -> [String; 3] {
    let (mut nested, mut flat, mut csv) = (String::new(), String::new(), "tick,id,x,state\n".to_owned());
    for tick in ticks {
        // Unit 9 lives for only a while, and unit 1 dies early.
        let ids = [1, 3, 7, 8, 9]
            .into_iter()
            .filter(|&id| (id != 9 || (1220..1260).contains(&tick)) && (id != 1 || tick < 1205));
        let units = ids.filter_map(|id| edit(tick, Unit { id, x: f64::from(tick * id) / 8.0 + 0.1, state: "idle" }));
        let mut rows = Vec::new();
        for Unit { id, x, state } in units {
            let fields = format!(r#""id": {id}, "x": {x:?}, "state": "{state}""#);
            flat += &format!("{{\"tick\": {tick}, {fields}}}\n");
            csv += &format!("{tick},{id},{x:?},{state}\n");
            rows.push(format!("{{{fields}}}"));
        }
        nested += &format!("{{\"tick\": {tick}, \"units\": [{}]}}\n", rows.join(", "));
    }
    [nested, flat, csv]
}

/// Compares a peer that has ticks 1200 to 1299 with another, in each layout. Returns all that was printed.
#[track_caller]
fn begins_with(ticks: Range<u32>, edit: Edit, expected: &str) -> Vec<String> {
    let pairs = dumps(1200..1300, SAME).into_iter().zip(dumps(ticks, edit));
    let mut printed = Vec::new();
    for ((a, b), (extension, table)) in pairs.zip([("jsonl", "units."), ("jsonl", ""), ("csv", "")]) {
        let project = project("");
        project.write(&format!("a.{extension}"), a).write(&format!("b.{extension}"), b);
        for all in [" --all", ""] {
            let command = format!("diff a.{extension} b.{extension} --exact --over tick --by id{all}");
            let stdout = project.run(&command).exits(3).stdout;
            assert_eq!(
                stdout.lines().next().unwrap(),
                format!("b: drift {}", expected.replace('@', table)),
                "{stdout}"
            );
            printed.extend(all.is_empty().then_some(stdout));
        }
    }
    printed
}

const FLIP: Edit = |tick, unit| {
    let state = if unit.id == 7 && tick >= 1234 { "moving" } else { unit.state };
    Some(Unit { state, x: unit.x + f64::from(u8::from(tick >= 1241)), ..unit })
};
const FLIPPED: &str = r#"first difference at tick = 1234: @state of id=7: "idle" -> "moving""#;

const VANISH: Edit = |tick, unit| (unit.id != 3 || tick < 1250).then_some(unit);
const VANISHED: &str = "first difference at tick = 1250: id=3 is only on the old side";

#[test]
fn a_state_that_flips_comes_before_the_positions_that_follow() {
    begins_with(1200..1300, FLIP, FLIPPED);
}

#[test]
fn one_ulp_is_a_desync() {
    let nudge: Edit =
        |tick, unit| Some(Unit { x: if (tick, unit.id) == (1240, 8) { unit.x.next_up() } else { unit.x }, ..unit });
    let line = format!("first difference at tick = 1240: @x of id=8: 1240.1 -> {}", 1240.1_f64.next_up());
    begins_with(1200..1300, nudge, &line);
}

#[test]
fn a_unit_that_vanishes_is_named_and_its_neighbours_are_not() {
    for printed in begins_with(1200..1300, VANISH, VANISHED) {
        assert!(!printed.contains("id=7") && !printed.contains("id=8") && !printed.contains("cover"), "{printed}");
    }
    let unborn: Edit = |_, unit| (unit.id != 9).then_some(unit);
    begins_with(1200..1300, unborn, "first difference at tick = 1220: id=9 is only on the old side");
}

#[test]
fn dumps_of_different_ticks_say_so_and_the_ticks_that_both_have_are_compared() {
    let note =
        "the sides cover different values of tick (100 from 1200 to 1299, and 110 from 1210 to 1319), so only the 90";
    let line = "the sides cover different values of tick: tick = 1200 to 1299 -> tick = 1210 to 1319; nothing differs where both have rows";
    for (edit, line) in [(FLIP, FLIPPED), (VANISH, VANISHED), (SAME, line)] {
        for printed in begins_with(1210..1320, edit, line) {
            assert!(printed.contains(note) && !printed.contains("id=1"), "{printed}");
        }
    }
    let hurt: Edit =
        |tick, unit| Some(Unit { state: if (tick, unit.id) == (1230, 9) { "hurt" } else { "idle" }, ..unit });
    begins_with(1210..1320, hurt, r#"first difference at tick = 1230: @state of id=9: "idle" -> "hurt""#);
}
