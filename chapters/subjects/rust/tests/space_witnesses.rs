//! Each known failure of ch01, ch03, ch04 and ch08, shown on the library alone. Comments give the right answers.

#![cfg(feature = "adapters")]

use std::f32::consts::FRAC_PI_2;

#[track_caller]
fn near(got: f32, shown: f32) {
    assert!((got - shown).abs() < 1e-5, "{got} is not {shown}");
}

/// The columns (2, 1, 0, 3), (1, 3, 2, 0), (0, 1, 4, 1) and (1, 2, 1, 5) give 60, not 72.
/// Witness: glam-0.20.2 ch04 determinant_4x4
#[test]
#[cfg(target_feature = "sse2")]
fn glam_0_20_2_determinant() {
    let columns = [[2., 1., 0., 3.], [1., 3., 2., 0.], [0., 1., 4., 1.], [1., 2., 1., 5.]];
    assert_eq!(glam_0_20::Mat4::from_cols_array_2d(&columns).determinant(), 60.0); // 72
}

/// 2 over a matrix of 8s gives 4s, not 0.25s.
/// Witness: glam-0.28.0 ch04 number_over_matrix number_over_matrix_*_special
#[test]
fn glam_0_28_0_number_over_matrix() {
    assert_eq!((2.0 / glam_0_28::Mat4::from_cols_array(&[8.0; 16])).x_axis.x, 4.0); // 0.25
}

#[test]
fn glam_0_33_2_off_centre_projections() {
    use glam_0_33::{camera, vec3};
    // `vulkan::orthographic(0, 8, 0, 4, 1, 9)` puts the box's centre at y = -2, not 0.
    // Witness: glam-0.33.2 ch01 ortho_off_centre_*_vk ortho_at_zero orthographic_*_special
    let ortho = camera::rh::proj::vulkan::orthographic(0.0, 8.0, 0.0, 4.0, 1.0, 9.0);
    near(ortho.project_point3(vec3(4.0, 2.0, -5.0)).y, -2.0); // 0
    // `lh::proj::directx::frustum(0, 8, 0, 4, 1, 9)` puts (4, 2, 1) at x = 2, not 0.
    // Witness: glam-0.33.2 ch01 frustum_off_centre_lh_* frustum_*_special
    let frustum = camera::lh::proj::directx::frustum(0.0, 8.0, 0.0, 4.0, 1.0, 9.0);
    near(frustum.project_point3(vec3(4.0, 2.0, 1.0)).x, 2.0); // 0
}

/// The checked inverse of 1e-10 times the identity is `Some` and not finite. At 1e10 it is `Some` of zero.
/// Witness: glam-0.33.2 nalgebra cgmath ch04 try_inverse_tiny try_inverse_huge
#[test]
fn checked_inverses_past_the_range_of_the_determinant() {
    use cgmath::{SquareMatrix, Zero};
    // The inverses are 1e10 and 1e-10 times the identity.
    assert!(!(glam_0_33::Mat4::IDENTITY * 1e-10).try_inverse().unwrap().is_finite());
    assert!((glam_0_33::Mat4::IDENTITY * 1e10).try_inverse().unwrap() == glam_0_33::Mat4::ZERO);
    assert!((nalgebra::Matrix4::<f32>::identity() * 1e-10).try_inverse().unwrap().m11.is_infinite());
    assert_eq!((nalgebra::Matrix4::<f32>::identity() * 1e10).try_inverse().unwrap().m11, 0.0);
    assert!(cgmath::Matrix4::from_value(1e-10f32).invert().unwrap().x.x.is_infinite());
    assert!(cgmath::Matrix4::from_value(1e10f32).invert().unwrap().is_zero());
}

