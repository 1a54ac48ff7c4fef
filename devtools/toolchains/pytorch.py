"""PyTorch's headers for CUDA and for ROCm, and its own hipify, all from its ordinary wheel."""

import json
import shutil
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from devtools.toolchains import process
from devtools.toolchains.cache import cache_folder, fetch_once, run_installer

VERSION = "2.13.0"
_MEMBERS = (
    *(f"torch/include/{folder}/" for folder in ("ATen", "c10", "fmt", "pybind11", "torch")),
    "torch/utils/hipify/",
)
# What PyTorch's own build for ROCm converts.
_CONVERTED = ("c10/cuda", "ATen/cuda", "ATen/native/cuda", "ATen/native/*/cuda", "torch")
_RUN_HIPIFY = """
import contextlib, json, sys
sys.path.insert(0, sys.argv[1])
from hipify.hipify_python import hipify
with contextlib.redirect_stdout(sys.stderr):
    results = hipify(show_progress=False, **json.loads(sys.argv[2]))
print(json.dumps({path: result.hipified_path or path for path, result in results.items()}))
"""
# What torch.utils.cpp_extension defines.
_ROCM_MACROS = """
    __HIP_PLATFORM_AMD__=1 USE_ROCM=1 HIPBLAS_V2 CUDA_HAS_FP16=1 __HIP_NO_HALF_OPERATORS__=1
    __HIP_NO_HALF_CONVERSIONS__=1 HIP_ENABLE_WARP_SYNC_BUILTINS=1
"""
_CUDA_MACROS = """
    __CUDA_NO_HALF_OPERATORS__ __CUDA_NO_HALF_CONVERSIONS__ __CUDA_NO_BFLOAT16_CONVERSIONS__
    __CUDA_NO_HALF2_OPERATORS__
"""


@dataclass(frozen=True)
class PyTorch:
    """Each folder is laid out like the `site-packages` of that build, without the libraries."""

    for_cuda: Path
    for_rocm: Path

    @property
    def rocm_flags(self) -> list[str]:
        return _flags(self.for_rocm, _ROCM_MACROS)

    @property
    def cuda_flags(self) -> list[str]:
        return [*_flags(self.for_cuda, _CUDA_MACROS), "--expt-relaxed-constexpr"]

    def hipify(
        self, root: Path, sources: Sequence[Path], include_dirs: Sequence[Path] = ()
    ) -> list[Path]:
        """Do what `CUDAExtension` does on ROCm. Gives the file that it compiles for each source."""
        written = _hipify(
            self.for_cuda,
            root,
            includes=[f"{root}/*"],
            extra_files=list(map(str, sources)),
            header_include_dirs=list(map(str, include_dirs)),
            is_pytorch_extension=True,
            hipify_extra_files_only=True,
        )
        return [Path(written[str(source)]) for source in sources]


def find_pytorch(version: str = VERSION) -> PyTorch:
    def unpack(folder: Path) -> None:
        script = Path(__file__).with_name("wheel_headers.py")
        pin = f"torch=={version}:{','.join(_MEMBERS)}"
        run_installer(sys.executable, "-P", script, folder, pin)
        _configure(folder / "torch/include", "cuda")
        # A sysroot hides the machine's /usr, and Python's headers with it.
        shutil.copytree(sysconfig.get_path("include"), folder / "python")

    def convert(folder: Path) -> None:
        shutil.copytree(for_cuda, folder, ignore=shutil.ignore_patterns(".complete"))
        include = folder / "torch/include"
        _hipify(for_cuda, include, includes=[f"{include}/{each}/*" for each in _CONVERTED])
        _configure(include, "hip")
        (folder / "torch/version.py").write_text(f"__version__ = {version!r}\nhip = '7.2'\n")

    for_cuda = fetch_once(cache_folder(f"pytorch-{version}"), unpack)
    return PyTorch(for_cuda, fetch_once(cache_folder(f"pytorch-{version}-rocm"), convert))


def _flags(folder: Path, macros: str) -> list[str]:
    folders = ("torch/include", "torch/include/torch/csrc/api/include", "python")
    return [
        "-std=c++20",
        *(word for each in folders for word in ("-isystem", str(folder / each))),
        *(f"-D{macro}" for macro in (*macros.split(), "TORCH_EXTENSION_NAME=extension")),
    ]


def _hipify(unpacked: Path, root: Path, **settings: object) -> dict[str, str]:
    settings |= {"project_directory": str(root), "output_directory": str(root)}
    program = (sys.executable, "-c", _RUN_HIPIFY, unpacked / "torch/utils", json.dumps(settings))
    return dict(json.loads(process.run(program).stdout))


def _configure(include: Path, platform: str) -> None:
    """Write the two headers that CMake makes, and that a wheel for CPUs lacks."""
    macros = include / f"c10/{platform}/impl/{platform}_cmake_macros.h"
    macros.write_text("#define C10_CUDA_BUILD_SHARED_LIBS\n")
    enabled = dict.fromkeys(("CUDNN", "CUSPARSELT", "HIPSPARSELT", "MAGMA"), 0)
    enabled["ROCM"] = int(platform == "hip")
    lines = (f"#define AT_{name}_ENABLED() {value}\n" for name, value in enabled.items())
    (include / f"ATen/{platform}/{platform.upper()}Config.h").write_text("".join(lines))
