import pytest
from project import Project


def test_values_are_stored_whole(pytester: pytest.Pytester) -> None:
    source = """
        import dataclasses, numpy as np, pandas as pd

        @dataclasses.dataclass
        class Body:
            mass: float
            tags: tuple

        def test_all(drift):
            drift.metric("plain", [1, 2.5, float("inf"), None, True, "text", 2**80])
            drift.metric("body", Body(0.5, ("a",)))
            drift.metric("grid", np.asfortranarray([[0.5, 1.5, 2.5], [3.5, 4.5, 5.5]]), axis=-1)
            drift.metric("wave", np.array([1 + 2j, 3 - 4j], dtype=np.complex64))
            drift.metric("masked", np.ma.array([0.5, 1.5], mask=[False, True]))
            drift.metric("table", pd.DataFrame({"v": [0.5, 1.5], "n": pd.array([1, None])}, index=["p", "q"]))
            drift.rule("table.v", abs=0.25)
    """
    project = Project(pytester, source)
    project.run("--drift-accept", passed=1)
    stored = project.snapshot("test_all")
    meta = stored.pop("_lab")
    assert stored.pop("table.n") in ([1, None], [1, "NaN"])
    assert stored == {
        "plain": [1, 2.5, "inf", None, True, "text", 2**80],
        "body.mass": 0.5,
        "body.tags": ["a"],
        "grid": [[0.5, 3.5], [1.5, 4.5], [2.5, 5.5]],
        "wave": [[1, 2], [3, -4]],
        "masked": [0.5, None],
        "table.index": ["p", "q"],
        "table.v": [0.5, 1.5],
    }
    assert (meta["sampled"], meta["f32"]) == (["grid"], ["wave"])
    assert meta["metrics"] == {"wave": {"as": "point"}, "table.v": {"abs": 0.25}}


def test_anchor_and_jitter_return_the_kind_that_they_got(pytester: pytest.Pytester) -> None:
    source = """
        import collections, dataclasses, os, numpy as np, pandas as pd

        Vec = collections.namedtuple("Vec", "x y")
        Body = dataclasses.make_dataclass("Body", ["at", "n"], frozen=True)

        def kinds(x):
            table = pd.DataFrame({"v": np.float32([x, 2]), "name": ["p", "q"]}, index=[3, 4])
            arrays = [np.float32(x), np.float64(x), np.array(x), np.full((2, 1), x, np.float32), np.array([x * 1j])]
            return [x, x * 1j, [x, 3], (x,), {7: x}, Body(Vec(x, -x), 2), table, table["v"], *arrays]

        def test_kinds(drift):
            stored, own = kinds(1.5), kinds(1.5 + float(os.environ.get("SHIFT", 0)))
            for place, value in enumerate(own):
                anchor, moved = drift.anchor(f"v{place}", value, abs=1), drift.jitter(value)
                for got in (anchor, moved):
                    assert type(got) is type(value) and getattr(got, "dtype", 0) == getattr(value, "dtype", 0)
                if "SHIFT" in os.environ:
                    assert repr(anchor) == repr(stored[place]) and moved is value
            drift.metric("ulps", (drift.jitter(np.float32([1.5])) - 1.5) * 2**23, noise_limit=float("inf"))
    """
    project = Project(pytester, source)
    project.run("--drift-accept", passed=1)
    assert "ulps 8" in project.run("--drift-calibrate", passed=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHIFT", "0.25")
        project.run(passed=1)


def test_bad_values_and_rules_are_named_and_numpy_is_not_imported(pytester: pytest.Pytester) -> None:
    source = """
        import sys, pytest

        def test_bad(drift):
            loop = []
            loop.append(loop)
            for value, rules, words in [
                ({"ids": {1}}, {}, "`x.ids` is a set"),
                (loop, {}, "`x` holds itself"),
                ([[1.5]], {"axis": 1}, "`x` is a list"),
                (1.5, {"rell": 1}, "unknown key `rell`; did you mean `rel`"),
                (1.5, {"abs": -1}, "the rule of `x`"),
                (1.5, {"abs": float("nan")}, "the rule of `x`"),
                (1.5, {"as_": "dot"}, "`as` cannot be"),
            ]:
                with pytest.raises((TypeError, ValueError), match=words):
                    drift.metric("x", value, **rules)
            drift.metric("x", [1.5])
            assert "numpy" not in sys.modules and "pandas" not in sys.modules
    """
    Project(pytester, source).run("--drift-accept", "-p", "no:regressions", passed=1)
