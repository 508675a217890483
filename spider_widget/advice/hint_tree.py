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
from ..common.wording import counted, listed, percent
from ..draw.trees.tree import Mark, NodeKind, Tree, TreeNode, Unfolding
from ..engine.cards import rank_name
from ..engine.lines import positions_along, turned_columns
from ..engine.moves import column_letter
from ..engine.position import Position
from ..engine.revealing import unnamed_columns
from .hint import Hint, as_hints, turned_by
from .odds.chances import Line, is_finished, weighed_plans
from .odds.odds import NOT_KNOWN, Basis, Odds, interval_text
from .odds.outcomes import CardOutcome, TurnedCard, mean_chance
from .planning.choice import searched_plans

MOST_PLANS: Final = 7
_GROUPS: Final = 6  # of cards below a plan: with more, the tree would be too wide to read
_LEFT_OUT: Final = (
    "Of all the lines that it met, the search kept the best few that differ in what they gain. "
    f"Those that look alike to a player count as one here, and at most {MOST_PLANS} are shown. "
    "Unfold a plan for the cards that can come."
)

Cards = list[CardOutcome]


def hint_tree(seen: Position, odds: Odds, analysed: Sequence[Hint]) -> Sliced[Tree]:
    """The plans of an analysis, among the planner's. `odds` are those of the masked position."""
    weighed = as_hints(seen, (yield from weighed_plans(seen, MOST_PLANS)))
    plans: dict[Line, Hint] = {}
    for plan in *analysed, *weighed:
        plans.setdefault(tuple(plan.plan), plan)
    builder = _Builder(seen, odds, plans)
    tree = Tree(builder.nodes, "The hint's plans", "no way forward was found")
    if weighed:
        tree.line_end = builder.name(weighed[0], "the hint")
        kept = max(len(weighed), len((yield from searched_plans(seen))))
        tree.summary = f"{len(weighed)} of {counted(kept, 'plan')} that the search kept"
        if others := len(plans) - len(weighed):
            tree.summary += f", and {counted(others, 'other plan')}"
        tree.nodes[0].note = _LEFT_OUT
    elif seen.is_won:
        tree.summary, tree.nodes[0].changes = "the game is won", [(0, Mark.WINNING)]
    for index, plan in enumerate(analysed):
        builder.name(plan, f"plans[{index}]")
    if odds.chance is not None:
        tree.summary += f"; chances are {odds.basis}"
    if any(map(interval_text, [odds.interval, *(plan.interval for plan in analysed)])):
        tree.summary += ", with 95% intervals"
    return tree


