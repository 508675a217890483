"""The solver's beam in the explorer, held to the engine and to a watch on the solve itself."""

import pickle
import re
from collections import Counter
from itertools import combinations

import pytest
from PIL import Image

from spider_widget import Explorer, Game, Position, SpiderWidget, solve
from spider_widget.draw.trees.excerpt import Excerpt
from spider_widget.draw.trees.layout import lay_out
from spider_widget.draw.trees.tree import Mark
from spider_widget.solver.beam import BeamPass
from spider_widget.solver.cost import UNIT

from support import replay, small_position

FULL_DEALS = {
    "first pass": (1, 1, {"nodes": 10**5}),
    "wider pass, with a detour": (4, 1, {"nodes": 10**5}),
    "short pass": (1, 1, {"nodes": 12_000, "shorten": True}),
    "cut off": (4, 1, {"nodes": 2000}),
    "cut off at once": (4, 1, {"nodes": 1}),
    "out of time": (4, 1, {"seconds": 0.01}),
}


@pytest.fixture
def watched(monkeypatch):
    """Solves, and gives each layer as the solve itself saw it: a list of (line, cost)."""

    def solve_and_watch(position, **options):
        seen, summarised = [], BeamPass._summarised

        def watch(beam, layer):
            seen.append((beam, layer))
            return summarised(beam, layer)

        with monkeypatch.context() as patch:
            patch.setattr(BeamPass, "_summarised", watch)
            solution = solve(position, **options)
        assert all(beam.record is None for beam, _ in seen)
        return solution, [
            [
                (tuple(map(str, beam.trail.line_to(int(number)))), cost / UNIT)
                for number, cost in zip(layer.numbers, layer.cost, strict=True)
            ]
            for beam, layer in seen
            if beam.summary is solution.layers
        ]

    return solve_and_watch


def line_to(tree, index):
    return tuple(tree.nodes[each].move for each in tree.path_to(index)[1:])


def check_tree(start, solution, layers):
    tree = solution._repr_tree_()
    assert tree.nodes[0].position == start
    for node in tree.nodes[1:]:
        assert tree.nodes[node.parent].position.after(node.move) == node.position
        assert (node.mark_at(tree.last_step) is Mark.WINNING) == node.position.is_won
    assert (tree.line_end is not None) == (solution.verdict == "winnable")
    line = line_to(tree, tree.line_end)
    assert replay(start, line).is_won == (solution.verdict == "winnable")
    is_the_solution = line == tuple(map(str, solution.moves))
    assert ("The solution's win" in tree.steps[-1].sentence) != is_the_solution

    assert [step.waiting for step in tree.steps[:-1]] == [row.width for row in solution.layers]
    drawn = [(i, node) for i, node in enumerate(tree.nodes) if node.labels]
    assert len(drawn) + tree.omitted == sum(map(len, layers)) == tree.steps[-1].counts["kept"]
    for index, node in drawn:
        layer, cost = layers[node.first_step], node.labels["cost"]
        assert (line_to(tree, index), cost) in layer
        assert node.labels["rank"] == sorted(each for _, each in layer).index(cost) + 1
    for step, layer in zip(tree.steps[1:-1], layers[1:], strict=True):
        costs = [cost for _, cost in layer]
        assert step.sentence.lower().startswith(f"{tree.nodes[step.focus].comment}:")
        assert step.frontier[0].labels["cost"] == min(costs)
        dealt = sum(moves[-1] == "deal" for moves, _ in layer)
        said = re.search(r"(all|\d+)( of them)? from deal", step.sentence)
        assert dealt == (0 if not said else len(costs) if said[1] == "all" else int(said[1]))
        if "its line wins" in tree.summary:
            own = [cost for moves, cost in layer if moves == line[: len(moves)]]
            rivals = sum(cost < own[0] for cost in costs) if own else None
            words = {None: "None is on", 0: "None is cheaper"}.get(rivals, f"has {rivals} cheaper")
            assert words in step.sentence
    return tree


@pytest.mark.parametrize("case", FULL_DEALS)
def test_the_tree_of_a_full_deal_is_the_beam_that_the_solver_had(case, watched):
    suits, seed, options = FULL_DEALS[case]
    start = Game(suits=suits, seed=seed).position
    solution, layers = watched(start, **options)
    tree = check_tree(start, solution, layers)
    assert ("short win" in tree.steps[0].sentence) == (case == "short pass")
    assert ("detours" in tree.steps[-1].sentence) == ("detour" in case)
    assert ("budget ran out" in tree.steps[-1].sentence) == ("pass" not in case)


