"""Tell what each line is: a title, a setting, a column, a row of a grid, or the stock."""

import difflib
import re
from collections.abc import Iterable
from typing import Final

from ...engine.errors import NotationError
from ...engine.moves import MOST_COLUMNS
from .draft import SETTINGS, Draft, Place, Setting, StockSize, Typed, at_place
from .grid import COLUMN_WORD, CardGrid, resembles_header
from .titles import lists_cards
from .words import (
    CARD_ADVICE,
    SEPARATORS,
    are_cards,
    pieces_of,
    quoted,
    read_cards,
    without_comment,
    words_of,
)

LONGEST_LINE: Final = 5_000


def _labelled(label: str, marks: str = ":=") -> re.Pattern[str]:
    """A line that has this label, then a mark or a separator, then the rest."""
    ending = rf"(?:[{SEPARATORS}]*+(?P<mark>[{marks}])|(?=[{SEPARATORS}|]|$))"
    return re.compile(rf"[{SEPARATORS}|]*+(?:[-*•] )?{label}{ending}(?P<rest>.*)", re.IGNORECASE)


_COLUMN: Final = _labelled(rf"(?:{COLUMN_WORD} ?)?(?P<label>[a-z]|[0-9]{{1,2}})", marks=":=.)")
_STOCK: Final = _labelled(r"stock(?: ?(?P<number>[0-9]{1,2})(?= ?:))?")
_DEAL: Final = _labelled(r"(?:deal|talon)(?: ?(?P<number>[0-9]{1,2}))?", marks=":=.)")
_NUMBERED_ROW: Final = _labelled(r"\(?(?P<number>[0-9]{1,2})", marks=":.)")
_SETTING: Final = _labelled(
    r"(?:number of (?=\w+\W+[0-9]))?(?P<name>ranks|suits|deck|done|finished"
    r"|deal[-_ ]?on(?:to)?[-_ ]?empty(?:[-_ ]columns?)?)"
)
_STOCK_SIZE: Final = re.compile(
    rf"[{SEPARATORS}]*+(?P<label>stock[{SEPARATORS}:=]++)?(?P<number>[0-9]{{1,2}}) "
    r"(?P<unit>deal|(?(label)card|deal))s?(?: left)?"
    rf"(?:[{SEPARATORS}]++(?P<rest>finished:.*)?)?",
    re.IGNORECASE,
)
# Nothing but separators, a ruled line or a code fence.
_BLANK: Final = re.compile(rf"[{SEPARATORS}|:+=_~`*\u2013\u2014\u2500-\u257f-]*|\s*```\w+\s*")


def read_lines(lines: Iterable[tuple[str, Place]]) -> Draft:
    reader = _LineReader()
    for line, place in lines:
        if not line.strip(" \t,;"):
            continue
        with at_place(place):
            if len(line) > LONGEST_LINE:
                raise NotationError(f"too long: the limit is {LONGEST_LINE:,} characters")
            reader.read(line if place.label else without_comment(line).rstrip(), place)
    return reader.finished()


