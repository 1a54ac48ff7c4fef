"""nvcc, for CUDA inputs and for HIP's NVIDIA platform."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from devtools.toolchains import process
from devtools.toolchains.cache import (
    Argument,
    ToolchainUnavailable,
    cache_folder,
    conda_environment,
    fetch_once,
    require_debian_program,
    run_installer,
)
from devtools.toolchains.process import Completed

DEFAULT_ARCH = "sm_90"
_NVCC_WHEELS = ("cuda-nvcc", "cuda-crt", "nvvm", "cuda-runtime", "cuda-cccl")
# HIP's NVIDIA headers wrap calls that CUDA 13 removed.
_CUDA_12 = ("cuda-nvcc=12.9", "cuda-cudart-dev", "cuda-cudart-static", "cuda-profiler-api")


@dataclass(frozen=True)
class Nvcc:
    """Methods raise `CommandFailed`, with the compiler's output, unless given `check=False`."""

    command: tuple[str, ...]

    def run(self, *arguments: Argument, cwd: Path | None = None, check: bool = True) -> Completed:
        return process.run([*self.command, *arguments], cwd=cwd, check=check)

    def compile(
        self,
        source: Path,
        *flags: Argument,
        arch: str = DEFAULT_ARCH,
        output: Argument = os.devnull,
        check: bool = True,
    ) -> Completed:
        """Compile `source` as CUDA, whatever its suffix, to an object file."""
        return self.run(
            "-x", "cu", f"-arch={arch}", *flags, "-c", "-o", output, source, check=check
        )

    def ptx(self, source: Path, *flags: Argument, arch: str = DEFAULT_ARCH) -> str:
        """The PTX of `source`. It is the cheapest check, as the host compiler does not run."""
        return self.run("-x", "cu", f"-arch={arch}", *flags, "-ptx", "-o", "-", source).stdout

    def link(self, source: Path, *flags: Argument, output: Path, arch: str = DEFAULT_ARCH) -> Path:
        """Build a program, or with `-shared` a library."""
        self.run("-x", "cu", f"-arch={arch}", source, *flags, "-o", output)
        return output


def find_nvcc() -> Nvcc:
    if installed := shutil.which("nvcc"):
        return Nvcc((installed,))
    _require_host_compiler()
    toolkit = fetch_once(cache_folder("nvcc-13"), _install_nvcc_wheels) / "nvidia/cu13"
    return Nvcc((str(toolkit / "bin/nvcc"), f"-L{toolkit / 'lib'}"))


def find_hip_on_nvidia() -> Nvcc:
    """An nvcc that compiles HIP source for NVIDIA GPUs. It has no ROCm libraries' headers."""
    host_compiler = _require_host_compiler()
    headers = fetch_once(cache_folder("hip-nvidia"), _unpack_hip_headers) / "usr/include"
    nvcc = conda_environment("cuda-12", *_CUDA_12) / "bin/nvcc"
    return Nvcc((str(nvcc), "-ccbin", host_compiler, "-D__HIP_PLATFORM_NVIDIA__", f"-I{headers}"))


def has_gpu() -> bool:
    smi = shutil.which("nvidia-smi")
    return smi is not None and "GPU " in process.run([smi, "-L"], check=False).stdout


def _require_host_compiler() -> str:
    compiler = shutil.which("g++")
    if compiler is None:
        raise ToolchainUnavailable("nvcc needs a host compiler: install g++")
    return compiler


def _install_nvcc_wheels(folder: Path) -> None:
    wheels = [f"nvidia-{name}==13.0.*" for name in _NVCC_WHEELS]
    run_installer(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, *wheels)


def _unpack_hip_headers(folder: Path) -> None:
    """Debian 13 packages HIP's NVIDIA headers, and unstable does not."""
    require_debian_program("mmdebstrap", "mmdebstrap")
    # mmdebstrap only lends its apt set-up here; `--include` would bring all of LLVM along.
    download = 'APT_CONFIG="$MMDEBSTRAP_APT_CONFIG" apt-get download libamdhip64-dev'
    run_installer(
        "mmdebstrap",
        "--variant=extract",
        "--include=debian-archive-keyring",
        '--aptopt=Acquire::Check-Valid-Until "false"',
        f'--extract-hook=cd "$1" && {download} && dpkg -x libamdhip64-dev_*.deb .',
        "trixie",
        folder,
    )
