from fractions import Fraction
from math import inf

import pytest
from search_oracle import chance_of_winning, distances, reachable, worlds

from spider_widget import Game, SpiderError, search
from spider_widget.search import Problem, puzzles, random_puzzle

from support import replay


def openings(name):
    """The start, the exact distances, and the first moves that keep the win."""
    start = puzzles[name]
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


def test_trap_has_one_good_opening():
    start, _, winning = openings("trap")
    assert len(winning) == 1 < len(start.legal_moves()) - 1


def test_deal_now():
    start, _, winning = openings("deal-now")
    assert winning == ["deal"]
    assert len(start.legal_moves()) > 1


def test_deal_later():
    start, exact, _ = openings("deal-later")
    early = [start, *(start.after(move) for move in start.legal_moves() if not move.is_deal)]
    assert {exact[position.after("deal")] for position in early} == {inf}


def test_break_a_run():
    def splits(position, move):
        cards = position.columns[move.source][-move.count - 1 :]
        upper, lower = cards[0], cards[-move.count]
        return (upper.suit, upper.rank) == (lower.suit, lower.rank + 1)

    kept = reachable(
        puzzles["break-a-run"], lambda p: [m for m in p.legal_moves() if not splits(p, m)]
    )
    assert not any(position.is_won for position in kept)


def test_false_friend():
    start, exact, _ = openings("false-friend")
    assert len(search.greedy(Problem(start)).moves) >= exact[start] + 3


def test_lucky_deal():
    def move_for_each_link(position):
        in_stock = sum(card.rank < position.ranks for row in position.stock for card in row)
        return search.missing_links(position) - len(position.stock) + in_stock

    start, exact, _ = openings("lucky-deal")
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


def test_the_generator_keeps_to_the_shape():
    start = random_puzzle(3, ranks=3, suits=3, columns=4, deals=0, face_down=2)
    assert (start.ranks, start.sets, len(start.columns), start.stock) == (3, (*"SHD",), 4, ())
    assert sum(not card.face_up for column in start.columns for card in column) == 2


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ({"deals": 3}, "deals must be"),
        ({"face_down": 5}, "face_down must be"),
        ({"suits": 5}, "suits must be"),
        ({"ranks": 13, "suits": 4, "columns": 2}, "found no game"),
    ],
)
def test_an_impossible_shape_is_refused(shape, message):
    with pytest.raises(SpiderError, match=message):
        random_puzzle(1, **shape)
