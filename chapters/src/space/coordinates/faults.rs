//! Mistakes that the gates must catch. One in a projection also trips its gates in the other conventions.

use driftlab::Contract;

use super::reference::{frame, from_screen, matrix, picking_ray, rotation, to_screen, view};
use super::volume::Volume;
use super::{Camera, Handedness, Lens, Operations, far};
use crate::space::exact::{self, narrow, round, wide, widen};
use crate::space::transforms::Matrix;

pub(super) fn declare(contract: Contract<Operations>) -> Contract<Operations> {
    screen(projections(views(contract)))
}

fn views(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault(
            "confuses a camera's pose with its view",
            &["face_towards", "look_at_rh", "look_at_lh", "look_rotation_rh", "look_rotation_lh"],
            |s| {
                s.face_towards(|gaze| narrow(view(Handedness::Left, gaze)))
                    .look_at(|hand, gaze| narrow(frame(hand.forward(), gaze)))
                    .look_rotation(|hand, gaze| narrow(rotation(frame(hand.forward(), gaze))))
            },
        )
        .fault("makes a view left-handed by negating Z alone", &["look_at_lh"], |s| {
            s.look_at(|hand, gaze| {
                let flip = |[x, y, z, w]: [f64; 4]| [x, y, -z * hand.forward(), w];
                narrow(view(Handedness::Right, gaze).map(flip))
            })
        })
}

fn projections(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault(
            "takes the field of view for the horizontal one",
            &["perspective_rh_gl", "infinite_lh_dx", "reversed_rh_vk", "infinite_reversed_lh_vk"],
            |s| {
                s.perspective(|hand, clip, lens| matrix(Volume::lens(hand, clip, sideways(lens))))
                    .perspective_infinite(|hand, clip, lens| matrix(Volume::lens(hand, clip, sideways(lens))))
                    .perspective_reversed(|hand, clip, lens| matrix(Volume::reversed(hand, clip, sideways(lens))))
                    .perspective_infinite_reversed(|hand, clip, lens| {
                        matrix(Volume::reversed(hand, clip, sideways(lens)))
                    })
            },
        )
        .fault(
            "stores the matrix by rows",
            &["frustum_rh_gl", "frustum_off_centre_lh_vk", "ortho_lh_dx", "ortho_off_centre_rh_gl"],
            |s| {
                s.frustum(|hand, clip, bounds| matrix(Volume::frustum(hand, clip, bounds)).map(exact::transpose))
                    .orthographic(|hand, clip, bounds| {
                        matrix(Volume::orthographic(hand, clip, bounds)).map(exact::transpose)
                    })
            },
        )
        .fault("flips Y's scale and not its offset", &["ortho_off_centre_rh_vk", "ortho_off_centre_lh_vk"], |s| {
            s.orthographic(|hand, clip, bounds| {
                let volume = Volume::orthographic(hand, clip, bounds);
                let mut m = matrix(Volume { top: 1.0, ..volume })?;
                m[1][1] *= volume.top as f32;
                Some(m)
            })
        })
        .fault("keeps the right-handed offsets in a left-handed frustum", &["frustum_off_centre_lh_gl"], |s| {
            s.frustum(|hand, clip, bounds| {
                let mut m = matrix(Volume::frustum(hand, clip, bounds))?;
                m[2][..2].iter_mut().for_each(|offset| *offset *= -hand.forward() as f32);
                Some(m)
            })
        })
        .fault("negates the whole matrix, which clips everything", &["perspective_lh_dx"], |s| {
            s.perspective(|hand, clip, lens| Some(matrix(Volume::lens(hand, clip, lens))?.map(|c| c.map(|x| -x))))
        })
        .fault("leaves out the divide by w", &["project", "unproject_perspective"], |s| {
            s.project(|m, point| undivided(widen(m), point))
                .unproject_perspective(|m, ndc| undivided(exact::invert(widen(m)), ndc))
        })
        .fault("unprojects as if the box were centred", &["unproject_ortho"], |s| {
            s.unproject_orthographic(|m: Matrix<4>, [x, y, z]| [x / m[0][0], y / m[1][1], (z - m[3][2]) / m[2][2]])
        })
}

fn screen(contract: Contract<Operations>) -> Contract<Operations> {
    contract
        .fault("counts pixels up from the bottom", &["to_screen", "round_trip"], |s| {
            s.to_screen(|camera, point| Some(to_screen(Camera { y_down: !camera.y_down, ..camera }, point)))
        })
        .fault("divides by a negative w", &["behind_camera"], |s| {
            s.to_screen(|camera, point| Some(to_screen(camera, point)))
        })
        .fault("adds half a pixel on the way back", &["from_screen"], |s| {
            s.from_screen(|camera, [x, y, depth]| round(from_screen(camera, wide([x + 0.5, y + 0.5, depth]))))
        })
        .fault("picks as if depth always ran from 0 to 1", &["picking_ray"], |s| {
            s.picking_ray(|camera, pixel| picking_ray(Camera { depth: [0.0, 1.0], ..camera }, pixel))
        })
        .fault("rounds to f32 before subtracting the origin", &["floating_origin"], |s| {
            s.relative_to_origin(far::rounded_first)
        })
}

fn sideways(lens: Lens) -> Lens {
    Lens { fov_y: 2.0 * libm::atanf(libm::tanf(lens.fov_y / 2.0) / lens.aspect), ..lens }
}

fn undivided(m: exact::Wide<4>, [x, y, z]: [f32; 3]) -> [f32; 3] {
    let [x, y, z, _] = exact::apply(&m, wide([x, y, z, 1.0]));
    round([x, y, z])
}
