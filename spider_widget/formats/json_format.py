"""The game record, version 3. docs/formats.md describes it, and what the older versions lack."""

import json
import math
import re
from collections import Counter
from dataclasses import asdict
from itertools import accumulate
from typing import Any, Final

from ..common.errors import SpiderError
from ..engine.deals import DealNumber
from ..engine.deck import in_suit_order
from ..engine.errors import NotationError
from ..engine.history import HistoryNode, HistoryTree
from ..engine.position import Position
from ..engine.record import Record
from .text import MOST_MOVES, read_position
from .tree import count_moves, grow_line, lines_of, redo_choices, settle

FORMAT: Final = "spider-widget game"
VERSION: Final = 3
MOST_BYTES: Final = 32_000_000

_MOST_COUNT: Final = 10**12
_STRING: Final = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_KINDS: Final = {
    dict: "an object",
    list: "a list",
    str: "text",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
}


def record_text(record: Record) -> str:
    history, start = record.history, record.history.root.position
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "deal": record.deal and asdict(record.deal),
        "rules": {
            "ranks": start.ranks,
            "deal_on_empty": start.deal_on_empty,
            "deck": in_suit_order(start.sets + start.done),
            "done": "".join(start.done),
        },
        "start": start.to_text().splitlines()[-len(start.columns) - len(start.stock) :],
        "history": [{"from": origin, "moves": moves} for origin, moves in lines_of(history)],
        "comments": [{"node": node, "text": text} for node, text in history.comments().items()],
        "redo": redo_choices(history),
        "current": history.number(history.current),
        "reviewed": history.reviewed and history.number(history.reviewed),
        "seconds": round(record.seconds, 3),
        "undos": record.undos,
        "hints": record.hints,
        "solves": record.solves,
    }
    text = "{\n" + ",\n".join(_laid_out(name, value) for name, value in fields.items()) + "\n}\n"
    if len(history) > MOST_MOVES + 1 or len(text) > MOST_BYTES or _has_too_many_parts(text):
        raise SpiderError(
            f"the game is too long to save: the limits are {MOST_MOVES:,} moves "
            f"and {MOST_BYTES:,} bytes, with its comments"
        )
    return text


def read_json(text: str) -> Record:
    return read_numbered(text)[0]


def read_numbered(text: str) -> tuple[Record, list[HistoryNode]]:
    """A record, and the node that each of its numbers stands for."""
    fields = _parsed(text)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise NotationError(f'this JSON is not a game record: it lacks "format": "{FORMAT}"')
    version = _field(fields, "version", int)
    if version > VERSION:
        raise NotationError(
            f"this record is of version {version}, from a newer spider-widget; this one reads "
            f"up to version {VERSION}. Upgrade to open it"
        )
    if version < 1:
        raise NotationError('"version" must be 1 or more')
    start = _start(fields)
    history, nodes = _history(start, fields)
    if version >= 2:
        _read_comments(fields, history, nodes)
    if fields.get("reviewed") is not None:
        history.reviewed = _node(nodes, fields["reviewed"], '"reviewed"')
    record = Record(history, _deal(fields.get("deal"), start))
    record.seconds = float(_field(fields, "seconds", float))
    record.undos, record.hints, record.solves = (
        _field(fields, name, int) for name in ("undos", "hints", "solves")
    )
    record.id = _field(fields, "id", str)
    if not re.fullmatch(r"[0-9a-zA-Z-]{1,64}", record.id):
        raise NotationError('"id" must be 1 to 64 letters, digits and dashes')
    return record, nodes


def _laid_out(name: str, value: Any) -> str:
    if value and name in ("start", "history", "comments"):
        rows = ",\n".join(f"    {json.dumps(row)}" for row in value)
        return f'  "{name}": [\n{rows}\n  ]'
    return f'  "{name}": {json.dumps(value)}'


def _has_too_many_parts(text: str) -> bool:
    """Whether parsing would build more than the longest game needs."""

    def has_too_many_signs(text: str) -> bool:
        # Each move adds at most one line of the history and one entry in "redo".
        return any(
            sum(map(text.count, signs)) > for_each_move * MOST_MOVES + 1000
            for signs, for_each_move in (("[{", 1), (",", 3), ('"', 6))
        )

    # Signs inside a comment build nothing, but it is slow to leave them out.
    return has_too_many_signs(text) and has_too_many_signs(_STRING.sub('""', text, MOST_MOVES))


