"""Makes two searches of one game tree wait for each other, so that both are at the same node."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from .tree import Lazy, Step, Tree


def in_step(one: Tree, other: Tree) -> tuple[Tree, Tree]:
    """Trees of one shape with a common clock. Any others are returned as they are."""
    if one.structure is None or one.structure != other.structure:
        return one, other
    mine, theirs = _landmarks(one), _landmarks(other)
    meetings = sorted((step, theirs[key]) for key, step in mine.items() if key in theirs)
    if any(a[1] >= b[1] for a, b in pairwise(meetings)):  # they take the children in another order
        return one, other
    clock, times = 0, ([0], [0])
    landmarks = set(mine.values()), set(theirs.values())
    for meeting in meetings[1:]:
        while early := [side for side in (0, 1) if len(times[side]) < meeting[side]]:
            # One that decides on a cut goes first, or the other would give it away by going on.
            deciding = [side for side in early if len(times[side]) not in landmarks[side]]
            clock += 1
            for side in deciding or early:
                times[side].append(clock)
        clock += 1
        for own in times:
            own.append(clock)
    return _retimed(one, times[0]), _retimed(other, times[1])


def _landmarks(tree: Tree) -> dict[tuple[int | None, str], int]:
    """The steps at which a search begins, and enters and leaves each node."""
    focuses = [step.focus for step in tree.steps]
    left = Counter(focuses[1:])
    landmarks: dict[tuple[int | None, str], int] = {(None, "begin"): 0}
    for step, focus in enumerate(focuses[1:], start=1):
        left[focus] -= 1
        is_leaving = (focus, "enter") in landmarks and not left[focus]
        landmarks.setdefault((focus, "leave" if is_leaving else "enter"), step)
    return landmarks


def _retimed(tree: Tree, times: list[int]) -> Tree:
    """`times` says when each step is to happen. Those after the last meeting follow on."""
    times += range(times[-1] + 1, times[-1] + 1 + len(tree.steps) - len(times))
    nodes = [
        replace(
            node,
            changes=[(times[step], mark) for step, mark in node.changes],
            label_changes=[(times[step], labels) for step, labels in node.label_changes],
            labelled_at=times[node.labelled_at],
        )
        for node in tree.nodes
    ]

    def step_at(time: int) -> Step:
        coming = bisect_left(times, time + 1)
        step = tree.steps[coming - 1]
        # A question is about the next step, so it is put off while the search waits.
        return step if times[coming : coming + 1] == [time + 1] else replace(step, question=None)

    return replace(tree, nodes=nodes, steps=Lazy(times[-1] + 1, step_at))
