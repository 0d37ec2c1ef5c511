//! What is said of noise bands, cut bands and anchors.

use crate::diff::Diff;
use crate::record::{Anchors, Band, Calibration, Meta, Record, Value, Width};

/// A hundred samples of `x` and `y`, a tenth of a second apart, each moved by `moved` of its name and its index.
fn run(moved: impl Fn(&str, usize) -> f64) -> Record {
    let json = r#"{"_lab": {"format": 3, "status": "pass", "patterns": [{"match": "*", "over": "t"}]}}"#;
    let mut record = Record::from_json(json.as_bytes()).unwrap();
    record.metrics.insert("t".into(), Value::from_numbers((0..100).map(|index| f64::from(index) / 10.0)));
    for name in ["x", "y"] {
        let values = (0..100).map(|index| 1.0 + index as f64 / 100.0 + moved(name, index));
        record.metrics.insert(name.into(), Value::from_numbers(values));
    }
    record
}

fn with_band(width: f64, calibration: Calibration) -> Record {
    let band = Band { jitter: vec![Width::at_least(width, false); 100], builds: Vec::new() };
    let bands = ["x[]", "y[]"].map(|id| (id.to_owned(), band.clone())).into();
    run(|_, _| 0.0).with_calibration(Calibration { bands, ..calibration })
}

fn anchored(mut record: Record, to: Option<String>) -> Record {
    let meta = record.meta.take().unwrap();
    Record { meta: Some(Meta { anchored: ["x".into(), "y".into()].into(), anchored_to: to, ..meta }), ..record }
}

#[test]
fn only_a_tiny_and_early_first_movement_may_be_harmless() {
    let snapshot = with_band(1e-6, Calibration { is_cut: true, ..Calibration::default() });
    let said = |from: usize, size: f64| {
        let grown = |index: usize| (size * 4f64.powi((index - from) as i32)).min(0.5);
        Diff::between(&snapshot, &run(|name, index| if name == "y" && index >= from { grown(index) } else { 0.0 }))
            .to_string()
    };
    assert!(said(1, 1e-15).contains("noise from the start, which may be harmless: at t = 0.1, y moved"));
    assert!(said(3, 1e-7).contains("may be harmless"));
    let causes = [
        (said(60, 0.25), "identical until t = 6, then it jumped: y moved +0.25"),
        (said(60, 1e-15), "identical until t = 6, then it began to part"),
        (said(2, 5e-6), "identical until t = 0.2, then it jumped"),
        (said(0, 0.25), "it differs from the start, at t = 0, and noise does not explain that"),
    ];
    for (said, expected) in causes {
        assert!(said.contains(expected) && !said.contains("harmless"), "{said}");
    }
    let uncut = with_band(1e-6, Calibration::default());
    assert!(!Diff::between(&uncut, &run(|_, index| index as f64)).to_string().contains("note"));
}

#[test]
fn an_anchored_run_says_which_stretches_differ_and_in_which_series_first() {
    let snapshot = anchored(run(|_, _| 0.0), None);
    let hash = Anchors::of(&snapshot).map(|anchors| anchors.hash);
    let new = run(|name, index| match (name, index) {
        ("y", 20..=24) | ("x", 22..=30 | 70) => 0.5,
        _ => 0.0,
    });
    let said = |to| Diff::between(&snapshot, &anchored(new.clone(), to)).to_string();
    let own = said(hash);
    assert!(own.contains("differs in 12 of 100 stretches, which end at t = 2 to 3, 7; first in y\n"), "{own}");
    assert!(!own.contains("another snapshot") && !own.contains("free run"));
    assert!(said(Some("other".into())).contains("anchored to another snapshot"));
    assert!(said(None).contains("is a free run") && !said(None).contains("stretches"));
}

#[test]
fn a_changed_band_says_how_much_it_grew_or_shrank() {
    let of = |exponent| with_band(2f64.powi(exponent), Calibration::default());
    assert!(
        Diff::between(&of(-20), &of(-17)).to_string().contains("noise band of 2 metrics (x, y): grew by up to 8x\n")
    );
    assert!(Diff::between(&of(-20), &of(-22)).to_string().contains(": shrank by up to 4x\n"));
}

#[test]
#[cfg(feature = "cli")]
fn every_report_of_a_pass_gives_the_share_of_wide_anchored_values() {
    use crate::report::{html, json, junit, markdown, terminal};
    use crate::run::{ChapterRun, Comparison, Run, Verdict};

    let snapshot = anchored(with_band(1e-6, Calibration { wide_share: 0.15, ..Calibration::default() }), None);
    let hash = Anchors::of(&snapshot).map(|anchors| anchors.hash);
    let mut chapter = ChapterRun::of_record("pile", anchored(run(|_, _| 0.0), hash));
    chapter.compare(Some(&snapshot));
    let run = Run::new(vec![chapter], Comparison::With("snapshots".into()), std::time::Duration::ZERO);
    assert_eq!(run.verdict(), Verdict::Pass);
    let reports = [
        terminal::run(&run, None, ""),
        junit::run(&run),
        markdown::run(&run, ""),
        html::run(&run, ""),
        json::summary(&run),
    ];
    for report in reports {
        assert!(report.contains("15% of the anchored values have a noise band past the limit"), "{report}");
    }
}
