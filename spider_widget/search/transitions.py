"""The `actions` and `result` of a user's problem or game, with their usual mistakes named."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

from ..common.errors import SpiderError
from ..engine.position import Position
from .snapshots import Snapshot, is_constant, is_filled_in
from .states import Action, State, key_if_any, list_from

OBJECT_COST: Final = 100  # to pickle an object takes about as long as this many bytes


class Allowance:
    """The bytes that snapshots may take, so that a long search checks only some of its moves."""

    def __init__(self, at_first: int, each_move: int) -> None:
        self.left, self.each_move = at_first, each_move

    def is_due(self) -> bool:
        self.left += self.each_move
        return self.left > 0

    def spend(self, snapshot: Snapshot) -> Snapshot:
        self.left -= len(snapshot.data) + OBJECT_COST * (1 + snapshot.objects)
        return snapshot


class Transitions:
    """Makes moves, and refuses a `result` that changes what the search has stored.

    `end_test` is the name of the owner's test for a goal, or for the end of the game.
    """

    def __init__(self, owner: Any, end_test: str) -> None:
        self.owner, self.initial, self._end_test = owner, owner.initial, end_test
        # A prime, so that the moves that are checked don't keep step with a state's actions.
        self._for_states = Allowance(at_first=2_000_000, each_move=67)
        self._for_owner = Allowance(at_first=50_000, each_move=2)

    def actions(self, state: State) -> list[Action]:
        return list_from("actions", self.owner.actions(state))

    def result(self, state: State, action: Action) -> State:
        return self.checked("result", state, action)

    def checked(self, method: str, state: State, action: Action) -> State:
        """The next state, from the owner's method of this name."""
        old_state = old_owner = None
        if type(state) is not Position:
            if not is_constant(state) and self._for_states.is_due():
                old_state = self._for_states.spend(self._snapshot(state))
            if self._for_owner.is_due():
                old_owner = self._for_owner.spend(self._owners_snapshot(state))
        after = getattr(self.owner, method)(state, action)
        if after is None:
            raise SpiderError(
                f"{method} must return the next state, but for {action!r:.40} it gave None"
            )
        if old_state and self._is_changed(old_state, state, after):
            raise SpiderError(
                f"{method} has changed the state that it was given, in the move {action!r:.40}: "
                "make a copy first, and of the lists in it too, as copy.deepcopy does"
            )
        if old_owner and self._has_moved_itself(old_owner, self._owners_snapshot(state)):
            raise SpiderError(
                f"{method} has changed the {type(self.owner).__name__} itself, in the move "
                f"{action!r:.40}, so that the same state now gets other answers: "
                "keep all that a move changes in the state, and make a copy of that"
            )
        return after

    def _snapshot(self, state: State) -> Snapshot:
        return Snapshot(state, leave_out=None if state is self.owner else self.owner)

    def _is_changed(self, before: Snapshot, state: State, after: State) -> bool:
        """Whether the state is another than it was. To fill a cache is no change."""
        if not before.differs_from(now := self._snapshot(state)):
            return False

        def is_cache() -> bool:
            old, new = before.copy(), now.copy()
            if _is_equal(old, new):
                is_same = after is not state or is_filled_in(old, new)
            else:
                is_same = after is not state and not _has_own_hash(state) and is_filled_in(old, new)
            return is_same and self._choices(self.owner, old) == self._choices(self.owner, new)

        return _attempt(is_cache) is not True

    def _owners_snapshot(self, state: State) -> Snapshot:
        """With the lists and the like of its class, which `self.board` finds too."""
        in_class = {
            name: value
            for base in reversed(type(self.owner).__mro__)
            for name, value in vars(base).items()
            if isinstance(value, list | dict | set) and not name.startswith("__")
        }
        return Snapshot((self.owner, in_class, state))

    def _has_moved_itself(self, before: Snapshot, now: Snapshot) -> bool:
        """An owner may count its calls or keep a cache, so copies of it are asked what differs."""

        def answers(snapshot: Snapshot) -> tuple[object, list[State]]:
            owner, in_class, state = snapshot.copy()
            with suppress(TypeError):  # it has slots
                vars(owner).update(in_class | vars(owner))
            choices = self._choices(owner, state)
            moves = list(owner.actions(state)) if choices else []
            # Backwards, since to make the same move again may change nothing more.
            children = [_attempt(partial(owner.result, state, move)) for move in reversed(moves)]
            return (choices, Counter(self._choices(owner, child) for child in children)), children

        def differ() -> bool:
            (old, children), (_, again), (new, new_children) = map(answers, (before, before, now))
            keys = [Counter(map(key_if_any, each)) for each in (children, again, new_children)]
            return old != new or keys[0] == keys[1] != keys[2]  # without __eq__, no two are equal

        return before.differs_from(now) and _attempt(differ) is True

    def _choices(self, owner: Any, state: State) -> object:
        """How many moves a state has, or None at the end. Copies of moves may not be equal."""
        is_end = getattr(owner, self._end_test)
        return _attempt(lambda: None if is_end(state) else len(list(owner.actions(state))))


def _is_equal(one: State, other: State) -> bool:
    """By the states' own equality. That of objects with arrays in them may raise."""
    return _attempt(lambda: bool(key_if_any(one) == key_if_any(other) or one == other)) is True


def _has_own_hash(state: State) -> bool:
    method: object = type(state).__hash__
    return method not in (None, object.__hash__, tuple.__hash__)


def _attempt(question: Callable[[], Any]) -> Any:
    """The answer about a copy, or the kind of error: the search itself never asked for it."""
    try:
        return question()
    except Exception as error:
        return type(error)
