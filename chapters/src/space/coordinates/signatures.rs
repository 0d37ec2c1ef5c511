//! The types of each operation's arguments, from which its special inputs are made.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_4};

use super::volume::Volume;
use crate::engine::oracle::{exact, matrix};
use crate::engine::special::{Signatures, Type};
use crate::engine::{Form, Matrix, Numbers};
use crate::ops::coordinates::{self as ops, Bounds, Camera, Clip, Gaze, Handedness};

pub(super) fn declare(all: &mut Signatures) {
    let (hand, point, up) = (&Type::conventions(&[Handedness::ALL.len()]), &Type::point(3), &Type::unit(3));
    all.add(ops::FACE_TOWARDS, &[point, point, up]).only(has_a_view);
    all.add(ops::LOOK_AT, &[hand, point, point, up]).only(|form, (_, gaze)| has_a_view(form, gaze));
    all.add(ops::LOOK_ROTATION, &[hand, point, point, up]).only(|form, (_, gaze)| has_a_view(form, gaze));
    all.add(ops::RELATIVE_TO_ORIGIN, &[point, point]);
    projections(all);
    screens(all, point);
}

fn has_a_view(form: &Form, Gaze { eye, target, up }: Gaze) -> bool {
    let sight = exact(target) - exact(eye);
    sight.length() > 1e-2 && (sight.cross(exact(up)).length() > 1e-2 || form.promised(ops::VIEWS_CHOOSE_UP))
}

fn projections(all: &mut Signatures) {
    let both = &Type::conventions(&[Handedness::ALL.len(), Clip::ALL.len()]);
    let (size, number) = (&Type::size(), &Type::number());
    let fov = &Type::new("", 1, &[0.9, 1.3], &[FRAC_PI_2, FRAC_PI_3, FRAC_PI_4, 1.0]);
    let (far, endless) = (&Type::new("", 1, &[30.0, 7.5], &[4.0, 1000.0]), &Type::fixed(&[f64::INFINITY]));
    for (op, far) in [
        (ops::PERSPECTIVE, far),
        (ops::PERSPECTIVE_REVERSED, far),
        (ops::PERSPECTIVE_INFINITE, endless),
        (ops::PERSPECTIVE_INFINITE_REVERSED, endless),
    ] {
        all.add(op, &[both, fov, size, size, far]);
    }
    let sides = &Type::new("sides", 2, &[-0.7, 1.3, 0.4, 2.6, -1.9, -0.3], &[-1.0, 1.0, 0.0, 1.0, -1.0, 0.0, 1.0, 2.0]);
    for (op, near) in [
        (ops::FRUSTUM, size),
        (ops::FRUSTUM_REVERSED, size),
        (ops::ORTHOGRAPHIC, number),
        (ops::ORTHOGRAPHIC_REVERSED, number),
    ] {
        all.add(op, &[both, sides, sides, near, far]);
    }
}

fn screens(all: &mut Signatures, point: &Type) {
    let bounds = Bounds { left: -1.0, right: 1.0, bottom: -1.0, top: 1.0, near: 0.5, far: 4.0 };
    let volumes = |hand, clip| [Volume::frustum(hand, clip, bounds), Volume::orthographic(hand, clip, bounds)];
    let [perspective, orthographic] =
        volumes(Handedness::Right, Clip::OpenGl).map(|volume| Type::fixed(volume.matrix().as_flattened()));
    let w = |m: Matrix<4>, [x, y, z]: [f64; 3]| matrix::apply(&m, [x, y, z, 1.0])[3];
    all.add(ops::PROJECT, &[&perspective, point])
        .or(&[&orthographic, point])
        .only(move |_, (m, point)| w(m, point) > 0.1);
    for (op, m) in [(ops::UNPROJECT_PERSPECTIVE, &perspective), (ops::UNPROJECT_ORTHOGRAPHIC, &orthographic)] {
        all.add(op, &[m, point]).only(|_, (_, ndc)| ndc[2].abs() < 1.01);
    }

    // The screen is two pixels wide, so the special points are its corners, its edges and its centre.
    let (mut cameras, mut count) = (Vec::new(), 0);
    for (handedness, clip) in Handedness::ALL.into_iter().flat_map(|hand| Clip::ALL.map(|clip| (hand, clip))) {
        for volume in volumes(handedness, clip) {
            let (view, projection) = (matrix::identity(), volume.matrix());
            Camera { view, projection, handedness, y_down: volume.top < 0.0, depth: volume.depth, size: [2.0; 2] }
                .put(&mut cameras);
            count += 1;
        }
    }
    let camera = &Type::one_of(cameras.len() / count, &cameras).crossed();
    all.add(ops::TO_SCREEN, &[camera, point]).only(move |_, (camera, point)| w(camera.projection, point).abs() > 0.1);
    all.add(ops::FROM_SCREEN, &[camera, point]).only(|_, (_, screen)| (-0.01..1.01).contains(&screen[2]));
    all.add(ops::PICKING_RAY, &[camera, &Type::point(2)]);
}
