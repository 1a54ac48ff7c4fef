"""The merged text of one unit that all three versions have."""

import re
from contextlib import suppress

from hipify_py.merge.error_checks import Checked, checked
from hipify_py.merge.expressions import Clash, Run, merge_run, with_lead
from hipify_py.merge.launches import merge_code
from hipify_py.merge.style import Style
from hipify_py.merge.units import Lexeme, Unit, comments_in, lexemes, spelled, words_of
from hipify_py.merge.verdicts import Judge

_INCLUDE = r'(?s)(.*?[<"])([^>"]*/|)(.*)'


def merge_unit(old: Unit, own: Unit, new: Unit, style: Style, judge: Judge) -> str:
    """Without the `{` of a block. Raises `Clash`."""
    if new.head in (old.head, own.head):
        return own.head
    if own.head == old.head and own.indentation == old.indentation:
        return new.head if own.kind != "statement" else style.text(new)
    if own.kind == "comment":
        return _merge_comment(old.text, own.text, new.text)
    if own.kind == "include":
        return _merge_include(old.text, own.text, new.text)
    is_changed, is_edited = new.words != old.words, own.words != old.words
    if is_changed and is_edited and (new.words == own.words or judge.says_the_same(new, own)):
        return own.head
    before, after = (style.indented(lexemes(unit.head), unit) for unit in (old, new))
    ours = lexemes(own.head)
    if not (is_changed and is_edited and judge.lacks_only_repairs(old, own)):
        try:
            return _as_text(_merge_statement(before, ours, after, style))
        except Clash:
            if not is_changed:
                return own.head
            if is_edited and not judge.is_unedited(old, own):
                raise
    return _as_text(_in_new_words(ours, after))


def _in_new_words(own: Run, new: Run) -> Run:
    """Only the layout, the launch style and the error check stay."""
    ours, theirs = checked(own), checked(new)
    if ours and theirs and ours.check != theirs.check and _fits(ours, theirs):
        return ours.around(_in_new_words(ours.call, with_lead(theirs.call, ours.call[0].lead)))
    with suppress(Clash):
        return merge_code([Lexeme("\0", text) for _, text in own], own, new)
    return new


def _as_text(run: Run) -> str:
    """Tokens from two sides must not run together, nor end up in a comment or directive."""
    run = with_lead(run, "")
    for at in range(1, len(run)):
        if not run[at].lead and re.fullmatch(r"\w\w", run[at - 1].text[-1] + run[at].text[0]):
            run[at] = Lexeme(" ", run[at].text)
    text = spelled(run)
    if words_of(lexemes(text)) != words_of(run):
        raise Clash
    return text


def _merge_statement(old: Run, own: Run, new: Run, style: Style) -> Run:
    before, ours, theirs = map(checked, (old, own, new))
    if not (before and ours and theirs) or not (before.check or ours.check or theirs.check):
        return merge_code(old, own, new)
    if ours.check != before.check and not _fits(ours, theirs):
        return merge_code(old, own, new)
    lead = ours.call[0].lead
    call = merge_code(with_lead(before.call, lead), ours.call, with_lead(theirs.call, lead))
    if ours.check == before.check != theirs.check:
        return style.with_own_check(theirs.around(call))
    if before.check and ours.check and theirs.check:
        with suppress(Clash):  # The check may have a message.
            ours = ours._replace(after=merge_run(before.after, ours.after, theirs.after))
    return ours.around(call)


def _fits(own: Checked, new: Checked) -> bool:
    """Whether the copy's check, or its lack of one, suits the new call as well."""
    return own.call[0].text == new.call[0].text or bool(own.library and own.library == new.library)


def _merge_comment(old: str, own: str, new: str) -> str:
    """Word by word. Where that fails, the comment that a person wrote here stays."""
    if own == old:
        return new
    before, ours, theirs = (
        [Lexeme(*match) for match in re.findall(r"(\s*)(\S+)", text)] for text in (old, own, new)
    )
    with suppress(Clash):
        text = spelled(merge_run(before, ours, theirs))
        if comments_in(text) == [text] and text[:2] == own[:2] == new[:2]:
            return text
    return own


def _merge_include(old: str, own: str, new: str) -> str:
    """The folder and the file each for itself."""
    before, ours, theirs = (re.fullmatch(_INCLUDE, text) for text in (old, own, new))
    if not (before and ours and theirs):
        return own
    parts = zip(before.groups(), ours.groups(), theirs.groups(), strict=True)
    start, folder, file = (c if a == b else b for a, b, c in parts)
    return start + folder + file if start[-1] + file[-1] in ('""', "<>") else own


def merge_lead(old: Unit, own: Unit, new: Unit, style: Style) -> str:
    if new.lead == old.lead:
        return own.lead
    if own.lead in (old.lead, style.lead(old)):
        return style.lead(new)
    return own.lead
