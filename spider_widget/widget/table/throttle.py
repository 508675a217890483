"""Keeps a script that moves very fast from flooding the page."""

import time
from typing import Final

BURST: Final = 8  # views sent at once, however fast they come
PER_SECOND: Final = 20  # and from then on
CATCH_UP_MS: Final = 100


class Throttle:
    """An allowance of views. It needs no timer: a page told it may be `behind` asks for more."""

    def __init__(self) -> None:
        self._allowance = float(BURST)
        self._checked = time.monotonic()

    @property
    def behind(self) -> bool:
        """Whether the next change may go unsent."""
        return self._allowance < 1

    def refill(self) -> None:
        now = time.monotonic()
        self._allowance = min(self._allowance + (now - self._checked) * PER_SECOND, BURST)
        self._checked = now

    def allows(self) -> bool:
        """Whether a view may be sent now. If so, it is counted."""
        self.refill()
        if self.behind:
            return False
        self._allowance -= 1
        return True
