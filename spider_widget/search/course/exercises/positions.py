"""The exercises on positions, lines and hidden cards."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import islice
from math import inf
from random import Random
from typing import Final

from ....common.errors import SpiderError
from ....common.wording import counted
from ....engine.history import HistoryNode
from ....engine.moves import DEAL, Move
from ....engine.position import Position, check_position, make_position
from ....game import Game
from ...games.adversarial import expectimax
from ...problems.graph import state_graph
from ...problems.informed import astar
from ...spider.problem import Problem
from ...words import line_text
from ..catalogue import puzzles
from ..small_games import random_line, small_games
from ..trial import MOST_LINES, Trial, one_line

LINES_OF_DEAL_1: Final = 1, 10, 98, 951, 9161
MOST_LINES_TO_EXTEND: Final = 40
WON: Final = Position.from_text("ranks: 2\na: 2S\nb: AS").after("ba")
NEAR_TWINS: Final = (
    # The same set of columns, but not as many of each.
    ("ranks: 2\na: AS 2S\nb: AS 2S\nc: AH 2H", "ranks: 2\na: AS 2S\nb: AH 2H\nc: AH 2H"),
    # The same cards in the same places, but one is face down.
    ("ranks: 3\na: (AS) 2S\nb: 3S", "ranks: 3\na: AS 2S\nb: 3S"),
    ("ranks: 2\na: (AS) 2S\nstock: AH\nstock: 2H", "ranks: 2\na: AS 2S\nstock: AH\nstock: 2H"),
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
    trial.expect(trial.call("for a game that is won at depth 0", WON, 0), 1)
    for _, start, _ in small_games(trial.lots(20)):
        layer = [start]
        for depth in range(1, 8):
            layer = [position.after(move) for position in layer for move in position.legal_moves()]
            given = trial.call(f"for {one_line(start)} at depth {depth}", start, depth)
            trial.expect(given, len(layer))
            if len(layer) > MOST_LINES_TO_EXTEND:
                break
    return (
        f"every count agrees, up to {LINES_OF_DEAL_1[-1]:,} lines of four moves. "
        "The check does not see how many positions are held at once"
    )


def count_lines(trial: Trial) -> str:
    trial.expect(trial.call("for a game without moves", Game(1, 1).history.root), 1)
    small = [(random, start) for random, start, _ in small_games(trial.lots(10))]
    # In small games lines meet and end, and in a full one a node has many children.
    for random, start in [*small, *[(trial.fixed, Game(1, 1).position)] * 5]:
        game = Game(position=start)
        for _ in range(12):
            game.goto(random.choice(list(game.history)[: random.choice((2, 6, None))]))
            game.play(random_line(random, game.position, random.randint(1, 3))[0])
            for node in game.history:
                place = "a node" if node.parent else "the root"
                case = f"for {place} of a history of {len(game.history)} nodes"
                trial.expect(trial.call(case, node), _leaves(node))
    return "it counts the leaves at and below every node"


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

    groups = [[*map(Position.from_text, texts)] for texts in NEAR_TWINS]
    for random, _, graph in small_games(trial.lots(20)):
        groups.append([p for each in islice(graph, 30) for p in _lookalikes(each, random)])
    for group in groups:
        owners: dict[Hashable, Position] = {}
        keys: dict[Hashable, tuple[Hashable, Position]] = {}
        for position in group:
            key, form = key_of(position), _canonical(position)
            owner = owners.setdefault(key, position)
            if _canonical(owner) != form:
                because = ": with a stock, all that a deal does matters" * bool(position.stock)
                raise trial.wrong(f"and {one_line(owner)} it gives one key{because}")
            twins_key, twin = keys.setdefault(form, (key, position))
            if key != twins_key:
                raise trial.wrong(f"and {one_line(twin)} it gives different keys")
    graph = state_graph(puzzles["crossroads"])
    return f'the {len(graph)} positions of "crossroads" come down to {len(set(map(key_of, graph)))}'


def _canonical(position: Position) -> Hashable:
    columns = position.columns if position.stock else tuple(sorted(position.columns))
    return columns, position.stock


def _lookalikes(position: Position, random: Random) -> Iterator[Position]:
    """The position, and others with the same cards."""
    yield position
    columns, stock = position.columns, position.stock
    yield make_position(random.sample(columns, len(columns)), stock, ranks=position.ranks)
    yield make_position(columns, stock[::-1], ranks=position.ranks)
    piles = [list(pile) for pile in columns + stock]
    if places := [(pile, index) for pile in piles for index in range(len(pile))]:
        (one, i), (other, j) = random.choices(places, k=2)
        if one[i].face_up == other[j].face_up:
            one[i], other[j] = other[j], one[i]
            yield make_position(piles[: len(columns)], piles[len(columns) :], ranks=position.ranks)


def verifier(trial: Trial) -> str:
    for name, start, line, right in _lines_to_verify(trial):
        case = f"for {name} ({line_text(line) or 'none'} from {one_line(start)})"
        trial.expect_truth(trial.call(case, start, list(line)), right)
    return "it accepts the wins, and no line that is illegal or ends elsewhere"


def _lines_to_verify(trial: Trial) -> Iterator[tuple[str, Position, list[Move], bool]]:
    for random, start, graph in small_games(trial.lots(30)):
        detour, position = random_line(random, start, random.choice((0, 3, 9)))
        if graph.distance(position) == inf:
            yield "a line that loses", start, detour, False
            detour, position = [], start
        if graph.distance(position) == inf:
            continue
        line = [*detour, *(astar(Problem(position)).moves or ())]
        yield "a winning line", start, line, True
        for length in reversed(range(len(line))):
            short = counted(len(line) - length, "move")
            yield f"a line that stops {short} short", start, line[:length], False
        for place in range(len(line)):
            moves = [*line[:place], Move(0, 1, start.ranks), *line[place:]]
            yield "a line with an illegal move", start, moves, False
        for extra in line[0], DEAL:
            yield "a line that goes on after the win", start, [*line, extra], False
    yield "no moves in a game that is won", WON, [], True
    yield "a move in a game that is won", WON, [DEAL], False
    start = Position.from_text("ranks: 2\na: 2S\nb: AS\nstock: 2H AH", deal_on_empty=True)
    line = [Move(1, 0, 1), DEAL, Move(1, 0, 1)]
    yield "a line that clears the table, but not the stock", start, line[:1], False
    yield "a winning line", start, line, True
    yield "a win in one move", start.after(line[0]).after(DEAL), line[2:], True


def odds_of_a_rank(trial: Trial) -> str:
    cases = {
        "two-suit deal 1": Game(2, 1).position,
        "two-suit deal 1 after a deal": Game(2, 1).position.after(DEAL),
        "four-suit deal 1": Game(4, 1).position,
        '"gamble"': puzzles["gamble"],
        "a game with a finished set": Position.from_text(
            "ranks: 3\na: 3S 2S\nb: AS\nc: (2S) (3S) AS"
        ).after("ba"),
    }
    for random, start, _ in small_games(trial.lots(60)):
        position = random_line(random, start, random.randint(0, 4))[1]
        cases[one_line(position.masked())] = position
    for name, position in cases.items():
        piles = *position.columns, *position.stock
        hidden = [card.rank for pile in piles for card in pile if not card.face_up]
        for rank in range(1, position.ranks + 1) if hidden else ():
            given = trial.call(f"for rank {rank} in {name}", position.masked(), rank)
            trial.expect(given, hidden.count(rank) / len(hidden))
    return "each rank has its share of the unseen cards"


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
