"""The small table beside a tree: the frontier or the rollout of one step."""

from __future__ import annotations

from typing import NamedTuple

from ..looks import FAINT
from ..svg import number, text_at
from ..text import clipped, fitted, text_width
from .labels import value_text
from .tree import Step

MOST_ROWS, LONGEST_NAME = 10, 30
NARROWEST, WIDEST = 150, 215
ROW, PADDING, GAP = 17, 8, 9


class Panel(NamedTuple):
    """The first column holds names, and the others numbers."""

    title: str
    head: list[str]
    rows: list[list[str]]
    nodes: list[int]
    """The node of each row; none if the rows are not nodes."""
    foot: str

    @property
    def columns(self) -> list[tuple[str, ...]]:
        return list(zip(*filter(None, [self.head, *self.rows]), strict=True))

    @property
    def size(self) -> tuple[float, float]:
        table = sum(max(map(text_width, column)) + GAP for column in self.columns) + PADDING
        width = min(max(table, text_width(self.foot) + 2 * PADDING, NARROWEST), WIDEST)
        return width, (1 + bool(self.head) + len(self.rows) + bool(self.foot)) * ROW + 10

    def svg(self, width: float) -> str:
        height = self.size[1]
        drawn = f'<rect width="{number(width)}" height="{height}" rx="6" fill="#f0f2f5"/>'
        drawn += text_at(PADDING, ROW, self.title, 'font-weight="700"')
        # The numbers take the room that they need, from the right, and the names get the rest.
        right = width - PADDING
        names, *numbers = self.columns or [()]
        for column in reversed(numbers):
            for row, text in enumerate(column, start=2):
                drawn += text_at(right, row * ROW, text, 'text-anchor="end"')
            right -= max(map(text_width, column)) + GAP
        for row, name in enumerate(names, start=2):
            drawn += text_at(PADDING, row * ROW, fitted(name, right - PADDING)) if name else ""
        if self.foot:
            drawn += text_at(PADDING, height - 10, self.foot, f'fill="{FAINT}"')
        return drawn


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
        rows=[
            [clipped(" ".join(name.split()), LONGEST_NAME), *map(value_text, labels.values())]
            for _, name, labels in waiting
        ],
        nodes=[each.node for each in waiting],
        foot=more if waiting else "empty",
    )


def counts_text(step: Step) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in step.counts.items())
