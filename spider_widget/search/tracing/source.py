"""The source of a user's function, if Python has kept it."""

import ast
import inspect
import textwrap
from types import CodeType


def lines_of(code: CodeType) -> list[str]:
    try:
        lines = inspect.getblock(inspect.findsource(code)[0][code.co_firstlineno - 1 :])
    except (OSError, SyntaxError):
        return []
    return textwrap.dedent("".join(lines).expandtabs(4)).splitlines()


def statement_starts(lines: list[str]) -> dict[int, int]:
    """For the index of each line, that of the line on which its innermost statement begins."""
    try:
        parts = ast.walk(ast.parse("\n".join(lines)))
    except SyntaxError:  # a lambda may stand in the middle of a statement
        return {}
    statements = (part for part in parts if isinstance(part, ast.stmt | ast.ExceptHandler))
    return {
        index: each.lineno - 1
        for each in statements
        for index in range(each.lineno - 1, each.end_lineno or each.lineno)
    }
