//! ch12: can a hard wall hold every particle, at any step, and change nothing that it should not?
//!
//! A gas of particles flies inside a sphere. Within a step the solver finds when the wall is reached, reverses the
//! velocity's normal component, scaled by the restitution, and travels on. Geometry and the conservation laws then
//! say exactly what must come out. Speeds are set in radii a second, so a shell of any size costs the same steps.
//!
//! The laws of an elastic wall (`energy_drift`, `chord_m`, `pressure_ratio`, `reversible`) are always measured at
//! restitution 1. The parameter `restitution` sets the gas behind `energy_kept`, which must obey the other laws.

mod contacts;
mod faults;
mod gas;
mod limits;
mod probe;

use driftlab::{Chapter, Contract, Lab, Param, Params, Scale};
use driftlab_math::constraint::{Contact, Cuboid, Error, Particle, Plane, Shell, Wall, cap_energy, cap_speed};
use driftlab_math::motion::integrate::STEP_LIMIT;
use glam::DVec3;

const RADIUS: Param<f64> = Param::number("radius", 1.0).range(1e-6, 1e9).unit("m").about("the shell's radius");
const RESTITUTION: Param<f64> = Param::number("restitution", 1.0)
    .range(0.0, 1.0)
    .about("the share of the normal speed that a hit gives back; the elastic laws are always measured at 1");
const PARTICLES: Param<usize> = Param::count("particles", 32).range(1, 100_000).about("the particles in the gas");
/// With a shorter step, a particle takes so many steps that their rounding alone adds up to [`EXACT`].
const DT: Param<f64> = Param::number("dt", 0.25).range(1e-4, 100.0).unit("s").about("the time step");
const SEED: Param<u64> = Param::seed("seed", 1).about("picks the particles' starts");
const IMPACT: Param<f64> = Param::number("impact", 0.6)
    .range(0.0, 1e9)
    .unit("m")
    .about("the distance of the probe's path from the centre, less than the radius");

/// The bound on a relative error that is only rounding: 1e-16 a step, over as many as a million steps.
const EXACT: f64 = 1e-10;
/// The scale of an error that is only rounding, which changes with the order of the arithmetic.
const ROUNDING_NOISE: Scale = Scale::PLAIN.abs(1e-12);

type Advance<W> = fn(&W, Particle, f64, &mut dyn FnMut(Contact)) -> Result<Particle, Error>;

/// The code under test.
#[derive(Clone, Copy)]
struct Solvers {
    shell: Advance<Shell>,
    plane: Advance<Plane>,
    cuboid: Advance<Cuboid>,
    cap_speed: fn(DVec3, f64) -> Result<DVec3, Error>,
    cap_energy: fn(&mut [Particle], f64, f64) -> Result<f64, Error>,
}

const SOUND: Solvers = Solvers {
    shell: |wall, particle, dt, heard| wall.advance(particle, dt, heard),
    plane: |wall, particle, dt, heard| wall.advance(particle, dt, heard),
    cuboid: |wall, particle, dt, heard| wall.advance(particle, dt, heard),
    cap_speed,
    cap_energy,
};

/// Returns the chapter, on the walls and caps of [`driftlab_math::constraint`].
pub fn newest() -> Chapter {
    let contract = Contract::new("ch12", "shell", run)
        .asks("Can a hard wall hold every particle, at any step, and change nothing that it should not?")
        .param(RADIUS)
        .param(RESTITUTION)
        .param(PARTICLES)
        .param(DT)
        .param(SEED)
        .param(IMPACT)
        .validate(probe_fits)
        .validate(within_step_limit)
        .subject("driftlab-math", SOUND);
    faults::declare(contract).into()
}

fn run(lab: &mut Lab, solvers: &Solvers) -> Result<(), Error> {
    gas::measure(lab, solvers)?;
    probe::measure(lab, solvers)?;
    limits::measure(lab, solvers)?;
    contacts::measure(lab, solvers)?;
    Ok(())
}

fn probe_fits(params: &Params) -> Result<(), String> {
    let (radius, impact) = (params.get(RADIUS), params.get(IMPACT));
    // If the probe were nearer, one rounding of the probe's position would move its chord by a good part of the gate's
    // tolerance.
    let why = match impact / radius {
        ..=0.999_999 => return Ok(()),
        ..1.0 => "within a millionth of the wall, where rounding hides its chords",
        _ => "outside the shell",
    };
    Err(format!(
        "impact={impact} with radius={radius} puts the probe's path {why}; set a smaller impact, such as impact={}",
        radius / 2.0
    ))
}

fn within_step_limit(params: &Params) -> Result<(), String> {
    let (dt, particles) = (params.get(DT), params.get(PARTICLES));
    // The gas flies there, back, and at the chosen restitution. The probe takes less than one more particle would.
    let steps = (3 * particles + 1) as f64 * gas::steps(dt) as f64;
    if steps <= STEP_LIMIT as f64 {
        return Ok(());
    }
    Err(format!(
        "dt={dt:?} with particles={particles} would pass the limit of {STEP_LIMIT} steps; set a larger dt or fewer particles"
    ))
}

/// Decides here whether a particle is outside, without asking the wall under test. NaN counts as outside.
fn has_escaped(particle: Particle, shell: &Shell) -> bool {
    !(0.0..=shell.radius()).contains(&particle.position.length())
}

impl Solvers {
    /// Returns the particle after `steps` of `dt`, or where it first escaped. Contacts are timed from the start.
    fn fly(
        &self,
        shell: &Shell,
        mut particle: Particle,
        (steps, dt): (usize, f64),
        mut heard: impl FnMut(Contact),
    ) -> Result<Particle, Error> {
        for step in 0..steps {
            particle = (self.shell)(shell, particle, dt, &mut |mut contact| {
                contact.time += step as f64 * dt;
                heard(contact);
            })?;
            if has_escaped(particle, shell) {
                break;
            }
        }
        Ok(particle)
    }
}
