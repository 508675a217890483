"""The one or two trees of an explorer, and the node that is chosen in them."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext

from ...common.errors import SpiderError, whole_number
from ...draw.trees.in_step import in_step
from ...engine.history import History
from ...game import Game, session_of
from .pane import Pane, tree_in


class Panes(list[Pane]):
    """`choice` is the number of a pane, and a key in it."""

    def __init__(self, sources: list[object], max_nodes: int, titles: object) -> None:
        self._max_nodes = whole_number("max_nodes", max_nodes, 1)
        if len(sources) > 1 and not any(isinstance(each, Game | History) for each in sources):
            sources = [*in_step(*map(tree_in, sources))]
        super().__init__(map(self._pane_of, sources, _titles(titles, len(sources))))
        self._sources, self.choice = sources, (0, 0)
        self[0].excerpt.match(self[-1].excerpt)
        # One question at a time: about the second search, unless only the first can cut.
        *others, self.asking = sorted(
            self, key=lambda pane: (pane.excerpt.tree.may_ask, pane.excerpt.may_cut)
        )
        for pane in others:
            pane.asks = False

    @property
    def last_step(self) -> int:
        return max(pane.excerpt.last_step for pane in self)

    def choose(self, pane: int, key: int) -> Pane:
        if not (0 <= pane < len(self) and key in self[pane].indices):
            raise SpiderError("that node is no longer in the tree")
        self.choice = pane, key
        return self[pane]

    def follow_games(self, step: int) -> None:
        """Take each game as it now stands. Its folds stay, unless they would hide the present."""
        for index, source in enumerate(self._sources):
            if isinstance(source, Game):
                old = self[index]
                self[index] = new = self._pane_of(source, old.title)
                if new.history is old.history:
                    new.folded = old.folded - new.above_present()
                self.choice = index, new.first_choice(step)

    def _pane_of(self, source: object, title: str | None) -> Pane:
        with session_of(source).lock if isinstance(source, Game) else nullcontext():
            return Pane(source, self._max_nodes, title)


def _titles(titles: object, count: int) -> Sequence[str | None]:
    if titles is None:
        return [None] * count
    if isinstance(titles, list | tuple) and [isinstance(t, str) for t in titles] == [True] * count:
        return titles
    raise SpiderError(f"titles must be a list with a string for each tree, not {titles!r:.60}")
