"""Where the games of an experiment begin: numbered deals, or positions that were given."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Final, NamedTuple

import numpy as np

from ..common.errors import SpiderError, whole_number
from ..engine.deals import DealNumber
from ..engine.position import Position, check_position, under_rule

USUAL_SEEDS: Final = range(1, 101)


class Start(NamedTuple):
    seed: int  # for a position that was given, its index
    position: Position
    deal: DealNumber | None = None

    def __str__(self) -> str:
        return f"{'deal' if self.deal else 'position'} {self.seed}"


def starts_from(
    suits: int | None,
    seeds: Iterable[int] | None,
    numbering: str | None,
    positions: Iterable[Position] | None,
    deal_on_empty: bool | None,
) -> list[Start]:
    """Check the arguments that say what is to be played."""
    if positions is None:
        starts = _numbered(
            1 if suits is None else suits,
            USUAL_SEEDS if seeds is None else seeds,
            "kpat" if numbering is None else numbering,
        )
    elif any(given is not None for given in (suits, seeds, numbering)):
        raise SpiderError("give either positions, or suits, seeds and numbering: not both")
    else:
        starts = _given(positions)
    if deal_on_empty is None:
        return starts
    return [start._replace(position=under_rule(start.position, deal_on_empty)) for start in starts]


def _numbered(suits: int, seeds: Iterable[int], numbering: str) -> list[Start]:
    numbers = _listed("seeds", seeds, "deal numbers, such as range(1, 101)")
    deals = [DealNumber.checked(suits, whole_number("seed", n, 1), numbering) for n in numbers]
    [(seed, times)] = Counter(deal.seed for deal in deals).most_common(1)
    if times > 1:
        raise SpiderError(
            f"seed {seed} is given {times} times, but the intervals count each game as another "
            "deal: give each seed once"
        )
    return [Start(deal.seed, deal.position(), deal) for deal in deals]


def _given(positions: Iterable[Position]) -> list[Start]:
    starts = []
    for index, given in enumerate(_listed("positions", positions, "a list of positions")):
        position = check_position(given)
        if not position.is_known:
            raise SpiderError(
                f"position {index} has unknown cards, so nobody could turn them: "
                "deal them with position.sample(seed). The player is still shown it masked"
            )
        starts.append(Start(index, position))
    return starts


def _listed(name: str, given: Iterable[Any], expected: str) -> list[Any]:
    if isinstance(given, str | bytes) or not np.iterable(given):
        raise SpiderError(f"{name} must be {expected}, not {given!r:.40}")
    if not (items := list(given)):
        raise SpiderError(f"{name} is empty: give at least one")
    return items
