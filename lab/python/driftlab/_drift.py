"""What the fixture `drift` gives to a test."""

import math
import numbers
from collections import Counter
from typing import Any, TypeVar

from ._program import Server
from ._values import OtherShape, encode, rebuild

T = TypeVar("T")

# The program is asked about each rule only once.
_valid_rules: set[str] = set()


class Drift:
    """Collects the values of one run of a test. They are compared with the test's snapshot when its body ends.

    Rules are keywords: `abs`, `rel`, `of_peak`, `ulps_f32`, `ulps_f64`, `period`, `as_`, `over`, `by`, `resample`,
    `shift`, `ignore`, `noise_limit` and `unit`.
    """

    def __init__(self, server: Server, run: dict[str, Any]) -> None:
        self._server = server
        self._anchors: dict[str, list[Any]] = run["anchors"] or {}
        self._moves: bool = run["moves"]
        self._rounding: str | None = run["rounding"]
        self._calls: list[tuple[str, str, Any, dict[str, Any] | None]] = []
        self._floats: list[bytes] = []
        self._samples: Counter[str] = Counter()
        self._has_ended = False

    def metric(self, name: str, value: object, *, axis: int | None = None, **rules: object) -> None:
        """Records a value. `axis` says which dimension of its arrays is time."""
        __tracebackhide__ = True
        self._record("metric" if axis is None else "series", name, value, rules, axis)

    def sample(self, name: str, value: object, **rules: object) -> None:
        """Adds one item to the end of a series."""
        __tracebackhide__ = True
        self._record("sample", name, value, rules)
        self._samples[name] += 1

    def anchor(self, name: str, value: T, **rules: object) -> T:
        """Records one item of a series, and returns the snapshot's item in that place. Continue from what it returns.

        It returns `value` itself if there is no snapshot, and past the end or the shape of the stored series.
        """
        __tracebackhide__ = True
        self._record("anchor", name, value, rules)
        index, stored = self._samples[name], self._anchors.get(name, [])
        self._samples[name] += 1
        try:
            return rebuild(value, stored[index]) if index < len(stored) else value
        except OtherShape:
            return value

    def jitter(self, value: T) -> T:
        """Returns `value`, except while calibrating, when each float in it is moved by up to 8 ULPs."""
        __tracebackhide__ = True
        floats: list[bytes] = []
        encoded = encode(value, floats, "the input")
        if not self._moves or self._has_ended:
            return value
        moved: T = rebuild(value, self._server.ask({"jitter": encoded}, floats)["value"])
        return moved

    def rule(self, key: str, **rules: object) -> None:
        """Gives rules to a part of a metric, as in `"table.speed"`, or to all that a pattern with `*` names."""
        __tracebackhide__ = True
        self._record("rule", key, None, rules)

    def _record(self, verb: str, name: str, value: object, rules: dict[str, object], axis: int | None = None) -> None:
        __tracebackhide__ = True
        if not isinstance(name, str):
            raise TypeError(f"the name comes first, and must be a text; it is a {type(name).__name__}")
        if self._has_ended:
            raise RuntimeError(f"`{name}` comes after the test's body has ended, so it would not be checked")
        rule = {key.removesuffix("_"): _setting(setting) for key, setting in rules.items() if setting is not None}
        # A run under other rounding may be in another process, and the program checks its rules when it has ended.
        if rule and not self._rounding and repr(rule) not in _valid_rules:
            self._server.ask({"rule": [name, rule]})
            _valid_rules.add(repr(rule))
        floats: list[bytes] = []
        self._calls.append((verb, name, encode(value, floats, name, axis), rule or None))
        self._floats += floats


def _setting(setting: object) -> object:
    if isinstance(setting, (bool, str)):
        return setting
    if isinstance(setting, numbers.Integral):
        return int(setting)
    if isinstance(setting, numbers.Real) and math.isfinite(setting):
        return float(setting)
    # The program reads "inf" as a number, and names anything else in its error.
    return str(setting)
