"""The scenes of the benchmark, and one run of a scene as a user's program would make it."""

import csv
import math
import random
import struct
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from engines import TICK, Box2D, Constants, MuJoCo, Pymunk, Row, SciPy, SciPySteps, Simulation

TICKS_PER_STRETCH = 6
# A late bug begins after this share of the run, in the middle of a stretch.
LATE = 0.6


@dataclass
class Scene:
    start: Callable[[], Simulation]
    constants: Constants
    ticks: int
    is_calm: bool = False
    is_f32: bool = False
    has_ids: bool = False


def contacts(friction: float, restitution: float) -> Constants:
    return {"gravity": 9.81, "friction": friction, "restitution": restitution}


def dice() -> Simulation:
    die = '<body pos="{} 0 {}" euler="20 35 10"><freejoint/><geom type="box" size=".1 .1 .1"/></body>'
    bodies = "".join(die.format(0.05 * i, 0.5 + 0.4 * i) for i in range(3))
    slope = '<geom type="plane" size="9 9 1" euler="0 35 0"/>'
    xml = f'<default><geom solref="0.01 0.3"/></default><worldbody>{slope}{bodies}</worldbody>'
    return MuJoCo(xml, [1, 0.3, 0, 9, -5, 4] * 3)


def pendulum(velocities: list[float]) -> Simulation:
    link = '<body pos="0.4 0 0"><joint axis="0 1 0"/><geom type="capsule" size=".02" fromto="0 0 0 0.4 0 0"/>'
    links = link * len(velocities) + "</body>" * len(velocities)
    option = '<option integrator="RK4"><flag contact="disable"/></option>'
    return MuJoCo(f"{option}<worldbody>{links}</worldbody>", velocities)


def spring(y: Any, gravity: float, stiffness: float, damping: float) -> Any:
    return [y[1], -gravity - stiffness * y[0] - damping * y[1]]


def lorenz(y: Any, sigma: float, rho: float, beta: float) -> Any:
    return [sigma * (y[1] - y[0]), y[0] * (rho - y[2]) - y[1], y[0] * y[1] - beta * y[2]]


def ring(y: Any, forcing: float, leak: float, coupling: float) -> Any:
    """Lorenz's model of the weather around a latitude, with a dense coupling that goes through BLAS."""
    flow = (y[PLACES - 19] - y[PLACES - 2]) * y[PLACES - 1]
    return flow - leak * y + forcing + coupling * (WEIGHTS @ y)


