"""Tell a title from a line that says something about the game.

Prose above the columns is passed over only if nothing is lost with it: it lists no cards, and
states nothing that the rest of the text leaves out.
"""

import re
from itertools import pairwise
from typing import Final

from ...engine.errors import NotationError
from .draft import Draft, at_place
from .words import SWITCHES, are_cards, pieces_of, quoted, read_cards

_COUNT: Final = r"\b(?:[1-9][0-9]?|one|two|three|four|five)\b"
_SUITS: Final = r"(?:\b(?:[shdc]++|spades|hearts|diamonds|clubs)\b|[♠♥♦♣])"
_YES_OR_NO: Final = "|".join(filter(str.isalpha, SWITCHES))

# The parts that have a default, so that their loss would go unseen. For each, how to write it,
# and how prose states it. Without its ranks or its suits, a text is right or is refused.
_PARTS: Final = {
    "deal_on_empty": (
        "'deal_on_empty: yes' or 'deal_on_empty: no'",
        r"^(?=.*deal).*(?:empty|\bgaps?\b|\bspaces?\b)|\brules? ?[:=]|relaxed (?:spider|rule)"
        # It is the only switch, but a note such as "winnable: yes" sets nothing.
        rf"|^(?!.*(?:win|won|solv)).*[:=,;\t] *(?:{_YES_OR_NO}|allowed)\W*$",
    ),
    "stock": (
        "'stock:' before the cards of each deal, or its size, as in 'stock: 3 deals'",
        rf"^(?=.*{_COUNT}).*\b(?:stock|talon|deals? (?:left|remain|to go)|deals ?[:=,;\t])",
    ),
    "done": (
        "the suit of each finished set, as in 'done: S H'",
        rf"\b(?:done|finished|complete|removed|foundation)[a-z]*(?: sets?| suits?)?"
        rf"(?:\W*?{_SUITS})++\W*$",
    ),
}


def lists_cards(line: str) -> bool:
    """Whether a line has two cards or more, whatever stands between them."""
    pieces = pieces_of(line)
    if any(are_cards(one) and are_cards(other) for one, other in pairwise(pieces)):
        return True
    # On its own, "as" or "cats" is a word.
    beyond_doubt = [piece for piece in pieces if are_cards(piece) and not _may_be_word(piece)]
    return len(read_cards(" ".join(beyond_doubt))) > 1


def check_titles(draft: Draft) -> None:
    """Refuse a title that states a part of the position which no other line gives."""
    given = {*draft.settings, *(["stock"] if draft.stock or draft.stock_size else [])}
    for place, title in draft.titles.items():
        for part, (advice, prose) in _PARTS.items():
            if part not in given and re.search(prose, title, re.IGNORECASE):
                with at_place(place):
                    raise NotationError(
                        f"can't read {quoted(title)}: write {advice}; or put # before a comment"
                    )


def _may_be_word(piece: str) -> bool:
    return piece == "AS" or (piece.isalpha() and not piece.isupper())
