"""The peer of `lab diff`: two files, read with polars, orjson or NumPy, and compared with NumPy."""

import sys
from pathlib import Path
from typing import Any

import numpy as np


def load(path: Path) -> dict[str, Any]:
    """Returns the file's series by name. Only the library that the file needs is imported."""
    if path.suffix == ".npy":
        return {"array": np.load(path)}
    if path.suffix == ".csv":
        import polars

        return {column.name: column.to_numpy() for column in polars.read_csv(path)}
    import orjson

    if path.suffix == ".jsonl":
        document = [orjson.loads(line) for line in path.read_bytes().splitlines()]
    else:
        document = orjson.loads(path.read_bytes())
    if isinstance(document, dict):
        return document
    return {key: [row[key] for row in document] for key in document[0]}


def main() -> int:
    old, new = load(Path(sys.argv[1])), load(Path(sys.argv[2]))
    same = old.keys() == new.keys() and all(
        len(old[key]) == len(new[key])
        and np.allclose(new[key], old[key], rtol=1e-9, atol=0.0, equal_nan=True)
        for key in old
    )
    return 0 if same else 3


if __name__ == "__main__":
    sys.exit(main())
