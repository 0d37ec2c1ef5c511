//! nalgebra: `UnitQuaternion` first, and its rotation matrices and complex numbers as other types.

use driftlab_chapters::ops::angles::{self, Order};
use driftlab_chapters::ops::{interpolation, quaternions, vectors};
use nalgebra::{
    Matrix3, Quaternion, Reflection, Rotation2, Rotation3, SVector, Unit, UnitComplex, UnitQuaternion, Vector3,
};

use crate::Subject;

fn vector<const N: usize>(v: [f32; N]) -> SVector<f32, N> {
    v.into()
}

fn unit<const N: usize>(v: [f32; N]) -> Unit<SVector<f32, N>> {
    Unit::new_unchecked(v.into())
}

fn quat(q: [f32; 4]) -> UnitQuaternion<f32> {
    Unit::new_unchecked(Quaternion::from(q))
}

fn xyzw(q: UnitQuaternion<f32>) -> [f32; 4] {
    q.coords.into()
}

fn rotation(columns: [[f32; 3]; 3]) -> Rotation3<f32> {
    Rotation3::from_matrix_unchecked(Matrix3::from(columns))
}

fn columns(rotation: Rotation3<f32>) -> [[f32; 3]; 3] {
    rotation.into_inner().into()
}

pub(super) fn library() -> Subject {
    // `try_slerp`, which `slerp` calls, asks for t from 0 to 1.
    let interpolation = Subject::f32()
        .op_f32(interpolation::SLERP, |(a, b, t)| xyzw(quat(a).slerp(&quat(b), t)))
        .promise(interpolation::SLERP_EXTRAPOLATES, false)
        // It is documented as a blend of the ends as given.
        .promise(interpolation::NLERP_TAKES_SHORT_WAY, false)
        .op_f32(interpolation::NLERP, |(a, b, t)| xyzw(quat(a).nlerp(&quat(b), t)));
    interpolation.or(vectors()).or(angles()).or(quaternions())
}

/// The caller chooses the least length. Below this one a square is subnormal.
fn try_normalize<const N: usize>(v: [f32; N]) -> Option<[f32; N]> {
    vector(v).try_normalize(f32::MIN_POSITIVE.sqrt()).map(Into::into)
}

fn reflect<const N: usize>((v, normal): ([f32; N], [f32; N])) -> [f32; N] {
    let mut v = vector(v);
    Reflection::new(unit(normal), 0.0).reflect(&mut v);
    v.into()
}

fn vectors() -> Subject {
    Subject::f32()
        .op_f32(vectors::DOT, |(a, b)| vector(a).dot(&vector(b)))
        .op_f32(vectors::DOT_2D, |(a, b)| vector(a).dot(&vector(b)))
        .op_f32(vectors::CROSS, |(a, b)| vector(a).cross(&vector(b)).into())
        .op_f32(vectors::CROSS_2D, |(a, b)| vector(a).perp(&vector(b)))
        .op_f32(vectors::NORMALIZE, |v| vector(v).normalize().into())
        .op_f32(vectors::NORMALIZE_2D, |v| vector(v).normalize().into())
        .op_f32(vectors::TRY_NORMALIZE, try_normalize)
        .op_f32(vectors::TRY_NORMALIZE_2D, try_normalize)
        .op_f32(vectors::CLAMP_LENGTH, |(v, max)| vector(v).cap_magnitude(max).into())
        .op_f32(vectors::CLAMP_LENGTH_2D, |(v, max)| vector(v).cap_magnitude(max).into())
        .op_f32(vectors::ANGLE, |(a, b)| vector(a).angle(&vector(b)))
        .op_f32(vectors::ANGLE_2D, |(a, b)| vector(a).angle(&vector(b)))
        .op_f32(vectors::SIGNED_ANGLE_2D, |(a, b)| UnitComplex::rotation_between(&vector(a), &vector(b)).angle())
        .op_f32(vectors::REFLECT, reflect)
        .op_f32(vectors::REFLECT_2D, reflect)
        .op_f32(vectors::LERP, |(a, b, t)| vector(a).lerp(&vector(b), t).into())
        .op_f32(vectors::LERP_2D, |(a, b, t)| vector(a).lerp(&vector(b), t).into())
        .op_f32(vectors::SLERP, |(a, b, t)| vector(a).slerp(&vector(b), t).into())
        .op_f32(vectors::SLERP_2D, |(a, b, t)| vector(a).slerp(&vector(b), t).into())
}

/// nalgebra's roll, pitch and yaw are the order ZYX, backwards.
fn zyx((roll, pitch, yaw): (f32, f32, f32)) -> [f32; 3] {
    [yaw, pitch, roll]
}

