"""For PTX that is not lowered: the nearest AMD facility."""

import re

BY_HAND = (
    "Write it in C++ or with a `__builtin_amdgcn_*` function, and keep the PTX under "
    "`#ifndef __HIP_PLATFORM_AMD__`."
)
MATRIX_ROUNDING = (
    "On AMD, this matrix product adds in another order, so floating-point results can differ in "
    "their last bits. Compare them with a tolerance."
)
_MATRIX_CORES = "rocWMMA, or `__builtin_amdgcn_mfma_*` (CDNA) and `__builtin_amdgcn_wmma_*` (RDNA)"

# Each entry: instructions, by the start of their names, and what to do about them.
ADVICE: dict[tuple[str, ...], str] = {
    ("mma",): (
        f"The dense shapes of sm_70 to sm_89 are translated. Use one of those, or {_MATRIX_CORES}."
    ),
    ("wmma",): "Use `nvcuda::wmma` or `mma.sync`, which are translated.",
    ("wgmma", "tcgen05"): (
        f"AMD has no matrix instructions that span warps. Use Composable Kernel, {_MATRIX_CORES}."
    ),
    ("ldmatrix", "stmatrix", "movmatrix"): (
        "Only `.m8n8` tiles of `.b16` are translated. Use those, or plain loads and stores."
    ),
    ("cp.async.bulk", "cp.reduce", "tensormap", "prefetch.tensormap", "st.async", "red.async"): (
        "AMD has no engine for bulk copies. Copy with plain loads and stores, or on CDNA3 with "
        "`__builtin_amdgcn_global_load_lds`."
    ),
    ("mbarrier", "cp.async.mbarrier"): (
        "AMD has no clusters, so a barrier in memory serves one block. Use `.shared::cta`."
    ),
    ("barrier.cluster", "mapa", "getctarank", "clusterlaunchcontrol"): (
        "AMD has no clusters. Exchange data through global memory, with a cooperative launch."
    ),
    ("fence.proxy", "fence.mbarrier_init", "membar.proxy"): (
        "AMD has no proxies to order. Remove it, or use `__threadfence()`."
    ),
    ("setmaxnreg",): "AMD fixes the registers at launch. Remove it, and use `__launch_bounds__`.",
    ("tex", "tld4", "txq", "suld", "sust", "sured", "suq"): (
        "Use HIP's texture and surface functions, such as `tex2D` and `surf2Dread`."
    ),
    ("multimem",): "AMD has no multicast memory. Use RCCL, or stores to each peer.",
    ("elect",): "Choose the lowest lane of `hipify::activemask()`.",
    ("exit", "ret"): "Use `return` in the kernel.",
    ("call", "brx"): "Write the call or the `switch` in C++.",
    ("isspacep",): "Use `__builtin_amdgcn_is_shared` or `__builtin_amdgcn_is_private`.",
    ("pmevent", "discard", "applypriority"): "It does not change any result. Remove it for AMD.",
}


def advice_for(instruction: str) -> str | None:
    """The advice for the longest start of the name that has some."""
    fitting = [
        (len(start), advice)
        for starts, advice in ADVICE.items()
        for start in starts
        if re.match(rf"{re.escape(start)}(?!\w)", instruction)
    ]
    return max(fitting)[1] if fitting else None
