"""Trace somebody else's search, right or wrong, by watching what it asks of the problem."""

import inspect
from collections.abc import Callable
from typing import Any, Final

from ...common.errors import SpiderError, whole_number
from ..games.game import is_game
from ..problems.bookkeeping import LIMIT
from ..steps.results import GameSearchResult, Result
from .game_watcher import GameWatcher
from .problem_watcher import ProblemWatcher

GAME_LIMIT: Final = 50_000


def traced(
    function: Callable[..., Any],
    problem: Any,
    *arguments: Any,
    limit: int | None = None,
    **options: Any,
) -> Result | GameSearchResult:
    """Run your own search, `function(problem, ...)`, and get its counts and its trace.

    If it raises an error, overflows the stack, or returns a line that does not win or a wrong
    value, the result has a `complaint`, the `error`, and the trace up to there.

    Args:
        function: For a problem it returns a list of moves, a node of the book's kind, or None.
            For a game it returns a value, a move, or a pair of both.
        problem: A problem, a position or a game, from which the function has to start.
        limit: The most expansions, by default 10,000, or 50,000 in a game. If the function has a
            `limit` that no other argument fills, this goes to it, and the default applies.

    >>> from spider_widget import Position
    >>> def first_moves(position):
    ...     moves = []
    ...     while not position.is_won:
    ...         moves.append(position.legal_moves()[0])
    ...         position = position.after(moves[-1])
    ...     return moves
    >>> traced(first_moves, Position.from_text("ranks: 3\\na: 3S 2S\\nb: AS"))
    <first_moves: won in 1 move; 1 expanded, 1 generated>
    """
    if not callable(function):
        raise SpiderError(f"traced takes a search function and a problem, not {function!r:.40}")
    title = getattr(function, "__name__", "search")
    if limit is not None and _takes_limit(function, 1 + len(arguments)):
        options["limit"], limit = limit, None
    if not hasattr(problem, "initial") and arguments and hasattr(arguments[0], "initial"):
        raise SpiderError(
            f"traced takes the game or problem first: traced(lambda game: {title}(game.initial, "
            "game), game)"
        )
    limit = None if limit is None else whole_number("limit", limit, 0)
    if is_game(problem):
        watcher = GameWatcher(title, problem, GAME_LIMIT if limit is None else limit)
        return watcher.run(function, arguments, options)
    return ProblemWatcher(title, problem, LIMIT if limit is None else limit).run(
        function, arguments, options
    )


def _takes_limit(function: Callable[..., Any], given: int) -> bool:
    """Whether `limit` is the function's own, as in the book's depth-limited search."""
    try:
        return "limit" in list(inspect.signature(function).parameters)[given:]
    except ValueError:  # a built-in function may have no signature
        return False
