use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::baseline::Update;
use crate::diff::Diff;
use crate::record::Record;

/// Returns a record of `metrics`, whose `_lab` has these further keys.
fn record(metrics: &str, keys: &str) -> Record {
    Record::from_json(format!(r#"{{{metrics}, "_lab": {{"format": 3, "status": "pass"{keys}}}}}"#).as_bytes()).unwrap()
}

const SAMPLED: &str = r#", "sampled": ["y"], "metrics": {"y": {"rel": 1e-300}}"#;
const ANCHORED: &str = r#", "anchored": ["y"], "anchored_to": "a", "metrics": {"y": {"rel": 1e-300}}"#;

fn series(values: &[f64], keys: &str) -> Record {
    record(&format!(r#""y": {values:?}"#), keys)
}

/// Calibrates `snapshot` in `runs`, and in the runs of other `builds`. The result has been through its file.
fn calibrate(snapshot: &Record, runs: &[Record], builds: &[Record]) -> (Record, Findings) {
    let survey = Survey::of(snapshot, snapshot);
    let largest = |runs: &[Record]| {
        let mut deviations = Deviations::new(&survey);
        runs.iter().for_each(|run| deviations.add(run));
        deviations.largest
    };
    let kept = if builds.is_empty() { survey.widths_of_builds(snapshot) } else { Amounts::new() };
    let measured = Measured {
        snapshot: &survey,
        singles: Singles::Recorded,
        jitter: Some(largest(runs)),
        builds: largest(builds),
        kept,
        restarts: true,
    };
    let (calibration, findings) = measured.calibration(runs.len());
    (Record::from_json(snapshot.clone().with_calibration(calibration).to_json().as_bytes()).unwrap(), findings)
}

fn widths(snapshot: &Record) -> Vec<f64> {
    snapshot.calibration().bands[0].jitter.iter().map(|width| width.get()).collect()
}

fn differs(old: &Record, new: &Record) -> bool {
    Diff::between(old, new).is_different()
}

fn with(values: &[f64], changes: &[(usize, f64)]) -> Vec<f64> {
    let mut values = values.to_vec();
    changes.iter().for_each(|&(index, by)| values[index] += by);
    values
}

fn two(exponent: i32) -> f64 {
    2f64.powi(exponent)
}

#[test]
fn without_an_axis_each_value_has_ten_times_its_own_noise() {
    let base = [1.0, two(80), 0.0, 1.0];
    let (snapshot, _) = calibrate(&series(&base, ""), &[series(&with(&base, &[(3, two(-30))]), "")], &[]);
    // 40 ULPs round up to 64, and 10 deviations to 16.
    assert_eq!(widths(&snapshot), [two(-46), two(34), 0.0, two(-26)]);
}

#[test]
fn along_a_free_run_a_band_is_four_times_the_running_maximum_brought_forward() {
    let noisy = with(&[1.0; 100], &[(50, two(-30)), (80, two(-31))]);
    let (snapshot, _) = calibrate(&series(&[1.0; 100], SAMPLED), &[series(&noisy, SAMPLED)], &[]);
    assert_eq!(widths(&snapshot), [vec![two(-48); 48], vec![two(-28); 52]].concat());
}

#[test]
fn an_anchored_band_forgets_a_contact_after_one_stretch_and_serves_no_free_run() {
    let base: Vec<_> = (0..100).map(|index| 1.0 + f64::from(index) / 128.0).collect();
    let noisy = with(&base, &[(10, two(-30)), (50, two(-4))]);
    let (snapshot, findings) = calibrate(&series(&base, ANCHORED), &[series(&noisy, ANCHORED)], &[]);
    assert_eq!(widths(&snapshot), [vec![two(-26); 50], vec![1.0; 2], vec![two(-26); 48]].concat());
    assert_eq!((findings.too_noisy.len(), snapshot.calibration().wide_share), (0, 0.02));
    assert!(!differs(&snapshot, &series(&with(&base, &[(51, 0.5)]), ANCHORED)));
    assert!(differs(&snapshot, &series(&with(&base, &[(52, 1e-6)]), ANCHORED)));
    assert!(differs(&snapshot, &series(&with(&base, &[(51, 0.5)]), &ANCHORED.replace(r#""anchored_to": "a", "#, ""))));
}

#[test]
fn past_a_fifth_of_the_anchored_values_every_wide_band_is_cut() {
    let base: Vec<_> = (0..100).map(|index| 1.0 + f64::from(index) / 128.0).collect();
    for (contacts, is_cut) in [(10, false), (11, true)] {
        let noisy = with(&base, &Vec::from_iter((0..contacts).map(|contact| (5 * contact, 0.002))));
        let (snapshot, findings) = calibrate(&series(&base, ANCHORED), &[series(&noisy, ANCHORED)], &[]);
        assert_eq!(!findings.too_noisy.is_empty(), is_cut);
        assert_eq!(differs(&snapshot, &series(&with(&base, &[(5, 0.01)]), ANCHORED)), is_cut);
    }
}

#[test]
fn a_band_is_cut_to_the_limit_unless_that_is_raised_by_name() {
    let lone = |x: f64, rule: &str| record(&format!(r#""y": {x:?}"#), &format!(r#", "metrics": {{"y": {{{rule}}}}}"#));
    for (rule, limit) in [("", 0.002), (r#""noise_limit": 0.1"#, 0.02), (r#""noise_limit": "inf""#, 8.0)] {
        let (snapshot, findings) = calibrate(&lone(2.0, rule), &[lone(2.5, rule)], &[]);
        assert_eq!(findings.too_noisy.is_empty(), rule.contains("inf"));
        assert!(
            !differs(&snapshot, &lone(2.0 + 0.99 * limit, rule)) && differs(&snapshot, &lone(2.0 + 1.01 * limit, rule))
        );
    }
    assert!(calibrate(&lone(2.0, r#""abs": 0.6"#), &[lone(2.5, r#""abs": 0.6"#)], &[]).1.too_noisy.is_empty());
}

#[test]
fn a_residual_keeps_its_band_and_a_tiny_signal_does_not() {
    let passes = |base: &[f64], run: &[f64], builds: bool| {
        let (base, run) = (series(base, SAMPLED), series(run, SAMPLED));
        let runs = std::slice::from_ref(&run);
        !differs(&if builds { calibrate(&base, &[], runs) } else { calibrate(&base, runs, &[]) }.0, &run)
    };
    assert!(passes(&[0.0, 1e-16, 3e-16], &[0.0, -2e-16, 1e-16], false));
    assert!(!passes(&[0.0, 1e-16, 3e-16], &[0.0, -2e-16, 1e-16], true));
    assert!(!passes(&[1e-12, 2e-12, 3e-12], &[1e-12, 2.001e-12, 1e-12], false));
    assert!(!passes(&[1e-16, 1e-16], &[2e-16, 1e-7], false));
}

#[test]
fn a_band_excuses_no_nan_no_infinity_and_no_other_length() {
    let unlimited = |items: &str| record(&format!(r#""y": {items}"#), r#", "metrics": {"y": {"noise_limit": "inf"}}"#);
    let (snapshot, _) = calibrate(&unlimited("[1.0, 2.0]"), &[unlimited("[1e300, -1e300]")], &[]);
    assert!(!differs(&snapshot, &unlimited("[1e299, 1e299]")));
    for other in [r#"["NaN", 2.0]"#, r#"[1.0, "inf"]"#, "[1.0]", "[1.0, 2.0, 2.0]", "[1.0, null]"] {
        assert!(differs(&snapshot, &unlimited(other)), "{other}");
    }
}

#[test]
fn a_count_gets_a_band_only_if_it_moves_and_a_checksum_or_an_exact_value_never() {
    let of = |contacts: u32, crc: u32, x: f64| {
        record(
            &format!(r#""steps": 60, "contacts": {contacts}, "crc": {crc}, "x": {x:?}"#),
            r#", "metrics": {"x": {"abs": 0}}"#,
        )
    };
    let (snapshot, findings) =
        calibrate(&of(100_000, 0xdead_beef, 1.0), &[of(100_001, 0x1234_5678, 1f64.next_up())], &[]);
    assert_eq!(
        (snapshot.calibration().bands.keys().collect::<Vec<_>>(), findings.exact),
        (vec![&"contacts".into()], vec!["crc".into(), "x".into()])
    );
    assert!(!differs(&snapshot, &of(100_016, 0xdead_beef, 1.0)) && differs(&snapshot, &of(100_017, 0xdead_beef, 1.0)));
}

#[test]
fn bands_are_not_applied_to_metrics_that_were_edited_by_hand() {
    let of = |y: f64| record(&format!(r#""a": 1.5, "y": {y:?}"#), "");
    let json = calibrate(&of(1.0), &[of(1.00001)], &[]).0.to_json().replace(r#""a""#, r#""z""#);
    let (edited, new) = (Record::from_json(json.as_bytes()).unwrap(), record(r#""z": 1.5, "y": 1.00001"#, ""));
    assert!(Diff::between(&edited, &new).to_string().contains("run `calibrate`"));
}

/// Spells a table of `rows`, each with one value for each column, and says whether its rows follow each other in time.
type Shape = (fn(&[Vec<f64>]) -> Record, bool);

fn shapes() -> Vec<Shape> {
    fn join(parts: impl Iterator<Item = String>) -> String {
        parts.collect::<Vec<_>>().join(", ")
    }
    fn long(rows: &[Vec<f64>], rule: &str) -> Record {
        let cells = rows.iter().enumerate().flat_map(|(t, row)| {
            row.iter().enumerate().map(move |(id, x)| format!(r#"{{"t": {t}, "id": {id}, "x": {x:?}}}"#))
        });
        record(&format!(r#""rows": [{}]"#, join(cells)), &format!(r#", "patterns": [{{"match": "*", {rule}}}]"#))
    }
    vec![
        (|rows| record(&format!(r#""y": {rows:?}"#), ""), false),
        (|rows| record(&format!(r#""y": {rows:?}"#), r#", "sampled": ["y"]"#), true),
        (
            |rows| record(&join(rows.iter().flatten().enumerate().map(|(key, x)| format!(r#""k{key}": {x:?}"#))), ""),
            false,
        ),
        (
            |rows| {
                record(
                    &format!(r#""text": [{}]"#, join(rows.iter().map(|row| format!(r#""at {row:?} m""#)))),
                    r#", "metrics": {"text": {"as": "text"}}"#,
                )
            },
            false,
        ),
        (|rows| long(rows, r#""over": "t", "by": "id""#), true),
    ]
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn after_any_history_a_change_past_the_limit_in_one_value_is_drift(
        (spell, is_in_time) in select(shapes()), scales in prop::collection::vec(-6..20_i32, 1..4), rows in 2..6_usize,
        history in prop::collection::vec((0..3_u8, -15..1_i32, any::<u64>()), 1..5), row: Index, column: Index, sign in select(vec![-1.0, 1.0]),
    ) {
        let shaken = |table: &[Vec<f64>], by: f64, seed: u64| -> Vec<Vec<f64>> {
            let draw = |x: f64| xxhash_rust::xxh64::xxh64(&x.to_le_bytes(), seed) as f64 / u64::MAX as f64;
            table.iter().map(|row| row.iter().map(|&x| x * (1.0 + by * draw(x))).collect()).collect()
        };
        let mut table: Vec<Vec<f64>> = (1..=rows).map(|row| scales.iter().map(|&scale| (row as f64 + 0.5) * 10f64.powi(scale)).collect()).collect();
        let mut snapshot = spell(&table);
        for (step, noise, seed) in history {
            let others = [1, 2].map(|run| spell(&shaken(&table, 10f64.powi(noise), seed ^ run)));
            if step == 0 {
                table = shaken(&table, 0.5, seed);
                let (new, old) = (spell(&table), snapshot);
                let stored = Update::new(Some(&old), &new, &Diff::between(&old, &new)).record;
                snapshot = stored.with_calibration(old.calibration().clone());
            }
            snapshot = calibrate(&snapshot, &others[..if step == 2 { 0 } else { 2 }], &others[..if step == 2 { 2 } else { 0 }]).0;
            prop_assert!(!differs(&snapshot, &spell(&table)));
        }
        let (row, column) = (row.index(rows), column.index(scales.len()));
        let lane = || table.iter().map(|row| row[column]);
        let (low, high) = (lane().fold(f64::MAX, f64::min), lane().fold(0.0, f64::max));
        let of_peak = (1e-3 * table.iter().flatten().copied().fold(0.0, f64::max)).min(0.1 * high);
        table[row][column] += sign * 1.001 * of_peak.max(if is_in_time { 0.01 * (high - low) } else { 0.0 });
        prop_assert!(differs(&snapshot, &spell(&table)));
    }
}
