"""ROCm for AMD targets: the machine's own, or a Debian sysroot entered with bubblewrap."""

import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from devtools.toolchains import process
from devtools.toolchains.cache import Argument, ToolchainUnavailable, require_debian_program
from devtools.toolchains.process import Completed
from devtools.toolchains.rocm_sysroot import RELEASES, Release, Version, fetch_sysroot, hip_version

DEFAULT_ARCHS = ("gfx90a",)
ALL_ARCHS = ("gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201")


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
    def version(self) -> Version:
        return hip_version(self.include_dir)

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


def find_rocm(major: int | None = None) -> Rocm:
    """The ROCm of that major version. Without one, the environment chooses, or it is the newest."""
    if major is not None:
        return _system_rocm(RELEASES[major]) or _sysroot_rocm(fetch_sysroot(RELEASES[major]))
    chosen = os.environ.get("ROCM") or str(max(RELEASES))
    if chosen not in map(str, RELEASES):
        raise ToolchainUnavailable(f"ROCM is {' or '.join(map(str, RELEASES))}, not {chosen!r}")
    if folder := os.environ.get("ROCM_SYSROOT"):
        return _sysroot_rocm(fetch_sysroot(RELEASES[int(chosen)], Path(folder)))
    return find_rocm(int(chosen))


def _system_rocm(release: Release) -> Rocm | None:
    """The installed ROCm, if it is that release and has the libraries' headers."""
    roots = [Path(os.environ.get("ROCM_PATH") or "/opt/rocm")]
    if hipcc := shutil.which("hipcc"):
        roots.append(Path(hipcc).resolve().parent.parent)
    for root in roots:
        needed = ("bin/hipcc", "include/hip/hip_version.h", "include/miopen", "include/hipblas")
        is_whole = all((root / path).exists() for path in needed)
        if is_whole and hip_version(root / "include") == release.version:
            path = f"PATH={root / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}"
            return Rocm(("env", "HIP_PLATFORM=amd", path), root / "include")
    return None


def _sysroot_rocm(root: Path) -> Rocm:
    require_debian_program("bwrap", "bubblewrap")
    prefix = (
        *("bwrap", "--dev-bind", "/", "/"),
        *("--ro-bind", f"{root}/usr", "/usr", "--ro-bind", f"{root}/etc", "/etc"),
        *("--setenv", "PATH", "/usr/bin", "--setenv", "HIP_PLATFORM", "amd"),
    )
    entered = process.run([*prefix, "true"], check=False)
    if entered.returncode:
        raise ToolchainUnavailable(f"cannot enter the ROCm sysroot: {entered.stderr.strip()}")
    return Rocm(prefix, root / "usr/include")
