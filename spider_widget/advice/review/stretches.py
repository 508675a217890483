"""Stretches: the moves of a game from one new card to the next."""

from __future__ import annotations

from collections.abc import Sequence

from ...common.slices import Sliced
from ...engine.history import HistoryNode
from ...engine.moves import Move
from ..odds.chances import odds_of
from ..odds.odds import Odds
from ..odds.prospects import lowest, prospects


def ends_a_decision(node: HistoryNode) -> bool:
    """Whether the move to a node showed a new card."""
    if not (node.parent and node.move):
        return False
    return node.move.is_deal or sum(node.position.face_down) < sum(node.parent.position.face_down)


def stretches_of(line: Sequence[HistoryNode]) -> list[list[HistoryNode]]:
    """The nodes of each stretch. Each begins with the node that the one before ends in."""
    stretches = [[line[0]]]
    for node in line[1:]:
        stretches[-1].append(node)
        if ends_a_decision(node):
            stretches.append([node])
    return [stretch for stretch in stretches if len(stretch) > 1]


def since_a_new_card(node: HistoryNode) -> list[HistoryNode]:
    """The nodes from the last that showed a new card, or else from the start, to this one."""
    nodes = [node]
    while nodes[-1].parent and not ends_a_decision(nodes[-1]):
        nodes.append(nodes[-1].parent)
    return nodes[::-1]


def moves_along(nodes: Sequence[HistoryNode]) -> tuple[Move, ...]:
    return tuple(node.move for node in nodes[1:] if node.move)


def odds_at(node: HistoryNode) -> Sliced[Odds]:
    """The odds at a node, for the meter and the report. They never rise within a stretch."""
    nodes = since_a_new_card(node)
    if len(nodes) == 1 or node.position.is_won:
        return (yield from odds_of(node.position.masked()))
    return lowest((yield from prospects(nodes[0].position.masked(), moves_along(nodes))))
