"""Sheets as PNG and PDF, at their true size. Matplotlib draws them, so a PDF has lines and text.

This reads only the little of SVG that a sheet is made of.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain
from typing import Any
from unicodedata import bidirectional, category
from xml.etree.ElementTree import Element

import matplotlib.style
from defusedxml.ElementTree import fromstring
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from matplotlib import ft2font
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from ...common.errors import SpiderError
from ..export import FONT_NAME
from .boxes import visible

DOTS_PER_INCH = 300
_STYLE: Any = ["default", {"pdf.fonttype": 42, "text.hinting": "none", "path.snap": False}]
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_CODES = {
    "moveTo": Path.MOVETO,
    "lineTo": Path.LINETO,
    "qCurveTo": Path.CURVE3,
    "curveTo": Path.CURVE4,
    "closePath": Path.CLOSEPOLY,
}
_CAN_SHAPE = hasattr(ft2font, "__libraqm_version__")  # from Matplotlib 3.11

Style = Mapping[str, str]


def png_of(page: str) -> bytes:
    with matplotlib.style.context(_STYLE):
        _figure(page).savefig(file := BytesIO(), format="png", dpi=DOTS_PER_INCH)
    return file.getvalue()


def pdf_of(pages: Sequence[str]) -> bytes:
    """It has the title of its first page and no date, so the same pages give the same file."""
    title = fromstring(pages[0]).findtext("{*}title")
    file, about = BytesIO(), {"Title": title, "Creator": "spider-widget", "CreationDate": None}
    with matplotlib.style.context(_STYLE), PdfPages(file, metadata=about) as pdf:
        for page in pages:
            pdf.savefig(_figure(page))
    return file.getvalue()


def _figure(page: str) -> Figure:
    root = fromstring(page)
    _, _, width, height = map(float, root.attrib["viewBox"].split())
    figure = Figure(figsize=(width / 72, height / 72))
    figure.add_artist(_SheetArtist(root, height))
    return figure


class _SheetArtist(Artist):
    def __init__(self, root: Element, height: float) -> None:
        super().__init__()
        self._root, self._height = root, height

    def draw(self, renderer: RendererBase) -> None:
        dots = Affine2D().translate(0, -self._height).scale(1, -1).scale(_dots(renderer))
        _draw(renderer, self._root, {"fill": "#000"}, dots)


def _dots(renderer: RendererBase) -> Any:
    return renderer.points_to_pixels(1.0)


def _draw(renderer: RendererBase, element: Element, style: Style, place: Affine2D) -> None:
    style, tag = {**style, **element.attrib}, element.tag.partition("}")[2]
    if transform := element.get("transform"):
        x, y = (*map(float, re.findall(r"-?[\d.]+", transform)), 0)[:2]
        move = Affine2D().scale(x) if transform.startswith("scale") else Affine2D().translate(x, y)
        place = Affine2D(place.get_matrix() @ move.get_matrix())
    if tag == "text":
        _draw_text(renderer, visible(element.text or ""), style, place)
    elif tag == "path":
        _draw_path(renderer, _path(style["d"]), style, place)
    elif tag == "rect":
        left, top, wide, tall = (element.get(name, "0") for name in ("x", "y", "width", "height"))
        _draw_path(renderer, _path(f"M{left} {top}h{wide}v{tall}h-{wide}z"), style, place)
    for child in element:
        _draw(renderer, child, style, place)


def _draw_path(renderer: RendererBase, path: Path, style: Style, place: Affine2D) -> None:
    pen, scale = renderer.new_gc(), place.get_matrix()[0, 0] / _dots(renderer)
    stroke, fill = style.get("stroke", "none"), style["fill"]
    pen.set_foreground("#000" if stroke == "none" else stroke)
    pen.set_linewidth(0 if stroke == "none" else float(style.get("stroke-width", 1)) * scale)
    renderer.draw_path(pen, path, place, None if fill == "none" else to_rgba(fill))
    pen.restore()


def _draw_text(renderer: RendererBase, text: str, style: Style, place: Affine2D) -> None:
    is_bold, is_fixed = style.get("font-weight") == "700", "Mono" in style["font-family"]
    font, width = _typeset(text, is_bold, is_fixed)
    size, scale = float(style["font-size"]), place.get_matrix()[0, 0] / _dots(renderer)
    left = float(style["x"]) - width * size * _ANCHORS[style.get("text-anchor", "start")]
    x, y = place.transform((left, float(style["y"])))
    if len(font.get_family()) > 1:  # not every font can be embedded, but any can be traced
        letters = Affine2D().scale(size * scale * _dots(renderer)).translate(x, y)
        _draw_path(renderer, TextPath((0, 0), text, 1, font), {"fill": style["fill"]}, letters)
        return
    font = font.copy()
    font.set_size(round(size * scale, 2))
    pen = renderer.new_gc()
    pen.set_foreground(style["fill"])
    y = renderer.get_canvas_width_height()[1] - y if renderer.flipy() else y
    renderer.draw_text(pen, x, y, text, font, 0)
    pen.restore()


@lru_cache(maxsize=4096)
def _typeset(text: str, is_bold: bool, is_fixed: bool) -> tuple[FontProperties, float]:
    """Fonts that have all the letters of a text, and its width in ems."""
    own, weight = FONT_NAME + " Mono" * is_fixed, "bold" if is_bold else "normal"
    families = {letter: _family_with(letter, own, weight) for letter in text}
    if missing := "".join(letter for letter, family in families.items() if family is None):
        raise SpiderError(
            f"can't print {text!r:.80}: Matplotlib has no font that sets {missing!r:.30}. Write it "
            "in other letters, save the sheet as .svg and print that from a browser, or install "
            "such a font and the newest Matplotlib, and clear Matplotlib's cache of fonts"
        )
    names = list(dict.fromkeys([own, *map(str, families.values())]))
    font = FontProperties(family=names, weight=weight, size=100)
    return font, text_to_path.get_text_width_height_descent(text, font, ismath=False)[0] / 100


@cache
def _family_with(letter: str, own: str, weight: str) -> str | None:
    if not _CAN_SHAPE and (bidirectional(letter) in ("R", "AL") or category(letter) == "Mc"):
        return None

    def is_in(file: str) -> bool:
        try:
            return bool(get_font(file).get_char_index(ord(letter)))
        except OSError:  # Matplotlib's list may have a font that has since been removed
            return False

    # The font of last resort has every letter, as a box.
    others = (f.name for f in fontManager.ttflist if "Resort" not in f.name and is_in(f.fname))
    for family in chain([own, FONT_NAME], others):
        if is_in(findfont(FontProperties(family=[family], weight=weight))):
            return family
    return None


@lru_cache(maxsize=1024)
def _path(data: str) -> Path:
    parse_path(data, pen := RecordingPen())
    strokes = [(_CODES[verb], points or [(0, 0)]) for verb, points in pen.value if verb in _CODES]
    codes = [code for code, points in strokes for _ in points]
    return Path([point for _, points in strokes for point in points], codes)
