"""Reading positions and move lists."""

import re

from ..cards import RANK_LETTERS, UNKNOWN, make_card, turned_down
from ..deck import STANDARD_DECKS
from ..position import Position, make_position


def read_position(text: str | bytes, deal_on_empty: bool | None) -> Position:
    text = text.decode("utf-8") if isinstance(text, bytes) else text
    columns, stock, headers = [], [], {}
    for line in filter(str.strip, text.splitlines()):
        label, _, rest = line.strip().partition(":")
        if len(label) > 1 and label != "stock":
            headers[label] = "".join(rest.split())
            continue
        cards = []
        for word in rest.split():
            rank, suit = word.strip("()")
            card = UNKNOWN if rank == "?" else make_card(RANK_LETTERS.index(rank), suit)
            cards.append(turned_down(card) if word[0] == "(" else card)
        (stock if label == "stock" else columns).append(cards)
    sets = STANDARD_DECKS[int(headers["suits"])] if "suits" in headers else headers.get("deck")
    for suit in headers.get("done", ""):
        sets = sets and sets.replace(suit, "", 1)
    if deal_on_empty is None:
        deal_on_empty = headers.get("deal_on_empty") == "yes"
    return make_position(
        columns,
        stock,
        ranks=int(headers.get("ranks", 13)),
        deal_on_empty=deal_on_empty,
        sets=sets,
        done=headers.get("done", ""),
    )


def split_moves(text: str) -> list[str]:
    """The words of a move list, each to be read as one move."""
    return re.findall(r"[^\s,;]+", text)
