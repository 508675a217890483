"""Open whatever kind of file holds a game, and save one without ever leaving half a file."""

import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from ..engine.errors import NotationError, SpiderError
from ..engine.history import GameTree
from ..engine.reading import read_position
from ..engine.reading.decoding import decoded
from ..engine.record import Record
from .json_format import FORMAT, MOST_BYTES, read_json, record_text

_JSON: Final = re.compile(r'\s*+(?:\{|\[\s*+[\[{"\]])')
_XML: Final = re.compile(r"\s*+<(?:[?!][a-zA-Z-]|[a-zA-Z-]{3})")  # but <KS> is a card


class FileError(SpiderError, OSError):
    """A file that can't be opened or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file or folder that is not there."""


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
    return Record(GameTree(read_position(text)))


def load_record(path: str | os.PathLike[str]) -> Record:
    with _using(path, "open") as source, source.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        return read_record(data)
    except SpiderError as error:
        raise NotationError(f"{source.name}: {error}") from None


def save_record(record: Record, path: str | os.PathLike[str]) -> None:
    """Write beside the file, then take its place in one step."""
    data = record_text(record).encode("utf-8")
    with _using(path, "save") as named:
        target = Path(os.path.realpath(named))  # so that a link goes on pointing at it
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        draft = target.with_name(f".spider-{uuid.uuid4().hex}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _using(path: str | os.PathLike[str], verb: str) -> Iterator[Path]:
    """Check a path, and put whatever goes wrong with it in plain words."""
    if not isinstance(path, str | os.PathLike):
        raise SpiderError(f"expected the path of a file, not {type(path).__name__}")
    name = os.fsdecode(path)
    if "\n" in name or "\0" in name:
        raise SpiderError("expected the path of a file: read text with Position.from_text(text)")
    try:
        file = Path(name).expanduser()
        if file.exists() and not file.is_file():
            raise OSError("it is a folder" if file.is_dir() else "it is not an ordinary file")
        yield file
    except FileNotFoundError:
        missing = "folder" if verb == "save" else "file"
        raise MissingFileError(f"can't {verb} {name!r:.200}: there is no such {missing}") from None
    except (OSError, RuntimeError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FileError(f"can't {verb} {name!r:.200}: {cause}") from error
