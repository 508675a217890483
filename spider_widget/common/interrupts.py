"""Keeps a change whole when the user interrupts the kernel in the middle of it."""

from collections.abc import Callable


def uninterrupted(step: Callable[[], None]) -> None:
    """Finish a step before a KeyboardInterrupt gets through.

    An interrupted step is run again from its start, so it must be safe to repeat from any line.
    """
    try:
        step()
    except KeyboardInterrupt:
        uninterrupted(step)
        raise
