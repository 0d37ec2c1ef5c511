//! Each known failure of ch01, ch03, ch04 and ch08, shown on the library alone. Comments give the right answers.

#![cfg(feature = "adapters")]

use std::f32::consts::FRAC_PI_2;

#[track_caller]
fn near(got: f32, shown: f32) {
    assert!((got - shown).abs() < 1e-5, "{got} is not {shown}");
}

#[test]
#[cfg(target_feature = "sse2")]
fn glam_0_20_2_determinant() {
    let columns = [[2., 1., 0., 3.], [1., 3., 2., 0.], [0., 1., 4., 1.], [1., 2., 1., 5.]];
    assert_eq!(glam_0_20::Mat4::from_cols_array_2d(&columns).determinant(), 60.0); // 72
}

#[test]
fn glam_0_28_0_number_over_matrix() {
    assert_eq!((2.0 / glam_0_28::Mat4::from_cols_array(&[8.0; 16])).x_axis.x, 4.0); // 0.25
}

#[test]
fn glam_0_33_2_off_centre_projections() {
    use glam_0_33::{camera, vec3};
    let ortho = camera::rh::proj::vulkan::orthographic(0.0, 8.0, 0.0, 4.0, 1.0, 9.0);
    near(ortho.project_point3(vec3(4.0, 2.0, -5.0)).y, -2.0); // 0
    let frustum = camera::lh::proj::directx::frustum(0.0, 8.0, 0.0, 4.0, 1.0, 9.0);
    near(frustum.project_point3(vec3(4.0, 2.0, 1.0)).x, 2.0); // 0
}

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
            assert_eq!(($glam::Mat4::IDENTITY * 1e10).inverse().x_axis.x, 0.0); // 1e-10
            let huge = $glam::Mat4::from_scale($glam::Vec3::splat(1e21));
            assert_eq!(huge.to_scale_rotation_translation().0.y, f32::INFINITY); // 1e21
        )+};
    }
    show!(glam_0_20 glam_0_28 glam_0_33);
}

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

        #[test]
        fn the_left_handed_view_mirrors() {
            let view = Mat4::look_at_lh(Vec3::zero(), Vec3::unit_z(), Vec3::unit_y());
            near(view.transform_point3(Vec3::unit_x()).x, -1.0); // 1
        }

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

        #[test]
        fn the_centre_of_a_vulkan_box_is_off_the_screen() {
            for ortho in [rh_yup::orthographic_vk, lh_yup::orthographic_vk] {
                near(ortho(0.0, 8.0, 0.0, 4.0, 1.0, 9.0).transform_point3(Vec3::new(4.0, 2.0, 0.0)).y, -2.0); // 0
            }
        }

        #[test]
        fn a_flat_similaritys_matrix_loses_its_scale() {
            let double = Similarity2::new(Vec2::zero(), Rotor2::identity(), 2.0);
            near(double.into_homogeneous_matrix().transform_point2(Vec2::unit_x()).x, 1.0); // 2
        }

        #[test]
        fn a_prepended_rotation_comes_last() {
            let mut pose = Similarity3::new(Vec3::zero(), Rotor3::from_rotation_xy(FRAC_PI_2), 1.0);
            pose.prepend_rotation(Rotor3::from_rotation_yz(FRAC_PI_2));
            near(pose.transform_vec(Vec3::unit_x()).z, 1.0); // 0: a turn in YZ that came first would leave X alone
        }

        #[test]
        fn a_prepended_translation_is_scaled_twice() {
            let mut pose = Similarity3::new(Vec3::zero(), Rotor3::identity(), 3.0);
            pose.prepend_translation(Vec3::unit_x());
            near(pose.translation.x, 9.0); // 3
        }

        #[test]
        fn a_small_turn_is_lost_from_a_matrix() {
            let turned = Mat4::from_rotation_z(2e-4).into_isometry();
            near(turned.transform_vec(Vec3::unit_x()).y, 0.0); // 2e-4
        }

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
    near(rh_yup::perspective_reversed_z_vk(1.0, 1.0, 1.0, 9.0).transform_point3(-Vec3::unit_z()).z, 2.25); // 1
    near(lh_yup::perspective_reversed_z_vk(1.0, 1.0, 1.0, 9.0).transform_point3(Vec3::unit_z()).z, 0.0); // 1
    near(Similarity3::new(Vec3::unit_x(), Rotor3::identity(), 2.0).inversed().translation.x, -1.0); // -0.5
    near(Similarity2::new(Vec2::unit_x(), Rotor2::identity(), 2.0).inversed().translation.x, -1.0); // -0.5
    near(Mat3::from_rotation_homogeneous(0.0).cols[1].y, -1.0); // 1
    near(Mat2::from([[1.0, 2.0], [3.0, 4.0]]).cols[0].y, 1.0); // 2
}

#[test]
fn kurbo_quadratics() {
    use kurbo::{ParamCurveArclen, ParamCurveNearest, QuadBez};
    assert!(QuadBez::new((2.0, 3.0), (2.0, 3.0), (2.0, 3.0)).arclen(1e-9).is_nan()); // 0
    let line = QuadBez::new((-0.25, -1.6), (0.125, -0.9), (0.5, -0.20000000000000007));
    assert!(line.nearest((-0.0625, -1.25).into(), 1e-12).distance_sq > 0.01); // 0, at t = 0.25
    let straight = QuadBez::new((0.5, -1.0), (1.25, 1e-10), (2.0, 1.0));
    let on_it = straight.nearest((0.875, -0.5).into(), 1e-12);
    assert!(on_it.distance_sq.sqrt() > 1e-6); // under 1e-10, at t = 0.25
}

mod parry {
    use parry3d::math::{Pose, Vector};
    use parry3d::query::{self, Ray, RayCast, ShapeCastOptions};
    use parry3d::shape::{Ball, Segment, Shape, Triangle};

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

    #[test]
    fn a_distant_ball_is_hit_by_what_passes_it() {
        let beside = Vector::new(-10_000.0, 1.5, 0.0);
        assert!(Ball::new(1.0).cast_local_ray(&Ray::new(beside, Vector::X), f32::MAX, true).is_some()); // None
        assert!(sweep(beside, 0.5, Vector::X * 16_384.0, &Ball::new(0.5)).is_some()); // None
    }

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

    #[test]
    fn a_small_ball_sinks_into_a_small_triangle() {
        let floor = [[-1e-3, 0.0, -1e-3], [2e-3, 0.0, -1e-3], [-1e-3, 0.0, 2e-3]].map(Vector::from);
        assert_eq!(sweep(Vector::Y * 1.1e-3, 1e-3, Vector::Y * -2e-4, &Triangle::from(floor)), None); // 0.5
    }

    #[test]
    fn crossing_segments_are_found_apart() {
        assert!(gap(Vector::X * 0.005, Vector::Y * 0.005) > 0.004);
        assert!(gap(Vector::X, Vector::new(1.0, 3e-4, 0.0)) > 2e-4);
    }
}
