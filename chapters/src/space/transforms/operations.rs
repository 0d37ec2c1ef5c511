//! What a subject of the transforms contract can supply.

/// A square matrix as its columns, which multiplies column vectors. An affine transform has its translation in the
/// last column, and zeros then a one in the last row.
pub type Matrix<const N: usize> = [[f32; N]; N];

/// A transform in space: scale along each axis, then rotate, then translate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts {
    /// Never zero. An odd number of negative factors is a mirror.
    pub scale: [f32; 3],
    /// A unit quaternion, as x, y, z, w.
    pub rotation: [f32; 4],
    /// Where the origin goes.
    pub translation: [f32; 3],
}

/// A transform in the plane: scale along each axis, then rotate, then translate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parts2d {
    /// Never zero. One negative factor is a mirror.
    pub scale: [f32; 2],
    /// In radians, from X towards Y.
    pub angle: f32,
    /// Where the origin goes.
    pub translation: [f32; 2],
}

/// As [`Parts`], with one scale for all axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Similarity {
    /// Never zero; it may be negative.
    pub scale: f32,
    /// A unit quaternion, as x, y, z, w.
    pub rotation: [f32; 4],
    /// Where the origin goes.
    pub translation: [f32; 3],
}

operations! {
    /// The matrix and transform operations of a library. In every product the right operand applies first.
    pub struct Operations {
        /// The same operations in other forms, each with a name for witnesses: SIMD types, in-place methods. All go
        /// through the same gates, and the worst counts.
        forms: fn() -> Vec<(&'static str, Operations)>,

        /// The transpose, through the library's own conversions from and to arrays.
        transpose_2x2: fn(Matrix<2>) -> Matrix<2>,
        /// As [`transpose_2x2`](Self::transpose_2x2).
        transpose_3x3: fn(Matrix<3>) -> Matrix<3>,
        /// As [`transpose_2x2`](Self::transpose_2x2).
        transpose_4x4: fn(Matrix<4>) -> Matrix<4>,
        /// The product of any two matrices.
        multiply_2x2: fn(Matrix<2>, Matrix<2>) -> Matrix<2>,
        /// The product of any two matrices.
        multiply_3x3: fn(Matrix<3>, Matrix<3>) -> Matrix<3>,
        /// The product of any two matrices.
        multiply_4x4: fn(Matrix<4>, Matrix<4>) -> Matrix<4>,
        /// The determinant.
        determinant_2x2: fn(Matrix<2>) -> f32,
        /// The determinant.
        determinant_3x3: fn(Matrix<3>) -> f32,
        /// The determinant.
        determinant_4x4: fn(Matrix<4>) -> f32,
        /// The inverse. It is never given a singular matrix.
        inverse_2x2: fn(Matrix<2>) -> Matrix<2>,
        /// The inverse. It is never given a singular matrix.
        inverse_3x3: fn(Matrix<3>) -> Matrix<3>,
        /// The inverse. It is never given a singular matrix.
        inverse_4x4: fn(Matrix<4>) -> Matrix<4>,
        /// The inverse, or `None` if the matrix is singular. It may also refuse one whose determinant is out of the
        /// range of f32.
        try_inverse_2x2: fn(Matrix<2>) -> Option<Matrix<2>>,
        /// As [`try_inverse_2x2`](Self::try_inverse_2x2).
        try_inverse_3x3: fn(Matrix<3>) -> Option<Matrix<3>>,
        /// As [`try_inverse_2x2`](Self::try_inverse_2x2).
        try_inverse_4x4: fn(Matrix<4>) -> Option<Matrix<4>>,
        /// `number / matrix`: the number divided by each entry.
        number_over_matrix: fn(f32, Matrix<4>) -> Matrix<4>,

        /// The matrix of a scale, a rotation and a translation.
        compose: fn(Parts) -> Matrix<4>,
        /// Any parts that compose to the matrix, which has no shear and may mirror.
        decompose: fn(Matrix<4>) -> Parts,
        /// The product of two affine transforms.
        affine_multiply: fn(Matrix<4>, Matrix<4>) -> Matrix<4>,
        /// The inverse of an affine transform, which may shear and mirror.
        affine_inverse: fn(Matrix<4>) -> Matrix<4>,
        /// Where an affine transform takes a point.
        transform_point: fn(Matrix<4>, [f32; 3]) -> [f32; 3],
        /// Where an affine transform takes a direction: the translation has no part in it.
        transform_vector: fn(Matrix<4>, [f32; 3]) -> [f32; 3],
        /// The outward unit normal of a surface after an affine transform, from that before it.
        transform_normal: fn(Matrix<4>, [f32; 3]) -> [f32; 3],

        /// [`compose`](Self::compose) in the plane.
        compose_2d: fn(Parts2d) -> Matrix<3>,
        /// [`decompose`](Self::decompose) in the plane.
        decompose_2d: fn(Matrix<3>) -> Parts2d,
        /// [`affine_multiply`](Self::affine_multiply) in the plane.
        affine_multiply_2d: fn(Matrix<3>, Matrix<3>) -> Matrix<3>,
        /// [`affine_inverse`](Self::affine_inverse) in the plane.
        affine_inverse_2d: fn(Matrix<3>) -> Matrix<3>,
        /// [`transform_point`](Self::transform_point) in the plane.
        transform_point_2d: fn(Matrix<3>, [f32; 2]) -> [f32; 2],
        /// The matrix of a similarity in the plane. Both factors of the scale are the same.
        similarity_matrix_2d: fn(Parts2d) -> Matrix<3>,
        /// Where the inverse of a similarity in the plane takes a point. Both factors of the scale are the same.
        similarity_inverse_point_2d: fn(Parts2d, [f32; 2]) -> [f32; 2],

        /// Where a similarity takes a point.
        similarity_point: fn(Similarity, [f32; 3]) -> [f32; 3],
        /// The product of two similarities.
        similarity_multiply: fn(Similarity, Similarity) -> Similarity,
        /// The inverse of a similarity.
        similarity_inverse: fn(Similarity) -> Similarity,
        /// The similarity that a matrix is. If the matrix mirrors, its scale is negative.
        similarity_decompose: fn(Matrix<4>) -> Similarity,
        /// The similarity of scale 1 that a matrix is.
        isometry_decompose: fn(Matrix<4>) -> Similarity,
        /// The product of two similarities of scale 1.
        isometry_multiply: fn(Similarity, Similarity) -> Similarity,
        /// The inverse of a similarity of scale 1.
        isometry_inverse: fn(Similarity) -> Similarity,
        /// Scales first, then applies the similarity.
        prepend_scale: fn(Similarity, f32) -> Similarity,
        /// Rotates first, then applies the similarity.
        prepend_rotation: fn(Similarity, [f32; 4]) -> Similarity,
        /// Translates first, then applies the similarity.
        prepend_translation: fn(Similarity, [f32; 3]) -> Similarity,
        /// Applies the similarity, then scales about the origin.
        append_scale: fn(Similarity, f32) -> Similarity,
        /// Applies the similarity, then rotates about the origin.
        append_rotation: fn(Similarity, [f32; 4]) -> Similarity,
        /// Applies the similarity, then translates.
        append_translation: fn(Similarity, [f32; 3]) -> Similarity,
    }
}
