//! Walls and caps as they are often written.

use driftlab::Contract;
use driftlab_math::constraint::{Contact, Error, Particle, Shell, Wall};
use glam::DVec3;

use super::Solvers;
use super::gas::kinetic_energy;

type OnContact<'a> = &'a mut dyn FnMut(Contact);

pub(super) fn declare(contract: Contract<Solvers>) -> Contract<Solvers> {
    contacts(other_limits(shells(contract)))
}

fn shells(contract: Contract<Solvers>) -> Contract<Solvers> {
    contract
        .fault("handles one hit a step", &["escaped"], |sound| Solvers {
            shell: |shell, particle, dt, on_contact| {
                let (end, left) = hit_by_hit(shell, particle, dt, on_contact, 1, reflect);
                Ok(moved(end, left))
            },
            ..*sound
        })
        .fault("gives up on the step after 32 hits", &["slides", "any_step"], |sound| Solvers {
            shell: |shell, particle, dt, on_contact| {
                Ok(pulled_in(shell, hit_by_hit(shell, particle, dt, on_contact, 32, reflect).0))
            },
            ..*sound
        })
        .fault(
            "moves first, then pulls the particle back to the wall",
            &["angular_momentum", "chord", "reversible"],
            |sound| Solvers { shell: |s, p, dt, on_contact| clamp(s, p, dt, on_contact, DVec3::length), ..*sound },
        )
        .fault(
            "divides a point beyond the wall by the radius to get the normal",
            &["energy_drift", "no_energy_gain"],
            |sound| Solvers { shell: |s, p, dt, on_contact| clamp(s, p, dt, on_contact, |_| s.radius()), ..*sound },
        )
        .fault("scales the whole velocity by the restitution", &["rebound", "slides"], |sound| Solvers {
            shell: |shell, particle, dt, on_contact| {
                let damp = |velocity, normal, e| reflect(velocity, normal, 1.0) * e;
                Ok(pulled_in(shell, hit_by_hit(shell, particle, dt, on_contact, 256, damp).0))
            },
            ..*sound
        })
        .fault("takes away 2e of the normal speed, not 1 + e", &["rebound"], |sound| Solvers {
            shell: |shell, particle, dt, on_contact| {
                let weak = (2.0 * shell.restitution() - 1.0).clamp(0.0, 1.0);
                Shell::new(shell.radius(), weak)?.advance(particle, dt, on_contact)
            },
            ..*sound
        })
        .fault("counts only the momentum that arrives as the impulse", &["pressure"], |sound| Solvers {
            shell: |shell, particle, dt, on_contact| {
                shell.advance(particle, dt, |mut hit| {
                    hit.impulse /= 1.0 + shell.restitution();
                    on_contact(hit);
                })
            },
            ..*sound
        })
}

fn other_limits(contract: Contract<Solvers>) -> Contract<Solvers> {
    contract
        .fault("leaves a particle on the plane for the rest of the step", &["plane"], |sound| Solvers {
            plane: |plane, particle, dt, _| {
                let mut stop = None;
                let end = plane.advance(particle, dt, |hit| stop = Some(hit.point))?;
                Ok(Particle::new(stop.unwrap_or(end.position), end.velocity))
            },
            ..*sound
        })
        .fault("mirrors once at each face of the box", &["box"], |sound| Solvers {
            cuboid: |room, particle, dt, _| {
                let (mut end, (min, max)) = (moved(particle, dt), room.corners());
                let beyond = end.position - end.position.clamp(min, max);
                end.position -= beyond * (1.0 + room.restitution());
                let turned = end.velocity * -room.restitution();
                end.velocity = DVec3::select(beyond.cmpeq(DVec3::ZERO), end.velocity, turned);
                Ok(end)
            },
            ..*sound
        })
        .fault("caps each component of the velocity", &["speed_cap"], |sound| Solvers {
            cap_speed: |velocity, limit| Ok(velocity.clamp(DVec3::splat(-limit), DVec3::splat(limit))),
            ..*sound
        })
        .fault("scales velocities by the ratio of energies, not its root", &["energy_cap"], |sound| Solvers {
            cap_energy: |particles, mass, limit| {
                let factor = (limit / (mass * kinetic_energy(particles.to_vec()))).min(1.0);
                particles.iter_mut().for_each(|particle| particle.velocity *= factor);
                Ok(factor)
            },
            ..*sound
        })
}

fn moved(particle: Particle, time: f64) -> Particle {
    Particle::new(particle.position + particle.velocity * time, particle.velocity)
}

fn reflect(velocity: DVec3, normal: DVec3, restitution: f64) -> DVec3 {
    velocity - normal * ((1.0 + restitution) * velocity.dot(normal))
}

/// Moves the particle safely inside, so that a fault about something else does not also escape by rounding.
fn pulled_in(shell: &Shell, particle: Particle) -> Particle {
    let position = particle.position.clamp_length_max(shell.radius() * (1.0 - 1e-15));
    Particle::new(position, particle.velocity)
}

/// Returns the particle after the step or after `most` hits, and the time that is then left.
fn hit_by_hit(
    shell: &Shell,
    mut particle: Particle,
    dt: f64,
    on_contact: OnContact,
    most: usize,
    rebound: impl Fn(DVec3, DVec3, f64) -> DVec3,
) -> (Particle, f64) {
    let mut left = dt;
    for _ in 0..most {
        let flight = shell.time_to_wall(particle);
        if flight >= left {
            return (moved(particle, left), 0.0);
        }
        left -= flight;
        let point = moved(particle, flight).position;
        let velocity = rebound(particle.velocity, point.normalize(), shell.restitution());
        on_contact(Contact::bounce(dt - left, point, velocity.distance(particle.velocity)));
        particle = Particle::new(point, velocity);
    }
    (particle, left)
}

/// Takes a whole step, and then makes a correction. The normal is the point beyond the wall, over its `length`.
fn clamp(
    shell: &Shell,
    particle: Particle,
    dt: f64,
    on_contact: OnContact,
    length: impl Fn(DVec3) -> f64,
) -> Result<Particle, Error> {
    let free = moved(particle, dt);
    if shell.contains(free.position) {
        return Ok(free);
    }
    let velocity = reflect(free.velocity, free.position / length(free.position), shell.restitution());
    let end = pulled_in(shell, Particle::new(free.position, velocity));
    on_contact(Contact::bounce(dt, end.position, velocity.distance(free.velocity)));
    Ok(end)
}

fn contacts(contract: Contract<Solvers>) -> Contract<Solvers> {
    contract
        .fault("times a hit on the box from the end of the step", &["contacts"], |sound| Solvers {
            cuboid: |room, particle, dt, on_contact| {
                room.advance(particle, dt, |hit| on_contact(Contact::bounce(dt - hit.time, hit.point, hit.impulse)))
            },
            ..*sound
        })
        .fault(
            "takes grazing hits one by one, up to 256",
            &["grazing_path", "grazing_impulse", "grazing_is_cheap"],
            |sound| Solvers {
                shell: |shell, particle, dt, on_contact| {
                    Ok(pulled_in(shell, hit_by_hit(shell, particle, dt, on_contact, 256, reflect).0))
                },
                ..*sound
            },
        )
}
