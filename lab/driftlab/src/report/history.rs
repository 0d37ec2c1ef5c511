//! A metric's history as a table and a sparkline.

use super::difference::movement;
use super::{columns, printable, shortened};
use crate::chapter::stats;
use crate::record::{Value, brief};
use crate::store::{History, Step};

pub(crate) fn text(history: &History, metric: &str) -> String {
    let mut rows = vec![["commit", "date", "subject", metric, "change"].map(String::from).to_vec()];
    for commit in &history.commits {
        let change = match &commit.step {
            Step::Unknown => String::new(),
            Step::Same => "same".into(),
            Step::Moved(change) => movement(change),
        };
        let value = commit.value.as_ref().map_or_else(|why| format!("({why})"), Value::to_string);
        rows.push(vec![commit.id.clone(), commit.date.clone(), shortened(&commit.subject, 72).into(), value, change]);
    }
    let numbers: Vec<_> =
        history.commits.iter().map(|commit| commit.value.as_ref().ok()?.as_f64().filter(|x| x.is_finite())).collect();
    let notes: String = history.notes.iter().map(|note| format!("note: {}\n", printable(note))).collect();
    columns(&rows, "") + &sparkline(&numbers) + &notes
}

/// Draws the numbers as bars, oldest first. A dot marks a missing number.
fn sparkline(numbers: &[Option<f64>]) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let (low, high) = (stats::min(numbers.iter().flatten().copied()), stats::max(numbers.iter().flatten().copied()));
    if low.is_nan() {
        return String::new();
    }
    let level = |x: f64| {
        if high > low { ((x / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) * 7.0).round() as usize } else { 3 }
    };
    let bars: String = numbers.iter().map(|x| x.map_or('·', |x| BARS[level(x).min(7)])).collect();
    format!("{bars}  {} to {}\n", brief(low, 6), brief(high, 6))
}

#[cfg(test)]
mod tests {
    use super::sparkline;

    #[test]
    fn a_sparkline_spans_its_range_and_shows_gaps() {
        assert_eq!(sparkline(&[Some(0.0), None, Some(7.0), Some(2.0)]), "▁·█▃  0 to 7\n");
        assert_eq!(sparkline(&[Some(1.0), Some(1.0)]), "▄▄  1 to 1\n");
        assert_eq!(sparkline(&[None]), "");
    }
}
