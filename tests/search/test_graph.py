from math import inf

import pytest
from search_oracle import distances, reachable

from spider_widget import Game, Position, SpiderError
from spider_widget.search import (
    blocked_links,
    find_overestimate,
    missing_links,
    puzzles,
    state_graph,
)

from support import SMALL_GAMES, WINS, replay, small_position


@pytest.mark.parametrize("case", SMALL_GAMES, ids=lambda case: case["name"])
def test_the_graph_matches_the_recorded_games(case):
    start = Position.from_text(case["text"])
    graph = state_graph(start)
    winning = [str(m) for m in start.legal_moves() if graph.distance(start.after(m)) < inf]
    assert len(graph) == case["positions"]
    assert graph.distance(start) == (case["fewest_moves"] or inf)
    assert winning == case["winning_first_moves"]


def test_distances_are_exact_and_heuristics_are_admissible_and_consistent_on_whole_graphs():
    stronger = 0
    for seed in range(250):
        start = small_position(seed, most_cards=7)
        graph, successors = state_graph(start), reachable(start)
        exact = distances(start, successors)
        assert {position: graph.distance(position) for position in graph} == exact
        for h in missing_links, blocked_links:
            estimate = {position: h(position) for position in graph}
            for position, children in successors.items():
                assert estimate[position] <= exact[position]
                assert all(estimate[position] <= 1 + estimate[child] for child in children)
        assert missing_links(start.masked()) <= missing_links(start) <= blocked_links(start)
        stronger += missing_links(start) < blocked_links(start)
    assert stronger


def test_the_heuristics_stay_below_real_wins_of_full_deals():
    for win in WINS:
        position, moves = Game(win["suits"], win["seed"]).position, win["moves"].split()
        for played, move in enumerate(moves):
            assert 0 < blocked_links(position) <= len(moves) - played
            position = position.after(move)


def test_one_deal_that_makes_every_link_counts_once():
    start = Position.from_text("ranks: 3\na: 3S 2S\nb: 3H 2H\nstock: AS AH")
    assert missing_links(start) == blocked_links(start) == 1


def test_the_counterexample_is_the_nearest_to_a_win():
    def twice(position):
        return 2 * missing_links(position)

    found = find_overestimate(twice, puzzles["trap"])
    assert (found.estimate, len(found.moves)) == (2, 1)
    assert replay(found.position, found.moves).is_won
    assert "<svg" in found._repr_html_()
    assert find_overestimate(lambda node: 1 + 0 * node.depth, puzzles["trap"]).moves == []
    assert find_overestimate(blocked_links, state_graph(puzzles["trap"])) is None


def test_every_move_is_drawn_as_an_edge_or_a_link():
    start = puzzles["trap"]
    tree = state_graph(start)._repr_tree_()
    edges = [(node.parent, node.move, index) for index, node in enumerate(tree.nodes) if index]
    edges += [(link.source, link.move, link.target) for link in tree.links]
    assert len(set(edges)) == sum(map(len, reachable(start).values()))
    for source, move, target in edges:
        assert tree.nodes[source].position.after(move) == tree.nodes[target].position
    assert tree.nodes[tree.line_end].position.is_won


def test_wrong_arguments_are_named():
    assert len(state_graph(puzzles["first-steps"], limit=8)) == 8
    with pytest.raises(SpiderError, match="more than 7 positions"):
        state_graph(puzzles["first-steps"], limit=7)
    with pytest.raises(SpiderError, match="every card to be known"):
        state_graph(puzzles["gamble"].masked())
    with pytest.raises(SpiderError, match="can't be reached"):
        state_graph(puzzles["trap"]).distance(puzzles["gamble"])
