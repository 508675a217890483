"""Two-player games on which to try an answer. A state is the tuple of the moves made so far."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final

from ...common.errors import one_of

Line = tuple[Any, ...]

PLAYERS: Final = "MAX", "MIN"


class TurnTaking:
    """What the games share. They note each end whose utility is read."""

    initial: Line = ()
    moves: Sequence[Any]

    def __init__(self) -> None:
        self.read: list[Line] = []

    def width(self, state: Line) -> int:
        raise NotImplementedError

    def worth(self, end: Line) -> float:
        """To MAX."""
        raise NotImplementedError

    def to_move(self, state: Line) -> str:
        if not isinstance(state, tuple):
            raise ValueError(f"to_move takes a state, not {state!r:.40}")
        return PLAYERS[len(state) % 2]

    def actions(self, state: Line) -> list[Any]:
        return list(self.moves[: self.width(state)])

    def result(self, state: Line, action: Any) -> Line:
        if action not in self.moves[: self.width(state)]:
            raise ValueError(f"{action!r:.40} is not among the actions of {state!r:.40}")
        return (*state, action)

    def is_terminal(self, state: Line) -> bool:
        return not self.width(state)

    terminal_test = is_terminal

    def utility(self, state: Line, player: str) -> float:
        if self.width(state):
            raise ValueError(f"the game is not over at {state!r:.40}, so there is no utility")
        self.read.append(state)
        return self.worth(state) * (1 if one_of("player", player, PLAYERS) == "MAX" else -1)


class TreeGame(TurnTaking):
    """Nested lists, whose leaves are the utilities of MAX. A move is a letter, and no index."""

    moves = tuple("abcd")

    def __init__(self, tree: Any) -> None:
        super().__init__()
        self.tree = tree

    def subtree(self, state: Line) -> Any:
        tree = self.tree
        for move in state:
            tree = tree[self.moves.index(move)]
        return tree

    def width(self, state: Line) -> int:
        return len(tree) if isinstance(tree := self.subtree(state), list) else 0

    def worth(self, end: Line) -> float:
        leaf: float = self.subtree(end)
        return leaf

    def __repr__(self) -> str:
        return f"the game {self.tree}"


class Ambush(TurnTaking):
    """Three moves decide the game, and then it goes on, too wide to be searched to its end.

    One first move wins, but only with the one right answer to each reply. Every other first move
    wins against all replies but one, and so looks better to random play.
    """

    WIDTHS: Final = 4, 3, 3, 9, 9, 9
    moves = range(max(WIDTHS))

    def __init__(self, random: Random) -> None:
        super().__init__()
        firsts, replies, answers = self.WIDTHS[:3]
        self.winning_move = random.randrange(firsts)
        self.answers = [random.randrange(answers) for _ in range(replies)]
        self.refutations = [random.randrange(replies) for _ in range(firsts)]

    def width(self, state: Line) -> int:
        return self.WIDTHS[len(state)] if len(state) < len(self.WIDTHS) else 0

    def worth(self, end: Line) -> float:
        first, reply, answer = end[:3]
        if first == self.winning_move:
            return 1 if answer == self.answers[reply] else -1
        return -1 if reply == self.refutations[first] else 1

    def __repr__(self) -> str:
        return f"a game that only move {self.winning_move} wins"


def random_tree(random: Random, depth: int, leaves: Sequence[float]) -> Any:
    """Nested lists of at most this depth. Some lines end early, and some moves are forced."""
    if not depth:
        return random.choice(leaves)
    return [
        random_tree(random, depth - 1 if random.random() < 0.8 else 0, leaves)
        for _ in range(random.choice((1, 2, 2, 2, 3) if depth > 2 else (1, 2, 2, 3, 3, 4)))
    ]
