//! The bodies of a simulation on both sides: where each is at any time, and when it differs.

use indexmap::IndexMap;

use super::measure::components;
use super::options::Options;
use super::pairing::Pairing;
use super::place::Axis;
use super::roles::{Part, Role, role};
use super::series::Series;
use super::side::Side;
use super::timeline::distinct;
use crate::record::Record;

pub(crate) struct Scene<'a> {
    /// Without one, the index of a sample is its time.
    pub axis: Option<Axis>,
    /// The unit of length.
    pub unit: String,
    pub bodies: Vec<Body<'a>>,
}

#[derive(Default)]
pub(crate) struct Body<'a> {
    /// As in `ball`, `id=7` or `[12]`.
    pub name: String,
    /// The old side and the new.
    pub sides: [Motion<'a>; 2],
    /// The times at which it is past its tolerance and its band, in ascending order.
    pub outside: Vec<f64>,
}

#[derive(Default)]
pub(crate) struct Motion<'a> {
    place: Vec<(Part, Lane<'a>)>,
    turn: Vec<(Part, Lane<'a>)>,
}

/// Cells in the order of their times.
struct Lane<'a> {
    side: Side<'a>,
    cells: Vec<usize>,
}

impl<'a> Scene<'a> {
    /// Returns the bodies along the first axis that has any. `options` must be those of the diff.
    pub(crate) fn of(old: &'a Record, new: &'a Record, options: &'a Options) -> Option<Self> {
        let (mut bodies, mut frame) = (IndexMap::<String, Body>::new(), None);
        // Each side is paired with itself, since a body may be on only one.
        for (number, record) in [old, new].into_iter().enumerate() {
            for (series, owner, role) in in_time(record, record, options) {
                let (Role::Place(part) | Role::Turn(part)) = role else { continue };
                if matches!(role, Role::Place(_)) {
                    frame.get_or_insert_with(|| (series.axis(), series.unit.to_owned()));
                }
                if frame.as_ref().is_some_and(|(axis, _)| *axis != series.axis()) {
                    continue;
                }
                for lane in lanes(&series) {
                    let (name, index) = whose(&series, &series.old, lane.cells[0], &owner, role);
                    let motion = &mut bodies.entry(name).or_default().sides[number];
                    let parts = if matches!(role, Role::Place(_)) { &mut motion.place } else { &mut motion.turn };
                    parts.push((index.map_or(part, Part::Named), lane));
                }
            }
        }
        bodies.retain(|_, body| body.sides.iter().any(|motion| motion.dimensions() > 1));
        let (axis, unit) = frame.filter(|_| !bodies.is_empty())?;
        for (series, owner, role) in in_time(old, new, options).filter(|(series, ..)| series.axis() == axis) {
            series.walk_notable(|sample| {
                let name = || whose(&series, series.side(sample), sample.cell, &owner, role).0;
                if let Some(body) = sample.differs().then(|| bodies.get_mut(&name())).flatten() {
                    body.outside.push(series.position(sample));
                }
            });
        }
        let finish =
            |(name, body): (String, Body<'a>)| Body { name, outside: distinct(body.outside.into_iter()), ..body };
        Some(Self { axis, unit, bodies: bodies.into_iter().map(finish).collect() })
    }
}

/// Returns the series of bodies that follow time, each with its owner and its role.
fn in_time<'a>(
    old: &'a Record,
    new: &'a Record,
    options: &'a Options,
) -> impl Iterator<Item = (Series<'a>, String, Role)> {
    let pairing = Pairing::new(old, new, options);
    let arrays = old.metrics.iter().filter(|(key, value)| !value.is_scalar() && new.metrics.contains_key(*key));
    arrays.flat_map(move |(key, _)| pairing.metric(key).series).filter_map(|series| {
        let is_sampled = old.is_sampled(&series.old.column.names[0]) && !series.old.has_ids();
        let has_time = series.old.depth() > 0 && (series.axis_name().is_some() || is_sampled);
        let (owner, role) = role(&series).filter(|_| has_time)?;
        Some((series, owner, role))
    })
}

