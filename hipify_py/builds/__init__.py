"""Build files: CMake, Makefiles and Python are translated, and other systems get a finding."""

import posixpath
import re

from hipify_py.builds.context import MAKEFILE, BuildContext
from hipify_py.findings import Finding

__all__ = ["BuildContext", "is_build_file", "is_gpu_python", "kept_kernels", "translate_build_file"]

_CMAKE = re.compile(r"CMakeLists\.txt|.*\.cmake")
_UNTRANSLATED = re.compile(
    r"meson\.build|setup\.py|BUILD(\.bazel)?|SConstruct|SConscript|configure\.ac|xmake\.lua"
    r"|build\.(rs|ninja)|CMakePresets\.json|Makefile\.(am|in)|.*\.(vcxproj|bzl|pro|sh|bat|cmake\.in)"
    r"|Find(?i:cuda|cudnn|nccl)\w*\.cmake"
)
_USES_CUDA = re.compile(r"\bnvcc\b|\.cu\b|CUDAExtension|-lcud|CUDA::|CUDAToolkit|CMAKE_CUDA_")
_PYTHON_WORDS = (
    *(b"cpp_extension", b"CUDAExtension", b"extra_cuda_cflags", b"cuda_sources", b"__global__"),
    *(b"RawKernel", b"RawModule", b"ElementwiseKernel", b"ReductionKernel", b"SourceModule"),
    *(b"compile_with_cache", b"_compile_kernel"),
)
_CU_PATTERN = re.compile(r"[*%)}]\.cu\b|^\.cu\.", re.MULTILINE)


def is_gpu_python(data: bytes) -> bool:
    """Whether a Python file is worth parsing. Most are not."""
    return any(word in data for word in _PYTHON_WORDS)


def kept_kernels(context: BuildContext) -> set[str]:
    """The `.cu` files that keep their names unless a suffix is set: PyTorch tells kernels by it."""
    scripts = context.scripts
    python = [
        p
        for p in scripts
        if p.endswith(".py") and is_gpu_python(scripts[p].encode(errors="replace"))
    ]
    if not python:
        return set()
    from hipify_py.builds.python import extension_kernels

    kept = {kernel for path in python for kernel in extension_kernels(scripts[path], path, context)}
    others = [
        p for p in scripts if any(k.fullmatch(posixpath.basename(p)) for k in (_CMAKE, MAKEFILE))
    ]
    if any(_may_build(path, scripts[path], kernel) for path in others for kernel in kept):
        # Its globs and rules are translated for one suffix.
        return {path for path in context.files if path.endswith(".cu")}
    # Their neighbours are variants, or parts that they include, unless something else builds them.
    folders = {posixpath.dirname(kernel) for kernel in kept}
    beside = (p for p in context.files if p.endswith(".cu") and posixpath.dirname(p) in folders)
    return kept | {p for p in beside if not any(_may_build(o, scripts[o], p) for o in others)}


def _may_build(path: str, text: str, kernel: str) -> bool:
    is_below = kernel.startswith(path.removesuffix(posixpath.basename(path)))
    return posixpath.basename(kernel) in text or (is_below and bool(_CU_PATTERN.search(text)))


def is_build_file(path: str) -> bool:
    name = posixpath.basename(path)
    is_generated = "/CMakeFiles/" in f"/{path}"
    return not is_generated and any(
        kind.fullmatch(name) for kind in (_CMAKE, MAKEFILE, _UNTRANSLATED)
    )


def translate_build_file(text: str, path: str, context: BuildContext) -> tuple[str, list[Finding]]:
    """`path` is relative to the tree's root, like the paths in `context`."""
    name = posixpath.basename(path)
    if text.startswith("# CMAKE generated file"):
        return text, []
    # Imported here, because most runs translate no build file.
    if name.endswith(".py"):
        from hipify_py.builds.python import translate_python

        is_ours = is_gpu_python(text.encode(errors="replace"))
        result = translate_python(text, path, context) if is_ours else None
        return result or (text, _report_untranslated(text, path) if name == "setup.py" else [])
    if _UNTRANSLATED.fullmatch(name):
        return text, _report_untranslated(text, path)
    if _CMAKE.fullmatch(name):
        from hipify_py.builds.cmake import translate_cmake

        return translate_cmake(text, path, context)
    from hipify_py.builds.make import translate_makefile

    return translate_makefile(text, path, context)


def _report_untranslated(text: str, path: str) -> list[Finding]:
    use = _USES_CUDA.search(text)
    if use is None or "hipify-py: skip-file" in text:
        return []
    message = (
        f"This file refers to CUDA ({use[0]}), but is of a kind that is not translated. "
        "If the HIP build uses it, change its compiler, flags, libraries and source names by hand."
    )
    line = text.count("\n", 0, use.start()) + 1
    code = "build-not-translated"
    return [Finding(code=code, severity="warning", path=path, line=line, message=message)]
