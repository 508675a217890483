"""KPat's saved Spider games.

A save is a list of states, each giving the cards that changed pile or face since the last. It
names no moves, so each is found by asking the engine which move leads to the next state.
"""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Final
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import ParseError, iterparse

from ..common.errors import SpiderError
from ..engine.cards import KING, Card, make_card, turned_down, turned_up
from ..engine.deals import DealNumber
from ..engine.errors import NotationError
from ..engine.history import HistoryTree
from ..engine.moves import MOST_COLUMNS, Move
from ..engine.position import Position, make_position
from ..engine.record import Record

MOST_TAGS: Final = 1_000_000
MOST_TAGS_A_STATE: Final = 1_000
LONGEST_TAG: Final = 100_000
MOST_NESTING: Final = 20

_SUITS: Final = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
_RANKS: Final = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
_COLUMNS: Final = [f"stack{number}" for number in range(MOST_COLUMNS)]
_DEALS: Final = [f"redeals{number}" for number in range(5)]
_FINISHED: Final = [f"legs{number}" for number in range(8)]
_CARDS: Final = KING * len(_FINISHED)
# KPat takes a state once the cards are at rest, so one may hold several quick moves.
_MOST_MOVES_A_STATE: Final = 3
# The expat errors that mean the text ended early: no element, unclosed token, partial character.
_ENDED_EARLY: Final = (3, 5, 6)


def read_kpat(text: str) -> Record:
    _check_size(text)
    elements = _root_and_children(text)
    game = next(elements)
    _check_kind(game)
    piles, history, current = _Piles(), None, None
    for number, state in enumerate(_children(elements, "state"), start=1):
        try:
            piles.apply(state)
            position = piles.position()
            history = history or HistoryTree(position)
            for move in _moves_between(history.current.position, position):
                history.goto(history.grow(history.current, move))
        except SpiderError as error:
            raise NotationError(f"state {number} of the KPat game: {error}") from None
        if current is None and state.get("current") == "true":
            current = history.current
    if history is None:
        raise NotationError("the KPat game has no cards")
    history.goto(current or history.current)
    return Record(history, _deal(history.root.position, _number(game.get("deal-number"))))


def _deal(start: Position, seed: int | None) -> DealNumber | None:
    """The deal number, if it gives these cards: KPat also has three suits, and all face up."""
    with suppress(SpiderError):
        deal = DealNumber.checked(len(set(start.sets)), seed or 0, "kpat")
        if deal.position(deal_on_empty=True) == start:
            return deal
    return None


class _Piles:
    """KPat's 23 piles, each a list of card ids."""

    def __init__(self) -> None:
        self._piles: dict[str, list[str]] = {name: [] for name in _COLUMNS + _DEALS + _FINISHED}
        self._cards: dict[str, Card] = {}
        self._pile_of: dict[str, list[str]] = {}

    def apply(self, state: Element) -> None:
        for move in _children(state, "move"):
            pile, place = self._piles.get(move.get("pile", "")), _number(move.get("position"))
            if pile is None or place is None:
                raise NotationError(
                    f"no such place: pile {move.get('pile', '')!r:.30}, "
                    f"position {move.get('position', '')!r:.30}"
                )
            for offset, card in enumerate(_children(move, "card")):
                name = self._turn(card)
                if name in self._pile_of:
                    self._pile_of[name].remove(name)
                pile.insert(place + offset, name)
                self._pile_of[name] = pile

    def position(self) -> Position:
        """The piles by our rules: a full run is off at once, which KPat may leave for a state."""
        cards = {name: [self._cards[card] for card in pile] for name, pile in self._piles.items()}
        if len(self._cards) != _CARDS:
            raise NotationError(f"there are {len(self._cards)} cards, not {_CARDS}")
        return make_position(
            [cards[name] for name in _COLUMNS],
            [cards[name][::-1] for name in _DEALS if cards[name]],
            deal_on_empty=True,
            done=[cards[name][0].suit for name in _FINISHED if cards[name]],
        )

    def _turn(self, element: Element) -> str:
        """Note the card's face and which way up it lies. Returns its id."""
        name, suit, rank = (element.get(key, "") for key in ("id", "suit", "rank"))
        name = name.lstrip("0")
        if suit not in _SUITS or rank not in _RANKS:
            raise NotationError(f"no such card: rank {rank!r:.30}, suit {suit!r:.30}")
        face = make_card(_RANKS.index(rank) + 1, _SUITS[suit])
        card = self._cards.get(name, face)
        if turned_up(card) != face or (name not in self._cards and len(self._cards) == _CARDS):
            raise NotationError(f"the card with id {name!r:.30} is not one of the deck's")
        turned = {"face-up": face, "face-down": turned_down(face)}
        self._cards[name] = turned.get(element.get("turn", ""), card)
        return name


def _moves_between(start: Position, goal: Position) -> list[Move]:
    """The fewest moves that lead to the goal, among those that touch only what changed."""
    changed = {i for i, column in enumerate(start.columns) if column != goal.columns[i]}
    lines: dict[Position, list[Move]] = {start: []}
    for length in range(_MOST_MOVES_A_STATE):
        for position, line in [item for item in lines.items() if len(item[1]) == length]:
            if goal in lines:
                return lines[goal]
            for move in position.legal_moves():
                is_due = len(position.stock) > len(goal.stock)
                if is_due if move.is_deal else {move.source, move.target} <= changed:
                    lines.setdefault(position.after(move), [*line, move])
    if goal not in lines:
        raise NotationError("no legal move leads to it")
    return lines[goal]


def _check_size(text: str) -> None:
    if text.count("<") > MOST_TAGS:
        raise NotationError(f"too large: the limit for a KPat game is {MOST_TAGS:,} tags")
    if re.search(f"<[^<]{{{LONGEST_TAG}}}", text):
        raise NotationError(f"too large: the limit for a tag is {LONGEST_TAG:,} characters")


def _root_and_children(text: str) -> Iterator[Element]:
    """The root as it opens, then each child as it closes. A long game is never held whole."""
    opened: list[Element] = []
    tags = 0  # in the child that is being read
    try:
        for event, element in iterparse(io.StringIO(text.lstrip()), events=("start", "end")):
            if event == "start":
                opened.append(element)
                tags += 1
            else:
                opened.pop()
            if len(opened) > MOST_NESTING:
                raise NotationError(f"nested too deeply: the limit is {MOST_NESTING} levels")
            if tags > MOST_TAGS_A_STATE:
                raise NotationError(
                    f"too large: the limit for a state is {MOST_TAGS_A_STATE:,} tags"
                )
            if len(opened) == 1:
                yield element
                del opened[0][:]
                tags = 0
    except ParseError as error:
        fault = "cut short" if error.code in _ENDED_EARLY else "damaged"
        raise NotationError(f"the XML is {fault}: {error}") from None
    except DefusedXmlException:
        raise NotationError("the XML defines entities, which no KPat save does") from None


def _check_kind(game: Element) -> None:
    if game.tag == "dealer":
        raise NotationError("this is KPat's legacy format: open it in KPat and save it again")
    if game.tag != "kpat-game":
        raise NotationError(f"this XML is not a KPat game: it begins with {game.tag!r:.40}")
    if (kind := game.get("game-type", "")) != "spider":
        raise NotationError(f"this KPat game is {kind!r:.40}, not Spider")


def _children(parent: Iterable[Element], tag: str) -> Iterator[Element]:
    for child in parent:
        if child.tag != tag:
            raise NotationError(f"expected a {tag} element, not {child.tag!r:.40}")
        yield child


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 20 else None
