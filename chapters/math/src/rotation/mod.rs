//! Directions, angles, rotations and their interpolation.
