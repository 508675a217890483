"""What makes a result, a graph or a chance tree draw itself."""

from abc import ABC, abstractmethod

from ..pictures.svg import Svg
from ..pictures.tree import Tree
from ..pictures.tree_svg import MAX_NODES, tree_svg


class Drawable(ABC):
    """Shows as a tree in a notebook, and opens in the `Explorer`."""

    @abstractmethod
    def _repr_tree_(self) -> Tree: ...

    def svg(
        self,
        *,
        step: int | None = None,
        max_nodes: int = MAX_NODES,
        width: int | None = None,
        positions: bool | None = None,
    ) -> Svg:
        """Draw the tree as it stood at `step`, by default the last.

        `positions` draws the cards of each node; by default that is done where they fit.
        """
        tree = self._repr_tree_()
        return tree_svg(tree, step=step, max_nodes=max_nodes, width=width, positions=positions)

    def _repr_svg_(self) -> str:
        return str(self.svg())
