//! The bundled subjects.

use driftlab_math::space::camera::{self as math, Convention};
use driftlab_math::space::origin::FloatingOrigin;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec3A, camera};

use super::{Bounds, Camera, Clip, Gaze, Handedness, Lens, Operations};
use crate::space::transforms::Matrix;

pub(super) fn glam() -> Operations {
    macro_rules! facing {
        ($function:ident) => {
            Operations::new().face_towards(|Gaze { eye, target, up }| {
                let pose = camera::model::$function(eye.into(), target.into(), up.into(), Vec3::Z, Vec3::Y);
                Mat4::from(pose).to_cols_array_2d()
            })
        };
    }
    glam_coordinates!().or(glam_coordinates!(camera)).or(facing!(look_at_mat4)).forms(|| {
        let models = vec![("Affine3", facing!(look_at_affine3)), ("Affine3A", facing!(look_at_affine3a))];
        [glam_coordinates!(camera forms), models].concat()
    })
}

pub(super) fn math() -> Operations {
    Operations::new()
        .perspective(|hand, clip, lens| perspective(convention(hand, clip), lens))
        .perspective_infinite(|hand, clip, lens| perspective(convention(hand, clip), lens))
        .perspective_reversed(reversed)
        .perspective_infinite_reversed(reversed)
        .frustum(|hand, clip, bounds| boxed(Convention::frustum, convention(hand, clip), bounds))
        .orthographic(|hand, clip, bounds| boxed(Convention::orthographic, convention(hand, clip), bounds))
        .to_screen(|camera, point| read(camera).to_screen(point.into()).map(Into::into))
        .from_screen(|camera, screen| read(camera).from_screen(screen.into()).unwrap_or(Vec3::NAN).into())
        .picking_ray(|camera, pixel| {
            let (start, direction) = read(camera).picking_ray(pixel.into()).unwrap_or((Vec3::NAN, Vec3::NAN));
            [start.into(), direction.into()]
        })
        .relative_to_origin(|origin, at| FloatingOrigin::new(origin.into()).to_local(at.into()).into())
}

fn convention(hand: Handedness, clip: Clip) -> Convention {
    let convention = match clip {
        Clip::OpenGl => Convention::OPEN_GL,
        Clip::DirectX => Convention::DIRECT_X,
        Clip::Vulkan => Convention::VULKAN,
    };
    if hand == Handedness::Left { convention.left_handed() } else { convention }
}

fn perspective(convention: Convention, lens: Lens) -> Option<Matrix<4>> {
    Some(convention.perspective(lens.fov_y, lens.aspect, lens.near, lens.far).to_cols_array_2d())
}

fn reversed(hand: Handedness, clip: Clip, lens: Lens) -> Option<Matrix<4>> {
    perspective(convention(hand, clip).reversed(), lens)
}

fn boxed(
    build: fn(Convention, Vec2, Vec2, f32, f32) -> Mat4,
    convention: Convention,
    Bounds { left, right, bottom, top, near, far }: Bounds,
) -> Option<Matrix<4>> {
    Some(build(convention, Vec2::new(left, bottom), Vec2::new(right, top), near, far).to_cols_array_2d())
}

fn read(Camera { view, projection, handedness, y_down, depth, size }: Camera) -> math::Camera {
    let mut convention = convention(handedness, Clip::OpenGl);
    (convention.y_down, convention.depth) = (y_down, depth);
    let [view, projection] = [view, projection].map(|m| Mat4::from_cols_array_2d(&m));
    math::Camera::new(view, projection, convention, size.into())
}