class _LineReader:
    def __init__(self) -> None:
        self.draft = Draft()
        self._grid: CardGrid | None = None
        self._in_stock = False  # whether a line of bare cards is a deal
        self._first_row: int | None = None  # the number of the first numbered row of the stock
        self._labels: dict[str, Place] = {}  # the place of each column's label, in reading order

    def read(self, line: str, place: Place) -> None:
        has_columns = bool(self.draft.columns)
        if _BLANK.fullmatch(line) or (words_of(line) == ["##"] and not self._grid):
            return
        if match := _STOCK_SIZE.fullmatch(line):
            self._read_stock_size(match, place)
        elif (match := _SETTING.match(line)) and (match["mark"] or _is_short(match["rest"])):
            self._read_setting(match, place)
        elif match := _labelled_stock(line, has_columns):
            self._read_stock(match["rest"], place, match["number"])
        elif (match := _NUMBERED_ROW.match(line)) and self._is_row_of_stock(match):
            self._read_row_of_stock(match, place)
        elif not has_columns and (grid := CardGrid.under(line)):
            self._grid, self._in_stock = grid, False
            self.draft.columns = dict(enumerate(grid.columns))
        elif self._grid and not self._in_stock:
            self._grid.add_row(line, place)
        elif not self._grid and (match := _COLUMN.match(line)) and _is_labelled_cards(match):
            self._read_column(match["label"].lower(), match["rest"], place)
        elif self._in_stock and _has_cards(line):
            self._read_stock(line, place)
        else:
            _check_title(line, next(reversed(self.draft.titles.values()), ""), has_columns)
            self.draft.titles[place] = line

    def finished(self) -> Draft:
        has_stock = self.draft.stock or self.draft.stock_size
        if self._grid and not any(self._grid.columns) and not has_stock:
            raise NotationError("there are no cards under the row of column labels")
        return self.draft

    def _read_column(self, label: str, cards: str, place: Place) -> None:
        first = next(iter(self._labels), label)
        if label.isdigit() != first.isdigit():
            raise NotationError(
                "label the columns with letters or with numbers, not with both, "
                "and begin each deal with 'stock:'"
            )
        if not label.isdigit():
            index = ord(label[0]) - ord("a")
        elif int(first) == 0:
            index = int(label)
        else:
            index = (int(label) or MOST_COLUMNS) - 1  # 1 to 9 and then 0, as on a keyboard
        if index >= MOST_COLUMNS:
            raise NotationError(f"there is no column {label}: a game has ten at most")
        if index in self.draft.columns:
            earlier = dict(zip(self.draft.columns, self._labels.values(), strict=True))[index]
            raise NotationError(_twice(f"column {label}", earlier))
        self._labels[label], self._in_stock = place, False
        self.draft.columns[index] = [Typed(card, place) for card in read_cards(cards)]

    def _is_row_of_stock(self, row: re.Match[str]) -> bool:
        """Whether a numbered line under the stock is a deal: it is, unless it can be a column."""
        if not (self._in_stock and self.draft.columns and _has_cards(row["rest"])):
            return False
        has_numbered_columns = any(label.isdigit() for label in self._labels)
        is_new = row["number"] not in self._labels and self._first_row is None
        return not (has_numbered_columns and is_new)

    def _read_row_of_stock(self, row: re.Match[str], place: Place) -> None:
        """Late in a game the deals that are left may be numbered 4 and 5."""
        if self._first_row is None:
            self._first_row = int(row["number"]) - len(self.draft.stock)
        self._read_stock(row["rest"], place, row["number"], self._first_row)

    def _read_stock(
        self, text: str, place: Place, ordinal: str | None = None, first: int = 1
    ) -> None:
        if ordinal and int(ordinal) != first + len(self.draft.stock):
            raise NotationError("list the deals in dealing order, and number them from 1")
        self._in_stock = True
        if words_of(text) == ["0"]:
            return
        pieces = pieces_of(text)
        if any(map(str.isdigit, pieces[:2])) and not any(map(are_cards, pieces)):
            raise NotationError(
                f"can't read {quoted(text)}: write the stock's cards, as in 'stock: 7H 2S', "
                "or how many deals are left, as in 'stock: 3 deals'"
            )
        if cards := read_cards(text.replace("|", " ")):
            self.draft.stock.append([Typed(card, place) for card in cards])

    def _read_stock_size(self, match: re.Match[str], place: Place) -> None:
        if earlier := self.draft.stock_size:
            raise NotationError(_twice("the stock's size", earlier.place))
        self.draft.stock_size = StockSize(int(match["number"]), match["unit"].lower(), place)
        self.read(match["rest"] or "", place)

    def _read_setting(self, match: re.Match[str], place: Place) -> None:
        name = match["name"].casefold().replace("finished", "done")
        name = name if name in SETTINGS else "deal_on_empty"
        if earlier := self.draft.settings.get(name):
            raise NotationError(_twice(f"'{name}'", earlier.place))
        self.draft.settings[name] = Setting(" ".join(words_of(match["rest"])), place)


def _twice(what: str, first: Place) -> str:
    if first.label:
        return f"{what} is given twice, first in part {first.number}"
    return f"{what} is on {first} already"


def _labelled_stock(line: str, has_columns: bool) -> re.Match[str] | None:
    """Tell "Stock" and "Deal 1: 7C 3S" from titles such as "Stock photo" and "Deal 1: hard"."""
    if match := _STOCK.match(line):
        return match if has_columns or _is_labelled_cards(match) else None
    if (match := _DEAL.match(line)) and _has_cards(match["rest"]):
        return match if match["number"] or lists_cards(match["rest"]) else None
    return None


def _is_short(value: str) -> bool:
    """Whether this can be a setting's value that lacks its colon, as in a spreadsheet's row."""
    words = words_of(value)
    return bool(words) and all(len(word) <= (5 if len(words) == 1 else 1) for word in words)


def _is_labelled_cards(match: re.Match[str]) -> bool:
    """Tell "a 7C 3S" and "a:" from a title such as "A hard deal"."""
    rest = match["rest"]
    return match["mark"] in (":", "=") or not words_of(rest.strip(" -")) or _has_cards(rest)


def _has_cards(text: str) -> bool:
    """Whether most words are cards, so that any other is a slip and not prose."""
    pieces = pieces_of(text)
    return 2 * sum(map(are_cards, pieces)) > len(pieces) or are_cards(text)


def _check_title(line: str, previous: str, has_columns: bool) -> None:
    """Pass over a title above the columns. Anything else that is not understood is an error."""
    label, colon, _ = line.partition(":")
    known = (*SETTINGS, "stock")
    if colon and (meant := difflib.get_close_matches(label.strip().lower()[:30], known, 1, 0.8)):
        raise NotationError(f"{quoted(label)} is not a label: did you mean '{meant[0]}'?")
    has_cards = _has_cards(line) or lists_cards(line)
    if has_cards and resembles_header(previous):
        raise NotationError(
            f"the header above, {quoted(previous)}, must hold only the columns, in order from "
            "a or from 1"
        )
    if has_cards:
        raise NotationError(
            f"can't tell where {quoted(line)} belongs: begin it with its column ('a:'), "
            "with 'stock:', or with # if it is a comment, or put a row of column letters above "
            f"a grid. For a card, {CARD_ADVICE}"
        )
    if has_columns:
        raise NotationError(f"can't read {quoted(line)}: put # before a comment")
