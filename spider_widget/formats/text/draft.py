"""What a text says, with the place where it says it, before anything is checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ...common.errors import SpiderError
from ...engine.cards import Card
from ...engine.errors import NotationError


class Place(NamedTuple):
    """A line of a text. In a position on one line, also a part, and the label that it has."""

    line: int
    part: int = 0
    label: str = ""

    def __str__(self) -> str:
        if not self.part:
            return f"line {self.line}"
        part = f"part {self.part} ({self.label})" if self.label else f"part {self.part}"
        return part if self.line == 1 else f"{part} of line {self.line}"


class Typed(NamedTuple):
    card: Card
    place: Place


class Setting(NamedTuple):
    value: str
    place: Place


class StockSize(NamedTuple):
    """What "3 deals left" or "stock: 30 cards" says."""

    number: int
    unit: str
    place: Place


@dataclass
class Draft:
    columns: dict[int, list[Typed]] = field(default_factory=dict)
    stock: list[list[Typed]] = field(default_factory=list)  # one list for each line
    stock_size: StockSize | None = None
    settings: dict[str, Setting] = field(default_factory=dict)
    titles: dict[Place, str] = field(default_factory=dict)


@contextmanager
def at_place(place: Place) -> Iterator[None]:
    """Put the place before any complaint."""
    try:
        yield
    except SpiderError as error:
        raise NotationError(f"{place}: {error}") from None
