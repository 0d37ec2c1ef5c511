//! Which combinations of special values are tried.
//!
//! Each argument has *levels*: an ordinary value, each special value, and each tie to an earlier argument. Every level
//! is tried alone, and with every level of every other argument. Each such case is also moved by a rounding or two.

use super::types::Type;
use crate::engine::precision::{Precision, eps};

/// With more than two arguments, this many special values of each are paired.
const PAIRED: usize = 8;

/// With two arguments, this many are.
const PAIRED_OF_TWO: usize = 17;

/// Whether a tie shows a mistake often depends on one rounding, so each is tried on this many ordinary values.
const TIE_TRIALS: usize = 7;

/// How many ways [`nudge`] has.
const NUDGES: usize = 7;

#[derive(Clone, Copy)]
enum Level {
    Ordinary,
    Special(usize),
    /// Tied to the argument at this place, by this one of the type's ties.
    Tied(usize, usize),
    /// On the line through two earlier arguments, and as far from the second as that is from the first.
    InLine(usize, usize),
}

/// The arguments of many cases, one after the other, with the simplest first.
pub(super) struct Plan<'a> {
    pub types: &'a [Type],
    pub width: usize,
    /// The cases whose values are special or tied.
    pub exact: Vec<f64>,
    /// Their neighbours.
    pub near: Vec<f64>,
    starts: Vec<usize>,
}

impl<'a> Plan<'a> {
    /// Makes the cases. Those of a `costly` operation have one condition each.
    pub(super) fn new(types: &'a [Type], costly: bool) -> Self {
        let starts = (0..types.len()).map(|place| types[..place].iter().map(|kind| kind.width).sum()).collect();
        let width = types.iter().map(|kind| kind.width).sum();
        let mut plan = Self { types, width, exact: Vec::new(), near: Vec::new(), starts };
        plan.singles(costly);
        if !costly {
            plan.pairs();
        }
        plan
    }

    fn levels(&self, place: usize, specials: usize) -> Vec<Level> {
        let kind = &self.types[place];
        let is_peer =
            |&earlier: &usize| (self.types[earlier].family, self.types[earlier].width) == (kind.family, kind.width);
        let peers: Vec<_> = (0..place).filter(is_peer).collect();
        let mut levels = vec![Level::Ordinary];
        levels.extend((0..specials.min(kind.special.len() / kind.width)).map(Level::Special));
        levels.extend(peers.iter().flat_map(|&peer| (0..kind.ties.len()).map(move |tie| Level::Tied(peer, tie))));
        if let ([.., first, second], "space") = (&peers[..], kind.family) {
            levels.push(Level::InLine(*first, *second));
        }
        levels
    }

    fn singles(&mut self, costly: bool) {
        let conventions =
            self.types.iter().find(|kind| kind.is_convention).map_or(1, |kind| kind.ordinary.len() / kind.width);
        let (mut row, mut turn) = (vec![Level::Ordinary; self.types.len()], 0);
        for place in 0..row.len() {
            for level in self.levels(place, usize::MAX).into_iter().skip(1) {
                row[place] = level;
                let trials = if costly || matches!(level, Level::Special(_)) { 1 } else { TIE_TRIALS };
                for trial in 0..trials.max(conventions) {
                    turn += 1;
                    if self.add(&row, turn) {
                        // The trials of one level share the ways to nudge it.
                        let step = if costly { NUDGES } else { trials.max(conventions).min(NUDGES) };
                        ((trial + turn * usize::from(costly)) % step..NUDGES)
                            .step_by(step)
                            .for_each(|way| self.add_near(1 << place, way));
                    }
                }
            }
            row[place] = Level::Ordinary;
        }
    }

    /// Adds an orthogonal array: for a prime p, the rows `i + j * column` modulo p hold every pair of values in every
    /// two columns.
    fn pairs(&mut self) {
        let varies = |&place: &usize| self.types[place].repair.is_some() || self.types[place].is_convention;
        let places: Vec<_> = (0..self.types.len()).filter(varies).collect();
        let specials = if places.len() == 2 { PAIRED_OF_TWO } else { PAIRED };
        let places: Vec<_> = places.into_iter().filter(|&place| !self.types[place].is_convention).collect();
        let levels: Vec<_> = places.iter().map(|&place| self.levels(place, specials)).collect();
        let (first, second) = match &levels[..] {
            [] | [_] => return,
            [first, second] => (first.len(), second.len()),
            _ => {
                let least = levels.iter().map(Vec::len).fold(levels.len(), usize::max);
                let prime = (least..).find(|n| (2..*n).all(|factor| n % factor != 0)).expect("primes never end");
                (prime, prime)
            }
        };
        let mut row = vec![Level::Ordinary; self.types.len()];
        for turn in 0..first * second {
            let (i, j) = (turn % first, turn / first);
            for (column, (&place, levels)) in places.iter().zip(&levels).enumerate() {
                let level = if column == 1 { j } else { (i + j * column.saturating_sub(1)) % first };
                row[place] = levels[level % levels.len()];
            }
            let conditions = row.iter().filter(|level| !matches!(level, Level::Ordinary)).count();
            if conditions > 1 && self.add(&row, turn) {
                // Every argument is moved, or one is, which parts two that were equal.
                let moved = places.get((i + j) % (places.len() + 1)).map_or(usize::MAX, |place| 1 << place);
                self.add_near(moved, turn % NUDGES);
            }
        }
    }

