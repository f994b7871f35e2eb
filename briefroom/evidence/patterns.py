"""Regular expressions that are compiled on first use. The claim check has over a hundred, and a run needs few."""

import re
from typing import cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        """Keeps what it fetched, so that a second use costs nothing."""
        value = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return value


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """It has a pattern's methods, but cannot be passed to the functions of `re`."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
