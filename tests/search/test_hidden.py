import random
from fractions import Fraction

import pytest
from search_oracle import chance_of_winning, worlds

from spider_widget import Game, Position, SpiderError
from spider_widget.engine.cards import turned_down
from spider_widget.engine.chance import is_turning, list_turns, without_column_order
from spider_widget.engine.deck import cards_of
from spider_widget.engine.position import make_position
from spider_widget.search import expectimax, mcts, minimax, missing_links, puzzles
from spider_widget.search.spider import plans

from support import replay, small_position, wander


def games_with_hidden_cards():
    for seed in range(350):
        start = small_position(seed, most_cards=8)
        hidden = sum(not card.face_up for pile in start.columns + start.stock for card in pile)
        # Some shuffles would finish a set before the first move, which no player gets to see.
        if 2 <= hidden <= 4 and len(start.columns) <= 3 and not start.done:
            yield start


def test_values_agree_with_the_best_strategy_over_every_shuffle():
    values, saved = set(), 0
    for start in games_with_hidden_cards():
        odds = chance_of_winning(start)
        values.add(odds)
        chance, plain, pruned = expectimax(start), minimax(start), minimax(start, alpha_beta=True)
        assert chance.value == odds
        assert plain.value == pruned.value == (odds == 1)
        assert pruned.expanded <= plain.expanded
        assert all(value == chance_of_winning(start, plan) for plan, value in chance.plans)
        assert chance_of_winning(start, chance.moves) == odds if odds else chance.moves is None
        saved += pruned.expanded < plain.expanded
    assert len(values) >= 6
    assert saved >= 10


@pytest.mark.parametrize("name", ["gamble", "safe-or-likely", "no-peeking"])
def test_remembering_and_pruning_change_only_the_work(name):
    start = puzzles[name]
    assert expectimax(start, graph=False).value == expectimax(start).value
    for graph in True, False:
        plain, pruned = (minimax(start, alpha_beta=on, graph=graph) for on in (False, True))
        assert plain.value == pruned.value == (expectimax(start).value == 1)
        assert pruned.expanded < plain.expanded
        assert any(node.changes[-1][1] == "pruned" for node in pruned._repr_tree_().nodes)


def test_positions_on_a_cycle_have_one_value():
    start = puzzles["safe-or-likely"].after("ba")
    assert start.after("ac").after("ca") == start
    assert expectimax(start).value == expectimax(start.after("ac")).value == 1
    assert minimax(start).value == minimax(start.after("ac"), alpha_beta=True).value == 1
    assert expectimax(puzzles["merry-go-round"]).value == 0


def test_hidden_cards_make_no_difference():
    pictures = {expectimax(world).svg(positions=True) for world in worlds(puzzles["gamble"])}
    assert pictures == {expectimax(puzzles["gamble"].masked()).svg(positions=True)}


def test_a_search_may_start_as_a_card_is_turned():
    tree = expectimax(puzzles["gamble"].masked().after("deal"))
    assert (tree.value, tree.moves, tree.plans) == (Fraction(1, 3), None, [])


def test_with_nothing_hidden_the_plan_is_a_shortest_win():
    assert len(expectimax(puzzles["crossroads"]).moves) == 8
    assert minimax(Position.from_text("ranks: 2\na: 2S\nb: AS").after("ba")).moves == []


def test_each_drawn_value_follows_from_its_children():
    nodes = expectimax(puzzles["no-peeking"], graph=False)._repr_tree_().nodes
    for index, node in enumerate(nodes):
        children = [child for child in nodes if child.parent == index]
        if node.kind == "chance":
            assert sum(child.probability for child in children) == 1
            assert node.labels["value"] == sum(c.probability * c.labels["value"] for c in children)
        elif children:
            assert node.labels["value"] == max(child.labels["value"] for child in children)


@pytest.mark.parametrize("algorithm", [expectimax, minimax])
def test_wrong_arguments_are_named(algorithm):
    with pytest.raises(SpiderError, match="more than 300 expansions"):
        algorithm(Game(4, 1).position, limit=300)
    with pytest.raises(SpiderError, match=r"use game\.position"):
        algorithm(Game(4, 1))
    with pytest.raises(SpiderError, match="True or False"):
        algorithm(puzzles["gamble"], graph="tree")


def endgame(seed, ranks=13, used=5, empty=5):
    """Two shuffled sets, of which three cards are face down."""
    chooser, cards = random.Random(seed), cards_of("SH", ranks)
    chooser.shuffle(cards)
    columns = [cards[index::used] for index in range(used)]
    for column in columns[0], columns[1], chooser.choice(columns):
        hidden = sum(not card.face_up for card in column)
        column[hidden] = turned_down(column[hidden])
    return make_position(columns + [[]] * empty, ranks=ranks)


