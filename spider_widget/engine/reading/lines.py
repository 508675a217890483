"""Tell what each line is: a title, a setting, a column, a row of a grid, or the stock."""

import difflib
import re
from typing import Final

from ..errors import NotationError
from ..moves import MOST_COLUMNS
from .draft import Draft, Setting, Typed, on_line
from .grid import COLUMN_WORD, Grid, resembles_header
from .words import SEPARATORS, are_cards, quoted, read_cards, without_comment, words_of

LONGEST_LINE: Final = 5_000

_SETTINGS: Final = ("ranks", "suits", "deck", "done", "deal_on_empty")


def _labelled(label: str, marks: str = ":=") -> re.Pattern[str]:
    """A line that has this label, then a mark or a separator, then the rest."""
    ending = rf"(?:[{SEPARATORS}]*+(?P<mark>[{marks}])|(?=[{SEPARATORS}|]|$))"
    return re.compile(rf"[{SEPARATORS}|]*+(?:[-*•] )?{label}{ending}(?P<rest>.*)", re.IGNORECASE)


_COLUMN: Final = _labelled(rf"(?:{COLUMN_WORD} ?)?(?P<label>[a-z]|[0-9]{{1,2}})", marks=":=.)")
_STOCK: Final = _labelled(r"stock(?: ?(?P<number>[0-9]{1,2})(?= ?:))?")
_SETTING: Final = _labelled(r"(?P<name>ranks|suits|deck|done|finished|deal[-_ ]?on[-_ ]?empty)")
_DEALS_LEFT: Final = re.compile(
    rf"[{SEPARATORS}]*+(?:stock[{SEPARATORS}:=]++)?(?P<deals>[0-9]{{1,2}}) deals?(?: left)?"
    rf"(?:[{SEPARATORS}]++(?P<rest>finished:.*)?)?",
    re.IGNORECASE,
)
# Nothing but separators, a ruled line or a code fence.
_BLANK: Final = re.compile(rf"[{SEPARATORS}|:+=_~`*\u2013\u2014\u2500-\u257f-]*|\s*```\w+\s*")


def read_lines(lines: list[str]) -> Draft:
    reader = _LineReader()
    for number, line in enumerate(lines, start=1):
        if line.strip(" \t,;"):
            with on_line(number):
                if len(line) > LONGEST_LINE:
                    raise NotationError(f"too long: the limit is {LONGEST_LINE:,} characters")
                reader.read(without_comment(line).rstrip(), number)
    return reader.finished()


class _LineReader:
    def __init__(self) -> None:
        self.draft = Draft()
        self._grid: Grid | None = None
        self._in_stock = False  # whether a line of bare cards is a deal
        self._title = ""  # the last line that was passed over
        self._labels: dict[str, int] = {}  # the line of each column's label, in reading order

    def read(self, line: str, number: int) -> None:
        has_columns = bool(self.draft.columns)
        if _BLANK.fullmatch(line) or (words_of(line) == ["##"] and not self._grid):
            return
        if match := _DEALS_LEFT.fullmatch(line):
            self._read_deals_left(match, number)
        elif (match := _SETTING.match(line)) and (match["mark"] or _is_short(match["rest"])):
            self._read_setting(match, number)
        elif (match := _STOCK.match(line)) and (has_columns or _is_labelled_cards(match)):
            self._read_stock(match["rest"], number, match["number"])
        elif not has_columns and (grid := Grid.under(line)):
            self._grid, self._in_stock = grid, False
            self.draft.columns = dict(enumerate(grid.columns))
        elif self._grid and not self._in_stock:
            self._grid.add_row(line, number)
        elif not self._grid and (match := _COLUMN.match(line)) and _is_labelled_cards(match):
            self._read_column(match["label"].lower(), match["rest"], number)
        elif self._in_stock and _has_cards(line):
            self._read_stock(re.sub(r"^\W*[0-9]{1,2}[:.)]", "", line), number)
        else:
            _check_title(line, self._title, has_columns)
            self._title = line

    def finished(self) -> Draft:
        has_stock = self.draft.stock or self.draft.unknown_deals
        if self._grid and not any(self._grid.columns) and not has_stock:
            raise NotationError("there are no cards under the row of column labels")
        return self.draft

    def _read_column(self, label: str, cards: str, number: int) -> None:
        first = next(iter(self._labels), label)
        if label.isdigit() != first.isdigit():
            raise NotationError("label the columns with letters or with numbers, not with both")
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
            raise NotationError(f"column {label} is on line {earlier} already")
        self._labels[label], self._in_stock = number, False
        self.draft.columns[index] = [Typed(card, number) for card in read_cards(cards)]

    def _read_stock(self, text: str, number: int, ordinal: str | None = None) -> None:
        if ordinal and int(ordinal) != len(self.draft.stock) + 1:
            raise NotationError("list the deals in dealing order, and number them from 1")
        self._in_stock = True
        if words_of(text) != ["0"] and (cards := read_cards(text.replace("|", " "))):
            self.draft.stock.append([Typed(card, number) for card in cards])

    def _read_deals_left(self, match: re.Match[str], number: int) -> None:
        if earlier := self.draft.unknown_deals:
            raise NotationError(f"the deals left are on line {earlier.line} already")
        self.draft.unknown_deals = Setting(match["deals"], number)
        self.read(match["rest"] or "", number)

    def _read_setting(self, match: re.Match[str], number: int) -> None:
        name = match["name"].casefold().replace("finished", "done")
        name = name if name in _SETTINGS else "deal_on_empty"
        if earlier := self.draft.settings.get(name):
            raise NotationError(f"'{name}' is on line {earlier.line} already")
        self.draft.settings[name] = Setting(" ".join(words_of(match["rest"])), number)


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
    words = words_of(re.sub("[|()<>]", " ", text))
    return 2 * sum(map(are_cards, words)) > len(words) or are_cards(text)


def _check_title(line: str, previous: str, has_columns: bool) -> None:
    """Pass over a title above the columns. Anything else that is not understood is an error."""
    label, colon, _ = line.partition(":")
    known = (*_SETTINGS, "stock")
    if colon and (meant := difflib.get_close_matches(label.strip().lower()[:30], known, 1, 0.8)):
        raise NotationError(f"{quoted(label)} is not a label: did you mean '{meant[0]}'?")
    if _has_cards(line) and resembles_header(previous):
        raise NotationError(
            f"the header above, {quoted(previous)}, must hold only the columns, in order from "
            "a or from 1"
        )
    if _has_cards(line):
        raise NotationError(
            f"can't tell where {quoted(line)} belongs: begin the line with its column "
            "('a:') or 'stock:', or put a row of column letters above a grid"
        )
    if has_columns:
        raise NotationError(f"can't read {quoted(line)}: put # before a comment")
