"""`search.Grid`, held to networkx's shortest paths, and read as people type it."""

import re
from collections import Counter
from random import Random
from textwrap import indent

import networkx as nx
import numpy as np
import pytest

from spider_widget import SpiderError, search
from spider_widget.search import Grid


def random_rows(random, signs):
    height, width = random.randint(1, 6), random.randint(3, 6)
    cells = random.choices(signs, k=height * width)
    for sign, index in zip(
        random.choice(["SG", "SGG"]), random.sample(range(len(cells)), 3), strict=False
    ):
        cells[index] = sign
    return tuple("".join(cells[row * width : (row + 1) * width]) for row in range(height))


def distances(rows):
    """From each cell that can reach a goal."""
    backwards = nx.grid_2d_graph(len(rows), len(rows[0])).to_directed()
    sign = {(r, c): rows[r][c] for r, c in backwards}
    backwards.remove_nodes_from([cell for cell in sign if sign[cell] == "#"])
    return nx.multi_source_dijkstra_path_length(
        backwards,
        [cell for cell in sign if sign[cell] == "G"],
        weight=lambda entered, *_: int(sign[entered]) if sign[entered].isdigit() else 1,
    )


@pytest.mark.parametrize("signs", ["...#", "..#2379", "....#05", "0009#"])
def test_costs_are_dijkstras_and_h_is_admissible_and_consistent(signs):
    for seed in range(100):
        grid = Grid(rows := random_rows(Random(seed), signs))
        far = distances(rows)
        assert search.astar(grid).cost == search.uniform_cost(grid).cost == far.get(grid.initial)
        for cell in far:
            assert grid.h(cell) <= far[cell]
            for move in grid.actions(cell):
                after = grid.result(cell, move)
                assert grid.h(cell) <= grid.action_cost(cell, move, after) + grid.h(after)
            if "0" not in signs:
                assert grid.h(cell) == min(
                    abs(cell[0] - r) + abs(cell[1] - c) for r, c in grid.goals
                )


def test_one_free_cell_leaves_most_of_the_distance():
    assert Grid("S....\n..0..\n....G").h((0, 0)) == 4


def test_the_order_of_the_moves():
    grid = Grid("G..\n.S.\n...")
    moves = {move: grid.result((1, 1), move) for move in grid.actions((1, 1))}
    assert [*moves.items()] == [
        ("up", (0, 1)),
        ("down", (2, 1)),
        ("left", (1, 0)),
        ("right", (1, 2)),
    ]


def lines(rows, between=""):
    return "\n".join(between.join(row) for row in rows)


TYPINGS = {
    "triple quotes": lambda rows: f"\n{indent(lines(rows), '    ')}\n    ",
    "closing quotes at the margin": lambda rows: f"\n{indent(lines(rows), '    ')}\n",
    "first row after the quotes": lambda rows: "\n      ".join(rows),
    "tabs as margin": lambda rows: indent(lines(rows), "\t"),
    "blank lines around": lambda rows: f"\n\n{lines(rows)}\n\n",
    "Windows": lambda rows: "\ufeff" + "".join(f"{row}\r\n" for row in rows),
    "trailing spaces": lambda rows: "\n".join(row + " " * (n % 3) for n, row in enumerate(rows)),
    "spaced": lambda rows: indent(lines(rows, " "), "  "),
    "from a spreadsheet": lambda rows: lines(rows, "\t"),
    "no-break spaces": lambda rows: lines(rows, "\xa0"),
    "readlines": lambda rows: [f"{row}\n" for row in rows],
    "NumPy": lambda rows: np.array([list(row) for row in rows]),
    "lists": lambda rows: [[int(s) if s.isdigit() else s for s in row] for row in rows],
}


@pytest.mark.parametrize("typed", TYPINGS.values(), ids=TYPINGS)
def test_a_grid_is_the_same_however_it_is_typed(typed):
    for seed in range(200):
        rows = random_rows(Random(seed), "...#5")
        if "." in "".join(rows):
            assert Grid(typed(rows)).rows == rows


@pytest.mark.parametrize("margin", ["", "    "])
@pytest.mark.parametrize("around", ["{}", "\n{}\n", "\n{}\n{}"])
def test_spaces_as_floor_are_read_rightly_or_refused(margin, around):
    """Inside walls they are always read."""
    outcomes = Counter()
    for seed in range(600):
        rows = random_rows(Random(seed), ["...#", ".##"][seed % 2])
        wall = "#" * (len(rows[0]) + 2)
        walled = (wall, *(f"#{row}#" for row in rows), wall)
        typed, typed_walled = (
            around.format("\n".join(margin + row.replace(".", " ") for row in each), margin)
            for each in (rows, walled)
        )
        assert Grid(typed_walled).rows == walled
        if all((margin + row).replace(".", " ").startswith(f"{margin} ") for row in rows):
            continue  # such floor on the left is indentation, by definition
        try:
            outcomes["right" if Grid(typed).rows == rows else typed] += 1
        except SpiderError as error:
            outcomes["refused" if "is a space" in str(error) else str(error)] += 1
    assert set(outcomes) == {"right", "refused"}


def test_a_maze_may_have_its_doors_in_the_outer_wall():
    assert Grid("\n    #S###\n    #   #\n    ###G#\n    ").rows == ("#S###", "#...#", "###G#")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S..\n..\n..G", "row 2, column 3 is missing"),
        ("S...\n...\n..G", "row 1, column 4 is one too many"),
        ("S..\n\n..G", "row 2, column 1 is missing"),
        ("S.\n\n.G\n\n\n..", "row 2, column 1 is missing"),
        ("S . .\n. G", "row 2, column 3 is missing"),
        ("S.#\n.xG", "row 2, column 2 has the unknown sign 'x'"),
        ("s.G", "row 1, column 1 has the unknown sign 's'"),
        ("S²G", "row 1, column 2 has the unknown sign '²'"),
        ("S.\nGS", "a start at row 1, column 1, and a second at row 2, column 2"),
        ("..G", "no start"),
        ("", "no start"),
        ([], "no start"),
        ("S..", "no goal"),
        ("S G", "row 1, column 2 is a space"),
        ("S   G\n# # #", "row 1, column 2 is a space"),
        ("S#G\n   ", "row 2, column 1 is a space"),
        ("S 10 1\n1 1 G", "row 1, column 2 has '10': a cell is"),
        ("S 10 1\n1 1 1 G", "row 1, column 2 has '10'"),
        ("S. .\n. .G", "row 1, column 1 has 'S.'"),
        ("S..\n ..\n..G", "row 2, column 3 is missing"),
        ([["S", 10, "G"]], "row 1, column 2 has 10"),
        (["SG", 5], "row 2 must be text"),
        (b"SG", "a grid must be text"),
        (["SG" + "." * 198] + ["." * 200] * 200, "may have 40,000 cells, but this has 40,200"),
        ("." * 10**7, "may have 40,000 cells"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_an_error_names_the_place(text, message):
    message = re.sub(r"(column \d+)", r"\1 (counted from 1)", message)
    with pytest.raises(SpiderError, match=re.escape(message)):
        Grid(text)
