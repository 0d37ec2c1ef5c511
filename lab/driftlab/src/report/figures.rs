//! Chooses what to draw for a chapter, a drift and a sweep.

use super::{plot, words};
use crate::chapter::{Plot, Style};
use crate::diff::Kind;
use crate::record::{Record, Tolerance};
use crate::run::{ChapterRun, Figure, Role, Sweep};

/// Of series, drifted or not, a chapter shows this many.
const MOST_SERIES: usize = 4;
/// A sweep shows this many values of its second parameter.
const MOST_CURVES: usize = 6;

/// A chapter's own plots, or else its series.
pub(crate) fn of_chapter(id: &str, record: &Record, plots: Vec<Plot>) -> Vec<Figure> {
    or_series(record, plots).iter().map(|plot| draw(&format!("{id}.{}", plot.name), plot)).collect()
}

fn or_series(record: &Record, plots: Vec<Plot>) -> Vec<Plot> {
    if !plots.is_empty() {
        return plots;
    }
    let series = record.metrics.iter().filter_map(|(key, value)| Some((key, value.as_series()?)));
    let plot = |(index, (key, series)): (usize, (&String, Vec<f64>))| {
        series_plot(format!("series-{}", index + 1), key, key, record).line(key, indexed(series))
    };
    series.take(MOST_SERIES).enumerate().map(plot).collect()
}

/// Each series that drifted over its baseline, and the difference between them, which shows what is too fine to see there.
pub(crate) fn of_drift(stem: &str, chapter: &ChapterRun, old: &Record, default: Tolerance) -> Vec<Figure> {
    let new = &chapter.record;
    let drifted =
        chapter.diff.iter().flat_map(|diff| &diff.changes).filter(|change| change.kind == Kind::Drift).filter_map(
            |change| {
                let [was, now] = [old, new].map(|record| record.metrics.get(&change.name)?.as_series());
                Some((&change.name, was?, now?))
            },
        );
    let mut figures = Vec::new();
    for (number, (key, was, now)) in (1..).zip(drifted.take(MOST_SERIES)) {
        let tolerance = old.tolerance(key).unwrap_or(default);
        let first = was
            .iter()
            .zip(&now)
            .position(|(&was, &now)| !tolerance.agrees(was, now))
            .unwrap_or(was.len().min(now.len()));
        let mark = format!("first divergence [{first}]");
        let band = |centre: f64| {
            let edge =
                |side: f64| indexed(was.iter().map(move |&y| centre * y + side * tolerance.allowance(y)).collect());
            edge(1.0).chain(edge(-1.0).rev())
        };
        let at_first = [now.get(first), was.get(first)].into_iter().flatten().copied().find(|y| y.is_finite());
        let overlay = series_plot(String::new(), &format!("{key} over its baseline"), key, old)
            .curve("tolerance".into(), Style::Band, band(1.0))
            .line("new", indexed(now.clone()))
            .dashed("baseline", indexed(was.clone()))
            .markers(&mark, at_first.map(|y| (first as f64, y)));
        let gaps: Vec<_> = was.iter().zip(&now).map(|(was, now)| now - was).collect();
        let difference = series_plot(String::new(), &format!("{key}: new minus baseline"), key, old)
            .curve("tolerance".into(), Style::Band, band(0.0))
            .line("difference", indexed(gaps.clone()))
            .markers(&mark, [(first as f64, gaps.get(first).copied().filter(|gap| gap.is_finite()).unwrap_or(0.0))]);
        figures.push(draw(&format!("{stem}.drift.{number}"), &overlay));
        figures.push(draw(&format!("{stem}.difference.{number}"), &difference));
    }
    figures
}

