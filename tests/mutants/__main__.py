"""Tries the checks on every mutant of the right answers, and prints each wrong verdict."""

import resource
import sys
from argparse import ArgumentParser
from collections import Counter

from .answers import ANSWERS
from .verdicts import fault, programs

parser = ArgumentParser(description=__doc__)
parser.add_argument("exercises", nargs="*", default=ANSWERS, help="all, if none is named")
parser.add_argument("--seeds", nargs="+", default=["0", "1"], help="for the checks")
options = parser.parse_args()

# A mutant may spell out an endless iterator, which no count of lines can stop.
resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))

faults = 0
for exercise in options.exercises:
    counts = Counter()
    for answer in ANSWERS[exercise]:
        for program in programs(exercise, answer):
            counts[is_right := program.is_right()] += 1
            if complaint := fault(program, is_right, options.seeds):
                faults += 1
                print(complaint, flush=True)
    print(f"{exercise}: {counts[False]} wrong, {counts[True]} right, {counts[None]} undecided")
sys.exit(f"{faults} wrong verdicts" if faults else 0)
