//! The bundled subjects, and the sound one that faults are made from.

use driftlab_math::rotation as math;
use glam::EulerRot::{self, *};
use glam::{Mat3, Mat3A, Mat4, Quat};

use super::{Operations, Order};
use crate::rotation::exact::{Exact, exact};

/// glam's name for an order, and for the extrinsic order that is the same with its angles backwards.
fn names(order: Order) -> [EulerRot; 2] {
    match order {
        Order::XYZ => [XYZ, ZYXEx],
        Order::XZY => [XZY, YZXEx],
        Order::YXZ => [YXZ, ZXYEx],
        Order::YZX => [YZX, XZYEx],
        Order::ZXY => [ZXY, YXZEx],
        Order::ZYX => [ZYX, XYZEx],
        Order::XYX => [XYX, XYXEx],
        Order::XZX => [XZX, XZXEx],
        Order::YXY => [YXY, YXYEx],
        Order::YZY => [YZY, YZYEx],
        Order::ZXZ => [ZXZ, ZXZEx],
        Order::ZYZ => [ZYZ, ZYZEx],
    }
}

pub(super) fn glam() -> Operations {
    Operations::new()
        .from_euler(|order, [a, b, c]| Quat::from_euler(names(order)[0], a, b, c).to_array())
        .to_euler(|order, q| Quat::from_array(q).to_euler(names(order)[0]).into())
        .matrix_from_euler(|order, [a, b, c]| Mat3::from_euler(names(order)[0], a, b, c).to_cols_array_2d())
        .matrix_to_euler(|order, m| Mat3::from_cols_array_2d(&m).to_euler(names(order)[0]).into())
        .forms(|| vec![("Mat3A", mat3a()), ("Mat4", mat4()), ("extrinsic, backwards", extrinsic())])
}

fn mat3a() -> Operations {
    Operations::new()
        .matrix_from_euler(|order, [a, b, c]| Mat3A::from_euler(names(order)[0], a, b, c).to_cols_array_2d())
        .matrix_to_euler(|order, m| Mat3A::from_cols_array_2d(&m).to_euler(names(order)[0]).into())
}

fn mat4() -> Operations {
    Operations::new()
        .matrix_from_euler(|order, [a, b, c]| {
            Mat3::from_mat4(Mat4::from_euler(names(order)[0], a, b, c)).to_cols_array_2d()
        })
        .matrix_to_euler(|order, m| Mat4::from_mat3(Mat3::from_cols_array_2d(&m)).to_euler(names(order)[0]).into())
}

fn extrinsic() -> Operations {
    Operations::new()
        .from_euler(|order, [a, b, c]| Quat::from_euler(names(order)[1], c, b, a).to_array())
        .to_euler(|order, q| {
            let (c, b, a) = Quat::from_array(q).to_euler(names(order)[1]);
            [a, b, c]
        })
        .matrix_from_euler(|order, [a, b, c]| Mat3::from_euler(names(order)[1], c, b, a).to_cols_array_2d())
}

pub(super) fn math() -> Operations {
    Operations::new()
        .wrap(math::wrap)
        .wrap_positive(math::wrap_positive)
        .shortest_turn(math::shortest_turn)
        .lerp_angle(math::lerp_angle)
        .bisect(|a, b| math::lerp_angle(a, b, 0.5))
        .turn_towards(math::turn_towards)
}

/// `f64`, rounded once.
pub(super) fn reference() -> Operations {
    math()
        .from_euler(|order, angles| order.rotation(angles).round())
        .to_euler(|order, q| order.angles(exact(q)))
        .matrix_from_euler(|order, angles| order.rotation(angles).matrix())
        .matrix_to_euler(|order, m| order.angles(Exact::from_matrix(m)))
}
