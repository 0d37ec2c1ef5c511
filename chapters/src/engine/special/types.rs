//! The types of arguments, each with its special values.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::rc::Rc;

use crate::engine::op::Promise;
use crate::engine::oracle::{Exact, exact};

/// Turns a copy of an earlier argument into a value that is tied to it. A NaN means that there is no such value.
type Tie = fn(&mut [f64]);

/// Numbers that are nothing special. They have few digits, so that a witness is easy to read.
const ORDINARY: [f64; 23] = [
    0.3, -1.7, 0.8, 2.1, 0.6, -0.4, -1.2, 1.9, 1.4, -0.7, -2.3, 0.2, 1.3, -0.9, -1.6, 0.7, 2.4, -0.3, 1.1, -1.8, 0.4,
    1.6, -0.6,
];

/// How many ordinary values most types have.
const VARIETY: usize = 7;

/// The type of an argument, or of one part of it, such as the centre of a sphere.
#[derive(Clone)]
pub(crate) struct Type {
    /// How many numbers a value has.
    pub(super) width: usize,
    pub(super) ordinary: Rc<[f64]>,
    /// The most telling come first, since only those are paired in an operation with many arguments.
    pub(super) special: Rc<[f64]>,
    /// Arguments of one family and width can be tied to each other.
    pub(super) family: &'static str,
    /// The first makes the two equal.
    pub(super) ties: &'static [Tie],
    /// Brings a value that was moved a little back into the type. A type without this is never moved.
    pub(super) repair: Option<fn(&mut [f64])>,
    /// A promise that is needed for values outside a range.
    pub(super) beyond: Option<(Promise<bool>, [f64; 2])>,
    /// Whether the ordinary values are conventions, each of which is tried with every special value.
    pub(super) is_convention: bool,
}

fn keep(_: &mut [f64]) {}

fn scale(value: &mut [f64], factor: f64) {
    for x in value {
        // Adding zero keeps a negated zero from becoming -0.
        *x = *x * factor + 0.0;
    }
}

/// Scales a value that is not zero.
fn stretch(value: &mut [f64], factor: f64) {
    scale(value, if value.iter().all(|&x| x == 0.0) { f64::NAN } else { factor });
}

fn length(value: &[f64]) -> f64 {
    value.iter().map(|x| x * x).sum::<f64>().sqrt()
}

/// Keeps the digits of a value that is of unit length already.
fn to_unit(value: &mut [f64], sign: f64) {
    let length = length(value);
    scale(value, if (length - 1.0).abs() < 1e-12 { sign } else { sign / length });
}

fn ordinary(width: usize) -> Vec<f64> {
    ORDINARY.iter().copied().cycle().take(width * VARIETY).collect()
}

/// Returns the axes both ways, and some diagonals.
fn directions(width: usize) -> Vec<f64> {
    let axis = |along: usize, sign: f64| (0..width).map(move |i| if i == along { sign } else { 0.0 });
    let signs = |flip: f64| (0..width).flat_map(move |along| axis(along, if along % 2 == 0 { flip } else { -flip }));
    let diagonals = [[1.0, 1.0, 1.0, 1.0], [-1.0, 1.0, 0.0, 0.0], [0.0, -1.0, -1.0, 0.0], [-1.0; 4]];
    let diagonals = diagonals.iter().enumerate().filter(|&(i, _)| width > 2 || i != 2);
    signs(1.0).chain(signs(-1.0)).chain(diagonals.flat_map(|(_, diagonal)| diagonal[..width].to_vec())).collect()
}

fn units(mut values: Vec<f64>, width: usize) -> Vec<f64> {
    values.chunks_mut(width).for_each(|value| to_unit(value, 1.0));
    values
}

