"""What each CUDA library is called when linking with ROCm."""

import re
from typing import NamedTuple


class Library(NamedTuple):
    name: str
    """As in `-lNAME`; empty when nothing needs linking."""
    package: str = ""
    """As in `find_package(PACKAGE)`."""
    target: str = ""


_RUNTIME = Library("amdhip64", "hip", "hip::host")
_LIBRARIES = {
    "cuda": _RUNTIME,
    "cuda_driver": _RUNTIME,
    "cudart": _RUNTIME,
    "cudadevrt": Library(""),
    "culibos": Library(""),
    "cublas": Library("hipblas", "hipblas", "roc::hipblas"),
    "cublaslt": Library("hipblaslt", "hipblaslt", "roc::hipblaslt"),
    "cudnn": Library("MIOpen", "miopen", "MIOpen"),
    "cufft": Library("hipfft", "hipfft", "hip::hipfft"),
    "curand": Library("hiprand", "hiprand", "hip::hiprand"),
    "cusolver": Library("hipsolver", "hipsolver", "roc::hipsolver"),
    "cusparse": Library("hipsparse", "hipsparse", "roc::hipsparse"),
    "nccl": Library("rccl", "rccl", "roc::rccl"),
    "nvrtc": Library("hiprtc", "hiprtc", "hiprtc::hiprtc"),
    "nvtoolsext": Library("roctx64", target="roctx64"),
    "nvtx3": Library("roctx64", target="roctx64"),
}
HEADERS = {
    "cuda.h": "hip/hip_runtime.h",
    "cuda_runtime.h": "hip/hip_runtime.h",
    "cuda_runtime_api.h": "hip/hip_runtime_api.h",
    "cublas_v2.h": "hipblas/hipblas.h",
    "cudnn.h": "miopen/miopen.h",
    "nccl.h": "rccl/rccl.h",
}
"""The headers by which builds look for a library."""
TOOLKIT_LIBRARIES = """cuda cudart cudadevrt culibos cublas cublasLt cufft cufftw curand cusolver
    cusparse nvrtc nvToolsExt nvjpeg nvJitLink nvfatbin nppc nppial nppicc nppidei
    nppif nppig nppim nppist nppisu nppitc npps""".split()  # noqa: SIM905
"""Those that builds count on finding in any CUDA toolkit. Not NVML, CUPTI or cuFile, which they
look for to decide whether to use them."""
_NVIDIA_ONLY = re.compile(
    r"npp\w*|nvjpeg\w*|nvjitlink|nvfatbin|nvptxcompiler|nvvm|nvml|nvidia-ml|nvblas|nvcuvid|nvinfer\w*"
    r"|nvshmem\w*|cupti|cufile\w*|cufftw|cudla|cutensor\w*|cusparselt|cusolvermg|cudss|cudnn_\w+"
)


def rocm_library(cuda_name: str) -> Library | None:
    return _LIBRARIES.get(_plain(cuda_name))


def is_nvidia_only(name: str) -> bool:
    return _NVIDIA_ONLY.fullmatch(_plain(name)) is not None


def no_counterpart(spelling: str) -> str:
    return f"{spelling} has no drop-in counterpart in ROCm. Remove it with the code that calls it."


def _plain(name: str) -> str:
    return re.sub(r"_static(_nocallback)?$", "", name.lower())
