"""Launcher calls on NumPy arrays, made in one batch by runner.cpp."""

import tempfile
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from devtools.kernel_harness.arguments import STRUCTS

Array = NDArray[Any]


@dataclass(frozen=True)
class Call:
    launcher: str
    fields: Mapping[str, Any]
    """Arrays become device buffers, and fields that hold the same array share one.

    Without a `workspace` entry, the launcher gets exactly the workspace that it asks for.
    """
    misaligned: Collection[str] = ()
    """Fields whose buffer starts one element past a 16-byte boundary."""

    def buffers(self) -> list[tuple[Array, list[str]]]:
        by_identity: dict[int, tuple[Array, list[str]]] = {}
        for name, value in self.fields.items():
            if isinstance(value, np.ndarray):
                by_identity.setdefault(id(value), (value, []))[1].append(name)
        return list(by_identity.values())


@dataclass(frozen=True)
class Result:
    error: int
    message: str
    arrays: Mapping[str, Array]
    overrun: bool
    """Whether memory next to a buffer was written."""


def make_calls(
    calls: Sequence[Call], run: Callable[[Path, Path, str], object], guard_bytes: int = 1024
) -> list[Result]:
    """`run` starts the runner with the arguments that it is given."""
    with tempfile.TemporaryDirectory() as folder:
        requests, results = Path(folder, "calls"), Path(folder, "results")
        with requests.open("wb") as file:
            _write(file, len(calls))
            for call in calls:
                _write_call(file, call)
        run(requests, results, str(guard_bytes))
        with results.open("rb") as file:
            return [_read_result(file, call) for call in calls]


def _write(file: BinaryIO, *items: int | bytes) -> None:
    for item in items:
        if isinstance(item, bytes):
            _write(file, len(item))
            file.write(item)
        else:
            file.write(item.to_bytes(8, "little"))


def _write_call(file: BinaryIO, call: Call) -> None:
    struct = STRUCTS[call.launcher]
    scalars = {name: v for name, v in call.fields.items() if not isinstance(v, np.ndarray)}
    _write(file, call.launcher.encode(), bytes(struct(**scalars)), len(call.buffers()))
    for array, names in call.buffers():
        shift = array.itemsize if any(name in call.misaligned for name in names) else 0
        _write(file, shift, array.tobytes(), len(names))
        _write(file, *(getattr(struct, name).offset for name in names))
    workspace = None if "workspace" in call.fields else getattr(struct, "workspace", None)
    _write(file, workspace.offset if workspace else 0)


def _read_result(file: BinaryIO, call: Call) -> Result:
    def number() -> int:
        return int.from_bytes(file.read(8), "little")

    error, message = number(), file.read(number()).decode()
    arrays: dict[str, Array] = {}
    for array, names in call.buffers():
        content = np.frombuffer(file.read(number()), array.dtype).reshape(array.shape)
        arrays |= dict.fromkeys(names, content)
    return Result(error, message, arrays, bool(number()))
