"""Regular expressions that cost nothing at start-up."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """Only the first use of each method comes here."""
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, but compiled on first use: a run needs few of the rules' hundreds. Call
    its methods, since the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Deferred(pattern, flags))
