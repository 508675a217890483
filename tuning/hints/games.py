"""Games played by the hints, with the planner's value at each decision and who won.

Hints do not depend on the calibration, so one set of games serves to fit or to test any. A file
has a line of JSON for each game, and a run that was stopped goes on where it left off.
"""

import json
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from tqdm import tqdm

from spider_widget import Game, Position, SpiderError, players
from spider_widget.advice.odds.chances import plan_value
from spider_widget.advice.planning.choice import analysing
from spider_widget.advice.review.stretches import ends_a_decision, stretches_of
from spider_widget.common.slices import finish
from spider_widget.engine.lines import positions_along

Row = dict[str, Any]
Maker = Callable[[int, int], Row]  # of the suits and the seed
Wanted = dict[tuple[Maker, int], int]  # how many rows, by maker and suits
MOST_DECISIONS_BY_TIPS = 24


def by_hints(position: Position, sure: float = math.inf) -> Row:
    """Follow the hints to the end, or until the value passes `sure`: then "won" is None.

    There is a value for each position that was asked about. It is None where there was no hint.
    """
    plans: list[str] = []
    values: list[float | None] = []
    while not position.is_won:
        found = finish(analysing(position, 1))
        values.append(found[0].value if found else None)
        if not found or found[0].value > sure:
            return {"plans": plans, "values": values, "won": None if found else False}
        plans.append(" ".join(map(str, found[0].moves)))
        position = positions_along(position, found[0].moves)[-1]
    return {"plans": plans, "values": values, "won": True}


def from_the_start(suits: int, seed: int, sure: float = math.inf) -> Row:
    return {"lead": "", **by_hints(Game(suits, seed).position, sure)}


def after_tips(suits: int, seed: int, sure: float = math.inf) -> Row:
    """The tips make some decisions, and the hints take over. Empty if the game ends before."""
    game, decisions = Game(suits, seed), Random(seed).randint(1, MOST_DECISIONS_BY_TIPS)
    while decisions and (moves := players.tips(game.position)):
        game.play(moves)
        decisions -= ends_a_decision(game.history.current)
    if decisions:
        return {}
    return {"lead": " ".join(map(str, game.moves)), **by_hints(game.position, sure)}


def by_tips(suits: int, seed: int) -> Row:
    """The tips play alone. Beside the value of the best plan, this notes that of theirs."""
    game = tips_game(suits, seed)
    stretches = [each for each in stretches_of(list(game.history)) if ends_a_decision(each[-1])]
    row: Row = {"lead": "", "plans": [], "values": [_value(game.history.root.position)], "own": []}
    for first, *nodes in stretches:
        moves = [node.move for node in nodes if node.move]
        row["plans"].append(" ".join(map(str, moves)))
        row["own"].append(finish(plan_value(first.position.masked(), moves)))
        row["values"].append(_value(nodes[-1].position))
    return row


def tips_game(suits: int, seed: int) -> Game:
    game = Game(suits, seed)
    while moves := players.tips(game.position):
        game.play(moves)
    return game


def valued_positions(row: Row) -> Iterator[tuple[Position, float | None]]:
    """The masked positions where the hints were asked in a game, each with its value."""
    game = Game(row["suits"], row["seed"])
    for moves, value in zip([row["lead"], *row["plans"]], row["values"], strict=False):
        game.play(moves)
        yield game.position.masked(), value


def _value(position: Position) -> float | None:
    return next((plan.value for plan in finish(analysing(position, 1))), None)


class Log:
    """A file of rows, each known by what made it, the suits and the seed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._rows: dict[object, Row] = {}
        for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else [], 1):
            try:
                row = json.loads(line)
                self._rows[row["kind"], row["suits"], row["seed"]] = row
            except (KeyError, TypeError, ValueError):
                raise SpiderError(
                    f"Line {number} of {path} is not a game. "
                    "If a run was cut off there, delete that line."
                ) from None

    def row(self, make: Maker, suits: int, seed: int) -> Row:
        """From the file, or else made now and added to it."""
        if (key := (make.__name__, suits, seed)) not in self._rows:
            row = {"kind": key[0], "suits": suits, "seed": seed, **make(suits, seed)}
            self._rows[key] = row
            with self._path.open("a") as file:
                print(json.dumps(row), file=file)
        return self._rows[key]

    def rows(self, wanted: Wanted, first_seed: int, play: bool = True) -> list[Row]:
        """So many rows of each kind. The kinds take turns, so a part of a run has some of each.

        Without `play`, it gives only those that are in the file.
        """
        turns = [(i / n, *kind, first_seed + i) for kind, n in wanted.items() for i in range(n)]
        turns.sort(key=lambda turn: turn[0])
        return [
            self.row(make, suits, seed)
            for _, make, suits, seed in tqdm(turns, desc="Playing", leave=False, disable=None)
            if play or (make.__name__, suits, seed) in self._rows
        ]
