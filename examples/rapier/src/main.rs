//! Crates and balls fall on each other in a pit. The scene is chaotic, so it is anchored to its snapshot.

use std::process::ExitCode;

use driftlab::{Chapter, Lab, Scale};
use rapier3d::prelude::*;

const BODIES: u8 = 8;
const TICKS: u16 = 360;
const TICKS_PER_STRETCH: u16 = 6;

const POSITION: Scale = Scale::new("m").as_point().over("t");
const ROTATION: Scale = Scale::new("rad").as_rotation().over("t");
const VELOCITY: Scale = Scale::new("m/s").as_point().over("t");
const SPIN: Scale = Scale::new("rad/s").as_point().over("t");

/// Returns the world, and the bodies that move.
fn scene() -> (PhysicsWorld, Vec<RigidBodyHandle>) {
    let material = |shape: ColliderBuilder| shape.friction(0.5).restitution(0.6);
    let mut world = PhysicsWorld::new();
    // The pit is four slopes.
    for [x, z] in [[0.4, 0.0], [-0.4, 0.0], [0.0, 0.4], [0.0, -0.4]] {
        let slope = RigidBodyBuilder::fixed().rotation(Vector::new(x, 0.0, z));
        world.insert(slope, material(ColliderBuilder::cuboid(9.0, 0.5, 9.0)));
    }
    let bodies = (0..BODIES).map(|number| {
        let n = f32::from(number);
        let place = Vector::new(0.3 - 0.07 * n, 2.0 + 2.0 * n, 0.05 * n - 0.1);
        let body = RigidBodyBuilder::dynamic().translation(place).angvel(Vector::new(1.0, 0.3 * n, -2.0));
        let shape = if number % 2 == 0 { ColliderBuilder::cuboid(0.4, 0.3, 0.35) } else { ColliderBuilder::ball(0.35) };
        world.insert(body, material(shape)).0
    });
    let bodies = bodies.collect();
    (world, bodies)
}

/// Each line records one part of the state, and continues from the snapshot's value of it.
fn anchor(lab: &mut Lab, number: usize, body: &mut RigidBody) {
    let name = |part| format!("body{number}.{part}");
    body.set_translation(lab.anchor(&name("position"), body.translation().to_array(), POSITION).into(), false);
    body.set_rotation(Rotation::from_array(lab.anchor(&name("rotation"), body.rotation().to_array(), ROTATION)), false);
    body.set_linvel(lab.anchor(&name("velocity"), body.linvel().to_array(), VELOCITY).into(), false);
    body.set_angvel(lab.anchor(&name("spin"), body.angvel().to_array(), SPIN).into(), false);
}

fn run(lab: &mut Lab) {
    let (mut world, bodies) = scene();
    for tick in 1..=TICKS {
        world.step();
        if tick % TICKS_PER_STRETCH == 0 {
            lab.sample("t", f32::from(tick) / 60.0, Scale::new("s"));
            for (number, handle) in bodies.iter().enumerate() {
                anchor(lab, number, &mut world.bodies[*handle]);
            }
        }
    }
}

fn main() -> ExitCode {
    driftlab::main([Chapter::new("pile", "pile", run).asks("Does the pile fall as it did?").snapshot_only()])
}
