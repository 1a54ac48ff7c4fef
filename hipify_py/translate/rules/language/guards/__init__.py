"""Conditions on CUDA's macros keep selecting the code that the author meant.

Where a version decides, AMD stands in for the newest one whose code translates in full. That is
known only once the other rules have reported, so this one runs after them.
"""

from collections.abc import Iterator

from hipify_py.semantics.left_out import SKIPPED_PART
from hipify_py.semantics.own_port import has_own_port
from hipify_py.source.conditions import Node
from hipify_py.source.directives import Branch
from hipify_py.source.span import Span
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, replace
from hipify_py.translate.rules.language.guards.chain import Choice, GuardChain, cuda_macros_in
from hipify_py.translate.rules.language.guards.choosing import Errors, FileGuards
from hipify_py.translate.rules.language.guards.headers import HeaderGuards


def translate_guards(unit: Unit) -> Iterator[Result]:
    tests_cuda = not unit.source.words.isdisjoint(unit.tables.conditions)
    if not (tests_cuda or len(unit.headers) > 1) or has_own_port(unit):
        return
    own, headers = FileGuards(unit), HeaderGuards(unit)
    choices = own.agreed(headers.limits_with(own))
    errors = Errors(unit)
    for guard, choice in zip(own.guards, choices, strict=True):
        yield from _rewrite(unit, guard, choice)
        if not unit.is_in_copy:
            yield from errors.excuse(guard, choice)
            yield from _explain(guard, choice)
    yield from headers.disagreements(own, choices)


def _explain(guard: GuardChain, choice: Choice) -> Iterator[Report]:
    """Say which version AMD stands in for, unless that is simply the newest GPU."""
    versions = {
        name: c.newest for name, c in guard.macros.items() if c.newest and not c.device_only
    }
    if guard.skips_a_part(choice):
        yield Report(guard.chain.start, "warning", "left-out", SKIPPED_PART)
    elif versions or guard.selected(choice) != guard.selected({}):
        values = " and ".join(
            f"{name} is {value}" for name, value in {**versions, **choice}.items()
        )
        message = (
            f"AMD takes the branch that CUDA takes where {values}, the newest that suits. "
            "Nothing needs doing, unless a file that does not include this one must choose alike."
        )
        yield Report(guard.chain.start, "note", "guard-choice", message)


def _rewrite(unit: Unit, guard: GuardChain, choice: Choice) -> Iterator[Result]:
    for branch, test in guard.tests.items():
        if test is None and (words := cuda_macros_in(unit, branch)):
            message = (
                f"This condition cannot be read, and {words[0]} is undefined on AMD. Add a test "
                "for __HIP_PLATFORM_AMD__ by hand."
            )
            yield Report(branch.directive.start, "error", "not-rewritten", message)
        for atom, parent in guard.atoms(test):
            wanted = guard.holds(atom, choice)
            # A test that differs from the newest version's is marked too, so that the choice is
            # plain to a reader and final for a second run.
            if {guard.holds(atom, guard.everywhere(0)), guard.holds(atom, {})} != {wanted}:
                amd = max((c.amd for c in guard.conditions_in(atom)), key=len)
                if amd not in branch.directive.rest.of(unit.source.code):  # As after a first run.
                    yield _with_amd(branch, atom, parent, amd, wanted)


def _with_amd(branch: Branch, atom: Node, parent: str, amd: str, wanted: bool) -> Edit:
    directive = branch.directive
    if atom.kind == "defined" and wanted and atom.text == "__CUDA_ARCH__":
        amd = amd.rpartition("&& ")[2]  # Any device pass will do, on either platform.
    operand = f"({amd})" if " " in amd else amd
    addition = f" || {operand}" if wanted else f" && !{operand}"
    if directive.keyword.endswith("def"):
        test = f"defined({atom.text}){addition}"
        keyword = "elif" if directive.keyword.startswith("el") else "if"
        span = Span(directive.rest.start - len(directive.keyword), atom.span.end)
        return replace(span, f"{keyword} !({test})" if parent == "!" else f"{keyword} {test}")
    if atom.kind == "?":
        return replace(atom.span, "((", atom.span, f"){addition})")
    if parent in ("", "()", "||" if wanted else "&&"):
        return replace(atom.span, atom.span, addition)
    return replace(atom.span, "(", atom.span, f"{addition})")
