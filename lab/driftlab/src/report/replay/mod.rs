//! The replay of a simulation that drifts.
//!
//! It is a figure like any other: a plot of the paths, which is all that shows without a script. The poses are in its
//! `<metadata>` as JSON Lines, one for the [`Header`] and then one for each [`Frame`]. `replay.js` plays them.

mod view;

use serde::Serialize;

use super::{plot, printable, shortened};
use crate::chapter::Plot;
use crate::diff::{Body, Diff, Moment, Motion, Options, Scene, What};
use crate::record::Record;
use crate::run::{Figure, Shows};
use view::{Point, View};

pub(super) const SCRIPT: &str = include_str!("replay.js");

const MOST_BODIES: usize = 200;
const MOST_FRAMES: usize = 600;
/// The poses of all frames together. Each takes up to about 50 bytes for each side.
const MOST_POSES: usize = 8000;
/// The plot of the paths has about this many points for each side.
const MOST_PLOTTED: usize = 1500;
/// A place is written in whole numbers, of which this many make the view's radius.
const STEPS: f64 = 1e5;
/// How the line of a frame starts if thinning must keep it.
const KEPT: &str = "{\"keep\":true";

#[derive(Serialize)]
struct Header {
    axis: String,
    axis_unit: String,
    unit: String,
    is_3d: bool,
    up: usize,
    /// The length that is written as `steps`.
    radius: f64,
    steps: f64,
    /// The least of each coordinate that is in view, in radii.
    low: Point,
    /// The time of the first difference.
    first: f64,
    bodies: Vec<Named>,
    /// How many more bodies there are.
    left_out: usize,
}

#[derive(Serialize)]
struct Named {
    name: String,
    /// The first and last time of each run of frames in which it differs.
    outside: Vec<[f64; 2]>,
}

/// A pose is three numbers for a place, then four for a quaternion, in thousandths, if there is one. It is empty if the
/// place is not finite, and null if the body is not there.
#[derive(Serialize)]
struct Frame {
    keep: bool,
    time: f64,
    old: Vec<Option<Vec<i64>>>,
    new: Vec<Option<Vec<i64>>>,
}

/// Returns the replay of two records, if they have bodies and something differs along the axis of those.
pub(super) fn figure(stem: &str, [old, new]: [&Record; 2], diff: &Diff, options: &Options) -> Option<Figure> {
    if diff.changes.iter().all(|change| change.what != What::Metric) {
        return None;
    }
    let mut scene = Scene::of(old, new, options)?;
    let first = first_difference(&scene, diff)?;
    let left_out = scene.bodies.len().saturating_sub(MOST_BODIES);
    if left_out > 0 {
        let since = |body: &Body| body.outside.first().copied().unwrap_or(f64::INFINITY);
        scene.bodies.sort_by(|a, b| since(a).total_cmp(&since(b)));
        scene.bodies.truncate(MOST_BODIES);
    }
    let (times, bodies) = (frame_times(&scene.bodies, first), &scene.bodies);
    let path = |motion: &Motion| times.iter().filter_map(|&time| motion.place(time)).filter(is_finite).collect();
    let paths: Vec<Vec<Point>> = bodies.iter().flat_map(|body| &body.sides).map(path).collect();
    let view = View::of(&paths);
    let short = |text: &str| shortened(&printable(text), 60).into_owned();
    let named = |body: &Body| Named {
        name: if body.name.is_empty() { "the body".into() } else { short(&body.name) },
        outside: runs(&times, &body.outside),
    };
    let header = Header {
        axis: scene.axis.as_ref().map_or("row".into(), |axis| short(&axis.to_string())),
        axis_unit: scene.axis.as_ref().map_or(String::new(), |axis| short(&axis.unit)),
        unit: short(&scene.unit),
        is_3d: bodies.iter().flat_map(|body| &body.sides).any(|motion| motion.dimensions() == 3),
        up: view.up,
        radius: view.radius,
        steps: STEPS,
        low: view.relative(view.low),
        first,
        bodies: bodies.iter().map(named).collect(),
        left_out,
    };
    let mut lines = line(&header);
    for &time in &times {
        let [old, new] = [0, 1].map(|side| bodies.iter().map(|body| pose(&body.sides[side], time, &view)).collect());
        lines += &line(&Frame { keep: [times[0], first, times[times.len() - 1]].contains(&time), time, old, new });
    }
    let title =
        format!("Paths of the bodies; the first difference is at {}", Moment { axis: scene.axis, position: first });
    let data = format!("<metadata>{lines}</metadata></svg>");
    let svg = plot::svg(&paths_plot(&title, &paths, &view, &scene.unit)).replacen("</svg>", &data, 1);
    Some(Figure { file: format!("plots/{stem}.replay.svg"), title, shows: Shows::Replay, svg })
}

