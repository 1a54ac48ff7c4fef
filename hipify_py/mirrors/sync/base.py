"""Which earlier version of a CUDA file its mirror was last brought in step with."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from hipify_py.merge.splitting import split_cpp
from hipify_py.merge.units import Words, code_of
from hipify_py.mirrors.sync.history import History, as_text
from hipify_py.mirrors.sync.record import Record, distance


class Base(NamedTuple):
    source: str
    record: Record | None = None  # If it comes from there.
    is_cut_off: bool = False  # A shallow clone starts with it, so the true one may be older.


def find_base(
    history: History,
    mirror: str,
    translated: Callable[[str, bool], str],
    has_all_changes: Callable[[str, str], bool],
) -> Base | None:
    """`translated` gives the translation of a version of the source, plain or not, and
    `has_all_changes` says whether the mirror has all that came between two versions."""

    def nearest(sources: Iterable[str | None]) -> str | None:
        """Among equals, the first."""
        known = list(dict.fromkeys(source for source in sources if source is not None))
        for plain in True, False:  # A plain translation takes a fraction of the time.
            if len(known) > 1:
                own = _statements(mirror)
                versions = (_statements(translated(source, plain)) for source in known)
                gaps = [(each - own).total() + (own - each).total() for each in versions]
                known = [
                    source for source, gap in zip(known, gaps, strict=True) if gap == min(gaps)
                ]
        return next(iter(known), None)

    if not history.store:
        return None
    record = _valid_record(history, mirror)
    if record and (record.pending or record.commit == history.last_commit):
        return Base(record.source, record)
    # Oldest first: a change that is merged twice does no harm, and one that is skipped is lost.
    versions = history.sources.until
    older = list(map(history.text, versions))
    if record:
        newer = older[older.index(record.source) :] if record.source in older else older[-1:]
        source = nearest([record.source, *newer])
        return (
            Base(record.source, record) if source in (None, record.source) else Base(source or "")
        )
    source = nearest(older)
    is_cut_off = bool(versions) and source == older[0] and history.is_cut_off_at(versions[0])
    committed = history.committed_mirror
    if committed is None or distance(committed, mirror):
        source = nearest([as_text(history.store.source_noted_by_first_release()), source])
        since = map(history.text, history.sources.since)
        later = nearest([source, *since, history.staged_source()])
        if source is None or later is None or later == source or has_all_changes(source, later):
            source = later
    return None if source is None else Base(source, None, is_cut_off)


def _statements(text: str) -> Counter[Words]:
    return Counter(unit.words for unit in code_of(split_cpp(text)))


def _valid_record(history: History, mirror: str) -> Record | None:
    """Git knows better after a commit of both files, on another branch, and after an undo."""
    record = history.store and history.store.read()
    if not record or record.was_undone(mirror, record.before):
        return None
    if record.commit == history.last_commit:
        committed = history.committed_mirror
        return None if committed is not None and record.was_undone(mirror, committed) else record
    is_on_this_branch = not record.commit or record.commit in history.mirror_commits
    return (
        record if is_on_this_branch and not history.has_joint_commit_since(record.commit) else None
    )
