"""The counting, remembering and recording that the searches of a game share."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from math import inf
from typing import Any, Final

from ...common.errors import SpiderError, switch, whole_number
from ...common.wording import number_text
from ..nodes import MinimaxNode, Side
from ..rules import Evaluation, Ordering, SearchName
from ..shapes import check_function
from ..states import Action, State, is_number, number_from
from ..steps.game import GameSteps
from ..steps.log import Log, Setup
from ..steps.results import GameSearchResult
from .game import rules_of

MOST_KEPT: Final = 50_000
MOST_UNFOLDED: Final = 3_000

Value = Callable[..., Any]


class Recorder:
    """Grows the tree that an algorithm asks for, counts, and remembers values by state."""

    def __init__(
        self,
        source: object,
        depth: int | None = None,
        evaluate: Evaluation | None = None,
        order: Ordering | None = None,
        graph: bool | None = None,
        limit: int | None = None,
        *,
        search: SearchName,
    ) -> None:
        if evaluate is not None:
            check_function("evaluate", evaluate, "state")
        if order is not None:
            check_function("order", order, "state", "moves")
        self.depth = None if depth is None else whole_number("depth", depth, 0)
        self.game = game = rules_of(source, search, evaluate, is_exact=depth is None)
        game.limit = game.default_limit if limit is None else whole_number("limit", limit, 0)
        self.graph = game.default_graph if graph is None else switch("graph", graph)
        self.order, self.evaluate = order, evaluate or game.estimate
        self.bounds = game.scale if depth is None else (-inf, inf)  # an estimate may be anything
        self.evaluated = 0
        self.has_ended = self.has_estimated = self.is_off_scale = False
        self.solved: dict[Hashable, MinimaxNode] = {}
        self.sizes = Counter({0: 1})  # of each level
        self.kept, self.levels_kept = 1, 10**9
        self.root = self.place(MinimaxNode(None), game.initial)

    def is_leaf(self, node: MinimaxNode) -> bool:
        """Whether the game ends here, or the search does."""
        if not node.leaf:
            if not node.window:  # alpha-beta may cut most of what lies below
                levels = None if self.depth is None else self.depth - node.depth
                self.game.check_size(node.state, levels)
            node.actions = self.game.branches(node, self.order)
            node.counts_in = self.game.expanded, self.evaluated
            if not node.actions:
                node.leaf = self.game.why_no_actions(node.state)
        return bool(node.leaf)

    def worth(self, leaf: MinimaxNode) -> Any:
        """A leaf's utility, or an estimate of it if the game goes on."""
        self.evaluated += 1
        if leaf.leaf != "horizon":
            self.has_ended = True
            return self.game.utility(leaf.state, self.game.first_player)
        worth = number_from("evaluate", self.evaluate(leaf.state))
        self.has_estimated = True
        self.is_off_scale |= not self.game.scale[0] <= worth <= self.game.scale[1]
        return worth

    def children(self, node: MinimaxNode) -> Iterator[MinimaxNode]:
        """One child at a time, so that no move is made that the algorithm does not ask for."""
        choices = len(node.actions) if isinstance(node.actions, list) else 0
        for action in node.actions:
            node.searched.append(child := self.child(node, action, choices))
            yield self.place(child, self.game.after(node, action))
            if node.side is Side.MAX and self.game.is_enough(child.value):
                return

    def child(self, node: MinimaxNode, action: Action, choices: int = 0) -> MinimaxNode:
        """A child whose move has not been made yet."""
        child = MinimaxNode(None, node, action, depth=node.depth + 1)
        child.probability = self.game.odds(node, action, choices)
        return child

    def place(self, node: MinimaxNode, state: State) -> MinimaxNode:
        """Give a node its state. At the depth limit it is a leaf."""
        self.game.place(node, state)
        if not node.leaf:
            node.leaf = "horizon" if node.depth == self.depth else None
        return node

    def records(self, value: Value) -> Value:
        """Wrap an algorithm's value function, which takes a node and perhaps α and β."""

        def recorded(node: MinimaxNode, *window: Any) -> Any:
            node.window = window
            remembers = self.graph and not node.leaf
            if remembers and (twin := self.solved.get(self._key(node))):
                node.twin = twin
                node.value = node.low = node.high = twin.value
            else:
                node.value = node.low = node.high = value(node, *window)
                if not node.leaf:
                    self._close(node)
                if remembers and node.low == node.high:  # a mere bound may not do next time
                    self.solved[self._key(node)] = node
            node.counts_out = self.game.expanded, self.evaluated
            return node.value

        return recorded

    def solve(self, title: str, value: Value, *window: Any) -> GameSearchResult:
        """Run the algorithm from the root."""
        root, game = self.root, self.game
        try:
            value(root, *window)
        except RecursionError:
            raise SpiderError(
                "a line of this game is too long to search, or never ends: give the search a depth"
            ) from None
        self.solved.clear()
        if self.graph != game.default_graph:
            title += " (graph search)" if self.graph else " (tree search)"
        log = Log(title, self._outcome(), game.expanded, f"{self.evaluated:,} evaluated")
        log.setup = Setup(self, self.graph)
        line = game.best_line(root)
        log.line_end = next((n for n in reversed(line or []) if n.depth <= self.levels_kept), None)
        steps = GameSteps(log, root, game, self.unfold, self.depth)
        steps.levels, steps.omitted = self.levels_kept, self.sizes.total() - self.kept
        moves = None if line is None else [move for n in line for move in game.moves(n.action)]
        plans = [(plan, c.value) for c in root.searched if (plan := game.moves(c.action))]
        return GameSearchResult(steps, moves, root.value, plans, game.expanded, self.evaluated)

    def unfold(self) -> bool:
        """Grow what was cut or remembered, so that minimax and alpha-beta draw one tree.

        False, and no subtree is grown, if that is too much or the search is of chance.
        """
        self.game.limit = self.game.expanded + MOST_UNFOLDED
        grown: list[MinimaxNode] = []
        try:
            size = sum(1 for _ in self._placed())
            if self.game.chance is Side.CHANCE:
                return False
            for node in self._placed():
                if not (node.children or node.leaf):
                    if not isinstance(actions := self.game.branches(node, self.order), list):
                        break
                    node.children = [self.child(node, action) for action in actions]
                    grown.append(node)
                    size += len(actions)
                if size > MOST_UNFOLDED:
                    break
            else:
                return True
        except SpiderError:  # about a part of the game that the search did not need
            pass
        for node in grown:
            node.children = []
        return False

    def _placed(self) -> Iterator[MinimaxNode]:
        """Every node, with its state. Children that are added on the way come too."""
        waiting = [self.root]
        while waiting:
            yield (node := waiting.pop())
            for child in node.children:
                if child.state is None:
                    self.place(child, self.game.after(node, child.action))
            waiting += node.children

    def _key(self, node: MinimaxNode) -> Hashable:
        """With a depth limit, a state's value depends on how much of the depth is left."""
        is_chance = node.player is Side.CHANCE  # an outcome may be the same state
        return self.game.key(node.state), is_chance, 0 if self.depth is None else node.depth

    def _outcome(self) -> str:
        if not (self.has_estimated or self.game.is_estimated):
            return self.game.verdict(self.root.value)
        outcome = f"the estimate at depth {self.depth} is {number_text(self.root.value)}"
        if self.has_ended and self.is_off_scale:
            loss, win = self.game.scale
            outcome += f" (evaluate goes outside {loss} to {win}, the values of a loss and a win)"
        return outcome

    def _close(self, node: MinimaxNode) -> None:
        """Note what was cut, which child is best, and how much the value says."""
        searched = node.searched
        cut = node.actions[len(searched) :] if isinstance(node.actions, list) else []
        node.actions = ()
        node.children = searched + [self.child(node, action) for action in cut]
        if node.side is not Side.CHANCE:
            node.best = next(child for child in searched if child.value == node.value)
        elif not is_number(node.value):
            raise SpiderError(
                f"the values below {node.state!r:.40} have no mean: give a win and a loss finite "
                "values, since chance weighs them"
            )
        if node.window:
            choose = max if node.side is Side.MAX else min
            lowest, highest = self.bounds
            node.low = choose([child.low for child in searched] + [lowest] * bool(cut))
            node.high = choose([child.high for child in searched] + [highest] * bool(cut))
        self._keep_the_top(node)

    def _keep_the_top(self, node: MinimaxNode) -> None:
        """A big tree keeps as many whole levels as fit in `MOST_KEPT` nodes."""
        self.sizes[node.depth + 1] += len(node.children)
        if node.depth >= self.levels_kept:
            node.children, node.searched = [], []
            return
        self.kept += len(node.children)
        while self.kept > MOST_KEPT and (deepest := min(self.levels_kept, max(self.sizes))) > 1:
            self.kept -= self.sizes[deepest]
            self.levels_kept = deepest - 1
