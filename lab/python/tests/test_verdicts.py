import shlex
from pathlib import Path

import pytest
from project import Project

FALL = """
    def test_fall(drift):
        drift.metric("depth", 9.81 / 2 * 2**2, rel=1e-6)
"""


def test_drift_fails_with_a_report_and_the_command_that_accepts_it(pytester: pytest.Pytester) -> None:
    project = Project(pytester, FALL)
    assert "does not exist yet" in project.run(failed=1)
    project.run("--drift-accept", passed=1)
    assert project.snapshot("test_fall")["depth"] == 19.62
    project.edit("9.81", "9.8100001")
    project.run(passed=1)
    project.edit("9.8100001", "9.8")
    printed = project.run(failed=1)
    assert "19.62 -> 19.6" in printed
    page = Path(printed.split("report: ")[1].splitlines()[0])
    assert "depth" in page.read_text()
    project.run(*shlex.split(printed.split("run `")[1].split("`")[0])[1:], passed=1)
    assert not page.exists()
    project.run(passed=1)


def test_accepting_is_refused_in_ci(pytester: pytest.Pytester, monkeypatch: pytest.MonkeyPatch) -> None:
    project = Project(pytester, FALL)
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("DRIFTLAB_ACCEPT", "1")
    result = pytester.runpytest_subprocess()
    assert result.ret == 2 and "accepting is refused" in result.stdout.str() + result.stderr.str()
    assert not project.files()


def test_only_a_test_that_passes_and_records_something_is_accepted(pytester: pytest.Pytester) -> None:
    source = """
        import pytest

        @pytest.fixture
        def breaks_afterwards():
            yield
            raise OSError

        def test_fails(drift): drift.metric("x", 1.5); assert False
        def test_skips(drift): drift.metric("x", 1.5); pytest.skip()
        @pytest.mark.xfail
        def test_is_known_to_be_wrong(drift): drift.metric("x", 1.5)
        def test_teardown(drift, breaks_afterwards): drift.metric("x", 1.5)
        def test_nothing(drift): drift.jitter(1.5)
        def test_empty(drift): drift.metric("x", {}); drift.metric("y", [])
        def test_nan(drift): drift.metric("x", [float("nan")])
        def test_twice(drift): drift.metric("a.b", 1.5); drift.metric("a", {"b": 2.5})
        def test_two_rules(drift): drift.sample("x", 1.5, abs=0); drift.sample("x", 2.5, abs=9)
    """
    project = Project(pytester, source)
    printed = project.run("--drift-accept", failed=6, skipped=1, xpassed=1, passed=1, errors=1)
    assert not project.files()
    for cause in ("records no value", "is NaN or null", "`a.b` is already taken", "two different rules"):
        assert cause in printed


def test_every_id_has_its_own_file_under_xdist_and_unused_ones_are_listed(pytester: pytest.Pytester) -> None:
    source = """
        import pytest

        IDS = ["a", "A", "a/b", "a:b", "../..", "it's", "é", "x" * 300, "x" * 301, "gone"]

        @pytest.mark.parametrize("place", range(len(IDS)), ids=IDS)
        def test_id(drift, place): drift.metric("place", place)

        class TestOne:
            def test_same(self, drift): drift.metric("x", 1)
        class TestTwo:
            def test_same(self, drift): drift.metric("x", 2)
    """
    project = Project(pytester, source)
    project.run("--drift-accept", "-n2", passed=12)
    assert len({path.name.lower() for path in project.files()}) == 12
    project.edit(', "gone"', "")
    project.edit("class TestTwo", "@pytest.mark.skip\nclass TestTwo")
    unused = [line for line in project.run("-n2", passed=10, skipped=1).splitlines() if line.startswith("unused ")]
    assert len(unused) == 1 and "gone" in unused[0]
    assert "unused snapshots" not in project.run("-k", "TestOne", passed=1)


def test_a_broken_snapshot_fails_its_test_and_is_kept(pytester: pytest.Pytester) -> None:
    project = Project(pytester, FALL)
    project.snapshots.mkdir(parents=True)
    (project.snapshots / "test_fall.json").write_text("<<<<<<< HEAD")
    assert "merge conflict" in project.run(failed=1)
    project.run("--drift-accept", failed=1)
    assert list(project.files().values()) == [b"<<<<<<< HEAD"]


def test_a_program_of_another_version_checks_nothing(monkeypatch: pytest.MonkeyPatch) -> None:
    from driftlab import _program

    monkeypatch.setattr(_program, "VERSION", "0.0.1")
    with pytest.raises(ValueError, match="package is version 0.0.1"):
        _program.Server([]).start()
