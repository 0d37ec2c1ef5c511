"""Turns a value into what the program reads, and its answer into the same kind of value.

NumPy and pandas are never imported here. If a test has one of their values, it has imported them.
"""

import copy
import dataclasses
import datetime
import enum
import math
import struct
import sys
from collections.abc import Mapping
from typing import Any

MOST_DEPTH = 32


def _is(value: object, module: str, *types: str) -> bool:
    return module in sys.modules and isinstance(value, tuple(getattr(sys.modules[module], name) for name in types))


def _fields(value: Any) -> list[tuple[Any, Any]] | None:
    """Returns the keys and values of anything that is recorded as an object."""
    if isinstance(value, Mapping):
        return list(value.items())
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [(field.name, getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return list(zip(value._fields, value))
    if _is(value, "numpy", "ndarray", "void") and value.dtype.names:
        return [(name, value[name]) for name in value.dtype.names]
    if _is(value, "pandas", "DataFrame", "Series"):
        index = value.index
        counts = index.name is None and index.equals(sys.modules["pandas"].RangeIndex(len(index)))
        labels = [] if counts else [("index" if index.name is None else index.name, index.to_numpy())]
        columns = value.items() if value.ndim == 2 else [("values" if value.name is None else value.name, value)]
        return labels + [(name, column.to_numpy()) for name, column in columns]
    return None


def encode(value: Any, floats: list[bytes], path: str, axis: int | None = None, depth: int = 0) -> Any:
    """Returns a copy of `value` for JSON, and adds its arrays to `floats`. Each array gets its `axis` first."""
    if depth > MOST_DEPTH:
        raise ValueError(f"`{path}` holds itself, or is nested more than {MOST_DEPTH} deep; record its parts")
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, int):
        return value if abs(value) < 2**63 else {"digits": str(value)}
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else _numbers([value], floats, shape=[])
    if isinstance(value, complex):
        return _numbers([value.real, value.imag], floats, shape=[], complex=True)
    if (fields := _fields(value)) is not None:
        values = [encode(field, floats, f"{path}.{key}", axis, depth + 1) for key, field in fields]
        return {"keys": [str(key) for key, _ in fields], "values": values}
    if isinstance(value, (list, tuple)):
        is_flat = set(map(type, value)) <= {float}
        if axis not in (None, 0) and not (axis == -1 and all(isinstance(item, (int, float)) for item in value)):
            raise ValueError(f"`{path}` is a list, whose time must come first; use axis=0, or a NumPy array")
        if is_flat:
            return _numbers(value, floats, shape=[len(value)])
        return [encode(item, floats, path, None, depth + 1) for item in value]
    if _is(value, "numpy", "ndarray", "generic"):
        return _array(value, floats, path, axis, depth)
    if "pandas" in sys.modules and value is sys.modules["pandas"].NA:
        return None
    if isinstance(value, (datetime.date, datetime.time, datetime.timedelta)):
        return str(value)
    raise TypeError(
        f"`{path}` is a {type(value).__name__}, which cannot be recorded; "
        "convert it to numbers, lists, dicts or NumPy arrays"
    )


def _numbers(numbers: Any, floats: list[bytes], **header: Any) -> dict[str, Any]:
    floats.append(struct.pack(f"<{len(numbers)}d", *numbers))
    return header


def _array(array: Any, floats: list[bytes], path: str, axis: int | None, depth: int) -> Any:
    numpy, kind = sys.modules["numpy"], array.dtype.kind
    if axis is not None and array.ndim > 0:
        if not -array.ndim <= axis < array.ndim:
            raise ValueError(f"`{path}` has the shape {array.shape}, so it has no axis {axis}")
        array = numpy.moveaxis(array, axis, 0)
    width = array.dtype.itemsize // (2 if kind == "c" else 1)
    if kind in "fc" and width > 8:
        raise TypeError(f"`{path}` holds long doubles, which differ between machines; convert it with astype")
    if array.size == 0:
        return {"shape": array.shape}
    if kind in "fc" and not (_is(array, "numpy.ma", "MaskedArray") and numpy.ma.is_masked(array)):
        floats.append(numpy.asarray(array, "<c16" if kind == "c" else "<f8").tobytes())
        return {"shape": array.shape, "f32": width < 8, "complex": kind == "c"}
    if kind in "biu":
        return array.tolist()
    return encode((array.astype(str) if kind in "mMS" else array).tolist(), floats, path, None, depth + 1)


class OtherShape(Exception):
    pass


def rebuild(own: Any, new: Any) -> Any:
    """Returns a value like `own` with the numbers and flags of `new`, which is JSON. It leaves `own` as it is."""
    if own is None or isinstance(own, (str, enum.Enum)):
        return own
    if (fields := _fields(own)) is not None:
        if not isinstance(new, dict):
            raise OtherShape
        # A field that a rule ignores is not stored.
        changed = [(key, rebuild(field, new[str(key)]) if str(key) in new else field) for key, field in fields]
        return _with_fields(own, changed)
    if isinstance(own, (list, tuple)):
        if not isinstance(new, list) or len(new) != len(own):
            raise OtherShape
        return type(own)(map(rebuild, own, new))
    if _is(own, "numpy", "ndarray", "generic"):
        return _with_items(own, new)
    if isinstance(own, complex):
        return complex(*rebuild([own.real, own.imag], new))
    if not isinstance(own, (int, float)):
        return own
    try:
        is_whole = isinstance(own, int) and (isinstance(new, int) or str(new).lstrip("-").isdigit())
        return type(own)(new) if is_whole else float(new)
    except (TypeError, ValueError):
        raise OtherShape from None


def _with_fields(own: Any, fields: list[tuple[Any, Any]]) -> Any:
    if isinstance(own, tuple):
        return own._make(value for _, value in fields)  # type: ignore[attr-defined]
    if _is(own, "pandas", "Series"):
        return type(own)(fields[-1][1], index=own.index, name=own.name, dtype=own.dtype)
    if _is(own, "pandas", "DataFrame"):
        table = own.copy()
        for place, (_, column) in enumerate(fields[len(fields) - own.shape[1] :]):
            table.isetitem(place, sys.modules["pandas"].Series(column, index=own.index, dtype=own.dtypes.iloc[place]))
        return table
    if isinstance(own, Mapping) and not isinstance(own, dict):
        return type(own)(dict(fields))  # type: ignore[call-arg]
    result = copy.copy(own)
    for key, value in fields:
        if dataclasses.is_dataclass(own):
            object.__setattr__(result, key, value)
        else:
            result[key] = value
    return result


def _with_items(own: Any, new: Any) -> Any:
    numpy, kind = sys.modules["numpy"], own.dtype.kind
    if kind not in "biufc" or own.size == 0:
        return own
    try:
        items = numpy.array(new, dtype=own.real.dtype)
    except (TypeError, ValueError, OverflowError):
        raise OtherShape from None
    if items.shape != own.shape + ((2,) if kind == "c" else ()):
        raise OtherShape
    if kind == "c":
        items = items.view(own.dtype)[..., 0]
    if isinstance(own, numpy.generic):
        return items[()]
    result = own.copy(order="K")
    numpy.asarray(result)[...] = items
    return result
