"""ROCm for AMD targets: the machine's own, or a Debian unstable sysroot entered with bubblewrap."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from devtools.toolchains import process
from devtools.toolchains.cache import (
    Argument,
    ToolchainUnavailable,
    cache_home,
    fetch_once,
    require_debian_program,
    run_installer,
)
from devtools.toolchains.process import Completed

DEFAULT_ARCHS = ("gfx90a",)
_OLDEST_USABLE = (6, 4)
_INSTALLED = "hipcc,libamdhip64-dev,hipify-perl,cmake,make"
# Unpacked without their dependencies, which are many gigabytes: callers compile but do not link.
_HEADERS_ONLY = (
    "libmiopen-dev libhipblas-dev libhipblas-common-dev libhipblaslt-dev libhipcub-dev "
    "libhipfft-dev libhiprand-dev libhipsolver-dev libhipsparse-dev librccl-dev librocblas-dev "
    "librocfft-dev librocprim-dev librocrand-dev librocsolver-dev librocsparse-dev "
    "librocthrust-dev libroctx-dev"
)


@dataclass(frozen=True)
class Rocm:
    """Methods raise `CommandFailed`, with the compiler's output, unless given `check=False`."""

    prefix: tuple[str, ...]
    """The words that put a command in the toolchain's environment."""
    include_dir: Path

    @property
    def hipcc(self) -> str:
        """A command line that runs hipcc, as `--hipcc` takes it."""
        return shlex.join([*self.prefix, "hipcc"])

    @cached_property
    def clang(self) -> str:
        """The clang++ behind hipcc, as `run` sees it."""
        return self.run("hipconfig", "-l").stdout.strip() + "/clang++"

    def run(self, *command: Argument, cwd: Path | None = None, check: bool = True) -> Completed:
        return process.run([*self.prefix, *command], cwd=cwd, check=check)

    def compile(
        self,
        source: Path,
        *flags: Argument,
        archs: Sequence[str] = DEFAULT_ARCHS,
        output: Argument = os.devnull,
        check: bool = True,
    ) -> Completed:
        """Compile `source` to an object file, which also checks inline assembly and resources."""
        return self._hipcc(source, archs, [*flags, "-c", "-o", output], check)

    def syntax_check(
        self,
        source: Path,
        *flags: Argument,
        archs: Sequence[str] = DEFAULT_ARCHS,
        check: bool = True,
    ) -> Completed:
        """Parse `source` for the host and each target; `--cuda-device-only` saves one pass."""
        return self._hipcc(source, archs, [*flags, "-fsyntax-only"], check)

    def _hipcc(
        self, source: Path, archs: Sequence[str], flags: Sequence[Argument], check: bool
    ) -> Completed:
        # hipcc hands its arguments to a shell, so odd paths are safer with its clang.
        targets = [f"--offload-arch={arch}" for arch in archs]
        return self.run(self.clang, "-x", "hip", "-O3", *targets, *flags, source, check=check)


def find_rocm() -> Rocm:
    return _system_rocm() or _sysroot_rocm()


def _system_rocm() -> Rocm | None:
    """The installed ROCm, if it is recent and has the libraries' headers."""
    roots = [Path(os.environ.get("ROCM_PATH") or "/opt/rocm")]
    if hipcc := shutil.which("hipcc"):
        roots.append(Path(hipcc).resolve().parent.parent)
    for root in roots:
        needed = ("bin/hipcc", "include/hip/hip_version.h", "include/miopen", "include/hipblas")
        if all((root / path).exists() for path in needed) and _version(root) >= _OLDEST_USABLE:
            path = f"PATH={root / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}"
            return Rocm(("env", "HIP_PLATFORM=amd", path), root / "include")
    return None


def _version(root: Path) -> tuple[int, ...]:
    header = (root / "include/hip/hip_version.h").read_text()
    return tuple(map(int, re.findall(r"#define HIP_VERSION_M(?:AJ|IN)OR (\d+)", header)))


def _sysroot_rocm() -> Rocm:
    require_debian_program("bwrap", "bubblewrap")
    folder = Path(os.environ.get("ROCM_SYSROOT") or cache_home() / "rocm-sysroot")
    root = fetch_once(folder, _build_sysroot)
    prefix = (
        *("bwrap", "--dev-bind", "/", "/"),
        *("--ro-bind", f"{root}/usr", "/usr", "--ro-bind", f"{root}/etc", "/etc"),
        *("--setenv", "PATH", "/usr/bin", "--setenv", "HIP_PLATFORM", "amd"),
    )
    entered = process.run([*prefix, "true"], check=False)
    if entered.returncode:
        raise ToolchainUnavailable(f"cannot enter the ROCm sysroot: {entered.stderr.strip()}")
    return Rocm(prefix, root / "usr/include")


def _build_sysroot(root: Path) -> None:
    require_debian_program("mmdebstrap", "mmdebstrap")
    unpack = f"cd /tmp && apt-get download {_HEADERS_ONLY} && for d in *.deb; do dpkg -x $d /; done"
    run_installer(
        "mmdebstrap",
        "--variant=apt",
        f"--include={_INSTALLED}",
        '--aptopt=Acquire::Check-Valid-Until "false"',
        f'--customize-hook=chroot "$1" sh -c {shlex.quote(unpack)}',
        "sid",
        root,
    )
