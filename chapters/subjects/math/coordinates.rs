//! The operations of `coordinates` that `driftlab-math` has.

use driftlab_math::space::camera as math;
use driftlab_math::space::camera::Convention;
use driftlab_math::space::origin::FloatingOrigin;
use glam::{Mat4, Vec2, Vec3};

use crate::engine::Subject;
use crate::ops::coordinates::{self as ops, Bounds, Camera, Clip, Handedness, Lens};

pub(crate) fn subject() -> Subject {
    Subject::f32()
        .op_f32(ops::PERSPECTIVE, |(hand, clip, lens)| perspective(convention(hand, clip), lens))
        .op_f32(ops::PERSPECTIVE_INFINITE, |(hand, clip, lens)| perspective(convention(hand, clip), lens))
        .op_f32(ops::PERSPECTIVE_REVERSED, |(hand, clip, lens)| reversed(hand, clip, lens))
        .op_f32(ops::PERSPECTIVE_INFINITE_REVERSED, |(hand, clip, lens)| reversed(hand, clip, lens))
        .op_f32(ops::FRUSTUM, |(hand, clip, bounds)| boxed(Convention::frustum, convention(hand, clip), bounds))
        .op_f32(ops::ORTHOGRAPHIC, |(hand, clip, bounds)| {
            boxed(Convention::orthographic, convention(hand, clip), bounds)
        })
        .op_f32(ops::FRUSTUM_REVERSED, |(hand, clip, bounds)| {
            boxed(Convention::frustum, convention(hand, clip).reversed(), bounds)
        })
        .op_f32(ops::ORTHOGRAPHIC_REVERSED, |(hand, clip, bounds)| {
            boxed(Convention::orthographic, convention(hand, clip).reversed(), bounds)
        })
        .op_f32(ops::TO_SCREEN, |(camera, point)| read(camera).to_screen(point.into()).map(Into::into))
        .op_f32(ops::FROM_SCREEN, |(camera, screen)| {
            read(camera).from_screen(screen.into()).unwrap_or(Vec3::NAN).into()
        })
        .op_f32(ops::PICKING_RAY, |(camera, pixel)| {
            let (start, direction) = read(camera).picking_ray(pixel.into()).unwrap_or((Vec3::NAN, Vec3::NAN));
            [start.into(), direction.into()]
        })
        .op_f32(ops::RELATIVE_TO_ORIGIN, |(origin, at)| FloatingOrigin::new(origin.into()).to_local(at.into()).into())
}

fn convention(hand: Handedness, clip: Clip) -> Convention {
    let convention = match clip {
        Clip::OpenGl => Convention::OPEN_GL,
        Clip::DirectX => Convention::DIRECT_X,
        Clip::Vulkan => Convention::VULKAN,
    };
    if hand == Handedness::Left { convention.left_handed() } else { convention }
}

fn perspective(convention: Convention, lens: Lens<f32>) -> [[f32; 4]; 4] {
    convention.perspective(lens.fov_y, lens.aspect, lens.near, lens.far).to_cols_array_2d()
}

fn reversed(hand: Handedness, clip: Clip, lens: Lens<f32>) -> [[f32; 4]; 4] {
    perspective(convention(hand, clip).reversed(), lens)
}

fn boxed(
    build: fn(Convention, Vec2, Vec2, f32, f32) -> Mat4,
    convention: Convention,
    Bounds { left, right, bottom, top, near, far }: Bounds<f32>,
) -> [[f32; 4]; 4] {
    build(convention, Vec2::new(left, bottom), Vec2::new(right, top), near, far).to_cols_array_2d()
}

fn read(Camera { view, projection, handedness, y_down, depth, size }: Camera<f32>) -> math::Camera {
    let mut convention = convention(handedness, Clip::OpenGl);
    (convention.y_down, convention.depth) = (y_down, depth);
    let [view, projection] = [view, projection].map(|m| Mat4::from_cols_array_2d(&m));
    math::Camera::new(view, projection, convention, size.into())
}
