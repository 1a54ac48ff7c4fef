"""The functions that may hold a wait, or a meeting in a branch, going by their words alone.

Every file comes through here, so it starts from the polls and meetings and looks only at the
functions around them.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.warps import MODERN
from hipify_py.source.bodies import bodies_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word, words_in
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_after, token_before

WARP_MEETINGS = MODERN - {"__activemask"}
BARRIERS = frozenset(
    {f"__syncthreads{kind}" for kind in ("", "_and", "_or", "_count")} | {"__barrier_sync"}
)
ATOMIC_TYPES = frozenset({"atomic", "atomic_ref", "atomic_flag"})
# At the barriers that count threads. The names without underscores in front are libcu++'s.
ARRIVALS = frozenset(
    {"arrive", "arrive_and_drop", "arrive_and_wait", "count_down", "__barrier_sync_count"}
    | {"__mbarrier_arrive", "__mbarrier_arrive_and_drop", "barrier_arrive_tx", "memcpy_async_tx"}
    | {"producer_commit", "consumer_release"}
)
WAITS = frozenset(
    {"arrive_and_wait", "__barrier_sync_count", "producer_acquire"}
    | {f"consumer_wait{limit}" for limit in ("", "_for", "_until")}
    | {
        f"{start}wait{parity}{limit}"
        for start in ("", "try_", "timed_", "__mbarrier_test_", "__mbarrier_try_")
        for parity in ("", "_parity")
        for limit in (("", "_for", "_until") if start == "try_" else ("",))
    }
)

_PRIMITIVES = frozenset(name for name in ARRIVALS | WAITS if name.startswith("__"))
_OF_PIPELINES = frozenset(name for name in ARRIVALS | WAITS if name.startswith(("pro", "cons")))
_OF_BARRIERS = (ARRIVALS | WAITS) - _PRIMITIVES - _OF_PIPELINES
_SCOPES = ("", "_block", "_system")
_ADDITIONS = frozenset(f"atomicAdd{scope}" for scope in _SCOPES)
_POLLS = frozenset(
    {f"atomic{name}{scope}" for name in ("CAS", "Exch", "Or", "And", "Sub") for scope in _SCOPES}
    | {"__ldcv", "__ldcg", "__atomic_load_n", "__nv_atomic_load_n"}
)
_MEETINGS = WARP_MEETINGS | BARRIERS | {"sync"}
_QUALIFIERS = ATOMIC_TYPES | {"volatile"}
_ASSEMBLY = frozenset({"asm", "__asm__", "__asm"})

_POLLING_PTX = r"(?:atom|ld)\.(?:[\w:]+\.)*(?:cas|exch|or|volatile|acquire|relaxed|cv)\b"
_MEETING_PTX = r"bar(?:rier)?(?:\.cta)?\.sync\b"
_SIGNAL_PTX = (
    r"bar(?:rier)?\.(?:(?:cta\.)?(?:sync[^;,:]*,|arrive|red(?:[^;,:]*,){3})"
    r"|test_wait|try_wait|complete_tx)"
)
# A compare-and-swap whose new value is computed from the expected one, and sets no lock bit.
_UPDATE = regex(r"atomicCAS\w*\s*\([^,;]*,\s*([a-z]\w*)\s*,(?![^;]*\|)[^;]*\b\1\b[^;]*\)\s*;")
# All but a `for` that compares and steps something, and `do … while (0)`.
_OPEN_LOOP = regex(
    r"while\s*\((?!\s*(?:0|false)\s*\))|goto\b|for\s*\([^;]*;(?:[^;<>]*;|[^;]*;\s*\))"
)


class Suspects(NamedTuple):
    """Names of functions and macros, with all that use them."""

    waiting: frozenset[str]  # These hold a suspect loop or branch.
    involved: frozenset[str]  # These hold any poll or meeting.


class _Definition(NamedTuple):
    name: str
    head: Span
    body: Span
    is_kernel: bool


_Uses = dict[tuple[Source, _Definition], list[Word]]


def suspects(context: Context) -> Suspects | None:
    files = [file for file in (context.source, *context.headers) if _may_be_for_a_device(file)]
    names = _POLLS.union(*map(_polled_names, files))
    polls = _uses(files, names, _other_polls, _may_wait)
    meetings = _uses(files, _MEETINGS, _meetings_in_ptx)
    waiting = {key[1].name for key, words in polls.items() if _loop_holds(*key, words)}
    waiting |= {k[1].name for k, words in meetings.items() if _branches_hold(context, *k, words)}
    signals = _uses(files, _signal_names(files), _signals_in_ptx, _may_signal)
    waiting |= {key[1].name for key, words in signals.items() if _may_stall(context, *key, words)}
    if not waiting:
        return None
    users = _uses([context.source, *context.headers], frozenset(waiting), lambda _: [])
    accesses = _uses(files, names | _ADDITIONS, _other_polls)
    involved = frozenset(each.name for _, each in (*accesses, *meetings, *signals))
    return Suspects(frozenset(waiting).union(each.name for _, each in users), involved)


@once_per_source
def _may_be_for_a_device(source: Source) -> bool:
    words = source.words
    return (
        "__global__" in words
        or "__device__" in words
        or not words.isdisjoint(_POLLS | _MEETINGS)
        or ("asm" in words and bool(_signals_in_ptx(source)))
        or ("volatile" in words and bool(source.macros))
    )


def _uses(
    files: list[Source],
    names: frozenset[str],
    more: Callable[[Source], list[Word]],
    counts: Callable[[Source, Word], bool] = lambda *_: True,
) -> _Uses:
    """Of these names, and of the functions and macros that use them, by where they stand."""
    found: _Uses = {}
    pending = [(file, word) for file in files for word in (*file.find(names), *more(file))]
    while pending:
        new = set()
        for file, word in pending:
            if counts(file, word) and (around := _definition_at(file, word.start)):
                found.setdefault((file, around), []).append(word)
                new.update([] if around.is_kernel or around.name in names else [around.name])
        names |= new
        pending = [(file, word) for file in files for word in file.find(new)]
    return found


def _definition_at(source: Source, offset: int) -> _Definition | None:
    if source.directive_at(offset):
        macro = source.macro_at(offset)
        is_in_body = macro and macro.body.holds(offset)
        return (
            _Definition(macro.name, macro.body, macro.body, False) if macro and is_in_body else None
        )
    bodies = bodies_of(source)
    index = bisect_right(bodies, offset, key=lambda body: body.span.start) - 1
    return _function(source, index) if index >= 0 and offset < bodies[index].span.end else None


@once_per_source
def _function(source: Source, index: int) -> _Definition | None:
    """If it may run on a device, or hold a lambda that does."""
    body = bodies_of(source)[index]
    head = body.head.of(source.statements)
    is_marked = (
        "__global__" in head or "__device__" in head or re.search(r"\b[A-Z_]{2,}\s+\w", head)
    )
    if not is_marked and source.code.find("__device__", *body.span) < 0:
        return None
    names = [
        name
        for name in re.findall(r"\b(\w++)\s*+(?:<[^()]*>\s*)?\(", head)
        if not name.endswith("__")
    ]
    name = next((name for name in names if not name.isupper()), names[-1] if names else "")
    return _Definition(name, body.head, body.span, "__global__" in head)


@once_per_source
def _polled_names(source: Source) -> set[str]:
    """What is declared volatile or atomic, also through an alias, and the words for such casts."""
    names: set[str] = set()
    types = seen = _QUALIFIERS & source.words
    while types:
        aliases: set[str] = set()
        for word in source.find(types):
            if rest := re.compile(r"\w++(?!\s*\()[^;=)({]*.").match(source.code, word.start):
                own = re.split(r"(?<=,)\s*\w[\w:]*[\s*&]+\w", rest[0])[0]  # Not the next parameter.
                declared = re.findall(r"(\w++)\s*+[;,=)\[({]", own)
                names.update(declared, [word.name])
                before = source.code[source.line_start(word.start) : word.start]
                aliases.update(
                    declared if "typedef" in before else re.findall(r"using (\w+)", before)
                )
        types, seen = frozenset(aliases - seen), seen | aliases
    return names


@once_per_source
def _other_polls(source: Source) -> list[Word]:
    """Additions of zero, and PTX."""
    additions = source.find(_ADDITIONS)
    reads = [
        w for w in additions if re.compile(r"[^;]*?,\s*0[uUlL]*\s*\)").match(source.code, w.end)
    ]
    return reads + _in_ptx(source, _POLLING_PTX)


@once_per_source
def _meetings_in_ptx(source: Source) -> list[Word]:
    return _in_ptx(source, _MEETING_PTX)


def _signal_names(files: list[Source]) -> frozenset[str]:
    """A thread's own pipeline waits for nobody, and has no shared state."""
    names = _PRIMITIVES
    for file in files:
        words = file.words
        if "pipeline_shared_state" in words or {"pipeline", "thread_scope_block"} <= words:
            names |= _OF_PIPELINES
        if "awbarrier" in words or ("cuda" in words and ("barrier" in words or "latch" in words)):
            names |= _OF_BARRIERS
    return names