class _Builder:
    def __init__(self, seen: Position, odds: Odds, plans: dict[Line, Hint]) -> None:
        self._seen, self._basis, self._plans = seen, odds.basis, plans
        self._ends: dict[Line, int] = {}
        self.nodes = [TreeNode(state=seen, labels=self._labels(odds), kind=NodeKind.MAX)]
        self._branch(0, 0, {line: _may_be_shared(seen, line) for line in plans})

    def name(self, plan: Hint, name: str) -> int:
        """Add a name to the node where a plan ends, and return that node."""
        index = self._ends[tuple(plan.plan)]
        self.nodes[index].comment = _joined(self.nodes[index].comment, name)
        return index

    def _branch(self, parent: int, made: int, beginnings: dict[Line, Line]) -> None:
        """Add lines that share their first `made` moves, parted by how their beginnings go on."""
        groups: dict[Line | int, dict[Line, Line]] = {}
        for number, (line, beginning) in enumerate(beginnings.items()):
            groups.setdefault(beginning[made : made + 1] or number, {})[line] = beginning
        for group in groups.values():
            steps = zip(*(group.values() if len(group) > 1 else group), strict=False)
            shared = [step[0] for step in takewhile(lambda step: len(set(step)) == 1, steps)]
            plans = [self._plans[line] for line in group]
            odds = [Odds(plan.chance, plan.basis, plan.interval) for plan in plans]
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
                self._ends[tuple(shared)] = len(self.nodes) - 1
                self._end(node, plans[0])

    def _end(self, node: TreeNode, plan: Hint) -> None:
        node.note = f"{plan.reason} {counted(len(plan.plan), 'move')}."
        if plan.plan.end.is_won:
            node.kind, node.changes = NodeKind.PLAIN, [(0, Mark.WINNING)]
        elif is_finished(self._seen, plan.plan):
            node.kind = NodeKind.CHANCE
        if turned := turned_by(plan):
            node.unfolding = Unfolding(lambda: self._weighed(node, turned), turned.share_done)
        elif plan.plan[-1].is_deal:
            node.note += " The cards of a deal are not listed."

    def _weighed(self, node: TreeNode, turned: TurnedCard) -> Sliced[list[TreeNode]]:
        outcomes = yield from turned.outcomes()
        column = f"column {column_letter(turned.column)}"
        note = f"Below it are the cards that can come in {column}."
        if (mean := mean_chance(outcomes)) is not None:
            note += f" The mean over its cards is {percent(mean)}."
        node = replace(node, note=f"{node.note} {note}{_why_unknown(turned, mean)}".strip())
        if len(unnamed_columns(turned.position)) > 1 or node.probability:
            node.comment = _joined(node.comment, f"the card in {column}")
        return [node, *(self._group(turned, part) for part in _groups(outcomes))]

    def _group(self, turned: TurnedCard, cards: Cards) -> TreeNode:
        if len(cards) == 1:
            return self._card(turned, cards[0])
        basis, parts = _weakest([turned.odds[each.card] for each in cards]), _parts(cards)
        figures = (f"{_name(part)}: {percent(mean_chance(part))}" for part in parts)
        why_unknown = _why_unknown(turned, mean_chance(cards)).strip()
        node = TreeNode(
            move="any card" if len(cards) == len(turned.turns) else _name(cards),
            state=turned.position,
            labels=self._labels(Odds(mean_chance(cards), basis)),
            kind=NodeKind.CHANCE,
            probability=sum(each.probability for each in cards),
            out_of=turned.position.unseen.total(),
            note=why_unknown or f"The mean of these cards. {', '.join(figures)}.",
        )

        def opened() -> Sliced[list[TreeNode]]:
            yield
            return [node, *(self._group(turned, part) for part in parts)]

        node.unfolding = Unfolding(opened, turned.share_done)
        return node

    def _card(self, turned: TurnedCard, outcome: CardOutcome) -> TreeNode:
        end, odds = turned.turns[outcome.card].end, turned.odds[outcome.card]
        node = TreeNode(None, repr(outcome.card), end, self._labels(odds), NodeKind.MAX)
        node.probability, node.out_of = outcome.probability, turned.position.unseen.total()
        if columns := unnamed_columns(end):
            second = TurnedCard(end, columns[0])
            node.kind, node.note = NodeKind.CHANCE, "Another card has yet to be named."
            node.unfolding = Unfolding(lambda: self._weighed(node, second), second.share_done)
        return node

    def _labels(self, odds: Odds) -> dict[str, object]:
        mark = f" {odds.basis}" * (odds.basis is not self._basis)
        figure = "?" if odds.chance is None else percent(odds.chance) + mark
        return {"chance of winning": f"{figure}\n{interval_text(odds.interval)}".strip()}


def _may_be_shared(seen: Position, line: Line) -> Line:
    """The moves before one that turns a card or ends the plan: only these lead to a choice."""
    ends = positions_along(seen, line)[1:-1]
    return line[: len([*takewhile(lambda end: not turned_columns(seen, end), ends)])]


def _joined(names: str, name: str) -> str:
    return f"{names}, {name}" if names else name


def _why_unknown(turned: TurnedCard, chance: float | None) -> str:
    others = [column for column in unnamed_columns(turned.position) if column != turned.column]
    if chance is not None or not others:
        return ""
    unnamed = f"the card in column {column_letter(others[0])}"
    return f" There is no estimate until {unnamed} is named too: unfold a single card for that."


def _groups(cards: Cards) -> list[Cards]:
    """Best first: a few cards, or else a few groups of ranks, no two with the same figure."""
    parts = _parts(cards)
    if len(cards) <= _GROUPS:
        return parts
    means = [mean_chance(part) for part in parts]
    gaps = [at for at in range(1, len(parts)) if percent(means[at]) != percent(means[at - 1])]
    gaps.sort(key=lambda at: (means[at] or 0) - (means[at - 1] or 0))
    cuts = [0, *sorted(gaps[: _GROUPS - 1]), len(parts)]
    groups = ([*chain(*parts[start:end])] for start, end in pairwise(cuts))
    return [sorted(group, key=cards.index) for group in groups]


def _parts(cards: Cards) -> list[Cards]:
    """Best first: single cards if they are few, and else ranks."""
    ranks = [list(suits) for _, suits in groupby(cards, key=lambda each: each.card.rank)]
    parts = ranks if len(cards) > _GROUPS else [[each] for each in cards]
    return sorted(parts, key=lambda part: 1 if (mean := mean_chance(part)) is None else -mean)


def _name(cards: Cards) -> str:
    ranks = dict.fromkeys(rank_name(each.card.rank) for each in cards)
    return listed(ranks, "or") if len(cards) > 1 else repr(cards[0].card)


def _best(odds: list[Odds]) -> Odds:
    """The odds of a choice. Unless one way is sure to win, they rest on every way's."""
    best = max(odds, key=lambda each: each.chance or 0)
    if best.chance == 1 or len(odds) == 1:
        return best
    return NOT_KNOWN if _weakest(odds) is Basis.UNKNOWN else Odds(best.chance, _weakest(odds))


def _weakest(odds: list[Odds]) -> Basis:
    return max((each.basis for each in odds), key=list(Basis).index)
