"""The counting, remembering and recording that the searches of a game share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Final

from ...common.errors import SpiderError, switch, whole_number
from ...draw.trees.tree import Kind
from ...engine.position import Position
from ..nodes import Branch, Leaf
from ..rules import Game, NestedLists, as_game
from ..spider.problem import LOSS, WIN, HiddenCards
from ..states import Action, State, list_from, number_from
from ..steps.game import GameStory
from ..steps.results import ChanceTree
from ..words import number_text

LIMIT: Final = 1_000_000
SPIDER_LIMIT: Final = 50_000  # its expansions cost far more
MOST_KEPT: Final = 50_000
MOST_UNFOLDED: Final = 3_000

Evaluation = Callable[[State], float]
Ordering = Callable[[State, list[Action]], Iterable[Action]]
Value = Callable[..., Any]


class Rules:
    """The tree that a game, a depth and an order of moves define, whichever search walks it."""

    def __init__(
        self, game: Game, opponent: Kind, depth: int | None, order: Ordering | None, graph: bool
    ) -> None:
        self.game, self.opponent = game, opponent
        self.depth, self.order, self.graph = depth, order, graph

    def place(self, node: Branch, state: State) -> Branch:
        """Give a node its state, and find out who chooses there."""
        node.state = state
        if self.game.is_terminal(state):
            node.leaf = Leaf.TERMINAL
        else:
            is_first = self.game.player(state, node.depth) == self.game.first_player
            node.kind = Kind.MAX if is_first else self.opponent
            node.leaf = Leaf.HORIZON if node.depth == self.depth else None
        return node

    def actions(self, node: Branch) -> Iterable[Action]:
        actions = self.game.actions(node.state)
        if not self.order or (self.game.is_spider and node.kind is not Kind.MAX):
            return actions
        actions = list(actions)
        given = [plan.moves for plan in actions] if self.game.is_spider else actions
        left, ordered = list(given), []
        for move in list_from("order", self.order(node.state, list(given))):
            if move not in left:
                raise SpiderError(f"order must return each move once, but it added {move!r:.40}")
            left.remove(move)
            ordered.append(actions[given.index(move)])
        if left:
            raise SpiderError(f"order must return each move once, but it left out {left[0]!r:.40}")
        return ordered

    def branch(self, node: Branch, action: Action, choices: int) -> Branch:
        is_chance = node.kind is Kind.CHANCE
        odds = self.game.probability(node.state, action, choices) if is_chance else None
        return Branch(action, node.depth + 1, odds)

    def key(self, node: Branch) -> Hashable:
        """With a depth limit, a state's value depends on how much of the depth is left."""
        return self.game.key(node.state), 0 if self.depth is None else node.depth

    def unfold(self, root: Branch) -> bool:
        """Grow what was cut or remembered, so that minimax and alpha-beta draw one tree.

        False, and no subtree is grown, if that is too much or there is no adversary.
        """
        self.game.limit = self.game.expanded + MOST_UNFOLDED
        grown: list[Branch] = []
        try:
            size = sum(1 for _ in self._placed(root))
            if self.opponent is Kind.CHANCE:
                return False
            for node in self._placed(root):
                if not (node.children or node.leaf):
                    if not isinstance(actions := self.actions(node), list):
                        break
                    node.children = [self.branch(node, action, 0) for action in actions]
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

    def _placed(self, root: Branch) -> Iterator[Branch]:
        """Every node, with its state. Children that are added on the way come too."""
        waiting = [root]
        while waiting:
            yield (node := waiting.pop())
            for child in node.children:
                if child.state is None:
                    self.place(child, self.game.result(node.state, child.action))
            waiting += node.children


