"""Reads the line of moves in what a search has returned."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, Final

from ...common.errors import SpiderError
from ..states import Action, State, key_if_any
from ..steps.results import Result

MOST_MOVES: Final = 1_000_000  # an endless iterator would fill the memory


def line_in(answer: Any, start: State) -> list[Action] | None:
    """The book's searches fail with None, "cutoff" or a node that has neither parent nor start."""
    if answer is None or (isinstance(answer, str) and answer in ("cutoff", "failure")):
        return None
    if isinstance(answer, Result):
        return answer.moves
    if hasattr(answer, "state") and hasattr(answer, "parent") and hasattr(answer, "action"):
        nodes = {}
        while answer.parent is not None:
            if id(answer) in nodes:
                raise SpiderError("it returns a node whose parents go in a circle")
            nodes[id(answer)], answer = answer, answer.parent
        moves = [node.action for node in nodes.values()]
        return moves[::-1] if moves or key_if_any(answer.state) == key_if_any(start) else None
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        if len(line := list(islice(answer, MOST_MOVES + 1))) > MOST_MOVES:
            raise SpiderError(f"it returns a line of more than {MOST_MOVES:,} moves")
        return line
    raise SpiderError(f"a search must return a list of moves, a node or None, not {answer!r:.40}")
