"""The steps of a traced function: only what it was seen to do, with no reasons for it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ...draw.trees.tree import Labels, Question, Step
from ..nodes import MinimaxNode, Node, Window
from ..steps.frontier import FrontierSteps, labels_of
from ..steps.game import GameStep, GameSteps, cut_children, others_text, window_text
from ..steps.log import Log
from ..steps.orders import Order
from ..words import number_text


class TracedProblemSteps(FrontierSteps):
    taking = "The line that was returned leads to"
    replacing = "it drops the repeated"

    def __init__(self, log: Log) -> None:
        super().__init__(log, Order((), "", pruning="it lets go of"))
        self.notes: dict[Node, Labels] = defaultdict(dict)  # the numbers of its own functions

    def figures(self, node: Node) -> Labels:
        return labels_of(node, "" if node.h is None else "ghf") | self.notes.get(node, {})

    def frontier(self, step: int) -> None:
        """It can't be seen."""

    def why_first(self, node: Node, waiting: list[Node]) -> str:
        return "that is the one that the function took"


class TracedGameSteps(GameSteps):
    ending: str  # why the function did not finish
    last_windows: dict[MinimaxNode, Window]  # the α and β that it had when it returned

    def step(self, number: int) -> Step:
        step = super().step(number)
        if number < self.last_step() or not self.ending:
            return step
        ending = self.ending.removesuffix(".")
        return replace(step, sentence=f"{step.sentence} The search ends: {ending}.")

    def sentence(self, step: GameStep) -> str:
        node, name = step.node, self.name(step.node)
        match step.verb:
            case "read" | "return" if node.value is None:
                return f"{'Visit' if step.verb == 'read' else 'Leave'} {name}."
            case "bound":
                return f"At {name} the function now has {window_text(step.window)}."
            case "cut":
                return f"The function does not look at {others_text(node)} of {name}."
            case "return":
                return f"The function returns {number_text(node.value)} for {name}."
        return super().sentence(step)

    def question(self, now: GameStep, coming: GameStep) -> Question | None:
        node = coming.node
        if coming.verb == "cut":
            return self.ask_if_cut(node, cut_children(node)[0], self.sentence(coming), True)
        is_visit = coming.verb in ("enter", "read") and node.parent
        return self.ask_for(node, "that is where the function went") if is_visit else None

    def visit(self, node: MinimaxNode) -> Iterator[GameStep | MinimaxNode]:
        is_unfinished = node.value is None and self.ending
        for item in super().visit(node):
            if not (
                is_unfinished and isinstance(item, GameStep) and item.verb in ("cut", "return")
            ):
                yield item

    def window_after(self, node: MinimaxNode, window: Window, child: int) -> Window:
        following = node.searched[child + 1 : child + 2]
        if not following and len(node.searched) < len(node.children):
            return self.last_windows.get(node) or window  # which shows why it cuts
        # Only a function that hands its window on as it is shows what it has become.
        is_handed_on = node.searched[0].window == node.window
        return (following[0].window or window) if is_handed_on and following else window
