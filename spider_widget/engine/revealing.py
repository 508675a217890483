"""Naming unknown cards, for someone who follows a game that another program deals.

A card is named where it lay at the start, and the history is played again from there. So the
card stays known through undo, on every line, and in a save.
"""

from collections.abc import Mapping

from ..common.errors import SpiderError
from ..common.wording import listed, named
from .cards import UNKNOWN, Card, turned_down
from .errors import IllegalMoveError
from .history import HistoryTree
from .moves import COLUMN_LETTERS
from .position import Position, make_position


def unnamed_columns(position: Position) -> list[int]:
    """The columns whose exposed card is unknown."""
    return [index for index, column in enumerate(position.columns) if column[-1:] == (UNKNOWN,)]


def check_nothing_is_buried(position: Position) -> None:
    """Refuse a deal onto an unknown card: once covered, it could no longer be named."""
    if unnamed := unnamed_columns(position):
        letters = [COLUMN_LETTERS[index] for index in unnamed]
        raise IllegalMoveError(
            f"a deal would bury the ?? on {named('column', letters)}: "
            f"fill it in first, as in game.reveal('{letters[0]}', '7H')"
        )


def reveal(history: HistoryTree, cards: Mapping[int, Card], correct: bool) -> None:
    """Give the exposed cards of these columns their names: all of them, or none."""
    start, now = history.root.position, history.current.position
    columns, stock = list(map(list, start.columns)), list(map(list, start.stock))
    for index, card in cards.items():
        letter, column = COLUMN_LETTERS[index], now.columns[index]
        if not column:
            raise SpiderError(f"column {letter} is empty")
        if column[-1] not in (UNKNOWN, card):
            if start.is_known:
                raise SpiderError(f"column {letter} shows {column[-1]}, and no card is unknown")
            if not correct:
                raise SpiderError(
                    f"column {letter} shows {column[-1]} already: "
                    "if that was a slip, add correct=True"
                )
        deal, origin, height = _origin(history, index)
        if deal is not None:
            stock[deal][origin] = card
        else:
            columns[origin][height] = card if columns[origin][height].face_up else turned_down(card)
    try:
        history.replay_from(
            make_position(
                columns,
                stock,
                ranks=start.ranks,
                deal_on_empty=start.deal_on_empty,
                sets=start.sets,
                done=start.done,
            )
        )
    except SpiderError as error:
        raise SpiderError(f"with {listed(cards.values())}, {error}; nothing was changed") from None


def _origin(history: HistoryTree, column: int) -> tuple[int | None, int, int]:
    """Where a column's exposed card was at the start: its deal (if any), column and height."""
    node = history.current
    height = len(node.position.columns[column]) - 1
    while node.parent and node.move:
        move, before = node.move, node.parent.position
        landed = height - len(before.columns[column])  # negative if it was there already
        if landed >= 0 and move.is_deal:
            return len(history.root.position.stock) - len(before.stock), column, 0
        if landed >= 0:
            column, height = move.source, len(before.columns[move.source]) - move.count + landed
        node = node.parent
    return None, column, height
