"""Decks. A deck is written as the suits of its sets: "SSHHDDCC" is the four-suit game."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from ..common.errors import SpiderError
from .cards import SUITS, Card, make_card, turned_up

STANDARD_DECKS: Final = {1: "SSSSSSSS", 2: "SSSSHHHH", 4: "SSHHDDCC"}
MOST_CARDS: Final = 104


def in_suit_order(sets: Iterable[str]) -> str:
    return "".join(sorted(sets, key=SUITS.index))


def cards_of(sets: str, ranks: int) -> list[Card]:
    return [make_card(rank, suit) for suit in sets for rank in range(1, ranks + 1)]


def unseen_cards(cards: Iterable[Card], sets: str, ranks: int) -> list[Card]:
    """The cards of the deck that are not among these, in a fixed order."""
    deck = Counter(cards_of(sets, ranks))
    deck.subtract(map(turned_up, cards))
    return list(deck.elements())


def sets_in(cards: Iterable[Card], ranks: int) -> str:
    """The sets that fully known cards come nearest to making."""
    per_suit = Counter(card.suit for card in cards)
    return "".join(suit * round(per_suit[suit] / ranks) for suit in SUITS)


def check_deck(cards: list[Card], sets: str, ranks: int) -> None:
    """Raise unless the cards, with the unknown ones filled in, can be exactly these sets."""
    known = Counter(turned_up(card) for card in cards if card.is_known)
    deck = Counter(cards_of(sets, ranks))
    for card in known - deck:
        if card.rank > ranks:
            raise SpiderError(f"{card} is too high for a game of {ranks} ranks")
        raise SpiderError(f"there are {known[card]} of {card} but the deck has {deck[card]}")
    if len(cards) != deck.total():
        raise SpiderError(f"there are {len(cards)} cards but the deck has {deck.total()}")
    if len(cards) > MOST_CARDS:
        raise SpiderError(f"there are {len(cards)} cards but a game has at most {MOST_CARDS}")
