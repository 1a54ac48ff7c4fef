"""The real headers of CUDA and its libraries, fetched once into the user's cache folder."""

from __future__ import annotations

import hashlib
import sys
from pathlib import Path

from devtools.toolchains.cache import cache_folder, fetch_once, run_installer

# One release of each CUDA generation. cuDNN is 8 with CUDA 11, and 9 with the others.
_PINS = {
    11: """
        nvidia-cuda-runtime-cu11==11.8.89 nvidia-cuda-nvcc-cu11==11.8.89
        nvidia-cuda-cccl-cu11==11.8.89 nvidia-cuda-nvrtc-cu11==11.8.89 nvidia-nvtx-cu11==11.8.86
        nvidia-cuda-profiler-api-cu11==11.8.86 nvidia-cublas-cu11==11.11.3.6
        nvidia-cudnn-cu11==8.9.6.50 nvidia-curand-cu11==10.3.0.86 nvidia-cufft-cu11==10.9.0.58
        nvidia-cusparse-cu11==11.7.5.86 nvidia-cusolver-cu11==11.4.1.48 nvidia-nccl-cu11==2.21.5
    """,
    12: """
        nvidia-cuda-runtime-cu12==12.9.79 nvidia-cuda-nvcc-cu12==12.9.86
        nvidia-cuda-cccl-cu12==12.9.27 nvidia-cuda-nvrtc-cu12==12.9.86 nvidia-nvtx-cu12==12.9.79
        nvidia-cuda-profiler-api-cu12==12.9.79 nvidia-cublas-cu12==12.9.1.4
        nvidia-cudnn-cu12==9.10.2.21 nvidia-curand-cu12==10.3.10.19 nvidia-cufft-cu12==11.4.1.4
        nvidia-cusparse-cu12==12.5.10.65 nvidia-cusolver-cu12==11.7.5.82 nvidia-nccl-cu12==2.27.7
    """,
    13: """
        nvidia-cuda-runtime==13.0.96 nvidia-cuda-crt==13.0.88
        nvidia-cuda-cccl==13.0.85 nvidia-cuda-nvrtc==13.0.88 nvidia-nvtx==13.0.85
        nvidia-cuda-profiler-api==13.0.85 nvidia-cublas==13.1.0.3
        nvidia-cudnn-cu13==9.13.0.50 nvidia-curand==10.4.0.35 nvidia-cufft==12.0.0.61
        nvidia-cusparse==12.6.3.3 nvidia-cusolver==12.0.4.66 nvidia-nccl-cu13==2.27.7
    """,
}
MAJORS = tuple(_PINS)


def include_dirs(major: int = 13) -> list[Path]:
    """Folders to pass with `-I`. The first holds everything but CUDA 13's CCCL."""
    pins = _PINS[major].split()
    digest = hashlib.sha256(" ".join(pins).encode()).hexdigest()[:8]
    script = Path(__file__).with_name("wheel_headers.py")
    folder = fetch_once(
        cache_folder(f"cuda-{major}-headers-{digest}"),
        lambda destination: run_installer(sys.executable, "-P", script, destination, *pins),
    )
    return [path for path in (folder, folder / "cccl") if path.is_dir()]
