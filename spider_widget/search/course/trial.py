"""One answer on trial: call it on a case, and say what is wrong there."""

from collections.abc import Callable, Collection
from inspect import unwrap
from math import ceil, isclose
from random import Random
from typing import Any, Final

from ... import players, solver
from ...advice.analysis import analyse
from ...advice.hint import hint, hints
from ...common.errors import SpiderError
from ...engine.position import Position
from ..games.adversarial import expectimax, expectiminimax, minimax
from ..monte_carlo.algorithm import mcts
from ..problems.graph import state_graph
from ..problems.informed import astar, beam, greedy, ida_star, uniform_cost
from ..problems.uninformed import bfs, dfs, iterative_deepening
from ..states import is_number
from ..watching.complaints import described, users_line
from ..watching.supervisor import Stopped, Supervisor
from ..watching.watcher import Watcher

MOST_LINES: Final = 100_000

SEARCHES: Final = (
    *(bfs, dfs, iterative_deepening, uniform_cost),
    *(greedy, astar, ida_star, beam, state_graph),
    *(minimax, expectimax, expectiminimax, mcts),
)
ADVISERS: Final = (
    *(solver.solve, hint, hints, analyse),
    *(players.hint, players.Tips.__call__),
)


class WrongAnswerError(SpiderError):
    """Its text is the feedback."""


class Trial:
    """An exercise asks for its cases through `call`, and judges them with `require`."""

    def __init__(self, answer: Any, seed: int) -> None:
        self.answer, self.random = answer, Random(seed)
        self.fixed = Random("every seed")
        self.case = ""
        self.arguments: tuple[Any, ...] = ()
        self.allow(())

    def lots(self, cases: int) -> list[Random]:
        """From what to draw each of this many fixed cases, and a tenth as many of the seed's own.

        So a fault that one seed finds is very likely to be found by all.
        """
        return [self.fixed] * cases + [self.random] * ceil(cases / 10)

    def allow(self, functions: Collection[Any]) -> None:
        """Let the answer call these of the library's searches."""
        self.bar([each for each in SEARCHES + ADVISERS if each not in functions])

    def bar(self, functions: Collection[Any]) -> None:
        """Let the answer call anything but these."""
        self.supervisor = Supervisor([unwrap(each) for each in functions])

    def call(self, case: str, *arguments: Any, lines: int = MOST_LINES) -> Any:
        """The answer's result for these arguments. `case` names them, as in "for depth 2"."""
        return self.run(case, arguments, lambda: self.answer(*arguments), lines)

    def run(
        self,
        case: str,
        arguments: tuple[Any, ...],
        work: Callable[[], Any],
        lines: int,
        watcher: Watcher | None = None,
    ) -> Any:
        """As `call`, for work that calls the answer in a way of its own."""
        if not callable(self.answer):
            raise WrongAnswerError(f"pass your function itself, not {self.answer!r:.40}")
        self.case, self.arguments = case, arguments
        try:
            return self.supervisor.run(work, lines, watcher)
        except NotImplementedError:
            raise
        except Stopped as stop:
            raise self.wrong(f"{stop}{_place_of(stop)}") from None
        except (Exception, SystemExit) as error:
            raise self.wrong(f"{described(error)}{_place_of(error)}") from None

    def wrong(self, complaint: str) -> WrongAnswerError:
        return WrongAnswerError(f"{self.case} {complaint}".lstrip())

    def require(self, condition: object, complaint: str) -> None:
        if not condition:
            raise self.wrong(complaint)

    def expect(self, given: Any, right: float) -> None:
        is_close = is_number(given) and isclose(given, right, rel_tol=1e-6, abs_tol=1e-9)
        self.require(is_close, f"it gives {given!r:.40}, and should give {right:.8g}")

    def expect_truth(self, given: Any, right: bool) -> None:
        is_same = str(given) == str(right) and not isinstance(given, str)  # NumPy's will do
        self.require(is_same, f"it gives {given!r:.40}, and should give {right}")

    def sum_up(self) -> None:
        """What follows is about all the cases, and names none."""
        self.case, self.arguments = "", ()


def one_line(position: Position) -> str:
    return f'"{position.to_text(one_line=True)}"'


def _place_of(error: BaseException) -> str:
    """With the text of the line, since a notebook shows no line numbers unless it is asked to."""
    if not (frame := users_line(error)):
        return ""
    text = f": {frame.line:.80}" if frame.line else ""
    return f" (in {frame.name}, line {frame.lineno}{text})"
