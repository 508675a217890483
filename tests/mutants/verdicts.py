"""What the oracle and the check each say of a program."""

import ast
from difflib import unified_diff
from typing import NamedTuple

from spider_widget.search import check

from .operators import mutants, source_of
from .oracles import ORACLES, UndecidedError

# Turns of a loop on one case, after which an oracle takes the loop for endless.
MOST_TURNS = {"mcts": 3_000_000, "sharper heuristic": 3_000_000}


class Program(NamedTuple):
    """An answer or a mutant of it."""

    exercise: str
    answer: object
    text: str

    def function(self, tree=None):
        names = dict(self.answer.__globals__)
        exec(compile(tree or self.text, "<mutant>", "exec"), names)
        return names[self.answer.__name__]

    def is_right(self):
        """By the oracle. None if chance decides."""
        judge, cases = ORACLES[self.exercise]
        tree = ast.parse(self.text)
        for node in ast.walk(tree):
            if isinstance(node, ast.While | ast.For):
                node.body[:0] = ast.parse("next(turns)").body
        function = self.function(tree)
        for case in cases():
            function.__globals__["turns"] = iter(range(MOST_TURNS.get(self.exercise, 5_000)))
            try:
                judge(function, case)
            except UndecidedError:
                return None
            except Exception:
                return False
        return True

    def feedback(self, seed):
        return check(self.exercise, self.function(), seed=seed)

    def __str__(self):
        lines = unified_diff(source_of(self.answer).splitlines(), self.text.splitlines(), n=0)
        changes = [line for line in list(lines)[2:] if not line.startswith("@@")]
        return "\n".join([f"{self.exercise}: {self.answer.__name__}", *changes])


def programs(exercise, answer):
    return [Program(exercise, answer, text) for text in mutants(source_of(answer))]


def fault(program, is_right, seeds):
    """How the check differs from the oracle, or from itself with another seed; else None."""
    for seed in seeds:
        feedback = program.feedback(seed)
        if is_right is None:
            is_right = feedback.is_right
        if feedback.is_right != is_right:
            return f"{program}\nWith the seed {seed}: {feedback}"
    return None
