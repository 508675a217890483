"""The legend below a tree or a map."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..looks import QUIET
from ..parts import Part, in_a_row, stacked
from ..svg import text_at
from ..text import TEXT_SIZE, text_width


def legend(samples: Mapping[str, Part], notes: Sequence[str], width: float) -> Part:
    """Each meaning after its sample, and then the notes, in as many rows as they need."""
    entries = [in_a_row(sample, _note(meaning)) for meaning, sample in samples.items()]
    rows: list[list[Part]] = [[]]
    for entry in [*entries, *map(_note, filter(None, notes))]:
        if rows[-1] and in_a_row(*rows[-1], entry, gap=12).width > width:
            rows.append([])
        rows[-1].append(entry)
    return stacked(*(in_a_row(*row, gap=12) for row in rows))._replace(width=width)


def _note(text: str) -> Part:
    return Part(text_at(0, 14, text, f'font-size="{TEXT_SIZE}" {QUIET}'), text_width(text), 15)