def test_a_search_with_shortcuts_has_the_values_of_brute_force(monkeypatch):
    starts = [endgame(seed, ranks=4, used=2, empty=1) for seed in range(10)]
    starts += list(games_with_hidden_cards())[:50]
    values = set()
    for start in starts:
        values.add(odds := chance_of_winning(start))
        for most_moves in 0, 15:
            monkeypatch.setattr(plans, "MOST_MOVES_IN_FULL", most_moves)
            result = expectimax(start)
            assert result.value == odds
            assert not odds or chance_of_winning(start, result.moves) == odds
            assert minimax(start).value == minimax(start, alpha_beta=True).value == (odds == 1)
    assert len(values) >= 4


def test_three_hidden_cards_of_26_with_five_empty_columns(monkeypatch):
    start = endgame(1)
    result = expectimax(start)
    assert (result.value, result.expanded < 5_000) == (1, True)
    assert "<svg" in result.svg()
    monkeypatch.setattr(plans, "MOST_MOVES_IN_FULL", 0)
    for position in worlds(start):
        while plan := expectimax(position).moves:
            position = replay(position, plan)
        assert position.is_won


@pytest.mark.parametrize("algorithm", [expectimax, minimax])
def test_a_depth_answers_on_a_full_deal_from_what_is_seen(algorithm):
    start, seen = Game(4, 1).position, []

    def evaluate(position):
        seen.append(position)
        return -missing_links(position)

    result = algorithm(start, depth=2, evaluate=evaluate)
    assert result.evaluated == len(seen) > 0
    assert all(position == position.masked() for position in seen)
    assert "estimate" in repr(result)
    assert result.moves[0] in start.legal_moves()
    assert algorithm(start.masked().sample(1), depth=2, evaluate=evaluate).plans == result.plans
    assert 0 <= algorithm(endgame(1), depth=2).value < 1


def test_a_depth_beyond_the_end_changes_nothing_and_a_wrong_scale_is_named():
    assert expectimax(puzzles["gamble"], depth=20).value == Fraction(2, 3)
    assert "outside 0 to 1" in repr(expectimax(puzzles["gamble"], depth=4, evaluate=lambda _: -5))


def test_mcts_takes_the_better_gamble_without_a_look_at_the_cards():
    results = [mcts(world, iterations=200) for world in worlds(puzzles["gamble"])]
    assert len({result.value for result in results}) == 1
    assert results[0].moves == expectimax(puzzles["gamble"]).moves
    assert mcts(puzzles["merry-go-round"]).value == 0


@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.parametrize("algorithm", [expectimax, minimax])
def test_a_full_deal_is_refused_before_any_move_is_tried(algorithm, suits, monkeypatch):
    monkeypatch.delattr(plans.Planner, "plans")
    for seed in range(1, 11):
        start = Game(suits, seed).position
        with pytest.raises(SpiderError, match=r"more than 50,000 expansions.*such as depth=2"):
            algorithm(start)
        with pytest.raises(SpiderError, match="a smaller depth"):
            algorithm(start, depth=8)


def test_a_search_that_fits_in_its_limit_is_never_refused(monkeypatch):
    early = 0
    for seed in range(150):
        start = wander(small_position(seed, most_cards=8), seed % 3, seed)
        if not start.stock or start.unseen.total() > 4:
            continue
        for most_moves, depth in (0, None), (20, None), (500, None), (0, 3), (0, 5):
            monkeypatch.setattr(plans, "MOST_MOVES_IN_FULL", most_moves)
            whole = expectimax(start, depth=depth)
            assert expectimax(start, depth=depth, limit=whole.expanded).value == whole.value
            with pytest.raises(SpiderError) as refusal:
                expectimax(start, depth=depth, limit=whole.expanded // 10)
            early += "one deal can fall" in str(refusal.value)
    assert early >= 20


def test_the_bound_on_a_deal_is_at_most_its_count():
    tight = 0
    for seed in range(400):
        start = small_position(seed, most_cards=10).masked()
        if "deal" in start.legal_moves():
            dealt = start.after("deal")
            level = {dealt}
            for cards in range(len(start.columns) + 1):
                bound = plans.fewest_outcomes(dealt, cards)
                count = len(set(map(without_column_order, level)))
                assert bound <= count
                tight += bound == count > 10
                turning = filter(is_turning, level)
                level = {turn.end for each in turning for turn in list_turns(each)}
    assert tight >= 20
