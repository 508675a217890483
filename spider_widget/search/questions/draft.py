"""What the questions on games and on problems both hand to a worksheet."""

from typing import Any, Final, NamedTuple

from ...draw.sheets.page import Figure, Form

LONGEST_MOVE: Final = 12


class SheetDraft(NamedTuple):
    """One way to set a question. A worksheet takes the first that fits its page."""

    form: Form
    figures: list[Figure]
    answers: dict[str, Any]