def test_small_games_show_every_way_that_a_solve_can_end(watched):
    endings = Counter()
    kinds = "ranked first", "then found the orange", "proved that", "budget", "search's, not this"
    for seed in range(240):
        start = small_position(seed, most_cards=12)
        options = {"nodes": 8 if seed % 8 == 0 else 5000, "shorten": seed % 2 == 1}
        if not start.is_won:
            sentence = check_tree(start, *watched(start, **options)).steps[-1].sentence
            endings.update(kind for kind in kinds if kind in sentence)
    assert set(endings) == set(kinds)


def test_what_a_layer_makes_is_counted():
    start = Position.from_text("ranks: 3\na: (3S) AS\nb: (3H) 2S\nc: (AH) 2H")
    steps = solve(start, nodes=1000)._repr_tree_().steps
    assert [step.counts["made"] for step in steps[:2]] == [1, 1 + len(start.legal_moves())]


def test_a_won_game_says_that_it_has_no_beam():
    game = Game(suits=1, seed=1)
    game.play(game.solve().moves)
    explorer = Explorer(game.solve())
    assert explorer.position.is_won
    assert "already won" in explorer.svg()


def test_the_tree_outlasts_a_pickle_the_game_going_on_and_the_moves_being_used_up():
    game = Game(suits=1, seed=1)
    solution = game.solve(nodes=12_000, shorten=True)
    tree, copy = solution._repr_tree_(), pickle.dumps(solution)
    game.move(solution.moves.pop(0))
    assert solution._repr_tree_() == pickle.loads(copy)._repr_tree_() == tree


def test_a_click_plays_the_line_on_a_linked_table_as_the_solver():
    table = SpiderWidget(suits=1, seed=1)
    game, solution = table.game, solve(table.game.position)
    explorer, tree = Explorer(solution, table=table), solution._repr_tree_()
    for key in len(tree.nodes) // 2, 3, tree.line_end:
        explorer._apply({"type": "send", "pane": 0, "key": key}, is_current=True)
        assert table.game is game
        assert game.position == tree.nodes[key].position
        assert game.history.current.by_solver


@pytest.mark.parametrize("options", [{}, {"shorten": True}])
def test_a_layer_is_a_row_and_the_line_is_straight(options):
    tree = solve(Game(suits=2, seed=1).position, nodes=12_000, **options)._repr_tree_()
    excerpt = Excerpt(tree, 5000)
    layout = lay_out(excerpt, list(excerpt.nodes))
    assert len({layout.places[index][0] for index in excerpt.line}) == 1
    rows = {}
    for index, node in excerpt.nodes.items():
        rows.setdefault(y := layout.places[index][1], []).append(index)
        assert node.parent is None or layout.places[node.parent][1] < y
    for row in rows.values():
        assert len({tree.nodes[i].first_step for i in row if tree.nodes[i].labels}) <= 1
        for a, b in combinations(row, 2):
            apart = abs(layout.places[a][0] - layout.places[b][0])
            assert apart > layout.shapes[a].wide[0] + layout.shapes[b].wide[0]


def test_a_picture_has_the_layer_of_its_step(tmp_path):
    solution = solve(Game(suits=2, seed=1).position)
    explorer, tree = Explorer(solution), solution._repr_tree_()
    for step in range(0, tree.last_step, 7):
        excerpt = Excerpt(tree, 400, step)
        assert {row.node for row in tree.steps[step].frontier} <= excerpt.nodes.keys()
        assert f"cost={tree.steps[step].frontier[0].labels['cost']:g}<" in explorer.svg(step=step)
        for index, node in excerpt.nodes.items():
            if node.parent != tree.nodes[index].parent:
                assert node.move == f"{len(line_to(tree, index))} moves"
    explorer.save(tmp_path / "beam.gif", steps=[0, 60, tree.last_step])
    assert explorer.position.is_won
    explorer.step = 20  # a file has the outcome all the same, as that of any search has
    explorer.save(tmp_path / "beam.svg")
    with Image.open(tmp_path / "beam.gif") as gif:
        assert gif.n_frames == 3
    assert "cost=0<" in (tmp_path / "beam.svg").read_text(encoding="utf-8")
