//! Culling against a camera's view.
//!
//! The sides of each view come from its corners, and never from its matrix. A shape that must be culled lies wholly
//! outside one side, since the usual test, side by side, may keep one that just misses an edge.

use driftlab_math::random::Random;
use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::contacts::{HAIR, Probe, sides};
use super::scenes::{Touch, array};
use super::verdicts::{self, NO, Verdict, YES, strict};
use crate::engine::{Bench, Matrix, Op, round};
use crate::ops::coordinates::Clip;
use crate::ops::intersections::{self as ops, Aabb, Sphere};

type Culling<S> = Op<(Clip, Matrix<4>, S), bool>;

/// The far plane's distance. The near plane's is 1.
const FAR: f64 = 9.0;

struct View {
    clip: Clip,
    matrix: Matrix<4>,
    perspective: bool,
    /// The middle of the window on the near plane, which is 2 wide and 1.5 high.
    middle: [f64; 2],
    to_world: DAffine3,
    scale: f64,
}

impl View {
    /// `depths` are those of the near and the far plane in clip space.
    fn new(clip: Clip, depths: [f64; 2], perspective: bool, middle: [f64; 2], to_world: DAffine3) -> Self {
        // Each row acts on (x, y, distance ahead, 1).
        let w = if perspective { [0.0, 0.0, 1.0, 0.0] } else { [0.0, 0.0, 0.0, 1.0] };
        let x = [1.0, 0.0, -middle[0] * w[2], -middle[0] * w[3]];
        let y = [0.0, 1.0, -middle[1] * w[2], -middle[1] * w[3]].map(|entry| entry / 0.75);
        let slope = (depths[1] * (FAR * w[2] + w[3]) - depths[0]) / (FAR - 1.0);
        let projection = DMat4::from_cols_array_2d(&[x, y, [0.0, 0.0, slope, depths[0] - slope], w]).transpose();
        let scale = to_world.matrix3.x_axis.length();
        // A perspective matrix has the distance in world units for its w.
        let matrix = projection * DMat4::from(to_world.inverse()) * if perspective { scale } else { 1.0 };
        Self { clip, matrix: round(matrix.to_cols_array_2d()), perspective, middle, to_world, scale }
    }

    /// Returns a point in the world, by shares that run from -1 to 1 across, up and along the view.
    fn point(&self, [across, up, along]: [f64; 3]) -> DVec3 {
        let ahead = 1.0 + (FAR - 1.0) * (along + 1.0) / 2.0;
        let spread = if self.perspective { ahead } else { 1.0 };
        let [x, y] = [self.middle[0] + across, self.middle[1] + 0.75 * up];
        self.to_world.transform_point3(DVec3::new(x * spread, y * spread, ahead))
    }

    /// Returns a touch near the middle of one side.
    fn touch(&self, side: [f64; 3], random: &mut Random) -> Touch {
        let shares = side.map(|sign| if sign == 0.0 { random.range(-0.3, 0.3) } else { sign });
        let point = self.point(shares);
        let step = |axis: usize| {
            let mut moved = shares;
            moved[axis % 3] += 0.5;
            self.point(moved) - point
        };
        let axis = side.iter().position(|&sign| sign != 0.0).expect("a side has a direction");
        let normal = step(axis + 1).cross(step(axis + 2)).normalize();
        Touch { point, normal: normal * normal.dot(point - self.point([0.0; 3])).signum() }
    }
}

