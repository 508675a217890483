"""From what a file or a clipboard holds to plain text."""

import codecs
import re
import unicodedata
from typing import Final

from ..errors import NotationError

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_ENCODING_OF_MARK: Final = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
# A terminal's colours; byte-order marks, emoji selectors, zero-width marks, DOS's end of file.
_INVISIBLE: Final = re.compile(
    "\x1b\\[[0-9;]*+m|[\ufeff\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060\xad\x1a]"
)
_OFFICE_FILE: Final = "PK\x03\x04"
_NEVER_TYPED: Final = re.compile("[\x00-\x06\x0e-\x19]")
_HALF_CHARACTER: Final = re.compile("[\ud800-\udfff]")  # no message could print one


def decoded(data: object, what: str, limit: int) -> str:
    """The text in a string or in a file's bytes, refused at once if it is over the limit."""
    if not isinstance(data, str | bytes | bytearray | memoryview):
        raise NotationError(f"{what} is read from text or bytes, not from {type(data).__name__}")
    if len(data) > limit:
        unit = "characters" if isinstance(data, str) else "bytes"
        raise NotationError(f"too large: the limit for {what} is {limit:,} {unit}")
    text = data if isinstance(data, str) else _decode(bytes(data))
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


def _decode(data: bytes) -> str:
    encoding = _evident_encoding(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise NotationError(
                f"the {encoding.upper()} text is cut short or damaged at byte {error.start:,}"
            ) from None
        # An old Windows code page. Cards are ASCII, so a wrong guess can only garble a title.
        return data.decode("cp1252", errors="replace")


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _ENCODING_OF_MARK.items():
        if data.startswith(mark):
            return encoding
    # In UTF-16 without a mark, every other byte of ASCII text is zero.
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None
