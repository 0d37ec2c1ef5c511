//! Penalties and minimisers as they are often written.

use std::rc::Rc;

use driftlab::Contract;
use driftlab_math::constraint::penalty::{Body, Term};
use driftlab_math::constraint::thomson;
use driftlab_math::motion::integrate::Integrator;
use driftlab_math::random::Random;
use glam::DVec3;

use super::{Methods, Observer, Penalty, SOUND};

pub(super) fn declare(contract: Contract<Methods>) -> Contract<Methods> {
    descent(minimisers(penalties(contract)))
}

fn penalties(contract: Contract<Methods>) -> Contract<Methods> {
    contract
        .fault("drops the 2 from the gradient of k distance²", &["gradient", "period"], |sound| Methods {
            tether: |anchor, k| Ok(pair(move |at| k * at.distance_squared(anchor), move |at| (anchor - at) * k)),
            ..*sound
        })
        .fault("takes k for Hooke's constant", &["period", "excursion", "sag"], |sound| Methods {
            tether: |anchor, stiffness| (SOUND.tether)(anchor, stiffness / 2.0),
            ..*sound
        })
        .fault("takes the force for the acceleration", &["period", "penetration"], |sound| Methods {
            body: |_, drag| Body::new(1.0, drag),
            ..*sound
        })
        .fault("lets each term overwrite the force of the last", &["gradient", "sag"], |sound| Methods {
            sum: |first, second| {
                let second = Rc::new(second);
                let last = Rc::clone(&second);
                pair(move |at| first.energy(at) + second.energy(at), move |at| last.force(at))
            },
            ..*sound
        })
        .fault("moves before it updates the velocity", &["stability_limit"], |sound| Methods {
            semi_implicit_euler: Integrator::ExplicitEuler,
            ..*sound
        })
        .fault(
            "pushes back from the wall with the penalty, not its gradient",
            &["gradient", "penetration", "penetration_order", "path_order", "tends_to_hard"],
            |sound| Methods {
                wall: |radius, stiffness| {
                    let energy = move |at: DVec3| match at.length() - radius {
                        ..=0.0 => 0.0,
                        depth => stiffness * depth * depth,
                    };
                    Ok(pair(energy, move |at| at.normalize_or_zero() * -energy(at)))
                },
                ..*sound
            },
        )
}

fn minimisers(contract: Contract<Methods>) -> Contract<Methods> {
    contract
        .fault(
            "divides the offset between charges by distance², not distance³",
            &["repulsion_gradient", "antiprism"],
            |sound| Methods {
                repulsion: too_slow_a_fall,
                spread: |count, random, observe| {
                    Ok(Descent { forces: too_slow_a_fall, ..PLAIN }.run(count, random, observe))
                },
                ..*sound
            },
        )
        .fault("stops after 30 moves", &["thomson_energy", "forces_normal"], |sound| Methods {
            spread: |count, random, observe| Ok(Descent { moves: 30, ..PLAIN }.run(count, random, observe)),
            ..*sound
        })
        .fault("takes long steps with no line search", &["descends"], |sound| Methods {
            spread: |count, random, observe| Ok(Descent { rate: 1.0, ..PLAIN }.run(count, random, observe)),
            ..*sound
        })
        .fault("moves along the tangent and never back to the sphere", &["on_sphere"], |sound| Methods {
            spread: |count, random, observe| Ok(Descent { place: |point| point, ..PLAIN }.run(count, random, observe)),
            ..*sound
        })
}

/// An energy and a force that need not agree.
struct Pair<E, F>(E, F);

fn pair(energy: impl Fn(DVec3) -> f64 + 'static, force: impl Fn(DVec3) -> DVec3 + 'static) -> Penalty {
    Box::new(Pair(energy, force))
}

impl<E: Fn(DVec3) -> f64, F: Fn(DVec3) -> DVec3> Term for Pair<E, F> {
    fn energy(&self, at: DVec3) -> f64 {
        self.0(at)
    }

    fn force(&self, at: DVec3) -> DVec3 {
        self.1(at)
    }
}

fn too_slow_a_fall(points: &[DVec3]) -> Vec<DVec3> {
    let force = |point: &DVec3| -> DVec3 {
        let apart = points.iter().filter(|other| *other != point).map(|other| point - other);
        apart.map(|apart| apart / apart.length_squared()).sum()
    };
    points.iter().map(force).collect()
}

/// Gradient descent at a fixed rate, from one start.
struct Descent {
    forces: fn(&[DVec3]) -> Vec<DVec3>,
    place: fn(DVec3) -> DVec3,
    rate: f64,
    moves: usize,
}

const PLAIN: Descent = Descent { forces: thomson::forces, place: DVec3::normalize, rate: 0.2, moves: 600 };

impl Descent {
    fn run(&self, count: usize, random: &mut Random, observe: Observer) -> Vec<DVec3> {
        let mut points: Vec<_> = (0..count).map(|_| random.direction()).collect();
        observe(0, &points);
        for moves in 1..=self.moves {
            let forces = (self.forces)(&points);
            for (point, force) in points.iter_mut().zip(forces) {
                *point = (self.place)(*point + force.reject_from(*point) * self.rate);
            }
            observe(moves, &points);
        }
        points
    }
}

fn descent(contract: Contract<Methods>) -> Contract<Methods> {
    contract.fault("follows the gradient and learns no curvature", &["descends_quickly"], |sound| Methods {
        spread: |count, random, observe| Ok(PLAIN.run(count, random, observe)),
        ..*sound
    })
}
