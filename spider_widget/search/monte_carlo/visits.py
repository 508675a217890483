"""What Monte Carlo tree search has learnt about each node, as it stood after any iteration."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from math import inf, log, sqrt
from typing import NamedTuple

from ...draw.trees.tree import Kind
from ..problems.problem import Node
from ..states import Action, State


class Tally(NamedTuple):
    """The rollouts through a node. Rewards are those of the player who moved to it."""

    iteration: int = -1
    visits: int = 0
    total: float = 0
    lowest: float = inf
    highest: float = -inf

    @property
    def mean(self) -> float:
        return self.total / self.visits


class Iteration(NamedTuple):
    selected: Node
    leaf: Node
    """Where the rollout began: a new child of the selected node, if it has one."""
    moves: list[Action]
    end: State
    reward: float
    """To the player at the root."""


@dataclass(eq=False)
class Visits:
    """The statistics of the tree, with their history."""

    exploration: float
    is_scaled: bool
    """Whether rewards may be of any size, rather than from 0 to 1."""
    iterations: list[Iteration] = field(default_factory=list)
    tallies: dict[Node, list[Tally]] = field(default_factory=lambda: defaultdict(list))
    children: dict[Node, list[Node]] = field(default_factory=dict)
    kinds: dict[Node, Kind] = field(default_factory=dict)
    closed: dict[Node, int] = field(default_factory=dict)
    """For a node with nothing left to try below it, the iteration that found that out."""

    def tally(self, node: Node, iteration: int | None = None) -> Tally:
        """After an iteration; by default the last."""
        history = self.tallies.get(node, [])
        done = len(history)
        if iteration is not None:
            done = bisect_right(history, iteration, key=lambda tally: tally.iteration)
        return history[done - 1] if done else Tally()

    def add(self, node: Node, reward: float) -> None:
        _, visits, total, lowest, highest = self.tally(node)
        extremes = min(lowest, reward), max(highest, reward)
        self.tallies[node].append(
            Tally(len(self.iterations), visits + 1, total + reward, *extremes)
        )

    def weight(self, parent: Tally) -> float:
        """UCB1 assumes rewards from 0 to 1, so a game's are measured by their range."""
        spread = parent.highest - parent.lowest if self.is_scaled else 1
        return self.exploration * (spread or 1)

    def upper_bound(self, node: Node, iteration: int | None = None) -> float:
        """UCB1: the mean reward, and a bonus for having been tried less than its siblings."""
        own, parent = self.tally(node, iteration), self.tally(node.parent or node, iteration)
        if not own.visits:
            return inf
        return own.mean + self.weight(parent) * sqrt(log(parent.visits) / own.visits)
