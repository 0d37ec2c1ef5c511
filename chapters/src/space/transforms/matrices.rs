//! Square matrices of each size: transpose, product, determinant and inverse.

use driftlab::{Plot, stats};
use driftlab_math::random::Random;

use super::inputs;
use crate::engine::inputs::extreme_exponent;
use crate::engine::oracle::matrix::{self, entry_error, norm};
use crate::engine::{Bench, Gate, Matrix, Op, eps, round, roundings, wrong_unless};
use crate::ops::transforms as ops;

/// A sum of four products errs by two epsilons of its terms' magnitudes at most; twice that leaves room.
pub(super) const PRODUCT: f64 = 4.0;

/// An entry of a rotation is quadratic in four rounded numbers, which allows about four epsilons. Going from a
/// matrix to a quaternion and back, or multiplying two rotations, passes through that two or three times.
pub(super) const ROTATION: f64 = 16.0;
/// A 4x4 expansion by cofactors rounds nine times on the way to each term, and its terms add up to a few times
/// Hadamard's bound. An inverse is a quotient of two such.
pub(super) const COFACTORS: f64 = 16.0;

/// The operations on one size of matrix.
pub(super) struct Size<const N: usize> {
    pub transpose: Op<Matrix<N>, Matrix<N>>,
    pub multiply: Op<(Matrix<N>, Matrix<N>), Matrix<N>>,
    pub determinant: Op<Matrix<N>, f64>,
    pub inverse: Op<Matrix<N>, Matrix<N>>,
    pub try_inverse: Op<Matrix<N>, Option<Matrix<N>>>,
}

pub(super) const TWO: Size<2> = Size {
    transpose: ops::TRANSPOSE_2X2,
    multiply: ops::MULTIPLY_2X2,
    determinant: ops::DETERMINANT_2X2,
    inverse: ops::INVERSE_2X2,
    try_inverse: ops::TRY_INVERSE_2X2,
};

pub(super) const THREE: Size<3> = Size {
    transpose: ops::TRANSPOSE_3X3,
    multiply: ops::MULTIPLY_3X3,
    determinant: ops::DETERMINANT_3X3,
    inverse: ops::INVERSE_3X3,
    try_inverse: ops::TRY_INVERSE_3X3,
};

pub(super) const FOUR: Size<4> = Size {
    transpose: ops::TRANSPOSE_4X4,
    multiply: ops::MULTIPLY_4X4,
    determinant: ops::DETERMINANT_4X4,
    inverse: ops::INVERSE_4X4,
    try_inverse: ops::TRY_INVERSE_4X4,
};

pub(super) fn measure(bench: &mut Bench, random: &mut Random) {
    TWO.measure(bench, random);
    THREE.measure(bench, random);
    FOUR.measure(bench, random);
    past_the_range(bench);
    bench.check(
        Gate::roundings("number_over_matrix", PRODUCT, "`number / matrix` divides the number by each entry."),
        ops::NUMBER_OVER_MATRIX,
        &[(3.0, inputs::nearly_singular(random, 1.0))],
        |(number, m), got| {
            let want = m.map(|column| column.map(|entry| number / entry));
            entry_error(got, want, |c, r| want[c][r].abs())
        },
    );
    plot_conditioning(bench, random);
}

impl<const N: usize> Size<N> {
    fn measure(self, bench: &mut Bench, random: &mut Random) {
        let name = |operation: &str| format!("{operation}_{N}x{N}");
        let (invertible, singular) = (inputs::invertible::<N>(random), inputs::singular::<N>());
        bench.check(
            Gate::roundings(
                name("layout"),
                1.0,
                "Every entry is in its place after a matrix is read from arrays and transposed.",
            ),
            self.transpose,
            &invertible[..4],
            |m, got| wrong_unless(got == matrix::transpose(m)),
        );
        bench.check(
            Gate::roundings(name("multiply"), PRODUCT, "A matrix product multiplies rows by columns."),
            self.multiply,
            &inputs::pairs(&invertible),
            product_error,
        );
        bench.check(
            Gate::roundings(name("determinant"), COFACTORS, "The determinant is the signed volume of the columns."),
            self.determinant,
            &[&invertible[..], &singular].concat(),
            |m, got| {
                let error = got - matrix::eliminate(m).0;
                roundings(error, matrix::hadamard(&m, N))
            },
        );
        bench.check(
            Gate::roundings(name("inverse"), COFACTORS, "The inverse is as accurate as the conditioning allows.")
                .headline_if(N == 4),
            self.inverse,
            &invertible,
            |m, got| inverse_error(got, m, N),
        );
        bench.check(
            Gate::roundings(name("try_inverse"), COFACTORS, "A checked inverse is found, however small the entries."),
            self.try_inverse,
            &invertible,
            |m, got| got.map_or(f64::INFINITY, |inverse| inverse_error(inverse, m, N)),
        );
        bench.check(
            Gate::roundings(name("singular"), 1.0, "A checked inverse refuses a singular matrix."),
            self.try_inverse,
            &singular,
            |_, got| wrong_unless(got.is_none()),
        );
    }
}

