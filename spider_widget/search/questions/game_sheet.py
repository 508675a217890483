"""A question on a game tree. The tree is grown anew and whole, so it shows nothing of the cuts."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from ...common.errors import SpiderError
from ...draw.sheets.boxes import BOX_WIDTH, box_width
from ...draw.sheets.page import Blank, Form
from ...draw.sheets.trees import GameCard, game_figures
from ...draw.text import clipped
from ...draw.trees.tree import NodeKind
from ..classics.tic_tac_toe import TicTacToe
from ..games.recorder import MOST_UNFOLDED, Recorder
from ..nodes import MinimaxNode, Side
from ..steps.game import GameSteps
from ..words import letter_names
from .draft import LONGEST_MOVE, SheetDraft
from .exact import Number, as_json, exact, exact_text

MOST_NODES: Final = 150
MEAN_WIDTH: Final = 36  # of a box for a fraction
TOO_LARGE: Final = (
    "this tree is too large to print legibly on one page, which holds about 30 leaves: take a "
    "smaller tree or a later position, or search with a small depth and evaluate. A random_tree "
    "fits with (branching, depth) of (3, 3) or (2, 5), and with chance, (3, 2) or (2, 3)"
)
_ALPHA_BETA: Final = (
    "A starts with α = {alpha} and β = {beta}, and each child with its parent's α and β of that "
    "moment. Whenever a child returns, MAX raises α to its value or MIN lowers β to it, if that is "
    "tighter; then, if α ≥ β, the remaining children are cut off. A node returns the best value of "
    "the children that it visited, also after a cut. Write that as v, and α and β as they stand "
    "when the node returns. List the children that are cut off but not the nodes below them, and "
    "leave the boxes of nodes that are never visited empty."
)
_VALUES: Final = {
    Side.MAX: "MAX takes the highest of its children's values.",
    Side.MIN: "MIN takes the lowest of its children's values.",
    Side.CHANCE: "A chance node is worth the sum of its children's values, each times the "
    "probability on its edge. Do not round.",
}
_FLOATS: Final = (
    "the rounding of floats has broken a tie in this search, which a sheet can't show: "
    "write the leaves and the probabilities as whole numbers or as Fractions"
)


class GameSheet:
    """The whole tree of a search, with the numbers that are printed on it, and those to find."""

    def __init__(self, steps: GameSteps, recorder: Recorder) -> None:
        self.nodes = _whole_tree(recorder)
        self.root, self.is_lettered = self.nodes[0], steps.is_lettered
        self.names, self.player = self._names(), _first_player(recorder.game)
        self.window = [_printed(bound) for bound in steps.root.window]
        self.odds = {n: _printed(n.probability) for n in self.nodes if n.probability is not None}
        self.worths = {node: _printed(node.value) for node in self.nodes if node.leaf}
        given = [*self.odds.values(), *self.worths.values()]
        self.has_fractions = any("/" in exact_text(number) for number in given)
        self.values: dict[MinimaxNode, Number] = {}
        self.windows: dict[MinimaxNode, list[Number]] = {}
        self.cut: list[MinimaxNode] = []
        if self.window and len(set(self.worths.values())) < len({n.value for n in self.worths}):
            raise SpiderError(_FLOATS)
        self._follow(steps, steps.root, self.root)
        self.best = None
        if best := steps.root.best:
            place = steps.root.searched.index(best)
            values = [self.values.get(child) for child in self.root.children]
            if values.index(self.values[self.root]) != place:
                raise SpiderError(_FLOATS)
            self.best = self.names[self.root.children[place]]

    def drafts(self) -> Iterator[SheetDraft]:
        form, answers = self._form(), self._answers()
        texts = list(map(self._text, [*self.worths.values(), *self.values.values()]))
        width = box_width(texts, MEAN_WIDTH if self.odds else BOX_WIDTH)
        # Whether to draw the states and the moves. Those of nested lists say nothing.
        richer = [] if self.is_lettered else [(True, True), (True, False)]
        for details in *richer, (False, False):
            cards = [self._card(node, *details) for node in self.nodes]
            yield SheetDraft(form, game_figures(cards, width), answers)

    def _names(self) -> dict[MinimaxNode, str]:
        """In nested lists, those of `result.rows`."""
        letters, names = letter_names(), dict[MinimaxNode, str]()
        for node in self.nodes:
            if node.parent and node.leaf and not (self.is_lettered and node.leaf == "horizon"):
                names[node] = f"{names[node.parent]}{node.parent.children.index(node) + 1}"
            else:
                names[node] = next(letters)
        return names

    def _follow(self, steps: GameSteps, searched: MinimaxNode, node: MinimaxNode) -> None:
        """Go where the search went, and note what each node returned."""
        if searched.twin and self.window:
            raise SpiderError(
                "this alpha-beta remembered the values of repeated states, which a tree on paper "
                "does not: search with graph=False"
            )
        searched = searched.twin or searched
        is_changed = node.leaf and node.value != searched.value
        if is_changed or len(searched.children) != len(node.children):
            raise SpiderError(
                "this game does not give the same tree twice: search it again if it has been "
                "changed, and leave nothing in actions, order or evaluate to chance"
            )
        if node.leaf:
            self.values[node] = self.worths[node]
            return
        window, visited = searched.window, node.children[: len(searched.searched)]
        for place, child in enumerate(visited):
            self._follow(steps, searched.searched[place], child)
            window = window and steps.window_after(searched, window, place)
        if node.side is Side.CHANCE:
            self.values[node] = sum(self.odds[child] * self.values[child] for child in visited)
        else:
            best = max if node.side is Side.MAX else min
            self.values[node] = best(self.values[child] for child in visited)
        self.windows[node] = [_printed(bound) for bound in window]
        self.cut += node.children[len(visited) :]

    def _form(self) -> Form:
        task, blanks = "Write the value of each node in its box.", []
        rules = [f"MAX plays {self.player}."] if self.player else []
        if self.window:
            task = "Run alpha-beta: give v, α and β of each node that is visited, and the cuts."
            alpha, beta = map(self._text, self.window)
            rules.append(_ALPHA_BETA.format(alpha=alpha, beta=beta))
            cut = ", ".join(self.names[node] for node in self.cut) or "none"
            blanks.append(Blank("Cut off", cut, ", ".join(self.names.values())))
        else:
            sides = {node.side for node in self.windows}
            rules += [rule for side, rule in _VALUES.items() if side in sides]
        if self.best:
            rules.append("For the best move, name the first child of A that has A's value.")
            blanks.append(Blank("Best child", self.best))
        return Form(task, " ".join(rules), blanks)

    def _answers(self) -> dict[str, Any]:
        inner = {self.names[node]: node for node in self.nodes if node in self.windows}
        answers: dict[str, Any] = {
            "value": as_json(self.values[self.root]),
            "best": self.best,
            "values": {name: as_json(self.values[node]) for name, node in inner.items()},
        }
        if self.window:
            for place, bound in enumerate(("alpha", "beta")):
                answers[bound] = {
                    name: as_json(self.windows[n][place]) for name, n in inner.items()
                }
            answers["cut"] = [self.names[node] for node in self.cut]
        return answers

    def _card(self, node: MinimaxNode, has_state: bool, has_move: bool) -> GameCard:
        labels = ("v", "α", "β") if self.window else ("",)
        boxes = dict.fromkeys(labels, "")
        if node in self.windows:
            found = map(self._text, [self.values[node], *self.windows[node]])
            boxes = dict(zip(labels, found, strict=True))
        edge = [clipped(str(node.action), LONGEST_MOVE)] if has_move and node.parent else []
        if node in self.odds:
            odds = self._text(self.odds[node])
            edge.append(f"p={odds}" if edge else odds)
        return GameCard(
            parent=self.nodes.index(node.parent) if node.parent else None,
            name=self.names[node],
            kind=NodeKind("plain" if node.leaf else str(node.side)),
            edge=" ".join(edge),
            state=node.state if has_state or not (node.parent or self.is_lettered) else None,
            worth=self._text(self.worths[node]) if node.leaf else "",
            boxes=boxes,
            is_cut=node in self.cut,
        )

    def _text(self, value: Number) -> str:
        return exact_text(value, as_fraction=self.has_fractions)


def _first_player(game: Any) -> str:
    """The game's own word for MAX, if it has one."""
    owner = getattr(game, "owner", None)
    player = owner.marks["MAX"] if isinstance(owner, TicTacToe) else game.first_player
    return player if isinstance(player, str) and player.upper() not in ("MAX", "MIN") else ""


def _whole_tree(recorder: Recorder) -> list[MinimaxNode]:
    """Level by level, with the worth of each leaf."""
    if recorder.sizes.total() > MOST_NODES:
        raise SpiderError(TOO_LARGE)
    game = recorder.game
    game.limit = game.expanded + MOST_UNFOLDED
    nodes = [recorder.place(MinimaxNode(None), game.initial)]
    for node in nodes:
        if recorder.is_leaf(node):
            node.value = recorder.worth(node)
        else:
            node.children = list(islice(recorder.children(node), MOST_NODES))
            nodes += node.children
        if len(nodes) > MOST_NODES:
            raise SpiderError(TOO_LARGE)
    if len(nodes) == 1:
        raise SpiderError("the root of this tree is a leaf, so there is nothing to work out")
    return nodes


def _printed(value: Any) -> Number:
    if (number := exact(value)) is None:
        raise SpiderError(
            f"{value!r:.40} has too many digits to print: round the leaves, as with "
            "evaluate=lambda state: round(..., 2), and give probabilities as simple fractions"
        )
    return number