#[test]
fn old_glams_overflow_on_huge_matrices() {
    macro_rules! show {
        ($($glam:ident)+) => {$(
            // The inverse of 1e10 times the identity is zero.
            // Witness: glam-0.20.2 glam-0.28.0 glam-0.33.2 ch04 inverse_huge
            assert_eq!(($glam::Mat4::IDENTITY * 1e10).inverse().x_axis.x, 0.0); // 1e-10
            // A scale of 1e21 decomposes to an infinite one.
            // Witness: glam-0.20.2 glam-0.28.0 glam-0.33.2 ch04 decompose_huge
            let huge = $glam::Mat4::from_scale($glam::Vec3::splat(1e21));
            assert_eq!(huge.to_scale_rotation_translation().0.y, f32::INFINITY); // 1e21
        )+};
    }
    show!(glam_0_20 glam_0_28 glam_0_33);
}

/// A `Decomposed` of scale 1e-7 has no inverse.
/// Witness: cgmath ch04 similarity_inverse_tiny
#[test]
fn cgmath_refuses_a_tiny_scale() {
    use cgmath::{Decomposed, One, Quaternion, Transform, vec3};
    let tiny = Decomposed { scale: 1e-7f32, rot: Quaternion::one(), disp: vec3(0.0, 0.0, 0.0) };
    assert!(tiny.inverse_transform().is_none()); // a scale of 1e7
}

macro_rules! both_ultraviolets {
    ($($module:ident $library:ident),+) => {$(mod $module {
        use ::$library::projection::{lh_yup, rh_yup};
        use ::$library::*;

        use super::{FRAC_PI_2, near};

        /// `Mat4::look_at_lh(0, +Z, +Y)` takes +X to -X.
        /// Witness: ultraviolet ultraviolet-0.9.0 ch01 look_at_lh look_at_lh_axes look_at_*_special
        #[test]
        fn the_left_handed_view_mirrors() {
            let view = Mat4::look_at_lh(Vec3::zero(), Vec3::unit_z(), Vec3::unit_y());
            near(view.transform_point3(Vec3::unit_x()).x, -1.0); // 1
        }

        /// `lh_yup::perspective_gl(1, 1, 1, 9)` gives the near plane the depth -3.5, not -1.
        /// Witness: ultraviolet ultraviolet-0.9.0 ch01 perspective_lh_* infinite_lh_* reversed_lh_dx
        /// Witness: ultraviolet ultraviolet-0.9.0 ch01 perspective_*_special
        #[test]
        fn the_left_handed_near_plane_has_the_wrong_depth() {
            let depth = |projection: Mat4| projection.transform_point3(Vec3::unit_z()).z;
            near(depth(lh_yup::perspective_gl(1.0, 1.0, 1.0, 9.0)), -3.5); // -1
            near(depth(lh_yup::perspective_wgpu_dx(1.0, 1.0, 1.0, 9.0)), -2.25); // 0
            near(depth(lh_yup::perspective_vk(1.0, 1.0, 1.0, 9.0)), -2.25); // 0
            near(depth(lh_yup::perspective_infinite_z_gl(1.0, 1.0, 1.0)), -3.0); // -1
            near(depth(lh_yup::perspective_infinite_z_wgpu_dx(1.0, 1.0, 1.0)), -2.0); // 0
            near(depth(lh_yup::perspective_infinite_z_vk(1.0, 1.0, 1.0)), -2.0); // 0
            near(depth(lh_yup::perspective_reversed_z_wgpu_dx_gl(1.0, 1.0, 1.0, 9.0)), 1.25); // 1
        }

        /// `orthographic_vk(0, 8, 0, 4, 1, 9)` puts the box's centre at y = -2, not 0.
        /// Witness: ultraviolet ultraviolet-0.9.0 ch01 ortho_off_centre_*_vk ortho_at_zero orthographic_*_special
        #[test]
        fn the_centre_of_a_vulkan_box_is_off_the_screen() {
            for ortho in [rh_yup::orthographic_vk, lh_yup::orthographic_vk] {
                near(ortho(0.0, 8.0, 0.0, 4.0, 1.0, 9.0).transform_point3(Vec3::new(4.0, 2.0, 0.0)).y, -2.0); // 0
            }
        }

        /// The matrix of a `Similarity2` of scale 2 leaves the point (1, 0) in place.
        /// Witness: ultraviolet ultraviolet-0.9.0 ch04 similarity_matrix_2d similarity_matrix_2d_*_special
        #[test]
        fn a_flat_similaritys_matrix_loses_its_scale() {
            let double = Similarity2::new(Vec2::zero(), Rotor2::identity(), 2.0);
            near(double.into_homogeneous_matrix().transform_point2(Vec2::unit_x()).x, 1.0); // 2
        }

        /// A quarter turn in YZ, prepended to one in XY, takes +X to +Z, not +Y.
        /// Witness: ultraviolet ultraviolet-0.9.0 ch04 prepend_rotation prepend_rotation_*_special
        #[test]
        fn a_prepended_rotation_comes_last() {
            let mut pose = Similarity3::new(Vec3::zero(), Rotor3::from_rotation_xy(FRAC_PI_2), 1.0);
            pose.prepend_rotation(Rotor3::from_rotation_yz(FRAC_PI_2));
            near(pose.transform_vec(Vec3::unit_x()).z, 1.0); // 0: a turn in YZ that came first would leave X alone
        }

        /// Prepending +X to a `Similarity3` of scale 3 moves it by 9, not 3.
        /// Witness: ultraviolet ultraviolet-0.9.0 ch04 prepend_translation prepend_translation_*_special
        #[test]
        fn a_prepended_translation_is_scaled_twice() {
            let mut pose = Similarity3::new(Vec3::zero(), Rotor3::identity(), 3.0);
            pose.prepend_translation(Vec3::unit_x());
            near(pose.translation.x, 9.0); // 3
        }

        /// `Mat4::from_rotation_z(2e-4).into_isometry()` does not turn.
        /// Witness: ultraviolet ultraviolet-0.9.0 ch04 isometry_decompose
        #[test]
        fn a_small_turn_is_lost_from_a_matrix() {
            let turned = Mat4::from_rotation_z(2e-4).into_isometry();
            near(turned.transform_vec(Vec3::unit_x()).y, 0.0); // 2e-4
        }

        /// The inverse of 1e10 times the identity is zero.
        /// Witness: ultraviolet ultraviolet-0.9.0 ch04 inverse_huge
        #[test]
        fn a_huge_matrix_inverts_to_zero() {
            assert_eq!((Mat4::identity() * 1e10).inversed().cols[0].x, 0.0); // 1e-10
        }
    })+};
}

