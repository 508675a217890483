"""`search.check` passes right answers in any style, and tells the usual mistakes what is wrong."""

import inspect
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from spider_widget import Game, Position, SpiderError, players, search
from spider_widget.search import Problem, check, puzzles
from spider_widget.search.course.exercises import EXERCISES, agents

from mutants.answers import games, positions, searches

ANSWERS = vars(positions) | vars(games) | vars(searches)


def written(name, *changes):
    """The answer of this name, with each pair of old and new text changed in its source."""
    source = inspect.getsource(ANSWERS[name])
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    names = dict(ANSWERS[name].__globals__)
    exec(source, names)
    return names[name]


# More of them are in `mutants.answers`.
RIGHT = [
    ("breadth first", ["bfs_on_positions"]),
    ("depth first", ["dfs", "in problem.actions(state)", "in problem.actions(state)[::-1]"]),
    ("depth first", ["bfs", "popleft", "pop"]),
    ("depth first", ["bfs_that_rebuilds", "pop(0)", "pop()"]),
    ("uniform cost", ["a_star", "g > best[state]", "False"]),  # as in the fourth edition
    ("a star", ["a_star", "next(age), cost", "-next(age), cost"]),
    ("a star", ["a_star", "g > best[state]", "False"]),
    (
        "a star",
        ["a_star_of_the_fourth_edition", "root.state),", "root),", "h(child.state)", "h(child)"],
    ),
    ("mcts", ["mcts", "1.4", "1"]),
    ("mcts", ["mcts", "1.4", "2"]),
    ("mcts", ["recursive_mcts", "visits, 1)", "visits, 2)"]),
]

