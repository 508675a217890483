"""What a user's object held at one moment, to compare with what it holds later."""

import pickle
from collections import defaultdict
from enum import Enum
from fractions import Fraction
from io import BytesIO
from types import FunctionType, ModuleType
from typing import Any, Final

from ..engine.position import Position

_ATOMS: Final = frozenset({type(None), bool, int, float, str, bytes, Fraction, Position})
_NEVER_COPIED: Final = type, FunctionType, ModuleType, Enum, Position


def is_constant(value: object) -> bool:
    """Whether nothing can change a value, or any part of it."""
    if isinstance(value, (tuple, frozenset)):
        return _ATOMS.issuperset(map(type, value)) or all(map(is_constant, value))
    return type(value) in _ATOMS or isinstance(value, Enum)


class Snapshot(pickle.Pickler):
    """A pickle, which is far quicker to make and to compare than a deep copy.

    It only refers to classes, functions, what can't be pickled, and the object to `leave_out`.
    """

    def __init__(self, value: object, leave_out: object = None) -> None:
        super().__init__(file := BytesIO())
        self.referred: list[object] = []
        self.leave_out, self.objects = leave_out, 0
        try:
            self.dump(value)
            self.data, self.is_whole = file.getvalue(), True
        except (RecursionError, pickle.PicklingError):
            self.data, self.is_whole = b"", False

    def reducer_override(self, part: Any) -> Any:
        if part is _referred:
            return NotImplemented
        self.objects += 1
        if not (isinstance(part, _NEVER_COPIED) or part is self.leave_out or type(part) is object):
            try:
                return part.__reduce_ex__(pickle.DEFAULT_PROTOCOL)
            except Exception:  # a lock, a generator, an object of a C library
                pass
        self.referred.append(part)
        return _referred, (len(self.referred) - 1,)

    def differs_from(self, other: "Snapshot") -> bool:
        return self.is_whole and other.is_whole and self.data != other.data

    def copy(self) -> Any:
        """A new object, as the value was."""
        return _Reader(self).load()


def _referred(number: int) -> None:
    """Only a name in the pickle, for which the reader has a function of its own."""


class _Reader(pickle.Unpickler):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(BytesIO(snapshot.data))
        self.referred = snapshot.referred

    def find_class(self, module: str, name: str) -> Any:
        return self.referred.__getitem__ if module == __name__ else super().find_class(module, name)


def is_filled_in(old: Any, new: Any) -> bool:
    """Whether two copies differ only as a cache does: where an object's attribute held nothing."""
    waiting, seen = [(old, new, False)], {}
    while waiting:
        old, new, may_fill = waiting.pop()
        if old is new or id(old) in seen or (may_fill and _is_blank(old)):
            continue
        if type(old) is not type(new):
            return False
        if is_constant(old):
            if old != new:
                return False
            continue
        seen[id(old)] = old
        if isinstance(old, list | tuple):
            if len(old) != len(new):
                return False
            may_fill &= isinstance(old, tuple)
            waiting += [(*pair, may_fill) for pair in zip(old, new, strict=True)]
        elif isinstance(old, dict | set | frozenset):
            may_grow = isinstance(old, dict) and (may_fill or isinstance(old, defaultdict))
            keys = list(filter(is_constant, old))  # copies of other keys may not be equal
            if not (may_grow or len(old) == len(new)) or not all(key in new for key in keys):
                return False
            if isinstance(old, dict):
                waiting += [(old[key], new[key], may_fill) for key in keys]
            if hasattr(old, "__dict__"):  # as the fourth edition's boards have
                waiting.append((vars(old), vars(new), True))
        elif hasattr(old, "__dict__") or hasattr(old, "__slots__"):
            waiting.append((_contents(old), _contents(new), True))
        elif Snapshot(old).differs_from(Snapshot(new)):
            return False
    return True


def _is_blank(value: object) -> bool:
    return value is None or value is False or (isinstance(value, list | set) and not value)


def _contents(value: object) -> object:
    """The arguments and the attributes from which pickle would make an object again."""
    return value.__reduce_ex__(pickle.DEFAULT_PROTOCOL)[1:3]
