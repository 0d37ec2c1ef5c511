//! What a subject of the coordinates contract can supply.

use crate::space::transforms::Matrix;

/// Which way the camera looks. In both, view space has X to the right and Y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handedness {
    /// Along -Z.
    Right,
    /// Along +Z.
    Left,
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

/// A centred perspective view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The angle from the bottom of the view to its top, in radians.
    pub fov_y: f32,
    /// Width over height.
    pub aspect: f32,
    /// The distance to the near plane.
    pub near: f32,
    /// The distance to the far plane: infinite for the infinite projections.
    pub far: f32,
}

/// A view volume: its window on the near plane, in view space, and two distances ahead of the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The X that goes to the left edge of the screen.
    pub left: f32,
    /// The X that goes to the right edge.
    pub right: f32,
    /// The Y that goes to the bottom edge.
    pub bottom: f32,
    /// The Y that goes to the top edge. An orthographic one may be less than `bottom`.
    pub top: f32,
    /// The distance to the near plane. An orthographic one may be negative.
    pub near: f32,
    /// The distance to the far plane.
    pub far: f32,
}

/// Where something stands and looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    /// Its position.
    pub eye: [f32; 3],
    /// A point that it looks straight at.
    pub target: [f32; 3],
    /// A unit vector that is not along the line of sight.
    pub up: [f32; 3],
}

/// All that lies between a point and its pixel. Pixels count right and down from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// To view space, from the space that points are given in.
    pub view: Matrix<4>,
    /// From view space to clip space: perspective or orthographic, perhaps off-centre or infinite.
    pub projection: Matrix<4>,
    /// That of view space.
    pub handedness: Handedness,
    /// Whether the top of the screen is at Y = -1 in NDC.
    pub y_down: bool,
    /// The depths of the near and the far plane in NDC.
    pub depth: [f32; 2],
    /// The width and height of the screen.
    pub size: [f32; 2],
}

/// Builds a projection, or gives `None` for a convention that the library lacks, whose gates are then unsupported.
pub type Projection<Volume> = fn(Handedness, Clip, Volume) -> Option<Matrix<4>>;

operations! {
    /// The camera operations of a library.
    pub struct Operations {
        /// The same operations in other forms, each with a name for witnesses: SIMD types, other result types. All
        /// go through the same gates, and the worst counts.
        forms: fn() -> Vec<(&'static str, Operations)>,

        /// From local space to the world, for an object whose +Z faces the target and whose +Y leans to `up`.
        face_towards: fn(Gaze) -> Matrix<4>,
        /// From the world to view space. The world has the same handedness, so this never mirrors.
        look_at: fn(Handedness, Gaze) -> Matrix<4>,
        /// The rotation of [`look_at`](Self::look_at) alone.
        look_rotation: fn(Handedness, Gaze) -> Matrix<3>,

        /// A centred perspective projection.
        perspective: Projection<Lens>,
        /// With no far plane.
        perspective_infinite: Projection<Lens>,
        /// With depth from 1 at the near plane to 0 at the far one. Never asked for [`Clip::OpenGl`].
        perspective_reversed: Projection<Lens>,
        /// Both reversed and with no far plane. Never asked for [`Clip::OpenGl`].
        perspective_infinite_reversed: Projection<Lens>,
        /// A perspective projection that need not be centred.
        frustum: Projection<Bounds>,
        /// An orthographic projection.
        orthographic: Projection<Bounds>,

        /// The image of a point under a projection, after the divide by w.
        project: fn(Matrix<4>, [f32; 3]) -> [f32; 3],
        /// From NDC back to view space, given a centred, right-handed OpenGL perspective matrix.
        unproject_perspective: fn(Matrix<4>, [f32; 3]) -> [f32; 3],
        /// From NDC back to view space, given a right-handed OpenGL orthographic matrix.
        unproject_orthographic: fn(Matrix<4>, [f32; 3]) -> [f32; 3],

        /// A point's pixel and its depth in NDC, or `None` if it is behind a perspective camera.
        to_screen: fn(Camera, [f32; 3]) -> Option<[f32; 3]>,
        /// The point at a pixel and a depth in NDC.
        from_screen: fn(Camera, [f32; 3]) -> [f32; 3],
        /// The ray through a pixel: its start on the near plane, then its unit direction.
        picking_ray: fn(Camera, [f32; 2]) -> [[f32; 3]; 2],
        /// A position in a large world (the second argument) as seen from a floating origin (the first).
        relative_to_origin: fn([f64; 3], [f64; 3]) -> [f32; 3],
    }
}
