"""The slides of a puzzle keep their boards."""

import re
from xml.etree import ElementTree

import pytest

from spider_widget import search

from drawn import texts_in

FIVE_MOVES = [
    search.SlidingPuzzle([2, 8, 3, 1, 6, 4, 7, 0, 5], goal=[1, 2, 3, 8, 0, 4, 7, 6, 5]),
    search.SlidingPuzzle([1, 4, 2, 3, 5, 8, 6, 0, 7]),
]


def boards_on(slide):
    """Each board as a tuple of its tiles, and the size of their type in pixels."""
    rows = [text.split() for text in texts_in(slide) if re.fullmatch(r"[\d·]\s[\d·]\s[\d·]", text)]
    tiles = [int(tile.replace("·", "0")) for row in rows for tile in row]
    scaled = ElementTree.fromstring(slide).find(".//*[@stroke-linecap]/..").get("transform")
    size = 11 * float(scaled.removeprefix("scale(").removesuffix(")")) * 1280 / 720
    return [tuple(tiles[start : start + 9]) for start in range(0, len(tiles), 9)], size


@pytest.mark.parametrize("algorithm", [search.bfs, search.astar])
@pytest.mark.parametrize("puzzle", FIVE_MOVES)
def test_every_node_on_the_slide_of_five_moves_has_a_board_that_can_be_read(puzzle, algorithm):
    result = algorithm(puzzle)
    assert len(result.moves) == 5
    for step in None, *result.steps[:: 1 if algorithm is search.astar else 4], result.steps[-2]:
        slide = result.svg(step=step, slide=True)
        boards, size = boards_on(slide)
        events = [event for event in result.trace if step is None or event.step <= step]
        nodes = {event.node for event in events}
        taken = [node for _, mark, node in events if mark in ("expanded", "winning")][-1:]
        wanted = [each for node in taken for each in node.path()]
        wanted += [node for node in nodes if node.parent in taken]
        assert size >= 15 and {node.state for node in wanted} <= set(boards)
        omission = f"Showing {len(boards)} of {len(nodes)} nodes"
        assert len(boards) == len(nodes) or omission in " ".join(texts_in(slide))
        assert len(boards) == len(nodes) or algorithm is search.bfs


def test_a_slide_keeps_every_node_if_it_is_told_what_to_do_with_the_boards():
    for positions in True, False:
        slide = search.bfs(FIVE_MOVES[0]).svg(slide=True, positions=positions)
        assert not any("left out" in text for text in texts_in(slide))


def test_a_games_slide_keeps_the_boards_that_its_step_and_its_question_are_about():
    result = search.minimax(search.TicTacToe("XOX .O. .X."), alpha_beta=True)
    tree = result._repr_tree_()
    for number in result.steps[::3]:
        slide, step = result.svg(step=number, slide=True, predict=True), tree.steps[number]
        texts = ["".join(text.split()) for text in texts_in(slide)]
        boards = {"".join(texts[start : start + 3]) for start in range(len(texts))}
        wanted = [*tree.path_to(step.focus), *([step.question.node] if step.question else [])]
        assert {"".join(str(tree.nodes[index].state).split()) for index in wanted} <= boards
        assert boards_on(slide)[1] >= 15
