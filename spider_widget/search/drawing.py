"""What makes a result, a graph or a chance tree draw itself."""

from abc import ABC, abstractmethod
from typing import Any

from ..pictures.svg import Svg
from ..pictures.tree import Tree


class Drawable(ABC):
    """Shows as a tree in a notebook, and opens in the `Explorer`."""

    @abstractmethod
    def _tree(self) -> Tree: ...

    def svg(self, **options: Any) -> Svg:
        """Draw the tree. The options are `step`, `max_nodes`, `width` and `positions`."""
        from ..pictures.tree_svg import tree_svg

        return tree_svg(self._tree(), **options)

    def _repr_svg_(self) -> str:
        return str(self.svg())
