"""Trace a user's search, right or wrong: what it asks of the problem, its lines and variables."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from ...common.errors import SpiderError, one_of, whole_number
from ...engine.position import Position
from ..games.game import is_game, rules_of
from ..games.nested_lists import NestedLists
from ..problems.bookkeeping import LIMIT
from ..problems.problem import AnyProblem
from ..spider.problem import Problem
from ..steps.results import GameSearchResult, Result
from .game_answer import Against
from .game_result import GameTrace
from .problem_result import ProblemTrace
from .run import Run
from .tracer import Tracer

GAME_LIMIT: Final = 50_000


def traced(
    function: Callable[..., Any],
    problem: Any,
    *arguments: Any,
    limit: int | None = None,
    against: Against = "unknown",
    **options: Any,
) -> Result | GameSearchResult:
    """Run your own search, `function(problem, ...)`, and see its tree, its lines and its variables.

    The function gets the very objects that you give, and `answer` is what it returns, or the
    list of what it yields. If it raises an error, overflows the stack, or returns a line that does
    not win, the result has a `complaint`, the `error`, and the trace up to there.

    Args:
        function: For a problem it returns a list of moves or states, perhaps with its cost, a node
            of the book's kind, or None. For a game it returns a value, a move, or a pair of both.
        problem: A problem, a position, a game or nested lists.
        limit: The most expansions, by default 10,000, or 50,000 in a game. If the function has a
            `limit` that no other argument fills, this goes to it, and the default applies.
        against: What a game's answer should be: that of "minimax", "expectimax" or
            "expectiminimax". Any other is then a complaint. Left out, the result states the
            figures, and passes no judgement.
            With None nothing is compared, nor is a problem's cheapest win looked for.

    >>> def greediest(node):
    ...     return max(map(greediest, node)) if isinstance(node, list) else node
    >>> traced(greediest, [[3, 12], [6, 8]])
    <greediest: it returned 12; the minimax value is 6; 3 expanded, 4 evaluated>
    """
    if not callable(function):
        raise SpiderError(f"traced takes a search function and a problem, not {function!r:.40}")
    title = getattr(function, "__name__", type(function).__name__).strip("<>")
    if not hasattr(problem, "initial") and arguments and hasattr(arguments[0], "initial"):
        raise SpiderError(
            "traced takes the game or problem first: "
            f"traced(lambda game: {title}(game.initial, game), game)"
        )
    if against not in (None, "unknown"):
        one_of("against", against, ("minimax", "expectimax", "expectiminimax"))
    parameters = _parameters(function)
    if limit is not None and "limit" in list(parameters)[1 + len(arguments) :]:
        options["limit"], limit = limit, None  # as in the book's depth-limited search
    default = GAME_LIMIT if is_game(problem) else LIMIT
    limit = default if limit is None else whole_number("limit", limit, 0)
    values = {name: parameter.default for name, parameter in parameters.items()}
    values |= dict(zip(list(parameters)[1:], arguments, strict=False)) | options
    given = {id(v.__code__): name for name, v in values.items() if hasattr(v, "__code__")}
    work = partial(function, problem, *arguments, **options)

    if is_game(problem):
        # Unless it is told, it reads a game as mcts does: with chance, if it has any.
        rules = rules_of(problem, "mcts" if against in (None, "unknown") else against)
        tracer = Tracer(problem, limit, given, rules if isinstance(rules, NestedLists) else None)
        return GameTrace(Run(title, tracer, work), rules, against).result()
    if against not in (None, "unknown"):
        raise SpiderError(f"against={against!r} is for a game, and this is a problem")
    read = AnyProblem(Problem(problem) if isinstance(problem, Position) else problem)
    tracer = Tracer(problem, limit, given, is_problem=True)
    return ProblemTrace(Run(title, tracer, work), read, compares=against is not None).result()


def _parameters(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(function).parameters)
    except ValueError:  # a built-in function may have no signature
        return {}
