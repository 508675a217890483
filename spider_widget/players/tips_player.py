"""A player made of the tips that every guide to Spider gives."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields

from ..common.errors import switch
from ..engine.columns import pile_length
from ..engine.effects import LiesOn, before_and_after
from ..engine.errors import IllegalMoveError
from ..engine.moves import Move
from ..engine.plans import fill_and_deal
from ..engine.position import Position, check_position


@dataclass(frozen=True, kw_only=True)
class Tips:
    """A player that follows the well-known tips. Switch one off to see what it is worth.

    It weighs only moves that put a run, or a mixed pile that there is room to carry, in a better
    place. The first five tips choose among them, and each breaks the ties of the one before.

    Attributes:
        build_in_suit: Prefer a card of the same suit, and split a run to make a longer one.
        make_empty_columns: Prefer a move that empties a column.
        build_on_higher_cards: Move the highest card first.
        turn_cards: Prefer a move that turns a card.
        keep_columns_even: Take from long columns and add to short ones.
        accept_mixed_builds: If off, it never builds on another suit.
        delay_dealing: If off, it deals as soon as no move turns a card.

    >>> position = Position.from_text("ranks: 3\\na: AH 3H\\nb: 2H AS 3S\\nc: 2S")
    >>> Tips()(position), Tips(build_in_suit=False)(position)
    ([<Move cb1>], [<Move ca1>])
    """

    build_in_suit: bool = True
    make_empty_columns: bool = True
    turn_cards: bool = True
    delay_dealing: bool = True
    build_on_higher_cards: bool = True
    keep_columns_even: bool = True
    accept_mixed_builds: bool = True

    def __post_init__(self) -> None:
        for tip in fields(self):
            switch(tip.name, getattr(self, tip.name))

    def __call__(self, position: Position) -> list[Move] | None:
        position = check_position(position).masked()
        options = sorted(self._options(position), key=lambda move: self._rank(position, move))
        if not self.delay_dealing and (deal := fill_and_deal(position)):
            turning = (m for m in options if before_and_after(position, m)[0] is LiesOn.FACE_DOWN)
            return _first_playable(position, turning) or deal
        return _first_playable(position, options) or fill_and_deal(position)

    def _options(self, position: Position) -> Iterator[Move]:
        """The runs and piles that would be better off elsewhere."""
        columns = position.columns
        takers: dict[int, list[int]] = {}
        for index, column in enumerate(columns):
            if column:
                takers.setdefault(column[-1].rank - 1, []).append(index)
        empty = [index for index, column in enumerate(columns) if not column][:1]
        for source, column in enumerate(columns):
            for count in range(1, pile_length(column) + 1):
                for target in takers.get(column[-count].rank, []) + empty:
                    if self._is_better(position, move := Move(source, target, count)):
                        yield move

    def _is_better(self, position: Position, move: Move) -> bool:
        before, after = before_and_after(position, move)
        if before is after is LiesOn.SAME_SUIT and self.build_in_suit:
            # Cards only ever pass from a run to a longer one, so this makes no circle either.
            runs = position.runs
            left, joined = len(runs[move.source][-1]), len(runs[move.target][-1])
            return move.count < left < move.count + joined
        return after > before and (self.accept_mixed_builds or after is not LiesOn.OTHER_SUIT)

    def _rank(self, position: Position, move: Move) -> tuple[int, ...]:
        """Sorts the best move first. A tip that is off sees no difference between moves."""
        before, after = before_and_after(position, move)
        source, target = position.columns[move.source], position.columns[move.target]
        return (
            self.build_in_suit * (after is not LiesOn.SAME_SUIT),
            self.make_empty_columns * (before is not LiesOn.TABLE),
            self.build_on_higher_cards * -source[-move.count].rank,
            self.turn_cards * (before is not LiesOn.FACE_DOWN),
            self.keep_columns_even * (len(target) - len(source)),
        )


def _first_playable(position: Position, options: Iterable[Move]) -> list[Move] | None:
    for move in options:
        with suppress(IllegalMoveError):  # a mixed pile, and no room to carry it
            return position.pile_moves(move)
    return None


tips = Tips()
