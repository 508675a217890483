"""The chance of winning through a game, as a graph. Choices make its slopes, and luck its steps."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import count, groupby
from typing import Final, NamedTuple

from ...engine.moves import Move
from ..looks import BLUE, BOLD, CENTRED, FAINT, PAPER, QUIET, RIGHT, RULE
from ..parts import Part, in_a_row
from ..svg import number, text_at
from ..text import text_width
from .sheet import rule


class Stretch(NamedTuple):
    """The moves from one new card to the next, and the chance of winning on the way."""

    first: int  # how many moves were made before
    moves: Sequence[Move]
    before: float | None
    loss: float | None
    after: float | None  # once the new cards are seen
    grade: str | None
    blamed: int | None  # the number of the move that cost most
    by_solver: bool
    met_a_bad_card: bool

    @property
    def last(self) -> int:
        return self.first + len(self.moves)

    @property
    def lowest_at(self) -> int:
        """The move by which the fall is drawn to be complete."""
        return self.blamed or self.last

    @property
    def kept(self) -> float | None:
        """The chance after the moves, before the new cards are seen."""
        return None if self.before is None or self.loss is None else self.before - self.loss


class Marker(NamedTuple):
    """Shapes differ too, for those who can't tell the colours apart."""

    colour: str
    shape: str


MARKERS: Final = {
    "inaccuracy": Marker("#b58900", "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"),
    "mistake": Marker("#e0660f", "m0 6l6-10h-12z"),
    "blunder": Marker("#c81e2e", "m0-7l6.5 7-6.5 7-6.5-7z"),
}

# The plot, and the room round it for the axes and the letters.
LEFT, TOP, WIDTH, HEIGHT, RIGHT_ROOM, BOTTOM_ROOM = 56, 20, 604, 150, 12, 36
LETTER_WIDTH: Final = 14
MOST_TICKS: Final = 10

_CURVE: Final = f'fill="none" stroke="{BLUE}" stroke-width="1.8" stroke-linejoin="round"'
_DASHES: Final = f'stroke="{FAINT}" stroke-dasharray="3 3"'
_RING: Final = f'r="3.5" fill="{PAPER}" stroke="{BLUE}" stroke-width="1.6"'
_BAND: Final = 'fill="#7d5bbe" opacity=".18"'


def chance_graph(
    start: float | None, stretches: Sequence[Stretch], lettered: Mapping[str, Stretch]
) -> Part:
    """The graph from a first chance on, with letters above some of the stretches."""
    plot = _Chart(stretches)
    body = plot.solver() + plot.axes() + plot.deals() + plot.letters(lettered) + plot.curve(start)
    body += plot.bad_cards() + plot.errors()
    return Part(body, LEFT + WIDTH + RIGHT_ROOM, TOP + HEIGHT + BOTTOM_ROOM)


def legend(stretches: Sequence[Stretch]) -> Part:
    """The grades are not in it, since their markers stand beside their counts."""
    signs = {"deal": f'<path d="M10 0v16" {_DASHES}/>'}
    if any(stretch.met_a_bad_card for stretch in stretches):
        signs["good plan, bad card"] = f'<circle cx="10" cy="8" {_RING}/>'
    if any(stretch.by_solver for stretch in stretches):
        signs["the solver's moves"] = f'<path d="M1 1h14v14h-14z" {_BAND}/>'
    return in_a_row(
        *(
            Part(sign + text_at(20, 12, name), 32 + text_width(name, 12), 16)
            for name, sign in signs.items()
        )
    )


def marker(grade: str, x: float, y: float) -> str:
    colour, shape = MARKERS[grade]
    return f'<path d="M{number(x)} {number(y)}{shape}" fill="{colour}" stroke="{PAPER}"/>'


