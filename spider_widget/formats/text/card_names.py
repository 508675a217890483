"""Reading the names that someone gives to unknown cards."""

from ...common.errors import SpiderError, whole_number
from ...common.wording import counted
from ...engine.cards import Card
from ...engine.errors import NotationError
from ...engine.moves import COLUMN_LETTERS
from ...engine.position import Position
from ...engine.revealing import unnamed_columns
from . import MOST_POSITION_TEXT
from .decoding import decoded, plain_lines
from .words import read_cards


def cards_by_column(position: Position, where: str | int, card: str | None) -> dict[int, Card]:
    """Read the arguments of `Game.reveal`: a column and its card, or a row of cards."""
    width = len(position.columns)
    if card is None:
        cards, unnamed = named_cards(where), unnamed_columns(position)
        columns = list(range(width)) if len(cards) == width else unnamed
        if len(cards) != len(columns):
            raise SpiderError(
                f"{counted(len(cards), 'card')} for {counted(len(unnamed), 'exposed unknown card')}"
                ": give one for each, left to right, or a column and its card"
            )
        return dict(zip(columns, cards, strict=True))
    if isinstance(where, str):
        if where.strip().lower() not in tuple(COLUMN_LETTERS[:width]):
            last = COLUMN_LETTERS[width - 1]
            raise SpiderError(f"there is no column {where!r:.30}: use a to {last}")
        where = COLUMN_LETTERS.index(where.strip().lower())
    cards = named_cards(card)
    if len(cards) != 1:
        raise NotationError(f"name one card for the column, not {len(cards)}")
    return {whole_number("column", where, 0, width - 1): cards[0]}


def named_cards(text: object) -> list[Card]:
    cards = read_cards(" ".join(plain_lines(decoded(text, "a card", MOST_POSITION_TEXT))))
    if not all(card.is_known and card.face_up for card in cards):
        raise NotationError("name each card by its face, such as 7H, without brackets")
    return cards
