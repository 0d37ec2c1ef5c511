"""The same tests, with our fixture and with that of pytest-regressions."""

from typing import Any

import numpy as np
import pytest

small = pytest.mark.parametrize("case", range(200))


def waves(case: int, count: int, length: int) -> dict[str, Any]:
    t = np.linspace(0, 10, length)
    return {
        f"wave{k}": np.exp(-t / 5) * np.cos((1 + k + case / 200) * t)
        for k in range(count)
    }


@small
def test_small_ours(drift: Any, case: int) -> None:
    drift.metric("waves", waves(case, 3, 50))


@small
def test_small_theirs(num_regression: Any, case: int) -> None:
    num_regression.check(waves(case, 3, 50))


def test_large_ours(drift: Any) -> None:
    drift.metric("waves", waves(0, 10, 100_000))


def test_large_theirs(num_regression: Any) -> None:
    num_regression.check(waves(0, 10, 100_000))
