"""From what a file or a clipboard holds to plain text."""

import codecs
import json
import re
import unicodedata
from typing import Any, Final

from ..errors import NotationError

# A terminal's colours; byte-order marks, emoji selectors, zero-width marks, DOS's end of file.
_INVISIBLE: Final = re.compile(
    "\x1b\\[[0-9;]*+m|[\ufeff\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060\xad\x1a]"
)
_OFFICE_FILE: Final = "PK\x03\x04"
_NEVER_TYPED: Final = re.compile("[\x00-\x06\x0e-\x19]")
_HALF_CHARACTER: Final = re.compile("[\ud800-\udfff]")  # no message could print one

# Windows saves a dash, an ellipsis or a hard space as one stray byte, and each has a meaning here.
_AS_WINDOWS: Final = "spider-widget-cp1252"


def _as_windows(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def decoded(data: object, what: str, limit: int) -> str:
    """The text in a string or in a file's bytes, refused at once if it is over the limit."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise NotationError(f"{what} is read from text or bytes, not from {type(data).__name__}")
    if len(data) > limit:
        unit = "characters" if isinstance(data, str) else "bytes"
        raise NotationError(f"too large: the limit for {what} is {limit:,} {unit}")
    text = data
    if not isinstance(text, str):
        text = str(text, json.detect_encoding(bytes(text[:4])), errors=_AS_WINDOWS)
    if text.startswith(_OFFICE_FILE):
        raise NotationError(
            "this is not plain text: save a spreadsheet as CSV and a document as text"
        )
    if _NEVER_TYPED.search(text):
        raise NotationError(
            "this is not plain text. Of other programs' saves, only KPat's can be opened: "
            "for any other, type the cards into a text file"
        )
    return _HALF_CHARACTER.sub("\ufffd", text).lstrip("\ufeff")


def plain_lines(text: str) -> list[str]:
    """The lines as an editor numbers them, with look-alike spaces and letters made plain."""
    visible = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return re.split(r"\r\r\n|\r\n|[\n\r\x85\u2028\u2029]", visible)
