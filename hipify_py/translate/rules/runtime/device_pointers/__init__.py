"""Where a `CUdeviceptr`, which stays an integer, meets one of HIP's pointers.

The tables rename the type and cast the arguments of the driver's functions. That leaves the members
of HIP's structs, and the HIP code that a project already has.
"""

from collections.abc import Iterator

from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.rules.runtime.device_pointers.members import convert_members
from hipify_py.translate.rules.runtime.device_pointers.own_hip_code import convert_for_own_hip_code


def translate_device_pointers(unit: Unit) -> Iterator[Result]:
    yield from convert_members(unit)
    yield from convert_for_own_hip_code(unit)
