"""The folder that a build takes for a CUDA toolkit."""

import json
import os
import platform
import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from hipify_py.errors import HipifyError
from hipify_py.mapping import Tables
from hipify_py.mapping.link_libraries import HEADERS
from hipify_py.project.cache import cache_folder, digest
from hipify_py.project.files import write_file, writing
from hipify_py.toolchain.hipcc import host_flags, rocm_root, run_hipcc
from hipify_py.toolchain.stand_in import client
from hipify_py.toolchain.stand_in.contents import SEPARATE, contents

HOST_COMPILER = re.compile(
    rf"({platform.machine()}-[\w-]+-)?(cc|c\+\+|gcc|g\+\+|clang(\+\+)?)(-[\d.]+)?"
)
LAUNCHER = "hipify-host"  # Takes the compiler as its first argument.
MAKE_HOOK = "redirect.mk"
MESON_COMPILERS = "meson.ini"
NVIDIA_TOOLS = ("nvlink", "ptxas", "fatbinary", "cuobjdump", "nvdisasm", "nvprune")

_DESCRIPTION = "toolkit.json"


@dataclass(frozen=True)
class Choices:
    """What `exec` was given. A build folder keeps them through the toolkit's path."""

    hipcc: list[str]
    overrides: dict[str, Any] = field(default_factory=dict)
    mappings: list[str] = field(default_factory=list)
    config: str | None = None


@dataclass(frozen=True)
class Toolkit:
    folder: str
    choices: Choices
    rocm: tuple[int, ...]  # The version behind hipcc.


def toolkits_folder() -> Path:
    return cache_folder() / "exec"


def is_stand_in(path: str) -> bool:
    """Whether this is a toolkit's `bin`, or another folder directly in one."""
    return os.path.exists(os.path.join(os.path.dirname(os.path.realpath(path)), _DESCRIPTION))


def read_toolkit(folder: str) -> Toolkit:
    try:
        stored = json.loads(Path(folder, _DESCRIPTION).read_bytes())
        return Toolkit(folder, Choices(**stored["choices"]), tuple(stored["rocm"]))
    except (OSError, ValueError, KeyError, TypeError) as error:
        advice = "Run the build through `hipify-py exec`, which makes it again."
        raise HipifyError(f"{folder}: this stand-in toolkit is damaged. {advice}") from error


def make_toolkit(choices: Choices, tables: Tables, module: str) -> Toolkit:
    """`module` answers its programs. Files that are right already are not touched, so that
    nothing is rebuilt for their sake."""
    rocm, absent = _ask_hipcc(choices.hipcc)
    folder = toolkits_folder() / digest(sys.executable, choices)[:12]
    description = json.dumps({"choices": asdict(choices), "rocm": rocm})
    files = {
        _DESCRIPTION: description,
        MAKE_HOOK: Path(__file__).with_name(MAKE_HOOK).read_text("utf-8"),
        MESON_COMPILERS: f"[binaries]\ncuda = '{folder}/bin/nvcc'\n",
        **dict(contents(tables, rocm_root(choices.hipcc), absent)),
    }
    for name, text in files.items():
        write_file(folder / name, os.fsencode(text))
    for name, text in _programs(str(folder), module):
        write_file(folder / "bin" / name, os.fsencode(text), like=Path(sys.executable))
    target = "targets/" + ("sbsa" if platform.machine() == "aarch64" else platform.machine())
    links = {f"{target}-linux/include": "../../include", f"{target}-linux/lib": "../../lib64"}
    for name, text in {**links, "lib": "lib64", "lib64/stubs": "."}.items():
        with writing(folder / name), suppress(FileExistsError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(text)
    return Toolkit(str(folder), choices, rocm)


def _ask_hipcc(hipcc: list[str]) -> tuple[tuple[int, ...], set[str]]:
    """ROCm's version, and the separate libraries that it lacks."""
    lines = ["#include <hip/hip_version.h>", "version HIP_VERSION_MAJOR HIP_VERSION_MINOR"]
    for name in SEPARATE:
        lines += (f"#if !__has_include(<{HEADERS[f'{name}.h']}>)", f"lacks {name}", "#endif")
    with tempfile.NamedTemporaryFile("w", prefix="hipify-") as probe:
        probe.write("\n".join([*lines, ""]))
        probe.flush()
        status, output = run_hipcc(hipcc, ["-E", *host_flags(hipcc, "c++"), probe.name])
    if status:
        said = "\n".join(output.splitlines()[:10])
        raise HipifyError(f"{shlex.join(hipcc)}: does not work, or finds no HIP headers:\n{said}")
    version = re.findall(r"(?m)^version (\d+) (\d+)", output)
    return tuple(map(int, version[0])) if version else (), set(re.findall(r"lacks (\w+)", output))


def _programs(folder: str, module: str) -> Iterator[tuple[str, str]]:
    package_parent = str(Path(client.__file__).parents[3])
    modules = [path for path in sys.path if os.path.isabs(path) and path != os.getcwd()]
    module_path = os.pathsep.join(dict.fromkeys([*modules, package_parent]))
    start = shlex.join([sys.executable, "-I", "-S", client.__file__, module_path, module, folder])
    roles = {name: name for name in ("nvcc", *NVIDIA_TOOLS, LAUNCHER)}
    roles |= {"meson": "meson"} if shutil.which("meson") else {}
    roles |= {name: f"{LAUNCHER} {name}" for name in _host_compilers()}
    return ((name, f'#!/bin/sh\nexec {start} {role} "$@"\n') for name, role in roles.items())


def _host_compilers() -> set[str]:
    """Where the machine has no other, hipcc stands in for the usual four."""
    folders = filter(os.path.isdir, os.get_exec_path())
    names = (name for each in folders if os.access(each, os.R_OK) for name in os.listdir(each))
    return {"cc", "c++", "gcc", "g++", *filter(HOST_COMPILER.fullmatch, names)}
