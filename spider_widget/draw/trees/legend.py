"""The legend below a tree or a map."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..looks import QUIET
from ..parts import Part, in_a_row, stacked
from ..svg import text_at
from ..text import TEXT_SIZE, text_width

ROW = 15


def legend(samples: Mapping[str, Part], notes: Sequence[str], width: float, room: float) -> Part:
    """Each meaning after its sample, and then the notes. It shrinks rather than pass its `room`."""
    entries = [in_a_row(sample, _note(meaning)) for meaning, sample in samples.items()]
    entries += map(_note, filter(None, notes))
    scale = 1.0
    while (part := _in_rows(entries, width / scale).scaled(scale)).height > room:
        scale *= 0.95
    return part._replace(width=width)


def _in_rows(entries: Sequence[Part], width: float) -> Part:
    rows: list[list[Part]] = [[]]
    for entry in entries:
        if rows[-1] and in_a_row(*rows[-1], entry, gap=12).width > width:
            rows.append([])
        rows[-1].append(entry)
    return stacked(*(in_a_row(*row, gap=12) for row in rows))


def _note(text: str) -> Part:
    return Part(text_at(0, 14, text, f'font-size="{TEXT_SIZE}" {QUIET}'), text_width(text), ROW)
