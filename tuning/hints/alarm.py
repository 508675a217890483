"""The value that the hints give away on fixed positions. tests/advice/test_strength.py limits it.

python -m tuning.hints.alarm [--remake]

A player is weak if it judges badly or searches badly, so there are two sets of positions.

- A *quiet* one has so few plans that all were valued beforehand. The stored values do not change
  with the weights, so they show up bad judgement.
- A *deep* one has a good plan that a narrow beam misses, and only that is stored. It is valued
  beside the hint, by the hint's own networks. So other weights may prefer another plan at no cost,
  and a search that can't find as good a plan shows up.

Values are in log-odds of winning. Remake the positions once stronger weights are shipped.
"""

import argparse
import json
from collections.abc import Hashable, Iterator, Sequence
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Any, Final

from tqdm import tqdm

from spider_widget import Game, Move, Position, players
from spider_widget.advice.odds.chances import plan_value
from spider_widget.advice.planning.beam import Effort
from spider_widget.advice.planning.choice import best_plan
from spider_widget.advice.planning.planner import planned
from spider_widget.batch.layers import Reach
from spider_widget.common.slices import finish
from spider_widget.engine.lines import positions_along
from spider_widget.engine.plans import Plan, shortest_plans

from .command import run_command

Case = dict[str, Any]

FILE: Final = Path(__file__).parents[2] / "tests" / "data" / "advice" / "valued-plans.json"
WANTED: Final = {2: {"quiet": 120, "deep": 15}, 4: {"quiet": 300, "deep": 30}}
FIRST_SEED: Final = 9001
WIDE: Final = Effort(width=2000, idle_layers=16, reach=Reach.SPLITS, finalists=200)
NARROW: Final = Effort(width=24, idle_layers=8, reach=Reach.SPLITS, finalists=5)
QUIET: Final = 16  # fewer positions than this can be reached without a new card
IN_DOUBT: Final = 2.0  # a chance between 12% and 88%
TIE: Final = 0.02  # plans that are this close are equally good
CLEAR: Final = 0.2  # a difference between two plans that is worth asking about
MOST_LOSS: Final = 0.5  # at one position, so that no single one decides


def given_away(suits: int, kind: str) -> float:
    """The mean loss of `players.hint` on the "quiet" or the "deep" positions."""
    losses = []
    for case in json.loads(FILE.read_bytes())[str(suits)][kind]:
        position = Position.from_text(case["position"])
        moves = players.hint(position)
        loss = LOSSES[kind](position, moves, case) if moves else MOST_LOSS
        losses.append(min(max(loss, 0), MOST_LOSS))
    return fmean(losses)


def _quiet_loss(position: Position, moves: Sequence[Move], case: Case) -> float:
    losses = {_table_after(position, _moves(position, p)): x for p, x in case["plans"].items()}
    return float(losses.get(_table_after(position, moves), MOST_LOSS))


def _deep_loss(position: Position, moves: Sequence[Move], case: Case) -> float:
    return _lead(position, _moves(position, case["plan"]), moves)


LOSSES: Final = {"quiet": _quiet_loss, "deep": _deep_loss}


def _moves(position: Position, text: str) -> list[Move]:
    game = Game(position=position)
    game.play(text)
    return list(game.moves)


def _text(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))


def _table_after(position: Position, moves: Sequence[Move]) -> Hashable:
    """The same for two plans that leave the same columns, in any order, before any deal."""
    end = positions_along(position, [move for move in moves if not move.is_deal])[-1]
    return tuple(sorted(end.columns))


def _lead(position: Position, plan: Sequence[Move], other: Sequence[Move]) -> float:
    return finish(plan_value(position, plan)) - finish(plan_value(position, other))


def _doubtful_positions(suits: int) -> Iterator[Position]:
    """From games that follow the hints."""
    for seed in count(FIRST_SEED):
        position = Game(suits, seed).position
        while not (seen := position.masked()).is_known and (plan := finish(best_plan(seen))):
            if plan.value > 2 * IN_DOUBT:
                break
            if abs(plan.value) < IN_DOUBT:
                yield seen
            position = positions_along(position, plan.moves)[-1]


def _all_plans(position: Position) -> list[Plan]:
    """Empty unless the position is quiet."""
    met = count(1)
    plans = list(shortest_plans(position, lambda p: p.legal_moves() if next(met) < QUIET else []))
    return plans if next(met) <= QUIET else []


def _quiet_case(position: Position) -> Case | None:
    values = {_text(plan): finish(plan_value(position, plan)) for plan in _all_plans(position)}
    losses = {plan: max(max(values.values()) - TIE - value, 0) for plan, value in values.items()}
    if max(losses.values(), default=0) < CLEAR:
        return None
    return {"plans": {plan: round(loss, 3) for plan, loss in losses.items() if loss < MOST_LOSS}}


def _deep_case(position: Position) -> Case | None:
    wide, narrow = (finish(planned(position, effort)) for effort in (WIDE, NARROW))
    if wide and narrow and _lead(position, wide[0].moves, narrow[0].moves) > CLEAR:
        return {"plan": _text(wide[0].moves)}
    return None


def chosen_cases(suits: int, wanted: dict[str, int]) -> dict[str, list[Case]]:
    """So many positions of each kind."""
    cases: dict[str, list[Case]] = {kind: [] for kind in wanted}
    with tqdm(total=sum(wanted.values()), desc=f"{suits} suits", disable=None) as bar:
        for position in _doubtful_positions(suits):
            for kind, make in ("quiet", _quiet_case), ("deep", _deep_case):
                if len(cases[kind]) < wanted[kind] and (case := make(position)):
                    cases[kind].append({"position": position.to_text(), **case})
                    bar.update()
            if all(len(cases[kind]) == wanted[kind] for kind in wanted):
                break
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--remake", action="store_true", help="first choose and value them anew")
    if parser.parse_args().remake:
        cases = {suits: chosen_cases(suits, wanted) for suits, wanted in WANTED.items()}
        FILE.write_text(json.dumps(cases, indent=0) + "\n", encoding="utf-8")
    for suits, kinds in WANTED.items():
        for kind in kinds:
            print(f"{suits} suits, {kind} positions: {given_away(suits, kind):.4f}")


if __name__ == "__main__":
    run_command(main)