def _parsed(text: str) -> Any:
    if _has_too_many_parts(text):
        raise NotationError(f"too large: the limit for a record is {MOST_MOVES:,} moves")
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        is_cut = text.find("}", error.pos) < 0 and error.msg != "Extra data"
        fault = "cut short" if is_cut else f"damaged ({error.msg})"
        raise NotationError(f"line {error.lineno}: the record is {fault}") from None
    except RecursionError:
        raise NotationError("this JSON is nested too deeply to be a game record") from None
    except SpiderError:
        raise
    except ValueError:
        raise NotationError("the record has a number with too many digits") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise NotationError(f"{json.dumps(name):.40} is given twice")
    return fields


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise NotationError(f'the record lacks "{name}"')
    return _checked(fields[name], f'"{name}"', kind)


def _checked(value: Any, what: str, kind: type) -> Any:
    """A value of the right kind. JSON has one kind of number, so 2.0 is 2 and 2 is 2.0."""
    if kind in (int, float) and type(value) in (int, float):
        if not 0 <= value <= _MOST_COUNT:
            raise NotationError(f"{what} must be from 0 to {_MOST_COUNT:,}")
        value = kind(value) if kind is float or value == math.floor(value) else value
    if type(value) is not kind:
        found = _KINDS[type(value)] if isinstance(value, dict | list) else json.dumps(value)
        raise NotationError(f"{what} must be {_KINDS[kind]}, not {found:.30}")
    return value


def _start(fields: dict[str, Any]) -> Position:
    rules = _field(fields, "rules", dict)
    lines = [_checked(line, 'each line of "start"', str) for line in _field(fields, "start", list)]
    lines.append(f"ranks: {_field(rules, 'ranks', int)}")
    lines += [f"{name}: {_field(rules, name, str)}" for name in ("deck", "done")]
    deal_on_empty = _field(rules, "deal_on_empty", bool)
    try:
        return read_position("\n".join(lines), deal_on_empty)
    except SpiderError as error:
        raise NotationError(f'in "start" or "rules", {error}') from None


def _deal(fields: Any, start: Position) -> DealNumber | None:
    if fields is None:
        return None
    seed = _checked(fields, '"deal"', dict).get("seed")
    try:
        deal = DealNumber.checked(
            _field(fields, "suits", int),
            seed if type(seed) is int else _field(fields, "seed", int),
            _field(fields, "numbering", str),
        )
    except SpiderError as error:
        raise NotationError(f'in "deal", {error!s:.200}') from None
    return deal if deal.position(start.deal_on_empty) == start else None  # the cards decide


def _history(start: Position, fields: dict[str, Any]) -> tuple[HistoryTree, list[HistoryNode]]:
    history = HistoryTree(start)
    nodes = [history.root]
    lines = [
        _checked(line, 'each line of "history"', dict) for line in _field(fields, "history", list)
    ]
    totals = accumulate(count_moves(_field(line, "moves", str)) for line in lines)
    if any(total > MOST_MOVES for total in totals):
        raise NotationError(f"too many moves: the limit is {MOST_MOVES:,}")
    for number, line in enumerate(lines, start=1):
        try:
            origin = _node(nodes, _field(line, "from", int), '"from"')
            nodes += grow_line(history, origin, line["moves"])
        except SpiderError as error:
            raise NotationError(f'line {number} of "history": {error}') from None
    choices = [_node(nodes, number, '"redo"') for number in _field(fields, "redo", list)]
    settle(history, choices, _node(nodes, _field(fields, "current", int), '"current"'))
    return history, nodes


def _read_comments(fields: dict[str, Any], history: HistoryTree, nodes: list[HistoryNode]) -> None:
    for number, entry in enumerate(_field(fields, "comments", list), start=1):
        try:
            node = _node(nodes, _field(_checked(entry, "it", dict), "node", int), '"node"')
            if node.comment:
                raise NotationError("its node has a comment already")
            history.set_comment(node, _field(entry, "text", str))
        except SpiderError as error:
            raise NotationError(f'entry {number} of "comments": {error}') from None


def _node(nodes: list[HistoryNode], number: Any, what: str) -> HistoryNode:
    index: int = _checked(number, what, int)
    if index >= len(nodes):
        raise NotationError(f"{what} names node {index}, but the last is {len(nodes) - 1}")
    return nodes[index]
