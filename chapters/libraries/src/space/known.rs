//! What each library fails, and why. `tests/space_witnesses.rs` shows every one without the harness.

use crate::known::Failure;

const ULTRAVIOLETS: &[&str] = &["ultraviolet", "ultraviolet-0.9.0"];

pub(super) const COORDINATES: &[Failure] = &[
    (
        &["glam-0.33.2"],
        &["ortho_off_centre_rh_vk", "ortho_off_centre_lh_vk"],
        "bug, fixed in 0.34.3: the Vulkan projection flips Y's scale and not its offset",
    ),
    (
        &["glam-0.33.2"],
        &["frustum_off_centre_lh_gl", "frustum_off_centre_lh_dx", "frustum_off_centre_lh_vk"],
        "bug, fixed in 0.34.3: the left-handed frustum keeps the right-handed signs of its offsets",
    ),
    (ULTRAVIOLETS, &["look_at_lh"], "bug: `look_at_lh` mirrors, so what is on the right is seen on the left"),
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
        "bug: `lh_yup` keeps the right-handed sign of the depth term, so the view falls outside the depth range",
    ),
    (
        ULTRAVIOLETS,
        &["ortho_off_centre_rh_vk", "ortho_off_centre_lh_vk"],
        "bug: `orthographic_vk` flips Y's scale and not its offset",
    ),
    (
        &["ultraviolet-0.9.0"],
        &["reversed_rh_vk", "reversed_lh_vk"],
        "bug, fixed by 0.10.0: `perspective_reversed_z_vk` has `far` for `near` in its depth term",
    ),
];

pub(super) const INTERSECTIONS: &[Failure] = &[
    (
        &["parry"],
        &["ray_sphere_distant", "sweep_sphere_distant"],
        "precision limit: b² - ac cancels, and a ball some thousands of radii away is lost in the rounding",
    ),
    (
        &["parry"],
        &["sweep_triangle_exact"],
        "trade-off: one iterative search serves all convex shapes, and stops within about a thousandth",
    ),
    (
        &["parry"],
        &["sweep_triangle_small"],
        "trade-off: the search has absolute tolerances that suit metres, and misses contacts in scenes of millimetres",
    ),
    (
        &["parry"],
        &["segment_pair_small"],
        "trade-off: an absolute tolerance takes any two segments under about 2 cm for parallel",
    ),
    (
        &["parry"],
        &["segment_pair_grazing"],
        "precision limit: the angle between nearly parallel segments cancels, below about a milliradian",
    ),
];

pub(super) const TRANSFORMS: &[Failure] = &[
    // Elsewhere that release has only its scalar code, which is right.
    #[cfg(any(target_feature = "sse2", target_feature = "simd128"))]
    (
        &["glam-0.20.2"],
        &["determinant_4x4"],
        "bug, fixed in 0.20.3: the SSE2 and WebAssembly determinant is wrong for dense matrices",
    ),
    (
        &["glam-0.28.0"],
        &["number_over_matrix"],
        "bug, fixed in 0.32.1: `number / matrix` divides the matrix by the number",
    ),
    (
        &["glam-0.33.2"],
        &["try_inverse_tiny"],
        "bug, fixed in 0.33.12: where 1 / determinant overflows, infinities pass for the inverse",
    ),
    (
        &["nalgebra", "cgmath"],
        &["try_inverse_tiny"],
        "precision limit: where 1 / determinant overflows f32, infinities pass for the inverse",
    ),
    (
        &["nalgebra", "cgmath", "glam-0.33.2"],
        &["try_inverse_huge"],
        "precision limit: the determinant overflows f32, and a matrix of zeros passes for the inverse",
    ),
    (
        &["ultraviolet", "ultraviolet-0.9.0", "glam-0.20.2", "glam-0.28.0", "glam-0.33.2"],
        &["inverse_huge"],
        "precision limit: the determinant overflows f32, though the inverse does not",
    ),
    (
        &["glam-0.20.2", "glam-0.28.0", "glam-0.33.2"],
        &["decompose_huge"],
        "precision limit: an axis's squared length overflows f32",
    ),
    (
        &["cgmath"],
        &["similarity_inverse_tiny"],
        "trade-off: `Decomposed` takes a scale under f32's epsilon for zero, and gives no inverse",
    ),
    (
        ULTRAVIOLETS,
        &["isometry_decompose"],
        "precision limit: each component of the rotor is a square root, so a small one keeps half of its digits",
    ),
    (
        ULTRAVIOLETS,
        &["similarity_matrix_2d"],
        "bug: `Similarity2::into_homogeneous_matrix` scales the homogeneous coordinate too, which cancels the scale",
    ),
    (ULTRAVIOLETS, &["prepend_rotation"], "bug: the rotation is applied after the similarity's own, not before it"),
    (ULTRAVIOLETS, &["prepend_translation"], "bug: the translation is multiplied by the square of the scale"),
    (
        &["ultraviolet-0.9.0"],
        &["similarity_inverse", "similarity_inverse_2d"],
        "bug, fixed in 0.9.2: the inverse's translation is not divided by the scale",
    ),
    (
        &["ultraviolet-0.9.0"],
        &["compose_2d", "compose_2d_mirrored"],
        "bug, fixed by 0.10.0: `Mat3::from_rotation_homogeneous` negates its second column, and so mirrors",
    ),
    (
        &["ultraviolet-0.9.0"],
        &["layout_2x2"],
        "bug, fixed by 0.10.0: `Mat2::from` nested arrays reads only the diagonal",
    ),
];

pub(super) const BEZIER: &[Failure] = &[
    (
        &["kurbo"],
        &["quadratic_length_single_point"],
        "bug: the length of a quadratic whose control points coincide is NaN",
    ),
    (
        &["kurbo"],
        &["quadratic_nearest_degenerate_rounded"],
        "bug: on a straight, evenly spaced quadratic, the cubic solver divides by rounding noise and finds another point",
    ),
    (
        &["kurbo"],
        &["quadratic_nearest_straight"],
        "precision limit: on a quadratic that is all but straight, the closed-form cubic solver cancels",
    ),
];
