import json

import pytest

from spider_widget import Explorer, SpiderError, search
from widget.page import Page

from drawn import texts_in

GAME = [[3], [2, 4]]  # its nodes, from 0: A, B, 3, C, 2, 4


def answer(page, step, given, is_place=False):
    return page.send("answer", step=step, given=given, isPlace=is_place)


def test_the_score_has_the_first_answer_to_each_question_from_any_page():
    explorer = Explorer(search.minimax(GAME, alpha_beta=True), predict=True)
    one, other = Page(explorer), Page(explorer)
    answer(other, 9, False)
    answer(one, 1, 3)
    answer(other, 1, 1)
    assert other.view["verdict"] == {
        "step": 2,
        "isRight": True,
        "reason": "The answer was B: it is the first child of A.",
    }
    answer(one, 2, 2)
    explorer.predict = False
    visit, cut = "Which node is visited next?", "Is the next child of C cut?"
    assert json.loads(json.dumps(explorer.score)) == {
        "right": 1,
        "asked": 3,
        "total": 5,
        "answers": [
            {"step": 1, "question": visit, "given": "C", "expected": "B", "is_right": False},
            {"step": 2, "question": visit, "given": "3", "expected": "3", "is_right": True},
            {"step": 9, "question": cut, "given": False, "expected": True, "is_right": False},
        ],
    }
    assert Page(explorer).view["score"] == {"right": 1, "asked": 3}


@pytest.mark.parametrize("seed", range(8))
def test_one_who_answers_from_the_rows_gets_every_cut_right(seed):
    result = search.minimax(search.random_tree(seed, point="cut"), alpha_beta=True)
    page = Page(Explorer(result, predict=True))
    for row in result.rows[1:]:
        answer(page, row["step"] - 1, row["action"] == "cut")  # refused where it is not asked
    score = page.widget.score
    cuts = sum(row["action"] == "cut" for row in result.rows)
    assert score["right"] == score["asked"] > sum(a["given"] for a in score["answers"]) == cuts


@pytest.mark.parametrize(
    ("step", "given"), [(0, 1), (-3, True), (99, 1), (1, True), (1, 6), (1, -1), (9, 1), (1, "B")]
)
def test_what_answers_no_question_is_refused_and_not_counted(step, given):
    page = Page(Explorer(search.minimax(GAME, alpha_beta=True), predict=True))
    assert "Python raised" not in answer(page, step, given)["refused"]
    assert page.widget.score["asked"] == 0


def test_a_verdict_is_not_shown_again_on_coming_back():
    page = Page(Explorer(search.minimax(GAME), predict=True, step=1))
    answer(page, 1, 1)
    for step, has_verdict in (2, True), (3, False), (2, False):
        page.widget.step = step
        page.send("select", pane=0, key=0)
        assert bool(page.view["verdict"]) is has_verdict


def test_a_place_is_right_for_any_node_at_it():
    edges = {"S": {"A": 1, "B": 1}, "A": {"C": 1}, "B": {"C": 1}, "C": {"G": 1}}
    result = search.bfs(search.Graph(edges, "S", "G"), graph=False)
    tree = result._repr_tree_()
    first, second = (index for index, node in enumerate(tree.nodes) if node.state == "C")
    assert tree.steps[3].question.node == first
    for is_place in True, False:
        page = Page(Explorer(result, predict=True))
        answer(page, 3, second, is_place)
        assert page.widget.score["right"] == is_place


def star(costs):
    edges = {f"n{number:02}": cost for number, cost in enumerate(costs)}
    return search.uniform_cost(search.Graph({"S": edges}, "S", "n00"))


@pytest.mark.parametrize("size", [4, 12, 30, 31])
def test_which_nodes_a_question_lists_does_not_depend_on_their_order(size):
    def listed(costs):
        explorer = Explorer(star(costs), star(costs), predict=True, step=1)
        panels = [story["steps"][1]["predictPanel"] for story in explorer._stories]
        drawn = texts_in(Explorer(star(costs), predict=True, show="tree").svg(step=1, max_nodes=1))
        return [[row[0] for row in p["rows"]] for p in panels], [t for t in drawn if t[:1] == "n"]

    rising, falling = listed(range(1, size + 1)), listed(range(size, 0, -1))
    names = [f"n{number:02}" for number in range(size)] * (size <= 30)
    assert rising == falling == ([names, names], names[:10])


def test_titles_name_the_searches_on_the_page_and_in_pictures(tmp_path):
    explorer = Explorer(star([1, 2]), star([2, 1]), titles=("cheap", "<dear>"))
    explorer.save(tmp_path / "both.svg")
    assert [scene["title"] for scene in explorer._scenes] == ["cheap", "<dear>"]
    for picture in explorer.svg(step=1, width=900), (tmp_path / "both.svg").read_text("utf-8"):
        assert {"cheap", "<dear>"} <= set(texts_in(picture))
    for titles in "ab", ["a"], ("a", 2), 3:
        with pytest.raises(SpiderError, match="a string for each tree"):
            Explorer(star([1]), star([1]), titles=titles)


def test_a_picture_takes_a_step_and_a_width_as_that_of_a_result_does():
    result = star([2, 1])
    assert Explorer(result, show="tree").svg(step=1, width=700) == result.svg(
        step=1, width=700, show="tree"
    )


def test_neither_frontier_is_in_order_in_the_picture_of_a_question():
    texts = texts_in(Explorer(star([2, 1]), star([2, 1]), predict=True, step=1).svg())
    assert [text for text in texts if "Frontier" in text] == ["Frontier, from A to Z"] * 2
