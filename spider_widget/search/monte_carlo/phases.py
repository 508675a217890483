"""The phases of Monte Carlo tree search, for a problem and for a game."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from math import inf, isfinite
from random import Random
from typing import Any, Final

from ...common.errors import SpiderError, switch, whole_number
from ...common.wording import counted, number_text
from ..games.game import rules_of
from ..nodes import MonteCarloNode, Node, Side, ucb1
from ..problems.bookkeeping import Search
from ..problems.problem import Heuristic
from ..states import Action, State, is_number, key_if_any
from ..steps.game import letters_for
from ..steps.log import Log
from ..steps.monte_carlo import PHASES, Iteration, MonteCarloSteps
from ..steps.results import GameSearchResult, Result, Stop

TITLE: Final = "Monte Carlo tree search"
GAME_ITERATIONS: Final = 1_000
PROBLEM_ROLLOUT: Final = 20
MOST_PROBES: Final = 100


@dataclass
class MonteCarloOptions:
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


class Phases(ABC):
    """What a problem and a game have in common: the counts on the nodes, and the record."""

    has_unit_rewards = True  # from 0 to 1, as UCB1 assumes

    def __init__(self, log: Log, start: State, options: MonteCarloOptions, rollout: int) -> None:
        self.log, self.options = log, options
        self.length = rollout if options.rollout is None else options.rollout
        self.random = Random(options.seed)
        self.root = MonteCarloNode(start)
        self.iterations: list[Iteration] = []
        self.steps = MonteCarloSteps(log, self.iterations)

    @abstractmethod
    def goes_on(self) -> bool: ...

    @abstractmethod
    def expand(self, node: MonteCarloNode) -> None: ...

    @abstractmethod
    def play_out(self, leaf: MonteCarloNode) -> tuple[list[Action], State, list[float]]:
        """Random moves, the state that they lead to, and the reward of each node on the path."""

    @abstractmethod
    def result(self) -> Result | GameSearchResult: ...

    def upper_bound(self, node: MonteCarloNode) -> float:
        parent = node.parent or node
        return ucb1(node.mean, node.visits, parent.visits, parent.weight)

    def random_child(self, node: MonteCarloNode) -> MonteCarloNode:
        if node.side is not Side.CHANCE:
            return self.random.choice(node.children)
        odds = [child.probability or 0 for child in node.children]
        return self.random.choices(node.children, odds)[0]

    def simulate(self, selected: MonteCarloNode, leaf: MonteCarloNode) -> list[float]:
        moves, end, rewards = self.play_out(leaf)
        new = len(selected.children)
        self.iterations.append(Iteration(selected, new, leaf, moves, end, rewards[0]))
        self.log.step = PHASES * len(self.iterations)
        return rewards

    def count_visit(self, node: MonteCarloNode, reward: float) -> None:
        node.visits += 1
        node.total += reward
        node.lowest, node.highest = min(node.lowest, reward), max(node.highest, reward)
        spread = 1 if self.has_unit_rewards else node.highest - node.lowest
        node.weight = self.options.exploration * (spread or 1)
        node.history.append((len(self.iterations) - 1, node.mean, node.weight))


class ProblemPhases(Phases):
    """A rollout that wins ends the search. Any other earns the share of h that it worked off."""

    def __init__(self, problem: Any, h: Heuristic | None, options: MonteCarloOptions) -> None:
        self.search = search = Search(TITLE, problem, options.graph, options.limit)
        self.problem = search.problem
        super().__init__(search.log, self.problem.initial, options, PROBLEM_ROLLOUT)
        has_h = h is not None or self.problem.has_heuristic
        self.h = self.problem.heuristic(h) if has_h else lambda node: 0
        search.steps = self.steps
        search.start(root=self.root)
        self.first_h = self.h(self.root)
        self.goal = self.root if self.problem.is_goal(self.root.state) else None

    def goes_on(self) -> bool:
        is_spent = len(self.iterations) == self.options.iterations
        return not (self.goal or is_spent or self.root.closed_at < inf)

    def expand(self, node: MonteCarloNode) -> None:
        if self.problem.is_goal(node.state):
            return
        self.log.step += 1  # the selection's
        node.children = [child for child in self.search.expand(node) if self.search.is_new(child)]
        for spent in reversed(node.path()):  # so that it is not selected again
            if spent.open_children():
                break
            spent.closed_at = len(self.iterations)

    def play_out(self, leaf: MonteCarloNode) -> tuple[list[Action], State, list[float]]:
        problem, end = self.problem, leaf
        for _ in range(self.length):
            if problem.is_goal(end.state) or not (actions := problem.actions(end.state)):
                break
            end = problem.child(end, self.random.choice(actions))
        self.goal = end if problem.is_goal(end.state) else None
        left = max(self.h(end), 0)
        reward = 1 if self.goal else 1 - left / self.first_h if left < self.first_h else 0
        return end.solution()[leaf.depth :], end.state, [reward] * (leaf.depth + 1)

    def result(self) -> Result:
        if not self.goal:
            return self.search.result(Stop.EXHAUSTED if self.root.closed_at < inf else Stop.LIMIT)
        self.log.step += 1
        for played in self.goal.path()[1:]:  # the winning rollout joins the tree
            if not played.visits:
                self.log.mark(played, "frontier")
        self.log.mark(self.goal, "winning")
        return self.search.result(Stop.WON, self.goal)


class GamePhases(Phases):
    """Each player selects by their own rewards, and the most visited move is the answer."""

    def __init__(self, source: Any, h: Heuristic | None, options: MonteCarloOptions) -> None:
        if h is not None:
            raise SpiderError("h is for problems: the rollouts of a game are worth their utility")
        self.game = game = rules_of(source, "mcts")
        super().__init__(Log(TITLE), game.initial, options, game.default_rollout)
        self.has_unit_rewards = game.scale == (0, 1)
        game.place(self.root, game.initial)
        self.log.mark(self.root, "frontier")
        # After two unlucky rollouts the range of the rewards looks small, and a good gamble would
        # hardly be tried again. So random games in which rare outcomes are common show the range.
        self._probes: list[tuple[list[Hashable], State]] = []
        if game.has_chance and not self.has_unit_rewards:
            for _ in range(min(MOST_PROBES, options.iterations or GAME_ITERATIONS)):
                with suppress(SpiderError):  # such a game may never end, unlike one by the odds
                    moves, end = game.play_out(self.root, self.random, self.length, by_odds=False)
                    self._probes.append((list(map(key_if_any, moves)), end))
            game.expanded = 0

    def goes_on(self) -> bool:
        return self._wants_more() and self.game.expanded < self.options.limit

    def _wants_more(self) -> bool:
        wanted = self.options.iterations or GAME_ITERATIONS
        return len(self.iterations) < wanted and not self.root.leaf

    def expand(self, node: MonteCarloNode) -> None:
        if node.leaf:
            return
        game, actions = self.game, list(self.game.branches(node))
        node.leaf = None if actions else game.why_no_actions(node.state)
        self.log.step += 2  # the selection's, and its own
        self.log.expanded = game.expanded
        self.log.mark(node, "expanded")
        self._widen_range(node)
        for action in actions:
            node.children.append(child := MonteCarloNode(None, node, action, depth=node.depth + 1))
            game.place(child, game.after(node, action))
            child.probability = game.odds(node, action, len(actions))
            self.log.mark(child, "frontier")

    def play_out(self, leaf: MonteCarloNode) -> tuple[list[Action], State, list[float]]:
        if leaf.leaf in ("dead", "lost"):
            return (
                [],
                leaf.state,
                [float(self.game.utility(leaf.state, self._mover(node))) for node in leaf.path()],
            )
        moves, end = self.game.play_out(leaf, self.random, self.length)
        return moves, end, [self._reward(end, node) for node in leaf.path()]

    def _mover(self, node: Node) -> object:
        """The player whose rewards a node counts. Chance has none of its own."""
        return choice.player if (choice := node.last_choice()) else self.game.first_player

    def _reward(self, end: State, node: Node) -> float:
        if not isfinite(reward := self.game.reward(end, self._mover(node))):
            raise SpiderError(f"mcts takes the mean of utilities, so none may be {reward}")
        return reward

    def _widen_range(self, node: MonteCarloNode) -> None:
        line = list(map(key_if_any, node.solution())) if self._probes else []
        rewards = [self._reward(end, node) for way, end in self._probes if way[: len(line)] == line]
        node.lowest, node.highest = min([node.lowest, *rewards]), max([node.highest, *rewards])

    def result(self) -> GameSearchResult:
        game, log, root, line = self.game, self.log, self.root, [self.root]
        while line[-1].side is not Side.CHANCE and (tried := _tried(line[-1])):
            line.append(max(tried, key=lambda child: (child.visits, child.total)))
        moves = [move for node in line[1:] for move in game.moves(node.action)]
        if game.is_lettered:
            self.steps.letters = letters_for(sorted(self.steps.nodes, key=Node.solution))
        if self.iterations:
            value = (chosen := line[:2][-1]).mean
            name = self.steps.name(chosen) if game.is_lettered else chosen.action
            choice = f"it chooses {name}, and " if moves else ""
            log.outcome = f"{choice}the mean reward is {number_text(value)}"
            log.outcome += "; stopped at the limit" * self._wants_more()
        elif root.side:
            raise SpiderError("a search of a game needs a limit of 1 or more")
        else:
            value = game.utility(root.state, game.first_player)
            log.outcome = f"the game is over, and worth {number_text(value)}"
        log.leaves = counted(len(self.iterations), "rollout")
        log.line_end = line[-1] if moves else None
        plans = [(plan, c.mean) for c in _tried(root) if (plan := game.moves(c.action))]
        best = None if root.side and not moves else moves
        return GameSearchResult(self.steps, best, value, plans, game.expanded, len(self.iterations))


def _tried(node: MonteCarloNode) -> list[MonteCarloNode]:
    return [child for child in node.children if child.visits]
