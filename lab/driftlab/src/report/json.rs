//! A diff and a run as JSON, for other programs to read. Each holds the plain facts, which `report` reads back, and
//! beside them the words that the other reports use.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::difference::{Entry, notes_of, summaries};
use super::words;
use crate::diff::{Change, Class, Coverage, Diff, Drift, Finding, Kind, Noise, Spot, What};
use crate::record::{Status, Value};
use crate::run::{ChapterRun, Run, Verdict};

/// In a diff, only this many changes of a record list their series, which take about 1 KB each.
const MOST_DETAILED: usize = 50_000;

/// Writes the diff directly to `out`, because the text can be many times as large as the files that were compared.
pub(crate) fn diff(out: &mut dyn Write, diff: &Diff, records: usize, accept: Option<&str>) -> io::Result<()> {
    #[derive(Serialize)]
    struct Document<'a> {
        different: bool,
        records: usize,
        #[serde(flatten)]
        diff: DiffKeys<'a>,
        remedy: Option<String>,
    }

    let (different, diff) = (diff.is_different(), DiffKeys::of(diff, MOST_DETAILED));
    serde_json::to_writer_pretty(&mut *out, &Document { different, records, diff, remedy: accept.map(words::advice) })?;
    out.write_all(b"\n")
}

/// Returns the text of `summary.json`.
pub(crate) fn summary(run: &Run) -> String {
    #[derive(Serialize)]
    struct Summary<'a> {
        generator: &'static str,
        status: Verdict,
        exit_code: u8,
        pass: usize,
        fail: usize,
        skip: usize,
        drift: usize,
        #[serde(flatten)]
        run: &'a Run,
        gone: DiffKeys<'a>,
        chapters: Vec<Chapter<'a>>,
    }

    #[derive(Serialize)]
    struct Chapter<'a> {
        #[serde(flatten)]
        chapter: &'a ChapterRun,
        diff: Option<DiffKeys<'a>>,
    }

    let whole = |diff| DiffKeys::of(diff, usize::MAX);
    let [pass, fail, skip, drift] =
        [Status::Pass, Status::Fail, Status::Skip, Status::Drift].map(|status| run.count(status));
    let (generator, status) = (concat!("driftlab ", env!("CARGO_PKG_VERSION")), run.verdict());
    let chapters =
        run.chapters.iter().map(|chapter| Chapter { chapter, diff: chapter.diff.as_ref().map(whole) }).collect();
    let (exit_code, gone) = (status as u8, whole(&run.gone));
    pretty(&Summary { generator, status, exit_code, pass, fail, skip, drift, run, gone, chapters })
}

pub(super) fn pretty(document: &impl Serialize) -> String {
    serde_json::to_string_pretty(document).expect("reports have only text keys") + "\n"
}

#[derive(Serialize)]
struct DiffKeys<'a> {
    changes: Changes<'a>,
    warnings: Changes<'a>,
    noise: Vec<Noise>,
    coverage: Vec<CoverageKeys<'a>>,
    notes: &'a [String],
}

/// Changes, of which so many of each record list their series. Each is put into words only as it is written.
struct Changes<'a>(&'a [Change], usize);

#[derive(Serialize)]
struct ChangeKeys<'a> {
    chapter: &'a str,
    kind: Kind,
    what: What,
    name: &'a str,
    old: Option<Value>,
    new: Option<Value>,
    change: String,
    tolerance: String,
    times_tolerance: Option<f64>,
    details: Vec<String>,
    class: Option<Class>,
    by_noise: bool,
    series: Vec<SeriesKeys<'a>>,
    reshaped: Option<String>,
    finding: &'a Finding,
}

#[derive(Serialize)]
struct SeriesKeys<'a> {
    #[serde(flatten)]
    drift: &'a Drift,
    first: Option<SpotKeys<'a>>,
    worst: Option<SpotKeys<'a>>,
    largest: Option<SpotKeys<'a>>,
    reshaped: Option<String>,
}

#[derive(Serialize)]
struct SpotKeys<'a> {
    place: String,
    #[serde(flatten)]
    spot: &'a Spot,
}

#[derive(Serialize)]
struct CoverageKeys<'a> {
    #[serde(flatten)]
    coverage: &'a Coverage,
    summary: Vec<String>,
    earliest: Option<String>,
    notes: Vec<String>,
}

impl<'a> DiffKeys<'a> {
    fn of(diff: &'a Diff, most_detailed: usize) -> Self {
        let mut summaries = summaries(diff);
        let coverage = |coverage: &'a Coverage| {
            let (summary, earliest) = summaries.swap_remove(&*coverage.chapter).unwrap_or_default();
            CoverageKeys {
                coverage,
                summary,
                earliest: earliest.map(|entry| entry.to_string()),
                notes: notes_of(coverage),
            }
        };
        let noise = |noise: &Noise| match noise.by_noise {
            true => Noise { tolerance: "the noise band".into(), ..noise.clone() },
            false => noise.clone(),
        };
        Self {
            changes: Changes(&diff.changes, most_detailed),
            warnings: Changes(&diff.warnings, most_detailed),
            noise: diff.noise.iter().map(noise).collect(),
            coverage: diff.coverage.iter().map(coverage).collect(),
            notes: &diff.notes,
        }
    }
}

impl Serialize for Changes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut counts = HashMap::new();
        serializer.collect_seq(self.0.iter().map(|change| {
            let count = counts.entry(&change.chapter).and_modify(|count| *count += 1).or_insert(1);
            ChangeKeys::of(change, if *count <= self.1 { &change.series } else { &[] })
        }))
    }
}

impl<'a> ChangeKeys<'a> {
    fn of(facts: &'a Change, series: &'a [Drift]) -> Self {
        let Entry { old, new, change, tolerance, times_tolerance, by_noise, details, .. } = Entry::of(facts);
        let series_keys = |drift: &'a Drift| {
            let spots = [drift.first(), drift.worst.as_ref(), drift.largest()];
            let [first, worst, largest] =
                spots.map(|spot| spot.map(|spot| SpotKeys { place: spot.at.to_string(), spot }));
            SeriesKeys { drift, first, worst, largest, reshaped: drift.reshape.as_ref().map(ToString::to_string) }
        };
        Self {
            chapter: &facts.chapter,
            kind: facts.kind,
            what: facts.what,
            name: &facts.name,
            old,
            new,
            change,
            tolerance,
            times_tolerance,
            details,
            class: facts.series.first().map(|drift| drift.class),
            by_noise,
            series: series.iter().map(series_keys).collect(),
            reshaped: facts.reshapes().next().map(ToString::to_string),
            finding: &facts.finding,
        }
    }
}
