"""Building a Debian sysroot that holds one release of ROCm."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from devtools.toolchains.cache import (
    ToolchainUnavailable,
    cache_home,
    fetch_once,
    require_debian_program,
    run_installer,
)

Version = tuple[int, ...]


class Release(NamedTuple):
    version: Version
    suite: str  # Where Debian has it. All else comes from unstable.
    folder: str
    more_headers: str = ""


RELEASES = {
    6: Release((6, 4), "sid", "rocm-sysroot"),
    7: Release(
        (7, 2),
        "experimental",
        "rocm-sysroot-7.2",
        "libomp-$clang-dev libgl-dev libglx-dev libglu1-mesa-dev libglut-dev libegl-dev "
        "libgles-dev libx11-dev x11proto-dev",
    ),
}
_INSTALLED = "hipcc libamdhip64-dev hipify-perl cmake make"
# Unpacked without their dependencies, which are many gigabytes: callers compile but do not link.
_HEADERS_ONLY = (
    "libmiopen-dev libhipblas-dev libhipblas-common-dev libhipblaslt-dev libhipcub-dev "
    "libhipfft-dev libhiprand-dev libhipsolver-dev libhipsparse-dev librccl-dev librocblas-dev "
    "librocfft-dev librocprim-dev librocrand-dev librocsolver-dev librocsparse-dev "
    "librocthrust-dev libroctx-dev"
)


def hip_version(include_dir: Path) -> Version:
    header = (include_dir / "hip/hip_version.h").read_text()
    return tuple(map(int, re.findall(r"#define HIP_VERSION_M(?:AJ|IN)OR (\d+)", header)))


def fetch_sysroot(release: Release, folder: Path | None = None) -> Path:
    def build(root: Path) -> None:
        _bootstrap(release, root)
        check_version(release, root)

    return fetch_once(folder or cache_home() / release.folder, build)


def check_version(release: Release, root: Path) -> None:
    found = hip_version(root / "usr/include")
    if found != release.version:
        raise ToolchainUnavailable(f"got ROCm {_dotted(found)}. {_when_moved(release)}")


def _when_moved(release: Release) -> str:
    return (
        f"ROCm {_dotted(release.version)} is expected in Debian {release.suite}. If it has moved, "
        "find its suite at https://tracker.debian.org/pkg/rocm-hipamd and put that in RELEASES in "
        "devtools/toolchains/rocm_sysroot.py. If no suite has it, install it and set ROCM_PATH, or "
        "put the new version in RELEASES and regenerate the tables (docs/coverage.md)."
    )


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _bootstrap(release: Release, root: Path) -> None:
    require_debian_program("mmdebstrap", "mmdebstrap")
    suite = release.suite
    steps = [
        f"apt-get install -qy -t {suite} {_INSTALLED}",
        "clang=$(ls /usr/lib | sed -n 's/^llvm-//p' | tail -n 1)",
        "cd /tmp",
        f"apt-get download -t {suite} {_HEADERS_ONLY} {release.more_headers}",
        "for package in *.deb; do dpkg -x $package / && rm $package; done",
    ]
    if suite != "sid":
        add_suite = f"sed -i '/ sid /{{p;s/ sid / {suite} /}}' /etc/apt/sources.list"
        steps = [add_suite, "apt-get update -q", *steps]
    try:
        run_installer(
            "mmdebstrap",
            "--variant=apt",
            '--aptopt=Acquire::Check-Valid-Until "false"',
            '--aptopt=Acquire::Languages "none"',
            "--dpkgopt=force-unsafe-io",
            f'--customize-hook=chroot "$1" sh -c {shlex.quote(" && ".join(steps))}',
            "sid",
            root,
        )
    except ToolchainUnavailable as error:
        raise ToolchainUnavailable(f"{error}\n{_when_moved(release)}") from error
