"""The result of a function that was traced on a game: where it went, and what it left out."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Any

from ..games.game import BookGame
from ..games.nested_lists import NestedLists
from ..nodes import Node, Side
from ..rules import GameRules
from ..states import key_if_any
from ..steps.game import letters_for
from ..steps.log import Event
from ..steps.results import GameSearchResult
from .game_answer import Against, Finding, finding_of, has_pairs
from .list_calls import ListSubjects
from .record import SeenNode, is_figure
from .run import Run
from .steps import NextNode, TracedSteps


class GameTrace:
    """Marks a node as visited, or as not searched, only by the calls that were seen."""

    def __init__(self, run: Run, rules: GameRules, against: Against) -> None:
        self.run, self.rules, self.against = run, rules, against
        self.tree, self.has_lists = run.tracer.tree, isinstance(rules, NestedLists)
        self.sees_leaves = any(node.calls and not node.moves for node in self.tree.nodes)

    def result(self) -> GameSearchResult:
        run, tree, root = self.run, self.tree, self.tree.root
        subjects = run.tracer.subjects
        is_whole = isinstance(subjects, ListSubjects) and subjects.unfold()
        for node in tree.nodes:
            with suppress(Exception):  # a state that the function has made up has no side
                self._place(node)
        finding = self._finding()
        if self.against in (None, "unknown"):
            opponent = self._opponent(finding.agrees_with)
            for node in tree.nodes:
                node.side = opponent if node.side is Side.MIN else node.side
        log = run.log(finding.outcome)
        cuts = [event for node in list(tree.nodes) for event in self._cuts(node)]
        nodes = tree.nodes
        if self.has_lists:  # which are there from the start of each round
            nodes = [node for top in tree.rounds for node in _preorder(top)]
            for node in nodes:
                node.made_at = (node.parent or node).made_at
        events = [Event(node.made_at, "unvisited", node) for node in nodes]
        visits = {node: step for node in nodes if (step := _visited_at(node)) is not None}
        events += [Event(step, "expanded", node) for node, step in visits.items()]
        log.events = sorted(events + cuts, key=lambda event: event.step)
        evaluated = [step for node, step in visits.items() if _is_evaluated(node)]
        is_blind = self.has_lists and not self.sees_leaves
        log.leaves = "no call for a leaf" if is_blind else f"{len(evaluated):,} evaluated"
        log.line_end = root.children.get(key_if_any(finding.moves[0])) if finding.moves else None
        steps = TracedSteps(log, run.tracer.timeline.moments, nodes, self._questions(visits, cuts))
        steps.evaluated, steps.is_whole = evaluated, is_whole and not log.rounds
        steps.labels_by_line = True
        steps.letters = self._letters() if self.has_lists else {}
        plans = [([n.action], _returned(n)) for n in root.children.values() if n in visits]
        return GameSearchResult(
            steps,
            finding.moves,
            finding.value,
            plans,
            tree.expanded,
            len(evaluated),
            complaint=finding.complaint,
            error=run.error,
            answer=run.answer,
        )

    def _finding(self) -> Finding:
        run = self.run
        if run.complaint:
            return Finding(None, None, f"failed: {run.complaint}", run.complaint)
        finding = finding_of(run, self.rules, self.against)
        if self.tree.expanded or self.tree.root.leaf or finding.complaint:
            return finding
        outcome = f"{finding.outcome}, but {run.saw_nothing}"
        return finding._replace(outcome=outcome, complaint=run.saw_nothing)

    def _opponent(self, agrees_with: str | None) -> Side | None:
        """Who the function takes to choose where MIN would, as far as its answer shows."""
        if has_pairs(self.rules):
            return {"expectiminimax": Side.MIN, "expectimax": Side.MAX}.get(agrees_with or "")
        return Side.CHANCE if agrees_with == "expectimax" else Side.MIN

    def _place(self, node: SeenNode) -> None:
        """Chance is drawn where the function was seen to ask for it, and else where it falls."""
        rules = self.rules
        rules.place(node, node.state)
        if isinstance(rules, BookGame) and node.is_chance is not None and not node.leaf:
            player = (
                Side.CHANCE if node.is_chance and node.moves != [] else rules.to_move(node.state)
            )
            node.side = rules.side_of(player)
            node.player = player if node.parent else node.player  # the start's is compared
        parent = node.parent
        if parent and (parent.player is Side.CHANCE if self.has_lists else parent.is_chance):
            node.probability = rules.probability(parent.state, node.action)

    def _cuts(self, node: SeenNode) -> Iterator[Event]:
        """The children that a call has returned without. Those never made are added here."""
        ends = [call.ended for call in node.searches()]
        if not ends or None in ends or not node.is_expanded:
            return
        step = max(end or 0 for end in ends)
        if any(map(self._is_searched, node.children.values())):
            for child in node.children.values():
                is_seen = self.sees_leaves or child.moves or not self.has_lists
                if is_seen and not (self._is_searched(child) or child.figures or child.is_expanded):
                    yield from (Event(step, "pruned", each) for each in _preorder(child))
        for move in node.moves or () if node.children else ():
            if key_if_any(move) not in node.children:
                child = self.tree.add(None, node, move)
                child.made_at = step
                yield Event(step, "pruned", child)

    def _is_searched(self, node: SeenNode) -> bool:
        is_read = self.has_lists and not node.moves and any(is_figure(c.answer) for c in node.calls)
        return is_read or bool(node.searches())

    def _letters(self) -> dict[Node, str]:
        rounds = (letters_for(_preorder(top)) for top in self.tree.rounds)
        return {node: letter for letters in rounds for node, letter in letters.items()}

    def _questions(self, visits: dict[SeenNode, int], cuts: list[Event]) -> dict[int, NextNode]:
        """Asked on entering a node and on each return to it, before a variable gives it away."""
        turns, pruned = {}, {node for _, _, node in cuts}
        for node in visits:
            step = node.searches()[-1].began if node.searches() else None
            children = sorted(node.children.values(), key=lambda child: visits.get(child, inf))
            for place, child in enumerate(children):
                if step is not None and (child in pruned or visits.get(child, 0) > step):
                    turns[step] = NextNode(child, child in pruned if cuts and place else None)
                step = child.calls[-1].ended if child.calls else None
        return turns


def _visited_at(node: SeenNode) -> int | None:
    steps = [node.asked_at, node.expanded_at, *(call.began for call in node.calls[:1])]
    return min((max(step, node.made_at) for step in steps if step is not None), default=None)


def _is_evaluated(node: SeenNode) -> bool:
    answers = [call.answer for call in node.calls]
    answers += [part for pair in answers if isinstance(pair, tuple) for part in pair]
    is_inner = node.is_expanded and (node.children or node.moves)
    return not is_inner and bool(node.figures or any(map(is_figure, answers)))


def _returned(node: SeenNode) -> Any:
    """The number that the function last returned for a node, if it returned a plain one."""
    answers = [call.answer for call in node.searches() or node.calls if is_figure(call.answer)]
    return answers[-1] if answers else None


def _preorder(top: SeenNode) -> list[SeenNode]:
    nodes, waiting = [], [top]
    while waiting:
        nodes.append(node := waiting.pop())
        waiting += reversed(node.children.values())
    return nodes
