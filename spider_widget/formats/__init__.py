"""Games in files: our own JSON record, KPat's saves, and typed positions."""

from .files import load_record, read_record, save_record
from .json_format import MOST_BYTES, record_text

__all__ = ["MOST_BYTES", "load_record", "read_record", "record_text", "save_record"]
