"""The command line of the benchmarks that keep their games in a file."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

from tuning.hints.games import Log

Sizes = dict[int, int]  # how many games, by suits


def run(about: str, figures: Sequence[Callable[[Log, Sizes], None]], games: list[int]) -> None:
    """Work out the figure that is named, by default on so many games at four, two and one suits."""
    by_name = {figure.__name__: figure for figure in figures}
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("figure", choices=by_name)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, nargs="+", default=games, metavar="N")
    options = parser.parse_args()
    sizes = {suits: n for suits, n in zip((4, 2, 1), options.games, strict=False) if n}
    by_name[options.figure](Log(options.file), sizes)