PLACES = np.arange(20)
WEIGHTS = np.random.default_rng(1).uniform(-1, 1, (20, 20))
STACK = [(0.03 * (i % 2), 0.4 + 0.6 * i) for i in range(5)]
PIT = [(-1.2 + 0.7 * (i % 4) + 0.11 * (i // 4), 1 + 0.8 * (i // 4)) for i in range(12)]
CHAIN = [(0.5, 3.6), (1.1, 4.1), (1.2, 4.9), (0.6, 5.5), (-0.2, 5.7)]
WALL = [(0.7 * (i // 4), 0.27 + 0.52 * (i % 4)) for i in range(12)]
LOAD = [(-0.6 + 0.6 * (i % 3), 2 + 0.6 * (i // 3)) for i in range(6)]
JOINTS = {"gravity": 9.81, "damping": 1e-4, "stiffness": 0.01}

SCENES = {
    "pymunk-stack": Scene(lambda: Pymunk(STACK, []), contacts(0.6, 0.3), 180, is_calm=True, has_ids=True),
    "box2d-rolling": Scene(
        lambda: Box2D((-3, 1.5), 2, [(3, 0.27)]), contacts(0.3, 0.4), 240, is_calm=True, is_f32=True, has_ids=True
    ),
    "mujoco-swing": Scene(lambda: pendulum([-2]), JOINTS, 180, is_calm=True),
    "scipy-spring": Scene(
        lambda: SciPySteps(spring, [0.1, 0], math.inf),
        {"gravity": 9.81, "stiffness": 40.0, "damping": 0.7},
        120,
        is_calm=True,
    ),
    "pymunk-pit": Scene(lambda: Pymunk([], PIT), contacts(0.1, 0.99), 420, has_ids=True),
    "pymunk-chain": Scene(lambda: Pymunk(CHAIN[:3], CHAIN[3:], linked=True), contacts(0.6, 0.9), 720, has_ids=True),
    "box2d-shot": Scene(lambda: Box2D((-3, 1.5), 12, WALL), contacts(0.6, 0.2), 180, is_f32=True, has_ids=True),
    "box2d-drum": Scene(
        lambda: Box2D((0, 3.7), 1, LOAD, drum=True), contacts(0.6, 0.3), 480, is_f32=True, has_ids=True
    ),
    "mujoco-dice": Scene(dice, {"gravity": 9.81, "friction": 0.6, "damping": 0.003}, 360),
    "mujoco-pendulum": Scene(lambda: pendulum([-7, 9, 12]), JOINTS, 900),
    "scipy-lorenz": Scene(lambda: SciPy(lorenz, [-8, 7, 27], 0.17), {"sigma": 10.0, "rho": 28.0, "beta": 2.67}, 240),
    "scipy-ring": Scene(
        lambda: SciPy(ring, [8 * w for w in WEIGHTS[0]], 0.07), {"forcing": 10.0, "leak": 1.0, "coupling": 0.1}, 240
    ),
}


def moved(x: float, ulps: int, is_f32: bool) -> float:
    if not is_f32:
        return x + ulps * math.ulp(x)
    (bits,) = struct.unpack("i", struct.pack("f", x))
    return float(struct.unpack("f", struct.pack("i", bits + ulps))[0])


def read_anchors(path: str | None) -> dict[float, list[Row]]:
    """Returns the rows of each time, without the time and the id."""
    anchors = defaultdict(list)
    for row in csv.DictReader(Path(path).read_text().splitlines() if path else []):
        time, _ = float(row.pop("t")), row.pop("id", None)
        anchors[time].append({name: float(cell) for name, cell in row.items()})
    return anchors


def run(name: str, env: Mapping[str, str]) -> str:
    """Returns the states of one run as CSV. BENCH_CHANGE changes the run behind the lab's back. It is one of
    `noise SEED`, `edit INDEX FACTOR` and `late INDEX FACTOR` for a constant, `push` and `freeze`."""
    scene, (change, *words) = SCENES[name], env.get("BENCH_CHANGE", "none").split()
    early = {key: float(env.get(f"LAB_PARAM_{key.upper()}", x)) for key, x in scene.constants.items()}
    if change == "noise":
        draws = random.Random(words[0] + name)
        early = {key: moved(x, draws.randint(-8, 8), scene.is_f32) for key, x in early.items()}
    late = dict(early)
    if change in ("edit", "late"):
        late[list(late)[int(words[0])]] *= float(words[1])
    simulation, anchors = scene.start(), read_anchors(env.get("LAB_ANCHORS"))
    simulation.configure(late if change == "edit" else early)
    bug_tick = int(LATE * scene.ticks / TICKS_PER_STRETCH) * TICKS_PER_STRETCH + 3
    table: list[Row] = []
    for tick in range(1, scene.ticks + 1):
        if tick == bug_tick:
            simulation.configure(late)
            rows = simulation.state()
            rows[0][next(iter(rows[0]))] += 0.01 if change == "push" else 0
            simulation.restore(rows)
        if change != "freeze" or tick < bug_tick:
            simulation.tick()
        if scene.is_calm or tick % TICKS_PER_STRETCH == 0:
            time, rows = tick * TICK, simulation.state()
            for number, row in enumerate(rows):
                table.append({"t": time} | ({"id": number} if scene.has_ids else {}) | row)
            if not scene.is_calm:
                simulation.restore(anchors.get(time, rows))
    lines = [",".join(table[0]), *(",".join(map(repr, row.values())) for row in table)]
    return "\n".join(lines) + "\n"
