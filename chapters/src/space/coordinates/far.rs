//! What f32 makes of a scene far from the origin, and what a floating origin restores.

use driftlab::{Plot, Scale, stats};
use driftlab_math::random::Random;
use glam::DVec3;

use super::Operations;
use crate::space::bench::{Bench, roundings};
use crate::space::exact::{self, norm};

const ERROR: Scale = Scale::new("m").rel(1e-6);

/// A camera, and an object a metre from it.
type Scene = ([f64; 3], [f64; 3]);
type Relative = fn([f64; 3], [f64; 3]) -> [f32; 3];

/// Positions that are kept in f32, as in a game with no floating origin.
pub(super) fn rounded_first(origin: [f64; 3], position: [f64; 3]) -> [f32; 3] {
    [0, 1, 2].map(|i| position[i] as f32 - origin[i] as f32)
}

pub(super) fn measure(bench: &mut Bench<Operations>, distance: f64, random: &mut Random) {
    let directions: Vec<[DVec3; 2]> = (0..12).map(|_| [random.direction(), random.direction()]).collect();
    let scenes = |distance: f64| -> Vec<Scene> {
        directions.iter().map(|&[out, on]| ((out * distance).into(), (out * distance + on).into())).collect()
    };
    let offset = |(camera, object): &Scene| [0, 1, 2].map(|i| object[i] - camera[i]);
    let miss = |relative: Relative, scene: &Scene| exact::distance(relative(scene.0, scene.1), offset(scene));
    let worst = |relative, distance| stats::max(scenes(distance).iter().map(|scene| miss(relative, scene)));

    let Some(relative) = bench.first(|s| s.relative_to_origin) else { return };
    let spacing = (distance as f32).next_up() - distance as f32;
    bench.lab.metric("f32_spacing", spacing, ERROR);
    bench.lab.headline("f32_error", worst(rounded_first, distance), ERROR);
    bench.lab.headline("floating_origin_error", worst(relative, distance), ERROR);
    bench.gate(
        ("floating_origin", 1.0, "near a floating origin, a position is rounded once, however far out"),
        |s| s.relative_to_origin,
        &[scenes(distance), scenes(1e9)].concat(),
        |relative, scene| roundings(miss(relative, scene), norm(&offset(scene))),
    );

    let curve = |relative| (0..=14).map(|i| libm::exp10(f64::from(i) / 2.0)).map(move |d| (d, worst(relative, d)));
    bench.lab.plot(
        Plot::new("far", "An object one metre from the camera, ever further from the origin")
            .x("distance from the origin", "m")
            .y("worst error in its position", "m")
            .log_x()
            .log_y()
            .marked_line("positions in f32", curve(rounded_first))
            .marked_line("floating origin", curve(relative)),
    );
}
