// Each known failure of bezier-js, on the library alone. An assertion fails once the library is fixed.
import assert from "node:assert/strict";
import { Bezier } from "bezier-js";

const line = (x1, y1, x2, y2) => ({ p1: { x: x1, y: y1 }, p2: { x: x2, y: y2 } });
const wave = (size) => new Bezier([1, 0, 2, 5, 5, -4, 9, 2].map((coordinate) => coordinate * size));
const parabola = new Bezier(-1, 1, 0, -1, 1, 1);

// A curve's own point at t = 0.3125 is projected to a t that is over 4e-4 away.
// Witness: bezier-js ch08 *_nearest *_nearest_degenerate *_nearest_degenerate_rounded
// Witness: bezier-js ch08 *_nearest_straight *_nearest_cusp *_nearest_far
for (const curve of [wave(1), parabola]) assert.ok(Math.abs(curve.project(curve.get(0.3125)).t - 0.3125) > 4e-4);

// On a curve of size 1e30, `project` gives t = NaN.
// Witness: bezier-js ch08 *_nearest_rescaled
assert.ok(Number.isNaN(wave(1e30).project({ x: 0, y: 0 }).t));

// On a straight curve along Z, `project` puts the curve's own end at its start.
// Witness: bezier-js ch08 cubic_nearest_3d*
assert.equal(new Bezier(0, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 3).project({ x: 0, y: 0, z: 3 }).t, 0);

// (0.7, -0.9), (2.0999999999999996, 1.9), (2.4, 1.9), (1.6, -0.9) passes x = 2.02, and its box ends before 1.98.
// Witness: bezier-js ch08 cubic_bounds*_rounded cubic_bounds*_near_special
const arch = new Bezier(0.7, -0.9, 2.0999999999999996, 1.9, 2.4, 1.9, 1.6, -0.9);
assert.ok(arch.get(0.64).x > 2.02 && arch.bbox().x.max < 1.98);

// The curvature half way along (1, 0, 2), (2, 5, -3), (5, -4, 5), (9, 2, -7) is NaN.
// Witness: bezier-js ch08 cubic_curvature_3d*
assert.ok(Number.isNaN(new Bezier(1, 0, 2, 2, 5, -3, 5, -4, 5, 9, 2, -7).curvature(0.5).k));

// (1, 0), (2, 5), (5, -4), (9, 2) has an inflection, and has none when it is scaled by 1e-6.
// Witness: bezier-js ch08 cubic_inflections_small
assert.ok(wave(1).inflections().length > 0 && wave(1e-6).inflections().length === 0);

// Scaled by 2^-20, (1, 0), (2, 5), (5, -4), (9, 2) crosses an upright line at t = 0.308, not 0.3125.
// Witness: bezier-js ch08 cubic_line_crossings_turned_small
const upright = (curve, x = curve.get(0.3125).x, reach = 5 * curve.get(1).x) => line(x, -reach, x, reach);
assert.ok(wave(2 ** -20).intersects(upright(wave(2 ** -20)))[0] < 0.3085);

// Scaled by 2^30, (1, 0), (2, 5), (5, -4), (9, 2) misses an upright line that it crosses.
// Witness: bezier-js ch08 *_line_crossings_turned_large cubic_line_crossings_large
assert.deepEqual(wave(2 ** 30).intersects(line(2676752384, -45229186935.384224, 2676752384, 60090173269.23028)), []);
const large = new Bezier([1, 0, 2, 5, 7, -1].map((coordinate) => coordinate * 2 ** 30));
assert.deepEqual(large.intersects(line(2164260864, -25520434892.080257, 2164260864, 36855065215.10032)), []);

// (-1, 1), (0, -1), (1, 1) misses an upright line at x = -0.375.
// Witness: bezier-js ch08 quadratic_line_crossings*_rounded quadratic_line_crossings_segment
// Witness: bezier-js ch08 quadratic_line_crossings_*_special
// Witness: bezier-js ch08 quadratic_line_crossings_turned_symmetric quadratic_line_crossings_turned_straight
assert.deepEqual(parabola.intersects(line(-0.375, -8.80364690999916, -0.375, 11.320964887498949)), []);
