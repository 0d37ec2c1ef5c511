//! The types of the operation's arguments, from which its special inputs are made.

use crate::engine::special::{Signatures, Type};
use crate::ops::integration as ops;

/// Every method is close to the truth after two short steps. There is no pull, and no start at its centre,
/// where its formula divides by zero.
pub(super) fn declare(all: &mut Signatures) {
    let (point, amount) = (&Type::point(2), &Type::amount());
    let (no_pull, two_steps) = (&Type::fixed(&[0.0]), &Type::fixed(&[1.0 / 256.0, 2.0]));
    all.add(ops::INTEGRATE, &[point, amount, amount, amount, no_pull, point, point, two_steps])
        .only(|_, (_, start, ..)| start.position.iter().any(|x| x.abs() > 0.1));
}
