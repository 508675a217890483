"""The steps of Monte Carlo tree search: select, expand, simulate, back up."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, partial
from math import inf
from typing import Final

from ...common.wording import counted
from ...draw.trees.tree import Kind, Labels, Lazy, Question, Rollout, Step, Tree, TreeNode
from ..monte_carlo.visits import Iteration, Visits
from ..problems.problem import Node
from ..words import children_text, number_text
from .base import Nodes
from .log import Log

PHASES: Final = 4
SELECT, EXPAND, SIMULATE, BACK_UP = range(PHASES)


@dataclass(eq=False)
class RolloutStory:
    """Iteration `i`, from 0, takes the steps `4 * i + 1` to `4 * i + 4`."""

    log: Log
    visits: Visits
    game_summary: str = ""
    best: Node | None = None

    def tree(self) -> Tree:
        tree = self._nodes.tree(self.game_summary or self.log.summary)
        if self.best:
            tree.line_end = self._nodes.index[self.best]
        tree.steps = Lazy(self._last_step + 1, self._step)
        return tree

    @property
    def _last_step(self) -> int:
        return PHASES * len(self.visits.iterations) + (self._nodes.goal is not None)

    @cached_property
    def _nodes(self) -> Nodes:
        return Nodes(self.log, self._label)

    @cached_property
    def _counted_steps(self) -> list[int]:
        return list(self.log.counts)

    def _label(self, node: Node, drawn: TreeNode) -> None:
        """A node's UCB changes with each visit to its parent, the first of which made it."""
        drawn.kind = self.visits.kinds.get(node, Kind.PLAIN)
        if node.parent and self.visits.kinds.get(node.parent) is Kind.CHANCE:
            drawn.probability = node.action.probability
        born = drawn.changes[0][0]
        if node in self.log.twins or born > PHASES * len(self.visits.iterations):
            return
        history = self.visits.tallies.get(node.parent or node, [])
        first = bisect_right(history, born // PHASES - 1, key=lambda tally: tally.iteration)
        make = partial(self._label_change, node, born, first)
        drawn.label_changes = Lazy(1 + len(history) - first, make)
        drawn.labels, drawn.labelled_at = drawn.label_changes[-1][1], born

    def _label_change(self, node: Node, born: int, first: int, number: int) -> tuple[int, Labels]:
        if not number:
            return born, self._labels(node, -1)
        iteration = self.visits.tallies[node.parent or node][first + number - 1].iteration
        return PHASES * (iteration + 1), self._labels(node, iteration)

    def _labels(self, node: Node, iteration: int) -> Labels:
        tally = self.visits.tally(node, iteration)
        labels: Labels = {"visits": tally.visits}
        if tally.visits:
            labels["mean"] = round(tally.mean, 2)
        is_chosen = node.parent and self.visits.kinds.get(node.parent) is not Kind.CHANCE
        if is_chosen and self.visits.closed.get(node, inf) > iteration:
            labels["UCB"] = round(self.visits.upper_bound(node, iteration), 2)
        return labels

    def _step(self, step: int) -> Step:
        nodes, iterations = self._nodes, self.visits.iterations
        number, phase = divmod(step - 1, PHASES)
        rollout, path = None, []
        if not step:
            focus = self.log.events[0].node
            text = f"The tree holds only {nodes.name(focus)}."
        elif number == len(iterations):
            focus = self.log.events[-1].node
            text = "The rollout has won, so its moves join the tree." if number else "It is a goal."
        else:
            turn = iterations[number]
            focus = turn.selected if phase <= EXPAND else turn.leaf
            text, path = self._sentence(number, phase), [nodes.index[n] for n in focus.path()]
            if phase >= SIMULATE:
                rollout = Rollout(list(map(str, turn.moves)), turn.end, turn.reward)
        if step == self._last_step:
            text += f" The search ends: {self.log.outcome}."
        return Step(
            text,
            nodes.index[focus],
            self._counts(step),
            path=path,
            rollout=rollout,
            question=self._question(step // PHASES) if step % PHASES == 0 else None,
        )

    def _counts(self, step: int) -> dict[str, int]:
        steps = self._counted_steps
        expanded, generated = self.log.counts[steps[bisect_right(steps, step) - 1]]
        rollouts = min((step + 1) // PHASES, len(self.visits.iterations))
        if self.game_summary:
            return {"expanded": expanded, "rollouts": rollouts}
        return {"expanded": expanded, "generated": generated, "rollouts": rollouts}

    def _sentence(self, number: int, phase: int) -> str:
        turn, name = self.visits.iterations[number], self._nodes.name
        reward = number_text(turn.reward)
        if phase == SELECT:
            return f"Select {name(turn.selected)}: {self._why_selected(number)}."
        if phase == EXPAND:
            return self._expansion(turn)
        if phase == SIMULATE:
            if not turn.moves:
                return f"Simulate from {name(turn.leaf)}: without a move, it earns {reward}."
            moves = counted(len(turn.moves), "random move")
            return f"Simulate from {name(turn.leaf)}: after {moves}, it earns {reward}."
        has_two_sides = Kind.MIN in map(self.visits.kinds.get, turn.leaf.path()[:-1])
        sides = " Each counts the reward of the player who moved to it." * has_two_sides
        return f"Back up {reward}: each node on the path has one more visit.{sides}"

    def _expansion(self, turn: Iteration) -> str:
        name = self._nodes.name(turn.selected)
        if turn.leaf is not turn.selected:
            children = children_text(len(self.visits.children[turn.selected]), "new")
            return f"Expand {name}: {children}."
        if turn.selected in self.visits.closed:
            return f"Expand {name}: it has no new child, so it will not be selected again."
        return f"There is nothing to expand: the game ends at {name}."

    def _why_selected(self, number: int) -> str:
        node = self.visits.iterations[number].selected
        if not node.parent:
            return "it is the only node"
        if self.visits.kinds.get(node.parent) is Kind.CHANCE:
            return "its card was drawn by the odds"
        own, parent = (self.visits.tally(each, number - 1) for each in (node, node.parent))
        way = f"the highest UCBs lead to {self._nodes.name(node.parent)}, and there "
        way *= node.depth > 1
        if not own.visits:
            return f"{way}it is the first child without a visit, so its UCB is ∞"
        bound = number_text(round(self.visits.upper_bound(node, number - 1), 2))
        mean, weight = number_text(round(own.mean, 2)), number_text(self.visits.weight(parent))
        formula = f"{mean} + {weight} · √(ln {parent.visits} / {own.visits}) = {bound}"
        return f"{way}it has the highest UCB, {formula}"

    def _question(self, number: int) -> Question | None:
        if not 0 < number < len(self.visits.iterations):
            return None
        node = self.visits.iterations[number].selected
        if Kind.CHANCE in map(self.visits.kinds.get, node.path()[:-1]):
            return None
        reason = f"The answer was {self._nodes.name(node)}: {self._why_selected(number)}."
        return Question(
            "At which node does the next selection end?", self._nodes.index[node], reason
        )
