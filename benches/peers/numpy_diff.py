"""The peer of `lab diff`: two JSON files of series, compared with orjson and NumPy."""

import sys
from pathlib import Path

import numpy as np
import orjson


def load(path: str) -> dict[str, list[float]]:
    record: dict[str, list[float]] = orjson.loads(Path(path).read_bytes())
    return record


def main() -> int:
    old, new = load(sys.argv[1]), load(sys.argv[2])
    same = old.keys() == new.keys() and all(
        len(old[key]) == len(new[key])
        and np.allclose(new[key], old[key], rtol=1e-9, atol=0.0, equal_nan=True)
        for key in old
    )
    return 0 if same else 3


if __name__ == "__main__":
    sys.exit(main())
