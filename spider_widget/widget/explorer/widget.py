"""The tree explorer: a widget to play back a search, or to walk a graph or a game's history."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Final

import traitlets

from ...common.errors import SpiderError, switch, whole_number
from ...common.files import FilePath
from ...draw.svg import Svg
from ...draw.trees.map_view import map_views
from ...draw.trees.page import MAX_NODES, Options
from ...draw.trees.pictures import save_trees, trees_svg
from ...draw.trees.tree import Tree
from ...engine.position import Position
from ...game import Game, session_of
from ..link.base import BaseWidget
from ..link.inbox import Json
from .linked_table import send_table
from .packed_map import has_room_for_tree, packed_map
from .pane import STYLES, Pane
from .panes import Panes
from .quiz import Quiz
from .story import story, stretch_for
from .unfolding import Unfolder

if TYPE_CHECKING:
    from ..table.widget import SpiderWidget

_STATIC = files("spider_widget") / "static"

REDRAW_MS: Final = 150  # between redrawings of a game that keeps changing


class Explorer(BaseWidget):
    """Explore the result or trace of a search, a state graph, a chance tree, or a game's history.

    A search plays back one step at a time, under a sentence that says what has just happened.
    What stands on the nodes, and what a step shows, depends on the tree:

    - A search with a frontier has g, h and f, or the order of expansion. A step lists the
      frontier in the order in which it will be taken.
    - Minimax, alpha-beta and expectimax have the value, α and β. A step shows the path that the
      search is inside, and what was cut.
    - Monte Carlo tree search has visits, mean and UCB, as they were then. A step shows the path
      selected, the rollout or the back-up.
    - A state graph has the moves to win.
    - An analysis has the hint's plans and their chances. Unfold one for the cards that can come.
    - A solution has the cost and the rank of positions in the solver's beam. A step is a layer.
    - A game has the moves played, and comments.

    Args:
        tree: What to explore. A `Game` is followed as it is played; its `history` is not.
        other: A second tree, which stands beside the first and shares its step. Minimax and
            alpha-beta on one game get the same layout, and come to a node at the same step.
        table: A `SpiderWidget` that a click on a node takes to that node's position.
        step: The step to start at. It is the last by default, and 0 with `predict`.
        max_nodes: The most nodes to show. The explorer says how many it has left out.
        predict: Whether to start in predict mode, which is for a search that goes node by node.
        show: For a search of a `Graph` or a `Grid`: "map", "tree" or "both". By default it is
            "both", or "map" for two searches or a map too large to be read beside its tree.
        titles: A title for each tree, in place of its own, here and in pictures.

    Attributes:
        step: The step that is shown. It is a trait: set it, `observe` it or link it.
        predict: Whether the explorer asks what each next step will be. It is a trait too.
        show: "map", "tree" or "both". It is a trait too.

    >>> game = Game(suits=1, seed=1)
    >>> game.deal()
    >>> explorer = Explorer(game)
    >>> explorer.position == game.position
    True
    """

    _esm = (_STATIC / "explorer.js").read_text(encoding="utf-8")
    _css = (_STATIC / "explorer.css").read_text(encoding="utf-8")

    step = traitlets.Int(0, help="The step of the search that is shown.").tag(sync=True)
    predict = traitlets.Bool(False, help="Whether it asks what comes next.").tag(sync=True)
    # Not `traitlets.Any`, which would let None pass without the validator that chooses for it.
    show: Any = traitlets.TraitType("tree", help='"map", "tree" or "both".').tag(sync=True)

    # js/src/explorer/protocol.ts sets out the formats. These are too large to be in every view.
    _styles = traitlets.Dict(STYLES).tag(sync=True)
    _scenes = traitlets.List(traitlets.Dict()).tag(sync=True)
    _maps: traitlets.List[Any] = traitlets.List().tag(sync=True)
    _layouts = traitlets.List(traitlets.List()).tag(sync=True)
    _stories = traitlets.List(traitlets.Dict()).tag(sync=True)
    _PUBLISHED = ("_view", "_styles", "_scenes", "_maps", "_layouts", "_stories")

    def __init__(
        self,
        tree: object,
        other: object = None,
        *,
        table: SpiderWidget | None = None,
        step: int | None = None,
        max_nodes: int = 5000,
        predict: bool = False,
        show: str | None = None,
        titles: Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        self._check_names(options)
        sources = [tree] if other is None else [tree, other]
        self._sessions = [session_of(game) for game in sources if isinstance(game, Game)]
        if table is not None and not isinstance(getattr(table, "game", None), Game):
            raise SpiderError(f"table must be a SpiderWidget, not a {type(table).__name__}")
        self._table = table
        self._panes = Panes(sources, max_nodes, titles)
        views = map_views([pane.excerpt.tree for pane in self._panes], None)
        for pane, view in zip(self._panes, views, strict=True):
            self._maps.append(packed_map(view, len(views)) if view and not view.refusal else None)
            pane.has_map = self._maps[-1] is not None
        self.show = show
        self._quiz = Quiz(self._panes.asking)
        if step is None:
            step = 0 if switch("predict", predict) else self._panes.last_step
        step = min(whole_number("step", step, 0), self._panes.last_step)
        self._panes.choice = 0, self._panes[0].first_choice(step)
        self._stretches: list[range | None] = [None for _ in self._panes]
        self._unfolder = Unfolder()
        self._unfolder.run_slice(self._panes)
        self._is_stale = False
        self._stages: list[int | None] = []
        self.step, self.predict = step, switch("predict", predict)
        self._draw()
        self._tell()
        super().__init__(**options)
        for session in self._sessions:
            session.subscribe(self._note_change)
        self._replace_earlier()

    @property
    def position(self) -> Position | None:
        """The Spider position of the node that was chosen last; None if that node has none."""
        pane, key = self._panes.choice
        return self._panes[pane].node(key).position

    @property
    def score(self) -> dict[str, Any]:
        """The first answers that have been given in predict mode, as plain data.

        Of the search's `"total"` questions, `"asked"` have been answered, and `"right"` of those
        rightly. `"answers"` has a dict for each, with `"step"`, `"question"`, `"given"`,
        `"expected"` and `"is_right"`. Yes is True, no is False, and a node is its name.

        >>> from spider_widget import search
        >>> Explorer(search.minimax([[3], [2, 4]]), predict=True).score
        {'right': 0, 'asked': 0, 'total': 5, 'answers': []}
        """
        return self._quiz.score

    def svg(
        self,
        *,
        step: int | None = None,
        max_nodes: int = MAX_NODES,
        width: int | None = None,
        positions: bool | None = None,
        slide: bool = False,
    ) -> Svg:
        """A static picture of a step, by default the current one. `Svg` explains the options."""
        options = Options(max_nodes, width, positions, slide, self.predict, self.show)
        return trees_svg(self._static_trees(), options, self.step if step is None else step)

    def save(
        self,
        path: FilePath,
        *,
        steps: Sequence[int] | None = None,
        seconds: float = 1.5,
        max_nodes: int = MAX_NODES,
        width: int | None = None,
        positions: bool | None = None,
        slide: bool = False,
    ) -> None:
        """Save the steps as an animated .gif, or the outcome as .svg or .png, as a result does.

        Two searches stand side by side. For a still of the current step, use `svg().save(path)`.
        """
        options = Options(max_nodes, width, positions, slide, show=self.show)
        save_trees(path, self._static_trees(), options, steps, seconds)

    def close(self) -> None:
        """Remove the explorer from the page, and stop following its game."""
        for session in getattr(self, "_sessions", ()):
            session.unsubscribe(self._note_change)
        super().close()

    def _static_trees(self) -> list[Tree]:
        if self._unfolder.finish(self._panes):
            self._draw()
            self._publish()
        return [pane.static_tree for pane in self._panes]

    @traitlets.validate("predict")
    def _check_predict(self, proposal: Any) -> bool:
        if proposal.value and not self._panes.asking.excerpt.tree.may_ask:
            raise SpiderError("this tree has no questions: predict is for a search such as bfs")
        return bool(proposal.value)

    @traitlets.validate("step")
    def _keep_step_in_range(self, proposal: Any) -> int:
        return min(max(int(proposal.value), 0), self._panes.last_step)

    @traitlets.validate("show")
    def _check_show(self, proposal: Any) -> str:
        show = Options(show=proposal.value).show
        if any(self._maps):
            is_small = len(self._maps) == 1 and has_room_for_tree(self._maps[0])
            return show or ("both" if is_small else "map")
        map_views([pane.excerpt.tree for pane in self._panes], show)  # it says why there is none
        return "tree"

    def _draw(self) -> None:
        pane, key = self._panes.choice
        if key not in self._panes[pane].indices:
            self._panes.choice = pane, 0  # new nodes have taken its room
        self._scenes = [pane.scene() for pane in self._panes]
        self._lay_out()

    def _lay_out(self) -> None:
        self._stages = self._wanted_stages()
        self._layouts = list(map(Pane.layouts, self._panes, self._stages))

    def _wanted_stages(self) -> list[int | None]:
        return [pane.grown_at(self.step) if self.predict else None for pane in self._panes]

    def _tell(self) -> bool:
        """Have the steps round this one ready for the page, and say whether they are new."""
        stretches = [
            stretch_for(self.step, len(pane.excerpt.tree.steps), sent)
            for pane, sent in zip(self._panes, self._stretches, strict=True)
        ]
        if stretches == self._stretches:
            return False
        self._stretches = list(stretches)
        self._stories = [
            story(pane.excerpt, steps, pane.step_at)
            for pane, steps in zip(self._panes, stretches, strict=True)
        ]
        return True

    @traitlets.observe("step", "predict")
    def _follow_step(self, change: Any) -> None:
        if not self._stages:  # it is still being made
            return
        if self._quiz.verdict and not (self.predict and self._quiz.verdict["step"] == self.step):
            self._quiz.verdict = None
        if has_grown := self._stages != self._wanted_stages():
            self._lay_out()
        if (self._tell() or has_grown) and not self._is_answering:
            self._publish()

    def _content(self) -> Json:
        pane, key = self._panes.choice
        working = self._unfolder.caption(self._panes)
        return {
            "detail": {"pane": pane, "key": key, **self._panes[pane].detail(key, self.step)},
            "folded": [sorted(each.folded) for each in self._panes],
            "score": self._quiz.tally,
            "verdict": self._quiz.verdict,
            "hasTable": self._table is not None,
            "working": working,
            "wake": 0 if working else REDRAW_MS if self._is_stale else None,
        }

    def _apply(self, gesture: Json, is_current: bool) -> Json:
        match gesture:
            case {"type": "tick"}:
                if self._is_stale:
                    self._is_stale = False
                    self._panes.follow_games(self.step)
                    self._draw()
                if self._unfolder.run_slice(self._panes):
                    self._draw()
            case {"type": "select" | "send" as kind, "pane": int(pane), "key": int(key)}:
                chosen = self._panes.choose(pane, key)
                if kind == "send" and self._table is not None:
                    send_table(self._table, chosen, key)
            case {"type": "fold" | "unfold" as kind, "pane": int(pane), "key": int(key)}:
                chosen = self._panes.choose(pane, key)
                chosen.folded = chosen.folded | {key} if kind == "fold" else chosen.folded - {key}
                self._lay_out()
            case {"type": "answer", "step": int(step), "given": int(given), "isPlace": bool(place)}:
                self._quiz.answer(step, given, is_place=place)
            case _:
                raise SpiderError("the explorer can't read that gesture: reload the page")
        return {}

    def _note_change(self) -> None:
        """Tell the page once, however many moves follow. It asks for the tree when it is ready."""
        if not self._is_stale:
            self._is_stale = True
            if not self._is_answering:
                self._publish()

    def _picture(self) -> str:
        """It does not wait for children that are still being made."""
        options = Options(predict=self.predict, show=self.show)
        return str(trees_svg([pane.static_tree for pane in self._panes], options, self.step))

    def __repr__(self) -> str:
        return f"<Explorer: {' and '.join(p.title or 'tree' for p in self._panes)}>"
