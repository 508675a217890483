import pytest

from spider_widget.game import session_of
from spider_widget.storage import Autosave


@pytest.fixture
def watch(data_home):
    """Attach autosave to a game, as a table does, until the test ends."""
    holds = []

    def attach(game):
        holds.append(Autosave(session_of(game)))
        return holds[-1]

    yield attach
    for hold in holds:
        hold.close()
