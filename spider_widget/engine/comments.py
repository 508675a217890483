"""What a comment on a position may be."""

from typing import Final

from ..common.errors import SpiderError

MOST_COMMENT_CHARACTERS: Final = 10_000


def checked_comment(text: object) -> str:
    if not isinstance(text, str):
        raise SpiderError(f'a comment must be text, not {type(text).__name__}: "" removes one')
    if len(text) > MOST_COMMENT_CHARACTERS:
        raise SpiderError(
            f"a comment may have {MOST_COMMENT_CHARACTERS:,} characters, not {len(text):,}"
        )
    try:
        return text.encode().decode()  # a plain str, and one that a page can be sent
    except UnicodeEncodeError as error:
        raise SpiderError(
            f"a comment must be valid Unicode, and {text[error.start]!a} is half a character"
        ) from None
