"""The pytest plugin. The program says how often a test runs, and what the verdict is."""

import os
import time
from collections.abc import Generator, Iterator
from contextlib import nullcontext
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

from . import _rounding
from ._drift import Drift
from ._program import Server
from ._summary import Summary, file_of

DRIFT = pytest.StashKey[Drift]()
NOTES = pytest.StashKey[str]()
Message = dict[str, Any]


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("driftlab")
    group.addoption("--drift-accept", action="store_true", help="update the snapshots of the tests that pass")
    group.addoption("--drift-calibrate", action="store_true", help="measure each test's noise, and store it")


def pytest_configure(config: pytest.Config) -> None:
    judge = Judge(config)
    config.pluginmanager.register(judge, "driftlab-judge")
    config.pluginmanager.register(Summary(config, judge.server), "driftlab-summary")


@pytest.fixture
def drift(request: pytest.FixtureRequest) -> Iterator[Drift]:
    """Records values with `metric`, `sample` and `anchor`, and compares them with this test's snapshot."""
    judge, item = request.config.pluginmanager.get_plugin("driftlab-judge"), request.node
    assert isinstance(judge, Judge)
    if judge.updates:
        if DRIFT not in item.stash:
            pytest.fail(
                "to accept or calibrate, `drift` must be an argument of the test or of a fixture", pytrace=False
            )
        yield item.stash[DRIFT]
        return
    item.stash[DRIFT] = Drift(judge.server, judge.begin(item)["run"])
    yield item.stash[DRIFT]
    if DRIFT in item.stash:
        del item.stash[DRIFT]
        judge.server.ask({"failed": "the test did not pass"})


def identity(item: pytest.Item) -> tuple[str, str]:
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return file_of(item.path, item.config), "::".join([*classes, item.name])


class Judge:
    """Runs the tests. A plain run leaves that to pytest, and only asks for the verdict at the end of the body."""

    def __init__(self, config: pytest.Config) -> None:
        flags = [f"--{mode}" for mode in ("accept", "calibrate") if config.getoption(f"drift_{mode}")]
        variables = (os.environ.get(name, "") for name in ("DRIFTLAB_ACCEPT", "DRIFTLAB_CALIBRATE"))
        self.updates = bool(flags) or any(value not in ("", "0") for value in variables)
        self.server = Server(flags)
        self.failed_subtest = False

    def pytest_unconfigure(self) -> None:
        self.server.stop()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        try:
            if self.updates:
                self.server.start()
        except ValueError as refusal:
            pytest.exit(str(refusal), returncode=2)

    def begin(self, item: pytest.Item) -> Message:
        file, name = identity(item)
        command = ["pytest", f"{os.path.relpath(item.path, item.config.invocation_params.dir)}::{name}"]
        test = {"root": str(item.config.rootpath), "file": file, "name": name, "command": command}
        can_round = self.updates and bool(_rounding.modes())
        return self.server.ask({"test": {**test, "accept_flag": "--drift-accept", "can_round": can_round}})

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, None, None]:
        mode = item.stash[DRIFT]._rounding if DRIFT in item.stash else None
        with _rounding.rounding(mode) if mode else nullcontext():
            yield
        if DRIFT not in item.stash:
            return
        drift = item.stash[DRIFT]
        drift._has_ended = True
        if not self.updates:
            del item.stash[DRIFT]
            verdict = self.server.ask({"ended": drift._calls}, drift._floats)
            if "pass" not in verdict:
                pytest.fail(verdict["fail"], pytrace=False)
            item.stash[NOTES] = verdict["pass"]

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: pytest.Item | None) -> bool | None:
        """Accepts or calibrates. Each run gets new fixtures, since the run before may have changed them."""
        if not self.updates or "drift" not in getattr(item, "fixturenames", ()):
            return None
        item.ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
        answer, start = self.begin(item), time.monotonic()
        reports, ending = self.run(item, answer["run"])
        has_passed, limit = "ended" in ending[0], 5 + 10 * (time.monotonic() - start)
        while "run" in (answer := self.server.ask(*ending)):
            ending = self.run_again(item, answer["run"], limit)
        if has_passed:
            give_verdict(reports[1], answer)
        # The runs have kept the fixtures of wider scopes, which the next test may not need.
        end = pytest.CallInfo.from_call(lambda: item.session._setupstate.teardown_exact(nextitem), "teardown")
        if end.excinfo:
            reports[-1] = item.ihook.pytest_runtest_makereport(item=item, call=end)
        for report in reports:
            item.ihook.pytest_runtest_logreport(report=report)
        item.ihook.pytest_runtest_logfinish(nodeid=item.nodeid, location=item.location)
        return True

    def run(self, item: pytest.Item, run: Message) -> tuple[list[pytest.TestReport], tuple[Message, list[bytes]]]:
        """Runs the test once. Returns its reports, and the request that ends the run."""
        drift = item.stash[DRIFT] = Drift(self.server, run)
        self.failed_subtest = False
        parent: Any = item.parent
        reports = runtestprotocol(item, log=False, nextitem=parent)
        del item.stash[DRIFT]
        for report in reports:
            if not report.passed or hasattr(report, "wasxfail") or self.failed_subtest:
                crash = getattr(report.longrepr, "reprcrash", None)
                return reports, ({"failed": ascii(crash.message)[1:-1] if crash else "the test did not pass"}, [])
        return reports, ({"ended": drift._calls}, drift._floats)

    def run_again(self, item: pytest.Item, run: Message, limit: float) -> tuple[Message, list[bytes]]:
        if not run["rounding"]:
            return self.run(item, run)[1]
        try:
            return _rounding.within(limit, lambda: self.run(item, run)[1])
        except _rounding.NoResult:
            return {"failed": f"it crashed, or did not end within {limit:.0f} s"}, []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.failed_subtest |= report.failed

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        # pytest-xdist passes such attributes on to the process that writes the summary.
        if DRIFT in item.stash or NOTES in item.stash or "drift" in getattr(item, "fixturenames", ()):
            vars(report).update(drift_test=identity(item), drift_notes=item.stash.get(NOTES, ""))
        return report


def give_verdict(report: pytest.TestReport, verdict: Message) -> None:
    if "fail" in verdict:
        report.outcome, report.longrepr = "failed", verdict["fail"]
        return
    vars(report)["drift_notes"] = verdict.get("pass") or verdict.get("skip")
    if "skip" in verdict:
        report.outcome, report.longrepr = (
            "skipped",
            (report.location[0], (report.location[1] or 0) + 1, verdict["skip"]),
        )
