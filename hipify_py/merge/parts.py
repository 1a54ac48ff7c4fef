"""One unit of the merged file."""

from dataclasses import dataclass

from hipify_py.merge.arrangement import Place, Slot
from hipify_py.merge.units import Unit


@dataclass(eq=False)
class Part:
    place: Place
    item: Slot  # The function that it is in; outside functions, its own slot.
    lead: str = ""
    head: str = ""
    brace: str = ""
    wanted: tuple[str, str] = ("", "")  # The lead and head of the new version, for a conflict.
    kept_comments: tuple[str, ...] = ()  # Written by hand in code that is gone.

    @property
    def slot(self) -> Slot:
        return self.place.slot

    @property
    def unit(self) -> Unit:
        return self.place.slot.unit

    @property
    def written(self) -> tuple[str, str]:
        """Its lead and text; where a change is held, the edited copy's."""
        own = self.place.own
        if not self.slot.hold or not own or (own.kind == "close" and not (own.text and self.head)):
            return self.lead, self.head + self.brace
        return own.lead, own.head + self.brace

    @property
    def wanted_in_place(self) -> tuple[str, str]:
        """With the braces that the block has here, so that either side of a conflict will do."""
        lead, text = self.wanted
        if self.place.own and self.unit.kind == "close" and not (text and self.head):
            return self.written
        return lead, text + self.brace
