"""Which deck the cards of a text belong to, and what is wrong if they fit none."""

from collections import Counter
from itertools import combinations
from typing import Final

from ...common.wording import counted, listed, named
from ...engine.cards import KING, SUITS, turned_up
from ...engine.deck import STANDARD_DECKS, cards_of, in_suit_order, sets_in
from ...engine.errors import NotationError
from ...engine.moves import MOST_COLUMNS
from .draft import Place, Typed

FULL_DECK_SETS: Final = len(STANDARD_DECKS[1])
_FEW: Final = 4  # up to so many wrong cards are slips; more mean that a part is left out
_HIDDEN_ADVICE: Final = "write ?? for each hidden card, and an unknown stock as 'stock: 3 deals'"
_NUMBER_WORDS: Final = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight")


class Tally:
    """The cards of a text, counted. A deck is a string with one suit for each set."""

    def __init__(self, typed: list[Typed], ranks: int, width: int, done: str) -> None:
        self._typed, self._ranks, self._done = typed, ranks, done
        self._known = Counter(turned_up(card) for card, _ in typed if card.is_known)
        self._is_known = self._known.total() == len(typed)
        self._is_full_size = (ranks, width) == (KING, MOST_COLUMNS)
        self._set_count = round(len(typed) / ranks)
        self._needed = Counter[str]()  # the fewest sets in play that hold the known cards
        for card, copies in self._known.items():
            self._needed[card.suit] = max(self._needed[card.suit], copies)

    def sets_and_done(self, suits: int | None, deck: str | None) -> tuple[str, str]:
        """The sets in play and the finished ones, given what the text says of its deck."""
        if deck is None and suits is not None:
            deck = self._deck_of(suits)
        if deck is None:
            sets = self._evident_sets()
            self._check(sets)
            return sets, self._done
        if Counter(self._done) - Counter(deck):
            raise NotationError(f"the deck ({' '.join(deck)}) lacks a set that 'done:' names")
        sets = _without(deck, self._done)
        if self._set_count < len(sets) and len(self._typed) % self._ranks == 0:
            sets = (
                self._only(self._ways_to_fill(deck), "name the finished sets, as in 'done: S H'")
                or sets
            )
        self._check(sets)
        return sets, self._done + _without(deck, self._done + sets)

    def _deck_of(self, suits: int) -> str:
        """The usual deck of so many suits, unless the cards show other suits."""
        seen = {*self._needed, *self._done}
        if len(seen) > suits:
            raise NotationError(f"'suits: {suits}', but there are cards of {len(seen)} suits")
        usual = SUITS[:suits]
        if not seen <= set(usual) and len(seen) < suits:
            raise NotationError("can't tell the suits: name each set, as in 'deck: C C H H'")
        size = FULL_DECK_SETS if self._is_full_size else self._set_count + len(self._done)
        if size % suits:
            raise NotationError(
                f"{counted(size, 'set')} can't be shared among {suits} suits: "
                "name each set, as in 'deck: S S H'"
            )
        return in_suit_order([*(usual if seen <= set(usual) else seen)] * (size // suits))

    def _evident_sets(self) -> str:
        """The sets in play when no line names the deck."""
        if self._is_known:
            sets = sets_in(self._known.elements(), self._ranks)
            if len(self._typed) % self._ranks and (not sets or self._misfits(sets) > _FEW):
                raise NotationError(self._not_whole_sets())
            return sets
        if len(self._typed) % self._ranks:
            raise NotationError(self._not_whole_sets())
        if self._needed.total() == self._set_count:
            return in_suit_order(self._needed.elements())
        advice = (
            "write, for example, 'suits: 4' or 'deck: S S H H', and 'done: S' for finished sets"
        )
        decks = [
            in_suit_order(suits * (FULL_DECK_SETS // count))
            for count in STANDARD_DECKS
            for suits in combinations(SUITS, count)
        ]
        ways = {way for deck in decks if self._is_full_size for way in self._ways_to_fill(deck)}
        if only := self._only(ways, advice):
            return only
        if self._is_full_size and len(self._needed) > 2:
            self._check(_without(STANDARD_DECKS[4], self._done))
        raise NotationError(f"with unknown cards, the deck must be named: {advice}")

    def _ways_to_fill(self, deck: str) -> set[str]:
        """Each choice of sets in play from this deck that agrees with the cards."""
        if (self._needed + Counter(self._done)) - Counter(deck):
            return set()
        needed = "".join(self._needed.elements())
        ways = {needed}
        for _ in range(self._set_count - len(needed)):
            spare = _without(deck, self._done)
            ways = {in_suit_order(way + suit) for way in ways for suit in _without(spare, way)}
        return {in_suit_order(way) for way in ways if len(way) == self._set_count}

    @staticmethod
    def _only(ways: set[str], advice: str) -> str | None:
        if len(ways) > 1:
            raise NotationError(f"can't tell which cards the unknown ones are: {advice}")
        return next(iter(ways), None)

    def _misfits(self, sets: str) -> int:
        deck = Counter(cards_of(sets, self._ranks))
        return (self._known - deck).total() + (deck - self._known).total()

    def _check(self, sets: str) -> None:
        deck = Counter(cards_of(sets, self._ranks))
        faults = []
        for card in list(self._known - deck)[:3]:
            places = sorted({place for other, place in self._typed if turned_up(other) == card})
            faults.append(
                f"{_in_words(self._known[card])} {card} but the deck has {_in_words(deck[card])}"
                f"{' in play' * (card.suit in self._done)}: "
                f"{_places_text(places)}"
            )
        if not faults and len(self._typed) != deck.total():
            faults.append(f"{counted(len(self._typed), 'card')} but the deck has {deck.total()}")
            if not self._is_known:
                faults.append(_HIDDEN_ADVICE)
        if self._is_known and (missing := deck - self._known):
            faults.append(f"missing: {listed(missing.elements())}")
        if faults:
            raise NotationError("; ".join(faults))

    def _not_whole_sets(self) -> str:
        highest = max((card.rank for card in self._known), default=KING)
        if self._is_known and 1 < highest < self._ranks == KING:
            advice = f"for a small game, add 'ranks: {highest}'"
        else:
            advice = _HIDDEN_ADVICE
        cards = counted(len(self._typed), "card")
        return f"{cards} can't make whole sets of {self._ranks}: {advice}"


def _places_text(places: list[Place]) -> str:
    if any(place.label for place in places):
        return listed(places)
    return named("line", [place.number for place in places])


def _without(deck: str, sets: str) -> str:
    return in_suit_order((Counter(deck) - Counter(sets)).elements())


def _in_words(number: int) -> str:
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else str(number)
