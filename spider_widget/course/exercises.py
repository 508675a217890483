"""For each exercise of the course, a function that praises an answer or raises what is wrong."""

from collections.abc import Callable
from fractions import Fraction
from math import inf, isclose
from typing import Any, Final

from ..engine.errors import SpiderError
from ..engine.position import check_position, make_position
from ..game import Game
from ..search.adversarial import expectimax
from ..search.graph import find_overestimate, state_graph
from ..search.informed import astar
from ..search.problem import Node, node_heuristic
from ..search.results import Result
from ..search.spider import Problem, blocked_links, missing_links
from ..search.states import is_number
from ..search.tracing import traced
from .catalogue import puzzles

Answer = Callable[..., Any]

SMALL_PUZZLES: Final = "first-steps", "merry-go-round", "trap", "break-a-run", "crossroads"


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise SpiderError(complaint)


def function(answer: Answer) -> Answer:
    require(callable(answer), f"pass your function itself, not {answer!r:.40}")
    return answer


def expect(given: Any, right: float, case: str) -> None:
    is_close = is_number(given) and isclose(given, right, rel_tol=1e-6)
    require(is_close, f"for {case} it gives {given!r:.40}, and should give {right}")


def escape_the_trap(moves: Any) -> str:
    game = Game(position=puzzles["trap"])
    game.play(moves)
    is_lost = astar(Problem(game.position)).moves is None
    require(not is_lost, "after these moves the game can't be won any more")
    require(game.position.is_won, "the game can still be won after these moves, so go on")
    return f"that wins in {len(game.moves)} moves"


def perft(count: Any) -> str:
    for depth, lines in enumerate([1, 10, 98, 951, 9161]):
        given = function(count)(Game(1, 1).position, depth)
        expect(given, lines, f"one-suit deal 1 at depth {depth}")
    expect(count(puzzles["first-steps"].after("deal"), 1), 0, "a dead end at depth 1")
    return "9,161 lines of four moves"


def count_lines(count: Any) -> str:
    game = Game(1, 1)
    expect(function(count)(game.history.root), 1, "a game without moves")
    for lines, moves in enumerate(["ai bd", "ai cb", "deal", "ai bd deal", "deal deal"]):
        game.restart()
        game.play(moves)
        expect(
            count(game.history.root), min(lines + 1, 3), f"a history of {len(game.history)} nodes"
        )
    return "each leaf is one line"


def breadth_first(search: Any) -> str:
    for name in SMALL_PUZZLES:
        result, graph = traced(function(search), Problem(puzzles[name])), state_graph(puzzles[name])
        assert isinstance(result, Result)
        if result.error:
            raise result.error
        expanded = [node.state for _, mark, node in result.trace if mark == "expanded"]
        require(len(set(expanded)) == len(expanded), f'on "{name}" it expands a position twice')
        length, fewest = len(result.moves or ()) or inf, graph.distance(puzzles[name])
        require(length < inf or fewest == inf, f'on "{name}" it finds no win, but there is one')
        require(length == fewest, f'on "{name}" it takes {length} moves, but {fewest} are enough')
        require(not result.complaint, f"{result.complaint}")
    return "shortest wins, and no position expanded twice"


def symmetry(key: Any) -> str:
    for name in "trap", "crossroads":
        graph, distances = state_graph(puzzles[name]), dict[Any, float]()
        for position in graph:
            distance = distances.setdefault(function(key)(position), graph.distance(position))
            require(
                distance == graph.distance(position),
                f'two positions of "{name}" get one key, but differ in their distance to a win',
            )
    for position in graph:
        mirrored = make_position(position.columns[::-1], ranks=position.ranks)
        require(key(mirrored) == key(position), "two orders of the same columns get different keys")
    start = puzzles["trap"]
    mirrored = make_position(start.columns[::-1], start.stock, ranks=start.ranks)
    require(key(mirrored) != key(start), "while there is a stock, the order of the columns matters")
    return f'the {len(graph)} positions of "crossroads" come down to {len(distances)}'


def counterexample(position: Any) -> str:
    distance = state_graph(position).distance(position)
    columns = sum(map(bool, position.columns))
    require(distance < inf, "this position has no win, so no estimate is too high for it")
    require(columns > distance, f"the estimate is {columns}, and a win takes {distance}")
    return f"the estimate is {columns}, but a win takes {distance}"


def consistency(is_consistent: Any) -> str:
    graph = state_graph(puzzles["lucky-deal"])
    last = [position for position in graph if graph.distance(position) == 3][-1]
    cases: dict[str, tuple[Answer, bool]] = {
        "missing_links": (missing_links, True),
        "h = 0": (lambda _: 0, True),
        "twice missing_links": (lambda position: 2 * missing_links(position), False),
        "an h that is 2 for one position, else 0": (lambda p: 2 * (p == last), False),
    }
    for name, (h, right) in cases.items():
        given = function(is_consistent)(h, graph)
        require(given == right, f"for {name} it gives {given!r:.40}, and should give {right}")
    return "it also catches an h that is admissible but not consistent"


