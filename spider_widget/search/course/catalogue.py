"""The named puzzles. `tuning/puzzles/find.py` found them, and writes `puzzles.toml`."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property
from html import escape
from importlib.resources import files
from typing import Any

from ...common.errors import NoSuchKeyError
from ...engine.position import Position

HEADINGS = "puzzle", "positions", "fewest moves", "point"


class Puzzles(Mapping[str, Position]):
    """Small games by name, each with one point to make. In a notebook it shows as a table.

    >>> print(puzzles["first-steps"].ranks)
    3
    """

    @cached_property
    def _entries(self) -> dict[str, dict[str, Any]]:
        return tomllib.loads(files(__package__).joinpath("puzzles.toml").read_text("utf-8"))

    def __getitem__(self, name: str) -> Position:
        if not isinstance(name, str) or name not in self._entries:
            raise NoSuchKeyError(f"there is no puzzle {name!r}: choose from {', '.join(self)}")
        return Position.from_text(self._entries[name]["text"])

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def _rows(self) -> list[tuple[str, ...]]:
        return [
            (name, f"{entry['positions']:,}", str(entry.get("fewest_moves", "-")), entry["point"])
            for name, entry in self._entries.items()
        ]

    def __repr__(self) -> str:
        return "\n".join("{:<15}{:>10}{:>14}  {}".format(*row) for row in [HEADINGS, *self._rows()])

    def _repr_html_(self) -> str:
        def row(tag: str, cells: tuple[str, ...]) -> str:
            sides = zip(("left", "right", "right", "left"), map(escape, cells), strict=True)
            return "".join(f'<{tag} style="text-align:{s}">{text}</{tag}>' for s, text in sides)

        body = "".join(f"<tr>{row('td', cells)}</tr>" for cells in self._rows())
        return f"<table><thead><tr>{row('th', HEADINGS)}</tr></thead><tbody>{body}</tbody></table>"


puzzles = Puzzles()
