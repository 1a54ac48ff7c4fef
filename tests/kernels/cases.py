"""A launcher call with what float64 says it must give. The emulator and the GPU share these."""

import math
import zlib
from dataclasses import dataclass, field, replace

import ml_dtypes  # Also teaches NumPy the name "bfloat16".
import numpy as np

from devtools.kernel_harness.calls import Call

INVALID_VALUE, INVALID_CONFIGURATION = 1, 9  # The same in both runtimes.


@dataclass(frozen=True)
class Case:
    call: Call
    expected: dict = field(default_factory=dict)
    """By field, the values and the error allowed in each. Other buffers must keep their bytes."""
    error: int = 0
    message: str = ""

    def check(self, result):
        assert result.error == self.error, result.message
        assert self.message in result.message
        assert not result.overrun
        for before, names in self.call.buffers():
            after = result.arrays[names[0]]
            written = [name for name in names if name in self.expected]
            if not written:
                assert after.tobytes() == before.tobytes(), f"{names[0]} was changed"
                continue
            values, allowed = self.expected[written[0]]
            after = wide(after)
            right = (abs(after - values) <= allowed) | (np.isnan(values) & np.isnan(after))
            wrong = np.argwhere(~right)
            assert not len(wrong), (
                f"{written[0]}: {len(wrong)} wrong; at {wrong[0]}, "
                f"{after[*wrong[0]]} should be {values[*wrong[0]]}"
            )


@dataclass(frozen=True)
class Recipe:
    """A case that is not made until it is needed."""

    make: object
    shape: tuple
    options: dict
    spoiled: dict = field(default_factory=dict)
    error: int = 0
    message: str = ""

    def __str__(self):
        options = [f"{name}={value}" for name, value in (self.options | self.spoiled).items()]
        return "-".join([self.make.__name__, "x".join(map(str, self.shape)), *options])

    def refused(self, message, error=INVALID_VALUE, **spoiled):
        """The same call with some fields spoiled. It must say `message` and write nothing."""
        return replace(self, spoiled=spoiled, error=error, message=message)

    def case(self):
        random = np.random.default_rng(zlib.crc32(str(self).encode()))
        case = self.make(random, *self.shape, **self.options)
        if not self.error:
            return case
        call = replace(case.call, fields=case.call.fields | self.spoiled)
        return Case(call, {}, self.error, self.message)


def recipe(make, *shape, **options):
    return Recipe(make, shape, options)


HALVES = ("float16", "bfloat16")


def normal(random, *shape, dtype=np.float32):
    return random.standard_normal(shape).astype(dtype)


def unwritten(*shape, dtype=np.float32):
    return np.full(shape, np.nan, dtype)


def wide(array):
    return np.asarray(array).astype(np.float64)


def drop(names, *tables):
    """Leave out optional fields, given as `a+b`."""
    for table in tables:
        for name in names.split("+"):
            table.pop(name, None)


_erf = np.vectorize(math.erf, otypes=[np.float64])

ACTIVATE = {
    "none": lambda x: x,
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": lambda x: (1 + np.tanh(x / 2)) / 2,
    "tanh": np.tanh,
    "gelu": lambda x: x * (1 + _erf(x / math.sqrt(2))) / 2,
}


def rounding_error(values, dtype):
    return float(ml_dtypes.finfo(dtype).eps) * abs(values)


def sum_error(magnitude):
    """What float32 may lose in a sum whose terms' absolute values add up to `magnitude`."""
    return 1e-6 * magnitude + 3e-7
