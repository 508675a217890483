import itertools

import pytest

from spider_widget import Game, Position, SpiderError, solve
from spider_widget.common import slices
from spider_widget.engine.deals import DealNumber
from spider_widget.engine.lines import positions_along, straightened
from spider_widget.solver import proof, schedule, solving

from support import SMALL_GAMES, WINS, replay, small_position, wander

DEAD_END = "ranks: 3\na: AS 3S 2S\nb: AH 2H 3H"


def fewest_moves(start):
    """Plain exhaustive search with the engine."""
    distance, queue = {start: 0}, [start]
    for position in queue:
        if position.is_won:
            return distance[position]
        for child in map(position.after, position.legal_moves()):
            if child not in distance:
                distance[child] = distance[position] + 1
                queue.append(child)
    return None


def check_verdict(position, fewest, **options):
    solution = solve(position, nodes=10**6, **options)
    assert solution.verdict == ("unwinnable" if fewest is None else "winnable")
    assert replay(position, solution.moves).is_won == (fewest is not None)
    return solution


@pytest.mark.parametrize("case", SMALL_GAMES, ids=lambda case: case["name"])
@pytest.mark.parametrize("rule", ["fewest_moves", "fewest_moves_with_deal_on_empty"])
def test_edge_cases_and_their_shortest_wins(case, rule):
    position = Position.from_text(case["text"], deal_on_empty=rule != "fewest_moves")
    assert len(check_verdict(position, case[rule], shorten=True).moves) == (case[rule] or 0)


def test_verdicts_equal_exhaustive_search_on_small_games():
    games = [small_position(seed, most_cards=10) for seed in range(400)]
    verdicts = [check_verdict(game, fewest_moves(game)).verdict for game in games]
    assert min(map(verdicts.count, ["winnable", "unwinnable"])) > 50


@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.parametrize("deal_on_empty", [False, True])
def test_full_deals_are_won_without_detours(suits, deal_on_empty):
    position = Game(suits, 3, deal_on_empty=deal_on_empty).position
    moves = solve(position, nodes=10**6).moves
    passed = positions_along(position, moves)
    assert passed[-1].is_won
    assert len(set(passed)) == len(passed)
    assert straightened(position, moves)[0] == moves


def test_shortening_shortens():
    position = Game(2, 1).position
    short = solve(position, nodes=40_000, shorten=True)
    assert replay(position, short.moves).is_won
    assert len(short.moves) < len(solve(position).moves)


def test_a_node_budget_is_kept_and_repeats():
    position = Game(4, 1).position
    first, second = (solve(position, nodes=3000) for _ in range(2))
    assert first == second
    assert (first.verdict, first.moves) == ("unknown", [])
    assert 2000 < first.nodes <= 3000


def test_a_time_budget_counts_only_the_slices(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(schedule.time, "perf_counter", lambda: next(ticks) / 100)
    search, taken = solving(Game(4, 1).position, seconds=0.5), 0
    with pytest.raises(StopIteration) as end:
        while True:
            next(search)
            taken += 1
            next(itertools.islice(ticks, 1000, None))  # the table does something else
    assert taken > 10
    assert end.value.value.verdict == "unknown"
    assert 0.5 <= end.value.value.seconds < 0.55


def test_a_search_too_big_to_finish_proves_nothing(monkeypatch):
    monkeypatch.setattr(proof, "MOST_POSITIONS", 0)
    assert solve(Position.from_text(DEAD_END), nodes=500).verdict == "unknown"


def test_a_dead_end_of_a_real_game_is_proved():
    position = wander(Game(4, 1).position, 400, seed=1)
    assert not position.stock
    check_verdict(position, fewest_moves(position))


def test_one_column_may_hold_the_whole_deck():
    ranks = " ".join(f"{rank}S" for rank in "A23456789TJQK")
    position = Position.from_text("a: " + " ".join([ranks] * 8) + "\nb:\nc:")
    check_verdict(position, fewest=104)


def test_a_buried_set_keeps_the_runs_around_it_apart():
    position = Position.from_text("ranks: 3\na: 3S 3H 2H AH 2S\nb: AS\nc:")
    check_verdict(position, fewest_moves(position))


def test_a_won_position_needs_no_move():
    solution = solve(replay(Game(1, 1).position, WINS[0]["moves"].split()))
    assert (solution.verdict, solution.moves) == ("winnable", [])


def test_the_layers_describe_the_winning_pass():
    solution = Game(1, 1).solve()
    assert [row.layer for row in solution.layers] == list(range(len(solution.layers)))
    assert {row.stage for row in solution.layers} == set(range(6))
    assert max(row.width for row in solution.layers) == solution.width
    assert solution.layers[0].cost > solution.layers[-1].cost == 0
    assert repr(solution).startswith(f"<Solution: winnable in {len(solution.moves)} moves;")


def test_a_long_solve_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(slices, "QUIET_SECONDS", 0)
    solve(Game(1, 1).position)
    assert "Solving" in capsys.readouterr().err


def test_detours_are_taken_out():
    game = Game(position=Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2S\nd: 2H\ne:"))
    game.play("ae ed de bd ec")
    moves, end = straightened(game.history.root.position, game.moves)
    assert (sorted(map(str, moves)), end) == (["ac1", "bd1"], game.position)


def test_unknown_cards_point_to_hint_and_sample():
    with pytest.raises(SpiderError, match=r"hint\(position\).*sample"):
        solve(Game().position.masked())


@pytest.mark.parametrize(
    "options",
    [{"seconds": 0}, {"seconds": "1"}, {"seconds": None}, {"nodes": 0.5}, {"shorten": "yes"}],
)
def test_wrong_budgets_are_named(options):
    with pytest.raises(SpiderError, match=next(iter(options))):
        solve(Game().position, **options)


def test_winnable_deals_come_with_a_proof(monkeypatch):
    seeds = iter([14934, 3])
    monkeypatch.setattr("spider_widget.solver.winnable._NODES_FOR_A_RANDOM_DEAL", 100_000)
    monkeypatch.setattr(DealNumber, "checked", lambda *_: DealNumber(4, next(seeds), "pysol"))
    assert Game(4, numbering="pysol", winnable=True).seed == 3
    with pytest.raises(SpiderError, match="can't be won"):
        Game(position=Position.from_text(DEAD_END), winnable=True)
