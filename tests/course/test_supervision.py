"""An answer that raises, never ends or floods the page gets feedback, and the notebook lives on."""

import random
import sys
from itertools import count

import pytest

from spider_widget import SpiderError, players
from spider_widget.search import Problem, bfs, check, missing_links, puzzles, supervised
from spider_widget.search.course.exercises import EXERCISES
from spider_widget.search.watching import supervisor

FUNCTIONS = sorted(EXERCISES.keys() - {"escape the trap", "counterexample", "near certainty"})


def spins(*arguments):
    while True:
        pass


def spins_on_one_line(*arguments):
    while True: pass  # noqa: E701  # fmt: skip


def swallows_everything(*arguments):
    while True:
        try:
            try:  # noqa: SIM105
                arguments = list(arguments)
            except:  # noqa: E722
                pass
        except BaseException:
            continue


def swallows_and_returns(*arguments):
    try:
        spins()
    finally:
        return 3  # noqa: B012


def sums_for_ever(*arguments):
    return sum(number for number in count())


def recurses(*arguments):
    return recurses(*arguments)


def draws_from_nothing(*arguments):
    return random.choice([])


@pytest.mark.parametrize("exercise", FUNCTIONS)
def test_an_error_names_the_case_and_the_students_line(exercise):
    text = check(exercise, draws_from_nothing).text
    line = draws_from_nothing.__code__.co_firstlineno + 1
    assert text.startswith(("✗ Not yet: for ", "✗ Not yet: on "))
    assert "it raised IndexError" in text
    assert text.endswith(f"(in draws_from_nothing, line {line}: return random.choice([])).")


@pytest.mark.parametrize("exercise", FUNCTIONS)
def test_an_endless_loop_is_stopped(exercise, monkeypatch):
    monkeypatch.setattr(supervisor, "MOST_SECONDS", 0.2)  # some exercises allow many lines
    text = check(exercise, spins).text
    assert "it has not ended after" in text
    assert "(in spins, line" in text


@pytest.mark.parametrize(
    "answer", [spins, spins_on_one_line, swallows_everything, swallows_and_returns, sums_for_ever]
)
def test_no_loop_outlasts_the_limit_on_lines(answer):
    assert (
        "for the tree 3 it has not ended after running 100,000" in check("expectimax", answer).text
    )


def test_a_loop_inside_the_library_is_stopped_by_the_clock(monkeypatch):
    def waits(tree):
        return max(map(missing_links, iter(lambda: start, None)))

    start = puzzles["trap"]
    monkeypatch.setattr(supervisor, "MOST_SECONDS", 0)
    assert "not ended after 0 seconds" in check("expectimax", waits).text


def test_endless_recursion_and_exit_are_feedback_too():
    assert "overflowed the stack" in check("perft", recurses).text
    assert "it raised SystemExit" in check("perft", lambda *_: sys.exit()).text


def test_a_loop_that_prints_shows_only_its_start(capsys):
    def chatters(tree):
        for number in count():
            print("step", number)

    assert not check("expectimax", chatters)
    printed = capsys.readouterr().out
    assert printed.startswith("step 0\nstep 1\n")
    assert printed.endswith("the rest of what is printed.)\n")
    assert len(printed) < 2_100


def test_an_interrupt_gets_through_and_a_debugger_keeps_its_hook():
    def interrupted(tree):
        raise KeyboardInterrupt

    def debugger(*event):
        return None

    before, stdout = sys.gettrace(), sys.stdout
    sys.settrace(debugger)
    try:
        check("expectimax", swallows_everything)
        with pytest.raises(KeyboardInterrupt):
            check("expectimax", interrupted)
        assert (sys.gettrace(), sys.stdout) == (debugger, stdout)
    finally:
        sys.settrace(before)


def test_a_test_of_ones_own_names_the_call_and_the_line():
    assert supervised(divmod, 7, 2) == (3, 1)
    with pytest.raises(SpiderError, match=r"^for spins\(7, len\) .* 50 lines \(in spins, line"):
        supervised(spins, 7, len, lines=50)
    with pytest.raises(SpiderError, match=r'nothing\("\[ranks: .* / a: .*"\) it raised IndexError'):
        supervised(draws_from_nothing, puzzles["trap"])


def test_a_test_of_ones_own_chooses_what_is_barred():
    start = puzzles["first-steps"]
    with pytest.raises(SpiderError, match="library's bfs"):
        supervised(lambda: bfs(Problem(start)))
    assert supervised(lambda: bfs(Problem(start)), barred=[players.greedy]).moves
    with pytest.raises(SpiderError, match="library's greedy"):
        supervised(players.greedy, start, barred=[players.greedy])


@pytest.mark.parametrize("options", [{"lines": 0}, {"barred": bfs}, {"barred": ["bfs", len]}])
def test_a_wrong_option_of_supervised_is_named(options):
    with pytest.raises(SpiderError, match=f"^{next(iter(options))} must be"):
        supervised(print, **options)
