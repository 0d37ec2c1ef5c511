"""These tests run pytest on small projects, with the installed package."""

import pytest

pytest_plugins = ["pytester"]


@pytest.fixture(autouse=True)
def a_users_machine(monkeypatch: pytest.MonkeyPatch) -> None:
    for name in ("CI", "TF_BUILD", "DRIFTLAB_ACCEPT", "DRIFTLAB_CALIBRATE"):
        monkeypatch.delenv(name, raising=False)
