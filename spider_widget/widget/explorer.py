"""The tree explorer: a widget to play back a search, or to walk a graph or a game's history."""

from __future__ import annotations

from contextlib import nullcontext
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import traitlets

from ..engine.errors import SpiderError, whole_number
from ..engine.position import Position
from ..game import Game
from ..pictures.svg import Svg, side_by_side
from ..pictures.tree_svg import MAX_NODES, PAGE_WIDTH, tree_svg
from .base import BaseWidget
from .explorer_pane import LOOKS, Pane

if TYPE_CHECKING:
    from .table import SpiderWidget

_STATIC = files("spider_widget") / "static"


def _synced(default: Any, **tags: Any) -> Any:
    return traitlets.Any(default).tag(sync=True, **tags)


class Explorer(BaseWidget):
    """Explore the result or trace of a search, a state graph, a chance tree, or a game's history.

    Give two trees to set them side by side. With a `table`, a click on a node takes that table
    there. Of a tree with more than `max_nodes` nodes a part is shown, and the explorer says so.
    `step` is a trait: the step of the search that is shown, at first the last.

    >>> game = Game(suits=1, seed=1)
    >>> game.deal()
    >>> explorer = Explorer(game)
    >>> explorer.position == game.position
    True
    """

    _esm = (_STATIC / "explorer.js").read_text(encoding="utf-8")
    _css = (_STATIC / "explorer.css").read_text(encoding="utf-8")

    step = traitlets.Int(0, help="The step of the search that is shown.").tag(sync=True)

    # To the page. js/src/explorer/protocol.ts sets out the formats.
    _looks = _synced(LOOKS)
    _scenes = _synced([])
    _places = _synced([])
    _detail = _synced(None)
    _notice = _synced("")
    _has_table = _synced(False)
    _changed = _synced(0)
    # From the page, and so checked before use.
    _shown = _synced(False)
    _seen = _synced(0)
    _folded = _synced([])
    _selected = _synced(None)
    _sent = _synced(None, echo_update=False)

    def __init__(
        self,
        tree: object,
        other: object = None,
        *,
        table: SpiderWidget | None = None,
        step: int | None = None,
        max_nodes: int = 5000,
        **options: Any,
    ) -> None:
        self._check_names(options)
        self._sources = [tree] if other is None else [tree, other]
        self._games = [source for source in self._sources if isinstance(source, Game)]
        self._max_nodes = whole_number("max_nodes", max_nodes, 1)
        if table is not None and not isinstance(getattr(table, "game", None), Game):
            raise SpiderError(f"table must be a SpiderWidget, not a {type(table).__name__}")
        self._table = table
        self._panes = [self._pane_of(source) for source in self._sources]
        self._choice = 0, self._panes[0].first_choice
        self._is_stale = False
        options["step"] = self._last_step if step is None else whole_number("step", step, 0)
        super().__init__(_has_table=table is not None, **self._state(folded=[]), **options)
        for game in self._games:
            game._session.subscribe(self._note_change)
        self._replace_earlier()

    @property
    def position(self) -> Position | None:
        """The position of the node that was chosen last; None if that node has none."""
        pane, key = self._choice
        return self._panes[pane].spots[key].node.position

    def svg(self, *, max_nodes: int = MAX_NODES, positions: bool | None = None) -> Svg:
        """A static picture of the trees at the current step, perhaps with each node's cards."""
        page = PAGE_WIDTH // len(self._panes)
        return side_by_side(
            [
                tree_svg(
                    pane.static_tree,
                    step=self.step,
                    max_nodes=max_nodes,
                    positions=positions,
                    page=page,
                )
                for pane in self._panes
            ]
        )

    def close(self) -> None:
        """Remove the explorer from the page, and stop following its game."""
        for game in getattr(self, "_games", ()):
            game._session.unsubscribe(self._note_change)
        super().close()

    @property
    def _last_step(self) -> int:
        return max(pane.layout.last_step for pane in self._panes)

    def _pane_of(self, source: object) -> Pane:
        with source._session.lock if isinstance(source, Game) else nullcontext():
            return Pane(source, self._max_nodes)

    def _state(self, folded: object) -> dict[str, Any]:
        pane, key = self._choice
        return {
            "_scenes": [pane.scene() for pane in self._panes],
            "_places": self._places_with(folded),
            "_selected": {"pane": pane, "key": key},
            "_detail": self._chosen_detail(),
        }

    def _places_with(self, folded: object) -> list[list[list[float]]]:
        lists = dict(enumerate(folded)) if isinstance(folded, list) else {}
        return [
            pane.places(keys if isinstance(keys := lists.get(index), list) else [])
            for index, pane in enumerate(self._panes)
        ]

    def _chosen_detail(self) -> dict[str, Any]:
        pane, key = self._choice
        return {"pane": pane, "key": key, **self._panes[pane].detail(key)}

    def _node_named(self, choice: object) -> tuple[int, int] | None:
        match choice:
            case {"pane": int(pane), "key": int(key)} if (
                0 <= pane < len(self._panes) and key in self._panes[pane].spots
            ):
                return pane, key
        return None

    @traitlets.validate("step")
    def _keep_step_in_range(self, proposal: Any) -> int:
        return min(max(int(proposal.value), 0), self._last_step)

    @traitlets.observe("_selected")
    def _show_selected(self, change: Any) -> None:
        if (choice := self._node_named(change.new)) and choice != self._choice:
            self._choice = choice
            self._detail = self._chosen_detail()

    @traitlets.observe("_shown")
    def _note_shown(self, change: Any) -> None:
        self._is_shown = change.new is not False
        self._close_if_abandoned()

    @traitlets.observe("_folded")
    def _lay_out_again(self, change: Any) -> None:
        self._places = self._places_with(change.new)

    @traitlets.observe("_sent")
    def _send_to_table(self, change: Any) -> None:
        choice = self._node_named(change.new)
        if self._table is None or choice is None:
            return
        # An exception here would never reach the notebook.
        try:
            game = self._panes[choice[0]].game_at(choice[1], self._table.game)
            if game is not self._table.game:
                self._table.game = game
            self._notice = ""
        except SpiderError as error:
            self._notice = f"The table stays where it is: {error}."

    def _note_change(self) -> None:
        """Tell the page once, however many moves follow. It asks for the tree when it is ready."""
        if not self._is_stale:
            self._is_stale = True
            self._changed += 1

    @traitlets.observe("_seen")
    def _redraw_games(self, _: Any) -> None:
        self._is_stale = False
        panes, choice = list(self._panes), self._choice
        for index, source in enumerate(self._sources):
            if isinstance(source, Game):
                panes[index] = self._pane_of(source)
                choice = index, panes[index].first_choice
        is_same_game = all(a.history is b.history for a, b in zip(panes, self._panes, strict=True))
        self._panes, self._choice = panes, choice
        with self.hold_sync():
            if not is_same_game:
                self._folded = []
            for name, value in self._state(self._folded).items():
                setattr(self, name, value)

    def _picture(self) -> str:
        return str(self.svg())

    def __repr__(self) -> str:
        return f"<Explorer: {' and '.join(p.layout.tree.title or 'tree' for p in self._panes)}>"
