"""Open a user's file with plain errors, and write one without ever leaving half of it."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .drive import look_afresh
from .errors import SpiderError

FilePath = str | os.PathLike[str]


class FileError(SpiderError, OSError):
    """A file that can't be opened or written."""


class MissingFileError(FileError, FileNotFoundError):
    """A file or folder that is not there."""


def write_whole(path: FilePath, data: bytes) -> None:
    """Write beside the file, then take its place in one step."""
    with using(path, "save") as named:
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
def using(path: FilePath, verb: str) -> Iterator[Path]:
    """Check a path, and put whatever goes wrong with it in plain words."""
    if not isinstance(path, str | os.PathLike):
        raise SpiderError(f"expected the path of a file, not {type(path).__name__}")
    name = os.fsdecode(path)
    if "\n" in name or "\0" in name:
        raise SpiderError("expected the path of a file: read text with Position.from_text(text)")
    look_afresh()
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
