"""A function's variables, and their values as short texts."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from fractions import Fraction
from functools import partial
from itertools import islice
from types import BuiltinFunctionType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, Final

from ...engine.moves import Move
from ...engine.position import Position

CONTAINERS: Final = list, deque, set, dict
LONGEST_TEXT, MOST_PARTS, LEVELS = 60, 8, 3

_BRACKETS: Final[dict[type, str]] = {
    dict: "{}",
    set: "{}",
    frozenset: "{}",
    tuple: "()",
    list: "[]",
    deque: "[]",
}
_PLAIN: Final = (*_BRACKETS, int, float, str, type(None))
_CODE: Final = FunctionType, MethodType, BuiltinFunctionType, partial, type, ModuleType


def variables_of(frame: FrameType, is_opaque: Callable[[object], bool]) -> dict[str, Any]:
    """The locals, and the global containers that the code names.

    An object such as `self` or a queue is opened, two levels deep, unless it `is_opaque`.
    """
    named = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
    shared = {name: value for name, value in named.items() if isinstance(value, CONTAINERS)}
    variables: dict[str, Any] = {}

    def add(name: str, value: object, levels: int) -> None:
        if isinstance(value, _CODE):
            return
        is_whole = isinstance(value, _PLAIN) or is_opaque(value)
        members = {} if is_whole or not levels else attributes_of(value)
        if not any(isinstance(each, CONTAINERS) for each in members.values()) and name != "self":
            variables[name] = value
            return
        for attribute, member in members.items():
            if isinstance(member, (*CONTAINERS, int, float)) or name == "self":
                add(f"{name}.{attribute}", member, levels - 1)

    for name, value in (frame.f_locals | shared).items():
        add(name, value, 2)
    return variables


def attributes_of(value: object) -> dict[str, Any]:
    """Read without running any of the object's own code."""
    kind = type(value)
    if kind.__dictoffset__ and not isinstance(value, type | ModuleType):
        return dict(object.__getattribute__(value, "__dict__"))
    slots = (name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))
    return {name: getattr(value, name) for name in slots if hasattr(value, name)}


def text_of(value: Any, name_of: Callable[[Position], str], levels: int = LEVELS) -> str:
    """Much as `repr`, but it takes little time and room however large the value is."""

    def listing(parts: Iterable[Any], size: int, text: Callable[[Any], str]) -> str:
        texts = list(map(text, islice(parts, MOST_PARTS if levels else 0)))
        return ", ".join(texts + ["…"] * (size > len(texts)))

    def inner(part: Any) -> str:
        return text_of(part, name_of, levels - 1)

    kind: Any = type(value)
    if kind is Position:
        return name_of(value)
    if kind in (Move, Fraction):
        return str(value)
    if kind in (int, float, bool) and abs(value) < 1e15:
        return repr(value)
    if hasattr(kind, "_fields") or is_dataclass(kind) or kind.__repr__ is object.__repr__:
        members = value._asdict() if hasattr(kind, "_asdict") else attributes_of(value)
        levels = levels if levels > 1 else 0  # a node's parent is not spelt out
        parts = listing(
            members.items(), len(members), lambda p: f"{p[0]}={text_of(p[1], name_of, 1)}"
        )
        return f"{kind.__name__}({parts})"
    if base := next((base for base in _BRACKETS if isinstance(value, base)), None):
        if base is dict:
            parts = listing(value.items(), len(value), lambda pair: ": ".join(map(inner, pair)))
        else:
            parts = listing(value, len(value), inner) + "," * (base is tuple and len(value) == 1)
        left, right = tuple(_BRACKETS[base])
        return f"{left}{parts}{right}" if value or base not in (set, frozenset) else "set()"
    try:
        text = " ".join(repr(value).split("\n"))
    except Exception:  # as that of an object that is only half made may
        text = f"{kind.__name__}(…)"
    return text if len(text) <= LONGEST_TEXT else f"{text[: LONGEST_TEXT - 1]}…"
