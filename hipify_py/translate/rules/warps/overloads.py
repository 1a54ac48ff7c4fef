"""Functions and macros that a project names after warp intrinsics."""

from collections.abc import Iterator

from hipify_py.semantics.index import index_of
from hipify_py.semantics.warps import INTRINSICS, LEGACY, keeps_hardware_width
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, keep, replace

_END_OF_LINE = regex(r"[ \t]*(?://|\r?\n|\Z)")


def translate_warp_overloads(unit: Unit) -> Iterator[Result]:
    """An overload moves into `hipify`, so that calls still choose between it and the intrinsic."""
    source = unit.source
    uses = unit.find(INTRINSICS | {"warpSize"})
    if not uses:
        return
    native = keeps_hardware_width(unit)
    here = _overloads(source)
    overloaded = {word.name for file in (source, *unit.headers) for word in _overloads(file)}
    overloaded -= LEGACY if native else set()
    staying = _called_in_amd_branches(unit, overloaded & LEGACY)
    spaces = ("hipify", "native") if native else ("hipify",)
    for word in uses:
        if word.name in staying or _names_a_macro(source, word):
            yield keep(word)
        elif word.name in overloaded and token_before(source, word.start).name not in (".", "->"):
            yield Need(word.start, "warp_native.h" if native else "warp.h", support=True)
            if declaration := here.get(word):
                yield _moved_into(source, declaration, spaces)
                yield replace(word, word.name[2:])
            else:
                yield replace(word, "::".join((*spaces, word.name[2:])))


def _called_in_amd_branches(unit: Unit, names: set[str]) -> set[str]:
    """Those calls stay as they are, so the overloads that they need must too."""
    return {
        word.name
        for file in ((unit.source, *unit.headers) if names else ())
        for word in file.find(names)
        if word.start in file.platform_branches.amd_only
    }


def _moved_into(source: Source, declaration: Span, spaces: tuple[str, ...]) -> Edit:
    opening = "".join(f"namespace {name} {{\n" for name in spaces)
    closing = "".join(f"\n}}  // namespace {name}" for name in reversed(spaces))
    if not _END_OF_LINE.match(source.text, declaration.end):
        closing += "\n"  # The comment must not swallow the code that follows.
    return replace(declaration, opening, declaration, closing)


def _names_a_macro(source: Source, word: Word) -> bool:
    """A qualified name cannot be defined, undefined or tested as a macro."""
    directive = source.directive_at(word.start)
    if not directive:
        return False
    return (
        directive.keyword != "define" or not source.code[directive.rest.start : word.start].strip()
    )


@once_per_source
def _overloads(source: Source) -> dict[Word, Span]:
    """Declarations and definitions at file scope."""
    found = {}
    for each in index_of(source).find(INTRINSICS):
        piece = source.outline.file.piece_at(each.offset)
        is_global = each.kind == "function" and each.reach == "file" and not each.qualifier
        is_open = each.offset not in source.platform_branches.kept
        if is_global and is_open and piece and not piece.braces_at(each.offset):
            name = Word(each.offset, each.offset + len(each.name), each.name)
            found[name] = Span(piece.span.start, each.span.end)
    return found
