import json
from itertools import groupby
from xml.etree import ElementTree

import pytest

from spider_widget import Explorer, Game, Position, SpiderError, SpiderWidget, search
from spider_widget.draw.trees.tree import Lazy, Step, Tree, TreeNode
from spider_widget.game import session_of
from spider_widget.storage import unfinished_games
from widget.page import Page

from drawn import crowded_trace

TRAP = Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S")
HIDDEN = Position.from_text("ranks: 3\na: (3S) AS\nb: (3H) 2H\nc: (AH) 2S")


def click(explorer, key, pane=0):
    assert Page(explorer).send("send", pane=pane, key=key) == {}


def keys(explorer):
    return [node[0] for node in explorer._scenes[0]["nodes"]]


def last_sent(page):
    return sorted(json.loads(page.messages[-1])["state"])


def sent_to_the_page(explorer):
    state = explorer.get_state()
    return json.dumps({name: state[name] for name in state if name != "layout"})


@pytest.mark.parametrize(
    "make",
    [
        lambda: search.astar(search.Problem(TRAP)),
        lambda: search.iterative_deepening(search.Problem(TRAP)).trace,
        lambda: search.state_graph(TRAP),
        lambda: search.minimax(HIDDEN),
    ],
)
def test_a_click_on_any_node_takes_the_table_there(make):
    table = SpiderWidget(suits=1, seed=1, autosave=False)
    users_game = table.game
    explorer = Explorer(make(), table=table)
    page = Page(explorer)
    for key in keys(explorer):
        assert page.send("send", pane=0, key=key) == {}
        assert table.game.position == explorer.position
    assert len(users_game.history) == 1


def test_a_search_from_the_tables_position_goes_on_in_its_game_and_counts_as_help():
    game = Game(position=TRAP)
    game.move("ac")
    result = search.bfs(search.Problem(game.position))
    table = SpiderWidget(game, autosave=False)
    explorer = Explorer(search.dfs(search.Problem(TRAP)), result, table=table)
    click(explorer, result._repr_tree_().line_end, pane=1)
    assert table.game is game
    assert (game.moves[1:], game.status) == (result.moves, "won")
    assert session_of(game).record.solves == 1


def test_a_click_moves_a_game_only_by_way_of_its_table():
    game = Game(position=TRAP)
    game.move("ac")
    click(Explorer(game), 0)
    assert len(game.moves) == 1
    click(Explorer(game, table=SpiderWidget(game, autosave=False)), 0)
    assert game.history.current is game.history.root


def test_many_moves_cost_one_message_and_the_tree_keeps_to_the_present():
    game = Game(position=Position.from_text("ranks: 3\na: AS 3S 2S\nb: AH 2H 3H"))
    explorer = Explorer(game, max_nodes=50)
    page = Page(explorer)
    for _ in range(500):
        game.play("ab1 ba1")
    assert len(page.messages) == 1
    assert page.view["wake"] is not None
    page.send("tick")
    assert last_sent(page) == ["_layouts", "_scenes", "_view"]
    assert (page.view["detail"]["key"], page.view["wake"]) == (1000, None)
    assert keys(explorer) == list(range(951, 1001))
    assert explorer._scenes[0]["omission"] == "Showing 50 of 1,001 nodes; 951 left out."
    explorer.close()
    game.undo()
    assert page.view["wake"] is None


def test_a_gesture_gets_one_message_and_the_nodes_are_not_in_it():
    page = Page(Explorer(search.state_graph(TRAP)))
    places = page.widget._layouts
    page.send("select", pane=0, key=1)
    assert (last_sent(page), page.view["detail"]["key"]) == (["_view"], 1)
    page.send("fold", pane=0, key=0)
    assert (last_sent(page), page.view["folded"]) == (["_layouts", "_view"], [[0]])
    page.send("unfold", pane=0, key=0)
    assert (page.widget._layouts, page.view["folded"], len(page.messages)) == (places, [[]], 3)


