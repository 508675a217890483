"""Reads the texts, frames and paths of a printed page from its SVG."""

import re
from math import inf
from typing import NamedTuple
from xml.etree.ElementTree import fromstring


class Text(NamedTuple):
    text: str
    x: float
    y: float
    size: float
    is_bold: bool
    is_board: bool
    is_centred: bool


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x, y):
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Ink:
    """The texts, frames and paths of a page, in points."""

    def __init__(self, svg):
        root = fromstring(svg)
        self.size = tuple(map(float, root.get("viewBox").split()[2:]))
        self.texts, self.frames, self.paths = [], [], []
        self._read(root, {}, 0, 0, 1)
        self.words = " ".join(each.text for each in self.texts if not each.is_centred)
        # The figure lies between the small print and the first label of the answers.
        flush = [each for each in self.texts if each.x == 36 and not each.is_centred]
        top = max(each.y for each in flush if each.size == 8)
        self.labels = {each.text: each for each in flush if each.y > top}
        bottom = min((each.y - 20 for each in self.labels.values()), default=inf)
        self.figure = [each for each in self.texts if top < each.y < bottom]

    def _read(self, element, style, x, y, scale):
        style, tag = style | element.attrib, element.tag.partition("}")[2]
        if transform := element.get("transform"):
            first, *second = numbers_in(transform)
            if second:
                x, y = x + first * scale, y + second[0] * scale
            else:
                scale *= first
        left, top = (at + float(element.get(name, 0)) * scale for at, name in ((x, "x"), (y, "y")))
        if tag == "text":
            looks = "font-weight" in style, "Mono" in style["font-family"], "text-anchor" in style
            self.texts.append(
                Text(element.text, left, top, float(style["font-size"]) * scale, *looks)
            )
        elif tag == "rect" and "stroke" in style:
            width, height = float(style["width"]) * scale, float(style["height"]) * scale
            self.frames.append(Rect(left, top, left + width, top + height))
        elif tag == "path":
            self.paths.append(
                (style["d"], style["fill"], lambda a, b: (x + a * scale, y + b * scale))
            )
        for child in element:
            self._read(child, style, x, y, scale)

    def lines(self, pattern, fill="none"):
        """The points of each stroke that fits a pattern."""
        return [
            [place(*pair) for pair in zip(*[iter(numbers_in(stroke))] * 2, strict=False)]
            for data, its_fill, place in self.paths
            for stroke in re.findall("M[^M]*", data)
            if its_fill == fill and re.fullmatch(pattern, stroke)
        ]

    def written_in(self, frame):
        return " ".join(each.text for each in self.texts if frame.holds(each.x, each.y))

    def boxes_of(self, label):
        """The boxes to the right of a label, down to the next label."""
        top = self.labels[label].y - 14
        bottom = min(
            (each.y - 14 for each in self.labels.values() if each.y - 14 > top), default=inf
        )
        return [frame for frame in self.frames if top <= frame.top < bottom]


def numbers_in(text):
    return [float(each) for each in re.findall(r"-?\d*\.?\d+", text)]
