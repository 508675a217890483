"""Late in a four-suit game that is in doubt, the hints search again with a wider beam."""

import pytest

from spider_widget import Game, Position, hint
from spider_widget.advice.planning import choice, efforts
from spider_widget.advice.planning.planner import Candidate, planned
from spider_widget.common.slices import clear_caches, finish
from spider_widget.engine.moves import DEAL

from support import DATA, replay


@pytest.fixture(autouse=True)
def no_cached_plans():
    clear_caches()
    yield
    clear_caches()


def test_the_hint_finds_a_line_that_the_usual_beam_misses():
    position = Position.from_text((DATA / "advice/needs-a-wide-beam.txt").read_bytes())
    usual = finish(planned(position, efforts.USUAL))[0]
    assert finish(choice.best_plan(position)).value > usual.value + 1
    assert sum(replay(position, hint(position).moves).face_down) < sum(position.face_down)


@pytest.mark.parametrize(
    ("suits", "deals_left", "value", "widths"),
    [
        (4, 0, 0, [200, 3000]),
        (4, 1, 0, [200, 1000]),
        (4, 3, 0, [200, 1000]),
        (4, 4, 0, [200]),
        (4, 0, -9, [200, 3000]),
        (4, 0, 5, [200]),
        (2, 0, 0, [200]),
    ],
)
def test_which_positions_are_searched_again(monkeypatch, suits, deals_left, value, widths):
    position, asked = Game(suits, 1).position, []
    while len(position.stock) > deals_left:
        position = position.after(DEAL)

    def noted(position, effort):
        yield
        asked.append(effort.width)
        return [Candidate((), value, score=effort.width)]

    monkeypatch.setattr(choice, "planned", noted)
    [plan] = finish(choice.searched_plans(position.masked()))
    assert (asked, plan.score) == (widths, widths[-1])
