"""The picture of a small board, such as that of a sliding puzzle or of tic-tac-toe."""

from collections.abc import Collection, Mapping, Sequence
from typing import Final

from .looks import BOLD, CENTRED, FAINT, PAPER, QUIET
from .parts import Part, heading, in_a_row, sheet, stacked
from .svg import Svg, text_at

SQUARE: Final = 40
FILLED: Final = "#e3ecf7"


def boards_svg(
    boards: Mapping[str, Sequence[str]],
    columns: int,
    width: int | None,
    numbered: Collection[int] = (),
) -> Svg:
    """Boards side by side, by caption. Each is its signs row by row, and "" is an empty square."""
    parts = [
        stacked(heading(caption, SQUARE * columns), _board(signs, columns, numbered), gap=4)
        for caption, signs in boards.items()
    ]
    told = (f"{name}: {' '.join(sign or '.' for sign in signs)}" for name, signs in boards.items())
    return sheet(in_a_row(*parts, gap=SQUARE), width, "; ".join(told))


def _board(signs: Sequence[str], columns: int, numbered: Collection[int]) -> Part:
    body = ""
    for index, sign in enumerate(signs):
        y, x = (SQUARE * place for place in divmod(index, columns))
        body += (
            f'<rect x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}" '
            f'fill="{FILLED if sign else PAPER}" stroke="{FAINT}"/>'
        )
        if sign:
            body += text_at(x + SQUARE / 2, y + 27, sign, f'font-size="20" {BOLD} {CENTRED}')
        elif index in numbered:
            body += text_at(x + SQUARE / 2, y + 24, str(index), f"{QUIET} {CENTRED}")
    return Part(body, SQUARE * columns, SQUARE * (len(signs) // columns))
