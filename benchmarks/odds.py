"""How true the odds and the reports are, on deals that the calibration was not fitted to.

python -m benchmarks.odds FIGURE GAMES.jsonl [--games N4 N2 N1]

The games are kept in the file, so that several figures share them and a run can be resumed.
`--games` says how many to take at four suits, at two and at one.
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import spider_widget as spider
from benchmarks.command import Sizes, run
from spider_widget.advice.model.calibration import calibration_for
from spider_widget.advice.odds.chances import odds_after, odds_of, plan_value
from spider_widget.advice.odds.playouts import outcomes
from spider_widget.advice.planning.beam import Effort
from spider_widget.advice.planning.choice import analysing
from spider_widget.advice.planning.efforts import USUAL, second_effort
from spider_widget.advice.planning.planner import planned
from spider_widget.advice.review.grades import Grade
from spider_widget.batch.layers import Reach
from spider_widget.common.intervals import wilson_interval
from spider_widget.common.slices import clear_caches, finish
from spider_widget.engine.lines import positions_along, turned_columns
from tuning.hints.games import (
    Log,
    Maker,
    Row,
    after_tips,
    from_the_start,
    tips_game,
    valued_positions,
)
from tuning.hints.reliability import Forecasts, Reliability, plot

FIRST_SEED = 5001
PLOT = Path(__file__).parent.parent / "docs" / "reliability.svg"


def wider(seen: spider.Position) -> Effort:
    """Five times the hints' width, and every move."""
    usual = second_effort(seen) or USUAL
    return replace(
        usual, width=5 * usual.width, idle_layers=usual.idle_layers + 2, reach=Reach.EVERYTHING
    )


def rows(log: Log, make: Maker, suits: int, games: int) -> list[Row]:
    return log.rows({(make, suits): games}, FIRST_SEED)


def with_error(sample: Sequence[float] | NDArray[np.float64]) -> str:
    """A mean, and half the width of its 95% interval."""
    return f"{np.mean(sample):+.3f} ± {1.96 * np.std(sample, ddof=1) / len(sample) ** 0.5:.3f}"


def estimates(game: Row) -> list[float]:
    """The calibrated chances in a game. The solver's proofs would flatter, and are left out."""
    return [
        calibration_for(position).chance(position, value)
        for position, value in valued_positions(game)
        if value is not None and np.isfinite(value)
    ]


def hints(log: Log, sizes: Sizes) -> None:
    """Wins in games that follow the hints, reliability at every decision, and the mean luck."""
    curves = {}
    for suits, n in sizes.items():
        games = [(estimates(row), row["won"]) for row in rows(log, from_the_start, suits, n)]
        curves[f"{suits} suits, {n} games"] = curve = Reliability(games)
        # The hints' own choices cost nothing, so their luck is the result less the first chance.
        luck = with_error([won - chances[0] for chances, won in games])
        wins = sum(won for _, won in games)
        low, high = wilson_interval(wins, n)
        print(f"{suits} suits: won {wins}, {wins / n:.1%} ({low:.1%} to {high:.1%})")
        print(f"  {curve}\n  mean luck {luck}")
    plot(curves, PLOT)


def tips(log: Log, sizes: Sizes) -> None:
    """Reliability at one position of each game of the tips, where the hints then take over."""
    for suits, n in sizes.items():
        games = [
            (estimates(row), row["won"]) for row in rows(log, after_tips, suits, n) if "won" in row
        ]
        print(f"{suits} suits: {Reliability([(chances[:1], won) for chances, won in games])}")
        print(f"  with the decisions that follow: {Reliability(games)}")


def report_on_tips(suits: int, seed: int) -> Row:
    game = tips_game(suits, seed)
    started = time.process_time()
    report = game.report()
    return {"seconds": time.process_time() - started, "luck": report.luck, "rows": report.rows}


def luck(log: Log, sizes: Sizes) -> None:
    """The mean luck in reports on games of the tips, and the time that a report takes."""
    for suits, n in sizes.items():
        reports = rows(log, report_on_tips, suits, n)
        median, longest = np.percentile([report["seconds"] for report in reports], [50, 100])
        grades = [row["grade"] for report in reports for row in report["rows"]]
        counts = ", ".join(f"{grade} {grades.count(grade) / n:.1f}" for grade in Grade)
        print(f"{suits} suits: mean luck {with_error([report['luck'] for report in reports])}")
        print(f"  a report: median {median:.1f} s, longest {longest:.1f}; in each: {counts}")


