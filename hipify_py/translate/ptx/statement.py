"""The parts of a C++ asm statement."""

from typing import NamedTuple

from hipify_py.source.masks import blanked
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, trimmed

KEYWORDS = frozenset({"asm", "__asm", "__asm__"})
_SECTION_PUNCTUATION = regex(r"[:(]")
_OPERAND_HEAD = regex(r"[\s,]*+([^(),]*+)\(")


class AsmOperand(NamedTuple):
    constraint: Span
    expression: Span


class AsmStatement(NamedTuple):
    span: Span  # From the keyword to past the closing parenthesis.
    template: Span
    operands: list[AsmOperand] | None  # None if macros or directives hide them.
    clobbers_memory: bool


def read_statement(source: Source, keyword: Word) -> AsmStatement | None:
    token = token_after(source, keyword.end)
    for _ in range(3):  # `volatile`, `inline`, or a macro for them.
        if token.name.isidentifier():
            token = token_after(source, token.end)
    close = source.brackets.partner(token.start) if token.name == "(" else None
    if close is None:
        return None
    whole, inside = Span(keyword.start, close + 1), Span(token.end, close)
    return _read(source, source.context(token.start)[0], source.code, whole, inside)


def readings_by_branch(source: Source, statement: AsmStatement) -> list[AsmStatement]:
    """The statement with each branch of the one `#if` in it; none unless all can be read."""
    whole = statement.span
    chains = [chain for chain in source.chains if whole.start < chain.start < whole.end]
    if len(chains) != 1 or chains[0].end > whole.end:
        return []
    branches = chains[0].branches
    readings = []
    for branch in branches if branches[-1].directive.keyword == "else" else ():
        code = blanked(source.statements, (b.body for b in branches if b is not branch))
        reading = _read(source, code, code, whole, Span(statement.template.start, whole.end - 1))
        template = trimmed(code, reading.template)
        if reading.operands is None or "#" in template.of(source.code):
            return []
        operands = [o._replace(constraint=trimmed(code, o.constraint)) for o in reading.operands]
        readings.append(reading._replace(template=template, operands=operands))
    return readings


def _read(source: Source, bare: str, code: str, whole: Span, inside: Span) -> AsmStatement:
    """`bare` is without directives, and `code` has those that hide operands."""
    template, *rest = _sections(source, bare, inside)
    lists = [_operands(source, code, section) for section in rest[:2]]
    readable = len(rest) < 4 and None not in lists
    operands = [operand for found in lists for operand in found or ()] if readable else None
    clobbers_memory = len(rest) == 3 and '"memory"' in rest[2].of(source.text)
    return AsmStatement(whole, template, operands, clobbers_memory)


def _sections(source: Source, code: str, inside: Span) -> list[Span]:
    sections = []
    start = at = inside.start
    while found := _SECTION_PUNCTUATION.search(code, at, inside.end):
        at = found.end()
        if found[0] == "(":
            at = (source.brackets.partner(found.start()) or inside.end) + 1
        else:
            sections.append(Span(start, found.start()))
            start = at
    return [*sections, Span(start, inside.end)]


def _operands(source: Source, code: str, section: Span) -> list[AsmOperand] | None:
    """nvcc does not insist on the commas between operands."""
    if not source.macro_at(section.start) and "#" in section.of(code):
        return None
    operands = []
    at = section.start
    while head := _OPERAND_HEAD.match(code, at, section.end):
        close = source.brackets.partner(head.end() - 1)
        if close is None:
            return None
        expression = trimmed(code, Span(head.end(), close))
        operands.append(AsmOperand(Span(*head.span(1)), expression))
        at = close + 1
    return None if code[at : section.end].strip() else operands
