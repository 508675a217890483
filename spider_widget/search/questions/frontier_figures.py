"""The ways to draw a problem: its map, a tree of its states, or a table of them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, pairwise, permutations, product
from random import Random
from typing import Any, Final, NamedTuple

from ...common.errors import SpiderError
from ...draw.maps.map import Cell, GraphMap, GridMap, Map, MapEdge
from ...draw.sheets.maps import map_figure
from ...draw.sheets.page import Figure
from ...draw.sheets.trees import StateCard, state_figures, state_tables
from ...draw.text import clipped
from ...draw.trees.boards import board_rows
from ...draw.trees.tree import state_text
from ..classics.grid import DIRECTIONS, neighbour
from ..words import letter_names
from .draft import LONGEST_MOVE
from .exact import Number, exact_text
from .printed_problem import MOST_STATES, PrintedProblem, Ways, disguises, thin_disguises

MOST_CELLS: Final = 900
LONGEST_NAME: Final = 30
_WORDS: Final = re.compile(r"[^\s,()→…]+(?: [^\s,()→…]+)*")
_ORDERS: Final[dict[str, tuple[str, Callable[[str], Any]]]] = {
    "alphabetical": ("[A-Za-z]+", str.lower),
    "numerical": ("[0-9]+", int),
}


class Drawn(NamedTuple):
    figures: list[Figure]
    names: dict[int, str]
    opened: int
    """How many states a search could expand with what is shown."""
    is_map: bool = False


def drawings(problem: PrintedProblem, map: Map | None, expanded: set[int]) -> Iterator[Drawn]:
    """From the best to the one that takes the least room."""
    if map and map.size <= MOST_CELLS and (drawn := _on_map(problem, map)):
        yield drawn
    choices, last_resorts = (
        [opened for opened in choose(problem, expanded) if len(problem.ways(opened)) <= MOST_STATES]
        for choose in (disguises, thin_disguises)
    )
    for group in choices, last_resorts[:1]:
        for has_states, has_moves, opened in product((True, False), (True, False), group):
            yield _on_states(problem, opened, state_figures, has_states, has_moves)
    for opened in choices + last_resorts:
        yield _on_states(problem, opened, state_tables, has_states=False, has_moves=False)


def _on_map(problem: PrintedProblem, map: Map) -> Drawn | None:
    """None if it can't be drawn, or if a subclass has made the problem another than it shows."""
    places = {state: problem.place_of(state) for state in map.states}
    goals = {state for state, place in places.items() if problem.is_goal(place)}
    if isinstance(map, GridMap):
        names, order = {place: str(cell) for cell, place in places.items()}, _compass(problem, map)
    else:
        names = {place: map.names[state] for state, place in places.items()}
        map = replace(
            map, edges=[MapEdge(a, b, _short(problem.rounded(c))) for a, b, c in map.edges]
        )
        order = _order_of_edges(problem, map)
    if not (order and problem.states[0] == map.start and goals == set(map.goals)):
        return None
    estimates = {state: problem.estimate(place) for state, place in places.items()}
    try:
        figure = map_figure(map, estimates if problem.has_h else {})
    except SpiderError:  # it has too many nodes or edges
        return None
    legend = f"{figure.legend} Successors come in {order[0]}"
    return Drawn([figure._replace(legend=legend, table=order[1:])], names, len(names), is_map=True)


def _compass(problem: PrintedProblem, map: GridMap) -> list[str] | None:
    """The order of the directions, if the map has all the moves and their costs."""
    places = {cell: problem.place_of(cell) for cell in map.states}

    def is_true(cell: Any, directions: tuple[str, ...]) -> bool:
        near: list[Cell] = [neighbour(cell, direction) for direction in directions]
        drawn = [(places[each], map.costs.get(each, 1)) for each in near if each in places]
        return cell in map.goals or drawn == [move[:2] for move in problem.actions(places[cell])]

    for directions in permutations(DIRECTIONS):
        if all(is_true(cell, directions) for cell in places):
            return [f"the order {', '.join(directions)}."]
    return None


