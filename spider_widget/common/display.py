"""How an object that can draw itself is shown in a notebook."""

from collections.abc import Callable
from typing import Any


class ShownAsPicture:
    """A base for a class with an `svg()`, which becomes its output in a notebook."""

    __slots__ = ()

    svg: Callable[..., Any]

    def _repr_mimebundle_(self, **options: object) -> Any:
        return self.svg()._repr_mimebundle_()

    def _repr_svg_(self) -> str:
        return str(self.svg())
