from fractions import Fraction
from hashlib import sha256
from math import inf

import pytest
from search_oracle import chance_of_winning, distances, reachable, worlds

from spider_widget import Game, SpiderError, search
from spider_widget.search import Problem, puzzles, random_puzzle

from support import replay


def both(point):
    """Run a test on the named puzzle, and on a generated one that is to make the same point."""
    makers = {
        "named": lambda: puzzles[point],
        "made": lambda: random_puzzle(1, ranks=4, point=point),
    }
    return pytest.mark.parametrize("make", makers.values(), ids=makers)


def openings(start):
    """The start, the exact distances, and the first moves that keep the win."""
    exact = distances(start)
    return start, exact, [str(m) for m in start.legal_moves() if exact[start.after(m)] < inf]


@pytest.mark.parametrize("row", puzzles._rows(), ids=lambda row: row[0])
def test_the_listed_size_and_length_are_true(row):
    name, size, fewest, _ = row
    game = Game(position=puzzles[name])
    assert f"{len(reachable(game.position)):,}" == size
    moves = search.bfs(Problem(game.position)).moves
    assert str(len(moves) if moves else "-") == fewest
    game.play(moves or [])
    assert (game.status == "won") == (name != "merry-go-round")


def test_first_steps_has_a_dead_end():
    assert {p.status for p in reachable(puzzles["first-steps"])} == {"playing", "won", "stuck"}


def test_merry_go_round_always_has_a_move():
    assert all(reachable(puzzles["merry-go-round"]).values())


@both("trap")
def test_trap_has_one_good_opening(make):
    start, _, winning = openings(make())
    assert len(winning) == 1 < len(start.legal_moves()) - 1


@both("deal-now")
def test_deal_now(make):
    start, _, winning = openings(make())
    assert winning == ["deal"]
    assert len(start.legal_moves()) > 1


@both("deal-later")
def test_deal_later(make):
    start, exact, _ = openings(make())
    early = [start, *(start.after(move) for move in start.legal_moves() if not move.is_deal)]
    assert {exact[position.after("deal")] for position in early} == {inf}


@both("break-a-run")
def test_break_a_run(make):
    def splits(position, move):
        cards = position.columns[move.source][-move.count - 1 :]
        upper, lower = cards[0], cards[-move.count]
        return (upper.suit, upper.rank) == (lower.suit, lower.rank + 1)

    kept = reachable(make(), lambda p: [m for m in p.legal_moves() if not splits(p, m)])
    assert not any(position.is_won for position in kept)


@both("false-friend")
def test_false_friend(make):
    start, exact, _ = openings(make())
    assert len(search.greedy(Problem(start)).moves) >= exact[start] + 3


@both("lucky-deal")
def test_lucky_deal(make):
    def move_for_each_link(position):
        in_stock = sum(card.rank < position.ranks for row in position.stock for card in row)
        return search.missing_links(position) - len(position.stock) + in_stock

    start, exact, _ = openings(make())
    assert len(search.astar(Problem(start), move_for_each_link).moves) > exact[start]


def test_crossroads():
    problem = Problem(puzzles["crossroads"])
    assert search.bfs(problem, graph=False).expanded > 30 * search.bfs(problem).expanded


def test_gamble():
    start = puzzles["gamble"]
    assert chance_of_winning(start, ["deal"]) == Fraction(1, 3)
    assert chance_of_winning(start, ["ba", "deal"]) == chance_of_winning(start) == Fraction(2, 3)


def test_safe_or_likely():
    start = puzzles["safe-or-likely"]
    assert chance_of_winning(start, ["deal"]) == Fraction(2, 3)
    assert chance_of_winning(start, ["ba", "deal"]) == 1


def test_no_peeking():
    start, quick, slow = puzzles["no-peeking"], ["deal"], ["ab", "deal"]

    def won_by_peeking(plan):
        ends = [replay(world, plan) for world in worlds(start)]
        return sum(distances(end)[end] < inf for end in ends)

    assert won_by_peeking(quick) > won_by_peeking(slow)
    assert chance_of_winning(start, quick) < chance_of_winning(start, slow)


