//! Mistakes that the gates must catch. One in a projection also trips its gates in the other conventions.

mod typed_in;

use super::far;
use super::sound::{frame, from_screen, matrix, picking_ray, rotation, to_screen, view};
use super::volume::Volume;
use crate::engine::oracle::matrix;
use crate::engine::{Faults, Matrix, Unrounded, round};
use crate::ops::coordinates::{self as ops, Camera, Handedness, Lens};

pub(super) fn declare(faults: Faults) -> Faults {
    screen(projections(views(faults))).with(|faults| typed_in::declare(depths(faults)))
}

fn depths(faults: Faults) -> Faults {
    faults
        .fault("takes a near plane at zero for a missing one", &["ortho_at_zero"], |s| {
            s.op(ops::ORTHOGRAPHIC, |(hand, clip, bounds)| {
                let near = if bounds.near == 0.0 { 0.1 } else { bounds.near };
                matrix(Volume { near, ..Volume::orthographic(hand, clip, bounds) })
            })
        })
        .fault("reverses OpenGL's depth from 1 to 0", &["reversed_rh_gl", "infinite_reversed_lh_gl"], |s| {
            let to_zero = |(hand, clip, lens)| matrix(Volume { depth: [1.0, 0.0], ..Volume::lens(hand, clip, lens) });
            s.op(ops::PERSPECTIVE_REVERSED, to_zero).op(ops::PERSPECTIVE_INFINITE_REVERSED, to_zero)
        })
        .fault("reverses depth only in centred perspective", &["frustum_reversed_rh_dx", "ortho_reversed_lh_gl"], |s| {
            s.op(ops::FRUSTUM_REVERSED, |(hand, clip, bounds)| matrix(Volume::frustum(hand, clip, bounds)))
                .op(ops::ORTHOGRAPHIC_REVERSED, |(hand, clip, bounds)| matrix(Volume::orthographic(hand, clip, bounds)))
        })
}

fn views(faults: Faults) -> Faults {
    faults
        .fault(
            "confuses a camera's pose with its view",
            &["face_towards", "look_at_rh", "look_at_lh", "look_rotation_rh", "look_rotation_lh"],
            |s| {
                s.op(ops::FACE_TOWARDS, |gaze| round(view(Handedness::Left, gaze)))
                    .op(ops::LOOK_AT, |(hand, gaze)| round(frame(hand.forward(), gaze)))
                    .op(ops::LOOK_ROTATION, |(hand, gaze)| round(rotation(frame(hand.forward(), gaze))))
            },
        )
        .fault("makes a view left-handed by negating Z alone", &["look_at_lh"], |s| {
            s.op(ops::LOOK_AT, |(hand, gaze)| {
                let flip = |[x, y, z, w]: [f64; 4]| [x, y, -z * hand.forward(), w];
                round(view(Handedness::Right, gaze).map(flip))
            })
        })
}

