"""The share of call arguments that libclang gives a type, and whether those types are right.

    python -m benchmarks.typed_arguments TREE [--against-cuda]

Every argument of every call in a function of the tree's `.cu` and `.cuh` files counts, unless it is
a single literal: those in templates and in inactive branches too. `--against-cuda` parses each
`.cu` file again with NVIDIA's real headers, and lists the types that differ.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from clang import cindex

from benchmarks.translate_speed import cuda_files
from devtools.tablegen.headers import cuda_flags
from devtools.toolchains.cuda_headers import include_dirs
from devtools.toolchains.rocm import find_rocm
from hipify_py import Options
from hipify_py.project.files import read_source
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.project.tables import load_tables
from hipify_py.semantics.clang.insertions import Wrapped
from hipify_py.semantics.clang.value_types import value_type
from hipify_py.semantics.context import Context
from hipify_py.semantics.types import ValueType, types_of
from hipify_py.source.masks import without_cuda
from hipify_py.source.span import Span
from hipify_py.source.syntax import parse
from hipify_py.source.text import Source

_LITERALS = re.compile(r"\w+_literal|concatenated_string|true|false|null|comment")
# These take a type, or paste their argument into a name.
_NO_VALUES = re.compile(r"offsetof|va_arg|decltype|alignas|__align__|_Pragma")


def call_arguments(source: Source) -> Iterator[Span]:
    pending = [parse(without_cuda(source.brackets.balanced))]
    while pending:
        node = pending.pop()
        pending += node.named_children
        if node.type != "call_expression" or not source.outline.function_at(node.start_byte):
            continue
        arguments = node.child_by_field_name("arguments")
        if arguments and not _NO_VALUES.match(source.code, node.start_byte):
            values = (
                each for each in arguments.named_children if not _LITERALS.fullmatch(each.type)
            )
            yield from (
                Span(*each.byte_range) for each in values if each.type != "initializer_list"
            )


def with_real_headers(context: Context, spans: list[Span]) -> dict[Span, ValueType]:
    source = context.source
    wrapped = Wrapped(source.text.encode("ascii", "replace").decode(), dict.fromkeys(spans, "("))
    folders = {Path(header.path).parent for header in context.headers}
    flags = [*cuda_flags(include_dirs(), find_rocm().include_dir), *(f"-I{f}" for f in folders)]
    flags += ("-include", "cuda_runtime.h")
    unit = cindex.Index.create().parse(source.path, flags, [(source.path, wrapped.text)], 0x200)
    file = unit.get_file(source.path)
    found = {}
    for span, opening in wrapped.openings.items():
        place = cindex.SourceLocation.from_offset(unit, file, opening)
        cursor = cindex.Cursor.from_location(unit, place)
        is_asked = cursor and cursor._kind_id == cindex.CursorKind.PAREN_EXPR.value
        if (
            is_asked
            and cursor.extent.start.offset == opening
            and (type_ := value_type(cursor.type))
        ):
            found[span] = type_
    return found


def _plain(type_: ValueType) -> tuple[str, int]:
    """Without the template arguments and inner namespaces, in which the stand-ins differ."""
    name = re.sub(r"<.*| at .*", "", type_.name)  # A struct without a name is told by its place.
    return name.rpartition("::")[2], type_.depth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--against-cuda", action="store_true")
    arguments = parser.parse_args()
    tables, counts = load_tables(), Counter[str]()
    files = [path for path in arguments.tree.rglob("*") if path.is_file()]
    surroundings = ProjectFiles(".cpp", known=files)
    for path in cuda_files(arguments.tree):
        context = Context(read_source(path), tables, Options(), surroundings)
        spans = list(call_arguments(context.source))
        types = types_of(context, spans)
        counts.update(files=1, arguments=len(spans), typed=len(types))
        if arguments.against_cuda and types and path.suffix == ".cu":
            real = with_real_headers(context, list(types))
            wrong = [span for span in real if _plain(real[span]) != _plain(types[span])]
            counts.update(compared=len(real), wrong=len(wrong))
            for span in wrong:
                place = f"{path}:{context.source.position(span.start)[0]}"
                print(f"{place}: {_plain(types[span])}, and really {_plain(real[span])}")
    if not counts["arguments"]:
        sys.exit(f"{arguments.tree}: holds no call in a .cu or .cuh file")
    share = counts["typed"] / counts["arguments"]
    print(f"{counts['arguments']:,} arguments in {counts['files']} files: {share:.1%} have a type")
    if arguments.against_cuda:
        print(f"{counts['wrong']} of the {counts['compared']:,} that could be compared differ")


if __name__ == "__main__":
    main()