class _Chart:
    def __init__(self, stretches: Sequence[Stretch]) -> None:
        self.stretches = stretches
        self.moves = stretches[-1].last if stretches else 1

    def x(self, move: int) -> float:
        return LEFT + WIDTH * move / self.moves

    def y(self, chance: float) -> float:
        return TOP + HEIGHT * (1 - chance)

    def point(self, move: int, chance: float) -> str:
        return f"{number(self.x(move))} {number(self.y(chance))}"

    def axes(self) -> str:
        bottom, lines, labels = self.y(0), "", ""
        for share in 0, 0.25, 0.5, 0.75, 1:
            lines += rule(LEFT, self.y(share), WIDTH)
            labels += text_at(LEFT - 7, self.y(share) + 4, f"{share:.0%}", RIGHT)
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * MOST_TICKS >= self.moves)
        for move in range(0, self.moves + 1, step):
            lines += f'<path d="M{self.point(move, 0)}v5" stroke="{RULE}"/>'
            labels += text_at(self.x(move), bottom + 18, f"{move:,}", CENTRED)
        upright = f'transform="translate(9 {number(self.y(0.5))})rotate(-90)" {CENTRED}'
        labels += text_at(0, 0, "chance of winning", upright)
        labels += text_at(LEFT + WIDTH / 2, bottom + 33, "move", CENTRED)
        return f'{lines}<g font-size="11" {QUIET}>{labels}</g>'

    def deals(self) -> str:
        return "".join(
            f'<path class="deal" d="M{self.point(stretch.last, 1)}v{HEIGHT}" {_DASHES}/>'
            for stretch in self.stretches
            if stretch.moves[-1].is_deal
        )

    def solver(self) -> str:
        body = ""
        for by_solver, alike in groupby(self.stretches, key=lambda each: each.by_solver):
            if by_solver:
                some = list(alike)
                left, right = number(self.x(some[0].first)), number(self.x(some[-1].last))
                body += f'<path class="solver" d="M{left} {TOP}H{right}v{HEIGHT}H{left}z" {_BAND}/>'
        return body

    def bad_cards(self) -> str:
        return "".join(
            f'<circle class="bad-card" cx="{number(self.x(stretch.last))}" '
            f'cy="{number(self.y(stretch.after or 0))}" {_RING}/>'
            for stretch in self.stretches
            if stretch.met_a_bad_card
        )

    def curve(self, start: float | None) -> str:
        """It has a gap wherever a chance is not known."""
        points = [(0, start)]
        for stretch in self.stretches:
            moves = sorted({stretch.lowest_at, stretch.last})
            points += [*((move, stretch.kept) for move in moves), (stretch.last, stretch.after)]
        body = ""
        for _, alike in groupby(points, key=lambda point: point[1] is None):
            if known := [(move, chance) for move, chance in alike if chance is not None]:
                path = "M" + "L".join(self.point(*point) for point in known)
                x, y = number(self.x(known[0][0])), number(self.y(known[0][1]))
                body += (
                    f'<path d="{path}V{self.y(0)}H{x}z" fill="{BLUE}" opacity=".09"/>'
                    f'<path class="curve" d="{path}" {_CURVE}/>'
                    f'<circle cx="{x}" cy="{y}" r="2.5" fill="{BLUE}"/>'
                )
        return body

    def errors(self) -> str:
        """Each graded choice, as a slope in its colour that ends in its marker."""
        body = ""
        for stretch in sorted(self.stretches, key=lambda each: each.loss or 0):  # worst on top
            if stretch.grade and (kept := stretch.kept) is not None:
                start, move = self.point(stretch.first, stretch.before or 0), stretch.lowest_at
                body += (
                    f'<g class="{stretch.grade}">'
                    f'<path d="M{start}L{self.point(move, kept)}" '
                    f'stroke="{MARKERS[stretch.grade].colour}" stroke-width="2.6"/>'
                    f"{marker(stretch.grade, self.x(move), self.y(kept))}</g>"
                )
        return body

    def letters(self, lettered: Mapping[str, Stretch]) -> str:
        """Each letter above the plot, clear of the others, with a thread to its marker."""
        body, room = "", float(LEFT + WIDTH)
        for letter, stretch in sorted(lettered.items(), key=lambda item: -item[1].first):
            x = min(self.x(stretch.lowest_at), room)
            room = x - LETTER_WIDTH
            end = self.point(stretch.lowest_at, stretch.kept or 0)
            body += f'<path d="M{number(x)} {TOP - 4}L{end}" stroke="{FAINT}" stroke-width=".6"/>'
            body += text_at(x, TOP - 7, letter, f"{BOLD} {CENTRED}")
        return body
