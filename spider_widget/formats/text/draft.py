"""What a text says, with the place where it says it, before anything is checked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from ...common.errors import SpiderError
from ...engine.cards import Card
from ...engine.errors import NotationError

SETTINGS: Final = ("ranks", "suits", "deck", "done", "deal_on_empty")


class Place(NamedTuple):
    """A line of a text, or a part of a position on one line."""

    number: int
    label: str | None = None  # None for a line

    def __str__(self) -> str:
        if self.label is None:
            return f"line {self.number}"
        return f"part {self.number} ({self.label})" if self.label else f"part {self.number}"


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
