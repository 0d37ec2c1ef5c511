//! What each library fails, and why. `tests/space_witnesses.rs` shows every one without the harness.

use crate::known::{Failure, NOT_FINITE, PLAIN};

const ULTRAVIOLETS: &[&str] = &["ultraviolet", "ultraviolet-0.9.0"];

pub(super) const COORDINATES: &[Failure] = &[
    (
        "a bug, fixed in 0.34.3: the Vulkan projection flips Y's scale and not its offset",
        &[
            (&["glam-0.33.2"], &["ortho_off_centre_rh_vk", "ortho_off_centre_lh_vk", "ortho_at_zero"], PLAIN, 5e7),
            (&["glam-0.33.2"], &["orthographic_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a bug, fixed in 0.34.3: the left-handed frustum keeps the right-handed signs of its offsets",
        &[
            (
                &["glam-0.33.2"],
                &["frustum_off_centre_lh_gl", "frustum_off_centre_lh_dx", "frustum_off_centre_lh_vk"],
                PLAIN,
                5e7,
            ),
            (&["glam-0.33.2"], &["frustum_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a bug: `look_at_lh` mirrors, so what is on the right is seen on the left",
        &[
            (ULTRAVIOLETS, &["look_at_lh", "look_at_lh_axes"], PLAIN, 5e7),
            (ULTRAVIOLETS, &["look_at_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a bug: `lh_yup` keeps the right-handed sign of the depth term, so the view falls outside the depth range",
        &[
            (
                ULTRAVIOLETS,
                &[
                    "perspective_lh_gl",
                    "perspective_lh_dx",
                    "perspective_lh_vk",
                    "infinite_lh_gl",
                    "infinite_lh_dx",
                    "infinite_lh_vk",
                    "reversed_lh_dx",
                ],
                PLAIN,
                5e7,
            ),
            (
                ULTRAVIOLETS,
                &["perspective_*_special", "perspective_infinite_*_special", "perspective_reversed_*_special"],
                PLAIN,
                5.0,
            ),
        ],
    ),
    (
        "a bug: `orthographic_vk` flips Y's scale and not its offset",
        &[
            (ULTRAVIOLETS, &["ortho_off_centre_rh_vk", "ortho_off_centre_lh_vk", "ortho_at_zero"], PLAIN, 5e7),
            (ULTRAVIOLETS, &["orthographic_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a bug, fixed by 0.10.0: `perspective_reversed_z_vk` has `far` for `near` in its depth term",
        &[(&["ultraviolet-0.9.0"], &["reversed_rh_vk", "reversed_lh_vk"], PLAIN, 2e7)],
    ),
];

pub(super) const INTERSECTIONS: &[Failure] = &[
    (
        "a precision limit: b² - ac cancels, and a ball some thousands of radii away is lost in the rounding",
        &[(&["parry"], &["ray_sphere_distant", "sweep_sphere_distant"], PLAIN, NOT_FINITE)],
    ),
    (
        "a trade-off: one iterative search serves all convex shapes, and stops within about a thousandth",
        &[(&["parry"], &["sweep_triangle_exact"], PLAIN, NOT_FINITE)],
    ),
    (
        "a trade-off: the search has absolute tolerances that suit metres, and misses contacts in scenes of millimetres",
        &[(&["parry"], &["sweep_triangle_small"], PLAIN, NOT_FINITE)],
    ),
    (
        "a trade-off: an absolute tolerance takes any two segments under about 2 cm for parallel",
        &[(&["parry"], &["segment_pair_small"], PLAIN, 5e7)],
    ),
    (
        "a precision limit: the angle between nearly parallel segments cancels, below about a milliradian",
        &[(&["parry"], &["segment_pair_grazing"], PLAIN, 5000.0)],
    ),
    (
        "a trade-off: the docs leave out flat boxes, whose two faces are hit at once, and it may give the far one's normal",
        &[
            (&["parry"], &["ray_box_*_special"], &["", "Cuboid", "cast_local_ray"], 5.0),
            (&["parry"], &["ray_oriented_box_*_special"], PLAIN, 5.0),
            (&["parry"], &["ray_oriented_box_flat"], PLAIN, 5e6),
        ],
    ),
    (
        "a precision limit: for a ray in the triangle's plane it divides rounding by rounding, and can hit outside",
        &[(&["parry"], &["ray_triangle_near_special"], PLAIN, 5.0)],
    ),
    (
        "a trade-off: the docs leave out a sweep that does not move, which finds no overlap",
        &[(&["parry"], &["sweep_triangle_*_special"], PLAIN, 5.0)],
    ),
];

pub(super) const TRANSFORMS: &[Failure] = &[
    // Elsewhere that release has only its scalar code, which is right.
    #[cfg(any(target_feature = "sse2", target_feature = "simd128"))]
    (
        "a bug, fixed in 0.20.3: the SSE2 and WebAssembly determinant is wrong for dense matrices",
        &[(&["glam-0.20.2"], &["determinant_4x4"], PLAIN, 1e7)],
    ),
    (
        "a bug, fixed in 0.32.1: `number / matrix` divides the matrix by the number",
        &[
            (&["glam-0.28.0"], &["number_over_matrix"], PLAIN, 2e7),
            (&["glam-0.28.0"], &["number_over_matrix_*_special"], PLAIN, NOT_FINITE),
        ],
    ),
    (
        "a range limit, lifted in 0.33.12: where 1 / determinant overflows, infinities pass for the inverse",
        &[(&["glam-0.33.2"], &["try_inverse_tiny"], PLAIN, NOT_FINITE)],
    ),
    (
        "a range limit: where 1 / determinant overflows f32, infinities pass for the inverse",
        &[
            (&["nalgebra"], &["try_inverse_tiny"], &["Matrix4", "in place"], NOT_FINITE),
            (&["cgmath"], &["try_inverse_tiny"], &["Matrix4"], NOT_FINITE),
        ],
    ),
    (
        "a range limit: the determinant overflows f32, and a matrix of zeros passes for the inverse",
        &[
            (&["nalgebra"], &["try_inverse_huge"], &["Matrix4", "in place"], 2e7),
            (&["cgmath"], &["try_inverse_huge"], &["Matrix4"], 2e7),
            (&["glam-0.33.2"], &["try_inverse_huge"], PLAIN, 2e7),
        ],
    ),
    (
        "a range limit: the determinant overflows f32, though the inverse does not",
        &[
            (&["ultraviolet", "ultraviolet-0.9.0"], &["inverse_huge"], &["Mat4", "in place"], 2e7),
            (&["glam-0.20.2", "glam-0.28.0", "glam-0.33.2"], &["inverse_huge"], PLAIN, 2e7),
        ],
    ),
    (
        "a range limit: an axis's squared length overflows f32",
        &[
            (&["glam-0.20.2", "glam-0.28.0"], &["decompose_huge"], &["", "Affine3A"], NOT_FINITE),
            (&["glam-0.33.2"], &["decompose_huge"], &["", "Affine3", "Affine3A"], NOT_FINITE),
        ],
    ),
    (
        "a trade-off: `Decomposed` takes a scale under f32's epsilon for zero, and gives no inverse",
        &[(&["cgmath"], &["similarity_inverse_tiny"], PLAIN, NOT_FINITE)],
    ),
    (
        "a precision limit: each component of the rotor is a square root, so a small one keeps half of its digits",
        &[(ULTRAVIOLETS, &["isometry_decompose"], PLAIN, 5e7)],
    ),
    (
        "a bug: the signs come from the matrix's skew part, which is zero at half a turn",
        &[(ULTRAVIOLETS, &["isometry_decompose_*_special"], PLAIN, 5.0)],
    ),
    (
        "a bug: `Similarity2::into_homogeneous_matrix` scales the homogeneous coordinate too, which cancels the scale",
        &[
            (ULTRAVIOLETS, &["similarity_matrix_2d"], PLAIN, 2e13),
            (ULTRAVIOLETS, &["similarity_matrix_2d_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a bug: the rotation is applied after the similarity's own, not before it",
        &[
            (ULTRAVIOLETS, &["prepend_rotation"], PLAIN, 5e7),
            (ULTRAVIOLETS, &["prepend_rotation_*_special"], PLAIN, 10.0),
        ],
    ),
    (
        "a bug: the translation is multiplied by the square of the scale",
        &[
            (ULTRAVIOLETS, &["prepend_translation"], PLAIN, 2e13),
            (ULTRAVIOLETS, &["prepend_translation_*_special"], PLAIN, 10.0),
        ],
    ),
    (
        "a bug, fixed in 0.9.2: the inverse's translation is not divided by the scale",
        &[
            (&["ultraviolet-0.9.0"], &["similarity_inverse"], &["", "in place"], 2e13),
            (&["ultraviolet-0.9.0"], &["similarity_inverse_2d"], PLAIN, 2e13),
            (&["ultraviolet-0.9.0"], &["similarity_inverse_*_special"], &["", "in place"], 5.0),
            (&["ultraviolet-0.9.0"], &["similarity_inverse_point_2d_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a bug, fixed by 0.10.0: `Mat3::from_rotation_homogeneous` negates its second column, and so mirrors",
        &[
            (&["ultraviolet-0.9.0"], &["compose_2d", "compose_2d_mirrored"], PLAIN, 5e7),
            (&["ultraviolet-0.9.0"], &["compose_2d_*_special"], PLAIN, 5.0),
        ],
    ),
    (
        "a bug, fixed by 0.10.0: `Mat2::from` nested arrays reads only the diagonal",
        &[
            (&["ultraviolet-0.9.0"], &["layout_2x2"], &["Mat2"], NOT_FINITE),
            (&["ultraviolet-0.9.0"], &["transpose_2x2_*_special"], &["Mat2"], 5.0),
        ],
    ),
];

pub(super) const BEZIER: &[Failure] = &[
    (
        "a bug: the length of a quadratic whose last control points coincide can be NaN",
        &[(&["kurbo"], &["quadratic_length_single_point", "quadratic_length_at_special"], PLAIN, NOT_FINITE)],
    ),
    (
        "a bug, which the solver's docs admit: on a straight, evenly spaced quadratic it divides by rounding noise",
        &[
            (&["kurbo"], &["quadratic_nearest_degenerate_rounded"], PLAIN, 1.0),
            (&["kurbo"], &["quadratic_nearest_near_special"], PLAIN, 1.0),
        ],
    ),
    (
        "a precision limit: on a quadratic that is all but straight, the closed-form cubic solver cancels",
        &[(&["kurbo"], &["quadratic_nearest_straight"], PLAIN, 1e-4)],
    ),
    (
        "a bug, which the solver's docs admit: the cubic solver divides by a leading term that is rounding noise",
        &[(&["kurbo"], &["cubic_line_crossings_rounded", "cubic_line_crossings_turned_rounded"], PLAIN, NOT_FINITE)],
    ),
];
