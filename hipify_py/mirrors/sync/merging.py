"""The merge of one mirror, with all that its source and its history can tell."""

from hipify_py.merge import Merged, merge
from hipify_py.merge.levels import Mirror, with_newline
from hipify_py.merge.splitting import split_cpp
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.mirrors.results import is_fork
from hipify_py.mirrors.sync.base import Base, find_base
from hipify_py.mirrors.sync.hand_edits import HandEdits
from hipify_py.mirrors.sync.history import History
from hipify_py.mirrors.sync.text import MirrorText
from hipify_py.project.edits import Choices
from hipify_py.semantics.inventory import inventory_of
from hipify_py.source.span import Regions
from hipify_py.source.text import Source

_ADVICE = " `--function NAME` takes the translation of a whole function."


class Merging:
    def __init__(
        self,
        workspace: Workspace,
        source: Source,
        translation: str,
        mirror: Source,
        text: MirrorText,
        history: History,
    ) -> None:
        self._workspace, self._source, self._mirror = workspace, source, mirror
        self._text, self._history = text, history
        self._translations = {(source.text, False): with_newline(translation, mirror.newline)}

    def translated(self, version: str, plain: bool = False) -> str:
        """Of a version of the source."""
        if (version, plain) not in self._translations:
            text = self._text.of(Source(version, self._source.path), plain).text
            self._translations[version, plain] = with_newline(text, self._mirror.newline)
        return self._translations[version, plain]

    def base(self) -> Base | None:
        def has_all_changes(old: str, new: str) -> bool:
            return self._merge(old, new, Choices())[:2] == (self._mirror.text, [])

        return find_base(self._history, self._mirror.text, self.translated, has_all_changes)

    def merge(self, base: Base, choices: Choices) -> Merged:
        pending = base.record.pending if base.record else ()
        return self._merge(base.source, self._source.text, choices, *pending)

    def _merge(self, old: str, new: str, choices: Choices, *pending: str) -> Merged:
        frozen = _forks(self._mirror), _forks(Source(self.translated(new), self._source.path))
        return merge(
            self.translated(old),
            self._mirror.text,
            self.translated(new),
            self._mirror.path,
            origin=self._source.path,
            conflicts=choices.conflicts,
            pending=pending,
            resolved=choices.resolved,
            mirror=Mirror(self._judge(old, new), frozen, _ADVICE),
        )

    def differs_from(self, version: str) -> bool:
        """Whether the mirror's code, outside forks, says other than this version of the source."""
        translation = Source(self.translated(version), self._source.path)
        sides = [(split_cpp(side.text), _forks(side)) for side in (translation, self._mirror)]
        forks = {u.name for units, regions in sides for u in units if u.end - 1 in regions}
        old, own = ([u for u in us if not u.is_soft and u.name not in forks] for us, _ in sides)
        says_the_same = self._judge(version).says_the_same
        return len(old) != len(own) or not all(map(says_the_same, old, own))

    def _judge(self, *versions: str) -> HandEdits:
        context = self._workspace.context(self._source)
        return HandEdits(context, self._mirror.text, versions, self.translated, self._history)


def _forks(source: Source) -> Regions:
    if not source.markers.has("fork"):
        return Regions()
    inventory = inventory_of(source)
    # A declaration's span ends before its `;`.
    forks = (item for item in inventory.items if is_fork(inventory, item))
    return Regions((item.span.start, item.span.end + (not item.body.start)) for item in forks)
