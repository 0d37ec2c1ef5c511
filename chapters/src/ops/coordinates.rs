//! The operations of [`coordinates`](crate::coordinates).
//!
//! A matrix is its columns. Decline a handedness or a clip space that the library lacks as unsupported.

use crate::engine::value::{Conventions, Named};
use crate::engine::{Matrix, Unrounded};

/// Which way the camera looks. In both, view space has X to the right and Y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handedness {
    /// Along -Z.
    Right,
    /// Along +Z.
    Left,
}

impl Named for Handedness {
    const NAMES: &[(Self, &str)] = &[(Self::Right, "Right"), (Self::Left, "Left")];
}

/// The layout of normalised device coordinates (NDC). X runs from -1 at the left to 1 at the right in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clip {
    /// Y up, depth from -1 at the near plane to 1 at the far one.
    OpenGl,
    /// Y up, depth from 0 to 1. Also Metal and WebGPU.
    DirectX,
    /// Y down, depth from 0 to 1.
    Vulkan,
}

impl Named for Clip {
    const NAMES: &[(Self, &str)] = &[(Self::OpenGl, "OpenGl"), (Self::DirectX, "DirectX"), (Self::Vulkan, "Vulkan")];
}

/// A centred perspective view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens<F = f64> {
    /// The angle from the bottom of the view to its top, in radians.
    pub fov_y: F,
    /// Width over height.
    pub aspect: F,
    /// The distance to the near plane.
    pub near: F,
    /// The distance to the far plane: infinite for the infinite projections.
    pub far: F,
}

record!(Lens { fov_y: f64, aspect: f64, near: f64, far: f64 });

/// A view volume: its window on the near plane, in view space, and two distances ahead of the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds<F = f64> {
    /// The X that goes to the left edge of the screen.
    pub left: F,
    /// The X that goes to the right edge.
    pub right: F,
    /// The Y that goes to the bottom edge.
    pub bottom: F,
    /// The Y that goes to the top edge. An orthographic one may be less than `bottom`.
    pub top: F,
    /// The distance to the near plane. An orthographic one may be negative.
    pub near: F,
    /// The distance to the far plane.
    pub far: F,
}

record!(Bounds { left: f64, right: f64, bottom: f64, top: f64, near: f64, far: f64 });

/// Where something stands and looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze<F = f64> {
    /// Its position.
    pub eye: [F; 3],
    /// A point that it looks straight at.
    pub target: [F; 3],
    /// A unit vector that is not along the line of sight, unless the subject promises to take others.
    pub up: [F; 3],
}

record!(Gaze { eye: [f64; 3], target: [f64; 3], up: [f64; 3] });

/// All that lies between a point and its pixel. Pixels count right and down from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera<F = f64> {
    /// To view space, from the space that points are given in.
    pub view: [[F; 4]; 4],
    /// From view space to clip space: perspective or orthographic, perhaps off-centre or infinite.
    pub projection: [[F; 4]; 4],
    /// That of view space.
    pub handedness: Handedness,
    /// Whether the top of the screen is at Y = -1 in NDC.
    pub y_down: bool,
    /// The depths of the near and the far plane in NDC.
    pub depth: [F; 2],
    /// The width and height of the screen.
    pub size: [F; 2],
}

record! {
    Camera {
        view: Matrix<4>, projection: Matrix<4>, handedness: Handedness, y_down: bool, depth: [f64; 2], size: [f64; 2]
    }

    fn convention(&self, key: &mut Conventions) {
        key.add(self.handedness as u8);
        key.add(self.y_down.into());
        key.add(self.depth[0] as i8 as u8);
    }
}

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str =
    "A matrix is its columns. Decline a handedness or a clip space that the library lacks as unsupported.";

