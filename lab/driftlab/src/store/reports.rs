//! Distinguishes our reports and plots from other tools' files that have the same names.

use serde::Deserialize;
use serde::de::IgnoredAny;

pub(crate) const SUMMARY_FILE: &str = "summary.json";
pub(crate) const SCORECARD_FILE: &str = "scorecard.json";

#[derive(Deserialize)]
#[expect(dead_code, reason = "the keys only have to be there")]
struct Summary {
    generator: String,
    exit_code: u8,
    finished_unix_s: u64,
    selected: Vec<String>,
    comparison: IgnoredAny,
    chapters: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "the keys only have to be there")]
struct Score {
    subject: String,
    chapter: String,
    gate: String,
    result: String,
}

pub(super) fn has_report_name(name: &str) -> bool {
    [SUMMARY_FILE, SCORECARD_FILE].contains(&name) || mark(name).is_some()
}

/// Returns whether the file called `name` is one of our reports.
pub(super) fn is_report(name: &str, bytes: &[u8]) -> bool {
    match name {
        SUMMARY_FILE => {
            serde_json::from_slice(bytes).is_ok_and(|summary: Summary| summary.generator.starts_with("driftlab "))
        }
        SCORECARD_FILE => serde_json::from_slice::<Vec<Score>>(bytes).is_ok(),
        _ => mark(name).is_some_and(|mark| String::from_utf8_lossy(&bytes[..bytes.len().min(300)]).contains(mark)),
    }
}

/// Returns the text that our reports with this file extension have near their start.
fn mark(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("name=\"generator\" content=\"driftlab\""),
        "md" | "svg" => Some("<!-- driftlab -->"),
        "xml" => Some("<testsuites name=\"driftlab\""),
        _ => None,
    }
}
