"""A float that its integer cannot hold saturates on NVIDIA, and is undefined in HIP.

libclang says which conversions in device code are of that kind. A cast whose types it cannot tell
gets a form that is right for all of them.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from hipify_py.mapping import Tables
from hipify_py.options import Options
from hipify_py.semantics import clang
from hipify_py.semantics.context import Context, Surroundings
from hipify_py.semantics.device_regions import device_regions
from hipify_py.semantics.includes import is_hip_already
from hipify_py.source.bodies import bodies_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.casts import as_call
from hipify_py.translate.rewriting.edits import Edit
from hipify_py.translate.rules.device.float_to_integer.hints import Names, shows_a_float
from hipify_py.translate.rules.device.float_to_integer.implicit import CONVERT, made_explicit
from hipify_py.translate.rules.device.float_to_integer.sites import (
    Site,
    casts_to_integers,
    initialisers,
)
from hipify_py.translate.rules.device.float_to_integer.suspects import Suspects

_MAY_GIVE_AN_INTEGER = regex(
    r"[<>=?*]\s*[=)]|[<>?]|sizeof|\b__\w+(?:2|_as_)|\b(?!\w*(?:floor|ceil|round|rint|min|max)f?\b)\w+\s*\("
)
_Settings = tuple[Tables, Options, Surroundings]
_OURS = "hipify::"
_DIFFERENCE = (
    "a float to an integer. If the integer cannot hold it, NVIDIA saturates and HIP leaves the "
    f"result undefined. If that can happen, convert it with {CONVERT}<type>(value), from "
    "hipify_support/convert.h."
)


class _Unmended(NamedTuple):
    """A conversion that only the includer of a header can see, or that no edit can reach."""

    offset: int
    file: Source
    place: Span


class _Found(NamedTuple):
    edits: list[Edit]
    unmended: list[_Unmended]
    failure: str | None = None


def saturate_conversions(unit: Unit) -> Iterator[Result]:
    if is_hip_already(unit.source):
        return
    found = _conversions(unit)
    for edit in found.edits:
        if unit.is_open(edit.start):
            yield from (edit, Need(edit.start, "convert.h", support=True))
    for offset, file, place in found.unmended:
        if not unit.is_open(offset):
            continue
        if file is unit.source:
            yield Report(offset, "warning", "behaviour-differs", f"This converts {_DIFFERENCE}")
        elif place.end not in _mended_at_home(file, *_settings(unit)):
            lead = f"With these types, {file.path}:{file.position(place.start)[0]} converts"
            yield Report(offset, "warning", "behaviour-differs", f"{lead} {_DIFFERENCE}")
    if found.failure:
        message = (
            f"{found.failure} on this file, so its implicit conversions were not checked. Look "
            f"for device code that assigns {_DIFFERENCE}"
        )
        yield Report(0, "warning", "parser-failed", message)


@once_per_source
def _mended_at_home(header: Source, *settings: *_Settings) -> set[int]:
    """Where the edits end that a header's own translation makes."""
    return {edit.end for edit in _conversions(Context(header, *settings)).edits}


def _settings(context: Context) -> _Settings:
    return context.tables, context.options, context.surroundings


def _conversions(context: Context) -> _Found:
    source, device, names = context.source, device_regions(context), Names(context)
    found = _Found([], [])
    doubtful: dict[tuple[str, Span], tuple[Source, Site]] = {}
    statements: list[Span] = []
    parts = [(source, whole, body) for whole, body in device.functions]
    parts += ((file, macro.body, macro.body) for file, macro in device.macros)
    for file, whole, body in dict.fromkeys(parts):
        suspects, sites = (
            Suspects(context, names, file, whole),
            casts_to_integers(names, file, body),
        )
        if not file.directive_at(body.start):
            own = list(suspects.statements(body, [site.whole for site in sites]))
            casts_whole = {site.whole for site in sites}
            initialised = (s for span in own for s in initialisers(file, span, suspects.has_float))
            sites += (site for site in initialised if site.whole not in casts_whole)
            statements += own
        for site in sites:
            operand = site.operand.of(file.code)
            # The rewritten form is right for every type, so a likely float needs no question.
            if file is source and not site.is_implicit and _is_likely_float(operand):
                found.edits.append(_as_call(source, site))
            elif _OURS in operand:  # An earlier run left this cast, knowing the operand's type.
                continue
            elif not suspects.is_plainly_integer(operand) or file.directive_at(body.start):
                doubtful[file.path, site.operand] = file, site
    templates = {
        header.path: spans
        for header in context.headers
        if (spans := _suspect_templates(header, *_settings(context)))
    }
    if not (doubtful or statements or templates):
        return found
    casts = [clang.Cast(f.path, s.operand, s.target.of(f.code)) for f, s in doubtful.values()]
    asked = [*statements, *_places_of(context, doubtful.values())]
    facts = clang.conversions(source, context.headers, {**templates, source.path: asked}, casts)
    _judge_casts(context, list(doubtful.values()), facts, found)
    _judge_implicit(context, facts, found)
    return found._replace(failure=facts.failure)


