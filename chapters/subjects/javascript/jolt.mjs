// Jolt Physics, with every setting at its default but gravity, restitution and the body's drag.
import { number, numbers, serve } from "./serve.mjs";

/** @type {typeof import("jolt-physics")} */
const { default: load } = await import(process.argv[2] ?? "jolt-physics");
const Jolt = await load();

const RADIUS = 0.5;

const vec3 = (/** @type {number[]} */ [x, y, z]) => new Jolt.Vec3(x, y, z);
const position = (/** @type {number[]} */ [x, y, z]) => new Jolt.RVec3(x, y, z);

/** A world with one layer, in which everything collides. */
function createWorld() {
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new Jolt.JoltInterface(settings);
}

// Making a world registers the collision functions, which a sweep needs too.
let world = createWorld();

function simulate([gravity, restitution, height, velocity, dt, count] = numbers(6)) {
  Jolt.destroy(world);
  world = createWorld();
  world.GetPhysicsSystem().SetGravity(new Jolt.Vec3(0, -gravity, 0));
  const bodies = world.GetPhysicsSystem().GetBodyInterface();

  /** @type {(shape: InstanceType<typeof Jolt.Shape>, y: number, motion: number) => InstanceType<typeof Jolt.Body>} */
  const add = (shape, y, motion) => {
    const at = new Jolt.RVec3(0, y, 0);
    const settings = new Jolt.BodyCreationSettings(shape, at, Jolt.Quat.prototype.sIdentity(), motion, 0);
    settings.mRestitution = restitution;
    settings.mLinearDamping = 0;
    const body = bodies.CreateBody(settings);
    bodies.AddBody(body.GetID(), Jolt.EActivation_Activate);
    return body;
  };
  add(new Jolt.BoxShape(new Jolt.Vec3(10, 1, 10)), -1, Jolt.EMotionType_Static);
  const ball = add(new Jolt.SphereShape(RADIUS), height + RADIUS, Jolt.EMotionType_Dynamic);
  ball.SetLinearVelocity(new Jolt.Vec3(0, velocity, 0));

  const steps = Array.from({ length: count }, () => {
    world.Step(dt, 1);
    return [ball.GetPosition().GetY() - RADIUS, ball.GetLinearVelocity().GetY(), 0];
  });
  return [count, steps];
}

function sweepBox(centre = numbers(3), radius = number(), motion = numbers(3), min = numbers(3), max = numbers(3)) {
  const target = new Jolt.TransformedShape();
  target.mShape = new Jolt.BoxShape(vec3(min.map((low, axis) => (max[axis] - low) / 2)), 0);
  target.mShapePositionCOM = position(min.map((low, axis) => (max[axis] + low) / 2));
  target.mShapeRotation = Jolt.Quat.prototype.sIdentity();
  target.SetShapeScale(vec3([1, 1, 1]));

  const start = Jolt.RMat44.prototype.sTranslation(position(centre));
  const cast = new Jolt.RShapeCast(new Jolt.SphereShape(radius), vec3([1, 1, 1]), start, vec3(motion));
  const settings = new Jolt.ShapeCastSettings();
  // A sphere that starts inside and moves out is a hit too.
  settings.mBackFaceModeConvex = Jolt.EBackFaceMode_CollideWithBackFaces;
  const found = new Jolt.CastShapeClosestHitCollisionCollector();
  target.CastShape(cast, settings, position([0, 0, 0]), found, new Jolt.ShapeFilter());
  if (!found.HadHit()) return null;
  const axis = found.mHit.mPenetrationAxis.Normalized();
  return [found.mHit.mFraction, -axis.GetX(), -axis.GetY(), -axis.GetZ()];
}

await serve("precision=f32", { "bounce.simulate": simulate, "intersections.sweep_box": sweepBox });
