"""What stands in for the CUDA and C++ headers: keywords, and the types whose size matters."""

from collections.abc import Collection, Iterator

_ALWAYS = """\
#define __GNUC__ 12
#define __linux__ 1
#define __x86_64__ 1
#define __LP64__ 1
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __host__ __attribute__((host))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __forceinline__ inline
#define __forceinline inline
#define __noinline__
#define __grid_constant__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __maxnreg__(...)
#define __declspec(...)
#define __align__(n) __attribute__((aligned(n)))
#define __has_include(...) 0
#define __has_include_next(...) 0
#define _Pragma(...)
#define NULL __null
#define assert(...) ((void)0)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipLaunchKernelGGL(kernel, grid, block, bytes, stream, ...) kernel<<<1, 1>>>(__VA_ARGS__)
struct uint3 { unsigned x, y, z; };
struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};
extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;
extern const __device__ int warpSize;
__device__ void __syncthreads();
struct __anything { template <class T> constexpr __anything(const T &) {} };
int cudaConfigureCall(__anything, __anything, __anything = 0, __anything = 0);
int __cudaPushCallConfiguration(__anything, __anything, __anything = 0, __anything = 0);
namespace std {}
"""
_STANDARD = {
    "signed char": "int8_t",
    "unsigned char": "uint8_t",
    "short": "int16_t",
    "unsigned short": "uint16_t",
    "int": "int32_t",
    "unsigned": "uint32_t",
    "long": "int64_t ptrdiff_t intptr_t",
    "unsigned long": "uint64_t size_t uintptr_t",
}
_PLAIN = {
    "long": "ssize_t clock_t",
    "unsigned": "uint",
    "unsigned short": "ushort",
    "unsigned long": "ulong",
    "unsigned long long": "CUdeviceptr cudaTextureObject_t cudaSurfaceObject_t",
}
_ELEMENTS = {
    "char": ("signed char", 1),
    "uchar": ("unsigned char", 1),
    "short": ("short", 2),
    "ushort": ("unsigned short", 2),
    "int": ("int", 4),
    "uint": ("unsigned", 4),
    "long": ("long", 8),
    "ulong": ("unsigned long", 8),
    "longlong": ("long long", 8),
    "ulonglong": ("unsigned long long", 8),
    "float": ("float", 4),
    "double": ("double", 8),
}
# Each with its size in bytes, and its other names.
_SMALL_FLOATS = {
    "__half": (2, "half"),
    "__half2": (4, "half2"),
    "__nv_bfloat16": (2, "nv_bfloat16"),
    "__nv_bfloat162": (4, "nv_bfloat162"),
    "__nv_fp8_e4m3": (1, ""),
    "__nv_fp8_e5m2": (1, ""),
}
_COMPLEX = {
    "float2": "cuComplex cuFloatComplex cufftComplex",
    "double2": "cuDoubleComplex cufftDoubleComplex",
}


def _declarations() -> Iterator[tuple[str, tuple[str, ...]]]:
    for meaning, names in _STANDARD.items():
        for name in names.split():
            yield name, (f"typedef {meaning} {name}; namespace std {{ using ::{name}; }}",)
    for meaning, names in _PLAIN.items():
        yield from ((name, (f"typedef {meaning} {name};",)) for name in names.split())
    for prefix, (element, size) in _ELEMENTS.items():
        for count in (1, 2, 3, 4):
            name = f"{prefix}{count}"
            alignment = size if count == 3 else min(size * count, 16)
            text = (
                f"struct alignas({alignment}) {name} {{ {element} {','.join('xyzw'[:count])}; }};"
            )
            if name != "uint3":
                yield from _with_aliases(name, text, _COMPLEX.get(name, ""))
    for name, (size, aliases) in _SMALL_FLOATS.items():
        members = f"char bits[{size}]; {name}() = default; {name}(float); operator float() const;"
        yield from _with_aliases(name, f"struct alignas({size}) {name} {{ {members} }};", aliases)


def _with_aliases(name: str, text: str, aliases: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield name, (text,)
    yield from ((alias, (text, f"typedef {name} {alias};")) for alias in aliases.split())


DECLARATIONS = dict(_declarations())


def prelude(words: Collection[str]) -> str:
    lines = dict.fromkeys(
        line for word in sorted(DECLARATIONS.keys() & words) for line in DECLARATIONS[word]
    )
    return _ALWAYS + "".join(f"{line}\n" for line in lines)
