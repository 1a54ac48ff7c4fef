"""Build files: CMake and Makefiles are translated, and other build systems get a finding."""

import posixpath
import re

from hipify_py.builds.context import BuildContext
from hipify_py.findings import Finding

__all__ = ["BuildContext", "is_build_file", "translate_build_file"]

_CMAKE = re.compile(r"CMakeLists\.txt|.*\.cmake")
_MAKE = re.compile(r"(GNUm|[Mm])akefile([._-].*)?|.*\.(mk|make|mak)|[Mm]ake\.(inc|config|def)")
_UNTRANSLATED = re.compile(
    r"meson\.build|setup\.py|BUILD(\.bazel)?|SConstruct|SConscript|configure\.ac|xmake\.lua"
    r"|build\.(rs|ninja)|CMakePresets\.json|Makefile\.(am|in)|.*\.(vcxproj|bzl|pro|sh|bat|cmake\.in)"
    r"|Find(?i:cuda|cudnn|nccl)\w*\.cmake"
)
_USES_CUDA = re.compile(r"\bnvcc\b|\.cu\b|CUDAExtension|-lcud|CUDA::|CUDAToolkit|CMAKE_CUDA_")


def is_build_file(path: str) -> bool:
    name = posixpath.basename(path)
    is_generated = "/CMakeFiles/" in f"/{path}"
    return not is_generated and any(kind.fullmatch(name) for kind in (_CMAKE, _MAKE, _UNTRANSLATED))


def translate_build_file(text: str, path: str, context: BuildContext) -> tuple[str, list[Finding]]:
    """`path` is relative to the tree's root, like the paths in `context`."""
    name = posixpath.basename(path)
    if text.startswith("# CMAKE generated file"):
        return text, []
    if _UNTRANSLATED.fullmatch(name):
        return text, _report_untranslated(text, path)
    # Imported here, because most runs translate no build file.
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