def _order_of_edges(problem: PrintedProblem, map: GraphMap) -> list[str] | None:
    """The order in words, and then any table of it, if the map has all the moves and costs."""
    place_of = problem.place_of
    names = {place_of(state): name for state, name in map.names.items()}
    drawn = {
        (place_of(a), place_of(b), problem.rounded(c))
        for a, b, c in map.edges
        if a not in map.goals
    }
    real = [(place, *move[:2]) for place in names for move in problem.actions(place)]
    if sorted(real) != sorted(drawn) or not _are_names(list(names.values())):
        return None
    lists = {name: [names[move.target] for move in problem.actions(p)] for p, name in names.items()}
    lists = {name: ends for name, ends in lists.items() if len(ends) > 1}
    pairs = [pair for ends in lists.values() for pair in pairwise(ends)]
    for order, (pattern, key) in _ORDERS.items():
        is_of_kind = all(re.fullmatch(pattern, name) for pair in pairs for name in pair)
        if is_of_kind and all(key(a) < key(b) for a, b in pairs):
            return [f"{order} order."]
    return ["this order:", *(f"{name} → {', '.join(lists[name])}" for name in sorted(lists))]


def _short(number: Number) -> Any:
    """A map writes a cost with `str`."""
    return number if "/" in exact_text(number) else float(number)


def _are_names(texts: list[str]) -> bool:
    """Whether they can be told apart on paper, and written in a box."""
    spelt = {" ".join(text.split()) for text in texts} - {""}
    return len(spelt) == len(texts) and all(
        len(text) <= LONGEST_NAME and text.isprintable() for text in texts
    )


def _on_states(
    problem: PrintedProblem,
    opened: set[int],
    draw: Callable[[list[StateCard], str], list[Figure]],
    has_states: bool,
    has_moves: bool,
) -> Drawn:
    ways = problem.ways(opened)
    texts = {place: state_text(problem.states[place]) for place in ways}
    are_words = _are_names(list(texts.values())) and all(
        _WORDS.fullmatch(texts[place]) and not board_rows(problem.states[place]) for place in ways
    )
    names = texts if are_words else _letters(problem, ways)
    rows = {place: row for row, place in enumerate(ways)}
    has_costs = any(move.cost != 1 for place in opened for move in problem.actions(place))

    def successors(place: int) -> list[str]:
        moves = problem.actions(place)
        return [names[end] + f" ({exact_text(cost)})" * has_costs for end, cost, _ in moves]

    cards = [
        StateCard(
            parent=None if parent is None else rows[parent],
            name=names[place],
            edge=clipped(str(move), LONGEST_MOVE) * (has_moves and str(move) != names[place]),
            state=None if are_words or (place and not has_states) else problem.states[place],
            estimate=problem.estimate(place),
            successors=successors(place) if place in opened else None,
            is_goal=problem.is_goal(place),
        )
        for place, (parent, move) in ways.items()
    ]
    legend = f"Start at {names[0]}. Each state lists its successors in order, "
    legend += "with the cost of each move." if has_costs else "and each move costs 1."
    if any(card.successors is None and not card.is_goal for card in cards):
        legend += " You will not need those left out as “…”."
    return Drawn(draw(cards, legend), names, len(opened))


def _letters(problem: PrintedProblem, ways: Ways) -> dict[int, str]:
    """Shuffled, since in alphabetical order they would spell out a breadth-first search."""
    goals = [place for place in ways if problem.is_goal(place)]
    names = ({goals[0]: "G"} if len(goals) == 1 else {}) | {0: "S"}
    others = [place for place in ways if place not in names]
    letters = list(islice((name for name in letter_names() if name not in ("S", "G")), len(others)))
    Random(len(ways)).shuffle(letters)
    return names | dict(zip(others, letters, strict=True))
