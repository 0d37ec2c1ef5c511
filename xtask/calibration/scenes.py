"""Scenes from four engines. `python scenes.py NAME` prints one as CSV.

The lab passes the parameters. `measure.py` changes them behind its back, through BENCH_NOISE and BENCH_EDIT, as another
build or an edit of the code would.
"""

import math
import os
import random
import struct
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

Params = dict[str, float]
Rows = Iterator[dict[str, float]]
STEP = 1 / 60


def planar_row(time: float, bodies: list[Any]) -> dict[str, float]:
    row = {"t": time}
    for number, body in enumerate(bodies):
        x, y = body.position
        row |= {f"x{number}": x, f"y{number}": y, f"angle{number}": body.angle}
    return row


def pymunk_rows(p: Params, shapes: list[tuple[float, float, bool]], steps: int) -> Rows:
    """Drops boxes and balls, given as x, y and whether it is a ball, between two walls."""
    pymunk = import_module("pymunk")
    space = pymunk.Space()
    space.gravity, space.collision_slop = (0, -p["gravity"]), 0.005
    edges = [((-2, 0), (2, 0)), ((-2, 0), (-2, 9)), ((2, 0), (2, 9))]
    space.add(*(pymunk.Segment(space.static_body, a, b, 0.05) for a, b in edges))
    bodies = []
    for x, y, is_ball in shapes:
        body = pymunk.Body()
        body.position = x, y
        shape = (
            pymunk.Circle(body, 0.3)
            if is_ball
            else pymunk.Poly.create_box(body, (0.5, 0.5))
        )
        shape.mass = 1
        space.add(body, shape)
        bodies.append(body)
    for shape in space.shapes:
        shape.friction, shape.elasticity = p["friction"], p["restitution"]
    for step in range(1, steps + 1):
        space.step(STEP)
        yield planar_row(step * STEP, bodies)


def stack(p: Params) -> Rows:
    return pymunk_rows(
        p, [(0.03 * (i % 2), 0.4 + 0.6 * i, False) for i in range(5)], 180
    )


def ball_pit(p: Params) -> Rows:
    balls = [
        (-1.2 + 0.7 * (i % 4) + 0.11 * (i // 4), 1 + 0.8 * (i // 4), True)
        for i in range(16)
    ]
    return pymunk_rows(p, balls, 300)


def box2d_rows(p: Params, crates: list[tuple[float, float]], speed: float) -> Rows:
    """Shoots a ball towards crates."""
    world = import_module("Box2D").b2World(gravity=(0, -p["gravity"]))
    material = {
        "friction": p["friction"],
        "restitution": p["restitution"],
        "density": 1,
    }
    world.CreateStaticBody(position=(0, -1)).CreatePolygonFixture(
        box=(50, 1), **material
    )
    bodies = [world.CreateDynamicBody(position=(-3, 1.5), linearVelocity=(speed, 1))]
    bodies[0].CreateCircleFixture(radius=0.4, **material)
    for place in crates:
        bodies.append(world.CreateDynamicBody(position=place))
        bodies[-1].CreatePolygonFixture(box=(0.25, 0.25), **material)
    for step in range(1, 241):
        world.Step(STEP, 8, 3)
        yield planar_row(step * STEP, bodies)


def rolling(p: Params) -> Rows:
    return box2d_rows(p, [(3, 0.27)], 2)


def shot(p: Params) -> Rows:
    return box2d_rows(
        p, [(0.7 * (i // 4), 0.27 + 0.52 * (i % 4)) for i in range(12)], 12
    )


def mujoco_rows(xml: str, velocities: list[float], steps: int) -> Rows:
    mujoco = import_module("mujoco")
    model = mujoco.MjModel.from_xml_string(xml)
    data = mujoco.MjData(model)
    data.qvel[:] = velocities
    for _ in range(steps):
        mujoco.mj_step(model, data, 10)
        yield {"t": data.time} | {f"q{i}": float(q) for i, q in enumerate(data.qpos)}


def dice(p: Params) -> Rows:
    die = '<body pos="{} 0 {}" euler="20 35 10"><freejoint/><geom type="box" size=".1 .1 .1"/></body>'
    xml = f"""<mujoco><option gravity="0 0 {-p["gravity"]}"/>
        <default><geom friction="{p["friction"]}" solref="0.01 {p["damping"]}"/></default>
        <worldbody><geom type="plane" size="9 9 1"/>{"".join(die.format(0.05 * i, 0.5 + 0.4 * i) for i in range(3))}
        </worldbody></mujoco>"""
    return mujoco_rows(xml, [1, 0.3, 0, 9, -5, 4] * 3, 150)


def double_pendulum(p: Params) -> Rows:
    link = f"""<joint axis="0 1 0" damping="{p["damping"]}"/><geom type="capsule" size=".02" fromto="0 0 0 {p["length"]} 0 0"/>"""
    xml = f"""<mujoco><option gravity="0 0 {-p["gravity"]}" integrator="RK4"><flag contact="disable"/></option>
        <worldbody><body>{link}<body pos="{p["length"]} 0 0">{link}</body></body></worldbody></mujoco>"""
    return mujoco_rows(xml, [-6, 0], 1000)


def scipy_rows(
    slope: Callable[[float, Any], list[float]], start: list[float], end: float
) -> Rows:
    """The solver picks its own steps, so the axis is noisy too."""
    run = import_module("scipy.integrate").solve_ivp(
        slope, (0, end), start, rtol=1e-6, atol=1e-9
    )
    for time, state in zip(run.t, run.y.T, strict=True):
        yield {"t": float(time)} | {f"y{i}": float(y) for i, y in enumerate(state)}


def spring(p: Params) -> Rows:
    return scipy_rows(
        lambda _, y: [
            y[1],
            -p["gravity"] - p["stiffness"] * y[0] - p["damping"] * y[1],
        ],
        [0.1, 0],
        5,
    )


def lorenz(p: Params) -> Rows:
    def slope(_: float, y: Any) -> list[float]:
        return [
            p["sigma"] * (y[1] - y[0]),
            y[0] * (p["rho"] - y[2]) - y[1],
            y[0] * y[1] - p["beta"] * y[2],
        ]

    return scipy_rows(slope, [-8, 7, 27], 45)


def moved(x: float, ulps: int, is_f32: bool) -> float:
    if not is_f32:
        return x + ulps * math.ulp(x)
    (bits,) = struct.unpack("i", struct.pack("f", x))
    return float(struct.unpack("f", struct.pack("i", bits + ulps))[0])


def main(name: str) -> None:
    prefix = "LAB_PARAM_"
    params = {
        key[len(prefix) :].lower(): float(x)
        for key, x in sorted(os.environ.items())
        if key.startswith(prefix)
    }
    if seed := os.environ.get("BENCH_NOISE"):
        draws = random.Random(seed + name)
        params = {
            key: moved(x, draws.randint(-8, 8), name in ("rolling", "shot"))
            for key, x in params.items()
        }
    if edit := os.environ.get("BENCH_EDIT"):
        index, factor = edit.split()
        params[list(params)[int(index)]] *= float(factor)
    scenes = [stack, ball_pit, rolling, shot, dice, double_pendulum, spring, lorenz]
    rows = list(next(scene for scene in scenes if scene.__name__ == name)(params))
    print(
        "\n".join(
            [",".join(rows[0]), *(",".join(map(repr, row.values())) for row in rows)]
        )
    )


if __name__ == "__main__":
    main(sys.argv[1])
