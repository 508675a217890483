"""The four phases of Monte Carlo tree search, for a problem and for a game."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import inf, isfinite
from random import Random
from typing import Any, Final, NamedTuple

from ...common.errors import SpiderError, switch, whole_number
from ...common.wording import counted
from ...draw.trees.tree import Kind, Mark
from ...engine.position import Position
from ..problems.bookkeeping import Search
from ..problems.problem import Heuristic, Node
from ..rules import CHANCE, Game, as_game, is_game
from ..spider.problem import HiddenCards
from ..states import Action, State, is_number
from ..steps.log import Log
from ..steps.monte_carlo import PHASES, RolloutStory
from ..steps.results import ChanceTree, Result, Stop
from ..words import number_text
from .visits import Iteration, Visits

TITLE: Final = "Monte Carlo tree search"
GAME_ITERATIONS: Final = 1_000
PROBLEM_ROLLOUT: Final = 20


@dataclass
class Settings:
    exploration: float
    rollout: int | None
    iterations: int | None
    seed: int
    graph: bool
    limit: int

    def __post_init__(self) -> None:
        if not is_number(self.exploration) or not 0 <= self.exploration < inf:
            raise SpiderError(f"exploration must be a number, 0 or more, not {self.exploration!r}")
        if self.rollout is not None:
            self.rollout = whole_number("rollout", self.rollout, 0)
        if self.iterations is not None:
            self.iterations = whole_number("iterations", self.iterations, 1)
        self.seed = whole_number("seed", self.seed, 0)
        self.graph = switch("graph", self.graph)
        self.limit = whole_number("limit", self.limit, 0)


class End(NamedTuple):
    """The moves of a rollout, and the state that they lead to."""

    moves: list[Action]
    state: State
    worth: float | None = None
    """If that is known already, so that there was no need to play."""


class RolloutTree(ABC):
    """The tree that the search has grown."""

    root: Node

    def __init__(self, log: Log, settings: Settings, *, is_scaled: bool) -> None:
        self.log, self.settings = log, settings
        self.random = Random(settings.seed)
        self.visits = Visits(settings.exploration, is_scaled)
        self.upper_bound = self.visits.upper_bound
        self.selected: Node

    @abstractmethod
    def goes_on(self) -> bool: ...

    @abstractmethod
    def grow(self, node: Node) -> list[Node]:
        """The new children of a node."""

    @abstractmethod
    def roll_out(self, node: Node) -> End: ...

    @abstractmethod
    def reward(self, end: End, node: Node) -> float:
        """What a rollout is worth to the player who moved to a node."""

    @abstractmethod
    def result(self) -> Result | ChanceTree: ...

    def open_children(self, node: Node) -> list[Node]:
        return [c for c in self.visits.children.get(node, ()) if c not in self.visits.closed]

    def draw(self, children: list[Node]) -> Node | None:
        """One of these siblings by their odds, if it is chance that chooses among them."""
        return None

    def pick(self, children: list[Node]) -> Node:
        return self.draw(children) or self.random.choice(children)

    def expand(self, node: Node) -> list[Node]:
        self.selected = node
        self.log.step += 1  # the selection's
        self.visits.children[node] = self.grow(node)
        return self.visits.children[node]

    def back_up(self, leaf: Node, end: End) -> None:
        for node in leaf.path():
            self.visits.add(node, self.reward(end, node))
        iterations = self.visits.iterations
        reward = self.reward(end, self.root)
        iterations.append(Iteration(self.selected, leaf, end.moves, end.state, reward))
        self.log.step = PHASES * len(iterations)


class ProblemTree(RolloutTree):
    """A rollout that wins ends the search. Any other earns the share of h that it worked off."""

    def __init__(self, problem: Any, h: Heuristic | None, settings: Settings) -> None:
        self.search = search = Search(TITLE, problem, settings.graph, settings.limit)
        super().__init__(search.log, settings, is_scaled=False)
        has_h = h is not None or hasattr(problem, "h")
        self.h = search.problem.heuristic(h) if has_h else lambda node: 0
        search.story = RolloutStory(self.log, self.visits)
        self.root = self.last = search.start()  # `last` is where the last rollout ended
        self.first_h, self.earned = self.h(self.root), 0.0
        self.is_won = search.problem.is_goal(self.root.state)

    def goes_on(self) -> bool:
        is_spent = len(self.visits.iterations) == self.settings.iterations
        return not (self.is_won or is_spent or self.root in self.visits.closed)

    def grow(self, node: Node) -> list[Node]:
        if self.search.problem.is_goal(node.state):
            return []
        children = [child for child in self.search.expand(node) if self.search.is_new(child)]
        spent = None if children else node
        while spent and not self.open_children(spent):  # so that it is not selected again
            self.visits.closed[spent] = len(self.visits.iterations)
            spent = spent.parent
        return children

    def roll_out(self, node: Node) -> End:
        problem, length, moves = self.search.problem, self.settings.rollout, list[Action]()
        for _ in range(PROBLEM_ROLLOUT if length is None else length):
            if problem.is_goal(node.state) or not (actions := problem.actions(node.state)):
                break
            node = problem.child(node, self.random.choice(actions))
            moves.append(node.action)
        self.last, self.is_won = node, problem.is_goal(node.state)
        left = max(self.h(node), 0)
        self.earned = 1 if self.is_won else 1 - left / self.first_h if left < self.first_h else 0
        return End(moves, node.state)

    def reward(self, end: End, node: Node) -> float:
        return self.earned

    def result(self) -> Result:
        if not self.is_won:
            is_proved = self.root in self.visits.closed
            return self.search.result(Stop.EXHAUSTED if is_proved else Stop.LIMIT)
        self.log.step += 1
        if self.visits.iterations:  # the winning rollout joins the tree
            for played in self.last.path()[self.visits.iterations[-1].leaf.depth + 1 :]:
                self.log.mark(played, Mark.FRONTIER)
        self.log.mark(self.last, Mark.WINNING)
        return self.search.result(Stop.WON, self.last)


class GameTree(RolloutTree):
    """Each player selects by their own rewards, and the most visited move is the answer."""

    def __init__(self, game: Game, settings: Settings) -> None:
        super().__init__(Log(TITLE), settings, is_scaled=not game.is_spider)
        self.game = game
        self.players: dict[Node, object] = {}
        self.worths: dict[Node, float] = {}  # of the nodes that have turned out to have no actions
        self.root = self._add(Node(game.initial))

    def goes_on(self) -> bool:
        most = self.settings.iterations or GAME_ITERATIONS
        is_spent = len(self.visits.iterations) == most or self.game.expanded >= self.settings.limit
        is_leaf = self.root not in self.players or self.visits.children.get(self.root) == []
        return not (is_spent or is_leaf)

    def draw(self, children: list[Node]) -> Node | None:
        parent = children[0].parent or self.root
        if self.visits.kinds.get(parent) is not Kind.CHANCE:
            return None
        odds = [self.game.probability(parent.state, c.action, len(children)) for c in children]
        return self.random.choices(children, odds)[0]

    def grow(self, node: Node) -> list[Node]:
        if node not in self.players or node in self.visits.children:
            return []
        game, actions = self.game, list(self.game.actions(node.state))
        if not actions and (worth := game.worth_without_actions(node.state)) is not None:
            self.worths[node] = float(worth)
        self.log.step += 1
        self.log.expanded = game.expanded
        self.log.mark(node, Mark.EXPANDED)
        depth = node.depth + 1
        return [self._add(Node(game.result(node.state, a), node, a, depth, depth)) for a in actions]

    def roll_out(self, node: Node) -> End:
        if node in self.worths:
            return End([], node.state, self.worths[node])
        length = (
            self.game.rollout_length if self.settings.rollout is None else self.settings.rollout
        )
        return End(*self.game.play_out(node.state, self.random, length))

    def reward(self, end: End, node: Node) -> float:
        mover = self.players[node.parent] if node.parent else self.game.first_player
        reward = self.game.reward(end.state, mover) if end.worth is None else end.worth
        if not isfinite(reward):
            raise SpiderError(f"mcts takes the mean of utilities, so none may be {reward}")
        return reward

    def result(self) -> ChanceTree:
        game, visits, line = self.game, self.visits, [self.root]
        tried = self._tried(self.root)
        while (children := self._tried(line[-1])) and visits.kinds[line[-1]] is not Kind.CHANCE:
            line.append(max(children, key=lambda child: visits.tally(child)[1:3]))
        moves = [move for node in line[1:] for move in game.moves(node.action)]
        if visits.iterations:
            value = visits.tally(line[:2][-1]).mean
            choice = f"it chooses {line[1].action}, and " if moves else ""
            self.log.outcome = f"{choice}the mean reward is {number_text(value)}"
        elif self.root in self.players:
            raise SpiderError("a search of a game needs a limit of 1 or more")
        else:
            value = game.utility(self.root.state, game.first_player)
            self.log.outcome = f"the game is over, and worth {number_text(value)}"
        rollouts = len(visits.iterations)
        summary = f"{self.log.outcome}; {game.expanded:,} expanded, {counted(rollouts, 'rollout')}"
        plans = [(plan, visits.tally(c).mean) for c in tried if (plan := game.moves(c.action))]
        story = RolloutStory(self.log, visits, summary, line[-1] if moves else None)
        best = None if not moves and self.root in self.players else moves
        return ChanceTree(value, best, plans, game.expanded, rollouts, f"{TITLE}: {summary}", story)

    def _tried(self, node: Node) -> list[Node]:
        return [child for child in self.open_children(node) if self.visits.tally(child).visits]

    def _add(self, node: Node) -> Node:
        self.log.mark(node, Mark.FRONTIER)
        if not self.game.is_terminal(node.state):
            player = self.players[node] = self.game.player(node.state, node.depth)
            other = Kind.CHANCE if player is CHANCE else Kind.MIN
            self.visits.kinds[node] = Kind.MAX if player == self.game.first_player else other
        return node


def rollout_tree(source: Any, h: Heuristic | None, settings: Settings) -> RolloutTree:
    if not isinstance(source, Position) and not is_game(source):
        return ProblemTree(source, h, settings)
    if h is not None:
        raise SpiderError("h is for problems: the rollouts of a game are worth their utility")
    game = HiddenCards(source, is_exact=False) if isinstance(source, Position) else as_game(source)
    return GameTree(game, settings)
