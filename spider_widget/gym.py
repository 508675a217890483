"""Spider as a Gymnasium environment, for reinforcement learning. It needs the `gym` extra.

>>> env = gymnasium.make("spider_widget.gym:Spider-v0", suits=2)
>>> observation, info = env.reset(options={"deal": 1})
>>> action = action_of(env.unwrapped.position, "ie")
>>> action, int(info["action_mask"][action])
(1092, 1)
"""

from __future__ import annotations

from typing import Any, Final, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .common.errors import SpiderError, one_of, whole_number
from .common.wording import counted
from .encoding import SHAPE, encode
from .engine.cards import HIDDEN
from .engine.circles import MOST_RETURNS, Visits
from .engine.deals import HIGHEST_KPAT_SEED, DealNumber
from .engine.errors import IllegalMoveError
from .engine.moves import DEAL, MOVES, Move
from .engine.position import Position, check_position, under_rule
from .engine.record import score_of
from .engine.rules import legal_move

__all__ = ["SpiderEnv", "action_mask", "action_of", "move_of"]

STEP_LIMIT: Final = 1000
TURN_REWARD: Final = 0.01  # all the cards of a game together are worth less than a set

Observation: TypeAlias = NDArray[np.uint8]
Action: TypeAlias = int | np.int64
Info: TypeAlias = dict[str, Any]


def action_of(position: Position, move: Move | str) -> int:
    """The action that makes a legal move: `(source * columns + target) * ranks + count - 1`.

    The deal is the last action, which in a full game is 1300.
    """
    return _actions(check_position(position), [legal_move(position, move)])[0]


def move_of(position: Position, action: Action) -> Move:
    """The move that an action stands for, whether or not it is legal."""
    deal = _deal_action(check_position(position))
    action = whole_number("action", action, 0, deal)
    if action == deal:
        return DEAL
    pair, extra_cards = divmod(action, position.ranks)
    source, target = divmod(pair, len(position.columns))
    return MOVES[source][extra_cards + 1][target]


def action_mask(position: Position) -> NDArray[np.bool_]:
    """For each action, whether its move is legal."""
    mask = np.zeros(_deal_action(check_position(position)) + 1, np.bool_)
    mask[_actions(position, position.legal_moves())] = True
    return mask


def _actions(position: Position, moves: list[Move]) -> list[int]:
    columns, ranks = len(position.columns), position.ranks
    return [
        _deal_action(position)
        if move is DEAL
        else (move.source * columns + move.target) * ranks + move.count - 1
        for move in moves
    ]


def _deal_action(position: Position) -> int:
    return len(position.columns) ** 2 * position.ranks


def _position_from(given: Position | str) -> Position:
    return Position.from_text(given) if isinstance(given, str) else check_position(given)


def _size_of(position: Position) -> str:
    return f"{counted(len(position.columns), 'column')} and {position.ranks} ranks"


