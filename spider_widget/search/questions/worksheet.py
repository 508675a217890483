"""A search as a question to print, with its key, for one student or for a class."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

from ...common.errors import SpiderError, as_int, one_of, switch
from ...common.files import FilePath, write_whole
from ...common.printing import printable
from ...draw.export import check_writable, course_extra, file_kind
from ...draw.sheets.boxes import visible
from ...draw.sheets.page import PAPERS, Heading, Printout, print_out
from ...draw.svg import Svg
from ..course.generator import seed_number
from ..steps.frontier import FrontierSteps
from ..steps.game import GameSteps
from ..steps.results import GameSearchResult, Result, steps_of
from . import frontier_sheet, game_sheet

LONGEST_TEXT = 400


class SheetSvg(Svg):
    """A page, which is saved at its true size."""

    __slots__ = ()

    def save(self, path: FilePath) -> None:
        kind = file_kind(path, ".pdf", ".png", ".svg")
        if kind == ".svg":
            write_whole(path, self.encode("utf-8"))
            return
        with course_extra():
            from ...draw.sheets.printing import pdf_of, png_of
        write_whole(path, png_of(self[:]) if kind == ".png" else pdf_of([self[:]]))


class Worksheet:
    """A question on one page, and its key. `worksheet` makes it. A notebook shows the question."""

    def __init__(self, title: str, printout: Printout, answers: dict[str, Any]) -> None:
        self._title, self._printout, self._answers = title, printout, answers

    @property
    def answers(self) -> dict[str, Any]:
        """What the key says, by the names on the sheet, as data that `json` can write.

        A game has "value", "best" and "values", and alpha-beta also "alpha", "beta" and "cut".
        A frontier search has "order", "path" and "cost", and IDA* also "bounds".
        """
        return deepcopy(self._answers)

    def svg(self, key: bool = False) -> Svg:
        """The page with the question or, with `key`, the same page filled in."""
        return SheetSvg(self._printout.key[:] if switch("key", key) else self._printout.question[:])

    def save(self, path: FilePath, key: bool = False) -> None:
        """Write the question, or its `key`, as .pdf, .png or .svg.

        PDF and PNG need the `course` extra. A PNG has 300 dots to the inch.
        """
        self.svg(key).save(path)

    def __repr__(self) -> str:
        return printable(f"<Worksheet: {self._title}>")

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        return self._printout.preview._repr_mimebundle_()

    def _repr_svg_(self) -> str:
        return str(self._printout.preview)


def worksheet(
    result: Result | GameSearchResult,
    title: str | None = None,
    *,
    paper: str = "A4",
    student: str = "",
) -> Worksheet:
    """A search as a question to print: its tree or map, with empty boxes and instructions.

    >>> from spider_widget.search import minimax
    >>> sheet = worksheet(minimax([[3, 12], [2, 4]], alpha_beta=True), title="Question 2")
    >>> sheet.answers["values"], sheet.answers["cut"]
    ({'A': 3, 'B': 3, 'C': 2}, ['C2'])

    Args:
        result: That of `minimax`, `expectimax`, `expectiminimax` or a search with a frontier.
            One that is too large for a page is an error.
        title: The heading; by default the name of the search.
        paper: "A4" or "Letter". The page is turned to landscape if the figure needs it.
        student: A name to print on the line for it.
    """
    paper = one_of("paper", str(paper).title(), PAPERS)
    for name, text in ("title", "" if title is None else title), ("student", student):
        if not isinstance(text, str):
            raise SpiderError(f"{name} must be text, not {text!r:.60}")
        if len(text) > LONGEST_TEXT:
            raise SpiderError(
                f"{name} has {len(text):,} characters, and a page has room for {LONGEST_TEXT}"
            )
    if not isinstance(result, Result | GameSearchResult):
        raise SpiderError(
            "a worksheet takes the result of minimax, expectimax, expectiminimax or a search with "
            f"a frontier, such as worksheet(minimax(tree)), not {result!r:.60}"
        )
    steps = steps_of(result)
    if type(steps) not in (GameSteps, FrontierSteps):
        raise SpiderError(
            "no instructions can fix the answer of Monte Carlo tree search, which is random, or of "
            "a traced function: pass the result of a search such as minimax or astar"
        )
    if (setup := steps.log.setup) is None:
        raise SpiderError(
            "this result is a copy, which has lost its problem or game: run the search again"
        )
    if isinstance(steps, GameSteps):
        drafts, too_large = game_sheet.GameSheet(steps, setup.source).drafts(), game_sheet.TOO_LARGE
    else:
        drafts = frontier_sheet.FrontierSheet(steps.log, setup).drafts()
        too_large = frontier_sheet.TOO_LARGE
    heading = Heading(steps.log.title if title is None else visible(title), visible(student), paper)
    for form, figures, answers in drafts:
        if printout := print_out(heading, form, figures):
            return Worksheet(heading.title, printout, answers)
    raise SpiderError(too_large)


def save_worksheets(
    names: Iterable[str | int],
    search: Callable[[Any], Result | GameSearchResult],
    questions: FilePath,
    keys: FilePath,
    *,
    title: str | None = None,
    paper: str = "A4",
) -> dict[str | int, dict[str, Any]]:
    """Write one PDF of questions and one of keys, with a page for each student in each.

    It returns each sheet's `answers` by name. If a page can't be made, nothing is written.

    Args:
        names: The class list, in the order of the pages: names or whole numbers, each once.
            Names are stripped, and blank ones are skipped.
        search: A function from a name to the result of a search, such as
            `lambda name: minimax(random_tree(name), alpha_beta=True)`.
        questions: The path of the first PDF.
        keys: The path of the second.
        title: As for `worksheet`.
        paper: As for `worksheet`.
    """
    names = _class_list(names)
    if not callable(search):
        raise SpiderError(f"search must be a function from a name to a result, not {search!r:.60}")
    if check_writable(questions, ".pdf") == check_writable(keys, ".pdf"):
        raise SpiderError("the questions and the keys need two files, not one")
    with course_extra():
        from ...draw.sheets.printing import pdf_of
    sheets = {}
    for name in names:
        try:
            sheets[name] = worksheet(search(name), title, paper=paper, student=str(name))
        except SpiderError as error:
            raise SpiderError(f"nothing was saved, since for {name!r:.80} {error}") from error
        except Exception as error:
            error.add_note(f"Nothing was saved. This was the worksheet of {name!r:.80}.")
            raise
    files = [pdf_of([sheet.svg(key)[:] for sheet in sheets.values()]) for key in (False, True)]
    write_whole(questions, files[0])
    write_whole(keys, files[1])
    return {name: sheet.answers for name, sheet in sheets.items()}


def _class_list(names: Any) -> list[str | int]:
    # A text would be read as letters, and a table as its headings.
    if (
        isinstance(names, str | bytes)
        or hasattr(names, "columns")
        or not isinstance(names, Iterable)
    ):
        raise SpiderError(
            'names must be a list, such as text.splitlines() or table["name"], '
            f"not {type(names).__name__}"
        )
    by_seed: dict[int, str | int] = {}
    for place, entry in enumerate(names, 1):
        name = entry.replace("\ufeff", "").strip() if isinstance(entry, str) else as_int(entry)
        if name is None:
            raise SpiderError(f"name {place} of the list is {entry!r:.60}, not text or an integer")
        if not visible(str(name)).strip():
            continue
        if (seed := seed_number(name)) in by_seed:
            raise SpiderError(
                f"{by_seed[seed]!r:.80} and {name!r:.80} would get the same question, since case "
                "and spaces don't count in a seed: add a student number to each"
            )
        by_seed[seed] = name
    if not by_seed:
        raise SpiderError("the list of names is empty")
    return list(by_seed.values())
