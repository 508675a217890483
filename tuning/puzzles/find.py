"""Find the named puzzles, and write spider_widget/search/course/puzzles.toml.

    python -m tuning.puzzles.find

Each puzzle is the first shuffle, by seed, that has the wanted size and makes the wanted point.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import count
from math import inf
from pathlib import Path
from random import Random
from typing import NamedTuple

from spider_widget import Move, Position, SpiderError, search
from spider_widget.search import Problem, StateGraph, course
from spider_widget.search.course.generator import shuffled
from spider_widget.search.course.points import (
    distance,
    is_a_trap,
    length,
    misleads_greedy,
    must_break_a_run,
    must_deal_later,
    must_deal_now,
    punishes_overestimates,
)

CATALOGUE = Path(course.__file__).with_name("puzzles.toml")
SAMPLES = 200


class Shape(NamedTuple):
    sets: str
    ranks: int
    columns: int
    deals: int = 0
    face_down: int = 0


class Wish(NamedTuple):
    name: str
    point: str
    shape: Shape
    sizes: tuple[int, int]
    is_met: Callable[[Position], bool]


def is_a_first_game(start: Position) -> bool:
    is_stuck_somewhere = any(position.status == "stuck" for position in search.state_graph(start))
    return 3 <= distance(start) < inf and is_stuck_somewhere


def circles(start: Position) -> bool:
    return distance(start) == inf and all(map(Position.legal_moves, search.state_graph(start)))


def has_transpositions(start: Position) -> bool:
    if not 7 <= distance(start) <= 8:
        return False
    in_graph, in_tree = (search.bfs(Problem(start), graph=switch) for switch in (True, False))
    return in_tree.stopped == "won" and in_tree.expanded >= 30 * in_graph.expanded


def small_chance_tree(start: Position, most_nodes: int) -> search.GameSearchResult | None:
    try:
        tree = search.expectimax(start, limit=50 * most_nodes)
    except SpiderError:
        return None
    return tree if len(tree._repr_tree_().nodes) <= most_nodes else None


def is_a_gamble(start: Position) -> bool:
    tree = small_chance_tree(start, 20)
    if not tree or not 0 < tree.value < 1 or distance(start) == inf:
        return False
    return len({value for _, value in tree.plans if value}) >= 2


def has_a_safe_line(start: Position) -> bool:
    tree = small_chance_tree(start, 35)
    if not tree or tree.value < 1 or len(tree.plans) != 3:
        return False
    shortest, odds = tree.plans[0]
    return Fraction(2, 3) <= odds < 1 and len(shortest) < len(tree.moves or ())


def misleads_a_peeker(start: Position) -> bool:
    tree = small_chance_tree(start, 400)
    if not tree or not 2 <= len(tree.plans) <= 3 or not 0.25 < tree.value < 1:
        return False
    samples = {start.masked().sample(seed) for seed in range(SAMPLES)}

    def wins_when_peeking(plan: list[Move]) -> float:
        wins = 0
        for end in samples:
            for move in plan:
                end = end.after(move)
            wins += search.astar(Problem(end)).stopped == "won"
        return wins / len(samples)

    *_, second, best = sorted((wins_when_peeking(plan), odds) for plan, odds in tree.plans)
    return best[0] > second[0] + 0.05 and best[1] < tree.value - 0.05


def ranks_the_heuristics(start: Position) -> bool:
    if not 12 <= distance(start) < inf:
        return False
    weak, strong = (
        search.astar(Problem(start), h).expanded
        for h in (search.missing_links, search.blocked_links)
    )
    return 2 * strong <= weak <= search.bfs(Problem(start)).expanded / 3


def rewards_a_heuristic(start: Position) -> bool:
    return 20 < length(search.astar(Problem(start), limit=99)) < inf


WISHES = [
    Wish(
        "first-steps",
        "A whole game on one page, with a win and a dead end.",
        Shape("SH", 3, 2, 1),
        (8, 8),
        is_a_first_game,
    ),
    Wish(
        "merry-go-round",
        "There is always a move, and never a win. Only a graph search can tell.",
        Shape("SH", 4, 3),
        (9, 12),
        circles,
    ),
    Wish("trap", "Only one of the opening moves wins.", Shape("SH", 4, 3, 1), (20, 60), is_a_trap),
    Wish(
        "deal-now",
        "Deal at once: every other move loses.",
        Shape("SH", 4, 3, 1),
        (30, 80),
        lambda start: len(start.legal_moves()) >= 3 and must_deal_now(start),
    ),
    Wish(
        "deal-later",
        "Dealing on the first or the second move loses.",
        Shape("SH", 4, 3, 1),
        (30, 100),
        must_deal_later,
    ),
    Wish(
        "break-a-run",
        "Every win takes a same-suit run apart.",
        Shape("SH", 4, 3),
        (30, 150),
        must_break_a_run,
    ),
    Wish(
        "false-friend",
        "Greedy search takes at least three moves more than A*.",
        Shape("SH", 4, 3),
        (30, 120),
        misleads_greedy,
    ),
    Wish(
        "lucky-deal",
        "A deal makes several links at once: count a move for each, and A* misses the best line.",
        Shape("SH", 4, 3, 1),
        (50, 400),
        punishes_overestimates,
    ),
    Wish(
        "crossroads",
        "Transpositions: tree search expands over 30 times as many nodes as graph search.",
        Shape("SH", 4, 3),
        (150, 600),
        has_transpositions,
    ),
    Wish(
        "gamble",
        "Hidden cards: no plan is sure to win, but one has better odds.",
        Shape("SS", 3, 2, 1, 1),
        (9, 200),
        is_a_gamble,
    ),
    Wish(
        "safe-or-likely",
        "Hidden cards: the quick plan is likely to win, and a slower one is sure to.",
        Shape("SS", 5, 3, 1),
        (9, 2000),
        has_a_safe_line,
    ),
    Wish(
        "no-peeking",
        "Hidden cards: the plan that wins most often if you peek is not the best plan.",
        Shape("SS", 4, 2, 2),
        (9, 500),
        misleads_a_peeker,
    ),
    Wish(
        "long-haul",
        "A better heuristic at least halves the work of A*.",
        Shape("SHD", 4, 4),
        (3000, 9000),
        ranks_the_heuristics,
    ),
    Wish(
        "labyrinth",
        "A win takes over 20 moves, yet A* expands fewer than 100 positions.",
        Shape("SH", 7, 4),
        (80_000, 120_000),
        rewards_a_heuristic,
    ),
]


def find(wish: Wish) -> tuple[Position, StateGraph]:
    fewest, most = wish.sizes
    for seed in count(1):
        start = shuffled(Random(seed), *wish.shape)
        try:
            if start.done or not wish.is_met(start):
                continue
            graph = search.state_graph(start, limit=most)
        except SpiderError:  # too big
            continue
        if len(graph) >= fewest:
            return start, graph
    raise AssertionError("unreachable")


def entry(wish: Wish, start: Position, graph: StateGraph) -> str:
    lines = [f"[{wish.name}]", f'point = "{wish.point}"', f"positions = {len(graph)}"]
    if graph.distance(start) < inf:
        lines.append(f"fewest_moves = {graph.distance(start)}")
    return "\n".join([*lines, f'text = """\n{start.to_text()}"""\n'])


def main() -> None:
    found = sorted(((wish, *find(wish)) for wish in WISHES), key=lambda row: len(row[2]))
    entries = ["# Written by tuning/puzzles/find.py.\n", *(entry(*row) for row in found)]
    CATALOGUE.write_text("\n".join(entries), encoding="utf-8")


if __name__ == "__main__":
    main()