def blunders(log: Log, sizes: Sizes) -> None:
    """Each decision of the tips that cost 20 points, and the better plan, on one sample."""

    def blunders_played_out(suits: int, seed: int) -> Row:
        nodes, pairs = list(tips_game(suits, seed).history), []
        for row in log.row(report_on_tips, suits, seed)["rows"]:
            if row["grade"] and round(row["loss"], 2) >= 0.2:
                sample = nodes[row["move"] - 1].position.masked().sample(seed)
                best, played = outcomes(sample, [row["best"].split(), row["moves"].split()])
                pairs.append((row["loss"], best - played))
        return {"pairs": pairs}

    games = [row for suits, n in sizes.items() for row in rows(log, blunders_played_out, suits, n)]
    stated, found = np.array([pair for game in games for pair in game["pairs"]]).T
    print(f"{len(stated)} blunders: stated cost {stated.mean():.3f}, found {with_error(found)}")
    print(f"share confirmed: {with_error(found / stated.mean())}")


def noise(log: Log, sizes: Sizes) -> None:
    """What good plans are charged: the hint when it is judged afresh, and a wider search's plan."""
    costs: dict[str, list[float]] = {"the hint": [], "a wider search's plan": []}
    for seen in positions(log, sizes, every=4):
        [best], other = finish(analysing(seen, 1)), finish(planned(seen, wider(seen)))[0]
        chance, end = finish(odds_of(seen)).chance or 0, positions_along(seen, best.moves)[-1]
        if 0.1 < chance < 0.9 and (best.moves[-1].is_deal or turned_columns(seen, end)):
            lag = best.value - finish(plan_value(seen, best.moves))
            costs["the hint"].append(chance - calibration_for(seen).chance_behind(chance, lag))
            if (after := finish(odds_after(seen, other.moves)).chance) is not None:
                costs["a wider search's plan"].append(chance - after)
    for name, each in costs.items():
        usual, rare, most = np.percentile(each, [95, 99, 100])
        print(f"{name}, {len(each)} times: 95% under {usual:.3f}, 99% {rare:.3f}, most {most:.3f}")


def positions(log: Log, sizes: Sizes, every: int = 1) -> list[spider.Position]:
    """Where the hints gave a plan, in the recorded games."""
    games = [row for suits, n in sizes.items() for row in rows(log, from_the_start, suits, n)]
    found = [seen for game in games for seen, value in valued_positions(game) if value is not None]
    return found[::every]


def speed(log: Log, sizes: Sizes) -> None:
    """CPU time of `analyse` against a hint's, and of a report on a game of the hints."""
    works: dict[str, Callable[[spider.Position], object]] = {
        "a hint's moves": spider.players.hint,
        "hint": spider.hint,
        "analyse": spider.analyse,
    }
    seconds = np.array(
        [[timed(work, seen) for work in works.values()] for seen in positions(log, sizes, every=4)]
    )
    for name, each in zip(works, seconds.T, strict=True):
        mean, median = 1000 * each.mean(), 1000 * np.median(each)
        print(f"{name}, {len(each)} times: mean {mean:.0f} ms, median {median:.0f}")
    reports = []
    for row in (row for suits, n in sizes.items() for row in rows(log, from_the_start, suits, n)):
        game = spider.Game(row["suits"], row["seed"])
        game.play(" ".join(row["plans"]))
        reports.append((timed(spider.Game.report, game), game.report().loss))
    times, losses = np.array(reports).T
    print(f"{len(times)} reports: median {np.median(times):.1f} s, longest {times.max():.1f}")
    print(f"  the most that one charged the hints: {losses.max():.3f}")


def timed(work: Callable[[Any], object], argument: object) -> float:
    """CPU time with nothing cached."""
    clear_caches()
    started = time.process_time()
    work(argument)
    return time.process_time() - started


def dealing_on_empty(suits: int, seed: int) -> Row:
    """The hints play under the easier rule. Their chances are those that a user is given."""
    position = spider.Game(suits, seed, deal_on_empty=True).position
    stated, onto_gaps = [], 0
    while found := spider.hint(position):
        stated.append((found.basis, found.chance))
        *_, last_but_one, position = positions_along(position, found.moves)
        onto_gaps += found.moves[-1].is_deal and not all(last_but_one.columns)
    return {"stated": stated, "onto_gaps": onto_gaps, "won": position.is_won}


def empty(log: Log, sizes: Sizes) -> None:
    """Wins and reliability when a deal may go onto an empty column."""
    for suits, n in sizes.items():
        games = rows(log, dealing_on_empty, suits, n)
        forecasts: Forecasts = [
            ([chance for basis, chance in game["stated"] if basis == "estimated"], game["won"])
            for game in games
        ]
        bases = Counter(basis for game in games for basis, _ in game["stated"])
        wins, onto_gaps = (sum(game[key] for game in games) for key in ("won", "onto_gaps"))
        print(f"{suits} suits: won {wins} of {n}, with {onto_gaps} deals onto an empty column")
        print(f"  chances: {dict(bases)}\n  {Reliability(forecasts)}")


if __name__ == "__main__":
    run(__doc__, [hints, tips, luck, blunders, noise, speed, empty], games=[500, 500])
