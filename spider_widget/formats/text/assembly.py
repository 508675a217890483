"""Check what a text says, line by line, and make the position."""

from collections.abc import Callable
from itertools import chain, pairwise
from typing import TypeVar

from ...common.wording import counted
from ...engine.cards import HIDDEN, KING, UNKNOWN, Card, turned_up
from ...engine.deck import MOST_CARDS
from ...engine.errors import NotationError
from ...engine.moves import COLUMN_LETTERS
from ...engine.position import Position, make_position
from .decks import Tally
from .draft import Draft, Typed, at_place
from .titles import check_titles
from .words import SWITCHES, quoted, read_suits

_Value = TypeVar("_Value")


def assemble(draft: Draft, deal_on_empty: bool | None) -> Position:
    def setting(name: str, read: Callable[[str], _Value], default: _Value) -> _Value:
        if name not in draft.settings:
            return default
        with at_place(draft.settings[name].place):
            return read(draft.settings[name].value)

    ranks = setting("ranks", lambda value: _number("ranks", value, 2, KING), KING)
    suits = setting("suits", lambda value: _number("suits", value, 1, 4), None)
    deck = setting("deck", lambda value: _sets(value, ranks), None)
    done = setting("done", lambda value: _sets(value, ranks), "")
    rule = setting("deal_on_empty", _switch, False)
    if deck is not None and suits not in (None, len(set(deck))):
        with at_place(draft.settings["deck"].place):
            raise NotationError(f"this deck does not have {counted(suits or 0, 'suit')}")

    columns = _columns(draft)
    check_titles(draft)
    stock = _stock(draft, len(columns))
    typed = sorted(chain(*columns, *stock), key=lambda card: card.place)
    _check_cards(typed, ranks)
    sets, done = Tally(typed, ranks, len(columns), done).sets_and_done(suits, deck)
    if (size := len(sets + done) * ranks) > MOST_CARDS:
        raise NotationError(
            f"{size} cards, counting finished sets, but a game has {MOST_CARDS} at most"
        )
    return make_position(
        map(_lying, columns),
        [[card for card, _ in row] for row in stock],
        ranks=ranks,
        deal_on_empty=rule if deal_on_empty is None else deal_on_empty,
        sets=sets,
        done=done,
    )


def _number(name: str, value: str, lowest: int, highest: int) -> int:
    if value not in map(str, range(lowest, highest + 1)):
        raise NotationError(f"{name} must be from {lowest} to {highest}, not {quoted(value)}")
    return int(value)


def _switch(value: str) -> bool:
    if value.lower() not in SWITCHES:
        raise NotationError(f"deal_on_empty must be yes or no, not {quoted(value)}")
    return SWITCHES[value.lower()]


def _sets(value: str, ranks: int) -> str:
    sets = read_suits(value)
    if len(sets) * ranks > MOST_CARDS:
        raise NotationError(f"{len(sets)} sets, but a game has {MOST_CARDS // ranks} at most")
    return sets


def _columns(draft: Draft) -> list[list[Typed]]:
    if not draft.columns:
        raise NotationError(
            "there are no columns: write each with its label ('a: (JD) 7C'), "
            "or a grid under a row of column letters"
        )
    for index in range(max(draft.columns)):
        if index not in draft.columns:
            raise NotationError(
                f"column {COLUMN_LETTERS[index]} (number {index + 1}) is missing: "
                "an empty column needs its label too"
            )
    return [draft.columns[index] for index in sorted(draft.columns)]


def _stock(draft: Draft, width: int) -> list[list[Typed]]:
    """The deals. One line may hold several."""
    deals = []
    for row in draft.stock:
        with at_place(row[0].place):
            _check_whole_deals(len(row), width)
        deals += [row[start : start + width] for start in range(0, len(row), width)]
    if draft.stock_size is None:
        return deals
    number, unit, place = draft.stock_size
    cards = number * width if unit == "deal" else number
    with at_place(place):
        _check_whole_deals(cards, width)
        if deals and len(deals) != cards // width:
            raise NotationError(
                f"the stock has {counted(len(deals), 'deal')}, not {cards // width}"
            )
    return deals or [[Typed(HIDDEN, place)] * width] * (cards // width)


def _check_whole_deals(cards: int, width: int) -> None:
    if cards % width:
        raise NotationError(
            f"{counted(cards, 'stock card')}, but a deal has {width}: one for each column"
        )


def _check_cards(typed: list[Typed], ranks: int) -> None:
    for card, place in typed:
        if card.rank > ranks:
            with at_place(place):
                raise NotationError(f"{turned_up(card)} is too high for a game of {ranks} ranks")
    if len(typed) > 2 * MOST_CARDS:  # a few too many are better named one by one
        with at_place(typed[MOST_CARDS].place):
            raise NotationError(f"too many cards: a game has {MOST_CARDS} at most")


def _lying(column: list[Typed]) -> list[Card]:
    """A column's cards. A covered `??` with only face-down cards beneath it is face down too."""
    cards = [card for card, _ in column]
    for index, card in enumerate(cards[:-1]):
        if card == UNKNOWN:
            cards[index] = HIDDEN
        elif card.face_up:
            break
    for index, (beneath, card) in enumerate(pairwise(cards[:-1]), start=1):
        if beneath.face_up and not card.face_up:
            with at_place(column[index].place):
                raise NotationError(
                    f"a face-down card lies on the face-up {beneath}: write the buried card first"
                )
    return cards
