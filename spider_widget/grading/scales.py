"""The parts that are marked on a scale: three measures, and the points for a measure."""

from collections.abc import Callable
from itertools import permutations
from math import ceil
from statistics import geometric_mean
from time import process_time
from typing import Any

from ..engine.position import Position
from ..evaluation.referee import Player
from ..search.classics.tic_tac_toe import TicTacToe
from ..search.course.exercises.agents import BARRED_TO_PLAYERS
from ..search.course.generator import random_puzzle
from ..search.course.trial import SEARCHES
from ..search.games.adversarial import minimax
from ..search.problems.informed import astar
from ..search.spider.heuristics import blocked_links
from ..search.spider.problem import Problem
from ..search.watching.supervisor import Supervisor
from .given import Noughts
from .requirements import deal_numbers, played, require_no_fault, supervised, watched_game


def points(share: float, *, worth: int, nothing_at: float, all_at: float) -> float:
    """In proportion between the two ends. As a test cell's value, it is nbgrader's mark."""
    earned = round(worth * max(0.0, min(1.0, (share - nothing_at) / (all_at - nothing_at))), 1)
    scale = f"{nothing_at:.0%} earns nothing, and {all_at:.0%} earns all"
    print(f"{share:.1%} earns {earned:g} of {worth} points: {scale}.")
    return earned


def sharper(position: Position) -> int:
    """The worked solution of lesson 3: a highest card that buries one of its set has to move."""
    return blocked_links(position) + sum(
        card.rank == position.ranks
        and position.sets.count(card.suit) == 1
        and any(other.suit == card.suit for other in column[:index])
        for column in position.columns
        for index, card in enumerate(column)
    )


def nodes_expanded(h: Callable[[Position], float], seed: str, puzzles: int = 100) -> float:
    """How many nodes A* expands with `h` for each one with `sharper`, as a geometric mean."""
    shares = []
    with Supervisor().printing_little():
        for number in range(puzzles):
            start = random_puzzle(f"{seed} {number}", ranks=4, suits=4, columns=5, deals=0)
            supervised(h, start, barred=[Position.after])
            yours, theirs = astar(Problem(start), h), astar(Problem(start), sharper)
            assert yours.cost == theirs.cost, f"A* misses the shortest win of\n{start.to_text()}"
            shares.append(yours.expanded / theirs.expanded)
    share = geometric_mean(shares)
    print(f"On {puzzles} puzzles A* expands {share:.1%} as many nodes as with lesson 3's sharper.")
    return share


def leaves_read(order: Callable[[str, list[int]], Any]) -> float:
    """How many leaves alpha-beta reads with `order` for each one without, from every opening."""

    def limited(state: str, moves: list[Any]) -> Any:
        barred = [*SEARCHES, Noughts.result, TicTacToe.result]
        return supervised(order, state, moves, lines=5_000, barred=barred)

    yours = plain = 0
    with Supervisor().printing_little():
        for cross, nought in permutations(range(9), 2):
            game = Noughts("".join({cross: "X", nought: "O"}.get(each, ".") for each in range(9)))
            yours += minimax(game, alpha_beta=True, order=limited).evaluated
            plain += minimax(game, alpha_beta=True).evaluated
    print(f"Alpha-beta reads {yours:,} leaves with your order, and {plain:,} without.")
    return yours / plain


def win_rate(player: Player, seed: str, deals: int, seconds_a_deal: float) -> float:
    """The share of the deals that a player wins. Those that it has no time left for are lost.

    The time is one budget for all the deals. It is processor time, which load does not use up.
    """
    numbers, budget = deal_numbers(seed, deals), deals * seconds_a_deal
    wins = finished = 0
    with Supervisor().printing_little():
        for number in numbers[:3]:  # watching its calls is slow, so these games are not timed
            watched_game(player, number, BARRED_TO_PLAYERS)
        started = process_time()
        for number in numbers:
            left = started + budget - process_time()
            result = played(player, number, patience=max(1, ceil(left)))
            if (used := process_time() - started) > budget:
                break
            require_no_fault(result)
            wins, finished = wins + result.wins, finished + 1
    if finished < deals:
        lost = f"so the other {deals - finished} count as lost"
        print(f"It passed its {budget:g} seconds of processor time after {finished} deals, {lost}.")
    else:
        print(f"It used {used:.1f} of its {budget:g} seconds of processor time.")
    print(f"It wins {wins} of {deals} deals.")
    return wins / deals
