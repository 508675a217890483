"""Compare weights with the shipped ones, on deals that training never sees.

python -m tuning.hints.compare FOLDER/4.npz [--deals 4000]

The file's name says how many suits the weights are for.
"""

import argparse
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from tqdm import trange

from spider_widget.advice.model.weights import Networks, read_networks, stored_networks
from spider_widget.advice.planning.efforts import SECOND_IDLE_LAYERS, SECOND_WIDTHS, USUAL

from ..native import Floats
from .command import run_command
from .playing import SUITS, Effort, Player

JUDGE, SAMPLES = Effort(width=12, idle_layers=6, finalists=3), 5  # for the luck of each new card


def as_the_hints(suits: int) -> Effort:
    second_widths = SECOND_WIDTHS if suits == 4 else ()
    return Effort(
        USUAL.width, USUAL.idle_layers, USUAL.finalists, second_widths, SECOND_IDLE_LAYERS
    )


def played(suits: int, networks: Networks, deals: int, effort: Effort) -> Floats:
    """For each deal: whether it was won, and that less its luck."""
    player = Player(suits)
    player.use_stored(networks)
    seeds = trange(deals, desc="Comparing", leave=False, disable=None)
    won, luck = np.vstack([player.game(seed, effort, JUDGE, SAMPLES) for seed in seeds]).T
    return np.stack([won, won - luck], axis=1)


def comparison(suits: int, networks: Networks, deals: int) -> str:
    new, shipped = (
        played(suits, each, deals, as_the_hints(suits))
        for each in (networks, stored_networks(suits))
    )
    lines = [f"{deals} held-out deals, in per cent with 95% intervals: won; without luck"]
    for name, games in {"new": new, "shipped": shipped, "difference": new - shipped}.items():
        means, margins = 100 * games.mean(axis=0), 196 * games.std(axis=0, ddof=1) / deals**0.5
        figures = (
            f"{mean:.1f} ± {margin:.1f}" for mean, margin in zip(means, margins, strict=True)
        )
        lines.append(f"{name}: {'; '.join(figures)}")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--deals", type=int, default=4000)
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("an interval needs at least 2 deals")
    if options.weights.name not in [f"{suits}.npz" for suits in SUITS]:
        parser.error(f"{options.weights} must be called 1.npz, 2.npz or 4.npz, for its suits")
    try:
        networks = read_networks(options.weights)
    except (BadZipFile, EOFError, KeyError, ValueError):
        parser.error(f"{options.weights} does not hold the hints' weights")
    print(comparison(int(options.weights.stem), networks, options.deals))


if __name__ == "__main__":
    run_command(main)
