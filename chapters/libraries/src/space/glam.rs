//! Old releases of glam, called through the same macros as the current one.

/// The cameras of the releases before 0.33.2, which are constructors on `Mat4` and `Affine3A`.
macro_rules! matrix_cameras {
    () => {
        pub(crate) fn coordinates() -> coordinates::Operations {
            use Handedness::{Left, Right};
            use coordinates::{Clip, Gaze, Handedness, Operations};

            let cameras = Operations::new()
                .look_at(matrix_cameras!(@view Mat4))
                .perspective(|hand, clip, l| {
                    let build = match (hand, clip) {
                        (Right, Clip::OpenGl) => Mat4::perspective_rh_gl,
                        (Right, Clip::DirectX) => Mat4::perspective_rh,
                        (Left, Clip::DirectX) => Mat4::perspective_lh,
                        _ => return None,
                    };
                    Some(build(l.fov_y, l.aspect, l.near, l.far).to_cols_array_2d())
                })
                .perspective_infinite(matrix_cameras!(@infinite perspective_infinite_rh perspective_infinite_lh))
                .perspective_infinite_reversed(matrix_cameras!(@infinite perspective_infinite_reverse_rh perspective_infinite_reverse_lh))
                .orthographic(|hand, clip, b| {
                    let build = match (hand, clip) {
                        (Right, Clip::OpenGl) => Mat4::orthographic_rh_gl,
                        (Right, Clip::DirectX) => Mat4::orthographic_rh,
                        (Left, Clip::DirectX) => Mat4::orthographic_lh,
                        _ => return None,
                    };
                    Some(build(b.left, b.right, b.bottom, b.top, b.near, b.far).to_cols_array_2d())
                })
                .forms(|| vec![("Affine3A", Operations::new().look_at(matrix_cameras!(@view Affine3A)))]);
            cameras.or(glam_coordinates!())
        }
    };
    (@view $T:ident) => {
        |hand, Gaze { eye, target, up }| {
            let look = if hand == Right { $T::look_at_rh } else { $T::look_at_lh };
            Mat4::from(look(eye.into(), target.into(), up.into())).to_cols_array_2d()
        }
    };
    (@infinite $right:ident $left:ident) => {
        |hand, clip, l| {
            let build = if hand == Right { Mat4::$right } else { Mat4::$left };
            (clip == Clip::DirectX).then(|| build(l.fov_y, l.aspect, l.near).to_cols_array_2d())
        }
    };
}

pub(super) mod v0_20 {
    use driftlab_chapters::coordinates;
    use driftlab_chapters::transforms::{Operations, Parts, Parts2d};
    use glam_0_20::*;

    matrix_cameras!();

    pub(crate) fn transforms() -> Operations {
        glam_transforms!().forms(|| glam_transforms!(forms))
    }
}

pub(super) mod v0_28 {
    use driftlab_chapters::coordinates;
    use driftlab_chapters::transforms::{Operations, Parts, Parts2d};
    use glam_0_28::*;

    matrix_cameras!();

    pub(crate) fn transforms() -> Operations {
        glam_transforms!().or(glam_transforms!(since 0.28)).forms(|| glam_transforms!(forms))
    }
}

pub(super) mod v0_33 {
    use driftlab_chapters::coordinates::{self, Clip, Gaze, Handedness};
    use driftlab_chapters::transforms::{Operations, Parts, Parts2d};
    use glam_0_33::*;

    pub(crate) fn coordinates() -> coordinates::Operations {
        use coordinates::Operations;
        glam_coordinates!().or(glam_coordinates!(camera)).forms(|| glam_coordinates!(camera forms))
    }

    pub(crate) fn transforms() -> Operations {
        let operations = glam_transforms!().or(glam_transforms!(since 0.28)).or(glam_transforms!(since 0.33));
        operations.forms(|| [glam_transforms!(forms), glam_transforms!(forms since 0.33)].concat())
    }
}