LIMIT_FIRST = "if game.is_terminal(state):", "if depth and game.is_terminal(state):"
MARKS_TOO_LATE = (
    *("position not in done", "True"),
    *("legal_moves()]", "legal_moves() if position.after(m) not in done]"),
)
SKIPS_ENDS = "end = node.state", "else: continue\n        end = node.state"
MISTAKES = [
    ("escape the trap", "deal", "can't be won any more"),
    ("escape the trap", "ca1", "so go on"),
    ("escape the trap", "ab1", "can't go on"),
    ("perft", 9161, "pass your function itself"),
    ("perft", lambda position, depth: None, "it gives None"),
    ("perft", ["perft", "return 1", "return 0"], "depth 0 it gives 0"),
    ("perft", ["perft", "== 0", "== 0 or not position.legal_moves()"], "a dead end"),
    ("count lines", lambda node: len(node.children) or 1, "should give"),
    ("count lines", ["count_lines", "return sum", "return 1 + sum"], "should give"),
    ("count lines", ["count_lines", "return sum", "return max"], "should give"),
    ("symmetry", lambda position: position, "different keys"),
    ("symmetry", lambda position: 0, "one key"),
    ("symmetry", lambda p: (p.columns, p.stock) if p.stock else frozenset(p.columns), "one key"),
    ("symmetry", lambda p: (tuple(sorted(p.columns)), p.stock), "one key: with a stock"),
    ("symmetry", ["key", "columns, position.stock", "columns"], "one key: with a stock"),
    ("symmetry", ["key", "columns, position.stock", "columns, len(position.stock)"], "one key"),
    ("symmetry", ["key", "tuple(sorted(", "(sorted("], "can't go in a set"),
    ("verifier", lambda position, moves: True, "1 move short"),
    ("verifier", ["is_a_win", "return False", "raise"], r"illegal move .* \(in is_a_win, line 4"),
    ("verifier", ["is_a_win", "return False", "pass"], "goes on after the win"),
    ("verifier", ["is_a_win", "return False", "return None"], "gives None"),
    ("verifier", ["is_a_win", "position = position", "position"], "a winning line"),
    ("odds of a rank", lambda position, rank: 1 / 13, "should give"),
    ("odds of a rank", ["odds", "len(position.sets)", "8"], '"gamble"'),
    ("odds of a rank", ["odds", "sets)\n", "sets + position.done)\n"], "a finished set"),
    ("odds of a rank", ["odds", " if card.face_up", ""], "should give"),
    ("near certainty", puzzles["gamble"], "only 2/3"),
    ("near certainty", puzzles["safe-or-likely"], "guaranteed"),
    ("near certainty", Game(seed=1).position, "too big"),
    ("near certainty", "ranks: 3", "expected a Position"),
    ("breadth first", search.astar, "library's astar"),
    ("breadth first", lambda problem: search.bfs(problem).moves, "library's bfs"),
    ("breadth first", lambda problem: None, "finds no win"),
    ("breadth first", ["bfs", "popleft", "pop"], "are enough|whose depth is"),
    ("breadth first", ["a_star", "lambda state: 0", "search.missing_links"], "whose depth is"),
    ("breadth first", ["bfs", "child not in reached", "True"], r"twice.*\(in bfs, line 8"),
    ("breadth first", ["bfs", "reached.add(child)", "reached.add(state)"], "twice"),
    ("breadth first", ["bfs", "{problem.initial}", "set()"], "twice"),
    ("breadth first", ["bfs_on_positions", "position not in done", "len(line) < 12"], "twice"),
    ("breadth first", ["bfs_on_positions", *MARKS_TOO_LATE], "twice"),
    ("breadth first", ["bfs", "[*line, move]", "[move, *line]"], "move 1 of its line is illegal"),
    ("breadth first", ["bfs", "[*line, move]", "[*line, child]"], "move 1 of its line is illegal"),
    ("breadth first", ["bfs", "return line", "return line[:-1]"], "does not end at a goal"),
    ("breadth first", ["bfs", "return None", "return []"], "does not end at a goal"),
    ("breadth first", ["bfs", "return line", "return len(line)"], "must return a list"),
    ("breadth first", ["bfs_with_early_test", "return root", "pass"], "the start is a goal"),
    (
        "breadth first",
        ["bfs_with_early_test", "return child", "child.parent = child; return child"],
        "circle",
    ),
    ("depth first", ["dfs_that_tests_twice", "node.state in visited", "False"], "twice"),
    ("depth first", ["bfs"], "a newer state is waiting"),
    ("depth first", ["dfs", "state not in done", "True"], "expands S twice"),
    ("depth first", ["recursive_dfs", "child, seen)", "child, set(seen))"], "twice"),
    ("depth first", ["recursive_dfs", "seen=None", "seen=set()"], "finds no win"),
    ("depth first", ["recursive_dfs", ") is not None", ")"], "finds no win"),
    ("uniform cost", ["a_star", "return line", "return age"], "more than 1,000,000 moves"),
    ("uniform cost", ["a_star_of_the_fourth_edition", "{root.state: root}", "{}"], "S again"),
    ("uniform cost", ["bfs"], "costs 5, but there is one for 2"),
    ("uniform cost", ["a_star", "cost < best.get(child, inf)", "child not in best"], "costs 5"),
    ("uniform cost", ["a_star", "cost < best", "cost <= best"], "again, with no new cost"),
    ("uniform cost", ["a_star", "= g + problem", "= problem"], "costs|whose g is|again"),
    ("uniform cost", ["a_star", "heapq.heappop(frontier)", "frontier.pop()"], "costs|whose g is"),
    ("uniform cost", ["a_star_with_closed_set", "state not in closed", "True"], "again"),
    ("a star", ["a_star", "cost + h(child)", "cost"], r"whose g \+ h is"),
    ("a star", ["a_star", "cost + h(child)", "h(child)"], "costs 5"),
    ("a star", ["a_star", "cost + h(child)", "cost + h(state)"], r"costs|whose g \+ h is"),
    ("a star", ["a_star", "cost + h(child)", "cost + 2 * h(child)"], r"costs|whose g \+ h is"),
    ("a star", ["a_star", "move, child)\n", "move, child) + h(child)\n"], r"costs|whose g \+ h"),
    ("a star", ["a_star_with_closed_set"], "need not be consistent, its win costs 7"),
    (
        "a star",
        ["a_star", "h(child)", "h((cost, child))"],
        r"h with \(1, 'A'\), but h takes a state",
    ),
    ("a star", search.astar, "library's astar"),
    ("counterexample", Position.from_text("ranks: 3\na: 2S 3S\nb: AS\nc:"), "estimate is 2"),
    ("counterexample", puzzles["merry-go-round"], "has no win"),
    ("consistency", lambda h, graph: not search.find_overestimate(h, graph), "one position"),
    ("consistency", ["is_consistent", "<=", "<"], "missing_links"),
    ("consistency", ["is_consistent", "all(", "any("], "twice missing_links"),
    ("consistency", ["is_consistent", "h(p) <= 1 +", "1 >= -h(p) +"], "should give"),
    (
        "consistency",
        ["is_consistent", "h(p) <= 1 + h(p.after(move))", "abs(h(p) - h(p.after(move))) <= 1"],
        "should give True",
    ),
    ("consistency", ["is_consistent", "p.legal_moves()", "graph.best_moves(p)"], "lost position"),
    ("sharper heuristic", search.blocked_links, "never higher"),
    ("sharper heuristic", search.missing_links, "lower than"),
    ("sharper heuristic", lambda position: search.blocked_links(position) + 1, "h says 1"),
    ("sharper heuristic", ["sharper", "count(card.suit) == 1", "count(card.suit)"], "3, but .* 2"),
    ("sharper heuristic", ["sharper", "other.suit == card.suit", "True"], "but a win takes"),
    ("sharper heuristic", lambda p: search.state_graph(p).distance(p), "library's state_graph"),
    ("narrow beam", lambda deal: search.beam(Problem(deal), limit=1), "wins 0 of"),
    ("narrow beam", ["wide_beam"], "its beam is 5 wide"),
    ("narrow beam", lambda deal: search.greedy(Problem(deal)), "library's greedy"),
    ("minimax", ["minimax", "else min(", "else max("], "should give -4"),
    ("minimax", ["minimax", 'state, "MAX")', "state, game.to_move(state))"], "should give 7"),
    ("minimax", ["minimax", "max(values)", "max(0, *values)"], "should give -4"),
    ("minimax", ["minimax", "max(values)", "values.index(max(values))"], "should give 7"),
    ("minimax", ["alpha_beta_game", "-inf if is_max else inf", "-999 if is_max else 999"], "999"),
    ("minimax", lambda game, state: search.minimax(game).value, "library's minimax"),
    ("alpha-beta game", ["minimax"], "should read"),
    ("alpha-beta game", ["alpha_beta_game", "best >= beta", "False"], r"should read \[3, 1, 5\]"),
    ("alpha-beta game", ["alpha_beta_game", "best >= beta", "best > beta"], "should read"),
    ("alpha-beta game", ["alpha_beta_game", "best <= alpha", "best < alpha"], "should read"),
    (
        "alpha-beta game",
        ["alpha_beta_game", "alpha, beta)", "*(alpha, inf) if is_max else (-inf, beta))"],
        "should read",
    ),
    ("alpha-beta game", ["soft_negamax", "max(alpha, worth)", "worth"], r"should read \[5, 2, 3\]"),
    ("alpha-beta game", ["negamax", "-beta, -alpha", "-alpha, -beta"], "should give"),
    ("alpha-beta game", ["negamax", "actions(state)", "actions(state)[::-1]"], "should read"),
    ("depth limit", ["minimax", "depth == 0", "depth == 1"], "not at the limit|should give"),
    ("depth limit", ["minimax", "depth - 1", "depth"], "should give"),
    ("depth limit", ["minimax", *LIMIT_FIRST], "which is a finished game"),
    ("depth limit", ["minimax", "evaluate(state)", "evaluate(state) * (-1) ** len(state)"], "give"),
    ("depth limit", ["minimax", "evaluate(state)", 'game.utility(state, "MAX")'], "not over"),
    ("alpha-beta", ["two_levels"], "TypeError|should score"),
    ("alpha-beta", ["alpha_beta", "alpha >= beta", "False"], "should score"),
    ("alpha-beta", ["alpha_beta", "alpha >= beta", "alpha > beta"], "should score abc"),
    ("alpha-beta", ["alpha_beta", "alpha >= beta", "alpha >= beta and not is_max"], "should score"),
    ("alpha-beta", ["alpha_beta", "not is_max)", "False)"], "should"),
    (
        "expectimax",
        ["expectimax", "p * expectimax(child)", "expectimax(child) / len(tree)"],
        "give 2",
    ),
    ("expectimax", ["expectimax", "return sum(", "return min("], "should give 2"),
    ("expectimax", ["expectimax", "p * expectimax(child)", "p * child"], "TypeError"),
    ("expectimax", ["expectimax", "max(expectimax(child)", "max(max(0, expectimax(child))"], "-1"),
    ("expectimax", ["expectimax", "return tree", "return int(tree)"], "should give -0.5"),
    *(
        ("expectiminimax", ["expectiminimax", *change], complaint)
        for *change, complaint in [
            ("not is_max", "is_max", "as if every list were MAX's"),
            ("is_max=True", "is_max=False", "as if MIN chose first"),
            ("child, is_max)", "child, not is_max)", "as if chance took a turn"),
            ("child, is_max)", "child)", "as if MAX always chose after chance"),
            ("child, is_max)", "child, False)", "as if MIN always chose after chance"),
            ("p * ", "1 / len(tree) * ", "as if all outcomes were equally likely"),
            ("p * ", "p / len(tree) * ", "divided by the number of outcomes"),
            ("return tree", "return int(tree)", r"should give -0\.5\.$"),
            ("return sum(", "return max(", r"should give 2\.$|should give 3\.$"),
            ("tree, list)", "tree, list | tuple)", r"should give 2\.$"),
        ]
    ),
    ("ucb1", lambda total, visits, parent_visits, c: total / visits, "should give 2.26"),
    ("ucb1", ["ucb1", "visits == 0", "False"], "ZeroDivisionError"),
    ("ucb1", ["ucb1", "visits == 0", "total == 0"], "it gives inf"),
    ("ucb1", ["ucb1", "log(parent_visits)", "log(parent_visits, 2)"], "should give"),
    ("ucb1", ["ucb1", "total / visits", "total // visits"], "should give 0.75"),
    ("mcts", ["mcts", "state, mover)", 'state, "MAX")'], "only move|needs 18"),
    ("mcts", ["mcts", "to_move(state)", "to_move(child)"], "only move"),
    ("mcts", ["mcts_with_nodes", *SKIPS_ENDS], "only move"),
    (
        "mcts",
        ["mcts_with_nodes", *SKIPS_ENDS, "child.visits)", "child.wins / child.visits)"],
        "only move",
    ),
    (
        "mcts",
        ["mcts_with_nodes", "random.choice(game.actions(end))", "game.actions(end)[0]"],
        "no lots",
    ),
    (
        "mcts",
        [
            "mcts",
            "return max(moves, key=lambda move:",
            "return moves.index(max(moves, key=lambda move:",
            "move), 0))",
            "move), 0)))",
        ],
        "one of the moves",
    ),
    ("mcts", ["mcts", "1.4", "0"], "only move|needs 18"),
    ("mcts", ["mcts", "state in visits and", "not path and"], "only move|needs 18"),
    ("mcts", ["mcts", "mover in path", "mover in path[-1:]"], "only move|needs 18"),
    ("mcts", ["mcts", "random.choice", "__import__('random').choice"], "draw only from"),
    ("mcts", ["mcts", "range(iterations)", "range(1000)"], "games to their end"),
    ("mcts", ["mcts", "return max(", "return game.initial, max("], "one of the moves"),
    ("own player", players.tips, "library's Tips"),
    ("own player", lambda position: players.hint(position), "library's hint"),
    ("own player", lambda position: position.legal_moves()[0], "goes in circles"),
    ("own player", lambda position: "aa1", "plays illegally"),
    ("own player", lambda position: position.after("aa1"), r"deal \d+ .*\(in <lambda>, line"),
    ("td update", ["td_update", "+=", "="], "should give 0.55"),
    ("td update", ["td_update", " - values[state]", ""], "should give 0.55"),
    ("td update", ["td_update", "values[state] +=", "return values[state] +"], "in place"),
    ("td update", ["td_update", "values[state] +=", "values[next_state] +="], "another state"),
    ("td update", ["td_update", "alpha * (reward +", "reward + alpha * ("], "should give 0.5"),
]


