"""Rewriting a call by a form from the tables, with the user's layout kept."""

import re
from collections.abc import Iterator
from functools import cache

from hipify_py.mapping import CallForm, Row
from hipify_py.semantics.arguments import binds_tightly, expanded_count, may_have_side_effects
from hipify_py.semantics.context import Context
from hipify_py.source.brackets import Call
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.token_lists import is_enclosed, split
from hipify_py.source.tokens import tokenize_text
from hipify_py.translate.rewriting.edits import Edit
from hipify_py.translate.rewriting.layout import realign_call

_PLACEHOLDER = regex(r"\$(\w+)")
_TEMPLATE_CALL = regex(r"([\w:]+(?:<[^()$]*>)?)\((.*)\)", re.DOTALL)
_CASTS_OF_AN_ADDRESS = ("(void**)", "(hipDeviceptr_t*)")  # `&p` needs no brackets after these.
_NAMING_COMMENT = regex(r"/\*(?:[^*\n]|\*(?!/))*\*/[ \t]*\Z")


def fitting_form(context: Context, row: Row, call: Call) -> CallForm | None:
    source = context.source
    inside = source.code[call.open : call.close]
    if "#" in inside and not source.directive_at(call.open):
        return None
    if any(expanded_count(context, span.of(source.code)) != 1 for span in call.arguments):
        return None
    return next((form for form in row.calls if _fits(source, form, call)), None)


def _fits(source: Source, form: CallForm, call: Call) -> bool:
    if len(form.params) != len(call.arguments):
        return False
    arguments = dict(zip(form.params, call.arguments, strict=True))
    for name, spellings in form.when.items():
        if _squeezed(arguments[name].of(source.code)) not in {_squeezed(str(s)) for s in spellings}:
            return False
    used = _PLACEHOLDER.findall(form.target.to or "")
    return form.target.to is None or not any(
        used.count(name) != 1 and may_have_side_effects(source, span)
        for name, span in arguments.items()
    )


def _squeezed(code: str) -> str:
    return "".join(code.split())


def rewrite_call(source: Source, name: Span, call: Call, form: CallForm) -> list[Edit]:
    """The edit of the whole call, and then those of its indentation."""
    template = (form.target.to or "").strip()
    arguments = dict(zip(form.params, call.arguments, strict=True))
    shape = _TEMPLATE_CALL.fullmatch(template)
    new_arguments = _arguments_of(shape[2]) if shape else None
    parts: list[str | Span]
    indents: list[Edit] = []
    if shape and new_arguments and call.arguments:
        parts = [shape[1], Span(name.end, call.open + 1)]
        parts += _argument_list(source, call, new_arguments, arguments)
        parts.append(Span(call.arguments[-1].end, call.close + 1))
        indents += realign_call(source, name, call, shape[1])
    else:
        parts = list(_fill(source, template, arguments))
    return [Edit(name.start, call.close + 1, tuple(parts)), *indents]


@cache
def _arguments_of(inside: str) -> list[str] | None:
    """The arguments of a template that is one call; None for any other expression."""
    tokens = tokenize_text(f"({inside})")
    if not is_enclosed(tokens):
        return None
    return [inside[part[0].offset - 1 : part[-1].end - 1] for part in split(tokens[1:-1])]


def _fill(source: Source, template: str, arguments: dict[str, Span]) -> Iterator[str | Span]:
    done = 0
    for match in _PLACEHOLDER.finditer(template):
        before, after = template[: match.start()].rstrip(), template[match.end() :].lstrip()
        span = arguments[match[1]]
        alone = before[-1:] in ("", "(", ",", "{") and after[:1] in ("", ")", ",", "}")
        macro = source.macro_at(span.start)
        code = span.of(source.code)
        code = code.removeprefix("&") if before.endswith(_CASTS_OF_AN_ADDRESS) else code
        alone = alone or code == "{}"  # In brackets it would be a statement.
        safe = alone or (binds_tightly(code) and not (macro and macro.parameters))
        yield template[done : match.start()]
        yield from (span,) if safe else ("(", span, ")")
        done = match.end()
    yield template[done:]


def _argument_list(
    source: Source, call: Call, templates: list[str], arguments: dict[str, Span]
) -> Iterator[str | Span]:
    """Each new argument takes a gap of the old list, so line breaks and comments stay. A comment
    such as `/*alpha=*/` moves with its argument."""
    old = call.arguments
    index_of = {name: index for index, name in enumerate(arguments)}
    origins = [index_of[m[1]] if (m := _PLACEHOLDER.search(t)) else None for t in templates]
    known = [origin for origin in origins if origin is not None]
    in_order = known == sorted(known)
    gaps, labels = _gaps_and_labels(source, call)
    taken = 0
    for position, (template, origin) in enumerate(zip(templates, origins, strict=True)):
        last = position == len(templates) - 1
        wanted = position if not in_order else taken - 1 if origin is None else origin
        reach = min(max(wanted + 1, taken, 1), len(old))
        own, skipped = gaps[taken:reach], gaps[reach:] if last else []
        yield "," if position else ""
        yield from _merged(source, own + _with_comments(source, skipped), " " if position else "")
        taken = reach
        if origin is not None and origins.index(origin) == position:
            yield labels[origin]
        yield from _fill(source, template, arguments)


def _gaps_and_labels(source: Source, call: Call) -> tuple[list[Span], list[Span]]:
    gaps, labels = [], []
    start = call.open + 1
    for argument in call.arguments:
        label = _NAMING_COMMENT.search(source.text, start, argument.start)
        gaps.append(Span(start, label.start() if label else argument.start))
        labels.append(Span(gaps[-1].end, argument.start))
        comma = source.code.find(",", argument.end, call.close)
        trailing_comment = source.text[argument.end : max(comma, 0)].strip()
        start = comma + 1
        if trailing_comment and "\n" not in source.text[argument.end : comma]:
            labels[-1] = labels[-1] if label else Span(argument.end, comma)
    return gaps, labels


def _with_comments(source: Source, gaps: list[Span]) -> list[Span]:
    return [gap for gap in gaps if "/" in gap.of(source.text)]


def _merged(source: Source, gaps: list[Span], default: str) -> list[str | Span]:
    breaks = [gap for gap in gaps if "\n" in gap.of(source.text)]
    chosen = _with_comments(source, gaps) or breaks[-1:] or gaps[:1]
    return [*chosen] or [default]
