"""Naming cards on the table, in a game that is followed from another program."""

from __future__ import annotations

from ...common.errors import whole_number
from ...common.wording import listed, named
from ...engine.errors import IllegalMoveError
from ...engine.moves import column_letter
from ...engine.position import Position
from ...engine.revealing import unnamed_columns
from ...formats.text.card_names import named_cards
from ...session import Session
from ..link.inbox import Json


def name_cards(session: Session, column: object, typed: str) -> Json:
    """Name one column's card, or a row of cards. A name that was given before is corrected."""
    before = session.position.columns
    column = whole_number("column", column, 0, len(before) - 1)
    if len(named_cards(typed)) > 1:
        session.reveal(typed, None, correct=True)
    else:
        session.reveal(column, typed, correct=True)
    corrections = [
        f"column {column_letter(index)} shows {new[-1]}, not {old[-1]}"
        for index, (old, new) in enumerate(zip(before, session.position.columns, strict=True))
        if old and len(old) == len(new) and old[-1].is_known and old[-1] != new[-1]
    ]
    return {"said": f"Corrected: {listed(corrections)}."} if corrections else {}


def check_all_named(position: Position) -> None:
    """Refuse a deal onto an unknown card, in the table's words."""
    if position.stock and (unnamed := unnamed_columns(position)):
        columns = named("column", [column_letter(index) for index in unnamed])
        raise IllegalMoveError(f"a deal would bury the ? on {columns}: click it and name it first")
