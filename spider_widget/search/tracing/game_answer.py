"""What can be said of the value or the move that a traced function has returned for a game."""

from contextlib import suppress
from math import isclose
from typing import Any, Final, Literal, NamedTuple

from ...common.errors import SpiderError
from ...common.printing import printable
from ..games.adversarial import expectimax, minimax
from ..games.nested_lists import NestedLists
from ..rules import GameRules
from ..states import Action, State, key_if_any
from ..words import number_text
from .record import is_figure
from .run import Run

Against = Literal["minimax", "expectimax", "unknown"] | None

COMPARED: Final = 20_000  # expansions, or as many as the function took


class Reading(NamedTuple):
    """One thing that an answer may mean. A move comes in a list, since None may be one."""

    value: Any
    moves: list[Action] | None


class Finding(NamedTuple):
    value: Any
    moves: list[Action] | None
    outcome: str
    complaint: str | None = None
    is_expectimax: bool = False  # whether the answer is expectimax's, and not that of minimax


def finding_of(run: Run, rules: GameRules, against: Against) -> Finding:
    """It is wrong only if `against` says what it should be, and it is that in no reading."""
    answer, tree = run.answer, run.tracer.tree
    said = "it returned " + (number_text if is_figure(answer) else run.tracer.debugger.text)(answer)
    if run.obstacle:
        value = answer if is_figure(answer) else None
        return Finding(value, None, f"{said}, and nothing was compared, since {run.obstacle}")
    readings = _readings(run, rules)
    if not readings:
        return Finding(None, None, f"{said}, which is no value or move, so nothing was compared")
    value, moves = readings[0] if len(readings) == 1 else Reading(None, None)
    value = answer if len(readings) > 1 and is_figure(answer) else value
    if against is None:
        return Finding(value, moves, f"{said}, and nothing was compared")
    source, limit = run.tracer.source, max(tree.expanded, COMPARED)
    kind = against if against != "unknown" else "expectimax" if rules.has_chance else "minimax"
    try:
        facts = [_fact(source, kind, reading, limit) for reading in readings]
    except Exception as error:  # perhaps in a part of the game that the function did not need
        why = str(error).partition(": ")[0] if isinstance(error, SpiderError) else repr(error)
        return Finding(value, moves, f"{said}, and nothing was compared, since in {kind} {why}")
    if len(facts) > 1:
        kinds = ("a value", "a move") if is_figure(answer) else ("(value, move)", "(move, value)")
        both = "; ".join(f"as {k}, {text}" for k, (_, text) in zip(kinds, facts, strict=True))
        text = f"{said}, which is ambiguous: {both}"
    else:
        text = f"{said}; {facts[0][1]}"
    if any(is_right for is_right, _ in facts):
        return Finding(value, moves, text)
    if against != "unknown":
        return Finding(value, moves, f"wrong: {text}", printable(text))
    with suppress(Exception):
        if kind == "minimax" and value is not None:
            is_right, other = _fact(source, "expectimax", Reading(value, moves), limit)
            if is_right:
                text = f"{said}; {other}, and {facts[0][1]}"
                return Finding(value, moves, text, is_expectimax=True)
    return Finding(value, moves, text)


def _readings(run: Run, rules: GameRules) -> list[Reading]:
    """A number may be a value or a move. Both stand, unless what was seen rules one out."""
    answer, root = run.answer, run.tracer.tree.root
    listed = root.moves or ([] if rules.is_terminal(root.state) else rules.actions(root.state))
    moves = {key_if_any(move): move for move in listed}

    def as_move(thing: Any) -> list[Action] | None:
        move = moves.get(key_if_any(thing), moves)
        is_alike = all(isinstance(move, kind) == isinstance(thing, kind) for kind in (bool, float))
        return [move] if move is not moves and is_alike else None

    readings = [Reading(answer, None)] * is_figure(answer)
    if as_move(answer) and not (readings and _returns_values(run)):
        readings.append(Reading(None, as_move(answer)))
    elif isinstance(answer, tuple | list) and len(answer) == 2:
        for value, move in answer, answer[::-1]:
            reading = Reading(value, as_move(move))
            if is_figure(value) and (move is None or reading.moves) and reading not in readings:
                readings.append(reading)
    possible = [
        each for each in readings if each.value is None or _is_in_range(run, rules, each.value)
    ]
    return possible or readings


def _returns_values(run: Run) -> bool:
    """Whether the answer came by the very `return` at which other nodes got their values.

    That may be `return move if depth == 0 else best`. Then it must be a child's value too.
    """
    root, others = run.tracer.tree.root, (node for node in run.tracer.tree.nodes if node.parent)
    exits = {(call.function, call.line) for node in others for call in node.searches()}
    below = [call.answer for child in root.children.values() for call in child.calls]
    is_a_childs = any(is_figure(each) and abs(each) == abs(run.answer) for each in below)
    return any(
        is_a_childs or " if " not in "".join(call.function.lines[call.line :][:1] or [" if "])
        for call in root.searches()
        if (call.function, call.line) in exits and call.answer is run.answer
    )


def _is_in_range(run: Run, rules: GameRules, value: Any) -> bool:
    """A value lies between the least and the greatest worth that was read, for one side."""
    nodes = run.tracer.tree.nodes
    worths = [worth for node in nodes for _, _, worth in node.figures]
    worths += [call.answer for node in nodes[1:] for call in node.calls if is_figure(call.answer)]
    if isinstance(rules, NestedLists):
        worths += [node.state for node in nodes if is_figure(node.state)]
    return not worths or any(min(worths) <= each <= max(worths) for each in (value, -value))


def _fact(source: Any, kind: str, reading: Reading, limit: int) -> tuple[bool, str]:
    """Whether a reading agrees with our own search, and the figures."""

    def its_move_first(state: State, actions: list[Action]) -> list[Action]:
        """Alpha-beta knows the exact value of the first move that it tries."""
        return sorted(actions, key=lambda action: [action] != reading.moves)

    if kind == "minimax":
        truth = minimax(source, alpha_beta=True, order=its_move_first, limit=limit)
    else:
        truth = expectimax(source, order=its_move_first, limit=limit)
    best, agreements, texts = number_text(truth.value), [], []
    if reading.value is not None:
        agreements.append(_is_same(reading.value, truth.value))
        texts.append(
            f"that is the {kind} value" if agreements[-1] else f"the {kind} value is {best}"
        )
    if reading.moves and truth.moves:
        (move,), worth = truth.plans[0]
        agreements.append(_is_same(worth, truth.value))
        worse = (
            f"by {kind} {move} is worth {number_text(worth)}, and {truth.moves[0]} is worth {best}"
        )
        texts.append(f"{move} is a best move by {kind}" if agreements[-1] else worse)
    return all(agreements), ", and ".join(texts)


def _is_same(one: Any, other: Any) -> bool:
    """Sums of floats depend on their order."""
    return isclose(one, other, abs_tol=1e-12)
