"""What makes a result or a graph draw itself."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..common.display import ShownAsPicture
from ..common.files import FilePath
from ..draw.svg import Svg
from ..draw.trees.page import MAX_NODES, Options
from ..draw.trees.pictures import save_trees, tree_svg
from ..draw.trees.tree import Tree


class Drawable(ShownAsPicture, ABC):
    """Shows as a tree or a map in a notebook, and opens in the `Explorer`."""

    @abstractmethod
    def _repr_tree_(self) -> Tree: ...

    @property
    def steps(self) -> range:
        """The numbers of the steps that can be drawn. At 0 nothing has happened yet."""
        return range(self._repr_tree_().last_step + 1)

    def svg(
        self,
        *,
        step: int | None = None,
        max_nodes: int = MAX_NODES,
        width: int | None = None,
        positions: bool | None = None,
        slide: bool = False,
        predict: bool = False,
        show: str | None = None,
    ) -> Svg:
        """Draw the outcome or, with a `step`, the tree as it stood then and what had just happened.

        `positions` draws each node's cards or state; by default that is done where they fit.
        `slide` makes it 16:9, in large type. With a step, `predict` asks what the next will be.
        A step past the last is drawn as the last. A search of a `Graph` or a `Grid` is drawn on its
        map, with the tree beside it if both can be read; `show` chooses "map", "tree" or "both".
        """
        options = Options(max_nodes, width, positions, slide, predict, show)
        return tree_svg(self._repr_tree_(), options, step)

    def save(
        self,
        path: FilePath,
        *,
        steps: Sequence[int] | None = None,
        seconds: float = 1.5,
        max_nodes: int = MAX_NODES,
        width: int | None = None,
        positions: bool | None = None,
        slide: bool = False,
        show: str | None = None,
    ) -> None:
        """Save the steps as an animated .gif, or the outcome as .svg or .png.

        `steps` chooses some, and `seconds` is the time that each is shown. The other options are
        those of `svg`. For a still of one step, use `svg(step=...).save(path)`.
        """
        options = Options(max_nodes, width, positions, slide, show=show)
        save_trees(path, [self._repr_tree_()], options, steps, seconds)
