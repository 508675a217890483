"""What the page is told about a game. It is all drawn from the masked position.

js/src/table/protocol/ sets out the formats.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from ...engine.cards import Card, card_text
from ...engine.columns import pile_length, run_length
from ...engine.history import HistoryNode, HistoryTree
from ...engine.moves import Move
from ...engine.piles import targets
from ...engine.position import Position
from ...session import Session
from ..link.inbox import Json

_COMMENT_START: Final = 200  # characters; the view holds the whole of the current node's


def face(card: Card) -> str:
    if not card.face_up:
        return "back"
    return card_text(card) if card.is_known else "unknown"


def scene(seen: Position) -> Json:
    columns = [[face(card) for card in column] for column in seen.columns]
    return {"columns": columns, "stock": len(seen.stock), "done": list(seen.done)}


def game_view(session: Session) -> Json:
    position, record = session.position.masked(), session.record
    return {
        **scene(position),
        "grips": _grips(position),
        "rules": {
            "suits": record.suits,
            "dealOnEmpty": position.deal_on_empty,
            # As text, since a PySol number can be too large for JavaScript.
            "seed": record.deal and record.deal.text,
            "numbering": record.deal and record.deal.program,
            "sets": len(position.sets) + len(position.done),
            "ranks": position.ranks,
        },
        "status": position.status.value,
        "score": record.score,
        "moves": session.current.depth,
        "length": len(session.line) - 1,
        "undos": record.undos,
        "hints": record.hints,
        "solves": record.solves,
        "seconds": round(session.seconds, 1),
        "clockStopsIn": round(session.clock_stops_in, 1),
        "node": record.history.number(session.current),
        "comment": session.current.comment,
        "commentEdits": len(record.history.comment_log),
        "following": not record.history.root.position.is_known,
    }


@lru_cache(maxsize=8)
def _grips(position: Position) -> list[Json]:
    """Every run, and every mixed pile that has room to move, with where it can go."""
    grips = []
    for source, column in enumerate(position.columns):
        run = run_length(column)
        for count in range(1, pile_length(column) + 1):
            places = targets(position, source, count)
            if places or count <= run:
                place = {"column": source, "index": len(column) - count}
                grips.append({**place, "targets": places, "mixed": count > run})
    return grips


def move_list(history: HistoryTree, start: int, count: int, most_branches: int) -> Json:
    """A page of the line's moves, and the other lines that leave it, latest fork first."""
    line = history.line
    others = [
        (index, child)
        for node in reversed(line[:-1])
        for index, child in enumerate(node.children)
        if child is not line[child.depth]
    ]
    page = line[start + 1 : start + 1 + count]
    return {
        "rows": [{"depth": node.depth, "text": _row_text(node)} for node in page],
        "comments": [
            {
                "node": history.number(node),
                "depth": node.depth,
                "isOnLine": history.is_on_line(node),
                "text": node.comment[:_COMMENT_START],
            }
            for node in history.nodes
            if node.comment
        ],
        "branches": [_branch(history, index, node) for index, node in others[:most_branches]],
        "moreBranches": max(len(others) - most_branches, 0),
    }


def end_of_branch(history: HistoryTree, first: HistoryNode) -> HistoryNode:
    """Where another line leads. The reviewed game goes before the tries that leave it later."""
    node = end = history.reviewed
    while node and node.depth > first.depth:
        node = node.parent
    return end if end and node is first else history.line_from(first)[-1]


def _branch(history: HistoryTree, index: int, first: HistoryNode) -> Json:
    end = end_of_branch(history, first)
    text = "my game" if end is history.reviewed else str(first.move)
    return {"depth": first.depth, "child": index, "text": text, "length": end.depth}


def _row_text(node: HistoryNode) -> str:
    move, parent = node.move, node.parent
    if move is None or parent is None:
        return ""
    card = "" if move.is_deal else parent.position.columns[move.source][-move.count]
    return f"{move}\t{card}{'  solver' * node.by_solver}".rstrip()


def arrows(position: Position, moves: Sequence[Move]) -> list[Json | str]:
    """Where each move of a plan starts and lands."""
    position = position.masked()
    steps: list[Json | str] = []
    for move in moves:
        if move.is_deal:
            return [*steps, "deal"]
        source, target = position.columns[move.source], position.columns[move.target]
        start = {"column": move.source, "index": len(source) - move.count}
        steps.append({**start, "target": move.target, "landing": len(target)})
        position = position.after(move)
    return steps
