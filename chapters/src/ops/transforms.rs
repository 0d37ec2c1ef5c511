//! The operations of [`transforms`](crate::transforms).
//!
//! A matrix is its columns, and a quaternion is x y z w. In a product the right operand applies first.

use crate::engine::value::{Conventions, Named};
use crate::engine::{Matrix, Quat};

/// A transform in space: scale along each axis, then rotate, then translate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts<F = f64> {
    /// Never zero, unless `zero_scales` is promised. An odd number of negative factors is a mirror.
    pub scale: [F; 3],
    /// A unit quaternion, as x, y, z, w.
    pub rotation: [F; 4],
    /// Where the origin goes.
    pub translation: [F; 3],
}

record!(Parts { scale: [f64; 3], rotation: [f64; 4], translation: [f64; 3] });

/// A transform in the plane: scale along each axis, then rotate, then translate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts2d<F = f64> {
    /// Never zero. One negative factor is a mirror.
    pub scale: [F; 2],
    /// In radians, from X towards Y.
    pub angle: F,
    /// Where the origin goes.
    pub translation: [F; 2],
}

record!(Parts2d { scale: [f64; 2], angle: f64, translation: [f64; 2] });

/// As [`Parts`], with one scale for all axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Similarity<F = f64> {
    /// Never zero; it may be negative.
    pub scale: F,
    /// A unit quaternion, as x, y, z, w.
    pub rotation: [F; 4],
    /// Where the origin goes.
    pub translation: [F; 3],
}

record!(Similarity { scale: f64, rotation: [f64; 4], translation: [f64; 3] });

/// A matrix of 1 to 4 columns and rows. Each shape is a convention, which a library may decline as unsupported.
#[derive(Clone, Debug, PartialEq)]
pub struct AnyMatrix<F = f64> {
    /// How many columns it has.
    pub columns: u32,
    /// How many rows it has.
    pub rows: u32,
    /// Its entries, column by column.
    pub entries: Vec<F>,
}

record! {
    AnyMatrix { columns: u32, rows: u32, entries: Vec<f64> }

    fn convention(&self, key: &mut Conventions) {
        key.add(self.columns as u8);
        key.add(self.rows as u8);
    }
}

/// One of the three coordinate axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each name is its axis")]
pub enum Axis {
    X,
    Y,
    Z,
}

impl Named for Axis {
    const NAMES: &[(Self, &str)] = &[(Self::X, "X"), (Self::Y, "Y"), (Self::Z, "Z")];
}

/// What holds for all of these operations.
pub(crate) const CONVENTIONS: &str =
    "A matrix is its columns, and a quaternion is x y z w. In a product the right operand applies first.";