def as_answer(answer):
    return written(*answer) if isinstance(answer, list) else answer


@pytest.mark.parametrize(("exercise", "answer"), RIGHT)
def test_a_right_answer_is_right(exercise, answer):
    feedback = check(exercise, written(*answer))
    assert feedback, feedback


@pytest.mark.parametrize(("exercise", "answer", "complaint"), MISTAKES)
def test_a_mistake_is_told_what_is_wrong(exercise, answer, complaint):
    feedback = check(exercise, as_answer(answer))
    assert not feedback
    assert re.search(complaint, feedback.text)


def test_a_player_is_stopped_after_the_supervised_deals_too(monkeypatch):
    def spins(position):
        while True:
            pass

    monkeypatch.setattr(agents, "SUPERVISED_DEALS", 0)
    monkeypatch.setattr(agents, "PATIENCE", 1)
    assert re.search(
        r"deal \d+ it gives no answer in 1 s of processor time", check("own player", spins).text
    )
    raises = check("own player", lambda position: 1 / 0).text
    assert re.search(r"deal \d+ it raised ZeroDivisionError.*\(in <lambda>, line", raises)


def test_a_players_lead_counts_only_if_it_is_more_than_luck(monkeypatch):
    def verdict(resignations):
        """For players.greedy, against its twin that gives up the first deals."""
        left = iter(range(resignations))

        def rival(position):
            return None if next(left, None) is not None else players.greedy(position)

        monkeypatch.setattr(agents, "players", SimpleNamespace(greedy=rival))
        return check("own player", players.greedy).text

    monkeypatch.setattr(agents, "DEALS", 10)
    assert re.search(r"✗ .* wins (\d) of 10 deals, and players.greedy wins \1\.", verdict(0))
    assert "but that may be luck" in verdict(3)
    assert verdict(10).startswith("✓")


