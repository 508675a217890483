"""A linked table keeps a player's game, and a masked tree turns none of its cards."""

import pytest

from spider_widget import Explorer, Game, Position, SpiderWidget, search
from spider_widget.game import session_of
from spider_widget.storage import unfinished_games
from widget.page import ONE_BAD_CARD, Page, page_of

OTHER = Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S")
MASKED = {
    "analysis": lambda game: game.analyse(),
    "expectimax": lambda game: search.expectimax(game.position.masked(), depth=2),
}
UNRELATED = {
    "search": lambda _: search.astar(search.Problem(OTHER)),
    "solution": lambda _: Game(position=OTHER).solve(),
    "history": lambda _: Game(position=OTHER).history,
}


def cards_on(page):
    return (page.view["preview"] or page.view)["columns"]


def previewing(**options):
    table = page_of(suits=2, seed=1, **options)
    table.move("i", "e")
    explorer = Page(Explorer(table.game.analyse(), table=table.widget))
    explorer.send("send", pane=0, key=1)
    assert table.view["preview"]
    return table, explorer


@pytest.mark.parametrize(
    ("kind", "moves"),
    [*((kind, "") for kind in MASKED), *((kind, "ac") for kind in MASKED | UNRELATED)],
)
def test_every_node_is_shown_and_the_game_stays_as_it_was(kind, moves):
    table = page_of(ONE_BAD_CARD)
    game = table.game
    game.play(moves)
    version = session_of(game).version
    explorer = Page(Explorer((MASKED | UNRELATED)[kind](game), table=table.widget))
    explorer.widget.svg()  # it waits for the cards that can come
    for key, *_ in explorer.widget._scenes[0]["nodes"]:
        assert explorer.send("send", pane=0, key=key) == {}
        assert cards_on(table) == page_of(position=explorer.widget.position).view["columns"]
        assert table.widget.game is game
        assert session_of(game).version == version


def test_a_followed_game_is_not_swapped_for_a_card_that_might_come():
    table = SpiderWidget(position=Position.from_text(ONE_BAD_CARD).masked(), autosave=False)
    game, explorer = table.game, Page(Explorer(table.game.analyse(), table=table))
    explorer.widget.svg()
    for key, *_ in explorer.widget._scenes[0]["nodes"]:
        explorer.send("send", pane=0, key=key)
        assert table.game is game


@pytest.mark.parametrize("way", ["root", "cell", "endPreview", "hint", "undo"])
def test_the_ways_back(way):
    table, explorer = previewing()
    for unasked in "tick", "clock":
        table.send(unasked)
        assert table.view["preview"]
    if way == "root":
        explorer.send("send", pane=0, key=0)
    elif way == "cell":
        table.game.deal()
    else:
        assert table.send(way) == {}
    assert table.view["preview"] is None


def test_the_saved_game_is_still_the_players(data_home):
    table, _ = previewing(autosave=True)
    assert [game.moves for game in unfinished_games()] == [1]
    table.widget.close()
