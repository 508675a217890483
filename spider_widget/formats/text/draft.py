"""What a text says, with the line on which it says it, before anything is checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ...common.errors import SpiderError
from ...engine.cards import Card
from ...engine.errors import NotationError


class Typed(NamedTuple):
    card: Card
    line: int


class Setting(NamedTuple):
    value: str
    line: int


class StockSize(NamedTuple):
    """What "3 deals left" or "stock: 30 cards" says."""

    number: int
    unit: str
    line: int


@dataclass
class Draft:
    columns: dict[int, list[Typed]] = field(default_factory=dict)
    stock: list[list[Typed]] = field(default_factory=list)  # one list for each line
    stock_size: StockSize | None = None
    settings: dict[str, Setting] = field(default_factory=dict)
    titles: dict[int, str] = field(default_factory=dict)  # by line


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Put the line's number before any complaint."""
    try:
        yield
    except SpiderError as error:
        raise NotationError(f"line {number}: {error}") from None
