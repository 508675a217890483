"""The tree of a hint: the plans that were weighed and, below a plan, the cards that can come.

An edge holds all the moves from one fork to the next, so a long plan is as easy to draw as a
short one. The cards come in a few groups, and their chances wait until a plan is unfolded.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise, takewhile
from typing import Final

from ..common.slices import Sliced
from ..common.wording import counted, percent
from ..draw.trees.tree import Mark, NodeKind, Tree, TreeNode, Unfolding
from ..engine.cards import KING, rank_name
from ..engine.lines import positions_along
from ..engine.position import Position
from ..engine.revealing import unnamed_columns
from .hint import Hint, as_hints, turned_by
from .odds.chances import Line, is_finished, weighed_plans
from .odds.odds import NOT_KNOWN, Basis, Odds
from .odds.outcomes import CardOutcome, TurnedCard, mean_chance
from .planning.choice import searched_plans

MOST_PLANS: Final = 7
_GROUPS: Final = 6  # of cards below a plan: with more, the tree would be too wide to read
_MOST_NAMED: Final = 4
_LEFT_OUT: Final = (
    "Of all the lines that it met, the search kept the best few that differ in what they gain. "
    f"Those that look alike to a player count as one here, and at most {MOST_PLANS} are shown. "
    "Unfold a plan for the cards that can come."
)

Cards = list[CardOutcome]


def hint_tree(seen: Position, odds: Odds, listed: Sequence[Hint]) -> Sliced[Tree]:
    """The plans of an analysis, among the planner's. `odds` are those of the masked position."""
    weighed = as_hints(seen, (yield from weighed_plans(seen, MOST_PLANS)))
    plans: dict[Line, Hint] = {}
    for plan in *listed, *weighed:
        plans.setdefault(tuple(plan.plan), plan)
    builder = _Builder(seen, odds, plans)
    for index, plan in enumerate(listed):
        builder.name(plan, f"plans[{index}]")
    tree = Tree(builder.nodes, "The hint's plans", "no way forward was found")
    if weighed:
        tree.line_end = builder.name(weighed[0], "the hint")
        kept = max(len(weighed), len((yield from searched_plans(seen))))
        tree.summary = f"{len(weighed)} of the {kept} that the search kept"
        if others := len(plans) - len(weighed):
            tree.summary += f", and {counted(others, 'other')}"
        tree.nodes[0].note = _LEFT_OUT
    elif seen.is_won:
        tree.summary, tree.nodes[0].changes = "the game is won", [(0, Mark.WINNING)]
    if odds.chance is not None:
        tree.summary += f"; chances are {odds.basis}"
    return tree