class SpiderEnv(gymnasium.Env[Observation, Action]):
    """One game to an episode, without undo. An observation is `spider_widget.encode` of it.

    `suits`, `numbering` and `deal_on_empty` are those of `Game`. `gymnasium.make` and `make_vec`
    take the same arguments, and cut an episode off after `max_episode_steps`, by default 1,000.

    Args:
        position: A position or its text, in place of full-size deals. Its unknown cards are dealt
            anew for each episode, and deal 17 is `position.sample(17)`.
        reward: "win" gives 1 for the winning move. "progress" gives 1 a set, and 0.01 for each card
            that is turned in a column. "score" gives -1 a step and 100 a set, so under it an
            agent may do best to get stuck early.
        most_returns: An episode is truncated when it has come back to one position so many times,
            as a game is in `evaluate`. An illegal action does not count. None sets no limit.
        render_mode: "ansi" or "rgb_array", for `render`.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012
    _position: Position
    _mask: NDArray[np.bool_]
    _is_over: bool
    _visits: Visits

    def __init__(
        self,
        suits: int | None = None,
        *,
        position: Position | str | None = None,
        numbering: str | None = None,
        deal_on_empty: bool | None = None,
        reward: str = "win",
        most_returns: int | None = MOST_RETURNS,
        render_mode: str | None = None,
    ) -> None:
        if position is not None and (suits is not None or numbering is not None):
            raise SpiderError("give either a position, or suits and numbering: not both")
        self._layout = None if position is None else _position_from(position)
        self._suits = 1 if suits is None else suits
        self._numbering = "kpat" if numbering is None else numbering
        self._deal_on_empty = deal_on_empty
        self._reward = one_of("reward", reward, ("win", "progress", "score"))
        self._most_returns = (
            None if most_returns is None else whole_number("most_returns", most_returns, 1)
        )
        self.render_mode = one_of(
            "render_mode", render_mode, (None, *self.metadata["render_modes"])
        )
        self._begin(self._layout, 1)
        self.observation_space = gymnasium.spaces.Box(0, int(HIDDEN), SHAPE, np.uint8)
        self.action_space = gymnasium.spaces.Discrete(len(self._mask))

    @property
    def position(self) -> Position:
        """What a player sees now."""
        return self._position.masked()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, under the name that sb3-contrib looks for."""
        return self._mask.copy()

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Start a deal drawn at random, as `seed` says, or with `options={"deal": 17}` that one.

        `options={"position": position}` starts this one episode from a position or its text, with
        the environment's numbers of columns and ranks. The deal then decides its unknown cards.
        If the environment was given `deal_on_empty`, that overrides the position's own rule.
        """
        options = {} if options is None else options
        if not isinstance(options, dict) or options.keys() - {"deal", "position"}:
            raise SpiderError(
                "options can only name a deal or a position, as {'deal': 17} or "
                f"{{'position': position}}: not {options!r:.60}"
            )
        layout = self._fitting(options["position"]) if "position" in options else self._layout
        deal = whole_number("deal", options["deal"], 1) if "deal" in options else None
        super().reset(seed=seed)
        drawn = int(self.np_random.integers(1, HIGHEST_KPAT_SEED, endpoint=True))
        self._begin(layout, deal or drawn)
        return encode(self._position), self._info()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, Info]:
        """Make a move. The episode is terminated when no move is left, even if none was at first.

        The info has "action_mask", as `action_space.sample` takes it, and "is_success". An illegal
        action moves nothing and costs a step, and the info's "illegal" then names the rule. If the
        episode is truncated because it goes in circles, the info's "loop" says so.
        """
        before, move = self._position, move_of(self._position, action)
        if self._is_over:
            return encode(before), 0.0, True, False, self._info()
        causes = {}
        try:
            self._position = before.after(move)
            self._mask = action_mask(self._position)
        except IllegalMoveError as error:
            causes["illegal"] = str(error)
        self._is_over = not np.count_nonzero(self._mask)
        goes_on = "illegal" not in causes and not self._is_over
        if goes_on and (reason := self._visits.add(self._position)):
            causes["loop"] = reason
        reward, info = self._reward_since(before), self._info() | causes
        return encode(self._position), reward, self._is_over, "loop" in causes, info

    def render(self) -> Any:
        """What a player sees: as text for "ansi", and as a picture of one size for "rgb_array"."""
        if self.render_mode == "ansi":
            return str(self.position)
        if self.render_mode == "rgb_array":
            from .draw.cards.frame import frame_of  # training needs no picture libraries

            return frame_of(self.position)
        return None

    def _fitting(self, given: Position | str) -> Position:
        position = _position_from(given)
        if _size_of(position) != _size_of(self._position):
            raise SpiderError(
                f"this position has {_size_of(position)}, but the environment's actions are for "
                f"{_size_of(self._position)}: make another one, with position=position"
            )
        return position

    def _begin(self, layout: Position | None, deal: int) -> None:
        if layout is None:
            start = DealNumber.checked(self._suits, deal, self._numbering).position()
        else:
            start = layout.sample(deal)
        if self._deal_on_empty is not None:
            start = under_rule(start, self._deal_on_empty)
        # Only a step can end an episode, even if the cards have left no move.
        self._position, self._mask, self._is_over = start, action_mask(start), False
        self._visits = Visits(self._most_returns)
        self._visits.add(start)

    def _reward_since(self, before: Position) -> float:
        if self._reward == "win":
            return float(self._position.is_won)
        sets = len(before.sets) - len(self._position.sets)
        if self._reward == "score":
            return float(score_of(1, sets) - score_of(0, 0))
        # Neither can be taken back, so going to and fro earns nothing, whatever the discount.
        return sets + TURN_REWARD * (sum(before.face_down) - sum(self._position.face_down))

    def _info(self) -> Info:
        # Discrete.sample takes a mask only as int8.
        return {"action_mask": self._mask.astype(np.int8), "is_success": self._position.is_won}


gymnasium.register("Spider-v0", f"{__name__}:SpiderEnv", max_episode_steps=STEP_LIMIT)
