//! Sentences on how a record was compared.

use std::fmt;

use super::places::{positions, time};
use super::series::{moved, sides};
use crate::diff::{Coverage, Diff, IdleRule, Note, Onset, Span, Stretches};
use crate::error::listed;
use crate::record::{NOTES_KEY, brief};

/// Returns every note, with the chapter that it is about. That is empty for a note about the whole comparison.
pub(crate) fn all_notes(diff: &Diff) -> Vec<(&str, String)> {
    let of_records =
        diff.coverage.iter().flat_map(|about| notes_of(about).into_iter().map(|note| (&*about.chapter, note)));
    diff.notes.iter().map(|note| ("", note.clone())).chain(of_records).collect()
}

pub(in crate::report) fn notes_of(coverage: &Coverage) -> Vec<String> {
    let sentence = |note: &Note| match note {
        Note::OtherTimes { axis, spans, shared, .. } if coverage.exact => {
            let [old, new] =
                spans.map(|Span { count, first, last, .. }| format!("{count} from {} to {}", time(first), time(last)));
            format!(
                "the sides cover different values of {axis} ({old}, and {new}), so only the {shared} that both have were compared"
            )
        }
        note => note.to_string(),
    };
    let mut notes: Vec<_> = coverage.findings.iter().map(sentence).collect();
    if !coverage.ignored.is_empty() {
        notes.push(format!("{} ignored: {}", coverage.ignored.len(), listed(coverage.ignored.iter().cloned())));
    }
    if coverage.wide_share > 0.0 {
        let percent = brief(100.0 * coverage.wide_share, 2);
        notes.push(format!("{percent}% of the anchored values have a noise band past the limit"));
    }
    notes
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const RECALIBRATE: &str = "if the drift is noise, run `calibrate`";
        match self {
            Self::OtherTimes { axis, spans: [old, new], along_curves, .. } => {
                write!(f, "the grids of {} differ ({} and {} samples), so ", axis.name, old.rows, new.rows)?;
                f.write_str(if *along_curves {
                    "each side was compared with the other's curve"
                } else {
                    "only the times that both have were compared; to allow other time steps, give the rule \
                     `resample = true` or --resample"
                })
            }
            Self::OldBands { unusable: true } => {
                write!(f, "some of this snapshot's noise bands cannot be applied; {RECALIBRATE}")
            }
            Self::OldBands { unusable: false } => {
                write!(f, "this snapshot's noise bands are of an older kind; {RECALIBRATE}")
            }
            Self::Idle(IdleRule::MissingLabel { key, name }) => write!(
                f,
                "`{key} = {name:?}` names no column of the same length, or one that is ignored, so rows are compared in \
                 their order"
            ),
            Self::Idle(IdleRule::NoVectors) => f.write_str(
                "the rule `as` finds no point or rotation, so each number is compared alone; write a vector as a list, \
                 such as [0, 0.6, 0, 0.8]",
            ),
            Self::Idle(IdleRule::NoAxisToResample) => {
                f.write_str("the rules `resample` and `shift` have no effect without an axis; name one with `over`")
            }
            Self::ComparedAsBytes { metric } => {
                write!(f, "{metric} is a text in another encoding, so it is compared as bytes; save it as UTF-8")
            }
            Self::OnlyAroundTable { metric } => write!(
                f,
                "the table is the same, and only the lines around it differ; leave out what may vary with --mask or the \
                 key `mask`, or else all of them with --ignore '{}' or the rule `ignore`",
                if metric == NOTES_KEY { NOTES_KEY } else { "*[notes]" }
            ),
            Self::OnlyHashes => f.write_str("only hashes or texts differ; every number is within its noise"),
            Self::FreeRun => f.write_str(
                "the new side is a free run, not an anchored one, so any noise has grown along it; a run against the \
                 snapshot compares each stretch afresh",
            ),
            Self::AnchoredElsewhere => f.write_str(
                "the new side was anchored to another snapshot, so its stretches did not start from the old side's \
                 values; run it again against this snapshot",
            ),
            Self::Stretches(stretches) => stretches.fmt(f),
            Self::Onset(onset) => onset.fmt(f),
        }
    }
}

impl fmt::Display for Stretches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { axis, all, differing, runs, first_in } = self;
        if runs.is_empty() {
            return f.write_str("the run was anchored, and no anchored value differs");
        }
        let run = |&[first, last]: &[f64; 2]| {
            if first == last { time(first) } else { format!("{} to {}", time(first), time(last)) }
        };
        let (ends, series) =
            (positions(axis.as_ref(), &listed(runs.iter().map(run))), listed(first_in.iter().cloned()));
        write!(
            f,
            "the run was anchored, and differs in {differing} of {all} stretches, which end at {ends}; first in {series}"
        )
    }
}

impl fmt::Display for Onset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, series, unit, spot, .. } = self;
        let step = match moved(spot, unit) {
            step if step.is_empty() => format!("{series}: {}", sides(spot, unit)),
            step => format!("{series} moved {step}"),
        };
        match (self.is_like_noise, self.is_early) {
            (true, true) => write!(
                f,
                "noise from the start, which may be harmless: at {at}, {step}. It then grew past a band that was cut to \
                 its limit, and could hide a real change; anchor the state to check the whole run"
            ),
            (true, false) => write!(
                f,
                "identical until {at}, then it began to part: {step}. That is as small as noise, but so late a start \
                 points to a change in what happens then"
            ),
            (false, _) if self.is_at_start => {
                write!(f, "it differs from the start, at {at}, and noise does not explain that: {step}")
            }
            (false, _) => write!(f, "identical until {at}, then it jumped: {step}"),
        }
    }
}
