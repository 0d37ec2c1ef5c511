//! rapier3d, with every setting but gravity and the step at its default.

use driftlab_chapters::Subject;
use driftlab_chapters::ops::bounce::{Counted, SIMULATE, Step, Steps};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

/// rapier documents its defaults as tuned for bodies of a human size, in metres.
const RADIUS: f32 = 0.5;

pub(super) fn subject() -> Subject {
    Subject::f64().op(SIMULATE, simulate)
}

fn simulate(Counted(launch): Counted) -> Steps {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::NEG_Y * launch.gravity as f32;
    world.integration_parameters.dt = launch.dt as f32;

    // A contact's restitution is the mean of its two colliders', so both are given it.
    let restitution = launch.restitution as f32;
    let floor = ColliderBuilder::cuboid(10.0, 1.0, 10.0).restitution(restitution);
    world.insert(RigidBodyBuilder::fixed().translation(Vector::NEG_Y), floor);
    let body = RigidBodyBuilder::dynamic()
        .translation(Vector::Y * (launch.height as f32 + RADIUS))
        .linvel(Vector::Y * launch.velocity as f32);
    let (ball, _) = world.insert(body, ColliderBuilder::ball(RADIUS).restitution(restitution));

    Box::new(std::iter::repeat_with(move || {
        world.step();
        let ball = &world.bodies[ball];
        Step::new(f64::from(ball.translation().y) - f64::from(RADIUS), ball.linvel().y.into())
    }))
}
