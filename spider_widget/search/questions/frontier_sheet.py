"""A question on the order of expansion.

The key comes from searching the problem again, with the numbers that the sheet prints. If that
goes otherwise than the user's own search, there is no sheet.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, Final

from ...common.errors import SpiderError
from ...draw.sheets.page import Blank, Form, NumberedBoxes
from ..nodes import Node
from ..problems.informed import ida_star
from ..problems.uninformed import iterative_deepening
from ..steps.log import Event, Log, Setup
from ..steps.results import Result
from .draft import SheetDraft
from .exact import Number, as_json, exact_text
from .frontier_figures import Drawn, drawings
from .frontier_rules import method_of, rules_text
from .printed_problem import PrintedProblem

MOST_EXPANSIONS: Final = 120
ROW: Final = 10  # about as many boxes as stand in one
MOST_GENERATED: Final = 3_000
TOO_LARGE: Final = (
    "this search is too large to print legibly on one page: take a smaller problem, or ask for "
    "only its first expansions, by searching with limit=8 for example"
)


class FrontierSheet:
    """A search of a printed problem."""

    def __init__(self, log: Log, setup: Setup) -> None:
        if log.expanded > MOST_EXPANSIONS or log.generated > MOST_GENERATED:
            raise SpiderError(TOO_LARGE)
        self.map, self.setup, self.method = log.map, setup, method_of(log.title)
        self.limit = setup.limit if (setup.limit or 0) <= MOST_EXPANSIONS else None
        self.problem, self.result = self._search_again(log)
        self.order = [node.state for _, mark, node in self.result.trace if mark == "expanded"]

    def drafts(self) -> Iterator[SheetDraft]:
        """A large map gets as many boxes as it leaves room for, if those are enough."""
        for drawn in drawings(self.problem, self.map, set(self.order)):
            boxes = self._boxes(drawn.opened)
            fewer = range(boxes - ROW, len(self.order) - 1, -ROW) if drawn.is_map else ()
            for count in boxes, *fewer:
                yield self._draft(drawn, count)

    def _search_again(self, log: Log) -> tuple[PrintedProblem, Result]:
        options = {"width": self.setup.width} if self.setup.width else {}
        limit = log.expanded + 1 if self.limit is None else self.limit
        for digits in 3, 4, 5:
            problem = PrintedProblem(self.setup, digits)
            result = self.method.search(problem, graph=self.setup.graph, limit=limit, **options)
            if _course(result.trace) == _course(log.events):
                return problem, result
        raise SpiderError(
            "this search goes otherwise with the numbers that a sheet can print. Make the costs "
            "and h whole numbers or fractions, so that floats break no tie, and let them depend "
            "on the states alone. If the problem has been changed, search it again"
        )

    def _draft(self, drawn: Drawn, count: int) -> SheetDraft:
        names, moves = drawn.names, self.result.moves
        order = [names[place] for place in self.order]
        answers: dict[str, Any] = {"order": order, "path": None, "cost": None}
        path = cost = "none"
        if moves is not None:
            total = sum((move.cost for move in moves), Fraction(0))
            answers["path"] = [names[0], *(names[move.target] for move in moves)]
            answers["cost"] = as_json(total)
            path, cost = " → ".join(answers["path"]), exact_text(total)
        blanks = [Blank("Path", path, " → ".join(sorted(names.values()))), Blank("Cost", cost)]
        if self.method.search is ida_star:
            bounds = self._bounds()
            answers["bounds"] = list(map(as_json, bounds))
            blanks.insert(0, Blank("Bounds", ", ".join(map(exact_text, bounds)), "one row"))
        name = self.method.name.format(width=self.setup.width)
        task = f"Run {name}: give the order of expansion, the path and its cost."
        boxes = NumberedBoxes("Order", order, list(names.values()), count)
        form = Form(task, rules_text(self.method, self.setup, self.limit), blanks, boxes)
        return SheetDraft(form, drawn.figures, answers)

    def _boxes(self, states: int) -> int:
        """Counted from the states on the sheet. Only if that is too few does the answer matter."""
        if self.limit is not None:
            return self.limit
        repeats = not self.setup.graph or self.method.search in (ida_star, iterative_deepening)
        usual = min(5 * states if repeats else states + 2, MOST_EXPANSIONS)
        return usual if len(self.order) <= usual else MOST_EXPANSIONS

    def _bounds(self) -> list[Number]:
        bounds: list[Number] = []
        discarded = [self.problem.h(0)]
        for _, mark, node in self.result.trace:
            if mark == "frontier" and not node.parent:
                bounds.append(min(discarded))
                discarded = []
            elif mark == "pruned":
                discarded.append(node.path_cost + self.problem.h(node.state))
        return bounds


def _course(events: Iterable[Event]) -> list[tuple[str, int]]:
    """What a search did, with its nodes numbered as they came."""
    numbers: dict[Node, int] = {}
    return [(mark, numbers.setdefault(node, len(numbers))) for _, mark, node in events]
