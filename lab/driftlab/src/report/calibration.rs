//! What `calibrate` prints for a chapter.

use super::difference::multiple;
use super::terminal::{self, paint};
use super::words::with_unit;
use super::{counted, printable};
use crate::calibrate::{Findings, SeriesNoise};
use crate::chapter::{MOST_ULPS, Rounding};
use crate::error::listed;
use crate::record::{Status, brief};
use crate::run::{BrokenRun, Calibrated, LeftOut, NoiseReport, Remeasured, Rounded, Sight, Stopped, Verdict};

const BUILDS_ARE_KEPT: &str = "the part of the band from other builds is kept; `calibrate --from` measures it again";

/// How the last line counts a chapter.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tally {
    Calibrated,
    TooNoisy,
    NoBand,
    Refused,
    Skipped,
}

impl Tally {
    pub(crate) fn of(calibrated: &Calibrated) -> Self {
        match calibrated {
            Calibrated::Measured(report) if !report.findings.too_noisy.is_empty() => Self::TooNoisy,
            Calibrated::Measured(report) if report.snapshot.is_calibrated() => Self::Calibrated,
            Calibrated::Measured(_) | Calibrated::Stopped(Stopped::NothingMoves(..)) => Self::NoBand,
            Calibrated::Refused(run) if run.status == Status::Skip => Self::Skipped,
            _ => Self::Refused,
        }
    }
}

