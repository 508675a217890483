"""Games played by the hints, with the planner's value at each decision and who won.

Hints do not depend on the calibration, so one set of games serves to fit or to test any. A file
has a line of JSON for each game, and a run that was stopped goes on where it left off.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from spider_widget import Game, Position, players
from spider_widget.advice.analysis import analysing
from spider_widget.engine.columns import face_down_count
from spider_widget.slices import finish

Row = dict[str, Any]
MOST_DECISIONS_BY_TIPS = 24


def by_hints(position: Position) -> Row:
    """Follow the hints to the end. A value of None means that there was no hint."""
    plans: list[str] = []
    values: list[float | None] = []
    while not position.is_won:
        found = finish(analysing(position, 1))
        values.append(found[0].value if found else None)
        if not found:
            break
        plans.append(" ".join(map(str, found[0].moves)))
        for move in found[0].moves:
            position = position.after(move)
    return {"plans": plans, "values": values, "won": position.is_won}


def from_the_start(suits: int, seed: int) -> Row:
    return {"lead": "", **by_hints(Game(suits, seed).position)}


def after_tips(suits: int, seed: int) -> Row:
    """The tips play some decisions, and the hints take over. Empty if the game ends before."""
    game, decisions = Game(suits, seed), Random(seed).randint(1, MOST_DECISIONS_BY_TIPS)
    while decisions and (moves := players.tips(game.position)):
        before = _hidden(game.position)
        game.play(moves)
        decisions -= _hidden(game.position) < before
    if decisions:
        return {}
    return {"lead": " ".join(map(str, game.moves)), **by_hints(game.position)}


def recorded(
    path: Path, jobs: Iterable[tuple[Callable[[int, int], Row], int, int]]
) -> Iterator[Row]:
    """The row of each (way to play, suits, seed): from the file, or else played and added to it."""
    known = {(row["kind"], row["suits"], row["seed"]): row for row in read(path)}
    for play, suits, seed in jobs:
        if (row := known.get((play.__name__, suits, seed))) is None:
            row = {"kind": play.__name__, "suits": suits, "seed": seed, **play(suits, seed)}
            with path.open("a") as file:
                print(json.dumps(row), file=file)
        yield row


def read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def _hidden(position: Position) -> int:
    return sum(map(face_down_count, position.columns)) + sum(map(len, position.stock))
