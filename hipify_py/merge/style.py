"""How the edited copy lays out and checks what the base has, so that new code looks the same."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from hipify_py.merge.alignment import Pair, unique_twins
from hipify_py.merge.error_checks import Checked, checked
from hipify_py.merge.expressions import Run
from hipify_py.merge.units import Lexeme, Unit, Words, code_of, lexemes, spelled


class Style:
    def __init__(self, old: Sequence[Unit], own: Sequence[Unit], newline: str) -> None:
        self._versions = old, own
        self.newline = newline
        self._nearby: dict[str, str] = {}

    @cached_property
    def _twins(self) -> list[Pair]:
        old, own = ({u.key: u for u in code_of(side)} for side in self._versions)
        return unique_twins(list(old.values()), list(own.values()), lambda unit: unit.key)

    @cached_property
    def _usual(self) -> dict[str, str]:
        """For each indentation of the base, the most common one of the same lines in the copy."""
        counts = Counter((old.indentation, own.indentation) for old, own in self._twins)
        ranked = reversed(counts.most_common())
        return {old: own for (old, own), _ in ranked if old is not None and own is not None}

    def start_function(self) -> None:
        self._nearby = {}

    def notice(self, old: Unit, own: Unit) -> None:
        """Code that comes next is indented as this is."""
        if old.indentation is not None and own.indentation is not None and not old.is_soft:
            self._nearby[old.indentation] = own.indentation

    def indentation(self, indentation: str) -> str:
        known = {"": "", **self._usual, **self._nearby}
        if indentation in self._nearby:
            return known[indentation]
        shallower = (each for each in self._nearby or known if indentation.startswith(each))
        outer = max(shallower, key=len, default="")
        rest = indentation[len(outer) :]
        step = min(filter(None, self._usual), key=len, default="")
        return known[outer] + (rest.replace(step, self._usual[step]) if step else rest)

    def lead(self, unit: Unit) -> str:
        if unit.indentation is None:
            return unit.lead
        return unit.lead.removesuffix(unit.indentation) + self.indentation(unit.indentation)

    def text(self, unit: Unit) -> str:
        """A unit of the new version, as the edited copy would have it."""
        if unit.children:
            head, *rest = unit.children
            return self.text(head) + "".join(self.lead(each) + self.text(each) for each in rest)
        if unit.kind not in ("statement", "open", "close"):
            return unit.text
        run = self.with_own_check(lexemes(unit.head))
        return spelled(self.indented(run, unit)) + self.brace(unit)

    def indented(self, run: Run, unit: Unit) -> Run:
        """With its further lines shifted as far as its first."""
        if unit.indentation is None or "\n" not in unit.text:
            return run
        old, new = "\n" + unit.indentation, "\n" + self.indentation(unit.indentation)
        return [Lexeme(lead.replace(old, new), text) for lead, text in run]

    def brace(self, unit: Unit) -> str:
        if not unit.words or unit.brace.strip() != "{":
            return unit.brace
        was_apart = "\n" in unit.brace
        is_apart = self._braces_apart.get((was_apart, bool(unit.name)), was_apart)
        if not is_apart:
            return " {" if was_apart else unit.brace
        return f"{self.newline}{self.indentation(unit.indentation or '')}{{"

    @cached_property
    def _braces_apart(self) -> dict[tuple[bool, bool], bool]:
        """Whether a `{` gets a line of its own, by whether it has one in the base, and whether it
        is a declaration's."""
        braces = ((old, own) for old, own in self._twins if old.brace and own.brace and old.words)
        counts = Counter((("\n" in a.brace, bool(a.name)), "\n" in b.brace) for a, b in braces)
        return dict(choice for choice, _ in reversed(counts.most_common()))

    def with_own_check(self, run: Run) -> Run:
        call = checked(run)
        if call and (call.check or call.library):
            example = self._checks.get((call.check, call.library))
            if example and example.check != call.check:
                return example.around(call.call)
        return run

    @cached_property
    def _checks(self) -> dict[tuple[Words, str], Checked]:
        """The copy's check for each of the base's and each library, where it is always one."""
        found: dict[tuple[Words, str], dict[Words, Checked]] = defaultdict(dict)
        for pair in self._twins:
            if pair[0].words[-2:] == (")", ";") and "=" not in pair[0].words[:4]:
                old, own = (checked(lexemes(unit.text)) for unit in pair)
                if old and own:
                    found[old.check, old.library][own.check] = own
        only = (
            (key, own) for key, each in found.items() if len(each) == 1 for own in each.values()
        )
        # One with a message is about its own call, and a new check is not for us to drop.
        return {key: own for key, own in only if own.check and len(own.after) <= 2}
