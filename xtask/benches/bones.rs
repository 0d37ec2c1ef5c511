//! What it costs to blend two poses. Run it with the feature `scalar` too, for glam without SIMD.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, Throughput};
use driftlab_math::random::Random;
use glam::Quat;

/// Neighbouring keyframes, up to a quarter turn apart.
fn poses(bones: usize) -> Vec<(Quat, Quat)> {
    let mut random = Random::new(1);
    let mut turn = |most: f64| Quat::from_axis_angle(random.direction().as_vec3(), random.range(0.0, most) as f32);
    let pair = |_| {
        let from = turn(std::f64::consts::PI);
        (from, from * turn(std::f64::consts::FRAC_PI_2))
    };
    (0..bones).map(pair).collect()
}

fn blend(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    poses: &[(Quat, Quat)],
    mix: impl Fn(Quat, Quat, f32) -> Quat,
) {
    let mut blended = vec![Quat::IDENTITY; poses.len()];
    group.bench_function(BenchmarkId::new(name, poses.len()), |bencher| {
        bencher.iter(|| {
            let t = black_box(0.3);
            blended.iter_mut().zip(black_box(poses)).for_each(|(bone, &(from, to))| *bone = mix(from, to, t));
            black_box(&mut blended);
        });
    });
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group(if cfg!(feature = "scalar") { "bones, scalar" } else { "bones, SIMD" });
    for poses in [64, 1024, 100_000].map(poses) {
        group.throughput(Throughput::Elements(poses.len() as u64));
        blend(&mut group, "lerp", &poses, |from, to, t| from * (1.0 - t) + to * t);
        // glam's `lerp` takes the short way and normalises.
        blend(&mut group, "nlerp", &poses, Quat::lerp);
        blend(&mut group, "slerp", &poses, Quat::slerp);
    }
    group.finish();
}
