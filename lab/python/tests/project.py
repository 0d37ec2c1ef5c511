import json
from pathlib import Path
from typing import Any

import pytest


class Project:
    """A folder with the one test file `test_it.py`."""

    def __init__(self, pytester: pytest.Pytester, source: str) -> None:
        self.pytester = pytester
        self.file = pytester.makepyfile(test_it=source)
        self.snapshots = pytester.path / "snapshots/tests/test_it"

    def run(self, *flags: str, **outcomes: int) -> str:
        """Runs pytest, which must have these outcomes and no others. Returns what it printed."""
        result = self.pytester.runpytest_subprocess("-p", "no:cacheprovider", *flags, timeout=300)
        result.assert_outcomes(**outcomes)
        return result.stdout.str()

    def edit(self, old: str, new: str) -> None:
        text = self.file.read_text()
        assert old in text
        # Python would take its cached code for current, if the size and the second were the same.
        self.file.write_text(text.replace(old, new) + "\n")

    def snapshot(self, name: str) -> Any:
        return json.loads((self.snapshots / f"{name}.json").read_text())

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.snapshots.glob("*")}