class Recorder:
    """Grows the tree that an algorithm asks for, counts, and remembers values by state."""

    def __init__(
        self,
        source: object,
        opponent: Kind,
        depth: int | None,
        evaluate: Evaluation | None,
        order: Ordering | None,
        graph: bool | None,
        limit: int | None,
    ) -> None:
        for name, function in ("evaluate", evaluate), ("order", order):
            if function is not None and not callable(function):
                raise SpiderError(f"{name} must be a function, not {function!r:.40}")
        depth = None if depth is None else whole_number("depth", depth, 0)
        if isinstance(source, Position):
            self.game: Game = HiddenCards(source, is_exact=depth is None)
        else:
            self.game = as_game(source, evaluate, against_chance=opponent is Kind.CHANCE)
        is_spider = self.game.is_spider
        usual_limit = SPIDER_LIMIT if is_spider else LIMIT
        self.game.limit = usual_limit if limit is None else whole_number("limit", limit, 0)
        graph = is_spider if graph is None else switch("graph", graph)
        self.rules = Rules(self.game, opponent, depth, order, graph)
        self.evaluate = evaluate or self.game.estimate
        self.evaluated = 0
        self.estimates: list[float] = []  # the lowest and the highest
        self.has_ended = False
        self.solved: dict[Hashable, Branch] = {}
        self.sizes = Counter({0: 1})  # of each level
        self.kept, self.levels_kept = 1, 10**9
        self.root = self.rules.place(Branch(), self.game.initial)

    def is_leaf(self, node: Branch) -> bool:
        """Whether the game ends here, or the search does."""
        if not node.leaf:
            if not node.window:  # alpha-beta may cut most of what lies below
                depth = self.rules.depth
                self.game.check_size(node.state, None if depth is None else depth - node.depth)
            node.actions = self.rules.actions(node)
            node.counts_in = self.game.expanded, self.evaluated
            if not node.actions:
                node.leaf = Leaf.NO_ACTIONS
        return bool(node.leaf)

    def worth(self, leaf: Branch) -> Any:
        """A leaf's utility, or an estimate of it if the game goes on."""
        self.evaluated += 1
        if leaf.leaf is Leaf.TERMINAL:
            self.has_ended = True
            return self.game.utility(leaf.state, self.game.first_player)
        if leaf.leaf is Leaf.NO_ACTIONS:
            if (worth := self.game.worth_without_actions(leaf.state)) is not None:
                self.has_ended = True
                return worth
            leaf.leaf = Leaf.HORIZON
        worth = number_from("evaluate", self.evaluate(leaf.state))
        self.estimates = [min([*self.estimates, worth]), max([*self.estimates, worth])]
        return worth

    def children(self, node: Branch) -> Iterator[Branch]:
        """One child at a time, so that no move is made that the algorithm does not ask for."""
        choices = len(node.actions) if isinstance(node.actions, list) else 0
        for action in node.actions:
            child = self.rules.branch(node, action, choices)
            node.searched.append(child)
            yield self.rules.place(child, self.game.result(node.state, action))
            if node.kind is Kind.MAX and self.game.is_enough(child.value):
                return

    def records(self, value: Value) -> Value:
        """Wrap an algorithm's value function, which takes a node and perhaps α and β."""

        def recorded(node: Branch, *window: Any) -> Any:
            node.window = window
            remembers = self.rules.graph and not node.leaf
            if remembers and (twin := self.solved.get(self.rules.key(node))):
                node.twin = twin
                node.value = node.low = node.high = twin.value
            else:
                node.value = node.low = node.high = value(node, *window)
                if not node.leaf:
                    self._close(node)
                if remembers and node.low == node.high:  # a mere bound may not do next time
                    self.solved[self.rules.key(node)] = node
            node.counts_out = self.game.expanded, self.evaluated
            return node.value

        return recorded

    def solve(self, title: str, value: Value, *window: Any) -> ChanceTree:
        """Run the algorithm from the root."""
        root, game = self.root, self.game
        try:
            value(root, *window)
        except RecursionError:
            raise SpiderError(
                "a line of this game is too long to search, or never ends: give the search a depth"
            ) from None
        if self.rules.graph != game.is_spider:
            title += " (graph search)" if self.rules.graph else " (tree search)"
        summary = f"{self._outcome()}; {game.expanded:,} expanded, {self.evaluated:,} evaluated"
        plans = [(plan, c.value) for c in root.searched if (plan := game.moves(c.action))]
        line = root.best_line()
        moves: list[Action] | None = [node.action for node in line]
        if game.is_spider:
            is_lost = self.rules.depth is None and not root.value
            line = line[:1] if plans and not is_lost else []
            moves = game.moves(line[0].action) if line else [] if root.state.is_won else None
        depth = "" if self.rules.depth is None else f" to depth {self.rules.depth}"
        story = GameStory(title + depth, summary, root, line, self.rules.unfold)
        story.is_lettered, story.is_spider = isinstance(game, NestedLists), game.is_spider
        story.levels, story.omitted = self.levels_kept, self.sizes.total() - self.kept
        heading = f"{title}: {summary}"
        return ChanceTree(root.value, moves, plans, game.expanded, self.evaluated, heading, story)

    def _outcome(self) -> str:
        value = number_text(self.root.value)
        if self.estimates or self.game.is_estimated:
            outcome = f"the estimate at depth {self.rules.depth} is {value}"
            is_off_scale = any(not LOSS <= estimate <= WIN for estimate in self.estimates)
            if self.game.is_spider and self.has_ended and is_off_scale:
                outcome += " (evaluate goes outside 0 to 1, the values of a loss and a win)"
            return outcome
        if not self.game.is_spider:
            return f"the value is {value}"
        if self.rules.opponent is Kind.CHANCE:
            return f"the chance of winning is {value}"
        return f"the win is {'' if self.root.value else 'not '}guaranteed"

    def _close(self, node: Branch) -> None:
        """Note what was cut, which child is best, and how much the value says."""
        searched = node.searched
        cut = node.actions[len(searched) :] if isinstance(node.actions, list) else []
        node.actions = ()
        node.children = searched + [self.rules.branch(node, action, 0) for action in cut]
        if node.kind is not Kind.CHANCE:
            node.best = next(child for child in searched if child.value == node.value)
        if node.window:
            choose = max if node.kind is Kind.MAX else min
            lowest, highest = self.game.bounds
            node.low = choose([child.low for child in searched] + [lowest] * bool(cut))
            node.high = choose([child.high for child in searched] + [highest] * bool(cut))
        self._keep_the_top(node)

    def _keep_the_top(self, node: Branch) -> None:
        """A big tree keeps as many whole levels as fit in `MOST_KEPT` nodes."""
        self.sizes[node.depth + 1] += len(node.children)
        if node.depth >= self.levels_kept:
            node.children, node.searched = [], []
            return
        self.kept += len(node.children)
        while self.kept > MOST_KEPT and self.levels_kept > 1:
            deepest = min(self.levels_kept, max(self.sizes))
            if deepest == 1:
                break
            self.kept -= self.sizes[deepest]
            self.levels_kept = deepest - 1
