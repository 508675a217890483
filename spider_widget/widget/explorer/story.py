"""What happens in some steps of a search, as the page is told it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from operator import itemgetter

from ...draw.trees.excerpt import Excerpt
from ...draw.trees.listing import idle_code, source_of, title_of, variables_of
from ...draw.trees.panel import counts_text, panel_of
from ...draw.trees.tree import MOST_WAITING, Code, Question, Step
from ..link.inbox import Json

# A long search is told in stretches. The next one is sent before the page reaches its end.
STRETCH, LOOK_AHEAD = 240, 40


def stretch_for(step: int, count: int, sent: range | None) -> range:
    """Which of `count` steps the page should hold at a step: those that it has, if they will do."""
    needed = min(step, count - 1), min(step + LOOK_AHEAD, count - 1)
    if sent is not None and all(each in sent for each in needed):
        return sent
    first = max(min(step - LOOK_AHEAD, count - STRETCH), 0)
    return range(first, min(first + STRETCH, count))


def story(excerpt: Excerpt, steps: range, step_at: Callable[[int], Step]) -> Json:
    """The steps, and the labels that change in them."""
    labels = []
    for index, node in excerpt.nodes.items():
        if changes := node.label_changes:
            start = bisect_left(changes, steps.start, key=itemgetter(0))
            end = bisect_left(changes, steps.stop, key=itemgetter(0))
            moments = [steps.start - 1, *(step for step, _ in changes[start:end])]
            labels.append((index, [(step, excerpt.labels(index, step)) for step in moments]))
    sources: dict[tuple[str, ...], int] = {}
    idle = idle_code(excerpt.tree)
    told = [_packed_step(step_at(step), idle, sources) for step in steps]
    return {
        "first": steps.start,
        "steps": told,
        "labels": labels,
        "sources": list(map(source_of, sources)),
    }


def _packed_step(step: Step, idle: Code | None, sources: dict[tuple[str, ...], int]) -> Json:
    panel, unordered = panel_of(step), panel_of(step, is_asking=True, most_rows=MOST_WAITING)
    return {
        "sentence": step.sentence,
        "counts": counts_text(step),
        "focus": -1 if step.focus is None else step.focus,
        "path": list(step.path),
        "hasRollout": step.rollout is not None,
        "panel": panel and panel._asdict(),
        "predictPanel": unordered._asdict() if unordered and step.frontier else None,
        "code": idle and _packed_code(step.code or idle, sources),
        "question": step.question and _packed_question(step.question),
    }


def _packed_question(question: Question) -> Json:
    """Without its answer, since the page does not judge."""
    return {"text": question.text, "about": None if question.is_cut is None else question.node}


def _packed_code(code: Code, sources: dict[tuple[str, ...], int]) -> Json:
    """A story has each source once, and `sources` numbers them."""
    variables = [
        (
            each.name,
            each.text,
            each.is_changed,
            None if each.entries is None else list(map(tuple, each.entries)),
        )
        for each in variables_of(code)
    ]
    return {
        "title": title_of(code),
        "source": sources.setdefault(tuple(code.lines), len(sources)),
        "running": -1 if code.running is None else code.running,
        "variables": variables,
    }
