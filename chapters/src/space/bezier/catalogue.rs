//! The curves for the gates on shape. All but two ordinary ones are fixed, so that no catch depends on the seed.
//!
//! Each family has gates of its own. A library that is known to fail on one is then still held to the others.

use driftlab_math::random::Random;
use glam::DVec3;

use super::inputs;
use super::polynomial::Polynomial;
use crate::engine::inputs::{lift, power_of_two};
use crate::engine::{Precision, round};

/// The suffix of each family's gates, and how their sentences end.
pub(super) const FAMILIES: [(&str, &str); 7] = [
    ("", "on ordinary curves"),
    ("_symmetric", "on symmetric curves and those of a lower degree"),
    ("_rounded", "on curves that are symmetric or of a lower degree apart from rounding"),
    ("_straight", "on straight curves"),
    ("_degenerate", "with repeated control points or a cusp"),
    ("_small", "on small curves"),
    ("_large", "on large curves and far from the origin"),
];

/// Control points at the subject's precision, with what the oracle knows of them as a Bézier curve.
#[derive(Clone)]
pub(super) struct Specimen {
    pub points: Vec<DVec3>,
    pub curve: Polynomial,
    /// The length of the control polygon, or 1 where it has none.
    pub size: f64,
    /// The size that errors are divided by. Far from the origin, a point's rounding error grows with its coordinates.
    pub reach: f64,
}

impl Specimen {
    pub(super) fn new(points: impl IntoIterator<Item = DVec3>) -> Self {
        let points: Vec<_> = points.into_iter().map(rounded).collect();
        let polygon: f64 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let size = if polygon > 0.0 { polygon } else { 1.0 };
        Self { curve: Polynomial::bezier(&points), size, reach: size + points[0].length(), points }
    }

    pub(super) fn moved(&self, by: impl Fn(DVec3) -> DVec3) -> Self {
        Self::new(self.points.iter().copied().map(by))
    }
}

/// Returns a point at the subject's precision.
pub(super) fn rounded(point: DVec3) -> DVec3 {
    Precision::pick(DVec3::new(round(point.x), round(point.y), round(point.z)), point)
}

/// Returns the factors that make a small and a large curve.
pub(super) fn scales() -> [f64; 2] {
    Precision::pick([-12, 14], [-20, 30]).map(power_of_two)
}

/// The curves of each of the [`FAMILIES`].
pub(super) type Families = [Vec<Specimen>; 7];

/// The families for each degree, in the plane and in space.
pub(super) struct Catalogue([[Families; 2]; 2]);

impl Catalogue {
    pub(super) fn new(random: &mut Random) -> Self {
        Self([quadratics(random), cubics(random)].map(|flat| {
            let spatial = in_space(&flat, random);
            [flat, spatial]
        }))
    }

    /// Returns the curves with this many control points and dimensions.
    pub(super) fn families(&self, points: usize, dimensions: usize) -> &Families {
        &self.0[points - 3][dimensions - 2]
    }
}

fn specimens<const N: usize>(curves: &[[[i8; 2]; N]]) -> Vec<Specimen> {
    curves.iter().map(|curve| Specimen::new(curve.map(|point| lift(point.map(f64::from))))).collect()
}

fn seeded<const N: usize>(random: &mut Random) -> [Specimen; 2] {
    [(); 2].map(|()| Specimen::new(inputs::ordinary::<N>(random).map(lift)))
}

fn quadratics(random: &mut Random) -> Families {
    let mut ordinary = specimens(&[[[1, 0], [2, 5], [7, -1]], [[3, 4], [-4, 2], [2, -3]]]);
    ordinary.extend(seeded::<3>(random));
    // In the second curve, y has no t² term.
    let symmetric = specimens(&[[[-1, 1], [0, -1], [1, 1]], [[0, 0], [5, 2], [3, 4]]]);
    let straight = specimens(&[
        [[0, 1], [3, 1], [6, 1]],
        [[2, 5], [2, 4], [2, -3]],
        [[1, 1], [4, 5], [7, 9]],
        [[1, 1], [10, 13], [4, 5]],
    ]);
    let degenerate =
        specimens(&[[[2, 3], [2, 3], [5, 7]], [[2, 3], [5, 7], [5, 7]], [[2, 3], [5, 7], [2, 3]], [[2, 3]; 3]]);
    families(ordinary, &symmetric, straight, degenerate)
}

