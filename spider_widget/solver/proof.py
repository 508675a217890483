"""The complete search, which alone may call a position lost.

It goes breadth first through every legal move and compares positions card by card, so a win
that it finds is a shortest one. It leaves out only what provably changes nothing: after the last
deal the order of the columns and the positions that are lost even in an easier game, and before it
positions with too few cards ever to deal again.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterator
from typing import Final

from ..engine.cards import FACE_DOWN_BIT, RANK_BITS
from ..engine.moves import DEAL, MOVES, Move
from ..engine.position import Position
from ..engine.rules import fewest_cards_to_deal
from .relaxation import Relaxation, outline_of

MOST_POSITIONS: Final = 400_000  # about 150 MB
_BATCH: Final = 32

# Columns as bytes of card codes, which are quick to cut and compare; and the deals made.
State = tuple[tuple[bytes, ...], int]


class TooManyPositionsError(Exception):
    """The complete search would not fit in memory."""


def prove(position: Position) -> Generator[int, None, list[Move] | None]:
    """Return a shortest win, or None if there is none. Yields the size of each step to come."""
    rules, relaxation = _Rules(position), Relaxation(position.ranks)
    start: State = (tuple(map(bytes, position.columns)), 0)
    reached_by: dict[bytes, tuple[bytes, Move] | None] = {rules.key(start): None}
    queue = deque([start])
    while queue:
        if len(reached_by) > MOST_POSITIONS:
            raise TooManyPositionsError
        batch = min(len(queue), _BATCH)
        yield batch
        for _ in range(batch):
            state = queue.popleft()
            key = rules.key(state)
            columns, deals = state
            if deals == len(rules.stock):
                if not any(columns):
                    return _line_to(key, reached_by)
                if (yield from relaxation.is_lost(outline_of(columns))):
                    continue
            for move, child in rules.children(state):
                if (child_key := rules.key(child)) not in reached_by:
                    reached_by[child_key] = key, move
                    queue.append(child)
    return None


def _line_to(key: bytes, reached_by: dict[bytes, tuple[bytes, Move] | None]) -> list[Move]:
    line = []
    while step := reached_by[key]:
        key, move = step
        line.append(move)
    return line[::-1]


class _Rules:
    """The engine's rules on bytes, several times faster. Tests hold the two together."""

    def __init__(self, position: Position) -> None:
        self.ranks, self.deal_on_empty = position.ranks, position.deal_on_empty
        self.fewest_cards = fewest_cards_to_deal(position)
        self.stock = [[bytes([card & ~FACE_DOWN_BIT]) for card in row] for row in position.stock]

    def key(self, state: State) -> bytes:
        columns, deals = state
        return b"\0".join(columns if deals < len(self.stock) else sorted(columns)) + bytes([deals])

    def children(self, state: State) -> Iterator[tuple[Move, State]]:
        columns, deals = state
        empty = [index for index, column in enumerate(columns) if not column]
        if deals == len(self.stock):
            empty = empty[:1]
        elif self.deal_on_empty or not empty:
            dealt = map(bytes.__add__, columns, self.stock[deals])
            yield DEAL, (tuple(map(self.settled, dealt)), deals + 1)
        elif sum(map(len, columns)) < self.fewest_cards:
            return

        takers: dict[int, list[int]] = {}
        for index, column in enumerate(columns):
            if column:
                takers.setdefault((column[-1] & RANK_BITS) - 1, []).append(index)
        for source, column in enumerate(columns):
            for count in range(1, len(column) + 1):
                if column[-count] != column[-1] + count - 1:
                    break
                for target in takers.get(column[-count] & RANK_BITS, []) + empty:
                    child = list(columns)
                    child[source] = self.settled(column[:-count])
                    child[target] = self.settled(columns[target] + column[-count:])
                    yield MOVES[source][count][target], (tuple(child), deals)

    def settled(self, column: bytes) -> bytes:
        if not column:
            return column
        exposed = column[-1]
        if exposed & FACE_DOWN_BIT:
            return column[:-1] + bytes([exposed & ~FACE_DOWN_BIT])
        if exposed & RANK_BITS == 1 and column.endswith(
            bytes(range(exposed + self.ranks - 1, exposed - 1, -1))
        ):
            return self.settled(column[: -self.ranks])
        return column
