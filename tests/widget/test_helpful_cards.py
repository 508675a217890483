"""What the table says about the card that a hint turns."""

import re

import pytest

from spider_widget import Game
from spider_widget.advice.hint import turned_by
from spider_widget.widget.table.coach import helpful_cards
from widget.page import ONE_BAD_CARD, page_of


def odds(chance):
    return chance / (1 - chance)


def hinted(**options):
    """A page on which the hint has just appeared."""
    page = page_of(**options)
    page.send("hint")
    while not page.view["coach"]["hint"]:
        page.send("tick")
    return page


@pytest.mark.parametrize(("suits", "seed"), [(2, 1), (4, 1), (4, 3), (4, 5)])
def test_the_named_cards_are_those_that_raise_the_odds_by_a_quarter(suits, seed, monkeypatch):
    monkeypatch.setattr(helpful_cards, "_MOST_NAMED", None)
    page = hinted(suits=suits, seed=seed)
    for plan in Game(suits, seed).hints(2):
        usual = max(plan.chance, sum(p * chance for _, p, chance in plan.outcomes))
        helpful = {
            card: p for card, p, chance in plan.outcomes if odds(chance) > 1.25 * odds(usual)
        }
        words = page.think()["helpfulCards"]
        assert (words != "No card stands out as a help.") == bool(helpful)
        if helpful:
            names, count = re.fullmatch(r"(.*) should help: (\d+) of 94 .*", words).groups()
            names = re.split(", | or ", names)
            ranks = {name.split()[1][:2].rstrip("cuia").upper() for name in names if " " in name}
            cards = [card for card, _, _ in plan.outcomes]
            assert {c for c in cards if str(c) in names or str(c)[:-1] in ranks} == {*helpful}
            assert int(count) == 94 * sum(helpful.values())
        page.send("hint")
        assert page.view["coach"]["helpfulCards"].startswith("Working out")


def test_a_list_that_is_cut_short_names_only_cards(monkeypatch):
    monkeypatch.setattr(helpful_cards, "_MOST_NAMED", 1)
    words = hinted(text=ONE_BAD_CARD).think()["helpfulCards"]
    assert words == "A♠ would help, among others: 2 of 3 unseen cards, 67%."


@pytest.mark.parametrize("waits", [True, False])
def test_the_sentence_stays_until_the_card_is_turned(waits):
    game = Game(suits=2, seed=1)
    while len((plan := game.hint()).moves) < 3 or not plan.outcomes or plan.chance > 0.95:
        game.play(plan)
    expected = helpful_cards.helpful_cards(plan.chance, turned_by(plan), plan.outcomes)
    page = hinted(game=game)
    if waits:
        page.think()
    for _ in plan.moves[1:]:
        page.send("playHint")
        assert (page.view["coach"] if waits else page.think())["helpfulCards"] == expected
    page.send("playHint")
    assert page.think()["helpfulCards"] is None


def test_a_proof_says_would():
    page = hinted(text=ONE_BAD_CARD)
    assert page.think()["helpfulCards"] == "A♠ or 2♥ would help: 2 of 3 unseen cards, 67%."


@pytest.mark.parametrize("gesture", ["hush", "playHint", "deal"])
def test_the_hint_does_not_wait_and_the_work_ends_when_the_player_moves_on(gesture):
    page = hinted(suits=4, seed=1)
    assert not turned_by(page.table._controller.coach._plans.shown).odds
    assert page.view["wake"] == 0
    page.send("tick")
    page.send(gesture)
    assert (page.view["wake"], page.view["coach"]["helpfulCards"]) == (None, None)


def test_a_hint_that_is_all_but_sure_to_win_costs_no_more_work():
    assert hinted(suits=1, seed=1).view["wake"] is None
