"""A model with no parameter, and a chaotic one with anchors."""

import numpy as np
from driftlab import Drift
from numpy.typing import NDArray

State = NDArray[np.float64]


def test_rod(drift: Drift) -> None:
    """A rod with both ends fixed, as 40 masses on springs. Calibrating changes the rounding, as no input can move."""
    stiffness = 41**2 * (2 * np.eye(40) - np.eye(40, k=1) - np.eye(40, k=-1))
    frequencies = np.sqrt(np.linalg.eigvalsh(stiffness))
    assert abs(frequencies[0] - np.pi) < 1e-3
    drift.metric("frequencies", frequencies[:5])
    drift.metric("sag", np.linalg.solve(stiffness, np.ones(40)))


def lorenz(state: State) -> State:
    x, y, z = state
    return np.array([10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z])


def test_lorenz(drift: Drift) -> None:
    """Noise doubles every 0.8 s here, so a free run means nothing after 40 s. Anchors check all 60 s."""
    state, dt = np.array([1.0, 1.0, 1.0]), 0.01
    for _ in range(120):
        for _ in range(50):
            state = state + dt * lorenz(state + dt / 2 * lorenz(state))
        state = drift.anchor("state", state, as_="point")
