"""Prints what the program said about the tests that did not fail, and the snapshots that no test has."""

import os
from pathlib import Path
from typing import Any

import pytest

from ._program import Server

# With any of these options, a run may leave out some tests.
NARROWING = ["keyword", "markexpr", "deselect", "ignore", "ignore_glob", "lf", "stepwise", "setuponly", "pyargs"]


def file_of(path: Path, config: pytest.Config) -> str:
    return Path(os.path.relpath(path, config.rootpath)).as_posix().removesuffix(".py")


class Summary:
    def __init__(self, config: pytest.Config, server: Server) -> None:
        self.config, self.server = config, server
        self.notes: list[str] = []
        self.tests: set[tuple[str, ...]] = set()
        self.skipped: list[str] = []

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self.skipped.append(report.nodeid.partition("::")[0].removesuffix(".py"))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if test := getattr(report, "drift_test", None):
            self.tests.add(tuple(test))
        if report.when == "call" and (notes := getattr(report, "drift_notes", None)):
            self.notes.append(notes)

    def pytest_terminal_summary(self, terminalreporter: Any, exitstatus: int) -> None:
        if hasattr(self.config, "workerinput"):
            return
        if text := "\n".join([*self.notes, self.unused(exitstatus)]).strip():
            terminalreporter.section("driftlab")
            terminalreporter.write_line(text)

    def unused(self, exitstatus: int) -> str:
        config = self.config
        has_run_all = exitstatus == 0 or (exitstatus == 1 and not config.getoption("maxfail"))
        if not self.tests or not has_run_all or any(config.getoption(name, None) for name in NARROWING):
            return ""
        covered = [file_of(config.invocation_params.dir / path, config) for path in config.args if "::" not in path]
        suite = {"root": str(config.rootpath), "covered": covered, "skipped": self.skipped, "tests": list(self.tests)}
        return str(self.server.ask({"unused": suite})["value"])
