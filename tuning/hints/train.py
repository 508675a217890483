"""Train the hints' networks by self-play, compare them with the shipped ones, and calibrate them.

python -m tuning.hints.train tuning/hints/recipes/4.toml FOLDER

It needs the `train` extra and a C++ compiler, and writes only to the folder. Run it again to go on
where it was stopped. docs/training.md has the rest.
"""

import argparse
import shutil
import zlib
from pathlib import Path

from spider_widget.advice.model.weights import read_networks

from .calibrate import SHIPPED, calibrate
from .command import run_command
from .compare import comparison
from .recipe import read_recipe
from .run import Run

STEPS = "train", "compare", "calibrate"


def train(run: Run, until: str) -> None:
    print("Ctrl+C stops the run, and the same command goes on with it.", flush=True)
    while not run.is_done:
        figures = ", ".join(f"{name} {value}" for name, value in run.next_round().items())
        print(f"Round {len(run.curve)} of {len(run.recipe.rounds)}: {figures}", flush=True)
    run.write_curve()
    run.write_weights()
    print(f"The weights are in {run.weights}.", flush=True)
    if until == "train":
        return

    # What is measured holds neither for a longer run, nor once other weights are shipped.
    files = [*sorted(SHIPPED.glob("*.npz")), run.weights]
    mark = checksum(files)
    compared = run.folder / f"comparison-{mark}-{run.recipe.held_out_deals}.txt"
    if not compared.exists():
        text = comparison(run.recipe.suits, read_networks(run.weights), run.recipe.held_out_deals)
        compared.write_text(text + "\n", encoding="utf-8")
    print(compared.read_text(encoding="utf-8"), end="", flush=True)
    if until == "compare":
        return

    (trained := run.folder / f"calibrated-{mark}").mkdir(exist_ok=True)
    for file in files:
        shutil.copy(file, trained)
    calibrate(run.folder / f"games-{mark}.jsonl", trained)


def checksum(files: list[Path]) -> str:
    tables = (table for file in files for table in read_networks(file).tables.values())
    return f"{zlib.crc32(b''.join(table.tobytes() for table in tables)):08x}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--until", choices=STEPS, default=STEPS[-1], help="the last step to do")
    options = parser.parse_args()
    train(Run(read_recipe(options.recipe), options.folder), options.until)


if __name__ == "__main__":
    run_command(main)