class _Builder:
    def __init__(self, seen: Position, odds: Odds, plans: dict[Line, Hint]) -> None:
        self._seen, self._basis, self._plans = seen, odds.basis, plans
        self._ends: dict[Line, int] = {}
        self.nodes = [TreeNode(state=seen, labels=self._labels(odds), kind=NodeKind.MAX)]
        self._branch(0, 0, list(plans))

    def name(self, plan: Hint, name: str) -> int:
        """Write a name on the node where a plan ends, and return that node."""
        index = self._ends[tuple(plan.plan)]
        self.nodes[index].comment = name
        return index

    def _branch(self, parent: int, made: int, lines: list[Line]) -> None:
        """Add the lines that share their first `made` moves, parted by their next move."""
        for next_move in dict.fromkeys(line[made : made + 1] for line in lines):
            group = [line for line in lines if line[made : made + 1] == next_move]
            steps = zip(*group, strict=False)
            shared = [step[0] for step in takewhile(lambda step: len(set(step)) == 1, steps)]
            odds = [Odds(self._plans[line].chance, self._plans[line].basis) for line in group]
            node = TreeNode(
                parent,
                " ".join(map(str, shared[made:])),
                positions_along(self._seen, shared)[-1],
                self._labels(_best(odds)),
                NodeKind.MAX,
            )
            self.nodes.append(node)
            if len(group) > 1:
                self._branch(len(self.nodes) - 1, len(shared), group)
            else:
                self._ends[group[0]] = len(self.nodes) - 1
                self._end(node, self._plans[group[0]])

    def _end(self, node: TreeNode, plan: Hint) -> None:
        node.note = f"{plan.reason} {counted(len(plan.plan), 'move')}."
        if plan.plan.end.is_won:
            node.kind, node.changes = NodeKind.PLAIN, [(0, Mark.WINNING)]
        elif is_finished(self._seen, plan.plan):
            node.kind = NodeKind.CHANCE
        if turned := turned_by(plan):
            node.unfolding = Unfolding(lambda: self._weighed(node, turned), turned.share_done)
        elif plan.plan[-1].is_deal:
            node.note += " A deal has too many outcomes to list."

    def _weighed(self, node: TreeNode, turned: TurnedCard) -> Sliced[list[TreeNode]]:
        outcomes = yield from turned.outcomes()
        if (mean := mean_chance(outcomes)) is not None:
            node = replace(node, note=f"{node.note} The mean over its cards is {percent(mean)}.")
        return [node, *(self._group(turned, part) for part in _parts(outcomes))]

    def _group(self, turned: TurnedCard, cards: Cards) -> TreeNode:
        if len(cards) == 1:
            return self._card(turned, cards[0])
        basis, parts = _weakest([turned.odds[each.card] for each in cards]), _parts(cards)
        figures = (f"{_name(part)}: {percent(mean_chance(part))}" for part in parts)
        node = TreeNode(
            move=_name(cards),
            state=turned.position,
            labels=self._labels(Odds(mean_chance(cards), basis)),
            kind=NodeKind.CHANCE,
            probability=sum(each.probability for each in cards),
            note=f"The mean of these cards. {', '.join(figures)}.",
        )

        def opened() -> Sliced[list[TreeNode]]:
            yield
            return [node, *(self._group(turned, part) for part in parts)]

        node.unfolding = Unfolding(opened, turned.share_done)
        return node

    def _card(self, turned: TurnedCard, outcome: CardOutcome) -> TreeNode:
        end, odds = turned.ends[outcome.card], turned.odds[outcome.card]
        node = TreeNode(None, repr(outcome.card), end, self._labels(odds), NodeKind.MAX)
        node.probability = outcome.probability
        if columns := unnamed_columns(end):
            second = TurnedCard(end, columns[0])
            node.kind, node.note = NodeKind.CHANCE, "Another card has yet to be named."
            node.unfolding = Unfolding(lambda: self._weighed(node, second), second.share_done)
        return node

    def _labels(self, odds: Odds) -> dict[str, object]:
        mark = f" {odds.basis}" * (odds.basis is not self._basis)
        return {"chance of winning": "?" if odds.chance is None else percent(odds.chance) + mark}


def _parts(cards: Cards) -> list[Cards]:
    """Best first: the suits of one rank, a few ranks, or groups of ranks with like chances."""
    ranks = [list(suits) for _, suits in groupby(cards, key=lambda each: each.card.rank)]
    parts = ranks if len(ranks) > 1 else [[each] for each in cards]
    parts.sort(key=lambda part: -(mean_chance(part) or 0))
    if len(parts) <= KING - _GROUPS + 1:  # the most ranks that one group can hold
        return parts
    means = [mean_chance(part) or 0 for part in parts]
    widest_gaps = sorted(range(1, len(parts)), key=lambda at: means[at] - means[at - 1])
    cuts = [0, *sorted(widest_gaps[: _GROUPS - 1]), len(parts)]
    return [[*chain(*parts[start:end])] for start, end in pairwise(cuts)]


def _name(cards: Cards) -> str:
    ranks = [*dict.fromkeys(rank_name(each.card.rank) for each in cards)]
    if len(ranks) > _MOST_NAMED:
        return counted(len(ranks), "rank")
    return ", ".join(ranks) if len(cards) > 1 else repr(cards[0].card)


def _best(odds: list[Odds]) -> Odds:
    """The odds of a choice. Unless one way is sure to win, they rest on every way's."""
    best = max(each.chance or 0 for each in odds)
    if best == 1:
        return next(each for each in odds if each.chance == 1)
    return NOT_KNOWN if _weakest(odds) is Basis.UNKNOWN else Odds(best, _weakest(odds))


def _weakest(odds: list[Odds]) -> Basis:
    return max((each.basis for each in odds), key=list(Basis).index)
