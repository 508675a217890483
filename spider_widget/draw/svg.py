"""The type of every static picture, and the pieces that all of them are made with."""

from __future__ import annotations

import re
from functools import cache
from html import escape
from importlib.resources import files
from urllib.parse import quote

from ..common.errors import whole_number
from ..common.files import FilePath
from ..common.printing import narrow_encoding
from .export import pixel_size, save_picture

FONT = 'font-family="system-ui,Segoe UI,Helvetica,Arial,sans-serif"'
WIDEST = 1_000_000
NARROW_NOTEBOOK = 560

# To a browser this is height:auto, which CairoSVG would read as a height of 0.
SHRINK_TO_FIT = 'style="max-width:100%;block-size:auto"'
_REFERENCE = re.compile(r'href="#([^"]+)"')
_NOT_XML = re.compile("[^\t\n\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Svg(str):
    """The text of an SVG picture. It draws itself in a notebook, and can be written to a file.

    Every `svg()` method returns one, and takes those of these options that make sense for it:

    - `width` is the width in pixels. Only the explorer does not take it.
    - `arrows`, for a position or a game, are moves to choose from or, if they are not all legal
      now, a numbered line. `show_hidden` shows the face-down cards.
    - `step`, for a search, draws that step with its sentence and its frontier, where otherwise
      the outcome is drawn. `result.steps` is the range of all steps. `predict` adds the question
      about the next step.
    - `positions`, for a tree, draws the cards or the state in every node, or in none. By default
      they are drawn where they fit.
    - `slide`, for a tree, makes the picture 16:9, in large type.
    - `show`, for a search of a `Graph` or a `Grid`, is "map", "tree" or "both". By default it is
      the map, with the tree beside it if both can be read.
    - `max_nodes`, for any tree but a history, is the most nodes to draw, 400 by default.

    The `save(path)` of a search or a history writes such a picture or, if the name ends in .gif,
    an animation whose frames have one size. There `steps` is a range or a list of up to 500 steps,
    and `seconds` is the time that each is shown.
    """

    __slots__ = ()

    def save(self, path: FilePath) -> None:
        """Write the picture to an .svg or a .png file.

        A PNG has two dots to a pixel, so a slide is 2560 by 1440. PNG and GIF need the `course`
        extra: `pip install "spider-widget[course]"`.
        """
        save_picture(path, self)

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        """JupyterLab crops a wide SVG output, but shrinks an image in HTML to fit."""
        bundle = {"image/svg+xml": str(self)}
        if pixel_size(self)[0] > NARROW_NOTEBOOK:
            title = self.partition("<title>")[2].partition("</title>")[0]
            address = data_address(self)
            bundle["text/html"] = f'<img src="{address}" alt="{title}" style="max-width:100%">'
        return bundle

    def __str__(self) -> str:
        return self.encode("ascii", "xmlcharrefreplace").decode() if narrow_encoding() else self[:]

    def __repr__(self) -> str:
        return "<SVG picture>"


def data_address(picture: str) -> str:
    """A picture as the source of an image, in which a browser runs no script."""
    return "data:image/svg+xml," + quote(picture, safe=" =/:,()", errors="replace")


def number(value: float) -> str:
    """A coordinate in few characters."""
    return f"{value:.1f}".removesuffix(".0")


def plain(text: str) -> str:
    """Text that can stand in an element or an attribute, whatever it holds."""
    return escape(_NOT_XML.sub("\ufffd", text))


def text_at(x: float, y: float, text: str, attributes: str = "") -> str:
    """A line of text."""
    return f'<text x="{number(x)}" y="{number(y)}" {attributes}'.rstrip() + f">{plain(text)}</text>"


def checked_width(width: int | None) -> int | None:
    return None if width is None else whole_number("width", width, 1, WIDEST)


@cache
def _sprite() -> dict[str, str]:
    lines = files(__package__).joinpath("cards/cards.svg").read_text(encoding="utf-8").splitlines()
    return {line.split('"')[1]: line for line in lines[1:-1]}


def _art_for(body: str) -> str:
    """The elements of the sprite that `body` uses, and those that they use."""
    sprite = _sprite()
    needed: set[str] = set()
    unread = [body]
    while unread:
        found = set(_REFERENCE.findall(unread.pop())) - needed
        needed |= found
        unread += [sprite.get(name, "") for name in found]
    return "".join(
        element for name, element in sprite.items() if name in needed and f'id="{name}"' not in body
    )


def document(body: str, size: tuple[float, float], width: float, description: str) -> Svg:
    """A whole picture, `width` pixels wide, of a `body` that was drawn in a box of `size`."""
    across, down = size
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {number(across)} {number(down)}" '
        f'width="{round(width)}" height="{max(round(width * down / across), 1)}" '
        f'{SHRINK_TO_FIT} role="img" {FONT}>'
        f"<title>{plain(description)}</title><defs>{_art_for(body)}</defs>{body}</svg>"
    )