/// Describes the calibration of one chapter. `accept` is the command that accepts this chapter.
pub(crate) fn chapter(id: &str, calibrated: &Calibrated, accept: &str) -> String {
    let title = id.to_uppercase();
    let (word, lines) = match calibrated {
        Calibrated::Refused(run) => {
            let why = match run.status {
                Status::Skip => return terminal::chapter(run),
                Status::Fail => "it fails; fix that first".into(),
                _ => format!("it does not match a snapshot; if the change is intended, run `{accept}` first"),
            };
            return format!("{}  not calibrated: {why}\n", terminal::chapter(run));
        }
        Calibrated::Stopped(Stopped::Broke(run)) => {
            let failures = terminal::failures(&run.outcome.record, &run.outcome.notes);
            return format!("{title} {} {}; its snapshot is unchanged\n{failures}", paint("FAIL"), printable(&broken(run)));
        }
        Calibrated::Stopped(why @ Stopped::NothingMoves(_, rounded)) => {
            ("SKIP", [format!("not calibrated: {}", stopped(why))].into_iter().chain(left_out(rounded)).collect())
        }
        Calibrated::Stopped(why) => ("DRIFT", vec![format!("not calibrated: {}", stopped(why))]),
        Calibrated::Outside(diff) => ("DRIFT", vec![
            format!("not calibrated: only the earlier band lets this build pass ({})", diff.changes[0]),
            "calibrate on the build that made the snapshot, or delete the snapshot and accept again".into(),
        ]),
        Calibrated::Unrepeatable(names, diff) => ("DRIFT", vec![
            format!(
                "not calibrated: two runs with the same inputs differ in {}, and the snapshot is outside the band that \
                 they may have ({})",
                listed(names.iter().cloned()),
                diff.changes[0]
            ),
            "seed its random numbers, anchor its state, or give what cannot repeat a tolerance or `ignore`; then accept again".into(),
        ]),
        Calibrated::Measured(report) => (if report.findings.too_noisy.is_empty() { "PASS" } else { "DRIFT" }, measured(report)),
    };
    format!("{title} {} {}\n", paint(word), lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n  "))
}

fn stopped(why: &Stopped) -> String {
    match why {
        Stopped::Broke(run) => broken(run),
        Stopped::ProgramChanged(names) => format!(
            "the last plain run differs from the first ones in {}, so the program changed meanwhile; calibrate again, \
             and do not edit or build it until that has ended",
            listed(names.iter().cloned())
        ),
        Stopped::NothingMoves(moved, rounded) if moved.is_none() && (rounded.used > 0 || !rounded.left_out.is_empty()) => {
            "nothing moves, as there is no input to move and other rounding gave no noise to use; pass the inputs through \
             `jitter` or the state through `anchor`"
                .into()
        }
        Stopped::NothingMoves(moved, _) if moved.is_none() => "nothing moves, as there is no input to move; in code, pass the \
            inputs through `jitter` or the state through `anchor`, and in lab.toml declare float parameters or anchors, or \
            read LAB_JITTER_SEED"
            .into(),
        Stopped::NothingMoves(moved, _) => format!(
            "nothing moves, although three runs moved {}; write the results with all their digits, and for a program \
             that computes in f32, set `precision = \"f32\"`",
            counted(moved.inputs, "input")
        ),
    }
}

/// Returns a note for each run under another rounding mode that was not used.
fn left_out(rounded: &Rounded) -> impl Iterator<Item = String> {
    rounded.left_out.iter().map(|(mode, why)| {
        let mode = match mode {
            Rounding::Up => "up",
            Rounding::Down => "down",
            Rounding::TowardsZero => "towards zero",
        };
        let why = match why {
            LeftOut::Broke(problem) => format!("it failed: {problem}"),
            LeftOut::Reshaped(names) => format!("it changes the shape of {}", listed(names.iter().cloned())),
            LeftOut::TooNoisy(names) => format!("it moves {} past the limit of a band", listed(names.iter().cloned())),
        };
        format!("note: the run that rounds {mode} is left out, as {why}")
    })
}

/// Describes which run broke, and how.
fn broken(run: &BrokenRun) -> String {
    let how = run.outcome.notes.skipped.as_ref().map_or("stopped early".into(), |reason| format!("skipped ({reason})"));
    match run.jitter_seed {
        0 => format!("a second run with the same inputs {how}"),
        seed => format!("run {seed} with moved inputs {how}"),
    }
}

/// Returns the last lines of the output.
pub(crate) fn total(chapters: impl Iterator<Item = Tally> + Clone, verdict: Verdict) -> String {
    let [calibrated, no_band, refused, skip, too_noisy] =
        [Tally::Calibrated, Tally::NoBand, Tally::Refused, Tally::Skipped, Tally::TooNoisy]
            .map(|wanted| chapters.clone().filter(|tally| *tally == wanted).count());
    let too_noisy = if too_noisy > 0 { format!(" too_noisy={too_noisy}") } else { String::new() };
    let counts = format!("calibrated={calibrated} no_band={no_band} refused={refused} skip={skip}{too_noisy}");
    format!("TOTAL {counts}\n{}", terminal::exit_line(verdict))
}

fn measured(report: &NoiseReport) -> Vec<String> {
    let series = &report.findings.series;
    let mut lines = vec![what_was_run(report)];
    match (report.had_builds, report.builds) {
        (false, _) => {}
        (true, 0) => lines.push(BUILDS_ARE_KEPT.into()),
        (true, _) => {
            lines.push("the earlier band from other builds is replaced, so give --from all of your builds".into())
        }
    }
    lines.extend(noise(series));
    let tight = series.iter().filter_map(|series| Some(format!("{} ({})", series.name, series.too_tight?)));
    lines.extend(labelled("tolerances tighter than the noise, so the band decides", tight));
    let loose = series.iter().filter_map(|series| {
        series.too_loose.map(|(tolerance, times)| format!("{} ({tolerance}, {})", series.name, multiple(times)))
    });
    lines.extend(labelled("tolerances over 100 times the noise, which could be tighter", loose));
    lines.extend(labelled(
        "noise changes these hashes, texts, NaNs or exact values, which are still compared exactly",
        report.unmeasured.iter().map(|(name, _)| name).chain(&report.findings.exact).cloned(),
    ));
    let sight = report.sight.iter().map(|(name, sight)| match sight {
        Sight::Sees(edit) if *edit >= 1e-4 => format!("{name} {}%", brief(edit * 100.0, 1)),
        Sight::Sees(edit) => format!("{name} {edit:e}"),
        Sight::Blind => format!("{name} none up to 10%"),
        Sight::CannotEdit => format!("{name} not tried (it is zero, or has no room in its range)"),
    });
    if !report.sight.is_empty() {
        lines.push(format!("smallest edit that the snapshot can still see: {}", sight.collect::<Vec<_>>().join(", ")));
    }
    lines.extend(warnings(report));
    lines
}

/// Returns the findings that need action. `accept` prints them too, when it measures a band again.
fn warnings(report: &NoiseReport) -> Vec<String> {
    let with_count = |(name, count): &(String, usize)| format!("{name} ({})", counted(*count, "run"));
    let mut lines =
        Vec::from_iter(labelled("warning: gates that flip under noise", report.flips.iter().map(with_count)));
    lines.extend(labelled(
        "warning: noise changes the length or layout of these, and that is still reported as drift",
        report.reshaped.iter().map(with_count),
    ));
    lines
        .extend(labelled("warning: these do not repeat even with no input moved", report.unrepeatable.iter().cloned()));
    if report.ignores_anchors {
        lines.push(
            "warning: moving the anchors changed nothing, so this counts as a free run; after writing each row, set the \
             state to that row of LAB_ANCHORS"
                .into(),
        );
    }
    lines.extend(left_out(&report.rounded));
    let Findings { too_noisy, wide_share, .. } = &report.findings;
    if *wide_share > 0.0 {
        let fate = if report.snapshot.calibration().wide_share > 0.0 { "up to 20% may" } else { "they are cut to it" };
        lines.push(format!(
            "{}% of the anchored values have a band past the limit; {fate}",
            brief(100.0 * wide_share, 2)
        ));
    }
    let from =
        |(name, place): &(String, String)| if place.is_empty() { name.clone() } else { format!("{name} from {place}") };
    if let Some(line) = labelled("too noisy for a band, which is cut to its limit", too_noisy.iter().map(from)) {
        let anchor = match report.snapshot.anchored().next() {
            Some(_) => "anchor more of the state or more often",
            None => "anchor the state",
        };
        lines.push(line);
        lines.push(format!(
            "the same bits still pass, but noise will be called drift; {anchor}, declare a tolerance, or raise `noise_limit`"
        ));
        if !report.sight.is_empty() && too_noisy.iter().any(|(_, place)| place.is_empty()) {
            lines
                .push("if a parameter decides a count, as `dt` does in `int(1 / dt)`, give it `jitter = false`".into());
        }
    }
    lines
}

/// Says what became of the bands when `accept` changed a snapshot.
pub(crate) fn measured_again(noise: &Remeasured) -> Vec<String> {
    let mut lines = match &noise.result {
        Ok(report) => {
            let runs = counted(report.runs + report.rounded.used, "run");
            let first = format!("the noise band was measured again, in {runs}");
            let kept = report.snapshot.calibration().has_builds().then(|| BUILDS_ARE_KEPT.into());
            [first]
                .into_iter()
                .chain(self::noise(&report.findings.series))
                .chain(warnings(report))
                .chain(kept)
                .collect()
        }
        Err(why) => {
            vec![format!("warning: the band from moved inputs is dropped until you run `calibrate`: {}", stopped(why))]
        }
    };
    if let Err(Stopped::Broke(run)) = &noise.result {
        lines.extend(
            run.outcome.problems().iter().chain([&run.outcome.notes.output]).filter(|text| !text.is_empty()).cloned(),
        );
    }
    lines.extend(labelled(
        "warning: these are gone or have another unit, so their band from other builds is dropped until you run \
         `calibrate --from`",
        noise.lost_builds.iter().cloned(),
    ));
    lines
}

fn what_was_run(report: &NoiseReport) -> String {
    let builds = match report.builds {
        0 => String::new(),
        count => format!("; {} of other builds", counted(count, "run")),
    };
    let (runs, moved) = (counted(report.runs, "run"), report.moved);
    let rounded = format!("{} with other rounding", counted(report.rounded.used, "run"));
    let with_moves = if moved.is_none() {
        format!("{runs} in which the program moved by itself")
    } else {
        let float = if moved.has_f32 { "f32" } else { "f64" };
        format!("{runs} with {} moved by up to {MOST_ULPS} {float} ULPs", counted(moved.inputs, "input"))
    };
    match (report.runs, report.rounded.used) {
        (0, 0) => format!("nothing moves in this build{builds}"),
        (0, _) => format!("{rounded}{builds}"),
        (_, 0) => format!("{with_moves}{builds}"),
        _ => format!("{with_moves}; {rounded}{builds}"),
    }
}

/// Lists the noisiest series, ranked by noise relative to their peak.
fn noise(series: &[SeriesNoise]) -> Option<String> {
    let share = |series: &SeriesNoise| series.noise / series.peak.max(series.noise);
    let mut noisy: Vec<_> = series.iter().filter(|series| series.noise > 0.0).collect();
    noisy.sort_by(|a, b| share(b).total_cmp(&share(a)));
    let size = |series: &&SeriesNoise| format!("{} {}", series.name, with_unit(brief(series.noise, 2), &series.unit));
    match (series.len(), noisy.len()) {
        (0, _) => None,
        (all, 0) => Some(format!("noise: none was seen, so the {all} series with a band get the narrowest one")),
        (all, count) => Some(format!("noise in {count} of {all} series, up to: {}", listed(noisy.iter().map(size)))),
    }
}

fn labelled(label: &str, names: impl Iterator<Item = String>) -> Option<String> {
    Some(listed(names)).filter(|names| !names.is_empty()).map(|names| format!("{label}: {names}"))
}
