//! The types of each operation's arguments, from which its special inputs are made.

use crate::engine::special::{Signatures, Type};
use crate::ops::bounce::{self as ops, Launch, Steps};

pub(super) fn declare(all: &mut Signatures) {
    let (gravity, height, velocity) = (&Type::size(), &Type::amount(), &Type::number());
    let restitution = &Type::new("", 1, &[0.3, 0.7], &[0.5]);

    // Every method has the ball at nearly the same height after one short step.
    let one_step = &Type::fixed(&[1.0 / 1024.0, 1.0 / 1024.0, 1e-6]);
    let stepped = [gravity, restitution, height, velocity, one_step];
    let first_height = |mut steps: Steps| steps.next().map_or(f64::NAN, |step| step.height + 0.0 * step.velocity);
    all.add_part(ops::SIMULATE, &stepped, first_height).costly();
    for op in [ops::CLAMPED, ops::COMPENSATED_EULER, ops::COMPENSATED_VERLET] {
        all.add_part(op, &stepped, first_height);
    }

    let whole = [gravity, restitution, height, velocity, &Type::fixed(&[0.01, 100.0, 1e-6])];
    let flies = |launch: Launch| launch.height > 1e-3 || launch.velocity > 1e-3;
    all.add_part(ops::EVENT_DRIVEN, &whole, |mut flights| flights.next().map_or(f64::NAN, |flight| flight.end))
        .only(move |_, launch| flies(launch));
    all.add(ops::REST_TIME, &whole).only(move |_, launch| flies(launch));
}
