"""The translation that a mirror is held against.

Some repairs depend on what any other file mentions, such as a header of PyTorch's. That may have
been otherwise when the mirror was written, so here the mirror itself tells.
"""

from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.source.text import Source
from hipify_py.source.token_lists import texts
from hipify_py.source.tokens import tokenize_text


def nearest_translation(workspace: Workspace, source: Source, mirror: Source) -> str:
    earlier_questions = workspace.questions
    without = workspace.translate(source).text
    if workspace.questions == earlier_questions:
        return without
    repaired = workspace.translate(source, mentioned=True).text
    repairs = _phrases(repaired) - _phrases(without)
    return without if repairs.isdisjoint(_phrases(mirror.text)) else repaired


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = texts(tokenize_text(text))
    return set(zip(words, words[1:], words[2:], strict=False))
