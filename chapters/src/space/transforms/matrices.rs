//! Square matrices of each size: transpose, product, determinant and inverse.

use driftlab::{Plot, stats};
use driftlab_math::random::Random;

use super::{Matrix, Operations, inputs};
use crate::space::bench::{Bench, EPS, roundings, wrong_unless};
use crate::space::exact::{self, entry_error, norm, widen};

/// A sum of four products errs by two epsilons of its terms' magnitudes at most; twice that leaves room.
pub(super) const PRODUCT: f64 = 4.0;
/// A 4x4 expansion by cofactors rounds nine times on the way to each term, and its terms add up to a few times
/// Hadamard's bound. An inverse is a quotient of two such.
pub(super) const COFACTORS: f64 = 16.0;

type Pick<F> = fn(&Operations) -> Option<F>;

/// Where a subject keeps its operations on one size of matrix.
struct Size<const N: usize> {
    transpose: Pick<fn(Matrix<N>) -> Matrix<N>>,
    multiply: Pick<fn(Matrix<N>, Matrix<N>) -> Matrix<N>>,
    determinant: Pick<fn(Matrix<N>) -> f32>,
    inverse: Pick<fn(Matrix<N>) -> Matrix<N>>,
    try_inverse: Pick<TryInverse<N>>,
}

type TryInverse<const N: usize> = fn(Matrix<N>) -> Option<Matrix<N>>;

pub(super) fn measure(bench: &mut Bench<Operations>, random: &mut Random) {
    macro_rules! size {
        ($transpose:ident $multiply:ident $determinant:ident $inverse:ident $try_inverse:ident) => {
            Size {
                transpose: |s| s.$transpose,
                multiply: |s| s.$multiply,
                determinant: |s| s.$determinant,
                inverse: |s| s.$inverse,
                try_inverse: |s| s.$try_inverse,
            }
        };
    }
    size!(transpose_2x2 multiply_2x2 determinant_2x2 inverse_2x2 try_inverse_2x2).measure(bench, random);
    size!(transpose_3x3 multiply_3x3 determinant_3x3 inverse_3x3 try_inverse_3x3).measure(bench, random);
    size!(transpose_4x4 multiply_4x4 determinant_4x4 inverse_4x4 try_inverse_4x4).measure(bench, random);
    past_the_range(bench);
    bench.gate(
        ("number_over_matrix", PRODUCT, "number / matrix divides the number by each entry"),
        |s| s.number_over_matrix,
        &[(3.0, inputs::nearly_singular(random, 1.0))],
        |divide, &(number, m)| {
            let want = widen(m).map(|column| column.map(|entry| f64::from(number) / entry));
            entry_error(widen(divide(number, m)), want, |c, r| want[c][r].abs())
        },
    );
    plot_conditioning(bench, random);
}

impl<const N: usize> Size<N> {
    fn measure(self, bench: &mut Bench<Operations>, random: &mut Random) {
        let name = |operation: &str| format!("{operation}_{N}x{N}");
        let (invertible, singular) = (inputs::invertible::<N>(random), inputs::singular::<N>());
        bench.gate(
            (&name("layout"), 1.0, "read from arrays and transposed, every entry is in its place"),
            self.transpose,
            &invertible[..4],
            |transpose, &m| wrong_unless(transpose(m) == exact::transpose(m)),
        );
        bench.gate(
            (&name("multiply"), PRODUCT, "a product is rows times columns"),
            self.multiply,
            &inputs::pairs(&invertible),
            product_error,
        );
        bench.gate(
            (&name("determinant"), COFACTORS, "the determinant is the signed volume of the columns"),
            self.determinant,
            &[&invertible[..], &singular].concat(),
            |determinant, &m| {
                let error = f64::from(determinant(m)) - exact::eliminate(widen(m)).0;
                roundings(error, exact::hadamard(&widen(m), N))
            },
        );
        bench.gate(
            (&name("inverse"), COFACTORS, "the inverse is as accurate as the conditioning allows"),
            self.inverse,
            &invertible,
            |inverse, &m| inverse_error(inverse(m), m, N),
        );
        bench.gate(
            (&name("try_inverse"), COFACTORS, "a checked inverse is found, however small the entries"),
            self.try_inverse,
            &invertible,
            |inverse, &m| inverse(m).map_or(f64::INFINITY, |got| inverse_error(got, m, N)),
        );
        bench.gate(
            (&name("singular"), 1.0, "a checked inverse refuses a singular matrix"),
            self.try_inverse,
            &singular,
            |inverse, &m| wrong_unless(inverse(m).is_none()),
        );
    }
}

