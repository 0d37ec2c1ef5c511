//! Chooses what to draw for a chapter, a drift and a sweep.

use super::{plot, replay, words};
use crate::chapter::{Plot, Style};
use crate::diff::{Drift, Options, Pairing, Series, Trace, first_to_differ};
use crate::record::Record;
use crate::run::{ChapterRun, Figure, Role, Shows, Sweep};

/// A chapter plots at most this many series, whether or not they drifted.
const MOST_SERIES: usize = 4;
/// A sweep plots at most this many values of its second parameter.
const MOST_CURVES: usize = 6;

/// Draws a chapter's own plots, or its series if it has no plots.
pub(crate) fn of_chapter(id: &str, record: &Record, plots: Vec<Plot>) -> Vec<Figure> {
    or_series(record, plots).iter().map(|plot| draw(&format!("{id}.{}", plot.name), plot)).collect()
}

fn or_series(record: &Record, plots: Vec<Plot>) -> Vec<Plot> {
    if !plots.is_empty() {
        return plots;
    }
    let options = Options::default();
    let pairing = Pairing::new(record, record, &options);
    let arrays = record.metrics.iter().filter(|(_, value)| !value.is_scalar());
    let series = arrays.flat_map(|(key, _)| pairing.metric(key).series).filter(|series| !series.is_axis());
    let plot = |(number, (trace, series)): (usize, (Trace, Series))| {
        let label = format!("{}{}", series.name, trace.part);
        values_plot(format!("series-{number}"), "", &series, &trace).line(label, trace.old)
    };
    (1..).zip(series.filter_map(|series| Some((series.trace()?, series))).take(MOST_SERIES)).map(plot).collect()
}

/// Draws the series that drifted first and those that drifted most, each over its baseline. It also plots the
/// difference, which shows changes that are too small to see in the overlay. A replay of any bodies comes first.
pub(crate) fn of_drift(stem: &str, chapter: &ChapterRun, old: &Record, options: &Options) -> Vec<Figure> {
    let changes = chapter.diff.iter().flat_map(|diff| &diff.changes);
    let mut drifts: Vec<(&str, &Drift)> =
        changes.flat_map(|change| change.series.iter().map(|drift| (&*change.name, drift))).collect();
    let replay = chapter.diff.as_ref().and_then(|diff| replay::figure(stem, [old, &chapter.record], diff, options));
    if drifts.is_empty() {
        return replay.into_iter().collect();
    }
    let along = drifts.iter().map(|(_, drift)| *drift).filter(|drift| drift.compared > 1);
    let first = first_to_differ(along).map(|(drift, _)| drift);
    drifts.sort_by_key(|(_, drift)| first.is_none_or(|first| first.name != drift.name));
    let pairing = Pairing::new(old, &chapter.record, options);
    let traced =
        drifts.into_iter().filter(|(key, _)| !old.metrics[*key].is_scalar()).take(10 * MOST_SERIES).filter_map(
            |(key, drift)| {
                let series = pairing.metric(key).series.into_iter().find(|series| series.name == drift.name)?;
                Some(drift_plots(&series, series.trace()?, drift))
            },
        );
    let figures = |(number, [overlay, difference]): (usize, [Plot; 2])| {
        [draw(&format!("{stem}.drift.{number}"), &overlay), draw(&format!("{stem}.difference.{number}"), &difference)]
    };
    let plots = (1..).zip(traced.take(MOST_SERIES)).flat_map(figures);
    replay.into_iter().chain(plots.map(|figure| Figure { shows: Shows::Drift, ..figure })).collect()
}

fn drift_plots(series: &Series, trace: Trace, drift: &Drift) -> [Plot; 2] {
    let overlay = values_plot(String::new(), " over its baseline", series, &trace);
    let Trace { old, new, gaps, is_distance, allowed, .. } = trace;
    let name = &series.name;
    let end = |points: &[(f64, f64)]| points.last().map_or(0.0, |(position, _)| *position);
    let first = drift.first().map_or(end(&old).min(end(&new)), |spot| spot.position);
    let mark = match drift.first().and_then(|spot| drift.moment(spot)) {
        Some(moment) => format!("first divergence at {moment}"),
        None => format!("first divergence [{first}]"),
    };
    let at_first =
        |points: &[(f64, f64)]| points.iter().find(|(x, y)| *x >= first && y.is_finite()).map(|(_, y)| (first, *y));
    let band = |centre: f64, below: f64| {
        let edge = |side: f64| old.iter().zip(&allowed).map(move |(&(x, y), width)| (x, centre * y + side * width));
        edge(1.0).chain(edge(below).rev())
    };
    let label = if series.band.is_some() { "noise band" } else { "tolerance" };
    let overlay = overlay
        .curve(label.into(), Style::Band, band(1.0, -1.0))
        .line("new", new.iter().copied())
        .dashed("baseline", old.iter().copied())
        .markers(&mark, at_first(&new).or(at_first(&old)));
    let (title, below) = if is_distance { ("distance from baseline", 0.0) } else { ("new minus baseline", -1.0) };
    let difference = series_plot(String::new(), &format!("{name}: {title}"), series)
        .curve(label.into(), Style::Band, band(0.0, below))
        .line("difference", gaps.iter().copied())
        .markers(&mark, [at_first(&gaps).unwrap_or((first, 0.0))]);
    [overlay, difference]
}

/// Draws a sweep: the first curve of each plot at a few points, then each headline metric against the first parameter.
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
    // Drop a plot whose curve is the same at every point, such as one that does not use the varied parameters.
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

/// Returns whether the values change by factors, like 0.1, 0.01, 0.001, and so belong on a logarithmic axis.
fn is_geometric(xs: &[f64]) -> bool {
    let factor = |pair: &[f64]| (pair[0] / pair[1]).max(pair[1] / pair[0]);
    xs.len() > 2 && xs.iter().all(|&x| x > 0.0) && xs.windows(2).all(|pair| factor(pair) >= 1.9)
}

/// Creates a plot for the values of `trace`. Its title is their name followed by `more`.
fn values_plot(name: String, more: &str, series: &Series, trace: &Trace) -> Plot {
    let label = format!("{}{}", words::name_of(&series.name, series.unit), trace.part);
    let title = format!("{}{}{more}", series.name, trace.part);
    series_plot(name, &title, series).y(label, if trace.is_rotation { "" } else { series.unit })
}

fn series_plot(name: String, title: &str, series: &Series) -> Plot {
    let axis = series.axis_name().map_or("index", |axis| words::name_of(axis, series.axis_unit));
    Plot::new(name, title).x(axis, series.axis_unit).y(words::name_of(&series.name, series.unit), series.unit)
}

fn draw(stem: &str, plot: &Plot) -> Figure {
    Figure { file: format!("plots/{stem}.svg"), title: plot.title.clone(), shows: Shows::Values, svg: plot::svg(plot) }
}
