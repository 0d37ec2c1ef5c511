"""pymunk, with every setting at its default but gravity and elasticity."""

import math

import pymunk
from serve import numbers, serve

RADIUS = 0.5


def simulate() -> object:
    gravity, restitution, height, velocity, dt, count = numbers(6)
    space = pymunk.Space()
    space.gravity = (0, -gravity)

    # A contact's elasticity is the product of its two shapes'.
    floor = pymunk.Poly(space.static_body, [(-10, -2), (10, -2), (10, 0), (-10, 0)])
    floor.elasticity = 1
    body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, RADIUS))
    body.position = (0, height + RADIUS)
    body.velocity = (0, velocity)
    ball = pymunk.Circle(body, RADIUS)
    ball.elasticity = restitution
    space.add(floor, body, ball)

    steps = []
    for _ in range(int(count)):
        space.step(dt)
        steps.append((body.position.y - RADIUS, body.velocity.y, 0))
    return len(steps), steps


def integrate() -> object:
    """A free body, with the forces in its velocity function."""
    push, (frequency, stiffness, drag, pull) = pymunk.Vec2d(*numbers(2)), numbers(4)
    x, y, vx, vy, dt, count = numbers(6)
    space, body = pymunk.Space(), pymunk.Body(1, 1)
    body.position, body.velocity = (x, y), (vx, vy)
    space.add(body)

    def update(
        body: pymunk.Body, gravity: tuple[float, float], damping: float, dt: float
    ) -> None:
        inward = stiffness + pull / body.position.length**3
        force = (
            push * math.cos(frequency * len(path) * dt)
            - inward * body.position
            - drag * body.velocity
        )
        pymunk.Body.update_velocity(body, force, damping, dt)

    body.velocity_func = update
    path: list[tuple[pymunk.Vec2d, pymunk.Vec2d]] = []
    for _ in range(int(count)):
        space.step(dt)
        path.append((body.position, body.velocity))
    return len(path), path


serve(
    "precision=f64 integration.symplectic=true",
    {"bounce.simulate": simulate, "integration.integrate": integrate},
)
