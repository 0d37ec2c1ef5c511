//! What each library fails, and why. `tests/rotation/witnesses.rs` shows each without the harness.

use crate::known::{Failure, NOT_FINITE, PLAIN};

pub(super) const NALGEBRA: &str = "nalgebra";
pub(super) const ULTRAVIOLET: &str = "ultraviolet";
pub(super) const ULTRAVIOLET_9: &str = "ultraviolet-0.9.0";
pub(super) const CGMATH: &str = "cgmath";
pub(super) const GLAM_20: &str = "glam-0.20.2";
pub(super) const GLAM_28: &str = "glam-0.28.0";
pub(super) const GLAM_33: &str = "glam-0.33.2";

const OLD_GLAMS: &[&str] = &[GLAM_20, GLAM_28, GLAM_33];
const ULTRAVIOLETS: &[&str] = &[ULTRAVIOLET, ULTRAVIOLET_9];

const WEIGHTED_LERP: &str = "a precision limit: a(1 - t) + bt has exact ends, and may move between equal ones";
const OFFSET_LERP: &str = "a precision limit: a + (b - a)t keeps equal ends, and misses b when a is far larger";
const ARC_COSINE: &str = "a precision limit: the arc cosine of an f32 cannot tell small angles from zero";

pub(super) const VECTORS: &[Failure] = &[
    (
        "a range limit: a subnormal squared length has few digits, so the result is Some and not of unit length",
        &[
            (OLD_GLAMS, &["try_normalize_tiny"], &["", "Vec3A"], 0.5),
            (OLD_GLAMS, &["try_normalize_tiny_2d"], PLAIN, 0.5),
        ],
    ),
    (
        "a range limit: past 1.8e19 the norm overflows, and the result is Some of a zero vector",
        &[(&[NALGEBRA], &["try_normalize_huge", "try_normalize_huge_2d"], PLAIN, 5.0)],
    ),
    (
        "a range limit, since lifted: it multiplies three lengths before it divides",
        &[
            (OLD_GLAMS, &["project_rescaled", "reject_rescaled"], &["", "Vec3A"], NOT_FINITE),
            (OLD_GLAMS, &["project_rescaled_2d", "reject_rescaled_2d"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        OFFSET_LERP,
        &[
            (&[GLAM_20, GLAM_28], &["lerp_ends"], &["", "Vec3A"], 2.0),
            (&[GLAM_20, GLAM_28, CGMATH], &["lerp_ends_2d"], PLAIN, 2.0),
            (&[CGMATH], &["lerp_ends"], PLAIN, 2.0),
        ],
    ),
    (
        WEIGHTED_LERP,
        &[
            (&[GLAM_33], &["lerp_equal_ends"], &["", "Vec3A"], 5e-7),
            (&[GLAM_33, NALGEBRA, ULTRAVIOLET, ULTRAVIOLET_9], &["lerp_equal_ends_2d"], PLAIN, 5e-7),
            (&[NALGEBRA], &["lerp_equal_ends"], PLAIN, 5e-7),
            (ULTRAVIOLETS, &["lerp_equal_ends"], &["", "Vec3x4"], 5e-7),
        ],
    ),
    (
        "a range limit, lifted in 0.34.4: the product of both squared lengths overflows or underflows",
        &[
            (OLD_GLAMS, &["angle_rescaled"], &["", "Vec3A"], NOT_FINITE),
            (OLD_GLAMS, &["angle_rescaled_2d"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a range limit: the cross product's squared length overflows or underflows",
        &[(&[CGMATH], &["angle_rescaled"], PLAIN, 5.0)],
    ),
    (
        ARC_COSINE,
        &[
            (OLD_GLAMS, &["angle_precision"], &["", "Vec3A"], 1e-3),
            (&[GLAM_20, GLAM_28, GLAM_33, NALGEBRA], &["angle_precision_2d"], PLAIN, 2e-3),
            (&[NALGEBRA], &["angle_precision"], PLAIN, 2e-3),
        ],
    ),
    (
        "a precision limit: it divides by the sine of an angle that it knows only to 1e-4 rad",
        &[(&[GLAM_33], &["slerp_nearly_opposite"], &["", "Vec3A"], 0.5)],
    ),
    (
        "a bug: a cosine that rounds below -1 gives NaN, and at -1 it stays at its start, which only try_slerp reports",
        &[
            (
                &[NALGEBRA],
                &[
                    "slerp_opposite",
                    "slerp_opposite_2d",
                    "slerp_opposite_axes",
                    "slerp_opposite_axes_2d",
                    "slerp_nearly_opposite",
                    "slerp_nearly_opposite_2d",
                ],
                PLAIN,
                NOT_FINITE,
            ),
            (&[NALGEBRA], &["slerp_*_special", "slerp_2d_*_special"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a bug: it normalises a zero vector between aligned ends, which the docs rule out only for the SIMD types",
        &[
            (
                ULTRAVIOLETS,
                &[
                    "slerp_parallel",
                    "slerp_parallel_2d",
                    "slerp_opposite",
                    "slerp_opposite_2d",
                    "slerp_opposite_axes",
                    "slerp_opposite_axes_2d",
                ],
                PLAIN,
                NOT_FINITE,
            ),
            (ULTRAVIOLETS, &["slerp_*_special", "slerp_2d_*_special"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a precision limit: the second vector of its basis is mostly rounding",
        &[(ULTRAVIOLETS, &["slerp_nearly_opposite", "slerp_nearly_opposite_2d"], PLAIN, 0.5)],
    ),
    (
        "a trade-off: within 1e-4 of the target it jumps there, even on a step of zero",
        &[
            (&[GLAM_28, GLAM_33], &["move_towards_short"], &["", "Vec3A"], 5.0),
            (&[GLAM_28, GLAM_33], &["move_towards_short_2d"], PLAIN, 5.0),
        ],
    ),
    (
        "a range limit, lifted in 0.34.4: the angle overflows or underflows, and where it is NaN the call panics",
        &[(&[GLAM_28, GLAM_33], &["rotate_towards_rescaled_2d"], PLAIN, NOT_FINITE)],
    ),
    (
        "a range limit: the angle and the cross product overflow or underflow, and where the angle is NaN the call panics",
        &[(&[GLAM_33], &["rotate_towards_rescaled"], &["", "Vec3A"], NOT_FINITE)],
    ),
    (
        "a bug, fixed in 0.30.1: when aligned it returns the target, with the target's length and whatever the \
         step",
        &[
            (&[GLAM_28], &["rotate_towards_parallel_2d", "rotate_towards_opposite_2d"], PLAIN, 200.0),
            (&[GLAM_28], &["rotate_towards_2d_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a bug: it turns about a cross product that is rounding noise",
        &[(&[GLAM_33], &["rotate_towards_opposite"], &["", "Vec3A"], 10.0)],
    ),
];

pub(super) const ANGLES: &[Failure] = &[
    (
        "a precision limit: a negative angle has a whole turn added and taken off again",
        &[(&[CGMATH], &["wrap_small"], PLAIN, 2.0)],
    ),
    (
        "a precision limit: a tiny negative angle gives a whole turn, which the documented range leaves out",
        &[(&[CGMATH], &["wrap_positive_range"], PLAIN, 2.0)],
    ),
    (
        "a bug: it steps half the difference away from the other angle",
        &[(&[CGMATH], &["bisect"], PLAIN, 1.0), (&[CGMATH], &["bisect_*_special"], PLAIN, 5.0)],
    ),
    (
        "a bug, fixed in 0.9.1: Mat4::from_euler_angles gives another rotation than Mat3's",
        &[
            (&[ULTRAVIOLET_9], &["matrix_from_euler"], &["Mat4"], 5.0),
            (&[ULTRAVIOLET_9], &["matrix_from_euler_*_special"], &["Mat4"], 5.0),
        ],
    ),
    (
        "a bug, fixed in 0.24.2: it has no case for gimbal lock, and reads the outer angles from rounding",
        &[
            (
                &[GLAM_20],
                &[
                    "euler_round_trip",
                    "to_euler_at_pole",
                    "to_euler_pole_precision",
                    "to_euler_right_angles",
                    "to_euler_pole_quadrants",
                    "to_euler_pole_rounded",
                ],
                PLAIN,
                10.0,
            ),
            (&[GLAM_20], &["to_euler_*_special"], PLAIN, 2.0),
        ],
    ),
    (
        "a bug: its case for gimbal lock needs a sine of 1 or more, so one ULP short the outer angles are \
         rounding",
        &[
            (&[NALGEBRA], &["euler_round_trip", "to_euler_at_pole", "to_euler_right_angles"], PLAIN, 10.0),
            (&[NALGEBRA], &["to_euler_pole_rounded", "matrix_to_euler_pole_rounded"], PLAIN, 10.0),
            (&[NALGEBRA], &["to_euler_pole_precision"], PLAIN, 0.5),
        ],
    ),
    (
        "a bug: where euler_angles_ordered reports gimbal lock, its first angle can have the wrong sign",
        &[
            (&[NALGEBRA], &["matrix_to_euler_near_pole"], &["euler_angles_ordered"], 1e-3),
            (
                &[NALGEBRA],
                &[
                    "matrix_to_euler_pole_precision",
                    "matrix_to_euler_at_pole",
                    "matrix_to_euler_right_angles",
                    "matrix_to_euler_pole_quadrants",
                ],
                &["euler_angles_ordered"],
                10.0,
            ),
            (&[NALGEBRA], &["matrix_to_euler_at_special"], &["euler_angles_ordered"], 2.0),
        ],
    ),
    (
        "a bug: euler_angles_ordered does not clamp the middle angle's sine, and gives NaN",
        &[
            (&[NALGEBRA], &["matrix_to_euler_pole_rounded"], &["euler_angles_ordered"], NOT_FINITE),
            (&[NALGEBRA], &["matrix_to_euler_near_special"], &["euler_angles_ordered"], NOT_FINITE),
        ],
    ),
    (
        "a trade-off: a zone round each pole is treated as the pole, out to 3.6 degrees in cgmath",
        &[
            (&[GLAM_28], &["to_euler_near_pole"], PLAIN, 1e-4),
            (&[CGMATH], &["to_euler_near_pole"], PLAIN, 0.02),
            (&[CGMATH], &["to_euler_pole_degrees"], PLAIN, 0.2),
        ],
    ),
    (
        "a trade-off: its case for the pole is also taken beside it",
        &[(&[GLAM_28], &["to_euler_pole_precision"], PLAIN, 5e-3)],
    ),
    (
        "a bug: the pole's case doubles a half angle, which for -q gives up to 2π",
        &[(&[GLAM_28, CGMATH], &["to_euler_range"], PLAIN, 10.0)],
    ),
    (
        "a precision limit: just outside its cut-off, the outer angles are read from entries that are mostly \
         rounding",
        &[(&[GLAM_33], &["to_euler_pole_precision"], PLAIN, 0.05)],
    ),
];

pub(super) const QUATERNIONS: &[Failure] = &[
    (
        "a bug, fixed in 0.24.0: the angle and the axis's length are both read from w",
        &[(&[GLAM_20], &["to_axis_angle_small", "to_scaled_axis"], PLAIN, 5.0)],
    ),
    (
        "a precision limit: Rotation3's angle is the arc cosine of its trace",
        &[(&[NALGEBRA], &["to_axis_angle_small"], &["Rotation3"], 1e-3)],
    ),
    (
        "a bug: Rotation3::axis_angle is documented up to π, but its axis is the skew part, which vanishes there",
        &[
            (&[NALGEBRA], &["to_axis_angle_half_turn", "to_axis_angle_right_angles"], &["Rotation3"], 10.0),
            (&[NALGEBRA], &["to_axis_angle_*_special"], &["Rotation3"], NOT_FINITE),
        ],
    ),
    (
        "a bug: the plane of the identity is NaN",
        &[
            (
                ULTRAVIOLETS,
                &["to_axis_angle_identity", "to_axis_angle_right_angles", "to_axis_angle_rounded"],
                PLAIN,
                NOT_FINITE,
            ),
            (ULTRAVIOLETS, &["to_axis_angle_*_special"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a bug, in the code or the docs: the angle is documented as at most π, and reaches 2π",
        &[(ULTRAVIOLETS, &["to_axis_angle_range"], PLAIN, 10.0)],
    ),
    (
        "a precision limit: each component is a square root, so one near zero is off by 2e-4",
        &[(ULTRAVIOLETS, &["from_matrix_precision"], &["", "Rotor3x4"], 1e-3)],
    ),
    (
        "a bug: the signs come from the matrix's skew part, which is zero at half a turn",
        &[
            (ULTRAVIOLETS, &["from_matrix_half_turn", "from_matrix_right_angles"], &["", "Rotor3x4"], 10.0),
            (ULTRAVIOLETS, &["from_matrix_*_special"], &["", "Rotor3x4"], 5.0),
        ],
    ),
    (
        "a bug: Rotation3::rotation_between does not clamp its cosine, and gives NaN",
        &[
            (&[NALGEBRA], &["arc_parallel", "arc_nearly_opposite"], &["Rotation3"], NOT_FINITE),
            (&[NALGEBRA], &["arc_near_special"], &["Rotation3"], NOT_FINITE),
        ],
    ),
    (
        "a precision limit: UnitQuaternion::rotation_between turns about a cross product that is mostly rounding",
        &[(&[NALGEBRA], &["arc_nearly_opposite"], PLAIN, 0.05)],
    ),
    (
        "a bug: Rotor3 has no case for opposite vectors, which only the docs of Rotor2 rule out",
        &[
            (
                ULTRAVIOLETS,
                &[
                    "arc_opposite",
                    "arc_nearly_opposite",
                    "arc_opposite_axes",
                    "arc_rounded_opposite",
                    "arc_opposite_normals",
                ],
                PLAIN,
                NOT_FINITE,
            ),
            (ULTRAVIOLETS, &["arc_*_special"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a bug: Basis2::between_vectors turns by an unclamped arc cosine, so always anticlockwise, or by NaN",
        &[
            (&[CGMATH], &["arc_2d", "arc_2d_axes"], PLAIN, 10.0),
            (
                &[CGMATH],
                &["arc_2d_parallel", "arc_2d_opposite", "arc_2d_nearly_opposite", "arc_2d_rounded_opposite"],
                PLAIN,
                NOT_FINITE,
            ),
            (&[CGMATH], &["arc_2d_*_special"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a trade-off: from_arc compares with an absolute epsilon, so short vectors count as parallel",
        &[(&[CGMATH], &["arc_short_vectors"], PLAIN, 10.0)],
    ),
    (
        "a range limit: the product of both squared lengths overflows",
        &[(&[CGMATH], &["arc_long_vectors"], PLAIN, NOT_FINITE)],
    ),
    (ARC_COSINE, &[(OLD_GLAMS, &["angle_between_precision"], PLAIN, 2e-3)]),
    (
        "a bug: Rotation3::angle_to takes an unclamped arc cosine of the trace, which is NaN or imprecise near 0 and π",
        &[
            (
                &[NALGEBRA],
                &["angle_between", "angle_between_near", "angle_between_precision", "angle_between_same"],
                &["Rotation3"],
                NOT_FINITE,
            ),
            (&[NALGEBRA], &["angle_between_*_special"], &["Rotation3"], NOT_FINITE),
        ],
    ),
    (
        "a bug, fixed in 0.34.2: a negative step is cut to the angle to the target, and can pass the opposite",
        &[
            (&[GLAM_28, GLAM_33], &["rotate_towards_away"], PLAIN, 5.0),
            (&[GLAM_28, GLAM_33], &["rotate_towards_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a precision limit, lifted in 0.30.0: where the angle reads zero it returns its start",
        &[(&[GLAM_28], &["rotate_towards_arrives"], PLAIN, 2e-3)],
    ),
    (
        "a precision limit: where the angle reads zero it ignores the step",
        &[(&[GLAM_28, GLAM_33], &["rotate_towards_precision"], PLAIN, 2e-3)],
    ),
];

pub(super) const INTERPOLATION: &[Failure] = &[
    (
        "a bug, since fixed: with a negative dot product it goes the long way, and from q to -q it divides by \
         zero",
        &[
            (&[GLAM_20], &["slerp_short_way"], PLAIN, 10.0),
            (&[GLAM_20], &["slerp_negated_end", "slerp_near_ends", "slerp_near_unit_length"], PLAIN, NOT_FINITE),
            (&[GLAM_20], &["slerp_*_special"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a bug, since fixed: with a negative dot product it goes the long way, and from q to -q it gives NaN",
        &[
            (&[ULTRAVIOLET_9], &["slerp_short_way", "slerp_near_ends", "slerp_near_unit_length"], PLAIN, 10.0),
            (&[ULTRAVIOLET_9], &["slerp_negated_end"], PLAIN, NOT_FINITE),
            (&[ULTRAVIOLET_9], &["slerp_*_special"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a trade-off: Rotor3x4 has no branch, and so goes the long way where the newest Rotor3 goes the short one",
        &[
            (ULTRAVIOLETS, &["branchless_slerp_short_way"], PLAIN, 10.0),
            (ULTRAVIOLETS, &["branchless_slerp_*_special"], PLAIN, 2.0),
        ],
    ),
    (
        "a trade-off, documented: close ends are blended linearly, and the caller is told to normalise",
        &[(&[ULTRAVIOLET], &["slerp_near_unit_length"], PLAIN, 5e-4)],
    ),
    (
        "a precision limit: where the dot product rounds to 1 it returns its start",
        &[(&[NALGEBRA], &["slerp_near_ends"], PLAIN, 2e-3)],
    ),
    (
        "a precision limit: its sine is the root of 1 - cos², which cancels between close ends",
        &[(&[NALGEBRA], &["slerp_near_unit_length"], PLAIN, 1e-4)],
    ),
    (
        "a trade-off, which glam dropped in 0.29.0: within 3.6 degrees slerp is an nlerp, which falls behind past \
         its ends",
        &[(&[GLAM_20, GLAM_28, CGMATH], &["slerp_far_extrapolation"], PLAIN, 1e-3)],
    ),
    (OFFSET_LERP, &[(&[GLAM_28, GLAM_33], &["lerp_ends"], PLAIN, 2.0)]),
    (WEIGHTED_LERP, &[(ULTRAVIOLETS, &["lerp_equal_ends"], PLAIN, 5e-7)]),
];