/// Returns centred, off-centre and orthographic views in both ranges of depth. One is left-handed, and one has reversed
/// depth.
fn views(random: &mut Random) -> [View; 6] {
    let right_handed = DVec3::new(1.0, 1.0, -1.0);
    let mut somewhere = |stretch: DVec3| {
        let turn = DQuat::from_array(random.direction().extend(0.7).into()).normalize();
        DAffine3::from_scale_rotation_translation(stretch, turn, random.in_ball() * 8.0 * stretch.x)
    };
    [
        View::new(Clip::OpenGl, [-1.0, 1.0], true, [0.0; 2], DAffine3::from_scale(right_handed)),
        View::new(Clip::OpenGl, [-1.0, 1.0], true, [0.4, -0.2], somewhere(right_handed * 0.125)),
        View::new(Clip::OpenGl, [-1.0, 1.0], false, [-2.0, 0.5], somewhere(right_handed * 32.0)),
        View::new(Clip::DirectX, [0.0, 1.0], true, [0.0; 2], somewhere(DVec3::splat(4.0))),
        View::new(Clip::DirectX, [0.0, 1.0], false, [0.5, 1.0], somewhere(right_handed)),
        View::new(Clip::DirectX, [1.0, 0.0], true, [-0.2, 0.3], somewhere(right_handed * 0.5)),
    ]
}

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    let views = views(random);
    let point = |centre: DVec3, _: f64| array(centre);
    let sphere = |centre: DVec3, radius: f64| Sphere { centre: array(centre), radius };
    let cube = |centre: DVec3, half: f64| Aabb { min: array(centre - half), max: array(centre + half) };

    overlap(bench, ops::OVERLAP_FRUSTUM_SPHERE, &views, sphere, random);
    overlap(bench, ops::OVERLAP_FRUSTUM_BOX, &views, cube, random);
    containment(bench, ops::CONTAINS_FRUSTUM_POINT, &views, point, random);
    containment(bench, ops::CONTAINS_FRUSTUM_SPHERE, &views, sphere, random);
    containment(bench, ops::CONTAINS_FRUSTUM_BOX, &views, cube, random);
}

/// Returns a small shape in the middle of the view, and one behind the camera, where dividing by w would bring it into
/// view.
fn ahead_and_behind<S>(view: &View, around: fn(DVec3, f64) -> S) -> Vec<(S, Verdict)> {
    let at = |along: f64| around(view.point([0.0, 0.0, along]), view.scale / 4.0);
    vec![(at(0.0), YES), (at(-2.5), NO)]
}

fn overlap<S: Probe>(
    bench: &mut Bench,
    op: Culling<S>,
    views: &[View],
    around: fn(DVec3, f64) -> S,
    random: &mut Random,
) {
    let mut cases = Vec::new();
    for (i, view) in views.iter().enumerate() {
        let mut shapes = ahead_and_behind(view, around);
        shapes.push((around(view.point([0.0; 3]), view.scale * 64.0), YES));
        for (j, side) in sides(&[1]).into_iter().enumerate() {
            let (touch, size) = (view.touch(side, random), view.scale * [0.25, 1.0, 8.0][(i + j) % 3]);
            for (gap, verdict) in [(HAIR, NO), (-HAIR, YES)] {
                shapes.push((S::beyond(touch.moved_out(gap * view.scale), size, j, random), verdict));
            }
        }
        cases.extend(shapes.into_iter().map(|(shape, verdict)| ((view.clip, view.matrix, shape), verdict)));
    }
    let says =
        "A shape that reaches into a view is kept, and one that is wholly outside any of its six sides is culled.";
    verdicts::check(bench, strict(op, "", says.into()), op, &cases);

    // This view is large, and holds the centres of the empty spheres.
    let wide = (DMat4::from_translation(DVec3::Z / 2.0) * DMat4::from_scale(DVec3::splat(0.0625))).to_cols_array_2d();
    let in_either = |&empty| [Clip::OpenGl, Clip::DirectX].map(|clip| ((clip, wide, empty), NO));
    let gate = strict(op, "_empty", "An empty shape is never in view.".into()).given(ops::FRUSTUM_CULLS_EMPTY_SHAPES);
    verdicts::check(bench, gate, op, &S::EMPTY.iter().flat_map(in_either).collect::<Vec<_>>());
}

fn containment<S: Probe>(
    bench: &mut Bench,
    op: Culling<S>,
    views: &[View],
    around: fn(DVec3, f64) -> S,
    random: &mut Random,
) {
    let mut cases = Vec::new();
    for view in views {
        let mut shapes = ahead_and_behind(view, around);
        for side in sides(&[1]) {
            let touch = view.touch(side, random);
            for (gap, verdict) in [(HAIR, NO), (-HAIR, YES)] {
                let inward = touch.moved_out(gap * view.scale).reversed();
                shapes.push((S::beyond(inward, view.scale / 16.0, 0, random), verdict));
            }
        }
        cases.extend(shapes.into_iter().map(|(shape, verdict)| ((view.clip, view.matrix, shape), verdict)));
    }
    let says = "A view contains a shape only if no part of that sticks out of any of its six sides.";
    verdicts::check(bench, strict(op, "", says.into()), op, &cases);
}