declare! {
    chapter "coordinates";
    operations {
        /// From local space to the world, for an object whose +Z faces the target and whose +Y leans to `up`.
        FACE_TOWARDS = face_towards(gaze: Gaze) -> Matrix<4>, example "0 0 5 0 0 0 0 1 0";
        /// From the world to view space. The world has the same handedness, so this never mirrors.
        LOOK_AT = look_at(hand: Handedness, gaze: Gaze) -> Matrix<4>, example "Right 0 0 5 0 0 0 0 1 0";
        /// The rotation of `look_at` alone.
        LOOK_ROTATION = look_rotation(hand: Handedness, gaze: Gaze) -> Matrix<3>, example "Right 0 0 5 0 0 0 0 1 0";
        /// A centred perspective projection.
        PERSPECTIVE = perspective(hand: Handedness, clip: Clip, lens: Lens) -> Matrix<4>,
            example "Right DirectX 1.5707963267948966 2 1 9";
        /// With no far plane.
        PERSPECTIVE_INFINITE = perspective_infinite(hand: Handedness, clip: Clip, lens: Lens) -> Matrix<4>,
            example "Right DirectX 1.5707963267948966 2 1 Infinity";
        /// With depth from 1 at the near plane to 0 at the far one, or for `OpenGl` to -1. A library that changes OpenGL's
        /// range to reverse it has the clip space `DirectX`.
        PERSPECTIVE_REVERSED = perspective_reversed(hand: Handedness, clip: Clip, lens: Lens) -> Matrix<4>,
            example "Right DirectX 1.5707963267948966 2 1 9";
        /// Both reversed and with no far plane.
        PERSPECTIVE_INFINITE_REVERSED =
            perspective_infinite_reversed(hand: Handedness, clip: Clip, lens: Lens) -> Matrix<4>,
            example "Right DirectX 1.5707963267948966 2 1 Infinity";
        /// A perspective projection that need not be centred.
        FRUSTUM = frustum(hand: Handedness, clip: Clip, bounds: Bounds) -> Matrix<4>,
            example "Right DirectX 0 8 0 4 1 9";
        /// An orthographic projection.
        ORTHOGRAPHIC = orthographic(hand: Handedness, clip: Clip, bounds: Bounds) -> Matrix<4>,
            example "Right DirectX 0 8 0 4 1 9";
        /// The image of a point under a projection, after the divide by w.
        PROJECT = project(m: Matrix<4>, point: [f64; 3]) -> [f64; 3],
            example "1 0 0 0 0 1 0 0 0 0 -2 -1 0 0 -3 0 1 1 -2";
        /// From NDC back to view space, given a centred, right-handed OpenGL perspective matrix.
        UNPROJECT_PERSPECTIVE = unproject_perspective(m: Matrix<4>, ndc: [f64; 3]) -> [f64; 3],
            example "1 0 0 0 0 1 0 0 0 0 -2 -1 0 0 -3 0 0.5 0.5 0.5";
        /// From NDC back to view space, given a right-handed OpenGL orthographic matrix.
        UNPROJECT_ORTHOGRAPHIC = unproject_orthographic(m: Matrix<4>, ndc: [f64; 3]) -> [f64; 3],
            example "0.5 0 0 0 0 0.5 0 0 0 0 -1 0 0 0 -2 1 0.5 0.5 0.5";
        /// A point's pixel and its depth in NDC, or `none` if it is behind a perspective camera.
        TO_SCREEN = to_screen(camera: Camera, point: [f64; 3]) -> Option<[f64; 3]>,
            example "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 -1 0 0 0 0 1 Right 0 0 1 800 600 1 0 0";
        /// The point at a pixel and a depth in NDC.
        FROM_SCREEN = from_screen(camera: Camera, screen: [f64; 3]) -> [f64; 3],
            example "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 -1 0 0 0 0 1 Right 0 0 1 800 600 1 0 0";
        /// The ray through a pixel: its start on the near plane, then its unit direction.
        PICKING_RAY = picking_ray(camera: Camera, pixel: [f64; 2]) -> [[f64; 3]; 2],
            example "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 1 0 0 0 0 1 0 0 0 0 -1 0 0 0 0 1 Right 0 0 1 800 600 1 0";
        /// A `position` in a large world as seen from a floating `origin`. Both are in f64 for every subject.
        RELATIVE_TO_ORIGIN = relative_to_origin(origin: Unrounded<[f64; 3]>, position: Unrounded<[f64; 3]>) -> [f64; 3],
            example "1000000 0 0 1000000.25 1 0";
        /// As `frustum`, with depth as in `perspective_reversed`.
        FRUSTUM_REVERSED = frustum_reversed(hand: Handedness, clip: Clip, bounds: Bounds) -> Matrix<4>,
            example "Right DirectX 0 8 0 4 1 9";
        /// As `orthographic`, with depth as in `perspective_reversed`.
        ORTHOGRAPHIC_REVERSED = orthographic_reversed(hand: Handedness, clip: Clip, bounds: Bounds) -> Matrix<4>,
            example "Right DirectX 0 8 0 4 1 9";
    }
    promises {
        /// The views take an `up` of any length but zero.
        UP_TAKES_ANY_LENGTH = up_takes_any_length: bool, assuming false;
        /// A view is finite when `up` is along the line of sight, and when the target is at the eye.
        DEGENERATE_VIEWS = degenerate_views: bool, assuming false;
        /// When `up` is along the line of sight, a view still faces its target, with some roll.
        VIEWS_CHOOSE_UP = views_choose_up: bool, assuming false;
    }
}
