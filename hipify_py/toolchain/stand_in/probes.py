"""What build systems ask of a CUDA toolkit before they trust it."""

import os
import re
from pathlib import Path

from hipify_py._version import __version__
from hipify_py.mapping import Tables
from hipify_py.project.tables import load_tables
from hipify_py.toolchain.command_lines.host import CommandLine

CMAKE_IDENTIFICATION = "CMakeCUDACompilerId.cu"
MESON_SANITY_CHECK = re.compile(r"/meson-private/sanity\w*cuda\w*\.cu$")
# Meson runs that program to list NVIDIA's GPUs, and would take AMD's versions for theirs.
NO_NVIDIA_GPU = b"#!/bin/sh\necho 100 >&2\n"
_VERSION_MACROS = ("__CUDACC_VER_MAJOR__", "__CUDACC_VER_MINOR__", "__CUDACC_VER_BUILD__")
_ARCHITECTURES = (50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90, 100, 101, 103, 120, 121)
_PROBE = re.compile(
    r"(^|/)(CMakeFiles/(CMake(Tmp|Scratch)|\d[^/]*)|meson-private|share/cmake[^/]*/Modules)/"
    r"|(^|/)conftest\.\w+$"
)


def is_probe(path: str) -> bool:
    return _PROBE.search(os.path.abspath(path)) is not None


def version_macros() -> dict[str, int | None]:
    """The release that the translation of version tests stands in for."""
    conditions = load_tables().conditions
    return {name: conditions[name].newest for name in _VERSION_MACROS}


def version_text(program: str = "nvcc") -> str:
    """Builds search this for NVIDIA's wording, and Meson takes the last word with a V."""
    major, minor, build = version_macros().values()
    return (
        f"{program}: NVIDIA (R) Cuda compiler driver\n"
        f"This is the stand-in of hipify-py {__version__}, which builds for AMD.\n"
        "It translates each source and calls hipcc.\n"
        f"Cuda compilation tools, release {major}.{minor}, V{major}.{minor}.{build}\n"
    )


def architectures(prefix: str) -> str:
    return "".join(f"{prefix}_{number}\n" for number in _ARCHITECTURES)


def verbose_head(toolkit: str, path: str) -> str:
    """CMake reads the toolkit's folders, the default target and the link command from this."""
    libraries = f'"-L{toolkit}/lib64"'
    lines = [
        f"TOP={toolkit}",
        f"NVVMIR_LIBRARY_DIR={toolkit}/nvvm/libdevice",
        f"PATH={path}",
        f'INCLUDES="-I{toolkit}/include"',
        f"LIBRARIES={libraries}",
        "cicc -arch compute_80",
        f'"{toolkit}/bin/g++" {libraries} -lcudadevrt -lcudart_static -lrt -lpthread -ldl',
    ]
    return "".join(f"#$ {line}\n" for line in lines)


def renamed_functions(source: str, line: CommandLine, tables: Tables) -> list[str]:
    """A test for a library declares one of its functions by hand, which translation respects."""
    is_linked = line.stage.name == "LINK" or "CheckFunctionExists" in source
    if not is_probe(source) or not is_linked:
        return []
    macros = [flag[1] for flag in line.flags if flag[0] == "-D"]
    text = " ".join([Path(source).read_text("latin-1"), *macros])
    names = dict.fromkeys(re.findall(r"(?:\bchar\s+|CHECK_FUNCTION_EXISTS=)(\w+)", text))
    rows = filter(None, map(tables.row, names))
    return [f"-D{row.name}={row.target.to}" for row in rows if (row.target.to or "").isidentifier()]
