"""Fetch every toolchain, or with `rocm COMMAND...` run a command in ROCm's environment."""

import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from devtools.toolchains import cuda_headers
from devtools.toolchains.actionlint import find_actionlint
from devtools.toolchains.cutlass import find_cutlass
from devtools.toolchains.nvidia import find_hip_on_nvidia, find_nvcc
from devtools.toolchains.pytorch import find_pytorch
from devtools.toolchains.rocm import find_rocm

USAGE = "usage: python -m devtools.toolchains [rocm COMMAND...]"
TOOLCHAINS: dict[str, Callable[[], object]] = {
    "ROCm 7": partial(find_rocm, 7),
    "ROCm 6": partial(find_rocm, 6),
    "nvcc": find_nvcc,
    "HIP on NVIDIA": find_hip_on_nvidia,
    "CUDA headers": cuda_headers.include_dirs,
    "CUTLASS": find_cutlass,
    "PyTorch": find_pytorch,
    "actionlint": find_actionlint,
}


def fetch_all() -> int:
    status = 0
    with ThreadPoolExecutor(len(TOOLCHAINS)) as pool:
        fetches = {name: pool.submit(find) for name, find in TOOLCHAINS.items()}
    for name, fetch in fetches.items():
        try:
            fetch.result()
        except OSError as error:
            print(f"{name}: UNAVAILABLE: {error}", file=sys.stderr)
            status = 1
        else:
            print(f"{name}: ready", flush=True)
    return status


def main(arguments: list[str]) -> int:
    if not arguments:
        return fetch_all()
    if arguments[0] != "rocm" or len(arguments) < 2:
        print(USAGE, file=sys.stderr)
        return 2
    try:
        rocm = find_rocm()
    except OSError as error:
        print(f"ROCm: UNAVAILABLE: {error}", file=sys.stderr)
        return 1
    return subprocess.run([*rocm.prefix, *arguments[1:]]).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
