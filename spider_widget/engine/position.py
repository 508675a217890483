"""A position: where every card lies, and under which rules."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import total_ordering
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

from ..common.display import ShownAsPicture
from ..common.errors import SpiderError, instance_of, switch, whole_number
from ..common.wording import counted
from . import rules
from .cards import HIDDEN, KING, UNKNOWN, UNKNOWN_BIT, Card, turned_down, turned_up
from .columns import Column, covered, face_down_count, masked_column, runs_in, settled
from .deck import check_deck, in_suit_order, sets_in, unseen_cards
from .effects import Effect, effect_of
from .moves import DEAL, MOST_COLUMNS, Move, column_letter
from .plans import Plan, nearest_plans

if TYPE_CHECKING:
    from fractions import Fraction

    from ..draw.svg import Svg
    from ..formats.text import Moves


class Status(StrEnum):
    """Whether a game is "playing", "won", or "stuck" without a legal move or deal. It is a string.

    That a game can't be won is the solver's `Verdict`, and not a status.
    """

    PLAYING = "playing"
    WON = "won"
    STUCK = "stuck"


@total_ordering
class Position(ShownAsPicture):
    """Where every card lies. Immutable and hashable; get one from a `Game` or `from_text`.

    Positions are equal when the same cards lie in the same places under the same rules. Their
    order means nothing but is fixed, so that search code can break ties with it. `runs`,
    `face_down`, `unseen`, `effect`, `plans` and `outcomes` use only what is in sight.

    >>> position = Position.from_text("ranks: 3\\na: 3S 2S\\nb: AS")
    >>> position.legal_moves()
    [<Move ba1>]
    >>> position.after("ba").is_won
    True
    """

    __slots__ = ("_columns", "_deal_on_empty", "_done", "_ranks", "_sets", "_stock")
    _columns: tuple[Column, ...]
    _stock: tuple[Column, ...]
    _ranks: int
    _deal_on_empty: bool
    _sets: str
    _done: str

    def __init__(self, *arguments: object, **options: object) -> None:
        raise SpiderError(
            "get a position from Position.from_text(text), Position.from_cards(columns) "
            "or Game(...).position"
        )

    @classmethod
    def from_text(cls, text: str | bytes, *, deal_on_empty: bool | None = None) -> Position:
        """Read a position as `to_text` writes it, or as people type it.

        `deal_on_empty` overrides the text's dealing rule, which is the strict one if unstated.
        """
        from ..formats.text import read_position

        return read_position(text, deal_on_empty)

    @classmethod
    def from_cards(
        cls,
        columns: Iterable[Iterable[int]],
        stock: Iterable[Iterable[int]] = (),
        *,
        ranks: int | None = None,
        deal_on_empty: bool = False,
        sets: Iterable[str] | None = None,
        done: Iterable[str] = (),
    ) -> Position:
        """Make a position of cards, or of their numbers. Each argument becomes that member.

        If every card is known, `ranks` and `sets` follow from them. If not, give `sets`, as in
        `sets="SSHH"`, and `ranks` unless it is 13.
        """
        from .building import position_from_cards

        return position_from_cards(columns, stock, ranks, deal_on_empty, sets, done)

    def to_text(self, *, one_line: bool = False) -> str:
        """The text that `from_text` reads back. It holds hidden cards: mask first to share it.

        With `one_line`, it is `[ranks: 3 / a: 3S AS / b: 2S]`, for a CSV cell, a log or a message.
        """
        from ..formats.text.writing import position_text

        return position_text(self, switch("one_line", one_line))

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """The cards of each column, buried card first."""
        return self._columns

    @property
    def stock(self) -> tuple[tuple[Card, ...], ...]:
        """The deals still to come, next first; each has one face-down card for each column."""
        return self._stock

    @property
    def ranks(self) -> int:
        """How many cards make a set: 13, or fewer in a small game."""
        return self._ranks

    @property
    def deal_on_empty(self) -> bool:
        """Whether a deal is allowed while a column is empty."""
        return self._deal_on_empty

    @property
    def sets(self) -> tuple[str, ...]:
        """The suit of each set that is still in play."""
        return tuple(self._sets)

    @property
    def done(self) -> tuple[str, ...]:
        """The suit of each finished set, in the order they left the table."""
        return tuple(self._done)

    @property
    def runs(self) -> tuple[tuple[tuple[Card, ...], ...], ...]:
        """For each column its face-up runs of one suit, buried run first. Only the last moves."""
        return tuple(map(runs_in, self._columns))

    @property
    def face_down(self) -> tuple[int, ...]:
        """For each column its number of face-down cards."""
        return tuple(map(face_down_count, self._columns))

    @property
    def unseen(self) -> Counter[Card]:
        """How many of each card are not in sight, whether face down or in the stock."""
        in_sight = (card for card in chain(*self._columns) if card.face_up)
        return Counter(unseen_cards(in_sight, self._sets, self._ranks))

    @property
    def is_won(self) -> bool:
        """Whether every set has left the table."""
        return not self._sets

    @property
    def is_known(self) -> bool:
        """Whether every card is known, as the solver needs. See `masked` and `sample`."""
        return not any(card & UNKNOWN_BIT for card in cards_in(self))

    @property
    def status(self) -> Status:
        """Won, stuck (no legal move or deal is left), or else playing."""
        if self.is_won:
            return Status.WON
        # An exposed card that nobody has named yet may well have a move.
        if self.legal_moves() or any(column[-1:] == (UNKNOWN,) for column in self._columns):
            return Status.PLAYING
        return Status.STUCK

    def legal_moves(self) -> list[Move]:
        """Every legal move, ordered by source, then count, then target; the deal comes last.

        The list finds a move by its text too, with `in`, `index`, `count` and `remove`, and text
        without a count fits any count. In a slice, a copy or any other list, compare `str(move)`.
        """
        moves = rules.card_moves(self._columns)
        if self._stock and (self._deal_on_empty or all(self._columns)):
            moves.append(DEAL)
        return moves

    def after(self, move: Move | str) -> Position:
        """The position that a move leads to, with cards turned and finished sets lifted.

        An illegal move raises `IllegalMoveError`. In a masked position the card that turns is
        unknown, so it neither moves nor takes a card. In any other it is the true card, so a search
        peeks unless it starts from `masked()`.
        """
        move = rules.legal_move(self, move)
        if move is DEAL:
            dealt = map(covered, self._columns, map(turned_up, self._stock[0]))
            return with_cards(self, list(dealt), self._stock[1:], range(len(self._columns)))
        columns = list(self._columns)
        source = columns[move.source]
        columns[move.target] += source[-move.count :]
        columns[move.source] = source[: -move.count]
        return with_cards(self, columns, self._stock, (move.target, move.source))

    def effect(self, move: Move | str) -> Effect:
        """What a legal move does, as far as a player can tell before making it."""
        return effect_of(self, rules.legal_move(self, move))

    def plans(self, limit: int | None = 10_000) -> Iterator[Plan]:
        """The lines that end at a turned card, a deal or a win: shortest first, and lazily.

        No two have the same end, and none uses a hidden card. Empty columns allow millions of
        lines, so the search stops after the moves of `limit` positions, unless that is None.
        If it has found nothing by then, the one plan is to fill the empty columns and deal.
        The win of a full-size endgame is usually too far away for it.
        """
        limit = None if limit is None else whole_number("limit", limit, 1)
        return nearest_plans(self.masked(), limit)

    def outcomes(self) -> list[tuple[Fraction, Position]]:
        """A (probability, masked position) for each card that the leftmost exposed `??` can be.

        Without one the list is empty, and the player is to move. An outcome has outcomes of its
        own after a deal, or if its card finishes a set and so turns another. It counts only what a
        player sees: a face-down card may come up here, even if this position knows where it lies.
        """
        from .chance import list_turns

        if not any(column[-1:] == (UNKNOWN,) for column in self._columns):
            return []
        return [(turn.probability, turn.end) for turn in list_turns(self.masked())]

    def pile_moves(self, move: Move | str) -> list[Move]:
        """The fewest legal moves that carry a pile of mixed suits, as a drag on the table does."""
        from .piles import pile_moves

        return pile_moves(self, move)

    def masked(self) -> Position:
        """What a player sees: face-down cards and the stock become unknown."""
        columns = list(map(masked_column, self._columns))
        return with_cards(self, columns, tuple((HIDDEN,) * len(row) for row in self._stock), ())

    def sample(self, seed: int | None = None) -> Position:
        """A full position that agrees with this one: the unknown cards are dealt at random."""
        unseen = unseen_cards(cards_in(self), self._sets, self._ranks)
        random.Random(None if seed is None else whole_number("seed", seed, 0)).shuffle(unseen)

        def filled(card: Card) -> Card:
            if card.is_known:
                return card
            return unseen.pop() if card.face_up else turned_down(unseen.pop())

        columns = [tuple(map(filled, column)) for column in self._columns]
        stock = tuple(tuple(map(filled, row)) for row in self._stock)
        return with_cards(self, columns, stock, range(len(columns)))

    def svg(
        self,
        *,
        arrows: Moves = (),
        show_hidden: bool = False,
        width: int | None = None,
    ) -> Svg:
        """Draw the position, `width` pixels wide, with the face-down cards if `show_hidden`.

        `arrows` are moves as `Game.play` takes them. If all are legal now they are drawn as
        choices, and otherwise as a numbered line.
        """
        from ..draw.cards.position import position_svg

        return position_svg(self, arrows=arrows, show_hidden=show_hidden, width=width)

    def _identity(self) -> tuple[Any, ...]:
        return self._columns, self._stock, self._ranks, self._deal_on_empty, self._sets

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._identity() == other._identity()

    def __lt__(self, other: Position) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._identity() < other._identity()

    def __hash__(self) -> int:
        return hash((self._columns, len(self._stock)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _assemble, (*self._identity(), self._done)

    def __str__(self) -> str:
        from ..formats.text.writing import position_grid

        return position_grid(self)

    def __repr__(self) -> str:
        exposed = " ".join(repr(column[-1]) if column else "--" for column in self._columns)
        return f"<Position {exposed}, {counted(len(self._stock), 'deal')} left>"


def make_position(
    columns: Iterable[Iterable[Card]],
    stock: Iterable[Iterable[Card]] = (),
    *,
    ranks: int = KING,
    deal_on_empty: bool = False,
    sets: Iterable[str] | None = None,
    done: Iterable[str] = (),
) -> Position:
    """Check and build a position. `sets` (those in play) may be left out if all cards are known."""
    table = [tuple(column) for column in columns]
    deals = tuple(tuple(map(turned_down, row)) for row in stock)
    ranks = whole_number("ranks", ranks, 2, KING)
    whole_number("the number of columns", len(table), 1, MOST_COLUMNS)
    for index, column in enumerate(table):
        if any(lower.face_up and not upper.face_up for lower, upper in pairwise(column[:-1])):
            raise SpiderError(
                f"column {column_letter(index)} has a face-down card on top of a face-up one"
            )
    if any(len(row) != len(table) for row in deals):
        raise SpiderError(f"each deal needs {len(table)} cards, one for each column")
    cards = list(chain(*table, *deals))
    if sets is None:
        if not all(card.is_known for card in cards):
            raise SpiderError("with unknown cards, the deck must be named")
        sets = sets_in(cards, ranks)
    in_play = in_suit_order(sets)
    check_deck(cards, in_play, ranks)
    rule = switch("deal_on_empty", deal_on_empty)
    blank = _assemble((), (), ranks, rule, in_play, "".join(done))
    return with_cards(blank, table, deals, range(len(table)))


def with_cards(
    position: Position, columns: list[Column], stock: tuple[Column, ...], touched: Iterable[int]
) -> Position:
    """The same game with other cards, once the touched columns have settled."""
    ranks, sets, done = position._ranks, position._sets, position._done
    for index in touched:
        columns[index], finished = settled(columns[index], ranks)
        for suit in finished:
            sets, done = sets.replace(suit, "", 1), done + suit
    return _assemble(tuple(columns), stock, ranks, position._deal_on_empty, sets, done)


def under_rule(position: Position, deal_on_empty: bool) -> Position:
    """The same cards under a dealing rule."""
    rule, sets, done = switch("deal_on_empty", deal_on_empty), position._sets, position._done
    return _assemble(position.columns, position.stock, position.ranks, rule, sets, done)


def cards_in(position: Position) -> Iterator[Card]:
    """Every card of the columns and of the stock."""
    return chain(*position.columns, *position.stock)


def check_position(position: object) -> Position:
    return instance_of(position, Position, "use game.position or Position.from_text(text)")


def _assemble(
    columns: tuple[Column, ...],
    stock: tuple[Column, ...],
    ranks: int,
    deal_on_empty: bool,
    sets: str,
    done: str,
) -> Position:
    position = object.__new__(Position)
    position._columns = columns
    position._stock = stock
    position._ranks = ranks
    position._deal_on_empty = deal_on_empty
    position._sets = sets
    position._done = done
    return position