both_ultraviolets!(ultraviolet_newest ultraviolet, ultraviolet_0_9_0 ultraviolet_0_9);

#[test]
fn ultraviolet_0_9_0_alone() {
    use ultraviolet_0_9::projection::{lh_yup, rh_yup};
    use ultraviolet_0_9::*;
    // `rh_yup::perspective_reversed_z_vk(1, 1, 1, 9)` gives the near plane the depth 2.25, not 1.
    // Witness: ultraviolet-0.9.0 ch01 reversed_*_vk
    near(rh_yup::perspective_reversed_z_vk(1.0, 1.0, 1.0, 9.0).transform_point3(-Vec3::unit_z()).z, 2.25); // 1
    near(lh_yup::perspective_reversed_z_vk(1.0, 1.0, 1.0, 9.0).transform_point3(Vec3::unit_z()).z, 0.0); // 1
    // Scale 2 and translation +X invert to a translation of -1, not -0.5.
    // Witness: ultraviolet-0.9.0 ch04 similarity_inverse*
    near(Similarity3::new(Vec3::unit_x(), Rotor3::identity(), 2.0).inversed().translation.x, -1.0); // -0.5
    near(Similarity2::new(Vec2::unit_x(), Rotor2::identity(), 2.0).inversed().translation.x, -1.0); // -0.5
    // `Mat3::from_rotation_homogeneous(0.0)` mirrors Y.
    // Witness: ultraviolet-0.9.0 ch04 compose_2d*
    near(Mat3::from_rotation_homogeneous(0.0).cols[1].y, -1.0); // 1
    // `Mat2::from([[1, 2], [3, 4]])` has (1, 1) for its first column.
    // Witness: ultraviolet-0.9.0 ch04 layout_2x2 transpose_2x2_*_special
    near(Mat2::from([[1.0, 2.0], [3.0, 4.0]]).cols[0].y, 1.0); // 2
}

