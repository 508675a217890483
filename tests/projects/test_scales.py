"""The parts on a scale: what a pasted handout earns, and how a player's time is counted."""

import ast
import doctest
import inspect
import re
import time
from contextlib import suppress

import nbformat
import pytest

from spider_widget import Move, SpiderError, players, search
from spider_widget.grading import leaves_read, points, scales, win_rate
from spider_widget.search.watching import supervisor

from .project_cells import ROOT, cells_of

DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef


def handouts():
    """The pieces of code in each notebook and each page of the manual."""
    for path in sorted(ROOT.glob("notebooks/**/*.ipynb")):
        cells = nbformat.read(path, as_version=4).cells
        yield [cell.source for cell in cells if cell.cell_type == "code"]
    for path in ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")):
        blocks = re.findall(r"```python\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)
        examples = doctest.DocTestParser().get_examples
        yield [code for each in blocks for code in [e.source for e in examples(each)] or [each]]


def pasted_functions():
    """Each function that a handout defines, with that handout's imports and other functions."""
    for pieces in handouts():
        names = {}
        for piece in pieces:
            with suppress(SyntaxError, ImportError):  # IPython's magics, and optional packages
                for node in ast.parse(piece).body:
                    if isinstance(node, DEFINITIONS):
                        with suppress(NameError):
                            exec(ast.unparse(node), names)
                        if isinstance(node, ast.FunctionDef) and node.name in names:
                            yield names[node.name]


def answers(function, *arguments):
    with suppress(SpiderError, NotImplementedError):
        return search.supervised(function, *arguments)


@pytest.fixture(scope="module")
def functions():
    return list(pasted_functions())


def mark(project, cell_id, answer):
    """What the real test cell gives, with its hidden part. None if it fails."""
    (cell,) = (cell for cell in cells_of(project) if cell.id == cell_id)
    names = {}
    exec(ast.unparse(ast.parse(cell.source).body[0]), names)
    with suppress(AssertionError, SpiderError):
        return names["__test__"](answer)


@pytest.fixture(autouse=True)
def marking(monkeypatch):
    monkeypatch.setenv("SPIDER_GRADING_SEED", "handouts")
    monkeypatch.setenv("SPIDER_GRADING_DEALS", "100")
    monkeypatch.setattr(supervisor, "MOST_SECONDS", 3)  # an exact player never ends on a full deal


def test_no_pasted_player_earns_a_tenth_of_the_scale(functions):
    def plays(function):
        answer = answers(function, search.puzzles["gamble"].masked())
        return isinstance(answer[0] if isinstance(answer, list) and answer else answer, Move)

    found = {function.__name__: function for function in functions if plays(function)}
    for name in "greedy", "hint", "tips":  # their source, which no list of barred calls can hold
        module = inspect.getmodule(getattr(players, name))
        names = {"__package__": module.__package__, "__name__": __name__}
        exec(inspect.getsource(module), names)
        found[name] = names[name]
    marks = {name: mark("player", "best-player-score", each) for name, each in found.items()}
    assert None not in [marks[name] for name in ("joiner", "my_player", "planner", "tips")]
    assert marks["hint"] is None
    assert {name: earned for name, earned in marks.items() if (earned or 0) > 3.5} == {}


def test_no_pasted_heuristic_earns_a_point_of_the_scale(functions):
    found = [search.missing_links, search.blocked_links]
    found += [f for f in functions if isinstance(answers(f, search.puzzles["trap"]), int | float)]
    marks = [(each.__name__, mark("search", "heuristic-score", each)) for each in found]
    assert {("sharper", 0), ("tempting", None), ("cost", None)} <= set(marks)
    assert [name for name, earned in marks if earned] == []


def test_no_pasted_order_earns_a_point_of_the_scale(functions):
    found = [f for f in functions if len(inspect.signature(f).parameters) >= 2]
    assert "longest_first" in [function.__name__ for function in found]
    assert [f.__name__ for f in found if mark("games", "order-score", f)] == []
    assert mark("games", "order-score", lambda state, moves: moves[::-1]) == 0


def test_an_order_may_not_search(functions):
    minimax = next(function for function in functions if function.__name__ == "my_minimax")
    game = scales.Noughts()
    with pytest.raises(SpiderError, match=r"library's Noughts\.result"):
        leaves_read(lambda s, moves: sorted(moves, key=lambda m: minimax(game, game.result(s, m))))


@pytest.mark.parametrize(("share", "earned"), [(1.2, 0), (1, 0), (0.8, 12.5), (0.6, 25), (0, 25)])
def test_points_are_in_proportion_and_say_so(share, earned, capsys):
    assert points(share, worth=25, nothing_at=1, all_at=0.6) == earned
    assert f"earns {earned} of 25 points" in capsys.readouterr().out


def test_a_player_that_waits_for_the_processor_uses_none_of_its_budget(monkeypatch):
    alone, now = win_rate(players.greedy, "b", 6, 10), iter(range(0, 10**12, 1000))
    for clock in "time", "monotonic", "perf_counter":
        monkeypatch.setattr(time, clock, lambda: next(now))
    assert win_rate(players.greedy, "b", 6, 10) == alone > 0


def test_a_player_that_passes_its_budget_keeps_its_wins_and_is_told(monkeypatch, capsys):
    four, deals = win_rate(players.greedy, "b", 4, 10), []
    played = scales.played
    monkeypatch.setattr(scales, "played", lambda *a, **k: deals.append(a) or played(*a, **k))
    monkeypatch.setattr(scales, "process_time", lambda: 2.2 * len(deals))
    assert win_rate(players.greedy, "b", 10, 1) == pytest.approx(four * 4 / 10) != 0
    told = "passed its 10 seconds of processor time after 4 deals, so the other 6 count as lost"
    assert told in capsys.readouterr().out
