"""The small table beside a tree: the frontier or the rollout of one step."""

from __future__ import annotations

from typing import NamedTuple

from ...common.wording import counted, number_text
from ..looks import BOLD, QUIET, RIGHT
from ..parts import Part
from ..svg import number, text_at
from ..text import clipped, fitted, text_width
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

    def drawn(self, least_width: float = NARROWEST) -> Part:
        """The numbers take the room that they need, from the right, and the names get the rest."""
        table = [self.head, *self.rows] if self.head else self.rows
        widths = [max(map(text_width, column)) + GAP for column in zip(*table, strict=True)]
        wanted = max(sum(widths), text_width(self.foot) + PADDING) + PADDING
        width = max(min(wanted, WIDEST), least_width)
        height = (1 + len(table) + bool(self.foot)) * ROW + 10
        body = f'<rect width="{number(width)}" height="{height}" rx="6" fill="#f0f2f5"/>'
        body += text_at(PADDING, ROW, self.title, BOLD)
        for row, (name, *numbers) in enumerate(table, start=2):
            room = width - 2 * PADDING - sum(widths[1:])
            body += text_at(PADDING, row * ROW, fitted(name, room)) if name else ""
            for column, text in enumerate(numbers, start=2):
                body += text_at(width - PADDING - sum(widths[column:]), row * ROW, text, RIGHT)
        body += text_at(PADDING, height - 10, self.foot, QUIET) if self.foot else ""
        return Part(body, width, height)


def panel_of(step: Step, *, is_asking: bool = False, most_rows: int = MOST_ROWS) -> Panel | None:
    """While a student is asked what comes next, the frontier must not give it away by its order."""
    if step.rollout:
        moves = step.rollout.moves
        lines = [" ".join(moves[start : start + 4]) for start in range(0, len(moves), 4)]
        rows = [[clipped(line, 24)] for line in lines[:most_rows]]
        more = f"{len(moves):,} moves in all; " * (len(lines) > most_rows)
        return Panel("Rollout", [], rows, [], f"{more}reward {number_text(step.rollout.reward)}")
    if step.frontier is None:
        return None
    waiting = step.frontier
    if is_asking:  # of a long frontier a step has only the best, so even their names are a clue
        is_whole = len(waiting) == step.waiting
        waiting = sorted(waiting, key=lambda each: (each.name, each.node)) if is_whole else []
    waiting = waiting[:most_rows]
    more = f"and {step.waiting - len(waiting):,} more" * (step.waiting > len(waiting))
    return Panel(
        "Frontier, from A to Z" if is_asking else step.frontier_title,
        head=["", *waiting[0].labels] if waiting else [],
        rows=[
            [clipped(" ".join(name.split()), LONGEST_NAME), *map(number_text, labels.values())]
            for _, name, labels in waiting
        ],
        nodes=[each.node for each in waiting],
        foot=more if waiting else counted(step.waiting, "node") if step.waiting else "empty",
    )


def counts_text(step: Step) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in step.counts.items())
