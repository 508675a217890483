"""The members of a user's problem or game: those that it needs, and those that no search reads."""

from collections.abc import Iterable
from contextlib import suppress
from inspect import signature, unwrap
from typing import Any, Final

from ..common.errors import SpiderError
from ..common.wording import listed
from .states import overriding

# What stands in place of the book's members in simpleai, easyAI, OpenSpiel, AIPython and
# Berkeley's Pacman projects. They take other arguments, so they are only named.
_ELSEWHERE: Final = {
    "initial": ("initial_state", "start_state", "start_node", "new_initial_state"),
    "actions": ("successors", "neighbors", "possible_moves", "legal_actions"),
    "result": ("generate_successor", "make_move", "apply_action"),
    "goal_test": ("is_goal_state",),
    "terminal_test": ("is_over", "is_win"),
    "utility": ("scoring", "returns", "score"),
    "to_move": ("current_player", "nplayer"),
}
_CHANCE: Final = (
    *("chances", "chance_outcomes", "is_chance", "is_chance_node"),
    *("probability", "probabilities", "transition_states_and_probs"),
)


def check_shape(owner: object, noun: str, methods: list[tuple[str, ...]], advice: str) -> None:
    """Raise unless the object has `initial`, and each method under one of its names."""
    if isinstance(owner, type):
        raise SpiderError(f"{owner.__name__} is a class: make a {noun} with {owner.__name__}(...)")
    absent: list[tuple[str, ...]] = [] if hasattr(owner, "initial") else [("initial",)]
    absent += [names for names in methods if not overriding(owner, *names)]
    if not absent:
        return
    kind = type(owner).__name__
    instead = spelt_like(owner, (name for first, *_ in absent for name in _ELSEWHERE[first]))
    if len(absent) > len(methods) and len(instead) < 2:
        raise SpiderError(f"expected a {noun}, not {kind}: {advice}")
    missing = [first + "".join(f" (or {name})" for name in others) for first, *others in absent]
    unread = f"; the searches don't read {listed(instead)}" if instead else ""
    raise SpiderError(f"{kind} is not a {noun}: it lacks {listed(missing)}{unread}")


def refuse_chance(owner: object, *read: str) -> None:
    """Raise if the object has chance events, apart from the `read` methods and their helpers."""
    names = _CHANCE + ("outcomes",) * bool(overriding(owner, "outcomes"))  # not a table of ends
    found = [name for name in spelt_like(owner, names) if not is_helper(owner, name, *read)]
    if found := [name for name in found if name not in read]:
        raise SpiderError(
            f"{type(owner).__name__} has {listed(found)}, which this search does not read, so its "
            "chance events would be left out: expectiminimax takes a game with chances(state), "
            "outcome(state, chance) and probability(chance)"
        )


def check_takes(owner: object, name: str, arguments: list[str], advice: str) -> None:
    """Raise unless a method can be called with so many arguments."""
    try:
        signature(getattr(owner, name)).bind(*arguments)
    except TypeError:
        raise SpiderError(
            f"{type(owner).__name__} has {name}, but it does not take ({', '.join(arguments)}): "
            f"{advice}"
        ) from None
    except ValueError:  # a built-in function may have no signature
        return


def check_function(name: str, function: Any, *arguments: str) -> None:
    """Raise unless an option is a function that can be called with so many arguments."""
    try:
        with suppress(ValueError):  # a built-in function may have no signature
            signature(function, follow_wrapped=False).bind(*arguments)
    except TypeError:
        wanted = ", ".join(arguments)
        raise SpiderError(
            f"{name} must be a function that takes just ({wanted}), such as lambda {wanted}: ..."
        ) from None


def spelt_like(owner: object, names: Iterable[str]) -> list[str]:
    """The public members with these names, of which `getStepCost` is a spelling of `step_cost`."""
    wanted = {_plain(name): name for name in names}
    found = {name for name in dir(owner) if not name.startswith("_") and _plain(name) in wanted}
    # A wrapper that passes on what it lacks does not list those members.
    return sorted(found | {name for name in wanted.values() if hasattr(owner, name)})


def is_helper(owner: object, name: str, *methods: str) -> bool:
    """Whether one of the methods uses a member, which is then not left unread."""
    functions = (unwrap(getattr(owner, method, None)) for method in methods)  # type: ignore[arg-type]
    return any(name in each.__code__.co_names for each in functions if hasattr(each, "__code__"))


def _plain(name: str) -> str:
    return name.lower().replace("_", "").removeprefix("get")
