"""Translating one build file as part of a tree that is only described."""

from hipify_py import Options
from hipify_py.builds import BuildContext, translate_build_file
from hipify_py.mapping import standards

FILES = ("a.cu", "b.cu", "main.cpp", "src/k.cu", "src/h.cpp")


def translate(text, path, files=FILES, others=None, on_rocprim=(), **options):
    """Also checks that a second run changes nothing."""
    settings = Options(**options)

    def renamed(names):
        return [name[:-3] + settings.suffix if name.endswith(".cu") else name for name in names]

    def context(scripts, files, on_rocprim):
        units = {a: b for a, b in zip(files, renamed(files), strict=True) if a.endswith(".cu")}
        found = {standards.NEEDS_ROCPRIM: on_rocprim}
        return BuildContext(settings, files, units, scripts, includers=lambda s: found.get(s, ()))

    scripts = {path: text, **(others or {})}
    first = context(scripts, files, on_rocprim)
    results = {name: translate_build_file(each, name, first) for name, each in scripts.items()}
    outputs = {name: output for name, (output, _) in results.items()}
    second = context(outputs, renamed(files), renamed(on_rocprim))
    assert translate_build_file(outputs[path], path, second)[0] == outputs[path]
    return results[path]
