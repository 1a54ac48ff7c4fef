"""No name is invented: the compiler finds everything that any row can emit."""

import re

import pytest

from devtools.tablegen.headers import ROCM_DEFINES, rocm_includes
from hipify_py.project.tables import load_tables
from tests.paths import ROOT

SUPPORT = ROOT / "hipify_py/support/include"
CXX_WORDS = {
    "auto",
    "bool",
    "char",
    "const",
    "const_cast",
    "decltype",
    "double",
    "else",
    "false",
    "if",
    "return",
    "float",
    "int",
    "long",
    "nullptr",
    "reinterpret_cast",
    "short",
    "signed",
    "sizeof",
    "static_cast",
    "true",
    "unsigned",
    "void",
    "__attribute__",
}
# The probes do not suit a namespace or an overloaded member, but these errors show that it exists.
FOUND_BUT_REFUSED = "using declaration cannot refer to a namespace|reference to overloaded function"
# ROCm 7.2's headers for 4-bit and 6-bit floats clash, which the row of cuda_fp6.h warns of.
FOUND_BUT_REFUSED += r"|redefinition of '\w+_to_b?f16(?:x2)?'"
NAME = re.compile(r'"[^"]*"|(?:\$|\.|->)\w+|\b\d\w*|((?:\w+::)*\w+)')


@pytest.fixture(params=["6.4", "7.2"])
def release(request):
    """A toolchain, and the tables for those who need no older one."""
    return request.getfixturevalue(f"rocm{request.param[0]}"), load_tables(rocm=request.param)


def targets(tables):
    for row in tables.rows():
        yield from ((row, target) for target in (row.target, *(f.target for f in row.calls)))


def header_rows(tables):
    """PyTorch's are no part of ROCm, and test_pytorch.py has them."""
    return [row for row in map(tables.header, tables.headers) if row.library != "pytorch"]


def names_in(template):
    return {name for name in NAME.findall(template) if name and name not in CXX_WORDS}


def check(name, serial, is_namespace=False):
    if is_namespace:
        return f"namespace probe{serial} = {name};"
    if re.search(r"\b[A-Z]\w*::\w+$", name):  # A member of a class or an enum.
        return f"static_assert(sizeof(::{name}));"
    using = f"namespace probe{serial} {{ using ::{name}; }}"
    return using if "::" in name else f"#ifndef {name}\n{using}\n#endif"


def source_for(names, namespaces=(), includes=()):
    lines = [f"#include <{header}>" for header in includes]
    lines += [check(name, serial) for serial, name in enumerate(sorted(names))]
    lines += [check(name, f"_{i}", True) for i, name in enumerate(sorted(namespaces))]
    return "\n".join(lines) + "\n"


def syntax_check(rocm, path, text, **options):
    path.write_text(text)
    # DEBUG makes hipCUB define a macro that is otherwise the user's to set.
    flags = (
        "--cuda-device-only",
        "-w",
        "-ferror-limit=0",
        "-DDEBUG",
        f"-I{SUPPORT}",
        *ROCM_DEFINES,
    )
    return rocm.syntax_check(path, "-std=c++20", *flags, **options)


def test_every_emitted_name_is_declared(release, tmp_path):
    rocm, tables = release
    names, namespaces, includes = set(), set(), dict.fromkeys(rocm_includes(rocm.include_dir))
    for row, target in targets(tables):
        includes.update(dict.fromkeys(filter(None, (target.include, target.support))))
        if not target.unsupported and (target.to or target.support):
            emitted = row.name if target.to is None else target.to
            (namespaces if row.namespace else names).update(names_in(emitted))
    assert len(names) > 3500
    for header in header_rows(tables):
        if header.target.support or "*" not in (header.target.to or "*"):
            includes[header.target.support or header.target.to] = None
    for path in sorted(rocm.include_dir.glob("thrust/system/hip/*.h")):  # Rows match by pattern.
        includes[f"thrust/system/hip/{path.name}"] = None
    text = source_for(names, namespaces, includes)
    output = syntax_check(rocm, tmp_path / "names.cpp", text, check=False).stderr
    assert not re.findall(rf".*error: (?!{FOUND_BUT_REFUSED}).*", output)


def test_an_invented_name_would_be_caught(rocm, tmp_path):
    text = source_for({"hipMalloc", "hipdnnCreate"}, includes=["hip/hip_runtime_api.h"])
    errors = syntax_check(rocm, tmp_path / "names.cpp", text, check=False).stderr
    assert re.findall(r"error: .*'(hip\w+)' in", errors) == ["hipdnnCreate"]


def test_every_emitted_header_exists(release, tmp_path):
    rocm, tables = release
    rows = header_rows(tables)
    headers = {row.target.to for row in rows} | {row.target.include for row in rows}
    headers |= {target.include for _, target in targets(tables)}
    named = sorted(header for header in headers if header and "*" not in header)
    assert len(named) > 15
    checks = (f"#if !__has_include(<{h}>)\n#error {h} is missing\n#endif\n" for h in named)
    syntax_check(rocm, tmp_path / "headers.cpp", "".join(checks))