/// Checks matrices whose entries and inverses fit the subject's type, but whose determinants do not.
fn past_the_range(bench: &mut Bench) {
    let scaled = |exponent| [inputs::rescaled(inputs::whole_numbers::<4>(), extreme_exponent(exponent))];
    bench.check(
        Gate::roundings("inverse_huge", COFACTORS, "A matrix whose determinant overflows is inverted like any other."),
        ops::INVERSE_4X4,
        &[inputs::rescaled(round(matrix::identity()), extreme_exponent(33))],
        |m, got| inverse_error(got, m, 4),
    );
    bench.check(
        Gate::roundings(
            "try_inverse_huge",
            COFACTORS,
            "A checked inverse inverts or refuses a matrix whose determinant overflows.",
        ),
        ops::TRY_INVERSE_4X4,
        &[inputs::rescaled(round(matrix::identity()), extreme_exponent(33))],
        |m, got| got.map_or(0.0, |inverse| inverse_error(inverse, m, 4)),
    );
    bench.check(
        Gate::roundings(
            "try_inverse_tiny",
            COFACTORS,
            "A checked inverse inverts or refuses a matrix whose determinant underflows.",
        ),
        ops::TRY_INVERSE_4X4,
        &[scaled(-34), scaled(-36), scaled(-40)].concat(),
        |m, got| got.map_or(0.0, |inverse| inverse_error(inverse, m, 4)),
    );
}

/// Returns the error of each entry, relative to the sum of the magnitudes of its terms.
pub(super) fn product_error<const N: usize>((a, b): (Matrix<N>, Matrix<N>), got: Matrix<N>) -> f64 {
    let magnitude = |m: Matrix<N>| m.map(|column| column.map(f64::abs));
    let terms = matrix::multiply(magnitude(a), magnitude(b));
    entry_error(got, matrix::multiply(a, b), |c, r| terms[c][r])
}

/// Returns the error of each row, relative to its own length, times the conditioning: Hadamard's bound over the
/// determinant. That is 1 for perpendicular columns of any lengths, and covers both cofactors and elimination.
///
/// Columns from `rank` on are a translation, which multiplies the error of the rest.
pub(super) fn inverse_error<const N: usize>(got: Matrix<N>, m: Matrix<N>, rank: usize) -> f64 {
    let (determinant, want) = matrix::eliminate(m);
    let mut conditioning = matrix::hadamard(&m, rank) / determinant.abs();
    if !determinant.is_normal() {
        // The determinant is out of the range of f64. Columns of unit length have the same conditioning.
        conditioning = 1.0 / matrix::eliminate(m.map(|column| column.map(|x| x / norm(&column)))).0.abs();
    }
    let rows = matrix::transpose(want).map(|row| norm(&row[..rank]));
    entry_error(got, want, |c, r| match (c < rank, r < rank) {
        (_, false) => conditioning,
        (true, true) => conditioning * rows[r],
        (false, true) => conditioning * rows[r] * matrix::shift(&m),
    })
}

fn plot_conditioning(bench: &mut Bench, random: &mut Random) {
    let matrices = (0..24).map(|i| inputs::nearly_singular(random, libm::exp10(f64::from(-i) / 5.0)));
    let matrices: Vec<Matrix<4>> = matrices.collect();
    let (plain, checked) = (bench.first(ops::INVERSE_4X4), bench.first(ops::TRY_INVERSE_4X4));
    let measure = |&m: &Matrix<4>| {
        let got = match &plain {
            Some(inverse) => inverse(m)?,
            None => checked.as_ref()?(m)??,
        };
        let conditioning = matrix::hadamard(&m, 4) / matrix::eliminate(m).0.abs();
        Some((conditioning, inverse_error(got, m, 4) * conditioning * eps()))
    };
    let errors: Vec<_> = matrices.iter().filter_map(measure).collect();
    if !errors.is_empty() {
        let ends = [1.0, stats::max(errors.iter().map(|point| point.0))];
        bench.lab.plot(
            Plot::new("conditioning", "Dependent columns cost an inverse its digits")
                .x("Hadamard's bound over the determinant", "")
                .y("relative error of the inverse", "")
                .log_x()
                .log_y()
                .markers("4x4 inverse", errors)
                .dashed("the gate's bound", ends.map(|x| (x, x * COFACTORS * eps()))),
        );
    }
}
