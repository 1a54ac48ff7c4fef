"""What the chosen AMD targets cannot do."""

import re
from collections.abc import Iterator

from hipify_py.semantics.device_code import COORDINATES, device_function_at
from hipify_py.semantics.launches import find_launches
from hipify_py.source.patterns import regex
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit

_WITHOUT_IMAGES = ("gfx94", "gfx95")
_WITHOUT_OCP_FP8 = ("gfx94",)
_IMAGE_FUNCTIONS = frozenset(
    {"tex1Dfetch", "tex2Dgather"}
    | {f"tex{shape}{form}" for shape in COORDINATES for form in ("", "Lod", "Grad")}
    | {f"surf{shape}{verb}" for shape in COORDINATES for verb in ("read", "write")}
)
_IMAGE_SETUP = frozenset(
    {"cudaCreateTextureObject", "cudaCreateSurfaceObject", "cuTexObjectCreate"}
    | {"cuSurfObjectCreate", "cudaMallocArray", "cudaMalloc3DArray", "cudaMallocMipmappedArray"}
    | {"cuArrayCreate", "cuArray3DCreate", "cuMipmappedArrayCreate"}
)
_FP8 = frozenset(
    {f"__nv_fp8{count}_{kind}" for count in ("", "x2", "x4") for kind in ("e4m3", "e5m2")}
    | {"__NV_E4M3", "__NV_E5M2"}
)
_RUNTIME_CALL = regex(r"cuda[A-Z]\w*(?<!_t)")
_FROM_THE_HOST = (
    "AMD GPUs have no dynamic parallelism. Put the work in a list in device memory, and launch it "
    "from the host; or call it as a __device__ function."
)


def report_target_limits(unit: Unit) -> Iterator[Result]:
    if targets := _targets(unit, _WITHOUT_IMAGES):
        yield from _images(unit, targets)
    if targets := _targets(unit, _WITHOUT_OCP_FP8):
        yield from _fp8(unit, targets)
    if not unit.source.words.isdisjoint(("__global__", "__device__")):
        yield from _launches_on_the_device(unit)
        yield from _runtime_on_the_device(unit)


def _targets(unit: Unit, families: tuple[str, ...]) -> str:
    return " and ".join(arch for arch in unit.options.arch if arch.startswith(families))


def _images(unit: Unit, targets: str) -> Iterator[Report]:
    source = unit.source
    for word in unit.find(_IMAGE_FUNCTIONS | _IMAGE_SETUP):
        is_called = token_after(source, word.end).name in ("(", "<")
        if not is_called or token_before(source, word.start).name in (".", "->"):
            continue
        lead = f"{word.name} needs texture hardware, which {targets} lacks."
        if word.name in _IMAGE_SETUP:
            message = f"{lead} Expect it to fail there; keep the data in plain device memory."
            yield Report(word.start, "warning", "target-limit", message)
        else:
            filtering = (
                "" if word.name == "tex1Dfetch" else ", with your own clamping and filtering"
            )
            message = (
                f"{lead} Use a pointer{filtering}; or name a target that has it, such as "
                "`--arch gfx90a`."
            )
            yield Report(word.start, "error", "target-limit", message)


def _fp8(unit: Unit, targets: str) -> Iterator[Report]:
    """Host code is reported once, since it may pass the type on to a kernel's template."""
    words = unit.find(_FP8)
    on_device = [word for word in words if device_function_at(unit, word.start)]
    for word in on_device or words[:1]:
        message = (
            f"{word.name} is the OCP encoding, which ROCm offers only to host code on "
            f"{targets}. Its device types (`_fnuz`) read the same bytes as half the value, and "
            "-0 as NaN. Convert stored bytes to FNUZ on the host, or decode them yourself."
        )
        yield Report(word.start, "error" if on_device else "warning", "target-limit", message)


def _launches_on_the_device(unit: Unit) -> Iterator[Report]:
    source = unit.source
    for launch in find_launches(source):
        macro = source.macro_at(launch.opening.start)
        start = (launch.callee or launch.opening).start
        for offset in [use.start for use in source.find({macro.name})] if macro else [start]:
            if unit.is_open(offset) and device_function_at(unit, offset):
                message = f"This kernel is launched from device code. {_FROM_THE_HOST}"
                yield Report(offset, "error", "unsupported-api", message)


def _runtime_on_the_device(unit: Unit) -> Iterator[Report]:
    source = unit.source
    for word in unit.find(set(filter(_RUNTIME_CALL.fullmatch, unit.table_names))):
        if not source.code.startswith("(", word.end) or source.code[word.start - 1] in ".>":
            continue
        function = device_function_at(unit, word.start)
        if function and function.braces.holds(word.start) and _is_runtime(unit, word.name):
            advice = _FROM_THE_HOST
            if word.name in ("cudaMalloc", "cudaFree"):
                advice = "Use malloc and free there, or allocate on the host."
            message = f"{word.name} is called in device code, where HIP has no runtime. {advice}"
            yield Report(word.start, "error", "unsupported-api", message)


def _is_runtime(unit: Unit, name: str) -> bool:
    """Only for names that become HIP's own; the tables speak for the others."""
    row = unit.tables.row(name)
    if not row or row.library != "runtime" or row.target.unsupported:
        return False
    targets = (row.target, *(form.target for form in row.calls))
    return any(re.match(r"hip[A-Z]", target.to or "") for target in targets)
