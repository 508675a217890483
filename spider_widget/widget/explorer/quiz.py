"""Judges the answers that are given in predict mode, and keeps the first to each question."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from ...common.errors import SpiderError
from ...draw.trees.labels import edge_text
from ...draw.trees.tree import Tree, state_text
from ..link.inbox import Json
from .pane import Pane


class FirstAnswer(NamedTuple):
    """`given` and `expected` are True for yes, False for no, or the name of a node."""

    step: int
    question: str
    given: bool | str
    expected: bool | str
    is_right: bool


class Quiz:
    def __init__(self, pane: Pane) -> None:
        self._pane = pane
        self._answers: dict[int, FirstAnswer] = {}
        self.verdict: Json | None = None
        """On the latest answer, for the page to show at the step that follows it."""

    def answer(self, step: int, given: bool | int, *, is_place: bool) -> None:
        """Take yes or no, or a node. One that was chosen on the map stands for its place."""
        tree = self._pane.excerpt.tree
        question = self._pane.step_at(step).question if 0 <= step < len(tree.steps) else None
        if not question:
            raise SpiderError(f"step {step} has no question")
        names: list[bool | str]
        if question.is_cut is not None and isinstance(given, bool):
            names, is_right = [given, question.is_cut], given == question.is_cut
        elif question.is_cut is None and type(given) is int and 0 <= given < len(tree.nodes):
            names = [_name_of(tree, given), _name_of(tree, question.node)]
            is_there = is_place and tree.nodes[given].state == tree.nodes[question.node].state
            is_right = is_there or given == question.node
        else:
            raise SpiderError(f"that is no answer to {question.text!r}")
        self._answers.setdefault(
            step, FirstAnswer(step, question.text, names[0], names[1], is_right)
        )
        self.verdict = {"step": step + 1, "isRight": is_right, "reason": question.reason}

    @property
    def tally(self) -> Json:
        right = sum(answer.is_right for answer in self._answers.values())
        return {"right": right, "asked": len(self._answers)}

    @property
    def score(self) -> Json:
        answers = [answer._asdict() for answer in sorted(self._answers.values())]
        return {**self.tally, "total": self._total, "answers": answers}

    @cached_property
    def _total(self) -> int:
        steps = range(len(self._pane.excerpt.tree.steps))
        return sum(self._pane.step_at(step).question is not None for step in steps)


def _name_of(tree: Tree, index: int) -> str:
    """Its state if that is one line of text, and else the moves that lead to it."""
    text = state_text(tree.nodes[index].state)
    if text and "\n" not in text:
        return text
    edges = (edge_text(tree.nodes[each]) for each in tree.path_to(index))
    return " ".join(filter(None, edges)) or "the start"
