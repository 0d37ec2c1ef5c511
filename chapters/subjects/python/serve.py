"""The line protocol. Copy this file beside your adapter."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping

_words: deque[str] = deque()


def word() -> str:
    """Takes the next argument of the request that is being answered."""
    return _words.popleft()


def number() -> float:
    return float(word())


def numbers(count: int) -> list[float]:
    return [number() for _ in range(count)]


def text(result: object) -> str:
    """Flattens a result. `None` is a miss or a refusal."""
    if result is None:
        return "none"
    if isinstance(result, bool):
        return str(int(result))
    if isinstance(result, Iterable) and not isinstance(result, str):
        return " ".join(map(text, result))
    return str(result)


def serve(settings: str, operations: Mapping[str, Callable[[], object]]) -> None:
    """Greets the lab, and answers it until its input ends.

    `settings` are the precision and any promises.
    """
    print("driftlab protocol=1", *settings.split(), *operations, flush=True)
    for line in sys.stdin:
        _words.clear()
        _words.extend(line.split())
        try:
            answer = text(operations[word()]())
        except Exception as error:  # noqa: BLE001 (the lab fails the gate with this message)
            answer = "error " + " ".join(repr(error).split())
        print(answer, flush=True)
