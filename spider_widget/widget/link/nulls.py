"""JSON's null in JupyterLite, whose kernel passes messages as objects and not as text.

Pyodide turns None into `undefined`, which gets lost on the way, and null into an object of its own.
"""

import sys
from typing import Any, Final

_NULL: Final = getattr(sys.modules.get("pyodide.ffi"), "jsnull", None)


def for_page(state: Any) -> Any:
    return state if _NULL is None else _replaced(state, None, _NULL)


def from_page(state: Any) -> Any:
    return state if _NULL is None else _replaced(state, _NULL, None)


def _replaced(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(each, old, new) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_replaced(each, old, new) for each in value]
    return new if value is old else value