def test_every_exercise_has_its_mistakes_and_its_contract():
    assert {exercise for exercise, *_ in MISTAKES} == set(EXERCISES)
    page = (Path(__file__).parents[2] / "docs" / "grading.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r'^\| `"(.+?)"` \|', page, re.MULTILINE)) == sorted(EXERCISES)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_an_answer_that_is_not_written_yet_is_not_called_wrong(exercise):
    def unwritten(*arguments):
        raise NotImplementedError

    is_function = exercise not in ("escape the trap", "counterexample", "near certainty")
    assert check(exercise, unwritten if is_function else ...).text == "Not answered yet."


def test_a_seed_adds_cases_of_its_own_to_those_of_every_seed():
    def cases(seed):
        trees = []
        assert check(
            "expectimax", lambda tree: trees.append(tree) or games.expectimax(tree), seed=seed
        )
        return trees

    default, other = cases(0), cases("spring")
    assert default == cases(0) != other
    assert sum(a == b for a, b in zip(default, other, strict=True)) > 0.9 * len(default)


def test_perft_claims_nothing_about_memory():
    assert (
        "does not see how many positions are held" in check("perft", positions.perft_by_layers).text
    )


def test_feedback_holds_the_arguments_that_repeat_the_fault():
    feedback = check("uniform cost", ANSWERS["bfs"])
    assert "the roads [S→G 5, S→A 1, A→G 1]" in feedback.text
    assert search.traced(ANSWERS["bfs"], *feedback.arguments).cost == 5
    assert search.uniform_cost(*feedback.arguments).cost == 2


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(SpiderError, match="'perft'"):
        check("preft", len)
