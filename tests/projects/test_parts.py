"""Single parts of the projects: which mistakes they find, and what they say."""

import re

import pytest

from spider_widget import Game, evaluate, search
from spider_widget.grading import some_gambles

from .project_cells import cells_of

MISTAKES = {
    "no weights": ("probability * chance(after)", "chance(after) / len(outcomes)"),
    "no deal": ("in position.plans()", "in position.plans() if plan.end.stock == position.stock"),
    "no choice": ("in position.plans()", "in list(position.plans())[:1]"),
}


def run(project, cell_ids, change=("", "")):
    """The names that these cells leave, after one change to their text."""
    names, sources = {}, {cell.id: cell.source for cell in cells_of(project)}
    for cell_id in "setup", *cell_ids:
        exec(sources[cell_id].replace(*change), names)
    return names


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_gambles_of_any_seed_show_a_wrong_chance(mistake):
    chance = run("games", ["chance"], MISTAKES[mistake])["chance"]
    for seed in "practice", *"abcdefghij":
        assert any(
            chance(start) != pytest.approx(search.expectimax(start).value)
            for start in some_gambles(seed)
        )


def test_the_right_chance_passes_the_gambles_of_any_seed():
    chance = run("games", ["chance"])["chance"]
    for start in (start for seed in "abcde" for start in some_gambles(seed)):
        assert chance(start) == search.expectimax(start).value


def test_a_wrong_chance_is_told_with_the_masked_game_and_plain_fractions():
    with pytest.raises(AssertionError, match=r"should be \d+/\d+, not [\d./]+$") as error:
        run("games", ["chance", "chance-random"], MISTAKES["no weights"])
    assert set(re.findall(r"\((..)\)", str(error.value))) == {"??"}


def test_a_wrong_goal_is_told_how_many_sets_are_finished():
    with pytest.raises(AssertionError, match="with 1 of 2 sets finished, is_goal should be True"):
        run("search", ["first-set", "first-set-goal"], ("bool(state.done)", "state.is_won"))


def test_what_the_player_project_says_of_moves_and_turned_cards_is_true():
    text = " ".join(cell.source for cell in cells_of("player") if cell.cell_type == "markdown")
    assert all(words in text for words in ('`"ab1"`', '`"deal"`', "`is_known`"))
    answers = iter([["ai1", "deal"]])
    result = evaluate(lambda _: next(answers, None), 1, [1], jobs=1, progress=False)
    assert [str(move) for move in result.game(1).moves] == ["ai1", "deal"]
    after = Game(1, 1).position.masked().after("ai1")
    card = after.columns[0][-1]
    assert (card.face_up, card.is_known, card.rank) == (True, False, 0)
    assert all(move.is_deal or 0 not in (move.source, move.target) for move in after.legal_moves())
