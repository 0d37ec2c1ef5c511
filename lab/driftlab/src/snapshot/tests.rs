//! Tests the whole path from a value to its record, the file's bytes and the verdict. `xtask/tests/outside` tests the
//! macro in real projects.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::f64::consts::TAU;

use proptest::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::Scale;
use crate::diff::{Diff, Options};
use crate::error::Result;
use crate::record::Record;

const PLAIN: Scale = Scale::PLAIN;

fn record(value: &impl Serialize, rules: &[(&str, Scale)]) -> Result<(Record, Vec<String>)> {
    super::with_scales(Record::from_value(value)?, rules)
}

fn file(value: impl Serialize, rules: &[(&str, Scale)]) -> String {
    record(&value, rules).unwrap().0.to_json()
}

/// Returns the lines of the file that come before `_lab`.
fn lines(value: impl Serialize) -> String {
    let file = file(value, &[]);
    let lines: Vec<_> = file.lines().skip(1).take_while(|line| *line != r#"  "_lab": {"#).map(str::trim).collect();
    lines.join(" ").trim_end_matches(',').into()
}

fn agree<T: Serialize>(old: T, new: T, rules: &[(&str, Scale)]) -> bool {
    let old = Record::from_json(file(old, rules).as_bytes()).unwrap();
    !Diff::of_chapter("", Some(&old), Some(&record(&new, rules).unwrap().0), &Options::default()).is_different()
}

#[derive(Serialize)]
enum Contact {
    Apart,
    Depth(f64),
    Pair(u8, u8),
    Slide { speed: f64 },
}

#[test]
fn numbers_that_json_lacks_survive() {
    let values = (f64::NAN, f32::NEG_INFINITY, i128::MIN, u128::MAX);
    assert_eq!(lines(values), format!(r#""[root]": ["NaN", "-inf", {}, {}]"#, i128::MIN, u128::MAX));
    assert!(agree(values, values, &[]));
    assert!(!agree(f64::NAN, f64::INFINITY, &[]));
    assert!(!agree(Some(f64::NAN), None, &[]));
    assert!(!agree(u128::MAX, u128::MAX - 1, &[("*", PLAIN.rel(0.1))]));
    assert!(agree("NaN", "NaN", &[]));
}

#[test]
fn a_series_of_f32_is_written_in_its_own_digits() {
    assert_eq!(lines([0.1_f32, 0.2]), r#""[root]": [0.1, 0.2]"#);
    assert_eq!(lines((0.5_f32, 0.123456789012_f64)), r#""[root]": [0.5, 0.123456789012]"#);
    let one_ulp = [("*", PLAIN.ulps_f32(1))];
    assert!(agree([0.1_f32], [0.1_f32.next_up()], &one_ulp));
    assert!(!agree([0.1_f32], [0.1_f32.next_up().next_up()], &one_ulp));
}

#[test]
fn enums_have_the_shape_that_serde_json_gives_them() {
    let all = [Contact::Apart, Contact::Depth(0.5), Contact::Pair(1, 2), Contact::Slide { speed: 2.0 }];
    assert_eq!(lines(&all).replace(' ', ""), format!(r#""[root]":{}"#, serde_json::to_string(&all).unwrap()));
    for (i, old) in all.iter().enumerate() {
        for (j, new) in all.iter().enumerate() {
            assert_eq!(agree(old, new, &[]), i == j);
            assert_eq!(agree([old], [new], &[]), i == j);
        }
    }
}

#[test]
fn any_value_can_be_a_key_and_hashed_order_does_not_count() {
    assert_eq!(lines(HashMap::from([(10, 'a'), (9, 'b'), (-1, 'c')])), r#""-1": "c", "9": "b", "10": "a""#);
    assert_eq!(lines([BTreeMap::from([((1, 2), true)])]), r#""[root]": [{"[1,2]": true}]"#);
    let hashed = || ((0..50).map(|n| ((n, -n), n)).collect::<HashMap<_, _>>(), (0..50).collect::<HashSet<_>>());
    assert_eq!(file(hashed(), &[]), file(hashed(), &[]));
    assert!(!agree(vec![HashSet::from([1]), HashSet::from([2])], vec![HashSet::from([2]), HashSet::from([1])], &[]));
    let twins = BTreeMap::from([(None, 1), (Some("null"), 2)]);
    assert!(record(&twins, &[]).unwrap_err().to_string().contains("two keys"));
}

#[test]
fn a_flattened_set_is_sorted_unless_serde_hides_it_and_a_list_never_is() {
    #[derive(Serialize)]
    struct Flat<T> {
        #[serde(flatten)]
        inner: T,
    }
    #[derive(Serialize)]
    struct Tags<T> {
        ids: T,
    }
    #[derive(Serialize)]
    enum Body<T> {
        Held(Tags<T>),
        Bare { ids: T },
    }
    let (set, sorted) = (|| (0..50).collect::<HashSet<_>>(), Vec::from_iter(0..50));
    assert_eq!(lines(Flat { inner: Tags { ids: set() } }), lines(Tags { ids: &sorted }));
    let held = Flat { inner: Body::Held(Tags { ids: set() }) };
    assert_eq!(lines(&held), lines(Body::Held(Tags { ids: &sorted })));
    assert!(!super::Assertion::of(&held).has_possible_set);

    assert!(super::Assertion::of(&Flat { inner: Body::Bare { ids: set() } }).has_possible_set);
    let [rising, falling] = [vec![1, 2], vec![2, 1]].map(|ids| Flat { inner: Body::Bare { ids } });
    assert!(!agree(rising, falling, &[]));
}

#[test]
fn keys_that_look_like_ours_stay_the_users() {
    let value = |x: f64| json!({"_lab": x, "[root]": 2, "a.b": 3, "a": {"b": 4}, "": {}});
    assert_eq!(record(&value(1.0), &[]).unwrap().0.metrics.len(), 5);
    assert!(agree(value(1.0), value(1.0), &[]) && !agree(value(1.0), value(2.0), &[]));
    assert!(agree(json!({}), json!({}), &[]) && !agree(json!({}), json!([]), &[]));
}

#[test]
fn a_struct_of_x_y_z_is_a_point_or_a_rotation() {
    let at = |x: f64, y: f64| json!({"ball": {"position": {"x": x, "y": y, "z": 0.0}, "mass": 1.0}});
    let by_distance = [("*.position", PLAIN.abs(0.45).as_point())];
    assert!(agree(at(0.0, 0.0), at(0.3, 0.3), &by_distance));
    assert!(!agree(at(0.0, 0.0), at(0.3, 0.4), &by_distance));
    assert!(agree(at(0.0, 0.0), at(0.3, 0.4), &[("*.position", PLAIN.abs(0.45))]));
    let turn = |sign: f64| json!({"x": 0.6 * sign, "y": 0.0, "z": 0.0, "w": 0.8 * sign});
    assert!(agree(turn(1.0), turn(-1.0), &[("*", PLAIN.as_rotation())]));
    assert!(!agree(turn(1.0), turn(-1.0), &[]));
}

#[test]
fn a_structs_rule_reaches_its_fields_and_the_innermost_key_wins() {
    let car = |a: f64, b: f64| json!({"car": {"wheel": {"slip": a}, "speed": b}});
    let rules = [("car.wheel", PLAIN.abs(1.0)), ("car", PLAIN.abs(0.1)), ("*", PLAIN.abs(9.0))];
    assert!(agree(car(0.0, 0.0), car(0.9, 0.09), &rules));
    assert!(!agree(car(0.0, 0.0), car(1.1, 0.0), &rules));
    assert!(!agree(car(0.0, 0.0), car(0.0, 0.11), &rules));
    assert!(!file(car(7.5, 0.0), &[("car.wheel", PLAIN.ignore())]).contains("7.5"));
}

#[test]
fn rows_can_be_matched_by_time_by_id_and_by_period() {
    let line = |steps: u8, delay: f64| -> Vec<_> {
        let times = (0..=steps).map(|step| f64::from(step) / f64::from(steps));
        times.map(|t| json!({"t": t, "height": (t - 0.5 - delay).clamp(-0.2, 0.2)})).collect()
    };
    let ramp = |steps: u8| -> Vec<_> {
        (0..=steps).map(|step| f64::from(step) / f64::from(steps)).map(|t| json!({"t": t, "x": 2.0 * t})).collect()
    };
    assert!(agree(ramp(10), ramp(17), &[("*", PLAIN.of_peak(1e-9).over("t").resample())]));
    assert!(!agree(ramp(10), ramp(17), &[("*", PLAIN.of_peak(1e-9).over("t"))]));
    assert!(!agree(ramp(10), ramp(17), &[("*", PLAIN.of_peak(1e-9))]));
    let late = [("height", PLAIN.abs(1e-9).over("t").shift(0.15))];
    assert!(agree(line(10, 0.0), line(10, 0.1), &late) && !agree(line(10, 0.0), line(10, 0.2), &late));
    let bodies = |order: [u8; 2], turns: f64| order.map(|id| json!({"id": id, "angle": f64::from(id) + turns * TAU}));
    let rules = [("*", PLAIN.by("id")), ("angle", PLAIN.abs(1e-9).period(TAU))];
    assert!(agree(bodies([1, 2], 0.0), bodies([2, 1], 1.0), &rules));
    assert!(!agree(bodies([1, 2], 0.0), bodies([2, 1], 0.5), &rules));
}

#[test]
fn a_rule_that_does_nothing_or_passes_anything_is_reported() {
    let value = json!({"height": 1.0});
    let refusal = |rule| record(&value, &[rule]).unwrap_err().to_string();
    assert_eq!(
        refusal(("hieght", PLAIN.abs(1.0))),
        "a rule names nothing: unknown metric `hieght`; did you mean `height`?"
    );
    assert!(refusal(("*", PLAIN.abs(f64::INFINITY))).contains("must be finite"));
    assert!(refusal(("*", PLAIN.ignore())).contains("could never fail"));
    assert_eq!(record(&value, &[("*.x", PLAIN.abs(1.0))]).unwrap().1, ["warning: the rule `*.x` matches no metric"]);
    assert!(record(&value, &[("*", PLAIN)]).unwrap().1.is_empty());
    assert!(refusal(("height", PLAIN)).contains("changes nothing"));
}

#[test]
fn an_exact_key_keeps_a_field_that_a_weaker_rule_ignores() {
    let run = |wall: f64, lap: f64| json!({"n": 1, "stats": {"wall_time": wall, "lap_time": lap}});
    for ignored in ["*_time", "stats", "*"] {
        let rules = [("stats.lap_time", PLAIN.abs(0.01)), (ignored, PLAIN.ignore())];
        assert!(agree(run(1.0, 50.0), run(2.0, 50.005), &rules), "{ignored}");
        assert!(!agree(run(1.0, 50.0), run(1.0, 70.0), &rules), "{ignored}");
    }
}

#[test]
fn what_is_inside_an_ignored_field_may_change_in_any_way() {
    let run = |times| json!({"n": 1, "times": times});
    for other in [json!({"a": 1, "b": 2}), json!(null), json!("idle")] {
        assert!(agree(run(json!({"a": 1})), run(other), &[("times", PLAIN.ignore())]));
    }
}

#[test]
fn a_rule_may_name_a_field_of_an_empty_list_or_of_none() {
    let (run, rules) = (|contacts| json!({"contacts": contacts}), [("contacts.x", PLAIN.abs(1e-3))]);
    for empty in [json!([]), json!(null)] {
        assert!(agree(run(empty.clone()), run(empty.clone()), &rules));
        assert!(!agree(run(json!([{"x": 1.5}])), run(empty), &rules));
    }
    assert!(record(&run(json!([{"y": 1.5}])), &rules).is_err());
}

#[test]
fn a_hash_takes_no_tolerance_from_its_list_and_gives_none_to_its_neighbours() {
    let ticks = |hash: u64| json!({"ticks": [{"hash": hash, "x": 1.5}]});
    assert!(!agree(ticks(1 << 60), ticks((1 << 60) + 1), &[("ticks", PLAIN.rel(1e-5))]));
    assert!(!agree((u64::MAX / 3, 1.5), (u64::MAX / 3, 900.0), &[("*", PLAIN.of_peak(1e-6))]));
}

proptest! {
    #![proptest_config(crate::testing::seeded(32))]

    #[test]
    fn every_value_agrees_exactly_with_its_own_file(
        bits in any::<HashMap<(i8, bool), (Vec<u32>, Option<u64>, u128, String)>>(),
    ) {
        let to_floats = |(narrow, wide, n, text): &(Vec<u32>, Option<u64>, u128, String)| {
            (narrow.iter().copied().map(f32::from_bits).collect::<Vec<_>>(), wide.map(f64::from_bits), *n, text.clone())
        };
        let value: HashMap<_, _> = bits.iter().take(8).map(|(key, bits)| (key, to_floats(bits))).collect();
        prop_assert!(agree(&value, &value, &[("*", PLAIN.abs(0.0))]));
    }
}

#[test]
fn a_value_that_cannot_change_is_refused() {
    assert!(super::Assertion::of(&()).value.unwrap_err().to_string().contains("could never fail"));
    assert!(super::Assertion::of(&None::<f64>).value.is_ok());
}
