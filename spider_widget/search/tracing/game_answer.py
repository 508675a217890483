"""What can be said of the value or the move that a traced function has returned for a game."""

from contextlib import suppress
from math import isclose
from typing import Any, Final, Literal, NamedTuple

from ...common.errors import SpiderError
from ...common.printing import printable
from ...common.wording import number_text
from ..games.adversarial import expectimax, expectiminimax, minimax
from ..games.nested_lists import NestedLists
from ..nodes import Side
from ..rules import GameRules
from ..states import Action, State, key_if_any
from .record import is_figure
from .run import Run

Against = Literal["minimax", "expectimax", "expectiminimax", "unknown"] | None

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
    agrees_with: str | None = None  # the search whose answer it is


def finding_of(run: Run, rules: GameRules, against: Against) -> Finding:
    """It is wrong only if `against` says what it should be, and it is that in no reading."""
    answer = run.answer
    said = "it returned " + (number_text if is_figure(answer) else run.tracer.debugger.text)(answer)
    if obstacle := run.obstacle or _other_start(run):
        value = answer if is_figure(answer) else None
        return Finding(value, None, f"{said}, and nothing was compared, since {obstacle}")
    readings = _readings(run, rules)
    if not readings:
        return Finding(None, None, f"{said}, which is no value or move, so nothing was compared")
    value, moves = readings[0] if len(readings) == 1 else Reading(None, None)
    value = answer if len(readings) > 1 and is_figure(answer) else value
    if against is None:
        return Finding(value, moves, f"{said}, and nothing was compared")
    kind, *others = _searches(run, rules) if against == "unknown" else [against]
    try:
        is_right, facts = _facts(run, kind, readings)
    except Exception as error:  # perhaps in a part of the game that the function did not need
        why = str(error).partition(": ")[0] if isinstance(error, SpiderError) else repr(error)
        return Finding(value, moves, f"{said}, and nothing was compared, since in {kind} {why}")
    text = f"{said}, which is ambiguous: {facts}" if len(readings) > 1 else f"{said}; {facts}"
    if is_right:
        return Finding(value, moves, text, agrees_with=kind)
    if against != "unknown":
        return Finding(value, moves, f"wrong: {text}", printable(text))
    # A move is too often right by luck to be put down to a search that the game does not suggest.
    for other in others if value is not None or has_pairs(rules) else ():
        with suppress(Exception):
            fits, more = _facts(run, other, readings if value is None else [Reading(value, moves)])
            if fits:
                return Finding(value, moves, f"{said}; {more}, and {facts}", agrees_with=other)
            text += f", and {more}" * has_pairs(rules)
    return Finding(value, moves, text)


def has_pairs(rules: GameRules) -> bool:
    """Whether these are lists with chance, which may be meant with an opponent or without."""
    return isinstance(rules, NestedLists) and rules.has_chance


def _searches(run: Run, rules: GameRules) -> list[str]:
    """Those that the function may be meant as, the likeliest first."""
    if has_pairs(rules) and not any(node.side is Side.MIN for node in run.tracer.tree.nodes):
        return ["expectimax"]
    return ["expectiminimax" if rules.has_chance else "minimax", "expectimax"]


def _other_start(run: Run) -> str | None:
    """Why the function's tree is not ours, if only one of the two begins with chance."""
    root = run.tracer.tree.root
    if root.is_chance is None or root.is_chance == (root.player is Side.CHANCE):
        return None
    first, ours = ("chance", "a move") if root.is_chance else ("a move", "chance")
    return f"it began with {first}, and the library's searches begin this game with {ours}"


def _facts(run: Run, kind: str, readings: list[Reading]) -> tuple[bool, str]:
    """Whether the answer agrees with a search of ours in any reading, and the figures."""
    limit = max(run.tracer.tree.expanded, COMPARED)
    agreements, texts = zip(
        *(_fact(run.tracer.source, kind, r, limit) for r in readings), strict=True
    )
    if len(texts) == 1:
        return agreements[0], texts[0]
    ways = ("a value", "a move") if is_figure(run.answer) else ("(value, move)", "(move, value)")
    return any(agreements), "; ".join(
        f"as {way}, {text}" for way, text in zip(ways, texts, strict=True)
    )


def _readings(run: Run, rules: GameRules) -> list[Reading]:
    """A number may be a value or a move. Both stand, unless what was seen rules one out."""
    answer, root = run.answer, run.tracer.tree.root
    has_moves = not root.leaf and root.player is not Side.CHANCE
    listed = (root.moves or rules.actions(root.state)) if has_moves else []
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
        search = expectimax if kind == "expectimax" else expectiminimax
        truth = search(source, order=its_move_first, limit=limit)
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