fn angles() -> Subject {
    Subject::f32()
        .op_f32(angles::WRAP, |angle| UnitComplex::new(angle).angle())
        .op_f32(angles::SHORTEST_TURN, |(from, to)| UnitComplex::new(from).angle_to(&UnitComplex::new(to)))
        .op_f32(angles::LERP_ANGLE, |(from, to, t)| UnitComplex::new(from).slerp(&UnitComplex::new(to), t).angle())
        .promise(angles::EULER_ORDERS, vec![Order::ZYX])
        .op_f32(angles::FROM_EULER, |(_, [yaw, pitch, roll])| xyzw(UnitQuaternion::from_euler_angles(roll, pitch, yaw)))
        .op_f32(angles::TO_EULER, |(_, q)| zyx(quat(q).euler_angles()))
        .op_f32(angles::MATRIX_FROM_EULER, |(_, [yaw, pitch, roll])| {
            columns(Rotation3::from_euler_angles(roll, pitch, yaw))
        })
        .op_f32(angles::MATRIX_TO_EULER, |(_, m)| zyx(rotation(m).euler_angles()))
        .form(
            "Rotation2",
            Subject::f32()
                .op_f32(angles::SHORTEST_TURN, |(from, to)| Rotation2::new(from).angle_to(&Rotation2::new(to)))
                .op_f32(angles::LERP_ANGLE, |(from, to, t)| Rotation2::new(from).slerp(&Rotation2::new(to), t).angle()),
        )
        // It asks for three orthonormal axes, which rules out the orders that repeat one.
        .form(
            "euler_angles_ordered",
            Subject::f32()
                .promise(angles::EULER_ORDERS, Order::TAIT_BRYAN.to_vec())
                .op_f32(angles::MATRIX_TO_EULER, |(order, m)| {
                    rotation(m).euler_angles_ordered(order.axes().map(Vector3::ith_axis), false).0
                }),
        )
}

/// nalgebra says `None` for no rotation.
fn axis_angle(found: Option<(Unit<Vector3<f32>>, f32)>) -> ([f32; 3], f32) {
    found.map_or(([0.0; 3], 0.0), |(axis, angle)| (axis.into_inner().into(), angle))
}

fn quaternions() -> Subject {
    Subject::f32()
        .op_f32(quaternions::MULTIPLY, |(a, b)| xyzw(quat(a) * quat(b)))
        .op_f32(quaternions::INVERSE, |q| xyzw(quat(q).inverse()))
        .op_f32(quaternions::NORMALIZE, |q| xyzw(Unit::new_normalize(Quaternion::from(q))))
        .op_f32(quaternions::ROTATE, |(q, v)| (quat(q) * vector(v)).into())
        .op_f32(quaternions::ANGLE_BETWEEN, |(a, b)| quat(a).angle_to(&quat(b)))
        .op_f32(quaternions::FROM_AXIS_ANGLE, |(axis, angle)| xyzw(UnitQuaternion::from_axis_angle(&unit(axis), angle)))
        .op_f32(quaternions::TO_AXIS_ANGLE, |q| axis_angle(quat(q).axis_angle()))
        .promise(quaternions::ANGLE_IS_AT_MOST_PI, true)
        .op_f32(quaternions::FROM_SCALED_AXIS, |v| xyzw(UnitQuaternion::from_scaled_axis(vector(v))))
        .op_f32(quaternions::TO_SCALED_AXIS, |q| quat(q).scaled_axis().into())
        .op_f32(quaternions::MATRIX_FROM_AXIS_ANGLE, |(axis, angle)| {
            columns(Rotation3::from_axis_angle(&unit(axis), angle))
        })
        .op_f32(quaternions::TO_MATRIX, |q| columns(quat(q).to_rotation_matrix()))
        .op_f32(quaternions::FROM_MATRIX, |m| xyzw(UnitQuaternion::from_rotation_matrix(&rotation(m))))
        .op_f32(quaternions::ARC, |(from, to)| UnitQuaternion::rotation_between(&vector(from), &vector(to)).map(xyzw))
        .promise(quaternions::ARC_TAKES_ANY_LENGTH, true)
        .op_f32(quaternions::ARC_2D, |(from, to)| {
            let angle = UnitComplex::rotation_between(&vector(from), &vector(to)).angle();
            Some(xyzw(UnitQuaternion::from_axis_angle(&Vector3::z_axis(), angle)))
        })
        .form(
            "Rotation3",
            Subject::f32()
                .op_f32(quaternions::ANGLE_BETWEEN, |(a, b)| {
                    quat(a).to_rotation_matrix().angle_to(&quat(b).to_rotation_matrix())
                })
                .op_f32(quaternions::TO_AXIS_ANGLE, |q| axis_angle(quat(q).to_rotation_matrix().axis_angle()))
                .op_f32(quaternions::ARC, |(from, to)| {
                    Some(xyzw(Rotation3::rotation_between(&vector(from), &vector(to))?.into()))
                }),
        )
}
