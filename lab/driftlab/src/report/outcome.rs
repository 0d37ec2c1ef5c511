//! An [`Outcome`] as lines of text, for a terminal and for a failed assertion.

use std::fmt;

use super::gates::failing_gates;
use super::{Paint, counted, printable, without_ci_commands};
use crate::chapter::{Notes, Outcome};
use crate::record::{Record, Status};

const MOST_OUTPUT_LINES: usize = 20;

/// Shows the verdict, followed by each problem and each failed gate with its value, its bound and its witness.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { record, notes, .. } = self;
        let summary = match self.skipped() {
            Some(reason) => printable(reason).into_owned(),
            None => {
                let holding = record.gates().filter(|(_, gate)| gate.pass).count();
                format!("{holding} of {} passed", counted(record.gates().count(), "gate"))
            }
        };
        let text = format!("{} {summary}\n{}", record.status().word(), failures(record, notes, str::to_owned, true));
        f.write_str(without_ci_commands(&text).trim_end())
    }
}

/// Shows the same as `Display`, followed by each metric.
impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        for (key, value) in &self.record.metrics {
            write!(f, "\n  {}", without_ci_commands(&printable(&format!("{key} = {value}"))))?;
        }
        Ok(())
    }
}

/// Formats the problems, the failed gates, and the last part of the chapter's output.
pub(super) fn failures(record: &Record, notes: &Notes, paint: Paint, lists_known: bool) -> String {
    let mut text = String::new();
    for problem in &notes.problems {
        let lines: Vec<_> = problem.lines().take(MOST_OUTPUT_LINES).map(printable).collect();
        text += &format!("  {} {}\n", paint("FAIL"), lines.join("\n    | "));
    }
    let mut known: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut heading = None;
    for gate in failing_gates(record, notes) {
        if gate.failed() {
            if let Some((operation, flaw)) = gate.fails_as.filter(|_| gate.fails_as != heading) {
                text += &format!("  {}: {}\n", printable(operation), flaw.words());
            }
            heading = gate.fails_as;
            let indent = if heading.is_some() { "    " } else { "  " };
            text += &format!("{indent}{} {}: {}\n", paint("FAIL"), printable(gate.name), printable(&gate.finding()));
            text.extend(gate.remarks().map(|remark| format!("{indent}  {}\n", printable(&remark))));
        } else if let Some((_, gates)) = known.iter_mut().find(|(reason, _)| *reason == gate.known) {
            gates.push(gate.name);
        } else {
            known.push((gate.known, vec![gate.name]));
        }
    }
    for (reason, gates) in known.into_iter().filter(|_| lists_known) {
        text += &format!("  {} {}: {}\n", paint("KNOWN"), printable(&gates.join(", ")), printable(reason));
    }
    if record.status() == Status::Fail {
        let lines: Vec<_> = notes.output.lines().collect();
        // Keep both ends: a panic gives its location at the start, and a traceback gives it at the end.
        let half = MOST_OUTPUT_LINES / 2;
        let lines = match lines.len() {
            count if count > MOST_OUTPUT_LINES => [&lines[..half], &["..."], &lines[count - half..]].concat(),
            _ => lines,
        };
        for line in lines {
            text += format!("    | {}", super::shortened(&printable(line), 300)).trim_end();
            text.push('\n');
        }
    }
    text
}
