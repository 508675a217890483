"""The figures of a game tree, and of states with their successors."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from math import dist
from typing import NamedTuple

from ...engine.position import Position
from ..looks import FIXED_FONT
from ..parts import Part, in_a_row, stacked
from ..svg import number, text_at
from ..text import text_width
from ..trees.contents import state_lines
from ..trees.shapes import SYMBOLS, Point
from ..trees.tidy import tidy_places
from ..trees.tree import NodeKind
from .boxes import NOTHING, PEN, SMALLEST_TYPE, box, centred, framed, in_line, line_of
from .page import Figure, Size

MOST_STRETCH = 1.7
SYMBOL_SCALE = 0.8
LIST_WIDTH = 70
THICK_PEN = 'fill="none" stroke="#000" stroke-width="1.6"'
_SUITS = str.maketrans("SHDC", "♠♡♢♣")  # red suits are hollow
_SIGNS = {NodeKind.MAX: "△", NodeKind.MIN: "▽", NodeKind.CHANCE: "○"}
_SIDES = {NodeKind.MAX: "MAX", NodeKind.MIN: "MIN", NodeKind.CHANCE: "chance"}


class GameCard(NamedTuple):
    """A node of a game tree. A parent comes before its children."""

    parent: int | None
    name: str
    kind: NodeKind
    edge: str
    state: object
    worth: str
    """Of a leaf."""
    boxes: dict[str, str]
    """The label and the answer of each."""
    is_cut: bool


class StateCard(NamedTuple):
    """A state of a problem, below the one from which it is first reached."""

    parent: int | None
    name: str
    edge: str
    state: object
    estimate: str
    successors: list[str] | None
    """None if they are left out."""
    is_goal: bool


def game_figures(cards: Sequence[GameCard], box_width: float) -> list[Figure]:
    """From the top down, and from left to right."""
    sizes = Counter(depths := _depths(cards))
    crowded = [3 * sizes[depth] > max(sizes.values()) for depth in depths]
    kinds = {card.kind for card in cards}
    legend = ", ".join(
        f"{_SIGNS[kind]} is {side}" for kind, side in _SIDES.items() if kind in kinds
    )

    def figure(is_sideways: bool) -> Figure:
        def parts(is_key: bool) -> list[Part]:
            return [
                _game_card(card, box_width, is_sideways, is_sideways and is_crowded, is_key)
                for card, is_crowded in zip(cards, crowded, strict=True)
            ]

        cut = {index for index, card in enumerate(cards) if card.is_cut}
        order = "top to bottom" if is_sideways else "left to right"
        text = f"{legend}. Children are taken from {order}."
        return _tree(cards, parts, cut, is_sideways, text, merit=0.6 if is_sideways else 1)

    return [figure(False), figure(True)]


def state_figures(cards: Sequence[StateCard], legend: str) -> list[Figure]:
    parts = list(map(_state_card, cards))
    legend += " Lines show only one way to each state."
    return [
        _tree(cards, lambda is_key: parts, set(), is_sideways, legend, merit=1 - is_sideways / 10)
        for is_sideways in (False, True)
    ]


def state_tables(cards: Sequence[StateCard], legend: str) -> list[Figure]:
    """The start, and the other cards in columns by name: for more than a tree has room for."""
    by_name = sorted(cards[1:], key=lambda card: (len(card.name), card.name))
    parts = [_state_card(cards[0]), *(_state_card(card, is_row=True) for card in by_name)]
    tops = list(accumulate((part.height + 2 for part in parts), initial=0.0))

    def table(columns: int) -> Figure:
        starts = [bisect_left(tops, tops[-1] * column / columns) for column in range(columns)]
        piles = (
            stacked(*parts[start:end], gap=2) for start, end in pairwise([*starts, len(parts)])
        )
        whole = in_a_row(*piles, gap=8)
        return Figure((whole.width, whole.height), lambda room, is_key: whole, legend)

    return [table(columns) for columns in range(2, 8)]


def _tree(
    cards: Sequence[GameCard | StateCard],
    parts: Callable[[bool], list[Part]],
    cut: set[int],
    is_sideways: bool,
    legend: str,
    merit: float,
) -> Figure:
    """Places are found "across", from sibling to sibling, and "along", from parent to child."""

    def turned(x: float, y: float) -> Point:
        return (y, x) if is_sideways else (x, y)

    labels = [line_of(card.edge) if card.edge else NOTHING for card in cards]
    sizes = [turned(part.width, part.height) for part in parts(False)]
    label_sizes = [turned(label.width, label.height) for label in labels]
    # A label stands two thirds of the way down its edge, where siblings are that much closer.
    halves = [max(a[0] / 2, b[0] * 0.75) for a, b in zip(sizes, label_sizes, strict=True)]
    margin = 0.6 if is_sideways else 3
    parents = {index: card.parent for index, card in enumerate(cards)}
    across = tidy_places(parents, {i: (half + margin,) * 2 for i, half in enumerate(halves)})
    depths = _depths(cards)
    levels = [[i for i, depth in enumerate(depths) if depth == d] for d in range(max(depths) + 1)]
    lengths = [max(sizes[index][1] for index in level) for level in levels]
    gaps = [
        (11 if is_sideways else 14) + 1.3 * max(label_sizes[index][1] for index in level)
        for level in levels[1:]
    ]
    breadth = max(across[index] + half + margin for index, half in enumerate(halves))

    def paint(room: Size, is_key: bool) -> Part:
        wide, long = turned(*room)
        spread = min(wide / breadth, MOST_STRETCH)
        more = min((long - sum(lengths) - sum(gaps)) / max(len(gaps), 1), 20)
        tops = [sum(lengths[:d]) + sum(gaps[:d]) + more * d for d in range(len(levels))]
        edges, drawn = "", ""
        for index, part in enumerate(parts(is_key)):
            middle, top = across[index] * spread, tops[depths[index]]
            drawn += part.at(*turned(middle - sizes[index][0] / 2, top))
            if (parent := parents[index]) is not None:
                start = turned(across[parent] * spread, tops[depths[parent]] + sizes[parent][1])
                line, label = _edge(start, turned(middle, top), labels[index])
                edges += line + _cross(start, turned(middle, top)) * (is_key and index in cut)
                drawn += label
        return Part(edges + drawn, *turned(breadth * spread, tops[-1] + lengths[-1]))

    return Figure(turned(breadth, sum(lengths) + sum(gaps)), paint, legend, merit)


def _depths(cards: Sequence[GameCard | StateCard]) -> list[int]:
    depths: list[int] = []
    for card in cards:
        depths.append(0 if card.parent is None else depths[card.parent] + 1)
    return depths


def _edge(start: Point, end: Point, label: Part) -> tuple[str, str]:
    """Its line, and its label on a patch of white."""
    line = f'<path d="M{_at(*start)}L{_at(*end)}" {PEN}/>'
    if not label.body:
        return line, ""
    x, y = (a + (b - a) * 2 / 3 for a, b in zip(start, end, strict=True))
    white = f'<rect width="{number(label.width)}" height="{number(label.height)}" fill="#fff"/>'
    patch = label._replace(body=white + label.body)
    return line, patch.at(x - label.width / 2, y - label.height / 2)


def _cross(start: Point, end: Point) -> str:
    """Near the child's end of an edge, where it can't be taken for a sibling's."""
    back = min(7 / dist(start, end), 0.5)
    x, y = (b + (a - b) * back for a, b in zip(start, end, strict=True))
    return f'<path d="M{_at(x - 3, y - 3)}l6 6m0-6l-6 6" {THICK_PEN}/>'