def test_a_repeated_outbox_does_not_take_the_table_back():
    table = SpiderWidget(position=TRAP, autosave=False)
    page = Page(Explorer(table.game, table=table))
    to_the_root = page.event("send", pane=0, key=0)
    page.post(to_the_root)
    table.game.move("ac")
    page.post(to_the_root)
    assert table.moves == 1


def test_a_fold_outlasts_a_move_unless_it_hides_the_present_or_the_game_is_new():
    table = SpiderWidget(position=TRAP, autosave=False)
    table.game.play("ac ca2")
    table.game.restart()
    page = Page(Explorer(table.game))
    page.send("fold", pane=0, key=0)
    page.send("fold", pane=0, key=1)
    table.game.move("bc")
    page.send("tick")
    assert page.view["folded"] == [[1]]
    Page(table).send("again")
    page.send("tick")
    assert page.view["folded"] == [[]]


@pytest.mark.parametrize("start", [TRAP, HIDDEN])
def test_a_click_saves_no_game_until_the_player_makes_a_move(data_home, start):
    table = SpiderWidget(position=start)
    explorer = Explorer(search.bfs(search.Problem(TRAP)), table=table)
    click(explorer, 2)
    click(explorer, 1)
    assert table.moves == 1 and unfinished_games() == []
    table.game.move("ca2")
    assert [game.moves for game in unfinished_games()] == [2]
    table.close()


def test_a_click_says_so_if_the_table_has_been_replaced():
    table = SpiderWidget(position=TRAP, autosave=False)
    page = Page(Explorer(search.bfs(search.Problem(TRAP)), table=table))
    table.close()
    assert "closed or replaced" in page.send("send", pane=0, key=1)["refused"]
    assert table.game.moves == []


def test_a_long_search_is_told_in_stretches_round_the_step():
    explorer = Explorer(Tree([TreeNode()], steps=Lazy(10**5, lambda n: Step(f"{n}"))), step=0)
    page = Page(explorer)
    explorer.step = 5
    assert last_sent(page) == ["step"]
    explorer.step = 300
    (story,) = explorer._stories
    assert story["first"] < 300 < story["first"] + len(story["steps"]) < 550
    assert story["steps"][300 - story["first"]]["sentence"] == "300"
    assert any("_stories" in message for message in page.messages)


def test_a_comment_reaches_the_node_and_the_inspector():
    game = Game(position=TRAP)
    page = Page(Explorer(game))
    game.history.root.comment = "a trap"
    page.send("tick")
    assert page.view["detail"]["comment"] == "a trap"
    assert ("a trap", "comment") in page.widget._scenes[0]["nodes"][0][2]


def test_the_page_is_sent_no_hidden_card():
    start = Game(suits=4, seed=1).position
    one, other = (Explorer(Game(position=start.masked().sample(seed))) for seed in (1, 2))
    assert sent_to_the_page(one) == sent_to_the_page(other)
    assert one._repr_mimebundle_()[0]["image/svg+xml"] == other.svg()


@pytest.mark.parametrize("junk", [None, "x", [], [[[]]], {"pane": 0}, -1, 500])
def test_junk_from_the_page_changes_nothing(junk):
    table = SpiderWidget(position=TRAP, autosave=False)
    explorer = Explorer(search.state_graph(TRAP), table=table)
    places = explorer._layouts
    explorer.set_state({"_outbox": junk, "_view": junk, "_layouts": junk})
    page = Page(explorer)
    for kind in "select", "send", "fold", "unfold", junk:
        for node in {"pane": junk, "key": 1}, {"pane": 0, "key": junk}:
            assert "Python raised" not in page.send(kind, **node)["refused"]
    assert (explorer.position, table.game.position, explorer._layouts) == (TRAP, TRAP, places)


