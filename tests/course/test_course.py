"""The course's notebooks as they are committed, and its checks. nbval runs the notebooks."""

import json
import re
from pathlib import Path

import pytest

from spider_widget import Position, SpiderError, players, search
from spider_widget.course.exercises import EXERCISES
from spider_widget.search import Problem, check

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[1-6]-*.ipynb"))
SOLUTIONS = [NOTEBOOKS / "solutions" / lesson.name for lesson in LESSONS]


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def verdicts(paths):
    """For each exercise that these notebooks check, what the check said."""
    return {
        found[1]: "".join(cell["outputs"][-1]["data"]["text/plain"])
        for path in paths
        for cell in read(path)["cells"]
        if (found := re.search(r'search\.check\("(.+?)"', "".join(cell["source"])))
    }


def test_every_exercise_is_set_without_its_answer_and_solved_apart():
    assert verdicts(LESSONS) == dict.fromkeys(EXERCISES, "Not answered yet.")
    solved = {name: text[0] for name, text in verdicts(SOLUTIONS).items()}
    assert solved == dict.fromkeys(EXERCISES, "✓")


@pytest.mark.parametrize("path", LESSONS + SOLUTIONS, ids=lambda p: f"{p.parent.name}/{p.name}")
def test_a_notebook_is_small_and_reads_without_a_kernel(path):
    text, notebook = path.read_text(encoding="utf-8"), read(path)
    assert path.stat().st_size < 500_000
    assert "jupyter.widget" not in text
    for link in re.findall(r"\]\((\S+?\.ipynb)\)", text):
        assert (path.parent / link).exists()
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "skip-execution" not in cell["metadata"].get("tags", []):
            assert cell["execution_count"]
            assert not any(o.get("name") == "stderr" or "traceback" in o for o in cell["outputs"])


def minimax_without_pruning(tree, score):
    return max(min(map(score, branch)) for branch in tree)


@pytest.mark.parametrize(
    ("exercise", "answer", "complaint"),
    [
        ("escape the trap", "deal", "can't be won any more"),
        ("escape the trap", "ca1", "so go on"),
        ("escape the trap", "ab1", "can't go on"),
        ("perft", 9161, "pass your function itself"),
        ("perft", lambda position, depth: None, "it gives None"),
        ("count lines", lambda node: len(node.children) or 1, "should give 2"),
        ("breadth first", lambda problem: search.dfs(problem).moves, "are enough"),
        ("breadth first", lambda problem: search.bfs(problem, graph=False).moves, "twice"),
        ("breadth first", lambda problem: None, "finds no win"),
        ("symmetry", lambda position: position, "different keys"),
        ("symmetry", lambda position: 0, "get one key"),
        ("symmetry", lambda p: (tuple(sorted(p.columns)), p.stock), '"trap"|stock'),
        ("counterexample", Position.from_text("ranks: 3\na: 2S 3S\nb: AS\nc:"), "estimate is 2"),
        ("counterexample", search.puzzles["merry-go-round"], "has no win"),
        ("consistency", lambda h, graph: not search.find_overestimate(h, graph), "one position"),
        ("sharper heuristic", search.blocked_links, "never higher"),
        ("sharper heuristic", search.missing_links, "lower than"),
        ("sharper heuristic", lambda position: search.blocked_links(position) + 1, "h says 1"),
        ("verifier", lambda position, moves: True, "one move short"),
        ("narrow beam", lambda deal: search.beam(Problem(deal), limit=1), "wins 0 of"),
        ("odds of a rank", lambda position, rank: 1 / 13, "should give"),
        ("alpha-beta", minimax_without_pruning, "should score abcdghi"),
        ("near certainty", search.puzzles["gamble"], "only 2/3"),
        ("near certainty", search.puzzles["safe-or-likely"], "guaranteed"),
        ("ucb1", lambda total, visits, parent_visits, c: total / visits, "should give 2.26"),
        ("own player", players.greedy, "players.greedy wins"),
    ],
)
def test_a_wrong_answer_is_told_what_is_wrong(exercise, answer, complaint):
    feedback = check(exercise, answer)
    assert not feedback
    assert re.search(complaint, str(feedback))


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(SpiderError, match="'perft'"):
        check("preft", len)