def _may_signal(source: Source, word: Word) -> bool:
    """False for a free function with a method's name, and beside a thread's own pipeline."""
    if word.name in _OF_PIPELINES and (around := _definition_at(source, word.start)):
        code = source.code[around.head.start : around.body.end]
        is_own = re.search(r"make_pipeline\s*\(\s*\)", code)
        return not is_own or bool(re.search(r"make_pipeline\s*\(\s*[^\s)]|scope_block", code))
    return word.name != "wait" or token_before(source, word.start).name != "::"


def _may_stall(context: Context, source: Source, around: _Definition, signals: list[Word]) -> bool:
    """Threads can only miss each other at a single place if it is in a branch, or if its callers
    are out of sight."""
    if len(signals) > 1:
        return True
    if not around.is_kernel and source is context.source and len(source.find({around.name})) == 1:
        return True
    before = Span(around.body.start, signals[0].start)
    return bool(source.uses("else", before) or source.uses("continue", before)) or any(
        branch.holds(before.end) for _, branch in _branches(source, before)
    )


@once_per_source
def _signals_in_ptx(source: Source) -> list[Word]:
    return _in_ptx(source, _SIGNAL_PTX)


def _in_ptx(source: Source, pattern: str) -> list[Word]:
    if source.words.isdisjoint(_ASSEMBLY):
        return []
    return [Word(*match.span(), "asm") for match in re.finditer(pattern, source.text)]


