"""What all the files of the store on JupyterLite's drive have in common."""

from __future__ import annotations

import json
import re
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, TypeVar

from ..common import drive
from .database import StorageError, check_is_not_newer

VERSION: Final = 2
_NAME: Final = re.compile(r"([a-z]+)-[0-9a-f]+\.json")
_Content = TypeVar("_Content")


def new_name(kind: str) -> str:
    return f"{kind}-{uuid.uuid4().hex}.json"


def write_json(path: Path, value: object) -> None:
    drive.write(path, json.dumps(value, separators=(",", ":")))


def read_new_files(
    folder: Path, kinds: tuple[str, ...], known: dict[str, _Content], read: Callable[..., _Content]
) -> set[str]:
    """Make `known` hold what is "saved" in each file of these kinds. Return all the names there."""
    names: set[str] | None = None
    while True:
        before, names = names, set(filter(_NAME.fullmatch, drive.names_in(folder)))
        for name in known.keys() - names:
            del known[name]
        try:
            for name in sorted(names - known.keys()):
                if name.partition("-")[0] in kinds:
                    known[name] = _content(folder / name, read)
        except FileNotFoundError:  # what it held is in a newer file
            if names == before:
                raise
        else:
            return names


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except StorageError:
        raise
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise StorageError(f"{path} is damaged: move it away to go on without it") from error


def _content(path: Path, read: Callable[..., _Content]) -> _Content:
    with reading(path):
        parts: list[Any] = json.loads(drive.read(path))["saved"]
        version, *parts = parts
        check_is_not_newer(path, version, VERSION)
        return read(*parts)
