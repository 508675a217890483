"""Build the manual and its reference as one site. Any warning or broken link is an error."""

import argparse
import sys
from pathlib import Path

from sphinx.cmd.build import build_main

TOOLS = Path(__file__).resolve().parent
ROOT = TOOLS.parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 run.py docs", description=__doc__)
    parser.add_argument("--folder", type=Path, default=ROOT / "dist" / "docs", help="for the site")
    folder = parser.parse_args().folder.resolve()
    # A fresh environment, or a page that has not changed would not repeat its warnings.
    strictly = ["--fail-on-warning", "--fresh-env", "--quiet"]
    if build_main([*strictly, "--conf-dir", str(TOOLS), str(ROOT), str(folder)]):
        sys.exit("The manual has the faults above.")
    print(f"Open {(folder / 'README.html').as_uri()}")


if __name__ == "__main__":
    main()