def _at(x: float, y: float) -> str:
    return f"{number(x)} {number(y)}"


def _game_card(card: GameCard, width: float, is_row: bool, is_flat: bool, is_key: bool) -> Part:
    """A flat one has its boxes side by side, so that a page holds more of them."""
    state = state_part(card.state)
    if card.worth:
        worth = line_of(card.worth, SMALLEST_TYPE if is_row else 10, bold=True)
        if is_row:  # the name comes first, or the end of the edge would read as a minus
            return in_line([line_of(card.name), state, worth], is_row=True, gap=4)
        return in_line([state, worth, line_of(card.name)])
    boxes = []
    for label, answer in card.boxes.items():
        part = box(answer * is_key, width)
        if label:
            tag = centred(line_of(label), 7, part.height)
            part = in_a_row(tag, part, Part("", 0 if is_row else 7, 0))
        boxes.append(part)
    name = line_of(f"{_SIGNS[card.kind]}{card.name}", bold=True) if is_row else _symbol(card)
    return in_line([name, state, in_line(boxes, is_row=is_flat)], is_row=is_row, gap=1)


def _symbol(card: GameCard) -> Part:
    outline, middle, _ = SYMBOLS[card.kind]
    size = SYMBOL_SCALE * (1 if len(card.name) == 1 else 1.2)
    width, height = (26 if card.kind is NodeKind.CHANCE else 32) * size, 28 * size
    shape = Part(f'<path d="M0 0{outline}" {PEN}/>', 0, 0).scaled(size)
    name = line_of(card.name, bold=True)
    x, y = width / 2, height / 2 + middle * size / 4
    letter = name.at(x - name.width / 2, y + middle * size - name.height / 2)
    return Part(shape.at(x, y) + letter, width, height)


def _state_card(card: StateCard, is_row: bool = False) -> Part:
    head = [line_of(card.name, bold=True), line_of(card.estimate) if card.estimate else NOTHING]
    lines = _listing(card.successors, 2 * LIST_WIDTH if is_row else LIST_WIDTH)
    foot = line_of("goal", bold=True) if card.is_goal else in_line(list(map(line_of, lines)))
    parts = [in_line(head, is_row=True, gap=3), state_part(card.state), foot]
    inside = framed(in_line(parts, is_row=is_row, gap=4 * is_row), 2)
    return framed(inside, 1.5) if card.is_goal else inside


def _listing(successors: list[str] | None, width: float) -> list[str]:
    """A line is broken only between two successors."""
    if successors is None:
        return ["…"]
    first, *others = successors or ["none"]
    lines = [f"→ {first}"]
    for other in others:
        if text_width(longer := f"{lines[-1]}, {other}", SMALLEST_TYPE) <= width:
            lines[-1] = longer
        else:
            lines[-1:] = f"{lines[-1]},", other
    return lines


def state_part(state: object) -> Part:
    """A state as text, with a frame if it has rows. None is nothing."""
    if state is None:
        return NOTHING
    lines, is_board = (_columns(state), True) if isinstance(state, Position) else state_lines(state)
    if not is_board:
        return in_line(list(map(line_of, lines)))
    style, height = f'font-size="{SMALLEST_TYPE}" {FIXED_FONT}', SMALLEST_TYPE + 1
    rows = (text_at(0, 7.4 + row * height, line, style) for row, line in enumerate(lines))
    width = max(text_width(line, SMALLEST_TYPE, monospace=True) for line in lines)
    return framed(Part("".join(rows), width, len(lines) * height), 1.5)


def _columns(position: Position) -> list[str]:
    """As a position is typed, but with the signs of the suits."""
    if position.is_won:
        return ["won"]
    rows = (line.partition(":") for line in position.to_text().splitlines())
    return [
        f"{name}:{cards.translate(_SUITS)}"
        for name, _, cards in rows
        if len(name) == 1 or name == "stock"
    ]