def test_long_haul():
    problem = Problem(puzzles["long-haul"])
    assert (
        2 * search.astar(problem, search.blocked_links).expanded <= search.astar(problem).expanded
    )


def test_labyrinth():
    result = search.astar(Problem(puzzles["labyrinth"]))
    assert len(result.moves) > 20
    assert result.expanded < 100


def test_an_unknown_name_lists_the_known_ones():
    assert "maze" not in puzzles
    assert "labyrinth" in repr(puzzles)
    assert "<td" in puzzles._repr_html_()
    with pytest.raises(SpiderError, match=r"^there is no puzzle 'maze'.*trap"):
        puzzles["maze"]


def test_each_seed_gives_its_own_winnable_puzzle_for_ever():
    made = [random_puzzle(seed) for seed in range(1, 31)]
    assert len(set(made)) == 30
    assert all(search.bfs(Problem(start)).moves for start in made)
    assert made[0].to_text() == "ranks: 5\na: 5H 4S 2H\nb: 4H AH\nc: AS 5S\nstock: 2S 3H 3S\n"


def test_the_games_of_numbered_seeds_never_change():
    shapes = [{}, {"ranks": 4, "face_down": 1}, {"ranks": 3, "suits": 3, "columns": 4, "deals": 0}]
    text = "".join(random_puzzle(seed, **shape).to_text() for shape in shapes for seed in range(20))
    assert sha256(text.encode()).hexdigest().startswith("2879b93ac1655fa8")


def test_a_name_gives_one_game_however_it_is_typed():
    ada = random_puzzle("Ada Lovelace")
    assert ada.to_text() == "ranks: 5\na: 5S 2H 4S\nb: AH 3S\nc: 4H 5H\nstock: 3H 2S AS\n"
    assert random_puzzle(" ADA\tlovelace\n") == random_puzzle("AdaLovelace") == ada
    assert random_puzzle("Alan Turing") != ada
    assert random_puzzle("G\u00f6del") == random_puzzle("GO\u0308DEL")
    assert random_puzzle(" 17") == random_puzzle(17)


@pytest.mark.parametrize("seed", ["", " ", -1, 1.5, None, True, b"ada"])
def test_a_seed_is_a_number_or_a_name(seed):
    with pytest.raises(SpiderError, match="seed must be a whole number, 0 or more, or a name"):
        random_puzzle(seed)


@pytest.mark.parametrize(
    ("difficulty", "fewest", "most"), [("easy", 1, 8), ("medium", 9, 11), ("hard", 12, inf)]
)
def test_a_difficulty_fixes_the_length_of_the_shortest_win(difficulty, fewest, most):
    for seed in range(5):
        start = random_puzzle(seed, difficulty=difficulty)
        assert fewest <= len(search.bfs(Problem(start)).moves) <= most


def test_a_difficulty_and_a_point_go_together():
    problem = Problem(random_puzzle("Ada Lovelace", difficulty="hard", point="false-friend"))
    assert 12 <= len(search.bfs(problem).moves) <= len(search.greedy(problem).moves) - 3


def test_the_generator_keeps_to_the_shape():
    start = random_puzzle(3, ranks=3, suits=3, columns=4, deals=0, face_down=2)
    assert (start.ranks, start.sets, len(start.columns), start.stock) == (3, (*"SHD",), 4, ())
    assert sum(not card.face_up for column in start.columns for card in column) == 2


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ({"deals": 3}, "deals must be"),
        ({"ranks": 2}, "too few to deal onto 3 columns: give deals=0"),
        ({"face_down": 5}, "face_down must be"),
        ({"suits": 5}, "suits must be"),
        ({"ranks": 13, "suits": 4, "columns": 2}, "found no game"),
        ({"difficulty": "fiendish"}, "difficulty must be 'easy', 'medium', 'hard' or None"),
        ({"point": "maze"}, "point must be 'trap', "),
        ({"point": "deal-now", "deals": 0}, "needs a stock"),
        ({"ranks": 2, "columns": 2, "difficulty": "hard", "point": "trap"}, "no hard game.*'trap'"),
    ],
)
def test_an_impossible_shape_is_refused(shape, message):
    with pytest.raises(SpiderError, match=message):
        random_puzzle(1, **shape)
