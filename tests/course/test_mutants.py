"""The checks agree with the oracles. `python -m mutants` tries every mutant, and this a share."""

import pytest

from spider_widget.search.course.exercises import EXERCISES

from mutants.answers import ANSWERS, games
from mutants.operators import mutants, source_of
from mutants.verdicts import Program, fault, programs

STYLES = [
    pytest.param(exercise, answer, id=f"{exercise}-{answer.__name__}")
    for exercise, answers in ANSWERS.items()
    for answer in answers
]
# Of an answer's mutants. A right one takes the whole of a check, and so is left to the script.
MOST_TRIED = 16


@pytest.mark.parametrize(("exercise", "answer"), STYLES)
def test_a_right_answer_is_right(exercise, answer):
    program = Program(exercise, answer, source_of(answer))
    assert program.is_right()
    assert not fault(program, True, ["another seed"])


@pytest.mark.parametrize("exercise", ANSWERS)
def test_the_default_seed_refuses_the_wrong_mutants(exercise):
    every = programs(exercise, ANSWERS[exercise][0])
    wrong = [each for each in every[:: 1 + len(every) // MOST_TRIED] if each.is_right() is False]
    assert len(wrong) >= 5
    for program in wrong:
        assert not fault(program, False, [0])


def test_a_fault_of_a_check_is_reported(monkeypatch):
    monkeypatch.setitem(EXERCISES, "ucb1", lambda trial: "anything goes")
    program = Program("ucb1", games.ucb1, source_of(games.ucb1).replace("+", "-"))
    assert program.is_right() is False
    assert "With the seed 0: ✓ Right" in fault(program, False, [0])


def test_a_mutant_differs_in_one_place():
    texts = list(mutants("def f(a, b):\n    return max(a, b) < 1"))
    lines = [text.splitlines()[1].strip().removeprefix("return ") for text in texts]
    assert {"min(a, b) < 1", "max(b, a) < 1", "a < 1", "max(a, b) <= 1", "pass"} <= set(lines)
    assert not {"max(a, b) < 1", "min(a, b) <= 1"} & set(lines)


def test_only_what_has_no_oracle_is_left_out():
    are_data = {"escape the trap", "counterexample", "near certainty"}
    are_scored_on_deals = {"narrow beam", "own player"}
    assert EXERCISES.keys() - ANSWERS.keys() == are_data | are_scored_on_deals
