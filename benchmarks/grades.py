"""What the grades far ahead and far behind are worth, and how the error rate orders players.

python -m benchmarks.grades FIGURE ROWS.jsonl [--games N4 N2 N1]

The playouts and reports are kept in the file, so a run can be resumed.
`--games` says how many deals to take at four suits, at two and at one.
"""

import math
from collections import defaultdict
from collections.abc import Callable

import numpy as np

import spider_widget as spider
from benchmarks.command import Sizes, run
from benchmarks.odds import rows, with_error
from spider_widget.advice.odds.chances import odds_of
from spider_widget.advice.planning.choice import best_moves
from spider_widget.advice.review.grades import grade_of, severity
from spider_widget.advice.review.report import reporting
from spider_widget.common.slices import finish
from spider_widget.engine.lines import positions_along
from tuning.hints.games import Log, Row

SAMPLES = 6
SETTLED = 0.003  # a playout stops at a chance so near to 0 or 1, and counts as that chance
EARLY = 8  # decisions, after which the chance in a playout is noted too
LARGE = 0.045  # a cost that is graded wherever it happens

Player = Callable[[spider.Position], list[spider.Move] | None]


def game_of(player: Player, suits: int, seed: int) -> spider.Game:
    game = spider.Game(suits, seed)
    while moves := player(game.position):
        game.play(moves)
    return game


def report_on(game: spider.Game) -> spider.Report:
    return finish(reporting(list(game.history)))


def played_out(start: spider.Position, moves: list[spider.Move], most: float) -> list[float]:
    """The chance after some more decisions of the hints, and after `most` or at the end."""
    position, chances = positions_along(start, moves)[-1], list[float]()
    while True:
        chances.append(chance := finish(odds_of(position.masked())).chance or 0)
        goes_on = SETTLED < chance < 1 - SETTLED and len(chances) <= most
        if not (plan := best_moves(position) if goes_on else None):
            return [chances[: EARLY + 1][-1], chance]
        position = positions_along(position, plan)[-1]


def small_costs(suits: int, seed: int) -> Row:
    """Graded decisions that cost under 5 points, far ahead or behind, beside the better plans."""
    found = []
    player = spider.players.tips if seed % 2 else spider.players.greedy
    for each in report_on(game_of(player, suits, seed)).mistakes:
        if each.best and (each.loss or 0) < LARGE and not 0.2 < (each.chance or 0) < 0.9:
            seen = each.node.position.masked()
            samples = [seen.sample(1000 * each.node.depth + i) for i in range(SAMPLES)]
            # Far ahead, whole games are long and almost all won, so they would show nothing.
            most = EARLY if (each.chance or 0) > 0.5 else math.inf
            plans = each.best.moves, each.moves
            pairs = [[played_out(sample, plan, most) for plan in plans] for sample in samples]
            found.append({"chance": each.chance, "loss": each.loss, "pairs": pairs})
    return {"decisions": found}


def playouts(log: Log, sizes: Sizes) -> None:
    """The stated cost of those decisions against what the playouts found."""
    groups = defaultdict(list)
    for suits, n in sizes.items():
        for each in (d for row in rows(log, small_costs, suits, n) for d in row["decisions"]):
            side = "ahead" if each["chance"] > 0.5 else "behind"
            grade = grade_of(severity(each["chance"], each["chance"] - each["loss"]))
            gaps = np.mean([np.subtract(*pair) for pair in each["pairs"]], axis=0)
            for group in side, f"{side}, {suits} suits", f"{side}, {grade}":
                groups[group].append((each["loss"], *gaps))
    for group, figures in sorted(groups.items()):
        if len(figures) > 1:
            stated, early, final = np.array(figures).T
            print(f"{group}, {len(stated)} decisions: stated {stated.mean():.3f}")
            at_the_end = f", at the end {with_error(final)}" * group.startswith("behind")
            print(f"  after {EARLY} more {with_error(early)}{at_the_end}")


def hints_move_by_move(position: spider.Position) -> list[spider.Move] | None:
    """It asks again after each move, so it sometimes gives up a plan that it had."""
    return (best_moves(position) or [])[:1]


PLAYERS: dict[str, Player] = {
    "hints": spider.players.hint,
    "hints, move by move": hints_move_by_move,
    "tips": spider.players.tips,
    "greedy": spider.players.greedy,
    "random": spider.players.random,
}


def reports_on_all(suits: int, seed: int) -> Row:
    reports = {name: report_on(game_of(player, suits, seed)) for name, player in PLAYERS.items()}
    return {
        name: {"rate": report.error_rate, "losses": [each.loss for each in report.mistakes]}
        for name, report in reports.items()
    }


def players(log: Log, sizes: Sizes) -> None:
    """Each player's error rate and grades, and how many of those cost 5 points or more."""
    for suits, n in sizes.items():
        games = rows(log, reports_on_all, suits, n)
        for name in PLAYERS:
            rate = with_error([game[name]["rate"] for game in games])
            losses = [game[name]["losses"] for game in games]
            large = [[loss for loss in each if loss >= LARGE] for each in losses]
            print(f"{suits} suits, {name}: error rate {rate}; {sum(map(len, losses))} grades")
            print(f"  {losses.count([])} of {n} games have none, {large.count([])} no large one")


if __name__ == "__main__":
    run(__doc__, [playouts, players], games=[30, 10, 30])