/// No turn and a whole one, then quarter and half turns about the axes, and turns about the diagonals.
const TURNS: [[f64; 4]; 17] = {
    const H: f64 = FRAC_1_SQRT_2;
    [
        [0.0, 0.0, 0.0, 1.0],
        [0.0, 0.0, 0.0, -1.0],
        [H, 0.0, 0.0, H],
        [0.0, 1.0, 0.0, 0.0],
        [0.0, 0.0, -H, H],
        [0.0, H, 0.0, H],
        [1.0, 0.0, 0.0, 0.0],
        [0.5, 0.5, 0.5, 0.5],
        [0.0, 0.0, 1.0, 0.0],
        [H, -H, 0.0, 0.0],
        [0.0, 0.0, H, H],
        [0.0, -H, 0.0, H],
        [-H, 0.0, 0.0, H],
        [0.0, H, H, 0.0],
        [-0.5, 0.5, -0.5, -0.5],
        [0.0, -H, 0.0, -H],
        [0.0, 0.0, -1.0, 0.0],
    ]
};

/// Returns the columns of a turn. Those of a special turn are whole numbers.
fn columns(turn: &[f64]) -> [[f64; 3]; 3] {
    let whole = |x: f64| if (x - x.round()).abs() < 1e-12 { x.round() + 0.0 } else { x };
    exact([turn[0], turn[1], turn[2], turn[3]]).columns().map(|column| column.array().map(whole))
}

/// Puts back the last row of an affine transform.
fn affine(matrix: &mut [f64]) {
    let size = matrix.len().isqrt();
    for column in 0..size {
        matrix[column * size + size - 1] = f64::from(column == size - 1);
    }
}

impl Type {
    /// Returns a type whose values have `width` numbers each. It can be equal to another of its `family`, if that has a name.
    pub(crate) fn new(family: &'static str, width: usize, ordinary: &[f64], special: &[f64]) -> Self {
        let (ordinary, special) = (ordinary.into(), special.into());
        let ties: &[Tie] = if family.is_empty() { &[] } else { &[keep] };
        Self { width, ordinary, special, family, ties, repair: Some(keep), beyond: None, is_convention: false }
    }

    fn tied(self, ties: &'static [Tie]) -> Self {
        Self { ties, ..self }
    }

    /// Says how to bring a value that was moved a little back into the type.
    pub(crate) fn repaired(self, repair: fn(&mut [f64])) -> Self {
        Self { repair: Some(repair), ..self }
    }

    /// Adds special values that are outside `range`. Any value outside it is asked only with `promise`.
    fn beyond(self, promise: Promise<bool>, range: [f64; 2], values: &[f64]) -> Self {
        let special = [&self.special, values].concat().into();
        Self { special, repair: Some(keep), beyond: Some((promise, range)), ..self }
    }

    /// Returns a type with one value, such as the count of a list.
    pub(crate) fn fixed(value: &[f64]) -> Self {
        Self::one_of(value.len(), value)
    }

    /// Returns a type whose values are taken in turn, and never moved.
    pub(crate) fn one_of(width: usize, values: &[f64]) -> Self {
        Self { repair: None, ..Self::new("", width, values, &[]) }
    }

    /// Returns every combination of some conventions, given how many names each has.
    pub(crate) fn conventions(counts: &[usize]) -> Self {
        let mut values = Vec::new();
        for mut index in 0..counts.iter().product() {
            for count in counts {
                values.push((index % count) as f64);
                index /= count;
            }
        }
        Self::one_of(counts.len(), &values).crossed()
    }

    /// Tries each ordinary value of this type with every special value of the other arguments.
    pub(crate) fn crossed(self) -> Self {
        Self { is_convention: true, ..self }
    }

    pub(crate) fn number() -> Self {
        Self::new("number", 1, &ordinary(1), &[0.0, 1.0, -1.0, 0.5, 2.0]).tied(&[keep, |x| scale(x, -1.0)])
    }

    /// Returns the type of a number above zero.
    pub(crate) fn size() -> Self {
        Self::new("size", 1, &[0.7, 1.3, 0.4, 2.6, 1.8], &[1.0, 2.0, 0.5])
    }

    /// Returns the type of a radius, which may be zero only with `promise`.
    pub(crate) fn radius(promise: Promise<bool>) -> Self {
        Self::size().beyond(promise, [1e-3, f64::INFINITY], &[0.0]).repaired(|x| x[0] = x[0].abs())
    }

