"""clang's errors, for a caller that knows which of them missing headers cannot have caused."""

import re
from collections.abc import Iterator
from functools import partial

from hipify_py.semantics.clang.facts import Complaint, Question
from hipify_py.semantics.clang.parsing import Parse, parse_with_stubs


def complaints(question: Question) -> frozenset[Complaint]:
    """With a build's switches off, and then on."""
    found: set[Complaint] = set()
    for variant in (False, True) if question.switches else (False,):
        parse = parse_with_stubs(question, variant=variant)
        mixes = question.words.issuperset(("cudaTextureObject_t", "cudaSurfaceObject_t"))
        needs_adapting = parse.stubs or mixes or question.complaints == "of the device side"
        if needs_adapting and _adapted(question, parse.prelude) != parse.prelude:
            parse = Parse(question, parse.stubs, variant, partial(_adapted, question))
        found.update(_errors(parse))
    return frozenset(found)


def _adapted(question: Question, prelude: str) -> str:
    # No number narrows to a stand-in's member, since the real one is not known.
    prelude = re.sub(r"\w+ unknown\[", "void *unknown[", prelude)
    # As in HIP, each of these is a type of its own.
    prelude = re.sub(
        r"typedef [\w ]+ (cuda(Texture|Surface)Object_t);", r"typedef struct __\2 *\1;", prelude
    )
    if question.complaints == "as written":
        return prelude
    # The host pass, which this is, overlooks calls from a function that is for both sides.
    return prelude + "#undef __host__\n#define __host__\n"


def _errors(parse: Parse) -> Iterator[Complaint]:
    for error in parse.unit.diagnostics:
        file, offset = parse.locate(error.location)
        if error.severity >= error.Error and file is not None:
            notes = tuple(note.spelling for note in error.children)
            yield Complaint(parse.question.files[file].path, offset, error.spelling, notes)
