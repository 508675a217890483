"""Open whatever kind of file holds a game, and save one without ever leaving half a file."""

import os
import re
from typing import Final

from ..common.errors import SpiderError
from ..common.files import using, write_whole
from ..engine.errors import NotationError
from ..engine.history import HistoryTree
from ..engine.record import Record
from .json_format import FORMAT, MOST_BYTES, read_json, record_text
from .text import read_position
from .text.decoding import decoded

_JSON: Final = re.compile(r'\s*+(?:\{|\[\s*+[\[{"\]])')
_XML: Final = re.compile(r"\s*+<(?:[?!][a-zA-Z-]|[a-zA-Z-]{3})")  # but <KS> is a card


def read_record(data: str | bytes) -> Record:
    """The game in the contents of a file, whose kind is told from the contents alone."""
    text = decoded(data, "a saved game", MOST_BYTES)
    if not text.strip():
        raise NotationError("the file is empty")
    if _JSON.match(text) or f'"{FORMAT}"' in text:
        return read_json(text)
    if _XML.match(text):
        from .kpat import read_kpat  # late, so that a script does not pay for an XML parser

        return read_kpat(text)
    return Record(HistoryTree(read_position(text)))


def load_record(path: str | os.PathLike[str]) -> Record:
    with using(path, "open") as source, source.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        return read_record(data)
    except SpiderError as error:
        raise NotationError(f"{source.name}: {error}") from None


def save_record(record: Record, path: str | os.PathLike[str]) -> None:
    write_whole(path, record_text(record).encode("utf-8"))