    /// Returns the type of a number that is not negative.
    pub(crate) fn amount() -> Self {
        Self { special: [0.0, 1.0, 2.0, 0.5].into(), ..Self::size() }.repaired(|x| x[0] = x[0].abs())
    }

    /// Returns the type of a step along a line, which may be negative only with `promise`.
    pub(crate) fn step(promise: Promise<bool>) -> Self {
        Self::amount().beyond(promise, [0.0, f64::INFINITY], &[-1.0])
    }

    /// Returns the type of a step round a circle, which may be negative only with `promise`.
    pub(crate) fn turning_step(promise: Promise<bool>) -> Self {
        Self { special: [0.0, FRAC_PI_2, PI, TAU].into(), ..Self::size() }.beyond(
            promise,
            [0.0, f64::INFINITY],
            &[-FRAC_PI_2, -PI],
        )
    }

    /// Returns the type of a number from 0 to 1.
    pub(crate) fn share() -> Self {
        Self::new("share", 1, &[0.3, 0.8, 0.45, 0.1, 0.7], &[0.0, 1.0, 0.5]).repaired(|x| x[0] = x[0].clamp(0.0, 1.0))
    }

    /// Returns the type of a lerp's `t`, which may be outside 0 to 1 only with `promise`.
    pub(crate) fn blend(promise: Promise<bool>) -> Self {
        Self::share().beyond(promise, [0.0, 1.0], &[-1.0, 2.0])
    }

    pub(crate) fn angle() -> Self {
        let special = [0.0, FRAC_PI_2, PI, -FRAC_PI_2, -PI, TAU, 3.0 * FRAC_PI_2, -TAU, FRAC_PI_4];
        Self::new("angle", 1, &ordinary(1), &special).tied(&[keep, |x| x[0] += PI, |x| x[0] -= TAU])
    }

    pub(crate) fn point(width: usize) -> Self {
        Self::new("space", width, &ordinary(width), &[vec![0.0; width], directions(width)].concat())
    }

    /// Returns the type of a point that can also be opposite or parallel to another.
    pub(crate) fn vector(width: usize) -> Self {
        Self::point(width).tied(&[keep, |v| scale(v, -1.0), |v| scale(v, 3.0)])
    }

    /// Returns the type of a vector that is not zero.
    pub(crate) fn direction(width: usize) -> Self {
        let ties: &[Tie] = &[|v| stretch(v, 1.0), |v| stretch(v, -1.0), |v| stretch(v, 3.0)];
        Self::new("space", width, &ordinary(width), &directions(width)).tied(ties)
    }

    pub(crate) fn unit(width: usize) -> Self {
        Self::new("space", width, &units(ordinary(width), width), &units(directions(width), width))
            .tied(&[|v| to_unit(v, 1.0), |v| to_unit(v, -1.0)])
    }

    /// Returns the type of a scale along `width` axes. No factor is zero.
    pub(crate) fn scale(width: usize) -> Self {
        let special = [[1.0, 1.0, 1.0], [-1.0, -1.0, -1.0], [2.0, 2.0, 2.0], [1.0, -1.0, 1.0], [-1.0, 2.0, 1.0]];
        let special = special.iter().take(if width == 1 { 3 } else { 5 }).flat_map(|scale| &scale[..width]);
        Self::new("scale", width, &ordinary(width), &special.copied().collect::<Vec<_>>())
    }

    /// Returns the type of a unit quaternion. It can be the same rotation as another, or its inverse.
    pub(crate) fn rotation() -> Self {
        Self::new("rotation", 4, &units(ordinary(4), 4), TURNS.as_flattened()).tied(&[
            keep,
            |q| scale(q, -1.0),
            |q| scale(&mut q[..3], -1.0),
        ])
    }