/// Matrices that f32 holds, with inverses that it holds, and determinants that it does not.
fn past_the_range(bench: &mut Bench<Operations>) {
    let scaled = |exponent| [inputs::rescaled(inputs::whole_numbers::<4>(), exponent)];
    bench.gate(
        ("inverse_huge", COFACTORS, "entries near 1e10 are inverted like any others"),
        |s| s.inverse_4x4,
        &[inputs::rescaled(exact::narrow(exact::identity()), 33)],
        |inverse, &m| inverse_error(inverse(m), m, 4),
    );
    bench.gate(
        ("try_inverse_huge", COFACTORS, "entries near 1e10 are inverted or refused"),
        |s| s.try_inverse_4x4,
        &[inputs::rescaled(exact::narrow(exact::identity()), 33)],
        |inverse, &m| inverse(m).map_or(0.0, |got| inverse_error(got, m, 4)),
    );
    bench.gate(
        ("try_inverse_tiny", COFACTORS, "entries near 1e-10 are inverted or refused"),
        |s| s.try_inverse_4x4,
        &[scaled(-34), scaled(-36), scaled(-40)].concat(),
        |inverse, &m| inverse(m).map_or(0.0, |got| inverse_error(got, m, 4)),
    );
}

/// Each entry against the sum of the magnitudes of its terms.
pub(super) fn product_error<const N: usize>(
    multiply: fn(Matrix<N>, Matrix<N>) -> Matrix<N>,
    &(a, b): &(Matrix<N>, Matrix<N>),
) -> f64 {
    let magnitude = |m| widen(m).map(|column| column.map(f64::abs));
    let terms = exact::multiply(magnitude(a), magnitude(b));
    entry_error(widen(multiply(a, b)), exact::multiply(widen(a), widen(b)), |c, r| terms[c][r])
}

/// Each row against its own length, times the conditioning: Hadamard's bound over the determinant. That is 1 for
/// perpendicular columns of any lengths, and covers both cofactors and elimination.
///
/// Columns from `rank` on are a translation, which multiplies the error of the rest.
pub(super) fn inverse_error<const N: usize>(got: Matrix<N>, m: Matrix<N>, rank: usize) -> f64 {
    let m = widen(m);
    let (determinant, want) = exact::eliminate(m);
    let conditioning = exact::hadamard(&m, rank) / determinant.abs();
    let rows = exact::transpose(want).map(|row| norm(&row[..rank]));
    entry_error(widen(got), want, |c, r| match (c < rank, r < rank) {
        (_, false) => conditioning,
        (true, true) => conditioning * rows[r],
        (false, true) => conditioning * rows[r] * exact::shift(&m),
    })
}

fn plot_conditioning(bench: &mut Bench<Operations>, random: &mut Random) {
    let matrices = (0..24).map(|i| inputs::nearly_singular(random, libm::exp10(f64::from(-i) / 5.0)));
    let matrices: Vec<Matrix<4>> = matrices.collect();
    let (plain, checked) = (bench.first(|s| s.inverse_4x4), bench.first(|s| s.try_inverse_4x4));
    let measure = |&m: &Matrix<4>| {
        let got = plain.map(|inverse| inverse(m)).or_else(|| checked?(m))?;
        let conditioning = exact::hadamard(&widen(m), 4) / exact::eliminate(widen(m)).0.abs();
        Some((conditioning, inverse_error(got, m, 4) * conditioning * EPS))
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
                .dashed("the gate's bound", ends.map(|x| (x, x * COFACTORS * EPS))),
        );
    }
}
