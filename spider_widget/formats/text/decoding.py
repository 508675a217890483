"""From what a file or a clipboard holds to plain text."""

import re
import unicodedata
from math import inf
from typing import Final

from ...engine.errors import NotationError

# A terminal's colours; byte-order marks, emoji selectors, zero-width marks, DOS's end of file.
_INVISIBLE: Final = re.compile(
    "\x1b\\[[0-9;]*+m|[\ufeff\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060\xad\x1a]"
)
_OFFICE_FILE: Final = "PK\x03\x04", b"PK\x03\x04"
# Control characters, or the byte-order mark of damaged UTF-8 as Windows-1252 has it.
_NEVER_TYPED: Final = re.compile("[\x00-\x06\x0e-\x19]|\\A\xef\xbb\xbf")
_HALF_CHARACTER: Final = re.compile("[\ud800-\udfff]")  # no message could print one
_ENCODINGS: Final = ["utf_32", "utf_16", "utf_8", "cp1252"]  # the first that fits is taken


def decoded(data: object, what: str, limit: int) -> str:
    """The text in a string or in a file's bytes, refused at once if it is over the limit."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise NotationError(f"{what} is read from text or bytes, not from {type(data).__name__}")
    if len(data) > limit:
        unit = "characters" if isinstance(data, str) else "bytes"
        raise NotationError(f"too large: the limit for {what} is {limit:,} {unit}")
    if data[:4] in _OFFICE_FILE:
        raise NotationError(
            "this is not plain text: save a spreadsheet as CSV and a document as text"
        )
    text = data if isinstance(data, str) else _text_of(bytes(data))
    if text is None or _NEVER_TYPED.search(text):
        raise NotationError(
            "this is not plain text in a known encoding: save a text file as UTF-8. Of other "
            "programs' saves, only KPat's can be opened: for any other, type the cards"
        )
    return _HALF_CHARACTER.sub("\ufffd", text).lstrip("\ufeff")


def _text_of(data: bytes) -> str | None:
    from charset_normalizer import from_bytes  # late, so that a script does not pay for it

    # Cards are not prose, so no reading is dropped or preferred for how it looks.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    first = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    return None if first is None else str(first)


def plain_lines(text: str) -> list[str]:
    """The lines as an editor numbers them, with look-alike spaces and letters made plain."""
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return re.split(r"\r\r\n|\r\n|[\n\r\x85\u2028\u2029]", visible)
