"""The solver's default time limit. It lives here so that `Game` can name it without NumPy."""

from typing import Final


class _Default(float):
    """A number that can be told from the same number given by the caller."""


DEFAULT_SECONDS: Final[float] = _Default(10)