    /// Adds an exact case, and returns whether there is one. `turn` picks among the ordinary values.
    fn add(&mut self, row: &[Level], turn: usize) -> bool {
        let start = self.exact.len();
        for (place, (kind, &level)) in self.types.iter().zip(row).enumerate() {
            let (width, here) = (kind.width, self.exact.len());
            let of = |earlier: usize| start + self.starts[earlier];
            match level {
                Level::Ordinary => {
                    let index = (turn + place) % (kind.ordinary.len() / width);
                    self.exact.extend_from_slice(&kind.ordinary[index * width..][..width]);
                }
                Level::Special(index) => self.exact.extend_from_slice(&kind.special[index * width..][..width]),
                Level::Tied(peer, tie) => {
                    self.exact.extend_from_within(of(peer)..of(peer) + width);
                    kind.ties[tie](&mut self.exact[here..]);
                }
                Level::InLine(first, second) => {
                    for i in 0..width {
                        self.exact.push(2.0 * self.exact[of(second) + i] - self.exact[of(first) + i]);
                    }
                    kind.ties[0](&mut self.exact[here..]);
                }
            }
        }
        let exists = !self.exact[start..].iter().any(|x| x.is_nan());
        if !exists {
            self.exact.truncate(start);
        }
        exists
    }

    /// Adds a neighbour of the last exact case. `moved` has a bit for each argument that moves.
    fn add_near(&mut self, moved: usize, way: usize) {
        let (start, exact) = (self.near.len(), &self.exact[self.exact.len() - self.width..]);
        self.near.extend_from_slice(exact);
        for (place, kind) in self.types.iter().enumerate() {
            if let Some(repair) = kind.repair.filter(|_| moved >> place & 1 == 1) {
                let value = &mut self.near[start + self.starts[place]..][..kind.width];
                nudge(value, way);
                repair(value);
            }
        }
        // A number has fewer neighbours than there are ways, and a repair can undo a move.
        let (earlier, new) = self.near.split_at(start);
        let is_new = |old: &[f64]| old.iter().zip(new).any(|(old, new)| old.to_bits() != new.to_bits());
        if !is_new(exact) || !earlier.rchunks(self.width).take(NUDGES).all(is_new) {
            self.near.truncate(start);
        }
    }
}

/// Moves each number by one or two ULPs. A zero moves as far as the cosine of a rounded quarter turn is from it.
fn nudge(value: &mut [f64], way: usize) {
    let (eps, is_single) = (eps(), Precision::pick(true, false));
    for (i, x) in value.iter_mut().enumerate() {
        let up_or_down = |up: bool| {
            let step = if *x == 0.0 { eps / 4.0 } else { x.abs() * eps };
            if up { *x + step } else { *x - step }
        };
        let moved = match way {
            0 => up_or_down(false),
            1 => up_or_down(true),
            2 => up_or_down(i % 2 == 0),
            3 => up_or_down(i % 3 != 0),
            4 if *x == 0.0 => -0.0,
            4 => *x,
            5 => *x * (1.0 + 2.0 * eps),
            _ => *x * (1.0 - eps / 2.0),
        };
        *x = if is_single { f64::from(moved as f32) } else { moved };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_two_special_values_meet_in_every_two_arguments() {
        let types = [Type::number(), Type::share(), Type::angle(), Type::number(), Type::size()];
        let plan = Plan::new(&types, false);
        for (a, b) in (0..5).flat_map(|a| (0..a).map(move |b| (a, b))) {
            for x in types[a].special.iter().take(PAIRED) {
                for y in types[b].special.iter().take(PAIRED) {
                    assert!(plan.exact.chunks(5).any(|case| (case[a], case[b]) == (*x, *y)), "{a}: {x}, {b}: {y}");
                }
            }
        }
    }

    #[test]
    fn two_equal_arguments_meet_each_special_value_of_a_third() {
        let types = [Type::point(2), Type::point(2), Type::number()];
        let plan = Plan::new(&types, false);
        for step in types[2].special.iter() {
            assert!(plan.exact.chunks(5).any(|case| case[..2] == case[2..4] && case[4] == *step), "{step}");
        }
    }

    #[test]
    fn a_neighbour_is_a_few_roundings_away_and_keeps_its_type() {
        let types = [Type::pose(2, &[[1.0; 3]])];
        let plan = Precision::F64.during(|| Plan::new(&types, false));
        let is_near = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 16.0 * f64::EPSILON);
        for near in plan.near.chunks(9) {
            assert!(plan.exact.chunks(9).any(|exact| is_near(near, exact)));
            assert_eq!([near[2], near[5], near[8]], [0.0, 0.0, 1.0]);
        }
        assert!(plan.near.chunks(9).any(|m| m[1] > 0.5 && (-1e-16..0.0).contains(&m[0])));
    }
}
