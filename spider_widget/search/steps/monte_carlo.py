"""The steps of Monte Carlo tree search: select, expand, simulate, back up."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property, partial
from math import inf
from operator import itemgetter
from typing import Any, Final, NamedTuple

from ...common.wording import counted, number_text
from ...draw.trees.tree import Labels, Lazy, Question, Rollout, Step, TreeNode
from ..nodes import MonteCarloNode, Node, Side, ucb1
from ..states import Action, State
from ..words import children_text
from .base import Row, Steps, plain
from .log import Log

PHASES: Final = 4
SELECT, EXPAND, SIMULATE, BACK_UP = range(PHASES)
_ACTIONS: Final = "select", "expand", "simulate", "back up"


class Iteration(NamedTuple):
    selected: MonteCarloNode
    children: int
    leaf: MonteCarloNode  # where the rollout began: a new child of the selected node, if it has one
    moves: list[Action]
    end: State
    reward: float  # to the player at the root


class MonteCarloSteps(Steps):
    """Iteration `i`, from 0, takes the steps `4 * i + 1` to `4 * i + 4`. A win is one more."""

    labels_by_line = True

    def __init__(self, log: Log, iterations: list[Iteration]) -> None:
        super().__init__(log)
        self.iterations = iterations

    def last_step(self) -> int:
        return PHASES * len(self.iterations) + (self.log.events[-1].mark == "winning")

    def label(self, node: MonteCarloNode, drawn: TreeNode) -> None:
        """A node's UCB changes with each visit to its parent, the first of which made it."""
        if self.letters:
            drawn.move, drawn.state = "", self.letters.get(node, node.state)
        born = self.marks[node][0][0]
        if node in self.log.twins or born > PHASES * len(self.iterations):
            return
        parent = node.parent or node
        earlier, _, _ = _counts_after(parent, born // PHASES - 1)
        changes = partial(_label_change, node, born, earlier)
        drawn.label_changes = Lazy(1 + parent.visits - earlier, changes)
        drawn.labels, drawn.labelled_at = drawn.label_changes[-1][1], born

    def step(self, number: int) -> Step:
        iteration, phase = divmod(number - 1, PHASES)
        rollout, path = None, []
        if not number:
            focus = self.nodes[0]
            text = f"The tree holds only {self.name(focus)}."
        elif iteration == len(self.iterations):
            focus = self.log.events[-1].node
            text = (
                "The rollout has won, so its moves join the tree." if iteration else "It is a goal."
            )
        else:
            turn = self.iterations[iteration]
            focus = turn.selected if phase <= EXPAND else turn.leaf
            text, path = self._sentence(iteration, phase), [self.index[n] for n in focus.path()]
            if phase >= SIMULATE:
                rollout = Rollout(list(map(str, turn.moves)), turn.end, turn.reward)
        if number == self.last_step():
            text += f" The search ends: {self.log.outcome}."
        question = self._question(iteration + 1) if phase == BACK_UP else None
        counts = self._counts(number)
        return Step(text, self.index[focus], counts, path=path, rollout=rollout, question=question)

    def row(self, number: int) -> Row:
        """The figures are those that the picture has after the step, but not rounded."""
        iteration, phase = divmod(number - 1, PHASES)
        step, done = self.step(number), number // PHASES - 1
        node: Any = self.nodes[step.focus or 0]
        is_phase = 0 <= iteration < len(self.iterations)
        visits, mean, _ = _counts_after(node, done)
        top = (
            child for child in self._children[self.nodes[0]] if self.marks[child][0][0] <= number
        )
        return self.row_about(number, node, step.sentence) | {
            "action": _ACTIONS[phase] if is_phase else "goal" if number else "begin",
            "iteration": iteration + 1 if is_phase else None,
            "visits": visits,
            "mean": plain(mean) if visits else None,
            "ucb": _ucb_after(node, done) if _has_ucb(node, done) else None,
            "reward": plain(step.rollout.reward) if step.rollout else None,
            "root_visits": {self.label_of(child): _counts_after(child, done)[0] for child in top},
            **step.counts,
        }

    @cached_property
    def _counted_steps(self) -> list[int]:
        return list(self.log.counts)

    def _counts(self, step: int) -> dict[str, int]:
        steps = self._counted_steps
        expanded, generated = self.log.counts[steps[bisect_right(steps, step) - 1]]
        rollouts = min((step + 1) // PHASES, len(self.iterations))
        if self.log.leaves:
            return {"expanded": expanded, "rollouts": rollouts}
        return {"expanded": expanded, "generated": generated, "rollouts": rollouts}

    def _sentence(self, iteration: int, phase: int) -> str:
        selected, children, leaf, moves, _, reward = self.iterations[iteration]
        name, earned = self.name(selected), number_text(reward)
        if phase == SELECT:
            return f"Select {name}: {self._why_selected(iteration)}."
        if phase == SIMULATE:
            play = f"after {counted(len(moves), 'random move')}" if moves else "without a move"
            return f"Simulate from {self.name(leaf)}: {play}, it earns {earned}."
        if phase == BACK_UP:
            has_two_sides = any(node.side is Side.MIN for node in leaf.path()[:-1])
            sides = " Each counts the reward of the player who moved to it." * has_two_sides
            return f"Back up {earned}: each node on the path has one more visit.{sides}"
        if children:
            return f"Expand {name}: {children_text(children, 'new')}."
        if selected.closed_at < inf:
            return f"Expand {name}: it has no new child, so it will not be selected again."
        return f"There is nothing to expand: the game ends at {name}."

    def _why_selected(self, iteration: int) -> str:
        node = self.iterations[iteration].selected
        if not node.parent:
            return "it is the only node"
        if node.parent.side is Side.CHANCE:
            return "chance has drawn it, by the odds"
        visits, mean, _ = _counts_after(node, iteration - 1)
        parents_visits, _, weight = _counts_after(node.parent, iteration - 1)
        way = f"the highest UCBs lead to {self.name(node.parent)}, and there " * (node.depth > 1)
        if not visits:
            return f"{way}it is the first child without a visit, so its UCB is ∞"
        ucb = _ucb_after(node, iteration - 1)
        is_tied = any(
            _ucb_after(each, iteration - 1) == ucb for each in self._rivals(node, iteration)
        )
        it_has = "it is the first with" if is_tied else "it has"
        bonus = f"{number_text(weight)} · √(ln {parents_visits} / {visits})"
        return f"{way}{it_has} the highest UCB, {_rounded(mean)} + {bonus} ≈ {_rounded(ucb)}"

    def _question(self, iteration: int) -> Question | None:
        if not 0 < iteration < len(self.iterations):
            return None
        node = self.iterations[iteration].selected
        if any(above.side is Side.CHANCE for above in node.path()[:-1]):
            return None
        if any(self._seems_to_lose(each, iteration) for each in node.path()[1:]):
            return None
        text = "At which node does the next selection end? Of equal UCBs, the first is taken."
        reason = f"The answer was {self.name(node)}: {self._why_selected(iteration)}."
        return Question(text, self.index[node], reason)

    def _seems_to_lose(self, node: MonteCarloNode, iteration: int) -> bool:
        """Whether an earlier sibling's UCB is lower by less than the labels show."""
        earlier = (r for r in self._rivals(node, iteration) if self.index[r] < self.index[node])
        shown = _rounded(_ucb_after(node, iteration - 1))
        return any(_rounded(_ucb_after(rival, iteration - 1)) == shown for rival in earlier)

    def _rivals(self, node: MonteCarloNode, iteration: int) -> list[MonteCarloNode]:
        """The siblings that an iteration could have selected instead."""
        siblings = self._children[node.parent]
        return [each for each in siblings if each is not node and each.closed_at >= iteration]

    @cached_property
    def _children(self) -> dict[Node | None, list[Any]]:
        """From the log, since a pickled node has lost its own list."""
        children = defaultdict(list)
        for node in self.nodes:
            if node not in self.log.twins and self.marks[node][0][0] <= PHASES * len(
                self.iterations
            ):
                children[node.parent].append(node)
        return children


def _rounded(number: float) -> str:
    return number_text(round(number, 2))


def _has_ucb(node: MonteCarloNode, iteration: int) -> bool:
    """Whether a selection may weigh it against its siblings."""
    return bool(node.parent and node.parent.side is not Side.CHANCE and node.closed_at > iteration)


def _ucb_after(node: MonteCarloNode, iteration: int) -> float:
    visits, mean, _ = _counts_after(node, iteration)
    parents_visits, _, weight = _counts_after(node.parent or node, iteration)
    return ucb1(mean, visits, parents_visits, weight)


def _counts_after(node: MonteCarloNode, iteration: int) -> tuple[int, float, float]:
    """A node's visits, mean and weight, as they stood after an iteration."""
    visits = bisect_right(node.history, iteration, key=itemgetter(0))
    _, mean, weight = node.history[visits - 1] if visits else (0, 0, 0)
    return visits, mean, weight


def _label_change(node: MonteCarloNode, born: int, earlier: int, number: int) -> tuple[int, Labels]:
    """The step and the labels at a node's birth, and then at each visit to its parent."""
    iteration = (node.parent or node).history[earlier + number - 1][0] if number else -1
    visits, mean, _ = _counts_after(node, iteration)
    labels: Labels = {"visits": visits, "mean": round(mean, 2)} if visits else {"visits": 0}
    if _has_ucb(node, iteration):
        labels["UCB"] = round(_ucb_after(node, iteration), 2)
    return PHASES * (iteration + 1) if number else born, labels