fn cubics(random: &mut Random) -> Families {
    // These have one inflection, two inflections, and a loop.
    let mut ordinary = specimens(&[
        [[1, 0], [2, 5], [5, -4], [9, 2]],
        [[0, 1], [6, 7], [1, 6], [8, 0]],
        [[-1, 0], [9, 6], [-4, 5], [5, -1]],
    ]);
    ordinary.extend(seeded::<4>(random));
    // Two parabolas written as cubics, two graphs of a cubic function, and an arch.
    let symmetric = specimens(&[
        [[0, 0], [1, 3], [2, 3], [3, 0]],
        [[0, 0], [2, 4], [5, 4], [9, 0]],
        [[0, 0], [1, 2], [2, -2], [3, 0]],
        [[0, 0], [2, 5], [4, -1], [6, 1]],
        [[0, 0], [0, 4], [4, 4], [4, 0]],
    ]);
    let straight = specimens(&[
        [[0, 1], [2, 1], [4, 1], [6, 1]],
        [[2, 5], [2, 4], [2, 1], [2, -3]],
        [[1, 1], [4, 5], [7, 9], [10, 13]],
        [[1, 1], [19, 25], [-11, -15], [7, 9]],
    ]);
    let degenerate = specimens(&[
        [[1, 1], [1, 1], [4, 6], [7, 0]],
        [[1, 1], [4, 6], [7, 0], [7, 0]],
        [[1, 1], [4, 6], [4, 6], [7, 0]],
        [[2, 3], [2, 3], [5, 7], [5, 7]],
        [[1, 1], [7, 5], [-4, 6], [1, 1]],
        [[0, 0], [4, 4], [0, 4], [4, 0]],
        [[2, 3]; 4],
    ]);
    families(ordinary, &symmetric, straight, degenerate)
}

fn families(
    ordinary: Vec<Specimen>,
    symmetric: &[Specimen],
    straight: Vec<Specimen>,
    degenerate: Vec<Specimen>,
) -> Families {
    // Each again with its axes swapped, at another size, and where every coordinate is negative.
    let swapped = symmetric.iter().map(|s| s.moved(|p| DVec3::new(2.5 * p.y - 17.0, 2.5 * p.x - 29.0, 0.0)));
    // Tenths are not exact, so sums that should cancel leave noise of either sign.
    let in_tenths = |s: &Specimen| s.moved(|p| DVec3::new(0.1 * p.x + 0.3 * p.y + 0.7, 0.7 * p.y - 0.9, 0.0));
    let noisy = symmetric.iter().chain(&straight[2..3]).map(in_tenths).collect();
    let [small, mut large] =
        scales().map(|scale| ordinary[..2].iter().map(|s| s.moved(|p| p * scale)).collect::<Vec<_>>());
    large.push(ordinary[0].moved(|p| p + DVec3::new(1.0, -2.0, 0.0) * Precision::pick(32.0, 1e4)));
    large.push(ordinary[1].moved(|p| (p + DVec3::new(-12.0, 12.0, 0.0)) * scales()[1]));
    [ordinary, symmetric.iter().cloned().chain(swapped).collect(), noisy, straight, degenerate, small, large]
}

/// Sets each curve into a plane in space, and twists the ordinary ones out of theirs.
fn in_space(flat: &Families, random: &mut Random) -> Families {
    // Seen along z, a curve in the first plane is straight.
    let planes: [fn(DVec3) -> DVec3; 3] = [
        |p| DVec3::new(p.x, 0.5 * p.x, p.y),
        |p| DVec3::new(p.y, 0.0, p.x),
        |p| DVec3::new(p.x - 0.5 * p.y, p.y + 0.25 * p.x, 0.5 * p.x + p.y),
    ];
    let tilt =
        |family: &Vec<Specimen>| family.iter().zip(planes.iter().cycle()).map(|(s, plane)| s.moved(plane)).collect();
    let mut families: Families = flat.each_ref().map(tilt);
    families[0] = flat[0]
        .iter()
        .map(|s| {
            Specimen::new(
                s.points.iter().zip([1.0, -2.0, 3.0, -4.0]).map(|(p, z)| p.with_z(z * random.range(1.0, 2.0))),
            )
        })
        .collect();
    families
}
