"""A report, as the Review panel and its graph show it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from ....advice.planning.facts import in_words
from ....advice.review.decision import Decision, cost_in_words
from ....advice.review.report import Report
from ....common.wording import counted, listed, percent
from ....engine.history import HistoryNode
from ...link.inbox import Json
from .mistake import Mistake

NO_FINDINGS: Final[Json] = {
    **{name: [] for name in ("chances", "deals", "bySolver", "mistakes", "badCards", "totals")},
    "note": "",
}
_MOST_BAD_CARDS: Final = 3


def findings(report: Report, mistakes: Sequence[Mistake], line: Sequence[HistoryNode]) -> Json:
    by_solver = _solvers_runs(line)
    unlucky = [each for each in report.decisions if each.met_a_bad_card]
    unlucky.sort(key=lambda each: each.luck or 0)
    return {
        "chances": [{"depth": depth, "chance": chance} for depth, chance in _curve(report, line)],
        "deals": [node.depth for node in line if node.move and node.move.is_deal],
        "bySolver": [{"from": first - 1, "to": last} for first, last in by_solver],
        "mistakes": list(map(_row, mistakes)),
        "badCards": [_bad_card(each, line) for each in unlucky[:_MOST_BAD_CARDS]],
        "totals": _totals(report, bool(by_solver)),
        "note": _note(report, by_solver),
    }


def moves_named(first: int, last: int) -> str:
    return f"move {first}" if first == last else f"moves {first} to {last}"


def _curve(report: Report, line: Sequence[HistoryNode]) -> list[tuple[int, float | None]]:
    """A mistake's fall is drawn at its blamed move."""
    points = []
    for decision in report.decisions:
        points.append((decision.node.depth, decision.chance))
        mistake = Mistake.of(decision)
        if mistake and decision.chance is not None and decision.loss is not None:
            depth, kept = mistake.blamed.depth, decision.chance - decision.loss
            before_new_cards = max(decision.node.depth + len(decision.moves) - 1, depth)
            points += [(depth - 1, mistake.chance), (depth, kept), (before_new_cards, kept)]
    return [*points, (line[-1].depth, report.end)]


def _solvers_runs(line: Sequence[HistoryNode]) -> list[tuple[int, int]]:
    """The first and the last move of each."""
    runs = [list(run) for by_solver, run in groupby(line, lambda n: n.by_solver) if by_solver]
    return [(run[0].depth, run[-1].depth) for run in runs]


def _row(mistake: Mistake) -> Json:
    decision = mistake.decision
    return {
        "depth": mistake.before.depth,
        "chance": mistake.chance,
        "move": mistake.move,
        "grade": decision.grade,
        "cost": cost_in_words(decision),
        "kind": decision.kind,
    }


def _bad_card(decision: Decision, line: Sequence[HistoryNode]) -> str:
    last, move = decision.node.depth + len(decision.moves), decision.moves[-1]
    took = counted(round(-100 * (decision.luck or 0)), "point")
    cards = "its cards" if move.is_deal else "the card that turned up"
    return f"Move {last}, {in_words(line[last - 1].position, move)}: {cards} took {took}."


def _totals(report: Report, has_solver: bool) -> list[tuple[str, str]]:
    start, end = ("?" if each is None else percent(each) for each in (report.start, report.end))
    _, play, luck, _ = report.points
    rest = "Luck, solver" if has_solver else "Luck"
    return [("Start", start), ("Play", _signed(play)), (rest, _signed(luck)), ("End", end)]


def _note(report: Report, by_solver: Sequence[tuple[int, int]]) -> str:
    own = [each for each in report.decisions if not each.by_solver]
    unjudged = sum(each.loss is None for each in own)
    if own and unjudged == len(own):
        return "Your chance to win was not known at any choice, so none could be judged."
    parts = [
        "Chance to win, estimated from the cards in sight. 60% to 50% is 10 points. Play is "
        "what your choices cost, Luck what cards did."
    ]
    if by_solver:
        moves = listed([moves_named(*run) for run in by_solver], most=3)
        parts.append(f"The solver played {moves}, and is not graded.")
    if unjudged:
        parts.append(f"Play leaves out {counted(unjudged, 'choice')} whose cost is not known.")
    if own and not report.mistakes:
        parts.append("No mistake was found" + " in the others" * bool(unjudged) + ".")
    return " ".join(parts)


def _signed(points: int | None) -> str:
    if points is None:
        return "?"
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"