/// Drops frames from a replay, evenly, until it has about `most` bytes or only those that must be kept.
pub(super) fn thinned(svg: &str, most: usize) -> String {
    let is_spare = |line: &&str| line.starts_with("{\"keep\":") && !line.starts_with(KEPT);
    let spare: usize = svg.split_inclusive('\n').filter(is_spare).map(str::len).sum();
    let room = most.saturating_sub(svg.len() - spare);
    let (stride, mut count) = (spare.div_ceil(room.max(1)).max(1), 0);
    let is_kept = |line: &&str| {
        count += usize::from(is_spare(line));
        !is_spare(line) || count % stride == 0
    };
    svg.split_inclusive('\n').filter(is_kept).collect()
}

/// Writes JSON that is also the text of an XML element, whatever names it holds.
fn line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("a replay has only text keys");
    json.replace('<', "\\u003c").replace('>', "\\u003e").replace('&', "\\u0026") + "\n"
}

fn first_difference(scene: &Scene, diff: &Diff) -> Option<f64> {
    let drifts = diff.changes.iter().flat_map(|change| &change.series);
    let values = drifts.filter_map(|drift| drift.moment(drift.first()?));
    let layouts = diff.changes.iter().flat_map(|change| change.reshapes()).filter_map(|reshape| reshape.at.clone());
    let others = values.chain(layouts).filter(|at| at.axis == scene.axis).map(|at| at.position);
    let of_body = |body: &Body| match body.sides.each_ref().map(|motion| motion.times().next()) {
        [Some(start), None] | [None, Some(start)] => Some(start),
        _ => body.outside.first().copied(),
    };
    scene.bodies.iter().filter_map(of_body).chain(others).reduce(f64::min)
}

/// Returns the times of the new side, and those of the old side before and after them, thinned but for `first`.
fn frame_times(bodies: &[Body], first: f64) -> Vec<f64> {
    let [old, mut times] =
        [0, 1].map(|side| bodies.iter().flat_map(|body| body.sides[side].times()).collect::<Vec<_>>());
    let (start, end) = times.iter().fold((f64::MAX, f64::MIN), |(start, end), &time| (start.min(time), end.max(time)));
    times.extend(old.into_iter().filter(|time| !(start..=end).contains(time)));
    let tidy = |times: &mut Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times.dedup();
    };
    tidy(&mut times);
    let stride = times.len().div_ceil(MOST_FRAMES.min(MOST_POSES / bodies.len())).max(1);
    let mut kept: Vec<_> = times.iter().step_by(stride).chain(times.last()).copied().chain([first]).collect();
    tidy(&mut kept);
    kept
}

/// Returns the runs of frames at which a body is `outside`, or was since the frame before.
fn runs(frames: &[f64], outside: &[f64]) -> Vec<[f64; 2]> {
    let frame_of = |&time: &f64| frames.partition_point(|&frame| frame < time).min(frames.len() - 1);
    let marked: Vec<_> = outside.iter().map(frame_of).collect();
    marked.chunk_by(|a, b| b - a <= 1).map(|run| [frames[run[0]], frames[run[run.len() - 1]]]).collect()
}

