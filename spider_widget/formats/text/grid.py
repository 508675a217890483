"""Columns that run down the page under a header row, from a text editor or a spreadsheet."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Final

from ...engine.deck import MOST_CARDS
from ...engine.errors import NotationError
from ...engine.moves import COLUMN_LETTERS, MOST_COLUMNS
from .draft import Place, Typed
from .words import quoted, read_cards, words_of

COLUMN_WORD: Final = r"(?:column|col\.?|pile|stack)"

_DELIMITERS: Final = ";,|\t"
_TAB_WIDTHS: Final = (8, 4)
_NARROWEST: Final = 3  # a card and a space; labels that stand closer line nothing up
_NUMBERS: Final = [str(number) for number in range(MOST_COLUMNS + 1)]
_HEADERS: Final = (list(COLUMN_LETTERS), _NUMBERS[:-1], _NUMBERS[1:], [*_NUMBERS[1:-1], "0"])
_LABEL: Final = re.compile(rf"(?:{COLUMN_WORD} ?)?(\w+):?", re.IGNORECASE)
_CELL: Final = re.compile(r"\S+")

Span = tuple[int, int]


class CardGrid:
    """Takes the rows beneath a header one by one, and puts each card in its column."""

    def __init__(self, header: str) -> None:
        self._header = header
        self._delimiter = next((sign for sign in _DELIMITERS if sign in header.strip()), None)
        self.columns: list[list[Typed]] = [[] for _ in _LABEL.finditer(header)]
        cells = header.split(self._delimiter)
        self._places = [place for place, cell in enumerate(cells) if words_of(cell)]
        self._open = list(range(len(self.columns)))  # the columns that the last row had a card in
        self._above, self._rows = header, 0

    @classmethod
    def under(cls, line: str) -> CardGrid | None:
        """The grid that this line begins, if it is a header: a b c ..., or 1 2 3 ..."""
        labels = [label.lower() for label in _LABEL.findall(line)]
        is_header = len(labels) > 1 and any(labels == row[: len(labels)] for row in _HEADERS)
        is_bare = not words_of(_LABEL.sub("", line).replace("|", ""))
        return cls(line) if is_header and is_bare else None

    def add_row(self, row: str, place: Place) -> None:
        self._rows += 1
        if self._rows > MOST_CARDS:
            raise NotationError(f"too many rows: a game has {MOST_CARDS} cards at most")
        cells = {column: read_cards(cell) for column, cell in self._cells(row).items()}
        filled = [column for column, cards in cells.items() if cards]
        for column in filled:
            if column not in self._open:
                raise NotationError(
                    f"column {COLUMN_LETTERS[column]} has a gap above this row: write ?? for "
                    "a face-down card, and put 'stock' above the stock"
                )
            self.columns[column] += [Typed(card, place) for card in cells[column]]
        self._open, self._above = filled, row

    def _cells(self, row: str) -> dict[int, str]:
        if self._delimiter == "\t":
            # Tabs part a spreadsheet's cells, but in an editor they only line the cards up.
            cells = self._delimited(row, "\t") if "\t" in row else None
            if cells is None or any(" " in cell.strip() for cell in cells.values()):
                return self._aligned(row)
            return cells
        if self._delimiter is None:
            return self._aligned(row)
        cells = self._delimited(row, self._delimiter)
        if cells is None:
            raise NotationError(f"a cell of {quoted(row)} is under no column's label")
        if len(cells) == 1 < len(self._open) and len(words_of(*cells.values())) > 1:
            raise NotationError(f"part the cards with {self._delimiter!r}, as the header does")
        return cells

    def _delimited(self, row: str, delimiter: str) -> dict[int, str] | None:
        """Each cell by the column whose label is above it; None if one has no label."""
        places = self._places
        if len(places) != len(self.columns):
            return None
        cells = {}
        for place, cell in enumerate(row.split(delimiter)):
            is_row_number = place < places[0] and "".join(words_of(cell)).isdigit()
            if words_of(cell) and not is_row_number:
                if place not in places:
                    return None
                cells[places.index(place)] = cell
        return cells

    def _aligned(self, row: str) -> dict[int, str]:
        """Each word by its column. A short row must be lined up beyond doubt."""
        words = _CELL.findall(row)
        for columns in range(len(self.columns)), self._open:
            if len(words) == len(columns):
                return dict(zip(columns, words, strict=True))
        readings = {self._columns_above(row, width) for width in _TAB_WIDTHS} - {()}
        if len(readings) != 1:
            raise NotationError(
                "can't tell which columns these cards are in: line them up under their "
                "labels, or write - in each empty place"
            )
        return dict(zip(readings.pop(), words, strict=True))

    def _columns_above(self, row: str, tab_width: int) -> tuple[int, ...]:
        """The column of each word; nothing if this row or the last is out of line."""
        labels = _spans(_LABEL, self._header, tab_width)
        if any(right[0] - left[0] < _NARROWEST for left, right in pairwise(labels)):
            return ()
        above = _labels_over(_spans(_CELL, self._above, tab_width), labels)
        columns = _labels_over(_spans(_CELL, row, tab_width), labels)
        is_lined_up = self._above is self._header or set(above) >= set(self._open)
        return columns if is_lined_up else ()


def resembles_header(line: str) -> bool:
    """Whether most words are column labels, in whatever order."""
    labels = [label.lower() in (*COLUMN_LETTERS, *_NUMBERS) for label in _LABEL.findall(line)]
    return sum(labels) > max(1, len(labels) / 2)


def _labels_over(words: list[Span], labels: list[Span]) -> tuple[int, ...]:
    """The label that each word stands under or just beside; nothing unless each has its own."""
    columns: list[int] = []
    for word in words:
        near = [column for column, label in enumerate(labels) if _overlap(word, label) >= 0]
        if len(near) > 1:
            near = [column for column in near if _overlap(word, labels[column]) > 0]
        if len(near) != 1 or near[0] in columns:
            return ()
        columns += near
    return tuple(columns)


def _spans(pattern: re.Pattern[str], line: str, tab_width: int) -> list[Span]:
    return [match.span() for match in pattern.finditer(line.expandtabs(tab_width))]


def _overlap(one: Span, other: Span) -> int:
    """How many character places two spans share: 0 if they only touch, less if they are apart."""
    return min(one[1], other[1]) - max(one[0], other[0])
