"""Which headers make up each library, on both sides, and how libclang reads them."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from devtools.tablegen.declarations import Declarations, read_declarations

# The first pattern that fits a header decides its library.
CUDA_LIBRARIES = {
    "cublaslt": "cublasLt.h",
    "cublas": "cublas*.h",
    "cudnn": "cudnn*.h",
    "curand": "curand*.h",
    "cufft": "cufft.h cufftXt.h cudalibxt.h",
    "cusparse": "cusparse*.h",
    "cusolver": "cusolver*.h",
    "nccl": "nccl.h",
    "nvtx": "nvtx3/nvToolsExt*.h",
    "nvrtc": "nvrtc.h",
    "driver": "cuda.h cudaGL.h cudaEGL.h cudaVDPAU.h cudaProfiler.h cuda*Typedefs.h",
    "runtime": """cuda_runtime*.h cuda_device_runtime_api.h cuda_*_interop.h cuda_profiler_api.h
        cuda_occupancy.h driver_*.h library_types.h channel_descriptor.h device_types.h
        *texture_types.h *surface_types.h""",
    "device": """cuComplex.h math_constants.h cuda_fp*.h cuda_bf16.h cuda_fp*.hpp cuda_bf16.hpp
        vector_*.h sm_*.h device_*.h texture_*.h surface_*.h crt/*_functions.h crt/sm_*.h
        cuda_pipeline_primitives.h cuda_awbarrier_primitives.h""",
}

_CUDA_INCLUDES = """
    cuda_runtime.h cuda.h cudaGL.h cudaEGL.h cudaVDPAU.h cudaProfiler.h cudaTypedefs.h
    cuda_gl_interop.h cuda_egl_interop.h cuda_vdpau_interop.h cuda_profiler_api.h cuda_occupancy.h
    cuComplex.h math_constants.h cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_fp6.h cuda_fp4.h
    cuda_pipeline_primitives.h cuda_awbarrier_primitives.h nvrtc.h cublas_v2.h cublasXt.h
    cublasLt.h cudnn.h curand.h curand_kernel.h curand_mtgp32_host.h curand_mtgp32dc_p_11213.h
    cufft.h cufftXt.h cusparse.h cusolverDn.h cusolverSp.h cusolverRf.h cusolverMg.h
    cusolverSp_LOWLEVEL_PREVIEW.h nccl.h nvtx3/nvToolsExt.h nvtx3/nvToolsExtCuda.h
    nvtx3/nvToolsExtCudaRt.h nvtx3/nvToolsExtSync.h
"""
_ROCM_INCLUDES = """
    hip/hip_runtime.h hip/hip_gl_interop.h hip/hip_complex.h hip/hip_math_constants.h
    hip/hip_fp16.h hip/hip_bf16.h hip/hip_fp8.h hip/hip_fp6.h hip/hip_fp4.h hip/hiprtc.h
    hipblas/hipblas.h hipblaslt/hipblaslt.h miopen/miopen.h hiprand/hiprand.h
    hiprand/hiprand_kernel.h
    hiprand/hiprand_mtgp32_host.h rocrand/rocrand_mtgp32_11213.h hipfft/hipfft.h hipfft/hipfftXt.h
    hipsparse/hipsparse.h hipsolver/hipsolver.h rccl/rccl.h roctracer/roctx.h
"""
# The types that ROCm 7 always uses, and that the tables are written for.
ROCM_DEFINES = ("-DHIPBLAS_V2", "-DHIPBLAS_USE_HIP_HALF", "-DROCM_MATHLIBS_API_USE_HIP_COMPLEX")

# The interop headers need only these names from the graphics APIs.
_GRAPHICS_STUBS = {
    "GL/gl.h": "typedef unsigned int GLuint; typedef unsigned int GLenum;",
    "EGL/egl.h": "typedef int EGLint;",
    "EGL/eglext.h": "typedef void *EGLImageKHR, *EGLStreamKHR, *EGLSyncKHR;",
    "vdpau/vdpau.h": "typedef int VdpDevice, VdpGetProcAddress, VdpVideoSurface, VdpOutputSurface;",
}


def library_of(header: str) -> str | None:
    for library, patterns in CUDA_LIBRARIES.items():
        if any(fnmatchcase(header, pattern) for pattern in patterns.split()):
            return library
    return None


def read_cuda(include_dirs: Sequence[Path], rocm_include: Path) -> Declarations:
    """One CUDA generation's names. The C++ library comes from ROCm's root, so as not to vary."""
    root = include_dirs[0]

    def header_of(path: str) -> str | None:
        header = Path(path).resolve().as_posix().removeprefix(f"{root.resolve().as_posix()}/")
        return header if library_of(header) else None

    present = [header for header in _CUDA_INCLUDES.split() if (root / header).exists()]
    with tempfile.TemporaryDirectory() as stubs:
        for name, text in _GRAPHICS_STUBS.items():
            Path(stubs, name).parent.mkdir(exist_ok=True)
            Path(stubs, name).write_text(text)
        flags = cuda_flags([*include_dirs, Path(stubs)], rocm_include)
        return read_declarations(_including(["vdpau/vdpau.h", *present]), flags, header_of)


def cuda_flags(include_dirs: Sequence[Path], rocm_include: Path) -> list[str]:
    return [
        *("-x", "cuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-D__CUDACC__"),
        *("-D__NV_NO_HOST_COMPILER_CHECK", "-D_ALLOW_UNSUPPORTED_LIBCPP", "-DNVTX_NO_IMPL"),
        *(f"-I{folder}" for folder in include_dirs),
        *_system_flags(rocm_include),
    ]


def rocm_includes(rocm_include: Path) -> list[str]:
    """The libraries' main headers that this release has."""
    return [header for header in _ROCM_INCLUDES.split() if (rocm_include / header).exists()]


def read_rocm(rocm_include: Path) -> Declarations:
    """ROCm's names, with the device functions that clang's own headers declare."""

    def header_of(path: str) -> str | None:
        header = Path(path).resolve().as_posix().rpartition("/include/")[2]
        ours = ("hip", "roc", "miopen", "rccl", "__clang_hip", "__clang_cuda")
        return header if header.startswith(ours) else None

    flags = [
        *("-x", "hip", "--cuda-host-only", "-nogpuinc", "-nogpulib", "-D__HIP_PLATFORM_AMD__"),
        *ROCM_DEFINES,
        *("-isystem", str(_clang_include(rocm_include) / "cuda_wrappers")),
        *_system_flags(rocm_include),
    ]
    source = _including(["__clang_hip_runtime_wrapper.h", *rocm_includes(rocm_include)])
    return read_declarations(source, flags, header_of)


def _including(headers: Sequence[str]) -> str:
    return "".join(f"#include <{header}>\n" for header in headers)


def _clang_include(include: Path) -> Path:
    return max(include.parent.glob("lib/llvm*/lib/clang/*/include"))


def _system_flags(include: Path) -> list[str]:
    """Search the C and C++ libraries beside ROCm's headers, or else the machine's."""
    system = include if (include / "c++").is_dir() else Path("/usr/include")
    cxx = max(system.glob("c++/*"))
    machine = next(system.glob(f"*/c++/{cxx.name}"), cxx)
    folders = [cxx, machine, _clang_include(include), machine.parent.parent, include, system]
    search = [part for folder in folders for part in ("-isystem", str(folder))]
    comments = "-fretain-comments-from-system-headers"
    return ["-std=c++17", "-nostdinc", "-ferror-limit=0", "-w", comments, *search]
