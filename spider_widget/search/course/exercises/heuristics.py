"""The exercises on heuristics for Spider."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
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
from ...steps.graph import StateGraph
from ...steps.results import Result
from ..catalogue import puzzles
from ..small_games import small_games
from ..trial import MOST_LINES, Trial, one_line

PUZZLES: Final = (
    *("first-steps", "gamble", "merry-go-round", "trap"),
    *("break-a-run", "safe-or-likely", "crossroads", "lucky-deal"),
)
HARD_CASES: Final = (
    # The three of spades in column a buries an ace, which the other set can do without.
    "ranks: 3\na: AS 3S 2S\nb: 3S 2S\nc: AS",
    # The three of hearts has buried nothing while it is in the stock.
    "ranks: 3\na: AS 2H\nb: 3S 2S\nstock: AH 3H",
)
MOST_POSITIONS_FOR_EVERY_MOVE: Final = 30
POSITIONS_OF_A_GAME: Final = 16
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
    lost = next(position for position in moving if graph.distance(position) == inf)
    cases: dict[str, Callable[[Position], float]] = {
        "missing_links": missing_links,
        "h = 0": lambda _: 0,
        "twice missing_links": lambda position: 2 * missing_links(position),
        "an h that is 2 for one position, else 0": lambda p: 2 * (p == near),
        "an h that is 2 for one lost position, else 0": lambda p: 2 * (p == lost),
        "an h that rises by 5 when a game is lost": lambda p: 5 * (graph.distance(p) == inf),
        "an h that rises by 2 with every deal": lambda p: 10 - 2 * len(p.stock),
        "missing_links and a half": lambda position: missing_links(position) + 0.5,
        "an h that falls by 2 with a deal": lambda p: 2 * len(p.stock),
        "an h that falls by 1.5 with a deal": lambda p: 1.5 * len(p.stock),
    }

    def examine(case: str, h: Callable[[Position], float], graph: StateGraph) -> None:
        right = all(h(p) <= 1 + h(p.after(move)) for p in graph for move in p.legal_moves())
        trial.expect_truth(trial.call(case, h, graph, lines=10 * MOST_LINES), right)

    for name, h in cases.items():
        examine(f'for {name} on "lucky-deal"', h, graph)
    for _, start, graph in small_games(trial.lots(10)):
        case = f"on the graph of {one_line(start)}, for an h that is 0 there, and else 3,"
        examine(case, partial(_looked_up, {start: 0}, 3), graph)
        if len(graph) > MOST_POSITIONS_FOR_EVERY_MOVE:
            continue
        for position in graph:
            for move, fall in product(position.legal_moves(), (1, 1.25)):
                values = {position: fall, position.after(move): 0}
                case = (
                    f"on the graph of {one_line(start)}, for an h that is {fall} at "
                    f"{one_line(position)}, 0 after its move {move}, and else 0.5,"
                )
                examine(case, partial(_looked_up, values, 0.5), graph)
    return "it finds any one move that lowers h by more than 1, and objects to no other"


def _looked_up(values: dict[Position, float], default: float, position: Position) -> float:
    return values.get(position, default)


def sharper_heuristic(trial: Trial) -> str:

    def estimate(position: Position) -> float:
        return node_heuristic(trial.answer, position)(Node(position))

    higher = number = 0
    for position, distance in _distances(trial):
        case = f"for {one_line(position)}"
        h = trial.run(case, (position,), partial(estimate, position), MOST_LINES)
        if h > distance:
            raise trial.wrong(f"h says {h}, but a win takes {counted(int(distance), 'move')}")
        floor = blocked_links(position)
        trial.require(h >= floor, f"h says {h}, which is lower than blocked_links at {floor}")
        higher += h > floor
        number += 1
    trial.sum_up()
    trial.require(higher, "it is never higher than blocked_links")
    return f"admissible on {number:,} positions, and higher on {higher:,}"


def _distances(trial: Trial) -> Iterator[tuple[Position, float]]:
    """Every position of the named games, and of many others those with least room for h."""
    for start in *map(Position.from_text, HARD_CASES), *map(puzzles.__getitem__, PUZZLES):
        graph = state_graph(start)
        yield from ((each, graph.distance(each)) for each in sorted(graph, key=graph.distance))
    for _, _, graph in small_games(trial.lots(600)):
        room = {each: graph.distance(each) - blocked_links(each) for each in graph}
        for position in sorted(room, key=room.__getitem__)[:POSITIONS_OF_A_GAME]:
            yield position, graph.distance(position)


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
