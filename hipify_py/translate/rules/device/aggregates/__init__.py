"""CUDA's vectors and built-in indices are plain structs, and code treats them so. HIP's vectors
are classes with constructors, and its indices are empty objects that read the hardware.

The text shows where that may matter, and only then is clang asked, once for all of it.
"""

from collections.abc import Iterator

from hipify_py.semantics import clang
from hipify_py.semantics.clang.facts import VectorFacts, VectorQuestion
from hipify_py.semantics.cuda_types import VECTOR_NAMES
from hipify_py.semantics.includes import is_hip_already
from hipify_py.source.span import Span
from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.rewriting.edits import Edit
from hipify_py.translate.rules.device.aggregates import initialisers, refusals, shapes, spellings
from hipify_py.translate.rules.device.aggregates.braces import doubtful_lists


def treat_vectors_as_aggregates(unit: Unit) -> Iterator[Result]:
    files = (unit.source, *unit.headers)
    has_vectors = any(not file.words.isdisjoint(VECTOR_NAMES) for file in files)
    lists = doubtful_lists(unit, has_vectors)
    built_ins = shapes.whole_built_ins(unit)
    structs = refusals.fragile_structs(unit) if has_vectors else ()
    conversions = shapes.possible_conversions(unit)
    is_generic = "template" in unit.source.words and bool(lists or conversions)
    looks_everywhere = has_vectors and refusals.is_suspect(unit, is_generic)
    question = VectorQuestion(
        lists=tuple(braces.span.start for braces in lists),
        shapes=bool(built_ins or conversions),
        refusals=has_vectors
        and not is_hip_already(unit.source)
        and not unit.is_in_copy  # Read without its own headers, it is full of other errors.
        and bool(structs or looks_everywhere or refusals.may_fail(unit, lists)),
        structs=structs,
    )
    answer = None
    if any(question):
        within = [*(braces.span for braces in lists), *(Span(*word[:2]) for word in built_ins)]
        within += conversions + [Span(0, len(unit.source.code))] * looks_everywhere
        answer = clang.vectors(unit.source, unit.headers, within, question).vectors
    facts = answer or VectorFacts({}, {}, set(), [])
    results = [
        *initialisers.fix_lists(unit, lists, facts),
        *(shapes.convert_shapes(unit, built_ins, facts) if question.shapes else ()),
        *shapes.fix_references(unit),
        *(spellings.fix_spellings(unit) if has_vectors else ()),
    ]
    yield from results
    mended = [result.start for result in results if isinstance(result, Edit)]
    mended += (span.start for span in facts.conversions if span.start in facts.settled)
    yield from refusals.report_refusals(unit, facts.refusals, mended)