fn is_finite(point: &Point) -> bool {
    point.iter().all(|x| x.is_finite())
}

fn pose(motion: &Motion, time: f64, view: &View) -> Option<Vec<i64>> {
    let place = motion.place(time)?;
    if !is_finite(&place) {
        return Some(Vec::new());
    }
    let place = view.relative(place).map(|x| (x.clamp(-1e3, 1e3) * STEPS).round() as i64);
    Some(place.into_iter().chain(motion.turn(time).into_iter().flatten().map(|x| (1e3 * x).round() as i64)).collect())
}

/// Draws the paths from the side. The old and the new one of each body follow each other in `paths`.
fn paths_plot(title: &str, paths: &[Vec<Point>], view: &View, unit: &str) -> Plot {
    let stride = paths.iter().map(Vec::len).sum::<usize>().div_ceil(2 * MOST_PLOTTED).max(1);
    let gap = (f64::NAN, f64::NAN);
    let shown = |point: &Point| {
        let is_in_view = view.relative(*point).iter().all(|x| x.abs() <= 1.01);
        if is_in_view { (point[0], point[view.up]) } else { gap }
    };
    let curve =
        |side| paths.iter().skip(side).step_by(2).flat_map(|path| path.iter().step_by(stride).map(shown).chain([gap]));
    let plot = Plot::new("", title).x("x", unit).y(["x", "y", "z"][view.up], unit).equal_aspect();
    plot.line("baseline", curve(0)).line("new", curve(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns so many bodies on a circle for so many ticks. The last is half a metre off at tick `off`.
    fn record(bodies: usize, ticks: usize, off: usize) -> Record {
        let body = |tick: usize, body: usize| {
            let (sin, cos) = libm::sincos((tick + body) as f64);
            format!("[{cos:?}, {:?}]", sin + if (tick, body + 1) == (off, bodies) { 0.5 } else { 0.0 })
        };
        let tick = |tick| format!("[{}]", (0..bodies).map(|number| body(tick, number)).collect::<Vec<_>>().join(","));
        let meta = r#"{"format": 3, "status": "pass", "sampled": ["a<b"], "metrics": {"a<b": {"as": "point"}}}"#;
        let json = format!(r#"{{"a<b": [{}], "_lab": {meta}}}"#, (0..ticks).map(tick).collect::<Vec<_>>().join(","));
        Record::from_json(json.as_bytes()).unwrap()
    }

    fn data(svg: &str) -> Vec<serde_json::Value> {
        let lines = svg.split_once("<metadata>").unwrap().1.split_once("</metadata>").unwrap().0;
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[test]
    fn a_large_scene_is_thinned_and_keeps_the_body_and_the_moment_that_differ() {
        let (old, new) = (record(210, 100, usize::MAX), record(210, 100, 38));
        let svg = figure("a", [&old, &new], &Diff::between(&old, &new), &Options::default()).unwrap().svg;
        for (svg, most) in [(svg.clone(), 600_000), (thinned(&svg, 120_000), 130_000)] {
            let data = data(&svg);
            assert!(svg.len() < most, "{}", svg.len());
            assert_eq!(data[0]["bodies"][0], serde_json::json!({"name": "a.b[209]", "outside": [[38.0, 38.0]]}));
            assert_eq!((&data[0]["left_out"], &data[data.len() - 1]["time"]), (&10.into(), &99.0.into()));
            let frame = data.iter().find(|frame| frame["time"] == 38.0).unwrap();
            let [was, now] = ["old", "new"].map(|side| frame[side][0][1].as_f64().unwrap());
            assert!(((now - was) / STEPS * data[0]["radius"].as_f64().unwrap() - 0.5).abs() < 1e-4);
        }
        assert!(figure("a", [&old, &old], &Diff::between(&old, &old), &Options::default()).is_none());
    }
}