declare! {
    chapter "transforms";
    operations {
        /// The transpose, through the library's own conversions from and to arrays.
        TRANSPOSE_2X2 = transpose_2x2(m: Matrix<2>) -> Matrix<2>, example "2 0 1 4";
        /// As `transpose_2x2`.
        TRANSPOSE_3X3 = transpose_3x3(m: Matrix<3>) -> Matrix<3>, example "0 2 0 -2 0 0 3 4 1";
        /// As `transpose_2x2`.
        TRANSPOSE_4X4 = transpose_4x4(m: Matrix<4>) -> Matrix<4>, example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// The product of any two matrices.
        MULTIPLY_2X2 = multiply_2x2(a: Matrix<2>, b: Matrix<2>) -> Matrix<2>, example "2 0 1 4 0 1 -1 0";
        /// The product of any two matrices.
        MULTIPLY_3X3 = multiply_3x3(a: Matrix<3>, b: Matrix<3>) -> Matrix<3>,
            example "0 2 0 -2 0 0 3 4 1 1 0 0 0 1 0 5 6 1";
        /// The product of any two matrices.
        MULTIPLY_4X4 = multiply_4x4(a: Matrix<4>, b: Matrix<4>) -> Matrix<4>,
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 1 0 0 0 0 1 0 0 0 0 1 0 6 7 8 1";
        /// The determinant.
        DETERMINANT_2X2 = determinant_2x2(m: Matrix<2>) -> f64, example "2 0 1 4";
        /// The determinant.
        DETERMINANT_3X3 = determinant_3x3(m: Matrix<3>) -> f64, example "0 2 0 -2 0 0 3 4 1";
        /// The determinant.
        DETERMINANT_4X4 = determinant_4x4(m: Matrix<4>) -> f64, example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// The inverse. It is given a singular matrix only if `singular_matrices` is promised.
        INVERSE_2X2 = inverse_2x2(m: Matrix<2>) -> Matrix<2>, example "2 0 1 4";
        /// As `inverse_2x2`.
        INVERSE_3X3 = inverse_3x3(m: Matrix<3>) -> Matrix<3>, example "0 2 0 -2 0 0 3 4 1";
        /// As `inverse_2x2`.
        INVERSE_4X4 = inverse_4x4(m: Matrix<4>) -> Matrix<4>, example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// The inverse, or `none` if the matrix is singular. It may also refuse one whose determinant is out of the
        /// range of the subject's type.
        TRY_INVERSE_2X2 = try_inverse_2x2(m: Matrix<2>) -> Option<Matrix<2>>, example "2 0 1 4";
        /// As `try_inverse_2x2`.
        TRY_INVERSE_3X3 = try_inverse_3x3(m: Matrix<3>) -> Option<Matrix<3>>, example "0 2 0 -2 0 0 3 4 1";
        /// As `try_inverse_2x2`.
        TRY_INVERSE_4X4 = try_inverse_4x4(m: Matrix<4>) -> Option<Matrix<4>>,
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// `number / matrix`: the number divided by each entry.
        NUMBER_OVER_MATRIX = number_over_matrix(number: f64, m: Matrix<4>) -> Matrix<4>,
            example "8 1 2 4 8 1 2 4 8 1 2 4 8 1 2 4 8";
        /// The matrix of a scale, a rotation and a translation.
        COMPOSE = compose(parts: Parts) -> Matrix<4>, example "2 3 4 0 0 1 0 5 6 7";
        /// Any parts that compose to the matrix, which has no shear and may mirror.
        DECOMPOSE = decompose(m: Matrix<4>) -> Parts, example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// The product of two affine transforms.
        AFFINE_MULTIPLY = affine_multiply(a: Matrix<4>, b: Matrix<4>) -> Matrix<4>,
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 1 0 0 0 0 1 0 0 0 0 1 0 6 7 8 1";
        /// The inverse of an affine transform, which may shear and mirror.
        AFFINE_INVERSE = affine_inverse(m: Matrix<4>) -> Matrix<4>, example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// Where an affine transform takes a point.
        TRANSFORM_POINT = transform_point(m: Matrix<4>, point: [f64; 3]) -> [f64; 3],
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 1 0 0";
        /// Where an affine transform takes a direction: the translation has no part in it.
        TRANSFORM_VECTOR = transform_vector(m: Matrix<4>, vector: [f64; 3]) -> [f64; 3],
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 1 0 0";
        /// The outward unit normal of a surface after an affine transform, from that before it.
        TRANSFORM_NORMAL = transform_normal(m: Matrix<4>, normal: [f64; 3]) -> [f64; 3],
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 1 0 0";
        /// `compose` in the plane.
        COMPOSE_2D = compose_2d(parts: Parts2d) -> Matrix<3>, example "2 2 0 5 6";
        /// `decompose` in the plane.
        DECOMPOSE_2D = decompose_2d(m: Matrix<3>) -> Parts2d, example "0 2 0 -2 0 0 3 4 1";
        /// `affine_multiply` in the plane.
        AFFINE_MULTIPLY_2D = affine_multiply_2d(a: Matrix<3>, b: Matrix<3>) -> Matrix<3>,
            example "0 2 0 -2 0 0 3 4 1 1 0 0 0 1 0 5 6 1";
        /// `affine_inverse` in the plane.
        AFFINE_INVERSE_2D = affine_inverse_2d(m: Matrix<3>) -> Matrix<3>, example "0 2 0 -2 0 0 3 4 1";
        /// `transform_point` in the plane.
        TRANSFORM_POINT_2D = transform_point_2d(m: Matrix<3>, point: [f64; 2]) -> [f64; 2],
            example "0 2 0 -2 0 0 3 4 1 1 0";
        /// The matrix of a similarity in the plane. Both factors of the scale are the same.
        SIMILARITY_MATRIX_2D = similarity_matrix_2d(parts: Parts2d) -> Matrix<3>, example "2 2 0 5 6";
        /// Where the inverse of a similarity in the plane takes a point. Both factors of the scale are the same.
        SIMILARITY_INVERSE_POINT_2D = similarity_inverse_point_2d(parts: Parts2d, point: [f64; 2]) -> [f64; 2],
            example "2 2 0 5 6 1 0";
        /// Where a similarity takes a point.
        SIMILARITY_POINT = similarity_point(pose: Similarity, point: [f64; 3]) -> [f64; 3],
            example "1 0 0 1 0 5 6 7 1 0 0";
        /// The product of two similarities.
        SIMILARITY_MULTIPLY = similarity_multiply(a: Similarity, b: Similarity) -> Similarity,
            example "1 0 0 1 0 5 6 7 1 1 0 0 0 1 2 3";
        /// The inverse of a similarity.
        SIMILARITY_INVERSE = similarity_inverse(pose: Similarity) -> Similarity, example "1 0 0 1 0 5 6 7";
        /// The similarity that a matrix is. If the matrix mirrors, its scale is negative.
        SIMILARITY_DECOMPOSE = similarity_decompose(m: Matrix<4>) -> Similarity,
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// The similarity of scale 1 that a matrix is.
        ISOMETRY_DECOMPOSE = isometry_decompose(m: Matrix<4>) -> Similarity,
            example "0 1 0 0 -1 0 0 0 0 0 1 0 3 4 5 1";
        /// The product of two similarities of scale 1.
        ISOMETRY_MULTIPLY = isometry_multiply(a: Similarity, b: Similarity) -> Similarity,
            example "1 0 0 1 0 5 6 7 1 1 0 0 0 1 2 3";
        /// The inverse of a similarity of scale 1.
        ISOMETRY_INVERSE = isometry_inverse(pose: Similarity) -> Similarity, example "1 0 0 1 0 5 6 7";
        /// Scales first, then applies the similarity.
        PREPEND_SCALE = prepend_scale(pose: Similarity, scale: f64) -> Similarity, example "1 0 0 1 0 5 6 7 0.5";
        /// Rotates first, then applies the similarity.
        PREPEND_ROTATION = prepend_rotation(pose: Similarity, q: Quat) -> Similarity,
            example "1 0 0 1 0 5 6 7 1 0 0 0";
        /// Translates first, then applies the similarity.
        PREPEND_TRANSLATION = prepend_translation(pose: Similarity, translation: [f64; 3]) -> Similarity,
            example "1 0 0 1 0 5 6 7 1 0 0";
        /// Applies the similarity, then scales about the origin.
        APPEND_SCALE = append_scale(pose: Similarity, scale: f64) -> Similarity, example "1 0 0 1 0 5 6 7 0.5";
        /// Applies the similarity, then rotates about the origin.
        APPEND_ROTATION = append_rotation(pose: Similarity, q: Quat) -> Similarity, example "1 0 0 1 0 5 6 7 1 0 0 0";
        /// Applies the similarity, then translates.
        APPEND_TRANSLATION = append_translation(pose: Similarity, translation: [f64; 3]) -> Similarity,
            example "1 0 0 1 0 5 6 7 1 0 0";
        /// The mirror in a plane, which is given by one of its points and its unit normal.
        REFLECTION = reflection(point: [f64; 3], normal: [f64; 3]) -> Matrix<4>, example "0 2 0 0 1 0";
        /// The mirror in a line, which is given by one of its points and its unit normal.
        REFLECTION_2D = reflection_2d(point: [f64; 2], normal: [f64; 2]) -> Matrix<3>, example "0 2 0 1";
        /// The product of two matrices that need not be square. One of a single column or row is a vector.
        MULTIPLY_ANY = multiply_any(a: AnyMatrix, b: AnyMatrix) -> AnyMatrix,
            example "3 2 6 1 2 3 4 5 6 1 3 3 1 0 1";
        /// The transpose of a matrix that is not square.
        TRANSPOSE_ANY = transpose_any(m: AnyMatrix) -> AnyMatrix, example "3 2 6 1 2 3 4 5 6";
        /// The root of the sum of the squares of a square matrix's entries.
        FROBENIUS_NORM = frobenius_norm(m: AnyMatrix) -> f64, example "2 2 4 1 2 2 4";
        /// The transpose of a square matrix's cofactors: its inverse times its determinant.
        ADJUGATE = adjugate(m: AnyMatrix) -> AnyMatrix, example "2 2 4 2 0 1 4";
        /// Whether two square matrices are equal within the library's default tolerance, or 1e-5 if it has none. They
        /// differ by at most one rounding, or else by 0.25 in one entry.
        APPROX_EQUAL = approx_equal(a: AnyMatrix, b: AnyMatrix) -> bool,
            example "2 2 4 1 0 0 1 2 2 4 1 0 0 1";
        /// The scale along each axis of a matrix that has no shear and does not mirror.
        SCALE_OF = scale_of(m: Matrix<4>) -> [f64; 3], example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// The rotation of a matrix that may scale, has no shear and does not mirror.
        ROTATION_OF = rotation_of(m: Matrix<4>) -> Quat, example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1";
        /// As `compose`, where the scale and the rotation are about `pivot`.
        COMPOSE_ABOUT = compose_about(parts: Parts, pivot: [f64; 3]) -> Matrix<4>,
            example "2 3 4 0 0 1 0 5 6 7 1 0 0";
        /// `compose_about` in the plane.
        COMPOSE_ABOUT_2D = compose_about_2d(parts: Parts2d, pivot: [f64; 2]) -> Matrix<3>,
            example "2 2 0 5 6 1 0";
        /// A point, after a right-handed turn about the line through `pivot` along a coordinate axis.
        ROTATE_POINT = rotate_point(point: [f64; 3], pivot: [f64; 3], axis: Axis, angle: f64) -> [f64; 3],
            example "2 0 0 1 0 0 Z 0.5";
        /// A point in the plane, after an anticlockwise turn about `pivot`.
        ROTATE_POINT_2D = rotate_point_2d(point: [f64; 2], pivot: [f64; 2], angle: f64) -> [f64; 2],
            example "2 0 1 0 0.5";
        /// An affine transform times a translation, which therefore applies first.
        TRANSLATED = translated(m: Matrix<4>, translation: [f64; 3]) -> Matrix<4>,
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 1 0 0";
        /// An affine transform times a scale, whose factors may be negative or zero.
        SCALED = scaled(m: Matrix<4>, scale: [f64; 3]) -> Matrix<4>,
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 2 3 4";
        /// An affine transform times a right-handed turn about a unit axis.
        ROTATED = rotated(m: Matrix<4>, axis: [f64; 3], angle: f64) -> Matrix<4>,
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 0 0.6 0.8 0.5";
        /// An affine transform times a right-handed turn about a coordinate axis.
        ROTATED_ABOUT = rotated_about(m: Matrix<4>, axis: Axis, angle: f64) -> Matrix<4>,
            example "0 2 0 0 -2 0 0 0 0 0 2 0 3 4 5 1 Y 0.5";
        /// `translated` in the plane.
        TRANSLATED_2D = translated_2d(m: Matrix<3>, translation: [f64; 2]) -> Matrix<3>,
            example "0 2 0 -2 0 0 3 4 1 1 0";
        /// `scaled` in the plane.
        SCALED_2D = scaled_2d(m: Matrix<3>, scale: [f64; 2]) -> Matrix<3>, example "0 2 0 -2 0 0 3 4 1 2 3";
        /// `rotated` in the plane, from X towards Y.
        ROTATED_2D = rotated_2d(m: Matrix<3>, angle: f64) -> Matrix<3>, example "0 2 0 -2 0 0 3 4 1 0.5";
    }
    promises {
        /// `compose` takes a scale of zero, and `decompose` and `rotation_of` give finite parts for its matrix.
        ZERO_SCALES = zero_scales: bool, assuming false;
        /// The unchecked inverses give a finite result for a singular matrix, such as zeros or the identity.
        SINGULAR_MATRICES = singular_matrices: bool, assuming false;
    }
}
