"""What is said beside a tree at one step: the counts, and the frontier or the rollout."""

from __future__ import annotations

from typing import NamedTuple

from .labels import clipped, value_text
from .tree import Step

MOST_ROWS = 10
LONGEST_NAME = 15


class Panel(NamedTuple):
    """A small table. The first column holds names, and the others numbers."""

    title: str
    head: list[str]
    rows: list[list[str]]
    nodes: list[int]
    """The node of each row, in the whole tree; none if the rows are not nodes."""
    foot: str


def counts_text(step: Step) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in step.counts.items())


def panel_of(step: Step, *, is_asking: bool = False, most_rows: int = MOST_ROWS) -> Panel | None:
    """While a student is asked what comes next, the frontier must not give it away by its order."""
    if step.rollout:
        moves = step.rollout.moves
        lines = [" ".join(moves[start : start + 4]) for start in range(0, len(moves), 4)]
        rows = [[clipped(line, 24)] for line in lines[:most_rows]]
        more = f"{len(moves):,} moves in all; " * (len(lines) > most_rows)
        return Panel("Rollout", [], rows, [], f"{more}reward {value_text(step.rollout.reward)}")
    if step.frontier is None:
        return None
    waiting = step.frontier[:most_rows]
    if is_asking:
        waiting = sorted(waiting, key=lambda each: (each.name, each.node))
    more = f"and {step.waiting - len(waiting):,} more" * (step.waiting > len(waiting))
    return Panel(
        "Frontier, from A to Z" if is_asking else "Frontier, next first",
        head=["", *waiting[0].labels] if waiting else [],
        rows=[[_name(w.name), *map(value_text, w.labels.values())] for w in waiting],
        nodes=[each.node for each in waiting],
        foot=more if waiting else "empty",
    )


def _name(name: str) -> str:
    return clipped(" ".join(name.split()), 2 * LONGEST_NAME)
