"""The exercises on heuristics for Spider."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Final

from ....common.wording import counted
from ....engine.position import Position, check_position
from ....game import Game
from ...nodes import Node
from ...problems.graph import state_graph
from ...problems.informed import beam
from ...problems.problem import node_heuristic
from ...spider.heuristics import blocked_links, missing_links
from ...steps.results import Result
from ..catalogue import puzzles
from ..small_games import small_games
from ..trial import MOST_LINES, Trial, one_line

PUZZLES: Final = (
    *("first-steps", "gamble", "merry-go-round", "trap"),
    *("break-a-run", "safe-or-likely", "crossroads", "lucky-deal"),
)
# The three of spades in column a buries an ace, which the other set can do without.
TWO_SETS: Final = "ranks: 3\na: AS 3S 2S\nb: 3S 2S\nc: AS"
BEAM_WIDTH, BEAM_DEALS, BEAM_WINS = 2, 20, 14


def counterexample(trial: Trial) -> str:
    position = check_position(trial.answer)
    distance = state_graph(position).distance(position)
    columns = sum(map(bool, position.columns))
    trial.require(distance < inf, "this position has no win, so no estimate is too high for it")
    trial.require(columns > distance, f"the estimate is {columns}, and a win takes {distance}")
    return f"the estimate is {columns}, but a win takes {distance}"


def consistency(trial: Trial) -> str:
    start = puzzles["lucky-deal"]
    graph = state_graph(start)
    moving = [position for position in graph if position.legal_moves()]
    near = [position for position in graph if graph.distance(position) == 3][-1]
    lost = trial.random.choice([p for p in moving if graph.distance(p) == inf])
    cases: dict[str, Callable[[Position], float]] = {
        "missing_links": missing_links,
        "h = 0": lambda _: 0,
        "twice missing_links": lambda position: 2 * missing_links(position),
        "an h that is 2 for one position, else 0": lambda p: 2 * (p == near),
        "an h that is 2 for one lost position, else 0": lambda p: 2 * (p == lost),
        "an h that rises by 5 when a game is lost": lambda p: 5 * (graph.distance(p) == inf),
        "an h that falls by 2 with a deal": lambda p: 2 * len(p.stock),
        "an h that falls by 1.5 with a deal": lambda p: 1.5 * len(p.stock),
    }
    for name, h in cases.items():
        right = all(h(p) <= 1 + h(p.after(move)) for p in moving for move in p.legal_moves())
        given = trial.call(f'for {name} on "lucky-deal"', h, graph, lines=10 * MOST_LINES)
        trial.expect_truth(given, right)
    return "it also catches an h that is admissible but not consistent"


def sharper_heuristic(trial: Trial) -> str:
    starts = [*map(puzzles.__getitem__, PUZZLES), Position.from_text(TWO_SETS)]
    graphs = [*map(state_graph, starts), *(graph for _, graph in small_games(trial.random, 32))]
    distances = {position: graph.distance(position) for graph in graphs for position in graph}

    def estimate(position: Position) -> float:
        return node_heuristic(trial.answer, position)(Node(position))

    higher = 0
    for position in sorted(distances, key=distances.__getitem__):
        case, distance = f"for {one_line(position)}", distances[position]
        h = trial.run(case, (position,), partial(estimate, position), MOST_LINES)
        if h > distance:
            raise trial.wrong(f"h says {h}, but a win takes {counted(int(distance), 'move')}")
        floor = blocked_links(position)
        trial.require(h >= floor, f"h says {h}, which is lower than blocked_links at {floor}")
        higher += h > floor
    trial.sum_up()
    trial.require(higher, "it is never higher than blocked_links")
    return f"admissible on {len(distances):,} positions, and higher on {higher:,}"


def narrow_beam(trial: Trial) -> str:
    trial.allow([beam])
    wins = 0
    for seed in range(1, BEAM_DEALS + 1):
        game = Game(1, seed, deal_on_empty=True)
        result = trial.call(f"on one-suit deal {seed}", game.position, lines=300 * MOST_LINES)
        if not isinstance(result, Result):
            raise trial.wrong(f"it must return a search's result, not {result!r:.40}")
        layers = Counter(node.depth for _, mark, node in result.trace if mark == "expanded")
        width = max(layers.values(), default=0)
        trial.require(width <= BEAM_WIDTH, f"its beam is {width} wide, and may be {BEAM_WIDTH}")
        game.play(result.moves or [])
        wins += game.position.is_won
    trial.sum_up()
    score = f"it wins {wins} of the {BEAM_DEALS} deals"
    trial.require(wins >= BEAM_WINS, f"{score}, and needs {BEAM_WINS}")
    return score
