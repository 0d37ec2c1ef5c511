import pytest
from project import Project


def test_anchors_let_noise_pass_and_catch_a_late_edit(pytester: pytest.Pytester) -> None:
    source = """
        import pytest

        @pytest.fixture
        def world():
            return {"x": 0.3}

        def test_logistic(drift, world):
            assert world["x"] == 0.3
            for step in range(300):
                x, rate = world["x"], 3.9 if step < 280 else 3.90
                world["x"] = drift.anchor("x", rate * x * (1 - x))
    """
    project = Project(pytester, source)
    project.run("--drift-accept", passed=1)
    assert "32 runs with 300 inputs moved" in project.run("--drift-calibrate", passed=1)
    project.edit("rate * x * (1 - x)", "rate * (x - x * x)")
    project.run(passed=1)
    project.edit("3.90", "3.900001")
    assert "280" in project.run(failed=1)
    assert "measured again" in project.run("--drift-accept", passed=1)
    x = 0.3
    for step, stored in enumerate(project.snapshot("test_logistic")["x"]):
        x = (3.9 if step < 280 else 3.900001) * (x - x * x)
        assert stored == x


def test_rounding_gives_a_band_to_a_test_with_no_input(pytester: pytest.Pytester) -> None:
    source = """
        import numpy as np

        def test_sum(drift):
            terms = 1 / np.arange(1, 300, dtype=np.float32)
            drift.metric("sum", np.cumsum(terms)[-1])
    """
    project = Project(pytester, source)
    project.run("--drift-accept", passed=1)
    calibrated = project.files()
    assert "PASS 3 runs with other rounding" in project.run("--drift-calibrate", passed=1)
    assert project.files() != calibrated
    project.edit("(terms)", "(terms[::-1])")
    project.run(passed=1)
    project.edit("1 / np", "1.001 / np")
    project.run(failed=1)


@pytest.mark.parametrize("forks", [True, False])
def test_a_rounding_run_that_hangs_or_misleads_is_left_out(pytester: pytest.Pytester, forks: bool) -> None:
    source = f"""
        from driftlab import _rounding

        _rounding.FORKS &= {forks}
        one, tiny = 1.0, 1e-30

        def test_hangs(drift):
            x = one
            while one + x > one:
                x /= 2
            drift.metric("x", x)

        def test_shape(drift): drift.metric("steps", [0.5] * int(one / 0.01))
        def test_jump(drift): drift.metric("x", 1.5 if one - tiny == one else 2.5)
        def test_mode_is_restored(): assert one + tiny == one == one - tiny
    """
    project = Project(pytester, source)
    project.run("--drift-accept", passed=4)
    before = project.files()
    printed = project.run("--drift-calibrate", passed=1, skipped=3)
    for note in ("did not end within", "changes the shape of steps", "moves x past the limit", "matches its snapshot"):
        assert note in printed
    assert project.files() == before
    project.edit("1.5 if", "1.6 if")
    project.run("--drift-calibrate", "-k", "jump", failed=1)
