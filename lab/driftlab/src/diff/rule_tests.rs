//! What must hold for every rule: a record equals itself, no change past tolerance is missed, and accepting is clean.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::tests::accepted;
use super::*;
use crate::record::{Declared, Record};
use crate::report::difference::{Listed, all_notes, digest};

const ABS: f64 = 1e-6;

/// The keys of a rule, beside `abs`, and how it spells a value that is `y` far along.
type Spelled = (&'static str, fn(f64) -> String);

fn rules() -> Vec<Spelled> {
    let number: fn(f64) -> String = |y| format!("{y:?}");
    vec![
        ("", number),
        (r#", "rel": 1e-12, "of_peak": 1e-12"#, number),
        (r#", "shift": 1e-5"#, number),
        (r#", "period": 7"#, |y| format!("{:?}", y.rem_euclid(7.0))),
        (r#", "period": 7, "shift": 1e-5"#, |y| format!("{:?}", y.rem_euclid(7.0))),
        ("", |y| format!("[1.5, {y:?}]")),
        ("", |y| format!(r#"{{"a": {y:?}, "b": "still"}}"#)),
        (r#", "as": "point""#, |y| format!("[{:?}, {:?}]", 0.6 * y, 0.8 * y)),
        (r#", "as": "point", "shift": 1e-5"#, |y| format!(r#"{{"x": {:?}, "y": {:?}}}"#, 0.6 * y, 0.8 * y)),
    ]
}

fn record(rule: &str, columns: &[(&str, Vec<String>)]) -> Record {
    let metrics: String = columns.iter().map(|(key, items)| format!(r#""{key}": [{}], "#, items.join(", "))).collect();
    let rule = format!(r#"{{"match": "*", "abs": {ABS:e}, "over": "t", "resample": true{rule}}}"#);
    let json = format!(r#"{{{metrics}"_lab": {{"format": 3, "status": "pass", "patterns": [{rule}]}}}}"#);
    Record::from_json(json.as_bytes()).unwrap()
}

/// Returns the line `y = slope * t`, which every curve through it follows exactly, with one sample moved by `bump`.
fn line((rule, spell): Spelled, times: &[f64], slope: f64, bump: Option<(usize, f64)>) -> Record {
    let moved = |index: usize| bump.filter(|(at, _)| *at == index).map_or(0.0, |(_, by)| by);
    let ys = times.iter().enumerate().map(|(index, t)| spell(slope * t + moved(index))).collect();
    record(rule, &[("t", times.iter().map(|t| format!("{t:?}")).collect()), ("y", ys)])
}

/// Times from 0 to 10 in quarters, so that two grids share some of them.
fn grid() -> impl Strategy<Value = Vec<f64>> {
    let inner = prop::collection::btree_set(1..40_u8, 0..30);
    inner.prop_map(|inner| [0].into_iter().chain(inner).chain([40]).map(|quarters| f64::from(quarters) / 4.0).collect())
}

fn compare(old: &Record, new: &Record) -> Diff {
    Diff::of_chapter("c", Some(old), Some(new), &Options::default())
}

fn lines(old: &Record, new: &Record) -> String {
    digest(&compare(old, new))
        .iter()
        .map(Listed::entry)
        .flat_map(|change| [change.to_string()].into_iter().chain(change.details.clone()))
        .collect::<Vec<_>>()
        .join("\n")
}

fn foreign(json: &str, rules: &[(&str, &str)]) -> Record {
    let mut record = Record::from_json(json.as_bytes()).unwrap();
    for (key, rule) in rules {
        record.rules.add(key, serde_json::from_str::<Declared>(rule).unwrap());
    }
    record
}

fn differs(rules: &[(&str, &str)], old: &str, new: &str) -> bool {
    compare(&foreign(old, rules), &foreign(new, rules)).is_different()
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn a_change_at_one_sample_of_either_side_is_found_on_any_two_grids(
        rule in select(rules()), a in grid(), b in grid(), slope in -0.3..0.3_f64, at: Index, sign in select(vec![-1.0, 1.0]),
    ) {
        let other = line(rule, &b, slope, None);
        prop_assert!(!compare(&line(rule, &a, slope, None), &other).is_different());
        // With a shift, the line itself reaches a little farther.
        let bump = sign * 1.01 * (ABS + if rule.0.contains("shift") { 1e-5 * slope.abs() + 1e-8 } else { 0.0 });
        let bumped = line(rule, &a, slope, Some((at.index(a.len()), bump)));
        prop_assert!(compare(&bumped, &other).is_different() && compare(&other, &bumped).is_different());
    }

    #[test]
    fn any_record_equals_itself_and_is_clean_once_accepted(
        rule in select(rules()), by in select(vec!["", r#", "by": "id""#]),
        [old, new] in prop::array::uniform2(prop::collection::vec((0..6_u8, 0..3_u8, select(vec![0.0, 1e-7, 0.5, -2.0, f64::MAX])), 0..12)),
        odd in select(vec!["0.25", "null", "\"NaN\"", "\"inf\"", "\"text\"", "[]", "9007199254740993"]), sorted: bool,
    ) {
        let table = |mut rows: Vec<(u8, u8, f64)>| {
            rows.sort_by_key(|row| if sorted { row.0 } else { 0 });
            let ys = rows.iter().map(|row| if row.2 == -2.0 { odd.into() } else { rule.1(row.2) }).collect();
            let [t, id] = [|row: &(u8, u8, f64)| row.0, |row: &(u8, u8, f64)| row.1].map(|of| rows.iter().map(|row| of(row).to_string()).collect());
            record(&format!("{}{by}", rule.0), &[("t", t), ("id", id), ("y", ys)])
        };
        let (old, new) = (table(old), table(new));
        let same = compare(&old, &old);
        prop_assert!(same.changes.is_empty() && same.noise.is_empty());
        let stored = Record::from_json(accepted(&old, &new).unwrap_or(old).to_json().as_bytes()).unwrap();
        prop_assert!(!compare(&stored, &new).is_different());
    }

    #[test]
    fn a_rotation_is_compared_by_its_angle_whatever_its_sign(a in grid(), b in grid(), at: Index, flips: u64, turn in 0.0..3.0_f64) {
        let spin = |times: &[f64], bump: Option<usize>| {
            let quaternion = |(index, t): (usize, &f64)| {
                let half = (turn + 1e-4 * t + if bump == Some(index) { 1.01 * ABS } else { 0.0 }) / 2.0;
                let sign = if flips >> index & 1 == 1 { -1.0 } else { 1.0 };
                format!("{:?}", [0.6 * half.sin(), 0.0, 0.8 * half.sin(), half.cos()].map(|x| sign * x))
            };
            let columns = [("t", times.iter().map(f64::to_string).collect()), ("q", times.iter().enumerate().map(quaternion).collect())];
            record(r#", "as": "rotation""#, &columns)
        };
        prop_assert!(!compare(&spin(&a, None), &spin(&b, None)).is_different());
        let bumped = spin(&a, Some(at.index(a.len())));
        prop_assert!(compare(&bumped, &spin(&b, None)).is_different() && compare(&spin(&b, None), &bumped).is_different());
    }

    #[test]
    fn rows_may_come_in_any_order_and_a_moved_one_is_named(ids in Just((0..9_u8).collect::<Vec<_>>()).prop_shuffle(), moved in 0..9_u8, over: bool) {
        let table = |ids: &[u8], moved: Option<u8>| {
            let row = |t: u8, id: u8| format!(r#"{{"t": {t}, "id": {id}, "x": {}.5}}"#, id + u8::from(t == 1 && moved == Some(id)));
            let rows: Vec<_> = (0..3).flat_map(|t| ids.iter().map(move |&id| row(t, id))).collect();
            foreign(&format!(r#"{{"rows": [{}]}}"#, rows.join(",")), &[("rows.x", if over { r#"{"by": "id", "over": "t"}"# } else { r#"{"by": "id"}"# })])
        };
        let old = table(&[0, 1, 2, 3, 4, 5, 6, 7, 8], None);
        prop_assert_eq!(lines(&old, &table(&ids, None)), "");
        let said = lines(&old, &table(&ids, Some(moved)));
        prop_assert!(said.contains(&format!("id={moved},")) && said.contains("1 of "), "{}", said);
    }

    #[test]
    fn a_shift_allows_exactly_its_own_delay(delay in 0..60_usize, shift in 1..60_usize) {
        let times: Vec<_> = (0..200).map(|t| t.to_string()).collect();
        let pulse = |start: usize| {
            let ys = (0..200).map(|t| if (start..start + 70).contains(&t) { "1.5" } else { "0.5" }.into()).collect();
            record(&format!(r#", "shift": {shift}"#), &[("t", times.clone()), ("y", ys)])
        };
        prop_assert_eq!(compare(&pulse(61), &pulse(61 + delay)).is_different(), delay > shift);
    }
}

#[test]
fn the_curve_is_a_cubic_and_says_when_its_own_error_may_be_the_cause() {
    let sampled = |step: f64, y: fn(f64) -> f64| {
        let times: Vec<_> = (0..=(3.0 / step).round() as u32).map(|i| f64::from(i) * step).collect();
        let spelled = |of: &dyn Fn(f64) -> f64| times.iter().map(|&t| format!("{:?}", of(t))).collect();
        record("", &[("t", spelled(&|t| t)), ("y", spelled(&y))])
    };
    let cubic = |t: f64| t * t * t - 4.0 * t;
    let same = compare(&sampled(0.5, cubic), &sampled(0.3, cubic));
    assert!(!same.is_different() && all_notes(&same)[0].1.starts_with("the grids of t differ (7 and 11 samples)"));
    assert!(
        lines(&sampled(0.25, f64::sin), &sampled(0.1, f64::sin)).contains("the error of interpolating could explain")
    );
    assert!(!lines(&sampled(0.25, f64::sin), &sampled(0.1, |t| 1.01 * t.sin())).contains("interpolating"));
}

#[test]
fn an_axis_takes_no_tolerance_from_a_pattern_and_its_ends_must_agree() {
    let [short, long] = ["2.0", "2.5"].map(|end| format!(r#"{{"t": [0.0, 1.0, {end}], "y": [1.5, 1.5, 1.5]}}"#));
    let loose = ("*", r#"{"abs": 10, "over": "t", "resample": true}"#);
    assert!(differs(&[loose], &short, &long) && differs(&[loose], &long, &short));
    assert!(!differs(&[loose, ("t", r#"{"abs": 1}"#)], &short, &long));
    // Backwards, there is no curve to compare with.
    assert!(differs(
        &[loose],
        r#"{"t": [0, 2, 1, 3], "y": [1, 1, 1, 1]}"#,
        r#"{"t": [0, 1, 2, 3], "y": [1, 1, 1, 1]}"#
    ));
}

#[test]
fn a_body_that_comes_goes_or_ends_early_is_a_difference() {
    let rules = [("*", r#"{"by": "id", "over": "t"}"#)];
    let frames = |bodies: [&str; 3]| {
        let body = |id: char| format!(r#"{{"id": "{id}", "x": 0.5}}"#);
        let frame = |(t, ids): (usize, &&str)| {
            format!(r#"{{"t": {t}, "bodies": [{}]}}"#, ids.chars().map(body).collect::<Vec<_>>().join(","))
        };
        format!("[{}]", bodies.iter().enumerate().map(frame).collect::<Vec<_>>().join(","))
    };
    let old = frames(["ab", "ab", "ab"]);
    assert!(!differs(&rules, &old, &frames(["ba", "ab", "ba"])));
    for bodies in [["ab", "ab", "a"], ["a", "ab", "ab"], ["a", "a", "a"], ["ab", "abc", "ab"], ["ab", "ab", "ac"]] {
        assert!(differs(&rules, &old, &frames(bodies)) && differs(&rules, &frames(bodies), &old), "{bodies:?}");
    }
}

#[test]
fn a_curve_does_not_hide_a_value_that_a_row_lacks() {
    // Each character is a row: `x` has the value, `-` lacks it, and a space is a time that has no row.
    let table = |rows: &str, with: &str, without: &str| {
        let row = |(t, c): (usize, char)| {
            format!(r#"{{"t": {t}, "y": {t}.5, "id": 7{}}}"#, if c == 'x' { with } else { without })
        };
        format!("[{}]", rows.char_indices().filter(|(_, c)| *c != ' ').map(row).collect::<Vec<_>>().join(","))
    };
    let layouts = [(r#", "x": 1.5"#, ""), (r#", "x": [1.5, 2.5]"#, r#", "x": [1.5]"#)];
    for rule in [
        r#"{"over": "t", "resample": true}"#,
        r#"{"over": "t", "shift": 0.1}"#,
        r#"{"over": "t", "by": "id", "resample": true}"#,
    ] {
        for (with, without) in layouts {
            let differ = |old, new| {
                let [old, new] = [old, new].map(|rows| table(rows, with, without));
                [differs(&[("*", rule)], &old, &new), differs(&[("*", rule)], &new, &old)]
            };
            assert_eq!(differ("xxxxxx", "xx-xxx"), [true; 2], "{rule} {with}");
            assert_eq!(differ("xx xxx", "xx-xxx"), [true; 2], "{rule} {with}");
            assert_eq!(differ("x-xxxxx", "xxxx- x"), [true; 2], "{rule} {with}");
            assert_eq!(differ("x--xxx", "x- x x"), [false; 2], "{rule} {with}");
            // A shift lets a hole end a little later, and with ids only its neighbours' times are known.
            if !rule.contains("by") && !rule.contains("shift") {
                assert_eq!(differ("x-xxxx", "x--x x"), [true; 2], "{rule} {with}");
            }
        }
    }
}

#[test]
fn a_value_that_blew_up_is_not_a_whole_number_of_periods_away() {
    let degrees = [("a", r#"{"period": 360, "abs": 1e-3}"#)];
    assert!(!differs(&degrees, r#"{"a": 0.0}"#, r#"{"a": 3.6e8}"#));
    // 3.7e18 is 280 degrees past a whole turn.
    assert!(differs(&degrees, r#"{"a": 0.0}"#, r#"{"a": 3.7e18}"#));
    let point = [("p", r#"{"as": "point", "rel": 0.01}"#)];
    assert!(differs(&point, r#"{"p": [[1.7e308, 1.7e308]]}"#, r#"{"p": [[1e308, 1.7e308]]}"#));
}

#[test]
fn integers_take_their_own_tolerance_and_another_only_beside_a_fraction() {
    let of = |n: &str| format!(r#"{{"n": {n}}}"#);
    let five = r#"{"abs": 5}"#;
    assert!(!differs(&[("n", five)], &of("1000"), &of("1005")) && differs(&[("n", five)], &of("1000"), &of("1006")));
    assert!(differs(&[("*", five)], &of("1000"), &of("1001")));
    assert!(!differs(&[("*", five)], &of("[0.5, 1000]"), &of("[0.5, 1005]")));
    let [a, b, c] = ["1700000000000000000", "1700000000000000005", "1700000000000000006"];
    assert!(differs(&[("*", five)], &of(&format!("[0.5, {a}]")), &of(&format!("[0.5, {b}]"))));
    assert!(!differs(&[("n", five)], &of(a), &of(b)) && differs(&[("n", five)], &of(a), &of(c)));
    assert!(differs(&[("n", five)], &of(&format!("1{}", "0".repeat(400))), &of("Infinity")));
}

#[test]
fn the_built_in_default_never_loosens_an_integer() {
    let [old, new] = ["[0.5, 10000000000]", "[0.5, 10000000001]"].map(|json| foreign(json, &[]));
    let differs = |abs, rel| {
        Diff::of_chapter("", Some(&old), Some(&new), &Options { abs, rel, ..Options::default() }).is_different()
    };
    assert_eq!([differs(None, None), differs(Some(1e-6), None), differs(None, Some(1e-9))], [true, true, false]);
}

#[test]
fn other_time_steps_differ_and_the_times_that_both_have_are_still_compared() {
    let rules = [("*", r#"{"over": "t"}"#)];
    let old = foreign(r#"{"t": [0, 1, 2, 3], "y": [0.5, 1.5, 2.5, 3.5]}"#, &rules);
    let said = lines(&old, &foreign(r#"{"t": [0, 2, 3], "y": [0.5, 2.5, 9.5]}"#, &rules));
    assert!(said.contains("3.5 -> 9.5") && said.contains("1 of 3") && said.contains("t = 1 was removed"), "{said}");
}

#[test]
fn a_peak_is_no_sentinel_and_a_rotation_keeps_its_length() {
    for sentinel in ["3.4028e38", "-3.40282347e38", "1.7976e308"] {
        let of = |x: f64| format!(r#"{{"d": [{sentinel}, 10.0, {x:?}]}}"#);
        let rules = [("d", r#"{"of_peak": 0.01}"#)];
        assert!(!differs(&rules, &of(1.0), &of(1.09)) && differs(&rules, &of(1.0), &of(1.11)), "{sentinel}");
    }
    let turn = |length: f64| format!(r#"{{"q": [[0, {:?}, 0, {:?}]]}}"#, 0.6 * length, 0.8 * length);
    let rules = [("q", r#"{"as": "rotation", "abs": 1e-3}"#)];
    assert!(!differs(&rules, &turn(1.0), &turn(-1.0009)) && differs(&rules, &turn(1.0), &turn(1.0011)));
}

#[test]
fn no_change_of_layout_hides_among_equal_values() {
    let layouts = ["[[1], [1, 1]]", "[[1, 1], [1]]", "[[1, 1, 1]]", "[[1], [], [1, 1]]", "[1, [1, 1]]", "[[1, 1], 1]"];
    let rows =
        [r#"[{"a": 1}, {"b": 1}]"#, r#"[{"b": 1}, {"a": 1}]"#, r#"[{"a": 1, "b": 1}, {}]"#, r#"[{"a": 1, "b": 1}]"#];
    for old in layouts.iter().chain(&rows) {
        for new in layouts.iter().chain(&rows) {
            assert_eq!(differs(&[], old, new), old != new, "{old} {new}");
        }
    }
    assert!(!differs(&[], r#"[{"a": 1, "b": 2}]"#, r#"[{"b": 2, "a": 1}]"#));
}

#[test]
fn a_simulation_is_summed_up_with_its_numbers_before_its_hashes() {
    let rules = [
        ("*", r#"{"over": "t", "abs": 1e-3}"#),
        ("t", r#"{"unit": "s"}"#),
        ("ball", r#"{"as": "point", "unit": "m"}"#),
    ];
    let old = r#"{"t": [0.0, 0.5, 1.0], "hash": ["a", "b", "c"], "contacts": [0, 1, 2], "ball": [[0, 0], [1, 1], [2, 2]],
        "crate": [5.0, 5.0, 5.0], "energy": [100.0, 100.0, 100.0], "wall": [1.0, 1.0, 1.0]}"#;
    let new = r#"{"t": [0.0, 0.5, 1.0], "hash": ["x", "y", "z"], "contacts": [0, 1, 900], "ball": [[0, 0], [1.003, 1.004], [2.3, 2.4]],
        "crate": [5.0, 5.0, 5.1], "energy": [100.0, 100.0, 78.0], "wall": [1.0, 1.0, 1.0]}"#;
    insta::assert_snapshot!(lines(&foreign(old, &rules), &foreign(new, &rules)), @r"
    5 of 7 series differ
    first: ball at t = 0.5 s: by 0.005 m (0.177% of its peak), 5x the tolerance (abs 0.001)
    worst and largest: energy at t = 1 s: 100 -> 78, -22 (22% of its peak), 22000x the tolerance (abs 0.001)
    largest: ball at t = 1 s: by 0.5 m (17.7% of its peak), 500x the tolerance (abs 0.001)
    also, by share of their peak: crate (2%), contacts, hash
    ");
}
