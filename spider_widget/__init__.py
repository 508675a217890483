"""Spider Solitaire for Jupyter: a table to play on, and an engine to script and search."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from .common.errors import SpiderError
from .engine.cards import Card
from .engine.errors import IllegalMoveError, NotationError
from .engine.history import History
from .engine.moves import Move
from .engine.position import Position, Status
from .game import Game

if _TYPE_CHECKING:
    from . import players, search
    from .advice.analysis import Analysis, analyse
    from .advice.hint import Hint, hint, hints
    from .advice.review.report import Report
    from .encoding import encode
    from .evaluation import Comparison, Evaluation, compare, evaluate
    from .solver import Solution, Verdict, solve
    from .solver.review import Review
    from .storage import resume, statistics
    from .widget.explorer.widget import Explorer
    from .widget.table.widget import SpiderWidget

__all__ = [
    "Analysis",
    "Card",
    "Comparison",
    "Evaluation",
    "Explorer",
    "Game",
    "Hint",
    "History",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Report",
    "Review",
    "Solution",
    "SpiderError",
    "SpiderWidget",
    "Status",
    "Verdict",
    "analyse",
    "compare",
    "encode",
    "evaluate",
    "hint",
    "hints",
    "players",
    "resume",
    "search",
    "solve",
    "statistics",
]

# Loaded on first use, so that a script does not pay for widgets, NumPy or joblib.
_MODULE_OF = {
    "Analysis": "advice.analysis",
    "Comparison": "evaluation",
    "Evaluation": "evaluation",
    "Explorer": "widget.explorer.widget",
    "Hint": "advice.hint",
    "Report": "advice.review.report",
    "Review": "solver.review",
    "Solution": "solver",
    "SpiderWidget": "widget.table.widget",
    "Verdict": "solver",
    "analyse": "advice.analysis",
    "compare": "evaluation",
    "encode": "encoding",
    "evaluate": "evaluation",
    "hint": "advice.hint",
    "hints": "advice.hint",
    "players": "players",
    "resume": "storage",
    "search": "search",
    "solve": "solver",
    "statistics": "storage",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return _import_module("importlib.metadata").version("spider-widget")
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = _import_module(f".{_MODULE_OF[name]}", __name__)
    return module if _MODULE_OF[name] == name else getattr(module, name)


def __dir__() -> list[str]:
    return list(__all__)
