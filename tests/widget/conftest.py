import ipywidgets
import pytest

import spider_widget as spider
from widget.page import KNIFE_EDGE, LOSING_MOVE, page_of
from widget.reviewing import review


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    ipywidgets.Widget.close_all()


@pytest.fixture
def reviewed():
    page = page_of(KNIFE_EDGE)
    page.game.move(LOSING_MOVE)
    review(page)
    return page


@pytest.fixture(scope="session")
def lost_by_tips():
    results = spider.evaluate(spider.players.tips, suits=2, seeds=[1], progress=False)
    return results.game(1).moves


@pytest.fixture
def lost(lost_by_tips):
    page = page_of(suits=2, seed=1)
    page.game.play(lost_by_tips)
    review(page)
    return page
