"""Ways to play without thought. A drill that one of them solves is not shipped."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from operator import itemgetter, sub
from random import Random

from spider_widget import Move, Position, players
from spider_widget.advice.planning.goals import Goal, is_reached
from spider_widget.engine.columns import run_length
from spider_widget.engine.effects import Effect, gain

MOST_MOVES = 40
WALKS = 100

Score = Callable[[Position, Move, Position], tuple[int, ...]]  # of a move, and where it leads
TieBreak = Callable[[list[Move]], Move]


def a_simple_player_solves(goal: Goal, start: Position) -> bool:
    return any(_player_solves(goal, start, player) for player in (players.greedy, players.tips))


def greedy_play_solves(goal: Goal, start: Position, most_scores: int | None = None) -> bool:
    """Whether a look of one move ahead does, with any score and any of four tie-breaks."""
    tie_breaks: list[TieBreak] = [itemgetter(0), itemgetter(-1), _by_lot(1), _by_lot(2)]
    scores = islice(_scores(goal), most_scores)
    return any(_climb_solves(goal, start, *way) for way in product(scores, tie_breaks))


def random_share(goal: Goal, start: Position) -> float:
    """The share of random lines that pass the goal."""
    choose, solved = _by_lot(0), 0
    for _ in range(WALKS):
        position = start
        for _ in range(MOST_MOVES):
            if not (moves := _card_moves(position)):
                break
            position = position.after(choose(moves))
            if is_reached(goal, start, position):
                solved += 1
                break
    return solved / WALKS


def _player_solves(
    goal: Goal, start: Position, player: Callable[[Position], list[Move] | None]
) -> bool:
    position = start
    while line := player(position):  # neither player goes in circles
        for move in line:
            if move.is_deal:
                return False
            position = position.after(move)
            if is_reached(goal, start, position):
                return True
    return False


def _climb_solves(goal: Goal, start: Position, score: Score, choose: TieBreak) -> bool:
    """Take the move with the best score, even if that is a step down, but never go back."""
    position, visited = start, {start}
    for _ in range(MOST_MOVES):
        ends = {move: position.after(move) for move in _card_moves(position)}
        if any(is_reached(goal, start, end) for end in ends.values()):
            return True
        scores = {m: score(position, m, end) for m, end in ends.items() if end not in visited}
        if not scores:
            break
        best = max(scores.values())
        position = ends[choose([move for move in scores if scores[move] == best])]
        visited.add(position)
    return False


def _scores(goal: Goal) -> Iterator[Score]:
    yield lambda position, move, end: (gain(position, move),)
    yield lambda position, move, end: (_nearness(goal, end),)
    yield lambda position, move, end: (_nearness(goal, end), gain(position, move))
    yield lambda position, move, end: (end.columns.count(()), gain(position, move), move.count)
    yield lambda position, move, end: (run_length(end.columns[move.target]),)
    yield lambda position, move, end: (_nearness_in_runs(goal, end),)
    yield lambda position, move, end: _virtues(position.effect(move))


def _nearness(goal: Goal, position: Position) -> int:
    """The longest run that can move; or, as a cost, the fewest cards that are in the goal's way."""
    if goal == Goal.SET:
        return max(map(run_length, position.columns))
    return _clearest(goal, position, map(sub, map(len, position.columns), position.face_down))


def _nearness_in_runs(goal: Goal, position: Position) -> int:
    """As a cost, the runs on the whole table, or the fewest that are in the goal's way."""
    if goal == Goal.SET:
        return -sum(map(len, position.runs))
    return _clearest(goal, position, map(len, position.runs))


def _clearest(goal: Goal, position: Position, covers: Iterable[int]) -> int:
    pairs = zip(covers, position.face_down, strict=True)
    useful = (cover for cover, hidden in pairs if cover and bool(hidden) == (goal == Goal.CARD))
    return 100 * position.columns.count(()) * (goal == Goal.COLUMN) - min(useful, default=0)


def _virtues(effect: Effect) -> tuple[int, ...]:
    gains = effect.finishes_set, effect.turns_card, effect.empties_column, effect.joins_suit
    return *gains, not effect.breaks_run


def _card_moves(position: Position) -> list[Move]:
    return [move for move in position.legal_moves() if not move.is_deal]


def _by_lot(seed: int) -> TieBreak:
    lots = Random(seed)
    return lambda moves: moves[int(lots.random() * len(moves))]  # `choice` may change with Python
