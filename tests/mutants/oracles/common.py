"""The list of the oracles, and what they share."""

from functools import cache
from math import isclose
from random import Random

ORACLES = {}


class UndecidedError(Exception):
    """The answer is so near a threshold that chance decides."""


def oracle(exercise, cases):
    """Register `judge(answer, case)`, and `cases(random)`, which are made once."""

    def register(judge):
        ORACLES[exercise] = judge, cache(lambda: list(cases(Random(exercise))))
        return judge

    return register


def is_close(given, right):
    return isinstance(given + 0.0, float) and isclose(given, right, rel_tol=1e-7, abs_tol=1e-9)


# Positions
