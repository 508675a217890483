"""Train the hints' networks by self-play, compare them with the shipped ones, and calibrate them.

python -m tuning.hints.train tuning/hints/recipes/4.toml FOLDER

It needs the `train` extra and a C++ compiler, and writes only to the folder. Run it again to go on
where it was stopped. docs/training.md has the rest.
"""

import argparse
import subprocess
import sys
import zlib
from pathlib import Path

from spider_widget.advice.model.weights import read_networks

from .compare import comparison
from .recipe import read_recipe
from .run import Run

STEPS = "train", "compare", "calibrate"


def train(run: Run, until: str) -> None:
    while not run.is_done:
        point = run.next_round()
        print(f"round {len(run.curve)} of {len(run.recipe.rounds)}: {point}", flush=True)
    weights = run.write_weights()
    print(f"The weights are in {weights}.", flush=True)
    if until == "train":
        return
    # What is measured on these weights must not be taken for that of a longer run.
    networks = read_networks(weights)
    mark = f"{zlib.crc32(b''.join(table.tobytes() for table in networks.tables.values())):08x}"
    compared = run.folder / f"comparison-{mark}-{run.recipe.held_out_deals}.txt"
    if not compared.exists():
        text = comparison(run.recipe.suits, networks, run.recipe.held_out_deals)
        compared.write_text(text + "\n", encoding="utf-8")
    print(compared.read_text(encoding="utf-8"), flush=True)
    if until == "calibrate":
        # In a process of its own, since this one has loaded the shipped weights.
        calibrate = sys.executable, "-m", "tuning.hints.calibrate", "--trained", run.trained
        subprocess.run([*calibrate, run.folder / f"games-{mark}.jsonl"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--until", choices=STEPS, default=STEPS[-1], help="the last step to do")
    options = parser.parse_args()
    try:
        run = Run(read_recipe(options.recipe), options.folder)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    train(run, options.until)


if __name__ == "__main__":
    main()