def _is_likely_float(operand: str) -> bool:
    return not _MAY_GIVE_AN_INTEGER.search(operand) and shows_a_float(operand)


def _places_of(context: Context, sites: Collection[tuple[Source, Site]]) -> list[Span]:
    """Where casts stand; one in a macro may stand anywhere in device code."""
    own = [site.whole for file, site in sites if not file.directive_at(site.whole.start)]
    is_in_macro = any(file.directive_at(site.whole.start) for file, site in sites)
    return device_regions(context).bodies if is_in_macro else own


@once_per_source
def _suspect_templates(header: Source, *settings: *_Settings) -> list[Span]:
    """Those of a header's device code, which may convert once an includer gives them types."""
    if "template" not in header.words:
        return []
    home = Context(header, *settings)
    names, device = Names(home), Regions(device_regions(home).bodies)
    return [
        body.span
        for body in bodies_of(header)
        if body.template and body.span.start in device
        for whole in [Span(body.head.start, body.span.end)]
        if any(Suspects(home, names, header, whole).statements(body.span, ()))
    ]


def _judge_casts(
    context: Context, sites: list[tuple[Source, Site]], facts: clang.Facts, found: _Found
) -> None:
    source = context.source
    device = Regions(device_regions(context).bodies)
    # The instances of a template in a header are not all in sight.
    sees_all = source.path.endswith(".cu")
    settled = {seen.number for seen in facts.casts if sees_all or not seen.in_instance}
    converting: dict[int, set[int]] = {}
    for seen in facts.casts:
        file, site = sites[seen.number]
        # The rule for halves mends the casts whose types it can see.
        is_hidden = seen.in_instance or file.directive_at(site.whole.start)
        if seen.converts and (is_hidden or not seen.from_half) and seen.offset is not None:
            converting.setdefault(seen.number, set()).add(seen.offset)
    for number, (file, site) in enumerate(sites):
        places = converting.get(number, set())
        if file is not source:
            found.unmended.extend(_Unmended(at, file, site.whole) for at in places if at in device)
        elif places or (number not in settled and not _is_left_to_its_users(source, site)):
            found.edits.append(_as_call(source, site))


def _is_left_to_its_users(source: Source, site: Site) -> bool:
    macro = source.macro_at(site.whole.start)
    return macro is not None and not source.path.endswith(".cu")


def _as_call(source: Source, site: Site) -> Edit:
    target = site.target.of(source.code) if site.is_implicit else site.target
    return as_call(source, site.whole, CONVERT, target, site.operand)


def _judge_implicit(context: Context, facts: clang.Facts, found: _Found) -> None:
    source = context.source
    device = Regions(device_regions(context).bodies)
    headers = {header.path: header for header in context.headers}
    done = {(edit.start, edit.end) for edit in found.edits}
    for conversion in sorted(facts.conversions, key=lambda c: (c[:5], c.instantiated_at or -1)):
        value = conversion.value
        if conversion.path != source.path:
            if conversion.instantiated_at:
                found.unmended.append(
                    _Unmended(conversion.instantiated_at, headers[conversion.path], value)
                )
        elif value.start in device and value not in done:
            done.add(value)
            if edit := made_explicit(context, conversion):
                found.edits.append(edit)
            else:
                found.unmended.append(_Unmended(value.start, source, value))