fn projections(faults: Faults) -> Faults {
    faults
        .fault(
            "takes the field of view for the horizontal one",
            &["perspective_rh_gl", "infinite_lh_dx", "reversed_rh_vk", "infinite_reversed_lh_vk"],
            |s| {
                s.op(ops::PERSPECTIVE, |(hand, clip, lens)| matrix(Volume::lens(hand, clip, sideways(lens))))
                    .op(ops::PERSPECTIVE_INFINITE, |(hand, clip, lens)| {
                        matrix(Volume::lens(hand, clip, sideways(lens)))
                    })
                    .op(ops::PERSPECTIVE_REVERSED, |(hand, clip, lens)| {
                        matrix(Volume::reversed(hand, clip, sideways(lens)))
                    })
                    .op(ops::PERSPECTIVE_INFINITE_REVERSED, |(hand, clip, lens)| {
                        matrix(Volume::reversed(hand, clip, sideways(lens)))
                    })
            },
        )
        .fault(
            "stores the matrix by rows",
            &["frustum_rh_gl", "frustum_off_centre_lh_vk", "ortho_lh_dx", "ortho_off_centre_rh_gl"],
            |s| {
                s.op(ops::FRUSTUM, |(hand, clip, bounds)| {
                    matrix::transpose(matrix(Volume::frustum(hand, clip, bounds)))
                })
                .op(ops::ORTHOGRAPHIC, |(hand, clip, bounds)| {
                    matrix::transpose(matrix(Volume::orthographic(hand, clip, bounds)))
                })
            },
        )
        .fault("flips Y's scale and not its offset", &["ortho_off_centre_rh_vk", "ortho_off_centre_lh_vk"], |s| {
            s.op(ops::ORTHOGRAPHIC, |(hand, clip, bounds)| {
                let volume = Volume::orthographic(hand, clip, bounds);
                let mut m = matrix(Volume { top: 1.0, ..volume });
                m[1][1] *= volume.top;
                m
            })
        })
        .fault("keeps the right-handed offsets in a left-handed frustum", &["frustum_off_centre_lh_gl"], |s| {
            s.op(ops::FRUSTUM, |(hand, clip, bounds)| {
                let mut m = matrix(Volume::frustum(hand, clip, bounds));
                m[2][..2].iter_mut().for_each(|offset| *offset *= -hand.forward());
                m
            })
        })
        .fault("negates the whole matrix, which clips everything", &["perspective_lh_dx"], |s| {
            s.op(ops::PERSPECTIVE, |(hand, clip, lens)| matrix(Volume::lens(hand, clip, lens)).map(|c| c.map(|x| -x)))
        })
        .fault("leaves out the divide by w", &["project", "unproject_perspective"], |s| {
            s.op(ops::PROJECT, |(m, point)| undivided(m, point))
                .op(ops::UNPROJECT_PERSPECTIVE, |(m, ndc)| undivided(matrix::invert(m), ndc))
        })
        .fault("unprojects as if the box were centred", &["unproject_ortho"], |s| {
            s.op(ops::UNPROJECT_ORTHOGRAPHIC, |(m, [x, y, z])| [x / m[0][0], y / m[1][1], (z - m[3][2]) / m[2][2]])
        })
}

fn screen(faults: Faults) -> Faults {
    faults
        .fault("counts pixels up from the bottom", &["to_screen", "round_trip"], |s| {
            s.op(ops::TO_SCREEN, |(camera, point)| Some(to_screen(Camera { y_down: !camera.y_down, ..camera }, point)))
        })
        .fault("divides by a negative w", &["behind_camera"], |s| {
            s.op(ops::TO_SCREEN, |(camera, point)| Some(to_screen(camera, point)))
        })
        .fault("adds half a pixel on the way back", &["from_screen"], |s| {
            s.op(ops::FROM_SCREEN, |(camera, [x, y, depth])| round(from_screen(camera, [x + 0.5, y + 0.5, depth])))
        })
        .fault("picks as if depth always ran from 0 to 1", &["picking_ray"], |s| {
            s.op(ops::PICKING_RAY, |(camera, pixel)| picking_ray(Camera { depth: [0.0, 1.0], ..camera }, pixel))
        })
        .fault("rounds to f32 before subtracting the origin", &["floating_origin"], |s| {
            s.op(ops::RELATIVE_TO_ORIGIN, |(Unrounded(origin), Unrounded(position))| {
                far::rounded_first(origin, position)
            })
        })
}

fn sideways(lens: Lens) -> Lens {
    Lens { fov_y: 2.0 * libm::atan(libm::tan(lens.fov_y / 2.0) / lens.aspect), ..lens }
}

fn undivided(m: Matrix<4>, [x, y, z]: [f64; 3]) -> [f64; 3] {
    let [x, y, z, _] = matrix::apply(&m, [x, y, z, 1.0]);
    round([x, y, z])
}
