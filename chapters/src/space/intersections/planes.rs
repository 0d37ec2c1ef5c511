//! Points against planes, and planes against each other.

use driftlab_math::random::Random;
use glam::DVec3;

use super::by_hand::FLOOR;
use super::frames::{FRAMES, Placed, every_order};
use super::scenes::{Feature, Regime, Shape, Touch, across, array, vector};
use super::{BOUND, closest};
use crate::engine::oracle::exact;
use crate::engine::oracle::matrix::distance;
use crate::engine::{Bench, Decline, Gate, roundings, wrong_unless};
use crate::ops::intersections::{self as ops, Plane};

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let mut special = Vec::new();
    for frame in FRAMES {
        let point = |height: f64| [2.0, height, -1.5].placed(frame);
        special.extend([3.0, 0.0, -0.5].map(|height| (point(height), FLOOR.placed(frame), point(0.0))));
    }
    closest::to_a_point(bench, "closest_plane", ops::CLOSEST_ON_PLANE, &special, random);

    let mut cases: Vec<_> = special.iter().map(|&(point, plane, _)| (point, plane)).collect();
    for regime in [Regime::Near, Regime::Small, Regime::Large] {
        for (setting, side) in regime.settings(random).into_iter().zip([1.0, -1.0].into_iter().cycle()) {
            let (plane, Touch { point, normal }) = Plane::draw(setting.size, Feature::Edge, random);
            cases.push((array(point + normal * side * setting.away * setting.size), plane));
        }
    }
    let says = "The distance to a plane is positive in front of it and negative behind it, at any scale.";
    bench.check(
        Gate::roundings("distance_to_plane", BOUND, says),
        ops::DISTANCE_TO_PLANE,
        &cases,
        |(point, plane), got| {
            let want = (exact(point) - exact(plane.point)).inner(exact(plane.normal));
            roundings(want.off(got), vector(point).length() + vector(plane.point).length())
        },
    );

    let says = "Three planes meet in their one common point, in every order.";
    bench.check_calls(
        Gate::roundings("intersect_planes", BOUND, says),
        &corners(random),
        |form, &([a, b, c], want)| {
            if want.is_none() && !form.promised(ops::DEGENERATE_INPUT) {
                return Err(Decline::Unsupported);
            }
            let got = form.call(ops::INTERSECT_PLANES, (a, b, c))?;
            form.note(move || format!("it should give {want:?}"));
            let (Some(got), Some(want)) = (got, want) else { return Ok(wrong_unless(got == want)) };
            let volume = vector(a.normal).dot(vector(b.normal).cross(vector(c.normal))).abs();
            Ok(roundings(distance(got, want), (vector(want).length() + 1.0) / volume))
        },
    );
}

/// Returns sets of three planes with their common point: perpendicular planes, slanted ones, and then sets with two
/// parallel.
fn corners(random: &mut Random) -> Vec<([Plane; 3], Option<[f64; 3]>)> {
    let point = random.in_ball() * 4.0;
    let mut cases = Vec::new();
    let slanted = [(); 2].map(|()| DVec3::AXES.map(|axis| (axis + random.in_ball() * 0.5).normalize()));
    for normals in [DVec3::AXES, slanted[0], slanted[1].map(|normal| -normal)] {
        let planes =
            normals.map(|normal| Plane { point: array(point + across(normal, random)), normal: array(normal) });
        cases.extend(every_order(planes).map(|planes| (planes, Some(point.into()))));
    }
    let parallel =
        [FLOOR, Plane { point: [0.0, 2.0, 0.0], ..FLOOR }, Plane { point: [1.0; 3], normal: [1.0, 0.0, 0.0] }];
    cases.extend(every_order(parallel).map(|planes| (planes, None)));
    cases
}
