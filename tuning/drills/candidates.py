"""Positions of real games in which a goal can be reached, but not without thought."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from spider_widget import Game, Move, Position, players
from spider_widget.advice.drills.drill import Drill
from spider_widget.advice.planning.goal_search import way_to
from spider_widget.advice.planning.goals import Goal, up_to_goal, without_detours
from spider_widget.common.slices import finish
from spider_widget.engine.lines import positions_along

from .thoughtless import a_simple_player_solves, greedy_play_solves, random_share

FIRST_DEAL = 900_000  # far from the deals of the benchmarks
MOST_LUCK = 0.1  # the share of random lines that may reach the goal
STEP, STEP_AFTER_A_FIND = 2, 10  # in moves
FIRST_SCORES = 5  # of greedy play. The others wait for the final choice
QUICK = [80]  # the width of the first search


class Candidate(NamedTuple):
    drill: Drill
    deal: int
    luck: float
    is_shortest: bool  # by proof


class Source(NamedTuple):
    player: Callable[[Position], list[Move] | None]
    goals: tuple[Goal, ...]


# The games of one round. A card that needs thought is rare, and cheap to look for.
ROUND = [
    Source(players.hint, tuple(Goal)),
    *[Source(players.tips, tuple(Goal))] * 2,
    *[Source(players.tips, (Goal.CARD,))] * 10,
]


def candidates_of(suits: int, round_number: int) -> Iterator[Candidate]:
    for deal, source in enumerate(ROUND, FIRST_DEAL + round_number * len(ROUND)):
        first = Game(suits, deal).position
        moves = moves_of(first, source)
        positions = [position.masked() for position in positions_along(first, moves)]
        for goal in source.goals:
            index = 0
            while index < len(moves):
                if found := candidate_at(deal, positions[index], goal, moves[index:]):
                    yield found
                index += STEP_AFTER_A_FIND if found else STEP


def moves_of(position: Position, source: Source) -> list[Move]:
    moves = []
    while line := source.player(position):
        moves += line
        position = positions_along(position, line)[-1]
    return moves


def candidate_at(deal: int, start: Position, goal: Goal, played: list[Move]) -> Candidate | None:
    """The cheap tests come first. What was played may be a longer way than a quick search finds."""
    if not has_the_cards(start, goal) or a_simple_player_solves(goal, start):
        return None
    line = up_to_goal(goal, start, played) or finish(way_to(goal, start, start, QUICK)).moves
    if not line or greedy_play_solves(goal, start, FIRST_SCORES):
        return None
    if (luck := random_share(goal, start)) > MOST_LUCK:
        return None
    way = finish(way_to(goal, start, start))
    moves = min(way.moves or line, without_detours(goal, start, line), key=len)
    return Candidate(Drill(start, goal, tuple(moves)), deal, luck, way.is_proved)


def has_the_cards(start: Position, goal: Goal) -> bool:
    """Whether there is a face-down card, a column without one, or a whole suit in sight."""
    if goal == Goal.CARD:
        return any(start.face_down)
    if goal == Goal.COLUMN:
        return any(column[0].face_up for column in start.columns if column)
    in_sight = {card for column in start.columns for card in column if card.face_up}
    return start.ranks in Counter(card.suit for card in in_sight).values()
