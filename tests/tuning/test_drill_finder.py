import spider_widget as spider
from spider_widget.advice.planning.goals import Goal
from tuning.drills import find
from tuning.drills.candidates import Candidate, candidate_at
from tuning.drills.thoughtless import a_simple_player_solves, greedy_play_solves, random_share


def test_a_card_that_one_move_turns_needs_no_thought():
    start = spider.Game(1, 1).position.masked()
    assert a_simple_player_solves(Goal.CARD, start) and greedy_play_solves(Goal.CARD, start)
    assert random_share(Goal.CARD, start) == 1
    assert candidate_at(1, start, Goal.CARD, []) is None


def test_the_script_accepts_what_is_shipped():
    for drill in spider.drills()[:30:10]:
        found = candidate_at(1, drill.position, drill.goal, drill.moves)
        assert found.drill == drill


def test_a_run_that_was_stopped_goes_on_where_it_was(tmp_path, monkeypatch):
    drills, asked = spider.drills(), []

    def candidates_of(suits, number):
        asked.append(number)
        return [Candidate(drills[number], number, 0.0, True)]

    monkeypatch.setattr(find, "candidates_of", candidates_of)
    for rounds in 2, 3:
        monkeypatch.setattr(find, "ROUNDS", {1: rounds})
        found = find.gathered(tmp_path)
    assert asked == [0, 1, 2]
    assert [each.drill for each in found] == drills[:3]
