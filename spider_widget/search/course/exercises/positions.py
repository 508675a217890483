"""The exercises on positions, lines and hidden cards."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from math import inf
from random import Random
from typing import Final

from ....common.errors import SpiderError
from ....engine.history import HistoryNode
from ....engine.moves import DEAL, Move
from ....engine.position import Position, check_position, make_position
from ....game import Game
from ...games.adversarial import expectimax
from ...problems.graph import state_graph
from ...problems.informed import astar
from ...spider.problem import Problem
from ...steps.graph import StateGraph
from ...words import line_text
from ..catalogue import puzzles
from ..small_games import random_line, small_games
from ..trial import MOST_LINES, Trial, one_line

LINES_OF_DEAL_1: Final = 1, 10, 98, 951, 9161
# Two positions with the same set of columns, but not as many of each.
TWIN_COLUMNS: Final = (
    "ranks: 2\na: AS 2S\nb: AS 2S\nc: AH 2H",
    "ranks: 2\na: AS 2S\nb: AH 2H\nc: AH 2H",
)
MOST_CARDS_FOR_ODDS: Final = 30
MOST_EXPANSIONS: Final = 20_000


def escape_the_trap(trial: Trial) -> str:
    game = Game(position=puzzles["trap"])
    game.play(trial.answer)
    is_lost = astar(Problem(game.position)).moves is None
    trial.require(not is_lost, "after these moves the game can't be won any more")
    trial.require(game.position.is_won, "the game can still be won after these moves, so go on")
    return f"that wins in {len(game.moves)} moves"


def perft(trial: Trial) -> str:
    for depth, lines in enumerate(LINES_OF_DEAL_1):
        case = f"for one-suit deal 1 at depth {depth}"
        given = trial.call(case, Game(1, 1).position, depth, lines=10 * MOST_LINES)
        trial.expect(given, lines)
    trial.expect(trial.call("for a dead end at depth 1", puzzles["first-steps"].after(DEAL), 1), 0)
    for start, _ in small_games(trial.random, 8):
        layer = [start]
        for depth in range(1, 5):
            layer = [position.after(move) for position in layer for move in position.legal_moves()]
            given = trial.call(f"for {one_line(start)} at depth {depth}", start, depth)
            trial.expect(given, len(layer))
    return f"{LINES_OF_DEAL_1[-1]:,} lines of four moves"


def count_lines(trial: Trial) -> str:
    game = Game(1, 1)
    trial.expect(trial.call("for a game without moves", game.history.root), 1)
    for _ in range(12):
        game.goto(trial.random.choice(list(game.history)))
        game.play(random_line(trial.random, game.position, 2)[0])
        for node in game.history:
            place = "a node" if node.parent else "the root"
            case = f"for {place} of a history of {len(game.history)} nodes"
            trial.expect(trial.call(case, node), _leaves(node))
    return "each leaf is one line"


def _leaves(node: HistoryNode) -> int:
    return sum(map(_leaves, node.children)) or 1


def symmetry(trial: Trial) -> str:
    def key_of(position: Position) -> Hashable:
        key = trial.call(f"for {one_line(position)}", position)
        try:
            hash(key)
        except TypeError as error:
            raise trial.wrong(f"its key can't go in a set: {error}") from None
        return key  # type: ignore[no-any-return]

    games = [_with_graph("trap"), *small_games(trial.random, 8)]
    for graph in [*(graph for _, graph in games), map(Position.from_text, TWIN_COLUMNS)]:
        owners: dict[Hashable, Position] = {}
        keys: dict[Hashable, tuple[Hashable, Position]] = {}
        for position in (p for each in graph for p in _lookalikes(each, trial.random)):
            key, form = key_of(position), _canonical(position)
            owner = owners.setdefault(key, position)
            if _canonical(owner) != form:
                because = ": with a stock, all that a deal does matters" * bool(position.stock)
                raise trial.wrong(f"and {one_line(owner)} it gives one key{because}")
            twins_key, twin = keys.setdefault(form, (key, position))
            if key != twins_key:
                raise trial.wrong(f"and {one_line(twin)} it gives different keys")
    _, graph = _with_graph("crossroads")
    return f'the {len(graph)} positions of "crossroads" come down to {len(set(map(key_of, graph)))}'


def _with_graph(name: str) -> tuple[Position, StateGraph]:
    return puzzles[name], state_graph(puzzles[name])


def _canonical(position: Position) -> Hashable:
    columns = position.columns if position.stock else tuple(sorted(position.columns))
    return columns, position.stock


def _lookalikes(position: Position, random: Random) -> Iterator[Position]:
    """The position, then with its columns in another order, and then with another stock."""
    yield position
    columns, stock = position.columns, position.stock
    yield make_position(random.sample(columns, len(columns)), stock, ranks=position.ranks)
    if stock:
        yield make_position(columns, [deal[::-1] for deal in stock], ranks=position.ranks)
        yield make_position(columns, stock[::-1], ranks=position.ranks)


def verifier(trial: Trial) -> str:
    for start, graph in [_with_graph("trap"), *small_games(trial.random, 12)]:
        if graph.distance(start) == inf:
            continue
        line = list(astar(Problem(start)).moves or ())
        too_many = Move(0, 1, start.ranks)
        cases = {
            "a winning line": (line, True),
            "a line that stops one move short": (line[:-1], False),
            "a line with an illegal move": ([too_many, *line], False),
            "a line that goes on after the win": (line + line[:1], False),
            "no moves": ([], False),
        }
        for name, (moves, right) in cases.items():
            case = f"for {name} ({line_text(moves) or 'none'} from {one_line(start)})"
            trial.expect_truth(trial.call(case, start, list(moves)), right)
    won = Position.from_text("ranks: 2\na: 2S\nb: AS").after("ba")
    trial.expect_truth(trial.call("for no moves in a game that is won", won, []), True)
    return "it accepts the win, and nothing else"


def odds_of_a_rank(trial: Trial) -> str:
    cases = {
        "two-suit deal 1": Game(2, 1).position,
        "two-suit deal 1 after a deal": Game(2, 1).position.after(DEAL),
        '"gamble"': puzzles["gamble"],
        "a game with a finished set": Position.from_text(
            "ranks: 3\na: 3S 2S\nb: AS\nc: (2S) (3S) AS"
        ).after("ba"),
    }
    for start, _ in small_games(trial.random, 16):
        position = random_line(trial.random, start, 2)[1]
        cases[one_line(position.masked())] = position
    for name, position in cases.items():
        piles = *position.columns, *position.stock
        hidden = [card.rank for pile in piles for card in pile if not card.face_up]
        for rank in range(1, position.ranks + 1) if hidden else ():
            given = trial.call(f"for rank {rank} in {name}", position.masked(), rank)
            trial.expect(given, hidden.count(rank) / len(hidden))
    return "every unseen card is as likely as any other"


def near_certainty(trial: Trial) -> str:
    position = check_position(trial.answer)
    too_big = "this game is too big for its odds to be worked out: try fewer cards, or fewer hidden"
    trial.require(sum(map(len, position.columns + position.stock)) <= MOST_CARDS_FOR_ODDS, too_big)
    try:
        odds = expectimax(position, limit=MOST_EXPANSIONS).value
    except SpiderError:
        raise trial.wrong(too_big) from None
    trial.require(odds < 1, "this win is guaranteed")
    trial.require(odds >= Fraction(9, 10), f"the chance of winning is only {odds}")
    return f"the chance of winning is {odds}, and yet minimax gives 0"
