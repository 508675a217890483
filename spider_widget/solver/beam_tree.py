"""A pass of the beam as a drawable tree, with a step for each layer and one for the outcome.

Of each layer it has the cheapest few positions, that of the winning line, and those that any of
these came through. A position goes by its *number* in the pass's trail, and a node by its index.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from operator import attrgetter
from typing import Final, NamedTuple

import numpy as np

from ..batch.layers import Trail
from ..batch.selection import lowest
from ..batch.stacks import Ints
from ..common.wording import counted
from ..draw.trees.tree import END_MARKS, Labels, Mark, Step, Tree, TreeNode, Waiting
from ..engine.lines import straightened
from ..engine.moves import Move
from ..engine.position import Position
from .beam import BeamPass
from .cost import UNIT
from .short_pass import ShortPass

MOST_CHEAPEST: Final = 3
USUAL_ROW: Final = 8  # about as many nodes as fit across a notebook
WORST_LISTED: Final = 8


class _OnLine(NamedTuple):
    """The winning line in one layer."""

    rank: int
    layer: int
    node: int


def won_tree(position: Position) -> Tree:
    node = TreeNode(state=position, changes=[(0, Mark.WINNING)])
    return Tree([node], "Solver", "the game is already won, so there is no beam", line_end=0)


class BeamTree:
    def __init__(self, beam: BeamPass) -> None:
        self._beam, self._layers = beam, beam.record or []
        self._line = _with_ancestors(beam.trail, [] if beam.winner is None else [beam.winner])
        self._nodes: list[TreeNode] = []
        self._positions: list[Position] = []
        self._indices: dict[int, int] = {}
        self._on_line: list[_OnLine] = []
        self._kept = 0

    def tree(self, moves: list[Move], is_lost: bool) -> Tree:
        """`moves` is the solver's win. Without one, `is_lost` says whether there is a proof."""
        beam, layers = self._beam, self._layers
        for count in range(MOST_CHEAPEST, 0, -1):
            cheapest = [each.numbers[lowest(each.cost, count)].tolist() for each in layers]
            drawn = np.array([*_with_ancestors(beam.trail, chain(self._line, *cheapest))])
            if len(drawn) <= USUAL_ROW * len(layers):
                break
        steps = [self._add_layer(step, drawn, best) for step, best in enumerate(cheapest)]

        last = replace(steps[-1], counts={"made": beam.made, "kept": self._kept})
        if beam.winner is not None:
            end: int | None = self._indices[beam.winner]
            outcome, sentence = self._about_win(beam.trail.line_to(beam.winner), moves)
            worst = sorted(self._on_line, key=attrgetter("rank"), reverse=True)
            rows = [Waiting(i, f"layer {n}", self._nodes[i].labels) for _, n, i in worst]
            last = replace(last, frontier=rows[:WORST_LISTED], waiting=len(rows))
            last = replace(last, frontier_title="The line, worst first")
        else:
            end = self._add_line(moves) if moves else None
            outcome, sentence = _about_failure(moves, is_lost)
        size = f"{counted(len(layers), 'layer')}, {beam.made:,} made, {self._kept:,} kept"
        return Tree(
            self._nodes,
            title=f"Beam of width {beam.settings.width:,}",
            summary=f"{outcome}; {size}",
            line_end=end,
            omitted=self._kept - sum(bool(node.labels) for node in self._nodes),
            steps=[*steps, replace(last, sentence=sentence, focus=end or last.focus)],
            is_layered=True,
        )

    def _add_layer(self, step: int, drawn: Ints, cheapest: list[int]) -> Step:
        (numbers, costs, made), rows, path = self._layers[step], [], []
        self._kept += len(numbers)
        places = np.flatnonzero(np.isin(numbers, drawn))
        for place in places[costs[places].argsort(kind="stable")]:
            number, rank = int(numbers[place]), 1 + int((costs < costs[place]).sum())
            labels: Labels = {"cost": int(costs[place]) / UNIT, "rank": rank}
            index = self._add_kept(number, step, labels)
            name = self._nodes[index].move or "start"
            if number in self._line:
                self._on_line.append(_OnLine(rank, step, index))
                rows.append(Waiting(index, f"{name} (winning line)", labels))
                path = Tree(self._nodes).path_to(index)
            elif number in cheapest:
                rows.append(Waiting(index, name, labels))
        focus = path[-1] if path else rows[0].node
        self._nodes[focus].comment = f"layer {step}"
        return Step(
            self._about_layer(step) + self._about_line(step),
            focus=focus,
            counts={"made": made, "kept": self._kept},
            frontier=rows,
            waiting=len(numbers),
            frontier_title=f"Layer {step}, by cost",
            path=path,
        )

    def _add_kept(self, number: int, step: int, labels: Labels) -> int:
        """A position that fills a column for a deal is in no layer, and comes with its child."""
        parent, move = self._beam.trail.step_to(number) if number else (None, None)
        if parent is not None and parent not in self._indices:
            self._add_kept(parent, step, {})
        changes = [(step, Mark.FRONTIER if labels else Mark.EXPANDED)]
        if labels and self._beam.made > self._layers[step].made:
            changes.append((step + 1, Mark.EXPANDED))
        above = None if parent is None else self._indices[parent]
        self._indices[number] = self._add(above, move, labels, changes)
        return self._indices[number]

    def _add_line(self, moves: list[Move]) -> int:
        """Add what the tree lacks of a line that is not the beam's, and return its end."""
        children = {(node.parent, node.move): index for index, node in enumerate(self._nodes)}
        end, changes = 0, [(len(self._layers), Mark.EXPANDED)]
        for move in moves:
            end = children.get((end, str(move))) or self._add(end, move, {}, changes)
        return end

    def _add(
        self, parent: int | None, move: Move | None, labels: Labels, changes: list[tuple[int, Mark]]
    ) -> int:
        position = self._beam.position
        if parent is not None and move is not None:
            position = self._positions[parent].after(move)
        if mark := END_MARKS.get(position.status):
            changes = [(changes[0][0], mark)]
        self._positions.append(position)
        self._nodes.append(TreeNode(parent, str(move or ""), position, labels, changes=changes))
        return len(self._nodes) - 1

    def _about_layer(self, step: int) -> str:
        if not step:
            price = " This pass seeks a short win, so a cost includes a price for each move."
            is_short = isinstance(self._beam, ShortPass)
            return f"Layer 0 is the start. The solver sees every card.{price * is_short}"
        before, layer = self._layers[step - 1 : step + 1]
        made, kept = counted(layer.made - before.made, "position"), len(layer.numbers)
        # A stage numbers what its deal makes before anything else.
        trail, numbers = self._beam.trail, np.sort(layer.numbers)
        dealt = bisect_left(numbers, True, key=lambda n: not trail.step_to(int(n))[1].is_deal)
        share = "all" if dealt == kept else f"{dealt:,} of them"
        source = f", {share} from deal {self._beam.summary[step].stage}" * bool(dealt)
        return f"Layer {step}: the search makes {made}, and keeps {kept:,}{source}."

    def _about_line(self, step: int) -> str:
        if not step or not self._on_line:
            return ""
        rank, layer, _ = self._on_line[-1]
        if layer < step:
            return f" None is on the winning line, which left for a deal at layer {layer}."
        if rank == 1:
            return " None is cheaper than the one on the winning line."
        return f" The one on the winning line has {counted(rank - 1, 'cheaper rival')}."

    def _about_win(self, line: list[Move], moves: list[Move]) -> tuple[str, str]:
        ranks = [each.rank for each in self._on_line]
        rank, layer, _ = max(self._on_line, key=attrgetter("rank"))
        sentence = f"The winning line ranked first in {counted(ranks.count(1), 'layer')}"
        if rank > 1:
            sentence += f", and fell to rank {rank:,} in layer {layer}"
        if skipped := len(self._layers) - len(ranks):
            sentence += f". It skips {skipped} of the {len(self._layers)} layers"
        if moves != line:
            is_cut = moves == straightened(self._beam.position, line)[0]
            how = "this line without its detours" if is_cut else "the complete search's, not this"
            sentence += f". The solution's win, in {counted(len(moves), 'move')}, is {how}"
        return f"its line wins in {counted(len(line), 'move')}", f"{sentence}."


def _about_failure(moves: list[Move], is_lost: bool) -> tuple[str, str]:
    failure = "The solver's last beam found no win, which proves nothing."
    if moves:
        found = "The complete search then found the orange line, a shortest win."
        return f"won in {counted(len(moves), 'move')}, but not by the beam", f"{failure} {found}"
    if is_lost:
        proof = "The complete search, which is not drawn, then proved that there is none."
        return "unwinnable", f"{failure} {proof}"
    return "unknown", f"{failure} The budget ran out."


def _with_ancestors(trail: Trail, numbers: Iterable[int]) -> set[int]:
    found: set[int] = set()
    for number in numbers:
        while number not in found:
            found.add(number)
            number = trail.step_to(number)[0] if number else 0
    return found
