//! What is decided component by component: rounding to whole numbers, and approximate equality.

use std::array::from_fn;

use driftlab::Flaw;

use super::space::Pair;
use crate::engine::inputs::neighbours;
use crate::engine::{Bench, Gate, Op, eps, round};
use crate::ops::vectors as ops;

/// Each half, and where it goes away from zero, to even and up.
const HALVES: [(f64, [f64; 3]); 8] = [
    (0.5, [1.0, 0.0, 1.0]),
    (-0.5, [-1.0, 0.0, 0.0]),
    (1.5, [2.0, 2.0, 2.0]),
    (-1.5, [-2.0, -2.0, -1.0]),
    (2.5, [3.0, 2.0, 3.0]),
    (-2.5, [-3.0, -2.0, -2.0]),
    (1001.5, [1002.0, 1002.0, 1002.0]),
    (-1000.5, [-1001.0, -1000.0, -1000.0]),
];

pub(super) fn measure(bench: &mut Bench) {
    rounding(bench, "", ops::ROUND);
    rounding(bench, "_2d", ops::ROUND_2D);
    rounding(bench, "_4d", ops::ROUND_4D);
    equality(bench, "", ops::APPROX_EQUAL);
    equality(bench, "_2d", ops::APPROX_EQUAL_2D);
    equality(bench, "_4d", ops::APPROX_EQUAL_4D);
}

/// Returns vectors that have each of `values` in each component.
fn in_each_place<T: Copy, const N: usize>(values: &[T]) -> Vec<[T; N]> {
    (0..values.len()).map(|first| from_fn(|i| values[(first + i) % values.len()])).collect()
}

fn rounding<const N: usize>(bench: &mut Bench, suffix: &str, op: Op<[f64; N], [f64; N]>) {
    let both_signs = |values: &[f64]| in_each_place(&values.iter().flat_map(|&x| [x, -x]).collect::<Vec<_>>());
    let not_nearest =
        |v: [f64; N], got: [f64; N]| f64::from(!(0..N).all(|i| got[i].fract() == 0.0 && (got[i] - v[i]).abs() < 0.5));
    let gate = Gate::new(format!("round{suffix}"), 0.0, "Each component goes to the nearest whole number.");
    bench.check(gate, op, &both_signs(&[0.0, 0.25, 0.75, 1.0, 2.4, 2.6, 1000.75]), not_nearest);

    // Adding a half to one of these rounds up, and the last does not fit a 32-bit integer.
    let awkward = [&neighbours(0.5)[..], &neighbours(2.5), &[1.0 / eps() + 1.0, 1e10]].concat();
    let says = "Numbers that are just beside a half, and large whole numbers, go to the nearest whole number.";
    bench.check(
        Gate::new(format!("round_precision{suffix}"), 0.0, says).only_for(Flaw::LossOfPrecision),
        op,
        &both_signs(&awkward),
        not_nearest,
    );

    let says = "Halves of both signs follow one rule, which is the one in `round_ties`.";
    bench.check_calls(Gate::new(format!("round_ties{suffix}"), 0.0, says), &[()], |form, ()| {
        let mut rules = form.promised(ops::ROUND_TIES);
        for halves in in_each_place::<_, N>(&HALVES) {
            let got = form.call(op, halves.map(|(half, _)| half))?;
            rules.retain(|&rule| got == halves.map(|(_, whole)| whole[rule as usize]));
            if rules.is_empty() {
                return Ok(1.0);
            }
        }
        Ok(0.0)
    });
}

fn equality<const N: usize>(bench: &mut Bench, suffix: &str, op: Op<Pair<N>, bool>) {
    let small: Vec<[f64; N]> = round(in_each_place(&[0.3, -0.45, 0.0, -0.2, 0.4]));
    let large: Vec<_> = small.iter().map(|v| v.map(|x| x * 1024.0)).collect();
    let mut cases: Vec<_> = small.iter().chain(&large).chain(&[[0.0; N]]).map(|&v| ((v, v), true)).collect();
    for &v in &small {
        let beside = v.map(|x| if x == 0.0 { x } else { neighbours(x)[1] });
        cases.extend([((v, beside), true), ((beside, v), true), ((v, v.map(|x| -x)), false)]);
    }
    for (v, step) in [(small[0], 0.25), (large[1], 256.0)] {
        for place in 0..N {
            let mut moved = v;
            moved[place] += step;
            cases.extend([((v, moved), false), ((moved, v), false)]);
        }
        // These differences add up to zero.
        let mut moved = v;
        (moved[0], moved[1]) = (v[0] + step, v[1] - step);
        cases.push(((v, moved), false));
    }
    let says = "Vectors that are a rounding apart are equal, and those that differ in any one component are not.";
    bench.check_calls(Gate::new(format!("approx_equal{suffix}"), 0.0, says), &cases, |form, &(pair, equal)| {
        Ok(f64::from(form.call(op, pair)? != equal))
    });
}
