"""Four engines behind one interface. Each simulation has three constants, which the benchmark moves and edits."""

import os
from collections.abc import Callable
from importlib import import_module
from typing import Any, Protocol

Constants = dict[str, float]
Row = dict[str, float]
Place = tuple[float, float]
TICK = 1 / 60
PLANAR = ("x", "y", "angle", "vx", "vy", "spin")


class Simulation(Protocol):
    def configure(self, constants: Constants) -> None: ...

    def tick(self) -> None: ...

    def state(self) -> list[Row]:
        """Returns one row for each body, or one for the whole. Its first number is a position."""

    def restore(self, rows: list[Row]) -> None: ...


def planar_row(body: Any, velocity: Place, spin: float) -> Row:
    return dict(zip(PLANAR, (*body.position, body.angle, *velocity, spin), strict=True))


class Pymunk:
    """Boxes and balls between two walls. With `linked`, they hang from each other as a chain that a motor shakes."""

    def __init__(self, boxes: list[Place], balls: list[Place], linked: bool = False) -> None:
        pymunk = import_module("pymunk")
        self.space = space = pymunk.Space()
        space.collision_slop = 0.005
        edges = [((-2, 0), (2, 0)), ((-2, 0), (-2, 9)), ((2, 0), (2, 9))]
        space.add(*(pymunk.Segment(space.static_body, a, b, 0.05) for a, b in edges))
        self.bodies: list[Any] = []
        for place in boxes + balls:
            body = pymunk.Body()
            body.position = place
            if place in balls:
                shape = pymunk.Circle(body, 0.3)
            else:
                shape = pymunk.Poly.create_box(body, (0.5, 0.5))
            shape.mass = 1
            space.add(body, shape)
            if linked and self.bodies:
                space.add(pymunk.PinJoint(self.bodies[-1], body, (0.2, 0), (-0.2, 0)))
            elif linked:
                space.add(pymunk.PinJoint(space.static_body, body, (0, 3.2), (-0.2, 0)))
                space.add(pymunk.SimpleMotor(space.static_body, body, 9))
            self.bodies.append(body)

    def configure(self, constants: Constants) -> None:
        self.space.gravity = 0, -constants["gravity"]
        for shape in self.space.shapes:
            shape.friction = constants["friction"]
            shape.elasticity = constants["restitution"]

    def tick(self) -> None:
        self.space.step(TICK)

    def state(self) -> list[Row]:
        return [planar_row(b, b.velocity, b.angular_velocity) for b in self.bodies]

    def restore(self, rows: list[Row]) -> None:
        for body, row in zip(self.bodies, rows, strict=True):
            body.position, body.angle = (row["x"], row["y"]), row["angle"]
            body.velocity, body.angular_velocity = (row["vx"], row["vy"]), row["spin"]


class Box2D:
    """A ball is shot towards crates, on the ground or in a drum that turns. It computes in f32."""

    def __init__(self, ball: Place, speed: float, crates: list[Place], drum: bool = False) -> None:
        self.world = world = import_module("Box2D").b2World()
        world.CreateStaticBody(position=(0, -1)).CreatePolygonFixture(box=(50, 1))
        if drum:
            walls = world.CreateKinematicBody(position=(0, 3), angularVelocity=1.3)
            for x, y in [(1.6, 0), (-1.6, 0), (0, 1.6), (0, -1.6)]:
                walls.CreatePolygonFixture(box=(abs(y) + 0.1, abs(x) + 0.1, (x, y), 0))
        first = world.CreateDynamicBody(position=ball, linearVelocity=(speed, 1))
        first.CreateCircleFixture(radius=0.4, density=1)
        self.bodies = [first, *(world.CreateDynamicBody(position=p) for p in crates)]
        for crate in self.bodies[1:]:
            crate.CreatePolygonFixture(box=(0.25, 0.25), density=1)

    def configure(self, constants: Constants) -> None:
        self.world.gravity = 0, -constants["gravity"]
        fixtures = [fixture for body in self.world.bodies for fixture in body.fixtures]
        for part in fixtures + list(self.world.contacts):
            part.friction = constants["friction"]
            part.restitution = constants["restitution"]

    def tick(self) -> None:
        self.world.Step(TICK, 8, 3)

    def state(self) -> list[Row]:
        return [planar_row(b, b.linearVelocity, b.angularVelocity) for b in self.bodies]

    def restore(self, rows: list[Row]) -> None:
        for body, row in zip(self.bodies, rows, strict=True):
            body.transform = (row["x"], row["y"]), row["angle"]
            body.linearVelocity = row["vx"], row["vy"]
            body.angularVelocity = row["spin"]


class MuJoCo:
    """Any model. A tick is ten of its steps."""

    def __init__(self, xml: str, velocities: list[float]) -> None:
        self.mujoco = import_module("mujoco")
        self.model = self.mujoco.MjModel.from_xml_string(f"<mujoco>{xml}</mujoco>")
        self.model.opt.timestep = TICK / 10
        self.model.opt.jacobian = int(os.environ.get("BENCH_SPARSE", "0"))
        self.data = self.mujoco.MjData(self.model)
        self.data.qvel[:] = velocities

    def configure(self, constants: Constants) -> None:
        self.model.opt.gravity[2] = -constants["gravity"]
        self.model.dof_damping[:] = constants["damping"]
        self.model.geom_friction[:, 0] = constants.get("friction", 1)
        self.model.jnt_stiffness[:] = constants.get("stiffness", 0)

    def tick(self) -> None:
        self.mujoco.mj_step(self.model, self.data, 10)

    def state(self) -> list[Row]:
        return [numbered("q", self.data.qpos) | numbered("v", self.data.qvel)]

    def restore(self, rows: list[Row]) -> None:
        values = list(rows[0].values())
        self.data.qpos[:] = values[: self.model.nq]
        self.data.qvel[:] = values[self.model.nq :]


class SciPy:
    """A differential equation, solved with adaptive steps for `duration` in each tick."""

    def __init__(self, slope: Callable[..., Any], start: list[float], duration: float) -> None:
        self.slope, self.y, self.duration = slope, start, duration

    def configure(self, constants: Constants) -> None:
        self.constants = constants

    def tick(self) -> None:
        self.y = import_module("scipy.integrate").solve_ivp(
            lambda _, y: self.slope(y, **self.constants),
            (0, self.duration),
            self.y,
            first_step=self.duration,
            rtol=1e-3,
            atol=1e-6,
        )["y"][:, -1]

    def state(self) -> list[Row]:
        return [numbered("y", self.y)]

    def restore(self, rows: list[Row]) -> None:
        self.y = list(rows[0].values())


class SciPySteps(SciPy):
    """A tick is one step of the solver's own choice, so the times are noisy too."""

    solver: Any = None

    def tick(self) -> None:
        self.solver = self.solver or import_module("scipy.integrate").RK45(
            lambda _, y: self.slope(y, **self.constants),
            0,
            self.y,
            self.duration,
            rtol=1e-6,
            atol=1e-9,
        )
        self.solver.step()

    def state(self) -> list[Row]:
        return [numbered("y", self.solver.y) | {"t": float(self.solver.t)}]

    def restore(self, rows: list[Row]) -> None:
        self.solver.y[:] = list(rows[0].values())[:-1]


def numbered(letter: str, values: Any) -> Row:
    return {f"{letter}{index}": float(value) for index, value in enumerate(values)}
