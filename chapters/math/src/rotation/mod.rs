//! Directions, angles, rotations and their interpolation.

mod interpolate;

pub use interpolate::{
    MIN_SPAN, Tween, decay, inverse_lerp, largest_nlerp_arc, lerp, nlerp_error, smoothstep,
};
