"""Where in the source an instruction of LLVM IR comes from."""

import re
from functools import cached_property
from pathlib import PurePath

_NODE = re.compile(r"^(!\d+) = (?:distinct )?!DI\w+\((.*)", re.M)
_ATTACHMENT = re.compile(r",? !dbg !\d+")
_OF_THE_TOOLCHAIN = re.compile(r"/include/(?:hip|c\+\+)/|/lib/clang/")


class Places:
    def __init__(self, ir: str) -> None:
        self._ir = ir
        self._described: dict[str, str] = {}

    @cached_property
    def _nodes(self) -> dict[str, str]:
        return dict(_NODE.findall(self._ir))

    def of(self, instruction: str) -> str:
        """As in `try_lock (slot.h:4), called from insert (table.cpp:10)`."""
        location = re.search(r"!dbg (!\d+)", instruction)
        return (location and self._describe(location[1])) or "a place without a line"

    def _describe(self, location: str) -> str:
        if location and location not in self._described:
            scope = function = self._field(location, "scope")
            while function and not self._field(function, "name"):
                function = self._field(function, "scope")
            file = self._field(self._field(scope, "file"), "filename")
            line = self._field(location, "line")
            own = f"{self._field(function, 'name')} ({PurePath(file).name}:{line})"
            caller = self._describe(self._field(location, "inlinedAt"))
            frames = ("" if _OF_THE_TOOLCHAIN.search(file) else own, caller)
            self._described[location] = ", called from ".join(filter(None, frames))
        return self._described.get(location, "")

    def _field(self, node: str, name: str) -> str:
        found = re.search(rf'\b{name}: (?:"([^"]*)"|([!\d]+))', self._nodes.get(node, ""))
        return found[1] or found[2] or "" if found else ""


def without_places(ir: str) -> str:
    """Saves the host's compiler from writing line tables."""
    ir = re.sub(r"^!(?:llvm\.(?:dbg\.cu|module\.flags)) = .*", "", ir, flags=re.M)
    return re.sub(r", !llvm\.loop !\d+", "", _ATTACHMENT.sub("", ir))