    /// Returns a type with `convert` applied to each value.
    pub(crate) fn converted(&self, family: &'static str, convert: &dyn Fn(&[f64]) -> Vec<f64>) -> Self {
        let all = |values: &[f64]| values.chunks(self.width).flat_map(convert).collect::<Vec<_>>();
        Self::new(family, convert(&self.ordinary[..self.width]).len(), &all(&self.ordinary), &all(&self.special))
    }

    pub(crate) fn rotation_matrix() -> Self {
        Self::rotation().converted("matrix", &|turn| columns(turn).as_flattened().to_vec())
    }

    /// Returns the type of an affine transform in `dimensions` that has one of `scales`, then turns, then moves.
    pub(crate) fn pose(dimensions: usize, scales: &[[f64; 3]]) -> Self {
        let turns = match dimensions {
            2 => Self::angle().converted("", &|angle| Exact::turn(Exact::Z, angle[0]).array::<4>().to_vec()),
            _ => Self::rotation(),
        };
        let mut made = [Vec::new(), Vec::new()];
        for (values, turns) in made.iter_mut().zip([&turns.ordinary, &turns.special]) {
            for (place, scale) in scales.iter().enumerate() {
                // In space, the later scales share the turns between them.
                let shared = if place < 2 || dimensions == 2 { 1 } else { scales.len() - 2 };
                for (index, turn) in turns.chunks(4).enumerate().skip(place % shared).step_by(shared) {
                    for (column, factor) in columns(turn).iter().zip(scale).take(dimensions) {
                        values.extend(column[..dimensions].iter().map(|x| x * factor + 0.0).chain([0.0]));
                    }
                    let shift = if (index + place) % 2 == 0 { [0.0; 3] } else { [5.0, -6.0, 7.0] };
                    values.extend(shift[..dimensions].iter().chain(&[1.0]));
                }
            }
        }
        Self::new("matrix", (dimensions + 1).pow(2), &made[0], &made[1]).repaired(affine)
    }

    /// Returns the type of any square matrix of `size` columns.
    pub(crate) fn square(size: usize) -> Self {
        let entries: [&dyn Fn(usize, usize) -> f64; 8] = [
            &|c, r| f64::from(c == r),
            &|_, _| 0.0,
            &|c, r| f64::from((c + 1) % size == r),
            &|c, r| if c == r { -1.0 } else { 0.0 },
            &|c, r| if c + r + 1 == size { [1.0, -1.0][c % 2] } else { 0.0 },
            &|c, r| f64::from(c >= r),
            &|c, r| f64::from(c <= r),
            &|c, r| f64::from(c != r),
        ];
        let special = entries.iter().flat_map(|entry| (0..size * size).map(move |i| entry(i / size, i % size)));
        Self::new("matrix", size * size, &ordinary(size * size), &special.collect::<Vec<_>>())
    }

    /// Returns the type of a box whose edges follow the axes, as its lowest and its highest corner. It may be flat.
    pub(crate) fn aabb(dimensions: usize) -> Self {
        fn sort(corners: &mut [f64]) {
            let (min, max) = corners.split_at_mut(corners.len() / 2);
            min.iter_mut().zip(max).filter(|(min, max)| min > max).for_each(|(min, max)| std::mem::swap(min, max));
        }
        let boxes = [
            [[-1.0; 3], [1.0; 3]],
            [[0.0; 3], [1.0; 3]],
            [[-1.0, 0.0, -1.0], [1.0, 0.0, 1.0]],
            [[1.0, 0.0, 0.0], [2.0, 1.0, 1.0]],
            [[0.0; 3], [0.0; 3]],
            [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]],
            [[-2.0; 3], [-1.0; 3]],
            [[1.0, -1.0, -1.0], [1.0, 1.0, 1.0]],
        ];
        let special: Vec<_> = boxes.iter().flatten().flat_map(|corner| &corner[..dimensions]).copied().collect();
        let mut ordinary = ordinary(2 * dimensions);
        ordinary.chunks_mut(2 * dimensions).for_each(sort);
        Self::new("box", 2 * dimensions, &ordinary, &special).repaired(sort)
    }
}
