import RAPIER from "@dimforge/rapier3d-compat";
import { drift } from "driftlab";
import { test } from "vitest";

await RAPIER.init();

/** @param {RAPIER.World} world */
function dropBalls(world) {
  world.createCollider(RAPIER.ColliderDesc.cuboid(20, 0.5, 20).setTranslation(0, -0.5, 0));
  return [0, 1, 2, 3].map((level) => {
    const start = RAPIER.RigidBodyDesc.dynamic().setTranslation(0.1 * level, 1 + 1.5 * level, 0.03 * level ** 2);
    const ball = world.createRigidBody(start.setAngvel({ x: 1, y: 0.5, z: -level }).setCanSleep(false));
    world.createCollider(RAPIER.ColliderDesc.ball(0.5).setRestitution(0.8), ball);
    return ball;
  });
}

// Calibrating runs the body 36 times, which takes longer than vitest's own limit.
test("four balls fall on each other", { timeout: 120_000 }, () =>
  drift("pile", { precision: "f32" }, (lab) => {
    const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    const balls = dropBalls(world);
    for (let tick = 1; tick <= 180; tick++) {
      world.step();
      if (tick % 6 !== 0) continue;
      balls.forEach((ball, id) => {
        ball.setTranslation(lab.anchor(`ball${id}.position`, ball.translation(), { as: "point" }), false);
        ball.setRotation(lab.anchor(`ball${id}.rotation`, ball.rotation(), { as: "rotation" }), false);
        ball.setLinvel(lab.anchor(`ball${id}.velocity`, ball.linvel(), { as: "point" }), false);
        ball.setAngvel(lab.anchor(`ball${id}.spin`, ball.angvel(), { as: "point" }), false);
      });
    }
    world.free();
  }),
);