def _loop_holds(source: Source, around: _Definition, polls: list[Word]) -> bool:
    code = source.code
    if any(re.compile(r"\w+[^;(]*?(?:\.|->)wait\s*\(").match(code, poll.start) for poll in polls):
        return True
    for keyword in ("while", "for", "goto"):
        for word in source.uses(keyword, around.body):
            if not _OPEN_LOOP.match(code, word.start):
                continue
            end = _statement_end(source, _after_condition(source, word))
            is_at_end = keyword == "goto" or code[
                max(word.start - 80, 0) : word.start
            ].rstrip().endswith(("}", ";"))
            may_be_do = is_at_end and (keyword == "goto" or source.uses("do", around.body))
            start = around.body.start if may_be_do else word.start
            if any(start <= poll.start < end for poll in polls):
                return True
    return False


def _may_wait(source: Source, poll: Word) -> bool:
    """False for an atomic that retries an update, or makes a statement of its own."""
    if poll.name not in _POLLS:
        return True
    if token_before(source, poll.start).name in (";", "{", "}"):
        return token_after(source, _after_condition(source, poll)).name != ";"
    return not _UPDATE.match(source.code, poll.start)


def _branches_hold(
    context: Context, source: Source, around: _Definition, meetings: list[Word]
) -> bool:
    """Whether a test that may differ between threads has a meeting in a branch, and another stands
    in its other branch, behind its `return`, or under a later test of the same name."""
    if len(meetings) < 2:
        return False
    code, last = source.code, max(meetings).start
    tested: dict[str, int] = {}  # Where the first branch ends that tests a name.
    for condition, branch in _branches(source, Span(around.body.start, last)):
        held = [word.name for word in meetings if branch.holds(word.start)]
        if not held or not _may_differ(context, source, around, condition):
            continue
        has_else = token_after(source, branch.end).name == "else"
        if last >= branch.end and (has_else or code.find("return", *branch) >= 0):
            return True
        if token_before(source, condition.start).name == "switch" and len(held) > 1:
            return True
        names = () if WARP_MEETINGS.issuperset(held) else words_in(condition.of(code))
        ends = [tested.setdefault(name, branch.end) for name in names if not name[0].isdigit()]
        if any(end <= condition.start for end in ends):
            return True
    return False


def _branches(source: Source, within: Span) -> Iterator[tuple[Span, Span]]:
    for word in (*source.uses("if", within), *source.uses("switch", within)):
        start = _after_condition(source, word)
        yield Span(word.end, start), Span(start, _statement_end(source, start))


def _after_condition(source: Source, keyword: Word) -> int:
    opening = source.code.find("(", keyword.end, keyword.end + 40)
    return ((opening >= 0 and source.brackets.partner(opening)) or keyword.end) + 1


def _statement_end(source: Source, start: int) -> int:
    end = source.code.find(";", start)
    brace = source.code.find("{", start, end)
    return ((brace >= 0 and source.brackets.partner(brace)) or end) + 1


def _may_differ(context: Context, source: Source, around: _Definition, condition: Span) -> bool:
    """False if it only reads constants, template parameters and a kernel's parameters."""
    text = condition.of(source.code)
    if text.lstrip().startswith("constexpr"):
        return False
    words = words_in(text)
    text += " ".join(macro.code for word in words for macro in context.macros_named(word))
    if re.search(r"threadIdx|\w\s*[(\[.]|->", re.sub(r"(?:blockDim|blockIdx|gridDim)\.", "", text)):
        return True
    if not around.is_kernel:
        fixed = words_in(around.head.of(source.code).partition("(")[0])
        return any(word[0].islower() for word in words_in(text) - fixed)
    own = source.code[around.body.start : condition.start]
    return not words_in(text).isdisjoint(re.findall(r"(\w++)\s*+(?:=(?!=)|[{(])", own))