def sharper_heuristic(h: Any) -> str:
    gains = []
    for name in *SMALL_PUZZLES, "lucky-deal", "safe-or-likely", "gamble":
        graph = state_graph(puzzles[name])
        if found := find_overestimate(h, graph):
            raise SpiderError(f'find_overestimate fails it on "{name}", where {found}')
        estimate = node_heuristic(h, puzzles[name])
        gains += [estimate(Node(position)) - blocked_links(position) for position in graph]
    require(min(gains) >= 0, "for some positions it is lower than blocked_links")
    require(max(gains) > 0, "it is never higher than blocked_links")
    return f"admissible on {len(gains)} positions, and higher on {sum(g > 0 for g in gains)}"


def verifier(is_a_win: Any) -> str:
    start = puzzles["trap"]
    line = astar(Problem(start)).moves or []
    cases = {
        "a winning line": (line, True),
        "a line that stops one move short": (line[:-1], False),
        "a line with an illegal move": (line[::-1], False),
        "a line that goes on after the win": (line + line[:1], False),
    }
    for name, (moves, right) in cases.items():
        given = function(is_a_win)(start, moves)
        require(given is right, f"for {name} it gives {given!r:.40}, and should give {right}")
    return "it accepts the win, and nothing else"


def narrow_beam(search: Any) -> str:
    wins = 0
    for seed in range(1, 21):
        game = Game(1, seed, deal_on_empty=True)
        result = function(search)(game.position)
        require(isinstance(result, Result), f"it must return a search's result, not {result!r:.40}")
        game.play(result.moves or [])
        wins += game.position.is_won
    require(wins >= 14, f"it wins {wins} of the 20 deals, and needs 14")
    return f"it wins {wins} of the 20 deals"


def odds_of_a_rank(odds: Any) -> str:
    game = Game(2, 1)
    for deals in range(2):
        seen = [card.rank for column in game.position.columns for card in column if card.face_up]
        for rank in range(1, 14):
            right = Fraction(8 - seen.count(rank), 104 - len(seen))
            given = function(odds)(game.position.masked(), rank)
            expect(given, float(right), f"rank {rank} in two-suit deal 1 after {deals} deals")
        game.deal()
    expect(odds(puzzles["gamble"].masked(), 3), 2 / 3, 'rank 3 in "gamble"')
    return "every unseen card is as likely as any other"


def alpha_beta(search: Any) -> str:
    # Each case: the scores of the leaves a to i, the value, and the leaves that must be scored.
    cases = [
        ((5, 9, 7, 4, 8, 6, 9, 6, 1), 5, "abcdghi"),
        ((6, 7, 8, 1, 9, 9, 2, 9, 9), 6, "abcdg"),
        ((3, 2, 1, 6, 5, 4, 9, 8, 7), 7, "abcdefghi"),
        ((4, 4, 4, 4, 9, 9, 8, 4, 9), 4, "abcdgh"),
    ]
    for scores, value, needed in cases:
        scored: list[str] = []

        def score(leaf: str, scores: tuple[int, ...] = scores, scored: list[str] = scored) -> int:
            scored.append(leaf)
            return scores["abcdefghi".index(leaf)]

        case = f"leaves a to i that score {scores}"
        expect(function(search)([[*"abc"], [*"def"], [*"ghi"]], score), value, case)
        looked = "".join(scored)
        require(looked == needed, f"for {case} it scores {looked}, and should score {needed}")
    return "the same values as minimax, from fewer leaves"


def near_certainty(position: Any) -> str:
    odds = expectimax(check_position(position)).value
    require(odds < 1, "this win is guaranteed")
    require(odds >= Fraction(9, 10), f"the chance of winning is only {odds}")
    return f"the chance of winning is {odds}, and yet minimax gives 0"


def ucb1(bound: Any) -> str:
    for numbers, right in [((3, 4, 10, 0), 0.75), ((3, 4, 10, 2), 2.2674271), ((0, 0, 10, 2), inf)]:
        expect(function(bound)(*numbers), right, f"total, visits, parent_visits, c = {numbers}")
    return "the mean, and a bonus that shrinks with every visit"


def own_player(player: Any) -> str:
    from ..evaluation import evaluate  # late, so that a search does not pay for joblib
    from ..players import greedy

    function(player)(Game(1, 1).position.masked())  # so that an error shows with its traceback
    yours, theirs = (
        evaluate(rival, suits=1, seeds=range(1001, 1041), progress=False)
        for rival in (player, greedy)
    )
    for row in yours.rows:
        is_fault = row["outcome"] in ("error", "illegal", "loop")
        require(not is_fault, f"on one-suit deal {row['seed']}, {row['reason']}")
    score = f"it wins {yours.wins} of {len(yours)} deals, and players.greedy wins {theirs.wins}"
    require(yours.wins > theirs.wins, score)
    return score


EXERCISES: Final[dict[str, Callable[[Any], str]]] = {
    "escape the trap": escape_the_trap,
    "perft": perft,
    "count lines": count_lines,
    "breadth first": breadth_first,
    "symmetry": symmetry,
    "counterexample": counterexample,
    "consistency": consistency,
    "sharper heuristic": sharper_heuristic,
    "verifier": verifier,
    "narrow beam": narrow_beam,
    "odds of a rank": odds_of_a_rank,
    "alpha-beta": alpha_beta,
    "near certainty": near_certainty,
    "ucb1": ucb1,
    "own player": own_player,
}
