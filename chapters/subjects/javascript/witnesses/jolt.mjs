// Each known failure of Jolt, on the library alone. An assertion fails once the library is fixed.
import assert from "node:assert/strict";
import load from "jolt-physics";

const Jolt = await load();

// Making a world registers the collision functions.
const settings = new Jolt.JoltSettings();
const [pairs, layers] = [new Jolt.ObjectLayerPairFilterTable(1), new Jolt.BroadPhaseLayerInterfaceTable(1, 1)];
layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
settings.mObjectLayerPairFilter = pairs;
settings.mBroadPhaseLayerInterface = layers;
settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
new Jolt.JoltInterface(settings);

/** Whether a sphere that passes a box's corner hits it. At size 1, it stays over 0.05 clear. */
function hits(size) {
  const scaled = (Type, ...coordinates) => new Type(...coordinates.map((coordinate) => coordinate * size));
  const [one, origin] = [new Jolt.Vec3(1, 1, 1), new Jolt.RVec3(0, 0, 0)];
  const box = new Jolt.TransformedShape();
  box.mShape = new Jolt.BoxShape(scaled(Jolt.Vec3, 0.94, 1.96, 1.77), 0);
  box.mShapePositionCOM = origin;
  box.mShapeRotation = Jolt.Quat.prototype.sIdentity();
  box.SetShapeScale(one);
  const start = Jolt.RMat44.prototype.sTranslation(scaled(Jolt.RVec3, -2.01, -2.48, 2.86));
  const cast = new Jolt.RShapeCast(new Jolt.SphereShape(1.42 * size), one, start, scaled(Jolt.Vec3, 0.62, -0.17, 0.3));
  const options = new Jolt.ShapeCastSettings();
  options.mBackFaceModeConvex = Jolt.EBackFaceMode_CollideWithBackFaces;
  const found = new Jolt.CastShapeClosestHitCollisionCollector();
  box.CastShape(cast, options, origin, found, new Jolt.ShapeFilter());
  return found.HadHit();
}

// A sphere that passes clear of a box's corner hits it, once both are scaled by 1e-5.
// Witness: jolt ch03 sweep_box_small sweep_box_exact
assert.deepEqual([hits(1), hits(1e-5)], [false, true]);
