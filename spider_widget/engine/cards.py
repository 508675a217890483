"""Cards. Each is a small integer, so that columns compare and hash as plain tuples do."""

from __future__ import annotations

from typing import Any, Final

from ..common.errors import SpiderError, as_int, one_of, switch, whole_number
from ..common.printing import printable

SUITS: Final = "SHDC"
SUIT_SYMBOLS: Final = dict(zip(SUITS, "♠♥♦♣", strict=True))
RANK_LETTERS: Final = "?A23456789TJQK"
ACE: Final = 1
KING: Final = 13

# The bits of a card. With this layout `lower + 1 == upper` says all at once that two cards
# have one suit, lie the same way up, and are one rank apart. Users store these numbers,
# so they never change.
RANK_BITS: Final = 0b0000_1111
SUIT_SHIFT: Final = 4
UNKNOWN_BIT: Final = 0b0100_0000
FACE_DOWN_BIT: Final = 0b1000_0000


class Card(int):
    """One card as it lies, face up or face down. A face-down card never prints its face.

    It still has its `rank` and `suit`, so give fair code `position.masked()`. Where the output is
    not Unicode, as in a redirected script on Windows, a suit prints as its letter.

    >>> from spider_widget import Game
    >>> column = Game(suits=4, seed=1).position.columns[0]
    >>> column
    ((??), (??), (??), (??), (??), 7♣)
    >>> column[-1].rank, column[-1].suit, column[-1].face_up
    (7, 'C', True)

    A card is also its number, which is what NumPy, pandas and JSON keep of it: the rank, plus 0,
    16, 32 or 48 for spades, hearts, diamonds or clubs, plus 128 if it lies face down. An unknown
    card, `Card(0, "?")`, is 64 face up and 192 face down. The numbers never change.

    >>> Card(7, "C"), int(Card(7, "C")), Card.from_number(55)
    (7♣, 55, 7♣)
    """

    __slots__ = ()

    def __new__(cls, rank: int = 0, suit: str | None = None, *, face_up: bool = True) -> Card:
        if suit is None:
            raise SpiderError(
                "a Card takes a rank and a suit, as in Card(7, 'H'); "
                "or get one from a position, or with Card.from_number(23)"
            )
        if one_of("suit", suit, [*SUITS, "?"]) != "?":
            card = make_card(whole_number("rank", rank, ACE, KING), suit)
        elif as_int(rank) == 0:
            card = UNKNOWN
        else:
            raise SpiderError("a card of unknown suit has no rank either: write Card(0, '?')")
        return card if switch("face_up", face_up) else turned_down(card)

    @classmethod
    def from_number(cls, number: int) -> Card:
        """The card for which `int(card)` is this number."""
        code = as_int(number)
        if code is None or code not in _NUMBERS:
            raise SpiderError(
                f"{number!r:.40} is neither a card, such as Card(7, 'H'), nor the number of one"
            )
        return _BY_CODE[code]

    @property
    def rank(self) -> int:
        """1 for an ace up to 13 for a king; 0 if the card is unknown."""
        return self & RANK_BITS

    @property
    def suit(self) -> str:
        """One of "S", "H", "D" and "C"; "?" if the card is unknown."""
        return SUITS[self >> SUIT_SHIFT & 0b11] if self.is_known else "?"

    @property
    def face_up(self) -> bool:
        """Whether the card shows its face. Stock cards are face down."""
        return not self & FACE_DOWN_BIT

    @property
    def is_known(self) -> bool:
        """False for the `??` that stands in for a hidden card in a masked position."""
        return not self & UNKNOWN_BIT

    def __repr__(self) -> str:
        if not self.face_up:
            return "(??)"
        return printable(rank_name(self.rank) + SUIT_SYMBOLS[self.suit]) if self.is_known else "??"

    def __format__(self, specification: str) -> str:
        return format(repr(self), specification)  # an int's would print the bits

    def __reduce__(self) -> tuple[Any, ...]:
        return _card_of, (int(self),)


_BY_CODE: Final = tuple(int.__new__(Card, code) for code in range(256))
UNKNOWN: Final = _BY_CODE[UNKNOWN_BIT]
HIDDEN: Final = _BY_CODE[UNKNOWN_BIT | FACE_DOWN_BIT]
_NUMBERS: Final = frozenset(
    card
    for card in _BY_CODE
    if card in (UNKNOWN, HIDDEN) or (card.is_known and 0 < card.rank <= KING)
)


def _card_of(code: int) -> Card:
    return _BY_CODE[code]


def make_card(rank: int, suit: str) -> Card:
    """The face-up card of this rank and suit."""
    return _BY_CODE[SUITS.index(suit) << SUIT_SHIFT | rank]


def turned_up(card: Card) -> Card:
    return _BY_CODE[card & ~FACE_DOWN_BIT]


def turned_down(card: Card) -> Card:
    return _BY_CODE[card | FACE_DOWN_BIT]


def rank_name(rank: int) -> str:
    """A rank as it is printed on the card: A, 2 ... 10, J, Q, K."""
    return "10" if rank == 10 else RANK_LETTERS[rank]


def card_text(card: Card) -> str:
    """The two letters that stand for a card in the text format, whichever way up it lies."""
    return RANK_LETTERS[card.rank] + card.suit
