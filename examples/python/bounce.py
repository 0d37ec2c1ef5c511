"""A bouncing ball as a driftlab chapter: parameters in, one JSON object out."""

import json
import os

GRAVITY = 9.81
SECONDS = 3.0


def param(name: str) -> float:
    """The value that lab.toml or --set gives."""
    return float(os.environ[f"LAB_PARAM_{name.upper()}"])


def heights(y0: float, rho: float, dt: float) -> list[float]:
    """Semi-implicit Euler, with the ball put back on the floor when it sinks."""
    y, v = y0, 0.0
    path = [y]
    for _ in range(round(SECONDS / dt)):
        v -= GRAVITY * dt
        y += v * dt
        if y <= 0.0:
            y, v = 0.0, -rho * v
        path.append(y)
    return path


def first_peak(path: list[float]) -> float:
    """The highest sample after the first contact, or NaN if there is no contact."""
    return max(path[path.index(0.0) :]) if 0.0 in path else float("nan")


def main() -> None:
    y0, rho = param("y0"), param("rho")
    path = heights(y0, rho, param("dt"))
    metrics = {
        "first_peak_m": first_peak(path),
        "ideal_peak_m": rho * rho * y0,
        "height_m": path,
    }
    print(json.dumps(metrics))


if __name__ == "__main__":
    main()
