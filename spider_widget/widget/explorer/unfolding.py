"""Makes the children that a tree has put off, in slices, once their parent is unfolded."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from ...common.slices import Sliced, with_progress
from ...draw.trees.tree import TreeNode, Unfolding
from .pane import Pane

_CAPTION: Final = "Working out what can come"
_SECONDS: Final = 0.1  # longer than a table's slice, since each answer carries a picture


class Unfolder:
    """Folding a node stops the work on it."""

    def __init__(self) -> None:
        self._begun: dict[Unfolding, Sliced[list[TreeNode]]] = {}

    def caption(self, panes: Sequence[Pane]) -> str | None:
        shares = (pane.put_off[key].share_done() for pane, key in _due(panes))
        return next((f"{_CAPTION}: {share:.0%}" for share in shares), None)

    def run_slice(self, panes: Sequence[Pane]) -> bool:
        """Work for a moment, and say whether a tree has grown."""
        for pane, key in _due(panes)[:1]:
            # A job is put back only after a slice that neither ended it nor raised.
            unfolding, until = pane.put_off[key], time.monotonic() + _SECONDS
            job = self._begun.pop(unfolding, None) or unfolding.work()
            try:
                next(job)
                while time.monotonic() < until:
                    next(job)
            except StopIteration as end:
                _grow(pane, key, end.value)
                return True
            self._begun[unfolding] = job
        return False

    def finish(self, panes: Sequence[Pane]) -> bool:
        """Do all the work at once, and say whether there was any."""
        has_grown = False
        while due := _due(panes):
            pane, key = due[0]
            work, share_done = pane.put_off[key]
            _grow(pane, key, with_progress(work(), _CAPTION, share_done))
            has_grown = True
        return has_grown


def _due(panes: Sequence[Pane]) -> list[tuple[Pane, int]]:
    """The newest nodes first, which are the quickest."""
    return [
        (pane, key)
        for pane in panes
        for key in sorted(pane.put_off.keys() - pane.folded, reverse=True)
    ]


def _grow(pane: Pane, key: int, made: list[TreeNode]) -> None:
    node, *children = made
    nodes = [*pane.excerpt.tree.nodes]
    nodes[key] = replace(node, parent=nodes[key].parent, unfolding=None)
    pane.folded.update(i for i, child in enumerate(children, len(nodes)) if child.unfolding)
    nodes += [replace(child, parent=key) for child in children]
    pane.take(replace(pane.excerpt.tree, nodes=nodes))