def test_two_searches_make_one_picture_at_the_current_step():
    problem = search.Problem(TRAP)
    explorer = Explorer(search.bfs(problem), search.astar(problem), step=2)
    texts = "|".join(ElementTree.fromstring(explorer.svg()).itertext())
    assert texts.count("Step 2 of") == 2
    assert repr(explorer) == "<Explorer: Breadth-first and A*>"
    explorer.step = 10**6
    assert explorer.step == explorer._scenes[0]["lastStep"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"tree": TRAP}, "Position is not a tree"),
        ({"tree": Game(), "table": Game()}, "table must be a SpiderWidget"),
        ({"tree": Game(), "max_nodes": 0}, "max_nodes must be"),
        ({"tree": Game(), "step": "end"}, "step must be"),
        ({"tree": Game(), "predict": True}, "has no questions"),
        ({"tree": Game(position=HIDDEN).analyse(), "predict": True}, "has no questions"),
        ({"tree": Game(position=TRAP).solve(), "predict": True}, "has no questions"),
        ({"tree": Game(), "predict": "yes"}, "predict must be True or False"),
        ({"tree": Game(), "max_node": 9}, "Explorer has no argument 'max_node'"),
    ],
)
def test_wrong_arguments_are_named(arguments, cause):
    with pytest.raises(SpiderError, match=cause):
        Explorer(**arguments)


def test_the_early_steps_of_a_big_search_have_a_layout_of_their_own():
    result = search.dfs(search.Problem(search.puzzles["false-friend"]))
    first, *_, last = Explorer(result)._layouts[0]
    born = [node.first_step for node in result._repr_tree_().nodes]
    assert len(first["places"]) == sum(step <= first["until"] for step in born) <= 15
    assert len(last["places"]) == len(born) and first["size"][0] < last["size"][0] / 2


def told(explorer):
    return [story["steps"] for story in explorer._stories]


def test_minimax_and_alpha_beta_read_each_leaf_at_the_same_step():
    game = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
    plain, pruned = search.minimax(game), search.minimax(game, alpha_beta=True)
    explorer = Explorer(plain, pruned)
    left, right = ([step["sentence"] for step in steps] for steps in told(explorer))
    assert len(left) == len(right)
    for leaf in 3, 12, 8, 14, 5:
        assert left.index(f"Read the leaf {leaf}.") == right.index(f"Read the leaf {leaf}.")
    assert [text for text, _ in groupby(right)] == [s.sentence for s in pruned._repr_tree_().steps]
    cut = next(step for step, text in enumerate(right) if "can't matter" in text)
    assert {
        changes[-1][0]
        for *_, changes, _, _ in explorer._scenes[1]["nodes"]
        if changes[-1][1] == "pruned"
    } == {cut}
    Page(explorer).send("answer", step=cut - 1, given=True, isPlace=False)
    assert explorer.score["right"] == 1


def test_of_two_searches_one_asks_the_questions():
    def asking(*results):
        explorer = Explorer(*results, predict=True)
        asks = [any(step["question"] for step in steps) for steps in told(explorer)]
        assert asks == [scene["asks"] for scene in explorer._scenes]
        return asks

    game, problem = [[3], [2, 4]], search.Problem(TRAP)
    assert asking(search.bfs(problem), search.astar(problem)) == [False, True]
    assert asking(search.minimax(game, alpha_beta=True), search.minimax(game)) == [True, False]
    assert asking(search.bfs(problem), search.state_graph(TRAP)) == [True, False]


def test_folding_a_node_closes_the_gap():
    page = Page(Explorer(Tree([TreeNode((n - 1) // 2 if n else None, "ab1") for n in range(7)])))
    whole = page.widget._layouts[0][0]
    page.send("fold", pane=0, key=1)
    folded = page.widget._layouts[0][0]
    assert [place[0] for place in folded["places"]] == [0, 1, 2, 5, 6]
    assert folded["size"][0] < whole["size"][0] * 0.7


def test_a_stretch_of_a_long_trace_has_each_source_once():
    trace = crowded_trace(steps=10_000)
    [story] = Explorer(trace, step=5_000)._stories
    assert sorted(map(len, story["sources"])) == [0, 60]
    for step, told in enumerate(story["steps"], start=story["first"]):
        code = trace.steps[step].code
        assert story["sources"][told["code"]["source"]] == code.lines
        assert told["code"]["running"] == code.running
