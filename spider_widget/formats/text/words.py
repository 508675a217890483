"""Cards as people write them: `7H`, `10♥`, `♥0`, `(KS)`, `<KS>`, `9S..5S`, `??`."""

import re
from typing import Final

from ...engine.cards import (
    HIDDEN,
    RANK_LETTERS,
    SUIT_SYMBOLS,
    SUITS,
    UNKNOWN,
    Card,
    make_card,
    turned_down,
)
from ...engine.errors import NotationError

SEPARATORS: Final = "\\s,;\"'\u2018\u2019\u201c\u201d"  # to go inside a regular expression's [ ]
CARD_ADVICE: Final = "write 7H or 10♠, (7H) if it is face down, ?? if it is unknown"
SWITCHES: Final = dict.fromkeys(("yes", "true", "on", "1"), True) | dict.fromkeys(
    ("no", "false", "off", "0"), False
)

_SUIT_OF: Final = dict(
    zip(SUITS + "".join(SUIT_SYMBOLS.values()) + "♤♡♢♧❤", SUITS * 3 + "H", strict=True)
)
_RANK_OF: Final = {"10": 10, "0": 10} | {RANK_LETTERS[rank]: rank for rank in range(1, 14)}
_CLOSING: Final = {"(": ")", "<": ">"}

_SUIT: Final = f"[{''.join(_SUIT_OF)}]"
_RANK: Final = f"(?:{'|'.join(_RANK_OF)})"
_CARD: Final = f"(?:{_RANK}{_SUIT}|{_SUIT}{_RANK})"
_PIECE: Final = re.compile(
    rf"(?P<first>{_CARD})(?: *\.\.\.? *(?P<last>{_CARD}))?"
    rf"|(?P<unknown>\?\??)(?!\?|{_RANK}|{_SUIT})|(?P<hidden>##)(?!#)"
    rf"|(?P<open>[(<])|(?P<close>[)>])|[{SEPARATORS}]+"
)
_WORD: Final = re.compile(f"[^{SEPARATORS}]+")
_LETTERS_AND_SIGNS: Final = re.compile(rf"(?:[^\W_]|{_SUIT}|[?#])+")
_NOTHING: Final = re.compile(r"[-._\u2013\u2014]+|\(?(?:EMPTY|NONE)\)?")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def pieces_of(text: str) -> list[str]:
    """The words, parted at every sign that is no part of a card: "3S-AH" has two."""
    return _LETTERS_AND_SIGNS.findall(text)


def read_cards(text: str) -> list[Card]:
    """The cards on a line or in a cell. A dash or "empty" stands for none."""
    text = text.upper()
    if _NOTHING.fullmatch("".join(words_of(text))):
        return []
    cards: list[Card] = []
    opened, at = "", 0
    while at < len(text):
        piece = _PIECE.match(text, at)
        if piece is None:
            raise NotationError(_why_no_card(text, at))
        at = piece.end()
        if piece["open"] and not opened:
            opened = piece["open"]
        elif piece["open"] or piece["close"]:
            if piece[0] != _CLOSING.get(opened):
                raise NotationError(f"the bracket in {_word_at(text, at - 1)!r} has no partner")
            opened = ""
        else:
            found = _cards_in(piece)
            cards += map(turned_down, found) if opened else found
    if opened:
        raise NotationError(f"a {opened!r} is never closed")
    return cards


def are_cards(text: str) -> bool:
    """Whether the text is one card or more, and nothing else."""
    try:
        return bool(read_cards(text))
    except NotationError:
        return False


def read_suits(text: str) -> str:
    """The suits in a setting such as `done: S ♥`."""
    signs = "".join(words_of(text.upper()))
    if signs == "0" or _NOTHING.fullmatch(signs):
        return ""
    if not set(signs) <= set(_SUIT_OF):
        raise NotationError(f"write one suit for each set, such as 'S S H', not {quoted(text)}")
    return "".join(_SUIT_OF[sign] for sign in signs)


def without_comment(line: str) -> str:
    """A line up to its `#` or `//`. Among cards, `##` is a face-down card, as `print` shows it."""
    line = re.sub(r"^(\s*[a-zA-Z]+) ?#(?=[0-9]+ ?:)", r"\1 ", line.partition("//")[0])  # Deal #1:
    _, _, cards = line.partition(":")
    if re.match(r"\s*#(?:\S| #)", cards) and are_cards(cards.replace("#", " ")):
        return line  # "a: # # 7C" is not an empty column
    sign = re.search(r"(?<!#)(?:#(?!#)|###)", line)
    line = line[: sign.start()] if sign else line
    head, double, rest = line.partition("##")
    return line if are_cards((double + rest).replace("|", " ")) else head


def quoted(text: str) -> str:
    """What was typed, fit to stand in a message."""
    text = " ".join(text.split())
    return repr(text if len(text) <= 30 else text[:27] + "...")


def _cards_in(piece: re.Match[str]) -> list[Card]:
    if piece["unknown"] or piece["hidden"]:
        return [UNKNOWN if piece["unknown"] else HIDDEN]
    if not piece["first"]:
        return []
    first, last = _card(piece["first"]), _card(piece["last"] or piece["first"])
    if first.suit != last.suit or first.rank < last.rank:
        raise NotationError(f"{quoted(piece[0])} is not a run: one suit, high card first (9S..5S)")
    return [make_card(rank, first.suit) for rank in range(first.rank, last.rank - 1, -1)]


def _card(word: str) -> Card:
    suit, rank = (word[0], word[1:]) if word[0] in _SUIT_OF else (word[-1], word[:-1])
    return make_card(_RANK_OF[rank], _SUIT_OF[suit])


def _word_at(text: str, at: int) -> str:
    return next(word[0][:30] for word in _WORD.finditer(text) if word.end() > at)


def _why_no_card(text: str, at: int) -> str:
    word = _word_at(text, at)
    bare = word.strip("()<>")
    if re.fullmatch(f"1{_SUIT}|{_SUIT}1", bare):
        advice = "write A for an ace and 10 for a ten"
    elif bare in _RANK_OF:
        advice = f"it needs a suit right beside it, as in {bare}S"
    elif re.fullmatch(rf"{_RANK}\?|\?{_RANK}", bare):
        advice = "if its suit symbol was lost in saving, save the file as UTF-8"
    elif re.search(rf"{_CARD}[)>]?[^\w()<>]+[(<]?{_CARD}", word):
        advice = "part the cards with spaces, and write a run as 9S..5S"
    else:
        advice = CARD_ADVICE
    return f"{word!r} is not a card: {advice}"
