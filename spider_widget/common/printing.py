"""Text that `print` can write, whatever the encoding of the output."""

import sys
from typing import Final

# A suit becomes one letter, so that columns of cards stay in line.
_IN_LETTERS: Final = str.maketrans(
    dict(zip("♠♥♦♣✓✗", "SHDC+x", strict=True))
    | {"→": "->", "∞": "inf", "…": "...", "≤": "<=", "≥": ">=", "α": "alpha", "β": "beta"}
)


def narrow_encoding() -> str | None:
    """That of the output, unless it is Unicode. On Windows, a redirected script has cp1252."""
    encoding = getattr(sys.stdout, "encoding", None)
    is_narrow = isinstance(encoding, str) and not encoding.lower().startswith("utf")
    return encoding if is_narrow else None


def printable(text: str) -> str:
    """The text itself, or with letters for its symbols where `print` might raise."""
    if encoding := narrow_encoding():
        return text.translate(_IN_LETTERS).encode(encoding, "backslashreplace").decode(encoding)
    return text