#[test]
fn kurbo_quadratics() {
    use kurbo::{ParamCurveArclen, ParamCurveNearest, QuadBez};
    // `QuadBez::arclen` of three points (2, 3) is NaN, not 0.
    // Witness: kurbo ch08 quadratic_length_single_point
    assert!(QuadBez::new((2.0, 3.0), (2.0, 3.0), (2.0, 3.0)).arclen(1e-9).is_nan()); // 0
    // So is that of (1.3, -0.9), (0.3, -1.7), (0.3, -1.7), a line of length 1.28.
    // Witness: kurbo ch08 quadratic_length_at_special
    assert!(QuadBez::new((1.3, -0.9), (0.3, -1.7), (0.3, -1.7)).arclen(1e-3).is_nan()); // 1.28
    // `nearest` on (-0.25, -1.6), (0.125, -0.9), (0.5, -0.20000000000000007) puts its own point (-0.0625, -1.25) over
    // 0.1 away.
    // Witness: kurbo ch08 quadratic_nearest_degenerate_rounded quadratic_nearest_near_special
    let line = QuadBez::new((-0.25, -1.6), (0.125, -0.9), (0.5, -0.20000000000000007));
    assert!(line.nearest((-0.0625, -1.25).into(), 1e-12).distance_sq > 0.01); // 0, at t = 0.25
    // `nearest` on (0.5, -1), (1.25, 1e-10), (2, 1) puts (0.875, -0.5) over 1e-6 away, not under 1e-10.
    // Witness: kurbo ch08 quadratic_nearest_straight
    let straight = QuadBez::new((0.5, -1.0), (1.25, 1e-10), (2.0, 1.0));
    let on_it = straight.nearest((0.875, -0.5).into(), 1e-12);
    assert!(on_it.distance_sq.sqrt() > 1e-6); // under 1e-10, at t = 0.25
}

/// The arch (0.7, -0.9), (1.6999999999999997, 1.1999999999999997), (1.7999999999999998, 1.1999999999999997),
/// (1, -0.9) crosses y = 0.4535 at t = 0, where y is -0.9.
/// Witness: kurbo ch08 cubic_line_crossings*_rounded
#[test]
fn a_line_crosses_an_arch_at_its_start() {
    let (top, y) = (1.199_999_999_999_999_7, 0.453_515_624_999_999_5);
    let arch =
        kurbo::CubicBez::new((0.7, -0.9), (1.699_999_999_999_999_7, top), (1.799_999_999_999_999_8, top), (1.0, -0.9));
    let line = kurbo::Line::new((-7.972_494_225_694_048_5, y), (13.056_731_063_367_561, y));
    assert_eq!(kurbo::PathSeg::Cubic(arch).intersect_line(line)[0].segment_t, 0.0);
}

mod parry {
    use parry3d::math::{Pose, Vector};
    use parry3d::query::{self, Ray, RayCast, ShapeCastOptions};
    use parry3d::shape::{Ball, Cuboid, Segment, Shape, Triangle};

    fn sweep(from: Vector, radius: f32, motion: Vector, shape: &dyn Shape) -> Option<f32> {
        let (start, options) = (Pose::from_translation(from), ShapeCastOptions::with_max_time_of_impact(1.0));
        let hit = query::cast_shapes(&Pose::IDENTITY, Vector::ZERO, shape, &start, motion, &Ball::new(radius), options);
        hit.unwrap().map(|hit| hit.time_of_impact)
    }

    /// The distance between the closest points of two segments that cross at the origin, which is 0.
    fn gap(a: Vector, b: Vector) -> f32 {
        let (a, b) = (Segment::new(-a, a), Segment::new(-b, b));
        let (p, q) = query::details::closest_points_segment_segment_with_locations(&Pose::IDENTITY, &a, &b);
        a.point_at(&p).distance(b.point_at(&q))
    }