/// The first curve of each plot at a few points, then each headline metric against the first parameter.
pub(crate) fn of_sweep(sweep: &Sweep) -> Vec<Figure> {
    let stem = format!("{}.sweep", sweep.grid.chapter.id());
    let mut overlays: Vec<Plot> = Vec::new();
    for (point, outcome) in &sweep.samples {
        for mut plot in
            or_series(&outcome.record, outcome.plots.clone()).into_iter().filter(|plot| !plot.curves.is_empty())
        {
            plot.curves.truncate(1);
            let label = std::mem::replace(&mut plot.curves[0].label, sweep.grid.label(*point));
            match overlays.iter_mut().find(|overlay| overlay.name == plot.name) {
                Some(overlay) => overlay.curves.append(&mut plot.curves),
                None => {
                    overlays.push(Plot { title: format!("{label}: {} against {}", plot.y.label, plot.x.label), ..plot })
                }
            }
        }
    }
    // A side experiment that fixes its own parameters gives the same curve at every point.
    overlays.retain(|plot| {
        plot.curves.len() == 1
            || plot.curves.windows(2).any(|pair| format!("{:?}", pair[0].points) != format!("{:?}", pair[1].points))
    });
    let headlines = (0..sweep.columns.len())
        .filter(|&place| sweep.columns[place].role == Role::Metric && sweep.columns[place].is_headline);
    let trends = (1..).zip(headlines).map(|(number, place)| trend(sweep, place, format!("metric-{number}")));
    let trends = trends.filter(|plot| plot.curves.iter().flat_map(|curve| &curve.points).any(|(_, y)| y.is_finite()));
    overlays.into_iter().chain(trends).map(|plot| draw(&format!("{stem}.{}", plot.name), &plot)).collect()
}

fn trend(sweep: &Sweep, place: usize, name: String) -> Plot {
    let (grid, column) = (&sweep.grid, &sweep.columns[place]);
    let across = &grid.varied[0];
    let unit = grid.chapter.params.iter().find(|param| param.name == across.name).map_or("", |param| &param.unit);
    let numbers: Option<Vec<f64>> = (0..across.len()).map(|index| across.value(index).parse().ok()).collect();
    let label = if numbers.is_some() { across.name.clone() } else { format!("{}, by place in the list", across.name) };
    let xs = numbers.unwrap_or_else(|| (1..=across.len()).map(|place| place as f64).collect());
    let metric = words::name_of(&column.name, &column.unit);
    let mut plot = Plot::new(name, format!("{metric} against {}", across.name)).x(label, unit).y(metric, &column.unit);
    plot.x.log = is_geometric(&xs);
    let stride = grid.stride(0);
    let shown = stride.min(MOST_CURVES);
    for offset in (0..shown).map(|curve| curve * (stride - 1) / (shown - 1).max(1)) {
        let y =
            |index: usize| sweep.rows[index * stride + offset].cells().nth(place).and_then(|cell| cell.parse().ok());
        let mut points: Vec<_> = xs.iter().enumerate().map(|(index, &x)| (x, y(index).unwrap_or(f64::NAN))).collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let others =
            grid.label(offset).split_once(' ').filter(|_| grid.varied.len() > 1).map(|(_, rest)| rest.to_owned());
        plot = plot.curve(
            others.unwrap_or(metric.into()),
            if xs.len() <= 60 { Style::MarkedLine } else { Style::Line },
            points,
        );
    }
    plot
}

/// Whether values go by factors, as 0.1, 0.01, 0.001 do, and so belong on a logarithmic axis.
fn is_geometric(xs: &[f64]) -> bool {
    let factor = |pair: &[f64]| (pair[0] / pair[1]).max(pair[1] / pair[0]);
    xs.len() > 2 && xs.iter().all(|&x| x > 0.0) && xs.windows(2).all(|pair| factor(pair) >= 1.9)
}

fn series_plot(name: String, title: &str, key: &str, record: &Record) -> Plot {
    let unit = record.unit(key);
    Plot::new(name, title).x("index", "").y(words::name_of(key, unit), unit)
}

fn indexed(series: Vec<f64>) -> impl DoubleEndedIterator<Item = (f64, f64)> {
    series.into_iter().enumerate().map(|(index, y)| (index as f64, y))
}

fn draw(stem: &str, plot: &Plot) -> Figure {
    Figure { file: format!("plots/{stem}.svg"), title: plot.title.clone(), svg: plot::svg(plot) }
}