/// Splits a series by the place of each value in its row. A lane whose times run backwards or mostly repeat is left out.
fn lanes<'a>(series: &Series<'a>) -> impl Iterator<Item = Lane<'a>> {
    let (side, mut key, mut lanes) = (&series.old, Vec::new(), IndexMap::<Vec<usize>, Vec<usize>>::new());
    for cell in side.cells() {
        side.lane(series.row_depth(), cell, &mut key);
        let lane = lanes.get_index_of(&key).unwrap_or_else(|| lanes.insert_full(key.clone(), Vec::new()).0);
        lanes[lane].push(cell);
    }
    let runs_forwards = |cells: &Vec<usize>| {
        let steps = || cells.windows(2).map(|pair| side.position(pair[1]) - side.position(pair[0]));
        steps().all(|step| step >= 0.0) && 2 * steps().filter(|&step| step == 0.0).count() < cells.len()
    };
    lanes.into_values().filter(runs_forwards).map(|cells| Lane { side: side.clone(), cells })
}

/// Returns the name of the body that a cell belongs to, and which component the cell is, if its index says that.
fn whose(series: &Series, side: &Side, cell: usize, owner: &str, role: Role) -> (String, Option<usize>) {
    let mut lane = Vec::new();
    side.lane(series.row_depth(), cell, &mut lane);
    let component = lane.pop_if(|_| matches!(role, Role::Place(Part::Indexed) | Role::Turn(Part::Indexed)));
    let indices: String =
        lane.iter().skip(usize::from(side.has_nested_ids())).map(|index| format!("[{index}]")).collect();
    let name = match side.id_label(cell) {
        Some(id) if owner.is_empty() => id + &indices,
        Some(id) => format!("{owner}[{id}]{indices}"),
        None => format!("{owner}{indices}"),
    };
    (name, component)
}

impl Motion<'_> {
    /// Returns how many coordinates its place has.
    pub(crate) fn dimensions(&self) -> usize {
        let mut vector = Vec::new();
        let mut width = |(part, lane): &(Part, Lane)| match part {
            Part::Whole if lane.cells.iter().any(|&cell| components(lane.side.get(cell), &mut vector)) => vector.len(),
            Part::Named(_) => 1,
            _ => 0,
        };
        Some(self.place.iter().map(&mut width).sum()).filter(|&count| count <= 3).unwrap_or(0)
    }

    pub(crate) fn times(&self) -> impl Iterator<Item = f64> {
        self.place.iter().take(1).flat_map(|(_, lane)| lane.cells.iter().map(|&cell| lane.side.position(cell)))
    }

    /// Returns where the body is, unless it is not there. A coordinate that it lacks is 0, and one that is no number NaN.
    pub(crate) fn place(&self, time: f64) -> Option<[f64; 3]> {
        let [x, y, z, _] = read(&self.place, time, true)?.map(|x| x.unwrap_or(0.0));
        Some([x, y, z])
    }

    /// Returns how it is turned, as the `x`, `y`, `z` and `w` of a unit quaternion. An angle turns it about `z`.
    pub(crate) fn turn(&self, time: f64) -> Option<[f64; 4]> {
        let turn = match (read(&self.turn, time, false)?, self.turn[0].0) {
            ([Some(angle), None, ..], Part::Angle(radians)) => {
                [0.0, 0.0, libm::sin(angle * radians / 2.0), libm::cos(angle * radians / 2.0)]
            }
            ([x, y, z, w], _) => [x?, y?, z?, w?],
        };
        let length = turn.into_iter().fold(0.0, libm::hypot);
        length.is_normal().then(|| turn.map(|x| x / length))
    }
}

/// Puts a vector together from its parts. Between two samples it lies on the line between them if it `blends`.
fn read(parts: &[(Part, Lane)], time: f64, blends: bool) -> Option<[Option<f64>; 4]> {
    let mut vector = [None; 4];
    for (part, Lane { side, cells }) in parts {
        let next = cells.partition_point(|&cell| side.position(cell) < time);
        let after = *cells.get(next)?;
        let is_sample = side.position(after) == time;
        let before = if is_sample {
            after
        } else {
            *cells.get(next.checked_sub(1)?).filter(|&&cell| !side.skips_rows(cell, after))?
        };
        let share = (time - side.position(before)) / (side.position(after) - side.position(before));
        let numbers = |cell| {
            let mut numbers = Vec::new();
            if components(side.get(cell), &mut numbers) {
                numbers
            } else {
                vec![side.get(cell).as_f64().unwrap_or(f64::NAN)]
            }
        };
        let start = if let Part::Named(component) = part { *component } else { 0 };
        for (slot, (from, to)) in vector.iter_mut().skip(start).zip(numbers(before).into_iter().zip(numbers(after))) {
            *slot = Some(if blends && !is_sample { from + share * (to - from) } else { from });
        }
    }
    (!parts.is_empty()).then_some(vector)
}
