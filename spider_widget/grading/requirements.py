"""The tests that an answer passes or fails. Each failure says why."""

import os
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import isclose
from random import Random
from typing import Any, Final

from ..common.errors import SpiderError
from ..engine.position import Position
from ..evaluation import Evaluation, evaluate
from ..evaluation.referee import Player
from ..game import Game
from ..players import greedy
from ..search.course import marking
from ..search.course.catalogue import puzzles
from ..search.course.exercises.agents import BARRED_TO_PLAYERS, MOST_LINES_OF_A_PLAYER
from ..search.course.generator import shuffled
from ..search.course.trial import Trial
from ..search.states import is_number

NOT_ANSWERED: Final = "Not answered yet."


def hidden_seed() -> str:
    """The course's secret, which only the marker's machine has."""
    return os.environ["SPIDER_GRADING_SEED"]


def hidden_deals() -> int:
    return int(os.environ["SPIDER_GRADING_DEALS"])


def supervised(answer: Callable[..., Any], *arguments: Any, **limits: Any) -> Any:
    """As `search.supervised`, but it also has words for an answer that is still to be written."""
    try:
        return marking.supervised(answer, *arguments, **limits)
    except NotImplementedError:
        raise AssertionError(NOT_ANSWERED) from None


def expect(what: str, given: Any, right: Any) -> None:
    are_numbers = is_number(given) and is_number(right)
    is_right = isclose(given, right, abs_tol=1e-12) if are_numbers else given == right
    assert is_right, f"{what} should be {_shown(right)}, not {_shown(given):.300}"


def _shown(value: object) -> str:
    return str(value) if isinstance(value, Fraction) else repr(value)


def require(exercise: str, answer: Any, seed: int | str = 0) -> None:
    """The answer passes `search.check`."""
    feedback = marking.check(exercise, answer, seed=seed)
    assert feedback, feedback.text
    print(feedback)


def require_fair(h: Callable[[Position], float], seed: int | str = 0) -> None:
    """The heuristic is admissible, is sharper than `blocked_links`, and tries no move."""
    require("sharper heuristic", h, seed)
    supervised(h, puzzles["long-haul"], barred=[Position.after])


def require_sound(player: Player, seed: str) -> None:
    """The player does its own work, makes no fault, and resigns only when it must."""
    for number in deal_numbers(seed, 4):
        game = watched_game(player, number, [*BARRED_TO_PLAYERS, greedy])
        end = game.position
        assert end.is_won or not greedy(end), f"it resigns, but could go on from\n{end}"
        print("It wins." if end.is_won else f"It gets stuck after {len(game.moves)} moves.")


def require_no_fault(result: Evaluation) -> None:
    faults = {"error": "fails", "illegal": "plays illegally", "loop": "does not finish"}
    for row in result:
        fault = faults.get(row["outcome"])
        assert not fault, f"on one-suit deal {row['seed']} it {fault}: {row['reason']}"


def watched_game(player: Player, number: int, barred: Sequence[Callable[..., Any]]) -> Game:
    """The player's game, in which it has made no fault and called none of these functions."""
    trial, complaints = Trial(player, 0), []
    trial.bar(barred)

    def watched(seen: Position) -> Any:
        try:
            return trial.call(f"on one-suit deal {number}", seen, lines=MOST_LINES_OF_A_PLAYER)
        except NotImplementedError:
            complaints.append(NOT_ANSWERED)
        except SpiderError as error:  # the referee would add a place in our own code to it
            complaints.append(str(error))
        return None

    result = played(watched, number)
    assert not complaints, complaints[0]
    require_no_fault(result)
    return result.game(number)


def played(player: Player, number: int, patience: int | None = None) -> Evaluation:
    return evaluate(player, 1, [number], jobs=1, patience=patience, progress=False)


def deal_numbers(seed: str, count: int) -> list[int]:
    return Random(seed).sample(range(1, 1_000_000), count)


def some_gambles(seed: str) -> Iterator[Position]:
    """Small masked games. Only where a suit has several sets is one card likelier than another."""
    random = Random(seed)
    for _ in range(4):
        yield shuffled(random, "SS", ranks=3, columns=2, deals=1, face_down=2).masked()
        yield shuffled(random, "SSS", ranks=3, columns=3, deals=0, face_down=4).masked()
        yield shuffled(random, "SH", ranks=4, columns=3, deals=0, face_down=3).masked()


def some_positions(seed: str) -> Iterator[Position]:
    """Those of three games of `players.greedy`, as a player sees them."""
    for number in deal_numbers(seed, 3):
        position = Game(1, number).position
        while not position.is_won and (moves := greedy(position)):
            yield position.masked()
            for move in moves:
                position = position.after(move)
