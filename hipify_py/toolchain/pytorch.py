"""Finding the user's PyTorch, and the headers and flags of its build for ROCm."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hipify_py.errors import HipifyError

# What torch.utils.cpp_extension defines for every file, and besides for hipcc's.
FLAGS = ("-D__HIP_PLATFORM_AMD__=1", "-DUSE_ROCM=1", "-DHIPBLAS_V2")
HIPCC_FLAGS = (
    *("-DCUDA_HAS_FP16=1", "-DHIP_ENABLE_WARP_SYNC_BUILTINS=1"),
    *("-D__HIP_NO_HALF_OPERATORS__=1", "-D__HIP_NO_HALF_CONVERSIONS__=1"),
)
# What PyTorch's own build for ROCm converts.
_CONVERTED = ("c10/cuda", "ATen/cuda", "ATen/native/cuda", "ATen/native/*/cuda", "THC", "torch")
# It finds PyTorch without importing it, which takes seconds, and never in the current folder.
_FIND = """
import sys
sys.path = [folder for folder in sys.path if folder]
import importlib.util, json, sysconfig
print(json.dumps([importlib.util.find_spec("torch").origin, sysconfig.get_path("include")]))
"""
_RUN_HIPIFY = """
import contextlib, json, sys
sys.path.insert(0, sys.argv[1])
from hipify.hipify_python import hipify
with contextlib.redirect_stdout(sys.stderr):
    results = hipify(show_progress=False, **json.loads(sys.argv[2]))
print(json.dumps({path: result.hipified_path or path for path, result in results.items()}))
"""


class Installation(NamedTuple):
    package: Path  # The folder `torch`.
    python_headers: Path

    @property
    def renames_classes(self) -> bool:
        """The first version of its hipify gives at::cuda's classes other names in an extension."""
        version = self.package / "utils/hipify/version.py"
        return version.is_file() and "'1." in version.read_text("utf-8")


def is_header_folder(folder: Path) -> bool:
    return os.path.isfile(folder / "ATen/ATen.h")


def find_installation(given: Path | None) -> Installation:
    """`given` is the package, or the folder that holds it. Otherwise ask the Python in use."""
    if given:
        for package in (given, given / "torch"):
            if is_header_folder(package / "include"):
                return Installation(package.absolute(), Path(sysconfig.get_path("include")))
        raise HipifyError(f"--pytorch {given}: holds no PyTorch. Name its folder `torch`.")
    for python in dict.fromkeys(_interpreters()):
        done = subprocess.run([python, "-c", _FIND], stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode == 0:
            origin, headers = json.loads(done.stdout.splitlines()[-1])
            if origin and is_header_folder(Path(origin).parent / "include"):
                return Installation(Path(origin).parent, Path(headers))
    raise HipifyError(
        "This is a PyTorch extension, and no PyTorch was found. Activate an environment that has "
        "one, or name its folder with --pytorch. A build for CPUs or for CUDA will do."
    )


def _interpreters() -> Iterator[str]:
    yield from filter(None, map(shutil.which, ("python", "python3")))
    yield sys.executable


def rocm_headers(package: Path) -> Path:
    """A ROCm build's own. Those of any other are converted once, into the user's cache."""
    include = package / "include"
    if (include / "c10/hip").is_dir():
        return include
    stamp = f"{include.resolve()} {(include / 'ATen/ATen.h').stat().st_mtime_ns}"
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hipify-py"
    converted = cache / f"pytorch-{hashlib.sha256(os.fsencode(stamp)).hexdigest()[:16]}"
    try:
        if not converted.is_dir():
            cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cache) as draft:
                convert_headers(package, Path(draft, "include"))
                os.rename(Path(draft, "include"), converted)
    except OSError as error:
        if not converted.is_dir():  # Unless another run was quicker.
            raise HipifyError(f"{cache}: cannot take PyTorch's headers: {error}") from error
    return converted


def convert_headers(package: Path, include: Path) -> None:
    """Make the headers of a ROCm build in a new folder, as that build does."""
    shutil.copytree(package / "include", include, copy_function=shutil.copyfile)
    run_hipify(package, include, includes=[f"{include}/{folder}/*" for folder in _CONVERTED])
    write_configuration(include, "hip")


def run_hipify(package: Path, root: Path, **settings: object) -> dict[str, str]:
    """Run PyTorch's own in `root`. Gives the file that stands for each one that it read."""
    settings |= {"project_directory": str(root), "output_directory": str(root)}
    program = [
        sys.executable,
        "-IB",
        "-c",
        _RUN_HIPIFY,
        str(package / "utils"),
        json.dumps(settings),
    ]
    done = subprocess.run(program, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        raise HipifyError(f"{package}: its hipify failed: {done.stderr.strip().splitlines()[-1:]}")
    return dict(json.loads(done.stdout))


def write_configuration(include: Path, platform: str) -> None:
    """The two headers that CMake makes for `cuda` or `hip`."""
    enabled = dict.fromkeys(("CUDNN", "CUSPARSELT", "HIPSPARSELT", "MAGMA"), 0)
    enabled["ROCM"] = int(platform == "hip")
    lines = (f"#define AT_{name}_ENABLED() {value}\n" for name, value in enabled.items())
    (include / f"ATen/{platform}/{platform.upper()}Config.h").write_text("".join(lines))
    macros = include / f"c10/{platform}/impl/{platform}_cmake_macros.h"
    macros.write_text("#define C10_CUDA_BUILD_SHARED_LIBS\n")


def header_flags(include: Path, python_headers: Path) -> list[str]:
    folders = (include, include / "torch/csrc/api/include", python_headers)
    words = (word for folder in folders for word in ("-isystem", str(folder)))
    return ["-std=c++20", "-DTORCH_EXTENSION_NAME=extension", *words]
