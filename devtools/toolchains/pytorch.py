"""PyTorch's headers for CUDA and for ROCm, and its own hipify, all from its ordinary wheel."""

import shutil
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from devtools.toolchains.cache import cache_folder, fetch_once, run_installer
from hipify_py.toolchain import pytorch

VERSION = "2.13.0"
_MEMBERS = (
    *(f"torch/include/{folder}/" for folder in ("ATen", "c10", "fmt", "pybind11", "torch")),
    "torch/utils/hipify/",
)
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
        return [*_header_flags(self.for_rocm), *pytorch.FLAGS, *pytorch.HIPCC_FLAGS]

    @property
    def cuda_flags(self) -> list[str]:
        macros = (f"-D{name}" for name in _CUDA_MACROS.split())
        return [*_header_flags(self.for_cuda), *macros, "--expt-relaxed-constexpr"]

    def hipify(
        self, root: Path, sources: Sequence[Path], include_dirs: Sequence[Path] = ()
    ) -> list[Path]:
        """Do what `CUDAExtension` does on ROCm. Gives the file that it compiles for each source."""
        written = pytorch.run_hipify(
            self.for_cuda / "torch",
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
        pytorch.write_configuration(folder / "torch/include", "cuda")
        # A sysroot hides the machine's /usr, and Python's headers with it.
        shutil.copytree(sysconfig.get_path("include"), folder / "python")

    def convert(folder: Path) -> None:
        pytorch.convert_headers(for_cuda / "torch", folder / "torch/include")
        shutil.copytree(for_cuda / "python", folder / "python")

    for_cuda = fetch_once(cache_folder(f"pytorch-{version}"), unpack)
    return PyTorch(for_cuda, fetch_once(cache_folder(f"pytorch-{version}-rocm"), convert))


def install_pytorch() -> Path:
    """A folder for PYTHONPATH with the whole package, for slow tests. It is a large download."""

    def install(folder: Path) -> None:
        options = ("--quiet", "--no-compile", "--only-binary=:all:", "--target", folder)
        pins = (f"torch=={VERSION}", "setuptools", "ninja")
        run_installer(sys.executable, "-m", "pip", "install", *options, *pins)

    return fetch_once(cache_folder(f"pytorch-{VERSION}-package"), install)


def _header_flags(folder: Path) -> list[str]:
    return pytorch.header_flags(folder / "torch/include", folder / "python")
