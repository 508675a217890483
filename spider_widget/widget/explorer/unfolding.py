"""Makes the children that a tree has put off, in slices, once their parent is unfolded."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from ...common.slices import Sliced, with_progress
from ...draw.trees.tree import Unfolding
from .pane import Pane

_CAPTION: Final = "Working out what can come"
_SECONDS: Final = 0.1  # longer than a table's slice, since each answer carries a picture


class Unfolder:
    """`folded` has the keys of each pane's folded nodes. Folding a node stops the work on it."""

    def __init__(self) -> None:
        self._begun: dict[Unfolding, Sliced[None]] = {}

    def caption(self, panes: Sequence[Pane], folded: Sequence[set[int]]) -> str | None:
        shares = (pane.put_off[key].share_done() for pane, _, key in _due(panes, folded))
        return next((f"{_CAPTION}: {share:.0%}" for share in shares), None)

    def run_slice(self, panes: Sequence[Pane], folded: Sequence[set[int]]) -> bool:
        """Work for a moment, and say whether a tree has grown."""
        for pane, keys, key in _due(panes, folded)[:1]:
            # A job is put back only after a slice that neither ended it nor raised.
            job = self._begun.pop(pane.put_off[key], None) or _unfolded(pane, keys, key)
            until = time.monotonic() + _SECONDS
            for _ in job:
                if time.monotonic() > until:
                    self._begun[pane.put_off[key]] = job
                    return False
            return True
        return False

    def finish(self, panes: Sequence[Pane], folded: Sequence[set[int]]) -> bool:
        """Do all the work at once, and say whether there was any."""
        due = _due(panes, folded)
        for pane, keys, key in due:
            with_progress(_unfolded(pane, keys, key), _CAPTION, pane.put_off[key].share_done)
        return bool(due)


def _due(panes: Sequence[Pane], folded: Sequence[set[int]]) -> list[tuple[Pane, set[int], int]]:
    """The newest nodes first, which are the quickest."""
    return [
        (pane, keys, key)
        for pane, keys in zip(panes, folded, strict=True)
        for key in sorted(pane.put_off.keys() - keys, reverse=True)
    ]


def _unfolded(pane: Pane, folded: set[int], key: int) -> Sliced[None]:
    node, *children = yield from pane.put_off[key].work()
    nodes = [*pane.excerpt.tree.nodes]
    nodes[key] = replace(node, parent=nodes[key].parent, unfolding=None)
    folded.update(index for index, child in enumerate(children, len(nodes)) if child.unfolding)
    nodes += [replace(child, parent=key) for child in children]
    pane.take(replace(pane.excerpt.tree, nodes=nodes))