    /// A ray along +X from (-10000, 1.5, 0) hits `Ball::new(1.0)`.
    /// Witness: parry ch03 *_sphere_distant
    #[test]
    fn a_distant_ball_is_hit_by_what_passes_it() {
        let beside = Vector::new(-10_000.0, 1.5, 0.0);
        assert!(Ball::new(1.0).cast_local_ray(&Ray::new(beside, Vector::X), f32::MAX, true).is_some()); // None
        assert!(sweep(beside, 0.5, Vector::X * 16_384.0, &Ball::new(0.5)).is_some()); // None
    }

    /// A ball's time of impact on a triangle, 0.28337, is over 0.001 out.
    /// Witness: parry ch03 sweep_triangle_exact
    #[test]
    fn a_sweep_against_a_triangle_is_approximate() {
        let corners = [
            [-0.14442061, 1.38108, -0.15264323],
            [0.6979826, 0.736081, 1.2367474],
            [0.025018958, -1.020252, -1.0856143],
        ];
        let (from, motion) =
            (Vector::new(-0.23523705, 2.4007492, -0.27491593), Vector::new(0.14123091, -0.6612479, -0.2660337));
        let t = sweep(from, 0.85694534, motion, &Triangle::from(corners.map(Vector::from))).unwrap();
        assert!((t - 0.283_372_6).abs() > 1e-3); // 0.2833726
    }

    /// A ball of radius 1 mm that sinks 0.1 mm into a 3 mm triangle has no impact.
    /// Witness: parry ch03 sweep_triangle_small
    #[test]
    fn a_small_ball_sinks_into_a_small_triangle() {
        let floor = [[-1e-3, 0.0, -1e-3], [2e-3, 0.0, -1e-3], [-1e-3, 0.0, 2e-3]].map(Vector::from);
        assert_eq!(sweep(Vector::Y * 1.1e-3, 1e-3, Vector::Y * -2e-4, &Triangle::from(floor)), None); // 0.5
    }

    /// A ray that falls on a box of no height gets a normal that points down.
    /// Witness: parry ch03 ray_box_*_special ray_oriented_box_*
    #[test]
    fn a_flat_box_is_hit_from_behind() {
        let (floor, ray) = (Cuboid::new(Vector::new(1.0, 0.0, 1.0)), Ray::new(Vector::Y, -Vector::Y));
        assert_eq!(floor.cast_local_ray_and_get_normal(&ray, f32::MAX, false).unwrap().normal, -Vector::Y); // Y
    }

    /// A ray that leaves a corner at (1, 1, 1), in line with an edge, hits the triangle at (2, 2, 2).
    /// Witness: parry ch03 ray_triangle_near_special
    #[test]
    fn a_ray_in_the_plane_of_a_triangle_hits_outside_it() {
        let corner = Vector::splat(0.9999999);
        let triangle =
            Triangle::new(Vector::new(-1.2000002, 1.8999997, 1.3999999), corner, Vector::splat(-2.9802322e-8));
        assert_eq!(triangle.cast_local_ray(&Ray::new(corner, corner), f32::MAX, false), Some(1.0)); // 0, or None
    }

    /// A ball at rest has no impact with a triangle that is a point at its centre.
    /// Witness: parry ch03 sweep_triangle_*_special
    #[test]
    fn a_ball_at_rest_overlaps_nothing() {
        assert_eq!(sweep(Vector::ZERO, 0.4, Vector::ZERO, &Triangle::from([Vector::ZERO; 3])), None); // 0
    }

    #[test]
    fn crossing_segments_are_found_apart() {
        // Two 1 cm segments that cross at right angles come out over 4 mm apart.
        // Witness: parry ch03 segment_pair_small
        assert!(gap(Vector::X * 0.005, Vector::Y * 0.005) > 0.004);
        // Two 2 m segments that cross at 3e-4 rad come out over 0.2 mm apart.
        // Witness: parry ch03 segment_pair_grazing
        assert!(gap(Vector::X, Vector::new(1.0, 3e-4, 0.0)) > 2e-4);
    }
}
