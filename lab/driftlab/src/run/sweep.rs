//! Runs one chapter at every point of a grid. To save memory, most points keep little more than a row of text.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::{Detail, Grid, Job, Pool, Vary, Verdict};
use crate::chapter::{Outcome, Variant};
use crate::record::{Item, Status};

/// How many points keep their curves, to be overlaid.
const SAMPLES: usize = 6;
/// Separates a row's cells in memory.
const SEPARATOR: char = '\u{1f}';

pub(crate) struct Sweep<'a> {
    pub grid: Grid<'a>,
    /// The columns, in order of first appearance.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// A few complete outcomes, evenly spread over the grid, each with its point.
    pub samples: Vec<(usize, Outcome)>,
    /// The failed gates and the other problems, by their names in reports.
    pub failures: IndexMap<String, Failure>,
    /// Whether any point was measured. The points of a snapshot-only chapter count, although they are skipped.
    ran: bool,
}

pub(crate) struct Failure {
    /// The number of points at which it occurred.
    pub count: usize,
    /// The first of those points, and the error there. A failed gate has no error.
    pub first: usize,
    pub cause: String,
}

pub(crate) struct Column {
    pub role: Role,
    pub name: String,
    pub unit: String,
    pub is_headline: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Parameter,
    Metric,
    Gate,
    Chapter,
}

pub(crate) struct Row {
    pub status: Status,
    cells: Box<str>,
}

impl Row {
    /// Returns the cells in column order. A row has fewer cells if later points added more columns.
    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.split(SEPARATOR)
    }
}

impl<'a> Sweep<'a> {
    /// Runs the chapter at every point of `grid`, and calls `tick` once per point.
    pub(crate) fn run(grid: Grid<'a>, variant: Variant, pool: &Pool, tick: impl Fn() + Sync) -> Self {
        let count = grid.len();
        // Take the samples along the grid's diagonal, so that every parameter goes from its first value to its last.
        let sample = |sample: usize| {
            let offset = |(axis, vary): (usize, &Vary)| {
                (sample * vary.len() / SAMPLES).max(sample * (vary.len() - 1) / (SAMPLES - 1)) * grid.stride(axis)
            };
            grid.varied.iter().enumerate().map(offset).sum()
        };
        let sampled: Vec<usize> = (0..SAMPLES).map(sample).collect();
        let job = |point| {
            let detail = if sampled.contains(&point) { Detail::Full } else { Detail::Scalars };
            Job { chapter: grid.chapter, variant, params: grid.params(point), detail }
        };
        let mut table = Table::default();
        let (mut rows, mut samples, mut ran) = (Vec::with_capacity(count), Vec::new(), false);
        pool.run(
            count,
            job,
            |point, outcome, _| (point, outcome),
            |(point, outcome)| {
                ran |= outcome.skipped().is_none();
                let outcome = outcome.uncompared();
                rows.push(table.row(point, &outcome));
                samples.extend(sampled.contains(&point).then_some((point, outcome)));
                tick();
            },
        );
        Self { grid, columns: table.columns, rows, samples, failures: table.failures, ran }
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.rows.iter().filter(|row| row.status == status).count()
    }

    /// Returns the verdict. A failing point is a result of the sweep, so it does not fail the sweep.
    pub(crate) fn verdict(&self) -> Verdict {
        Verdict::of(false, self.ran, false)
    }
}

#[derive(Default)]
struct Table {
    columns: Vec<Column>,
    places: [HashMap<String, usize>; 4],
    failures: IndexMap<String, Failure>,
}

impl Table {
    fn row(&mut self, point: usize, outcome: &Outcome) -> Row {
        let Outcome { record, notes, .. } = outcome;
        let mut cells = vec![String::new(); self.columns.len()];
        let mut put = |role: Role, name: &str, cell: String| {
            let places = &mut self.places[role as usize];
            let place = places.get(name).copied().unwrap_or_else(|| {
                let is_headline = role == Role::Metric && notes.headline.iter().any(|key| key == name);
                self.columns.push(Column { role, name: name.into(), unit: record.unit(name).into(), is_headline });
                cells.push(String::new());
                places.insert(name.into(), cells.len() - 1);
                cells.len() - 1
            });
            cells[place] = if cell.contains(SEPARATOR) { cell.replace(SEPARATOR, " ") } else { cell };
        };
        record.params().for_each(|(name, value)| put(Role::Parameter, name, value.to_plain_text()));
        let scalars = record.scalars().filter(|(_, value)| *value != Item::Null);
        scalars.for_each(|(key, value)| put(Role::Metric, &key, value.to_plain_text()));
        record.gates().for_each(|(name, gate)| put(Role::Gate, name, if gate.pass { "pass" } else { "fail" }.into()));
        put(Role::Chapter, "status", record.status().word().to_lowercase());
        put(Role::Chapter, "note", notes.problems.first().or(notes.skipped.as_ref()).cloned().unwrap_or_default());

        let failed =
            record.gates().filter(|(_, gate)| !gate.pass && !gate.known).map(|(name, _)| (format!("gate {name}"), ""));
        let problem = notes.problems.first().map(|cause| ("a crash or an error".to_owned(), cause.as_str()));
        for (name, cause) in failed.chain(problem) {
            self.failures
                .entry(name)
                .or_insert_with(|| Failure { count: 0, first: point, cause: cause.into() })
                .count += 1;
        }
        Row { status: record.status(), cells: cells.join(SEPARATOR.encode_utf8(&mut [0; 4])).into() }
    }
}
