"""Keep the user's copies of the notebooks up to date, and lose nothing of theirs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path
from typing import Final

from ..common.files import write_whole
from .versions import fingerprint, read_manifest, write_manifest

ARCHIVE: Final = ".replaced"


@dataclass
class Changes:
    """What a refresh did."""

    written: list[Path] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    """A sentence for each copy that was archived, and has no successor of the same name."""
    notes: list[str] = field(default_factory=list)
    """A sentence for each file that was left alone though it is not the present version."""


def refresh(source: Path, folder: Path) -> Changes:
    """Add what `folder` lacks, and replace the copies whose cells are as they were handed out."""
    folder.mkdir(parents=True, exist_ok=True)
    if folder.samefile(source):
        return Changes()
    copies, shipped = _Copies(folder), _names_in(source)
    for name in sorted({*shipped, *copies.given}):
        try:
            if name in shipped:
                copies.bring_up_to_date(name, source / name)
            else:
                copies.retire(name)
        except OSError as error:
            cause = error.__cause__ or error
            reason = getattr(cause, "strerror", None) or cause
            where = f" The present version is {source / name}." if name in shipped else ""
            copies.changes.notes.append(f"Can't update {name}: {reason}.{where}")
    if copies.given != read_manifest(folder):
        write_manifest(folder, copies.given)
    return copies.changes


class _Copies:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.given = read_manifest(folder)
        self.changes = Changes()

    def bring_up_to_date(self, name: str, original: Path) -> None:
        copy, present = self.folder / name, fingerprint(original) or ""
        if not _is_taken(copy):
            self._write(original, copy)
            self.changes.added.append(name)
        elif fingerprint(copy) == present:
            pass
        elif self._is_unchanged(name, copy):
            self._replace(original, copy)
            self.changes.updated.append(name)
        else:
            self._offer(name, original, present)
        if present not in self.given.setdefault(name, []):
            self.given[name].append(present)

    def retire(self, name: str) -> None:
        """Deal with the copies of a file that is no longer shipped under this name."""
        first = self.folder / name
        # The name may come from the manifest, which anyone can edit.
        if self.folder.resolve() not in first.resolve().parents:
            return
        for copy in filter(Path.is_file, [first, *takewhile(_is_taken, _places_beside(first))]):
            shown = Path(name).with_name(copy.name).as_posix()
            if self._is_unchanged(name, copy):
                self._archive(copy)
                copy.unlink()
                self.changes.retired.append(f"Removed {shown}. That notebook is no longer shipped.")
            else:
                self.changes.notes.append(f"Kept your {shown}. That notebook is no longer shipped.")

    def _offer(self, name: str, original: Path, present: str) -> None:
        """Put the present version beside a copy that is the user's own."""
        copy = self.folder / name
        is_damaged = fingerprint(copy) is None
        has_had_it = present in self.given.get(name, [])
        for beside in _places_beside(copy):
            if fingerprint(beside) == present:
                break
            if has_had_it and not is_damaged:
                return
            if not _is_taken(beside):
                self._write(original, beside)
                break
            if self._is_unchanged(name, beside):
                self._replace(original, beside)
                break
        why = "you have changed it" if self.given.get(name) else "you may have changed it"
        why = "it can't be read" if is_damaged else why
        self.changes.notes.append(f"Kept {name}, since {why}. The new version is {beside.name}.")

    def _is_unchanged(self, name: str, copy: Path) -> bool:
        found = fingerprint(copy)
        # A link leads to a file that is not ours to replace.
        return found is not None and found in self.given.get(name, []) and not copy.is_symlink()

    def _write(self, original: Path, copy: Path) -> None:
        self.changes.written.append(_copy(original, copy))

    def _replace(self, original: Path, copy: Path) -> None:
        self._archive(copy)
        self._write(original, copy)

    def _archive(self, copy: Path) -> None:
        """Even a copy with unchanged cells may hold outputs and settings of the user's."""
        for place in _numbered(self.folder / ARCHIVE / copy.relative_to(self.folder)):
            if not _is_taken(place) or (
                place.is_file() and place.read_bytes() == copy.read_bytes()
            ):
                _copy(copy, place)
                return


def _names_in(source: Path) -> list[str]:
    names = (path.relative_to(source) for path in sorted(source.rglob("*")) if path.is_file())
    return [n.as_posix() for n in names if not any(p.startswith((".", "__")) for p in n.parts)]


def _is_taken(path: Path) -> bool:
    return path.is_symlink() or path.exists()


def _places_beside(copy: Path) -> Iterator[Path]:
    return _numbered(copy.with_stem(f"{copy.stem}-new"))


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def _copy(original: Path, copy: Path) -> Path:
    """Only the bytes: the original may be read-only, and the copy is for editing."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_whole(copy, original.read_bytes())
    return copy
